//! One person, with all that identifies them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::lms::Lms;
use crate::text::names::{self, letters_of};

/// A run of digits in a name may be a student number if it has this many.
pub const STUDENT_NUMBER_DIGITS: RangeInclusive<usize> = 6..=12;

/// A member, with all that identifies them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Person {
    /// What reports call them. Nothing is ever read out of it.
    pub member: String,
    pub name: String,
    /// The student number.
    #[serde(rename = "id")]
    pub number: Option<String>,
    /// Their logins, and the other ways in which their name was written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_names: Vec<String>,
    /// Moodle's participant number, Canvas's user number, or Blackboard's user name. It is empty
    /// where the LMS hides it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lms_ids: BTreeMap<Lms, String>,
    /// The section that tells them from a namesake, where nothing else does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
}

impl Person {
    pub fn new(name: &str, number: Option<&str>) -> Self {
        let name = names::nfc(name);
        let member = match number {
            Some(number) if name.is_empty() => number.to_owned(),
            _ => name.clone(),
        };
        Self {
            member,
            name,
            number: number.map(str::to_owned),
            ..Self::default()
        }
    }

    /// Returns the person in a text that may hold a student number too, as `김가람(2026001)` does.
    pub fn written(text: &str) -> Self {
        let mut numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| STUDENT_NUMBER_DIGITS.contains(&digits.len()));
        let (Some(number), None) = (numbers.next(), numbers.next()) else {
            return Self::new(text, None);
        };
        let rest = text.replacen(number, " ", 1);
        let name = rest.trim_matches(|c: char| !c.is_alphanumeric());
        Self {
            member: names::nfc(text),
            ..Self::new(name, Some(number))
        }
    }

    #[must_use]
    pub fn in_lms(mut self, lms: Lms, id: &str) -> Self {
        self.lms_ids.insert(lms, id.to_owned());
        self
    }

    /// Returns their id in an LMS, unless it is hidden.
    pub fn lms_id(&self, lms: Lms) -> Option<&str> {
        let id = self.lms_ids.get(&lms)?;
        (!id.is_empty()).then_some(id)
    }

    /// Returns whether a number, an id or a section shows that `other` is somebody else.
    pub fn differs_from(&self, other: &Self) -> bool {
        let differ = |one: Option<&str>, another: Option<&str>| match (one, another) {
            (Some(one), Some(another)) => number_key(one) != number_key(another),
            _ => false,
        };
        differ(self.number.as_deref(), other.number.as_deref())
            || differ(self.section.as_deref(), other.section.as_deref())
            || self
                .lms_ids
                .keys()
                .any(|&lms| differ(self.lms_id(lms), other.lms_id(lms)))
    }

    /// Returns whether `name` has no word in common with any of this person's names. Names in
    /// different scripts cannot be compared, and so never contradict each other.
    pub fn is_contradicted_by(&self, name: &str) -> bool {
        let letters = letters_of(name);
        if letters.is_empty() || self.name.is_empty() || self.name.is_ascii() != name.is_ascii() {
            return false;
        }
        !self.answers_to(name)
    }

    /// Returns whether `name` has a word in common with any of this person's names.
    pub fn answers_to(&self, name: &str) -> bool {
        let letters = letters_of(name);
        let all_names = self.other_names.iter().chain([&self.name]);
        all_names
            .flat_map(|own| own.split([' ', ',']))
            .map(letters_of)
            .any(|word| !word.is_empty() && letters.contains(&word))
    }

    /// Returns whether a text is their real name, and not just one of their other names.
    pub fn is_called(&self, text: &str) -> bool {
        self.real_name_keys().contains(&letters_of(text))
    }

    /// Returns the letters of their name as it is, and with the family name at the other end.
    fn real_name_keys(&self) -> Vec<String> {
        let words: Vec<&str> = self.name.split([' ', ',']).collect();
        let mut keys = vec![letters_of(&self.name)];
        if let [first, middle @ .., last] = &words[..] {
            let middle = middle.concat();
            keys.push(letters_of(&format!("{middle}{last}{first}")));
            keys.push(letters_of(&format!("{last}{first}{middle}")));
        }
        keys
    }

    /// Returns the letters of each way to write any of their names.
    pub(super) fn name_keys(&self) -> Vec<String> {
        let mut keys = self.real_name_keys();
        keys.extend(self.other_names.iter().map(|name| letters_of(name)));
        keys.retain(|key| !key.is_empty());
        keys.sort();
        keys.dedup();
        keys
    }

    /// Adds what another record of the same person knows.
    pub(super) fn learn_from(&mut self, other: Self) {
        if self.name.is_empty() {
            self.name.clone_from(&other.name);
        }
        if self.number.is_none() {
            self.number = other.number;
        }
        for (lms, id) in other.lms_ids {
            if self.lms_id(lms).is_none() {
                self.lms_ids.insert(lms, id);
            }
        }
        for name in other.other_names.into_iter().chain([other.member]) {
            let is_known = name == self.member || name == self.name;
            if !is_known && !self.other_names.contains(&name) {
                self.other_names.push(name);
            }
        }
    }
}

/// Returns what all spellings of a student number share. Excel drops the zeros at its start.
pub(super) fn number_key(number: &str) -> String {
    letters_of(number).trim_start_matches('0').to_owned()
}
