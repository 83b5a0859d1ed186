//! The command `grade`.

mod preview;

use super::args::GradeArguments;
use super::exit::Exit;
use super::list;
use super::publish::publisher::Publisher;
use super::workspace::Workspace;
use crate::discovery::{ClassFacts, Discovery, Finder, Voters};
use crate::error::Result;
use crate::gradebook::{self, Gradebook, GradedAssignment};
use crate::plan::{GradePlan, GradeRequest, Scope};
use crate::{judge, log};

pub fn grade(workspace: &Workspace, arguments: &GradeArguments) -> Result<Exit> {
    let course = &workspace.course;

    // Plan. A mistake in the flags or the roster shows before any work is done.
    let plan = GradePlan::new(request(workspace, arguments)?, workspace.audience)?;
    let publisher = Publisher::open(
        &arguments.reports,
        plan.shard.is_some(),
        &course.settings,
        &course.root,
    )?;
    publisher.check_roster_has_column(plan.assignment_name())?;

    // Discover.
    let facts = ClassFacts {
        roster: publisher.roster.as_ref(),
        assignment: plan.assignment.as_ref(),
    };
    let finder = Finder::for_class(course, facts);
    let mut found = Discovery::clone(&*finder.find(&plan.selection)?);
    list::announce_guess(&found);
    place_by_samples(workspace, &plan, &mut found, &finder)?;
    let scope = Scope::new(&plan, found, &finder)?;

    // Judge.
    let results = judge_all(workspace, &plan, &scope, &finder)?;
    let mut book = scope.gradebook(results, course);

    // Grade.
    if let Some(terms) = &plan.assignment {
        gradebook::add_times(&mut book, &scope.found, terms.due, &course.root)?;
        book.assignment = Some(GradedAssignment::without_grades(terms.clone()));
    }
    publisher.add_grades(&mut book)?;

    // Publish.
    Ok(publisher.publish(&book, &course.root, plan.audience))
}

fn request(workspace: &Workspace, arguments: &GradeArguments) -> Result<GradeRequest> {
    let (selection, assignment) = workspace.select(&arguments.choice)?;
    Ok(GradeRequest {
        selection,
        assignment,
        fills_roster: arguments.reports.lms.is_some(),
        fail_fast: arguments.fail_fast,
        all_tests: arguments.all_tests,
        quick: arguments.quick,
        no_cache: arguments.no_cache,
        changed_since: arguments.changed_since.clone(),
        shard: arguments.shard,
    })
}

/// Gives a problem to each program whose path names none of the assignment's.
fn place_by_samples(
    workspace: &Workspace,
    plan: &GradePlan,
    found: &mut Discovery,
    finder: &Finder,
) -> Result<()> {
    if found.undecided.is_empty() {
        return Ok(());
    }
    let library = &workspace.course.library;
    let problems = plan
        .selection
        .problems
        .iter()
        .map(|typed| library.resolve(typed));
    let problems = problems.collect::<Result<Vec<_>>>()?;
    let voters = Voters::new(finder, &plan.selection);
    let outcomes = workspace.with_voters(&voters, &found.areas, |session| {
        judge::place_by_samples(session, &found.undecided, &problems, plan.options)
    })?;
    found.settle(outcomes);
    Ok(())
}

fn judge_all(
    workspace: &Workspace,
    plan: &GradePlan,
    scope: &Scope,
    finder: &Finder,
) -> Result<Gradebook> {
    let submissions = &scope.found.submissions;
    let voters = Voters::new(finder, &plan.selection);
    workspace.with_voters(&voters, &scope.found.areas, |session| {
        let grade = || judge::grade(session, submissions, &scope.listed_problems, plan.options);
        log::timed("judging", &workspace.course.root, || {
            preview::during(workspace, session, submissions, grade)
        })
    })
}
