//! Lists what students may have of a problem.

use std::sync::Arc;

use crate::course::{Budget, Input, Problem, Rules, Test, Visibility};
use crate::error::{Error, Result};
use crate::judge::{
    Answerer, Case, Coverage, ProblemPrograms, Seeds, Session, TestSuite, Warnings,
};
use crate::message;
use crate::report::translate::tr;
use crate::text::localized::Localized;

/// Returns a problem that has only the original's statement, rules, samples and starter files, and
/// the programs that judge a sample.
pub fn problem(session: &Session, original: &Problem) -> Result<Problem> {
    let suite = suite_with_samples(session, original)?;
    let samples: Vec<Test> = (1..)
        .zip(suite.samples())
        .map(|(number, case)| sample(number, case, original))
        .collect();
    let Some(first) = samples.first() else {
        return Err(no_samples(original));
    };

    let mut statement = original.statement.clone();
    if statement.is_empty() {
        let text = tr!(
            "This problem has no statement.",
            "이 문제에는 지문이 없습니다."
        );
        statement = Localized::single(Some(text.into()));
    }
    let rules = Rules {
        budget: Budget {
            time: suite.time_limit,
            ..original.rules.budget
        },
        time_rule: None,
        ..original.rules.clone()
    };
    Ok(Problem {
        id: original.id.clone(),
        folder: original.folder.clone(),
        title: original.title.clone(),
        statement,
        usual_setup: Arc::clone(&first.setup),
        checkers: original.checkers.clone(),
        interactor: original.interactor.clone(),
        included: original.included.clone(),
        starters: original.starters.clone(),
        secret_tests_follow: original.tests.len() > samples.len()
            || original.generated_tests > 0
            || original.wants_hard_tests()
            || original.secret_tests_follow,
        tests: samples,
        ..Problem::new(rules)
    })
}

/// Makes the samples, and the other listed tests only if the time limit is derived from them.
fn suite_with_samples(session: &Session, original: &Problem) -> Result<TestSuite> {
    let mut problem = Problem {
        generated_tests: 0,
        hard_tests: Some(false),
        scoring: None,
        ..original.clone()
    };
    let is_sample = |test: &Test| test.visibility == Visibility::Sample;
    // An answer from the members' vote would be a student's output.
    let has_author = !problem.references.is_empty() || problem.interactor.is_some();
    problem.tests.retain(|test| {
        (is_sample(test) || original.rules.time_rule.is_some())
            && (test.answer.is_some() || has_author)
    });
    if !problem.tests.iter().any(is_sample) {
        return Err(no_samples(original));
    }

    let programs = ProblemPrograms::new(session, &problem);
    let coverage = Coverage {
        seeds: Seeds::None,
        hard_tests: false,
    };
    TestSuite::make(&Answerer::new(&programs), &Warnings::default(), coverage)
}

fn sample(number: usize, case: &Case, original: &Problem) -> Test {
    let input = Input::File(case.input.clone());
    Test {
        visibility: Visibility::Sample,
        answer: Some(case.answer.clone()),
        ..Test::new(
            format!("sample/{number}"),
            input,
            original.folder.clone(),
            &case.setup,
        )
    }
}

fn no_samples(problem: &Problem) -> Error {
    Error::problem(&problem.folder, message::no_samples_to_hand_out())
}
