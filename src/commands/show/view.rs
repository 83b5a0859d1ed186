//! What `show` prints.

use crate::course::{Input, Problem, Visibility};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::gradebook::Basis;
use crate::judge::Forecast;
use crate::report::facts;
use crate::report::terminal::style::{BOLD, paint};
use crate::report::translate::{locale, tr, with_help};
use crate::text::units::{KIB, show_size, show_time};
use crate::text::{one_line, printable};

const LONGEST: u64 = 256 * KIB;

/// Returns the line with a problem's id and title.
pub fn heading(problem: &Problem) -> String {
    let heading = format!(
        "{} {}",
        problem.id,
        problem.title.get(locale()).map_or("", String::as_str)
    );
    paint(BOLD, &one_line(heading.trim_end()))
}

pub fn problem(problem: &Problem, forecast: &Forecast) -> IoResult<String> {
    let rules = &problem.rules;
    let time = rules.time_rule.map_or_else(
        || show_time(rules.budget.time),
        |_| tr!("derived from its solutions", "정답 코드로부터 계산"),
    );
    let memory = show_size(rules.budget.memory);
    let mut limits = facts::limits(&time, &memory);
    if rules.language_bonus {
        limits += &tr!(
            " (more for Java, Python and JavaScript)",
            " (Java, Python, JavaScript는 추가 허용)"
        );
    }
    let link = problem
        .link
        .as_ref()
        .map(|link| one_line(link) + "\n")
        .unwrap_or_default();
    let mut parts = vec![format!(
        "{}\n{link}{limits}\n{}",
        heading(problem),
        grading(forecast)
    )];
    parts.push(match problem.statement.get(locale()) {
        Some(statement) => harmless(statement)?,
        None => tr!(
            "This problem has no statement.",
            "이 문제에는 지문이 없습니다."
        ),
    });
    // Samples are printed bare, so that they can be copied.
    for (number, test) in (1..).zip(
        problem
            .tests
            .iter()
            .filter(|test| test.visibility == Visibility::Sample),
    ) {
        let [input_title, answer_title] = facts::sample_titles(number);
        if let Input::File(input) = &test.input {
            parts.push(format!(
                "{}\n{}",
                paint(BOLD, &input_title),
                harmless(input)?
            ));
        }
        if let Some(answer) = &test.answer {
            parts.push(format!(
                "{}\n{}",
                paint(BOLD, &answer_title),
                harmless(answer)?
            ));
        }
    }
    Ok(parts.join("\n\n") + "\n")
}

/// Returns what `grade` will be able to do with a problem, and what it lacks.
fn grading(forecast: &Forecast) -> String {
    let outlook = match &forecast.outlook {
        Ok(Basis::Committed) => tr!(
            "It is graded on its author's tests.",
            "출제자의 테스트로 채점합니다."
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
    let lacks = forecast
        .lacks
        .iter()
        .map(|lack| format!("\n{}{}", facts::note_label(), printable(&with_help(lack))));
    outlook + &lacks.collect::<String>()
}

fn harmless(content: &Blob) -> IoResult<String> {
    let cut = if content.len()? > LONGEST {
        "\n…"
    } else {
        ""
    };
    Ok(printable(text_file::read(&content.head(LONGEST)?.into())?.trim_end()) + cut)
}
