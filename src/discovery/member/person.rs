//! Whether a name could be someone's, going by its words alone.

use crate::discovery::path_words::label::{Label, Plainness};
use crate::discovery::path_words::vocabulary;
use crate::discovery::path_words::vocabulary::Class;
use crate::discovery::path_words::words::Word;
use crate::text::is_hangul;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// A week, a judge, a topic, a problem or the like.
    No,
    /// `june`, `ruby` or `sw`: someone only where its neighbours are.
    AmongOthers,
    Yes,
}

pub fn likeness(name: &str) -> Likeness {
    let label = Label::of(name);
    let words = &label.words;
    if matches!(&words[..], [only] if matches!(only.class, Some(Class::Month | Class::Tier | Class::ShortJudge)))
    {
        return Likeness::AmongOthers;
    }
    let free: Vec<&Word> = words.iter().filter(|word| word.is_free()).collect();
    let has = |class| words.iter().any(|word| word.is(class));
    let has_number = words.iter().any(Word::is_number);
    let syllables = free
        .iter()
        .flat_map(|word| word.text.chars())
        .filter(|&c| is_hangul(c))
        .count();
    let is_named = matches!(free[..], [only] if vocabulary::is_korean_name(&only.text));
    let is_numbered = |at: usize| label.words[at].text.len() < 6 || words.len() == 1;
    let is_other = free.is_empty()
        || (has_number && free.iter().all(|word| word.is_letter()))
        || label
            .numbers
            .iter()
            .any(|number| number.plainness != Plainness::MaybeHandle && is_numbered(number.at))
        || syllables > 4
        || name.split_whitespace().count() > 2
        || [
            Class::Boj,
            Class::OtherJudge,
            Class::Textbook,
            Class::Archive,
        ]
        .into_iter()
        .any(has)
        || (!is_named
            && (has(Class::Topic) || (has(Class::Counter) && has_number) || words[0].is_number()));
    if is_other {
        Likeness::No
    } else {
        Likeness::Yes
    }
}

/// Returns whether one sight of a name is enough: a Korean name, or initials.
pub fn is_plain_name(name: &str) -> bool {
    vocabulary::is_korean_name(name) || may_be_initials(name)
}

pub fn may_be_initials(name: &str) -> bool {
    (2..=3).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_uppercase())
        && !matches!(
            vocabulary::listed(&name.to_lowercase()),
            Some(Class::Boj | Class::OtherJudge | Class::Topic)
        )
}
