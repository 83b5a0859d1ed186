//! Messages about rules on the source, hand-outs and the term.

use super::wording::messages;

messages! {
    not_a_word(pub typed) => "`{typed}` is not one name or keyword", "`{typed}`은(는) 이름이나 키워드 하나가 아닙니다",
        help "give each its own quotes, as in [\"sorted\", \"Arrays.sort\"]; \"for|while\" means either",
        "[\"sorted\", \"Arrays.sort\"]처럼 하나씩 따옴표로 묶으세요. \"for|while\"은 둘 중 하나라는 뜻입니다";
    forbidden_and_required(pub word) => "`{word}` is both forbidden and required", "`{word}`이(가) forbid와 require에 모두 있습니다",
        help "take it out of `forbid` or `require`", "`forbid`나 `require`에서 지우세요";
    uses_forbidden_word(pub file, pub line, pub word) => "{file}:{line}: this problem forbids `{word}`",
        "{file}:{line}: 이 문제에서 쓸 수 없는 것을 썼습니다: `{word}`";
    lacks_required_word(pub word) => "this problem requires `{word}`, which the source does not use",
        "이 문제에서 꼭 써야 하는 것이 소스에 없습니다: `{word}`";
    lacks_required_choice(pub words) => "this problem requires one of `{words}`, and the source uses none",
        "이 문제에서는 `{words}` 중 하나를 꼭 써야 하는데 소스에 없습니다";
    rules_need_source() => "this problem has rules on the source, and it is a program with no source to read",
        "이 문제에는 소스에 대한 규칙이 있는데, 이 프로그램에는 읽을 수 있는 소스가 없습니다";

    secret_tests_follow() => "this hand-out has only the samples, and secret tests follow when the work is graded",
        "여기에는 예제만 있습니다. 제출한 뒤에는 비공개 테스트로도 채점합니다";
    no_samples_to_hand_out() => "it has no sample, so students would have nothing to try their programs on",
        "예제가 없어 학생이 프로그램을 확인해 볼 수 없습니다",
        help "put one into tests/sample/1.in and 1.ans, or paste its page with `banrye new ID --from FILE`",
        "tests/sample/1.in과 1.ans에 예제를 넣거나, `banrye new ID --from 파일`로 문제 페이지를 붙여 넣으세요";
    secret_in_handout(pub name) => "the hand-out would give this away, or a module of it, as {name}",
        "이 파일이나 그 모듈이 배포본의 {name}(으)로 드러나게 됩니다",
        help "take it out of starter/ and include/, and give a checker or an interactor its own code",
        "starter/와 include/에서 빼고, 체커와 인터랙터에는 필요한 코드를 따로 적으세요";
    handout_would_overwrite() => "something is there that is not a hand-out as banrye wrote it", "banrye가 만든 그대로의 배포본이 아닌 것이 이미 있습니다",
        help "name a new folder or zip, or remove this one first", "새 폴더나 zip 이름을 쓰거나, 먼저 지우세요";
    damaged_handout() => "this hand-out has been changed, or lacks a file", "배포본이 바뀌었거나 빠진 파일이 있습니다",
        help "unpack it again", "압축을 다시 푸세요";
    from_handout() => "it came with a hand-out, and has not been changed", "배포본에 들어 있던 그대로입니다";
    handout_among_problems() => "a hand-out here would be taken for the course's own problems", "여기에 배포본을 만들면 수업의 문제로 읽힙니다",
        help "name a folder outside problems/", "problems/ 밖의 폴더를 쓰세요";
    similar_not_listed() => "similar programs are not listed, since others may read this; to see them, use --show-secrets outside CI",
        "다른 사람이 볼 수 있는 출력이라 비슷한 프로그램은 보여 주지 않습니다. 보려면 CI 밖에서 --show-secrets를 주세요";

    report_of_no_assignment() => "this report has no assignment's grades, so it cannot be part of a term",
        "이 보고서에는 과제 성적이 없어 학기 성적에 넣을 수 없습니다",
        help "leave it out, or write it again with `grade -a NAME --json FILE`", "빼거나, `grade -a 이름 --json 파일`로 다시 만드세요";
    shard_in_term(pub name) => "this report is only a shard of `{name}`", "이 보고서는 `{name}`의 샤드 하나일 뿐입니다",
        help "merge that assignment's shards with --json first", "먼저 그 과제의 샤드들을 --json으로 합치세요";
    two_reports_of_assignment(pub name, pub other) => "this report and {other} are both of the assignment `{name}`",
        "이 보고서와 {other} 둘 다 `{name}` 과제의 것입니다",
        help "give only the one that counts", "반영할 보고서 하나만 주세요";
    not_for_a_term(pub flag) => "{flag} is for one assignment, and these reports make a term", "{flag}은(는) 과제 하나에 쓰는 것인데, 이 보고서들은 학기 성적입니다",
        help "a term takes --csv, --html, --markdown and --json", "학기 성적에는 --csv, --html, --markdown, --json을 쓸 수 있습니다";
}
