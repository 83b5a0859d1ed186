//! Finds a name whose title contradicts its number.

use super::parsed_path::ParsedPath;
use super::statistics::TreeStatistics;
use super::titles::Titles;
use super::{skips, titles};
use crate::discovery::path_words::parsed_name::{IdNumber, ParsedName};
use crate::discovery::path_words::words;
use crate::discovery::path_words::words::Word;
use crate::error::skip::Skip;
use crate::text::is_hangul;

/// A Korean title of this many syllables shares at least one with any other spelling of itself.
const MIN_TELLING_SYLLABLES: usize = 4;

/// Fails if the title in `name`, a part of `path`, is clearly not that of the problem `id`.
pub fn check_title(
    statistics: &TreeStatistics,
    titles: &Titles,
    path: &ParsedPath,
    name: &ParsedName,
    number: Option<&IdNumber>,
    id: &str,
) -> Result<(), Skip> {
    let possible = titles::possible_titles(name, number);
    let Some(title) = possible.last() else {
        return Ok(());
    };
    // A text that stands with its own problem's number is a title, however many others it stands with.
    let is_known_title = || {
        titles
            .problems_titled(title)
            .iter()
            .any(|other| statistics.is_filed_under(title, other))
    };
    if name.unlisted_words().all(Word::is_letter)
        || (statistics.is_remark(title) && !is_known_title())
    {
        return Ok(());
    }

    let real_titles = titles.keys_of(id);
    let is_like_real_title = |title: &String| {
        real_titles
            .iter()
            .any(|real| titles::are_alike(title, real))
    };
    if possible.iter().any(is_like_real_title) {
        return Ok(());
    }

    // English beside a Korean problem's number is a translation, whatever else has that title. One
    // English word says too little.
    let may_be_translation =
        !real_titles.is_empty() && !real_titles.iter().any(|real| real.is_ascii());
    let is_weak_evidence =
        title.is_ascii() && (may_be_translation || name.unlisted_words().count() <= 1);
    if !is_weak_evidence {
        for title in &possible {
            if let Some(other) = titles.problems_titled(title).first() {
                return Err(skips::title_of_another(id, other));
            }
        }
    }

    // The other checks are for a Korean title beside a number that only a catalogue knows.
    if !titles.library.is_third_party(id) || path.is_under_submissions || title.is_ascii() {
        return Ok(());
    }
    if statistics.is_filed_under_other_judge(title) {
        return Err(skips::other_judge());
    }
    if number.is_some()
        && shares_no_syllable(name, &real_titles)
        && let Some(real_title) = titles.library.titles(id).first()
    {
        return Err(skips::strange_title(id, real_title));
    }
    Ok(())
}

/// Returns whether a name has a fairly long Korean text with nothing in common with the titles.
fn shares_no_syllable(name: &ParsedName, titles: &[String]) -> bool {
    let text = words::key(name.unlisted_words());
    let syllables: Vec<char> = text.chars().filter(|&c| is_hangul(c)).collect();
    let is_in_title = |syllable: &char| titles.iter().any(|title| title.contains(*syllable));
    syllables.len() >= MIN_TELLING_SYLLABLES && !syllables.iter().any(is_in_title)
}
