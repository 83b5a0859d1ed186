//! What a run says last: how the roster was filled in, and which grades are final.

use std::path::Path;

use super::style::{BOLD, dim_line, paint};
use crate::class::lms::Lms;
use crate::gradebook::GradedAssignment;
use crate::gradebook::roster::{FilledRoster, GradeConflict};
use crate::message::counted;
use crate::report::questions;
use crate::report::translate::tr;
use crate::text::{names, one_line};

/// Returns how many grades are final, and each open question with the row that answers it.
pub fn finality(assignment: &GradedAssignment) -> String {
    let mut text = format!("{}.\n", paint(BOLD, &questions::headline(assignment)));
    if !assignment.questions.is_empty() {
        text += &format!("{}\n", questions::instruction(assignment));
    }
    for (number, question) in (1..).zip(&assignment.questions) {
        text += &format!("\n{number}. {}\n", questions::sentence(question));
        if !assignment.terms.name.is_empty() {
            for line in questions::answer(question, assignment) {
                text += &dim_line(&format!("    {line}"));
            }
        }
    }
    text
}

/// Says what went into the file at `path`, for whom nothing did, and how to upload it.
pub fn filled(path: &Path, roster: &FilledRoster) -> String {
    let path = names::of_path(path);
    let column = &roster.column.heading;
    let maximum = roster.column.maximum;
    let written = roster.written;
    let grades = counted(written, "grade");
    let mut lines = vec![tr!(
        "{path}: {grades} out of {maximum} in `{column}`",
        "{path}: `{column}` 열에 {maximum}점 만점의 성적 {written}개"
    )];

    let not_final = roster.not_final.join(", ");
    if !not_final.is_empty() {
        lines.push(tr!(
            "  not final, and so not filled in: {not_final}",
            "  확정되지 않아 적지 않음: {not_final}"
        ));
    }
    for GradeConflict {
        member,
        stood,
        ours,
    } in &roster.replaced
    {
        lines.push(tr!(
            "  replaced for {member}: {stood} → {ours}",
            "  {member}: {stood} → {ours} 변경"
        ));
    }
    for GradeConflict {
        member,
        stood,
        ours,
    } in &roster.kept
    {
        lines.push(tr!(
            "  kept for {member}: {stood}, where this grading gives {ours}",
            "  {member}: 적혀 있던 성적 {stood} 유지 (이번 채점은 {ours})"
        ));
    }
    if roster
        .kept
        .iter()
        .any(|kept| kept.stood.starts_with(|c: char| c.is_ascii_digit()))
    {
        lines.push(tr!(
            "  --against OLD.json replaces the grades that an earlier grading gave, and --replace-grades all of them",
            "  --against 이전.json을 주면 이전 채점이 준 성적을 바꾸고, --replace-grades를 주면 모두 바꿉니다"
        ));
    }
    if roster.lms == Some(Lms::Moodle) {
        lines.push(tr!(
            "  In Moodle, upload this worksheet first and any feedback files after it.",
            "  Moodle에는 이 워크시트를 먼저 올리고, 피드백 파일은 그다음에 올리세요."
        ));
        lines.push(tr!(
            "  Tick \"Allow updating records that have been modified more recently in Moodle than in the spreadsheet\", or it may skip grades.",
            "  스프레드시트보다 최근에 수정된 기록도 갱신하는 항목(\"Allow updating records that have been modified more recently…\")을 켜세요. 끄면 성적이 빠질 수 있습니다."
        ));
    }
    let lines: Vec<_> = lines.iter().map(|line| one_line(line)).collect();
    lines.join("\n")
}
