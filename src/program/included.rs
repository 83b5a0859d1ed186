//! Lays the files that a problem includes over a member's, and finds the driver among them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::course::language::{Family, Language};
use crate::course::{Folder, Source, Start};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::TokenKind;
use crate::source::{SourceKind, SourceShape};
use crate::text::names;
use crate::{source, text};

/// One source, as far as it matters for joining it to others.
struct Piece<'a> {
    name: &'a str,
    content: &'a Blob,
    shape: SourceShape,
    defined: Vec<String>,
    /// The words outside its comments.
    words: HashSet<String>,
}

impl<'a> Piece<'a> {
    fn all(files: impl Iterator<Item = (&'a String, &'a Blob)>, language: &Language) -> Vec<Self> {
        let is_source = |name: &str| {
            language
                .extensions
                .iter()
                .any(|own| own == names::split_ending(name).1)
        };
        let piece = |(name, content): (&'a String, &'a Blob)| {
            let (text, family) = (
                text_file::read(content).unwrap_or_default(),
                language.family,
            );
            let code =
                tokens::pieces(&text, family).filter(|(kind, _)| *kind != TokenKind::Comment);
            let words = code.flat_map(|(_, piece)| text::identifiers(piece));
            let (shape, defined) = (
                SourceShape::of(&text, family),
                source::definitions(&text, family),
            );
            Self {
                name,
                content,
                shape,
                defined,
                words: words.map(str::to_owned).collect(),
            }
        };
        files
            .filter(|(name, _)| is_source(name))
            .map(piece)
            .collect()
    }

    fn stem(&self) -> &'a str {
        names::split_ending(names::file_name(self.name)).0
    }

    /// Returns how many things it defines that `user` uses, and that none of the `included` sources has.
    fn offers(&self, user: &Self, included: &[Self]) -> usize {
        let is_missing =
            |name: &&String| included.iter().all(|piece| !piece.defined.contains(name));
        self.defined
            .iter()
            .filter(|name| user.words.contains(*name))
            .filter(is_missing)
            .count()
    }
}

/// Returns `source` as one program with the `included` files of the problem `id`, which win over its own.
pub fn with_included(
    source: &Source,
    language: &Language,
    included: &[(String, Blob)],
    id: &str,
) -> Source {
    let (given, own_files) = source::files_of(source, language);
    let (home, ending) = (names::folder(&given), names::split_ending(&given).1);
    let beside = |name: &str| names::join(home, name).unwrap_or_default();
    // A project may keep its copy of the teacher's header in another folder.
    let is_kept = |name: &str| {
        included
            .iter()
            .all(|(theirs, _)| theirs != names::file_name(name) && beside(theirs) != name)
    };
    let kept = own_files
        .iter()
        .filter(|(name, _)| is_kept(name))
        .map(|(name, it)| (name.clone(), it.clone()));
    let mut files: BTreeMap<_, _> = kept
        .chain(included.iter().map(|(name, it)| (beside(name), it.clone())))
        .collect();

    let own = Piece::all(
        own_files
            .iter()
            .filter(|(name, _)| is_kept(name) || **name == given),
        language,
    );
    let theirs = Piece::all(
        included.iter().map(|(name, content)| (name, content)),
        language,
    );
    let aliases = [id, "solution", "submission"];
    let driver = driver_among(&theirs, &own, &given, &aliases, language.family);
    // The member's file is the one that has the most of what the driver needs.
    let offers = |piece: &Piece| driver.map_or(0, |driver| piece.offers(driver, &theirs));
    let chosen = own
        .iter()
        .rev()
        .max_by_key(|piece| (offers(piece), is_kept(piece.name), piece.name == given));
    let mut name = chosen.map_or(given.as_str(), |piece| piece.name).to_owned();
    if let Some((driver, chosen)) = driver.zip(chosen) {
        let spare = beside(&format!("submission.{ending}"));
        // The driver knows that file by one name, whatever they called it.
        let is_known = is_kept(chosen.name)
            && driver.words.contains(chosen.stem())
            && !source::has_main_name(&name);
        let asked = aliases
            .iter()
            .filter(|stem| !is_known && driver.words.contains(**stem));
        let alias = asked
            .map(|stem| beside(&format!("{stem}.{ending}")))
            .find(|name| !files.contains_key(name));
        if let Some(alias) = alias.or_else(|| (!is_kept(chosen.name)).then(|| spare.clone())) {
            // Their other modules may still import it by its own name.
            let is_script = matches!(language.family, Family::Python | Family::Javascript);
            files.retain(|name, _| name != chosen.name || !is_kept(name) || is_script);
            files.insert(alias.clone(), chosen.content.clone());
            name = alias;
        }
        if let Some(main) = own
            .iter()
            .find(|it| !is_kept(it.name) && it.name != chosen.name && offers(it) > 0)
        {
            files.entry(spare).or_insert_with(|| main.content.clone());
        }
    }
    Source {
        folder: Arc::new(Folder {
            root: source.folder.root.clone(),
            files,
        }),
        name: if is_kept(&name) {
            name
        } else {
            beside(names::file_name(&name))
        },
        whole: Some(String::new()),
        start: driver.map_or_else(
            || source.start.clone(),
            |driver| Start::Driver(beside(driver.name)),
        ),
        ..source.clone()
    }
}

/// Returns the included source at which the program starts. One that has no such name may be a library that tries
/// itself out, so it has to use the member's code, unless nothing else could start.
fn driver_among<'a>(
    included: &'a [Piece],
    own: &[Piece],
    main: &str,
    aliases: &[&str],
    family: Family,
) -> Option<&'a Piece<'a>> {
    let has_start = family != Family::C
        && own
            .iter()
            .any(|it| it.name == main && it.shape.kind == SourceKind::Program);
    let is_driver = |piece: &&Piece| {
        let starts =
            piece.shape.kind == SourceKind::Program && (piece.shape.reads || piece.shape.prints);
        let uses_theirs = own.iter().any(|it| it.offers(piece, included) > 0)
            || aliases.iter().any(|alias| piece.words.contains(*alias));
        let is_used = own.iter().any(|it| it.words.contains(piece.stem()));
        ["main", "driver"].contains(&piece.stem().trim_matches('_').to_lowercase().as_str())
            || (starts && (!has_start || (uses_theirs && !is_used)))
    };
    included
        .iter()
        .filter(is_driver)
        .min_by_key(|piece| !source::has_main_name(piece.name))
}
