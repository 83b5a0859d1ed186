//! Messages about answers that come from the members' vote.

use super::wording::messages;

messages! {
    too_few_voters(pub count, pub quorum) => "it has no reference solution, and a vote needs {count|more member} whose own \
        program passes the existing tests ({quorum} in all)",
        "정답 코드가 없습니다. 다수결로 정하려면 기존 테스트를 통과하는 풀이가 {count}명 것 더 필요합니다(모두 {quorum}명)",
        help "add a correct solution as reference.py, or the answer files; for somebody else's problem, put them in a folder with `extends = true`",
        "reference.py 같은 정답 코드나 정답 파일을 넣으세요. 남의 문제라면 `extends = true`인 폴더에 넣으면 됩니다";
    graded_without_vote(pub why) => "only the problem's written answers were used: {why}", "적혀 있는 정답으로만 채점했습니다. {why}";
    most_tests_undecided(pub count, pub total, pub voices) => "it has no reference solution, and on {count} of its {total|test} the \
        programs of {voices|member} have no clear majority",
        "정답 코드가 없고, 테스트 {total}개 중 {count}개에서 멤버 {voices}명의 풀이가 뚜렷한 다수를 이루지 못합니다",
        help "one more member's right program may settle it, and so does a reference in a folder with `extends = true`",
        "맞는 풀이를 낸 멤버가 한 명 더 있거나, `extends = true`인 폴더에 정답 코드를 넣으면 해결될 수 있습니다";
    voters_print_nothing() => "it has no reference solution, and the members' programs agree only in printing nothing",
        "정답 코드가 없고, 멤버들의 풀이는 아무것도 출력하지 않는다는 점에서만 일치합니다",
        help "if they are functions, write call = \"solution\" in problem.toml", "풀이가 함수라면 problem.toml에 call = \"solution\"을 쓰세요";
    no_majority() => "the members' programs have no clear majority on this input", "이 입력에서는 멤버들의 풀이가 뚜렷한 다수를 이루지 못합니다";
    answer_is_voted(pub voices) => "the problem has no reference solution, so the expected output is from a vote among the programs of \
        {voices|member}",
        "정답 코드가 없는 문제여서, 정답은 멤버 {voices}명의 풀이로 다수결한 것입니다";
    tests_undecided(pub count) => "the members' programs have no clear majority on {count|test}, so those do not count",
        "테스트 {count}개는 멤버들의 풀이가 뚜렷한 다수를 이루지 못해 누구의 채점에도 쓰지 않았습니다";
    inputs_undecided(pub count) => "the members' programs had no clear majority, or the input was not valid, for {count|input}",
        "입력 {count}개는 멤버들의 풀이가 뚜렷한 다수를 이루지 못했거나 유효하지 않아 쓰지 못했습니다";
    stands_alone() => "no other member's program gives its answer here, and too few agree to say who is right",
        "이 입력에서 이 풀이와 같은 답을 내는 다른 멤버가 없고, 누가 맞는지 가릴 만큼 일치하는 답도 없습니다",
        help "a reference settles it, and so may one more member's program",
        "정답 코드를 넣으면 가려지고, 멤버의 풀이가 하나 더 있어도 가려질 수 있습니다";
    reference_outvoted(pub reference, pub voices) => "{voices} members' independent programs agree on another answer than that of \
        {reference}, the only reference",
        "멤버 {voices}명의 서로 다른 풀이가 유일한 정답 코드 {reference}와(과) 다른 답으로 일치합니다",
        help "if they are right, put a reference of your own into a folder with `extends = true`",
        "멤버들이 맞다면 `extends = true`인 폴더에 정답 코드를 새로 넣으세요";
}
