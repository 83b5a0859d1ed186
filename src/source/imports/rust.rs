//! Finds a Rust program's modules, and in a Cargo project its library and its edition.

use super::search::{Gathering, project_top};
use crate::course::language::Family;
use crate::source::syntax::tokens;
use crate::text::names;

const MANIFEST: &str = "Cargo.toml";

pub fn gather(gathering: &mut Gathering) {
    let library = read_manifest(gathering);
    while let Some((asker, text)) = gathering.next() {
        let (folder, (own_folder, _)) = (names::folder(&asker), names::split_ending(&asker));
        let code = tokens::of(&text, Family::Rust);
        for at in 0..code.len() {
            match code[at..] {
                ["mod", module, ";", ..] => {
                    let files = [format!("{module}.rs"), format!("{module}/mod.rs")];
                    // The modules of `a.rs` lie in `a/`, unless it is the root of a crate.
                    let places = [own_folder, folder]
                        .into_iter()
                        .skip(usize::from(asker == gathering.request.name));
                    let mut places =
                        places.flat_map(|place| files.iter().map(move |file| (place, file)));
                    let _found = places.find_map(|(place, file)| gathering.take_at(place, file));
                }
                ["[", "path", "=", path, ..]
                | [
                    "include" | "include_str" | "include_bytes",
                    "!",
                    "(",
                    path,
                    ..,
                ] => {
                    let _found =
                        tokens::unquoted(path).and_then(|path| gathering.take_at(folder, path));
                }
                [word, ":", ":", ..] | ["crate", word, ";", ..] => {
                    if let Some((name, root)) = library.as_ref().filter(|(name, _)| name == word) {
                        gathering.take(root);
                        gathering.parts.library = Some((name.clone(), root.clone()));
                    }
                }
                _ => {}
            }
        }
    }
}

/// Takes the project's manifest if it has one, and returns the name and the root file of its library.
fn read_manifest(gathering: &mut Gathering) -> Option<(String, String)> {
    let top = project_top(gathering.home());
    let name = names::join(top, MANIFEST)
        .filter(|name| top != gathering.home() && gathering.can_use(name))?;
    let manifest: toml::Table = gathering.pool.text(&name).parse().ok()?;
    let value = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
    gathering.keep(&name);
    gathering.parts.standard = value("package", "edition").map(str::to_owned);
    let root = names::join(top, value("lib", "path").unwrap_or("src/lib.rs"))
        .filter(|root| gathering.can_use(root))?;
    Some((
        value("lib", "name")
            .or(value("package", "name"))?
            .replace('-', "_"),
        root,
    ))
}
