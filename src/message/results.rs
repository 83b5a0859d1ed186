//! Messages that explain a submission's verdict, and the notes beside it.

use super::wording::messages;

messages! {
    on_test(pub test, pub why) => "test {test}: {why}", "테스트 {test}: {why}";
    secret_test(pub test, pub verdict) => "test {test}: {verdict}; this test is secret", "테스트 {test}: {verdict}. 비공개 테스트입니다";
    hidden() => "[hidden, as it may give away a secret test; --show-secrets shows it]",
        "[비공개 테스트가 드러날 수 있어 숨겼습니다. --show-secrets로 볼 수 있습니다]";
    at(pub place, pub why) => "{place}: {why}", "{place}: {why}";
    judge_error(pub why) => "{why}{why|help}", "{why}{why|help}";
    printed(text) => "{text}", "{text}";
    saved_sentence(text) => "{text}", "{text}";
    saved_note(pub text) => "{text}", "{text}";
    saved_diagnostic(cause, pub help) => "{cause}", "{cause}", help "{help}", "{help}";

    wrong_token(line, expected, given) => "line {line}: expected `{expected}`, got `{given}`",
        "{line}번째 줄: 정답은 `{expected}`, 출력은 `{given}`";
    wrong_spacing(line) => "line {line}: the words are right, but the spaces or line breaks differ",
        "{line}번째 줄: 내용은 맞지만 공백이나 줄바꿈이 다릅니다";
    no_output(expected) => "printed nothing; expected `{expected}`", "아무것도 출력하지 않았습니다. 정답은 `{expected}`";
    output_ends_early(expected) => "the output ends early; expected `{expected}` next",
        "출력이 일찍 끝났습니다. 다음에 `{expected}`이(가) 와야 합니다";
    extra_output(line, given) => "line {line}: `{given}` comes after the answer has ended",
        "{line}번째 줄: 정답이 끝난 뒤에 `{given}`을(를) 출력했습니다";
    checker_rejects() => "the checker rejected the output", "체커가 출력을 오답으로 판정했습니다";

    used_too_much_time(pub limit) => "used more than {limit} of CPU time", "CPU 시간을 {limit} 넘게 사용했습니다";
    waited_too_long() => "did not end in time, though it was mostly asleep or waiting", "대부분 대기 상태로 있다가 제한 시간을 넘겼습니다";
    used_too_much_memory(pub limit) => "used more than {limit} of memory, its recursion included",
        "재귀 스택을 포함해 메모리를 {limit} 넘게 사용했습니다";
    ran_out_of_memory(pub limit) => "ran out of memory, with a limit of {limit}", "메모리가 부족합니다 (제한 {limit})";
    wrote_too_much(pub limit) => "wrote more than {limit}", "{limit} 넘게 출력했습니다";
    too_many_tasks() => "started too many processes or threads", "프로세스나 스레드를 너무 많이 만들었습니다";

    at_line(pub why, line) => "{why} (line {line})", "{why} ({line}번째 줄)";
    cannot_execute(pub why) => "cannot be executed here: {why}; it may be built for another system, or its #! line may be wrong",
        "이 컴퓨터에서 실행할 수 없습니다: {why}. 다른 시스템용이거나 #! 줄이 잘못되었을 수 있습니다";
    exit_code(pub code) => "exit code {code}; a program must end with 0", "종료 코드 {code}. 프로그램은 0으로 끝나야 합니다";
    segmentation_fault() => "segmentation fault (SIGSEGV): an index out of range, a bad pointer or too deep a recursion",
        "세그멘테이션 오류(SIGSEGV): 배열 범위 초과, 잘못된 포인터 또는 너무 깊은 재귀";
    bus_error() => "bus error (SIGBUS): a bad memory access", "버스 오류(SIGBUS): 잘못된 메모리 접근";
    arithmetic_error() => "arithmetic error (SIGFPE): usually an integer division by zero", "산술 오류(SIGFPE): 대개 정수를 0으로 나눈 경우";
    aborted() => "aborted (SIGABRT): a failed assertion, an uncaught exception or a damaged heap",
        "중단됨(SIGABRT): assert 실패, 잡지 않은 예외 또는 힙 손상";
    illegal_instruction() => "illegal instruction or trap: often a function that ends without returning its value",
        "잘못된 명령어: 값을 반환하지 않고 끝나는 함수가 흔한 원인";
    ended_by_signal(pub number, pub name) => "ended by signal {number} ({name})", "{number}번 시그널({name})을 받아 종료됨";

    compiler_is_silent() => "the compiler failed without a message", "컴파일러가 메시지 없이 실패했습니다";
    compiled_too_long(pub limit) => "compiling took more than {limit}", "컴파일 시간이 제한({limit})을 넘었습니다";
    compiled_too_large(pub limit) => "compiling took more than {limit} of memory", "컴파일 메모리가 제한({limit})을 넘었습니다";
    compiled_too_much() => "compiling wrote too much, or started too many processes", "컴파일 중 출력이나 프로세스가 너무 많습니다";
    no_run_script() => "`build` made no file called `run`", "`build`가 `run` 파일을 만들지 않았습니다";
    language_not_taken(pub languages) => "this problem accepts only {languages}", "이 문제는 {languages}만 받습니다";
    source_too_long(pub size, pub limit) => "its source has {size}, and this problem allows at most {limit}",
        "소스가 {size}인데 이 문제는 {limit}까지만 받습니다";

    opens_local_input(pub path) => "it opens `{path}`, so each test's input was put there too; an online judge would not do that",
        "`{path}` 파일을 열기 때문에 테스트 입력을 그 위치에도 넣었습니다. 온라인 저지는 그렇게 하지 않습니다";
    names_absolute_path(pub path) =>
        "it names `{path}`, an absolute path that exists only on your computer; read standard input, or use a relative path",
        "`{path}`은(는) 작성자의 컴퓨터에만 있는 절대 경로입니다. 표준 입력을 읽거나 상대 경로를 쓰세요";
    writes_a_file(pub path) => "it writes to `{path}`, but only standard output is judged", "`{path}` 파일에 쓰지만 채점은 표준 출력만 봅니다";
    crashed_after_answer() => "it printed the right answer before it crashed; is there a second program in the file?",
        "정답을 출력한 뒤에 오류가 났습니다. 파일에 풀이가 둘 들어 있지 않나요?";
    try_pypy() => "if it was written for PyPy, grade it with --language pypy", "PyPy용 풀이라면 --language pypy로 채점하세요";
    sandbox_closes(pub feature, pub folder) => "it uses `{feature}`, which needs {folder}, and the sandbox keeps that closed here; \
        only the `full` sandbox opens it, where the cache lies elsewhere",
        "`{feature}`에는 {folder}이(가) 필요한데 여기서는 샌드박스가 이를 막고 있습니다. \
        캐시가 다른 곳에 있을 때 `full` 샌드박스에서만 쓸 수 있습니다";
    sandbox_refuses(pub feature) => "it uses `{feature}`, which the sandbox refuses", "샌드박스가 허용하지 않는 `{feature}`을(를) 사용합니다";
    doubtful_tests_not_counted(pub count) => "{count} of the problem's tests are not counted, because those tests may be wrong",
        "문제의 테스트 {count}개는 테스트 자체가 잘못되었을 수 있어 채점에서 뺐습니다";
    skipped_after_timeouts(pub count) => "the score counts {count|test} as failed that did not run after the third timeout; --all-tests runs them all",
        "세 번째 시간 초과 뒤에 건너뛴 테스트 {count}개는 점수에서 틀린 것으로 셉니다. --all-tests를 주면 모두 실행합니다";
    skipped_after_failure(pub count) => "the score counts {count|test} as failed that did not run because of --fail-fast",
        "--fail-fast 때문에 건너뛴 테스트 {count}개는 점수에서 틀린 것으로 셉니다";
    failures_cost_nothing(pub names) => "it loses no points for failing tests that are in no subtask: {names}",
        "어느 서브태스크에도 없는 테스트에서 틀린 것은 점수를 깎지 않습니다: {names}";
}
