//! Translates a Korean phrase for a value, such as `words의 원소의 길이`, into a term of a formula.

use super::formula;
use super::patterns::regex;
use crate::bounds::kind::{Parameter, ValueKind};
use crate::bounds::place::Step;

/// Translates a phrase that may hold arithmetic.
pub fn term(phrase: &str, parameters: &[Parameter]) -> Option<String> {
    let phrase = phrase.trim();
    if formula::term(phrase, parameters).is_some() {
        return Some(phrase.to_owned());
    }
    let Some(found) = regex!(r"^(.+?) ([-+*/]) (.+)$").captures(phrase) else {
        return value(phrase, parameters);
    };
    let left = term(&found[1], parameters)?;
    Some(format!(
        "{left} {} {}",
        &found[2],
        term(&found[3], parameters)?
    ))
}

/// Translates a list of phrases. In `a, b의 길이`, the last words are meant for all of them.
pub fn terms(phrases: &str, parameters: &[Parameter]) -> Option<Vec<String>> {
    let phrases: Vec<&str> = regex!(r", ?|[와과] ").split(phrases.trim()).collect();
    let shared_words = regex!(r"^\w+((?:의| ?배열).*)$").captures(phrases.last()?);

    let mut terms = Vec::new();
    for phrase in phrases {
        let is_bare = formula::place(phrase, parameters)
            .is_some_and(|place| place.kind(parameters).has_length());
        terms.push(match &shared_words {
            Some(words) if is_bare => term(&format!("{phrase}{}", &words[1]), parameters)?,
            _ => term(phrase, parameters)?,
        });
    }
    Some(terms)
}

/// Translates a parameter's name with the words around it. Those before it only say what it means.
fn value(phrase: &str, parameters: &[Parameter]) -> Option<String> {
    let found = regex!(r"^(?:[가-힣]+ )*(\w+(?:\[\w+\])*)(\.length)?(.*)$").captures(phrase)?;
    let mut place = formula::place(&found[1], parameters)?;
    let mut is_length = found.get(2).is_some();

    let word = regex!(
        r"^(?:의|에 들어있는)? ?(?:각|모든)? ?(?:(배열|값|범위)|((?:원소|숫자)의? ?개수|(?:세로|행) ?(?:길이|크기)|길이|자릿수)",
        r"|(크기)|((?:가로|열) ?(?:길이|크기))|(원소들?|행)|(칸|숫자|수|문자열들?|단어|가격))",
    );
    let mut rest = &found[3];
    while !rest.is_empty() {
        let words = word.captures(rest)?;
        let has = |group: usize| words.get(group).is_some();
        let kind = place.kind(parameters);
        if is_length && !has(1) {
            return None;
        }

        if (has(4) || has(5)) && kind.is_list() {
            place = place.then(Step::Each);
        } else if has(6) {
            place = place.innermost(parameters);
        }
        is_length |= has(2) || has(4) || (has(3) && *kind != ValueKind::Integer);
        rest = &rest[words[0].len()..];
    }

    let name = place.name(parameters);
    Some(if is_length {
        format!("{name}.length")
    } else {
        name
    })
}
