//! Finds the problems and the student numbers in a name, which is then left with a person's.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use jiff::civil::Date;

use super::words;
use crate::class::STUDENT_NUMBER_DIGITS;
use crate::course::Library;
use crate::moment::Moment;

/// A name or a title is looked for in runs of up to this many words.
const MAX_WORDS: usize = 8;

/// A problem whose key has no more bytes than this has to be the whole of a name.
const MAX_SHORT_KEY_LENGTH: usize = 2;

/// A number that reads as a date this near the deadline is one.
const DAYS_AROUND_DEADLINE: i64 = 60;

pub struct KnownNames {
    /// The problem with each id, title and alias, by its letters. It is `None` if two have it.
    problems: HashMap<String, Option<String>>,
    due: Option<Moment>,
}

impl KnownNames {
    /// Knows the `wanted` problems, or the course's own if none is chosen.
    pub fn new(library: &Library, wanted: &HashSet<String>, due: Option<Moment>) -> Self {
        let mut ids: Vec<&String> = wanted.iter().collect();
        if ids.is_empty() {
            ids.extend(library.own_ids());
        }

        let mut problems = HashMap::new();
        for &id in &ids {
            for title in library.titles(id) {
                let known = problems
                    .entry(problem_key(&title))
                    .or_insert(Some(id.clone()));
                known.take_if(|other| other != id);
            }
        }
        for id in ids {
            problems.insert(problem_key(id), Some(id.clone()));
        }
        problems.remove("");
        Self { problems, due }
    }

    /// Returns the problem whose id, title or alias is all that a name says.
    pub fn problem_called(&self, name: &str) -> Option<&str> {
        self.problems.get(&problem_key(name))?.as_deref()
    }

    /// Returns each problem that a name mentions, with the place where it does.
    pub fn problems_in(&self, name: &str) -> Vec<(Range<usize>, &str)> {
        find_runs(name, |run| {
            let is_distinctive = run.len() > MAX_SHORT_KEY_LENGTH || run == name;
            self.problem_called(run).filter(|_| is_distinctive)
        })
    }

    /// Returns whether a word has the form of a student number, and is nothing else that we know.
    pub fn may_be_student_number(&self, word: &str) -> bool {
        let is_near_deadline = match (as_date(word), self.due) {
            (Some(date), Some(due)) => due.days_from(date).abs() <= DAYS_AROUND_DEADLINE,
            _ => false,
        };
        STUDENT_NUMBER_DIGITS.contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_digit())
            && self.problem_called(word).is_none()
            && !is_near_deadline
    }
}

/// Returns what all spellings of a problem's name share. Numbers stay apart, so that `hw1_2` is not
/// `hw12`.
fn problem_key(name: &str) -> String {
    let mut key = words::key_of(name);
    let numbers = name.split(|c: char| !c.is_ascii_digit());
    for number in numbers.filter(|number| !number.is_empty()).skip(1) {
        key.push(' ');
        key.push_str(number);
    }
    key
}

/// Reads `20260309` or `260309` as a date.
pub fn as_date(digits: &str) -> Option<Date> {
    let whole = match digits.len() {
        6 => format!("20{digits}"),
        8 => digits.to_owned(),
        _ => return None,
    };
    Date::strptime("%Y%m%d", whole).ok()
}

/// Returns where the words of a text are. A word is a run of digits, of Latin letters, or of other
/// letters.
pub fn word_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (offset, c) in text.char_indices() {
        let end = offset + c.len_utf8();
        if words::are_same_script(previous, c)
            && let Some(span) = spans.last_mut()
        {
            span.end = end;
        } else if c.is_alphanumeric() {
            spans.push(offset..end);
        }
        previous = c;
    }
    spans
}

/// Returns the runs of whole words that `look_up` knows, from the left and the longest first.
pub fn find_runs<T>(text: &str, look_up: impl Fn(&str) -> Option<T>) -> Vec<(Range<usize>, T)> {
    let spans = word_spans(text);
    let mut found: Vec<(Range<usize>, T)> = Vec::new();
    for (index, first) in spans.iter().enumerate() {
        if found.last().is_some_and(|(run, _)| run.end > first.start) {
            continue;
        }
        for last in spans[index..].iter().take(MAX_WORDS).rev() {
            if let Some(value) = look_up(&text[first.start..last.end]) {
                found.push((first.start..last.end, value));
                break;
            }
        }
    }
    found
}
