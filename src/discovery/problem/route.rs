//! A file's path as a list of labels, with its member's name taken out.

use crate::course::layout::SUBMISSIONS;
use crate::discovery::path_words::label::{Judge, Label, Number};
use crate::discovery::path_words::vocabulary::Class;
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;
use crate::discovery::scan::found::{OWN_FOLDER, without_txt};
use crate::text::names;

pub struct Route<'a> {
    pub stem: &'a str,
    pub name: Label,
    /// The nearest first.
    pub folders: Vec<Step<'a>>,
    pub member: Option<&'a str>,
    /// Whether it lies under `submissions/`, where names are meant for the grader.
    pub handed_in: bool,
}

pub struct Step<'a> {
    /// From the top of the tree.
    pub path: &'a str,
    pub label: Label,
}

impl<'a> Route<'a> {
    pub fn of(path: &'a str, member: Option<&'a str>, handed_in: bool) -> Self {
        let own = member.map(words::split).unwrap_or_default();
        let mut folders: Vec<&str> = names::folders_of(path).collect();
        if let Some(at) = folders
            .iter()
            .position(|folder| Some(names::file_name(folder)) == member)
        {
            folders.remove(at);
        }
        // These two folders say nothing, in the course or in a student's copy of it.
        folders.retain(|folder| {
            names::file_name(folder) != SUBMISSIONS
                && !folder.ends_with(OWN_FOLDER.trim_end_matches('/'))
        });
        let step = |path| Step {
            path,
            label: Label::of(names::file_name(path)),
        };
        let stem = words::stem(without_txt(names::file_name(path)));
        let name = Label::of_words(without(words::split(stem), &own));
        Self {
            stem,
            name,
            folders: folders.into_iter().rev().map(step).collect(),
            member,
            handed_in,
        }
    }

    /// Returns the file's own label, and then those of its folders.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        [&self.name]
            .into_iter()
            .chain(self.folders.iter().map(|step| &step.label))
    }

    pub fn judge(&self) -> Option<Judge> {
        self.labels().find_map(|label| label.judge)
    }

    /// Returns whether it lies among a book's or a course's exercises, whose titles are their own.
    pub fn is_exercise(&self) -> bool {
        let is_book = |step: &Step| step.label.words.iter().any(|word| word.is(Class::Textbook));
        self.judge().is_none() && self.folders.iter().any(is_book)
    }

    /// Returns the plainest number in the file's name.
    pub fn number(&self) -> Option<&Number> {
        self.name.numbers.first()
    }
}

fn without(mut words: Vec<Word>, member: &[Word]) -> Vec<Word> {
    // A member called `1` or `a` is too like an id, or a word of a title, to be taken out.
    if words::key(member).len() < 2
        || member
            .iter()
            .all(|word| word.is_number() && word.text.len() < 6)
    {
        return words;
    }
    let is_member = |run: &[Word]| {
        run.iter()
            .zip(member)
            .all(|(word, own)| word.text == own.text)
    };
    if let Some(at) = words.windows(member.len()).position(is_member) {
        words.drain(at..at + member.len());
        if let Some(next) = words.get_mut(at).filter(|next| next.gap.is_empty()) {
            next.gap.push('_');
        }
    }
    words
}
