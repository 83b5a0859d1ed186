//! Applies the settings `layouts` and `members`, whether they were set or guessed.

use std::collections::HashMap;

use super::layout::Layout;
use crate::class::download::StudentRule;
use crate::discovery::path_words::words;
use crate::message;
use crate::message::Message;
use crate::text::names;

/// A member's name is looked for in runs of up to this many words and separators.
const MAX_NAME_PIECES: usize = 8;

/// A file's member, and the rule that found them.
pub struct MemberMatch<'a> {
    pub name: &'a str,
    pub rule: MemberRule<'a>,
}

#[derive(Clone, Copy)]
pub enum MemberRule<'a> {
    /// The member has the file's folder under `submissions/`.
    Folder,
    /// The file is in a class's download.
    Download(StudentRule),
    /// The path fits the layout with this pattern.
    Layout(&'a str),
    /// The path holds one of the names in `members`.
    ListedName,
}

pub struct MemberRules {
    layouts: Vec<Layout>,
    /// The listed members, by their names in lower case.
    members: HashMap<String, String>,
}

impl MemberRules {
    pub fn new(layouts: &[String], members: &[String]) -> Result<Self, Message> {
        let layouts = layouts
            .iter()
            .map(|text| Layout::parse(text).map_err(|why| message::bad_layout(text, why)))
            .collect::<Result<_, _>>()?;
        let members = members
            .iter()
            .map(|member| names::nfc(member))
            .map(|member| (member.to_lowercase(), member))
            .collect();
        Ok(Self { layouts, members })
    }

    pub fn is_empty(&self) -> bool {
        self.layouts.is_empty() && self.members.is_empty()
    }

    /// Returns the member by the first layout that fits. If members are listed, a layout fits only
    /// if it gives one of them, and failing that a listed name is looked for anywhere in the path.
    pub fn member<'a>(&'a self, path: &'a str) -> Option<MemberMatch<'a>> {
        for layout in &self.layouts {
            if let Some(matched) = self.by_layout(layout, path) {
                return Some(matched);
            }
        }
        Some(MemberMatch {
            name: self.by_listed_name(path)?,
            rule: MemberRule::ListedName,
        })
    }

    /// Returns the member by the first layout that is written for `submissions/` and fits.
    pub fn member_under_submissions<'a>(&'a self, path: &'a str) -> Option<MemberMatch<'a>> {
        self.layouts
            .iter()
            .filter(|layout| layout.is_for_submissions)
            .find_map(|layout| self.by_layout(layout, path))
    }

    pub fn has_layout_for_submissions(&self) -> bool {
        self.layouts.iter().any(|layout| layout.is_for_submissions)
    }

    fn by_layout<'a>(&'a self, layout: &'a Layout, path: &'a str) -> Option<MemberMatch<'a>> {
        let mut name = layout.member(path)?;
        if !self.members.is_empty() {
            name = self.listed(name)?;
        }
        Some(MemberMatch {
            name,
            rule: MemberRule::Layout(&layout.pattern),
        })
    }

    /// Returns the listed member with this name, whatever its case.
    fn listed(&self, name: &str) -> Option<&str> {
        self.members.get(&name.to_lowercase()).map(String::as_str)
    }

    /// Returns the listed member who has the outermost folder in the path. Failing that, it looks
    /// for a listed name inside the file's name, and then inside each folder's from the nearest up.
    fn by_listed_name(&self, path: &str) -> Option<&str> {
        if self.members.is_empty() {
            return None;
        }
        let folders = || names::folder(path).split('/');
        let stem = words::stem(names::file_name(path));
        folders()
            .find_map(|folder| self.listed(folder))
            .or_else(|| self.listed_inside(stem))
            .or_else(|| {
                folders()
                    .rev()
                    .find_map(|folder| self.listed_inside(folder))
            })
    }

    /// Returns the first and longest listed name that stands in `text` as whole words.
    fn listed_inside(&self, text: &str) -> Option<&str> {
        let boundaries = word_boundaries(text);
        for (index, &start) in boundaries.iter().enumerate() {
            let ends = boundaries[index + 1..].iter().take(MAX_NAME_PIECES);
            for &end in ends.rev() {
                if let Some(member) = self.listed(&text[start..end]) {
                    return Some(member);
                }
            }
        }
        None
    }
}

/// Returns the offsets at which a word may start or end: both ends of the text, both sides of each
/// separator, and each change between digits, Latin letters and other letters.
fn word_boundaries(text: &str) -> Vec<usize> {
    let mut boundaries = vec![0];
    for (previous, (offset, next)) in text.chars().zip(text.char_indices().skip(1)) {
        if !words::are_same_script(previous, next) {
            boundaries.push(offset);
        }
    }
    boundaries.push(text.len());
    boundaries
}
