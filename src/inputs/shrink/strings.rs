//! Replaces the characters of strings and grids with the simplest one that the input has.

use super::complexity::rank;
use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::document::{Document, TokenPosition};
use crate::inputs::structure::list_edits::distinct;

/// One character of a string.
struct Character {
    token: TokenPosition,
    index: usize,
    value: char,
}

pub fn simplify_characters(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(guess_filler, |shrinker, document, &filler| {
        let mut others = characters_in(document);
        others.retain(|character| rank(character.value) > rank(filler));

        shrinker.reduce_items(others.len(), |replaced| {
            vec![with_filler(document, &others, replaced, filler)]
        })
    })
}

fn characters_in(document: &Document) -> Vec<Character> {
    let mut characters = Vec::new();
    for token in document.positions() {
        // A number that is alone on its line may be a row of digits.
        let may_be_row = token.line > 0 && document.lines[token.line].len() == 1;
        if document.integer(token).is_some() && !may_be_row {
            continue;
        }
        for (index, value) in document.token(token).chars().enumerate() {
            characters.push(Character {
                token,
                index,
                value,
            });
        }
    }
    characters
}

/// Returns one guess: the simplest character that the strings are likely to allow.
fn guess_filler(document: &Document) -> Vec<char> {
    let mut allowed = distinct(
        characters_in(document)
            .iter()
            .map(|character| character.value),
    );
    if allowed.iter().any(char::is_ascii_lowercase) {
        allowed.push('a');
    } else if allowed.iter().all(char::is_ascii_uppercase) {
        allowed.push('A');
    }

    allowed.sort_by_key(|&character| rank(character));
    allowed.truncate(1);
    allowed
}

/// Returns the input with `filler` in place of each character whose entry in `replaced` is true.
fn with_filler(
    document: &Document,
    characters: &[Character],
    replaced: &[bool],
    filler: char,
) -> String {
    let mut chosen = Vec::new();
    for (character, &is_replaced) in characters.iter().zip(replaced) {
        if is_replaced {
            chosen.push(character);
        }
    }

    let mut edited = document.clone();
    for in_one_token in chosen.chunk_by(|left, right| left.token == right.token) {
        let token = in_one_token[0].token;
        let mut text: Vec<char> = document.token(token).chars().collect();
        for character in in_one_token {
            text[character.index] = filler;
        }
        edited.set(token, String::from_iter(text));
    }
    edited.text()
}
