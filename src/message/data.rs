//! The data of a message, in the form in which a saved report holds it.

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

/// A value in a message: a count, a text that is the same in every language, or another message.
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

    /// Replaces some of the texts with an ellipsis, and also returns the first line of each of
    /// those. `is_chosen` gets the index of a text, counting those of nested messages too.
    pub fn with_blanks(&self, is_chosen: impl Fn(usize) -> bool) -> (Self, Vec<String>) {
        let mut index = 0;
        let mut removed = Vec::new();
        let blanked = self.with_texts(&mut |_, text| {
            let is_blank = is_chosen(index);
            index += 1;
            if is_blank {
                removed.push(text.lines().next().unwrap_or_default().to_owned());
                "…".to_owned()
            } else {
                text.to_owned()
            }
        });
        (blanked, removed)
    }

    /// Returns whether this message or a nested one has the code of `other`. Values are ignored.
    pub fn involves(&self, other: &Self) -> bool {
        let is_inside =
            |value: &Value| matches!(value, Value::Message(inner) if inner.involves(other));
        self.0.code == other.0.code || self.0.values.values().any(is_inside)
    }

    /// Returns whether it quotes a measured time, which another run would not repeat.
    pub fn is_timed(&self) -> bool {
        self.0.values.contains_key("time")
    }

    /// Returns the same message with every text changed, in nested messages too. `change` gets the
    /// name of the value and its text.
    #[must_use]
    pub fn with_texts(&self, change: &mut dyn FnMut(&str, &str) -> String) -> Self {
        let mut values = BTreeMap::new();
        for (name, value) in &self.0.values {
            let changed = match value {
                Value::Number(_) => value.clone(),
                Value::Text(text) => Value::Text(change(name, text)),
                Value::Message(inner) => Value::Message(inner.with_texts(change)),
            };
            values.insert(name.clone(), changed);
        }
        Self(Arc::new(CodeAndValues {
            code: self.0.code.clone(),
            values,
        }))
    }
}

/// Implements `From<T> for Value` for each row of `T => conversion`.
macro_rules! impl_from_for_value {
    ($($kind:ty => $convert:expr),+ $(,)?) => {
        $(impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                let convert: fn($kind) -> Self = $convert;
                convert(value)
            }
        })+
    };
}

impl_from_for_value! {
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
    &Message => |message| Self::Message(message.clone()),
}
