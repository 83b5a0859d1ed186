//! The grid of members and problems that every format shows, with the best attempt in each cell.

use std::collections::{BTreeSet, HashMap};

use super::phrases;
use super::translate::{Translate, tr};
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::{
    Basis, Gradebook, MAX_ASSIGNED_PROBLEMS, MemberGrade, ProblemGrade, ProblemInfo,
    SubmissionResult, WorkIndex,
};
use crate::message::Message;
use crate::text::names;
use crate::verdict::Verdict;

/// Up to this many problems always fit side by side.
const MAX_NARROW_COLUMNS: usize = 12;

pub struct Grid<'a> {
    pub problems: Vec<ProblemInfo>,
    pub rows: Vec<GridRow<'a>>,
}

pub struct GridRow<'a> {
    /// The row with `None` has the files whose member is not known.
    pub member: Option<&'a str>,
    /// One for each problem.
    pub cells: Vec<GridCell<'a>>,
    /// The member's grade for the assignment, whose problems are in the order of the cells.
    pub grade: Option<&'a MemberGrade>,
}

/// What came of one member's work on one problem.
#[derive(Clone, Copy)]
pub enum GridCell<'a> {
    Graded(&'a SubmissionResult),
    /// They submitted this file, and nothing that could be graded.
    Ungraded(&'a Skipped),
    /// Their score is not final, for a reason that is no file of theirs.
    Withheld(&'a Message),
    Missing,
}

/// One member's problems by what came of them, each written as a report lists it.
#[derive(Default)]
pub struct ProblemLists {
    pub solved: Vec<String>,
    pub failed: Vec<String>,
    pub ungraded: Vec<String>,
    pub missing: Vec<String>,
}

impl<'a> Grid<'a> {
    pub fn of(book: &'a Gradebook) -> Self {
        let work = book.work();
        let problems = columns(book);
        let grades: HashMap<_, _> = book
            .grades()
            .iter()
            .map(|grade| (grade.member.as_str(), grade))
            .collect();

        let mut members: Vec<Option<&str>> = book.members().map(Some).collect();
        if book.results.iter().any(|result| result.member.is_none()) {
            members.push(None);
        }

        let mut rows = Vec::new();
        for member in members {
            let grade = member.and_then(|member| grades.get(member).copied());
            let cells = match grade {
                Some(grade) => grade
                    .problems
                    .iter()
                    .map(|part| GridCell::counted(&work, &grade.member, part))
                    .collect(),
                None => problems
                    .iter()
                    .map(|problem| GridCell::best(&work, member, &problem.id))
                    .collect(),
            };
            rows.push(GridRow {
                member,
                cells,
                grade,
            });
        }
        Self { problems, rows }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.problems.is_empty()
    }

    pub fn has_grades(&self) -> bool {
        self.rows.iter().any(|row| row.grade.is_some())
    }

    fn cells(&self) -> impl Iterator<Item = &GridCell<'a>> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    /// Returns the files that stand in its cells in place of a result.
    pub fn ungraded_files(&self) -> impl Iterator<Item = &'a Skipped> {
        self.cells().filter_map(|cell| match cell {
            GridCell::Ungraded(file) => Some(*file),
            _ => None,
        })
    }

    fn missing_count(&self) -> usize {
        self.cells()
            .filter(|cell| matches!(cell, GridCell::Missing))
            .count()
    }

    /// Explains the marks that occur in its cells.
    pub fn legend(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.missing_count() > 0 {
            lines.push(format!("- {}", not_submitted()));
        }
        if let Some(line) = self.ungraded_legend() {
            lines.push(line);
        }
        lines
    }

    /// Explains the question mark, if any cell has one.
    pub fn ungraded_legend(&self) -> Option<String> {
        if self
            .cells()
            .any(|cell| matches!(cell, GridCell::Withheld(_)))
        {
            return Some(format!("? {}", not_final()));
        }
        self.ungraded_files().next()?;
        Some(format!("? {}", not_graded()))
    }

    /// Returns whether nobody can have been asked to solve all of its problems. That is so if there
    /// are many, and over a quarter of the cells are empty.
    pub fn is_a_collection(&self) -> bool {
        let cell_count = self.problems.len() * self.rows.len();
        !self.has_grades()
            && self.problems.len() > MAX_ASSIGNED_PROBLEMS
            && self.missing_count() * 4 > cell_count
    }

    /// Returns whether it reads better with a line for each problem, since a page grows downwards.
    pub fn is_wide(&self) -> bool {
        self.problems.len() > self.rows.len().max(MAX_NARROW_COLUMNS)
    }

    pub fn problem_lists(&self, row: &GridRow) -> ProblemLists {
        let mut lists = ProblemLists::default();
        for (problem, cell) in self.problems.iter().zip(&row.cells) {
            let id = problem.id.clone();
            match cell {
                GridCell::Graded(result) if result.is_weak_pass() => lists.solved.push(id + "*"),
                GridCell::Graded(result) if result.verdict == Verdict::Ac => lists.solved.push(id),
                GridCell::Graded(result) => {
                    lists.failed.push(format!("{id} {}", result.verdict.code()))
                }
                GridCell::Ungraded(_) | GridCell::Withheld(_) => lists.ungraded.push(id),
                GridCell::Missing => lists.missing.push(id),
            }
        }
        lists
    }
}

/// Returns an assignment's problems. Without one, it returns the problems that were graded, and
/// those for which every attempt was skipped.
fn columns(book: &Gradebook) -> Vec<ProblemInfo> {
    let graded: HashMap<_, _> = book
        .problems
        .iter()
        .map(|problem| (&problem.id, problem))
        .collect();
    let column = |id: &String| match graded.get(id) {
        Some(&problem) => problem.clone(),
        None => ProblemInfo {
            id: id.clone(),
            ..ProblemInfo::default()
        },
    };
    if let Some(assignment) = &book.assignment {
        return assignment.terms.ids().iter().map(column).collect();
    }

    let mut ids: BTreeSet<&String> = graded.keys().copied().collect();
    for file in &book.skipped {
        let is_attempt =
            file.handed_in && file.member.is_some() && file.code != SkipCode::OtherProblem;
        if is_attempt && let Some(id) = &file.problem {
            ids.insert(id);
        }
    }
    let mut problems: Vec<_> = ids.into_iter().map(column).collect();
    problems.sort_by(|a, b| names::natural(&a.id, &b.id));
    problems
}

impl<'a> GridRow<'a> {
    pub fn results(&self) -> impl Iterator<Item = &'a SubmissionResult> {
        self.cells.iter().filter_map(GridCell::result)
    }

    pub fn name(&self) -> String {
        member_name(self.member)
    }

    pub fn solved(&self) -> usize {
        self.results()
            .filter(|result| result.verdict == Verdict::Ac)
            .count()
    }

    /// Returns a text such as `2/3`.
    pub fn solved_out_of_all(&self) -> String {
        format!("{}/{}", self.solved(), self.cells.len())
    }
}

impl<'a> GridCell<'a> {
    /// Returns the cell for a member's best attempt.
    fn best(work: &WorkIndex<'a>, member: Option<&'a str>, problem: &str) -> Self {
        if let Some(result) = work.best(member, problem) {
            Self::Graded(result)
        } else if let Some(member) = member
            && let Some(file) = work.ungraded_for(member, problem)
        {
            Self::Ungraded(file)
        } else {
            Self::Missing
        }
    }

    /// Returns the cell for the attempt or the file that a grade counts.
    fn counted(work: &WorkIndex<'a>, member: &'a str, part: &'a ProblemGrade) -> Self {
        if let Some(why) = &part.withheld {
            return Self::Withheld(why);
        }
        let Some(path) = &part.path else {
            return Self::Missing;
        };
        let attempts = work.attempts(Some(member), &part.problem);
        if let Some(result) = attempts.iter().find(|result| result.path == *path) {
            return Self::Graded(result);
        }
        let files = work.ungraded_files(member);
        match files.iter().find(|file| file.path == *path) {
            Some(file) => Self::Ungraded(file),
            None => Self::Missing,
        }
    }

    pub fn result(&self) -> Option<&'a SubmissionResult> {
        match self {
            Self::Graded(result) => Some(result),
            _ => None,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Graded(result) => cell_text(result),
            Self::Ungraded(_) | Self::Withheld(_) => "?".to_owned(),
            Self::Missing => "-".to_owned(),
        }
    }
}

/// Returns the heading over the names. In Korean, those who get grades are called students.
pub fn member_heading(has_grades: bool) -> String {
    if has_grades {
        tr!("member", "학생")
    } else {
        tr!("member", "멤버")
    }
}

pub fn member_name(member: Option<&str>) -> String {
    match member {
        Some(member) => member.to_owned(),
        None => tr!("(no member)", "(멤버 없음)"),
    }
}

pub fn not_submitted() -> String {
    tr!("not submitted", "미제출")
}

pub fn not_graded() -> String {
    tr!("handed in, not graded", "제출했으나 채점되지 않음")
}

pub fn not_final() -> String {
    tr!("not final", "미확정")
}

pub fn path_and_reason(file: &Skipped) -> String {
    format!("{}: {}", file.path, file.why.translate())
}

/// Returns the verdict's code, with a star for a weak pass.
pub fn starred_code(result: &SubmissionResult) -> &'static str {
    if result.is_weak_pass() {
        "AC*"
    } else {
        result.verdict.code()
    }
}

/// Returns the verdict with its points, or with how many tests passed if only some did.
pub fn cell_text(result: &SubmissionResult) -> String {
    let code = starred_code(result);
    if matches!(result.verdict, Verdict::Ce | Verdict::Je) {
        code.to_owned()
    } else if let Some(points) = phrases::points(result) {
        format!("{code} {points}")
    } else if result.verdict == Verdict::Ac {
        code.to_owned()
    } else {
        format!("{code} {}/{}", result.passed, result.total)
    }
}

/// Explains the star of a weak pass, if any result has one.
pub fn star_legend(book: &Gradebook) -> Option<String> {
    let weak_passes: Vec<_> = book
        .results
        .iter()
        .filter(|result| result.is_weak_pass())
        .collect();
    if weak_passes.is_empty() {
        None
    } else if weak_passes.iter().any(|result| result.basis == Basis::Vote) {
        Some(tr!(
            "* passed tests that are not the original judge's; with no reference, the answers are \
             from the members' vote",
            "* 원래 채점 데이터가 아닌 테스트를 통과했습니다. 정답 코드가 없는 문제의 정답은 \
             멤버들의 다수결입니다"
        ))
    } else if weak_passes
        .iter()
        .all(|result| result.basis == Basis::Samples)
    {
        Some(tr!("* passed the samples only", "* 예제만 통과했습니다"))
    } else if !book.problems.iter().any(|problem| problem.is_borrowed) {
        Some(tr!(
            "* passed the samples and generated tests",
            "* 예제와 생성된 테스트를 통과했습니다"
        ))
    } else {
        Some(tr!(
            "* passed samples and generated tests only, which are not the original judge's",
            "* 예제와 생성된 테스트만 통과했습니다. 원래 채점 데이터가 아닙니다"
        ))
    }
}
