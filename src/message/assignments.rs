//! Messages about an assignment, an LMS's roster or a folder of feedback.

use super::wording::messages;

messages! {
    in_assignment(pub name, pub why) => "assignment `{name}`: {why}", "과제 `{name}`: {why}";
    no_assignments(pub name) => "there is no assignment `{name}`, since banrye.toml has none",
        "banrye.toml에 과제가 하나도 없어 `{name}` 과제를 찾을 수 없습니다",
        help "add a table [[assignments]] with its `name` and its `problems`", "`name`과 `problems`를 적은 [[assignments]] 표를 넣으세요";
    unknown_assignment(pub name, pub nearest, pub known) => "there is no assignment `{name}`", "`{name}` 과제가 없습니다",
        help "did you mean `{nearest}`? banrye.toml has {known}", "`{nearest}` 아닌가요? banrye.toml에는 {known}이(가) 있습니다";
    assignment_repeated(pub name) => "another assignment is also called `{name}`", "이름이 `{name}`인 과제가 또 있습니다",
        help "rename one of them", "하나의 이름을 바꾸세요";
    assignment_unnamed() => "its name is empty", "과제의 name이 비어 있습니다",
        help "give it the name that -a will take, such as \"hw1\"", "-a에 쓸 이름을 \"hw1\"처럼 적으세요";
    problem_repeated(pub id) => "it names problem {id} twice", "문제 {id}이(가) 두 번 적혀 있습니다", help "remove one", "하나를 지우세요";
    nothing_counts() => "no problem of this assignment has any weight", "이 과제에는 배점이 있는 문제가 없습니다",
        help "list its problems, or give each a weight above 0", "문제를 나열하거나, 문제마다 0보다 큰 배점을 적으세요";
    not_a_deadline(pub typed) => "`{typed}` is not a date with a time and an offset from UTC",
        "`{typed}`은(는) 날짜, 시각, UTC와의 시차를 모두 갖춘 값이 아닙니다",
        help "write it as 2026-03-09T23:59:00+09:00, where +09:00 is Korea's time", "2026-03-09T23:59:00+09:00처럼 적으세요. +09:00은 한국 시간입니다";
    not_a_percent(pub typed) => "`{typed}` is not a number from 0 to 100", "`{typed}`은(는) 0부터 100까지의 수가 아닙니다",
        help "write a percentage, such as 10", "10처럼 백분율로 적으세요";
    needs_deadline() => "this needs a deadline, and the assignment has none", "마감이 있어야 하는데 과제에 마감이 없습니다",
        help "give the assignment a `due`, above its exceptions", "예외보다 위에 과제의 `due`를 적으세요";
    exception_changes_nothing() => "this exception changes nothing", "이 예외는 아무것도 바꾸지 않습니다",
        help "give it a `due`, `score`, `adjust`, `file`, `with` or `handed_in`",
        "`due`, `score`, `adjust`, `file`, `with`, `handed_in` 중 하나를 적으세요";
    exception_off_assignment(pub id) => "an exception is for problem {id}, which is not one of its problems",
        "예외에 적힌 문제 {id}은(는) 이 과제의 문제가 아닙니다",
        help "correct the exception's `problem`", "예외의 `problem`을 고치세요";
    exception_for_nobody(pub member, pub known) => "an exception is for `{member}`, and that name or id does not fit exactly one member",
        "예외에 적힌 `{member}`을(를) 이름이나 ID로 가진 멤버를 한 명으로 정할 수 없습니다",
        help "give their student number, or a name such as {known}; somebody who handed nothing in has to be on the class list",
        "학번이나 {known} 같은 이름을 적으세요. 아무것도 내지 않은 사람은 명단에 있어야 합니다";
    adjustment_under_score(pub member) => "this adjusts one problem, but another exception sets the whole grade of `{member}`",
        "문제 하나의 점수를 조정하는 예외인데, 다른 예외가 `{member}`의 성적 전체를 정합니다",
        help "remove one of them, or remove this one's `problem`", "하나를 지우거나, 이 예외의 `problem`을 지우세요";
    exceptions_conflict(pub member, pub key) => "two exceptions give `{member}` a `{key}` for the same work",
        "두 예외가 `{member}`의 같은 항목에 `{key}`을(를) 정합니다", help "remove one of them", "하나를 지우세요";

    roster_lacks_maximum() => "it states no maximum grade above 0 for the assignment", "과제의 만점이 0보다 큰 수로 적혀 있지 않습니다",
        help "let the LMS grade it in points, not on a scale, and keep the row or the column with the maximum",
        "LMS에서 척도가 아닌 점수로 채점하도록 하고, 만점이 적힌 행이나 열을 지우지 마세요";
    roster_column_unclear(pub name, pub known) => "it is not clear which column is for the assignment `{name}`",
        "과제 `{name}`의 열을 하나로 정할 수 없습니다",
        help "grade with -a, and give the assignment in banrye.toml the title or the number of one of these: {known}",
        "-a로 채점하고, banrye.toml의 과제 이름을 다음 중 하나의 제목이나 번호로 정하세요: {known}";
    roster_id_repeated(pub id) => "two rows have the id {id}", "ID가 {id}인 행이 둘 있습니다", help "remove one of them", "하나를 지우세요";
    roster_of_others() => "none of those on it has any work among the files", "이 명단에 있는 사람의 제출물이 하나도 없습니다",
        help "take the roster and the download from the same assignment, or put the students' numbers into their files' names",
        "명단과 제출물을 같은 과제에서 내려받거나, 파일 이름에 학번을 넣으세요";
    roster_is_kept() => "this is the file that --roster reads", "--roster로 읽는 파일입니다",
        help "give --lms another name, so that the LMS's own file is kept", "LMS에서 받은 파일이 남도록 --lms에 다른 이름을 주세요";
    not_on_roster(pub member) => "{member} handed something in and does not match exactly one row, so their grade is not filled in",
        "{member}은(는) 제출했지만 맞는 행을 하나로 정할 수 없어 성적을 적지 않았습니다";
    not_in_download() => "the worksheet says that they handed something in, and none of it was among the files",
        "워크시트에는 제출했다고 되어 있으나 파일이 없습니다";
    may_be_unmatched() => "a file has no known owner, and it may be theirs", "누구의 것인지 모르는 제출물이 있는데, 이 사람의 것일 수 있습니다";
    not_among_named() => "it lies outside the files that were named", "지정한 파일이나 폴더 밖에 있습니다";
    lms_needs_problems() => "with -m, --lms cannot tell which problems the grade is for", "-m을 주면 --lms가 어느 문제들의 성적인지 알 수 없습니다",
        help "say so with -a or -p", "-a나 -p로 알려 주세요";
    for_no_clear_problem() => "its name does not tell which problem it is for", "이름만으로는 어느 문제의 풀이인지 알 수 없습니다";
    needs_all_shards(pub flag) => "{flag} needs the whole job, and a shard has only a part", "{flag}에는 전체 결과가 필요한데 샤드에는 일부만 있습니다",
        help "give {flag} to `merge`", "{flag}은(는) `merge`에 주세요";
    feedback_needs_a_place() => "--feedback writes a page for each member, so it cannot go to a stream or a plain file",
        "--feedback은 멤버마다 페이지를 만들므로 스트림이나 일반 파일에 쓸 수 없습니다",
        help "give it a folder, or a name that ends in .zip", "폴더나 .zip으로 끝나는 이름을 주세요";
    feedback_for_nobody() => "no file is known to be any member's, so there is nobody to write feedback for",
        "누구의 것인지 아는 파일이 없어 피드백을 받을 멤버가 없습니다",
        help "put each member's files in submissions/NAME/, or set `layouts` in banrye.toml",
        "멤버의 파일을 submissions/이름/에 넣거나 banrye.toml에 `layouts`를 적으세요";
    no_known_language() => "it is not a program in a language that this course takes", "이 수업에서 받는 언어의 프로그램이 아닙니다";
    not_your_fault() => "it could not be judged, through no fault of yours", "채점하지 못했습니다. 제출한 사람의 잘못이 아닙니다";
    no_such_test(pub name, pub nearest) => "this problem has no test `{name}`", "이 문제에는 `{name}` 테스트가 없습니다",
        help "take its name from a report, such as `{nearest}`", "`{nearest}`처럼 보고서에 나온 이름을 쓰세요";
    test_is_secret(pub name) => "test {name} is secret", "테스트 {name}은(는) 비공개입니다",
        help "--show-secrets shows it", "--show-secrets로 볼 수 있습니다";
}
