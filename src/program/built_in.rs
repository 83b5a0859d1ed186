//! The built-in problems' Rust programs, linked into this binary so that they need no compiler.
//!
//! A linked program replaces a source only while that source and its modules have the same text,
//! so an edited program is compiled like any other. It runs as a child process, in the sandbox.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::runnable::Program;
use super::store::{BuildOrigin, StoredBuild};
use super::toolchain::Toolchain;
use super::unit::Unit;
use crate::cache::{GRADER, Key};
use crate::course::Source;
use crate::course::formats::built_in;
use crate::course::language::{Family, Language};
use crate::text::names;

/// The variable that names the program that this binary is to act as.
const VARIABLE: &str = "BANRYE_BUILT_IN";

/// `build.rs` writes one of these for each program.
struct LinkedProgram {
    folder: &'static str,
    file: &'static str,
    main: fn(),
}

#[allow(dead_code, clippy::duplicate_mod)]
mod linked {
    include!(concat!(env!("OUT_DIR"), "/programs.rs"));
}

/// Returns the entry point that the environment asks for, if any.
pub fn requested() -> Option<fn()> {
    let index: usize = std::env::var(VARIABLE).ok()?.parse().ok()?;
    Some(linked::PROGRAMS.get(index)?.main)
}

/// Returns the linked program that has the same sources as `unit`, if there is one.
pub(super) fn find(
    unit: &Unit,
    language: &Arc<Language>,
    name: &str,
) -> std::io::Result<Option<Program>> {
    static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(linked_sources);

    if language.family != Family::Rust {
        return Ok(None);
    }
    let is_same = |source| has_same_text(source, unit, language);
    let Some(index) = SOURCES.iter().position(is_same) else {
        return Ok(None);
    };

    let binary = std::env::current_exe()?.canonicalize()?;
    let mut command = Toolchain::default().command(vec![binary.to_string_lossy().into_owned()]);
    command
        .environment
        .push((VARIABLE.to_owned(), index.to_string()));
    let key = Key::of(&("built in", GRADER, index, &**language));
    let stored = StoredBuild {
        folder: binary,
        origin: BuildOrigin::BuiltIn,
    };
    Ok(Some(Program {
        language: Some(Arc::clone(language)),
        is_built_in: true,
        ..Program::new(key, names::file_name(name), stored, command)
    }))
}

/// Returns the source of each linked program, in their order.
fn linked_sources() -> Vec<Source> {
    let mut sources = Vec::new();
    for programs in linked::PROGRAMS.chunk_by(|a, b| a.folder == b.folder) {
        let folder = Arc::new(built_in::folder(Path::new(programs[0].folder)));
        for program in programs {
            sources.push(Source::new(&folder, program.file, "rust"));
        }
    }
    sources
}

fn has_same_text(source: &Source, unit: &Unit, language: &Language) -> bool {
    let main_text = source.content().read();
    if !main_text.is_ok_and(|text| text == unit.text.as_bytes()) {
        return false;
    }

    let modules = |unit: &Unit| -> Vec<_> {
        let files = unit.other_files.values();
        files.map(|content| content.read().ok()).collect()
    };
    Unit::read(source, language, u64::MAX).is_ok_and(|linked| modules(&linked) == modules(unit))
}
