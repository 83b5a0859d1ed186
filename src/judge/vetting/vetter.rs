//! Checks a test that nobody has reviewed, before a member is blamed for failing it.

use std::collections::HashSet;

use rayon::prelude::*;

use super::references;
use super::references::Soundness;
use crate::cache::{GRADER, Key};
use crate::course::{Provenance, Source};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::judge::answers::reference::cached_answer;
use crate::judge::answers::vote;
use crate::judge::case::Case;
use crate::judge::headroom::Headroom;
use crate::judge::helpers::Helpers;
use crate::judge::inputs::validate;
use crate::judge::result_cache::CachePolicy;
use crate::judge::run::checker::check;
use crate::judge::run::checker_call::Ruling;
use crate::judge::suite::test_set::TestSet;
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::threads::memo::Memo;
use crate::verdict::Verdict;

/// How many tests must be left where a reference is faulty on most.
const FEWEST_SOUND: usize = 5;

pub struct Vetter<'a> {
    helpers: &'a Helpers<'a>,
    tests: &'a TestSet,
    policy: CachePolicy,
    vetted: Memo<Key, Soundness>,
    outvoted: Memo<Key, Option<Message>>,
}

impl<'a> Vetter<'a> {
    pub fn new(helpers: &'a Helpers<'a>, tests: &'a TestSet, policy: CachePolicy) -> Self {
        Self {
            helpers,
            tests,
            policy,
            vetted: Memo::default(),
            outvoted: Memo::default(),
        }
    }

    /// Returns whether a test in doubt is left out, and does not break the problem.
    pub fn may_leave_out(&self) -> bool {
        self.helpers.problem.rules.leaves_out_doubtful_tests()
    }

    /// Fails unless the validators accept every generated input of a problem that is the course's
    /// own. So whether it is broken does not depend on who has handed in what.
    pub fn validate_generated(&self) -> Result<()> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        let made = problem
            .tests
            .iter()
            .filter(|test| test.generator().is_some());
        let made: HashSet<&str> = made.map(|test| test.name.as_str()).collect();
        let is_generated = |case: &&Case| {
            case.provenance == Provenance::Unreviewed || made.contains(case.name.as_str())
        };
        let generated: Vec<&Case> = self.tests.cases.iter().filter(is_generated).collect();
        if self.may_leave_out() || generated.is_empty() || problem.validators.is_empty() {
            return Ok(());
        }

        let inputs: Vec<_> = generated.iter().map(|case| case.key()).collect();
        let key = Key::of(&(
            "valid",
            GRADER,
            &problem.rules,
            helpers.keys_of(&problem.validators)?,
            inputs,
        ));
        if self.policy == CachePolicy::Reuse && helpers.session.cache.get::<()>(key).is_some() {
            return Ok(());
        }
        let check = |case: &&Case| match self.invalidity(case) {
            Ok(why) => why.map(|why| self.unsound(case, why)),
            Err(error) => Some(error),
        };
        generated
            .par_iter()
            .find_map_first(check)
            .map_or_else(|| helpers.session.cache.put(key, &()), Err)
    }

    /// Fails unless a reference that is the course's own gives each sample's answer.
    /// Call it before a reference's answers decide any verdict.
    pub fn hold_reference_to_samples(&self) -> Result<()> {
        let (helpers, problem) = (self.helpers, self.helpers.problem);
        let library = &helpers.session.course.library;
        let is_ours =
            |source: &Source| !self.may_leave_out() || library.is_in_extension(&source.path());
        if !problem.references.first().is_some_and(is_ours) || problem.interactor.is_some() {
            return Ok(());
        }
        let written = problem
            .tests
            .iter()
            .filter(|test| test.answer.is_some())
            .map(|test| test.name.as_str());
        let written: HashSet<&str> = written.collect();
        for case in self
            .tests
            .cases
            .iter()
            .filter(|case| case.is_sample() && written.contains(case.name.as_str()))
        {
            if let Ruling::Rejected(_) = check(helpers, case, &cached_answer(helpers, case)?)? {
                return Err(Error::problem(
                    &helpers.first_reference()?.path,
                    message::fails_sample(&case.name),
                ));
            }
        }
        Ok(())
    }

    /// Returns whether failing `case` with `verdict` is the solution's own doing. If the test is in
    /// doubt, that is the problem's error, or a warning where such tests are left out.
    pub fn confirms(&self, case: &Case, verdict: Verdict) -> Result<bool> {
        let Some(why) = self.doubt(case, verdict)? else {
            return Ok(true);
        };
        let doubt = Diagnostic::new(
            &self.helpers.problem.folder,
            message::test_in_doubt(&case.name, described(case, why.clone())),
        );
        // Nobody chose a hard test, so one that is merely too heavy for the limits is no fault of the problem.
        let is_overrun = matches!(verdict, Verdict::Tle | Verdict::Mle);
        if (case.is_hard() || case.vote.is_some())
            && is_overrun
            && matches!(self.soundness(case)?, Soundness::Sound(_))
        {
            self.helpers.remark(doubt);
        } else if self.may_leave_out() {
            self.helpers.warn(doubt);
        } else {
            return Err(self.unsound(case, why));
        }
        Ok(false)
    }

    /// Returns why failing `case` with `verdict` proves nothing, if it does not.
    pub fn doubt(&self, case: &Case, verdict: Verdict) -> Result<Option<Message>> {
        // A course's own generated tests are held only to the limits that their author set.
        let needs_room = case.is_hard() || self.may_leave_out();
        Ok(match (self.soundness(case)?, verdict) {
            (Soundness::Doubtful(why) | Soundness::Unanswered(why), _) => Some(why),
            (Soundness::Sound(fit), Verdict::Tle) if !fit.in_time => {
                Some(message::no_reference_in_time())
            }
            (Soundness::Sound(fit), Verdict::Tle) if needs_room && !fit.with_room => {
                Some(message::no_reference_with_room())
            }
            (Soundness::Sound(fit), Verdict::Mle) if needs_room && !fit.in_memory => {
                Some(message::no_reference_in_memory())
            }
            (Soundness::Sound(_), Verdict::Wa | Verdict::Pe) => {
                self.outvoted.try_get(case.key(), || self.dissent(case))?
            }
            (Soundness::Sound(_), _) => None,
        })
    }

    /// Returns why the answer of somebody else's only reference is not believed, if enough members agree on another.
    fn dissent(&self, case: &Case) -> Result<Option<Message>> {
        let [reference] = &self.helpers.problem.references[..] else {
            return Ok(None);
        };
        let is_ours = self
            .helpers
            .session
            .course
            .library
            .is_in_extension(&reference.path());
        if !self.may_leave_out() || is_ours || case.is_sample() || case.provenance.is_trusted() {
            return Ok(None);
        }
        Ok(vote::dissent(self.helpers, case)?
            .map(|voices| message::reference_outvoted(&reference.name, voices)))
    }

    /// Fails if most of the problem's tests are in doubt. Then it is the validator or a reference that
    /// is broken, and leaving out just the tests that a solution fails would pass any solution.
    pub fn require_mostly_sound(&self) -> Result<()> {
        let usual = || {
            self.tests
                .cases
                .iter()
                .filter(|case| !case.is_hard() && !case.is_extra)
        };
        let (half, mut sound, mut doubtful, mut unanswered) = (usual().count() / 2, 0, 0, 0);
        let hard = self.tests.cases.iter().filter(|case| case.is_hard());
        for case in usual()
            .filter(|case| !case.provenance.is_trusted())
            .chain(hard)
        {
            if sound > half || (case.is_hard() && (unanswered == 0 || sound >= FEWEST_SOUND)) {
                break;
            }
            match self.soundness(case)? {
                Soundness::Sound(_) => sound += 1,
                Soundness::Doubtful(_) => doubtful += usize::from(!case.is_hard()),
                Soundness::Unanswered(_) => unanswered += 1,
            }
            if doubtful > half {
                break;
            }
        }
        if doubtful > half || (doubtful + unanswered > half && sound < FEWEST_SOUND) {
            return Err(Error::problem(
                &self.helpers.problem.folder,
                message::most_tests_in_doubt(),
            ));
        }
        Ok(())
    }

    /// Fails if so many tests were left out for one solution that the `counted` ones mean too little.
    pub fn require_enough<'c>(
        &self,
        counted: impl Iterator<Item = &'c Case>,
        left_out: &[&Case],
    ) -> Result<()> {
        let is_usual = |case: &Case| !case.is_hard() || !self.may_leave_out();
        // A proven fault of a reference on one test says nothing against the others.
        let is_unanswered = |case: &Case| {
            matches!(
                self.vetted.peek(&case.key()),
                Some(Soundness::Unanswered(_))
            )
        };
        let doubtful = left_out
            .iter()
            .filter(|case| is_usual(case) && !is_unanswered(case))
            .count();
        if doubtful > counted.filter(|case| is_usual(case)).count() {
            return Err(Error::problem(
                &self.helpers.problem.folder,
                message::most_tests_in_doubt(),
            ));
        }
        self.require_mostly_sound()
    }

    fn unsound(&self, case: &Case, why: Message) -> Error {
        Error::problem(
            &self.helpers.problem.folder,
            message::unsound_test(&case.name, described(case, why)),
        )
    }

    fn invalidity(&self, case: &Case) -> Result<Option<Message>> {
        Ok(validate(self.helpers, case)?
            .map(|objection| message::invalid_input(objection.validator, objection.message)))
    }

    fn soundness(&self, case: &Case) -> Result<Soundness> {
        if case.provenance.is_trusted() {
            return Ok(Soundness::Sound(case.vote.unwrap_or(Headroom::AMPLE)));
        }
        self.vetted.try_get(case.key(), || {
            if self.policy == CachePolicy::Off {
                self.vet(case)
            } else {
                self.vet_once(case)
            }
        })
    }

    /// Vets a test unless the cache says that it was found sound by the same programs.
    fn vet_once(&self, case: &Case) -> Result<Soundness> {
        let (helpers, cache) = (self.helpers, self.helpers.session.cache);
        let validators = helpers
            .problem
            .validators
            .iter()
            .map(|source| helpers.get(source));
        let programs = validators.chain(
            helpers
                .problem
                .references
                .iter()
                .map(|source| helpers.reference(source)),
        );
        let programs =
            programs.map(|built| Ok(catch_problem(built)?.ok().map(|program| program.key)));
        let key = Key::of(&(
            "sound",
            self.tests.rules_key,
            programs.collect::<Result<Vec<_>>>()?,
            case.key(),
            case.vote,
        ));
        if self.policy == CachePolicy::Reuse && cache.get::<()>(key).is_some() {
            return Ok(Soundness::Sound(Headroom::AMPLE));
        }
        let soundness = self.vet(case)?;
        if matches!(soundness, Soundness::Sound(Headroom::AMPLE)) {
            cache.put(key, &())?;
        }
        Ok(soundness)
    }

    /// Checks that the validators accept the input, and that the references stand behind its answer.
    fn vet(&self, case: &Case) -> Result<Soundness> {
        match catch_problem(self.invalidity(case))? {
            // With no reference, an answer that was not voted on is one that people wrote.
            Ok(None) if self.helpers.problem.is_voted() => {
                Ok(Soundness::Sound(case.vote.unwrap_or(Headroom::AMPLE)))
            }
            Ok(None) => references::consult(self.helpers, self.tests, case),
            Ok(Some(why)) => Ok(Soundness::Doubtful(why)),
            // A validator that builds may still be unable to cope with sizes that nobody tried.
            Err(fault)
                if case.is_hard()
                    && self
                        .helpers
                        .problem
                        .validators
                        .iter()
                        .all(|it| self.helpers.get(it).is_ok()) =>
            {
                Ok(Soundness::Doubtful(message::at(
                    names::of_file(&fault.path),
                    fault.why,
                )))
            }
            Err(fault) => Err(Error::Problem(fault)),
        }
    }
}

/// Returns a doubt about a test together with what its input is, if we made that.
fn described(case: &Case, why: Message) -> Message {
    case.description
        .as_ref()
        .map_or_else(|| why.clone(), |input| message::with_input(&why, input))
}
