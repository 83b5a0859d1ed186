//! Finds the place where a path spells its member out: a folder under `submissions/`, or the place
//! that a layout gives, whether the layout is set or guessed.

use super::guess::Guess;
use super::layout::Layout;
use super::mentions::PeopleSearch;
use super::ownership::MemberRule;
use super::person::{self, IsPerson};
use crate::class::Class;
use crate::discovery::path_words::known_names::KnownNames;
use crate::discovery::scan::file::{FileLocation, names_in};
use crate::files::archive;
use crate::message::{self, Message};
use crate::text::names;

pub struct WrittenNames {
    layouts: Vec<Layout>,
    /// The members of a guess whose layouts alone do not find them all.
    guessed_members: Class,
}

impl WrittenNames {
    pub fn new(layouts: &[String]) -> Result<Self, Message> {
        let parse =
            |text: &String| Layout::parse(text).map_err(|why| message::bad_layout(text, why));
        Ok(Self {
            layouts: layouts.iter().map(parse).collect::<Result<_, _>>()?,
            guessed_members: Class::default(),
        })
    }

    pub fn guessed(guess: &Guess) -> Result<Self, Message> {
        Ok(Self {
            guessed_members: Class::listed(None, &guess.members),
            ..Self::new(&guess.layouts)?
        })
    }

    /// Returns the member's name in a path, and the rule that found it. Where the `class` has a
    /// list, a layout fits only if it gives somebody on it.
    pub fn find(
        &self,
        file: &FileLocation,
        class: &Class,
        known: &KnownNames,
    ) -> Option<(String, MemberRule)> {
        let guessed = &self.guessed_members;
        let list = if guessed.has_list() { guessed } else { class };
        let folder = file.member_folder();
        for layout in &self.layouts {
            let path = match folder {
                Some(_) if !layout.is_for_submissions => continue,
                Some(_) => &file.path,
                None => file.layout_path(),
            };
            let Some(name) = layout.member(path) else {
                continue;
            };
            // An archive stands for the folder that it unpacks to.
            let name = archive::stem(name).unwrap_or(name);
            let rule = MemberRule::Layout(layout.pattern.clone());
            if !list.has_list() {
                return Some((name.to_owned(), rule));
            }
            if let Some(id) = list.find(name).filter(|&id| list.is_listed(id)) {
                let name = if guessed.has_list() {
                    &guessed.person(id).member
                } else {
                    name
                };
                return Some((name.to_owned(), rule));
            }
        }
        if let Some(folder) = folder {
            return Some((folder.to_owned(), MemberRule::Folder));
        }

        if !guessed.has_list() {
            return None;
        }
        let ownership =
            PeopleSearch::new(guessed, known).in_repository(&names_in(file.layout_path()));
        let id = *ownership.owners.first().or(ownership.candidates.first())?;
        Some((guessed.person(id).member.clone(), MemberRule::Name))
    }

    /// Returns the name of the member whose own folder this is. They get a row even if it holds nothing.
    pub fn owner_of_folder(
        &self,
        folder: &FileLocation,
        class: &Class,
        known: &KnownNames,
    ) -> Option<String> {
        let inside = FileLocation {
            path: format!("{}/", folder.path),
            tree_path: format!("{}/", folder.tree_path),
            ..folder.clone()
        };
        let name = names::file_name(&folder.tree_path);

        let may_be_member = if inside.member_folder().is_some() {
            // A layout for `submissions/` means that its top folders are not the members.
            let is_top_folder = folder.member_folder().is_none();
            !(is_top_folder && self.layouts.iter().any(|layout| layout.is_for_submissions))
        } else {
            person::is_person(name) == IsPerson::Yes
        };
        if !may_be_member {
            return None;
        }
        let (written, _) = self.find(&inside, class, known)?;
        (written == name).then_some(written)
    }
}
