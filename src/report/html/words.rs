//! The page's own words, by the names that its template and script use.

use std::collections::BTreeMap;

use crate::report::translate::{Translate, tr};
use crate::report::{comparisons, grid, phrases};
use crate::verdict::Verdict;
use crate::verdict::Verdict::{Ac, Ce, Je, Mle, Ole, Pe, Re, Skip, Tle, Wa};

pub type Words = BTreeMap<&'static str, String>;

pub const VERDICTS: [Verdict; 10] = [Ac, Pe, Wa, Tle, Mle, Ole, Re, Ce, Je, Skip];

pub fn all(has_grades: bool) -> Words {
    let verdicts = VERDICTS.map(|verdict| (verdict.code(), verdict.translate()));
    let words = [
        (
            "member",
            if has_grades {
                tr!("Student", "학생")
            } else {
                tr!("Member", "멤버")
            },
        ),
        ("problem", tr!("Problem", "문제")),
        ("solved", tr!("solved", "해결")),
        (
            "filter",
            tr!(
                "Filter by name, problem, verdict or language",
                "이름, 문제, 결과, 언어로 찾기"
            ),
        ),
        ("sort", tr!("Order", "정렬")),
        ("byName", tr!("By name", "이름순")),
        ("byMost", tr!("Best first", "성적 높은 순")),
        ("byFewest", tr!("Best last", "성적 낮은 순")),
        ("swap", tr!("Swap rows and columns", "행과 열 바꾸기")),
        ("theme", tr!("Light or dark", "밝게 또는 어둡게")),
        ("more", tr!("Show more", "더 보기")),
        (
            "nothing",
            tr!("Nothing to show.", "표시할 결과가 없습니다."),
        ),
        ("missing", grid::not_submitted()),
        ("ungraded", grid::not_graded()),
        (
            "keys",
            tr!(
                "Arrow keys move, Enter opens, Esc closes, / filters",
                "방향키 이동, Enter 열기, Esc 닫기, / 찾기"
            ),
        ),
        (
            "noScript",
            tr!(
                "The details need JavaScript. In brief:",
                "자세히 보려면 JavaScript가 필요합니다. 요약:"
            ),
        ),
        ("close", tr!("Close", "닫기")),
        ("failure", tr!("What went wrong", "실패 원인")),
        ("tests", tr!("Tests", "테스트")),
        ("source", tr!("Source", "소스 코드")),
        ("statement", tr!("Statement", "문제 설명")),
        ("submissions", tr!("Submissions", "제출")),
        ("passed", tr!("Tests passed", "통과한 테스트")),
        ("time", tr!("Time", "시간")),
        ("memory", tr!("Memory", "메모리")),
        ("verdict", tr!("Verdict", "결과")),
        ("language", tr!("Language", "언어")),
        ("group", tr!("Group", "그룹")),
        ("points", tr!("Points", "점수")),
        ("sample", tr!("sample", "예제")),
        ("cached", phrases::cached()),
        (
            "smallest",
            tr!("Smallest failing test", "가장 작은 실패 테스트"),
        ),
        ("expected", tr!("Expected", "정답")),
        ("actual", tr!("Actual", "출력")),
        ("stderr", tr!("Standard error", "표준 에러")),
        ("why", tr!("Why", "설명")),
        ("failed", tr!("Failed", "실패")),
        ("late", tr!("Late", "지각")),
        ("absent", tr!("Missing", "미제출")),
        ("grade", tr!("Grade", "성적")),
        ("weight", tr!("Weight", "배점")),
        ("score", tr!("Score", "점수")),
        ("previous", tr!("Previous", "이전")),
        ("next", tr!("Next", "다음")),
        ("back", tr!("Back to the list", "목록으로")),
        ("copy", tr!("Copy", "복사")),
        ("copied", tr!("Copied", "복사됨")),
        ("download", tr!("Download", "내려받기")),
        (
            "printsInput",
            tr!(
                "This command prints all of it:",
                "전체 입력은 이 명령으로 출력합니다:"
            ),
        ),
        (
            "conversation",
            tr!(
                "Conversation, from a second run",
                "다시 실행해서 기록한 대화"
            ),
        ),
        (
            "pending",
            if has_grades {
                tr!("Not final", "미확정")
            } else {
                tr!("Not graded", "채점 안 됨")
            },
        ),
        ("gone", tr!("Not in this report", "이 보고서에 없습니다")),
        (
            "aboutGone",
            tr!(
                "The link is to something that this report does not have. It may be from an earlier one.",
                "링크가 가리키는 항목이 이 보고서에 없습니다. 예전 보고서의 링크일 수 있습니다."
            ),
        ),
        (
            "selected",
            tr!(
                "Selected; press Ctrl-C to copy",
                "선택했습니다. Ctrl-C로 복사하세요"
            ),
        ),
        (
            "howGraded",
            tr!(
                "The grade is the mean of the scores, each counted by its weight.",
                "성적은 문제별 점수를 배점에 따라 가중 평균한 값입니다."
            ),
        ),
        ("spread", tr!("Final grades", "확정된 성적의 분포")),
        ("median", tr!("median", "중앙값")),
        ("mean", tr!("mean", "평균")),
        (
            "mostFailed",
            tr!("Tests that most fail", "많이 틀린 테스트"),
        ),
        ("similar", comparisons::similar_title()),
        ("aboutSimilar", comparisons::about_similar()),
        (
            "sharedLines",
            tr!(
                "The marked lines hold passages that both have, apart from names, strings, comments and starter code.",
                "표시한 줄에는 이름, 문자열, 주석, 시작 코드를 빼고 비교했을 때 양쪽에 모두 있는 부분이 들어 있습니다."
            ),
        ),
        ("compiler", tr!("Compiler", "컴파일러")),
    ];
    verdicts.into_iter().chain(words).collect()
}
