//! Chooses the search that suits a program's language.

use super::pool::Pool;
use super::search::{Gathering, Parts, PartsRequest};
use super::{c, java, node, python, rust, siblings};
use crate::course::language::Family;

/// Returns all that the requested file needs, directly or not.
pub fn gather(pool: &Pool, request: PartsRequest) -> Parts {
    let mut gathering = Gathering::new(pool, request);
    match request.family {
        Family::C => c::gather(&mut gathering),
        Family::Java => java::gather(&mut gathering),
        Family::Python => python::gather(&mut gathering),
        Family::Javascript => node::gather(&mut gathering),
        Family::Rust => rust::gather(&mut gathering),
        Family::Go | Family::Kotlin | Family::Csharp => siblings::of_one_build(&mut gathering),
        Family::Plain => siblings::of_script(&mut gathering),
    }
    gathering.parts
}
