//! Writes text for people at a terminal. Colour is always written, and the stream drops it where it
//! is off.

mod excerpt;
pub mod failure;
pub mod grades;
pub mod style;
mod table;
mod term;

use std::collections::{BTreeMap, HashSet};

use style::{BOLD, DIM, dim_line, paint};

use super::comparisons::TitledList;
use super::grades::{all_remarks, terms};
use super::grid::{Grid, path_and_reason, star_legend};
use super::translate::{Translate, tr};
use super::{comparisons, phrases};
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::message::counted;
use crate::text::one_line;
use crate::verdict::Verdict;

/// A list of notes or files that is longer than this is shortened.
const MAX_SHORT_LIST: usize = 8;

/// How many lines are kept of a list of notes that is shortened.
const KEPT_OF_LONG_LIST: usize = 4;

/// No more files than this get a line each.
const MAX_NAMED_FILES: usize = 24;

const MAX_GRADE_REMARKS: usize = 32;

/// Returns what `grade` prints. The failures come first, so that the table stays on the screen.
pub fn gradebook(book: &Gradebook, width: usize) -> String {
    if let Some(course_term) = &book.term {
        return term::table(course_term);
    }
    let about_change = comparisons::about_change(book);
    let mut parts = vec![
        about_change
            .iter()
            .map(|line| paint(BOLD, &one_line(line)) + "\n")
            .collect(),
    ];
    for result in &book.results {
        // A fault of the machine is reported once, as an error.
        if result.verdict != Verdict::Ac && result.machine_fault().is_none() {
            parts.push(failure::block(result, width) + &stress_hint(result, book));
        }
    }

    let max_files = if book.people.is_empty() {
        MAX_NAMED_FILES
    } else {
        1
    };
    let lists_each_file = book.results.len() <= max_files;
    if lists_each_file {
        parts.push(table::by_file(&book.results));
    }
    let grid = Grid::of(book);
    if !lists_each_file || book.people.len() > 1 || book.assignment.is_some() {
        parts.push(table::grid(&grid, width));
    }

    if let Some(assignment) = &book.assignment {
        let remarks = TitledList {
            title: terms(&assignment.terms),
            lines: all_remarks(assignment, &grid.rows),
        };
        parts.push(titled_list(remarks, MAX_GRADE_REMARKS));
    }
    if let Some(changes) = comparisons::changes(book) {
        parts.push(titled_list(changes, usize::MAX));
    }
    parts.push(footer(book, &grid));

    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// Returns the first pairs of similar programs, or nothing if there are none.
pub fn similar(book: &Gradebook) -> String {
    let Some(pairs) = comparisons::similar(book) else {
        return String::new();
    };
    let advice = tr!(
        "--html shows each pair side by side.",
        "--html 보고서에서 나란히 볼 수 있습니다."
    );
    let about = comparisons::about_similar();
    format!(
        "\n{}{}",
        titled_list(pairs, MAX_SHORT_LIST),
        dim_line(&format!("  {about} {advice}"))
    )
}

fn footer(book: &Gradebook, grid: &Grid) -> String {
    let mut text = String::new();
    if let Some(legend) = star_legend(book) {
        text += &dim_line(&legend);
    }
    text += &weak_pass_bases(book);
    text += &notes(book);
    text += &skipped_files(&book.skipped, grid);
    text += &format!(
        "{} ({})\n",
        phrases::accepted_count(book),
        phrases::conditions(book)
    );
    text
}

fn titled_list(list: TitledList, max_lines: usize) -> String {
    let TitledList { title, mut lines } = list;
    if lines.len() > max_lines {
        let more = lines.split_off(max_lines - 1).len();
        lines.push(tr!(
            "{more} more are in the HTML report",
            "나머지 {more}개는 HTML 보고서에 있습니다"
        ));
    }

    let mut text = format!("{}\n", paint(BOLD, &one_line(&title)));
    for line in lines {
        text += &format!("  {}\n", one_line(&line));
    }
    text
}

/// Returns the command that finds a smaller failing input, if there is one for this failure.
fn stress_hint(result: &SubmissionResult, book: &Gradebook) -> String {
    let has_generator = book
        .problems
        .iter()
        .any(|problem| problem.id == result.problem && problem.has_generator);
    if !has_generator || !matches!(result.verdict, Verdict::Wa | Verdict::Pe | Verdict::Re) {
        return String::new();
    }

    // A path must not look like a flag.
    let path = if result.path.starts_with('-') {
        format!("./{}", result.path)
    } else {
        result.path.clone()
    };
    let Ok(command) = shlex::try_join(["banrye", "stress", &path, "-p", &result.problem]) else {
        return String::new();
    };
    let command = one_line(&command);
    dim_line(&tr!(
        "  for a smaller input: {command}",
        "  더 작은 반례 찾기: {command}"
    ))
}

fn weak_pass_bases(book: &Gradebook) -> String {
    let mut lines = phrases::weak_pass_bases(book);
    if lines.len() > MAX_SHORT_LIST {
        let more = lines.split_off(KEPT_OF_LONG_LIST).len();
        lines.push(tr!(
            "the reports say the same for {more} more problems",
            "나머지 문제 {more}개의 근거는 보고서에 있습니다"
        ));
    }
    lines
        .iter()
        .map(|line| dim_line(&format!("  {line}")))
        .collect()
}

/// Returns the notes on accepted submissions. The others have theirs beside the failure.
fn notes(book: &Gradebook) -> String {
    let mut notes = phrases::notes_on_accepted(book);
    if notes.len() > MAX_SHORT_LIST {
        let more = notes.split_off(KEPT_OF_LONG_LIST).len();
        notes.push(tr!(
            "{more} more notes are in the reports",
            "나머지 참고 {more}개는 보고서에 있습니다"
        ));
    }
    let label = paint(DIM, &phrases::note_label());
    notes
        .iter()
        .map(|note| format!("{label}{note}\n"))
        .collect()
}

/// Counts the skipped files, so that none vanishes silently, and names those that may be attempts.
fn skipped_files(files: &[Skipped], grid: &Grid) -> String {
    let mut files: Vec<_> = files.iter().filter(|file| file.part_of.is_none()).collect();
    if files.is_empty() {
        return String::new();
    }
    let mut text = skipped_counts(&files);

    // Of many attempts, only those that cost somebody a grade are named.
    files.retain(|file| file.handed_in && !file.named);
    if files.len() > MAX_SHORT_LIST {
        let in_grid: HashSet<_> = grid.ungraded_files().map(|file| &file.path).collect();
        files.retain(|file| in_grid.contains(&file.path));
    }

    for file in files.iter().take(MAX_NAMED_FILES) {
        text += &dim_line(&format!("  {}", one_line(&path_and_reason(file))));
    }
    let more = files.len().saturating_sub(MAX_NAMED_FILES);
    if more > 0 {
        text += &dim_line(&tr!("  and {more} more", "  외 {more}개"));
    }
    text
}

fn skipped_counts(files: &[&Skipped]) -> String {
    let mut by_code: BTreeMap<SkipCode, usize> = BTreeMap::new();
    for file in files {
        *by_code.entry(file.code).or_default() += 1;
    }
    let mut counts = Vec::new();
    for (code, count) in by_code {
        let why = code.translate();
        counts.push(tr!("{count} {why}", "{why} {count}개"));
    }

    let counts = counts.join(", ");
    let total = files.len();
    let files = counted(total, "file");
    tr!(
        "Skipped {files}: {counts}. `banrye list` names each.\n",
        "파일 {total}개를 건너뛰었습니다: {counts}. `banrye list`로 확인하세요.\n"
    )
}
