//! What one name in a class's download stands for: a student, a section or a problem.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::class::lms::archive_stem;
use crate::course::{Course, Library};
use crate::discovery::path_words::label::Label;
use crate::text::names;

const GAPS: [char; 3] = ['_', '-', ' '];
/// Each pair of gaps is tried, and an archive's names may be very long.
const MOST_GAPS: usize = 16;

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

    pub fn is_listed(&self, name: &str) -> bool {
        self.members
            .contains(&archive_stem(name).unwrap_or(name).to_lowercase())
    }

    pub fn is_nobody(&self, name: &str) -> bool {
        let stem = names::split_ending(name).0;
        self.is_problem(stem)
            || [
                "main", "solution", "src", "include", "test", "tests", "readme",
            ]
            .contains(&stem.to_lowercase().as_str())
    }

    pub fn may_be_students_archive(&self, name: &str) -> bool {
        archive_stem(name).is_some_and(|stem| {
            !self.is_nobody(stem) && !is_section(stem) && !is_part_of_work(stem)
        })
    }

    /// Returns the student and the problem of a name such as `kim_sum`. A student's number may be that of a catalogue's
    /// problem, so only the course's own and the wanted ones count. In `kim_A`, the letter may part two namesakes.
    pub fn student_and_problem<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let is_set = |id: &str| {
            self.wanted.contains(id) || (self.library.is_own(id) && !self.library.is_built_in(id))
        };
        let gaps = || name.match_indices(GAPS).map(|(at, _)| at).take(MOST_GAPS);
        let starts = [0].into_iter().chain(gaps().map(|at| at + 1));
        let spans = starts.flat_map(|start| gaps().chain([name.len()]).map(move |end| start..end));
        let ids = spans.filter(|span| span.len() > 2 && is_set(&name[span.clone()]));
        let id = ids
            .max_by_key(|span| span.len())
            .filter(|_| !self.is_listed(name))?;
        // A second attempt has a count or a word such as `final` on the id's other side.
        let is_someone =
            |side: &&str| !side.is_empty() && !is_part_of_work(side) && side.parse::<u8>().is_err();
        let sides = [&name[..id.start], &name[id.end..]].map(|side| side.trim_matches(GAPS));
        match Vec::from_iter(sides.into_iter().filter(is_someone))[..] {
            [student] => Some((student, &name[id])),
            _ => None,
        }
    }
}

/// Returns whether a name is one such as `hw1` or `문제2`, which any student may give a part of their work.
pub fn is_part_of_work(name: &str) -> bool {
    Label::of(name).is_generic() && name.contains(char::is_alphabetic)
}

pub fn is_section(name: &str) -> bool {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:(?:\d\d?|[a-z]) ?분?반|(?:분반|section|class)[ _-]?(?:\d\d?|[a-z]))$")
            .expect("valid")
    });
    SECTION.is_match(archive_stem(name).unwrap_or(name))
}
