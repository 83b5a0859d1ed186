//! Learns the names that a statement gives to lengths and to the fields of a row, such as `n` and
//! `start_i`, and spells them out in terms of the parameters.

use std::collections::BTreeMap;

use regex_lite::Captures;

use super::descriptions::Descriptions;
use super::formula;
use super::patterns::regex;
use crate::bounds::kind::{Example, Parameter, ValueKind, is_linked_list_name, is_tree_name};
use crate::bounds::place::Place;
use crate::bounds::term::Quantity;

/// A row's fields are its parameter's only if they follow within this many characters.
const MAX_DISTANCE_TO_FIELDS: usize = 40;

/// A name may be defined by other names, so without a limit each definition could double the length.
const MAX_TERM_LENGTH: usize = 100;

/// Translates a phrase into a term of the formulas' language.
type ReadTerm = fn(&str, &[Parameter]) -> Option<String>;

pub struct Glossary<'a> {
    pub parameters: &'a [Parameter],
    pub examples: &'a [Example],
    pub descriptions: Descriptions,
    /// The term for each name. It is `None` for a name that has been given to two things.
    terms: BTreeMap<String, Option<String>>,
}

fn field_list() -> &'static regex_lite::Regex {
    regex!(r"\[((?:[^\[\],\d-][^\[\],]*, ?)+[^\[\],\d -][^\[\],]*)\]")
}

impl<'a> Glossary<'a> {
    pub fn new(parameters: &'a [Parameter], examples: &'a [Example]) -> Self {
        Self {
            parameters,
            examples,
            descriptions: Descriptions::default(),
            terms: BTreeMap::new(),
        }
    }

    pub fn learn(&mut self, story: &[String], listed: &[String], read_term: ReadTerm) {
        let nodes: Vec<String> = self
            .node_lists()
            .iter()
            .map(|name| format!("{name}[i]"))
            .collect();
        for name in ["Node.val", "node.val"] {
            self.define(name, &nodes.join(", "));
        }
        for sentence in story {
            self.descriptions.learn(sentence, self.parameters);
        }
        for sentence in story.iter().chain(listed) {
            self.learn_fields(sentence);
        }
        for sentence in listed {
            self.learn_equation(&self.spelled_out(sentence), read_term);
        }
        for sentence in listed.iter().chain(story) {
            self.learn_sizes(sentence);
        }
    }

    /// Returns the parameters that are trees or linked lists, by their names.
    pub fn node_lists(&self) -> Vec<&str> {
        let numbers = ValueKind::List(Box::new(ValueKind::Integer));
        let lists = self
            .parameters
            .iter()
            .filter(|parameter| parameter.kind == numbers);
        let names = lists.map(|parameter| parameter.name.as_str());
        names
            .filter(|name| is_tree_name(name) || is_linked_list_name(name))
            .collect()
    }

    /// Gives a name its meaning, unless it has one.
    pub fn define(&mut self, name: &str, term: &str) {
        if (1..=MAX_TERM_LENGTH).contains(&term.len())
            && formula::parameter_named(name, self.parameters).is_none()
        {
            self.terms
                .entry(name.to_owned())
                .or_insert(Some(term.to_owned()));
        }
    }

    /// Learns from `edges[i] = [from, to]`, however the sentence puts it.
    fn learn_fields(&mut self, sentence: &str) {
        for list in field_list().find_iter(sentence) {
            let names: Vec<&str> = list
                .as_str()
                .trim_matches(['[', ']'])
                .split(',')
                .map(str::trim)
                .collect();
            let Some(row) = self.row_named_last_in(&sentence[..list.start()], names.len()) else {
                continue;
            };
            for (position, name) in names.into_iter().enumerate() {
                let term = format!("{row}[{position}]");
                let name = regex!(r"\(.*\)").replace(name, "");
                if let Some(field) = self.place(&term) {
                    self.descriptions.add(field, &name);
                }
                match self.terms.get_mut(name.as_ref()) {
                    Some(known) if known.as_ref() != Some(&term) => *known = None,
                    _ => self.define(&name, &term),
                }
            }
        }
    }

    /// Returns the rows of the parameter that a text ends with, if the examples give them this length.
    fn row_named_last_in(&self, text: &str, length: usize) -> Option<String> {
        let mentions = regex!(r"(\w+)(?:\[(\w)\])?").captures_iter(text);
        let is_list = |found: &Captures| {
            let place = formula::place(&found[1], self.parameters);
            place.is_some_and(|place| place.kind(self.parameters).is_list())
        };
        let mention = mentions.filter(is_list).last()?;
        let between = &text[mention.get(0)?.end()..];
        if between.chars().count() > MAX_DISTANCE_TO_FIELDS || between.contains("return") {
            return None;
        }

        let row = formula::place(&mention[1], self.parameters)?
            .innermost(self.parameters)
            .list()?;
        let lengths = Quantity::Length(row.clone());
        let mut seen = self
            .examples
            .iter()
            .flat_map(|example| lengths.all_in(example));
        let letter = mention.get(2).map_or("i", |letter| letter.as_str());
        let name = row
            .name(self.parameters)
            .replace("[i]", &format!("[{letter}]"));
        seen.all(|seen| seen == length as i128).then_some(name)
    }

    /// Learns from `1 <= n == nums.length <= 9`, and from `edges.length == n - 1`.
    fn learn_equation(&mut self, sentence: &str, read_term: ReadTerm) {
        for equation in regex!(r"[<>!]=?").split(sentence) {
            let sides: Vec<&str> = equation
                .split('=')
                .map(str::trim)
                .filter(|side| !side.is_empty())
                .collect();
            let mut terms = sides
                .iter()
                .filter_map(|side| read_term(side, self.parameters));
            let Some(term) = terms.find(|term| term.contains(char::is_alphabetic)) else {
                continue;
            };
            for side in sides
                .iter()
                .filter(|side| read_term(side, self.parameters).is_none())
            {
                if regex!(r"^(?:[A-Za-z]\w*|[가-힣 ]+)$").is_match(side) {
                    self.define(side, &term);
                } else if let Some(found) = regex!(r"^([A-Za-z]\w*) ?- ?(\d+)$").captures(side) {
                    self.define(&found[1], &format!("({term} + {})", &found[2]));
                }
            }
        }
    }

    /// Learns from "an array nums of length n", "an m x n grid" and `nums의 길이(N)`.
    fn learn_sizes(&mut self, sentence: &str) {
        let has_length = |name: &str| {
            let place = formula::place(name, self.parameters);
            place.is_some_and(|place| place.kind(self.parameters).has_length())
        };
        let is_grid = |name: &str| {
            let place = formula::place(name, self.parameters);
            place.is_some_and(|place| place.innermost(self.parameters).depth() == 2)
        };

        let mut sizes = Vec::new();
        let length = regex!(r"(\w+)(?: of (?:length|size) |의 길이\()([A-Za-z])\b");
        for found in length
            .captures_iter(sentence)
            .filter(|found| has_length(&found[1]))
        {
            sizes.push((found[2].to_owned(), format!("{}.length", &found[1])));
        }
        let grids: Vec<&str> = regex!(r"\w+")
            .find_iter(sentence)
            .map(|word| word.as_str())
            .filter(|word| is_grid(word))
            .collect();
        if let Some(found) = regex!(r"\b([A-Za-z]) x ([A-Za-z])\b").captures(sentence)
            && let Some(grid) = grids.first()
        {
            sizes.push((found[1].to_owned(), format!("{grid}.length")));
            sizes.push((found[2].to_owned(), format!("{grid}[i].length")));
        }
        for (name, term) in sizes {
            self.define(&name, &term);
        }
    }

    /// Returns a sentence with its names spelled out. A list of three fields becomes `⟨3⟩`.
    pub fn spelled_out(&self, sentence: &str) -> String {
        let count_fields = |list: &Captures| format!("⟨{}⟩", list[1].split(',').count());
        let sentence = field_list().replace_all(sentence, count_fields);
        let sentence = regex!(r" ?\( ?= ?([^()]+)\)").replace_all(&sentence, " = $1");
        let sentence = regex!(r"(길이)\([A-Za-z]\)").replace_all(&sentence, "$1");

        let mut spelled = String::new();
        let mut rest: &str = &sentence;
        while let Some(first) = rest.chars().next() {
            let known = self
                .terms
                .iter()
                .filter(|(name, _)| stands_alone(name, &spelled, rest));
            match known.max_by_key(|(name, _)| name.len()) {
                Some((name, Some(term))) => {
                    spelled += term;
                    rest = &rest[name.len()..];
                }
                _ => {
                    spelled.push(first);
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        spelled
    }

    pub fn place(&self, text: &str) -> Option<Place> {
        formula::place(text, self.parameters)
    }
}

/// Returns whether `rest` starts with a name that is no part of a longer word, and no index or letter.
fn stands_alone(name: &str, before: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix(name) else {
        return false;
    };
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_joined = before.ends_with(|c: char| c.is_alphanumeric() || "_.['\"".contains(c));
    !name.is_empty() && !is_joined && !after.starts_with(is_in_word)
}
