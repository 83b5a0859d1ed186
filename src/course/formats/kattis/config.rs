//! Reads `problem.yaml`. Keys that cannot change a verdict are ignored.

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
use crate::text::units::MIB;

pub const CONFIG: &str = "problem.yaml";
/// The limits that we set ourselves, whatever a package says.
const OUR_LIMITS: [&str; 5] = [
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
];
const LEGACY_VERSIONS: [&str; 2] = ["legacy", "legacy-icpc"];
const MODERN_VERSIONS: [&str; 5] = [
    "2025-09",
    "2025-09-draft",
    "2023-07",
    "2023-07-draft",
    "draft",
];
const SUPPORTED_TYPES: [&str; 3] = ["pass-fail", "scoring", "interactive"];
/// Constants are filled into files that are smaller than this.
const TEMPLATE_SIZE_LIMIT: u64 = 4 * MIB;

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
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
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
    let number: f64 = words(value?).last()?.parse().ok()?;
    number.is_finite().then_some(number)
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
        let value = &self.limits[key];
        if value.is_null() {
            return Ok(None);
        }
        match number(Some(value)) {
            Some(limit) if limit > 0.0 => Ok(Some(limit)),
            _ => Err(message::bad_limit(key, scalar(value))),
        }
    }

    /// Returns a message for each key that it sets and that we do not enforce.
    pub fn unenforced(&self) -> Vec<Message> {
        let mut keys = OUR_LIMITS.to_vec();
        keys.retain(|key| self.limits.get(key).is_some());
        if self.allow_file_writing == Some(false) {
            keys.push("allow_file_writing");
        }
        keys.into_iter().map(message::key_not_enforced).collect()
    }

    pub fn is_legacy(&self) -> bool {
        self.problem_format_version
            .as_deref()
            .is_none_or(|version| LEGACY_VERSIONS.contains(&version))
    }

    /// Returns whether `type`, or the older `validation`, has this word.
    pub fn has_type(&self, word: &str) -> bool {
        let is_listed_in = |value| words(value).iter().any(|listed| listed == word);
        self.validation[word] == true || is_listed_in(&self.kind) || is_listed_in(&self.validation)
    }

    pub fn minimises(&self) -> bool {
        self.grading["objective"] == "min"
    }

    /// Returns its version or its type, if we do not support that.
    pub fn unsupported(&self) -> Option<Message> {
        if let Some(version) = &self.problem_format_version
            && !self.is_legacy()
            && !MODERN_VERSIONS.contains(&version.as_str())
        {
            return Some(message::format_version(version));
        }
        for kind in words(&self.kind) {
            if !SUPPORTED_TYPES.contains(&kind.as_str()) {
                return Some(message::problem_type(kind));
            }
        }
        ["multi-pass", "multipass"]
            .into_iter()
            .find(|kind| self.has_type(kind))
            .map(message::problem_type)
    }

    /// Returns its titles, the English one first.
    pub fn titles(&self) -> Vec<String> {
        match &self.name {
            Value::Object(by_language) => {
                let english = by_language.get("en").into_iter();
                english.chain(by_language.values()).map(scalar).collect()
            }
            Value::Null => Vec::new(),
            name => vec![scalar(name)],
        }
    }

    /// Returns the languages that it allows. The list is empty if it allows any.
    pub fn languages(&self) -> Vec<String> {
        words(&self.languages)
            .iter()
            .filter(|code| *code != "all")
            .map(|code| language_code(code).to_owned())
            .collect()
    }

    pub fn time_rule(&self) -> TimeRule {
        let stated_factor = number(self.limits["time_multipliers"].get("ac_to_time_limit"))
            .or(number(self.limits.get("time_multiplier")));
        let factor = match stated_factor {
            Some(factor @ 1.0..=1000.0) => factor,
            _ if self.is_legacy() => 5.0,
            _ => 2.0,
        };
        let step = match number(self.limits.get("time_resolution")) {
            Some(seconds @ 0.001..=60.0) => Duration::from_secs_f64(seconds),
            _ => Duration::from_secs(1),
        };
        TimeRule { factor, step }
    }

    /// Replaces `{{name}}` and `{{name.variant}}` everywhere but in test data.
    pub fn fill_in_constants(&self, folder: &Arc<Folder>) -> Result<Arc<Folder>, Diagnostic> {
        let values = self.constant_values();
        if values.is_empty() {
            return Ok(Arc::clone(folder));
        }
        let placeholder = Regex::new(r"\{\{([^{}]+)\}\}").expect("valid");
        let value_of = |found: &Captures| match values.get(&found[1]) {
            Some(value) => value.clone(),
            None => found[0].to_owned(),
        };

        let mut files = folder.files.clone();
        for (name, content) in &mut files {
            let is_test_data = name.starts_with("data/") && names::split_ending(name).1 != "yaml";
            if is_test_data || !content.len().is_ok_and(|size| size < TEMPLATE_SIZE_LIMIT) {
                continue;
            }
            let template = text_file::read(content)
                .map_err(|error| Diagnostic::unreadable(folder.path(name), error))?;
            let filled = placeholder.replace_all(&template, value_of);
            if filled != template {
                *content = filled.into_owned().into();
            }
        }
        let root = folder.root.clone();
        Ok(Arc::new(Folder { root, files }))
    }

    /// Returns the text of each `name.variant`. The variant `value` also goes by the bare `name`.
    fn constant_values(&self) -> BTreeMap<String, String> {
        let mut values = BTreeMap::new();
        let Some(constants) = &self.constants else {
            return values;
        };

        let mut add = |name: &str, variant: &str, value: &Value| {
            values.insert(format!("{name}.{variant}"), scalar(value));
            if variant == "value" {
                values.insert(name.to_owned(), scalar(value));
            }
        };
        for (name, constant) in constants {
            match constant {
                Constant::Plain(value) => add(name, "value", value),
                Constant::Variants(variants) => {
                    for (variant, value) in variants {
                        add(name, variant, value);
                    }
                }
            }
        }
        values
    }
}
