//! The command `grade`.

mod preview;

use super::args::GradeArguments;
use super::exit::Exit;
use super::list;
use super::publish::publisher::Publisher;
use super::workspace::Workspace;
use crate::discovery::{Discovery, Finder, Voters};
use crate::error::Result;
use crate::gradebook::{self, Gradebook, GradedAssignment};
use crate::plan::{GradePlan, GradeRequest, Scope};
use crate::{judge, log};

pub fn grade(workspace: &Workspace, arguments: &GradeArguments) -> Result<Exit> {
    let course = &workspace.course;

    // Plan. A mistake in the flags or the roster shows before any work is done.
    let plan = GradePlan::new(request(workspace, arguments)?, workspace.audience)?;
    let publisher = Publisher::open(&arguments.reports, plan.shard.is_some())?;
    publisher.check_roster_has_column(plan.assignment_name())?;

    // Discover.
    let finder = Finder::new(course);
    let found = finder.find(&plan.selection)?;
    list::announce_guess(&found);
    let scope = Scope::new(&plan, Discovery::clone(&found), &finder)?;

    // Judge.
    let results = judge_all(workspace, &plan, &scope, &finder)?;
    let mut book = scope.gradebook(results, course);

    // Grade.
    if let Some(terms) = &plan.assignment {
        gradebook::add_times(&mut book, &scope.found, terms.due, &course.root)?;
        book.assignment = Some(GradedAssignment {
            terms: terms.clone(),
            grades: Vec::new(),
        });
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
