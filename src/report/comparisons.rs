//! The sentences that compare: a grading with an earlier one, and members' programs with each other.

use super::facts::number;
use super::grid::name_of;
use super::translate::tr;
use crate::gradebook::{Gradebook, ResultChange, VerdictAndScore, same_programs};
use crate::verdict::Verdict;

/// A titled list of sentences.
#[derive(Default)]
pub struct Findings {
    pub title: String,
    pub lines: Vec<String>,
}

/// Returns what `--against` found, which has a line even where that is nothing.
pub fn changes(book: &Gradebook) -> Option<Findings> {
    let mut lines: Vec<_> = book.changes.as_ref()?.iter().map(change).collect();
    if lines.is_empty() {
        lines.push(tr!(
            "no verdict or grade has changed",
            "바뀐 결과나 성적이 없습니다"
        ));
    }
    Some(Findings {
        title: tr!(
            "Changes since the earlier report",
            "이전 보고서와 달라진 점"
        ),
        lines,
    })
}

fn change(
    ResultChange {
        member,
        problem,
        before,
        after,
        test,
    }: &ResultChange,
) -> String {
    let standing = |VerdictAndScore { verdict, score }: &VerdictAndScore| match (
        verdict.map(Verdict::code),
        score.map(number),
    ) {
        (Some(code), Some(score)) => format!("{code} {score}"),
        (code, score) => code
            .map(str::to_owned)
            .or(score)
            .unwrap_or_else(|| tr!("none", "없음")),
    };
    let what = problem.clone().unwrap_or_else(|| tr!("grade", "성적"));
    let on_test = test.as_ref().map(|test| {
        let [old, new] = [test.before, test.after]
            .map(|it| it.map_or_else(|| tr!("not run", "실행 안 함"), |it| it.code().to_owned()));
        let name = &test.name;
        tr!(
            ", on test {name} ({old} → {new})",
            ", 테스트 {name} ({old} → {new})"
        )
    });
    let name = name_of(member.as_deref());
    format!(
        "{name}, {what}: {} → {}{}",
        standing(before),
        standing(after),
        on_test.unwrap_or_default()
    )
}

pub fn sameness(book: &Gradebook) -> Option<Findings> {
    let groups = same_programs(&book.results);
    let lines: Vec<_> = groups
        .iter()
        .map(|group| format!("{}: {}", group.problem, group.members.join(", ")))
        .collect();
    let title = tr!(
        "Programs that are the same apart from comments, spacing and names",
        "주석, 공백, 이름을 빼면 같은 프로그램"
    );
    (!lines.is_empty()).then_some(Findings { title, lines })
}
