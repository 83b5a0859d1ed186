//! What `stress` prints.

use super::probe::Counterexample;
use super::search::Search;
use crate::gradebook::Failure;
use crate::message::counted;
use crate::report::facts;
use crate::report::terminal::failure::{evidence, explanation};
use crate::report::terminal::style;
use crate::report::terminal::style::{BOLD, paint};
use crate::report::translate::{Translate, tr};
use crate::text::one_line;
use crate::text::units::show_size;

const FIRST_INPUT_LINES: usize = 16;
const INPUT_LINES: usize = 60;
const EXPLANATION_LINES: usize = 150;

/// Returns the news of a first counterexample, with its data where `failure` is given.
pub fn first(found: &Counterexample, failure: Option<&Failure>, width: usize) -> String {
    let verdict = found.result.verdict;
    let (code, size) = (
        paint(style::of_verdict(verdict), verdict.code()),
        show_size(found.case.size),
    );
    let heading = tr!(
        "Found {code} on an input of {size}. Looking for a smaller one; Ctrl-C keeps the best so far.\n",
        "{size} 입력에서 {code}을(를) 찾았습니다. 더 작은 입력을 찾는 중이며, Ctrl-C를 누르면 지금까지의 결과를 보여 줍니다.\n"
    );
    heading
        + &failure
            .map(|failure| evidence(failure, width, FIRST_INPUT_LINES))
            .unwrap_or_default()
        + "\n"
}

/// Returns what came of a search. The counterexample itself is in it only where `failure` is given.
pub fn search(path: &str, search: &Search, failure: Option<&Failure>, width: usize) -> String {
    let (tries, inputs) = (search.tries, counted(search.tries, "input"));
    let mut text = match (&search.found, &search.first) {
        (Some(found), Some((name, size))) => {
            let verdict = found.result.verdict;
            let code = paint(style::of_verdict(verdict), verdict.code());
            let mut text = format!(
                "{code} {}: {}\n",
                paint(BOLD, &one_line(path)),
                verdict.translate()
            );
            let (name, before, after) =
                (one_line(name), show_size(*size), show_size(found.case.size));
            text += &tr!(
                "  first failed on {name}, after {inputs}",
                "  입력 {tries}개 만에 {name}에서 처음 실패"
            );
            if found.case.size < *size {
                text += &tr!(
                    "; down from {before} to {after}",
                    ". {before}에서 {after}로 줄임"
                );
            }
            text + &match failure {
                Some(failure) => {
                    let (evidence, explanation) = (
                        evidence(failure, width, INPUT_LINES),
                        explanation(failure, EXPLANATION_LINES),
                    );
                    format!(
                        "\n  {}\n{evidence}{explanation}",
                        one_line(&failure.why.translate())
                    )
                }
                None => format!("\n  {}\n", crate::message::hidden().translate()),
            }
        }
        _ => tr!(
            "No counterexample in {inputs}. That is no proof: try a longer --budget or another --seed.\n",
            "입력 {tries}개에서 반례를 찾지 못했습니다. 정답이라는 증명은 아닙니다. --budget을 늘리거나 --seed를 바꿔 보세요.\n"
        ),
    };
    let cut_short = (search.found.is_some() && !search.complete).then(|| {
        tr!(
            "stopped before shrinking was done; a longer --budget may give a smaller input",
            "끝까지 줄이기 전에 멈췄습니다. --budget을 늘리면 더 작아질 수 있습니다"
        )
    });
    for note in search
        .notes
        .iter()
        .map(Translate::translate)
        .chain(cut_short)
    {
        text += &format!("{}{}\n", facts::note_label(), one_line(&note));
    }
    text
}
