//! The phrases that several formats share. Each format escapes them in its own way.

use std::time::Duration;

use super::translate::{Translate, locale, tr};
use crate::course::HARD;
use crate::gradebook::{
    Basis, Excerpt, Failure, Gradebook, GroupResult, HardReach, ProblemInfo, Shard,
    SubmissionResult, TestFile,
};
use crate::message::{Message, counted};
use crate::text::units::{KIB, show_size, show_time};
use crate::text::{names, one_line, without_colour};
use crate::verdict::Verdict;

pub fn title() -> String {
    tr!("Grading results", "채점 결과")
}

pub fn problem_title(problem: &ProblemInfo) -> &str {
    problem.titles.get(locale()).map_or("", String::as_str)
}

pub fn accepted_count(book: &Gradebook) -> String {
    let total = book.results.len();
    let accepted = book
        .results
        .iter()
        .filter(|result| result.verdict == Verdict::Ac)
        .count();
    let submissions = counted(total, "submission");
    tr!(
        "{accepted} of {submissions} accepted",
        "제출 {total}개 중 {accepted}개 정답"
    )
}

/// Returns how the job was run: its sandbox, its cached results and its shard.
pub fn conditions(book: &Gradebook) -> String {
    let sandbox = book.sandbox.name();
    let mut parts = vec![tr!("sandbox: {sandbox}", "샌드박스: {sandbox}")];

    let cached = book.results.iter().filter(|result| result.cached).count();
    if cached > 0 {
        parts.push(tr!("{cached} cached", "{cached}개는 저장된 결과"));
    }
    if let Some(Shard { index, count, .. }) = &book.shard {
        parts.push(tr!("shard {index} of {count}", "샤드 {index}/{count}"));
    }
    parts.join(", ")
}

/// Returns a number with at most two decimals.
pub fn number(value: f64) -> String {
    // Adding zero turns -0, which is the sum of nothing, into 0.
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn out_of(points: f64, max_points: Option<f64>) -> String {
    let share = match max_points {
        Some(max_points) => format!("{}/{}", number(points), number(max_points)),
        None => number(points),
    };
    tr!("{share} pts", "{share}점")
}

pub fn points(result: &SubmissionResult) -> Option<String> {
    Some(out_of(result.points?, result.max_points))
}

pub fn group_points(group: &GroupResult) -> String {
    out_of(group.points, group.max_points)
}

/// Returns what stands before a note.
pub fn note_label() -> String {
    tr!("note: ", "참고: ")
}

/// Returns the titles of a sample's input and output.
pub fn sample_titles(number: usize) -> [String; 2] {
    [
        tr!("Sample input {number}", "예제 입력 {number}"),
        tr!("Sample output {number}", "예제 출력 {number}"),
    ]
}

pub fn limits(time: &str, memory: &str) -> String {
    tr!(
        "Time limit {time}, memory limit {memory}",
        "시간 제한 {time}, 메모리 제한 {memory}"
    )
}

pub fn cached() -> String {
    tr!("cached", "저장된 결과")
}

pub fn max_time(result: &SubmissionResult) -> String {
    show_time(Duration::from_millis(result.max_cpu_ms()))
}

pub fn max_memory(result: &SubmissionResult) -> String {
    show_size(result.max_memory_kib().saturating_mul(KIB))
}

pub fn tests_passed(result: &SubmissionResult) -> String {
    let SubmissionResult { passed, total, .. } = result;
    tr!(
        "{passed} of {total} tests passed",
        "테스트 {total}개 중 {passed}개 통과"
    )
}

/// Returns the verdict in words, with the points, the tests passed, the time and the memory.
pub fn outcome(result: &SubmissionResult) -> String {
    let mut parts = vec![result.verdict.translate()];
    if let Some(points) = points(result) {
        parts.push(points);
    }
    if !result.tests.is_empty() {
        parts.push(tests_passed(result));
        parts.push(max_time(result));
        parts.push(max_memory(result));
    }
    if result.cached {
        parts.push(cached());
    }
    parts.join(", ")
}

/// Returns a line for each scored group and each note.
pub fn remarks(result: &SubmissionResult) -> Vec<String> {
    remarks_where(result, |_| true)
}

/// Returns a line for each scored group and each note that is wanted.
pub fn remarks_where(result: &SubmissionResult, is_wanted: fn(&Message) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    for group in &result.groups {
        let name = &group.name;
        let code = group.verdict.code();
        let points = group_points(group);
        lines.push(tr!(
            "group {name}: {code}, {points}",
            "그룹 {name}: {code}, {points}"
        ));
    }
    for note in &result.notes {
        if is_wanted(note) {
            lines.push(note_label() + &note.translate());
        }
    }
    lines
}

/// Returns a line for each note on an accepted submission, with the submission's path.
pub fn notes_on_accepted(book: &Gradebook) -> Vec<String> {
    let mut lines = Vec::new();
    for result in &book.results {
        if result.verdict == Verdict::Ac {
            for note in &result.notes {
                lines.push(one_line(&format!("{}: {}", result.path, note.translate())));
            }
        }
    }
    lines
}

/// Returns a line for each problem that has an `AC*`, which says what tests that pass rests on. Of
/// several such passes, it describes the one with the fewest tests.
pub fn weak_pass_bases(book: &Gradebook) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in &book.problems {
        let weakest = book
            .results
            .iter()
            .filter(|result| result.problem == problem.id && result.is_weak_pass())
            .min_by_key(|result| result.tests.len());
        if let Some(weakest) = weakest {
            let id = one_line(&problem.id);
            let parts = describe_tests(weakest, problem).join(", ");
            lines.push(tr!(
                "AC* on {id} is based on {parts}",
                "{id}의 AC* 근거: {parts}"
            ));
        }
    }
    lines
}

/// Returns a phrase for each kind of test that a result had.
fn describe_tests(result: &SubmissionResult, problem: &ProblemInfo) -> Vec<String> {
    let tests = &result.tests;
    let samples = tests.iter().filter(|test| test.sample).count();
    let hard = tests
        .iter()
        .filter(|test| problem.hard_tests.is_some() && names::is_within(&test.name, HARD))
        .count();
    let others = tests.len().saturating_sub(samples + hard);

    let mut parts = Vec::new();
    if samples > 0 {
        let english = counted(samples, "sample");
        parts.push(tr!("{english}", "예제 {samples}개"));
    }
    if others > 0 {
        let english = counted(others, "generated or added test");
        parts.push(tr!("{english}", "생성되거나 추가된 테스트 {others}개"));
    }
    if let Some(reach) = problem.hard_tests {
        parts.push(describe_hard_tests(reach, hard));
    }
    if result.basis == Basis::Vote {
        parts.push(tr!(
            "with answers from the members' vote",
            "정답은 멤버들의 다수결"
        ));
    }
    parts
}

fn describe_hard_tests(reach: HardReach, count: usize) -> String {
    let tests = counted(count, "hard test");
    match reach {
        HardReach::Largest => tr!(
            "{tests} up to the largest sizes",
            "최대 크기까지의 강화 테스트 {count}개"
        ),
        HardReach::Smaller => tr!(
            "{tests} that do not reach the largest sizes",
            "최대 크기에 못 미치는 강화 테스트 {count}개"
        ),
        HardReach::None => tr!(
            "no hard tests, since none could be made",
            "강화 테스트는 만들 수 없어 없음"
        ),
        HardReach::Skipped => tr!(
            "no hard tests, because of --quick",
            "강화 테스트는 --quick으로 생략"
        ),
    }
}

/// Returns what to say beside an excerpt's title, unless it is simply the whole text.
pub fn extent(excerpt: &Excerpt) -> Option<String> {
    if excerpt.size == 0 {
        return Some(tr!("empty", "없음"));
    }
    if excerpt.complete {
        return None;
    }
    let size = show_size(excerpt.size);
    let first_line = excerpt.first_line;
    Some(tr!(
        "part of {size}, from line {first_line}",
        "{size} 중 일부, {first_line}번째 줄부터"
    ))
}

pub fn failing_test_title(failure: &Failure) -> String {
    let name = &failure.test;
    let code = failure.verdict.code();
    tr!(
        "smallest failing test: {name} ({code})",
        "가장 작은 실패 테스트: {name} ({code})"
    )
}

/// Returns the `title` of a failure's input. For a hard test, it adds what that input is.
pub fn with_description(title: String, failure: &Failure) -> String {
    match &failure.input_why {
        Some(description) => format!("{title}: {}", one_line(&description.translate())),
        None => title,
    }
}

/// Returns a failing test's arguments as a shell would take them, if it has any.
pub fn arguments(failure: &Failure) -> Option<String> {
    let words = failure.arguments.iter().map(String::as_str);
    shlex::try_join(words).ok().filter(|line| !line.is_empty())
}

pub fn arguments_title() -> String {
    tr!("arguments", "인자")
}

pub fn file_title(file: &TestFile) -> String {
    let name = one_line(&file.name);
    tr!("file {name}", "파일 {name}")
}

pub fn conversation_title() -> String {
    tr!(
        "conversation, from a second run",
        "다시 실행해서 기록한 대화"
    )
}

/// Returns the last `max_lines` lines of a failing test's conversation, each with who said it.
pub fn conversation(failure: &Failure, max_lines: usize) -> Option<String> {
    let lines = failure.conversation.as_ref()?;
    if lines.is_empty() {
        return None;
    }

    let mut text = String::new();
    let mut next_number = 1;
    for line in &lines[lines.len().saturating_sub(max_lines)..] {
        if line.number != next_number {
            text += "…\n";
        }
        let speaker = if line.by_solution {
            tr!("program ", "프로그램")
        } else {
            tr!("judge   ", "채점기  ")
        };
        text += &format!("{speaker} > {}\n", one_line(&line.text));
        next_number = line.number.saturating_add(1);
    }
    Some(text)
}

/// Returns what the problem's `explain` program says about a failing input, without colours.
pub fn explanation(failure: &Failure) -> Option<String> {
    let explanation = failure.explanations.get(locale())?;
    Some(without_colour(explanation))
}
