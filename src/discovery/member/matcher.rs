//! Matches files and folders with members.

use super::guess::Guess;
use super::person;
use super::person::IsPerson;
use super::rules::{MemberMatch, MemberRule, MemberRules};
use crate::course::Course;
use crate::course::layout::COURSE_SETTINGS;
use crate::discovery::scan::file::FileLocation;
use crate::error::{Error, Result};
use crate::files::archive;
use crate::text::names;

pub struct MemberMatcher {
    rules: MemberRules,
    /// Where the rules come from, if the settings have none.
    pub guess: Option<Guess>,
}

impl MemberMatcher {
    /// Takes the rules from the settings, or else guesses them. `programs` and `folders` are those
    /// of the whole tree, whether they are to be graded or not.
    pub fn new(
        course: &Course,
        programs: &[&FileLocation],
        folders: &[FileLocation],
    ) -> Result<Self> {
        let mut rules = MemberRules::new(&course.settings.layouts, &course.settings.members)
            .map_err(|why| Error::file(COURSE_SETTINGS, why))?;
        if !rules.is_empty() {
            return Ok(Self { rules, guess: None });
        }

        let paths: Vec<&str> = programs
            .iter()
            .filter(|program| program.member_folder().is_none())
            .map(|program| program.layout_path())
            .collect();
        let folders: Vec<&str> = folders.iter().map(FileLocation::layout_path).collect();
        let guess = Guess::of(&paths, &folders, &course.library);
        if let Some(guess) = &guess
            && let Ok(guessed) = MemberRules::new(&guess.layouts, &guess.members)
        {
            rules = guessed;
        }
        Ok(Self { rules, guess })
    }

    pub fn of_file(&self, file: &FileLocation) -> Option<String> {
        let matched = self.match_file(file)?;
        Some(matched.name.to_owned())
    }

    /// Returns a file's member together with the rule that found them.
    pub fn match_file<'a>(&'a self, file: &'a FileLocation) -> Option<MemberMatch<'a>> {
        if let Some(folder) = file.member_folder() {
            if let Some(by_layout) = self.rules.member_under_submissions(&file.path) {
                return Some(by_layout);
            }
            let rule = match file.student_rule {
                Some(rule) => MemberRule::Download(rule),
                None => MemberRule::Folder,
            };
            return Some(MemberMatch { name: folder, rule });
        }

        // An archive stands for the folder that it unpacks to.
        let mut matched = self.rules.member(file.layout_path())?;
        if let Some(stem) = archive::stem(matched.name) {
            matched.name = stem;
        }
        Some(matched)
    }

    /// Returns the member whose own folder this is. They get a row even if it holds nothing to
    /// grade.
    pub fn of_folder(&self, folder: &FileLocation) -> Option<String> {
        let inside = FileLocation {
            path: format!("{}/", folder.path),
            tree_path: format!("{}/", folder.tree_path),
            ..*folder
        };
        let name = names::file_name(&folder.tree_path);

        let may_be_member = if inside.member_folder().is_some() {
            // A layout for `submissions/` means that its top folders are not the members.
            let is_top_folder = folder.member_folder().is_none();
            !(is_top_folder && self.rules.has_layout_for_submissions())
        } else {
            person::is_person(name) == IsPerson::Yes
        };
        if !may_be_member {
            return None;
        }
        self.of_file(&inside).filter(|member| member == name)
    }
}
