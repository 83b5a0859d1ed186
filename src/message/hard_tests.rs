//! Messages that describe the input of a hard test, and how generating such tests went.

use super::wording::messages;

messages! {
    listed(first, rest) => "{first}, {rest}", "{first}, {rest}";
    unnamed_value(pub place) => "value {place}", "{place}번째 값";
    value_is(name, value) => "{name} = {value}", "{name} = {value}";
    length_is(name, length) => "{name} of {length|character}", "{name}의 길이 {length}";
    values_count(count) => "{count|value}", "값 {count}개";
    cases_count(count) => "{count|case}", "케이스 {count}개";
    grown_from_example(counts) => "a small input repeated until its counts reach {counts}", "작은 입력을 개수가 {counts}이(가) 될 때까지 반복";
    shape_in(shape, names) => "{shape} in {names}", "{names}에서 {shape}";
    shape_in_part(shape) => "in part {shape}", "일부는 {shape}";
    shape_random() => "random values", "무작위 값";
    shape_one_letter() => "one letter repeated", "한 글자의 반복";
    shape_highest() => "values as high as they may be", "가능한 가장 큰 값";
    shape_lowest() => "values as low as they may be", "가능한 가장 작은 값";
    shape_extremes() => "only the lowest and the highest value", "최솟값과 최댓값만";
    shape_equal() => "all values equal", "모든 값이 같음";
    shape_ascending() => "values in rising order", "오름차순";
    shape_opposed() => "lists that rise and fall in turn", "오름차순과 내림차순이 번갈아 나오는 목록";
    shape_descending() => "values in falling order", "내림차순";
    shape_distinct() => "all values different", "모든 값이 다름";
    shape_few() => "a few values, each many times", "몇 가지 값의 반복";
    shape_periodic() => "a short pattern repeated", "짧은 패턴의 반복";
    shape_palindrome() => "the same backwards as forwards", "회문";
    shape_peak() => "values that rise and then fall", "커지다가 작아지는 값";
    shape_path() => "edges that start with one long path", "긴 경로로 시작하는 간선";
    shape_star() => "edges that start with a star", "스타 모양으로 시작하는 간선";
    shape_dense() => "edges crowded among few vertices", "적은 정점에 몰린 간선";
    shape_widest() => "pairs from one end to the other", "처음부터 끝까지에 걸친 쌍";
    shape_parallel() => "many edges between the same vertices, each lighter than the last", "같은 정점 사이에 점점 가벼워지는 간선 여러 개";
    shape_apart() => "the counted cells at opposite ends", "개수가 제한된 칸들이 양 끝에 몰린 배치";
    shape_searched() => "values that the search arranged", "탐색으로 배치한 값";
    shape_lone() => "all cells alike but a few", "몇 칸만 빼고 모두 같은 칸";
    shape_mostly() => "most cells alike", "대부분 같은 칸";
    shape_winding() => "one winding corridor", "구불구불한 통로 하나";

    no_hard_tests(pub why) => "no hard tests could be made: {why}", "강화 테스트를 만들 수 없습니다: {why}",
        help "they need a reference, and a validator in C++ that includes testlib.h; `banrye new --language cpp` shows one",
        "정답 코드와, testlib.h를 쓰는 C++ 검증기가 필요합니다. `banrye new --language cpp`가 그 예를 보여 줍니다";
    no_validator_to_reverse() => "there is no validator in C++ to make inputs from", "입력을 만드는 데 쓸 C++ 검증기가 없습니다";
    validator_not_reversible(pub name, why) => "{name} does not build with our header ({why|brief})", "{name}을(를) 자체 헤더로 빌드할 수 없습니다 ({why|brief})";
    conditions_not_met(pub name) => "no input was found that meets the conditions of {name}", "{name}의 조건을 만족하는 입력을 찾지 못했습니다";
    hard_tests_unanswered(pub count, pub first) => "no reference answers {count|hard test} within the limits, such as {first}",
        "{first} 등 강화 테스트 {count}개에 제한 안에서 답하는 정답 코드가 없습니다",
        help "they are left out; a faster reference would bring them in", "이 테스트는 뺐습니다. 더 빠른 정답 코드가 있으면 쓸 수 있습니다";
    hard_tests_need_programs() => "`hard_tests` needs a validator, and beside an interactor a reference",
        "`hard_tests`에는 검증기가 필요하고, 인터랙터가 있으면 정답 코드도 필요합니다",
        help "add them, as `banrye new --language cpp` does", "`banrye new --language cpp`처럼 넣으세요";
    subtask_has_no_tests(pub name) => "subtask {name} has no tests, so its points would mean nothing", "서브태스크 {name}에 테스트가 없어 점수를 매길 수 없습니다",
        help "give it a test file, or grade without --quick and see that the validator accepts some input for it",
        "테스트 파일을 넣거나, --quick 없이 채점하면서 검증기가 받아들이는 입력이 있는지 확인하세요";

    faulty_reference(pub name, pub why, input) => "the reference {name} is faulty: it {why}; that input has {input}",
        "정답 코드 {name}에 결함이 있습니다: {why}. 입력: {input}",
        help "its answer there decides no verdict; correct the reference", "그 답으로는 채점하지 않습니다. 정답 코드를 고치세요";
    reference_is_faulty(pub name, why) => "the reference {name} is faulty on it: {why}", "정답 코드 {name}이(가) 이 테스트에서 잘못 동작합니다: {why}";
    no_reference_with_room() => "no reference passes it in half the time limit", "이 테스트를 시간 제한의 절반 안에 통과하는 정답 코드가 없습니다";
    no_reference_in_memory() => "no reference meets the memory limit on it", "이 테스트에서 메모리 제한을 지키는 정답 코드가 없습니다";
    out_of_bounds(kind) => "it reads or writes outside an array ({kind})", "배열의 범위 밖을 읽거나 씁니다 ({kind})";
    used_after_free(kind) => "it uses memory that it no longer owns ({kind})", "이미 해제된 메모리를 사용합니다 ({kind})";
    stack_overflowed() => "its recursion or its local arrays overflow the stack", "재귀나 지역 배열이 스택을 넘칩니다";
    broke_library_rule(rule) => "it misuses a container, which requires {rule}", "컨테이너를 잘못 사용합니다. 필요한 조건: {rule}";
    crash_explained(pub crash, pub why) => "{why}; it ended with: {crash}", "{why}. 종료 원인: {crash}";

    passed_near_limit(pub test, pub time, pub limit) => "a slow pass: test {test} took {time} of the {limit} allowed, so a slower judge may time it out",
        "느린 통과입니다. 테스트 {test}에서 제한 {limit} 중 {time}만큼 써서, 더 느린 채점기에서는 시간 초과일 수 있습니다";
    try_stress_slow() => "`banrye stress FILE --slow` searches for an input on which it is even slower",
        "`banrye stress 파일 --slow`로 더 오래 걸리는 입력을 찾을 수 있습니다";
    passed_slowly(pub test, pub time, pub times) => "a slow pass: test {test} took {time}, which is {times} times as long as the reference takes",
        "느린 통과입니다. 테스트 {test}에 {time} 걸렸고, 이는 정답 코드의 {times}배입니다";
    pypy_passes(pub time) => "PyPy passes the tests that timed out, in at most {time}; grade it with --language pypy",
        "시간 초과가 난 테스트를 PyPy는 {time} 안에 통과합니다. --language pypy로 채점하세요";
    pypy_fails(pub test, pub verdict) => "--language pypy would not help: on PyPy, test {test} is {verdict}",
        "--language pypy로도 해결되지 않습니다. PyPy에서 테스트 {test}의 결과는 {verdict}입니다";
    in_subtask(pub subtask, pub why) => "for subtask {subtask}: {why}", "서브태스크 {subtask} 기준: {why}";
    with_input(pub why, input) => "{why}; the input has {input}", "{why}. 입력: {input}";
    only_hard_tests() => "it has only hard tests, which --quick leaves out", "강화 테스트만 있는 문제인데 --quick이 이를 뺍니다",
        help "grade without --quick, or add a sample", "--quick 없이 채점하거나 예제를 넣으세요";
    first_input_has(pub test, input) => "before shrinking, the input of {test} had {input}", "줄이기 전 {test}의 입력: {input}";

    hard_tests_made(pub count, pub largest) => "{count|hard test} made and valid, the largest of {largest}", "강화 테스트 {count}개를 만들었고 모두 올바릅니다. 가장 큰 입력은 {largest}입니다";
    hard_tests_invalid(pub count, pub test, why) => "the validator rejects {count|hard test}, which count for nobody, such as {test}: {why}",
        "검증기가 강화 테스트 {count}개를 거부하며, 이 테스트는 채점에 쓰지 않습니다. 예: {test}: {why}";
    slowest_time(pub said, pub time, pub limit, pub test) => "{said}; slowest {time} of {limit}, on {test}", "{said}. 가장 느린 테스트는 {test}, 제한 {limit} 중 {time}";
    thin_margin(pub name, pub time, pub limit) => "the margin is thin: {name} takes {time} against a limit of {limit}, so another machine may give another verdict",
        "여유가 적습니다. {name}은(는) 제한 {limit}에 대해 {time} 걸려, 다른 컴퓨터에서는 결과가 달라질 수 있습니다";
    lower_bound_unreached(pub name, pub bound) => "no test reaches the lower bound of {name}, {bound}", "{name}의 하한({bound})에 닿는 테스트가 없습니다";
    upper_bound_unreached(pub name, pub bound) => "no test reaches the upper bound of {name}, {bound}", "{name}의 상한({bound})에 닿는 테스트가 없습니다";
    bound_varies() => "which depends on other values", "다른 값에 따라 달라짐";
    length_of(pub name) => "the length of {name}", "{name}의 길이";
    site_named(pub name) => "{name}", "{name}";
    checker_accepts_junk(pub name, pub test) => "{name} accepts junk as the output of test {test}, so it may accept anything; a checker rejects by its exit code",
        "{name}이(가) 테스트 {test}에서 엉터리 출력을 정답으로 봅니다. 무엇이든 받아들일 수 있습니다. 체커는 종료 코드로 오답을 알려야 합니다";
    validator_accepts_junk(pub name) => "{name} accepts junk as an input, so it may accept anything; a validator rejects by its exit code",
        "{name}이(가) 엉터리 입력을 받아들입니다. 무엇이든 받아들일 수 있습니다. 검증기는 종료 코드로 거부를 알려야 합니다";
    generator_ignores_seed(pub name, pub count) => "{name} gives the same input for {count|seed}, so it ignores its seed; that is its first argument",
        "{name}이(가) 시드 {count}개에서 같은 입력을 냅니다. 시드를 쓰지 않는 것입니다. 시드는 첫 번째 인자입니다";
    warnings_omitted(pub count) => "{count|more warning} of the same kind", "같은 종류의 경고가 {count}개 더 있습니다";
    no_input_answered() => "none of the inputs that were made is both valid and answered by a reference within the limits",
        "만든 입력 가운데 유효하면서 정답 코드가 제한 안에 답하는 것이 없습니다";
    too_large_to_shrink(pub size) => "it has more than {size}", "{size}보다 큽니다";
}
