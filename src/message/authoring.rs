//! Messages of the commands `new`, `regen`, `verify` and `stress`.

use super::wording::messages;

messages! {
    bad_folder_name(pub name) => "`{name}` cannot be a folder's name", "`{name}`은(는) 폴더 이름으로 쓸 수 없습니다",
        help "use letters, digits and dashes, such as 1000 or two-sum", "1000이나 two-sum처럼 글자, 숫자, 붙임표를 쓰세요";
    problem_exists(pub id) => "problem {id} already exists", "문제 {id}은(는) 이미 있습니다",
        help "edit that one, or choose another id", "그 문제를 고치거나 다른 id를 고르세요";

    checker_rejects_reference(pub test, why) => "the checker rejects its output on test {test}: {why}",
        "테스트 {test}에서 체커가 이 출력을 오답으로 판정합니다: {why}",
        help "correct the reference or the checker", "정답 코드나 체커를 고치세요";

    with_help(pub why) => "{why}{why|help}", "{why}{why|help}";
    lacks_statement() => "there is no statement; add statement.md", "지문이 없습니다. statement.md를 넣으세요";
    lacks_reference() => "there is no reference, so the answers are not checked", "정답 코드가 없어 정답 파일을 점검하지 않습니다";
    lacks_validator() => "there is no validator, so the inputs are not checked", "검증기가 없어 입력을 점검하지 않습니다";
    derived_time_limit(pub limit) => "the solutions give a time limit of {limit}", "풀이로 계산한 시간 제한은 {limit}입니다";
    generator_varies(pub generator, pub test) => "{generator} makes another input each time for {test}; use the seed alone",
        "{generator}이(가) {test}의 입력을 매번 다르게 만듭니다. 시드만 사용하세요";
    input_not_valid(pub test, why) => "the input of test {test} is not valid: {why}", "테스트 {test}의 입력이 유효하지 않습니다: {why}";
    inputs_valid(pub count) => "{count|input} valid", "입력 {count}개가 유효합니다";
    invalid_input_accepted(pub test) => "no validator rejects {test}, which is meant to be invalid",
        "유효하지 않아야 할 {test}을(를) 어느 검증기도 거부하지 않습니다";
    invalid_inputs_rejected(pub count) => "{count|invalid input} rejected", "유효하지 않은 입력 {count}개를 거부합니다";
    sample_disagrees(pub test) => "the reference disagrees with the answer of sample {test}; correct the reference",
        "정답 코드가 예제 {test}의 정답과 다른 답을 냅니다. 정답 코드를 고치세요";
    stale_answer(pub test) => "the answer of test {test} is stale; `banrye regen` rewrites it",
        "테스트 {test}의 정답 파일이 낡았습니다. `banrye regen`으로 다시 만드세요";
    answers_fresh(pub count) => "{count|answer} fresh", "정답 파일 {count}개가 정답 코드와 맞습니다";
    answers_missing(pub count) => "{count|test} without an answer file; `banrye regen` writes them",
        "테스트 {count}개에 정답 파일이 없습니다. `banrye regen`으로 만드세요";
    solution_gets(pub name, pub got) => "{name} gets {got}", "{name}: 결과는 {got}";
    solution_gets_as_written(pub name, pub got) => "{name} gets {got}, with its constants left as written",
        "{name}: 상수를 그대로 두었을 때 결과는 {got}";
    solution_misses(pub name, pub wanted, pub got) => "{name} should get {wanted}, but gets {got}",
        "{name}: 기대한 결과는 {wanted}인데 실제 결과는 {got}";
    with_detail(pub what, pub detail) => "{what} ({detail})", "{what} ({detail})";
    verdict_and_points(pub verdict, pub points) => "{verdict} and {points} points", "{verdict}, {points}점";
    any_failure() => "a failure", "정답이 아닌 것";
    some_points() => "some of the points", "부분 점수";
    either(pub first, pub second) => "{first} or {second}", "{first} 또는 {second}";
    on_some_test(pub verdicts) => "{verdicts} on some test", "어느 한 테스트에서 {verdicts}";
    on_every_test(pub verdicts) => "{verdicts} on every test", "모든 테스트에서 {verdicts}";
    points_between(pub least, pub most) => "{least} to {most} points", "{least}점에서 {most}점 사이";
    points(pub points) => "{points} points", "{points}점";
    among(pub wanted, pub tests) => "{wanted} of {tests}", "{tests} 중 {wanted}";

    building() => "building", "빌드 중";
    stage_building(pub id) => "{id}: building the problem's programs", "{id}: 문제의 프로그램을 빌드하는 중";
    stage_making_tests(pub id) => "{id}: making the tests", "{id}: 테스트를 만드는 중";
    stage_making_hard_tests(pub id) => "{id}: making the hard tests", "{id}: 강화 테스트를 만드는 중";
    stage_voting(pub id) => "{id}: finding the answers by vote", "{id}: 다수결로 정답을 정하는 중";
    stage_testing(pub id) => "{id}: running the tests", "{id}: 테스트를 실행하는 중";
    stage_vetting(pub id) => "{id}: checking that a failed test is sound", "{id}: 실패한 테스트에 문제가 없는지 확인하는 중";
    slowest_so_far(pub count, pub time) => "{count} inputs tried; the slowest took {time}", "입력 {count}개 시도, 가장 느린 입력은 {time}";
    only_tests_timed(pub why) => "only the problem's tests were timed, as {why}; to time a large input of your own, use `banrye run FILE --input INPUT`",
        "문제의 테스트에서만 시간을 쟀습니다: {why}. 큰 입력을 직접 만들어 `banrye run 파일 --input 입력`으로 재 보세요";
    checking_failure(pub size) => "it timed out or crashed on an input of {size}; trying the reference on it",
        "{size} 입력에서 시간 초과나 런타임 에러가 났습니다. 정답 코드로 확인하는 중";
    failures_not_confirmed(pub count) => "the program timed out or crashed on {count|input} that prove nothing, as they are invalid or the reference is too slow for them",
        "입력 {count}개에서 시간 초과나 런타임 에러가 났지만, 유효하지 않거나 정답 코드도 너무 느린 입력이라 세지 않았습니다";
    check_case_count(pub count) => "the input has {count} cases; the validator allows that many, so check that the statement does too",
        "이 입력에는 케이스가 {count}개 있습니다. 검증기는 이를 허용하지만, 문제에서도 허용하는지 확인하세요";
    inputs_tried(pub count) => "{count} inputs tried", "입력 {count}개 시도";
    shrinking(pub verdict, pub size) => "found {verdict}; shrinking, now {size}", "{verdict} 발견. 줄이는 중, 현재 {size}";
    cannot_make_inputs() => "the submission passes the tests, and there is no generator and reference to make more",
        "제출이 테스트를 모두 통과했고, 입력을 더 만들 생성기와 정답 코드가 없습니다",
        help "add both, such as generator.py and reference.py", "generator.py와 reference.py처럼 둘 다 넣으세요";
    search_cut_short(pub file, pub why) => "no more inputs were tried: {file} {why}", "입력을 더 시도하지 않았습니다: {file} {why}";
    inputs_in_doubt(pub count) => "{count} of the inputs were in doubt and prove nothing; `banrye verify` checks the problem",
        "입력 {count}개는 의심스러워 쓰지 않았습니다. `banrye verify`로 문제를 점검하세요";
    generator_repeats(pub count) => "the generator repeats itself: only {count} of the inputs were different",
        "생성기가 같은 입력을 반복합니다. 서로 다른 입력은 {count}개뿐입니다";
    not_shrunk(pub why) => "not shrunk, as {why}; this is the smallest failing input that was tried",
        "줄이지 않았습니다: {why}. 시도한 입력 중 가장 작은 반례입니다";
    takes_no_new_inputs() => "a package sets its validators' arguments for each test, and a new input has none",
        "패키지는 검증기의 인자를 테스트마다 정하는데, 새 입력에는 그 인자가 없습니다";
    validator_unusable(pub why) => "the validator cannot be used ({why|brief})", "검증기를 쓸 수 없습니다 ({why|brief})";
    no_validator_to_shrink() => "the problem has no validator to tell which smaller inputs are legal",
        "더 작은 입력이 유효한지 알려 줄 검증기가 없습니다";
    no_expected_answer(pub why) => "there is no expected answer: {why|brief}", "비교할 정답이 없습니다: {why|brief}";
    no_reference_to_shrink() => "the problem has no reference to answer new inputs", "새 입력의 정답을 알려 줄 정답 코드가 없습니다";
}
