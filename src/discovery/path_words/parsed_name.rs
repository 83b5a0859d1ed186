//! Parses one name in a path: which judge it mentions, and which of its numbers may be an id.

use std::ops::RangeInclusive;

use super::vocabulary::WordClass;
use super::words;
use super::words::Word;

/// How many digits the number of a BOJ problem has.
pub const ID_DIGITS: RangeInclusive<usize> = 4..=6;

/// Words that mark the number after them as a problem's id.
const ID_MARKERS: [&str; 5] = ["main", "problem", "prob", "no", "문제"];

/// The online judge that a name mentions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedJudge {
    Boj,
    Other,
}

/// How likely a number is to be something other than an id. The least ambiguous comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ambiguity {
    /// Something marks it as an id: `BOJ_1016`, `n1016`, `#1016`, `1016번`.
    Marked,
    /// Nothing speaks for or against it: `1753`.
    Plain,
    /// It may be a day or a year: `1016`, `2023`.
    MaybeDate,
    /// It may be the end of a user name: `ginkgo8047`.
    MaybeUsername,
}

/// A number that may be a problem's id.
#[derive(Clone, Debug)]
pub struct IdNumber {
    pub id: String,
    pub ambiguity: Ambiguity,
    /// Its index among the name's words.
    pub index: usize,
}

/// The name of a folder, or of a file without its extension.
pub struct ParsedName {
    pub words: Vec<Word>,
    pub judge: Option<NamedJudge>,
    /// The least ambiguous comes first.
    pub numbers: Vec<IdNumber>,
}

impl ParsedName {
    pub fn of(name: &str) -> Self {
        Self::of_words(words::split(name))
    }

    pub fn of_words(words: Vec<Word>) -> Self {
        let mut numbers: Vec<_> = (0..words.len())
            .filter_map(|index| id_number_at(&words, index))
            .collect();
        numbers.sort_by_key(|number| number.ambiguity);
        Self {
            judge: mentioned_judge(&words, &numbers),
            words,
            numbers,
        }
    }

    /// Returns whether any word is of this class.
    pub fn has(&self, class: WordClass) -> bool {
        self.words.iter().any(|word| word.is(class))
    }

    /// Returns the words that may be part of a title or of somebody's name.
    pub fn unlisted_words(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| word.is_unlisted())
    }

    /// Returns the unlisted word before a number, with the separator: `p_` for `P_2239`.
    pub fn prefix(&self, number: &IdNumber) -> Option<String> {
        let previous = &self.words[number.index.checked_sub(1)?];
        let separator = &self.words[number.index].separator;
        previous
            .is_unlisted()
            .then(|| format!("{}{separator}", previous.text))
    }

    /// Returns whether the word at `index` cannot tell one problem from another. Examples are
    /// `main`, `week`, and the `S` of `S4`.
    pub fn is_noise(&self, index: usize) -> bool {
        let word = &self.words[index];
        let is_listed_noise = word.class.is_some_and(|class| class != WordClass::Topic);
        let precedes_number = self.words.get(index + 1).is_some_and(Word::is_number);
        is_listed_noise || (word.is_letter() && precedes_number)
    }

    /// Returns whether any problem's file may have this name, as with `Main`, `s1` or `dfs_2`.
    pub fn is_generic(&self) -> bool {
        self.numbers.is_empty() && self.unlisted_words().all(Word::is_letter)
    }
}

fn mentioned_judge(words: &[Word], numbers: &[IdNumber]) -> Option<NamedJudge> {
    let boj_index = words.iter().position(|word| word.is(WordClass::Boj));
    let other_index = (0..words.len()).find(|&index| names_other_judge(words, index, numbers));

    // What follows a number is the problem's title, which may mention anything.
    let is_inside_title = |index: usize| {
        numbers.iter().any(|number| number.index + 1 < index) && index + 1 < words.len()
    };
    let other_index = other_index.filter(|&index| !is_inside_title(index));

    match (boj_index, other_index) {
        (None, None) => None,
        (Some(_), None) => Some(NamedJudge::Boj),
        (None, Some(_)) => Some(NamedJudge::Other),
        (Some(_), Some(_)) if numbers.is_empty() => None,
        (Some(boj), Some(other)) if boj < other => Some(NamedJudge::Boj),
        (Some(_), Some(_)) => Some(NamedJudge::Other),
    }
}

/// Returns whether the word at `index` stands for a judge other than BOJ.
fn names_other_judge(words: &[Word], index: usize, numbers: &[IdNumber]) -> bool {
    let word = &words[index];
    let next = words.get(index + 1);
    if word.is(WordClass::OtherJudge) {
        return true;
    }

    if word.is(WordClass::JudgeAbbreviation) {
        let is_leading =
            index == 0 && next.is_none_or(|next| next.separator == "_" || !next.is_unlisted());
        let precedes_id = numbers.iter().any(|number| number.index == index + 1);
        return is_leading || precedes_id;
    }

    // SWEA rates its problems from D1 to D8.
    let is_swea_level =
        word.text == "d" && next.is_some_and(|next| next.is_joined() && next.text.len() == 1);
    is_swea_level && numbers.iter().any(|number| number.index > index)
}

/// Returns the word at `index` as a possible id, unless it is plainly something else.
fn id_number_at(words: &[Word], index: usize) -> Option<IdNumber> {
    let word = &words[index];
    let id = word.text.trim_start_matches('0');
    if !word.is_number() || !ID_DIGITS.contains(&word.text.len()) || !ID_DIGITS.contains(&id.len())
    {
        return None;
    }

    let previous = words[..index].last();
    let next = words.get(index + 1);
    let is_count = next.is_some_and(|next| next.is(WordClass::Counter) && next.is_joined())
        || previous.is_some_and(|previous| previous.is(WordClass::Counter) && word.is_joined());
    let is_in_range = previous.is_some_and(|previous| is_range(previous, word))
        || next.is_some_and(|next| is_range(word, next));
    if is_count || is_in_range {
        return None;
    }

    let is_marked = follows_id_marker(words, index)
        || word.separator.ends_with(['#', '['])
        || next.is_some_and(|next| next.text.starts_with('번'));
    let ambiguity = if is_marked {
        Ambiguity::Marked
    } else if starts_with_date(&words[index..]) {
        return None;
    } else if word.is_joined() && previous.is_some_and(Word::is_unlisted) {
        Ambiguity::MaybeUsername
    } else if is_year(id) || is_month_and_day(id) {
        Ambiguity::MaybeDate
    } else {
        Ambiguity::Plain
    };
    Some(IdNumber {
        id: id.to_owned(),
        ambiguity,
        index,
    })
}

/// Returns whether the number at `index` follows a judge's name, a word such as `problem`, or a
/// letter that stands alone.
fn follows_id_marker(words: &[Word], index: usize) -> bool {
    let Some(previous) = words[..index].last() else {
        return false;
    };
    let is_judge = matches!(
        previous.class,
        Some(WordClass::Boj | WordClass::OtherJudge | WordClass::JudgeAbbreviation)
    );
    let is_lone_letter = previous.is_letter() && (index == 1 || !previous.is_joined());
    is_judge || ID_MARKERS.contains(&previous.text.as_str()) || is_lone_letter
}

/// Returns whether two words are the ends of a range, as in `1000-5000` or `1000~1999`.
fn is_range(low: &Word, high: &Word) -> bool {
    let Ok(from) = low.text.parse::<u32>() else {
        return false;
    };
    let Ok(to) = high.text.parse::<u32>() else {
        return false;
    };

    // A hyphen also separates ids, so it takes more to make a range of it.
    let ends_round = high.text.ends_with("00") || high.text.ends_with("99");
    let are_years = is_year(&low.text) && is_year(&high.text);
    let is_hyphen_range = high.separator.contains('-') && from >= 1000 && (ends_round || are_years);
    from < to && (high.separator.contains('~') || is_hyphen_range)
}

/// Returns whether the words start with a date, as in `231016`, `202310`, `2023-10-16` or
/// `2023_08`. `2023_2` is none, since it may be a second attempt at problem 2023.
fn starts_with_date(words: &[Word]) -> bool {
    let is_short_number = |word: &Word| word.is_number() && word.text.len() <= 2;
    match words {
        [first, ..] if first.text.len() == 6 => {
            is_month_and_day(&first.text[2..]) || is_year(&first.text[..4])
        }
        [year, month, rest @ ..] if is_year(&year.text) && is_short_number(month) => {
            month.text.len() == 2 || rest.first().is_some_and(is_short_number)
        }
        [year, day, ..] => is_year(&year.text) && is_month_and_day(&day.text),
        _ => false,
    }
}

pub fn is_year(digits: &str) -> bool {
    digits.len() == 4
        && digits
            .parse()
            .is_ok_and(|year: u32| (2010..2040).contains(&year))
}

/// Returns whether the digits are a month and a day, as in `0805`.
pub fn is_month_and_day(digits: &str) -> bool {
    let Ok(number) = digits.parse::<u32>() else {
        return false;
    };
    let month = number / 100;
    let day = number % 100;
    digits.len() == 4 && (1..=12).contains(&month) && (1..=31).contains(&day)
}
