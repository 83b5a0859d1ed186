//! Tells whose each file is in a class's archive that no LMS made.

use std::collections::{HashMap, HashSet};

use super::download_names::{DownloadNames, is_part_of_work, is_section};
use crate::class::lms::{HandIn, archive_stem};
use crate::course::layout::SUBMISSIONS;
use crate::discovery::scan::found::without_txt;
use crate::source::has_main_name;
use crate::text::names;

/// The student of each path, where it has one.
type HandIns = Vec<Option<HandIn>>;

fn hand_in(member: &str, path: &str, own: &str) -> HandIn {
    HandIn {
        member: member.to_owned(),
        path: path.to_owned(),
        own: own.to_owned(),
        receipt: None,
    }
}

fn is_document(name: &str) -> bool {
    ["md", "txt", "csv", "xlsx", "pdf"].contains(&names::split_ending(name).1)
}

/// Returns the students of an archive, which is a class's or one student's own.
pub fn of_archive(
    archive: &str,
    paths: &[&str],
    is_one_of_several: bool,
    known: &DownloadNames,
) -> HandIns {
    let parts: Vec<Vec<&str>> = paths.iter().map(|path| path.split('/').collect()).collect();
    let depth = wrappers(&parts, known);
    let class = of_class(paths, &parts, depth, known);
    let programs = Vec::from_iter(
        class
            .iter()
            .flatten()
            .filter(|it| !is_document(without_txt(&it.path))),
    );
    // A `hw1/` in each of several archives is no student whom they share.
    let has_only_parts =
        !programs.is_empty() && programs.iter().all(|it| is_part_of_work(&it.member));
    let is_own = is_one_of_several && has_only_parts && known.may_be_students_archive(archive);
    if !is_own && !is_one_project(&parts, depth, known) {
        return class;
    }
    let member = archive_stem(archive).unwrap_or(archive);
    paths
        .iter()
        .map(|path| Some(hand_in(member, path, path)))
        .collect()
}

/// Returns how many folders wrap everything, as zipping a folder makes them. A lone student's folder is no such wrapper.
fn wrappers(parts: &[Vec<&str>], known: &DownloadNames) -> usize {
    let is_wrapper = |depth: usize| {
        let inside = parts.iter().filter(|path| path.len() > depth + 1);
        let (folders, next): (HashSet<_>, HashSet<_>) =
            inside.map(|path| (path[depth], path[depth + 1])).unzip();
        let has_rival = parts
            .iter()
            .any(|path| path.len() == depth + 1 && !is_document(path[depth]));
        let has_students =
            next.iter().filter(|name| !known.is_nobody(name)).count() * 2 > next.len();
        folders.len() == 1 && !has_rival && (folders.contains(SUBMISSIONS) || has_students)
    };
    (0..).find(|&depth| !is_wrapper(depth)).unwrap_or(0)
}

/// Returns the students of paths that have a folder, an archive or a file for each, below `depth` wrappers.
fn of_class(paths: &[&str], parts: &[Vec<&str>], depth: usize, known: &DownloadNames) -> HandIns {
    let is_above_students = |path: &&Vec<&str>| match path.get(depth..) {
        Some([folder, inner, ..]) => {
            !known.is_listed(folder)
                && !known.is_problem(folder)
                && (is_section(folder) || known.is_listed(inner))
        }
        _ => false,
    };
    let groups: HashSet<&str> = parts
        .iter()
        .filter(is_above_students)
        .map(|path| path[depth])
        .collect();
    let of_path = |(path, parts): (&&str, &Vec<&str>)| {
        let depth = depth
            + usize::from(
                parts
                    .get(depth)
                    .is_some_and(|folder| groups.contains(folder)),
            );
        let start = parts
            .iter()
            .take(depth + 1)
            .position(|part| *part == SUBMISSIONS)
            .map_or(depth, |place| place + 1);
        let (first, own) = parts.get(start..)?.split_first()?;
        // In a folder for each problem, the students come one level down.
        let (student, mut own) = match own.split_first() {
            Some((student, rest)) if known.is_problem(first) && !known.is_nobody(student) => {
                (student, [&[*first], rest].concat())
            }
            _ => (first, own.to_vec()),
        };
        let is_file = parts.last() == Some(student);
        let stem = if is_file {
            names::split_ending(without_txt(student)).0
        } else {
            student
        };
        let name = archive_stem(student).unwrap_or(stem);
        let named = known.student_and_problem(name);
        own.splice(..0, named.map(|(_, id)| id));
        own.extend(is_file.then_some(*student));
        (!known.is_nobody(student)).then(|| {
            hand_in(
                named.map_or(name, |(member, _)| member),
                path,
                &own.join("/"),
            )
        })
    };
    let mut hand_ins: HandIns = paths.iter().zip(parts).map(of_path).collect();
    // A `class3` or a `section2` is as likely a set of problems.
    let is_of_people = |name: &&str| groups.contains(name) && is_section(name) && !name.is_ascii();
    let sections = parts
        .iter()
        .map(|path| path.get(depth).copied().filter(is_of_people));
    part_namesakes(&mut hand_ins, &Vec::from_iter(sections));
    hand_ins
}

/// Adds the section to a name that stands in several.
fn part_namesakes(hand_ins: &mut HandIns, sections: &[Option<&str>]) {
    let mut homes: HashMap<String, HashSet<&str>> = HashMap::new();
    for (it, section) in hand_ins
        .iter()
        .zip(sections)
        .filter_map(|(it, section)| it.as_ref().zip(*section))
    {
        homes.entry(it.member.clone()).or_default().insert(section);
    }
    for (it, section) in hand_ins
        .iter_mut()
        .zip(sections)
        .filter_map(|(it, section)| it.as_mut().zip(*section))
    {
        if homes[&it.member].len() > 1 {
            it.member = format!(
                "{} ({})",
                it.member,
                archive_stem(section).unwrap_or(section)
            );
        }
    }
}

/// Returns whether the files are one program, as in one student's own archive: its only `main` is at the top.
fn is_one_project(parts: &[Vec<&str>], depth: usize, known: &DownloadNames) -> bool {
    let files: Vec<&str> = parts
        .iter()
        .filter_map(|path| path.last().copied())
        .collect();
    let mains = parts
        .iter()
        .filter(|path| path.last().is_some_and(|name| has_main_name(name)));
    let mut seen = HashSet::new();
    let is_hand_in = |path: &Vec<&str>| {
        path.iter()
            .skip(depth + 1)
            .any(|name| known.is_problem(names::split_ending(name).0))
    };
    matches!(mains.collect::<Vec<_>>()[..], [main] if main.len() == depth + 1)
        && !parts.iter().any(is_hand_in)
        && files
            .iter()
            .all(|name| seen.insert(name) || *name == "__init__.py")
        && !parts
            .iter()
            .flatten()
            .any(|name| archive_stem(name).is_some())
}
