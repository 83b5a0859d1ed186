//! Combines a member's files with those that the problem includes, and finds the driver among them.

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

/// What matters about one source file for joining it to others.
struct Module<'a> {
    name: &'a str,
    content: &'a Blob,
    shape: SourceShape,
    defined: Vec<String>,
    /// The words outside its comments.
    words: HashSet<String>,
}

impl<'a> Module<'a> {
    /// Reads a file, if it is a source in `language`.
    fn read(name: &'a str, content: &'a Blob, language: &Language) -> Option<Self> {
        let (_, extension) = names::split_ending(name);
        if !language.extensions.iter().any(|known| known == extension) {
            return None;
        }

        let text = text_file::read(content).unwrap_or_default();
        let words = tokens::pieces(&text, language.family)
            .filter(|(kind, _)| *kind != TokenKind::Comment)
            .flat_map(|(_, token)| text::identifiers(token))
            .map(str::to_owned)
            .collect();
        Some(Self {
            name,
            content,
            shape: SourceShape::of(&text, language.family),
            defined: source::definitions(&text, language.family),
            words,
        })
    }

    fn stem(&self) -> &'a str {
        names::split_ending(names::file_name(self.name)).0
    }

    /// Counts the things that it defines and `user` uses, except those that `included` define too.
    fn count_needed_by(&self, user: &Self, included: &[Self]) -> usize {
        self.defined
            .iter()
            .filter(|name| user.words.contains(*name))
            .filter(|name| !included.iter().any(|module| module.defined.contains(name)))
            .count()
    }
}

/// The problem's included files, as they are laid over one member's.
struct Overlay<'a> {
    included: &'a [(String, Blob)],
    /// The member's main file. The included files go into its folder.
    main_file: &'a str,
    family: Family,
    /// The stems under which a driver may import the member's file.
    aliases: [&'a str; 3],
}

/// Returns `source` as one program with the `included` files of the problem `id`. An included file
/// replaces the member's file of the same name.
pub fn with_included(
    source: &Source,
    language: &Language,
    included: &[(String, Blob)],
    id: &str,
) -> Source {
    let (main_file, own_files) = source::files_of(source, language);
    let overlay = Overlay {
        included,
        main_file: &main_file,
        family: language.family,
        aliases: [id, "solution", "submission"],
    };

    let own_modules: Vec<_> = own_files
        .iter()
        .filter(|(name, _)| !overlay.replaces(name) || **name == main_file)
        .filter_map(|(name, content)| Module::read(name, content, language))
        .collect();
    let included_modules: Vec<_> = included
        .iter()
        .filter_map(|(name, content)| Module::read(name, content, language))
        .collect();
    let driver = overlay.find_driver(&included_modules, &own_modules);

    // The member's file is the one that has the most of what the driver needs.
    let count_needed = |module: &Module| match driver {
        Some(driver) => module.count_needed_by(driver, &included_modules),
        None => 0,
    };
    let member_module = own_modules.iter().rev().max_by_key(|module| {
        let is_kept = !overlay.replaces(module.name);
        (count_needed(module), is_kept, module.name == main_file)
    });

    let mut files = overlay.merge(&own_files);
    let mut name = member_module
        .map_or(&*main_file, |module| module.name)
        .to_owned();
    if let Some(driver) = driver
        && let Some(member_module) = member_module
    {
        name = overlay.name_for_driver(member_module, driver, &mut files);

        // The member's main file may have been replaced, and yet define something that is needed.
        let replaced_but_needed = own_modules.iter().find(|module| {
            overlay.replaces(module.name)
                && module.name != member_module.name
                && count_needed(module) > 0
        });
        if let Some(module) = replaced_but_needed {
            files
                .entry(overlay.spare_name())
                .or_insert_with(|| module.content.clone());
        }
    }
    if overlay.replaces(&name) {
        name = overlay.beside_main(names::file_name(&name));
    }

    let root = source.folder.root.clone();
    Source {
        folder: Arc::new(Folder { root, files }),
        name,
        whole: Some(String::new()),
        start: match driver {
            Some(driver) => Start::Driver(overlay.beside_main(driver.name)),
            None => source.start.clone(),
        },
        ..source.clone()
    }
}

impl Overlay<'_> {
    fn beside_main(&self, name: &str) -> String {
        names::join(names::folder(self.main_file), name).unwrap_or_default()
    }

    /// Returns the path that the member's main file would have with another stem.
    fn main_file_with_stem(&self, stem: &str) -> String {
        let (_, extension) = names::split_ending(self.main_file);
        self.beside_main(&format!("{stem}.{extension}"))
    }

    /// Returns the name for a member's file that is needed although its own name is taken.
    fn spare_name(&self) -> String {
        self.main_file_with_stem("submission")
    }

    /// Returns whether an included file replaces the member's file at `path`. The file name is
    /// enough, because a project may keep its copy of the teacher's header in another folder.
    fn replaces(&self, path: &str) -> bool {
        self.included
            .iter()
            .any(|(name, _)| name == names::file_name(path) || self.beside_main(name) == path)
    }

    fn merge(&self, own_files: &BTreeMap<String, Blob>) -> BTreeMap<String, Blob> {
        let mut files = own_files.clone();
        files.retain(|path, _| !self.replaces(path));
        for (name, content) in self.included {
            files.insert(self.beside_main(name), content.clone());
        }
        files
    }

    /// Returns the included source at which the program starts.
    fn find_driver<'m>(&self, included: &'m [Module], own: &[Module]) -> Option<&'m Module<'m>> {
        let member_has_main = self.family != Family::C
            && own.iter().any(|module| {
                module.name == self.main_file && module.shape.kind == SourceKind::Program
            });

        let is_driver = |candidate: &&Module| {
            let stem = candidate.stem().trim_matches('_').to_lowercase();
            if stem == "main" || stem == "driver" {
                return true;
            }
            let shape = candidate.shape;
            if shape.kind != SourceKind::Program || !(shape.reads || shape.prints) {
                return false;
            }

            // It may be a library that tests itself. So it has to use the member's code and not be
            // used by it, unless nothing else could start the program.
            let uses_members_code = own
                .iter()
                .any(|module| module.count_needed_by(candidate, included) > 0)
                || self
                    .aliases
                    .iter()
                    .any(|alias| candidate.words.contains(*alias));
            let is_used_by_member = own
                .iter()
                .any(|module| module.words.contains(candidate.stem()));
            !member_has_main || (uses_members_code && !is_used_by_member)
        };
        included
            .iter()
            .filter(is_driver)
            .min_by_key(|driver| !source::has_main_name(driver.name))
    }

    /// Puts the member's module into `files` under the name by which the driver imports it, whatever
    /// the member called it, and returns that name.
    fn name_for_driver(
        &self,
        module: &Module,
        driver: &Module,
        files: &mut BTreeMap<String, Blob>,
    ) -> String {
        let is_replaced = self.replaces(module.name);
        let has_right_name = !is_replaced
            && driver.words.contains(module.stem())
            && !source::has_main_name(module.name);
        if has_right_name {
            return module.name.to_owned();
        }

        let imported_name = self
            .aliases
            .iter()
            .filter(|stem| driver.words.contains(**stem))
            .map(|stem| self.main_file_with_stem(stem))
            .find(|name| !files.contains_key(name));
        let new_name = match imported_name {
            Some(name) => name,
            None if is_replaced => self.spare_name(),
            None => return module.name.to_owned(),
        };

        // A script keeps its own name too, since the member's other modules may import it by that.
        let is_script = matches!(self.family, Family::Python | Family::Javascript);
        if !is_replaced && !is_script {
            files.remove(module.name);
        }
        files.insert(new_name.clone(), module.content.clone());
        new_name
    }
}
