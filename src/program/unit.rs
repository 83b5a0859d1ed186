//! The files that go into one build: decoded, and named as the language needs them.

use std::collections::BTreeMap;

use super::languages::standard_header;
use super::reading;
use super::reading::without_coding_line;
use crate::course::language::{Family, Language};
use crate::course::{LARGEST_EXECUTABLE, LIBRARIES, Source};
use crate::error::skip::Skip;
use crate::files::blob::Blob;
use crate::source;
use crate::source::{JavaOutline, Parts};
use crate::text::names;

#[derive(Clone, Default)]
pub struct Unit {
    /// The main file's name. Where it can, it does not depend on the user's, so that equal sources share a build.
    pub entry: String,
    pub text: String,
    pub companions: BTreeMap<String, Blob>,
    /// The companions that the compiler must be told about.
    pub compiled_too: Vec<String>,
    /// The name that the member's own file is built under. It is the main file unless a driver is.
    pub own: String,
    /// The file that an interpreter is started on, where that is not the main file.
    pub launcher: Option<String>,
    /// Java's main class, with any arguments that it needs.
    pub class: Vec<String>,
    /// The name and the root file of a Rust library that is built first.
    pub library: Option<(String, String)>,
    /// The version of the language that the project asks for.
    pub standard: Option<String>,
    /// The folders that Python imports from, besides the main file's.
    pub search_path: Vec<String>,
    /// The package that Python's main file is run in.
    pub package: String,
}

impl Unit {
    /// Reads a source with what it needs, if that is at most `most` bytes of text.
    pub fn read(source: &Source, language: &Language, mut most: u64) -> Result<Self, Skip> {
        let main = source.main_file();
        let text = reading::text_of(main, &source.folder.files[main], &mut most)?;
        let parts = source::of(source, language, &text);
        let most = if source.whole.is_some() {
            most.max(LARGEST_EXECUTABLE)
        } else {
            most
        };
        Self::of_parts(source, language, text, &parts, most)
    }

    /// Reads a source as a judge that takes one file would.
    pub fn read_alone(source: &Source, language: &Language, mut most: u64) -> Result<Self, Skip> {
        let text = reading::text_of(&source.name, source.content(), &mut most)?;
        Self::of_parts(source, language, text, &Parts::none(&source.name), most)
    }

    fn of_parts(
        source: &Source,
        language: &Language,
        text: String,
        parts: &Parts,
        mut most: u64,
    ) -> Result<Self, Skip> {
        let local = |name: &str| names::below(name, &parts.root).unwrap_or(name).to_owned();
        let decoded = |text: String| {
            if language.family == Family::Python {
                without_coding_line(&text)
            } else {
                text
            }
        };
        let mut unit = Self {
            text: decoded(text),
            standard: parts.standard.clone(),
            ..Self::default()
        };
        for name in &parts.files {
            let (content, mut built_as) = (&source.folder.files[name], local(name));
            let content = if !is_text(name, language) {
                reading::take(name, content, &mut most)?
            } else if let Some((new_name, text)) = parts.rewritten.get(name) {
                built_as = local(new_name);
                // Two files may each have a public class of one name, in different packages.
                while unit.companions.contains_key(&built_as) {
                    built_as = format!("other/{built_as}");
                }
                reading::take(name, &text.clone().into(), &mut most)?
            } else {
                decoded(reading::text_of(name, content, &mut most)?).into()
            };
            unit.compiled_too
                .extend(parts.compiled.contains(name).then(|| built_as.clone()));
            if *name == source.name {
                unit.own.clone_from(&built_as);
            }
            unit.companions.insert(built_as, content);
        }
        for (place, header) in &parts.forwards {
            let up = "../".repeat(place.matches('/').count());
            unit.companions
                .entry(place.clone())
                .or_insert_with(|| format!("#include \"{up}{}\"\n", local(header)).into());
        }
        let sources = unit
            .companions
            .keys()
            .filter(|name| is_text(name, language))
            .map(|name| unit.text_of(name));
        let header =
            standard_header::wanted_by(language, [unit.text.clone()].into_iter().chain(sources));
        unit.companions.extend(header);
        unit.library = parts
            .library
            .as_ref()
            .map(|(name, root)| (name.clone(), local(root)));
        unit.search_path = parts
            .search_path
            .iter()
            .chain(&parts.package_root)
            .map(|folder| local(folder))
            .collect();
        let home = names::folder(source.main_file());
        unit.package = parts
            .package_root
            .as_ref()
            .and_then(|root| names::below(home, root))
            .unwrap_or("")
            .replace('/', ".");
        unit.name_entry(&local(source.main_file()), language, parts.keeps_name);
        Ok(unit)
    }

    fn name_entry(&mut self, given: &str, language: &Language, keeps_name: bool) {
        let (mut stem, mut ending) = ("main".to_owned(), language.extensions[0].as_str());
        match (language.family, names::split_ending(given).1) {
            (Family::Java, _) => {
                let outline = JavaOutline::of(&self.text);
                (stem, self.class) = (outline.file_stem(), vec![outline.main_class()]);
            }
            (Family::Javascript, _) if ending == "ts" => {}
            (Family::Javascript, given) => {
                ending = if given == "mjs" || source::is_module(&self.text) {
                    "mjs"
                } else {
                    "cjs"
                }
            }
            _ => {}
        }
        let usual = format!("{}/{stem}.{ending}", names::folder(given))
            .trim_start_matches('/')
            .to_owned();
        self.entry = match (language.family, self.companions.contains_key(&usual)) {
            (Family::Java, true) => format!("entry/{usual}"),
            (Family::Java, false) => usual,
            (_, is_taken) if is_taken || keeps_name => given.to_owned(),
            _ => usual,
        };
        if self.own.is_empty() {
            self.own.clone_from(&self.entry);
        }
    }

    pub fn files(&self) -> Vec<(String, Blob)> {
        let main = (self.entry.clone(), self.text.clone().into());
        self.companions.clone().into_iter().chain([main]).collect()
    }

    /// Returns the text of one of its files.
    pub fn text_of(&self, name: &str) -> String {
        match self.companions.get(name) {
            Some(content) => {
                String::from_utf8_lossy(&content.read().unwrap_or_default()).into_owned()
            }
            None => self.text.clone(),
        }
    }
}

/// Returns whether a file is source code, and not data that has to stay byte for byte.
fn is_text(name: &str, language: &Language) -> bool {
    let ending = names::split_ending(name).1.to_lowercase();
    language.extensions.contains(&ending)
        || (language.family == Family::C && (ending == "c" || LIBRARIES.contains(&ending.as_str())))
}

/// Puts the user's own file name where messages have the one that it was built under.
pub fn rename_entry(messages: &str, entry: &str, name: &str) -> String {
    // Kotlin and Java stack traces give the bare name.
    let (bare, name) = (names::file_name(entry), names::file_name(name));
    let messages = messages
        .replace(&format!("./{entry}"), entry)
        .replace(entry, bare);
    let mut pieces = messages.split(bare);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let is_part_of_another = text.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        text + if is_part_of_another { bare } else { name } + piece
    })
}
