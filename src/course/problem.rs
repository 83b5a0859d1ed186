//! A problem, in the one shape that every format loads into.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::expectation::Solution;
use super::groups::Group;
use super::rules::{Answers, Rules};
use super::source::Source;
use super::test::{Input, Provenance, Setup, Test, Visibility};
use crate::bounds::ArgumentBounds;
use crate::error::Diagnostics;
use crate::files::blob::Blob;
use crate::message::{self, Message};
use crate::text::localized::Localized;

/// The folder in the name of a test that is generated from a seed.
pub const GENERATED: &str = "generated";
/// The folder in the name of a test that is made from the validator.
pub const HARD: &str = "hard";
/// The name of the only test of a problem that has no input.
pub const NO_INPUT: &str = "empty";
/// How many seeds a problem with a generator usually gets.
pub const GENERATED_TESTS: u64 = 30;
/// The name of the included files for each language that has none of its own.
pub const ANY_LANGUAGE: &str = "default";

/// Where the answer to an input comes from. A test's written answer always comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerSource {
    /// There are only written answers, so a new input can get none.
    Written,
    /// It is the output of the first reference that builds.
    Reference,
    /// It is the output on which most of the members' programs agree.
    Vote,
}

/// Where the bounds of a function's arguments are written.
#[derive(Clone, Debug)]
pub enum StatedBounds {
    InStatement {
        readme: PathBuf,
        story: Vec<String>,
        conditions: Vec<String>,
    },
    InFile {
        path: PathBuf,
        content: Blob,
    },
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub id: String,
    pub folder: PathBuf,
    pub title: Localized<String>,
    pub statement: Localized<Blob>,
    /// The address of its page on the judge that it comes from.
    pub link: Option<String>,
    pub rules: Rules,
    /// The tests, in the order in which they run.
    pub tests: Vec<Test>,
    /// The set-up of a test that is generated from a seed, or added from outside.
    pub usual_setup: Arc<Setup>,
    /// How many seeds to spread over the generators.
    pub generated_tests: u64,
    /// How many seeds to use instead if inputs are cheap, provided that it is more.
    pub cheap_tests: u64,
    /// Whether the generators get unrelated seeds, and not the numbers from 1.
    pub scatters_seeds: bool,
    /// Whether hard tests are made for it, if that is stated.
    pub hard_tests: Option<bool>,
    /// A validator with our own header, with which it can be run backwards.
    pub reversible_validator: Option<Source>,
    pub stated_bounds: Option<StatedBounds>,
    /// The bounds as they were read. Without a reversible validator, hard tests are made from them.
    pub bounds: Option<Arc<ArgumentBounds>>,
    /// Whether the validators are told the subtask.
    pub tells_subtask: bool,
    /// The programs that make an input from a seed.
    pub generators: Vec<Source>,
    /// The solutions that are known to be right. The first that builds gives the answers.
    pub references: Vec<Source>,
    pub validators: Vec<Source>,
    pub checkers: Vec<Source>,
    /// Whether it is known to have several right answers.
    pub needs_checker: bool,
    pub interactor: Option<Source>,
    pub explain: Option<Source>,
    pub solutions: Vec<Solution>,
    /// Inputs that the validators must reject.
    pub invalid_inputs: Vec<Test>,
    pub scoring: Option<Group>,
    /// The files that are added to each submission, by language or for [`ANY_LANGUAGE`].
    pub included: BTreeMap<String, Vec<(String, Blob)>>,
    /// The files that students get to start from.
    pub starters: Vec<(String, Blob)>,
    /// Whether it is a hand-out's copy, which has only the samples of a problem with more tests.
    pub secret_tests_follow: bool,
    /// The folder that a new test may be saved under, if the course has one for this problem.
    pub tests_folder: Option<PathBuf>,
    /// What looks like a mistake, and may change verdicts.
    pub warnings: Diagnostics,
    /// What it holds that is not supported, and changes no verdict.
    pub unsupported: Vec<Message>,
    /// Whether anybody can get its tests, since it is built in or is a public catalogue's.
    pub is_published: bool,
    /// Whether its samples were read from a page, and nobody has looked at what came of that.
    pub has_unchecked_samples: bool,
    /// Whether its statement or a reference comes from a folder that a member saved.
    pub rests_on_members_files: bool,
}

impl Problem {
    /// Returns a problem that has nothing but its rules, for a loader to fill in.
    pub fn new(rules: Rules) -> Self {
        Self {
            id: String::new(),
            folder: PathBuf::new(),
            title: Localized::default(),
            statement: Localized::default(),
            link: None,
            rules,
            tests: Vec::new(),
            usual_setup: Arc::default(),
            generated_tests: 0,
            cheap_tests: 0,
            scatters_seeds: false,
            hard_tests: None,
            reversible_validator: None,
            stated_bounds: None,
            bounds: None,
            tells_subtask: false,
            generators: Vec::new(),
            references: Vec::new(),
            validators: Vec::new(),
            checkers: Vec::new(),
            needs_checker: false,
            interactor: None,
            explain: None,
            solutions: Vec::new(),
            invalid_inputs: Vec::new(),
            scoring: None,
            included: BTreeMap::new(),
            starters: Vec::new(),
            secret_tests_follow: false,
            tests_folder: None,
            warnings: Vec::new(),
            unsupported: Vec::new(),
            is_published: false,
            has_unchecked_samples: false,
            rests_on_members_files: false,
        }
    }

    pub fn included_for(&self, language: &str) -> &[(String, Blob)] {
        self.included
            .get(language)
            .or(self.included.get(ANY_LANGUAGE))
            .map_or(&[], Vec::as_slice)
    }

    /// Returns all of its programs that grading may run.
    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        let lists = [
            &self.references,
            &self.generators,
            &self.validators,
            &self.checkers,
        ];
        let of_tests = self.tests.iter().filter_map(Test::generator);
        lists
            .into_iter()
            .flatten()
            .chain(&self.interactor)
            .chain(of_tests)
    }

    /// Returns whether anybody can get a test of this origin. What a course has added is its own.
    pub fn publishes(&self, provenance: Provenance) -> bool {
        self.is_published && provenance != Provenance::Added
    }

    /// Returns whether it comes from another judge, whose own tests we do not have.
    pub fn is_borrowed(&self) -> bool {
        self.is_published || self.rules.leaves_out_doubtful_tests()
    }

    pub fn answer_source(&self) -> AnswerSource {
        if !self.references.is_empty() {
            AnswerSource::Reference
        } else if self.interactor.is_none() && self.rules.answers == Answers::Outputs {
            AnswerSource::Vote
        } else {
            AnswerSource::Written
        }
    }

    /// Returns whether a new input can get an answer, from a reference or else by a vote.
    pub fn can_answer(&self) -> bool {
        self.answer_source() != AnswerSource::Written
    }

    /// Returns whether any of the tests on which it is graded have their answers from a vote.
    pub fn needs_vote(&self) -> bool {
        // One seed stands for all, since no generated test has a written answer.
        let tests = self.tests_with_seeds(self.generated_tests.min(1));
        let lacks_answers = tests.iter().any(|test| test.answer.is_none());
        let gets_hard_tests = self.wants_hard_tests() && self.knows_valid_inputs();
        self.answer_source() == AnswerSource::Vote && (lacks_answers || gets_hard_tests)
    }

    /// Returns the bounds from which its hard tests are made, if that is where they come from.
    pub fn bounds_for_inputs(&self) -> Option<&ArgumentBounds> {
        self.bounds
            .as_deref()
            .filter(|_| self.reversible_validator.is_none())
    }

    /// Returns whether its bounds alone say which inputs are valid, since it has no validator.
    pub fn rests_on_bounds(&self) -> bool {
        self.bounds.is_some() && self.validators.is_empty()
    }

    /// Returns why an input within the bounds can decide no verdict.
    pub fn doubts_on_bounds(&self) -> Vec<Message> {
        let Some(bounds) = self.bounds.as_ref().filter(|_| self.rests_on_bounds()) else {
            return Vec::new();
        };
        let mut doubts = bounds.doubts();
        let has_several_answers = self
            .rules
            .call
            .as_ref()
            .is_some_and(|call| call.has_several_answers);
        if has_several_answers && self.checkers.is_empty() {
            doubts.push(message::lacks_checker());
        }
        doubts
    }

    /// Returns whether a validator, or bounds that leave no doubt, can tell that an input is valid.
    pub fn knows_valid_inputs(&self) -> bool {
        !self.validators.is_empty() || (self.bounds.is_some() && self.doubts_on_bounds().is_empty())
    }

    pub fn has_reference(&self, source: &Source) -> bool {
        self.references
            .iter()
            .any(|reference| reference.path() == source.path())
    }

    pub fn is_only_reference(&self, path: &Path) -> bool {
        let real_path = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        matches!(&self.references[..], [reference] if real_path(&reference.path()) == real_path(path))
    }

    /// Returns whether it has written answers to be graded on, and would lose none of its author's
    /// tests without a vote.
    pub fn can_do_without_vote(&self) -> bool {
        let needs_vote =
            |test: &Test| test.answer.is_none() && test.provenance == Provenance::Authored;
        self.tests.iter().any(|test| test.answer.is_some()) && !self.tests.iter().any(needs_vote)
    }

    /// Returns whether its author has chosen any secret test.
    pub fn has_own_tests(&self) -> bool {
        self.tests.iter().any(|test| {
            test.visibility == Visibility::Secret && test.provenance == Provenance::Authored
        })
    }

    /// Returns the tests that a person wrote with an empty input, where other tests have an input.
    pub fn tests_without_input(&self) -> Vec<&Test> {
        let (mut empty, others): (Vec<_>, Vec<_>) = self
            .tests
            .iter()
            .partition(|test| matches!(&test.input, Input::File(input) if is_empty(input)));
        empty.retain(|test| {
            test.provenance.is_trusted()
                && !test.setup.has_arguments_or_files()
                && !others.is_empty()
        });
        empty
    }

    /// Returns the tests that a person wrote with an empty answer, where outputs are compared.
    pub fn tests_without_output(&self) -> Vec<&Test> {
        let compares_outputs = self.interactor.is_none() && self.checkers.is_empty();
        let tests = self.tests.iter();
        tests
            .filter(|test| {
                compares_outputs
                    && test.provenance.is_trusted()
                    && test.answer.as_ref().is_some_and(is_empty)
            })
            .collect()
    }

    /// Returns whether inputs can be made to order, from its validator or from its bounds.
    pub fn can_vary_inputs(&self) -> bool {
        let has_description = self.reversible_validator.is_some() || self.bounds.is_some();
        has_description && self.rules.takes_new_inputs && self.can_answer()
    }

    pub fn can_generate(&self) -> bool {
        !self.generators.is_empty() && self.can_answer()
    }

    pub fn wants_hard_tests(&self) -> bool {
        self.hard_tests == Some(true) && self.rules.takes_new_inputs && self.can_answer()
    }

    /// Returns the test for a seed, if there is a generator. The generators take turns.
    pub fn seeded_test(&self, seed: u64) -> Option<Test> {
        if self.generators.is_empty() {
            return None;
        }
        let turn = seed.wrapping_sub(1) % self.generators.len() as u64;
        let generator = self.generators[turn as usize].clone();
        let name = Self::name_of_seed(seed);
        let path = generator.path();

        let argument = if self.scatters_seeds {
            scattered(seed)
        } else {
            seed
        };
        let input = Input::Generated {
            generator,
            arguments: vec![argument.to_string()],
        };
        Some(Test {
            provenance: Provenance::Unreviewed,
            ..Test::new(name, input, path, &self.usual_setup)
        })
    }

    pub fn name_of_seed(seed: u64) -> String {
        format!("{GENERATED}/{seed}")
    }

    /// Returns the problem's tests, and then one for each seed from 1 to `seeds`.
    pub fn tests_with_seeds(&self, seeds: u64) -> Vec<Test> {
        let mut tests = self.tests.clone();
        tests.extend((1..=seeds).map_while(|seed| self.seeded_test(seed)));
        tests
    }
}

/// Returns a seed below 10⁹ that has nothing in common with those of the numbers nearby.
///
/// Some generators' first random numbers follow their seed so closely that the seeds 1 to 30 reach
/// only half of their modes.
fn scattered(number: u64) -> u64 {
    const MAX_SEED: u64 = 999_999_999;

    let hash = blake3::hash(&number.to_le_bytes());
    let first_bytes = hash.as_bytes().first_chunk().expect("a hash has 32 bytes");
    u64::from_le_bytes(*first_bytes) % MAX_SEED + 1
}

fn is_empty(file: &Blob) -> bool {
    matches!(file.len(), Ok(0))
}
