//! What `run` prints.

use std::time::Duration;

use super::trial::Trial;
use crate::course::AnswerSource;
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::message::counted;
use crate::report::terminal::failure;
use crate::report::terminal::failure::quoted;
use crate::report::terminal::style::{self, BOLD, DIM, paint};
use crate::report::translate::{Translate, tr};
use crate::text::units::{KIB, MIB, show_size, show_time};
use crate::text::{clip, one_line};

/// No more than this of an output or an answer is shown.
const MAX_SHOWN_SIZE: u64 = MIB;
const MAX_INPUT_LINES: usize = 30;

pub fn trials(trials: &[Trial]) -> IoResult<String> {
    let mut parts = trials.iter().map(describe).collect::<IoResult<Vec<_>>>()?;
    if trials.len() > 1 {
        let total = trials.len();
        let passed = trials.iter().filter(|trial| !trial.has_failed()).count();
        let samples = counted(total, "sample");
        parts.push(tr!(
            "{passed} of {samples} passed\n",
            "예제 {total}개 중 {passed}개 통과\n"
        ));
    }
    Ok(parts.join("\n"))
}

fn describe(trial: &Trial) -> IoResult<String> {
    let mut text = heading(trial);
    if let Some(why) = &trial.why {
        text += &format!("  {}\n", one_line(&why.translate()));
    }
    if trial.has_failed() && trial.case.is_sample() {
        let input = trial.case.input.head(MAX_SHOWN_SIZE)?;
        let input = clip(&String::from_utf8_lossy(&input), MAX_INPUT_LINES, 400);
        text += &section(&tr!("input", "입력"), &input.into())?;
    }
    text += &section(&tr!("output", "출력"), &trial.stdout)?;
    if let Some(title) = title_of_answer(trial) {
        text += &section(&title, &trial.case.answer)?;
    }
    if !trial.stderr.trim().is_empty() {
        text += &section(
            &tr!("standard error", "표준 에러"),
            &trial.stderr.clone().into(),
        )?;
    }
    text += &failure::notes(&trial.notes);
    Ok(text)
}

/// Returns the line with the verdict, the input's name, the time and the memory.
fn heading(trial: &Trial) -> String {
    let verdict = match trial.verdict {
        Some(verdict) => style::paint_verdict(verdict),
        None => paint(BOLD, &tr!("ran", "실행됨")),
    };
    let name = paint(BOLD, &one_line(&trial.case.name));
    let time = show_time(Duration::from_millis(trial.cpu_ms));
    let memory = show_size(trial.memory_kib * KIB);
    let cost = paint(DIM, &format!("{time}  {memory}"));
    format!("{verdict}  {name}  {cost}\n")
}

/// Returns the title of the expected answer, unless there is none or it is that of a passed sample.
fn title_of_answer(trial: &Trial) -> Option<String> {
    match trial.answer_source? {
        AnswerSource::Written if !trial.is_own_input && !trial.has_failed() => None,
        AnswerSource::Written => Some(tr!("expected", "정답")),
        AnswerSource::Reference => {
            Some(tr!("expected, by the reference", "정답 (정답 코드의 출력)"))
        }
        AnswerSource::Vote => Some(tr!(
            "expected, by the members' vote",
            "정답 (멤버들의 다수결)"
        )),
    }
}

fn section(title: &str, content: &Blob) -> IoResult<String> {
    let remark = match content.len()? {
        0 => tr!(" (empty)", " (없음)"),
        1..=MAX_SHOWN_SIZE => String::new(),
        size => {
            let size = show_size(size);
            let shown = show_size(MAX_SHOWN_SIZE);
            tr!(
                " (the first {shown} of {size})",
                " ({size} 중 처음 {shown})"
            )
        }
    };
    let lines = String::from_utf8_lossy(&content.head(MAX_SHOWN_SIZE)?).replace("\r\n", "\n");
    Ok(format!(
        "  {}{}\n{}",
        paint(BOLD, title),
        paint(DIM, &remark),
        quoted(&lines)
    ))
}
