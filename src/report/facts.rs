//! The sentences and quotations that several formats share. Each format escapes them its own way.

use std::time::Duration;

use super::translate::{Translate, locale, tr};
use crate::course::HARD;
use crate::gradebook::{
    Basis, Excerpt, Failure, Gradebook, GroupResult, HardReach, ProblemInfo, SubmissionResult,
    TestFile,
};
use crate::message::{Message, counted};
use crate::text::units::{KIB, show_size, show_time};
use crate::text::{clip, names, one_line, printable, without_colour};
use crate::verdict::Verdict;

const QUOTED_LINES: usize = 20;
const QUOTED_WIDTH: usize = 240;

pub fn title() -> String {
    tr!("Grading results", "채점 결과")
}

pub fn problem_title(problem: &ProblemInfo) -> &str {
    problem.titles.get(locale()).map_or("", String::as_str)
}

pub fn tally(book: &Gradebook) -> String {
    let total = book.results.len();
    let accepted = book
        .results
        .iter()
        .filter(|graded| graded.verdict == Verdict::Ac)
        .count();
    let submissions = counted(total, "submission");
    tr!(
        "{accepted} of {submissions} accepted",
        "제출 {total}개 중 {accepted}개 정답"
    )
}

/// Returns how the job was run.
pub fn conditions(book: &Gradebook) -> String {
    let sandbox = book.sandbox.name();
    let mut parts = vec![tr!("sandbox: {sandbox}", "샌드박스: {sandbox}")];
    let cached = book.results.iter().filter(|graded| graded.cached).count();
    parts.extend((cached > 0).then(|| tr!("{cached} cached", "{cached}개는 저장된 결과")));
    parts.extend(book.shard.iter().map(|shard| {
        let (index, count) = (shard.index, shard.count);
        tr!("shard {index} of {count}", "샤드 {index}/{count}")
    }));
    parts.join(", ")
}

/// Returns a number with at most two decimals.
pub fn number(value: f64) -> String {
    // Adding zero turns -0, which is the sum of nothing, into 0.
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn out_of(points: f64, most: Option<f64>) -> String {
    let share = number(points)
        + &most
            .map(|most| format!("/{}", number(most)))
            .unwrap_or_default();
    tr!("{share} pts", "{share}점")
}

pub fn points(graded: &SubmissionResult) -> Option<String> {
    graded
        .points
        .map(|points| out_of(points, graded.max_points))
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

/// Returns the verdict in words, with the tests passed, the points and the cost.
pub fn outcome(graded: &SubmissionResult) -> String {
    let mut parts = vec![graded.verdict.translate()];
    parts.extend(points(graded));
    if !graded.tests.is_empty() {
        let (passed, total) = (graded.passed, graded.total);
        parts.push(tr!(
            "{passed} of {total} tests passed",
            "테스트 {total}개 중 {passed}개 통과"
        ));
        parts.push(show_time(Duration::from_millis(graded.most_cpu_ms())));
        parts.push(show_size(graded.most_memory_kib().saturating_mul(KIB)));
    }
    parts.extend(graded.cached.then(cached));
    parts.join(", ")
}

/// Returns a line for each scored group and each note.
pub fn remarks(graded: &SubmissionResult) -> Vec<String> {
    remarks_where(graded, |_| true)
}

/// Returns the same, with only the notes that are wanted.
pub fn remarks_where(graded: &SubmissionResult, is_wanted: fn(&&Message) -> bool) -> Vec<String> {
    let groups = graded.groups.iter().map(|group| {
        let (name, code, points) = (&group.name, group.verdict.code(), group_points(group));
        tr!(
            "group {name}: {code}, {points}",
            "그룹 {name}: {code}, {points}"
        )
    });
    groups
        .chain(
            graded
                .notes
                .iter()
                .filter(is_wanted)
                .map(|note| note_label() + &note.translate()),
        )
        .collect()
}

/// Returns what the weak passes of each problem rest on, by the fewest tests that one of them had.
pub fn foundations(book: &Gradebook) -> Vec<String> {
    let of_problem = |problem: &ProblemInfo| {
        let passes = book
            .results
            .iter()
            .filter(|graded| graded.problem == problem.id && graded.is_weak_pass());
        let SubmissionResult { tests, basis, .. } =
            passes.min_by_key(|graded| graded.tests.len())?;
        let samples = tests.iter().filter(|test| test.sample).count();
        let hard = tests
            .iter()
            .filter(|test| problem.hard_tests.is_some() && names::is_within(&test.name, HARD))
            .count();
        let others = tests.len().saturating_sub(samples + hard);
        let mut parts = Vec::new();
        parts.extend(
            (samples > 0)
                .then(|| counted(samples, "sample"))
                .map(|all| tr!("{all}", "예제 {samples}개")),
        );
        parts.extend(
            (others > 0)
                .then(|| counted(others, "generated or added test"))
                .map(|all| tr!("{all}", "생성되거나 추가된 테스트 {others}개")),
        );
        let all = counted(hard, "hard test");
        parts.extend(problem.hard_tests.map(|reach| match reach {
            HardReach::Largest => tr!(
                "{all} up to the largest sizes",
                "최대 크기까지의 강화 테스트 {hard}개"
            ),
            HardReach::Smaller => tr!(
                "{all} short of the largest sizes",
                "최대 크기에 못 미치는 강화 테스트 {hard}개"
            ),
            HardReach::None => tr!(
                "no hard tests, since none could be made",
                "강화 테스트는 만들 수 없어 없음"
            ),
            HardReach::Skipped => tr!(
                "no hard tests, because of --quick",
                "강화 테스트는 --quick으로 생략"
            ),
        }));
        parts.extend((*basis == Basis::Vote).then(|| {
            tr!(
                "with answers from the members' vote",
                "정답은 멤버들의 다수결"
            )
        }));
        let (id, parts) = (one_line(&problem.id), parts.join(", "));
        Some(tr!(
            "AC* on {id} rests on {parts}",
            "{id}의 AC* 근거: {parts}"
        ))
    };
    book.problems.iter().filter_map(of_problem).collect()
}

/// Returns what to say beside an excerpt's title, if it is not simply the whole text.
pub fn extent(excerpt: &Excerpt) -> Option<String> {
    match excerpt {
        Excerpt { size: 0, .. } => Some(tr!("empty", "없음")),
        Excerpt { complete: true, .. } => None,
        Excerpt {
            size, first_line, ..
        } => {
            let size = show_size(*size);
            Some(tr!(
                "part of {size}, from line {first_line}",
                "{size} 중 일부, {first_line}번째 줄부터"
            ))
        }
    }
}

/// A titled piece of text, short and printable.
pub struct Quote {
    pub title: String,
    pub text: String,
}

impl Quote {
    fn new(title: String, text: &str) -> Self {
        Self {
            title,
            text: printable(&clip(text, QUOTED_LINES, QUOTED_WIDTH)),
        }
    }

    /// Returns the lines around the first difference, or the first ones.
    fn of(title: String, excerpt: &Excerpt) -> Self {
        let lines: Vec<_> = excerpt.text.lines().collect();
        let marked = excerpt.mark.map_or(0, |(line, _)| {
            line.saturating_sub(excerpt.first_line) as usize
        });
        let skip = marked
            .saturating_sub(QUOTED_LINES / 2)
            .min(lines.len().saturating_sub(QUOTED_LINES));
        let first_line = excerpt.first_line.saturating_add(skip as u64);
        let complete = excerpt.complete && lines.len() <= QUOTED_LINES;
        let extent = extent(&Excerpt {
            first_line,
            complete,
            size: excerpt.size,
            ..Excerpt::default()
        });
        Self::new(
            title
                + &extent
                    .map(|extent| format!(" ({extent})"))
                    .unwrap_or_default(),
            &lines[skip..].join("\n"),
        )
    }
}

/// Returns the `title` of a failure's input, and for a hard test what that input is.
pub fn with_description(title: String, failure: &Failure) -> String {
    title
        + &failure
            .input_why
            .as_ref()
            .map(|what| format!(": {}", one_line(&what.translate())))
            .unwrap_or_default()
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

/// Returns at most the `last` so many lines of a failing test's conversation, each with who said it.
pub fn conversation(failure: &Failure, last: usize) -> Option<String> {
    let lines = failure
        .conversation
        .as_ref()
        .filter(|lines| !lines.is_empty())?;
    let (mut text, mut expected) = (String::new(), 1);
    for line in &lines[lines.len().saturating_sub(last)..] {
        let speaker = if line.by_solution {
            tr!("program ", "프로그램")
        } else {
            tr!("judge   ", "채점기  ")
        };
        text += &format!(
            "{}{speaker} > {}\n",
            if line.number == expected { "" } else { "…\n" },
            one_line(&line.text)
        );
        expected = line.number.saturating_add(1);
    }
    Some(text)
}

/// Returns the compiler's messages, or the smallest failing test.
pub fn evidence(graded: &SubmissionResult) -> Vec<Quote> {
    let compiler = graded
        .compiler_output
        .iter()
        .map(|text| Quote::new(tr!("compiler", "컴파일러"), text));
    let mut quotes: Vec<_> = compiler.collect();
    let Some(failure) = &graded.failure else {
        return quotes;
    };
    let (name, code) = (&failure.test, failure.verdict.code());
    let title = tr!(
        "smallest failing test: {name} ({code})",
        "가장 작은 실패 테스트: {name} ({code})"
    );
    quotes.push(Quote::new(title, &failure.why.translate()));
    if failure.verdict == Verdict::Je {
        return quotes;
    }
    quotes.extend(arguments(failure).map(|line| Quote::new(arguments_title(), &line)));
    quotes.extend(
        failure
            .files
            .iter()
            .map(|file| Quote::of(file_title(file), &file.content)),
    );
    quotes.push(Quote::of(
        with_description(tr!("input", "입력"), failure),
        &failure.input,
    ));
    if failure.conversation.is_none() {
        quotes.push(Quote::of(tr!("expected", "정답"), &failure.expected));
        quotes.push(Quote::of(tr!("actual", "출력"), &failure.actual));
    }
    quotes.extend(
        conversation(failure, QUOTED_LINES - 1).map(|text| Quote::new(conversation_title(), &text)),
    );
    if !failure.stderr.trim().is_empty() {
        quotes.push(Quote::new(
            tr!("standard error", "표준 에러"),
            &failure.stderr,
        ));
    }
    quotes.extend(
        failure
            .explanations
            .get(locale())
            .map(|text| Quote::new(tr!("why", "설명"), &without_colour(text))),
    );
    quotes
}

/// Returns all that is known of a result, as plain printable text.
pub fn account(graded: &SubmissionResult) -> String {
    let mut lines = vec![outcome(graded)];
    lines.extend(Some(graded.why.translate()).filter(|message| !message.is_empty()));
    lines.extend(remarks(graded));
    for Quote { title, text } in evidence(graded) {
        lines.push(title);
        lines.extend(text.lines().map(|line| format!("  | {line}")));
    }
    printable(&lines.join("\n"))
}
