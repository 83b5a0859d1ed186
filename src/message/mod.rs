//! Every message for the user, as data: a code with its values.
//!
//! Only `report/` and `commands/` turn a [`Message`] into a sentence. So a result can be shown in
//! either language, and no code has to parse a sentence. Most files of this folder are tables that
//! give each message in English and Korean.

mod assignments;
mod authoring;
mod bounds;
mod calls;
mod changes;
mod class;
mod commands;
mod data;
mod files;
mod grounds;
mod hard_tests;
#[allow(
    dead_code,
    reason = "most hints are made by their code, from the table"
)]
mod hints;
mod machine;
mod packages;
mod particles;
mod pastes;
mod problems;
mod results;
mod sandbox;
mod settings;
mod teaching;
mod votes;
mod wording;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use assignments::*;
pub use authoring::*;
pub use bounds::*;
pub use calls::*;
pub use changes::*;
pub use class::*;
pub use commands::*;
pub use data::{Message, Value};
pub use files::*;
pub use grounds::*;
pub use hard_tests::*;
pub use hints::*;
pub use machine::*;
pub use packages::*;
pub use pastes::*;
pub use problems::*;
pub use results::*;
pub use sandbox::*;
pub use settings::*;
pub use teaching::*;
pub use votes::*;
use wording::Wording;
pub use wording::{Locale, counted};

const TABLES: [&[Wording]; 20] = [
    changes::WORDINGS,
    class::WORDINGS,
    assignments::WORDINGS,
    authoring::WORDINGS,
    bounds::WORDINGS,
    calls::WORDINGS,
    commands::WORDINGS,
    sandbox::WORDINGS,
    files::WORDINGS,
    grounds::WORDINGS,
    hard_tests::WORDINGS,
    hints::WORDINGS,
    machine::WORDINGS,
    packages::WORDINGS,
    pastes::WORDINGS,
    problems::WORDINGS,
    results::WORDINGS,
    settings::WORDINGS,
    teaching::WORDINGS,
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

    /// Returns whether this version can translate the message. One that was read from a report may
    /// come from another version.
    pub fn is_known(&self) -> bool {
        let Some(wording) = self.wording() else {
            return false;
        };
        wording
            .parameters
            .iter()
            .all(|parameter| match self.0.values.get(parameter.name) {
                Some(Value::Message(inner)) => inner.is_known(),
                Some(_) => true,
                None => false,
            })
    }

    /// Returns the sentence that says what happened.
    pub fn cause_in(&self, locale: Locale) -> String {
        match self.wording() {
            Some(wording) => self.fill(wording.cause[locale as usize], locale),
            None => self.0.code.to_string(),
        }
    }

    /// Returns the advice on what to do: the message's own, or else that of a nested message.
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
            let value = self.0.values.get(name)?;
            Some(render(value, filter, locale))
        })
    }

    /// Returns the same message with only the values that its table lets members see.
    #[must_use]
    pub fn public(&self) -> Self {
        let Some(wording) = self.wording() else {
            return hidden();
        };

        let mut values = Vec::new();
        for parameter in wording.parameters {
            let value = match self.0.values.get(parameter.name) {
                Some(Value::Message(inner)) if parameter.is_public => inner.public().into(),
                Some(value) if parameter.is_public => value.clone(),
                _ => hidden().into(),
            };
            values.push((parameter.name, value));
        }
        Self::new(wording.code, values)
    }
}

/// Returns the text that replaces a placeholder. [`Wording`] describes the filters.
fn render(value: &Value, filter: Option<&str>, locale: Locale) -> String {
    let text = match value {
        Value::Message(inner) if filter == Some("help") => {
            return match inner.help_in(locale) {
                Some(help) => format!("; {help}"),
                None => String::new(),
            };
        }
        Value::Message(inner) => inner.cause_in(locale),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.clone(),
    };
    match filter {
        None => text,
        Some("brief") => text.lines().next().unwrap_or_default().to_owned(),
        Some(noun) => counted(text, noun),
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
        for wording in TABLES.into_iter().flatten() {
            let code = wording.code;
            let names: Vec<_> = wording.parameters.iter().map(|value| value.name).collect();
            for locale in [En, Ko] {
                let cause = wording.cause[locale as usize];
                let help = wording.help.map_or("", |help| help[locale as usize]);
                let mut filled = wording::fill(&format!("{cause}{help}"), |name, _| {
                    names.contains(&name).then(|| format!("<{name}>"))
                });

                for name in &names {
                    assert!(filled.contains(&format!("<{name}>")), "{code}: {filled}");
                }
                for literal in ["{member}", "{dir}", "{source}", "{ git"] {
                    filled = filled.replace(literal, "");
                }
                assert!(!filled.contains('{'), "{code}: {filled}");
            }
        }
    }

    #[test]
    fn every_english_sentence_has_a_korean_one() {
        for wording in TABLES.into_iter().flatten() {
            for [english, korean] in [wording.cause, wording.help.unwrap_or_default()] {
                let without_values = wording::fill(english, |_, _| Some(String::new()));
                let has_words = without_values.contains(char::is_alphabetic);
                let has_hangul = korean.contains(|c| ('가'..='힣').contains(&c));
                assert!(!has_words || has_hangul, "{}", wording.code);
            }
        }
    }

    #[test]
    fn a_value_that_looks_like_a_template_stays_text() {
        let message = wrong_token(1_u64, "{given}", "{line|brief}");
        assert_eq!(
            message.cause_in(En),
            "line 1: expected `{given}`, got `{line|brief}`"
        );
    }

    #[test]
    fn a_saved_message_reads_the_same_and_another_versions_is_told_apart() {
        let message = on_test("7", wrong_token(2_u64, "3", "4"));
        let saved = serde_json::to_string(&message).unwrap();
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
        let message = broken_problem("sum", failed_on_test("big", printed("SECRET")));
        assert!(message.cause_in(En).contains("SECRET"));
        let shown = serde_json::to_string(&message.public()).unwrap();
        assert!(
            shown.contains("sum") && shown.contains("big") && !shown.contains("SECRET"),
            "{shown}"
        );
    }
}
