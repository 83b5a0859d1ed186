//! Messages about a pasted statement.

use super::wording::messages;

messages! {
    paste_is_no_text() => "this is not a text", "텍스트 파일이 아닙니다",
        help "copy the statement from its page, and paste it into a text file", "문제 페이지에서 지문을 복사해 텍스트 파일에 붙여 넣으세요";
    paste_is_empty() => "there is no statement in it", "지문이 없습니다",
        help "copy the whole page, from the title to the last sample", "제목부터 마지막 예제까지 페이지 전체를 복사하세요";
    paste_is_interactive() => "this is an interactive problem, whose samples are conversations and no tests",
        "인터랙티브 문제여서 예제가 테스트가 아니라 대화입니다",
        help "make it with `banrye new` alone, and write its interactor", "`banrye new`로 만든 뒤 인터랙터를 직접 작성하세요";
    paste_has_no_samples() => "no samples were found, and a new problem would have no tests without them",
        "예제를 찾지 못했습니다. 예제가 없으면 새 문제에 테스트가 없습니다",
        help "copy them with their headings, such as `예제 입력 1`, `Sample Input 1`, `Examples` or `입출력 예`",
        "`예제 입력 1`, `Sample Input 1`, `Examples`, `입출력 예` 같은 제목과 함께 복사하세요";
    sample_lacks_input(pub number) => "sample {number} has an output and no input", "예제 {number}에 출력만 있고 입력이 없습니다",
        help "put each input before its output, under a heading of its own", "입력을 제목과 함께 출력 앞에 넣으세요";
    sample_lacks_output(pub number) => "sample {number} has no output", "예제 {number}에 출력이 없습니다",
        help "copy the page down to the end of the last sample", "마지막 예제의 끝까지 복사하세요";
    sample_not_split(pub number) => "nothing tells where the input of sample {number} ends and its output starts",
        "예제 {number}에서 입력이 끝나고 출력이 시작하는 곳을 알 수 없습니다",
        help "put one empty line between them, or a line `Sample Input` and a line `Sample Output` before each",
        "둘 사이에 빈 줄 하나를 넣거나, 각각의 앞에 `Sample Input`과 `Sample Output` 줄을 넣으세요";
    table_has_no_rows() => "under `입출력 예` there is no table with the parameters' names and a row for each sample",
        "`입출력 예` 아래에 매개변수 이름과 예제 행이 있는 표가 없습니다",
        help "copy the table too, with each row on a line of its own", "표까지 복사하고, 한 행을 한 줄에 쓰세요";
    cell_not_understood(pub row, pub cell) => "in row {row} of the table, `{cell}` is not a value", "표의 {row}번째 행에서 `{cell}`은(는) 값이 아닙니다",
        help "write it as in [1, 2], \"text\" or true; copying sometimes loses the quotes around a string",
        "[1, 2], \"text\", true처럼 쓰세요. 복사할 때 문자열의 따옴표가 빠지기도 합니다";
    example_not_understood(pub number, pub text) => "in example {number}, `{text}` is not a list of values", "예제 {number}의 `{text}`은(는) 값이 아닙니다",
        help "write it as in `Input: a = [1, 2], s = \"text\"` and `Output: 3`", "`Input: a = [1, 2], s = \"text\"`, `Output: 3`처럼 쓰세요";
    row_has_other_length(pub row, pub count, pub wanted, pub names) => "row {row} of the table has {count|value}, but there are {wanted} \
        columns: {names}",
        "표의 {row}번째 행에는 값이 {count}개인데 열은 {wanted}개입니다: {names}",
        help "give each row one value for each column, on one line", "한 행을 한 줄에, 열마다 값 하나씩 쓰세요";
    paste_is_of_other_kind(pub id) => "problem {id} exists, but only one of it and this statement is about a function, so they are two problems",
        "문제 {id}이(가) 이미 있지만, 그 문제와 이 지문 중 하나만 함수 문제여서 서로 다른 문제입니다",
        help "choose another id, such as programmers-{id}", "programmers-{id} 같은 다른 id를 쓰세요";

    taken_as_explanation(pub number, pub start) => "the lines of sample output {number} from `{start}` on were taken as an explanation",
        "예제 출력 {number}에서 `{start}`부터는 설명으로 보았습니다";
    kept_in_sample(pub number, pub line) => "`{line}` was kept in sample output {number}; if it is an explanation, remove it from that file",
        "`{line}`을(를) 예제 출력 {number}에 넣었습니다. 설명이라면 그 파일에서 지우세요";
    last_line_taken(pub number) => "the last line of sample {number} was taken as its output, since the statement asks for one line",
        "지문이 한 줄을 출력하라고 해서 예제 {number}의 마지막 줄을 출력으로 보았습니다";
    limits_assumed() => "the text does not state both limits, so a default was used; check them in problem.toml",
        "지문에 제한이 다 나와 있지 않아 기본값을 썼습니다. problem.toml에서 고칠 수 있습니다";
    limits_kept(pub stated) => "the text's limits are {stated}, but the problem keeps its own; problem.toml can change them",
        "지문의 제한은 {stated}이지만 문제의 원래 제한을 그대로 둡니다. problem.toml에서 바꿀 수 있습니다";
    titles_differ(pub pasted, pub own) => "the text's title is `{pasted}`, but the problem's is `{own}`; if they are two problems, remove \
        the new files and choose another id",
        "지문의 제목은 `{pasted}`인데 문제의 제목은 `{own}`입니다. 다른 문제라면 새 파일을 지우고 다른 id를 쓰세요";
    sample_kept(pub number, pub test) => "sample {number} has the input of test {test} and another output; the test is kept as it is",
        "예제 {number}은(는) 테스트 {test}와(과) 입력이 같고 출력이 다릅니다. 테스트를 그대로 둡니다";
    setting_not_written(pub line) => "the text calls for `{line}`; add that to the problem's problem.toml",
        "지문대로라면 `{line}`이(가) 필요합니다. 문제의 problem.toml에 넣으세요";
    paste_needs_checker() => "the problem seems to have several right answers, so without a checker a right program may get WA",
        "정답이 여러 개인 문제로 보입니다. 체커가 없으면 맞는 풀이가 WA를 받을 수 있습니다",
        help "add one, such as checker.py", "checker.py 같은 체커를 넣으세요";
}
