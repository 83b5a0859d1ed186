//! Tells whether a name could be a person's, going by its words alone.

use crate::discovery::path_words::parsed_name::{Ambiguity, IdNumber, ParsedName};
use crate::discovery::path_words::vocabulary;
use crate::discovery::path_words::vocabulary::WordClass;
use crate::discovery::path_words::words::Word;
use crate::text::is_hangul;

/// A person's name has at most this many Korean syllables, and this many words between spaces.
const MAX_SYLLABLES: usize = 4;
const MAX_SPACED_WORDS: usize = 2;

/// Beside a name, a number with this many digits may be a student's number.
const STUDENT_NUMBER_DIGITS: usize = 6;

const NEVER_PEOPLE: [WordClass; 4] = [
    WordClass::Boj,
    WordClass::OtherJudge,
    WordClass::Textbook,
    WordClass::Archive,
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IsPerson {
    /// It is a week, a judge, a topic, a problem or the like.
    No,
    /// A name such as `june`, `ruby` or `sw` is a person's only if the names beside it are.
    IfSiblingsAre,
    Yes,
}

pub fn is_person(name: &str) -> IsPerson {
    let parsed = ParsedName::of(name);
    if let [word] = &parsed.words[..]
        && matches!(
            word.class,
            Some(WordClass::Month | WordClass::Tier | WordClass::JudgeAbbreviation)
        )
    {
        return IsPerson::IfSiblingsAre;
    }

    let is_sentence = name.split_whitespace().count() > MAX_SPACED_WORDS;
    if is_sentence || names_something_else(&parsed) {
        IsPerson::No
    } else {
        IsPerson::Yes
    }
}

fn names_something_else(name: &ParsedName) -> bool {
    let unlisted: Vec<&Word> = name.unlisted_words().collect();
    if unlisted.is_empty() || NEVER_PEOPLE.into_iter().any(|class| name.has(class)) {
        return true;
    }

    // `A1` and `BOJ_1000` are problems, and a long Korean text is a title.
    let has_number = name.words.iter().any(Word::is_number);
    let is_code = has_number && unlisted.iter().all(|word| word.is_letter());
    let has_problem_id = name
        .numbers
        .iter()
        .any(|number| is_problem_id(name, number));
    let syllables = unlisted
        .iter()
        .flat_map(|word| word.text.chars())
        .filter(|&c| is_hangul(c))
        .count();
    if is_code || has_problem_id || syllables > MAX_SYLLABLES {
        return true;
    }

    // A Korean name outweighs a topic, a count or a leading number beside it.
    if let [word] = unlisted[..]
        && vocabulary::is_korean_name(&word.text)
    {
        return false;
    }
    let is_count = has_number && name.has(WordClass::Counter);
    name.has(WordClass::Topic) || is_count || name.words[0].is_number()
}

fn is_problem_id(name: &ParsedName, number: &IdNumber) -> bool {
    let digits = name.words[number.index].text.len();
    let may_be_student_number = digits >= STUDENT_NUMBER_DIGITS && name.words.len() > 1;
    number.ambiguity != Ambiguity::MaybeUsername && !may_be_student_number
}

/// Returns whether a name is a person's even if it is seen only once: a Korean name, or initials.
pub fn is_obvious_name(name: &str) -> bool {
    vocabulary::is_korean_name(name) || may_be_initials(name)
}

pub fn may_be_initials(name: &str) -> bool {
    if !(2..=3).contains(&name.len()) || !name.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return false;
    }
    let class = vocabulary::look_up(&name.to_lowercase());
    !matches!(
        class,
        Some(WordClass::Boj | WordClass::OtherJudge | WordClass::Topic)
    )
}
