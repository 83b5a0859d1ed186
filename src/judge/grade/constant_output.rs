//! Finds a program that prints one thing whatever its input, and tests on which that pays.

use std::collections::{HashMap, HashSet};

use super::test_runner::Tested;
use crate::cache::Key;
use crate::course::{Answers, Problem};
use crate::judge::case::Case;
use crate::message::{self, Message};
use crate::verdict::Verdict;

/// With fewer secret tests than this, an honest program may well give one output on all of them.
const MIN_TESTS: usize = 4;

/// Returns why a program earns nothing, if it gives one output on all of the secret tests though
/// their answers differ.
pub fn reason_for_zero(tests: &[Tested]) -> Option<Message> {
    let secret: Vec<&Tested> = tests.iter().filter(|test| !test.case.is_sample()).collect();
    let output = secret.first()?.result.output_key?;
    let is_constant = secret
        .iter()
        .all(|test| test.result.output_key == Some(output));
    let answers: HashSet<_> = secret.iter().map(|test| test.case.answer_key()).collect();

    // A checker may accept one output for several answers, and then the program is right.
    let is_wrong = secret
        .iter()
        .any(|test| matches!(test.result.verdict, Verdict::Wa | Verdict::Pe));
    (secret.len() >= MIN_TESTS && is_constant && answers.len() > 1 && is_wrong)
        .then(|| message::constant_output(secret.len()))
}

/// Returns a warning for a problem's author if one answer fits most of its tests.
pub fn dominant_answer(problem: &Problem, cases: &[Case]) -> Option<Message> {
    // An interactor's and some checkers' answer files hold no answer.
    let has_answers = problem.interactor.is_none() && problem.rules.answers == Answers::Outputs;
    if !has_answers || problem.scoring.is_some() {
        return None;
    }
    let mut counts: HashMap<Option<Key>, usize> = HashMap::new();
    for case in cases {
        *counts.entry(case.answer_key()).or_default() += 1;
    }
    let most = counts.into_values().max()?;
    (cases.len() >= MIN_TESTS && most * 2 > cases.len())
        .then(|| message::one_answer_fits_most(most, cases.len()))
}
