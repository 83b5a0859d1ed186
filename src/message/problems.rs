//! Messages about a broken problem: its files, and what its own programs did.

use super::wording::messages;

messages! {
    link_leads_out(pub folder) => "this link leads out of {folder}", "이 링크는 {folder} 밖을 가리킵니다",
        help "put a copy of the file in its place", "그 자리에 파일의 사본을 넣으세요";
    same_name_twice() => "another file here has the same name in another encoding", "인코딩만 다르고 이름이 같은 파일이 여기에 또 있습니다",
        help "rename or remove one of them", "하나의 이름을 바꾸거나 지우세요";
    too_many_files(pub most) => "a problem may hold {most} files, and this one holds more",
        "문제에는 파일을 {most}개까지 둘 수 있는데 그보다 많습니다",
        help "move out what is not part of the problem", "문제에 속하지 않는 것을 밖으로 옮기세요";
    too_many_links(pub most) => "its links lead to folders more than {most} times", "폴더로 가는 링크를 {most}번 넘게 지나게 됩니다",
        help "remove the links that lead to each other's folders", "서로의 폴더를 가리키는 링크를 지우세요";
    same_id(pub id, pub other) => "the id `{id}` is also that of {other}", "`{id}`은(는) {other}의 id이기도 합니다",
        help "remove one, give it another `id` in problem.toml, or set `extends = true` to add its tests",
        "하나를 지우거나, problem.toml에 다른 `id`를 주거나, 테스트를 더하려면 `extends = true`를 넣으세요";
    extends_nothing(pub id) => "this extends problem `{id}`, which was not found", "문제 `{id}`을(를) 확장하는데, 그 문제를 찾을 수 없습니다",
        help "name the folder that holds it with --problems, or under `problems` in banrye.toml",
        "그 문제가 든 폴더를 --problems나 banrye.toml의 `problems`에 지정하세요";
    no_tests() => "this problem has no tests", "이 문제에는 테스트가 없습니다",
        help "add tests/1.in with its answer tests/1.ans, or a generator and a reference with `generated_tests` above 0",
        "tests/1.in과 정답 tests/1.ans를 넣거나, 생성기와 정답 코드를 넣고 `generated_tests`를 0보다 크게 하세요";
    no_answer() => "this test has no answer file, and the problem has no reference solution",
        "이 테스트에는 정답 파일이 없고, 문제에는 정답 코드가 없습니다",
        help "write the answer beside it, ending in .ans, or add a reference such as reference.py",
        "옆에 .ans로 끝나는 정답 파일을 만들거나, reference.py 같은 정답 코드를 넣으세요";
    no_reference() => "this problem has no reference solution", "이 문제에는 정답 코드가 없습니다",
        help "add one, such as reference.py", "reference.py 같은 정답 코드를 넣으세요";
    answer_without_input() => "this answer has no input", "이 정답에는 입력이 없습니다",
        help "add the input beside it under the same name, such as 1.in for 1.ans, or remove it; with nothing to read, the input is an empty file",
        "1.ans에는 1.in처럼 같은 이름의 입력을 옆에 넣거나, 이 파일을 지우세요. 입력이 없는 문제라면 빈 파일을 넣으면 됩니다";
    same_test_name(pub name) => "another input is also called `{name}`", "이름이 `{name}`인 입력이 또 있습니다",
        help "rename or remove one of them", "하나의 이름을 바꾸거나 지우세요";
    test_too_large(pub most) => "this test's input or answer is larger than {most}", "이 테스트의 입력이나 정답이 {most}보다 큽니다",
        help "make it smaller, or remove it", "크기를 줄이거나 지우세요";
    helper_in_unknown_language(pub job) => "this {job} is in no known language", "이 {job}은(는) 아는 언어로 되어 있지 않습니다",
        help "add its language under [languages] in banrye.toml, or start a script with a #! line",
        "banrye.toml의 [languages]에 언어를 추가하거나, 스크립트를 #! 줄로 시작하세요";
    unknown_label(pub label, pub known) => "`{label}` names no verdict", "`{label}`은(는) 채점 결과의 이름이 아닙니다",
        help "move it to one of {known}", "다음 폴더 중 하나로 옮기세요: {known}";

    unused_program(pub job) => "this program is not used", "이 프로그램은 쓰이지 않습니다",
        help "if it is the {job}, call it `{job}` with its language's ending, and keep only one",
        "{job}(이)라면 이름을 `{job}`에 언어의 확장자를 붙인 것으로 바꾸고, 하나만 두세요";
    unused_tests(pub count) => "no test uses {count|file} here, this one among them", "이 파일을 포함해 {count}개는 어느 테스트에도 쓰이지 않습니다",
        help "keep each test under tests/ as NAME.in with one NAME.ans", "테스트는 tests/ 아래에 이름.in과 이름.ans 한 쌍으로 두세요";
    other_settings_unused() => "these settings are not read, since the folder also has files of our own layout",
        "이 폴더에 banrye 형식의 파일도 있어서 이 설정은 읽지 않습니다",
        help "to use them, remove problem.toml and the programs that are named for a job; otherwise remove this file",
        "이 설정을 쓰려면 problem.toml과 역할 이름의 프로그램을 지우고, 아니라면 이 파일을 지우세요";
    empty_answers(pub count) => "the answer is an empty file for {count|test}, this one among them",
        "이 테스트를 포함해 {count}개의 정답 파일이 비어 있습니다",
        help "`banrye regen` writes answers; if nothing is to be printed, put an empty line into the file",
        "`banrye regen`으로 정답을 만들 수 있습니다. 출력이 없는 것이 맞다면 파일에 빈 줄 하나를 넣으세요";
    uncounted_tests(pub count, pub names) => "the subtasks leave out {count|test}, so failing there costs no points: {names}",
        "테스트 {count}개는 어느 서브태스크에도 없어서 틀려도 점수가 깎이지 않습니다: {names}",
        help "move them into a subtask's folder, or add them to its `tests`", "서브태스크의 폴더로 옮기거나 그 `tests`에 넣으세요";

    does_not_build(messages) => "this program does not build: {messages}", "이 프로그램은 빌드되지 않습니다: {messages}",
        help "correct it; `banrye doctor` checks the compiler itself", "프로그램을 고치세요. 컴파일러 자체는 `banrye doctor`로 점검합니다";
    unusable_file(pub why) => "{why}", "{why}", help "fix or remove the file", "파일을 고치거나 지우세요";
    failed_on_test(pub test, pub why) => "failed on test {test}: {why}", "테스트 {test}에서 실패했습니다: {why}",
        help "correct the program, or the input if that is not valid (`banrye verify` checks inputs)",
        "프로그램을 고치세요. 입력이 잘못되었다면 입력을 고치세요(`banrye verify`가 입력을 점검합니다)";
    failed_with_seed(pub seed, pub why) => "failed with seed {seed}: {why}", "시드 {seed}에서 실패했습니다: {why}",
        help "correct the program", "프로그램을 고치세요";
    failed_to_generate(pub test, pub why) => "failed to make the input of test {test}: {why}",
        "테스트 {test}의 입력을 만들지 못했습니다: {why}", help "correct the program", "프로그램을 고치세요";
    failed_to_explain(pub why) => "failed to explain an input: {why}", "입력을 설명하지 못했습니다: {why}",
        help "correct the program", "프로그램을 고치세요";
    misbehaved_on_test(pub test, pub why) => "failed on test {test}: {why}", "테스트 {test}에서 실패했습니다: {why}",
        help "correct the program", "프로그램을 고치세요";
    threw_on_test(pub test, pub why) => "threw on test {test}: {why}", "테스트 {test}에서 예외로 끝났습니다: {why}",
        help "correct the program; to reject an output that it cannot read, it must catch the error and exit",
        "프로그램을 고치세요. 읽을 수 없는 출력을 오답으로 하려면 예외를 잡은 뒤 종료해야 합니다";
    helper_ran_too_long(pub limit) => "it ran for more than {limit}", "{limit} 넘게 실행되었습니다";
    helper_used_too_much(pub limit) => "it used more than {limit} of memory", "메모리를 {limit} 넘게 사용했습니다";
    with_error_line(pub why, line) => "{why} ({line})", "{why} ({line})";
    wrong_exit_code(pub accept, pub reject, pub code) =>
        "it must exit with {accept} to accept or {reject} to reject, not {code}",
        "정답이면 {accept}, 오답이면 {reject}(으)로 끝나야 하는데 {code}(으)로 끝났습니다";
    partial_points() => "it gives partial points, which are not supported", "부분 점수를 주는데, 이는 지원하지 않습니다";
    asks_for_another_pass() => "it asks for another pass, and multi-pass problems are not supported",
        "한 번 더 실행하기를 요구하는데, 여러 번 실행하는 문제는 지원하지 않습니다";
    no_number_in(pub file) => "{file} holds no number", "{file}에 숫자가 없습니다";
    points_for_rejection() => "it gives points to an output that it rejects", "오답으로 판정한 출력에 점수를 줍니다";
    no_points_in(pub file) => "it accepts the output, but writes no {file}", "정답으로 판정했지만 {file}을(를) 쓰지 않았습니다";
    points_out_of_range() => "the score that it gives is out of the test's range", "준 점수가 테스트의 범위를 벗어납니다";
    kept_waiting() => "it kept the submission waiting until the time was up", "시간이 다 될 때까지 제출을 기다리게 했습니다";
    rejects_own_answer(pub test, why) => "rejects the answer of test {test} itself: {why}",
        "테스트 {test}의 정답마저 오답으로 판정합니다: {why}", help "correct the checker or the answer", "체커나 정답을 고치세요";
    fails_sample(pub test) => "its output is not the answer of the sample {test}", "출력이 예제 {test}의 정답과 다릅니다",
        help "correct the reference or the sample; `banrye regen --check` shows both",
        "정답 코드나 예제를 고치세요. `banrye regen --check`가 둘을 보여 줍니다";
    prints_nothing() => "it prints nothing on any test", "어느 테스트에서도 아무것도 출력하지 않습니다",
        help "a reference writes its answer to standard output", "정답 코드는 답을 표준 출력에 써야 합니다";
    rejects_reference(pub test, why) => "rejects the reference too on test {test}: {why}",
        "테스트 {test}에서 정답 코드마저 오답으로 판정합니다: {why}",
        help "correct the interactor or the reference", "인터랙터나 정답 코드를 고치세요";
    no_time_limit() => "no time limit is stated, and no accepted solution passes here to derive one from",
        "시간 제한이 적혀 있지 않고, 그것을 계산할 정답 풀이도 여기서는 통과하지 못합니다",
        help "write the limit in seconds into a file called .timelimit, or install the solutions' language",
        ".timelimit 파일에 제한을 초 단위로 쓰거나, 풀이의 언어를 설치하세요";

    unsound_test(pub test, pub why) => "test {test} is not sound: {why}", "테스트 {test}이(가) 올바르지 않습니다: {why}",
        help "correct the validator, the generator or the reference; `banrye verify` checks the whole problem",
        "검증기, 생성기 또는 정답 코드를 고치세요. `banrye verify`가 문제 전체를 점검합니다";
    test_in_doubt(pub test, pub why) => "test {test} is in doubt: {why}", "테스트 {test}이(가) 의심스럽습니다: {why}",
        help "a failure on it is not counted; `banrye verify` checks the whole problem",
        "이 테스트에서의 실패는 세지 않습니다. `banrye verify`가 문제 전체를 점검합니다";
    invalid_input(pub validator, why) => "{validator} says that its input is not valid ({why})",
        "{validator}이(가) 입력이 유효하지 않다고 합니다({why})";
    reference_crashes(pub name) => "{name} crashes on it", "{name}이(가) 이 테스트에서 오류로 끝납니다";
    reference_rejected(pub name) => "the output of {name} is not accepted for it", "{name}의 출력이 이 테스트에서 정답이 아닙니다";
    no_reference_answers() => "no reference answers it", "이 테스트에 답하는 정답 코드가 없습니다";
    no_reference_in_time() => "no reference meets the time limit on it", "이 테스트에서 시간 제한을 지키는 정답 코드가 없습니다";
    most_tests_in_doubt() => "most of its tests are themselves in doubt", "테스트 대부분이 그 자체로 의심스럽습니다",
        help "`banrye verify` shows why", "`banrye verify`로 이유를 확인하세요";
    tests_left_out(pub count, pub why) => "{why}", "{why}",
        help "{count|such test} left out; nobody's verdict depends on them", "이런 테스트 {count}개를 뺐습니다. 누구의 결과에도 영향이 없습니다";
    lacks_samples(pub id) => "it has no samples; `banrye new {id} --from FILE` adds those of a pasted statement",
        "예제가 없습니다. `banrye new {id} --from FILE`로 붙여 넣은 지문의 예제를 추가할 수 있습니다";
    lacks_generator() => "it has no generator, so there are no random tests", "생성기가 없어 무작위 테스트가 없습니다";
    lacks_validator_for_tests() => "it has no validator, so there are no hard tests, and `stress` cannot shrink an input",
        "검증기가 없어 강화 테스트가 없고, `stress`가 입력을 줄이지 못합니다";
    needs_language(pub language, pub why) => "it needs {language}: {why}", "{language}이(가) 필요합니다: {why}";
}
