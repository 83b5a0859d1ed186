//! Messages about other tools' problem formats: mistakes in them, and unsupported features.

use super::wording::messages;

messages! {
    bad_syntax(pub syntax, error) => "{error}", "{syntax} 문법이 틀렸습니다({error})", help "correct the {syntax}", "{syntax}을(를) 고치세요";
    packed_problem() => "this is a file, and packed problems are not supported", "파일입니다. 압축된 문제는 지원하지 않습니다",
        help "unzip it into a folder of the same name", "같은 이름의 폴더에 압축을 푸세요";
    reference_in_unknown_language(pub name) => "{name} is in no known language, so it is not used as a reference",
        "{name}은(는) 아는 언어가 아니어서 정답 코드로 쓰지 않습니다";
    lacks_checker() => "it has several right answers, and the catalogue has no checker for it",
        "정답이 여러 개인 문제인데 카탈로그에 체커가 없습니다",
        help "put a checker or a `tolerance` into a folder under problems/ with `extends = true`",
        "problems/ 아래에 `extends = true`인 폴더를 만들고 체커나 `tolerance`를 넣으세요";

    refused_feature(pub what) => "{what} is not supported, so this problem is refused rather than misjudged",
        "{what}은(는) 지원하지 않으므로, 잘못 채점하는 대신 이 문제를 거부합니다",
        help "judge it with the package's own tools", "그 패키지의 전용 도구로 채점하세요";
    format_version(pub version) => "format version `{version}`", "형식 버전 `{version}`";
    problem_type(pub kind) => "the problem type `{kind}`", "문제 유형 `{kind}`";
    several_interactors() => "more than one interactor", "둘 이상의 인터랙터";
    custom_grader() => "a custom grader", "사용자 정의 그레이더";
    static_validator() => "a static validator", "정적 검증기";
    output_validator_in(pub language) => "an output validator in {language}", "{language}(으)로 된 출력 검증기";
    chosen_output_validator() => "a choice among several output validators", "여러 출력 검증기 중 하나를 고르는 설정";
    python_2() => "Python 2", "파이썬 2";
    language_of_ending(pub ending) => "the `.{ending}` language", "`.{ending}` 언어";

    no_output_validator() => "this problem needs an output validator, and has none that can be built",
        "이 문제에는 출력 검증기가 필요한데, 빌드할 수 있는 것이 없습니다",
        help "add its source to output_validator/, or to output_validators/ in a legacy package",
        "소스를 output_validator/에, legacy 패키지라면 output_validators/에 넣으세요";
    unknown_validator_flag(pub flag) => "the default output validator does not take `{flag}`",
        "기본 출력 검증기는 `{flag}`을(를) 받지 않습니다",
        help "correct the validator's arguments in the YAML files above this test", "이 테스트 위쪽의 YAML 파일에서 검증기의 인자를 고치세요";
    bad_limit(pub key, pub typed) => "`{key}` is `{typed}`, which is no positive number", "`{key}`의 값 `{typed}`은(는) 양수가 아닙니다",
        help "write the number alone, with no unit", "단위 없이 숫자만 쓰세요";
    bad_max_score() => "`max_score` is neither a number nor `unbounded`", "`max_score`가 숫자도 `unbounded`도 아닙니다",
        help "correct its test_group.yaml", "그 폴더의 test_group.yaml을 고치세요";
    bad_aggregation(pub typed) => "`{typed}` is no way to aggregate scores", "`{typed}`은(는) 점수를 합치는 방법이 아닙니다",
        help "write `pass-fail`, `sum` or `min` in its test_group.yaml", "그 폴더의 test_group.yaml에 `pass-fail`, `sum`, `min` 중 하나를 쓰세요";
    no_max_score() => "a pass-fail group needs a `max_score`", "pass-fail 그룹에는 `max_score`가 필요합니다",
        help "correct its test_group.yaml", "그 폴더의 test_group.yaml을 고치세요";
    groups_exceed_score(pub sum, pub most) => "its groups are worth {sum} together, and its own `max_score` is {most}",
        "그룹들의 점수 합은 {sum}인데 `max_score`는 {most}입니다",
        help "correct their test_group.yaml", "test_group.yaml을 고치세요";
    validator_not_asked_for() => "this output validator is not used", "이 출력 검증기는 쓰이지 않습니다",
        help "write `validation: custom` into problem.yaml, or remove it", "problem.yaml에 `validation: custom`을 넣거나 이 파일을 지우세요";
    not_part_of_package() => "this file is not used", "이 파일은 쓰이지 않습니다",
        help "move it to where the package's format wants it, or remove it", "패키지 형식이 정한 위치로 옮기거나 지우세요";
    ini_not_read() => "its time limit is not read", "여기 적힌 시간 제한은 읽지 않습니다",
        help "write the limit in seconds into a file called .timelimit", ".timelimit 파일에 제한을 초 단위로 쓰세요";
    key_not_read(pub key, pub nearest) => "the key `{key}` is not read", "`{key}` 키는 읽지 않습니다",
        help "did you mean `{nearest}`?", "혹시 `{nearest}`인가요?";
    named_file_unused(pub key, pub name) => "`{key}=\"{name}\"` is not supported, so programs use standard input and output",
        "`{key}=\"{name}\"`은(는) 지원하지 않아 프로그램은 표준 입출력을 씁니다",
        help "tell the members so, and empty the attribute", "멤버에게 이를 알리고 그 속성을 비우세요";
    bad_glob(pub error) => "{error}", "패턴이 틀렸습니다({error})", help "correct the pattern", "패턴을 고치세요";
    bad_verdict(pub key, pub typed) => "`{key}` names `{typed}`, which is no verdict", "`{key}`에 적힌 `{typed}`은(는) 채점 결과가 아닙니다",
        help "write AC, WA, TLE or RTE", "AC, WA, TLE, RTE 중에서 쓰세요";
    bad_score_demand(pub typed) => "`score` is `{typed}`, which is no number", "`score`의 값 `{typed}`은(는) 숫자가 아닙니다",
        help "write a number, or a list of two", "숫자 하나, 또는 둘의 목록을 쓰세요";

    not_run(pub name, pub why) => "{name} is not run: {why|brief}", "{name}은(는) 실행하지 않습니다: {why|brief}";
    language_unsupported(pub language) => "{language} is not supported", "{language}은(는) 지원하지 않습니다";
    language_has_no_row(pub language) => "{language} has no row under [languages] in banrye.toml",
        "banrye.toml의 [languages]에 {language} 항목이 없습니다";
    names_no_verdict(pub label) => "`{label}` names no verdict", "`{label}`은(는) 채점 결과의 이름이 아닙니다";
    message_not_checked() => "`message` in submissions/submissions.yaml is not checked",
        "submissions/submissions.yaml의 `message`는 확인하지 않습니다";
    folder_not_checked(pub folder) => "{folder}/ is not supported, so it is not checked", "{folder}/은(는) 지원하지 않아 확인하지 않습니다";
    key_not_enforced(pub key) => "`{key}` is not supported, so it is not enforced", "`{key}`은(는) 지원하지 않아 적용하지 않습니다";
    name_not_allowed(pub count) => "the format ignores {count|file} with other characters than ASCII letters, digits, `_`, `.` and `-` in the path, this one among them",
        "이 파일을 포함해 {count}개는 경로에 영문자, 숫자, `_`, `.`, `-` 외의 문자가 있어 패키지 형식에 따라 무시합니다",
        help "rename it if it is to be used", "쓰려면 이름을 바꾸세요";
}
