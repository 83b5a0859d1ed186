//! What `list` prints.

use std::collections::{BTreeMap, HashSet};

use crate::discovery::{Discovery, Guess, Submission};
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::Basis;
use crate::judge::Outlook;
use crate::message::{Message, counted};
use crate::report::terminal::style::{BOLD, Cell, Columns, DIM, PLAIN, heading_row, paint};
use crate::report::translate::{Translate, tr};
use crate::text::{names, one_line};

/// Returns the note that says that members were guessed, with the settings that would pin the guess.
pub fn guess(guess: &Guess) -> String {
    let mut text = tr!(
        "note: members were guessed from the paths. To pin or correct the guess, put this in \
         banrye.toml:",
        "참고: 경로를 보고 멤버를 추측했습니다. 고정하거나 고치려면 banrye.toml에 다음을 넣으세요:"
    );
    for (key, values) in [("layouts", &guess.layouts), ("members", &guess.members)] {
        if values.is_empty() {
            continue;
        }
        // A JSON string is a TOML string too.
        let quoted: Vec<_> = values
            .iter()
            .map(|value| serde_json::Value::from(value.as_str()).to_string())
            .collect();
        text += &format!("\n  {key} = [{}]", one_line(&quoted.join(", ")));
    }
    text
}

/// Returns what will be graded, and what will not. `outlooks` has one entry for each submission.
pub fn discovery(found: &Discovery, outlooks: &[Outlook]) -> String {
    let mut rows = Vec::new();
    let mut skipped = found.skipped.clone();
    for (submission, outlook) in found.submissions.iter().zip(outlooks) {
        match outlook {
            Ok(basis) => rows.push(submission_row(submission, *basis)),
            Err(skip) => skipped.push(submission.skipped(skip.clone())),
        }
    }

    let mut parts = Vec::new();
    let count = rows.len();
    if count > 0 {
        rows.insert(0, headings());
        parts.push(Columns::new(rows).draw());
    }
    parts.extend(skipped_by_reason(&skipped));
    parts.extend(doubts(found));

    let submissions = counted(count, "submission");
    let skipped = skipped.len();
    parts.push(tr!(
        "{submissions} to grade, {skipped} skipped\n",
        "채점할 제출 {count}개, 건너뛴 파일 {skipped}개\n"
    ));
    parts.join("\n")
}

/// Returns a paragraph with the files whose owner is not settled, if there are any.
fn doubts(found: &Discovery) -> Option<String> {
    let count = found.doubts.len();
    let title = tr!("owner not settled ({count})", "제출자가 불분명함 ({count})");
    let mut text = format!("{}\n", paint(BOLD, &title));
    for doubt in &found.doubts {
        text += &format!(
            "  {}\n",
            one_line(&format!("{}: {}", doubt.path, doubt.why.translate()))
        );
    }
    (count > 0).then_some(text)
}

fn headings() -> Vec<Cell> {
    heading_row([
        tr!("member", "멤버"),
        tr!("problem", "문제"),
        tr!("matched by", "근거"),
        tr!("graded on", "채점 기준"),
        tr!("language", "언어"),
        tr!("path", "경로"),
    ])
}

fn submission_row(submission: &Submission, basis: Basis) -> Vec<Cell> {
    let owners: Vec<&str> = submission.owners().map(String::as_str).collect();
    vec![
        Cell::new(
            PLAIN,
            if owners.is_empty() {
                "-".to_owned()
            } else {
                owners.join(", ")
            },
        ),
        Cell::new(PLAIN, &submission.problem),
        Cell::new(PLAIN, submission.rule.translate()),
        Cell::new(PLAIN, basis.translate()),
        Cell::new(PLAIN, &submission.source.language),
        Cell::new(PLAIN, &submission.path),
    ]
}

/// Returns a line for each member who has no program for some of these problems.
pub fn missing(found: &Discovery, problems: &[String]) -> String {
    let submitted: HashSet<_> = found
        .submissions
        .iter()
        .flat_map(|submission| {
            submission
                .owners()
                .map(|member| (Some(member), &submission.problem))
        })
        .collect();

    let mut text = String::new();
    let undecided: HashSet<_> = found
        .undecided
        .iter()
        .flat_map(Submission::owners)
        .collect();
    for member in found.members().filter(|member| !undecided.contains(member)) {
        let missing: Vec<&str> = problems
            .iter()
            .filter(|id| !submitted.contains(&(Some(member), id)))
            .map(String::as_str)
            .collect();
        let missing = missing.join(", ");
        if !missing.is_empty() {
            text += &one_line(&tr!(
                "{member} has no program for {missing}",
                "{member}: {missing} 프로그램 없음"
            ));
            text.push('\n');
        }
    }
    text
}

/// What the files in one paragraph have in common. The paragraphs are in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SkipReason {
    is_clutter: bool,
    is_part: bool,
    code: SkipCode,
    /// The message, with a blank for each of its texts.
    template: Message,
}

/// Returns a paragraph for each reason, with its files.
fn skipped_by_reason(skipped: &[Skipped]) -> Vec<String> {
    let mut groups: BTreeMap<SkipReason, Vec<&Skipped>> = BTreeMap::new();
    for file in skipped {
        let (template, _) = file.why.with_blanks(|_| true);
        let reason = SkipReason {
            is_clutter: !file.code.is_usually_an_attempt(),
            is_part: file.part_of.is_some(),
            code: file.code,
            template,
        };
        groups.entry(reason).or_default().push(file);
    }
    groups
        .into_iter()
        .map(|(reason, files)| paragraph(&reason, files))
        .collect()
}

/// States a reason once. A text in it that differs between the files, such as an id, is left blank
/// there and stands beside each file.
fn paragraph(reason: &SkipReason, mut files: Vec<&Skipped>) -> String {
    files.sort_by(|a, b| names::natural(&a.path, &b.path));
    let mut all_texts = Vec::new();
    for file in &files {
        let (_, texts) = file.why.with_blanks(|_| true);
        all_texts.push(texts);
    }
    let differs = |index: usize| {
        all_texts
            .iter()
            .any(|texts| texts[index] != all_texts[0][index])
    };

    let kind = if reason.is_part {
        tr!("part", "구성 파일")
    } else {
        reason.code.translate()
    };
    let title = paint(BOLD, &format!("{kind} ({})", files.len()));
    let (common_why, _) = files[0].why.with_blanks(differs);
    let mut text = format!("{title}: {}\n", one_line(&common_why.translate()));

    for file in &files {
        text += &format!("  {}", one_line(&file.path));
        let (_, own_texts) = file.why.with_blanks(differs);
        let own_texts = own_texts.join(", ");
        if !own_texts.is_empty() {
            text += &paint(DIM, &format!("  ({})", one_line(&own_texts)));
        }
        text.push('\n');
    }
    text
}
