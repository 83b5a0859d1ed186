//! The members × problems grid that every format shows, with the best attempt in each cell.

use crate::base::verdict::Verdict;
use crate::report::words::tr;
use crate::results::{Gradebook, ProblemInfo, SubmissionResult};
use std::collections::HashMap;

pub struct Grid<'a> {
    pub problems: &'a [ProblemInfo],
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// `None` gathers the files with no known member.
    pub member: Option<&'a str>,
    /// For each problem; `None` where nothing was graded.
    pub cells: Vec<Option<&'a SubmissionResult>>,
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
        let nobody = book.results.iter().any(|graded| graded.member.is_none()).then_some(None);
        let members = book.members.iter().map(|member| Some(member.as_str())).chain(nobody);
        let row = |member| Row {
            member,
            cells: book.problems.iter().map(|problem| best.get(&(member, problem.id.as_str())).copied()).collect(),
        };
        Self { problems: &book.problems, rows: members.map(row).collect() }
    }

    /// Returns whether it reads better with a line for each problem, as a page grows downwards.
    pub fn is_wide(&self) -> bool {
        self.problems.len() > self.rows.len().max(12)
    }
}

impl Row<'_> {
    pub fn name(&self) -> String {
        self.member.map_or_else(|| tr!("(no member)", "(멤버 없음)"), str::to_owned)
    }

    pub fn solved(&self) -> usize {
        self.cells.iter().flatten().filter(|graded| graded.verdict == Verdict::Ac).count()
    }
}

/// Returns the verdict's code, starred for a weak pass.
pub fn code(graded: &SubmissionResult) -> &'static str {
    if graded.is_weak_pass() { "AC*" } else { graded.verdict.code() }
}

/// Returns a cell's text: the verdict, and its points, or how many tests passed where only some did.
pub fn cell_text(cell: Option<&SubmissionResult>) -> String {
    match cell {
        None => "-".to_owned(),
        Some(graded) if graded.points.is_some() && !matches!(graded.verdict, Verdict::Ce | Verdict::Je) => {
            format!("{} {}", code(graded), super::facts::points(graded).unwrap_or_default())
        }
        Some(graded) if matches!(graded.verdict, Verdict::Ac | Verdict::Ce | Verdict::Je) => code(graded).to_owned(),
        Some(graded) => format!("{} {}/{}", graded.verdict.code(), graded.passed, graded.total),
    }
}

/// Returns what the star of a weak pass means, if any result has one.
pub fn star_legend(book: &Gradebook) -> Option<String> {
    book.results.iter().any(SubmissionResult::is_weak_pass).then(|| {
        tr!(
            "* passed samples and generated tests only, which are not the original judge's",
            "* 예제와 생성된 테스트만 통과했습니다. 원래 채점 데이터가 아닙니다"
        )
    })
}
