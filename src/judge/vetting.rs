//! Checks a test that nobody has reviewed, before a member is blamed for failing it.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{answer::cached_answer, checker::check, checker_call::Ruling, inputs::validate};
use super::{case::Case, helpers::Helpers, result_cache::CachePolicy, run::run, test_set::TestSet, verdicts::judge};
use crate::base::error::{Diagnostic, Error, Result, catch_problem};
use crate::base::{memo::Memo, verdict::Verdict};
use crate::cache::{GRADER, Key};
use crate::course::{DoubtfulTests, Source};
use crate::reason::{self, Reason};

pub struct Vetter<'a> {
    helpers: &'a Helpers<'a>,
    tests: &'a TestSet,
    policy: CachePolicy,
    vetted: Memo<Key, Soundness>,
}

#[derive(Clone)]
enum Soundness {
    Sound,
    /// It is sound, but no reference meets the time limit on it on this machine.
    TooHeavy,
    Doubtful(Reason),
}

impl<'a> Vetter<'a> {
    pub fn new(helpers: &'a Helpers<'a>, tests: &'a TestSet, policy: CachePolicy) -> Self {
        Self { helpers, tests, policy, vetted: Memo::default() }
    }

    /// Returns whether a test in doubt is left out, and does not break the problem.
    pub fn may_leave_out(&self) -> bool {
        self.helpers.problem.rules.doubtful_tests == DoubtfulTests::AreLeftOut
    }

    /// Fails unless the validators accept every generated input of a problem that is the course's
    /// own. So whether it is broken does not depend on who has handed in what.
    pub fn validate_generated(&self) -> Result<()> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        let made = problem.tests.iter().filter(|test| test.generator().is_some());
        let made: HashSet<&str> = made.map(|test| test.name.as_str()).collect();
        let is_generated = |case: &&Case| !case.provenance.is_trusted() || made.contains(case.name.as_str());
        let generated: Vec<&Case> = self.tests.cases.iter().filter(is_generated).collect();
        if self.may_leave_out() || generated.is_empty() || problem.validators.is_empty() {
            return Ok(());
        }
        let validators = problem.validators.iter().map(|source| Ok(helpers.get(source)?.key));
        let inputs: Vec<_> = generated.iter().map(|case| case.key()).collect();
        let key = Key::of(&("valid", GRADER, &problem.rules, validators.collect::<Result<Vec<_>>>()?, inputs));
        if self.policy == CachePolicy::Reuse && helpers.session.cache.get::<()>(key).is_some() {
            return Ok(());
        }
        let check = |case: &&Case| match self.invalidity(case) {
            Ok(why) => why.map(|why| self.unsound(case, why)),
            Err(error) => Some(error),
        };
        generated.par_iter().find_map_first(check).map_or_else(|| helpers.session.cache.put(key, &()), Err)
    }

    /// Fails unless the reference of a problem that is the course's own gives each sample's answer.
    /// Call it before a reference's answers decide any verdict.
    pub fn hold_reference_to_samples(&self) -> Result<()> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        if self.may_leave_out() || problem.interactor.is_some() {
            return Ok(());
        }
        let written = problem.tests.iter().filter(|test| test.answer.is_some()).map(|test| test.name.as_str());
        let written: HashSet<&str> = written.collect();
        for case in self.tests.cases.iter().filter(|case| case.is_sample() && written.contains(case.name.as_str())) {
            if let Ruling::Rejected(_) = check(helpers, case, &cached_answer(helpers, case)?)? {
                return Err(Error::problem(&helpers.first_reference()?.path, reason::fails_sample(&case.name)));
            }
        }
        Ok(())
    }

    /// Returns whether failing `case` with `verdict` is the solution's own doing. If the test is in
    /// doubt, that is the problem's error, or a warning where such tests are left out.
    pub fn confirms(&self, case: &Case, verdict: Verdict) -> Result<bool> {
        match self.doubt(case, verdict)? {
            None => Ok(true),
            Some(why) if self.may_leave_out() => {
                self.helpers
                    .warn(Diagnostic::new(&self.helpers.problem.folder, reason::test_in_doubt(&case.name, why)));
                Ok(false)
            }
            Some(why) => Err(self.unsound(case, why)),
        }
    }

    /// Returns why failing `case` with `verdict` proves nothing, if it does not.
    pub fn doubt(&self, case: &Case, verdict: Verdict) -> Result<Option<Reason>> {
        Ok(match self.soundness(case)? {
            Soundness::Doubtful(why) => Some(why),
            Soundness::TooHeavy if verdict == Verdict::Tle => Some(reason::no_reference_in_time()),
            Soundness::TooHeavy | Soundness::Sound => None,
        })
    }

    /// Fails if most of the problem's tests are in doubt. Then it is the validator or a reference that
    /// is broken, and leaving out just the tests that a solution fails would pass any solution.
    pub fn require_mostly_sound(&self) -> Result<()> {
        let (half, mut sound, mut doubtful) = (self.tests.cases.len() / 2, 0, 0);
        for case in self.tests.cases.iter().filter(|case| !case.provenance.is_trusted()) {
            *if matches!(self.soundness(case)?, Soundness::Doubtful(_)) { &mut doubtful } else { &mut sound } += 1;
            if doubtful > half {
                return Err(Error::problem(&self.helpers.problem.folder, reason::most_tests_in_doubt()));
            }
            if sound > half {
                break;
            }
        }
        Ok(())
    }

    fn unsound(&self, case: &Case, why: Reason) -> Error {
        Error::problem(&self.helpers.problem.folder, reason::unsound_test(&case.name, why))
    }

    fn invalidity(&self, case: &Case) -> Result<Option<Reason>> {
        Ok(validate(self.helpers, case)?.map(|objection| reason::invalid_input(objection.validator, objection.message)))
    }

    fn soundness(&self, case: &Case) -> Result<Soundness> {
        if case.provenance.is_trusted() {
            return Ok(Soundness::Sound);
        }
        self.vetted
            .try_get(case.key(), || if self.policy == CachePolicy::Off { self.vet(case) } else { self.vet_once(case) })
    }

    /// Vets a test unless the cache says that it was found sound by the same programs.
    fn vet_once(&self, case: &Case) -> Result<Soundness> {
        let (helpers, cache) = (self.helpers, self.helpers.session.cache);
        let validators = helpers.problem.validators.iter().map(|source| helpers.get(source));
        let programs = validators.chain(helpers.problem.references.iter().map(|source| helpers.reference(source)));
        let programs = programs.map(|built| Ok(catch_problem(built)?.ok().map(|program| program.key)));
        let key = Key::of(&("sound", self.tests.rules_key, programs.collect::<Result<Vec<_>>>()?, case.key()));
        if self.policy == CachePolicy::Reuse && cache.get::<()>(key).is_some() {
            return Ok(Soundness::Sound);
        }
        let soundness = self.vet(case)?;
        if matches!(soundness, Soundness::Sound) {
            cache.put(key, &())?;
        }
        Ok(soundness)
    }

    /// Checks that the validators accept the input, and that every reference which answers it agrees.
    fn vet(&self, case: &Case) -> Result<Soundness> {
        if let Some(why) = self.invalidity(case)? {
            return Ok(Soundness::Doubtful(why));
        }
        let mut soundness = Soundness::Doubtful(reason::no_reference_answers());
        for source in &self.helpers.problem.references {
            match self.opinion_of(source, case)? {
                Some(doubtful @ Soundness::Doubtful(_)) => return Ok(doubtful),
                Some(opinion) if !matches!(soundness, Soundness::Sound) => soundness = opinion,
                _ => {}
            }
        }
        Ok(soundness)
    }

    /// Returns what one reference makes of a test. One that does not build here, or is a brute force
    /// that runs into a limit, has no opinion.
    fn opinion_of(&self, source: &Source, case: &Case) -> Result<Option<Soundness>> {
        let helpers = self.helpers;
        let Ok(reference) = catch_problem(helpers.reference(source))? else { return Ok(None) };
        let run = run(helpers, &reference, case, helpers.limits(&reference))?;
        let is_quick = run.outcome.usage.cpu <= self.tests.limits(helpers, &reference).judged.time;
        Ok(match catch_problem(judge(helpers, &run, case))?.map(|result| result.verdict) {
            Ok(Verdict::Ac) => Some(if is_quick { Soundness::Sound } else { Soundness::TooHeavy }),
            Ok(Verdict::Tle | Verdict::Mle | Verdict::Ole) => None,
            Ok(Verdict::Re) => Some(Soundness::Doubtful(reason::reference_crashes(&source.name))),
            Err(fault) if !self.may_leave_out() => return Err(Error::Problem(fault)),
            _ => Some(Soundness::Doubtful(reason::reference_rejected(&source.name))),
        })
    }
}
