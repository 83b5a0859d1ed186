//! Text for people at a terminal. Colour is always written; the stream drops it where it is off.

pub mod failure;
pub mod style;
mod table;

use std::collections::{BTreeMap, HashSet};

use style::{BOLD, DIM, paint};

use super::comparisons::Findings;
use super::grid::{Grid, Slot, star_legend, with_reason};
use super::translate::{Translate, tr};
use super::{comparisons, facts, grades};
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::roster::Filled;
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::message::counted;
use crate::text::{names, one_line};
use crate::verdict::Verdict;

/// With no more than this, skipped files are named as well as counted.
const FEW: usize = 8;

/// Returns what `grade` prints. The failures come first, so that the table is what stays on the screen.
pub fn gradebook(book: &Gradebook, width: usize) -> String {
    let mut parts: Vec<String> = book
        .results
        .iter()
        .filter(|graded| graded.verdict != Verdict::Ac)
        .map(|graded| failure::block(graded, width) + &stress_hint(graded, book))
        .collect();
    let few_files = book.results.len() <= if book.members.is_empty() { 3 * FEW } else { 1 };
    if few_files {
        parts.push(table::by_file(&book.results));
    }
    let grid = Grid::of(book);
    if !few_files || book.members.len() > 1 || book.assignment.is_some() {
        parts.push(table::grid(&grid, width));
    }
    if let Some(assignment) = &book.assignment {
        let lines = grades::time_sources(assignment)
            .into_iter()
            .chain(grades::all_remarks(assignment, &grid.rows))
            .collect();
        parts.push(findings(
            Findings {
                title: grades::terms(assignment),
                lines,
            },
            4 * FEW,
        ));
    }
    parts.extend(comparisons::sameness(book).map(|same| findings(same, FEW)));
    parts.extend(comparisons::changes(book).map(|changes| findings(changes, usize::MAX)));
    let summary = format!("{} ({})\n", facts::tally(book), facts::conditions(book));
    let legend = star_legend(book)
        .map(|legend| paint(DIM, &legend) + "\n")
        .unwrap_or_default();
    parts.push(
        legend + &foundations(book) + &notes(book) + &skipped(&book.skipped, &grid) + &summary,
    );
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn findings(Findings { title, mut lines }: Findings, most: usize) -> String {
    if lines.len() > most {
        let more = lines.drain(most - 1..).count();
        lines.push(tr!(
            "{more} more are in the HTML report",
            "나머지 {more}개는 HTML 보고서에 있습니다"
        ));
    }
    let lines: String = lines
        .iter()
        .map(|line| format!("  {}\n", one_line(line)))
        .collect();
    format!("{}\n{lines}", paint(BOLD, &one_line(&title)))
}

/// Returns what went into the LMS's file at `path`, and for whom nothing did.
pub fn filled(
    path: &std::path::Path,
    Filled {
        column,
        maximum,
        written,
        replaced,
        ungraded,
        kept,
        ..
    }: &Filled,
) -> String {
    let (path, all) = (names::of_path(path), counted(written, "grade"));
    let mut lines = vec![tr!(
        "{path}: {all} out of {maximum} in `{column}`",
        "{path}: `{column}` 열에 {maximum}점 만점의 성적 {written}개"
    )];
    lines.extend((*replaced > 0).then(|| {
        tr!(
            "  in {replaced} of those cells, another grade stood before",
            "  그중 {replaced}칸에는 다른 성적이 적혀 있었습니다"
        )
    }));
    let [ungraded, kept] =
        [ungraded, kept].map(|members| Some(members.join(", ")).filter(|list| !list.is_empty()));
    lines.extend(ungraded.map(|list| {
        tr!(
            "  no grade, since not all of their work is graded: {list}",
            "  채점되지 않은 제출물이 있어 적지 않음: {list}"
        )
    }));
    lines.extend(kept.map(|list| {
        tr!(
            "  left as the LMS has it: {list}",
            "  LMS에 적힌 값을 그대로 둠: {list}"
        )
    }));
    Vec::from_iter(lines.iter().map(|line| one_line(line))).join("\n")
}

fn stress_hint(graded: &SubmissionResult, book: &Gradebook) -> String {
    let can_generate = book
        .problems
        .iter()
        .any(|problem| problem.id == graded.problem && problem.has_generator);
    let path = if graded.path.starts_with('-') {
        format!("./{}", graded.path)
    } else {
        graded.path.clone()
    };
    match shlex::try_join(["banrye", "stress", &path, "-p", &graded.problem]) {
        Ok(command)
            if can_generate
                && matches!(graded.verdict, Verdict::Wa | Verdict::Pe | Verdict::Re) =>
        {
            let command = one_line(&command);
            paint(
                DIM,
                &tr!(
                    "  for a smaller input: {command}",
                    "  더 작은 반례 찾기: {command}"
                ),
            ) + "\n"
        }
        _ => String::new(),
    }
}

fn foundations(book: &Gradebook) -> String {
    let mut lines = facts::foundations(book);
    if lines.len() > FEW {
        let more = lines.drain(FEW / 2..).count();
        lines.push(tr!(
            "the reports say the same for {more} more problems",
            "나머지 문제 {more}개의 근거는 보고서에 있습니다"
        ));
    }
    lines
        .iter()
        .map(|line| paint(DIM, &format!("  {line}")) + "\n")
        .collect()
}

/// Returns the notes on accepted submissions; the others have theirs beside the failure.
fn notes(book: &Gradebook) -> String {
    let accepted = book
        .results
        .iter()
        .filter(|graded| graded.verdict == Verdict::Ac);
    let notes = accepted.flat_map(|graded| {
        graded
            .notes
            .iter()
            .map(|note| one_line(&format!("{}: {}", graded.path, note.translate())))
    });
    let mut notes: Vec<_> = notes.collect();
    if notes.len() > FEW {
        let more = notes.drain(FEW / 2..).count();
        notes.push(tr!(
            "{more} more notes are in the reports",
            "나머지 참고 {more}개는 보고서에 있습니다"
        ));
    }
    notes
        .iter()
        .map(|note| format!("{}{note}\n", paint(DIM, &facts::note_label())))
        .collect()
}

/// Returns the count of skipped files by reason, so that none vanishes silently.
fn skipped(files: &[Skipped], grid: &Grid) -> String {
    let files: Vec<_> = files.iter().filter(|file| file.part_of.is_none()).collect();
    if files.is_empty() {
        return String::new();
    }
    let mut by_code: BTreeMap<SkipCode, usize> = BTreeMap::new();
    files
        .iter()
        .for_each(|file| *by_code.entry(file.code).or_default() += 1);
    let counts: Vec<_> = by_code
        .iter()
        .map(|(code, count)| (code.translate(), count))
        .map(|(why, count)| tr!("{count} {why}", "{why} {count}개"))
        .collect();
    let (counts, count, noun) = (counts.join(", "), files.len(), counted(files.len(), "file"));
    let mut text = tr!(
        "Skipped {noun}: {counts}. `banrye list` names each.\n",
        "파일 {count}개를 건너뛰었습니다: {counts}. `banrye list`로 확인하세요.\n"
    );
    let mut notable: Vec<_> = files
        .into_iter()
        .filter(|file| file.handed_in && !file.named)
        .collect();
    // Of many, those that cost somebody a grade are still named.
    if notable.len() > FEW {
        let cells = grid.rows.iter().flat_map(|row| &row.cells);
        let costly: HashSet<_> = cells
            .filter_map(|cell| {
                if let Slot::Ungraded(file) = cell {
                    Some(&file.path)
                } else {
                    None
                }
            })
            .collect();
        notable.retain(|file| costly.contains(&file.path));
    }
    let more = notable.len().saturating_sub(3 * FEW);
    let lines = notable
        .iter()
        .take(3 * FEW)
        .map(|file| one_line(&with_reason(file)));
    let lines = lines.chain((more > 0).then(|| tr!("and {more} more", "외 {more}개")));
    text.extend(lines.map(|line| paint(DIM, &format!("  {line}")) + "\n"));
    text
}
