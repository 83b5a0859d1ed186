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
    returns_no_value(pub kind) => "it returns a `{kind}`, which is no number, boolean, string or list",
        "수, 불리언, 문자열, 리스트가 아닌 `{kind}`을(를) 반환합니다";

    wrong_value(expected, given) => "expected `{expected}`, got `{given}`", "정답은 `{expected}`, 반환값은 `{given}`";
    wrong_length(expected, given) => "expected {expected|item}, got {given}", "정답은 원소 {expected}개, 반환값은 {given}개";
    within_value(place, pub why) => "at {place}: {why}", "{place} 위치: {why}";
    returned_nothing(expected) => "it returned nothing; expected `{expected}`. What a function prints is not its answer",
        "아무것도 반환하지 않았습니다. 정답은 `{expected}`입니다. 함수가 출력한 것은 답으로 치지 않습니다";
}
