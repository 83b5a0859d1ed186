//! The command `grade`.

mod preview;

use super::args::Grade;
use super::exit::Exit;
use super::list;
use super::publish::publisher::Publisher;
use super::workspace::Workspace;
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Error, Result};
use crate::gradebook::{Gradebook, GradedAssignment};
use crate::judge::{CachePolicy, GradeOptions, Session, StopPolicy};
use crate::message::Message;
use crate::plan::Job;
use crate::{gradebook, judge, message, plan};

pub fn grade(workspace: &Workspace, arguments: &Grade) -> Result<Exit> {
    let (course, (terms, choice)) = (&workspace.course, &workspace.assigned(&arguments.choice)?);
    let publisher = Publisher::open(&arguments.reports, arguments.shard.is_some())?;
    publisher.check_for(terms.as_ref().map_or("", |terms| &terms.name))?;
    let gives_grades = terms.is_some() || arguments.reports.lms.is_some();
    if gives_grades && choice.problems.is_empty() && !choice.member.is_empty() {
        return Err(Error::Usage(message::lms_needs_problems()));
    }
    let mut found = workspace.find(choice)?;
    list::announce_guess(&found);
    let leaves_members_out =
        gives_grades && plan::account_for_the_rest(&mut found, choice.selection()?, course)?;
    let assigned =
        match choice.problems.is_empty() && choice.paths.is_empty() && choice.member.is_empty() {
            true => course.library.own_ids().to_vec(),
            false => choice
                .problems
                .iter()
                .map(|typed| course.library.resolve(typed))
                .collect::<Result<_>>()?,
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
        plan::keep_changed_since(&mut job, reference, course)?;
    }
    let flags = format!(
        "{stop_policy:?} {} {:?}",
        arguments.quick, choice.assignment
    );
    let shard = arguments
        .shard
        .map(|share| plan::keep_share(&mut job, share, &flags, course));

    let cache_policy = if arguments.no_cache {
        CachePolicy::Refresh
    } else {
        CachePolicy::Reuse
    };
    let options = GradeOptions {
        stop_policy,
        cache_policy,
        is_quick: arguments.quick,
    };
    let Job { found, assigned } = &job;
    let work = |session: &Session| {
        preview::beside(workspace, session, &found.submissions, || {
            judge::grade(session, found, assigned, options)
        })
    };
    let mut book = workspace.with_voters(&workspace.roll(choice)?, &found.areas, work)?;
    let may_be_empty = arguments.changed_since.is_some() || (shard.is_some() && has_submissions);
    if book.results.is_empty() && book.errors.is_empty() && !may_be_empty {
        let place = found.areas.first().unwrap_or(&course.root);
        book.errors
            .push(Diagnostic::new(place, why_nothing(&book)).relative_to(&course.root));
    }
    if let Some(terms) = terms {
        gradebook::add_times(&mut book, found, terms.due, &course.root)?;
        book.assignment = Some(GradedAssignment {
            terms: terms.clone(),
            grades: Vec::new(),
        });
    }
    let is_selection =
        leaves_members_out || !choice.member.is_empty() || arguments.changed_since.is_some();
    publisher.publish(
        Gradebook {
            shard,
            is_selection,
            ..book
        },
        &course.root,
        workspace.hides_secrets,
    )
}

fn why_nothing(book: &Gradebook) -> Message {
    let has_strays = book
        .skipped
        .iter()
        .any(|file| file.code == SkipCode::UnknownProblem);
    if has_strays {
        message::no_known_problem_here()
    } else {
        message::no_program_here()
    }
}
