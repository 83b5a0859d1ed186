//! Tells whose each file is in a class's archive that no LMS made.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::found::without_txt;
use super::lms::{HandIn, archive_stem};
use crate::base::names;
use crate::course::layout::SUBMISSIONS;
use crate::parts::has_main_name;

/// Returns the students of an archive with a folder, a zip or a file for each.
pub fn hand_ins(
    archive: &str,
    paths: &[&str],
    is_problem: impl Fn(&str) -> bool,
    members: &[String],
) -> Vec<Option<HandIn>> {
    let parts: Vec<Vec<&str>> = paths.iter().map(|path| path.split('/').collect()).collect();
    let is_nobody = |name: &str| {
        let stem = names::split_ending(name).0;
        is_problem(stem)
            || ["main", "solution", "src", "include", "test", "tests", "readme"].contains(&stem.to_lowercase().as_str())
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
            && (folders.contains(SUBMISSIONS) || next.iter().filter(|name| !is_nobody(name)).count() * 2 > next.len())
    };
    let depth = (0..).find(|&depth| !is_wrapper(depth)).unwrap_or(0);
    if is_one_project(&parts, depth, &is_problem) {
        let member = archive_stem(archive).unwrap_or(archive);
        let hand_in = |path: &&str| HandIn {
            member: member.to_owned(),
            path: (*path).to_owned(),
            own: (*path).to_owned(),
            receipt: None,
        };
        return paths.iter().map(hand_in).map(Some).collect();
    }
    let members: HashSet<String> = members.iter().map(|member| names::nfc(member).to_lowercase()).collect();
    let is_listed = |name: &str| members.contains(&archive_stem(name).unwrap_or(name).to_lowercase());
    let is_section = |path: &&Vec<&str>| match path.get(depth..) {
        Some([folder, inner, ..]) => {
            !is_listed(folder) && !is_problem(folder) && (is_named_as_section(folder) || is_listed(inner))
        }
        _ => false,
    };
    let sections: HashSet<&str> = parts.iter().filter(is_section).map(|path| path[depth]).collect();
    let hand_in = |(path, parts): (&&str, &Vec<&str>)| {
        let depth = depth + usize::from(parts.get(depth).is_some_and(|folder| sections.contains(folder)));
        let start = parts.iter().take(depth + 1).position(|part| *part == SUBMISSIONS).map_or(depth, |place| place + 1);
        let (first, own) = parts.get(start..)?.split_first()?;
        // In a folder for each problem, the students come one level down.
        let (student, own) = match own.split_first() {
            Some((student, rest)) if is_problem(first) && !is_nobody(student) => (student, [&[*first], rest].concat()),
            _ => (first, own.to_vec()),
        };
        let is_file = parts.last() == Some(student);
        let member = archive_stem(student).unwrap_or(if is_file {
            names::split_ending(without_txt(student)).0
        } else {
            student
        });
        let own = if is_file { [&own[..], &[*student]].concat() } else { own };
        (!is_nobody(student)).then(|| HandIn {
            member: member.to_owned(),
            path: (*path).to_owned(),
            own: own.join("/"),
            receipt: None,
        })
    };
    paths.iter().zip(&parts).map(hand_in).collect()
}

/// Returns whether the files are one program, as in one student's own archive: its only `main` is at the top.
fn is_one_project(parts: &[Vec<&str>], depth: usize, is_problem: impl Fn(&str) -> bool) -> bool {
    let files: Vec<&str> = parts.iter().filter_map(|path| path.last().copied()).collect();
    let mains = parts.iter().filter(|path| path.last().is_some_and(|name| has_main_name(name)));
    let mut seen = HashSet::new();
    let is_hand_in = |path: &Vec<&str>| path.iter().skip(depth + 1).any(|name| is_problem(names::split_ending(name).0));
    matches!(mains.collect::<Vec<_>>()[..], [main] if main.len() == depth + 1)
        && !parts.iter().any(is_hand_in)
        && files.iter().all(|name| seen.insert(name) || *name == "__init__.py")
        && !parts.iter().flatten().any(|name| archive_stem(name).is_some())
}

fn is_named_as_section(name: &str) -> bool {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:(?:\d\d?|[a-z]) ?분?반|(?:분반|section|class)[ _-]?(?:\d\d?|[a-z]))$").expect("valid")
    });
    SECTION.is_match(name)
}
