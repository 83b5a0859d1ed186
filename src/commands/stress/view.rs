//! What `stress` prints.

use super::probe::Counterexample;
use super::search::Search;
use crate::gradebook::Failure;
use crate::message;
use crate::message::counted;
use crate::report::phrases;
use crate::report::terminal::failure::{evidence, explanation, heading};
use crate::report::terminal::style::paint_verdict;
use crate::report::translate::{Translate, tr};
use crate::text::one_line;
use crate::text::units::show_size;

const MAX_FIRST_INPUT_LINES: usize = 16;
const MAX_INPUT_LINES: usize = 60;
const MAX_EXPLANATION_LINES: usize = 150;

/// Announces the first counterexample. Its data is shown only if `failure` is given.
pub fn first(found: &Counterexample, failure: Option<&Failure>, width: usize) -> String {
    let code = paint_verdict(found.result.verdict);
    let size = show_size(found.case.size);
    let mut text = tr!(
        "Found {code} on an input of {size}. Looking for a smaller one; Ctrl-C keeps the best so \
         far.\n",
        "{size} 입력에서 {code}을(를) 찾았습니다. 더 작은 입력을 찾는 중이며, Ctrl-C를 누르면 \
         지금까지의 결과를 보여 줍니다.\n"
    );
    if let Some(failure) = failure {
        text += &evidence(failure, width, MAX_FIRST_INPUT_LINES);
    }
    text + "\n"
}

/// Returns what came of a search. The counterexample's data is shown only if `failure` is given.
pub fn search(path: &str, search: &Search, failure: Option<&Failure>, width: usize) -> String {
    let tries = search.tries;
    let inputs = counted(tries, "input");

    let mut text = String::new();
    if let Some(found) = &search.found
        && let Some((first_name, first_size)) = &search.first
    {
        let name = one_line(first_name);
        text += &if search.is_lead {
            let path = one_line(path);
            tr!("A lead for {path}\n", "{path}의 단서\n")
        } else {
            format!("{}\n", heading(found.result.verdict, path))
        };
        text += &tr!(
            "  first failed on {name}, after {inputs}",
            "  입력 {tries}개 만에 {name}에서 처음 실패"
        );
        if found.case.size < *first_size {
            let before = show_size(*first_size);
            let after = show_size(found.case.size);
            text += &tr!(
                "; down from {before} to {after}",
                ". {before}에서 {after}로 줄임"
            );
        }
        text.push('\n');
        text += &details(failure, width);
    } else {
        text += &tr!(
            "No counterexample in {inputs}. That is no proof: try a longer --budget or another \
             --seed.\n",
            "입력 {tries}개에서 반례를 찾지 못했습니다. 정답이라는 증명은 아닙니다. --budget을 \
             늘리거나 --seed를 바꿔 보세요.\n"
        );
    }
    text + &notes(search)
}

fn details(failure: Option<&Failure>, width: usize) -> String {
    let Some(failure) = failure else {
        return format!("  {}\n", message::hidden().translate());
    };
    let mut text = format!("  {}\n", one_line(&failure.why.translate()));
    text += &evidence(failure, width, MAX_INPUT_LINES);
    text += &explanation(failure, MAX_EXPLANATION_LINES);
    text
}

fn notes(search: &Search) -> String {
    let mut notes: Vec<_> = search.notes.iter().map(Translate::translate).collect();
    if search.found.is_some() && !search.complete {
        notes.push(tr!(
            "stopped before shrinking was done; a longer --budget may give a smaller input",
            "끝까지 줄이기 전에 멈췄습니다. --budget을 늘리면 더 작아질 수 있습니다"
        ));
    }
    notes
        .iter()
        .map(|note| format!("{}{}\n", phrases::note_label(), one_line(note)))
        .collect()
}
