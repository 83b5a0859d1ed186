//! Keeps the Korean words that a statement describes each value with, as in `위치가 담긴 배열 weak`.
//!
//! A condition may then call the value by those words, and never by its name.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::parameter_named;
use super::patterns::regex;
use crate::bounds::kind::Parameter;
use crate::bounds::place::Place;

#[derive(Default)]
pub struct Descriptions(BTreeMap<Place, BTreeSet<String>>);

impl Descriptions {
    /// Learns from the sentence that introduces the parameters. The words before each name describe it.
    pub fn learn(&mut self, sentence: &str, parameters: &[Parameter]) {
        if !regex!("주어[질집]").is_match(sentence) {
            return;
        }
        let mut start = 0;
        for word in regex!(r"\w+").find_iter(sentence) {
            if let Some(argument) = parameter_named(word.as_str(), parameters) {
                self.add(Place::of_argument(argument), &sentence[start..word.start()]);
                start = word.end();
            }
        }
    }

    pub fn add(&mut self, place: Place, phrase: &str) {
        self.0.entry(place).or_default().extend(stems_of(phrase));
    }

    /// Returns the place whose description has the last word of a phrase, and more of the others
    /// than any other description has.
    pub fn place_of(&self, phrase: &str) -> Option<&Place> {
        let stems = stems_of(phrase);
        let head = stems.last()?;
        let mut matches = Vec::new();
        for (place, words) in self.0.iter().filter(|(_, words)| words.contains(head)) {
            let shared = stems.iter().filter(|stem| words.contains(*stem));
            matches.push((shared.count(), place));
        }

        matches.sort();
        let (most, place) = matches.pop()?;
        let is_clear = matches.last().is_none_or(|(next, _)| *next < most);
        is_clear.then_some(place)
    }
}

/// Returns the Korean words of a phrase without their particles.
fn stems_of(phrase: &str) -> Vec<String> {
    let with_particle = regex!("^(..+?)들?(?:[의이가을를은는에]|에서)?$");
    regex!("[가-힣]+")
        .find_iter(phrase)
        .filter_map(|word| Some(with_particle.captures(word.as_str())?[1].to_owned()))
        .collect()
}
