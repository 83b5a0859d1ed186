//! Decides whether a failure counts, and whether a problem has enough sound tests to be graded.
//!
//! A test in doubt breaks one of the course's own problems. In a borrowed one, which the course
//! cannot fix, it is left out.

use std::collections::HashSet;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::builds;
use super::references::{self, Soundness};
use crate::cache::{GRADER, Key};
use crate::course::{AnswerSource, Provenance, Source, Test};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::answers::answerer::Answerer;
use crate::judge::answers::poll;
use crate::judge::answers::reference::cached_reference_answer;
use crate::judge::case::Case;
use crate::judge::compare::checker::check;
use crate::judge::grade::result_cache::CachePolicy;
use crate::judge::headroom::Headroom;
use crate::judge::programs::inputs::validate;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::test_suite::TestSuite;
use crate::judge::warnings::Warnings;
use crate::message::{self, Message};
use crate::text::names;
use crate::threads::memo::Memo;
use crate::verdict::Verdict;

/// How many sound tests must be left if a reference is faulty on most.
const MIN_SOUND_TESTS: usize = 5;

pub struct Vetter<'a> {
    programs: &'a ProblemPrograms<'a>,
    answerer: &'a Answerer<'a>,
    judge: Judge<'a>,
    suite: &'a TestSuite,
    warnings: &'a Warnings,
    cache_policy: CachePolicy,
    /// The soundness of each test that has been vetted.
    vetted: Memo<Key, Soundness>,
    /// For each test that the members have been asked about, whether they outvote its answer.
    outvoted: Memo<Key, Option<Message>>,
    are_programs_built: OnceLock<()>,
}

impl<'a> Vetter<'a> {
    pub fn new(
        answerer: &'a Answerer<'a>,
        suite: &'a TestSuite,
        warnings: &'a Warnings,
        cache_policy: CachePolicy,
    ) -> Self {
        Self {
            programs: answerer.programs,
            answerer,
            judge: Judge::new(answerer.programs),
            suite,
            warnings,
            cache_policy,
            vetted: Memo::default(),
            outvoted: Memo::default(),
            are_programs_built: OnceLock::new(),
        }
    }

    /// Returns whether a test in doubt is left out, and does not break the problem.
    pub fn may_leave_out(&self) -> bool {
        self.programs.problem.rules.leaves_out_doubtful_tests()
    }

    /// Fails unless the validators accept every generated input of one of the course's own
    /// problems. So whether it is broken does not depend on who has handed in what.
    pub fn validate_generated(&self) -> Result<()> {
        let problem = self.programs.problem;
        let cache = self.programs.session.cache;
        let listed = self.names_of_tests(|test| test.generator().is_some());
        let is_generated = |case: &&Case| {
            case.provenance == Provenance::Unreviewed || listed.contains(case.name.as_str())
        };
        let generated: Vec<&Case> = self.suite.cases.iter().filter(is_generated).collect();
        if self.may_leave_out() || generated.is_empty() || problem.validators.is_empty() {
            return Ok(());
        }

        let validators = self.programs.helper_keys(&problem.validators)?;
        let case_keys: Vec<_> = generated.iter().map(|case| case.key()).collect();
        let key = Key::of(&("valid", GRADER, &problem.rules, validators, case_keys));
        if self.cache_policy == CachePolicy::Reuse && cache.get::<()>(key).is_some() {
            return Ok(());
        }
        let first_error =
            generated
                .par_iter()
                .find_map_first(|case| match validate(self.programs, case) {
                    Ok(None) => None,
                    Ok(Some(rejection)) => Some(self.unsound_test(case, rejection.described())),
                    Err(error) => Some(error),
                });
        match first_error {
            Some(error) => Err(error),
            None => cache.put(key, &()),
        }
    }

    /// Fails unless a reference that is the course's own gives each sample's written answer. Call
    /// it before the reference's answers decide any verdict.
    pub fn check_reference_on_samples(&self) -> Result<()> {
        let problem = self.programs.problem;
        let has_own_reference = problem
            .references
            .first()
            .is_some_and(|reference| self.is_own(reference));
        if !has_own_reference || problem.interactor.is_some() {
            return Ok(());
        }
        let written = self.names_of_tests(|test| test.answer.is_some());
        for sample in self
            .suite
            .samples()
            .filter(|case| written.contains(case.name.as_str()))
        {
            let output = cached_reference_answer(self.programs, sample)?;
            if !check(self.programs, sample, &output)?.is_accepted() {
                let reference = self.programs.first_reference()?;
                return Err(Error::problem(
                    &reference.path,
                    message::fails_sample(&sample.name),
                ));
            }
        }
        Ok(())
    }

    /// Returns whether failing `case` with `verdict` is the solution's own fault. If the test is in
    /// doubt, that is the problem's error, or a warning where such tests are left out.
    pub fn confirms(&self, case: &Case, verdict: Verdict) -> Result<bool> {
        let Some(why) = self.doubt(case, verdict)? else {
            return Ok(true);
        };
        let doubt = message::test_in_doubt(&case.name, with_description(case, why.clone()));
        let doubt = Diagnostic::new(&self.programs.problem.folder, doubt);

        // Nobody chose a hard or voted test, so the problem is not at fault if it is merely too
        // heavy for the limits.
        let was_made_here = case.is_hard() || case.vote.is_some();
        let is_over_limit = matches!(verdict, Verdict::Tle | Verdict::Mle);
        if was_made_here && is_over_limit && matches!(self.soundness(case)?, Soundness::Sound(_)) {
            self.warnings.add_remark(doubt);
        } else if self.may_leave_out() {
            self.warnings.add_fault(doubt);
        } else {
            return Err(self.unsound_test(case, why));
        }
        Ok(false)
    }

    /// Returns why failing `case` with `verdict` proves nothing, if it does not.
    pub fn doubt(&self, case: &Case, verdict: Verdict) -> Result<Option<Message>> {
        let headroom = match self.soundness(case)? {
            Soundness::Sound(headroom) => headroom,
            Soundness::Doubtful(why) | Soundness::FaultyReference(why) => return Ok(Some(why)),
        };
        // The author chose the limits for the course's own generated tests, but not for others.
        let needs_margin = case.is_hard() || self.may_leave_out();
        Ok(match verdict {
            Verdict::Tle if !headroom.within_time => Some(message::no_reference_in_time()),
            Verdict::Tle if needs_margin && !headroom.within_half_the_time => {
                Some(message::no_reference_with_room())
            }
            Verdict::Mle if needs_margin && !headroom.within_memory => {
                Some(message::no_reference_in_memory())
            }
            Verdict::Wa | Verdict::Pe => self
                .outvoted
                .try_get(case.key(), || self.ask_members(case))?,
            _ => None,
        })
    }

    /// Fails if most of the problem's tests are in doubt. Then the validator or a reference is
    /// broken, and leaving out just the tests that a solution fails would pass any solution.
    pub fn require_mostly_sound(&self) -> Result<()> {
        let cases = &self.suite.cases;
        let ordinary: Vec<&Case> = cases
            .iter()
            .filter(|case| !case.is_hard() && !case.is_extra)
            .collect();
        let half = ordinary.len() / 2;
        let unreviewed = ordinary
            .into_iter()
            .filter(|case| !case.provenance.is_trusted());
        let hard = cases.iter().filter(|case| case.is_hard());

        let mut sound = 0;
        let mut doubtful = 0;
        let mut with_faulty_reference = 0;
        for case in unreviewed.chain(hard) {
            // Hard tests are vetted only to make up for tests that a faulty reference has cost.
            let needs_hard_tests = with_faulty_reference > 0 && sound < MIN_SOUND_TESTS;
            if sound > half || doubtful > half || (case.is_hard() && !needs_hard_tests) {
                break;
            }
            match self.soundness(case)? {
                Soundness::Sound(_) => sound += 1,
                Soundness::Doubtful(_) if case.is_hard() => {}
                Soundness::Doubtful(_) => doubtful += 1,
                Soundness::FaultyReference(_) => with_faulty_reference += 1,
            }
        }
        if doubtful > half || (doubtful + with_faulty_reference > half && sound < MIN_SOUND_TESTS) {
            return Err(self.programs.fault(message::most_tests_in_doubt()));
        }
        Ok(())
    }

    /// Fails if so many tests were left out for one solution that the `counted` ones mean too little.
    pub fn require_enough_tests(&self, counted: &[&Case], left_out: &[&Case]) -> Result<()> {
        let weighs = |case: &Case| !case.is_hard() || !self.may_leave_out();
        // A proven fault of a reference on one test says nothing against the other tests.
        let has_faulty_reference = |case: &Case| {
            matches!(
                self.vetted.peek(&case.key()),
                Some(Soundness::FaultyReference(_))
            )
        };
        let doubtful = left_out
            .iter()
            .filter(|case| weighs(case) && !has_faulty_reference(case))
            .count();
        if doubtful > counted.iter().filter(|case| weighs(case)).count() {
            return Err(self.programs.fault(message::most_tests_in_doubt()));
        }
        self.require_mostly_sound()
    }

    fn soundness(&self, case: &Case) -> Result<Soundness> {
        if case.provenance.is_trusted() {
            return Ok(sound_without_reference(case));
        }
        self.vetted.try_get(case.key(), || {
            self.are_programs_built
                .get_or_init(|| builds::build_in_parallel(self.answerer, case));
            match self.cache_policy {
                CachePolicy::Off => self.vet(case),
                CachePolicy::Refresh | CachePolicy::Reuse => self.vet_with_cache(case),
            }
        })
    }

    /// Vets a test, unless the cache says that the same programs have found it sound with ample
    /// headroom. Nothing less is cached, since another run might judge that differently.
    fn vet_with_cache(&self, case: &Case) -> Result<Soundness> {
        let problem = self.programs.problem;
        let cache = self.programs.session.cache;
        let validators = problem
            .validators
            .iter()
            .map(|source| self.programs.helper(source));
        let references = problem
            .references
            .iter()
            .map(|source| self.programs.reference(source));
        let mut program_keys = Vec::new();
        for built in validators.chain(references) {
            program_keys.push(catch_problem(built)?.ok().map(|program| program.key));
        }
        let key = Key::of(&(
            "sound",
            self.suite.rules_key,
            program_keys,
            case.key(),
            case.vote,
        ));
        if self.cache_policy == CachePolicy::Reuse && cache.get::<()>(key).is_some() {
            return Ok(Soundness::Sound(Headroom::AMPLE));
        }

        let soundness = self.vet(case)?;
        if matches!(soundness, Soundness::Sound(Headroom::AMPLE)) {
            cache.put(key, &())?;
        }
        Ok(soundness)
    }

    /// Checks that the validators accept the input, and that the references agree with its answer.
    fn vet(&self, case: &Case) -> Result<Soundness> {
        match catch_problem(validate(self.programs, case))? {
            Ok(None) => {}
            Ok(Some(rejection)) => return Ok(Soundness::Doubtful(rejection.described())),
            // A validator that builds may still be unable to cope with sizes that nobody has tried.
            Err(fault)
                if case.is_hard()
                    && self
                        .programs
                        .helper_keys(&self.programs.problem.validators)
                        .is_ok() =>
            {
                let validator = names::of_file(&fault.path);
                return Ok(Soundness::Doubtful(message::at(validator, fault.why)));
            }
            Err(fault) => return Err(Error::Problem(fault)),
        }
        match self.answerer.source {
            AnswerSource::Vote => Ok(sound_without_reference(case)),
            AnswerSource::Reference | AnswerSource::Written => {
                references::consult(&self.judge, self.suite, self.warnings, case)
            }
        }
    }

    /// Returns a message if enough members agree on another answer than that of a borrowed problem's only
    /// reference.
    fn ask_members(&self, case: &Case) -> Result<Option<Message>> {
        let [reference] = &self.programs.problem.references[..] else {
            return Ok(None);
        };
        if self.is_own(reference) || case.is_sample() || case.provenance.is_trusted() {
            return Ok(None);
        }
        let votes = poll::votes_against_answer(&self.answerer.electorate, case)?;
        Ok(votes.map(|votes| message::reference_outvoted(&reference.name, votes)))
    }

    /// Returns whether a reference is the course's own, and not borrowed.
    fn is_own(&self, reference: &Source) -> bool {
        let library = &self.programs.session.course.library;
        !self.may_leave_out() || library.is_in_extension(&reference.path())
    }

    fn names_of_tests(&self, is_wanted: fn(&Test) -> bool) -> HashSet<&str> {
        let tests = &self.programs.problem.tests;
        tests
            .iter()
            .filter(|test| is_wanted(test))
            .map(|test| test.name.as_str())
            .collect()
    }

    fn unsound_test(&self, case: &Case, why: Message) -> Error {
        self.programs.fault(message::unsound_test(
            &case.name,
            with_description(case, why),
        ))
    }
}

/// Returns the soundness of a test whose answer people wrote, or the members voted on.
fn sound_without_reference(case: &Case) -> Soundness {
    Soundness::Sound(case.vote.unwrap_or(Headroom::AMPLE))
}

/// Adds to a doubt about a hard test what its input is.
fn with_description(case: &Case, why: Message) -> Message {
    match &case.description {
        Some(input) => message::with_input(why, input),
        None => why,
    }
}
