//! Tells Canvas's file names from those that people chose, and that only have the same form.

use std::collections::HashSet;

use super::named_entries::person_in;
use crate::class::download::CanvasName;
use crate::class::{Class, STUDENT_NUMBER_DIGITS};
use crate::discovery::path_words::known_names::{KnownNames, word_spans};
use crate::discovery::path_words::vocabulary::is_korean_name;
use crate::text::names;

/// The files among which the names stand, and what is known of the class.
pub struct Surroundings<'a> {
    pub file_count: usize,
    pub is_hand_in: bool,
    pub class: &'a Class,
    pub known: &'a KnownNames,
}

impl Surroundings<'_> {
    /// Returns whether the paths that have Canvas's form really come from Canvas.
    pub fn are_from_canvas(&self, paths: &[CanvasName]) -> bool {
        self.are_mostly_students_files(paths) && self.start_with_their_owners(paths)
    }

    /// `boj_1000_2_ant.py` has the form too. But there one "student" comes with many "ids", whereas
    /// in a download nearly every id has a student of its own.
    fn are_mostly_students_files(&self, paths: &[CanvasName]) -> bool {
        let plausible: Vec<_> = paths.iter().filter(|path| is_plausible(path)).collect();
        let students: HashSet<_> = plausible.iter().map(|path| path.student).collect();
        let ids: HashSet<_> = plausible.iter().map(|path| path.id).collect();
        let has_enough_students = if self.is_hand_in {
            students.len() * 4 >= ids.len()
        } else {
            students.len() * 2 > ids.len().max(2)
        };
        plausible.len() * 2 > self.file_count && has_enough_students
    }

    /// `hw1_01_20240001_NAME.py` has the form too. But what would be the student there is nobody's
    /// name, or stands before several people's.
    fn start_with_their_owners(&self, paths: &[CanvasName]) -> bool {
        let is_person =
            |word: &&str| is_korean_name(word) || !self.class.with_number(word).is_empty();
        let mut students = HashSet::new();
        let mut people = HashSet::new();
        for path in paths {
            students.insert(path.student);
            let name = names::file_name(path.path);
            let mut words = word_spans(name).into_iter().map(|span| &name[span]);
            people.extend(words.rfind(is_person));
        }
        let has_a_name = students
            .iter()
            .any(|name| person_in(name, self.known).is_some());
        has_a_name && people.len() < students.len() * 2
    }
}

/// The "student" of `20240006_20240007_1_sum.py` has no letter, and the two numbers of
/// `kim_20240001_1000_final.py` are a student's and a problem's.
fn is_plausible(path: &CanvasName) -> bool {
    let has_student_number = STUDENT_NUMBER_DIGITS.contains(&path.id.len())
        && path.file_id.parse::<u32>().is_ok()
        && path.file_id.len() < path.id.len();
    path.student.starts_with(char::is_alphabetic) && !has_student_number
}
