//! Why something happened, as data: a code with its values.
//!
//! Everything below `report/` says what it has to say as a [`Message`], so that results hold no
//! language and nothing has to be read back out of a sentence. Most files of this folder are
//! tables that give each kind of reason in English and Korean.

mod assignments;
mod authoring;
mod calls;
mod commands;
mod data;
mod files;
mod hard_tests;
#[allow(
    dead_code,
    reason = "most hints are made by their code, from the table"
)]
mod hints;
mod machine;
mod packages;
mod pastes;
mod problems;
mod results;
mod sandbox;
mod settings;
mod votes;
mod wording;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use assignments::*;
pub use authoring::*;
pub use calls::*;
pub use commands::*;
pub use data::{Message, Value};
pub use files::*;
pub use hard_tests::*;
pub use hints::*;
pub use machine::*;
pub use packages::*;
pub use pastes::*;
pub use problems::*;
pub use results::*;
pub use sandbox::*;
pub use settings::*;
pub use votes::*;
use wording::Wording;
pub use wording::{Locale, counted};

const TABLES: [&[Wording]; 15] = [
    assignments::WORDINGS,
    authoring::WORDINGS,
    calls::WORDINGS,
    commands::WORDINGS,
    sandbox::WORDINGS,
    files::WORDINGS,
    hard_tests::WORDINGS,
    hints::WORDINGS,
    machine::WORDINGS,
    packages::WORDINGS,
    pastes::WORDINGS,
    problems::WORDINGS,
    results::WORDINGS,
    settings::WORDINGS,
    votes::WORDINGS,
];

impl Message {
    fn wording(&self) -> Option<&'static Wording> {
        static BY_CODE: LazyLock<HashMap<&str, &Wording>> = LazyLock::new(|| {
            TABLES
                .into_iter()
                .flatten()
                .map(|wording| (wording.code, wording))
                .collect()
        });
        BY_CODE.get(&*self.0.code).copied()
    }

    /// Returns whether this version can put it into words. One read from a report may be another's.
    pub fn is_known(&self) -> bool {
        let has = |(name, _): &(&str, bool)| match self.0.values.get(*name) {
            Some(Value::Message(inner)) => inner.is_known(),
            value => value.is_some(),
        };
        self.wording()
            .is_some_and(|wording| wording.values.iter().all(has))
    }

    /// Returns the sentence that says what happened.
    pub fn cause_in(&self, locale: Locale) -> String {
        match self.wording() {
            Some(wording) => self.fill(wording.cause[locale as usize], locale),
            None => self.0.code.to_string(),
        }
    }

    /// Returns the way out: its own, or else that of a reason inside it.
    pub fn help_in(&self, locale: Locale) -> Option<String> {
        match self.wording()?.help {
            Some(help) => Some(self.fill(help[locale as usize], locale)),
            None => self.0.values.values().find_map(|value| match value {
                Value::Message(inner) => inner.help_in(locale),
                _ => None,
            }),
        }
    }

    fn fill(&self, template: &str, locale: Locale) -> String {
        wording::fill(template, |name, filter| {
            let text = match (self.0.values.get(name)?, filter) {
                (Value::Message(inner), Some("help")) => {
                    return Some(
                        inner
                            .help_in(locale)
                            .map(|help| format!("; {help}"))
                            .unwrap_or_default(),
                    );
                }
                (Value::Message(inner), _) => inner.cause_in(locale),
                (Value::Number(number), _) => number.to_string(),
                (Value::Text(text), _) => text.clone(),
            };
            Some(match filter {
                None => text,
                Some("brief") => text.lines().next().unwrap_or_default().to_owned(),
                Some(noun) => counted(text, noun),
            })
        })
    }

    /// Returns the same reason with only the values that its table lets members see.
    #[must_use]
    pub fn public(&self) -> Self {
        let Some(wording) = self.wording() else {
            return hidden();
        };
        let shown = |&(name, is_public): &(&'static str, bool)| match self.0.values.get(name) {
            Some(Value::Message(inner)) if is_public => (name, inner.public().into()),
            Some(value) if is_public => (name, value.clone()),
            _ => (name, hidden().into()),
        };
        Self::new(wording.code, wording.values.iter().map(shown).collect())
    }
}

impl From<std::io::Error> for Value {
    fn from(error: std::io::Error) -> Self {
        Self::Message(error.into())
    }
}

impl From<std::io::Error> for Message {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => not_found(),
            std::io::ErrorKind::PermissionDenied => not_permitted(),
            std::io::ErrorKind::IsADirectory => is_a_folder(),
            std::io::ErrorKind::NotADirectory => not_a_folder(),
            std::io::ErrorKind::StorageFull => no_space(),
            _ => system_error(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Locale::{En, Ko};
    use super::*;

    #[test]
    fn both_languages_use_every_value_and_no_other() {
        for Wording {
            code,
            values,
            cause,
            help,
        } in TABLES.into_iter().flatten()
        {
            for locale in [En, Ko] {
                let template = [
                    cause[locale as usize],
                    help.map_or("", |help| help[locale as usize]),
                ]
                .concat();
                let marked = |name: &str, _: Option<&str>| {
                    values
                        .iter()
                        .any(|(known, _)| *known == name)
                        .then(|| format!("<{name}>"))
                };
                let filled = wording::fill(&template, marked);
                assert!(
                    values
                        .iter()
                        .all(|(name, _)| filled.contains(&format!("<{name}>"))),
                    "{code}: {filled}"
                );
                let literal = ["{member}", "{dir}", "{source}", "{ git"]
                    .iter()
                    .fold(filled, |text, word| text.replace(word, ""));
                assert!(!literal.contains('{'), "{code}: {literal}");
            }
        }
    }

    #[test]
    fn every_english_sentence_has_a_korean_one() {
        for Wording {
            code, cause, help, ..
        } in TABLES.into_iter().flatten()
        {
            for [english, korean] in [cause].into_iter().chain(help) {
                let has_words = wording::fill(english, |_, _| Some(String::new()))
                    .contains(char::is_alphabetic);
                assert!(
                    !has_words || korean.contains(|c| ('가'..='힣').contains(&c)),
                    "{code}"
                );
            }
        }
    }

    #[test]
    fn a_value_that_looks_like_a_template_stays_text() {
        let reason = wrong_token(1_u64, "{given}", "{line|brief}");
        assert_eq!(
            reason.cause_in(En),
            "line 1: expected `{given}`, got `{line|brief}`"
        );
    }

    #[test]
    fn a_saved_reason_reads_the_same_and_another_versions_is_told_apart() {
        let reason = on_test("7", wrong_token(2_u64, "3", "4"));
        let saved = serde_json::to_string(&reason).unwrap();
        let read = |text: &str| serde_json::from_str::<Message>(text).unwrap();
        assert_eq!(
            read(&saved).cause_in(Ko),
            "테스트 7: 2번째 줄: 정답은 `3`, 출력은 `4`"
        );
        assert!(read(&saved).is_known());
        assert!(!read(&saved.replace("wrong_token", "newer")).is_known());
        assert!(!read(&saved.replace("given", "renamed")).is_known());
    }

    #[test]
    fn members_see_only_the_values_marked_public_at_any_depth() {
        let reason = broken_problem("sum", failed_on_test("big", printed("SECRET")));
        assert!(reason.cause_in(En).contains("SECRET"));
        let shown = serde_json::to_string(&reason.public()).unwrap();
        assert!(
            shown.contains("sum") && shown.contains("big") && !shown.contains("SECRET"),
            "{shown}"
        );
    }
}
