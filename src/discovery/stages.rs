//! Takes the files that were asked for through each stage of discovery.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::downloads::archives;
use super::downloads::archives::Downloads;
use super::downloads::download_names::DownloadNames;
use super::member::{Guess, Members, links, mix_ups};
use super::problem::{Identifier, Route, claims};
use super::program_files::file_index::FileIndex;
use super::program_files::file_sets::FileSets;
use super::program_files::roles;
use super::program_files::roles::FileRole;
use super::scan::content::Clues;
use super::scan::found::{Candidate, Found, Match, Place, Rule};
use super::scan::{classify, walk};
use super::selection::Selection;
use super::skipped_files;
use super::skipped_files::Leftover;
use super::submission::Submission;
use crate::class::lms::Receipt;
use crate::course::Course;
use crate::error::skip::{Skip, SkipCode, Skipped};
use crate::error::{Diagnostics, Error, Result};
use crate::message;
use crate::source::SourceKind;
use crate::text::names;

#[derive(Clone, Default)]
pub struct Discovery {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// Everyone who should have a row, whether they handed anything in or not.
    pub members: Vec<String>,
    /// The folders that the submissions lie in.
    pub areas: Vec<PathBuf>,
    /// How the members were found, where nothing said how.
    pub guess: Option<Guess>,
    /// What an LMS says of the chosen members' files, by their paths.
    pub receipts: HashMap<String, Receipt>,
    pub warnings: Diagnostics,
}

/// A file that is no program, with the reason.
type Other = (Found, Skip);

pub fn discover(course: &Course, selection: &Selection) -> Result<Discovery> {
    let library = &course.library;
    let wanted = selection
        .problems
        .iter()
        .map(|typed| library.resolve(typed))
        .collect::<Result<HashSet<_>>>()?;
    let is_wanted = |id: &String| wanted.is_empty() || wanted.contains(id);
    let given = wanted.iter().next().filter(|_| wanted.len() == 1);
    let mut scan = walk::scan(course, &selection.paths)?;
    let Downloads {
        students,
        mut receipts,
    } = archives::open(&mut scan, course, &DownloadNames::new(course, &wanted))?;
    let context = walk::context(course, &selection.paths);
    let (mut candidates, mut others) = sort(course, selection, scan.files)?;

    let folders = if context.folders.is_empty() {
        &scan.folders
    } else {
        &context.folders
    };
    let whose = Members::new(
        course,
        &source_tree(course, &candidates, &context.files),
        folders,
    )?;
    let stolen = candidates.extract_if(.., |candidate| {
        links::takes_anothers(&candidate.file, &whose)
    });
    others.extend(stolen.map(|candidate| (candidate.file, links::stray_link())));
    others
        .iter_mut()
        .filter(|(file, _)| links::takes_anothers(file, &whose))
        .for_each(|(_, skip)| *skip = links::stray_link());
    candidates
        .iter_mut()
        .for_each(|candidate| candidate.member = whose.of_file(&candidate.file.place));

    let found = candidates
        .iter()
        .filter_map(|candidate| candidate.member.clone());
    let handed_in = others.iter().filter(|(file, skip)| {
        file.place.handed_in_by().is_some() && skip.code != SkipCode::Hidden
    });
    let handed_in = handed_in.filter_map(|(file, _)| whose.of_file(&file.place));
    let idle = scan
        .folders
        .iter()
        .filter_map(|folder| whose.of_folder(folder));
    let listed = course
        .settings
        .members
        .iter()
        .map(|member| names::nfc(member));
    let everyone: HashSet<_> = found
        .chain(handed_in)
        .chain(idle)
        .chain(listed)
        .chain(students.iter().cloned())
        .collect();
    let mut members = Vec::from_iter(everyone.iter().cloned());
    members.sort_by(|a, b| names::natural(a, b));
    let chosen = chosen(&selection.members, &members)?;
    let is_chosen = |member: Option<&String>| {
        chosen.is_empty() || member.is_some_and(|member| chosen.contains(member))
    };
    members.retain(|member| is_chosen(Some(member)));

    let mut leftovers: Vec<_> = others
        .iter()
        .map(|(file, skip)| {
            let member = whose
                .of_file(&file.place)
                .filter(|member| everyone.contains(member));
            Leftover {
                file,
                skip: skip.clone(),
                member,
                problem: None,
            }
        })
        .collect();
    let problems = identify(
        course,
        &candidates,
        &mut leftovers,
        &context.files,
        &whose,
        given.map(String::as_str),
    );
    candidates
        .iter_mut()
        .zip(problems)
        .for_each(|(candidate, problem)| candidate.problem = problem);
    given
        .iter()
        .for_each(|given| claims::claim(&mut candidates, given, &students, library));

    let around = walk::surroundings(course, &selection.paths, &context);
    let own: Vec<Found> = candidates
        .iter()
        .map(|candidate| candidate.file.clone())
        .collect();
    let usable = own
        .iter()
        .chain(others.iter().map(|(file, _)| file))
        .chain(&around)
        .chain(&context.files);
    let stock = FileIndex::new(
        usable.filter(|file| !links::takes_anothers(file, &whose)),
        &whose,
    );
    let sets = FileSets::new(&stock, &course.languages, &candidates);
    if selection.takes_any_program {
        let nameless = candidates
            .iter_mut()
            .filter(|it| it.file.named && it.problem.is_err());
        nameless.for_each(|candidate| candidate.problem = Ok(Rule::Given.gives("")));
    }
    let file_roles = roles::assign(&mut candidates, &sets, library);

    let mut submissions = Vec::new();
    for (candidate, role) in candidates.iter().zip(file_roles) {
        let Candidate {
            file,
            member,
            clues,
            ..
        } = candidate;
        let skip = match (role, &candidate.problem) {
            (FileRole::Aside(skip), _) => skip,
            (FileRole::Main(_), Err(skip)) => skip.clone(),
            (FileRole::Main(_), Ok(found)) if !is_wanted(&found.id) => {
                SkipCode::OtherProblem.because(message::names_other_problem(&found.id))
            }
            (FileRole::Main(set), Ok(found)) => {
                let (source, files) = sets.source(candidate, &set);
                let is_driven =
                    || library.call_of(&found.id).is_some() || library.includes_files(&found.id);
                submissions.push(Submission {
                    files,
                    member: member.clone(),
                    rule: found.rule,
                    named: file.named,
                    may_fall_back: selection.language.is_none(),
                    doubt: (clues.shape.kind == SourceKind::Definitions && !is_driven())
                        .then(message::only_definitions),
                    ..Submission::bare(&file.place.path, &found.id, source)
                });
                continue;
            }
        };
        leftovers.push(Leftover {
            file,
            skip,
            member: member.clone(),
            problem: candidate.problem_id().map(str::to_owned),
        });
    }
    submissions.sort_by(|a, b| a.path.cmp(&b.path));
    let mut skipped = skipped_files::entries(leftovers, &submissions, library);
    skipped_files::count_wrapped_work(&mut skipped, &students);
    skipped_files::discount_collections(&mut skipped, &students);
    // `-p` leaves other problems out, except from a download, all of which was handed in for this one.
    skipped.retain(|file| {
        let is_wanted = file.problem.as_ref().is_none_or(is_wanted);
        let is_students = file
            .member
            .as_ref()
            .is_some_and(|member| students.contains(member));
        (file.named && file.member.is_none())
            || (is_chosen(file.member.as_ref()) && (is_wanted || is_students))
    });
    let mut warnings = if chosen.is_empty() {
        mix_ups::misspelled_members(course, &submissions)
    } else {
        Vec::new()
    };
    submissions.retain(|submission| is_chosen(submission.member.as_ref()));
    let is_guessed = |candidate: &Candidate| {
        candidate.member.is_some() && candidate.file.place.handed_in_by().is_none()
    };
    let guess = whose
        .guess
        .clone()
        .filter(|_| candidates.iter().any(is_guessed));
    warnings.extend(mix_ups::possible_namesakes(&submissions));
    if guess.is_some() {
        warnings.extend(mix_ups::folders_that_may_be_classes(&submissions));
    }
    receipts.retain(|_, receipt| is_chosen(Some(&receipt.student.member)));
    Ok(Discovery {
        submissions,
        skipped,
        members,
        areas: scan.areas,
        guess,
        receipts,
        warnings,
    })
}

fn sort(
    course: &Course,
    selection: &Selection,
    files: Vec<Found>,
) -> Result<(Vec<Candidate>, Vec<Other>)> {
    let sorter = classify::Sorter::new(course, selection, &files)?;
    let (mut candidates, mut others) = (Vec::new(), Vec::new());
    for file in files {
        match sorter.read(&file) {
            Ok((language, clues)) => {
                let problem = Err(SkipCode::UnknownProblem.because(message::names_no_problem()));
                candidates.push(Candidate {
                    file,
                    language,
                    clues,
                    problem,
                    member: None,
                });
            }
            Err(skip) => others.push((file, skip)),
        }
    }
    Ok((candidates, others))
}

/// Returns the places of the candidates, and then of the other sources in the `context`. These are
/// the evidence for members and problems, which is so the same whichever part of a tree is graded.
fn source_tree<'a>(
    course: &Course,
    candidates: &'a [Candidate],
    context: &'a [Found],
) -> Vec<&'a Place> {
    let own: HashSet<&str> = candidates
        .iter()
        .map(|candidate| candidate.file.place.path.as_str())
        .collect();
    let rest = context.iter().map(|file| &file.place);
    let rest = rest.filter(|place| {
        course.languages.of_file(&place.path).is_some() && !own.contains(&*place.path)
    });
    candidates
        .iter()
        .map(|candidate| &candidate.file.place)
        .chain(rest)
        .collect()
}

/// Returns the problem that each candidate's path tells, and notes that of each leftover.
///
/// A named file is for the `wanted` one, and so is whatever else a member handed in that cannot be graded.
fn identify(
    course: &Course,
    candidates: &[Candidate],
    leftovers: &mut [Leftover],
    context: &[Found],
    whose: &Members,
    wanted: Option<&str>,
) -> Vec<Result<Match, Skip>> {
    let tree = source_tree(course, candidates, context);
    let owners = LazyCell::new(|| {
        tree.iter()
            .map(|place| whose.of_file(place))
            .collect::<Vec<_>>()
    });
    let routes = LazyCell::new(|| {
        let places = tree.iter().zip(owners.iter());
        places
            .map(|(place, member)| Route::of(&place.inner, member.as_deref(), place.is_handed_in()))
            .collect::<Vec<_>>()
    });
    let identifier = LazyCell::new(|| Identifier::new(&course.library, &routes));
    for Leftover {
        file,
        member,
        problem,
        ..
    } in leftovers
        .iter_mut()
        .filter(|it| it.skip.code != SkipCode::Hidden)
    {
        let route = Route::of(
            &file.place.inner,
            member.as_deref(),
            file.place.is_handed_in(),
        );
        let given =
            wanted.filter(|_| file.named || (file.argument.is_some() && file.place.is_handed_in()));
        let found = (!file.named || given.is_none())
            .then(|| identifier.identify(&route, &Clues::default()).ok())
            .flatten();
        *problem = found
            .map(|found| found.id)
            .filter(|id| course.library.has(id))
            .or(given.map(str::to_owned));
    }
    let identify = |(index, candidate): (usize, &Candidate)| match wanted {
        Some(wanted) if candidate.file.named => Ok(Rule::Given.gives(wanted)),
        _ => identifier.identify(&routes[index], &candidate.clues),
    };
    candidates.iter().enumerate().map(identify).collect()
}

/// Returns the members named with `-m`.
fn chosen(typed: &[String], members: &[String]) -> Result<Vec<String>> {
    let chosen: Vec<String> = typed.iter().map(|member| names::nfc(member)).collect();
    if let Some(unknown) = chosen.iter().find(|member| !members.contains(member)) {
        let nearest = names::nearest(unknown, members.iter().map(String::as_str));
        let why = nearest.map_or_else(
            || message::unknown_member(unknown),
            |nearest| message::mistyped_member(unknown, nearest),
        );
        return Err(Error::Usage(why));
    }
    Ok(chosen)
}
