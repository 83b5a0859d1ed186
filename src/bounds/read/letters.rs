//! Reads a list of what a value may be, such as "lowercase letters and '_'" or `0 또는 1`.

use serde_json::Value;

use super::clause::letters_in;
use super::formula;
use super::patterns::regex;
use crate::bounds::kind::{Parameter, ValueKind};

#[derive(Default)]
struct Choices {
    /// The strings or the numbers that are spelled out.
    literals: Vec<String>,
    /// The ranges that are spelled out, such as `1-8`.
    ranges: Vec<String>,
    /// The ranges that a word stands for.
    classes: Vec<&'static str>,
    mentions_letters: bool,
}

/// Returns the clause that limits `subject` to the choices in `list`, if all of that is understood.
pub fn clause(subject: &str, list: &str, parameters: &[Parameter]) -> Option<String> {
    let place = formula::place(subject, parameters)?.innermost(parameters);
    let name = place.name(parameters);
    let choices = Choices::read(list)?;
    let has_only_literals = choices.ranges.is_empty() && choices.classes.is_empty();

    if *place.kind(parameters) != ValueKind::Text {
        if let ([range], []) = (&choices.ranges[..], &choices.literals[..]) {
            return Some(range.replace('-', &format!(" <= {name} <= ")));
        }
        return has_only_literals
            .then(|| format!("{name} is one of {}", choices.literals.join(", ")));
    }
    if choices
        .literals
        .iter()
        .all(|literal| literal.chars().count() == 1)
    {
        return Some(format!("{name} consists of [{}]", choices.as_class()?));
    }
    let words: Vec<String> = choices
        .literals
        .into_iter()
        .map(|word| Value::from(word).to_string())
        .collect();
    has_only_literals.then(|| format!("{name} is one of {}", words.join(", ")))
}

impl Choices {
    fn read(list: &str) -> Option<Self> {
        let range = regex!(
            r#"^['"]?(\w)['"]? ?(?:to|-|~|부터|과|와) ?['"]?(\w)['"]? ?(까지의?|사이의)?(?:\s|$|[,)]|\b)"#,
        );
        let literal = regex!(r#"^(?:'([^']+)'|"([^"]+)"|(-?\d+\b|[A-Z]\b|[*#%.+_]))"#);
        let filler = regex!(
            r"(?i)^(?:[\s,()/:]|(?:and|or|only|either|the|an?|of|from|english|special|characters?|stars?",
            r"|symbols?|brackets|parentheses|integers|numbers|values)\b|또는|혹은|그리고|영[어문]|문자|[와과의])",
        );

        let mut choices = Self::default();
        let mut rest = list;
        while !rest.is_empty() {
            // `0과 1` lists two digits, while `1과 9 사이의` is a range.
            let range = range
                .captures(rest)
                .filter(|found| found.get(3).is_some() || !found[0].contains(['과', '와']));
            let length = if let Some(found) = range {
                choices.ranges.push(format!("{}-{}", &found[1], &found[2]));
                found[0].len()
            } else if let Some(found) = literal.captures(rest) {
                choices
                    .literals
                    .push(found.iter().flatten().last()?.as_str().to_owned());
                found[0].len()
            } else if let Some(length) = choices.read_class(rest) {
                length
            } else {
                filler.find(rest)?.end()
            };
            rest = &rest[length..];
        }

        let has_case = choices
            .classes
            .iter()
            .any(|class| class.starts_with(char::is_alphabetic));
        if choices.mentions_letters && !has_case {
            choices.classes.extend(["a-z", "A-Z"]);
        }
        Some(choices)
    }

    /// Reads a word for a class of letters at the start of a text, and returns its length.
    fn read_class(&mut self, text: &str) -> Option<usize> {
        let word = regex!(
            r"(?i)^(?:(lower[- ]?case|소문자)|(upper[- ]?case|대문자)|(digits?|숫자|자연수)|(spaces?|공백)",
            r"|letters?|알파벳|영문자|대소문자)",
        );
        let found = word.captures(text)?;
        match (1..)
            .zip(["a-z", "A-Z", "0-9", " "])
            .find(|(group, _)| found.get(*group).is_some())
        {
            Some((_, class)) => self.classes.push(class),
            None => self.mentions_letters = true,
        }
        Some(found[0].len())
    }

    fn as_class(&self) -> Option<String> {
        let mut literals = self.literals.clone();
        // At the end, a hyphen cannot be taken for a range.
        literals.sort_by_key(|literal| literal == "-");
        let spelled_out = self.ranges.concat() + &literals.concat();

        // In "the capitals 'A' and 'E'", the word only describes the letters after it.
        let letters = letters_in(&spelled_out);
        let has_letters = letters.iter().any(char::is_ascii_alphabetic);
        let mut classes = self.classes.clone();
        classes.retain(|class| {
            let is_vague =
                self.mentions_letters && has_letters && self.classes.ends_with(&["a-z", "A-Z"]);
            letters_in(class).is_disjoint(&letters)
                && !(is_vague && class.starts_with(char::is_alphabetic))
        });
        Some(classes.concat() + &spelled_out).filter(|class| !class.is_empty())
    }
}
