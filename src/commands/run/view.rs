//! What `run` prints.

use std::time::Duration;

use super::trial::{AnswerSource, Trial};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::message::counted;
use crate::report::facts;
use crate::report::terminal::failure::quoted;
use crate::report::terminal::style;
use crate::report::terminal::style::{BOLD, DIM, paint};
use crate::report::translate::{Translate, tr};
use crate::text::units::{KIB, MIB, show_size, show_time};
use crate::text::{clip, one_line};
use crate::verdict::Verdict;

/// The most of an output or an answer that is shown.
const LONGEST: u64 = MIB;
const INPUT_LINES: usize = 30;

pub fn trials(all: &[Trial]) -> IoResult<String> {
    let mut parts = all.iter().map(trial).collect::<IoResult<Vec<_>>>()?;
    if all.len() > 1 {
        let (total, passed) = (
            all.len(),
            all.iter()
                .filter(|one| one.result.verdict == Verdict::Ac)
                .count(),
        );
        let samples = counted(total, "sample");
        parts.push(tr!(
            "{passed} of {samples} passed\n",
            "예제 {total}개 중 {passed}개 통과\n"
        ));
    }
    Ok(parts.join("\n"))
}

fn trial(
    Trial {
        case,
        result,
        answer_source,
        stdout,
        stderr,
        notes,
    }: &Trial,
) -> IoResult<String> {
    let has_passed = result.verdict == Verdict::Ac;
    let verdict = match answer_source {
        None if has_passed => paint(BOLD, &tr!("ran", "실행됨")),
        _ => paint(style::of_verdict(result.verdict), result.verdict.code()),
    };
    let cost = format!(
        "{}  {}",
        show_time(Duration::from_millis(result.cpu_ms)),
        show_size(result.memory_kib * KIB)
    );
    let mut text = format!(
        "{verdict}  {}  {}\n",
        paint(BOLD, &one_line(&case.name)),
        paint(DIM, &cost)
    );
    text.extend(
        result
            .evidence
            .as_ref()
            .map(|evidence| format!("  {}\n", one_line(&evidence.why.translate()))),
    );
    if !has_passed && case.is_sample() {
        let input = clip(
            &String::from_utf8_lossy(&case.input.head(LONGEST)?),
            INPUT_LINES,
            400,
        );
        text += &section(&tr!("input", "입력"), &input.into())?;
    }
    text += &section(&tr!("output", "출력"), stdout)?;
    let expected = answer_source.filter(|source| !has_passed || *source != AnswerSource::Sample);
    if let Some(source) = expected {
        let title = match source {
            AnswerSource::Sample | AnswerSource::Test => tr!("expected", "정답"),
            AnswerSource::Reference => tr!("expected, by the reference", "정답 (정답 코드의 출력)"),
            AnswerSource::Vote => tr!("expected, by the members' vote", "정답 (멤버들의 다수결)"),
        };
        text += &section(&title, &case.answer)?;
    }
    if !stderr.trim().is_empty() {
        text += &section(&tr!("standard error", "표준 에러"), &stderr.clone().into())?;
    }
    text.extend(
        notes
            .iter()
            .map(|note| format!("  {}{}\n", facts::note_label(), one_line(&note.translate()))),
    );
    Ok(text)
}

fn section(title: &str, content: &Blob) -> IoResult<String> {
    let (size, shown) = (content.len()?, show_size(LONGEST));
    let remark = match size {
        0 => tr!(" (empty)", " (없음)"),
        1..=LONGEST => String::new(),
        _ => {
            let size = show_size(size);
            tr!(
                " (the first {shown} of {size})",
                " ({size} 중 처음 {shown})"
            )
        }
    };
    let lines = String::from_utf8_lossy(&content.head(LONGEST)?).replace("\r\n", "\n");
    Ok(format!(
        "  {}{}\n{}",
        paint(BOLD, title),
        paint(DIM, &remark),
        quoted(&lines)
    ))
}
