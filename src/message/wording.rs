//! The templates of each message, and the macro that declares them.

use super::particles;

/// The languages in which messages are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Locale {
    En,
    Ko,
}

impl Locale {
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ko => "ko",
        }
    }
}

/// The templates of one message. Both pairs are indexed by [`Locale`].
///
/// A template has these placeholders:
/// - `{name}` is a value.
/// - `{name|brief}` is the first line of a value.
/// - `{name|help}` is the advice of a nested message.
/// - `{name|test}` is a count with that English noun, as in "3 tests".
pub struct Wording {
    pub code: &'static str,
    pub parameters: &'static [Parameter],
    pub cause: [&'static str; 2],
    pub help: Option<[&'static str; 2]>,
}

/// A value that a message takes.
pub(super) struct Parameter {
    pub name: &'static str,
    /// Whether members may see it while tests are secret.
    pub is_public: bool,
}

/// Declares messages: a function that makes each, and `WORDINGS` with their templates.
///
/// Members see a value only if it is marked `pub`. So never mark a value that can quote a test, or
/// the source or output of one of the problem's programs.
///
/// Saved reports hold the codes and the names of the values. If either changes, such a report
/// falls back on the sentence that it was saved with.
macro_rules! messages {
    (@help) => { None };
    (@help $en:literal, $ko:literal) => { Some([$en, $ko]) };
    ($(
        $code:ident($($visibility:vis $value:ident),*) => $en:literal, $ko:literal
        $(, help $en_help:literal, $ko_help:literal)?;
    )+) => {
        $(
            pub fn $code(
                $($value: impl Into<$crate::message::data::Value>),*
            ) -> $crate::message::data::Message {
                let values = vec![$((stringify!($value), $value.into())),*];
                $crate::message::data::Message::new(stringify!($code), values)
            }
        )+

        pub(super) const WORDINGS: &[$crate::message::wording::Wording] = &[$(
            $crate::message::wording::Wording {
                code: stringify!($code),
                parameters: &[$(
                    $crate::message::wording::Parameter {
                        name: stringify!($value),
                        is_public: !stringify!($visibility).is_empty(),
                    }
                ),*],
                cause: [$en, $ko],
                help: messages!(@help $($en_help, $ko_help)?),
            }
        ),+];
    };
}
pub(super) use messages;

/// Fills in each `{name}` or `{name|filter}` that `value_of` knows. Other braces stay as they are.
pub fn fill(template: &str, value_of: impl Fn(&str, Option<&str>) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((placeholder, rest)) = piece.split_once('}')
            && let (name, filter) = split_filter(placeholder)
            && let Some(value) = value_of(name, filter)
        {
            text.push_str(&value);
            text.push_str(&particles::after(&value, rest));
        } else {
            text.push('{');
            text.push_str(piece);
        }
    }
    text
}

fn split_filter(placeholder: &str) -> (&str, Option<&str>) {
    match placeholder.split_once('|') {
        Some((name, filter)) => (name, Some(filter)),
        None => (placeholder, None),
    }
}

/// Returns "1 test" or "3 tests", for English messages.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
