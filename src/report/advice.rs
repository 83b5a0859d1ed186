//! Tells a student what cost them marks, and what to do next.

use super::grades::lateness;
use super::grid::{GridCell, not_submitted};
use super::phrases;
use super::translate::{Translate, tr};
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::{MemberGrade, ProblemGrade, SubmissionResult};
use crate::verdict::Verdict;

/// Says how many points of the grade one problem cost, and why. A problem that cost none, or whose
/// score is not known yet, gives nothing.
pub fn cost(grade: &MemberGrade, part: &ProblemGrade, cell: &GridCell) -> Option<String> {
    let total_weight: f64 = grade.problems.iter().map(|part| part.weight).sum();
    let lost = (100.0 - part.score?) * part.weight / total_weight;
    if lost <= 0.0 || grade.set_because.is_some() {
        return None;
    }

    let mut reasons = Vec::new();
    match (&part.set_because, cell) {
        (Some(reason), _) => reasons.push(reason.clone()),
        (None, GridCell::Graded(result)) if part.raw_score < Some(100.0) => {
            reasons.push(shortfall(result))
        }
        (None, GridCell::Missing) => reasons.push(not_submitted()),
        (None, _) => {}
    }
    if part.penalty > 0.0 {
        reasons.push(lateness(part));
    }
    let points = phrases::number(lost);
    reasons.insert(
        0,
        tr!("{points} points off the grade", "성적에서 {points}점 감점"),
    );
    Some(reasons.join("; "))
}

fn shortfall(result: &SubmissionResult) -> String {
    let verdict = result.verdict.translate();
    if result.tests.is_empty() {
        return format!("{verdict} ({})", result.why.translate());
    }
    let share = phrases::points(result).unwrap_or_else(|| phrases::tests_passed(result));
    format!("{verdict}, {share}")
}

/// Says what to do about one problem, unless there is nothing to do.
pub fn next_step(cell: &GridCell) -> Option<String> {
    match cell {
        GridCell::Graded(result) => after_result(result),
        GridCell::Ungraded(file) => Some(after_skip(file)),
        GridCell::Withheld(_) => Some(tr!(
            "Your teacher has something to settle first. Tell them which file is yours, and when you handed it in.",
            "선생님이 먼저 확인할 것이 있습니다. 어떤 파일을 언제 냈는지 선생님께 알려 주세요."
        )),
        GridCell::Missing => Some(tr!(
            "No program was found for it. If you did hand one in, tell your teacher which file it is.",
            "이 문제의 풀이를 찾지 못했습니다. 제출했다면 어느 파일인지 선생님께 알려 주세요."
        )),
    }
}

fn wait_for_regrade() -> String {
    tr!(
        "You do not need to do anything. The fault is not yours, and your teacher has to grade it again.",
        "할 일은 없습니다. 제출한 사람의 잘못이 아니며, 선생님이 다시 채점해야 합니다."
    )
}

fn after_skip(file: &Skipped) -> String {
    let name = &file.path;
    match file.code {
        _ if file.is_blameless() => wait_for_regrade(),
        SkipCode::UnknownProblem | SkipCode::AmbiguousProblem | SkipCode::OtherProblem => tr!(
            "Tell your teacher which problem {name} is for.",
            "{name} 파일이 어느 문제의 풀이인지 선생님께 알려 주세요."
        ),
        _ => tr!(
            "{name} could not be graded, and waiting will not change that. Send your teacher the program's source file, such as a .py, .java or .cpp file.",
            "{name} 파일은 채점할 수 없고, 기다려도 채점되지 않습니다. .py, .java, .cpp 같은 소스 파일을 선생님께 보내세요."
        ),
    }
}

fn after_result(result: &SubmissionResult) -> Option<String> {
    let fails_sample = result
        .failure
        .as_ref()
        .is_some_and(|failure| failure.sample);
    Some(match result.verdict {
        Verdict::Ac | Verdict::Skip => return None,
        Verdict::Je => wait_for_regrade(),
        Verdict::Ce => tr!(
            "Fix the error in the message below. No test runs until then.",
            "아래 메시지가 가리키는 곳을 고치세요. 그전에는 어떤 테스트도 실행되지 않습니다."
        ),
        _ if fails_sample => tr!(
            "Run your program on the sample below, and compare what it prints with the answer.",
            "아래 예제로 프로그램을 실행해 보고, 출력을 정답과 비교하세요."
        ),
        Verdict::Wa => tr!(
            "It is wrong on a secret test. Try inputs of your own: the smallest, the largest, and ones with equal values.",
            "비공개 테스트에서 틀렸습니다. 가장 작은 입력, 가장 큰 입력, 같은 값이 있는 입력을 직접 만들어 확인하세요."
        ),
        Verdict::Pe => tr!(
            "Check your spaces and line breaks against the statement.",
            "공백과 줄바꿈이 문제에 적힌 형식과 같은지 확인하세요."
        ),
        Verdict::Tle => tr!(
            "Time it on the largest input that the statement allows, and look for a loop that never ends.",
            "가장 큰 입력으로 시간을 재 보고, 끝나지 않는 반복문이 없는지 확인하세요."
        ),
        Verdict::Mle => tr!(
            "Work out how much it stores for the largest input.",
            "가장 큰 입력에서 메모리를 얼마나 쓰는지 계산해 보세요."
        ),
        Verdict::Ole => tr!(
            "Look for a loop that never stops printing, and for prints that were only for debugging.",
            "출력을 멈추지 않는 반복문이나 디버깅용 출력이 없는지 확인하세요."
        ),
        Verdict::Re => tr!(
            "It crashes on a secret test. Try the smallest and the largest inputs, and check each index and division.",
            "비공개 테스트에서 비정상 종료했습니다. 가장 작은 입력과 가장 큰 입력을 넣어 보고, 인덱스와 나눗셈을 확인하세요."
        ),
    })
}
