//! What a reason is made of. A saved report holds it in this form.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A code with the values that its sentence needs. Codes may change between versions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Message(pub(super) Arc<CodeAndValues>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(super) struct CodeAndValues {
    pub code: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<Cow<'static, str>, Value>,
}

/// A value in a reason: a count, a text that is the same in every language, or another reason.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Value {
    Number(u64),
    Text(String),
    Message(Message),
}

impl Message {
    pub(super) fn new(code: &'static str, values: Vec<(&'static str, Value)>) -> Self {
        let values = values
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect();
        Self(Arc::new(CodeAndValues {
            code: code.into(),
            values,
        }))
    }

    /// Returns the same reason with an ellipsis for some of its texts, and those texts. They are chosen by their number,
    /// from 0, and the texts of the reasons inside it count too.
    pub fn with_blanks(&self, is_chosen: impl Fn(usize) -> bool) -> (Self, Vec<String>) {
        let (mut number, mut taken) = (0, Vec::new());
        let blanked = self.with_texts(&mut |_, text| {
            number += 1;
            if !is_chosen(number - 1) {
                return text.to_owned();
            }
            taken.push(text.lines().next().unwrap_or_default().to_owned());
            "…".to_owned()
        });
        (blanked, taken)
    }

    /// Returns whether it or a reason inside it is of the kind of `other`, whatever their values.
    pub fn involves(&self, other: &Self) -> bool {
        let is_inside =
            |value: &Value| matches!(value, Value::Message(inner) if inner.involves(other));
        self.0.code == other.0.code || self.0.values.values().any(is_inside)
    }

    /// Returns whether it quotes a measured time, which another run would not repeat.
    pub fn is_timed(&self) -> bool {
        self.0.values.contains_key("time")
    }

    /// Returns the same reason with each text at any depth changed. `change` gets the value's name and its text.
    #[must_use]
    pub fn with_texts(&self, change: &mut dyn FnMut(&str, &str) -> String) -> Self {
        let changed = self.0.values.iter().map(|(name, value)| match value {
            Value::Number(_) => (name.clone(), value.clone()),
            Value::Text(text) => (name.clone(), Value::Text(change(name, text))),
            Value::Message(inner) => (name.clone(), Value::Message(inner.with_texts(change))),
        });
        Self(Arc::new(CodeAndValues {
            code: self.0.code.clone(),
            values: changed.collect(),
        }))
    }
}

macro_rules! values {
    ($($kind:ty => $convert:expr),+ $(,)?) => {
        $(impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                let convert: fn($kind) -> Self = $convert;
                convert(value)
            }
        })+
    };
}

values! {
    u64 => Self::Number,
    u32 => |number| Self::Number(number.into()),
    usize => |number| Self::Number(number as u64),
    i32 => |number| Self::Text(number.to_string()),
    f64 => |number| Self::Text(number.to_string()),
    String => Self::Text,
    &String => |text| Self::Text(text.clone()),
    &str => |text| Self::Text(text.to_owned()),
    &std::path::Path => |path| Self::Text(path.display().to_string()),
    Message => Self::Message,
    &Message => |reason| Self::Message(reason.clone()),
}
