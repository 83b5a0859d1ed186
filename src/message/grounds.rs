//! Messages about what a verdict or a score rests on.

use super::wording::messages;

messages! {
    constant_output(pub count) => "it scores 0, since it prints the same on all {count} secret tests though their answers differ",
        "비공개 테스트 {count}개의 정답이 서로 다른데도 모두 같은 것을 출력하므로 0점입니다";
    one_answer_fits_most(pub count, pub total) => "one answer fits {count} of its {total} tests, so a program that nearly always prints it earns most of the score",
        "테스트 {total}개 중 {count}개의 정답이 같아서, 거의 그 답만 출력하는 프로그램도 점수의 대부분을 얻습니다",
        help "add tests with other answers, or score the problem by subtasks",
        "정답이 다른 테스트를 더 넣거나 서브태스크로 채점하세요";
    close_to_the_limit(pub test) => "close to the time limit on test {test}, so another machine may give another verdict",
        "테스트 {test}에서 시간 제한에 가까워, 다른 컴퓨터에서는 결과가 다를 수 있습니다";
    rests_on_validator() => "it fails only inputs that were made from the validator; if the statement forbids them, the validator is too loose",
        "입력 검증기로 만든 입력에서만 실패합니다. 문제의 조건에 어긋나는 입력이라면 검증기가 조건을 빠뜨린 것입니다";
    rests_on_lone_reference(pub reference) => "the expected answers come from {reference} alone, which may itself be wrong",
        "틀렸다고 본 근거는 유일한 정답 코드 {reference}의 출력뿐이며, 그 코드가 틀렸을 수도 있습니다";
    how_to_dispute(pub entries) => "if the tests are at fault, this line in banrye.toml leaves them out: disputed_tests = [{entries}]",
        "테스트가 잘못되었다면 banrye.toml에 이 줄을 넣어 뺄 수 있습니다: disputed_tests = [{entries}]";
    written_test_disputed(pub entry) => "`{entry}` in `disputed_tests` names a sample or a test that a person wrote, which still counts",
        "`disputed_tests`의 `{entry}`은(는) 예제이거나 사람이 쓴 테스트라서 그대로 채점에 씁니다",
        help "correct or remove that test's file", "그 테스트의 파일을 고치거나 지우세요";
    disputed_test_of_no_problem(pub entry) => "`{entry}` in `disputed_tests` is no test of a known problem",
        "`disputed_tests`의 `{entry}`은(는) 알려진 문제의 테스트가 아닙니다",
        help "write the problem's id and then the test's name, as in \"9933/generated/4\"",
        "\"9933/generated/4\"처럼 문제의 ID 뒤에 테스트 이름을 적으세요";
    only_reference_tried() => "no right solution but the reference was tried on the hard tests, so a validator that allows too much would go unnoticed",
        "강화 테스트에서 정답 코드 외의 맞는 풀이를 실행해 보지 않아, 검증기가 조건을 빠뜨렸어도 알 수 없습니다",
        help "put another right program into solutions/accepted/", "solutions/accepted/에 맞는 풀이를 하나 더 넣으세요";
    vote_gives_no_grade() => "its answers are from the members' vote, which gives no final grade; add a reference such as reference.py, or the answer files",
        "정답이 멤버들의 다수결이어서 성적을 확정할 수 없습니다. reference.py 같은 정답 코드나 정답 파일을 넣으세요";
    tests_need_the_teacher() => "the problem's tests have to be confirmed first", "문제의 테스트를 먼저 확인해야 합니다";
    fails_an_empty_test(pub test) => "test {test} has an empty file; fill it in, or put an empty line into it if it is meant to be empty",
        "테스트 {test}의 파일이 비어 있습니다. 내용을 채우거나, 비어 있는 것이 맞다면 빈 줄 하나를 넣으세요";
    empty_inputs(pub count) => "the input is an empty file for {count|test}, this one among them, though other tests have an input",
        "다른 테스트와 달리, 이 테스트를 포함해 {count}개의 입력 파일이 비어 있습니다",
        help "if there is nothing to read, put an empty line into the file", "입력이 없는 것이 맞다면 파일에 빈 줄 하나를 넣으세요";
    no_verdict_on_invalid_input(pub why) => "there is no verdict: {why|brief}", "판정하지 않습니다: {why|brief}";
}
