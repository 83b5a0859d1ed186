//! Compiles each regular expression once, when it is first needed.

/// Gives a `&'static Regex` for the pattern that its parts make up.
macro_rules! regex {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&[$($part),+].concat()).expect("valid")
        });
        &*PATTERN
    }};
}

pub(super) use regex;
