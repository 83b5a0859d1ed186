//! A path pattern that says where the member's name stands, such as `*/{member}/**`.

use regex_lite::Regex;

use crate::course::layout::SUBMISSIONS;
use crate::message;
use crate::message::Message;

pub const MEMBER: &str = "{member}";

pub struct Layout {
    pattern: Regex,
    /// Whether it is written for `submissions/`, where the first folder is otherwise the member.
    pub is_for_submissions: bool,
}

impl Layout {
    /// Parses a pattern. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, Message> {
        let text = crate::text::names::nfc(text).replace('\\', "/");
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
        let mut pattern = "(?s)^".to_owned();
        for (index, part) in parts.iter().enumerate() {
            let is_last = index + 1 == parts.len();
            match *part {
                "" | ".." => return Err(message::layout_leaves_root()),
                "**" => pattern += if is_last { ".*" } else { "(?:[^/]*/)*?" },
                _ if part.contains("**") => return Err(message::layout_has_stars()),
                _ => {
                    pattern += &part
                        .split(MEMBER)
                        .map(wildcards)
                        .collect::<Vec<_>>()
                        .join("([^/]+?)");
                    pattern += if is_last { "" } else { "/" };
                }
            }
        }
        let pattern = Regex::new(&(pattern + "$")).map_err(|_| message::layout_too_long())?;
        Ok(Self {
            pattern,
            is_for_submissions: parts[0] == SUBMISSIONS,
        })
    }

    pub fn member<'a>(&self, path: &'a str) -> Option<&'a str> {
        Some(self.pattern.captures(path)?.get(1)?.as_str())
    }
}

/// Brackets are common in folders' names, so only `*` and `?` are special.
fn wildcards(text: &str) -> String {
    let piece = |c: char| match c {
        '*' => "[^/]*".to_owned(),
        '?' => "[^/]".to_owned(),
        _ => regex_lite::escape(&c.to_string()),
    };
    text.chars().map(piece).collect()
}
