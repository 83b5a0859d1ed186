//! Finds a C or C++ program's headers, and the other units that define what it only declares.
//!
//! A unit is a file that is compiled by itself, such as `stack.c`.

use std::collections::HashMap;

use super::search::{ImportSearch, project_top};
use super::source_files::is_c_unit;
use crate::source::syntax::c_outline::{COutline, Include, Symbol};
use crate::text::names;

/// In angle brackets, these mean the standard library even if a member has a header of that name.
const STANDARD_HEADERS: &str = "assert ctype errno float limits math memory search signal stdbool \
    stddef stdint stdio stdlib string time unistd";

/// What the files that have been found so far give to the linker, and ask of it.
#[derive(Default)]
struct Symbols {
    defined: HashMap<String, Vec<Symbol>>,
    wanted: Vec<Symbol>,
    /// A unit with the stem of a header belongs to that header, even if it only adds overloads.
    header_stems: Vec<String>,
}

impl Symbols {
    /// Removes from `wanted` what has a definition.
    fn resolve(&mut self) {
        self.wanted
            .retain(|wanted| match self.defined.get(&wanted.name) {
                Some(definitions) => !definitions.iter().any(|symbol| symbol.satisfies(wanted)),
                None => true,
            });
    }

    fn has_header_of(&self, unit: &str) -> bool {
        self.header_stems.iter().any(|header| header == stem(unit))
    }
}

pub fn follow_imports(search: &mut ImportSearch) {
    let mut symbols = Symbols::default();
    loop {
        while let Some((name, text)) = search.next_file() {
            scan_file(search, &mut symbols, &name, &text);
        }

        symbols.resolve();
        let Some(unit) = next_unit(search, &symbols) else {
            return;
        };
        search.follow(&unit);
        search.found.compiled.insert(unit);
    }
}

fn is_plain_c(search: &ImportSearch) -> bool {
    search.request.name.ends_with(".c")
}

fn stem(name: &str) -> &str {
    names::split_ending(names::file_name(name)).0
}

/// Follows the includes of one file, and adds its symbols.
fn scan_file(search: &mut ImportSearch, symbols: &mut Symbols, name: &str, text: &str) {
    let outline = COutline::of(text);
    for include in &outline.includes {
        let Some(included) = follow_include(search, name, include) else {
            continue;
        };
        // A unit that is included must not be compiled again.
        search.found.compiled.remove(&included);
        if !is_c_unit(&included) {
            symbols.header_stems.push(stem(&included).to_owned());
        }
    }

    symbols.wanted.extend(outline.declared);
    // C lets a function be called without a declaration.
    if is_plain_c(search) && search.request.is_project {
        for name in outline.called {
            symbols.wanted.push(Symbol {
                name,
                ..Symbol::default()
            });
        }
    }
    for symbol in outline.defined {
        let definitions = symbols.defined.entry(symbol.name.clone()).or_default();
        definitions.push(symbol);
    }
}

/// Follows an `#include` in the file `importer`, and returns the file that it means. That lies
/// beside `importer`, or wherever the `-I` flag of a project's own build would point.
fn follow_include(search: &mut ImportSearch, importer: &str, include: &Include) -> Option<String> {
    let path = include.path.as_str();
    if !include.is_quoted && is_standard_header(path) {
        return None;
    }

    let unix_path = path.replace('\\', "/");
    let beside = search.follow_path(names::folder(importer), &unix_path);
    let compiler_finds_it = include.is_quoted && unix_path == path && names::nfc(path) == path;
    let header = match beside {
        Some(header) if compiler_finds_it => return Some(header),
        Some(header) => header,
        None => {
            let candidates = search.find_by_suffix(&names::nfc(&unix_path), importer);
            (*candidates.first()?).to_owned()
        }
    };

    search.follow(&header);
    if let Some(included_as) = names::join("", path) {
        let aliases = &mut search.found.header_aliases;
        aliases.entry(included_as).or_insert_with(|| header.clone());
    }
    Some(header)
}

fn is_standard_header(path: &str) -> bool {
    let (stem, extension) = names::split_ending(path);
    extension.is_empty()
        || STANDARD_HEADERS
            .split_whitespace()
            .any(|header| header == stem)
}

/// Returns a unit with no `main` that defines something which is still missing.
fn next_unit(search: &ImportSearch, symbols: &Symbols) -> Option<String> {
    if symbols.wanted.is_empty() && symbols.header_stems.is_empty() {
        return None;
    }
    let is_project = search.request.is_project;
    let folder = if is_project {
        project_top(search.main_folder())
    } else {
        search.main_folder()
    };
    let units_by_symbol = search.sources.c_units(folder, is_project);

    let mut candidates: Vec<&String> = symbols
        .wanted
        .iter()
        .filter_map(|symbol| units_by_symbol.get(&symbol.name))
        .flatten()
        .collect();
    if !symbols.header_stems.is_empty() {
        let all_units = units_by_symbol.values().flatten();
        candidates.extend(all_units.filter(|unit| symbols.has_header_of(unit)));
    }
    candidates.sort();
    candidates.dedup();
    candidates.retain(|unit| {
        let is_same_language = !is_plain_c(search) || unit.ends_with(".c");
        !search.contains(unit) && search.can_use(unit) && is_same_language
    });

    // Of `stack.c` and `stack_old.c`, the first is meant.
    candidates.sort_by_key(|unit| (!symbols.has_header_of(unit), unit.len()));
    candidates
        .into_iter()
        .find(|unit| is_needed(search, symbols, unit))
        .cloned()
}

fn is_needed(search: &ImportSearch, symbols: &Symbols, unit: &str) -> bool {
    let outline = COutline::of(&search.sources.text(unit));
    let is_wanted = |symbol: &Symbol| {
        !symbol.is_private && symbols.wanted.iter().any(|wanted| symbol.satisfies(wanted))
    };
    if outline.defined.iter().any(is_wanted) {
        return true;
    }

    let may_add_overloads = search.request.is_project && !is_plain_c(search);
    may_add_overloads && symbols.has_header_of(unit) && !is_stem_taken(search, unit)
}

/// Returns whether a file with the stem of `unit` is already being compiled.
fn is_stem_taken(search: &ImportSearch, unit: &str) -> bool {
    let has_same_stem = |name: &str| stem(name) == stem(unit);
    has_same_stem(search.request.name)
        || search.found.compiled.iter().any(|name| has_same_stem(name))
}
