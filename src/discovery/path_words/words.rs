//! Splits the name of a file or folder into words, however it is spelled and punctuated.

use unicode_normalization::UnicodeNormalization;

use super::vocabulary;
use super::vocabulary::WordClass;
use crate::text::is_hangul;

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case.
    pub text: String,
    /// The punctuation before it. It is empty if the word is joined to the one before.
    pub separator: String,
    pub class: Option<WordClass>,
}

impl Word {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_letter(&self) -> bool {
        self.text.len() == 1 && !self.is_number()
    }

    pub fn is(&self, class: WordClass) -> bool {
        self.class == Some(class)
    }

    /// Returns whether no punctuation comes before it.
    pub fn is_joined(&self) -> bool {
        self.separator.is_empty()
    }

    /// Returns whether it is neither a number nor in the vocabulary, and so may be part of a title
    /// or of somebody's name.
    pub fn is_unlisted(&self) -> bool {
        self.class.is_none() && !self.is_number()
    }
}

/// Splits a name into words, and gives each its class. A word ends at punctuation, at a change
/// between digits, Latin letters and other letters, and before a capital that follows a small letter.
pub fn split(name: &str) -> Vec<Word> {
    // NFKC turns U+2005 into a space, and full-width forms into ASCII.
    let name: String = if name.is_ascii() {
        name.to_owned()
    } else {
        name.nfkc().collect()
    };

    let mut words: Vec<Word> = Vec::new();
    let mut separator = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if !c.is_alphanumeric() {
            separator.push(c);
        } else if continues_word(previous, c)
            && let Some(word) = words.last_mut()
        {
            word.text.extend(c.to_lowercase());
        } else {
            words.push(Word {
                text: c.to_lowercase().collect(),
                separator: std::mem::take(&mut separator),
                class: None,
            });
        }
        previous = c;
    }
    classify(words)
}

/// Returns whether the letter or digit `next` belongs to the same word as the character before it.
fn continues_word(previous: char, next: char) -> bool {
    let is_camel_case = previous.is_lowercase() && next.is_uppercase();
    are_same_script(previous, next) && !is_camel_case
}

/// Returns whether two characters are both digits, both Latin letters, or both other letters.
pub fn are_same_script(one: char, other: char) -> bool {
    one.is_alphanumeric()
        && other.is_alphanumeric()
        && one.is_ascii_digit() == other.is_ascii_digit()
        && one.is_ascii() == other.is_ascii()
}

/// Gives each word its class, and joins neighbours that are listed as one word, such as the halves
/// of `BaekJoon` and of `brute_force`.
fn classify(words: Vec<Word>) -> Vec<Word> {
    let mut classified: Vec<Word> = Vec::with_capacity(words.len());
    for mut word in words {
        if let Some(previous) = classified.last_mut()
            && !previous.is_number()
            && !word.is_number()
        {
            let joined = format!("{}{}", previous.text, word.text);
            if let Some(class) = vocabulary::look_up(&joined) {
                previous.text = joined;
                previous.class = Some(class);
                continue;
            }
        }
        word.class = vocabulary::class_of(&word.text);
        classified.push(word);
    }
    classified
}

/// Returns what all spellings of a title have in common: its letters and digits, in lower case.
pub fn key<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    words.into_iter().map(|word| word.text.as_str()).collect()
}

/// Returns the [`key`] of a title, without the cost of looking its words up.
pub fn key_of(title: &str) -> String {
    let is_normalised = title.chars().all(|c| c.is_ascii() || is_hangul(c));
    let title: String = if is_normalised {
        title.to_owned()
    } else {
        title.nfkc().collect()
    };
    title
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Returns a file's name without its extension, even a mistyped one as in `a,java` or `a.java_old`.
pub fn stem(name: &str) -> &str {
    let at_comma = name
        .rsplit_once(',')
        .filter(|(_, rest)| rest.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let Some((stem, rest)) = at_comma.or_else(|| name.rsplit_once('.')) else {
        return name;
    };
    let is_extension = rest.starts_with(|c: char| c.is_ascii_alphabetic()) && !rest.contains(' ');
    if is_extension && !stem.is_empty() {
        stem
    } else {
        name
    }
}
