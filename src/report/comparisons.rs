//! The sentences that compare a grading with an earlier one, and members' programs with each other.

use super::grid::member_name;
use super::phrases::number;
use super::translate::tr;
use crate::gradebook::{Gradebook, ResultChange, VerdictAndScore};
use crate::verdict::Verdict;

/// A list of sentences under a title.
pub struct TitledList {
    pub title: String,
    pub lines: Vec<String>,
}

/// Returns what has to be said first under `--changed-since`: that nothing could be graded, and which
/// problems and settings have changed.
pub fn about_change(book: &Gradebook) -> Vec<String> {
    let Some(changed) = &book.changed else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    if book.results.is_empty() && book.shard.is_none() {
        lines.push(if book.skipped.iter().any(|file| file.handed_in) {
            tr!(
                "Nothing was graded: no file in this change can be graded.",
                "채점한 것이 없습니다. 이번 변경의 파일은 모두 채점할 수 없었습니다."
            )
        } else {
            tr!(
                "Nothing was graded: this change affects no submission.",
                "채점한 것이 없습니다. 이번 변경은 어떤 제출에도 영향을 주지 않습니다."
            )
        });
    }
    if !changed.problems.is_empty() {
        let problems = changed.problems.join(", ");
        lines.push(tr!(
            "Problems that this change alters: {problems}",
            "이번 변경으로 바뀐 문제: {problems}"
        ));
    }
    if !changed.settings.is_empty() {
        let settings = changed.settings.join(", ");
        lines.push(tr!(
            "Settings that this change alters in banrye.toml: {settings}",
            "banrye.toml에서 바뀐 설정: {settings}"
        ));
    }
    lines
}

/// Returns what `--against` found, if it was given. There is a line even if nothing has changed.
pub fn changes(book: &Gradebook) -> Option<TitledList> {
    let mut lines: Vec<_> = book.changes.as_ref()?.iter().map(describe_change).collect();
    if lines.is_empty() {
        lines.push(tr!(
            "no verdict or grade has changed",
            "바뀐 결과나 성적이 없습니다"
        ));
    }
    let title = tr!(
        "Changes since the earlier report",
        "이전 보고서와 달라진 점"
    );
    Some(TitledList { title, lines })
}

fn describe_change(change: &ResultChange) -> String {
    let member = member_name(change.member.as_deref());
    let subject = match &change.problem {
        Some(problem) => problem.clone(),
        None => tr!("grade", "성적"),
    };
    let before = describe_result(change.before);
    let after = describe_result(change.after);

    let mut line = format!("{member}, {subject}: {before} → {after}");
    if let Some(test) = &change.test {
        let name = &test.name;
        let old = describe_test_verdict(test.before);
        let new = describe_test_verdict(test.after);
        line += &tr!(
            ", on test {name} ({old} → {new})",
            ", 테스트 {name} ({old} → {new})"
        );
    }
    line
}

fn describe_result(result: VerdictAndScore) -> String {
    match (result.verdict, result.score) {
        (Some(verdict), Some(score)) => format!("{} {}", verdict.code(), number(score)),
        (Some(verdict), None) => verdict.code().to_owned(),
        (None, Some(score)) => number(score),
        (None, None) => tr!("none", "없음"),
    }
}

fn describe_test_verdict(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(verdict) => verdict.code().to_owned(),
        None => tr!("not run", "실행 안 함"),
    }
}

pub fn similar_title() -> String {
    tr!(
        "Programs that share rare passages",
        "드문 부분이 겹치는 프로그램"
    )
}

/// Says what a list of similar programs does and does not show.
pub fn about_similar() -> String {
    tr!(
        "This is a fact about the texts, and changes no grade. A lecture, a book or a website can be their common source.",
        "소스의 글자만 비교한 결과이며 성적에는 영향이 없습니다. 강의나 책, 웹사이트가 공통된 출처일 수도 있습니다."
    )
}

/// Returns a line for each pair of similar programs, if there are any.
pub fn similar(book: &Gradebook) -> Option<TitledList> {
    let mut lines = Vec::new();
    for pair in &book.similar {
        let percent = (pair.similarity * 100.0).round();
        lines.push(format!(
            "{}: {} ({percent}%)",
            pair.problem,
            pair.members.join(", ")
        ));
    }
    (!lines.is_empty()).then(|| TitledList {
        title: similar_title(),
        lines,
    })
}
