//! What `regen` prints.

use similar::{ChangeTag, TextDiff};

use crate::commands::regen::review::{Change, Review, State};
use crate::course::Visibility;
use crate::message;
use crate::message::counted;
use crate::report::terminal::style::{BAD, BOLD, GOOD, paint};
use crate::report::translate::{Translate, tr};
use crate::text::{clip, one_line};

const DIFF_LINES: usize = 4;

pub fn review(id: &str, review: &Review, written: bool, hides_secrets: bool) -> String {
    let line = |change: &Change| match hides_secrets && change.visibility == Visibility::Secret {
        true => format!(
            "{} {}: {}\n",
            one_line(id),
            one_line(&change.test),
            message::hidden().translate()
        ),
        false => format!("{} {}", one_line(id), describe(change)),
    };
    let mut text: String = review.changes.iter().map(line).collect();
    let (count, fresh) = (review.changes.len(), review.checked - review.changes.len());
    let (answers, all) = (counted(count, "answer"), counted(fresh, "answer"));
    let outcome = if count == 0 {
        tr!("{all} up to date", "정답 파일 {fresh}개가 최신입니다")
    } else if written {
        tr!(
            "{answers} written, {fresh} already up to date",
            "정답 파일 {count}개를 썼고, {fresh}개는 이미 최신입니다"
        )
    } else if review
        .changes
        .iter()
        .any(|change| change.state == State::SampleDisagrees)
    {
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
    };
    text += &format!("{}: {outcome}\n", paint(BOLD, &one_line(id)));
    text
}

/// Returns the old answer and the new one: on one line where both fit, else as a diff.
fn describe(change: &Change) -> String {
    let name = one_line(&change.test);
    let short = |text: &str| {
        Some(text.trim_end())
            .filter(|text| text.len() <= 40 && !text.contains('\n'))
            .map(one_line)
    };
    let old = if change.state == State::Missing {
        Some(tr!("(no answer)", "(정답 없음)"))
    } else {
        short(&change.old.text)
    };
    if let (Some(old), Some(new)) = (&old, short(&change.new.text))
        && *old != new
    {
        return format!("{name}: {} → {}\n", paint(BAD, old), paint(GOOD, &new));
    }
    let diff = TextDiff::from_lines(change.old.text.as_str(), change.new.text.as_str());
    let side = |tag, style, sign| {
        let lines = diff.iter_all_changes().filter(|line| line.tag() == tag);
        let lines: Vec<_> = lines
            .map(|line| format!("    {sign} {}", one_line(line.value())))
            .collect();
        clip(&lines.join("\n"), DIFF_LINES, 100)
            .lines()
            .map(|line| paint(style, line) + "\n")
            .collect::<String>()
    };
    tr!("{name}: old → new\n", "{name}: 이전 → 이후\n")
        + &side(ChangeTag::Delete, BAD, '-')
        + &side(ChangeTag::Insert, GOOD, '+')
}
