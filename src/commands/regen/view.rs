//! What `regen` prints.

use anstyle::Style;
use similar::{ChangeTag, TextDiff};

use super::review::{Change, Review, State};
use crate::course::Visibility;
use crate::message;
use crate::message::counted;
use crate::report::terminal::style::{BAD, BOLD, GOOD, paint};
use crate::report::translate::{Translate, tr};
use crate::text::{clip, one_line};

/// How much of each side of a diff is shown.
const MAX_DIFF_LINES: usize = 4;
const MAX_DIFF_WIDTH: usize = 100;

/// An answer of up to this many bytes is shown on the same line as its test.
const MAX_INLINE_BYTES: usize = 40;

pub fn review(id: &str, review: &Review, written: bool, hides_secrets: bool) -> String {
    let id = one_line(id);
    let mut text = String::new();
    for change in &review.changes {
        let difference = if hides_secrets && change.visibility == Visibility::Secret {
            format!("{}\n", message::hidden().translate())
        } else {
            difference(change)
        };
        text += &format!("{id} {}: {difference}", one_line(&change.test));
    }
    text + &format!("{}: {}\n", paint(BOLD, &id), outcome(review, written))
}

fn outcome(review: &Review, written: bool) -> String {
    let count = review.changes.len();
    let fresh = review.checked - count;
    let answers = counted(count, "answer");
    let contradicts_sample = review
        .changes
        .iter()
        .any(|change| change.state == State::SampleDisagrees);

    if count == 0 {
        let all = counted(fresh, "answer");
        tr!("{all} up to date", "정답 파일 {fresh}개가 최신입니다")
    } else if written {
        tr!(
            "{answers} written, {fresh} already up to date",
            "정답 파일 {count}개를 썼고, {fresh}개는 이미 최신입니다"
        )
    } else if contradicts_sample {
        tr!(
            "the reference disagrees with a sample, so nothing was written; correct the reference",
            "정답 코드가 예제와 다른 답을 내서 아무것도 쓰지 않았습니다. 정답 코드를 고치세요"
        )
    } else if review.can_be_written() {
        tr!(
            "{answers} stale or missing; `banrye regen` writes them",
            "정답 파일 {count}개가 낡았거나 없습니다. `banrye regen`으로 만드세요"
        )
    } else {
        tr!(
            "{answers} stale, in a problem that is not ours to write",
            "정답 파일 {count}개가 낡았지만, 여기서 고칠 수 없는 문제입니다"
        )
    }
}

/// Returns the old answer and the new one: on one line if both fit, and otherwise as a diff.
fn difference(change: &Change) -> String {
    let old = if change.state == State::Missing {
        Some(tr!("(no answer)", "(정답 없음)"))
    } else {
        inline(&change.old.text)
    };
    if let Some(old) = old
        && let Some(new) = inline(&change.new.text)
        && old != new
    {
        return format!("{} → {}\n", paint(BAD, &old), paint(GOOD, &new));
    }

    let mut removed = Vec::new();
    let mut added = Vec::new();
    let diff = TextDiff::from_lines(change.old.text.as_str(), change.new.text.as_str());
    for line in diff.iter_all_changes() {
        match line.tag() {
            ChangeTag::Delete => removed.push(format!("    - {}", one_line(line.value()))),
            ChangeTag::Insert => added.push(format!("    + {}", one_line(line.value()))),
            ChangeTag::Equal => {}
        }
    }
    tr!("old → new\n", "이전 → 이후\n") + &diff_side(&removed, BAD) + &diff_side(&added, GOOD)
}

/// Returns an answer as one short line, if it is one.
fn inline(answer: &str) -> Option<String> {
    let answer = answer.trim_end();
    let fits = answer.len() <= MAX_INLINE_BYTES && !answer.contains('\n');
    fits.then(|| one_line(answer))
}

fn diff_side(lines: &[String], style: Style) -> String {
    clip(&lines.join("\n"), MAX_DIFF_LINES, MAX_DIFF_WIDTH)
        .lines()
        .map(|line| paint(style, line) + "\n")
        .collect()
}
