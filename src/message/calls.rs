//! Messages about problems whose solutions are functions.

use super::wording::messages;

messages! {
    not_a_function_name(pub typed) => "`{typed}` is not the name of a function", "`{typed}`은(는) 함수 이름이 아닙니다",
        help "write call = \"solution\"", "call = \"solution\"처럼 쓰세요";
    odd_function_name(pub name) => "every submission will need a function that is spelled exactly `{name}`",
        "모든 제출에 이름이 정확히 `{name}`인 함수가 있어야 합니다",
        help "if Programmers' function is meant, write call = \"solution\"", "프로그래머스의 함수라면 call = \"solution\"으로 쓰세요";
    argument_counts_differ(pub test, pub count, pub other, pub others) => "test {test} has {count|argument}, but test {other} has {others}",
        "테스트 {test}의 인자는 {count}개인데 테스트 {other}의 인자는 {others}개입니다",
        help "give every test the same arguments, one on each line", "모든 테스트에 같은 수의 인자를 한 줄에 하나씩 쓰세요";
    setting_needs_call(pub key) => "`{key}` is for a problem that calls a function", "`{key}`은(는) 함수를 호출하는 문제에만 쓸 수 있습니다",
        help "add call = \"solution\", or remove it", "call = \"solution\"을 넣거나 이 설정을 지우세요";
    call_beside_interactor() => "a problem cannot have both `call` and an interactor", "`call`과 인터랙터는 함께 쓸 수 없습니다",
        help "remove one of them", "둘 중 하나를 지우세요";
    argument_not_json(pub test, pub line, why) => "line {line} of test {test} is not a JSON value: {why}",
        "테스트 {test}의 {line}번째 줄이 JSON 값이 아닙니다: {why}",
        help "write one argument on each line, as in [1, 2], \"text\" or true", "한 줄에 인자 하나를 [1, 2], \"text\", true처럼 쓰세요";
    answer_not_json(pub test, why) => "the answer to test {test} is not one JSON value: {why}", "테스트 {test}의 정답이 JSON 값 하나가 아닙니다: {why}",
        help "write it as in [1, 2], \"text\" or true; a string needs its double quotes", "[1, 2], \"text\", true처럼 쓰세요. 문자열에는 큰따옴표가 필요합니다";
    cannot_call(pub language) => "this problem calls a function, which can be done in Python, Java, C++ and JavaScript, but not in {language}",
        "함수를 호출하는 문제입니다. Python, Java, C++, JavaScript는 되지만 {language}은(는) 지원하지 않습니다";

    wrong_signature(pub why, pub expected) => "{why}; expected {expected}", "{why}. 필요한 형태는 {expected}입니다";
    lacks_function(pub name) => "it defines no function called `{name}`", "`{name}` 함수가 없습니다";
    wrong_parameter_count(pub name, pub count) => "`{name}` has {count|parameter}", "`{name}`의 매개변수가 {count}개입니다";
    argument_does_not_fit(pub number, pub kind) => "argument {number} does not fit its parameter's type, `{kind}`",
        "{number}번째 인자가 매개변수의 타입 `{kind}`에 맞지 않습니다";
    returns_no_value(pub kind) => "it returns a `{kind}`, which is not a number, a boolean, a string or a list",
        "수, 불리언, 문자열, 리스트가 아닌 `{kind}`을(를) 반환합니다";

    wrong_value(expected, given) => "expected `{expected}`, got `{given}`", "정답은 `{expected}`, 반환값은 `{given}`";
    wrong_length(expected, given) => "expected {expected|item}, got {given}", "정답은 원소 {expected}개, 반환값은 {given}개";
    within_value(place, pub why) => "at {place}: {why}", "{place} 위치: {why}";
    returned_nothing(expected) => "it returned nothing; expected `{expected}`", "아무것도 반환하지 않았습니다. 정답은 `{expected}`입니다";
    wrong_items(expected, given) => "expected the items of `{expected}` in any order, got `{given}`",
        "정답은 순서와 상관없이 `{expected}`, 반환값은 `{given}`";
    printing_is_no_answer() => "what a function prints is not its answer", "함수가 출력한 것은 답으로 치지 않습니다";
    may_be_in_place() => "if the answer is the first argument as the function leaves it, the problem needs in_place = true in problem.toml",
        "함수가 바꾼 첫 번째 인자가 답이라면, problem.toml에 in_place = true를 넣어야 합니다";
    reads_beside_function() => "the arguments go to the function, and there is no input to read; remove the code outside it that reads",
        "인자는 함수로 전달되며 읽을 입력은 없습니다. 함수 밖에서 입력을 읽는 코드를 지우세요";
    other_answer_may_be_right(pub test) => "several answers are right, and its value on test {test} is not the one that is known",
        "정답이 여러 개인 문제이며, 테스트 {test}의 반환값이 알려진 정답과 다릅니다",
        help "a checker, such as checker.py, would settle it", "checker.py 같은 체커가 있으면 판정할 수 있습니다";

    readme_has_no_examples() => "it has no examples of a function, or only those of a class with several methods",
        "함수의 예제가 없거나, 메서드가 여럿인 클래스의 예제만 있습니다",
        help "copy the problem's page into a file, and give that to `banrye new NAME --from FILE`",
        "문제 페이지를 파일에 붙여 넣고 `banrye new NAME --from FILE`을 실행하세요";
    accepted_solution_fails(why) => "the site accepted it, yet it passes no example here, so they were probably misread ({why|brief})",
        "사이트에서 통과한 풀이가 여기서는 어떤 예제도 통과하지 못하므로, 예제를 잘못 읽은 것으로 보입니다 ({why|brief})",
        help "make the problem with `banrye new NAME --from README.md`, and correct its samples",
        "`banrye new NAME --from README.md`로 문제를 만든 뒤 예제를 고치세요";
    all_fail_example(pub test) => "every member fails {test}, so it may have been copied or read wrongly; check it against the problem's page, \
        or add a reference",
        "모든 멤버가 {test}에서 실패하므로 예제를 잘못 옮겼거나 읽었을 수 있습니다. 문제 페이지와 대조하거나 정답 코드를 넣으세요";
    rests_on_members_files() => "its statement or its reference comes from a folder that a member saved; name a copy of that folder in `problems`",
        "지문이나 정답 코드를 멤버가 저장한 폴더에서 가져왔습니다. 그 폴더의 복사본을 `problems`에 지정하세요";
}
