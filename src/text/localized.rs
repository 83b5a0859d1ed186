//! A text that an author may have written in English, Korean or both, such as a title.

use serde::{Deserialize, Serialize};

use crate::message::Locale;

/// A text in each language that it was written in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Localized<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub en: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ko: Option<T>,
}

impl<T> Default for Localized<T> {
    fn default() -> Self {
        Self { en: None, ko: None }
    }
}

impl<T> Localized<T> {
    /// Returns one text that serves both languages.
    pub fn single(text: Option<T>) -> Self {
        Self { en: text, ko: None }
    }

    /// Returns the text in that language, or else in the other.
    pub fn get(&self, locale: Locale) -> Option<&T> {
        match locale {
            Locale::En => self.en.as_ref().or(self.ko.as_ref()),
            Locale::Ko => self.ko.as_ref().or(self.en.as_ref()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.en.is_none() && self.ko.is_none()
    }

    pub fn has_both(&self) -> bool {
        self.en.is_some() && self.ko.is_some()
    }

    pub fn filter_map<U>(&self, convert: impl Fn(&T) -> Option<U>) -> Localized<U> {
        Localized {
            en: self.en.as_ref().and_then(&convert),
            ko: self.ko.as_ref().and_then(&convert),
        }
    }
}
