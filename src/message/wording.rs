//! The table entry behind each kind of reason, and the macro that declares such entries.

/// The languages that we speak.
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

/// How one kind of reason is put into words. Both pairs of templates are indexed by [`Locale`].
///
/// In a template, `{name}` is a value. `{name|brief}` is its first line, `{name|help}` is the way
/// out of a nested reason, and `{name|test}` is a count with that English noun, as in "3 tests".
pub struct Wording {
    pub code: &'static str,
    /// The name of each value, and whether members may see it while tests are secret.
    pub values: &'static [(&'static str, bool)],
    pub cause: [&'static str; 2],
    pub help: Option<[&'static str; 2]>,
}

/// Declares kinds of reason: a function that makes each, and `WORDINGS` with their templates.
///
/// Members see a value only if it is marked `pub`, so mark none that can quote a test, or the
/// source or output of one of the problem's programs. Saved reports hold the codes and the names
/// of the values; if either changes, such a report falls back on the sentence that it was saved with.
macro_rules! messages {
    (@help) => { None };
    (@help $en:literal, $ko:literal) => { Some([$en, $ko]) };
    ($(
        $code:ident($($shown:vis $value:ident),*) => $en:literal, $ko:literal
        $(, help $en_help:literal, $ko_help:literal)?;
    )+) => {
        $(pub fn $code($($value: impl Into<$crate::message::data::Value>),*) -> $crate::message::data::Message {
            $crate::message::data::Message::new(stringify!($code), vec![$((stringify!($value), $value.into())),*])
        })+

        pub(super) const WORDINGS: &[$crate::message::wording::Wording] = &[$($crate::message::wording::Wording {
            code: stringify!($code),
            values: &[$((stringify!($value), !stringify!($shown).is_empty())),*],
            cause: [$en, $ko],
            help: messages!(@help $($en_help, $ko_help)?),
        }),+];
    };
}
pub(super) use messages;

/// Returns `template` with each `{name}` or `{name|filter}` that `value_of` knows filled in.
pub fn fill(template: &str, value_of: impl Fn(&str, Option<&str>) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece.split_once('}').and_then(|(inside, rest)| {
            let (name, filter) = inside
                .split_once('|')
                .map_or((inside, None), |(name, filter)| (name, Some(filter)));
            Some(value_of(name, filter)? + rest)
        });
        text += &filled.unwrap_or_else(|| format!("{{{piece}"));
    }
    text
}

/// Returns "1 test" or "3 tests", for English messages.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
