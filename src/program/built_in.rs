//! The built-in problems' Rust programs, linked into this binary so that they need no compiler.
//!
//! One stands in for a source only while that source and its modules have the same text, so an
//! edited program is compiled like any other. It runs as a child, in the sandbox.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::runnable::Program;
use super::toolchain::Toolchain;
use super::unit::Unit;
use crate::cache::{GRADER, Key};
use crate::course::formats::built_in;
use crate::course::language::{Family, Language};
use crate::course::{Folder, Source};
use crate::files::blob::Blob;
use crate::text::names;

/// The variable that names the program that this binary is to act as.
const VARIABLE: &str = "BANRYE_BUILT_IN";

/// A program's folder, file and entry point.
type Linked = (&'static str, &'static str, fn());

#[allow(dead_code, clippy::duplicate_mod)]
mod linked {
    include!(concat!(env!("OUT_DIR"), "/programs.rs"));
}

/// Returns the entry point that the environment asks for, if any.
pub fn requested() -> Option<fn()> {
    let index: usize = std::env::var(VARIABLE).ok()?.parse().ok()?;
    Some(linked::PROGRAMS.get(index)?.2)
}

/// Returns the number of the linked program that has the same sources as `unit`.
fn matching(unit: &Unit, language: &Language) -> Option<usize> {
    static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
        let by_folder = linked::PROGRAMS.chunk_by(|a, b| a.0 == b.0);
        let sources = by_folder.flat_map(|programs| {
            let folder: Arc<Folder> = Arc::new(built_in::folder(Path::new(programs[0].0)));
            programs
                .iter()
                .map(move |(_, name, _)| Source::new(&folder, name, "rust"))
        });
        sources.collect()
    });
    let same_modules = |source: &Source| {
        let texts = |unit: &Unit| {
            unit.companions
                .values()
                .map(|text| Blob::read(text).ok())
                .collect::<Vec<_>>()
        };
        Unit::read(source, language, u64::MAX).is_ok_and(|linked| texts(&linked) == texts(unit))
    };
    SOURCES.iter().position(|source| {
        source
            .content()
            .read()
            .is_ok_and(|text| text == unit.text.as_bytes())
            && same_modules(source)
    })
}

/// Returns the linked program that has the same sources as `unit`, if there is one.
pub(super) fn standing_in_for(
    unit: &Unit,
    language: &Arc<Language>,
    name: &str,
) -> std::io::Result<Option<Program>> {
    let Some(index) = (language.family == Family::Rust)
        .then(|| matching(unit, language))
        .flatten()
    else {
        return Ok(None);
    };
    let binary = std::env::current_exe()?.canonicalize()?;
    let mut command = Toolchain::default().command(vec![binary.to_string_lossy().into_owned()]);
    command
        .environment
        .push((VARIABLE.to_owned(), index.to_string()));
    let program = Program::new(
        Key::of(&("built in", GRADER, index, &**language)),
        names::file_name(name),
        binary,
        command,
    );
    Ok(Some(Program {
        language: Some(Arc::clone(language)),
        is_built_in: true,
        ..program
    }))
}
