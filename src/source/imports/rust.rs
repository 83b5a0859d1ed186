//! Finds a Rust program's modules, and in a Cargo project its library and its edition.

use super::search::{ImportSearch, RustLibrary, project_top};
use crate::course::language::Family;
use crate::source::syntax::tokens;
use crate::text::names;

const MANIFEST: &str = "Cargo.toml";

pub fn follow_imports(search: &mut ImportSearch) {
    let library = read_manifest(search);
    while let Some((importer, text)) = search.next_file() {
        let code = tokens::of(&text, Family::Rust);
        for index in 0..code.len() {
            match code[index..] {
                ["mod", module, ";", ..] => follow_module(search, &importer, module),
                ["[", "path", "=", literal, ..] => follow_literal(search, &importer, literal),
                [name, "!", "(", literal, ..] if is_include_macro(name) => {
                    follow_literal(search, &importer, literal);
                }
                [crate_name, ":", ":", ..] | ["crate", crate_name, ";", ..] => {
                    if let Some(library) = &library
                        && library.name == crate_name
                    {
                        search.follow(&library.root_file);
                        search.found.library = Some(library.clone());
                    }
                }
                _ => {}
            }
        }
    }
}

fn is_include_macro(name: &str) -> bool {
    matches!(name, "include" | "include_str" | "include_bytes")
}

fn follow_module(search: &mut ImportSearch, importer: &str, module: &str) {
    let files = [format!("{module}.rs"), format!("{module}/mod.rs")];
    // The modules of `a.rs` lie in `a/`, unless it is the root of a crate.
    let (own_folder, _) = names::split_ending(importer);
    if importer != search.request.name && search.follow_first(own_folder, &files) {
        return;
    }
    search.follow_first(names::folder(importer), &files);
}

fn follow_literal(search: &mut ImportSearch, importer: &str, literal: &str) {
    if let Some(path) = tokens::unquoted(literal) {
        search.follow_path(names::folder(importer), path);
    }
}

/// Adds the project's manifest if it has one, and returns the project's library if it has one.
fn read_manifest(search: &mut ImportSearch) -> Option<RustLibrary> {
    let top = project_top(search.main_folder());
    let path = names::join(top, MANIFEST)?;
    if top == search.main_folder() || !search.can_use(&path) {
        return None;
    }
    let manifest: toml::Table = search.sources.text(&path).parse().ok()?;
    let setting = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
    search.add(&path);
    search.found.standard = setting("package", "edition").map(str::to_owned);

    let root_file = names::join(top, setting("lib", "path").unwrap_or("src/lib.rs"))?;
    if !search.can_use(&root_file) {
        return None;
    }
    let name = setting("lib", "name").or(setting("package", "name"))?;
    Some(RustLibrary {
        name: name.replace('-', "_"),
        root_file,
    })
}
