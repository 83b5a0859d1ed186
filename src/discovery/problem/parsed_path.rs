//! A file's path as a list of parsed names, with its member's name taken out.

use std::iter;

use crate::course::layout::SUBMISSIONS;
use crate::discovery::path_words::parsed_name::{IdNumber, NamedJudge, ParsedName};
use crate::discovery::path_words::vocabulary::WordClass;
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;
use crate::discovery::scan::file::{FileLocation, OWN_FOLDER, without_txt};
use crate::text::names;

pub struct ParsedPath<'a> {
    /// The file's name without its extension.
    pub stem: &'a str,
    pub name: ParsedName,
    /// The nearest comes first.
    pub folders: Vec<ParsedFolder<'a>>,
    pub member: Option<&'a str>,
    /// Under `submissions/`, names are meant for the grader.
    pub is_under_submissions: bool,
}

pub struct ParsedFolder<'a> {
    /// The path from the top of the tree.
    pub path: &'a str,
    pub name: ParsedName,
}

impl<'a> ParsedFolder<'a> {
    /// Returns the folder's name as it is written.
    pub fn raw_name(&self) -> &'a str {
        names::file_name(self.path)
    }
}

impl<'a> ParsedPath<'a> {
    pub fn of(location: &'a FileLocation, member: Option<&'a str>) -> Self {
        let path = &location.tree_path;
        let mut folders: Vec<&str> = names::folders_of(path).collect();
        let member_folder = folders
            .iter()
            .position(|folder| Some(names::file_name(folder)) == member);
        if let Some(index) = member_folder {
            folders.remove(index);
        }
        // These two folders say nothing, in the course or in a student's copy of it.
        folders.retain(|folder| {
            names::file_name(folder) != SUBMISSIONS
                && !folder.ends_with(OWN_FOLDER.trim_end_matches('/'))
        });
        let folders = folders
            .into_iter()
            .rev()
            .map(|path| ParsedFolder {
                path,
                name: ParsedName::of(names::file_name(path)),
            })
            .collect();

        let stem = words::stem(without_txt(names::file_name(path)));
        let mut words = words::split(stem);
        if let Some(member) = member {
            remove_member(&mut words, &words::split(member));
        }

        Self {
            stem,
            name: ParsedName::of_words(words),
            folders,
            member,
            is_under_submissions: location.is_under_submissions(),
        }
    }

    /// Returns the file's own name, and then those of its folders from the nearest up.
    pub fn names(&self) -> impl Iterator<Item = &ParsedName> {
        iter::once(&self.name).chain(self.folders.iter().map(|folder| &folder.name))
    }

    /// Returns the judge that is mentioned nearest to the file.
    pub fn judge(&self) -> Option<NamedJudge> {
        self.names().find_map(|name| name.judge)
    }

    pub fn names_other_judge(&self) -> bool {
        self.judge() == Some(NamedJudge::Other)
    }

    /// Returns whether it is among a book's or a course's exercises, which have their own titles.
    pub fn is_exercise(&self) -> bool {
        self.judge().is_none()
            && self
                .folders
                .iter()
                .any(|folder| folder.name.has(WordClass::Textbook))
    }

    /// Returns the least ambiguous number in the file's name.
    pub fn number(&self) -> Option<&IdNumber> {
        self.name.numbers.first()
    }
}

/// Takes the first occurrence of a member's name out of a file name's words.
fn remove_member(words: &mut Vec<Word>, member: &[Word]) {
    // A member called `1` or `a` is too like an id, or a word of a title, to be taken out.
    let is_one_letter = words::key(member).len() < 2;
    let is_short_number = member
        .iter()
        .all(|word| word.is_number() && word.text.len() < 6);
    if is_one_letter || is_short_number {
        return;
    }

    let is_member = |run: &[Word]| run.iter().zip(member).all(|(a, b)| a.text == b.text);
    let Some(start) = words.windows(member.len()).position(is_member) else {
        return;
    };
    words.drain(start..start + member.len());

    // The words on both sides of the name must not look joined.
    if let Some(next) = words.get_mut(start)
        && next.is_joined()
    {
        next.separator.push('_');
    }
}
