//! What `list` prints.

use super::style::{BOLD, Columns, DIM, PLAIN};
use crate::base::text::one_line;
use crate::discovery::{Discovery, Guess};
use crate::reason::counted;
use crate::report::words::{Worded, tr};

/// Returns the note that says how members were guessed, with the settings that would pin the guess.
pub fn guess(guess: &Guess) -> String {
    let mut text = tr!(
        "note: members were guessed from the paths. To pin or correct the guess, put this in banrye.toml:",
        "참고: 경로를 보고 멤버를 추측했습니다. 고정하거나 고치려면 banrye.toml에 다음을 넣으세요:"
    );
    for (key, values) in [("layouts", &guess.layouts), ("members", &guess.members)] {
        // A JSON string is a TOML string too.
        let quoted: Vec<_> = values.iter().map(|value| serde_json::Value::from(value.as_str()).to_string()).collect();
        if !quoted.is_empty() {
            text += &format!("\n  {key} = [{}]", one_line(&quoted.join(", ")));
        }
    }
    text
}

pub fn discovery(found: &Discovery) -> String {
    let mut parts = Vec::new();
    if !found.submissions.is_empty() {
        let heading = [
            tr!("member", "멤버"),
            tr!("problem", "문제"),
            tr!("matched by", "근거"),
            tr!("language", "언어"),
            tr!("path", "경로"),
        ];
        let rows = found.submissions.iter().map(|submission| {
            let member = submission.member.as_deref().unwrap_or("-");
            [member, &submission.problem, &submission.rule.words(), &submission.source.language, &submission.path]
                .map(|text| (PLAIN, text.to_owned()))
                .into()
        });
        parts.push(Columns::new([heading.map(|text| (BOLD, text)).into()].into_iter().chain(rows)).draw());
    }
    if !found.skipped.is_empty() {
        let heading = vec![(BOLD, tr!("skipped", "건너뜀")), (BOLD, tr!("path and reason", "경로와 이유"))];
        let rows = found.skipped.iter().map(|file| {
            vec![
                (DIM, if file.part_of.is_some() { tr!("part", "구성 파일") } else { file.code.words() }),
                (PLAIN, format!("{}: {}", file.path, file.why.words())),
            ]
        });
        parts.push(Columns::new([heading].into_iter().chain(rows)).draw());
    }
    let (count, skipped) = (found.submissions.len(), found.skipped.len());
    let submissions = counted(count, "submission");
    parts.push(tr!("{submissions} to grade, {skipped} skipped\n", "채점할 제출 {count}개, 건너뛴 파일 {skipped}개\n"));
    parts.join("\n")
}
