//! Finds the parts of a source that is about to be built.

use std::collections::BTreeMap;

use super::by_language::gather;
use super::pool::Pool;
use super::search::{Parts, PartsRequest};
use crate::course::Source;
use crate::course::formats::test_files::is_test_file;
use crate::course::language::{Family, Language};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::source::syntax::c_outline::COutline;
use crate::source::syntax::java_outline::JavaOutline;
use crate::text::names;

/// Returns the parts of a source whose main file has this `text`.
pub fn of(source: &Source, language: &Language, text: &str) -> Parts {
    let name = source.main_file();
    if source.folder.files.len() == 1 && source.whole.is_none() {
        return Parts::none(name);
    }
    let pool = Pool::new(&source.folder);
    // A solution in a problem's folder must not be able to include the answers.
    let may_use = |name: &str| {
        source.whole.as_ref().map_or_else(
            || !is_test_file(name),
            |whole| names::is_within(name, whole),
        )
    };
    let is_project = source.is_project || source.whole.is_some();
    let mut parts = gather(
        &pool,
        PartsRequest {
            name,
            text,
            family: language.family,
            is_project,
            may_use: &may_use,
        },
    );
    if let Some(whole) = &source.whole {
        add_the_rest(&mut parts, &pool, source, whole, language, text);
    }
    parts
}

/// Adds the files of a whole folder that nothing asks for. Its sources are compiled, unless they would clash.
fn add_the_rest(
    parts: &mut Parts,
    pool: &Pool,
    source: &Source,
    whole: &str,
    language: &Language,
    text: &str,
) {
    let main = source.main_file();
    let types = |text: &str| {
        JavaOutline::of(text)
            .types
            .into_iter()
            .map(|it| it.name)
            .collect::<Vec<_>>()
    };
    let included = |name: &str| {
        COutline::of(&pool.text(name))
            .includes
            .into_iter()
            .map(|(path, _)| path)
    };
    let clashes = |name: &str| match language.family {
        Family::Java => types(&pool.text(name))
            .iter()
            .any(|it| types(text).contains(it)),
        Family::C => source
            .folder
            .under(whole)
            .flat_map(included)
            .any(|path| names::file_name(&path) == names::file_name(name)),
        // An interpreter finds its modules by itself.
        Family::Python => true,
        _ => false,
    };
    let is_source = |name: &str| {
        let ending = names::split_ending(name).1;
        language.extensions.iter().any(|own| own == ending) || ending == names::split_ending(main).1
    };
    for name in source.folder.under(whole).filter(|name| *name != main) {
        if parts.files.insert(name.to_owned()) && is_source(name) && !clashes(name) {
            parts.compiled.insert(name.to_owned());
        }
    }
    if !names::is_within(whole, &parts.root) {
        whole.clone_into(&mut parts.root);
    }
    parts.keeps_name = true;
}

/// Returns a source's name and all its files, by their names within the least folder that they need.
pub fn files_of(source: &Source, language: &Language) -> (String, BTreeMap<String, Blob>) {
    let mut parts = of(
        source,
        language,
        &text_file::read(source.content()).unwrap_or_default(),
    );
    // A project may hold files that only a driver asks for.
    if source.is_project {
        parts = Parts {
            files: source.folder.files.keys().cloned().collect(),
            ..Parts::default()
        };
    }
    let local = |name: &str| names::below(name, &parts.root).unwrap_or(name).to_owned();
    let files = parts
        .files
        .iter()
        .chain([&source.name])
        .map(|name| (local(name), source.folder.files[name].clone()));
    (local(&source.name), files.collect())
}
