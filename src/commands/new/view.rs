//! Says what `new --from` understood of a statement, and what it wrote.

use std::path::Path;

use super::import::Imported;
use crate::course::Budget;
use crate::report::phrases;
use crate::report::terminal::failure::quoted;
use crate::report::terminal::style::{BOLD, paint};
use crate::report::translate::{tr, with_help};
use crate::statement::Statement;
use crate::text::units::{show_size, show_time};
use crate::text::{clip, names, one_line, shell_word};

/// This much is shown of a sample's input, and of its answer.
const MAX_SAMPLE_LINES: usize = 12;
const MAX_SAMPLE_WIDTH: usize = 200;

pub fn imported(pasted: &Statement, imported: &Imported, root: &Path) -> String {
    let title = pasted.title.as_deref().unwrap_or_default();
    let heading = format!("{} {title}", imported.id);
    let mut text = format!("{}\n", paint(BOLD, &one_line(heading.trim_end())));
    text += &format!("{}\n", rules(pasted, imported.budget));

    for (number, sample) in (1..).zip(&pasted.samples) {
        let [input_title, answer_title] = phrases::sample_titles(number);
        text += &sample_part(&input_title, &sample.input);
        text += &sample_part(&answer_title, &sample.answer);
    }
    text.push('\n');

    let id = shell_word(&imported.id);
    text += &outcome(imported, &id);
    for path in &imported.written {
        text += &format!("  {}\n", one_line(&names::shown(path, root)));
    }

    for note in &imported.notes {
        let lines: Vec<_> = with_help(note).lines().map(one_line).collect();
        text += &format!("{}{}\n", phrases::note_label(), lines.join("\n"));
    }
    text += &tr!(
        "Next: banrye run FILE -p {id}\n",
        "다음 단계: banrye run FILE -p {id}\n"
    );
    text
}

/// Returns the limits and the other rules, on one line.
fn rules(pasted: &Statement, budget: Budget) -> String {
    let time = show_time(budget.time);
    let memory = show_size(budget.memory);
    let mut rules = vec![phrases::limits(&time, &memory)];

    if pasted.denies_bonus {
        rules.push(tr!(
            "no extra time for any language",
            "언어별 추가 시간 없음"
        ));
    }
    if let Some(bound) = pasted.tolerance {
        rules.push(tr!(
            "numbers may differ by {bound:e}",
            "오차 {bound:e}까지 허용"
        ));
    }
    if pasted.ignores_case {
        rules.push(tr!("letters may be in either case", "대소문자 구분 없음"));
    }
    if let Some(function) = &pasted.function {
        rules.push(if function.is_called_solution {
            tr!("it calls the function `solution`", "`solution` 함수를 호출")
        } else {
            tr!("it calls the solution's function", "풀이의 함수를 호출")
        });
        if function.has_any_order {
            rules.push(tr!("items may come in any order", "원소의 순서는 상관없음"));
        }
        if function.has_several_answers {
            rules.push(tr!(
                "several answers are right, so another one needs a checker",
                "정답이 여러 개여서 다른 답에는 체커가 필요함"
            ));
        }
    }
    rules.join(", ")
}

/// Returns the line that stands above the list of written files.
fn outcome(imported: &Imported, id: &str) -> String {
    if !imported.is_extension {
        tr!("Made problem {id}:\n", "{id} 문제를 만들었습니다:\n")
    } else if imported.written.is_empty() {
        tr!(
            "Problem {id} has all of this already, so nothing was written.\n",
            "문제 {id}에 이미 모두 있어 아무것도 쓰지 않았습니다.\n"
        )
    } else {
        tr!("Added to problem {id}:\n", "문제 {id}에 추가했습니다:\n")
    }
}

fn sample_part(title: &str, content: &str) -> String {
    format!("  {}\n{}", paint(BOLD, title), quoted(&shorten(content)))
}

/// Keeps the first and the last lines of a long sample, since a misread paste goes wrong at the ends.
fn shorten(content: &str) -> String {
    let mut lines: Vec<&str> = content.lines().collect();
    if lines.len() > MAX_SAMPLE_LINES {
        // The ellipsis takes the place of one of the last lines.
        let head_length = MAX_SAMPLE_LINES / 2;
        let tail_length = MAX_SAMPLE_LINES / 2 - 1;
        lines.splice(head_length..lines.len() - tail_length, ["…"]);
    }
    clip(&lines.join("\n"), MAX_SAMPLE_LINES, MAX_SAMPLE_WIDTH)
}
