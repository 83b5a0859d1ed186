//! Takes the files that were asked for through each stage of discovery.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::archive_paths::ArchivePaths;
use super::files::Files;
use super::found::Discovery;
use super::member::decisions::Decisions;
use super::member::doubts::DoubtFinder;
use super::member::{Guess, MemberRule, Owners, WholeTree, downloads, hand_ins};
use super::path_words::known_names::KnownNames;
use super::problem::assigned::Assigned;
use super::scan::candidate::Candidate;
use super::scan::file::ScannedFile;
use super::scan::handouts;
use super::scan::{archives, nearby, walk};
use super::selection::{ChosenMembers, Selection, WantedProblems};
use super::{explain, skipped_files};
use crate::class::roster::Roster;
use crate::class::{Class, MemberId, Person};
use crate::course::{Assignment, Course};
use crate::error::skip::{SkipCode, Skipped};
use crate::error::{Diagnostic, Result};
use crate::git::history::PastFile;
use crate::message;
use crate::text::names;

/// What is known about a class before any file is looked at.
#[derive(Clone, Copy, Default)]
pub struct ClassFacts<'a> {
    pub roster: Option<&'a Roster>,
    pub assignment: Option<&'a Assignment>,
    /// The files as they were at an earlier time, if those are to be searched in place of today's.
    pub past_files: Option<&'a HashMap<PathBuf, PastFile>>,
}

pub fn discover(course: &Course, selection: &Selection, facts: ClassFacts) -> Result<Discovery> {
    let library = &course.library;
    let wanted = WantedProblems::resolve(course, selection)?;
    let assignment = facts.assignment.filter(|_| selection.gives_grades);
    let known = KnownNames::new(
        library,
        &wanted.0,
        facts.assignment.and_then(|terms| terms.due),
    );

    // Find the files. An archive counts as a folder from here on.
    explain::search(course, selection);
    let (selection, archive_paths) = ArchivePaths::split_off(selection, course);
    let selection = &selection;
    let mut scan = walk::scan(course, &selection.paths)?;
    if let Some(past_files) = facts.past_files {
        scan.rewind(course, &selection.paths, past_files);
    }
    archives::open(&mut scan, course)?;
    handouts::set_aside(&mut scan.files);
    hand_ins::mark(
        &mut scan.files,
        course,
        selection,
        &wanted,
        facts.roster.is_some(),
    );
    let context = nearby::context(course, &selection.paths);

    // The class comes first: from its lists, and from an LMS's download.
    let mut class = Class::listed(facts.roster, &course.settings.members);
    let downloads = downloads::assign(&mut scan.files, &mut class, course, &known)?;
    archive_paths.mark(&mut scan.files)?;
    skip_own_sheets(&mut scan.files, course, facts);
    let mut files = Files::classify(course, selection, scan.files)?;

    // Find each file's owner.
    let tree = WholeTree {
        chosen_sources: files
            .candidates
            .iter()
            .map(|candidate| &candidate.file.location)
            .collect(),
        other_sources: files.other_sources(course, &context),
        folders: if context.folders.is_empty() {
            &scan.folders
        } else {
            &context.folders
        },
    };
    let mut owners = Owners::new(course, class, downloads.ownerships, &tree, &known)?;
    owners.place(files.for_placing(), wanted.0.len());
    owners.admit_folders(&scan.folders);
    let decisions = match assignment {
        Some(assignment) => Decisions::apply(assignment, &mut owners)?,
        None => Decisions::default(),
    };
    let people = owners.class.with_distinct_names();
    files.take_owners(&owners, &people, &decisions);

    // Find each file's problem.
    let assigned = Assigned {
        wanted: &wanted,
        known: &known,
        library,
        gives_grades: selection.gives_grades,
    };
    files.match_problems(course, &context, &owners, &assigned);
    files.take_problems(&decisions);
    let students = assigned.place(&mut files.candidates);
    if selection.takes_any_program {
        files.accept_named_programs();
    }

    // Find each program's other files, and account for every file that is not graded.
    let mut found = Discovery {
        areas: scan.searched_folders,
        guess: used_guess(&owners, &files),
        receipts: downloads.receipts,
        ..Discovery::default()
    };
    (found.submissions, found.undecided) =
        files.take_submissions(course, selection, &wanted, &context, &owners, &people);
    found.skipped = skipped_files::describe(&files.ungraded, &found, &students, &wanted, library);
    explain::skipped_files(&found.skipped, &owners, &people);
    let graded_problems: Vec<_> = wanted.0.iter().filter(|_| selection.gives_grades).collect();
    add_partners(&mut found, &owners, &people, &decisions, &graded_problems);

    // Leave out what the user did not ask for.
    found
        .skipped
        .retain(|file| is_for_wanted(file, &wanted, &owners));
    archive_paths.keep_only_theirs(&mut found);
    add_doubts(&mut found, &owners, &people, selection.gives_grades);
    found.people = rows(&owners, &people, &decisions);
    if !archive_paths.is_empty() && !selection.gives_grades {
        let with_work = found.members_with_work();
        found
            .people
            .retain(|person| with_work.contains(&person.member));
    }
    ChosenMembers::resolve(selection, &owners.class, &people)?.narrow(&mut found);
    found.warnings.extend(decisions.warnings);
    Ok(found)
}

/// Keeps the class list and the sheet of exceptions from counting as somebody's document.
fn skip_own_sheets(files: &mut [ScannedFile], course: &Course, facts: ClassFacts) {
    let roster = facts.roster.map(|roster| roster.path.clone());
    let sheet = facts
        .assignment
        .and_then(|terms| terms.exceptions_sheet.as_ref());
    for path in roster
        .into_iter()
        .chain(sheet.map(|name| course.root.join(name)))
    {
        let shown = names::shown(&std::path::absolute(&path).unwrap_or(path), &course.root);
        for file in files.iter_mut().filter(|file| file.location.path == shown) {
            file.skip = Some(SkipCode::SetAside.because(message::teachers_sheet()));
        }
    }
}

/// Gives each file all those beyond its first member whose work it is. The samples may yet place a
/// program on any of the `problems`.
fn add_partners(
    found: &mut Discovery,
    owners: &Owners,
    people: &[Person],
    decisions: &Decisions,
    problems: &[&String],
) {
    let partners_of = |path: &str, problem: Option<&str>| -> Vec<String> {
        let own = owners
            .by_path
            .get(path)
            .map_or(&[][..], |file| &file.owners);
        let all = decisions.with_partners(own, problem);
        all.iter()
            .skip(1)
            .map(|id| people[id.0].member.clone())
            .collect()
    };
    for submission in &mut found.submissions {
        submission.partners = partners_of(&submission.path, Some(&submission.problem));
    }
    for submission in &mut found.undecided {
        submission.partners = partners_of(&submission.path, None);
    }
    for submission in found.submissions.iter_mut().chain(&mut found.undecided) {
        for &problem in problems {
            let partners = partners_of(&submission.path, Some(problem));
            if partners != submission.partners {
                submission
                    .partners_by_problem
                    .insert(problem.clone(), partners);
            }
        }
    }
    for file in &mut found.skipped {
        file.partners = partners_of(&file.path, file.problem.as_deref());
    }
}

/// `-p` leaves other problems out, except in a hand-in, all of which was submitted for this one.
fn is_for_wanted(file: &Skipped, wanted: &WantedProblems, owners: &Owners) -> bool {
    let is_handed_in = owners
        .by_path
        .get(&file.path)
        .is_some_and(|file| file.is_handed_in);
    file.problem.as_ref().is_none_or(|id| wanted.includes(id)) || is_handed_in || file.named
}

fn add_doubts(found: &mut Discovery, owners: &Owners, people: &[Person], gives_grades: bool) {
    let finder = DoubtFinder::new(owners, people);
    let mut warned = HashSet::new();
    for submission in &found.submissions {
        let path = &submission.path;
        found
            .doubts
            .extend(finder.about(path, Some(&submission.problem), false, gives_grades));
        if let Some(member) = &submission.member
            && warned.insert(member)
            && let Some(meant) = finder.misspelled(owners.by_path[path].owners[0])
        {
            found
                .warnings
                .push(Diagnostic::new(path, message::member_nearly(member, meant)));
        }
    }
    for file in found.skipped.iter().filter(|file| file.handed_in) {
        let problem = file.problem.as_deref();
        let counts = gives_grades && problem.is_some();
        found
            .doubts
            .extend(finder.about(&file.path, problem, file.is_document, counts));
    }
}

/// Returns everybody but the strangers whose files have all been given to somebody else.
fn rows(owners: &Owners, people: &[Person], decisions: &Decisions) -> Vec<Person> {
    let with_files = owners.with_files();
    let is_gone = |id: &MemberId| {
        decisions.former_owners.contains(id)
            && !with_files.contains(id)
            && !owners.class.is_listed(*id)
    };
    let ids = owners.class.ids().filter(|id| !is_gone(id));
    let mut rows: Vec<Person> = ids.map(|id| people[id.0].clone()).collect();
    rows.sort_by(|a, b| names::natural(&a.member, &b.member));
    rows
}

/// Returns the guess of the layout, if it has placed any program.
fn used_guess(owners: &Owners, files: &Files) -> Option<Guess> {
    let is_guessed = |candidate: &Candidate| {
        let rule = owners.of(&candidate.file.location).rule;
        matches!(rule, Some(MemberRule::Layout(_) | MemberRule::Name))
    };
    owners
        .guess
        .clone()
        .filter(|_| files.candidates.iter().any(is_guessed))
}
