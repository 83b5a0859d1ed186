//! Finds a name whose title contradicts its number.

use super::census::Census;
use super::route::Route;
use super::titles::Titles;
use super::{doubt, titles};
use crate::discovery::path_words::label::{Label, Number};
use crate::discovery::path_words::words;
use crate::error::skip::Skip;
use crate::text::is_hangul;

/// Fails where a label's title is clearly not that of the problem `id`.
pub fn check_title(
    census: &Census,
    titles: &Titles,
    route: &Route,
    label: &Label,
    number: Option<&Number>,
    id: &str,
) -> Result<(), Skip> {
    let readings = titles::readings(label, number);
    let is_worded = label
        .words
        .iter()
        .any(|word| word.is_free() && !word.is_letter());
    let Some(title) = readings
        .last()
        .filter(|title| is_worded && !census.is_remark(title))
    else {
        return Ok(());
    };
    let own = titles.of(id);
    if own.iter().any(|own| {
        readings
            .iter()
            .any(|reading| titles::are_alike(reading, own))
    }) {
        return Ok(());
    }
    // English beside a Korean problem's number is a translation, whatever else has that title.
    let is_comparable = !title.is_ascii() || own.iter().any(|own| own.is_ascii()) || own.is_empty();
    let is_distinct =
        !title.is_ascii() || label.words.iter().filter(|word| word.is_free()).count() > 1;
    if is_comparable
        && is_distinct
        && let Some(other) = readings
            .iter()
            .find_map(|reading| titles.holders(reading).first().copied())
    {
        return Err(doubt::title_of_another(id, other));
    }
    if !titles.library.is_third_party(id) || route.handed_in || title.is_ascii() {
        return Ok(());
    }
    if census.is_filed_abroad(title) {
        return Err(doubt::other_judge());
    }
    let free = words::key(label.words.iter().filter(|word| word.is_free()));
    let syllables: Vec<char> = free.chars().filter(|&c| is_hangul(c)).collect();
    let shared = syllables
        .iter()
        .filter(|&&c| own.iter().any(|own| own.contains(c)))
        .count();
    match titles.library.titles(id).first() {
        Some(shown) if syllables.len() >= 4 && shared == 0 && number.is_some() => {
            Err(doubt::strange_title(id, shown))
        }
        _ => Ok(()),
    }
}
