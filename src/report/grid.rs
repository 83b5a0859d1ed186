//! The members × problems grid that every format shows, with the best attempt in each cell.

use std::collections::{BTreeSet, HashMap};

use crate::base::skip::{SkipCode, Skipped};
use crate::base::{names, verdict::Verdict};
use crate::report::words::{Worded, tr};
use crate::results::{Basis, Gradebook, ProblemInfo, SubmissionResult};

/// With more problems than this, many of which are not handed in, they are a group's collection.
const MOST_ASSIGNED: usize = 30;

/// One member's problems, each as a report lists it.
#[derive(Default)]
pub struct Record {
    pub solved: Vec<String>,
    pub failed: Vec<String>,
    pub ungraded: Vec<String>,
    pub absent: Vec<String>,
}

pub struct Grid<'a> {
    pub problems: Vec<ProblemInfo>,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// `None` gathers the files with no known member.
    pub member: Option<&'a str>,
    /// One for each problem.
    pub cells: Vec<Slot<'a>>,
}

/// What came of one member's work on one problem.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    Graded(&'a SubmissionResult),
    /// They handed this in, and nothing that could be graded.
    Ungraded(&'a Skipped),
    Absent,
}

impl<'a> Grid<'a> {
    pub fn of(book: &'a Gradebook) -> Self {
        let mut best: HashMap<(Option<&str>, &str), &SubmissionResult> = HashMap::new();
        for graded in &book.results {
            let cell = best.entry((graded.member.as_deref(), &graded.problem)).or_insert(graded);
            if graded.by_merit(cell).is_gt() {
                *cell = graded;
            }
        }
        let mut attempts: HashMap<&str, Vec<&Skipped>> = HashMap::new();
        for file in book.skipped.iter().filter(|file| file.handed_in) {
            file.member.iter().for_each(|member| attempts.entry(member).or_default().push(file));
        }
        // Of a source and a PDF, the source says more.
        attempts.values_mut().for_each(|files| files.sort_by_key(|file| file.code));
        let problems = columns(book, attempts.values().flatten().copied());
        let nobody = book.results.iter().any(|graded| graded.member.is_none()).then_some(None);
        let members = book.members.iter().map(|member| Some(member.as_str())).chain(nobody);
        let row = |member: Option<&'a str>| {
            let attempts = member.and_then(|member| attempts.get(member)).map_or(&[][..], Vec::as_slice);
            let has_results = problems.iter().any(|problem| best.contains_key(&(member, &problem.id)));
            let cell = |problem: &ProblemInfo| match best.get(&(member, problem.id.as_str())) {
                Some(graded) => Slot::Graded(graded),
                None => attempt_at(&problem.id, attempts, has_results).map_or(Slot::Absent, Slot::Ungraded),
            };
            Row { member, cells: problems.iter().map(cell).collect() }
        };
        Self { rows: members.map(row).collect(), problems }
    }

    /// Returns what the marks in its cells mean, for those that it has.
    pub fn legend(&self) -> Vec<String> {
        let cells = || self.rows.iter().flat_map(|row| &row.cells);
        let absent = cells().any(|cell| matches!(cell, Slot::Absent)).then(|| format!("- {}", absent()));
        let ungraded = cells().any(|cell| matches!(cell, Slot::Ungraded(_))).then(|| format!("? {}", ungraded()));
        absent.into_iter().chain(ungraded).collect()
    }

    /// Returns whether it has too many problems for anybody to have been asked to solve them all.
    pub fn is_a_collection(&self) -> bool {
        let absent = self.rows.iter().flat_map(|row| &row.cells).filter(|cell| matches!(cell, Slot::Absent)).count();
        self.problems.len() > MOST_ASSIGNED && absent * 4 > self.problems.len() * self.rows.len()
    }

    /// Returns a member's problems by what came of them.
    pub fn record(&self, row: &Row) -> Record {
        let mut record = Record::default();
        for (ProblemInfo { id, .. }, cell) in self.problems.iter().zip(&row.cells) {
            match cell {
                Slot::Graded(graded) if graded.verdict == Verdict::Ac => {
                    record.solved.push(id.clone() + if graded.is_weak_pass() { "*" } else { "" });
                }
                Slot::Graded(graded) => record.failed.push(format!("{id} {}", graded.verdict.code())),
                Slot::Ungraded(_) => record.ungraded.push(id.clone()),
                Slot::Absent => record.absent.push(id.clone()),
            }
        }
        record
    }

    /// Returns whether it reads better with a line for each problem, as a page grows downwards.
    pub fn is_wide(&self) -> bool {
        self.problems.len() > self.rows.len().max(12)
    }
}

/// Returns the problems that were graded, and those for which all that was handed in was skipped.
fn columns<'a>(book: &Gradebook, attempts: impl Iterator<Item = &'a Skipped>) -> Vec<ProblemInfo> {
    let mut ids: BTreeSet<_> =
        attempts.filter(|file| file.code != SkipCode::OtherProblem).filter_map(|file| file.problem.as_ref()).collect();
    book.problems.iter().for_each(|problem| _ = ids.remove(&problem.id));
    let mut problems: Vec<_> =
        ids.into_iter().map(|id| ProblemInfo { id: id.clone(), ..ProblemInfo::default() }).collect();
    problems.extend(book.problems.iter().cloned());
    problems.sort_by(|a, b| names::natural(&a.id, &b.id));
    problems
}

/// Returns the one of a member's ungraded files that is for a problem, or else one that may be.
fn attempt_at<'a>(id: &str, attempts: &[&'a Skipped], has_results: bool) -> Option<&'a Skipped> {
    let is_for_it =
        |file: &&&Skipped| file.problem.as_ref().or(file.likely.as_ref()).is_some_and(|problem| problem == id);
    let may_be_for_it = |file: &&&Skipped| match file.code {
        SkipCode::OtherProblem => !has_results,
        _ if file.problem.is_some() || file.likely.is_some() => false,
        SkipCode::RefusedArchive | SkipCode::Unreadable => true,
        SkipCode::OtherJudge => false,
        _ => !has_results,
    };
    attempts.iter().find(is_for_it).or_else(|| attempts.iter().find(may_be_for_it)).copied()
}

impl<'a> Slot<'a> {
    pub fn graded(&self) -> Option<&'a SubmissionResult> {
        if let Self::Graded(graded) = self { Some(graded) } else { None }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Graded(graded) => cell_text(graded),
            Self::Ungraded(_) => "?".to_owned(),
            Self::Absent => "-".to_owned(),
        }
    }
}

pub fn absent() -> String {
    tr!("not submitted", "미제출")
}

pub fn ungraded() -> String {
    tr!("handed in, not graded", "제출했으나 채점되지 않음")
}

/// Returns a file that was not graded, with the reason.
pub fn with_reason(file: &Skipped) -> String {
    format!("{}: {}", file.path, file.why.words())
}

impl<'a> Row<'a> {
    pub fn graded(&self) -> impl Iterator<Item = &'a SubmissionResult> {
        self.cells.iter().filter_map(Slot::graded)
    }

    pub fn name(&self) -> String {
        self.member.map_or_else(|| tr!("(no member)", "(멤버 없음)"), str::to_owned)
    }

    pub fn solved(&self) -> usize {
        self.graded().filter(|graded| graded.verdict == Verdict::Ac).count()
    }
}

/// Returns the verdict's code, starred for a weak pass.
pub fn code(graded: &SubmissionResult) -> &'static str {
    if graded.is_weak_pass() { "AC*" } else { graded.verdict.code() }
}

/// Returns a cell's text: the verdict, and its points, or how many tests passed where only some did.
pub fn cell_text(graded: &SubmissionResult) -> String {
    match graded.verdict {
        Verdict::Ce | Verdict::Je => code(graded).to_owned(),
        _ if graded.points.is_some() => {
            format!("{} {}", code(graded), super::facts::points(graded).unwrap_or_default())
        }
        Verdict::Ac => code(graded).to_owned(),
        _ => format!("{} {}/{}", graded.verdict.code(), graded.passed, graded.total),
    }
}

/// Returns what the star of a weak pass means, if any result has one.
pub fn star_legend(book: &Gradebook) -> Option<String> {
    let passes = || book.results.iter().filter(|graded| graded.is_weak_pass());
    passes().next()?;
    Some(match passes().any(|graded| graded.basis == Basis::Vote) {
        true => tr!(
            "* passed tests that are not the original judge's; with no reference, the answers are from the members' vote",
            "* 원래 채점 데이터가 아닌 테스트를 통과했습니다. 정답 코드가 없는 문제의 정답은 멤버들의 다수결입니다"
        ),
        false => tr!(
            "* passed samples and generated tests only, which are not the original judge's",
            "* 예제와 생성된 테스트만 통과했습니다. 원래 채점 데이터가 아닙니다"
        ),
    })
}
