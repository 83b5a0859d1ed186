//! Lays the files that a problem includes over a member's, and finds the driver among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{blob::Blob, names, text};
use crate::course::language::{Family, Language};
use crate::course::{Folder, Source, Start};
use crate::parts::{self, SourceKind, SourceShape};

/// Returns `source` as one program with the `included` files of the problem `id`, which win over its own.
pub fn with_included(source: &Source, language: &Language, included: &[(String, Blob)], id: &str) -> Source {
    let (given, mut files) = parts::files_of(source, language);
    let (home, ending) = (names::folder(&given), names::split_ending(&given).1);
    let beside = |name: &str| names::join(home, name).unwrap_or_default();
    let is_source = |name: &str| language.extensions.iter().any(|own| own == names::split_ending(name).1);
    let read = |content: &Blob| text::read(content).unwrap_or_default();
    let shape = SourceShape::of(&read(source.content()), language.family);
    let is_driver = |(name, content): &&(String, Blob)| {
        let is_named =
            ["main", "driver"].contains(&names::split_ending(name).0.trim_matches('_').to_lowercase().as_str());
        let starts = || {
            let theirs = SourceShape::of(&read(content), language.family);
            theirs.kind == SourceKind::Program && (theirs.reads || theirs.prints)
        };
        is_source(name)
            && (is_named || ((shape.kind != SourceKind::Program || language.family == Family::C) && starts()))
    };
    let driver = included.iter().filter(is_driver).min_by_key(|(name, _)| !parts::has_main_name(name));

    // A project may keep its copy of the teacher's header in another folder.
    files.retain(|name, _| {
        included.iter().all(|(theirs, _)| theirs != names::file_name(name) && beside(theirs) != *name)
    });
    let other = files.keys().find(|name| is_source(name) && !files.contains_key(&given)).cloned();
    let mut files: BTreeMap<_, _> =
        files.into_iter().chain(included.iter().map(|(name, it)| (beside(name), it.clone()))).collect();
    let is_replaced = included.iter().any(|(name, _)| beside(name) == given);
    let mut name = other.clone().unwrap_or_else(|| given.clone());
    if let Some((_, driver)) = driver.filter(|_| other.is_none()) {
        // The driver knows the member's file by one name, whatever they called it.
        let text = read(driver);
        let is_asked_for =
            |stem: &&str| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *stem);
        let mut names = [id, "solution", "submission"]
            .into_iter()
            .filter(is_asked_for)
            .map(|stem| beside(&format!("{stem}.{ending}")));
        let is_known = !is_replaced
            && is_asked_for(&names::split_ending(names::file_name(&given)).0)
            && !parts::has_main_name(&given);
        let alias = names.find(|name| !files.contains_key(name)).filter(|_| !is_known);
        if let Some(alias) = alias.or_else(|| is_replaced.then(|| beside(&format!("submission.{ending}")))) {
            files.retain(|name, _| is_replaced || *name != given);
            files.insert(alias.clone(), source.content().clone());
            name = alias;
        }
    }
    Source {
        folder: Arc::new(Folder { root: source.folder.root.clone(), files }),
        name,
        whole: Some(String::new()),
        start: driver.map_or_else(|| source.start.clone(), |(name, _)| Start::Driver(beside(name))),
        ..source.clone()
    }
}
