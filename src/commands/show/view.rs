//! What `show` prints.

use std::path::Path;

use super::bounds;
use crate::course::{Input, Problem, Visibility};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::gradebook::Basis;
use crate::judge::Forecast;
use crate::report::phrases;
use crate::report::terminal::style::{BOLD, paint};
use crate::report::translate::{locale, tr, with_help};
use crate::text::units::{KIB, show_size, show_time};
use crate::text::{one_line, printable};

/// How much of a statement or a sample is shown.
const MAX_SHOWN_BYTES: u64 = 256 * KIB;

/// Returns the line with a problem's id and title.
pub fn heading(problem: &Problem) -> String {
    let title = problem.title.get(locale()).map_or("", String::as_str);
    let heading = format!("{} {title}", problem.id);
    paint(BOLD, &one_line(heading.trim_end()))
}

pub fn problem(problem: &Problem, forecast: &Forecast, root: &Path) -> IoResult<String> {
    let mut top_lines = vec![heading(problem)];
    if let Some(link) = &problem.link {
        top_lines.push(one_line(link));
    }
    top_lines.push(limits(problem));
    top_lines.push(grading(problem, forecast));

    let mut parts = vec![top_lines.join("\n")];
    parts.push(match problem.statement.get(locale()) {
        Some(statement) => printable_text(statement)?,
        None => tr!(
            "This problem has no statement.",
            "이 문제에는 지문이 없습니다."
        ),
    });

    // Samples are printed without a margin, so that they can be copied.
    let samples = problem
        .tests
        .iter()
        .filter(|test| test.visibility == Visibility::Sample);
    for (number, sample) in (1..).zip(samples) {
        let [input_title, answer_title] = phrases::sample_titles(number);
        if let Input::File(input) = &sample.input {
            parts.push(section(&input_title, input)?);
        }
        if let Some(answer) = &sample.answer {
            parts.push(section(&answer_title, answer)?);
        }
    }
    if let Some(own) = &problem.bounds {
        parts.push(bounds::section(problem, own, root));
    }
    Ok(parts.join("\n\n") + "\n")
}

fn limits(problem: &Problem) -> String {
    let rules = &problem.rules;
    let time = if rules.time_rule.is_some() {
        tr!("derived from its solutions", "정답 코드로부터 계산")
    } else {
        show_time(rules.budget.time)
    };
    let mut limits = phrases::limits(&time, &show_size(rules.budget.memory));
    if rules.language_bonus {
        limits += &tr!(
            " (more for Java, Python and JavaScript)",
            " (Java, Python, JavaScript는 추가 허용)"
        );
    }
    limits
}

/// Returns what `grade` will be able to do with a problem, and what the problem lacks.
fn grading(problem: &Problem, forecast: &Forecast) -> String {
    let mut text = match &forecast.outlook {
        Ok(Basis::Committed) => tr!(
            "It is graded on its author's tests.",
            "출제자의 테스트로 채점합니다."
        ),
        Ok(Basis::Generated) if !problem.is_borrowed() => tr!(
            "It is graded on its samples and on generated tests, so a pass is AC*.",
            "예제와 생성된 테스트로 채점하므로, 통과하면 AC*입니다."
        ),
        Ok(Basis::Generated) => tr!(
            "It is graded on tests that are not the original judge's, so a pass is AC*.",
            "원래 채점 데이터가 아닌 테스트로 채점하므로, 통과하면 AC*입니다."
        ),
        Ok(Basis::Samples) => {
            tr!(
                "It is graded on its samples only, so a pass is AC*.",
                "예제로만 채점하므로, 통과하면 AC*입니다."
            )
        }
        Ok(Basis::Vote) => tr!(
            "It has no reference, so the answers are from the members' vote, and a pass is AC*.",
            "정답 코드가 없어 멤버들의 다수결로 정답을 정하므로, 통과하면 AC*입니다."
        ),
        Err(skip) => printable(&with_help(&skip.why)),
    };
    for lack in &forecast.lacks {
        text += &format!("\n{}{}", phrases::note_label(), printable(&with_help(lack)));
    }
    text
}

fn section(title: &str, content: &Blob) -> IoResult<String> {
    Ok(format!(
        "{}\n{}",
        paint(BOLD, title),
        printable_text(content)?
    ))
}

fn printable_text(content: &Blob) -> IoResult<String> {
    let is_cut = content.len()? > MAX_SHOWN_BYTES;
    let head = Blob::from(content.head(MAX_SHOWN_BYTES)?);
    let mut text = printable(text_file::read(&head)?.trim_end());
    if is_cut {
        text += "\n…";
    }
    Ok(text)
}
