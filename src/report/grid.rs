//! The members × problems grid that every format shows, with the best attempt in each cell.

use std::collections::{BTreeSet, HashMap};

use super::translate::{Translate, tr};
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::{
    Basis, Gradebook, MOST_ASSIGNED, MemberGrade, ProblemGrade, ProblemInfo, SubmissionResult,
};
use crate::text::names;
use crate::verdict::Verdict;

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
    /// Their grade on the assignment, whose problems are in the order of the cells.
    pub grade: Option<&'a MemberGrade>,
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
        let (work, problems) = (book.work(), columns(book));
        let grades = book
            .assignment
            .iter()
            .flat_map(|assignment| &assignment.grades);
        let grades: HashMap<_, _> = grades.map(|grade| (grade.member.as_str(), grade)).collect();
        let nobody = book
            .results
            .iter()
            .any(|graded| graded.member.is_none())
            .then_some(None);
        let members = book
            .members
            .iter()
            .map(|member| Some(member.as_str()))
            .chain(nobody);
        let row = |member: Option<&'a str>| {
            let best = |ProblemInfo { id, .. }: &ProblemInfo| match work.best(member, id) {
                Some(graded) => Slot::Graded(graded),
                None => member
                    .and_then(|member| work.ungraded(member, id))
                    .map_or(Slot::Absent, Slot::Ungraded),
            };
            let counted = |ProblemGrade { problem, path, .. }: &ProblemGrade| {
                let graded = work
                    .attempts(member, problem)
                    .iter()
                    .find(|it| Some(&it.path) == path.as_ref());
                let file = || {
                    work.files(member?)
                        .iter()
                        .find(|it| Some(&it.path) == path.as_ref())
                };
                graded
                    .map(|graded| Slot::Graded(graded))
                    .or_else(|| Some(Slot::Ungraded(file()?)))
                    .unwrap_or(Slot::Absent)
            };
            let grade = member.and_then(|member| grades.get(member)).copied();
            let cells = match grade {
                Some(grade) => grade.problems.iter().map(counted).collect(),
                None => problems.iter().map(best).collect(),
            };
            Row {
                member,
                cells,
                grade,
            }
        };
        Self {
            rows: members.map(row).collect(),
            problems,
        }
    }

    /// Returns what the marks in its cells mean, for those that it has.
    pub fn legend(&self) -> Vec<String> {
        let cells = || self.rows.iter().flat_map(|row| &row.cells);
        let absent = cells()
            .any(|cell| matches!(cell, Slot::Absent))
            .then(|| format!("- {}", absent()));
        let ungraded = cells()
            .any(|cell| matches!(cell, Slot::Ungraded(_)))
            .then(|| format!("? {}", ungraded()));
        absent.into_iter().chain(ungraded).collect()
    }

    /// Returns whether it has too many problems for anybody to have been asked to solve them all.
    pub fn is_a_collection(&self) -> bool {
        let absent = self
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .filter(|cell| matches!(cell, Slot::Absent))
            .count();
        let is_assigned = self.rows.iter().any(|row| row.grade.is_some());
        !is_assigned
            && self.problems.len() > MOST_ASSIGNED
            && absent * 4 > self.problems.len() * self.rows.len()
    }

    /// Returns a member's problems by what came of them.
    pub fn record(&self, row: &Row) -> Record {
        let mut record = Record::default();
        for (ProblemInfo { id, .. }, cell) in self.problems.iter().zip(&row.cells) {
            match cell {
                Slot::Graded(graded) if graded.verdict == Verdict::Ac => {
                    record
                        .solved
                        .push(id.clone() + if graded.is_weak_pass() { "*" } else { "" });
                }
                Slot::Graded(graded) => record
                    .failed
                    .push(format!("{id} {}", graded.verdict.code())),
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

/// Returns an assignment's problems, or else those that were graded and those for which all that was handed in was
/// skipped.
fn columns(book: &Gradebook) -> Vec<ProblemInfo> {
    let known: HashMap<_, _> = book
        .problems
        .iter()
        .map(|problem| (&problem.id, problem))
        .collect();
    let column = |id: &String| match known.get(id) {
        Some(&problem) => problem.clone(),
        None => ProblemInfo {
            id: id.clone(),
            ..ProblemInfo::default()
        },
    };
    if let Some(assignment) = &book.assignment {
        return assignment.terms.ids().iter().map(column).collect();
    }
    let attempts = book
        .skipped
        .iter()
        .filter(|it| it.handed_in && it.member.is_some() && it.code != SkipCode::OtherProblem);
    let ids: BTreeSet<_> = attempts
        .filter_map(|file| file.problem.as_ref())
        .chain(known.keys().copied())
        .collect();
    let mut problems: Vec<_> = ids.into_iter().map(column).collect();
    problems.sort_by(|a, b| names::natural(&a.id, &b.id));
    problems
}

impl<'a> Slot<'a> {
    pub fn graded(&self) -> Option<&'a SubmissionResult> {
        if let Self::Graded(graded) = self {
            Some(graded)
        } else {
            None
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Graded(graded) => cell_text(graded),
            Self::Ungraded(_) => "?".to_owned(),
            Self::Absent => "-".to_owned(),
        }
    }
}

pub fn name_of(member: Option<&str>) -> String {
    member.map_or_else(|| tr!("(no member)", "(멤버 없음)"), str::to_owned)
}

pub fn absent() -> String {
    tr!("not submitted", "미제출")
}

pub fn ungraded() -> String {
    tr!("handed in, not graded", "제출했으나 채점되지 않음")
}

/// Returns a file that was not graded, with the reason.
pub fn with_reason(file: &Skipped) -> String {
    format!("{}: {}", file.path, file.why.translate())
}

impl<'a> Row<'a> {
    pub fn graded(&self) -> impl Iterator<Item = &'a SubmissionResult> {
        self.cells.iter().filter_map(Slot::graded)
    }

    pub fn name(&self) -> String {
        name_of(self.member)
    }

    pub fn solved(&self) -> usize {
        self.graded()
            .filter(|graded| graded.verdict == Verdict::Ac)
            .count()
    }
}

/// Returns the verdict's code, starred for a weak pass.
pub fn code(graded: &SubmissionResult) -> &'static str {
    if graded.is_weak_pass() {
        "AC*"
    } else {
        graded.verdict.code()
    }
}

/// Returns a cell's text: the verdict, and its points, or how many tests passed where only some did.
pub fn cell_text(graded: &SubmissionResult) -> String {
    match graded.verdict {
        Verdict::Ce | Verdict::Je => code(graded).to_owned(),
        _ if graded.points.is_some() => {
            format!(
                "{} {}",
                code(graded),
                super::facts::points(graded).unwrap_or_default()
            )
        }
        Verdict::Ac => code(graded).to_owned(),
        _ => format!(
            "{} {}/{}",
            graded.verdict.code(),
            graded.passed,
            graded.total
        ),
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
