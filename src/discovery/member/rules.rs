//! Applies `layouts` and `members`, whether they were set or guessed.

use std::collections::HashMap;

use super::layout::Layout;
use crate::discovery::path_words::words;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub struct MemberRules {
    layouts: Vec<Layout>,
    /// By their lower-case form.
    members: HashMap<String, String>,
}

impl MemberRules {
    pub fn new(layouts: &[String], members: &[String]) -> Result<Self, Message> {
        let parse =
            |text: &String| Layout::parse(text).map_err(|flaw| message::bad_layout(text, flaw));
        let members = members.iter().map(|member| names::nfc(member));
        Ok(Self {
            layouts: layouts.iter().map(parse).collect::<Result<_, _>>()?,
            members: members
                .map(|member| (member.to_lowercase(), member))
                .collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.layouts.is_empty() && self.members.is_empty()
    }

    /// Returns the member by the first layout that fits. With `members`, it takes the first that gives one of them, or
    /// else a name in the path.
    pub fn member(&self, path: &str) -> Option<String> {
        self.by_layouts(self.layouts.iter(), path)
            .or_else(|| self.by_name(path).cloned())
    }

    pub fn member_under_submissions(&self, path: &str) -> Option<String> {
        self.by_layouts(
            self.layouts
                .iter()
                .filter(|layout| layout.is_for_submissions),
            path,
        )
    }

    /// Returns whether a layout says where the members stand under `submissions/`.
    pub fn nests_submissions(&self) -> bool {
        self.layouts.iter().any(|layout| layout.is_for_submissions)
    }

    fn by_layouts<'a>(
        &self,
        layouts: impl Iterator<Item = &'a Layout>,
        path: &str,
    ) -> Option<String> {
        let mut found = layouts.filter_map(|layout| layout.member(path));
        if self.members.is_empty() {
            return found.next().map(str::to_owned);
        }
        found.find_map(|name| self.listed(name)).cloned()
    }

    fn listed(&self, name: &str) -> Option<&String> {
        self.members.get(&name.to_lowercase())
    }

    /// Returns the member who has a folder in the path, from the top down, or else whose name is within the file's or a
    /// folder's.
    fn by_name(&self, path: &str) -> Option<&String> {
        if self.members.is_empty() {
            return None;
        }
        let folders = || names::folder(path).split('/');
        let mut parts = [words::stem(names::file_name(path))]
            .into_iter()
            .chain(folders().rev());
        folders()
            .find_map(|folder| self.listed(folder))
            .or_else(|| parts.find_map(|part| self.within(part)))
    }

    /// Returns the first and longest member's name that stands in `name` as whole words.
    fn within(&self, name: &str) -> Option<&String> {
        let kind = |c: char| (c.is_alphanumeric(), c.is_ascii_digit(), c.is_ascii());
        let pairs = name.char_indices().skip(1).zip(name.chars());
        let inner =
            pairs.filter(|((_, c), before)| kind(*c) != kind(*before) || !c.is_alphanumeric());
        let cuts: Vec<usize> = [0]
            .into_iter()
            .chain(inner.map(|((at, _), _)| at))
            .chain([name.len()])
            .collect();
        let from = |(index, &start): (usize, &usize)| {
            cuts[index + 1..]
                .iter()
                .take(8)
                .rev()
                .find_map(|&end| self.listed(&name[start..end]))
        };
        cuts.iter().enumerate().find_map(from)
    }
}
