//! Tells whose each file of a class's download is: Moodle's, Canvas's or Blackboard's.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::files::archive;
use crate::text::names;

/// A file of a download, as if its student had a folder.
pub struct HandIn {
    pub member: String,
    /// What to call it in place of its path in the download.
    pub path: String,
    /// Its path within the student's own work.
    pub own: String,
    pub receipt: Option<Receipt>,
}

/// What an LMS says of a file in its name.
#[derive(Clone)]
pub struct Receipt {
    pub student: Student,
    /// Whether Canvas calls it late. It does not say how late.
    pub is_late: bool,
    /// What Blackboard's clock showed.
    pub clock: Option<DateTime>,
}

/// A member as an LMS knows them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Student {
    pub member: String,
    pub lms: Lms,
    /// Moodle's number of a participant, Canvas's of a user, or Blackboard's user name. It is empty if none is known.
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Lms {
    Moodle,
    Canvas,
    Blackboard,
}

struct Labelled<'a> {
    system: Lms,
    name: &'a str,
    id: &'a str,
    /// The path before the student's own part, without its last separator.
    before: &'a str,
    own: &'a str,
}

/// Returns a name without its ending, if that is of an archive of any kind.
pub fn archive_stem(name: &str) -> Option<&str> {
    let (stem, ending) = names::split_ending(name);
    let is_other =
        ["rar", "7z", "egg", "alz", "gz", "bz2", "xz"].contains(&ending.to_lowercase().as_str());
    archive::stem(name).or_else(|| is_other.then(|| stem.trim_end_matches(".tar")))
}

fn label(path: &str) -> Option<Labelled<'_>> {
    static PATTERNS: LazyLock<[(Lms, &str, Regex); 4]> = LazyLock::new(|| {
        [
            (
                Lms::Moodle,
                "_assignsubmission_",
                r"([^/]+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_/|/|_)",
            ),
            (
                Lms::Blackboard,
                "_attempt_",
                r"([^/]+)()_attempt_\d{4}(?:-\d\d){5}(?:_|\b)",
            ),
            (
                Lms::Canvas,
                "anon_",
                r"(anon_([[:alnum:]]{5}))(?:_LATE)?_(?:\d+_|(?:text|link)\b)",
            ),
            (
                Lms::Canvas,
                "_",
                r"([^/_A-Z][^/A-Z]*?)(?:_LATE|_late)?_(\d+)_(?:\d+_|(?:text|link)\b)",
            ),
        ]
        .map(|(system, mark, pattern)| {
            (
                system,
                mark,
                Regex::new(&format!("(?:^|/){pattern}")).expect("valid"),
            )
        })
    });
    let mut likely = PATTERNS.iter().filter(|(_, mark, _)| path.contains(mark));
    let (system, groups) =
        likely.find_map(|(system, _, pattern)| Some((*system, pattern.captures(path)?)))?;
    let (whole, name) = (groups.get(0)?, groups.get(1)?);
    let id = groups.get(2).unwrap_or(name);
    let rest = &path[whole.end()..];
    let (before, own) = match system {
        Lms::Moodle => (&path[..whole.end() - 1], rest),
        // A text or a link is in a file of that name, and a receipt in one with no name of its own.
        Lms::Canvas if rest.starts_with('.') => {
            (&path[..id.end()], &path[whole.end() - "text".len()..])
        }
        Lms::Canvas => (&path[..id.end()], rest),
        Lms::Blackboard if rest.starts_with('.') => (&path[..whole.end()], "receipt.txt"),
        Lms::Blackboard => (&path[..whole.end() - 1], rest),
    };
    Some(Labelled {
        system,
        name: name.as_str(),
        id: id.as_str(),
        before,
        own,
    })
}

/// Takes the assignment's title off Blackboard's names. Either may have underscores, so it is all that they share.
fn drop_title(labels: &mut [Option<Labelled>]) {
    let is_titled = |label: &&mut Labelled| label.system == Lms::Blackboard;
    let mut titled: Vec<_> = labels.iter_mut().flatten().filter(is_titled).collect();
    let Some(first) = titled.first().map(|label| label.name) else {
        return;
    };
    let mut ends = first.rmatch_indices('_').map(|(end, _)| end + 1);
    let length = ends
        .find(|&end| {
            titled
                .iter()
                .all(|label| label.name.starts_with(&first[..end]))
        })
        .unwrap_or(0);
    titled
        .iter_mut()
        .for_each(|label| label.name = &label.name[length..]);
}

/// Returns a file's name without the count that Canvas adds when it is handed in again, as in `main-1.py`.
fn as_first_named(own: &str, is_problem: impl Fn(&str) -> bool) -> String {
    let (stem, _) = names::split_ending(own);
    match stem.rsplit_once('-') {
        Some((first, count))
            if count.parse::<u8>().is_ok()
                && !own.contains('/')
                && !first.is_empty()
                && !is_problem(stem) =>
        {
            format!("{first}{}", &own[stem.len()..])
        }
        _ => own.to_owned(),
    }
}

/// Returns the students of an LMS's download, or `None` if `paths` are not one.
pub fn of_lms(
    paths: &[&str],
    is_archived: bool,
    is_problem: impl Fn(&str) -> bool,
) -> Option<Vec<Option<HandIn>>> {
    let mut labels: Vec<_> = paths.iter().map(|path| label(path)).collect();
    drop_title(&mut labels);
    // `boj_1000_2_ant.py` has Canvas's shape too, but there the name is the same all through.
    let canvas: Vec<_> = labels
        .iter()
        .flatten()
        .filter(|label| label.system == Lms::Canvas)
        .collect();
    let distinct = |part: for<'a> fn(&Labelled<'a>) -> &'a str| {
        canvas
            .iter()
            .map(|label| part(label))
            .collect::<HashSet<_>>()
            .len()
    };
    let (names, ids) = (distinct(|label| label.name), distinct(|label| label.id));
    if canvas.len() * 2 <= paths.len()
        || if is_archived {
            names * 4 < ids
        } else {
            names * 2 <= ids.max(2)
        }
    {
        labels
            .iter_mut()
            .for_each(|label| _ = label.take_if(|label| label.system == Lms::Canvas));
    }
    let mut ids: HashMap<&str, HashSet<&str>> = HashMap::new();
    labels
        .iter()
        .flatten()
        .for_each(|label| _ = ids.entry(label.name).or_default().insert(label.id));
    let mut taken = HashSet::new();
    let mut hand_in = |label: &Labelled, original: &str| {
        let own = if label.system == Lms::Canvas {
            as_first_named(label.own, &is_problem)
        } else {
            label.own.to_owned()
        };
        let path = format!("{}/{own}", label.before);
        let Labelled {
            system,
            name,
            id,
            before,
            ..
        } = *label;
        let member = if ids[name].len() > 1 {
            format!("{name} ({id})")
        } else {
            name.to_owned()
        };
        let known_id = match system {
            Lms::Blackboard => name,
            _ if name.ends_with(id) && (name == id || name.starts_with("anon_")) => "",
            _ => id,
        };
        let mark = before
            .strip_suffix(id)
            .unwrap_or(before)
            .trim_end_matches('_');
        let clock = before
            .rsplit_once("_attempt_")
            .filter(|_| system == Lms::Blackboard);
        let receipt = Receipt {
            student: Student {
                member: member.clone(),
                lms: system,
                id: known_id.to_owned(),
            },
            is_late: system == Lms::Canvas
                && (mark.ends_with("_LATE")
                    || mark.ends_with("_late")
                    || original[before.len()..].starts_with("_LATE_")),
            clock: clock.and_then(|(_, stamp)| DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()),
        };
        let path = if taken.insert(path.clone()) {
            path
        } else {
            original.to_owned()
        };
        HandIn {
            member,
            path,
            own,
            receipt: Some(receipt),
        }
    };
    let hand_ins = labels
        .iter()
        .zip(paths)
        .map(|(label, path)| Some(hand_in(label.as_ref()?, path)));
    (!ids.is_empty()).then(|| hand_ins.collect())
}
