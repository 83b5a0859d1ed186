//! Runs one solution on a list of tests, spread over the cores.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::result_cache::ResultCache;
use super::stopping::{StopPolicy, Stopping};
use crate::course::Group;
use crate::error::{Blame, Error, Result};
use crate::judge::case::Case;
use crate::judge::programs::prepare::Prepared;
use crate::judge::run::limits::RunLimits;
use crate::judge::run::test_result::TestResult;
use crate::judge::run::verdicts::Judge;
use crate::judge::vetting::vetter::Vetter;
use crate::message;
use crate::text::names;
use crate::threads::memo::lock;
use crate::verdict::Verdict;

/// A test with one solution's result on it.
pub struct Tested<'a> {
    pub case: &'a Case,
    pub result: TestResult,
}

pub struct TestRunner<'a> {
    pub judge: &'a Judge<'a>,
    pub vetter: &'a Vetter<'a>,
    pub cache: &'a ResultCache<'a>,
    pub solution: &'a Prepared,
    pub limits: RunLimits,
    /// How much of one submission's progress all of the tests together stand for.
    pub progress_share: f64,
}

impl TestRunner<'_> {
    /// Returns a result for each test, or `None` for one that does not count because it is in doubt.
    pub fn run_all(
        &self,
        cases: &[Case],
        stop_policy: StopPolicy,
        scoring: Option<&Group>,
    ) -> Result<Vec<Option<TestResult>>> {
        let progress = self.judge.programs.session.progress;
        let test_names = cases.iter().map(|case| case.name.as_str());
        let stopping = Mutex::new(Stopping::new(stop_policy, test_names, scoring));
        let results = Mutex::new(vec![Ok(None); cases.len()]);
        let next_index = AtomicUsize::new(0);

        // Each thread takes the next test in order, so that a failure stops the later ones early.
        let work = |_thread| loop {
            let index = next_index.fetch_add(1, Relaxed);
            let Some(case) = cases.get(index) else {
                return Ok(());
            };
            if !lock(&stopping).skips(index) {
                let result = self.cache.get_or_run(case, || self.run_one(case))?;
                let confirmed = self.confirm(case, result);
                match &confirmed {
                    Ok(Some(result)) => lock(&stopping).record(index, result.verdict),
                    Err(Error::Interrupted) => return Err(Error::Interrupted),
                    _ => {}
                }
                lock(&results)[index] = confirmed;
            }
            progress.advance(self.progress_share / cases.len() as f64);
        };
        let threads = 0..rayon::current_num_threads();
        threads.into_par_iter().with_max_len(1).try_for_each(work)?;

        // A test may have run before an earlier failure became known. It is skipped all the same,
        // error or not, so that nothing depends on `-j`.
        let stopping = lock(&stopping);
        let mut results = std::mem::take(&mut *lock(&results));
        for (index, result) in results.iter_mut().enumerate() {
            if stopping.skips(index) {
                *result = Ok(Some(TestResult::unmeasured(Verdict::Skip)));
            }
        }
        results.into_iter().collect()
    }

    /// Runs one test. A fault of the machine or the problem becomes a judge error on that test.
    fn run_one(&self, case: &Case) -> Result<TestResult> {
        match self.judge.run_and_judge(self.solution, case, self.limits) {
            Ok(result) => Ok(result.without_output()),
            Err(Error::Machine(why)) => Ok(TestResult::judge_error(
                Blame::Machine,
                message::judge_error(why),
            )),
            Err(Error::Problem(fault)) => {
                let file = names::shown(&fault.path, &self.judge.programs.session.course.root);
                let why = message::judge_error(message::at(file, fault.why));
                Ok(TestResult::judge_error(Blame::Problem, why))
            }
            Err(other) => Err(other),
        }
    }

    /// Returns the result if it counts, which a failure does only once its test has been vetted.
    fn confirm(&self, case: &Case, result: TestResult) -> Result<Option<TestResult>> {
        // A failure of the machine says nothing of the test, and a judge error in one of the
        // course's own problems has to be fixed.
        let stands_anyway = result.blame() == Some(Blame::Machine)
            || (result.verdict == Verdict::Je && !self.vetter.may_leave_out());
        let needs_vetting = result.verdict.is_failure() && !stands_anyway;
        if needs_vetting && !self.vetter.confirms(case, result.verdict)? {
            return Ok(None);
        }
        Ok(Some(result))
    }
}
