//! Reads one name in a path: which judge it speaks of, and which of its numbers may be an id.

use super::vocabulary::Class;
use super::words;
use super::words::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    Boj,
    Other,
}

/// How plainly a number is given as an id; the plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plainness {
    /// `BOJ_1016`, `n1016`, `#1016`, `1016번`.
    Marked,
    Plain,
    /// `1016` or `2023`.
    MaybeDate,
    /// `ginkgo8047`.
    MaybeHandle,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub id: String,
    pub plainness: Plainness,
    /// Its place among the words.
    pub at: usize,
}

pub struct Label {
    pub words: Vec<Word>,
    pub judge: Option<Judge>,
    /// The plainest first.
    pub numbers: Vec<Number>,
}

impl Label {
    pub fn of(name: &str) -> Self {
        Self::of_words(words::split(name))
    }

    pub fn of_words(words: Vec<Word>) -> Self {
        let mut numbers: Vec<_> = (0..words.len())
            .filter_map(|at| number_at(&words, at))
            .collect();
        numbers.sort_by_key(|number| number.plainness);
        Self {
            judge: judge_of(&words, &numbers),
            words,
            numbers,
        }
    }

    /// Returns the word before a number, with the punctuation between: `p_` for `P_2239`.
    pub fn prefix(&self, number: &Number) -> Option<String> {
        let before = &self.words[number.at.checked_sub(1)?];
        before
            .is_free()
            .then(|| format!("{}{}", before.text, self.words[number.at].gap))
    }

    /// Returns whether the word at `at` cannot tell one problem from another: `main`, `week`, the `S` of `S4`.
    pub fn is_noise(&self, at: usize) -> bool {
        let word = &self.words[at];
        let before_number = self.words.get(at + 1).is_some_and(Word::is_number);
        word.class.is_some_and(|class| class != Class::Topic) || (word.is_letter() && before_number)
    }

    /// Returns whether it is a name such as `Main`, `s1` or `dfs_2`, which any problem's file may have.
    pub fn is_generic(&self) -> bool {
        self.numbers.is_empty()
            && self
                .words
                .iter()
                .all(|word| !word.is_free() || word.is_letter())
    }
}

fn judge_of(words: &[Word], numbers: &[Number]) -> Option<Judge> {
    let is_other = |(at, word): (usize, &Word)| {
        let next = words.get(at + 1);
        let before_id = numbers.iter().any(|number| number.at == at + 1);
        let leads = at == 0 && next.is_none_or(|next| next.gap == "_" || !next.is_free());
        // SWEA grades its problems from D1 to D8.
        let is_grade = word.text == "d"
            && next.is_some_and(|next| next.gap.is_empty() && next.text.len() == 1);
        word.is(Class::OtherJudge)
            || (word.is(Class::ShortJudge) && (leads || before_id))
            || (is_grade && numbers.iter().any(|number| number.at > at))
    };
    match (
        words.iter().position(|word| word.is(Class::Boj)),
        words.iter().enumerate().position(is_other),
    ) {
        // What follows a number is its title, which may mention anything.
        (_, Some(other))
            if numbers.iter().any(|number| number.at + 1 < other) && other + 1 < words.len() =>
        {
            words
                .iter()
                .any(|word| word.is(Class::Boj))
                .then_some(Judge::Boj)
        }
        (Some(boj), Some(other)) => numbers.first().map(|_| {
            if boj < other {
                Judge::Boj
            } else {
                Judge::Other
            }
        }),
        (Some(_), None) => Some(Judge::Boj),
        (None, other) => other.map(|_| Judge::Other),
    }
}

fn number_at(words: &[Word], at: usize) -> Option<Number> {
    let word = &words[at];
    let id = word.text.trim_start_matches('0');
    if !word.is_number() || !(4..=6).contains(&word.text.len()) || id.len() < 4 {
        return None;
    }
    let (before, after) = (at.checked_sub(1).map(|at| &words[at]), words.get(at + 1));
    let is_joined = |word: &Word| word.gap.is_empty();
    let counts = after.is_some_and(|after| after.is(Class::Counter) && is_joined(after))
        || before.is_some_and(|before| before.is(Class::Counter) && is_joined(word));
    let is_range = before.is_some_and(|before| spans(before, word))
        || after.is_some_and(|after| spans(word, after));
    if counts || is_range {
        return None;
    }
    let names_it = |before: &Word| {
        matches!(
            before.class,
            Some(Class::Boj | Class::OtherJudge | Class::ShortJudge)
        ) || ["main", "problem", "prob", "no", "문제"].contains(&before.text.as_str())
            || (before.is_letter() && (at == 1 || !is_joined(before)))
    };
    let is_marked = before.is_some_and(names_it)
        || word.gap.ends_with(['#', '['])
        || after.is_some_and(|after| after.text.starts_with('번'));
    let plainness = if is_marked {
        Plainness::Marked
    } else if starts_date(&words[at..]) {
        return None;
    } else if is_joined(word) && before.is_some_and(Word::is_free) {
        Plainness::MaybeHandle
    } else if is_year(id) || is_day(id) {
        Plainness::MaybeDate
    } else {
        Plainness::Plain
    };
    Some(Number {
        id: id.to_owned(),
        plainness,
        at,
    })
}

/// Returns whether two numbers are the ends of a range, as in `1000-5000` or `1000~1999`.
fn spans(low: &Word, high: &Word) -> bool {
    let is_round = |word: &Word| word.text.ends_with("00") || word.text.ends_with("99");
    let (Ok(from), Ok(to)) = (low.text.parse::<u32>(), high.text.parse::<u32>()) else {
        return false;
    };
    let are_years = is_year(&low.text) && is_year(&high.text);
    from < to
        && (high.gap.contains('~')
            || (high.gap.contains('-') && from >= 1000 && (is_round(high) || are_years)))
}

/// Returns whether a date starts here, as in `231016`, `202310`, `2023-10-16` or `2023_08`. `2023_2` may be a second
/// attempt.
fn starts_date(words: &[Word]) -> bool {
    let is_small = |word: &Word| word.is_number() && word.text.len() <= 2;
    match words {
        [first, ..] if first.text.len() == 6 => {
            is_day(&first.text[2..]) || is_year(&first.text[..4])
        }
        [year, month, rest @ ..] if is_year(&year.text) && is_small(month) => {
            month.text.len() == 2 || rest.first().is_some_and(is_small)
        }
        [year, day, ..] => is_year(&year.text) && is_day(&day.text),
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
pub fn is_day(digits: &str) -> bool {
    let is_valid = |both: u32| (1..=12).contains(&(both / 100)) && (1..=31).contains(&(both % 100));
    digits.len() == 4 && digits.parse().is_ok_and(is_valid)
}
