//! What `list` prints.

use std::collections::{BTreeMap, HashSet};

use crate::discovery::{Discovery, Guess, Submission};
use crate::error::skip::Skipped;
use crate::judge::Outlook;
use crate::message::counted;
use crate::report::terminal::style::{BOLD, Columns, DIM, PLAIN, paint};
use crate::report::translate::{Translate, tr};
use crate::text::{names, one_line};

/// Returns the note that says how members were guessed, with the settings that would pin the guess.
pub fn guess(guess: &Guess) -> String {
    let mut text = tr!(
        "note: members were guessed from the paths. To pin or correct the guess, put this in banrye.toml:",
        "참고: 경로를 보고 멤버를 추측했습니다. 고정하거나 고치려면 banrye.toml에 다음을 넣으세요:"
    );
    for (key, values) in [("layouts", &guess.layouts), ("members", &guess.members)] {
        // A JSON string is a TOML string too.
        let quoted: Vec<_> = values
            .iter()
            .map(|value| serde_json::Value::from(value.as_str()).to_string())
            .collect();
        if !quoted.is_empty() {
            text += &format!("\n  {key} = [{}]", one_line(&quoted.join(", ")));
        }
    }
    text
}

/// Returns what will be graded, and what not. There is one of the `outlooks` for each submission.
pub fn discovery(found: &Discovery, outlooks: &[Outlook]) -> String {
    let (mut rows, mut skipped) = (Vec::new(), found.skipped.clone());
    for (submission, outlook) in found.submissions.iter().zip(outlooks) {
        let Submission {
            member,
            problem,
            rule,
            source,
            path,
            ..
        } = submission;
        match outlook {
            Ok(basis) => {
                let texts = [
                    member.as_deref().unwrap_or("-"),
                    problem,
                    &rule.translate(),
                    &basis.translate(),
                    &source.language,
                    path,
                ];
                rows.push(texts.map(|text| (PLAIN, text.to_owned())).into());
            }
            Err(skip) => skipped.push(submission.skipped(skip.clone())),
        }
    }
    let (count, mut parts) = (rows.len(), Vec::new());
    if count > 0 {
        let heading = [
            tr!("member", "멤버"),
            tr!("problem", "문제"),
            tr!("matched by", "근거"),
            tr!("graded on", "채점 기준"),
            tr!("language", "언어"),
            tr!("path", "경로"),
        ];
        parts.push(
            Columns::new(
                [heading.map(|text| (BOLD, text)).into()]
                    .into_iter()
                    .chain(rows),
            )
            .draw(),
        );
    }
    parts.extend(by_reason(&skipped));
    let (submissions, skipped) = (counted(count, "submission"), skipped.len());
    parts.push(tr!(
        "{submissions} to grade, {skipped} skipped\n",
        "채점할 제출 {count}개, 건너뛴 파일 {skipped}개\n"
    ));
    parts.join("\n")
}

/// Returns a line for each member who has no program for some of these problems.
pub fn missing(found: &Discovery, problems: &[String]) -> String {
    let held: HashSet<_> = found
        .submissions
        .iter()
        .map(|it| (it.member.as_ref(), &it.problem))
        .collect();
    let line = |member: &String| {
        let lacking = problems
            .iter()
            .filter(|id| !held.contains(&(Some(member), id)))
            .map(String::as_str);
        let lacking = Some(Vec::from_iter(lacking).join(", ")).filter(|list| !list.is_empty())?;
        Some(
            one_line(&tr!(
                "{member} has no program for {lacking}",
                "{member}: {lacking} 프로그램 없음"
            )) + "\n",
        )
    };
    found.members.iter().filter_map(line).collect()
}

/// Returns a paragraph for each reason, with its files. What differs between them, such as an id, stands by each file.
fn by_reason(skipped: &[Skipped]) -> Vec<String> {
    let mut groups: BTreeMap<_, Vec<&Skipped>> = BTreeMap::new();
    for file in skipped {
        let order = (
            !file.code.is_usually_an_attempt(),
            file.part_of.is_some(),
            file.code,
        );
        groups
            .entry((order, file.why.with_blanks(|_| true).0))
            .or_default()
            .push(file);
    }
    let paragraph = |mut files: Vec<&Skipped>| {
        files.sort_by(|a, b| names::natural(&a.path, &b.path));
        let values: Vec<_> = files
            .iter()
            .map(|file| file.why.with_blanks(|_| true).1)
            .collect();
        let differs = |at: usize| values.iter().any(|own| own[at] != values[0][at]);
        let title = if files[0].part_of.is_some() {
            tr!("part", "구성 파일")
        } else {
            files[0].code.translate()
        };
        let why = one_line(&files[0].why.with_blanks(differs).0.translate());
        let mut text = format!(
            "{}: {why}\n",
            paint(BOLD, &format!("{title} ({})", files.len()))
        );
        for file in &files {
            let own = file.why.with_blanks(differs).1.join(", ");
            let own = if own.is_empty() {
                own
            } else {
                paint(DIM, &format!("  ({})", one_line(&own)))
            };
            text += &format!("  {}{own}\n", one_line(&file.path));
        }
        text
    };
    groups.into_values().map(paragraph).collect()
}
