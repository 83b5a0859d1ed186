//! Translates the Korean sentences of Programmers' conditions into clauses.
//!
//! A sentence is read from left to right, as a subject and then the things that are said of it.

use regex_lite::{Captures, Regex};

use super::glossary::Glossary;
use super::korean_terms::{term, terms};
use super::patterns::regex;
use super::remarks::is_remark;
use super::{formula, letters};
use crate::bounds::kind::ValueKind;
use crate::bounds::place::Place;

/// A text with any of these words may limit the input, so it is never passed over as a remark.
const LIMITING_WORDS: &str = concat!(
    "이상|이하|미만|초과|[<>=]|항상|반드시|만 |않[습는고다]|않으며|없[습다으]|보장|서로 다른|모두|중복|정렬|차순",
    "|형태|형식|올바른|유효|트리|최소|최대|적어도|소수|짝수|홀수|배수",
);

/// Matches the unit that may follow a number, as a group.
const UNIT: &str = "(개|명|편|대|문제|자리|글자|회|점|번|원|초|분|kg|cm)?";
/// A number with one of these units is a length.
const COUNTING_UNITS: [&str; 7] = ["개", "명", "편", "대", "문제", "자리", "글자"];

struct SentenceReader<'a> {
    glossary: &'a Glossary<'a>,
    /// The part of the sentence that is still to be read.
    rest: &'a str,
    subjects: Vec<String>,
    /// Whether the words that come next are about the subjects' lengths.
    is_about_length: bool,
    clauses: Vec<String>,
}

pub fn translate(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    if is_remark(sentence) {
        return Some(Vec::new());
    }
    // In `작업의 개수(jobs의 길이)는`, the real subject is the one in brackets.
    if let Some(found) = regex!(r"^[가-힣 ]+\(([^()]+)\)[은는] (.+)$").captures(sentence)
        && let Some(subjects) = terms(&found[1], glossary.parameters)
    {
        return translate_predicate(subjects, &found[2], glossary);
    }
    translate_predicate(Vec::new(), sentence, glossary)
}

/// Translates what a sentence says of these subjects.
pub fn translate_predicate(
    subjects: Vec<String>,
    predicate: &str,
    glossary: &Glossary,
) -> Option<Vec<String>> {
    let drop_explanation = |aside: &Captures| {
        let is_limiting = regex!(LIMITING_WORDS, r"|\d").is_match(&aside[0]);
        if is_limiting {
            aside[0].to_owned()
        } else {
            String::new()
        }
    };
    let predicate =
        regex!(r#"\([^()'"]*[가-힣][^()'"]*\)"#).replace_all(predicate, drop_explanation);

    let mut reader = SentenceReader {
        glossary,
        rest: &predicate,
        subjects,
        is_about_length: false,
        clauses: Vec::new(),
    };
    while !reader.rest.is_empty() {
        reader.read_next()?;
        reader.rest = reader.rest.trim_start_matches([' ', ',']);
    }
    let mut clauses = reader.clauses;
    // "A natural number from 1" says the same thing twice.
    let mut seen = std::collections::HashSet::new();
    clauses.retain(|clause| seen.insert(clause.clone()));
    Some(clauses)
}

impl<'a> SentenceReader<'a> {
    /// Reads the next part of the sentence with the first of these steps that understands it.
    fn read_next(&mut self) -> Option<()> {
        let steps: [fn(&mut Self) -> Option<()>; 19] = [
            Self::read_formula,
            Self::read_focus,
            Self::read_bound,
            Self::read_extreme,
            Self::read_counted_noun,
            Self::read_choices,
            Self::read_distinct,
            Self::read_difference,
            Self::read_order,
            Self::read_no_leading_zero,
            Self::read_sameness,
            Self::read_grid_size,
            Self::read_fields,
            Self::read_counted_letters,
            Self::read_equality,
            Self::read_kind,
            Self::read_subject,
            Self::read_ending,
            Self::read_meaning,
        ];
        let start = self.rest;
        let clause_count = self.clauses.len();
        for step in steps {
            if step(self).is_some() {
                return Some(());
            }
            self.rest = start;
            self.clauses.truncate(clause_count);
        }
        None
    }

    fn take(&mut self, pattern: &Regex) -> Option<Captures<'a>> {
        let found = pattern.captures(self.rest)?;
        self.rest = &self.rest[found.get(0)?.end()..];
        Some(found)
    }

    /// Adds the clause that `make` gives for each subject, or for its length.
    fn say(&mut self, make: impl Fn(&str) -> Option<String>) -> Option<()> {
        for subject in &self.subjects {
            let needs_length = self.is_about_length && !subject.ends_with(".length");
            let suffix = if needs_length { ".length" } else { "" };
            self.clauses.push(make(&format!("{subject}{suffix}"))?);
        }
        (!self.subjects.is_empty()).then_some(())
    }

    /// Adds the clause that `make` gives for each subject's place, even after words about its length.
    fn say_of_place(&mut self, make: impl Fn(&Place, &str) -> Option<String>) -> Option<()> {
        for subject in &self.subjects {
            let name = subject.trim_end_matches(".length");
            self.clauses.push(make(&self.glossary.place(name)?, name)?);
        }
        (!self.subjects.is_empty()).then_some(())
    }

    fn term(&self, phrase: &str) -> Option<String> {
        term(phrase, self.glossary.parameters)
    }

    /// Reads the longest chain of comparisons that the rest starts with.
    fn read_formula(&mut self) -> Option<()> {
        let parameters = self.glossary.parameters;
        let relation = regex!(r"[<>!=]=?");
        let mut ends: Vec<usize> = regex!(r",|입니다|이며|이고|이다")
            .find_iter(self.rest)
            .map(|end| end.start())
            .collect();
        ends.push(self.rest.len());

        for end in ends.into_iter().rev() {
            let text = &self.rest[..end];
            let mut symbols = relation
                .find_iter(text)
                .map(|symbol| format!(" {} ", symbol.as_str()));
            let translated = relation.split(text).map(|group| {
                Some(terms(group, parameters)?.join(", ") + &symbols.next().unwrap_or_default())
            });
            if let Some(chain) = translated.collect::<Option<String>>()
                && formula::chain(&chain, parameters).is_some()
            {
                self.clauses.push(chain);
                self.rest = &self.rest[end..];
                return Some(());
            }
        }
        None
    }

    fn read_subject(&mut self) -> Option<()> {
        for particle in regex!(r"(?:에는|에서|은|는|이|가|:) ").find_iter(self.rest) {
            if let Some(subjects) = terms(&self.rest[..particle.start()], self.glossary.parameters)
                && subjects
                    .iter()
                    .all(|subject| subject.starts_with(char::is_alphabetic))
            {
                self.subjects = subjects;
                self.is_about_length = false;
                self.rest = &self.rest[particle.end()..];
                return Some(());
            }
        }
        None
    }

    fn read_focus(&mut self) -> Option<()> {
        self.take(regex!(r"^(?:길이|크기)[가는]? "))?;
        self.is_about_length = true;
        Some(())
    }

    /// Reads one end of a range, such as `1 이상`, `100개 이하의` or `n보다 작거나 같은`.
    fn read_bound(&mut self) -> Option<()> {
        let bound = regex!(
            r"^(?:총 |최[소대] )?(.+?)",
            UNIT,
            r" ?",
            r"(?:(이상|보다 크거나 같[고은습]|부터)|(이하|보다 작거나 같[고은습]|까지|[을를] 넘지 않[고는습])",
            r"|(초과|보다 [크큰큽])|미만|보다 작[고은습])(?:인|의|고|니다)?",
        );
        let found = self.take(bound)?;
        let limit = self.limit_in(&found)?;
        let has = |group: usize| found.get(group).is_some();
        self.say(|subject| {
            Some(match (has(3), has(4), has(5)) {
                (true, ..) => format!("{limit} <= {subject}"),
                (_, true, _) => format!("{subject} <= {limit}"),
                (.., true) => format!("{limit} < {subject}"),
                _ => format!("{subject} < {limit}"),
            })
        })
    }

    /// Reads one end of a range, such as `최대 100개`.
    fn read_extreme(&mut self) -> Option<()> {
        let found = self.take(regex!(r"^최(?:대|소) (\d+) ?", UNIT, "(?:로 구성되어)?"))?;
        let limit = self.limit_in(&found)?;
        self.say(|subject| {
            Some(if found[0].starts_with("최대") {
                format!("{subject} <= {limit}")
            } else {
                format!("{limit} <= {subject}")
            })
        })
    }

    /// Returns the term in a match's first group. The [`UNIT`] in its second may make it a length.
    fn limit_in(&mut self, found: &Captures) -> Option<String> {
        let limit = self.term(&found[1])?;
        let unit = found.get(2).map_or("", |unit| unit.as_str());
        let has_length = |subject: &String| {
            let place = self.glossary.place(subject);
            place.is_some_and(|place| place.kind(self.glossary.parameters).has_length())
        };
        if COUNTING_UNITS.contains(&unit) && self.subjects.iter().all(has_length) {
            self.is_about_length = true;
        } else if unit == "자리" {
            return None;
        }
        Some(limit)
    }

    /// Reads the things that a bound has counted, as in `3개 이상의 단어가 있습니다`.
    fn read_counted_noun(&mut self) -> Option<()> {
        self.take(regex!(r"^[가-힣]+[이가] 있(?:으며|습니다)"))?;
        (self.is_about_length && !self.clauses.is_empty()).then_some(())
    }

    /// Reads the letters that a string is made of, or the values that a parameter can have.
    fn read_choices(&mut self) -> Option<()> {
        let parameters = self.glossary.parameters;
        if let Some(found) = self.take(regex!(r"^(\w+)의 원소들?로만 이루어[져진]")) {
            return self.say_of_place(|_, name| Some(format!("{name} is in {}", &found[1])));
        }
        let choices = regex!(
            r"^(.+?) ?(?:(?:만으로|으?로만?) ?(?:이루어[져진집]|구성(?:되어|된|됩))(?:니다)?",
            r"|중 ?하나(?:의 값)?|의 값만 가집니다|입니다)",
        );
        let found = self.take(choices)?;
        // `3입니다` and `자연수입니다` offer no choice.
        if found[0].ends_with("입니다") && !regex!("또는|혹은|문자$").is_match(&found[1]) {
            return None;
        }
        self.say_of_place(|_, name| letters::clause(name, &found[1], parameters))
    }

    fn read_distinct(&mut self) -> Option<()> {
        self.take(regex!(
            r"^(?:(?:같은|중복된|중복되는) (?:[가-힣]+[이가는] )?(?:중복해서 |두 번 이상 |2개 이상 )?",
            r"(?:들어가? ?있지 않|들어가지 않|나타나지 않|존재하지 않|담겨 ?있지 않|없)|중복되지 않|(?:서로|모두) 다릅)",
            r"(?:습니다|니다|으며|다)",
        ))?;
        // "a and b differ" is about two parameters, and not about the items of each.
        if self.subjects.len() > 1 {
            return None;
        }
        self.say_of_place(|_, name| Some(format!("{name} are distinct")))
    }

    /// Reads that no two of several subjects are the same.
    fn read_difference(&mut self) -> Option<()> {
        self.take(regex!(
            r"^(?:같지 않습니다|(?:각기 )?서로 (?:다릅니다|다른 값입니다))"
        ))?;
        for (index, one) in self.subjects.iter().enumerate() {
            for other in &self.subjects[index + 1..] {
                let is_list = |name| {
                    self.glossary
                        .place(name)
                        .is_some_and(|place| place.kind(self.glossary.parameters).is_list())
                };
                if is_list(one) || is_list(other) {
                    return None;
                }
                self.clauses.push(format!("{one} != {other}"));
            }
        }
        (self.subjects.len() > 1).then_some(())
    }

    fn read_order(&mut self) -> Option<()> {
        let found = self.take(regex!(
            r"^(비?)(오름|내림)차순(?:으로)? 정렬(?:되어|된 상태)"
        ))?;
        let is_ascending = (&found[2] == "오름") == found[1].is_empty();
        let direction = if is_ascending {
            "ascending"
        } else {
            "descending"
        };
        self.say_of_place(|_, name| Some(format!("{name} are {direction}")))
    }

    fn read_no_leading_zero(&mut self) -> Option<()> {
        self.take(regex!(r#"^"?0"?으로 시작하지 않(?:습니다|으며)"#))?;
        self.say_of_place(|_, name| Some(format!("{name} has no leading zero")))
    }

    /// Reads that several subjects are equal, or that all the rows of one are equally long.
    fn read_sameness(&mut self) -> Option<()> {
        self.take(regex!(
            r"^(?:모두 |모든 [가-힣]+의 길이는 )?(?:같습니다|같으며|동일합니다)"
        ))?;
        if self.subjects.len() > 1 {
            self.clauses.push(self.subjects.join(" == "));
            return Some(());
        }
        self.say(|subject| {
            Some(format!(
                "{} are equally long",
                subject.strip_suffix(".length")?
            ))
        })
    }

    fn read_grid_size(&mut self) -> Option<()> {
        let found = self.take(regex!(r"^(\S+) x ([\w.\[\]]+) ?크기[인의]?"))?;
        self.say_of_place(|_, name| Some(format!("{name}.length == {}", &found[1])))?;
        self.say_of_place(|_, name| Some(format!("{name}[i].length == {}", &found[2])))
    }

    /// Reads a list of fields, which the glossary has counted.
    fn read_fields(&mut self) -> Option<()> {
        let parameters = self.glossary.parameters;
        let found = self.take(regex!(
            r"^(?:각 [가-힣]+의 )?⟨(\d+)⟩(?:의|[와과] 같은)? ?(?:형태|형식|구조)?(?:의|으?로)?"
        ))?;
        self.say_of_place(|place, _| {
            let row = place.innermost(parameters).list()?;
            Some(format!("{}.length == {}", row.name(parameters), &found[1]))
        })
    }

    /// Reads that each of some quoted letters stands once in the only parameter that has strings.
    fn read_counted_letters(&mut self) -> Option<()> {
        let found = self.take(regex!(
            r#"^((?:"."(?:[와과,] )?)+)[은는] "#,
            r"(?:(?:항상 |서로 )?다른 (?:곳|위치)에 (?:존재하며|있으며),? )?(?:한 번씩|한 개씩)만? (?:등장|존재)합니다",
        ))?;
        let parameters = self.glossary.parameters;
        let mut texts = Place::all(parameters);
        texts.retain(|place| *place.kind(parameters) == ValueKind::Text);
        let [text] = &texts[..] else {
            return None;
        };
        for letter in regex!(r#"".""#).find_iter(&found[1]) {
            self.clauses.push(format!(
                "count({}, {}) == 1",
                text.name(parameters),
                letter.as_str()
            ));
        }
        Some(())
    }

    fn read_equality(&mut self) -> Option<()> {
        let found = self.take(regex!(
            r"^(?:(짝수)|(.+?)의 배수|(.+?) ?(?:인 |입니다|로 고정된|[와과] (?:같습|동일합)니다))"
        ))?;
        let ending = match found.get(2).or(found.get(3)) {
            None => "% 2 == 0".to_owned(),
            Some(divisor) if found.get(2).is_some() => {
                format!("% {} == 0", self.term(divisor.as_str())?)
            }
            // In "the i-th height in heights", the last word would pass for a term.
            Some(value) if value.as_str().is_ascii() || value.as_str().ends_with("의 길이") => {
                format!("== {}", self.term(value.as_str())?)
            }
            Some(_) => return None,
        };
        self.say(|subject| Some(format!("{subject} {ending}")))
    }

    /// Reads a word for the subjects' type, which the examples show anyway.
    fn read_kind(&mut self) -> Option<()> {
        if self.take(regex!(r"^(?:자연수|양의 정수)")).is_some() {
            return self.say(|subject| Some(format!("1 <= {subject}")));
        }
        self.take(regex!(r"^(?:정수형?|문자열|배열|\d차원)"))?;
        self.is_about_length = false;
        Some(())
    }

    fn read_ending(&mut self) -> Option<()> {
        let ending = regex!(
            r"^(?:각각|항상|모두|임의의|입니다|이며|이고|이다|있습니다|있으며|있다|주어집니다|이루어져",
            r"|으?로(?: 나타냅니다| |$)|값을 가집니다|[가이] 담겨 ?있(?:습니다|다)|[을를] 담은|가 (?:있습니다)?)",
        );
        self.take(ending).map(|_| ())
    }

    /// Reads words that only say what a value means.
    fn read_meaning(&mut self) -> Option<()> {
        let meaning = regex!(
            r"^(.*?)(?:(?:의미|뜻)(?:하며|하고|하는|합니다|입니다)|나타[내냅낸](?:며|고|는|니다|다)",
            r"|들어있는|담긴|표현합니다|적혀 있습니다|번호입니다|(?:번째?|\bi) [^,]*(?:입니다|이며|이고|담겨있습니다))",
        );
        let found = self.take(meaning)?;
        (!regex!(LIMITING_WORDS).is_match(&found[0])).then_some(())
    }
}
