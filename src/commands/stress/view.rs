//! What `stress` prints.

use std::time::Duration;

use super::probe::Counterexample;
use super::search::Search;
use super::slow::{Measurement, Slowest};
use crate::gradebook::Failure;
use crate::message;
use crate::message::counted;
use crate::report::phrases;
use crate::report::terminal::failure::{evidence, explanation, heading};
use crate::report::terminal::style::{Cell, Columns, PLAIN, heading_row, paint_verdict};
use crate::report::translate::{Translate, tr};
use crate::text::one_line;
use crate::text::units::{show_size, show_time};

const MAX_FIRST_INPUT_LINES: usize = 16;
const MAX_INPUT_LINES: usize = 60;
const MAX_EXPLANATION_LINES: usize = 150;
/// A shorter time is mostly that of starting the program, and says nothing about its growth.
const MIN_TELLING_TIME: Duration = Duration::from_millis(10);

/// Announces the first counterexample. Its data is shown only if `failure` is given.
pub fn first(found: &Counterexample, failure: Option<&Failure>, width: usize) -> String {
    let code = paint_verdict(found.result.verdict);
    let size = show_size(found.case.size);
    let mut text = tr!(
        "Found {code} on an input of {size}. Looking for a smaller one; Ctrl-C keeps the best so \
         far.\n",
        "{size} 입력에서 {code} 반례를 찾았습니다. 더 작은 입력을 찾는 중이며, Ctrl-C를 누르면 \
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

/// Returns what `--slow` found if nothing failed. The input is described only if it `is_shown`.
pub fn slowest(search: &Search, slowest: &Slowest, is_shown: bool) -> String {
    let tries = search.tries;
    let inputs = counted(tries, "input");
    let time = show_time(slowest.time);
    let limit = show_time(slowest.time_limit);
    let mut text = tr!(
        "No counterexample in {inputs}. The slowest pass took {time} of the {limit} allowed.\n",
        "입력 {tries}개에서 반례를 찾지 못했습니다. 통과한 입력 중 가장 느린 것은 제한 {limit} 중 {time} 걸렸습니다.\n"
    );
    let case = &slowest.case;
    let input = match &case.description {
        Some(description) if is_shown => description.translate(),
        _ => case.name.clone(),
    };
    text += &format!("  {} ({})\n", one_line(&input), show_size(case.size));
    text += &growth(&slowest.growth, is_shown);
    text + &notes(search)
}

/// Returns a table of the times at each size, with the factor by which each has grown.
fn growth(measurements: &[Measurement], is_shown: bool) -> String {
    if measurements.len() < 2 {
        return String::new();
    }
    let with_factor = |time: Duration, earlier: Option<Duration>| match earlier {
        Some(earlier) if time >= MIN_TELLING_TIME => {
            format!(
                "{} (×{:.1})",
                show_time(time),
                time.div_duration_f64(earlier)
            )
        }
        _ => show_time(time),
    };

    let mut rows = vec![heading_row([
        tr!("size", "크기"),
        tr!("this program", "이 프로그램"),
        tr!("reference", "정답 코드"),
        tr!("input", "입력"),
    ])];
    let mut previous: Option<&Measurement> = None;
    for measurement in measurements {
        let earlier_reference = previous.and_then(|previous| previous.reference_time);
        let reference = measurement
            .reference_time
            .map(|time| with_factor(time, earlier_reference));
        let description = measurement.case.description.as_ref().filter(|_| is_shown);
        let cells = [
            show_size(measurement.case.size),
            with_factor(measurement.time, previous.map(|previous| previous.time)),
            reference.unwrap_or_default(),
            description.map(Translate::translate).unwrap_or_default(),
        ];
        rows.push(cells.map(|text| Cell::new(PLAIN, text)).into());
        previous = Some(measurement);
    }
    let heading = tr!(
        "How the time grows with the size:",
        "크기에 따른 실행 시간:"
    );
    format!("\n{heading}\n{}", Columns::new(rows).draw())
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
