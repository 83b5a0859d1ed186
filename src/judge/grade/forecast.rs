//! Tells what grading will be able to do with a problem or a submission, without building or running anything.

use super::summary;
use crate::course::{Course, Library, Problem, Provenance, Source, Test, Visibility};
use crate::discovery::{Submission, Voters};
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Diagnostic, Result};
use crate::gradebook::Basis;
use crate::judge::answers::tally::voices;
use crate::judge::answers::vote::shortfall;
use crate::message;
use crate::message::Message;
use crate::program::{can_call, missing_tool};
use crate::text::names;
use crate::threads::memo::Memo;

/// What a pass would rest on, or why there will be no verdict.
pub type Outlook = Result<Basis, Skip>;

#[derive(Clone)]
pub struct Forecast {
    pub outlook: Outlook,
    /// What the problem lacks, and what follows from that.
    pub lacks: Vec<Message>,
}

pub struct Forecaster<'a> {
    course: &'a Course,
    roll: &'a Voters<'a>,
    problems: Memo<String, Forecast>,
    /// The first tool that each language lacks here.
    tools: Memo<String, Option<String>>,
}

impl<'a> Forecaster<'a> {
    pub fn new(course: &'a Course, roll: &'a Voters<'a>) -> Self {
        Self {
            course,
            roll,
            problems: Memo::default(),
            tools: Memo::default(),
        }
    }

    pub fn of_submission(&self, submission: &Submission) -> Result<Outlook> {
        let outlook = self.of_problem(&submission.problem)?.outlook;
        let language = self.course.languages.named(&submission.source.language);
        let is_call = self.course.library.call_of(&submission.problem).is_some();
        let uncallable = language.filter(|language| is_call && !can_call(language));
        let obstacle = uncallable
            .map(|language| {
                SkipCode::UnsupportedLanguage.because(message::cannot_call(&language.title))
            })
            .or_else(|| {
                Some(
                    SkipCode::MissingToolchain
                        .because(message::not_installed(self.missing(&submission.source)?)),
                )
            });
        Ok(outlook.and_then(|basis| obstacle.map_or(Ok(basis), Err)))
    }

    pub fn of_problem(&self, id: &str) -> Result<Forecast> {
        self.problems.try_get(id.to_owned(), || {
            let (faults, lacks) = match self.course.load(id) {
                Ok(problem) => match self.basis(&problem)? {
                    Ok((basis, lack)) => {
                        return Ok(Forecast {
                            outlook: Ok(basis),
                            lacks: lack.into_iter().chain(lacks(&problem)).collect(),
                        });
                    }
                    Err(fault) => (vec![fault], lacks(&problem)),
                },
                Err(faults) => (faults, Vec::new()),
            };
            let skip = skip_for(&self.course.library, id, &faults);
            Ok(Forecast {
                outlook: skip.map_or(Ok(Basis::Samples), Err),
                lacks,
            })
        })
    }

    /// Returns what a pass would rest on, with any shortfall of voters that keeps it from resting on more.
    fn basis(&self, problem: &Problem) -> Result<Result<(Basis, Option<Message>), Diagnostic>> {
        let mut tests =
            problem.tests_with_seeds(problem.generated_tests.min(problem.generators.len() as u64));
        let too_few = match problem.needs_vote() {
            true => shortfall(voices(self.roll.of(&problem.id)?.iter())),
            false => None,
        };
        match &too_few {
            Some(why) if !problem.can_do_without_vote() => {
                return Ok(Err(Diagnostic::new(&problem.folder, why.clone())));
            }
            Some(_) => tests.retain(|test| test.answer.is_some()),
            None => {}
        }
        if let Some(fault) = self.unbuildable(problem, &tests) {
            return Ok(Err(fault));
        }
        let secret = tests
            .iter()
            .filter(|test| test.visibility == Visibility::Secret)
            .map(|test| test.provenance);
        let has_hard_tests =
            problem.wants_hard_tests() && problem.inverse.is_some() && too_few.is_none();
        let origins = Vec::from_iter(secret.chain(has_hard_tests.then_some(Provenance::Hard)));
        let basis = summary::basis(&origins, problem.needs_vote() && too_few.is_none());
        Ok(Ok((basis, too_few.map(message::graded_without_vote))))
    }

    /// Returns the fault of a program that these tests need, and whose language is not installed.
    fn unbuildable(&self, problem: &Problem, tests: &[Test]) -> Option<Diagnostic> {
        let lacks_answers =
            tests.iter().any(|test| test.answer.is_none()) && problem.interactor.is_none();
        let has_none = lacks_answers
            && problem
                .references
                .iter()
                .all(|source| self.missing(source).is_some());
        let seeded = tests
            .iter()
            .skip(problem.tests.len())
            .filter_map(Test::generator);
        let reference = problem.references.first().filter(|_| has_none);
        let mut needed = reference
            .into_iter()
            .chain(seeded)
            .chain(&problem.checkers)
            .chain(&problem.interactor);
        needed.find_map(|source| {
            let title = &self.course.languages.named(&source.language)?.title;
            Some(Diagnostic::new(
                source.path(),
                message::needs_language(title, message::missing_tool(self.missing(source)?)),
            ))
        })
    }

    fn missing(&self, source: &Source) -> Option<String> {
        let language = self.course.languages.named(&source.language)?;
        self.tools.get(language.name.clone(), || {
            missing_tool(language, self.course)
        })
    }
}

fn lacks(problem: &Problem) -> Vec<Message> {
    let has_own_tests = problem.has_own_tests();
    let lacks = [
        problem
            .tests
            .iter()
            .all(|test| test.visibility != Visibility::Sample)
            .then(|| message::lacks_samples(&problem.id)),
        (problem.generators.is_empty() && !has_own_tests).then(message::lacks_generator),
        (problem.validators.is_empty() && !has_own_tests).then(message::lacks_validator_for_tests),
    ];
    lacks
        .into_iter()
        .flatten()
        .chain(problem.unsupported.iter().cloned())
        .collect()
}

/// Returns why a problem's submissions are skipped for its `faults`. A problem of the course's own is broken, and has
/// to be mended. Somebody else's is only unusable.
pub fn skip_for(library: &Library, id: &str, faults: &[Diagnostic]) -> Option<Skip> {
    let is_third_party = library.is_third_party(id)
        && !faults
            .iter()
            .any(|fault| library.is_in_extension(&fault.path));
    let first = faults.first()?;
    let file = names::of_file(&first.path);
    let cause = if file == names::file_name(id) {
        first.why.clone()
    } else {
        message::at(file, &first.why)
    };
    Some(match is_third_party {
        true => SkipCode::UnusableProblem.because(message::unusable_problem(id, cause)),
        false => SkipCode::BrokenProblem.because(message::broken_problem(id, cause)),
    })
}
