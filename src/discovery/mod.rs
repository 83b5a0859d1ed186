//! Finds the submissions: which files are programs, whose they are, and for which problem.

mod archive;
mod content;
mod downloads;
mod found;
mod ignore;
mod label;
mod links;
mod lms;
mod member_of;
mod neighbours;
mod problem_of;
mod programs;
mod scan;
mod selection;
mod vocabulary;
mod words;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::skip::{Skip, SkipCode, Skipped};
use crate::course::{Course, Source};
use crate::reason;
use found::{Candidate, Found, Place};
pub use member_of::Guess;
use member_of::Members;
use problem_of::{Identifier, Route};
pub use selection::Selection;

pub struct Submission {
    /// The path as reports show it.
    pub path: String,
    pub member: Option<String>,
    pub problem: String,
    pub source: Source,
    /// Whether the user named this very file.
    pub named: bool,
}

#[derive(Default)]
pub struct Discovery {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// Everyone who should have a row, whether they handed anything in or not.
    pub members: Vec<String>,
    /// The folders that the submissions lie in.
    pub areas: Vec<PathBuf>,
    /// How the members were found, where nothing said how.
    pub guess: Option<Guess>,
}

pub fn discover(course: &Course, selection: &Selection) -> Result<Discovery> {
    let wanted = selection.problem.as_deref().map(|typed| course.library.resolve(typed)).transpose()?;
    let mut scan = scan::scan(course, &selection.paths)?;
    let students = downloads::open(&mut scan, course)?;
    let context = scan::context(course, &selection.paths);
    let sorter = programs::Sorter::new(course, selection, &scan.files)?;
    let (mut skipped, mut candidates, mut others) = (scan.skipped, Vec::new(), Vec::new());
    for file in scan.files {
        match sorter.read(&file) {
            Ok((language, clues)) => {
                candidates.push(Candidate { file, language, clues, problem: Ok(String::new()), member: None });
            }
            Err(skip) => others.push((file, skip)),
        }
    }

    let folders = if context.folders.is_empty() { &scan.folders } else { &context.folders };
    let whose = Members::new(course, &source_tree(course, &candidates, &context.files), folders)?;
    let stolen = candidates
        .extract_if(.., |candidate| links::takes_anothers(&candidate.file, &whose))
        .map(|candidate| candidate.file);
    let stolen =
        stolen.chain(others.extract_if(.., |(file, _)| links::takes_anothers(file, &whose)).map(|(file, _)| file));
    skipped.extend(stolen.map(|file| links::stray_link().of(&file.place.path, file.named)));
    skipped.extend(others.iter().map(|(file, skip)| skip.clone().of(&file.place.path, file.named)));
    let others: Vec<_> = others.into_iter().map(|(file, _)| file).collect();

    let tree = source_tree(course, &candidates, &context.files);
    let owners: Vec<_> = tree.iter().map(|place| whose.of_file(place)).collect();
    let problems = problems(course, &candidates, &tree, &owners, &students, wanted.as_deref());
    for ((candidate, problem), member) in candidates.iter_mut().zip(problems).zip(owners) {
        (candidate.problem, candidate.member) = (problem, member);
    }

    let found = candidates.iter().filter_map(|candidate| candidate.member.clone());
    let idle = scan.folders.iter().filter_map(|folder| whose.of_folder(folder));
    let listed = course.settings.members.iter().map(|member| names::nfc(member));
    let mut members = Vec::from_iter(found.chain(idle).chain(listed).chain(students).collect::<HashSet<_>>());
    members.sort_by(|a, b| names::natural(a, b));
    let chosen = chosen(&selection.members, &members)?;
    members.retain(|member| chosen.is_empty() || chosen.contains(member));
    let is_guessed =
        |candidate: &Candidate| candidate.member.is_some() && candidate.file.place.handed_in_by().is_none();
    let guess = whose.guess.filter(|_| candidates.iter().any(is_guessed));

    let sources = neighbours::sources(&candidates, &others);
    let mut submissions = Vec::new();
    for (Candidate { file, problem, member, .. }, source) in candidates.into_iter().zip(sources) {
        if !chosen.is_empty() && !member.as_ref().is_some_and(|member| chosen.contains(member)) {
            continue;
        }
        let Found { place: Place { path, .. }, named, .. } = file;
        match problem {
            Ok(problem) if wanted.as_ref().is_some_and(|wanted| *wanted != problem) => {}
            Ok(problem) => submissions.extend(source.map(|source| Submission { path, member, problem, source, named })),
            Err(skip) => skipped.push(skip.of(&path, named)),
        }
    }
    submissions.sort_by(|a, b| a.path.cmp(&b.path));
    skipped.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Discovery { submissions, skipped, members, areas: scan.areas, guess })
}

/// Returns the places of the candidates, and then of the other sources in the `context`. These are
/// the evidence for members and problems, which is so the same whichever part of a tree is graded.
fn source_tree<'a>(course: &Course, candidates: &'a [Candidate], context: &'a [Found]) -> Vec<&'a Place> {
    let own: HashSet<&str> = candidates.iter().map(|candidate| candidate.file.place.path.as_str()).collect();
    let rest = context.iter().map(|file| &file.place);
    let rest = rest.filter(|place| course.languages.of_file(&place.path).is_some() && !own.contains(&*place.path));
    candidates.iter().map(|candidate| &candidate.file.place).chain(rest).collect()
}

/// Returns each candidate's problem, or why it is not to be graded. `tree` starts with the candidates.
///
/// With `-p`, a named file is for the `wanted` problem, and so is every program of a named folder
/// in which no path names a known problem. In a class's download, one student who put that problem's
/// id in a name does not cost the others their grade.
fn problems(
    course: &Course,
    candidates: &[Candidate],
    tree: &[&Place],
    owners: &[Option<String>],
    students: &HashSet<String>,
    wanted: Option<&str>,
) -> Vec<Result<String, Skip>> {
    let routes = LazyCell::new(|| {
        let places = tree.iter().zip(owners);
        places
            .map(|(place, member)| Route::of(&place.inner, member.as_deref(), place.is_handed_in()))
            .collect::<Vec<_>>()
    });
    let identifier = LazyCell::new(|| Identifier::new(&course.library, &routes));
    let identify = |(index, candidate): (usize, &Candidate)| match wanted {
        Some(wanted) if candidate.file.named => Ok(wanted.to_owned()),
        _ => identifier.identify(&routes[index], &candidate.clues),
    };
    let found: Vec<_> = candidates.iter().enumerate().map(identify).collect();
    let labelled = candidates.iter().zip(&found).filter(|(_, problem)| problem.is_ok());
    let labelled: HashSet<_> = labelled.map(|(candidate, _)| candidate.file.argument).collect();

    let is_of_one_problem = found.iter().flatten().all(|problem| Some(problem.as_str()) == wanted);
    let careful: HashSet<_> =
        owners.iter().zip(&found).filter(|(_, problem)| problem.is_ok()).map(|(owner, _)| owner).collect();

    let settle = |(index, (problem, part)): (usize, (Result<String, Skip>, Option<Skip>))| {
        let (argument, owner) = (candidates[index].file.argument, &owners[index]);
        let is_student =
            is_of_one_problem && !careful.contains(owner) && owner.as_ref().is_some_and(|name| students.contains(name));
        let is_claimed = argument.is_some() && (is_student || !labelled.contains(&argument));
        let problem = wanted.filter(|_| is_claimed).map_or(problem, |wanted| Ok(wanted.to_owned()));
        let has_driver = || problem.as_ref().is_ok_and(|id| course.library.includes_files(id));
        match part {
            Some(part) if part.code != SkipCode::NoEntryPoint || !has_driver() => Err(part),
            _ => problem,
        }
    };
    found.into_iter().zip(programs::parts(candidates, course)).enumerate().map(settle).collect()
}

/// Returns the members named with `-m`.
fn chosen(typed: &[String], members: &[String]) -> Result<Vec<String>> {
    let chosen: Vec<String> = typed.iter().map(|member| names::nfc(member)).collect();
    if let Some(unknown) = chosen.iter().find(|member| !members.contains(member)) {
        let nearest = names::nearest(unknown, members.iter().map(String::as_str));
        let why = nearest
            .map_or_else(|| reason::unknown_member(unknown), |nearest| reason::mistyped_member(unknown, nearest));
        return Err(Error::Usage(why));
    }
    Ok(chosen)
}
