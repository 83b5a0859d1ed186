//! Splits the name of a file or folder into words, however it is spelled and punctuated.

use unicode_normalization::UnicodeNormalization;

use super::vocabulary;
use super::vocabulary::Class;
use crate::text::is_hangul;

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case.
    pub text: String,
    /// The punctuation before it; empty where it is joined to the word before.
    pub gap: String,
    pub class: Option<Class>,
}

impl Word {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_letter(&self) -> bool {
        self.text.len() == 1 && !self.is_number()
    }

    pub fn is(&self, class: Class) -> bool {
        self.class == Some(class)
    }

    /// Returns whether it may be part of a title or of someone's name.
    pub fn is_free(&self) -> bool {
        self.class.is_none() && !self.is_number()
    }
}

/// Words end at punctuation, and where digits, Latin letters, other letters or a capital begin.
pub fn split(name: &str) -> Vec<Word> {
    // This turns U+2005 into a space, and full-width forms into ASCII.
    let name: String = if name.is_ascii() {
        name.to_owned()
    } else {
        name.nfkc().collect()
    };
    let script = |c: char| (c.is_ascii_digit(), c.is_ascii());
    let (mut words, mut gap, mut last) = (Vec::<Word>::new(), String::new(), ' ');
    for c in name.chars() {
        if !c.is_alphanumeric() {
            gap.push(c);
        } else {
            let goes_on = last.is_alphanumeric() && script(last) == script(c);
            match words
                .last_mut()
                .filter(|_| goes_on && !(last.is_lowercase() && c.is_uppercase()))
            {
                Some(word) => word.text.extend(c.to_lowercase()),
                None => words.push(Word {
                    text: c.to_lowercase().collect(),
                    gap: std::mem::take(&mut gap),
                    class: None,
                }),
            }
        }
        last = c;
    }
    let mut classed: Vec<Word> = Vec::with_capacity(words.len());
    for word in words {
        // `BaekJoon` and `brute_force` are one word each.
        let whole = classed
            .last()
            .filter(|last| !last.is_number() && !word.is_number());
        let whole = whole.map(|last| format!("{}{}", last.text, word.text));
        match (
            whole.as_deref().and_then(vocabulary::listed),
            classed.last_mut(),
        ) {
            (Some(class), Some(last)) => {
                (last.text, last.class) = (whole.unwrap_or_default(), Some(class))
            }
            _ => classed.push(Word {
                class: vocabulary::class_of(&word.text),
                ..word
            }),
        }
    }
    classed
}

/// Returns what two spellings of a title have in common: its letters and digits.
pub fn key<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    words.into_iter().map(|word| word.text.as_str()).collect()
}

/// Returns the [`key`] of a title, made without looking its words up.
pub fn key_of(title: &str) -> String {
    let is_plain = title.chars().all(|c| c.is_ascii() || is_hangul(c));
    let title: String = if is_plain {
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

/// Returns a file's name without its ending, even one that was mistyped, as in `a,java` or `a.java_old`.
pub fn stem(name: &str) -> &str {
    let is_ending =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphabetic()) && !rest.contains(' ');
    let comma = name
        .rsplit_once(',')
        .filter(|(_, rest)| rest.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let parts = comma.or_else(|| name.rsplit_once('.'));
    parts
        .filter(|(stem, rest)| !stem.is_empty() && is_ending(rest))
        .map_or(name, |(stem, _)| stem)
}
