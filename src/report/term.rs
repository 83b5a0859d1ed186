//! The table of a term, and the sentences about it, that every format shares.

use super::grades::score;
use super::grid::member_heading;
use super::phrases::number;
use super::translate::tr;
use crate::gradebook::{CourseTerm, TermGrade};

/// Stands for an assignment whose report has no row for the student.
const ABSENT: &str = "-";

pub fn title() -> String {
    tr!("The term", "학기 성적")
}

pub fn headings(term: &CourseTerm) -> Vec<String> {
    let mut headings = vec![member_heading(true), tr!("id", "학번")];
    headings.extend(term.assignments.iter().cloned());
    headings.push(tr!("total", "합계"));
    headings
}

/// Returns a cell for each of the [`headings`].
pub fn cells(term: &CourseTerm, grade: &TermGrade) -> Vec<String> {
    let mut cells = vec![grade.member.clone(), grade.id.clone().unwrap_or_default()];
    for name in &term.assignments {
        cells.push(if grade.absent_from.contains(name) {
            ABSENT.to_owned()
        } else {
            score(score_in(grade, name))
        });
    }
    cells.push(score(grade.total));
    cells
}

pub fn score_in(grade: &TermGrade, assignment: &str) -> Option<f64> {
    grade.scores.get(assignment).copied().flatten()
}

/// Says why some of a student's scores are lacking. It is empty if none is.
pub fn remark(term: &CourseTerm, grade: &TermGrade) -> String {
    let (absent, not_final): (Vec<&str>, Vec<&str>) = term
        .assignments
        .iter()
        .map(String::as_str)
        .filter(|name| score_in(grade, name).is_none())
        .partition(|name| grade.absent_from.iter().any(|other| other == name));

    let mut parts = Vec::new();
    if !absent.is_empty() {
        let names = absent.join(", ");
        parts.push(tr!("not in the report of {names}", "{names} 보고서에 없음"));
    }
    if !not_final.is_empty() {
        let names = not_final.join(", ");
        parts.push(tr!("not final in {names}", "{names} 미확정"));
    }
    parts.join("; ")
}

pub fn headline(term: &CourseTerm) -> String {
    let total = term.grades.len();
    let count = term
        .grades
        .iter()
        .filter(|grade| grade.total.is_some())
        .count();
    tr!(
        "{count} of {total} totals are final",
        "합계 {total}개 중 {count}개가 확정되었습니다"
    )
}

/// Says how a total is made, what the marks mean, and how to settle them.
pub fn notes(term: &CourseTerm) -> Vec<String> {
    let pairs = term.assignments.iter().zip(&term.weights);
    let weights: Vec<_> = pairs
        .map(|(name, &weight)| format!("{name} = {}", number(weight)))
        .collect();
    let weights = weights.join(", ");
    let mut notes = vec![tr!(
        "The total is the mean with the weights {weights}.",
        "합계는 가중 평균입니다. 가중치: {weights}"
    )];

    if !term.left_out.is_empty() {
        let names = term.left_out.join(", ");
        notes.push(tr!(
            "It leaves out {names}, for which no report was given.",
            "보고서를 주지 않아 합계에서 빠진 과제: {names}"
        ));
    }
    let has_open_grade = |grade: &TermGrade| {
        grade
            .scores
            .values()
            .filter(|score| score.is_none())
            .count()
            > grade.absent_from.len()
    };
    if term.grades.iter().any(has_open_grade) {
        notes.push(tr!(
            "? is not final. Answer the questions in that assignment's report, and grade it again.",
            "?는 미확정입니다. 그 과제 보고서의 질문에 답한 뒤 다시 채점하세요."
        ));
    }
    if !term.partial.is_empty() {
        let names = term.partial.join(", ");
        notes.push(tr!(
            "Only some students were graded for {names}. Grade the whole class, without -m.",
            "{names}에서는 일부 학생만 채점했습니다. -m 없이 전체를 채점하세요."
        ));
    }
    let mut absences = term.grades.iter().flat_map(|grade| &grade.absent_from);
    if absences.any(|name| !term.partial.contains(name)) {
        notes.push(tr!(
            "{ABSENT} is a student who joined later or left. For a total, grade that assignment again with them on the class list, and give them an exception's `score`.",
            "{ABSENT}는 나중에 들어왔거나 나간 학생입니다. 합계를 내려면 그 학생을 명단에 넣고 예외의 `score`를 정한 뒤 그 과제를 다시 채점하세요."
        ));
    }
    notes
}
