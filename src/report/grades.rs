//! The sentences about an assignment that every format shares: its terms, and how each grade was
//! reached.

use std::collections::BTreeMap;

use super::grid::{GridCell, GridRow, not_final, not_graded, not_submitted, path_and_reason};
use super::phrases::number;
use super::translate::{Translate, tr};
use crate::course::{Assignment, ScoringRule};
use crate::discovery::MatchRule;
use crate::gradebook::{
    DecisionKind, GradedAssignment, HandedIn, MemberGrade, ProblemGrade, TeacherDecision,
    TimeSource, WorkState,
};
use crate::message::counted;
use crate::text::names;

/// Returns the headings of [`figures`].
pub fn headings() -> [String; 6] {
    [
        tr!("solved", "해결"),
        tr!("failed", "오답"),
        tr!("late", "지각"),
        tr!("missing", "미제출"),
        tr!("not graded", "채점 안 됨"),
        tr!("grade", "성적"),
    ]
}

/// Returns how many of a member's problems are in each state, and then their grade.
pub fn figures(grade: &MemberGrade) -> [String; 6] {
    let late = grade.problems.iter().filter(|part| part.late).count();
    [
        grade.count(WorkState::Solved).to_string(),
        grade.count(WorkState::Failed).to_string(),
        late.to_string(),
        grade.count(WorkState::Missing).to_string(),
        grade.count(WorkState::NotGraded).to_string(),
        score(grade.score),
    ]
}

pub fn score(score: Option<f64>) -> String {
    match score {
        Some(score) => number(score),
        None => "?".to_owned(),
    }
}

/// Returns the assignment's name, weights, deadline and penalty.
pub fn terms(terms: &Assignment) -> String {
    let mut parts = Vec::new();

    let name = &terms.name;
    if !name.is_empty() {
        parts.push(tr!("assignment {name}", "과제 {name}"));
    }

    let problems = &terms.problems;
    if problems
        .iter()
        .all(|other| other.weight == problems[0].weight)
    {
        parts.push(tr!("equal weights", "배점 같음"));
    } else {
        let weights: Vec<_> = problems
            .iter()
            .map(|weighted| format!("{} = {}", weighted.problem, number(weighted.weight)))
            .collect();
        parts.push(tr!("weights ", "배점 ") + &weights.join(", "));
    }

    if terms.scoring == ScoringRule::AllOrNothing {
        parts.push(tr!(
            "each problem earns all or nothing",
            "문제마다 부분 점수 없음"
        ));
    }
    if let Some(due) = terms.due {
        let due = due.shown();
        parts.push(tr!("due {due}", "마감 {due}"));
    }
    if let Some(penalty) = terms.late_penalty {
        let percent = number(penalty);
        parts.push(tr!(
            "{percent}% off for each late day begun",
            "지각 하루마다 {percent}% 감점"
        ));
    }
    parts.join("; ")
}

/// Where the knowledge of a submission's time comes from, and how much there is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TimeEvidence {
    source: TimeSource,
    /// Without a time, there is only a mark for late work.
    has_time: bool,
}

/// Returns where the times of the attempts that count come from, if there is a deadline.
fn time_sources(assignment: &GradedAssignment) -> Option<String> {
    assignment.terms.due?;

    let mut counts: BTreeMap<Option<TimeEvidence>, usize> = BTreeMap::new();
    for part in assignment.grades.iter().flat_map(|grade| &grade.problems) {
        if is_judged(part) {
            let evidence = part.handed_in.map(|handed_in| TimeEvidence {
                source: handed_in.source,
                has_time: handed_in.time.is_some(),
            });
            *counts.entry(evidence).or_default() += 1;
        }
    }
    if counts.is_empty() {
        return None;
    }

    let phrases: Vec<_> = counts
        .into_iter()
        .rev()
        .map(|(evidence, count)| describe_time_evidence(evidence, count))
        .collect();
    let phrases = phrases.join(", ");
    Some(tr!("hand-in times: {phrases}", "제출 시각: {phrases}"))
}

fn describe_time_evidence(evidence: Option<TimeEvidence>, count: usize) -> String {
    let Some(evidence) = evidence else {
        return tr!(
            "{count} unknown, so no penalty",
            "알 수 없어 감점하지 않은 것 {count}개"
        );
    };
    let source = evidence.source.translate();
    if evidence.has_time {
        tr!("{count} from {source}", "{source} {count}개")
    } else {
        tr!(
            "{count} only marked late or not by {source}",
            "{source}의 지각 표시만 있는 것 {count}개"
        )
    }
}

fn is_judged(part: &ProblemGrade) -> bool {
    matches!(part.state, WorkState::Solved | WorkState::Failed)
}

/// Returns a short mark for late work.
pub fn late_mark(part: &ProblemGrade) -> Option<String> {
    match part.late_days {
        _ if !part.late => None,
        0 => Some(tr!("late", "지각")),
        days => Some(tr!("late {days}d", "지각 {days}일")),
    }
}

/// Returns how the score for one problem was reached.
pub fn steps(assignment: &GradedAssignment, part: &ProblemGrade, cell: &GridCell) -> Vec<String> {
    let mut steps = vec![counted_work(part, cell)];
    steps.extend(placement(cell));
    steps.extend(extension(part));
    if is_judged(part) {
        steps.extend(timing(assignment, part));
    }
    steps.extend(set_score(part.score, part.set_because.as_deref()));
    steps
}

/// Returns those of the [`steps`] that a plain result on time would not have.
fn unusual_steps(
    assignment: &GradedAssignment,
    part: &ProblemGrade,
    cell: &GridCell,
) -> Vec<String> {
    let mut steps = Vec::new();
    if part.attempts > 1 || part.state == WorkState::NotGraded {
        steps.push(counted_work(part, cell));
    }
    steps.extend(placement(cell));
    steps.extend(extension(part));
    if part.late {
        steps.extend(timing(assignment, part));
    }
    steps.extend(set_score(part.score, part.set_because.as_deref()));
    steps
}

/// Says which work counts, and what it earns.
fn counted_work(part: &ProblemGrade, cell: &GridCell) -> String {
    let result = match cell {
        GridCell::Missing => return not_submitted(),
        GridCell::Ungraded(file) => return format!("{} ({})", not_graded(), path_and_reason(file)),
        GridCell::Withheld(why) => return format!("{} ({})", not_final(), why.translate()),
        GridCell::Graded(result) => result,
    };
    let path = &result.path;
    if !is_judged(part) {
        return format!("{} (JE: {path})", not_graded());
    }

    let earned = score(part.raw_score);
    let count = part.attempts;
    if count > 1 {
        tr!(
            "of {count} attempts, {path} counts and earns {earned}",
            "제출 {count}개 중 {path} 반영: {earned}점"
        )
    } else {
        let name = names::file_name(path);
        tr!("{name} earns {earned}", "{name}: {earned}점")
    }
}

/// Says how the work came to count, where its name alone does not tell.
fn placement(cell: &GridCell) -> Vec<String> {
    let mut steps = Vec::new();
    let Some(result) = cell.result() else {
        return steps;
    };
    let name = names::file_name(&result.path);
    if result.rule == Some(MatchRule::Samples) {
        steps.push(tr!(
            "{name} is for this problem, since it passes its samples",
            "{name} 파일은 예제를 통과하여 이 문제의 풀이로 봄"
        ));
    }
    if !result.partners.is_empty() {
        let owners: Vec<&str> = result.owners().map(String::as_str).collect();
        let owners = names::some_of(&owners);
        steps.push(tr!("shared by {owners}", "공동 제출: {owners}"));
    }
    steps
}

fn decision(decision: &TeacherDecision) -> String {
    let what = match decision.kind {
        DecisionKind::File => tr!("a file was placed by hand", "파일을 직접 지정함"),
        DecisionKind::Partner => tr!("the work is shared with a partner", "짝과 함께 한 과제"),
        DecisionKind::HandedIn => tr!("the hand-in time was set by hand", "제출 시각을 직접 정함"),
        DecisionKind::Adjust(points) => tr!("adjusted by {points:+}", "{points:+}점 조정"),
    };
    let why = &decision.reason;
    match &decision.problem {
        Some(problem) => format!("{problem}: {what} ({why})"),
        None => format!("{what} ({why})"),
    }
}

fn extension(part: &ProblemGrade) -> Option<String> {
    let exception = part.extension.as_ref()?;
    let due = exception.due?.shown();
    let why = &exception.reason;
    Some(tr!("due {due} instead ({why})", "마감 변경: {due} ({why})"))
}

/// Says that an exception set a score, if there is a `reason` from one.
fn set_score(new_score: Option<f64>, reason: Option<&str>) -> Option<String> {
    let why = reason?;
    let to = score(new_score);
    Some(tr!("set to {to} ({why})", "{to}점으로 조정 ({why})"))
}

/// Says when the work was submitted, and what that costs.
fn timing(assignment: &GradedAssignment, part: &ProblemGrade) -> Option<String> {
    match part.handed_in {
        Some(HandedIn {
            time: Some(time),
            source,
            ..
        }) => {
            let time = time.shown();
            let source = source.translate();
            let lateness = lateness(part);
            Some(tr!(
                "handed in {time} by {source}: {lateness}",
                "{source} 기준 {time} 제출: {lateness}"
            ))
        }
        Some(_) if part.late => Some(tr!(
            "the download marks it late with no time, so there is no penalty",
            "내려받은 파일에 지각 표시만 있고 시각은 없어 감점 없음"
        )),
        None if assignment.terms.due.is_some() => Some(tr!(
            "its time is unknown, so there is no penalty",
            "제출 시각을 몰라 감점 없음"
        )),
        _ => None,
    }
}

pub(super) fn lateness(part: &ProblemGrade) -> String {
    if !part.late {
        return tr!("on time", "기한 내");
    }
    let count = part.late_days;
    let days = counted(count, "day");
    if part.penalty > 0.0 {
        let penalty = number(part.penalty);
        tr!(
            "{days} late, {penalty}% off",
            "{count}일 지각으로 {penalty}% 감점"
        )
    } else {
        tr!("{days} late", "{count}일 지각")
    }
}

/// Returns what there is to say about a grade as a whole.
pub fn overall(grade: &MemberGrade) -> Option<String> {
    let mut parts = Vec::new();
    if grade.score.is_none() {
        parts.push(tr!(
            "this grade is not final yet",
            "아직 확정되지 않은 성적입니다"
        ));
    }
    parts.extend(whole_grade(grade));
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// Returns the exceptions that no single problem's steps show.
pub(super) fn whole_grade(grade: &MemberGrade) -> Vec<String> {
    let mut lines = Vec::from_iter(set_score(grade.score, grade.set_because.as_deref()));
    lines.extend(grade.decisions.iter().map(decision));
    lines
}

/// Returns the unusual steps of a member's grade. Each appears once, with the problems that it
/// holds for.
pub fn remarks(assignment: &GradedAssignment, row: &GridRow) -> Vec<String> {
    let Some(grade) = row.grade else {
        return Vec::new();
    };

    let mut problems_by_step: Vec<(String, Vec<&str>)> = Vec::new();
    for (part, cell) in grade.problems.iter().zip(&row.cells) {
        for step in unusual_steps(assignment, part, cell) {
            match problems_by_step
                .iter_mut()
                .find(|(known, _)| *known == step)
            {
                Some((_, problems)) => problems.push(&part.problem),
                None => problems_by_step.push((step, vec![&part.problem])),
            }
        }
    }

    let mut lines = Vec::new();
    for (step, problems) in problems_by_step {
        lines.push(format!("{}: {step}", problems.join(" / ")));
    }
    lines.extend(whole_grade(grade));
    lines
}

/// Returns where the times come from, and then the [`remarks`] of every row with its member's name.
pub fn all_remarks(assignment: &GradedAssignment, rows: &[GridRow]) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(sources) = time_sources(assignment) {
        lines.push(sources);
    }
    for row in rows {
        for remark in remarks(assignment, row) {
            lines.push(format!("{}, {remark}", row.name()));
        }
    }
    lines
}
