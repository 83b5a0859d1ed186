//! `problem.yaml`. Keys that cannot change a verdict are passed over.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;

use super::arguments::AsTyped;
use crate::course::folder::Folder;
use crate::course::rules::TimeRule;
use crate::error::Diagnostic;
use crate::files::text_file;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub const CONFIG: &str = "problem.yaml";
/// The limits that we set ourselves, whatever a package says.
const OUR_LIMITS: [&str; 5] = [
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
];
const LEGACY: [&str; 2] = ["legacy", "legacy-icpc"];
const MODERN: [&str; 5] = [
    "2025-09",
    "2025-09-draft",
    "2023-07",
    "2023-07-draft",
    "draft",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Value,
    validation: Value,
    pub validator_flags: AsTyped,
    name: Value,
    limits: Value,
    allow_file_writing: Option<bool>,
    languages: Value,
    constants: Option<BTreeMap<String, Constant>>,
    #[serde(alias = "scoring")]
    grading: Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Constant {
    Variants(BTreeMap<String, Value>),
    Plain(Value),
}

fn scalar(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// Returns the items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(scalar).collect(),
        other => scalar(other)
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    }
}

/// Returns the number that a value is or ends in, with or without quotes.
pub fn number(value: Option<&Value>) -> Option<f64> {
    words(value?)
        .last()?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Returns our name for one of the format's languages.
pub fn language_code(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        other => other,
    }
}

impl Config {
    /// Returns the value of a key under `limits`.
    pub fn limit(&self, key: &str) -> Result<Option<f64>, Message> {
        let Some(value) = self.limits.get(key).filter(|value| !value.is_null()) else {
            return Ok(None);
        };
        number(Some(value))
            .filter(|&limit| limit > 0.0)
            .map(Some)
            .ok_or_else(|| message::bad_limit(key, scalar(value)))
    }

    /// Returns what it sets that is not enforced.
    pub fn unenforced(&self) -> Vec<Message> {
        let limits = OUR_LIMITS
            .into_iter()
            .filter(|key| self.limits.get(key).is_some());
        let file_writing = (self.allow_file_writing == Some(false)).then_some("allow_file_writing");
        limits
            .chain(file_writing)
            .map(message::key_not_enforced)
            .collect()
    }

    pub fn is_legacy(&self) -> bool {
        self.problem_format_version
            .as_deref()
            .is_none_or(|version| LEGACY.contains(&version))
    }

    /// Returns whether `type`, or the older `validation`, has this word.
    pub fn is(&self, word: &str) -> bool {
        let in_map = self.validation.get(word).is_some_and(|set| set == true);
        in_map
            || words(&self.kind)
                .into_iter()
                .chain(words(&self.validation))
                .any(|own| own == word)
    }

    pub fn minimises(&self) -> bool {
        self.grading["objective"] == "min"
    }

    pub fn unsupported(&self) -> Option<Message> {
        let version = self
            .problem_format_version
            .as_deref()
            .filter(|version| !self.is_legacy() && !MODERN.contains(version));
        let kind = words(&self.kind)
            .into_iter()
            .find(|kind| !["pass-fail", "scoring", "interactive"].contains(&kind.as_str()));
        let kind = kind.or_else(|| {
            ["multi-pass", "multipass"]
                .into_iter()
                .find(|word| self.is(word))
                .map(str::to_owned)
        });
        version
            .map(message::format_version)
            .or(kind.map(message::problem_type))
    }

    /// Returns its titles, the English one first.
    pub fn titles(&self) -> Vec<String> {
        match &self.name {
            Value::Object(names) => names
                .get("en")
                .into_iter()
                .chain(names.values())
                .map(scalar)
                .collect(),
            Value::Null => Vec::new(),
            name => vec![scalar(name)],
        }
    }

    /// Returns the languages that it takes, or none if it takes any.
    pub fn languages(&self) -> Vec<String> {
        let codes = words(&self.languages)
            .into_iter()
            .filter(|code| code != "all");
        codes.map(|code| language_code(&code).to_owned()).collect()
    }

    pub fn time_rule(&self) -> TimeRule {
        let stated = number(self.limits["time_multipliers"].get("ac_to_time_limit"))
            .or(number(self.limits.get("time_multiplier")));
        let step =
            number(self.limits.get("time_resolution")).filter(|step| (0.001..=60.0).contains(step));
        TimeRule {
            factor: stated
                .filter(|factor| (1.0..=1000.0).contains(factor))
                .unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }),
            step: Duration::from_secs_f64(step.unwrap_or(1.0)),
        }
    }

    /// Replaces `{{name}}` and `{{name.variant}}` everywhere but in test data.
    pub fn fill_in(&self, folder: &Arc<Folder>) -> Result<Arc<Folder>, Diagnostic> {
        let mut values = BTreeMap::new();
        for (name, constant) in self.constants.iter().flatten() {
            let variants = match constant {
                Constant::Variants(variants) => variants
                    .iter()
                    .map(|(variant, value)| (variant.as_str(), value))
                    .collect(),
                Constant::Plain(value) => vec![("value", value)],
            };
            for (variant, value) in variants {
                values.insert(format!("{name}.{variant}"), scalar(value));
                values.extend((variant == "value").then(|| (name.clone(), scalar(value))));
            }
        }
        if values.is_empty() {
            return Ok(Arc::clone(folder));
        }
        let (mut files, token) = (
            folder.files.clone(),
            Regex::new(r"\{\{([^{}]+)\}\}").expect("valid"),
        );
        let is_data =
            |name: &str| name.starts_with("data/") && names::split_ending(name).1 != "yaml";
        for (name, content) in files.iter_mut().filter(|(name, content)| {
            !is_data(name) && content.len().is_ok_and(|size| size < 1 << 22)
        }) {
            let old = text_file::read(content)
                .map_err(|error| Diagnostic::unreadable(folder.path(name), error))?;
            let new = token.replace_all(&old, |found: &Captures| {
                values
                    .get(&found[1])
                    .map_or(&found[0], |value| value)
                    .to_owned()
            });
            if new != old {
                *content = new.into_owned().into();
            }
        }
        Ok(Arc::new(Folder {
            root: folder.root.clone(),
            files,
        }))
    }
}
