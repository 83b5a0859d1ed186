//! Tells whose each file is: by `submissions/<member>/`, by the settings, or else by a guess.

mod guess;
mod infer;
mod layout;
pub mod links;
pub mod mix_ups;
mod person;
mod rules;
mod tree;

pub use guess::Guess;
use person::Likeness;
use rules::MemberRules;

use super::scan::found::Place;
use crate::course::Course;
use crate::course::layout::COURSE_SETTINGS;
use crate::error::{Error, Result};
use crate::files::archive;
use crate::text::names;

pub struct Members {
    rules: MemberRules,
    pub guess: Option<Guess>,
}

impl Members {
    /// Works out whose each file is. `programs` and `folders` are those of the whole tree, whether they are to be
    /// graded or not.
    pub fn new(course: &Course, programs: &[&Place], folders: &[Place]) -> Result<Self> {
        let faulty = |why| Error::file(COURSE_SETTINGS, why);
        let rules =
            MemberRules::new(&course.settings.layouts, &course.settings.members).map_err(faulty)?;
        if !rules.is_empty() {
            return Ok(Self { rules, guess: None });
        }
        let open = programs
            .iter()
            .filter(|place| place.handed_in_by().is_none());
        let paths: Vec<&str> = open.map(|place| place.for_layouts()).collect();
        let folders: Vec<String> = folders
            .iter()
            .map(|folder| folder.for_layouts().to_owned())
            .collect();
        let guess = Guess::of(&paths, &folders, &course.library);
        let guessed = guess
            .as_ref()
            .and_then(|guess| MemberRules::new(&guess.layouts, &guess.members).ok());
        Ok(Self {
            rules: guessed.unwrap_or(rules),
            guess,
        })
    }

    pub fn of_file(&self, file: &Place) -> Option<String> {
        match file.handed_in_by() {
            Some(member) => self
                .rules
                .member_under_submissions(&file.path)
                .or_else(|| Some(member.to_owned())),
            // An archive stands for the folder that it unpacks to.
            None => self
                .rules
                .member(file.for_layouts())
                .map(|name| archive::stem(&name).unwrap_or(&name).to_owned()),
        }
    }

    /// Returns the member whose own folder this is. They get a row even if it holds nothing to grade.
    pub fn of_folder(&self, folder: &Place) -> Option<String> {
        let inside = Place {
            path: format!("{}/", folder.path),
            inner: format!("{}/", folder.inner),
            ..*folder
        };
        let name = names::file_name(&folder.inner);
        let is_someone = match inside.handed_in_by() {
            Some(_) => folder.handed_in_by().is_some() || !self.rules.nests_submissions(),
            None => person::likeness(name) == Likeness::Yes,
        };
        is_someone
            .then(|| self.of_file(&inside))
            .flatten()
            .filter(|member| member == name)
    }
}
