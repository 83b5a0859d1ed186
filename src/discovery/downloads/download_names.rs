//! Tells what one name in a class's download stands for: a student, a section or a problem.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::course::{Course, Library};
use crate::discovery::path_words::parsed_name::ParsedName;
use crate::files::archive::archive_stem;
use crate::text::names;

const SEPARATORS: [char; 3] = ['_', '-', ' '];

/// Each pair of separators is tried, and the names in an archive may be very long.
const MAX_SEPARATORS: usize = 16;

/// A shorter id is not looked for. In `kim_A`, the letter may tell two students called Kim apart.
const MIN_ID_LENGTH: usize = 3;

/// The names of files and folders that any project may have.
const PROJECT_NAMES: [&str; 7] = [
    "main", "solution", "src", "include", "test", "tests", "readme",
];

/// The two parts of a name such as `kim_sum`.
pub struct StudentAndProblem<'a> {
    pub student: &'a str,
    pub problem: &'a str,
}

pub struct DownloadNames<'a> {
    library: &'a Library,
    /// The problems that `-p` or an assignment chose.
    wanted: &'a HashSet<String>,
    /// The members in the settings, in lower case.
    members: HashSet<String>,
}

impl<'a> DownloadNames<'a> {
    pub fn new(course: &'a Course, wanted: &'a HashSet<String>) -> Self {
        let members = course
            .settings
            .members
            .iter()
            .map(|member| names::nfc(member).to_lowercase())
            .collect();
        Self {
            library: &course.library,
            wanted,
            members,
        }
    }

    pub fn is_problem(&self, name: &str) -> bool {
        self.library.has(name)
    }

    pub fn is_listed_member(&self, name: &str) -> bool {
        let stem = archive_stem(name).unwrap_or(name);
        self.members.contains(&stem.to_lowercase())
    }

    pub fn may_be_student(&self, name: &str) -> bool {
        let (stem, _) = names::split_ending(name);
        !self.is_problem(stem) && !PROJECT_NAMES.contains(&stem.to_lowercase().as_str())
    }

    pub fn may_be_students_archive(&self, name: &str) -> bool {
        archive_stem(name).is_some_and(|stem| {
            self.may_be_student(stem) && !is_section(stem) && !is_generic_work(stem)
        })
    }

    /// Splits a name such as `kim_sum` into its student and its problem.
    pub fn student_and_problem<'n>(&self, name: &'n str) -> Option<StudentAndProblem<'n>> {
        if self.is_listed_member(name) {
            return None;
        }
        let id = self.longest_id_in(name)?;

        // A second attempt has a count, or a word such as `final`, on the id's other side.
        let is_student =
            |side: &&str| !side.is_empty() && !is_generic_work(side) && side.parse::<u8>().is_err();
        let before = name[..id.start].trim_matches(SEPARATORS);
        let after = name[id.end..].trim_matches(SEPARATORS);
        let students: Vec<&str> = [before, after].into_iter().filter(is_student).collect();
        match students[..] {
            [student] => Some(StudentAndProblem {
                student,
                problem: &name[id],
            }),
            _ => None,
        }
    }

    /// Returns where the longest id of an assigned problem stands between separators in `name`.
    fn longest_id_in(&self, name: &str) -> Option<Range<usize>> {
        let mut starts = vec![0];
        let mut ends = Vec::new();
        for (index, _) in name.match_indices(SEPARATORS).take(MAX_SEPARATORS) {
            ends.push(index);
            starts.push(index + 1);
        }
        ends.push(name.len());

        starts
            .into_iter()
            .flat_map(|start| ends.iter().map(move |&end| start..end))
            .filter(|span| span.len() >= MIN_ID_LENGTH && self.is_assigned(&name[span.clone()]))
            .max_by_key(Range::len)
    }

    /// Returns whether a problem is wanted or the course's own. Other problems do not count, since
    /// a student's number may also be that of a catalogue's problem.
    fn is_assigned(&self, id: &str) -> bool {
        self.wanted.contains(id) || (self.library.is_own(id) && !self.library.is_built_in(id))
    }
}

/// Returns whether any student may give this name to a part of their work, as with `hw1` or `문제2`.
pub fn is_generic_work(name: &str) -> bool {
    ParsedName::of(name).is_generic() && name.contains(char::is_alphabetic)
}

/// Returns whether a name is that of a class's section, such as `section2` or `1분반`.
pub fn is_section(name: &str) -> bool {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:(?:\d\d?|[a-z]) ?분?반|(?:분반|section|class)[ _-]?(?:\d\d?|[a-z]))$")
            .expect("valid")
    });
    SECTION.is_match(archive_stem(name).unwrap_or(name))
}
