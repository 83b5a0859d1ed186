//! A path pattern that says where the member's name stands, such as `*/{member}/**`.

use regex_lite::Regex;

use crate::course::layout::SUBMISSIONS;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub const MEMBER: &str = "{member}";

pub struct Layout {
    /// The pattern as it was written or guessed.
    pub pattern: String,
    regex: Regex,
    /// Whether it is written for `submissions/`, where the first folder is otherwise the member.
    pub is_for_submissions: bool,
}

impl Layout {
    /// Parses a pattern. The error says what is wrong with it.
    pub fn parse(pattern: &str) -> Result<Self, Message> {
        let text = names::nfc(pattern).replace('\\', "/");
        let text = text.trim_start_matches("./");
        if text.matches(MEMBER).count() != 1 {
            return Err(message::layout_needs_member());
        }
        if text.replace(MEMBER, "").contains(['{', '}']) {
            return Err(message::layout_has_braces());
        }

        let mut parts: Vec<&str> = text.trim_end_matches('/').split('/').collect();
        if text.ends_with('/') || parts.last() == Some(&MEMBER) {
            parts.push("**");
        }

        Ok(Self {
            pattern: pattern.to_owned(),
            regex: compile(&parts)?,
            is_for_submissions: parts[0] == SUBMISSIONS,
        })
    }

    /// Returns what stands for `{member}` in `path`, if the pattern fits.
    pub fn member<'a>(&self, path: &'a str) -> Option<&'a str> {
        Some(self.regex.captures(path)?.get(1)?.as_str())
    }
}

/// Turns the parts of a pattern into a regex whose first group is the member.
fn compile(parts: &[&str]) -> Result<Regex, Message> {
    let mut regex = "(?s)^".to_owned();
    for (index, &part) in parts.iter().enumerate() {
        let is_last = index + 1 == parts.len();
        match part {
            "" | ".." => return Err(message::layout_leaves_root()),
            "**" if is_last => regex += ".*",
            "**" => regex += "(?:[^/]*/)*?",
            _ if part.contains("**") => return Err(message::layout_has_stars()),
            _ => {
                let around_member: Vec<_> = part.split(MEMBER).map(glob_to_regex).collect();
                regex += &around_member.join("([^/]+?)");
                if !is_last {
                    regex.push('/');
                }
            }
        }
    }
    regex.push('$');
    Regex::new(&regex).map_err(|_| message::layout_too_long())
}

/// Only `*` and `?` are special, since brackets are common in folders' names.
fn glob_to_regex(glob: &str) -> String {
    let mut regex = String::new();
    for c in glob.chars() {
        match c {
            '*' => regex += "[^/]*",
            '?' => regex += "[^/]",
            _ => regex += &regex_lite::escape(&c.to_string()),
        }
    }
    regex
}
