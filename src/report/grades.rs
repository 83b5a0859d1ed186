//! The sentences about an assignment that every format shares: its terms, and how each grade was reached.

use std::collections::BTreeMap;

use super::facts::number;
use super::grid::{Row, Slot, absent, ungraded, with_reason};
use super::translate::{Translate, tr};
use crate::gradebook::{GradedAssignment, MemberGrade, ProblemGrade, TimeSource, WorkState};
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
    let count = |state| grade.count(state).to_string();
    let late = grade
        .problems
        .iter()
        .filter(|part| part.late)
        .count()
        .to_string();
    let [solved, failed, missing, not_graded] = [
        WorkState::Solved,
        WorkState::Failed,
        WorkState::Missing,
        WorkState::NotGraded,
    ]
    .map(count);
    [
        solved,
        failed,
        late,
        missing,
        not_graded,
        score(grade.score),
    ]
}

pub fn score(score: Option<f64>) -> String {
    score.map_or_else(|| "?".to_owned(), number)
}

/// Returns the assignment's name, weights, deadline and penalty.
pub fn terms(assignment: &GradedAssignment) -> String {
    let (terms, name) = (&assignment.terms, &assignment.terms.name);
    let mut parts =
        Vec::from_iter((!name.is_empty()).then(|| tr!("assignment {name}", "과제 {name}")));
    parts.push(
        match terms
            .problems
            .iter()
            .all(|one| one.weight == terms.problems[0].weight)
        {
            true => tr!("equal weights", "배점 같음"),
            false => {
                let weights: Vec<_> = terms
                    .problems
                    .iter()
                    .map(|it| format!("{} = {}", it.problem, number(it.weight)))
                    .collect();
                tr!("weights ", "배점 ") + &weights.join(", ")
            }
        },
    );
    parts.extend(
        terms
            .due
            .map(|due| due.shown())
            .map(|due| tr!("due {due}", "마감 {due}")),
    );
    let penalty = terms.late_penalty.map(number);
    parts.extend(penalty.map(|percent| {
        tr!(
            "{percent}% off for each late day begun",
            "지각 하루마다 {percent}% 감점"
        )
    }));
    parts.join("; ")
}

/// Returns where the times of the attempts that count come from, if there is a deadline.
pub fn time_sources(assignment: &GradedAssignment) -> Option<String> {
    assignment.terms.due?;
    let mut counts = BTreeMap::<_, usize>::new();
    let parts = assignment
        .grades
        .iter()
        .flat_map(|grade| &grade.problems)
        .filter(|part| is_judged(part));
    parts.for_each(|part| {
        *counts
            .entry(part.handed_in.map(|it| (it.source, it.time.is_some())))
            .or_default() += 1
    });
    let phrase = |(source, count): (Option<(TimeSource, bool)>, usize)| match source
        .map(|(it, is_timed)| (it.translate(), is_timed))
    {
        Some((source, true)) => tr!("{count} from {source}", "{source} {count}개"),
        Some((source, false)) => {
            tr!(
                "{count} only marked late or not by {source}",
                "{source}의 지각 표시만 있는 것 {count}개"
            )
        }
        None => tr!(
            "{count} unknown, and so with no penalty",
            "알 수 없어 감점하지 않은 것 {count}개"
        ),
    };
    let phrases = Vec::from_iter(counts.into_iter().rev().map(phrase)).join(", ");
    (!phrases.is_empty()).then(|| tr!("hand-in times: {phrases}", "제출 시각: {phrases}"))
}

fn is_judged(part: &ProblemGrade) -> bool {
    matches!(part.state, WorkState::Solved | WorkState::Failed)
}

/// Returns a short mark for late work.
pub fn late_mark(part: &ProblemGrade) -> Option<String> {
    let days = part.late_days;
    part.late.then(|| {
        if days > 0 {
            tr!("late {days}d", "지각 {days}일")
        } else {
            tr!("late", "지각")
        }
    })
}

/// Returns how the score on one problem was reached.
pub fn steps(assignment: &GradedAssignment, part: &ProblemGrade, slot: &Slot) -> Vec<String> {
    let timing = timing(assignment, part).filter(|_| is_judged(part));
    [
        Some(work(part, slot)),
        extension(part),
        timing,
        set_score(part),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Returns which work counts, and what it earns.
fn work(part: &ProblemGrade, slot: &Slot) -> String {
    match slot {
        Slot::Absent => absent(),
        Slot::Ungraded(file) => format!("{} ({})", ungraded(), with_reason(file)),
        Slot::Graded(graded) if !is_judged(part) => format!("{} (JE: {})", ungraded(), graded.path),
        Slot::Graded(graded) => {
            let (count, path, name, earned) = (
                part.attempts,
                &graded.path,
                names::file_name(&graded.path),
                number(graded.score),
            );
            match count {
                0 | 1 => tr!("{name} earns {earned}", "{name}: {earned}점"),
                _ => tr!(
                    "of {count} attempts, {path} counts and earns {earned}",
                    "제출 {count}개 중 {path} 반영: {earned}점"
                ),
            }
        }
    }
}

fn extension(part: &ProblemGrade) -> Option<String> {
    let (due, why) = part
        .extension
        .as_ref()
        .and_then(|it| Some((it.due?.shown(), &it.reason)))?;
    Some(tr!("due {due} instead ({why})", "마감 변경: {due} ({why})"))
}

fn set_score(part: &ProblemGrade) -> Option<String> {
    part.set_because.as_ref().map(|why| set(part.score, why))
}

fn timing(assignment: &GradedAssignment, part: &ProblemGrade) -> Option<String> {
    let Some(handed_in) = part.handed_in else {
        return assignment.terms.due.map(|_| {
            tr!(
                "its time is unknown, so there is no penalty",
                "제출 시각을 몰라 감점 없음"
            )
        });
    };
    let Some(time) = handed_in.time.map(|time| time.shown()) else {
        return part.late.then(|| {
            tr!(
                "the download marks it late with no time, so there is no penalty",
                "내려받은 파일에 지각 표시만 있고 시각은 없어 감점 없음"
            )
        });
    };
    let (source, days, all_days, penalty) = (
        handed_in.source.translate(),
        part.late_days,
        counted(part.late_days, "day"),
        number(part.penalty),
    );
    let verdict = match (part.late, part.penalty > 0.0) {
        (false, _) => tr!("on time", "기한 내"),
        (true, false) => tr!("{all_days} late", "{days}일 지각"),
        (true, true) => tr!(
            "{all_days} late, {penalty}% off",
            "{days}일 지각으로 {penalty}% 감점"
        ),
    };
    Some(tr!(
        "handed in {time} by {source}: {verdict}",
        "{source} 기준 {time} 제출: {verdict}"
    ))
}

fn set(to: Option<f64>, why: &str) -> String {
    let to = score(to);
    tr!("set to {to} ({why})", "{to}점으로 조정 ({why})")
}

/// Returns what is to be said of a grade as a whole.
pub fn overall(grade: &MemberGrade) -> Option<String> {
    let pending = || {
        tr!(
            "no grade until all that was handed in is graded",
            "제출물을 모두 채점할 때까지 성적 없음"
        )
    };
    grade
        .set_because
        .as_ref()
        .map(|why| set(grade.score, why))
        .or_else(|| grade.score.is_none().then(pending))
}

/// Returns the steps of a member's grade that are not the plain ones, each once with the problems that it holds for.
pub fn remarks(assignment: &GradedAssignment, row: &Row) -> Vec<String> {
    let Some(grade) = row.grade else {
        return Vec::new();
    };
    let mut remarks: Vec<(String, Vec<&str>)> = Vec::new();
    for (part, slot) in grade.problems.iter().zip(&row.cells) {
        let work =
            (part.attempts > 1 || part.state == WorkState::NotGraded).then(|| work(part, slot));
        for step in [
            work,
            extension(part),
            timing(assignment, part).filter(|_| part.late),
            set_score(part),
        ]
        .into_iter()
        .flatten()
        {
            match remarks.iter_mut().find(|(known, _)| *known == step) {
                Some((_, problems)) => problems.push(&part.problem),
                None => remarks.push((step, vec![&part.problem])),
            }
        }
    }
    let lines = remarks
        .iter()
        .map(|(step, problems)| format!("{}: {step}", problems.join(" / ")));
    lines
        .chain(grade.set_because.as_ref().map(|why| set(grade.score, why)))
        .collect()
}

/// Returns the [`remarks`] of all rows, each with its member.
pub fn all_remarks(assignment: &GradedAssignment, rows: &[Row]) -> Vec<String> {
    let of_row = |row: &Row| {
        Vec::from_iter(
            remarks(assignment, row)
                .iter()
                .map(|line| format!("{}, {line}", row.name())),
        )
    };
    rows.iter().flat_map(of_row).collect()
}
