//! GitHub-flavoured Markdown: the table, then the failures. It holds no HTML.

use super::comparisons::Findings;
use super::facts::Quote;
use super::grid::{Grid, Record, Row, Slot, code, star_legend};
use super::translate::{Translate, tr};
use super::{comparisons, facts, grades};
use crate::error::Diagnostic;
use crate::gradebook::{Gradebook, GradedAssignment, SubmissionResult};
use crate::text::{one_line, printable};
use crate::verdict::Verdict;

/// Returns a report of at most `room` bytes. The pieces come in order of importance, and none is cut in the middle.
pub fn document(book: &Gradebook, room: usize) -> String {
    let head = format!(
        "## {}\n\n**{}** ({})\n",
        facts::title(),
        facts::tally(book),
        facts::conditions(book)
    );
    let mut pieces = vec![head];
    pieces.extend(section(
        &tr!("Errors", "오류"),
        book.errors.iter().map(fault),
    ));
    let grid = Grid::of(book);
    pieces.extend(table(&grid));
    pieces.extend(
        grid.legend()
            .iter()
            .filter(|line| line.starts_with('?') && !grid.is_a_collection())
            .map(|line| format!("\n{}\n", text(line))),
    );
    pieces.extend(star_legend(book).map(|legend| format!("\n{}\n", text(&legend))));
    pieces.extend(
        book.assignment
            .iter()
            .flat_map(|assignment| section(&tr!("Grades", "성적"), graded(assignment, &grid))),
    );
    if let Some(Findings { title, lines }) = comparisons::changes(book) {
        pieces.extend(section(
            &title,
            lines.iter().map(|line| format!("- {}\n", text(line))),
        ));
    }
    pieces.extend(section(
        &tr!("Warnings", "경고"),
        book.warnings.iter().map(fault),
    ));
    let (accepted, failed): (Vec<_>, Vec<_>) = book
        .results
        .iter()
        .partition(|graded| graded.verdict == Verdict::Ac);
    pieces.extend(section(
        &tr!("Failures", "실패한 제출"),
        failed.into_iter().map(failure),
    ));
    let foundations = facts::foundations(book)
        .into_iter()
        .map(|line| format!("- {}\n", text(&line)));
    pieces.extend(section(
        &tr!("Notes", "참고"),
        accepted.into_iter().flat_map(remarks).chain(foundations),
    ));
    pieces.extend(section(
        &tr!("Skipped files", "건너뛴 파일"),
        skipped(book).into_iter(),
    ));

    if pieces.iter().map(String::len).sum::<usize>() <= room {
        return pieces.concat();
    }
    let cut = tr!(
        "\n*The rest does not fit here. `--html` has all of it.*\n",
        "\n*나머지는 여기에 다 들어가지 않습니다. `--html` 보고서에 모두 있습니다.*\n"
    );
    let Some(mut left) = room.checked_sub(cut.len()) else {
        return String::new();
    };
    let fitting = pieces.into_iter().take_while(|piece| {
        left.checked_sub(piece.len())
            .map(|rest| left = rest)
            .is_some()
    });
    fitting.chain([cut]).collect()
}

fn section(title: &str, pieces: impl Iterator<Item = String>) -> Vec<String> {
    let mut pieces: Vec<_> = pieces.collect();
    if let Some(first) = pieces.first_mut() {
        *first = format!("\n### {title}\n\n{}", first.trim_start());
    }
    pieces
}

/// Returns the table, as a piece for each line.
fn table(grid: &Grid) -> Vec<String> {
    if grid.rows.is_empty() || grid.problems.is_empty() {
        return Vec::new();
    }
    if grid.is_a_collection() {
        return records(grid);
    }
    let corner = if grid.is_wide() {
        tr!("problem", "문제")
    } else {
        tr!("member", "멤버")
    };
    let names = grid.problems.iter().map(|problem| text(&problem.id));
    let mut lines: Vec<Vec<String>> = vec![
        [corner]
            .into_iter()
            .chain(names)
            .chain([tr!("solved", "해결")])
            .collect(),
    ];
    let of_row = |row: &Row| {
        let solved = format!("{}/{}", row.solved(), row.cells.len());
        [text(&row.name())]
            .into_iter()
            .chain(row.cells.iter().copied().map(cell))
            .chain([solved])
            .collect()
    };
    lines.extend(grid.rows.iter().map(of_row));
    if grid.is_wide() {
        lines = (0..lines[0].len())
            .map(|column| lines.iter().map(|line| line[column].clone()).collect())
            .collect();
    }
    let rule = format!("|:--|{}\n", ":-:|".repeat(lines[0].len() - 1));
    let mut pieces: Vec<_> = lines
        .iter()
        .map(|line| format!("| {} |\n", line.join(" | ")))
        .collect();
    pieces[0] = format!("\n{}{rule}", pieces[0]);
    pieces
}

/// Returns an assignment's terms, its grades, and how those that are not plain were reached.
fn graded(assignment: &GradedAssignment, grid: &Grid) -> impl Iterator<Item = String> {
    let (terms, member, titles) = (
        text(&grades::terms(assignment)),
        tr!("member", "멤버"),
        grades::headings().join(" | "),
    );
    let head = format!(
        "{terms}\n\n| {member} | {titles} |\n|:--|{}\n",
        "--:|".repeat(grades::headings().len())
    );
    let rows = assignment.grades.iter().map(|it| {
        format!(
            "| {} | {} |\n",
            text(&it.member),
            grades::figures(it).join(" | ")
        )
    });
    let remarks = grades::time_sources(assignment)
        .into_iter()
        .chain(grades::all_remarks(assignment, &grid.rows));
    [head]
        .into_iter()
        .chain(rows)
        .chain(["\n".to_owned()])
        .chain(remarks.map(|line| format!("- {}\n", text(&line))))
}

/// Returns a table with a line for each member, which names the problems that they handed in.
fn records(grid: &Grid) -> Vec<String> {
    let heading = tr!(
        "| member | solved | failed | not graded |",
        "| 멤버 | 해결 | 오답 | 채점 안 됨 |"
    );
    let list = |items: &[String]| match items.len() {
        0 => "0".to_owned(),
        count => format!("**{count}**: {}", text(&items.join(", "))),
    };
    let line = |row: &Row| {
        let Record {
            solved,
            failed,
            ungraded,
            ..
        } = grid.record(row);
        format!(
            "| {} | {} | {} | {} |\n",
            text(&row.name()),
            list(&solved),
            list(&failed),
            list(&ungraded)
        )
    };
    [format!("\n{heading}\n|:--|:--|:--|:--|\n")]
        .into_iter()
        .chain(grid.rows.iter().map(line))
        .collect()
}

fn cell(cell: Slot) -> String {
    match cell {
        Slot::Absent => cell.text(),
        Slot::Graded(graded) if graded.verdict == Verdict::Ac => text(&cell.text()),
        _ => format!("**{}**", text(&cell.text())),
    }
}

fn fault(fault: &Diagnostic) -> String {
    format!("\n{}", fenced(&printable(&fault.translate())))
}

fn failure(graded: &SubmissionResult) -> String {
    let line = graded
        .line
        .map(|line| format!(":{line}"))
        .unwrap_or_default();
    let mut piece = format!("\n#### {} {}{line}\n\n", code(graded), text(&graded.path));
    let lines = [facts::outcome(graded), graded.why.translate()]
        .into_iter()
        .chain(facts::remarks(graded));
    piece.extend(
        lines
            .filter(|line| !line.is_empty())
            .map(|line| format!("- {}\n", text(&line))),
    );
    for Quote {
        title,
        text: quoted,
    } in facts::evidence(graded)
    {
        piece += &format!("\n{}\n", text(&title));
        if !quoted.is_empty() {
            piece += &format!("\n{}", fenced(&quoted));
        }
    }
    piece
}

fn remarks(graded: &SubmissionResult) -> Vec<String> {
    facts::remarks(graded)
        .iter()
        .map(|remark| format!("- {}: {}\n", text(&graded.path), text(remark)))
        .collect()
}

fn skipped(book: &Gradebook) -> Vec<String> {
    let notable = book.skipped.iter().filter(|file| file.handed_in);
    let mut lines: Vec<_> = notable
        .map(|file| format!("- {}: {}\n", text(&file.path), text(&file.why.translate())))
        .collect();
    let others = book
        .skipped
        .iter()
        .filter(|file| !file.handed_in && file.part_of.is_none())
        .count();
    if others > 0 {
        lines.push(tr!(
            "- not programs, or ignored: {others}; `banrye list` names each\n",
            "- 프로그램이 아니거나 무시된 파일 {others}개는 `banrye list`로 확인하세요\n"
        ));
    }
    lines
}

/// Returns a code block whose fence is longer than any inside it.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}

/// Returns one line that stays text: no markup, tag, link, formula or cell border.
fn text(text: &str) -> String {
    let line = one_line(text);
    let mut safe = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let before = &line[..at];
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            ' ' if at == 0 => safe += "&#32;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '@' => {
                safe.extend(['\\', c])
            }
            // These would start a list, or a bare link.
            '-' | '+' if at == 0 => safe.extend(['\\', c]),
            '.' | ')'
                if before.ends_with(['w', 'W'])
                    || before.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                safe.extend(['\\', c]);
            }
            ':' if !line[at..].starts_with(": ") => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe
}
