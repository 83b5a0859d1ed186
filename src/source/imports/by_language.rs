//! Chooses the search for imports that suits a program's language.

use super::search::{Dependencies, ImportRequest, ImportSearch};
use super::source_files::SourceFiles;
use super::{c, java, node, python, rust, siblings};
use crate::course::language::Family;

/// Returns all the files that the requested one needs, directly or not.
pub fn gather(sources: &SourceFiles, request: ImportRequest) -> Dependencies {
    let mut search = ImportSearch::new(sources, request);
    match request.family {
        Family::C => c::follow_imports(&mut search),
        Family::Java => java::follow_imports(&mut search),
        Family::Python => python::follow_imports(&mut search),
        Family::Javascript => node::follow_imports(&mut search),
        Family::Rust => rust::follow_imports(&mut search),
        Family::Go | Family::Kotlin | Family::Csharp => siblings::add_project_sources(&mut search),
        Family::Plain => siblings::add_files_named_by_script(&mut search),
    }
    search.found
}
