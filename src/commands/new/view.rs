//! What `new --from` prints: what it understood of a statement, and what it wrote.

use std::path::Path;

use super::import::Imported;
use super::paste::Pasted;
use crate::report::facts;
use crate::report::terminal::failure::quoted;
use crate::report::terminal::style::{BOLD, paint};
use crate::report::translate::{tr, with_help};
use crate::text::units::{show_size, show_time};
use crate::text::{clip, names, one_line};

const SAMPLE_LINES: usize = 12;

pub fn imported(pasted: &Pasted, imported: &Imported, root: &Path) -> String {
    let heading = format!(
        "{} {}",
        imported.id,
        pasted.title.as_deref().unwrap_or_default()
    );
    let (time, memory) = (
        show_time(imported.budget.time),
        show_size(imported.budget.memory),
    );
    let mut facts = vec![facts::limits(&time, &memory)];
    facts.extend(
        pasted
            .denies_bonus
            .then(|| tr!("no extra time for any language", "언어별 추가 시간 없음")),
    );
    facts.extend(
        pasted
            .tolerance
            .map(|bound| tr!("numbers may differ by {bound:e}", "오차 {bound:e}까지 허용")),
    );
    facts.extend(
        pasted
            .is_function
            .then(|| tr!("it calls the function `solution`", "`solution` 함수를 호출")),
    );
    let mut text = format!(
        "{}\n{}\n",
        paint(BOLD, &one_line(heading.trim_end())),
        facts.join(", ")
    );
    for (number, sample) in (1..).zip(&pasted.samples) {
        let titles = facts::sample_titles(number);
        for (title, content) in titles.iter().zip([&sample.input, &sample.answer]) {
            text += &format!("  {}\n{}", paint(BOLD, title), quoted(&ends_of(content)));
        }
    }
    text.push('\n');
    let id = one_line(&shlex::try_quote(&imported.id).unwrap_or_default());
    text += &match (imported.is_extension, imported.written.is_empty()) {
        (true, true) => tr!(
            "Problem {id} has all of this already, so nothing was written.\n",
            "문제 {id}에 이미 모두 있어 아무것도 쓰지 않았습니다.\n"
        ),
        (true, false) => tr!("Added to problem {id}:\n", "문제 {id}에 추가했습니다:\n"),
        (false, _) => tr!("Made problem {id}:\n", "문제 {id}을(를) 만들었습니다:\n"),
    };
    text.extend(
        imported
            .written
            .iter()
            .map(|path| format!("  {}\n", one_line(&names::shown(path, root)))),
    );
    for note in &imported.notes {
        let lines: Vec<_> = with_help(note).lines().map(one_line).collect();
        text += &format!("{}{}\n", facts::note_label(), lines.join("\n"));
    }
    text + &tr!(
        "Next: banrye run FILE -p {id}\n",
        "다음 단계: banrye run FILE -p {id}\n"
    )
}

/// Returns the first and the last lines of a long sample. It is at the ends that a paste is misread.
fn ends_of(content: &str) -> String {
    let mut lines: Vec<&str> = content.lines().collect();
    if lines.len() > SAMPLE_LINES {
        lines.splice(SAMPLE_LINES / 2..lines.len() - SAMPLE_LINES / 2 + 1, ["…"]);
    }
    clip(&lines.join("\n"), SAMPLE_LINES, 200)
}
