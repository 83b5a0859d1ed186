//! Tells `list` and `show` what grading will be able to do, without building or running anything.

use std::collections::BTreeSet;

use crate::course::{Course, Library, Problem, Source, Test, Visibility};
use crate::discovery::{Submission, Voters};
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Diagnostic, Result};
use crate::gradebook::Basis;
use crate::judge::answers::tally::count_votes;
use crate::judge::suite::plan::{Coverage, SuitePlan};
use crate::message::{self, Message};
use crate::program::missing_tool;
use crate::text::names;
use crate::threads::memo::Memo;
use crate::threads::parallel;

/// What a pass would rest on, or why there will be no verdict.
pub type Outlook = Result<Basis, Skip>;

#[derive(Clone)]
pub struct Forecast {
    pub outlook: Outlook,
    /// What the problem lacks, and what follows from that.
    pub lacks: Vec<Message>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject<'a> {
    Language(&'a str),
    Problem(&'a str),
}

pub struct Forecaster<'a> {
    course: &'a Course,
    voters: &'a Voters<'a>,
    by_problem: Memo<String, Forecast>,
    /// The first tool that each language lacks here.
    missing_tools: Memo<String, Option<String>>,
}

impl<'a> Forecaster<'a> {
    pub fn new(course: &'a Course, voters: &'a Voters<'a>) -> Self {
        Self {
            course,
            voters,
            by_problem: Memo::default(),
            missing_tools: Memo::default(),
        }
    }

    /// Returns the outlook of each submission.
    pub fn of_submissions(&self, submissions: &[Submission]) -> Result<Vec<Outlook>> {
        // Each language and each problem is looked at once, on all cores. A tool may be slow to find,
        // so the languages go first.
        let mut subjects = BTreeSet::new();
        for submission in submissions {
            subjects.insert(Subject::Language(&submission.source.language));
            subjects.insert(Subject::Problem(&submission.problem));
        }
        parallel::map_on_all_cores(&Vec::from_iter(subjects), |subject| match subject {
            Subject::Language(name) => drop(self.missing_tool_of(name)),
            Subject::Problem(id) => drop(self.of_problem(id)),
        });
        submissions
            .iter()
            .map(|submission| self.of_submission(submission))
            .collect()
    }

    fn of_submission(&self, submission: &Submission) -> Result<Outlook> {
        let outlook = self.of_problem(&submission.problem)?.outlook;
        Ok(match self.obstacle_to(submission) {
            Some(skip) if outlook.is_ok() => Err(skip),
            _ => outlook,
        })
    }

    pub fn of_problem(&self, id: &str) -> Result<Forecast> {
        self.by_problem
            .try_get(id.to_owned(), || match self.course.load(id) {
                Ok(problem) => self.forecast(id, &problem),
                Err(faults) => Ok(Forecast {
                    outlook: self.outlook_with_faults(id, &faults),
                    lacks: Vec::new(),
                }),
            })
    }

    fn forecast(&self, id: &str, problem: &Problem) -> Result<Forecast> {
        // Nothing is built here, so every voter's program is taken to be admitted.
        let mut votes = None;
        if problem.needs_vote() {
            votes = Some(count_votes(self.voters.of(&problem.id)?.iter()));
        }
        let mut lacks = missing_parts(problem);
        let outlook = match self.plan(problem, votes) {
            Ok(plan) => {
                if let Some(why) = &plan.lack_of_voters {
                    lacks.insert(0, message::graded_without_vote(why));
                }
                Ok(plan.basis(problem))
            }
            Err(fault) => self.outlook_with_faults(id, &[fault]),
        };
        Ok(Forecast { outlook, lacks })
    }

    /// Returns the plan that `grade` will follow, or the fault that will stop it.
    fn plan(&self, problem: &Problem, votes: Option<usize>) -> Result<SuitePlan, Diagnostic> {
        let plan = SuitePlan::new(problem, Coverage::FULL, votes)
            .map_err(|why| Diagnostic::new(&problem.folder, why))?;

        let mut needed = Vec::new();
        let needs_reference = plan.lacks_answers() && problem.interactor.is_none();
        // Any reference that can be built will do, so the first is needed only if none can.
        if needs_reference
            && problem
                .references
                .iter()
                .all(|source| self.missing_tool(source).is_some())
        {
            needed.extend(problem.references.first());
        }
        needed.extend(plan.seeded.iter().filter_map(Test::generator));
        needed.extend(&problem.checkers);
        needed.extend(&problem.interactor);
        for source in needed {
            if let Some(language) = self.course.languages.named(&source.language)
                && let Some(tool) = self.missing_tool(source)
            {
                let why = message::needs_language(&language.title, message::missing_tool(tool));
                return Err(Diagnostic::new(source.path(), why));
            }
        }
        Ok(plan)
    }

    fn outlook_with_faults(&self, id: &str, faults: &[Diagnostic]) -> Outlook {
        match skip_for_faults(&self.course.library, id, faults) {
            Some(skip) => Err(skip),
            None => Ok(Basis::Samples),
        }
    }

    /// Returns why a submission's language keeps it from being graded, if it does.
    fn obstacle_to(&self, submission: &Submission) -> Option<Skip> {
        let language = self.course.languages.named(&submission.source.language)?;
        let is_function = self.course.library.call_of(&submission.problem).is_some();
        if is_function && !language.can_be_called() {
            return Some(
                SkipCode::UnsupportedLanguage.because(message::cannot_call(&language.title)),
            );
        }
        let tool = self.missing_tool(&submission.source)?;
        Some(SkipCode::MissingToolchain.because(message::not_installed(tool)))
    }

    fn missing_tool(&self, source: &Source) -> Option<String> {
        self.missing_tool_of(&source.language)
    }

    fn missing_tool_of(&self, language: &str) -> Option<String> {
        let language = self.course.languages.named(language)?;
        self.missing_tools.get(language.name.clone(), || {
            missing_tool(language, self.course)
        })
    }
}

fn missing_parts(problem: &Problem) -> Vec<Message> {
    let mut lacks = Vec::new();
    if problem
        .tests
        .iter()
        .all(|test| test.visibility != Visibility::Sample)
    {
        lacks.push(message::lacks_samples(&problem.id));
    }
    if problem.bounds.is_some() {
        if !problem.knows_valid_inputs() {
            lacks.push(message::bounds_in_doubt());
        }
    } else if !problem.has_own_tests() {
        if problem.generators.is_empty() {
            lacks.push(message::lacks_generator());
        }
        if problem.validators.is_empty() {
            lacks.push(message::lacks_validator_for_tests());
        }
    }
    lacks.extend_from_slice(&problem.unsupported);
    lacks
}

/// Returns why a problem's submissions are skipped, from the first of its `faults`. One of the
/// course's own problems is broken and has to be fixed, while a borrowed one is only unusable.
pub fn skip_for_faults(library: &Library, id: &str, faults: &[Diagnostic]) -> Option<Skip> {
    let first = faults.first()?;
    let file = names::of_file(&first.path);
    let is_whole_folder = file == names::file_name(id);
    let cause = if is_whole_folder {
        first.why.clone()
    } else {
        message::at(file, &first.why)
    };

    let is_in_own_file = faults
        .iter()
        .any(|fault| library.is_in_extension(&fault.path));
    if library.is_third_party(id) && !is_in_own_file {
        Some(SkipCode::UnusableProblem.because(message::unusable_problem(id, cause)))
    } else {
        Some(SkipCode::BrokenProblem.because(message::broken_problem(id, cause)))
    }
}
