//! Tells which student each file belongs to in a download from Moodle, Canvas or Blackboard.

use std::collections::HashSet;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;

use super::lms::{Lms, Receipt};
use super::person::Person;
use crate::text::names;

/// A file of a download, described as if its student had a folder.
pub struct StudentFile {
    /// The student as the download names them. This may be a group.
    pub student: Person,
    /// The path to show in place of its path in the download.
    pub path: String,
    /// Its path within the student's own work.
    pub own_path: String,
    pub receipt: Receipt,
}

/// A path that has the form of Canvas's names, as `kimminsu_123_456_main.py` does.
pub struct CanvasName<'a> {
    pub path: &'a str,
    pub student: &'a str,
    pub id: &'a str,
    pub file_id: &'a str,
}

/// One way in which an LMS names the files of a download.
struct NamePattern {
    lms: Lms,
    /// Every matching path holds this text, which is faster to test than the regex.
    marker: &'static str,
    /// The group `name` is the student's name, and `id` is their id if the LMS writes one.
    regex: Regex,
}

impl NamePattern {
    fn new(lms: Lms, marker: &'static str, pattern: &str) -> Self {
        let regex = Regex::new(&format!("(?:^|/){pattern}")).expect("valid");
        Self { lms, marker, regex }
    }
}

static NAME_PATTERNS: LazyLock<[NamePattern; 4]> = LazyLock::new(|| {
    [
        // Kim Minsu_123_assignsubmission_file_/main.py
        NamePattern::new(
            Lms::Moodle,
            "_assignsubmission_",
            r"(?<name>[^/]+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_/|/|_)",
        ),
        // Homework 1_mkim_attempt_2026-03-09-23-59-00_main.py
        NamePattern::new(
            Lms::Blackboard,
            "_attempt_",
            r"(?<name>[^/]+)(?<id>)_attempt_\d{4}(?:-\d\d){5}(?:_|\b)",
        ),
        // LATE_anon_Ab1Cd_456_main.py
        NamePattern::new(
            Lms::Canvas,
            "anon_",
            r"(?:LATE_)?(?<name>anon_(?<id>[[:alnum:]]{5}))(?:_LATE)?_(?:\d+_|(?:text|link)\b)",
        ),
        // kimminsu_LATE_123_456_main.py
        NamePattern::new(
            Lms::Canvas,
            "_",
            r"(?<name>[^/_A-Z][^/A-Z]*?)(?:_LATE|_late)?_(?<id>\d+)_(?:\d+_|(?:text|link)\b)",
        ),
    ]
});

/// The parts of a path that an LMS made.
struct LmsPath<'a> {
    lms: Lms,
    /// The path as it is in the download.
    original: &'a str,
    name: &'a str,
    id: &'a str,
    /// The path before the student's own part, without its last separator.
    prefix: &'a str,
    own_path: &'a str,
}

impl<'a> LmsPath<'a> {
    fn parse(path: &'a str) -> Option<Self> {
        let (lms, groups) = NAME_PATTERNS
            .iter()
            .filter(|pattern| path.contains(pattern.marker))
            .find_map(|pattern| Some((pattern.lms, pattern.regex.captures(path)?)))?;
        let end = groups.get(0)?.end();
        let name = groups.name("name")?;
        let id = groups.name("id").unwrap_or(name);

        // Only an extension remains of Canvas's `text.html` and `link.html`, whose names the
        // pattern has matched, and of Blackboard's receipt, which has no name of its own.
        let rest = &path[end..];
        let is_only_extension = rest.starts_with('.');
        let prefix = match lms {
            Lms::Canvas => &path[..id.end()],
            Lms::Blackboard if is_only_extension => &path[..end],
            _ => &path[..end - 1],
        };
        let own_path = match lms {
            Lms::Canvas if is_only_extension => &path[end - "text".len()..],
            Lms::Blackboard if is_only_extension => "receipt.txt",
            _ => rest,
        };
        Some(Self {
            lms,
            original: path,
            name: name.as_str(),
            id: id.as_str(),
            prefix,
            own_path,
        })
    }

    fn student(&self) -> Person {
        // An anonymous student's name holds letters and digits at random, and no student number.
        let person = if self.name.starts_with("anon_") {
            Person::new(self.name, None)
        } else {
            Person::written(self.name)
        };
        person.in_lms(self.lms, self.roster_id())
    }

    fn as_canvas_name(&self) -> Option<CanvasName<'a>> {
        let after_id = &self.original[self.prefix.len()..];
        (self.lms == Lms::Canvas).then(|| CanvasName {
            path: self.original,
            student: self.name,
            id: self.id,
            file_id: after_id.split('_').nth(1).unwrap_or_default(),
        })
    }

    fn receipt(&self) -> Receipt {
        Receipt {
            lms: self.lms,
            is_late: self.is_marked_late(),
            local_time: self.local_time(),
            time: None,
        }
    }

    /// Returns the id that a roster has for the student, or an empty one if the path lacks it.
    fn roster_id(&self) -> &'a str {
        let has_only_name = self.name == self.id;
        let is_anonymous = self.name.starts_with("anon_") && self.name.ends_with(self.id);
        if self.lms == Lms::Blackboard {
            self.name
        } else if has_only_name || is_anonymous {
            ""
        } else {
            self.id
        }
    }

    /// Returns whether Canvas's mark for late work stands before or after the id.
    fn is_marked_late(&self) -> bool {
        if self.lms != Lms::Canvas {
            return false;
        }
        let before_id = self
            .prefix
            .strip_suffix(self.id)
            .unwrap_or(self.prefix)
            .trim_end_matches('_');
        let after_id = &self.original[self.prefix.len()..];
        names::file_name(self.prefix).starts_with("LATE_anon_")
            || before_id.ends_with("_LATE")
            || before_id.ends_with("_late")
            || after_id.starts_with("_LATE_")
    }

    fn local_time(&self) -> Option<DateTime> {
        if self.lms != Lms::Blackboard {
            return None;
        }
        let (_, timestamp) = self.prefix.rsplit_once("_attempt_")?;
        DateTime::strptime("%Y-%m-%d-%H-%M-%S", timestamp).ok()
    }
}

/// Returns the student of each path in an LMS's download, or `None` if `paths` are not one.
///
/// People choose names of Canvas's form too, so `come_from_canvas` is asked about all of those.
pub fn match_students(
    paths: &[&str],
    come_from_canvas: impl FnOnce(&[CanvasName]) -> bool,
    is_problem: impl Fn(&str) -> bool,
) -> Option<Vec<Option<StudentFile>>> {
    let mut lms_paths: Vec<_> = paths.iter().map(|path| LmsPath::parse(path)).collect();
    strip_blackboard_title(&mut lms_paths);
    let canvas_names: Vec<_> = lms_paths
        .iter()
        .flatten()
        .filter_map(LmsPath::as_canvas_name)
        .collect();
    if !come_from_canvas(&canvas_names) {
        for lms_path in &mut lms_paths {
            lms_path.take_if(|lms_path| lms_path.lms == Lms::Canvas);
        }
    }

    lms_paths.iter().flatten().next()?;

    let mut used_paths = HashSet::new();
    let mut files = Vec::new();
    for lms_path in &lms_paths {
        let Some(lms_path) = lms_path else {
            files.push(None);
            continue;
        };

        let own_path = if lms_path.lms == Lms::Canvas {
            without_resubmission_count(lms_path.own_path, &is_problem)
        } else {
            lms_path.own_path.to_owned()
        };
        let mut path = format!("{}/{own_path}", lms_path.prefix);
        if !used_paths.insert(path.clone()) {
            path = lms_path.original.to_owned();
        }

        files.push(Some(StudentFile {
            student: lms_path.student(),
            receipt: lms_path.receipt(),
            path,
            own_path,
        }));
    }
    Some(files)
}

/// Takes the assignment's title off Blackboard's `title_student` names. Both parts may hold
/// underscores, so the title is taken to be the longest start that all the names share.
fn strip_blackboard_title(lms_paths: &mut [Option<LmsPath>]) {
    let mut blackboard: Vec<_> = lms_paths
        .iter_mut()
        .flatten()
        .filter(|path| path.lms == Lms::Blackboard)
        .collect();
    let Some(first_name) = blackboard.first().map(|path| path.name) else {
        return;
    };

    let title = first_name
        .rmatch_indices('_')
        .map(|(index, _)| &first_name[..=index])
        .find(|title| blackboard.iter().all(|path| path.name.starts_with(title)))
        .unwrap_or_default();
    for path in &mut blackboard {
        path.name = &path.name[title.len()..];
    }
}

/// Takes off the count that Canvas adds to a file that is submitted again: `main-1.py` becomes
/// `main.py`.
fn without_resubmission_count(path: &str, is_problem: impl Fn(&str) -> bool) -> String {
    let (stem, _) = names::split_ending(path);
    if let Some((first_stem, count)) = stem.rsplit_once('-')
        && count.parse::<u8>().is_ok()
        && !path.contains('/')
        && !first_stem.is_empty()
        && !is_problem(stem)
    {
        return format!("{first_stem}{}", &path[stem.len()..]);
    }
    path.to_owned()
}
