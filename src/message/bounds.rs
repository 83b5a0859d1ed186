//! Messages about the bounds of a function's arguments, and about the inputs that are made from them.

use super::wording::messages;

messages! {
    bounds_need_examples() => "bounds need `call` and `parameters` in problem.toml, and samples that have one argument for each parameter",
        "범위를 쓰려면 problem.toml에 `call`과 `parameters`가 있고, 예제에 매개변수마다 인자가 하나씩 있어야 합니다",
        help "add them; each argument must be an integer, a boolean, a string or a list of one of those",
        "이를 넣으세요. 인자는 정수, 불리언, 문자열 또는 그중 한 가지의 리스트여야 합니다";
    bound_not_understood(pub line, pub names) => "`{line}` is not understood", "`{line}`을(를) 이해하지 못했습니다",
        help "write a condition on {names}, as in `1 <= a.length <= 100` or `a[i] are distinct`, or start the line with `?` to leave it open",
        "{names}에 대한 조건을 `1 <= a.length <= 100`, `a[i] are distinct`처럼 쓰거나, 줄 앞에 `?`를 붙여 미정으로 두세요";
    bound_broken_by_sample(pub line, pub number) => "sample {number} does not keep `{line}`", "예제 {number}이(가) `{line}`에 맞지 않습니다",
        help "correct the bound or the sample", "범위나 예제를 고치세요";
    condition_not_read(pub line) => "`{line}` was not understood", "`{line}`을(를) 이해하지 못했습니다";
    value_not_bounded(pub name) => "nothing says what {name} may be", "{name}에 올 수 있는 값이 나와 있지 않습니다";
    reference_fails_within_bounds(pub reference) => "{reference} fails on an input within the bounds, so some condition is missing",
        "범위 안의 입력에서 {reference}이(가) 실패하므로, 빠진 조건이 있습니다";
    arguments_unlike_examples() => "its arguments differ from the samples' in number or type", "인자의 개수나 타입이 예제와 다릅니다";
    input_breaks_bound(pub clause) => "it does not keep `{clause}`", "`{clause}`에 맞지 않습니다";
    items_in(name, count) => "{name} of {count|item}", "{name}의 원소 {count}개";
    changed_sample() => "a sample with a few changes", "예제를 조금 바꾼 입력";
    no_input_within_bounds() => "no input was found that keeps all of the bounds", "모든 범위를 만족하는 입력을 찾지 못했습니다";

    lead(arguments, why) => "a lead, which changes no verdict: it differs from the reference on {arguments}: {why}",
        "채점에는 반영하지 않는 단서입니다. {arguments}에서 정답 코드와 다릅니다: {why}";
    stress_found_lead() => "this is only a lead, which changes no verdict and is not saved",
        "단서일 뿐이므로 채점에 반영하지 않고 저장하지도 않습니다";
    check_conditions(pub doubts, pub id) => "that input may be invalid, so check it against the statement: {doubts}. `banrye show {id}` lists the bounds",
        "그 입력이 조건에 어긋날 수 있으니 지문과 대조하세요: {doubts}. 범위는 `banrye show {id}`에서 볼 수 있습니다";
    doubt_and_doubt(pub first, pub next) => "{first}; {next}", "{first}; {next}";
    further_doubts(pub count) => "and {count} more", "외 {count}개";
    bounds_in_doubt() => "the statement's conditions are not all understood, so made inputs give only leads",
        "지문의 조건을 다 이해하지 못해, 만든 입력은 단서로만 씁니다";
    rests_on_bounds(pub id) => "it fails only inputs that were made from the stated bounds, which `banrye show {id}` lists; \
        if the statement forbids them, a bound is missing",
        "지문의 범위로 만든 입력에서만 실패합니다. 범위는 `banrye show {id}`에서 볼 수 있으며, 지문에 어긋나는 입력이라면 빠진 조건이 있는 것입니다";
}
