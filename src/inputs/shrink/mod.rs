//! Makes a failing input smaller, with no knowledge of the problem.
//!
//! Each pass guesses which number counts what, and proposes edits that keep the two in step. The
//! problem's validator rejects the candidates that come from a wrong guess.

mod arguments;
mod cases;
mod complexity;
mod counted;
mod graph;
mod numbers;
mod shrinker;
pub mod stop;
mod strings;
mod uncounted;

pub use arguments::shrink_arguments;
pub use complexity::complexity;
pub use shrinker::{Oracle, Shrinker};
use stop::Result;

/// Removes parts of the input until no more can go.
pub fn remove_parts(shrinker: &mut Shrinker) -> Result<()> {
    // A space at the end of a line would count as one more item in its list.
    shrinker.try_one(with_single_spaces(&shrinker.best))?;

    shrinker.repeat_until_stuck(|shrinker| {
        cases::remove_cases(shrinker)?;
        counted::remove_items(shrinker)?;
        graph::remove_vertices(shrinker)?;
        uncounted::remove_items(shrinker)
    })
}

/// Removes parts and also makes the remaining values simpler, which may let more parts go.
pub fn simplify(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.repeat_until_stuck(|shrinker| {
        remove_parts(shrinker)?;
        numbers::lower_numbers(shrinker)?;
        strings::simplify_characters(shrinker)
    })
}

fn with_single_spaces(input: &str) -> String {
    let mut text = String::new();
    for line in input.lines() {
        let tokens: Vec<&str> = line.split_whitespace().collect();
        text.push_str(&tokens.join(" "));
        text.push('\n');
    }
    text
}
