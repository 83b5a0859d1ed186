//! Messages for the hints in `course/hints.toml`, and other notes on the cause of a failure.

use super::data::Message;
use super::wording::messages;

/// Returns the hint of this code, with `what` as its value if it has one.
pub fn hint(code: &str, what: &str) -> Option<Message> {
    let wording = WORDINGS.iter().find(|wording| wording.code == code)?;
    let values = wording
        .parameters
        .iter()
        .map(|parameter| (parameter.name, what.into()))
        .collect();
    Some(Message::new(wording.code, values))
}

messages! {
    void_main() => "`void main` leaves the exit code to chance; write `int main`",
        "`void main`은 종료 코드가 아무 값이나 됩니다. `int main`으로 쓰세요";
    void_main_in_cpp() => "only Visual Studio accepts `void main` in C++; write `int main`",
        "C++에서 `void main`은 Visual Studio에서만 됩니다. `int main`으로 쓰세요";
    visual_studio_function(pub what) => "only Visual Studio has `{what}`; use the standard function, such as `scanf` or `fgets`",
        "`{what}`은(는) Visual Studio에만 있습니다. `scanf`나 `fgets` 같은 표준 함수를 쓰세요";
    windows_header(pub what) => "`{what}` comes with Windows or Visual Studio; remove that `#include`, and any call that needs it",
        "`{what}`은(는) Windows나 Visual Studio의 헤더입니다. 그 `#include`와 이를 쓰는 호출을 지우세요";
    needs_boost() => "it needs Boost, which is not installed here; install it, as with `apt install libboost-dev`",
        "Boost가 필요한데 설치되어 있지 않습니다. `apt install libboost-dev` 등으로 설치하세요";
    python_package_missing(what) => "`{what}` is not among its files, and not installed for the Python that grades. Programs do not see \
        what `pip install --user` installed; install it in a virtual environment, and activate that before grading",
        "`{what}`은(는) 제출 파일에 없고 채점하는 Python에도 설치되어 있지 않습니다. `pip install --user`로 설치한 것은 \
        보이지 않으니, 가상 환경에 설치하고 그 환경을 활성화한 뒤 채점하세요";
    node_package_missing(what) => "`{what}` is not part of Node, and packages from npm are not available to programs",
        "`{what}`은(는) Node에 들어 있지 않고, npm 패키지는 쓸 수 없습니다";
    recursion_limit() => "Python stops at about 1,000 nested calls; if the recursion is meant to go deeper, call `sys.setrecursionlimit`",
        "Python은 호출이 약 1,000번 중첩되면 멈춥니다. 더 깊은 재귀가 필요하면 `sys.setrecursionlimit`을 호출하세요";
    waits_for_enter() => "it waits for Enter after the input has ended; remove that `input()`",
        "입력이 끝난 뒤에 Enter를 기다립니다. 그 `input()`을 지우세요";
    thread_threw(what) => "one of its threads ended with {what}", "스레드 하나가 {what}(으)로 끝났습니다";
    prints_a_prompt(what) => "it prints `{what}`, which the answer does not have; prompts and labels count as output",
        "정답에 없는 `{what}`을(를) 출력합니다. 안내 문구도 출력으로 채점됩니다";

    source_encoding_guessed(pub encoding) => "the source is not UTF-8, so it was read as {encoding}; if that garbles it, \
        save it as UTF-8",
        "소스가 UTF-8이 아니어서 {encoding} 인코딩으로 읽었습니다. 글자가 깨진다면 UTF-8로 저장하세요";
    answer_not_utf8(pub why) => "{why}; the answer's file is neither UTF-8 nor CP949, so if it is in an encoding such as Windows-1252, \
        save it as UTF-8",
        "{why}. 정답 파일이 UTF-8도 CP949도 아닙니다. Windows-1252 같은 인코딩이라면 UTF-8로 저장하세요";
    characters_differ(pub why, expected, given) => "{why} ({expected} is expected where it has {given})",
        "{why} (정답은 {expected}, 출력은 {given})";
    fallback_counts(pub usual, pub verdict, pub fallback) => "on {usual} it is {verdict}, so this result is from {fallback}",
        "{usual}에서는 {verdict}여서 {fallback}(으)로 채점한 결과입니다";
    fallback_fails(pub fallback, pub verdict) => "it was tried on {fallback} too, and is {verdict} there",
        "{fallback}(으)로도 실행했으나 결과는 {verdict}입니다";
    fallback_missing(pub fallback, pub tool) => "it would be tried on {fallback} too, but `{tool}` is not installed",
        "{fallback}(으)로도 실행해야 하지만 `{tool}`이(가) 설치되어 있지 않습니다";
}
