//! Makes a failing input smaller, knowing nothing of the problem.
//!
//! Each pass guesses which number counts what, and proposes edits that keep the two in step. The
//! problem's validator has the last word on every candidate.

mod axis;
mod cases;
mod complexity;
mod graph;
mod shrinker;
pub mod stop;
mod values;

pub use complexity::complexity;
pub use shrinker::{Oracle, Shrinker};
use stop::Result;

/// Removes parts until none can go.
pub fn cut(shrinker: &mut Shrinker) -> Result<()> {
    // A space after each number would count as one more item in its list.
    let plain = shrinker
        .best
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n")
        .collect();
    shrinker.take(plain)?;
    shrinker.until_stuck(|shrinker| {
        cases::drop_cases(shrinker)?;
        axis::drop_counted(shrinker)?;
        graph::drop_vertices(shrinker)?;
        cases::drop_uncounted(shrinker)
    })
}

/// Shrinks the input and also makes what is left plainer, which may let more go.
pub fn polish(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.until_stuck(|shrinker| {
        cut(shrinker)?;
        values::lower_numbers(shrinker)?;
        values::clear_cells(shrinker)
    })
}
