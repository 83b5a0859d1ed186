//! The files that go into one build: decoded, and named as the language needs them.

use super::companions::{self, without_coding_line};
use super::java_outline::Outline;
use crate::base::{blob::Blob, names, skip::Skip};
use crate::course::language::{Family, Language};
use crate::course::{LARGEST_EXECUTABLE, Source};

#[derive(Clone)]
pub struct Unit {
    /// The main file's name. It does not depend on the user's, so equal sources share a build.
    pub entry: String,
    pub text: String,
    pub companions: Vec<(String, Blob)>,
    /// The companions that the compiler must be told about.
    pub compiled_too: Vec<String>,
    /// Java's main class.
    pub class: String,
}

impl Unit {
    /// Reads a source with what it needs, if that is at most `most` bytes of text.
    pub fn read(source: &Source, language: &Language, mut most: u64) -> Result<Self, Skip> {
        let mut text = companions::text_of(&source.name, source.content(), &mut most)?;
        if source.whole.is_some() {
            return Self::of_folder(source, language, text, most.max(LARGEST_EXECUTABLE));
        }
        let companions = companions::gather(source, language.family, &text, most)?;
        let ending = names::split_ending(&source.name).1;
        let ending = match language.family {
            // CommonJS, whatever `package.json` lies above the cache.
            Family::Javascript if ending != "mjs" => "cjs",
            Family::Javascript => "mjs",
            _ => &language.extensions[0],
        };
        let mut stem = "main".to_owned();
        let mut class = String::new();
        match language.family {
            Family::Java => {
                let outline = Outline::of(&text);
                stem = outline.file_stem();
                class = outline.main_class();
            }
            Family::Python => text = without_coding_line(&text),
            _ => {}
        }
        let folder = if companions.is_empty() { "" } else { names::folder(&source.name) };
        let mut entry = format!("{folder}/{stem}.{ending}").trim_start_matches('/').to_owned();
        if companions.iter().any(|(name, _)| *name == entry) {
            entry.clone_from(&source.name);
        }
        Ok(Self { entry, text, companions, compiled_too: Vec::new(), class })
    }

    /// Reads a program that is a whole folder. Every file keeps its name, since the others may refer to it.
    fn of_folder(source: &Source, language: &Language, text: String, most: u64) -> Result<Self, Skip> {
        let is_source = |name: &str| {
            let ending = names::split_ending(name).1;
            language.extensions.iter().any(|own| own == ending) || ending == names::split_ending(&source.name).1
        };
        let mut entry = source.within(&source.name).to_owned();
        let mut companions = companions::pinned(source.whole_files(), most)?;
        companions.retain(|(name, _)| *name != entry);
        let mut class = String::new();
        if language.family == Family::Java {
            let outline = Outline::of(&text);
            class = outline.main_class();
            entry = format!("entry/{}.java", outline.file_stem());
        }
        let text = if language.family == Family::Python { without_coding_line(&text) } else { text };
        let compiled_too = companions.iter().map(|(name, _)| name.clone()).filter(|name| is_source(name)).collect();
        Ok(Self { entry, text, companions, compiled_too, class })
    }

    pub fn files(&self) -> Vec<(String, Blob)> {
        let main = (self.entry.clone(), self.text.clone().into());
        self.companions.iter().cloned().chain([main]).collect()
    }
}

/// Puts the user's own file name where messages have the one that it was built under.
pub fn rename_entry(messages: &str, entry: &str, name: &str) -> String {
    // Kotlin and Java stack traces give the bare name.
    let (bare, name) = (names::file_name(entry), names::file_name(name));
    messages.replace(&format!("./{entry}"), entry).replace(entry, bare).replace(bare, name)
}
