//! Tells whose each file of a class's download is: Moodle's, Canvas's, or a folder or zip each.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::archive::is_archive;
use crate::base::names;

/// A file of a download, as if its student had a folder.
pub struct HandIn {
    pub member: String,
    /// What to call it in place of its path in the download.
    pub path: String,
    /// Its path within the student's own work.
    pub own: String,
}

struct Labelled<'a> {
    name: &'a str,
    id: &'a str,
    /// The path before the student's own part, without its last separator.
    before: &'a str,
    own: &'a str,
    is_canvas: bool,
}

fn label(path: &str) -> Option<Labelled<'_>> {
    static MOODLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^|/)([^/]+)_(\d+)_assignsubmission_[a-z]+(?:_/|/|_)").expect("valid"));
    static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|/)([^/_A-Z]+?)(?:_LATE|_late)?_(\d+)_(?:\d+_|(?:text|link)\b)").expect("valid")
    });
    let moodle = path.contains("_assignsubmission_").then(|| MOODLE.captures(path)).flatten();
    let is_canvas = moodle.is_none();
    let groups = moodle.or_else(|| CANVAS.captures(path))?;
    let (whole, name, id) = (groups.get(0)?, groups.get(1)?, groups.get(2)?);
    let before = if is_canvas { &path[..id.end()] } else { &path[..whole.end() - 1] };
    let own = if path[whole.end()..].starts_with('.') { &path[id.end() + 1..] } else { &path[whole.end()..] };
    Some(Labelled { name: name.as_str(), id: id.as_str(), before, own, is_canvas })
}

/// Returns the students of an LMS's download, or `None` if `paths` are not one.
pub fn of_lms(paths: &[&str], is_archived: bool) -> Option<Vec<Option<HandIn>>> {
    let mut labels: Vec<_> = paths.iter().map(|path| label(path)).collect();
    // `boj_1000_2_ant.py` has Canvas's shape too, but there the name is the same all through.
    let canvas: Vec<_> = labels.iter().flatten().filter(|label| label.is_canvas).collect();
    let distinct = |part: for<'a> fn(&Labelled<'a>) -> &'a str| {
        canvas.iter().map(|label| part(label)).collect::<HashSet<_>>().len()
    };
    let (names, ids) = (distinct(|label| label.name), distinct(|label| label.id));
    if canvas.len() * 2 <= paths.len() || if is_archived { names * 4 < ids } else { names * 2 <= ids.max(2) } {
        labels.iter_mut().for_each(|label| _ = label.take_if(|label| label.is_canvas));
    }
    let mut ids: HashMap<&str, HashSet<&str>> = HashMap::new();
    labels.iter().flatten().for_each(|label| _ = ids.entry(label.name).or_default().insert(label.id));
    let mut taken = HashSet::new();
    let mut hand_in = |label: &Labelled, original: &str| {
        let path = format!("{}/{}", label.before, label.own);
        HandIn {
            member: if ids[label.name].len() > 1 {
                format!("{} ({})", label.name, label.id)
            } else {
                label.name.to_owned()
            },
            path: if taken.insert(path.clone()) { path } else { original.to_owned() },
            own: label.own.to_owned(),
        }
    };
    let hand_ins = labels.iter().zip(paths).map(|(label, path)| Some(hand_in(label.as_ref()?, path)));
    (!ids.is_empty()).then(|| hand_ins.collect())
}

/// Returns the students of an archive with a folder, a zip or a file for each.
pub fn of_plain(paths: &[&str], is_problem: impl Fn(&str) -> bool) -> Vec<Option<HandIn>> {
    let parts: Vec<Vec<&str>> = paths.iter().map(|path| path.split('/').collect()).collect();
    let is_nobody = |name: &str| {
        let stem = names::split_ending(name).0;
        is_problem(stem) || ["main", "solution", "src", "test", "readme"].contains(&stem.to_lowercase().as_str())
    };
    // Zipping a folder wraps everything in it. A lone student's folder is no such wrapper.
    let is_wrapper = |depth: usize| {
        let inside = parts.iter().filter(|path| path.len() > depth + 1);
        let (folders, next): (HashSet<_>, HashSet<_>) = inside.map(|path| (path[depth], path[depth + 1])).unzip();
        let has_rival = parts.iter().any(|path| {
            path.len() == depth + 1
                && !["md", "txt", "csv", "xlsx", "pdf"].contains(&names::split_ending(path[depth]).1)
        });
        folders.len() == 1
            && !has_rival
            && (folders.contains("submissions") || next.iter().filter(|name| !is_nobody(name)).count() * 2 > next.len())
    };
    let depth = (0..).find(|&depth| !is_wrapper(depth)).unwrap_or(0);
    let hand_in = |(path, parts): (&&str, &Vec<&str>)| {
        let start = parts.iter().position(|part| *part == "submissions").map_or(depth, |place| place + 1);
        let (first, own) = parts.get(start..)?.split_first()?;
        // In a folder for each problem, the students come one level down.
        let (student, own) = match own.split_first() {
            Some((student, rest)) if is_problem(first) && !is_nobody(student) => (student, [&[*first], rest].concat()),
            _ => (first, own.to_vec()),
        };
        let is_file = parts.last() == Some(student);
        let member = if is_file || is_archive(student) { names::split_ending(student).0 } else { student };
        let own = if is_file { [&own[..], &[*student]].concat() } else { own };
        (!is_nobody(student)).then(|| HandIn {
            member: member.to_owned(),
            path: (*path).to_owned(),
            own: own.join("/"),
        })
    };
    paths.iter().zip(&parts).map(hand_in).collect()
}
