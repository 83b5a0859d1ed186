//! What one name in a class's download stands for: a student, a section or a problem.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{label::Label, lms::archive_stem, vocabulary};
use crate::base::names;
use crate::course::{Course, Library};

/// No judge's problems have numbers this long.
const SHORTEST_STUDENT_NUMBER: usize = 7;
const GAPS: [char; 3] = ['_', '-', ' '];

pub struct DownloadNames<'a> {
    library: &'a Library,
    /// The problems that `-p` or an assignment chose.
    wanted: &'a HashSet<String>,
    /// The members in the settings, in lower case.
    members: HashSet<String>,
}

impl<'a> DownloadNames<'a> {
    pub fn new(course: &'a Course, wanted: &'a HashSet<String>) -> Self {
        let members = course.settings.members.iter().map(|member| names::nfc(member).to_lowercase()).collect();
        Self { library: &course.library, wanted, members }
    }

    pub fn has_wanted_problems(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn is_problem(&self, name: &str) -> bool {
        self.library.has(name)
    }

    pub fn is_listed(&self, name: &str) -> bool {
        self.members.contains(&archive_stem(name).unwrap_or(name).to_lowercase())
    }

    pub fn is_nobody(&self, name: &str) -> bool {
        let stem = names::split_ending(name).0;
        self.is_problem(stem)
            || ["main", "solution", "src", "include", "test", "tests", "readme"].contains(&stem.to_lowercase().as_str())
    }

    pub fn may_be_students_archive(&self, name: &str) -> bool {
        archive_stem(name).is_some_and(|stem| !self.is_nobody(stem) && !is_section(stem) && !is_part_of_work(stem))
    }

    /// Returns the student and the problem of a name such as `kim_sum`. A student's number may be that of a catalogue's
    /// problem, so only the course's own and the wanted ones count. In `kim_A`, the letter may part two namesakes.
    pub fn student_and_problem<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let is_set = |id: &str| self.wanted.contains(id) || (self.library.is_own(id) && !self.library.is_built_in(id));
        let halves = name.match_indices(GAPS).map(|(at, _)| (&name[..at], &name[at + 1..]));
        let readings = halves.flat_map(|(first, last)| [(first, last), (last, first)]);
        let readings = readings.map(|(student, id)| (student.trim_matches(GAPS), id));
        let is_someone = |student: &str| !student.is_empty() && !is_part_of_work(student);
        let sound =
            readings.filter(|(student, id)| id.len() > 2 && is_set(id) && is_someone(student) && !self.is_listed(name));
        sound.max_by_key(|(_, id)| id.len())
    }
}

/// Returns whether a name is one such as `hw1` or `문제2`, which any student may give a part of their work.
pub fn is_part_of_work(name: &str) -> bool {
    Label::of(name).is_generic() && name.contains(char::is_alphabetic)
}

/// Returns whether a name is a Korean one, a student's number, or both.
pub fn is_plainly_a_student(name: &str) -> bool {
    let is_number = |part: &str| part.len() >= SHORTEST_STUDENT_NUMBER && part.bytes().all(|it| it.is_ascii_digit());
    name.split(GAPS).all(|part| vocabulary::is_korean_name(part) || is_number(part))
}

pub fn is_section(name: &str) -> bool {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:(?:\d\d?|[a-z]) ?분?반|(?:분반|section|class)[ _-]?(?:\d\d?|[a-z]))$").expect("valid")
    });
    SECTION.is_match(archive_stem(name).unwrap_or(name))
}
