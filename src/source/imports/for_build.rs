//! Finds the dependencies of a source that is about to be built.

use std::collections::BTreeMap;

use super::by_language::gather;
use super::search::{Dependencies, ImportRequest};
use super::source_files::{SourceFiles, code_in};
use crate::course::formats::test_files::is_test_file;
use crate::course::language::{Family, Language};
use crate::course::{LIBRARIES, Source};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::source::syntax::c_outline::COutline;
use crate::source::syntax::java_outline::JavaOutline;
use crate::text::names;

/// Returns the dependencies of a source whose main file has this `text`.
pub fn dependencies_of(source: &Source, language: &Language, text: &str) -> Dependencies {
    let name = source.main_file();
    if source.folder.files.len() == 1 && source.whole.is_none() {
        return Dependencies::none(name);
    }

    let may_use = |name: &str| match &source.whole {
        Some(folder) => names::is_within(name, folder),
        // A solution in a problem's folder must not be able to include the answers.
        None => !is_test_file(name),
    };
    let request = ImportRequest {
        name,
        text,
        family: language.family,
        is_project: source.is_project || source.whole.is_some(),
        may_use: &may_use,
    };
    let sources = SourceFiles::new(&source.folder);
    let mut dependencies = gather(&sources, request);

    if let Some(folder) = &source.whole {
        add_whole_folder(&mut dependencies, &sources, folder, language, request);
    }
    dependencies
}

/// Adds the files of `folder` that nothing imports. Its sources are compiled, unless they would
/// clash with the rest.
fn add_whole_folder(
    dependencies: &mut Dependencies,
    sources: &SourceFiles,
    folder: &str,
    language: &Language,
    main: ImportRequest,
) {
    let (_, main_extension) = names::split_ending(main.name);
    let is_source = |name: &str| {
        let (_, extension) = names::split_ending(name);
        extension == main_extension || language.extensions.iter().any(|known| known == extension)
    };
    let should_compile = |name: &str| match language.family {
        Family::Java => !share_a_java_type(&sources.text(name), main.text),
        Family::C => !is_included(sources, folder, name),
        // An interpreter finds its modules by itself.
        Family::Python => false,
        _ => true,
    };

    for name in sources.folder.under(folder) {
        if name == main.name {
            continue;
        }
        let is_new = dependencies.files.insert(name.to_owned());
        if is_new && is_source(name) && should_compile(name) {
            dependencies.compiled.insert(name.to_owned());
        }
    }

    if !names::is_within(folder, &dependencies.root) {
        dependencies.root = folder.to_owned();
    }
    dependencies.keeps_name = true;
}

fn share_a_java_type(text: &str, other_text: &str) -> bool {
    let other = JavaOutline::of(other_text);
    JavaOutline::of(text)
        .types
        .iter()
        .any(|java_type| other.type_named(&java_type.name).is_some())
}

/// Returns whether any file under `folder` includes a file with the file name of `name`.
fn is_included(sources: &SourceFiles, folder: &str, name: &str) -> bool {
    sources
        .folder
        .under(folder)
        .flat_map(|file| COutline::of(&sources.text(file)).includes)
        .any(|include| names::file_name(&include.path) == names::file_name(name))
}

/// Returns a source's name and all its files. The names are relative to the smallest folder that
/// holds them all.
pub fn files_of(source: &Source, language: &Language) -> (String, BTreeMap<String, Blob>) {
    let dependencies = if source.is_project {
        // A project may hold files that only a driver asks for.
        Dependencies {
            files: source.folder.files.keys().cloned().collect(),
            ..Dependencies::default()
        }
    } else {
        let text = text_file::read(source.content()).unwrap_or_default();
        dependencies_of(source, language, &text)
    };

    let mut files = BTreeMap::new();
    for name in dependencies.files.iter().chain([&source.name]) {
        let content = source.folder.files[name].clone();
        files.insert(dependencies.relative_to_root(name), content);
    }
    (dependencies.relative_to_root(&source.name), files)
}

/// Returns the name and the text of each file of a program that is source code, its main file first.
pub fn code_files(source: &Source, language: Option<&Language>) -> Vec<(String, String)> {
    let Some(language) = language else {
        let name = names::file_name(&source.name).to_owned();
        return Vec::from_iter(code_in(source.content()).map(|text| (name, text)));
    };
    let is_code = |name: &str| {
        let (_, extension) = names::split_ending(name);
        language.extensions.iter().any(|known| known == extension) || LIBRARIES.contains(&extension)
    };

    let (main_name, files) = files_of(source, language);
    let mut texts = Vec::new();
    for (name, content) in files {
        if name == main_name || is_code(&name) {
            texts.extend(code_in(&content).map(|text| (name, text)));
        }
    }
    texts.sort_by_key(|(name, _)| *name != main_name);
    texts
}
