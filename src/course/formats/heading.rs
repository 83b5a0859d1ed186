//! What is known about a problem without loading it.

use std::path::Path;

use crate::course::layout::id_of_folder;
use crate::text;
use crate::text::localized::Localized;
use crate::text::names;

#[derive(Clone, Default)]
pub struct Heading {
    pub id: String,
    /// The titles that file names may use for it.
    pub titles: Vec<String>,
    /// Whether it only adds to the problem of that id.
    pub extends: bool,
    pub call: Option<String>,
}

impl Heading {
    /// Takes the id from a folder's name, and adds the rest of that name to `titles`.
    pub fn of_folder(path: &Path, mut titles: Vec<String>) -> Self {
        let name = names::of_file(path);
        let (id, words) = id_of_folder(&name);
        if !words.is_empty() {
            titles.push(words.to_owned());
        }
        Self {
            id: id.to_owned(),
            titles,
            ..Self::default()
        }
    }
}

/// Returns the title to show in each language. The Korean one is the first with Hangul in it.
pub fn localized_title(title: Option<&String>, aliases: &[String]) -> Localized<String> {
    let korean = title
        .into_iter()
        .chain(aliases)
        .find(|title| title.contains(text::is_hangul));
    Localized {
        en: title.cloned(),
        ko: korean.filter(|korean| Some(*korean) != title).cloned(),
    }
}
