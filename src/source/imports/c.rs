//! Finds a C or C++ program's headers, and the other units that define what it only declares.

use std::collections::{BTreeMap, HashMap};

use super::pool::is_c_unit;
use super::search::{Gathering, project_top};
use crate::source::syntax::c_outline::{COutline, Symbol};
use crate::text::names;

/// In angle brackets these are the library's, whatever a member calls a header of their own.
const LIBRARY: &str = "assert ctype errno float limits math memory search signal stdbool stddef stdint stdio stdlib \
    string time unistd";

/// What the files that have been taken so far offer to the linker, and ask of it.
#[derive(Default)]
struct Symbols {
    defined: HashMap<String, Vec<Symbol>>,
    wanted: Vec<Symbol>,
    /// The stems of the headers. A unit of the same stem belongs to one, even if all it adds is overloads.
    headers: Vec<String>,
}

impl Symbols {
    fn defines(&self, wanted: &Symbol) -> bool {
        self.defined
            .get(&wanted.name)
            .is_some_and(|all| all.iter().any(|symbol| symbol.satisfies(wanted)))
    }
}

pub fn gather(gathering: &mut Gathering) {
    let is_plain_c = gathering.request.name.ends_with(".c");
    let mut symbols = Symbols::default();
    loop {
        while let Some((name, text)) = gathering.next() {
            let outline = COutline::of(&text);
            for (path, is_quoted) in &outline.includes {
                let Some(header) = include(gathering, &name, path, *is_quoted) else {
                    continue;
                };
                // A unit that is included must not be compiled again.
                gathering.parts.compiled.remove(&header);
                symbols
                    .headers
                    .extend((!is_c_unit(&header)).then(|| stem(&header).to_owned()));
            }
            symbols.wanted.extend(outline.declared);
            // C lets a function be called without a declaration.
            let called = outline
                .called
                .into_iter()
                .filter(|_| is_plain_c && gathering.request.is_project);
            symbols.wanted.extend(called.map(|name| Symbol {
                name,
                ..Symbol::default()
            }));
            outline
                .defined
                .into_iter()
                .for_each(|it| symbols.defined.entry(it.name.clone()).or_default().push(it));
        }
        let Some(unit) = next_unit(gathering, &mut symbols, is_plain_c) else {
            return;
        };
        gathering.take(&unit);
        gathering.parts.compiled.insert(unit);
    }
}

fn stem(name: &str) -> &str {
    names::split_ending(names::file_name(name)).0
}

/// Takes the file that `asker` includes, as found beside it or by the `-I` that a project's own build would give.
fn include(gathering: &mut Gathering, asker: &str, path: &str, is_quoted: bool) -> Option<String> {
    let (bare, ending) = names::split_ending(path);
    if !is_quoted && (ending.is_empty() || LIBRARY.split_whitespace().any(|known| known == bare)) {
        return None;
    }
    let plain = path.replace('\\', "/");
    let beside = gathering.take_at(names::folder(asker), &plain);
    if beside.is_some() && is_quoted && plain == path && names::nfc(path) == path {
        return beside;
    }
    let header = beside
        .or_else(|| Some((*gathering.search(&names::nfc(&plain), asker).first()?).to_owned()))?;
    gathering.take(&header);
    if let Some(place) = names::join("", path) {
        gathering
            .parts
            .forwards
            .entry(place)
            .or_insert_with(|| header.clone());
    }
    Some(header)
}

/// Returns a unit with no `main` that gives something which is still missing.
fn next_unit(gathering: &Gathering, symbols: &mut Symbols, is_plain_c: bool) -> Option<String> {
    let mut wanted = std::mem::take(&mut symbols.wanted);
    wanted.retain(|symbol| !symbols.defines(symbol));
    symbols.wanted = wanted;
    if symbols.wanted.is_empty() && symbols.headers.is_empty() {
        return None;
    }
    let is_project = gathering.request.is_project;
    let units = gathering.pool.c_units(
        if is_project {
            project_top(gathering.home())
        } else {
            gathering.home()
        },
        is_project,
    );
    let is_open = |name: &&String| {
        !gathering.has(name) && gathering.can_use(name) && (!is_plain_c || name.ends_with(".c"))
    };
    let has_header = |name: &str| symbols.headers.iter().any(|header| header == stem(name));
    let offering = symbols
        .wanted
        .iter()
        .filter_map(|symbol| units.get(&symbol.name))
        .flatten();
    let namesakes = units
        .values()
        .filter(|_| !symbols.headers.is_empty())
        .flatten()
        .filter(|name| has_header(name));
    // Of `stack.c` and `stack_old.c`, the first is meant.
    let ranked: BTreeMap<_, _> = offering
        .chain(namesakes)
        .filter(is_open)
        .map(|name| ((!has_header(name), name.len(), name), name))
        .collect();
    let is_needed = |name: &&String| {
        let mut given = COutline::of(&gathering.pool.text(name)).defined;
        given.retain(|symbol| !symbol.is_private);
        given
            .iter()
            .any(|symbol| symbols.wanted.iter().any(|wanted| symbol.satisfies(wanted)))
            || (has_header(name) && !is_plain_c && is_project && has_no_rival(gathering, name))
    };
    ranked.into_values().find(is_needed).cloned()
}

fn has_no_rival(gathering: &Gathering, unit: &str) -> bool {
    gathering
        .parts
        .compiled
        .iter()
        .map(String::as_str)
        .chain([gathering.request.name])
        .all(|name| stem(name) != stem(unit))
}
