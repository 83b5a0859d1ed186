//! The commands `grade`, `list` and `merge`.

use std::path::PathBuf;

use super::args::{Global, Grade, List};
use super::{console, destination, exit::Exit, preview, publisher::Publisher, reports::Reports, workspace::Workspace};
use crate::base::error::{Diagnostic, Error, Result};
use crate::base::skip::{Skip, SkipCode};
use crate::course::{find_root, settings::Settings};
use crate::discovery::Discovery;
use crate::job::{self, Job};
use crate::judge::{self, CachePolicy, Forecaster, GradeOptions, Session, StopPolicy};
use crate::reason::{self, Reason};
use crate::report::{json, terminal};
use crate::results::{Gradebook, GradedAssignment};

fn announce_guess(found: &Discovery) {
    found.guess.iter().for_each(|guess| console::note(&terminal::listing::guess(guess)));
}

pub fn grade(workspace: &Workspace, arguments: &Grade) -> Result<Exit> {
    let (course, (terms, choice)) = (&workspace.course, &workspace.assigned(&arguments.choice)?);
    let publisher = Publisher::open(&arguments.reports, arguments.shard.is_some())?;
    publisher.check_for(terms.as_ref().map_or("", |terms| &terms.name))?;
    let gives_grades = terms.is_some() || arguments.reports.lms.is_some();
    if gives_grades && choice.problems.is_empty() && !choice.member.is_empty() {
        return Err(Error::Usage(reason::lms_needs_problems()));
    }
    let mut found = workspace.find(choice)?;
    announce_guess(&found);
    let leaves_members_out = gives_grades && job::account_for_the_rest(&mut found, choice.selection()?, course)?;
    let assigned = match choice.problems.is_empty() && choice.paths.is_empty() && choice.member.is_empty() {
        true => course.library.own_ids().to_vec(),
        false => choice.problems.iter().map(|typed| course.library.resolve(typed)).collect::<Result<_>>()?,
    };
    let stop_policy = match (arguments.fail_fast, arguments.all_tests) {
        (true, _) => StopPolicy::FirstFailure,
        (false, true) => StopPolicy::AllTests,
        _ if gives_grades => StopPolicy::KeepScore,
        (false, false) => StopPolicy::ThirdTimeout,
    };
    let mut job = Job { found, assigned };
    let has_submissions = !job.found.submissions.is_empty();
    if let Some(reference) = &arguments.changed_since {
        job::keep_changed_since(&mut job, reference, course)?;
    }
    let flags = format!("{stop_policy:?} {} {:?}", arguments.quick, choice.assignment);
    let shard = arguments.shard.map(|share| job::keep_share(&mut job, share, &flags, course));

    let cache_policy = if arguments.no_cache { CachePolicy::Refresh } else { CachePolicy::Reuse };
    let options = GradeOptions { stop_policy, cache_policy, is_quick: arguments.quick };
    let Job { found, assigned } = &job;
    let work = |session: &Session| {
        preview::beside(workspace, session, &found.submissions, || judge::grade(session, found, assigned, options))
    };
    let mut book = workspace.with_voters(&workspace.roll(choice)?, &found.areas, work)?;
    let may_be_empty = arguments.changed_since.is_some() || (shard.is_some() && has_submissions);
    if book.results.is_empty() && book.errors.is_empty() && !may_be_empty {
        let place = found.areas.first().unwrap_or(&course.root);
        book.errors.push(Diagnostic::new(place, why_nothing(&book)).relative_to(&course.root));
    }
    if let Some(terms) = terms {
        job::add_times(&mut book, found, terms.due, &course.root)?;
        book.assignment = Some(GradedAssignment { terms: terms.clone(), grades: Vec::new() });
    }
    let is_selection = leaves_members_out || !choice.member.is_empty() || arguments.changed_since.is_some();
    publisher.publish(Gradebook { shard, is_selection, ..book }, &course.root, workspace.hides_secrets)
}

fn why_nothing(book: &Gradebook) -> Reason {
    let has_strays = book.skipped.iter().any(|file| file.code == SkipCode::UnknownProblem);
    if has_strays { reason::no_known_problem_here() } else { reason::no_program_here() }
}

/// Joins reports. It needs no problems, so a job that does only this need not fetch them.
pub fn merge(parts: &[PathBuf], reports: &Reports, global: &Global) -> Result<Exit> {
    let publisher = Publisher::open(reports, false)?;
    let here = std::env::current_dir()?;
    let root = find_root(&here);
    let book = job::merge(parts)?;
    let (settings, _languages) = Settings::read(root).map_err(Error::Files)?;
    publisher.publish(book, root, settings.hide_secret_tests && !global.show_secrets)
}

pub fn list(workspace: &Workspace, arguments: &List) -> Result<Exit> {
    arguments.json.iter().try_for_each(|path| destination::check("--json", path))?;
    let (terms, choice) = workspace.assigned(&arguments.choice)?;
    let found = workspace.find(&choice)?;
    announce_guess(&found);
    workspace.warn(&found.warnings);
    let roll = workspace.roll(&choice)?;
    let forecaster = Forecaster::new(&workspace.course, &roll);
    let outlook = |submission| {
        let shown = |skip: Skip| if workspace.hides_secrets { skip.code.because(skip.why.public()) } else { skip };
        Ok(forecaster.of_submission(submission)?.map_err(shown))
    };
    let outlooks = found.submissions.iter().map(outlook).collect::<Result<Vec<_>>>()?;
    if !arguments.json.as_deref().is_some_and(destination::is_stdout) {
        console::print(&terminal::listing::discovery(&found, &outlooks))?;
        terms.iter().try_for_each(|terms| console::print(&terminal::listing::missing(&found, &terms.ids())))?;
    }
    if let Some(path) = &arguments.json {
        destination::deliver(path, json::listing(&found, &outlooks))?;
    }
    Ok(Exit::Passed)
}
