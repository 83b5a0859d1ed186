//! Finds the files of a program whose language does not import by path.

use super::search::{ImportSearch, project_top};
use crate::course::language::Family;
use crate::source::syntax::shape::SourceKind;
use crate::text::names;

/// Adds a project's other sources that are no programs themselves, as its own build would.
pub fn add_project_sources(search: &mut ImportSearch) {
    let request = search.request;
    if !request.is_project {
        return;
    }
    let sources = search.sources;
    let main_folder = search.main_folder();
    let (_, extension) = names::split_ending(request.name);
    let above_src = match main_folder.rfind("src/") {
        Some(start) => main_folder[..start].trim_end_matches('/'),
        None => main_folder,
    };

    for name in sources.folder.under(project_top(above_src)) {
        let is_same_language = names::split_ending(name).1 == extension;
        // Go builds one folder at a time.
        let is_other_package = request.family == Family::Go && names::folder(name) != main_folder;
        let is_test = name.ends_with("_test.go") || name.contains("src/test/");
        if !is_same_language || is_other_package || is_test || !search.can_use(name) {
            continue;
        }

        let kind = sources.shape(name, request.family).kind;
        let lacks_main = matches!(kind, SourceKind::Definitions | SourceKind::MissingMain);
        if lacks_main && search.add(name) {
            search.found.compiled.insert(name.to_owned());
        }
    }
}

/// Adds the neighbours that a `#!` script names, and the classes beside it if it starts `java`.
pub fn add_files_named_by_script(search: &mut ImportSearch) {
    let text = search.request.text;
    if !text.starts_with("#!") {
        return;
    }
    let folder = search.main_folder();
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || "/\"'`;()<>|&=:".contains(c))
        .collect();

    for word in &words {
        if let Some(name) = names::join(folder, word)
            && search.can_use(&name)
        {
            search.add(&name);
        }
    }
    if words.contains(&"java") {
        for name in search.sources.folder.inside(folder) {
            if name.ends_with(".class") && search.can_use(name) {
                search.add(name);
            }
        }
    }
}
