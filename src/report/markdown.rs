//! Writes GitHub-flavoured Markdown: the table, and then the failures. It holds no HTML.

use super::grid::{Grid, GridCell, member_heading, star_legend, starred_code};
use super::translate::{Translate, tr};
use super::{comparisons, grades, phrases, questions, quotes, term};
use crate::error::Diagnostic;
use crate::gradebook::{CourseTerm, Gradebook, GradedAssignment, SubmissionResult};
use crate::text::{one_line, printable};
use crate::verdict::Verdict;

/// Returns a report of at most `max_bytes` bytes.
pub fn document(book: &Gradebook, max_bytes: usize) -> String {
    let pieces = pieces(book);
    if pieces.iter().map(String::len).sum::<usize>() <= max_bytes {
        return pieces.concat();
    }

    let notice = tr!(
        "\n*The rest does not fit here. `--html` has all of it.*\n",
        "\n*나머지는 여기에 다 들어가지 않습니다. `--html` 보고서에 모두 있습니다.*\n"
    );
    let Some(room) = max_bytes.checked_sub(notice.len()) else {
        return String::new();
    };
    let mut document = String::new();
    for piece in pieces {
        if document.len() + piece.len() > room {
            break;
        }
        document += &piece;
    }
    document + &notice
}

/// Returns the report in pieces, the most important first. It may be cut between any two of them.
fn pieces(book: &Gradebook) -> Vec<String> {
    if let Some(course_term) = &book.term {
        return term_pieces(course_term);
    }
    let grid = Grid::of(book);
    let mut top = format!("## {}\n", phrases::title());
    for line in comparisons::about_change(book) {
        top += &format!("\n**{}**\n", escape(&line));
    }
    top += &format!(
        "\n**{}** ({})\n",
        phrases::accepted_count(book),
        phrases::conditions(book)
    );

    let mut pieces = vec![top];
    pieces.extend(section(&tr!("Errors", "오류"), diagnostics(&book.errors)));

    pieces.extend(table(&grid));
    if !grid.is_a_collection()
        && let Some(legend) = grid.ungraded_legend()
    {
        pieces.push(paragraph(&legend));
    }
    if let Some(legend) = star_legend(book) {
        pieces.push(paragraph(&legend));
    }

    if let Some(assignment) = &book.assignment {
        pieces.extend(section(
            &tr!("Grades", "성적"),
            grade_table(assignment, &grid),
        ));
    }
    if let Some(changes) = comparisons::changes(book) {
        pieces.extend(section(&changes.title, bullets(&changes.lines)));
    }
    pieces.extend(section(
        &tr!("Warnings", "경고"),
        diagnostics(&book.warnings),
    ));
    pieces.extend(section(&tr!("Failures", "실패한 제출"), failures(book)));
    pieces.extend(section(&tr!("Notes", "참고"), notes(book)));
    pieces.extend(section(
        &tr!("Skipped files", "건너뛴 파일"),
        skipped_files(book),
    ));
    pieces
}

fn term_pieces(course_term: &CourseTerm) -> Vec<String> {
    let line =
        |cells: &[String]| table_line(&Vec::from_iter(cells.iter().map(|cell| escape(cell))));
    let headings = term::headings(course_term);
    let alignment = format!("|:--|{}\n", "--:|".repeat(headings.len() - 1));

    let mut pieces = vec![format!(
        "## {}\n\n**{}**\n\n{}{alignment}",
        term::title(),
        term::headline(course_term),
        line(&headings)
    )];
    for grade in &course_term.grades {
        pieces.push(line(&term::cells(course_term, grade)));
    }
    pieces.extend(term::notes(course_term).iter().map(|note| paragraph(note)));
    pieces
}

/// Puts a heading into the first piece, so that no heading is ever left with nothing under it.
fn section(title: &str, mut pieces: Vec<String>) -> Vec<String> {
    if let Some(first) = pieces.first_mut() {
        *first = format!("\n### {title}\n\n{}", first.trim_start());
    }
    pieces
}

fn paragraph(text: &str) -> String {
    format!("\n{}\n", escape(text))
}

fn bullets(lines: &[String]) -> Vec<String> {
    lines
        .iter()
        .map(|line| format!("- {}\n", escape(line)))
        .collect()
}

fn bullet_about(path: &str, text: &str) -> String {
    format!("- {}: {}\n", escape(path), escape(text))
}

fn table_line(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

/// Returns the table of verdicts, as a piece for each line.
fn table(grid: &Grid) -> Vec<String> {
    if grid.is_empty() {
        return Vec::new();
    }
    if grid.is_a_collection() {
        return collection_table(grid);
    }

    let corner = if grid.is_wide() {
        tr!("problem", "문제")
    } else {
        member_heading(grid.has_grades())
    };
    let mut headings = vec![corner];
    headings.extend(grid.problems.iter().map(|problem| escape(&problem.id)));
    headings.push(tr!("solved", "해결"));

    let mut lines = vec![headings];
    for row in &grid.rows {
        let mut line = vec![escape(&row.name())];
        line.extend(row.cells.iter().map(cell));
        line.push(row.solved_out_of_all());
        lines.push(line);
    }
    if grid.is_wide() {
        lines = transpose(&lines);
    }

    let alignment = format!("|:--|{}\n", ":-:|".repeat(lines[0].len() - 1));
    let mut pieces: Vec<_> = lines.iter().map(|line| table_line(line)).collect();
    pieces[0] = format!("\n{}{alignment}", pieces[0]);
    pieces
}

fn transpose(lines: &[Vec<String>]) -> Vec<Vec<String>> {
    (0..lines[0].len())
        .map(|column| lines.iter().map(|line| line[column].clone()).collect())
        .collect()
}

/// Shows a cell in bold if it needs attention.
fn cell(cell: &GridCell) -> String {
    match cell {
        GridCell::Missing => cell.text(),
        GridCell::Graded(result) if result.verdict == Verdict::Ac => escape(&cell.text()),
        _ => format!("**{}**", escape(&cell.text())),
    }
}

/// Returns a table with a line for each member, which names the problems that they submitted.
fn collection_table(grid: &Grid) -> Vec<String> {
    let headings = tr!(
        "| member | solved | failed | not graded |",
        "| 멤버 | 해결 | 오답 | 채점 안 됨 |"
    );
    let counted_list = |problems: &[String]| match problems.len() {
        0 => "0".to_owned(),
        count => format!("**{count}**: {}", escape(&problems.join(", "))),
    };

    let mut pieces = vec![format!("\n{headings}\n|:--|:--|:--|:--|\n")];
    for row in &grid.rows {
        let lists = grid.problem_lists(row);
        pieces.push(table_line(&[
            escape(&row.name()),
            counted_list(&lists.solved),
            counted_list(&lists.failed),
            counted_list(&lists.ungraded),
        ]));
    }
    pieces
}

/// Returns an assignment's terms, its grades, and how the unusual ones were reached.
fn grade_table(assignment: &GradedAssignment, grid: &Grid) -> Vec<String> {
    let terms = escape(&grades::terms(&assignment.terms));
    let mut headings = vec![member_heading(true)];
    headings.extend(grades::headings());
    let alignment = format!("|:--|{}\n", "--:|".repeat(headings.len() - 1));

    let mut pieces = vec![format!("{terms}\n\n{}{alignment}", table_line(&headings))];
    for grade in &assignment.grades {
        let mut line = vec![escape(&grade.member)];
        line.extend(grades::figures(grade));
        pieces.push(table_line(&line));
    }
    pieces.push("\n".to_owned());
    pieces.extend(bullets(&grades::all_remarks(assignment, &grid.rows)));
    if !assignment.questions.is_empty() {
        pieces.push(format!("{}.\n\n", escape(&questions::headline(assignment))));
        pieces.extend(bullets(&questions::in_lines(assignment)));
    }
    pieces
}

fn diagnostics(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics
        .iter()
        .map(|diagnostic| code_block(&printable(&diagnostic.translate())))
        .collect()
}

fn failures(book: &Gradebook) -> Vec<String> {
    book.results
        .iter()
        .filter(|result| result.verdict != Verdict::Ac)
        .map(failure)
        .collect()
}

fn failure(result: &SubmissionResult) -> String {
    let mut location = escape(&result.path);
    if let Some(line) = result.line {
        location += &format!(":{line}");
    }
    let mut piece = format!("\n#### {} {location}\n\n", starred_code(result));

    let mut lines = vec![phrases::outcome(result), result.why.translate()];
    lines.extend(phrases::remarks(result));
    lines.retain(|line| !line.is_empty());
    piece += &bullets(&lines).concat();

    for quote in quotes::evidence(result) {
        piece += &paragraph(&quote.title);
        if !quote.text.is_empty() {
            piece += &code_block(&quote.text);
        }
    }
    piece
}

/// Returns the remarks on accepted submissions. The others have theirs beside the failure.
fn notes(book: &Gradebook) -> Vec<String> {
    let mut pieces = Vec::new();
    for result in &book.results {
        if result.verdict == Verdict::Ac {
            for remark in phrases::remarks(result) {
                pieces.push(bullet_about(&result.path, &remark));
            }
        }
    }
    pieces.extend(bullets(&phrases::weak_pass_bases(book)));
    pieces
}

/// Names the skipped files that may be attempts, and counts the others.
fn skipped_files(book: &Gradebook) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut others = 0;
    for file in &book.skipped {
        if file.handed_in {
            pieces.push(bullet_about(&file.path, &file.why.translate()));
        } else if file.part_of.is_none() {
            others += 1;
        }
    }
    if others > 0 {
        pieces.push(tr!(
            "- not programs, or ignored: {others}; `banrye list` names each\n",
            "- 프로그램이 아니거나 무시된 파일 {others}개는 `banrye list`로 확인하세요\n"
        ));
    }
    pieces
}

/// Returns a code block, after an empty line. Its fence is longer than any run of backticks in it.
fn code_block(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n{fence}text\n{text}\n{fence}\n")
}

/// Returns one line that stays plain text: no markup, tag, link, formula or cell border.
fn escape(text: &str) -> String {
    let line = one_line(text);
    let mut safe = String::with_capacity(line.len());
    for (index, c) in line.char_indices() {
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            ' ' if index == 0 => safe += "&#32;",
            _ if needs_backslash(c, &line[..index], &line[index + c.len_utf8()..]) => {
                safe.extend(['\\', c])
            }
            _ => safe.push(c),
        }
    }
    safe
}

fn needs_backslash(c: char, before: &str, after: &str) -> bool {
    match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '@' => true,
        // These would start a list.
        '-' | '+' => before.is_empty(),
        // These would start a numbered list, or a link as in `www.`.
        '.' | ')' => {
            before.ends_with(['w', 'W']) || before.bytes().all(|byte| byte.is_ascii_digit())
        }
        // This would start a link as in `https:`, or an emoji.
        ':' => !after.starts_with(' '),
        _ => false,
    }
}
