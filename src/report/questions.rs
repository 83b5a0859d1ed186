//! Says how many grades are final, and puts each open question with the row that answers it.

use super::translate::{Translate, tr};
use crate::gradebook::{GradedAssignment, Question};
use crate::text::{names, one_line};

/// Returns a line such as `23 of 25 grades are final`.
pub fn headline(assignment: &GradedAssignment) -> String {
    let total = assignment.grades.len();
    let count = assignment
        .grades
        .iter()
        .filter(|grade| grade.score.is_some())
        .count();
    let noun_and_verb = if total == 1 { "grade is" } else { "grades are" };
    tr!(
        "{count} of {total} {noun_and_verb} final",
        "성적 {total}개 중 {count}개가 확정되었습니다"
    )
}

/// Returns what is open, and whose grades wait for it.
pub fn sentence(question: &Question) -> String {
    let mut text = question.why.translate();
    if let Some(path) = &question.path {
        text = format!("{path}: {text}");
    } else if question.members.len() > 1 {
        let members: Vec<&str> = question.members.iter().map(String::as_str).collect();
        text += &format!(" ({})", names::some_of(&members));
    }
    one_line(&text)
}

/// Returns the lines of the exception that answers a question, in the form that the assignment keeps
/// its exceptions in.
pub fn answer(question: &Question, assignment: &GradedAssignment) -> Vec<String> {
    let terms = &assignment.terms;
    if terms.exceptions_sheet.is_some() {
        let cells: Vec<String> = question
            .row
            .iter()
            .map(|(key, value)| format!("{key}: {value}"))
            .collect();
        return vec![one_line(&cells.join(" | "))];
    }

    // A JSON string is a TOML string too.
    let line =
        |key: &str, value: &str| one_line(&format!("{key} = {}", serde_json::Value::from(value)));
    let mut lines = vec![
        "[[assignments.exceptions]]".to_owned(),
        line("assignment", &terms.name),
    ];
    lines.extend(question.row.iter().map(|(key, value)| line(key, value)));
    lines
}

/// Says where the answers go.
pub fn instruction(assignment: &GradedAssignment) -> String {
    let terms = &assignment.terms;
    if terms.name.is_empty() {
        return tr!(
            "To answer the questions, describe the assignment in banrye.toml and grade with -a.",
            "아래 질문에 답하려면 banrye.toml에 과제를 적고 -a로 채점하세요."
        );
    }
    let file = one_line(terms.exceptions_sheet.as_deref().unwrap_or("banrye.toml"));
    tr!(
        "To answer a question, add its row to {file}, fill in each ?, and grade again. A `file` with no `member` is nobody's work.",
        "질문에 답하려면 그 아래의 행을 {file}에 넣고 ?를 채운 뒤 다시 채점하세요. `member` 없이 `file`만 적으면 누구의 제출물도 아닙니다."
    )
}

/// Returns each question with its answer on one line, for a list in a document.
pub fn in_lines(assignment: &GradedAssignment) -> Vec<String> {
    let with_row = |question: &Question| {
        let cells: Vec<String> = question
            .row
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .collect();
        one_line(&format!("{} [{}]", sentence(question), cells.join(", ")))
    };
    assignment.questions.iter().map(with_row).collect()
}
