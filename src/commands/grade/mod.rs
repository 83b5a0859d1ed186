//! The command `grade`.

mod preview;

use super::args::GradeArguments;
use super::exit::Exit;
use super::list;
use super::publish::publisher::Publisher;
use super::workspace::Workspace;
use crate::discovery::{
    ClassFacts, Discovery, EarlierSearch, Finder, Submission, Voters, spare_attempts,
};
use crate::error::Result;
use crate::git::history::Histories;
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
        past_files: None,
    };
    let finder = Finder::for_class(course, facts);
    let mut found = Discovery::clone(&*finder.find(&plan.selection)?);
    list::announce_guess(&found);
    let histories = Histories::default();
    let earlier = EarlierSearch {
        course,
        selection: &plan.selection,
        facts,
        histories: &histories,
    };
    earlier.add_versions_at_deadlines(&mut found)?;
    place_by_samples(workspace, &plan, &mut found, &finder)?;
    let scope = Scope::new(&plan, found, &finder, workspace.base.as_ref())?;

    // Judge.
    let results = judge_all(workspace, &plan, &scope, &finder)?;
    let mut book = scope.gradebook(results, course);

    // Grade.
    if let Some(terms) = &plan.assignment {
        gradebook::add_times(&mut book, &scope.found, terms.due, &course.root, &histories)?;
        book.assignment = Some(GradedAssignment::without_grades(terms.clone()));
    }
    publisher.add_grades(&mut book, &scope.found.co_owners)?;

    // Publish.
    let occasion = workspace.global.occasion();
    Publisher::add_similar(&mut book, &course.languages, plan.audience, occasion);
    Ok(publisher.publish(&book, &course.root, plan.audience))
}

fn request(workspace: &Workspace, arguments: &GradeArguments) -> Result<GradeRequest> {
    let (selection, assignment) = workspace.select(&arguments.choice)?;
    Ok(GradeRequest {
        selection,
        assignment,
        fills_roster: arguments.reports.lms.is_some(),
        shows_scores: arguments.reports.csv.is_some() || arguments.reports.feedback.is_some(),
        fail_fast: arguments.fail_fast,
        all_tests: arguments.all_tests,
        quick: arguments.quick,
        no_cache: arguments.no_cache,
        only_changes: arguments.changed_since.is_some(),
        shard: arguments.shard,
    })
}

/// Gives a problem to each program whose path names none of the assignment's, or the wrong one.
fn place_by_samples(
    workspace: &Workspace,
    plan: &GradePlan,
    found: &mut Discovery,
    finder: &Finder,
) -> Result<()> {
    if !plan.selection.gives_grades {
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
    let areas = found.areas.clone();
    let try_on_samples = |programs: &[Submission]| {
        if programs.is_empty() {
            return Ok(Vec::new());
        }
        workspace.with_voters(&voters, &areas, |session| {
            judge::place_by_samples(session, programs, &problems, plan.options)
        })
    };

    let outcomes = try_on_samples(&found.undecided)?;
    found.settle(outcomes);
    let spare = spare_attempts::find(found, &problems);
    let outcomes = try_on_samples(&spare)?;
    spare_attempts::move_to_missing_problems(found, &spare, outcomes);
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
        let mut book = log::timed("judging", &workspace.course.root, || {
            preview::during(workspace, session, submissions, grade)
        })?;
        if let Some(base) = &workspace.base
            && let Some(change) = &scope.change
        {
            change.compare_with_base(&mut book, submissions, base, session, plan.options)?;
        }
        Ok(book)
    })
}
