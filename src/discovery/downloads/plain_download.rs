//! Tells which student each file belongs to in a class's archive that no LMS made.

use std::collections::{HashMap, HashSet};

use super::download_names::{DownloadNames, is_generic_work, is_section};
use crate::class::download::{StudentFile, StudentRule};
use crate::course::layout::SUBMISSIONS;
use crate::discovery::scan::file::without_txt;
use crate::files::archive::archive_stem;
use crate::source::has_main_name;
use crate::text::names;

/// Returns the student of each path in an archive, which is a whole class's or one student's own.
pub fn match_students(
    archive: &str,
    paths: &[&str],
    is_one_of_several: bool,
    known: &DownloadNames,
) -> Vec<Option<StudentFile>> {
    let split_paths: Vec<Vec<&str>> = paths.iter().map(|path| path.split('/').collect()).collect();
    let depth = wrapper_depth(&split_paths, known);
    let as_class = match_as_class(&split_paths, depth, known);

    // A `hw1/` in each of several archives is not a student whom they share.
    let is_own_archive = is_one_of_several
        && has_only_generic_students(&as_class)
        && known.may_be_students_archive(archive);
    if !is_own_archive && !is_one_project(&split_paths, depth, known) {
        return as_class;
    }

    let member = archive_stem(archive).unwrap_or(archive);
    let own_file = |path: &str| StudentFile {
        member: member.to_owned(),
        path: path.to_owned(),
        own_path: path.to_owned(),
        receipt: None,
        rule: StudentRule::OwnArchive,
    };
    paths.iter().map(|path| Some(own_file(path))).collect()
}

fn is_document(name: &str) -> bool {
    let (_, extension) = names::split_ending(name);
    ["md", "txt", "csv", "xlsx", "pdf"].contains(&extension)
}

/// Returns whether there are programs, and all their "students" have names such as `hw1`.
fn has_only_generic_students(files: &[Option<StudentFile>]) -> bool {
    let programs: Vec<_> = files
        .iter()
        .flatten()
        .filter(|file| !is_document(without_txt(&file.path)))
        .collect();
    !programs.is_empty() && programs.iter().all(|file| is_generic_work(&file.member))
}

/// Returns how many folders wrap everything else, as happens when a folder is zipped.
fn wrapper_depth(paths: &[Vec<&str>], known: &DownloadNames) -> usize {
    let mut depth = 0;
    while has_wrapper_at(paths, depth, known) {
        depth += 1;
    }
    depth
}

/// Returns whether one folder at `depth` holds all the students. A lone student's folder does not
/// count as such a wrapper.
fn has_wrapper_at(paths: &[Vec<&str>], depth: usize, known: &DownloadNames) -> bool {
    let mut folders = HashSet::new();
    let mut children = HashSet::new();
    for path in paths {
        match path.get(depth..) {
            Some(&[file]) if !is_document(file) => return false,
            Some(&[folder, child, ..]) => {
                folders.insert(folder);
                children.insert(child);
            }
            _ => {}
        }
    }

    let students = children
        .iter()
        .filter(|name| known.may_be_student(name))
        .count();
    let holds_mostly_students = students * 2 > children.len();
    folders.len() == 1 && (folders.contains(SUBMISSIONS) || holds_mostly_students)
}

/// Returns the student of each path, given that each student has a folder, an archive or a file
/// below `depth` wrappers.
fn match_as_class(
    paths: &[Vec<&str>],
    depth: usize,
    known: &DownloadNames,
) -> Vec<Option<StudentFile>> {
    let groups = student_groups(paths, depth, known);

    let mut files = Vec::new();
    let mut sections = Vec::new();
    for path in paths {
        let group = path
            .get(depth)
            .copied()
            .filter(|folder| groups.contains(folder));
        let student_depth = if group.is_some() { depth + 1 } else { depth };
        files.push(match_path(path, student_depth, known));
        // A `class3` or a `section2` is as likely to be a set of problems as a set of people.
        sections.push(group.filter(|name| is_section(name) && !name.is_ascii()));
    }
    separate_namesakes(&mut files, &sections);
    files
}

/// Returns the folders at `depth` that hold several students' work, such as sections.
fn student_groups<'a>(
    paths: &[Vec<&'a str>],
    depth: usize,
    known: &DownloadNames,
) -> HashSet<&'a str> {
    let mut groups = HashSet::new();
    for path in paths {
        if let Some(&[folder, child, ..]) = path.get(depth..)
            && !known.is_listed_member(folder)
            && !known.is_problem(folder)
            && (is_section(folder) || known.is_listed_member(child))
        {
            groups.insert(folder);
        }
    }
    groups
}

/// Returns the student of one path, whose name is expected at `depth` or just below `submissions/`.
fn match_path(path: &[&str], depth: usize, known: &DownloadNames) -> Option<StudentFile> {
    let submissions_index = path
        .iter()
        .take(depth + 1)
        .position(|part| *part == SUBMISSIONS);
    let start = submissions_index.map_or(depth, |index| index + 1);

    let mut own_path = path.get(start..)?.to_vec();
    let student_index = match own_path[..] {
        [] => return None,
        // In a folder for each problem, the students are one level down.
        [first, second, ..] if known.is_problem(first) && known.may_be_student(second) => 1,
        _ => 0,
    };
    let entry = own_path.remove(student_index);
    if !known.may_be_student(entry) {
        return None;
    }

    let is_file = path.last() == Some(&entry);
    let mut member = match archive_stem(entry) {
        Some(stem) => stem,
        None if is_file => names::split_ending(without_txt(entry)).0,
        None => entry,
    };
    if let Some(parts) = known.student_and_problem(member) {
        member = parts.student;
        own_path.insert(0, parts.problem);
    }
    if is_file {
        own_path.push(entry);
    }

    Some(StudentFile {
        member: member.to_owned(),
        path: path.join("/"),
        own_path: own_path.join("/"),
        receipt: None,
        rule: StudentRule::EntryOfClassArchive,
    })
}

/// Adds the section to each student's name that occurs in several sections.
fn separate_namesakes(files: &mut [Option<StudentFile>], sections: &[Option<&str>]) {
    let mut sections_by_member: HashMap<String, HashSet<&str>> = HashMap::new();
    for (file, section) in files.iter().zip(sections) {
        if let Some(file) = file
            && let Some(section) = section
        {
            sections_by_member
                .entry(file.member.clone())
                .or_default()
                .insert(section);
        }
    }

    for (file, section) in files.iter_mut().zip(sections) {
        if let Some(file) = file
            && let Some(section) = section
            && sections_by_member[&file.member].len() > 1
        {
            let section = archive_stem(section).unwrap_or(section);
            file.member = format!("{} ({section})", file.member);
        }
    }
}

/// Returns whether the files are one program, as in one student's own archive. Such an archive has
/// a single `main`, at the top, and no names that repeat or that belong to problems or archives.
fn is_one_project(paths: &[Vec<&str>], depth: usize, known: &DownloadNames) -> bool {
    let mains: Vec<_> = paths
        .iter()
        .filter(|path| path.last().is_some_and(|name| has_main_name(name)))
        .collect();
    if mains.len() != 1 || mains[0].len() != depth + 1 {
        return false;
    }

    let mut file_names = HashSet::new();
    for path in paths {
        let names_problem = path
            .iter()
            .skip(depth + 1)
            .any(|name| known.is_problem(names::split_ending(name).0));
        let has_archive = path.iter().any(|name| archive_stem(name).is_some());
        let repeats_name = path
            .last()
            .is_some_and(|name| *name != "__init__.py" && !file_names.insert(name));
        if names_problem || has_archive || repeats_name {
            return false;
        }
    }
    true
}
