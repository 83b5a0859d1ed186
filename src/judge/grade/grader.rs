//! Grades one submission: builds it, runs it on the suite, and describes how it did.

use serde::Serialize;

use super::explanation::explain;
use super::failure::{ShownFailures, failure_of};
use super::follow_up::{self, if_possible};
use super::result_cache::{CachePolicy, ResultCache};
use super::stopping::StopPolicy;
use super::test_runner::{TestRunner, Tested};
use super::{grounds, leads, notes, summary};
use crate::cache::Key;
use crate::course::Group;
use crate::discovery::Submission;
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::gradebook::{Basis, Failure, SubmissionResult};
use crate::judge::answers::answerer::Answerer;
use crate::judge::answers::dissent::Contender;
use crate::judge::case::Case;
use crate::judge::diagnosis::hints;
use crate::judge::programs::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::run::attempt::{AttemptResult, BuiltSubmission, FallbackUse, Variant};
use crate::judge::run::execute::transcribe;
use crate::judge::run::test_result::TestResult;
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::subtasks;
use crate::judge::suite::test_suite::TestSuite;
use crate::judge::vetting::examples;
use crate::judge::vetting::vetter::Vetter;
use crate::judge::warnings::Warnings;
use crate::message::{self, Message};
use crate::program::CompileError;
use crate::source;
use crate::text::names;
use crate::text::units::{KIB, millis};
use crate::verdict::Verdict;

/// The problem's `explain` program is asked about a failing input of up to this many bytes.
const MAX_EXPLAINED_SIZE: u64 = 256;

#[derive(Clone, Copy, Serialize)]
pub struct GradeOptions {
    pub stop_policy: StopPolicy,
    /// It changes no result, so the shards of one job may differ in it.
    #[serde(skip)]
    pub cache_policy: CachePolicy,
    /// Whether the hard tests are left out.
    pub is_quick: bool,
    /// Whether the scores become grades.
    pub gives_grades: bool,
}

/// What came of grading a submission.
pub enum Grading {
    Done(Box<SubmissionResult>),
    /// A tool of this name, which its language needs, is not installed.
    MissingTool(String),
}

/// What came of building a submission.
pub enum SubmissionBuild<'a> {
    Ready(BuiltSubmission<'a>),
    /// This is its result: a compile error, or a judge error if the machine failed.
    Failed(Box<SubmissionResult>),
    MissingTool(String),
}

/// Builds a submission. If that fails, its result counts the `cases` as not passed.
pub fn build_submission<'a>(
    programs: &'a ProblemPrograms<'a>,
    submission: &'a Submission,
    cases: &[Case],
) -> Result<SubmissionBuild<'a>> {
    let source = &submission.source;
    let blank = || summary::blank_result(programs.problem, submission, cases);
    let result = match prepare(
        programs.session,
        programs.problem,
        source,
        Purpose::Submission,
    ) {
        Ok(Preparation::Ready(solution)) => {
            return Ok(SubmissionBuild::Ready(BuiltSubmission::new(
                programs, submission, solution,
            )));
        }
        Ok(Preparation::MissingTool(tool)) => return Ok(SubmissionBuild::MissingTool(tool)),
        Ok(Preparation::Rejected(error)) => {
            let language = programs.session.language_of(source);
            let mut result = blank();
            if let CompileError::Refused(output) = &error
                && let Some(language) = language
            {
                result
                    .notes
                    .extend(hints::on_compile_error(source, language, output));
            }
            result.notes.extend(submission.doubt.clone());
            summary::compile_error(result, &source.name, language, error)
        }
        Err(Error::Machine(why)) => summary::machine_error(blank(), why),
        Err(other) => return Err(other),
    };
    Ok(SubmissionBuild::Failed(Box::new(result)))
}

/// A submission's result on the whole suite in one language.
struct SuiteResult {
    result: SubmissionResult,
    /// The failed tests that might pass on the language's fallback.
    for_fallback: Vec<(Case, Verdict)>,
}

impl AttemptResult for SuiteResult {
    fn verdict(&self) -> Verdict {
        self.result.verdict
    }

    fn may_pass_on_fallback(&self) -> bool {
        !self.for_fallback.is_empty()
    }

    /// The better result counts. After a judge error nobody knows which that is, so the error does.
    fn gives_way_to(&self, fallback: &Self) -> bool {
        let other = &fallback.result;
        other.score > self.result.score || other.verdict == Verdict::Ac || other.has_judge_error()
    }
}

/// A problem that is ready for submissions.
pub struct Grader<'a> {
    pub programs: &'a ProblemPrograms<'a>,
    judge: Judge<'a>,
    vetter: Vetter<'a>,
    suite: &'a TestSuite,
    warnings: &'a Warnings,
    options: GradeOptions,
}

impl<'a> Grader<'a> {
    pub fn new(
        answerer: &'a Answerer<'a>,
        suite: &'a TestSuite,
        warnings: &'a Warnings,
        options: GradeOptions,
    ) -> Self {
        Self {
            programs: answerer.programs,
            judge: Judge::new(answerer.programs),
            vetter: Vetter::new(answerer, suite, warnings, options.cache_policy),
            suite,
            warnings,
            options,
        }
    }

    /// Fails if the reference or a generator is broken in a way that shows without any submission.
    pub fn check_problem(&self) -> Result<()> {
        let problem = self.programs.problem;
        let tests = problem.tests_with_seeds(problem.generated_tests);
        let has_made_inputs = self.suite.has_hard_tests() || !self.suite.leads.cases.is_empty();
        if tests.iter().any(|test| test.answer.is_none()) || has_made_inputs {
            self.vetter.check_reference_on_samples()?;
        }
        if problem.has_unchecked_samples {
            examples::check_accepted_solutions(&self.judge, self.suite)?;
        }
        self.vetter.validate_generated()
    }

    /// Grades a submission. A failure of the machine becomes its judge error. Any other error means
    /// that its file cannot be used, or that the problem cannot confirm its failure.
    pub fn grade(&self, submission: &Submission) -> Result<Grading> {
        let progress = self.programs.session.progress;
        progress.working_on(&submission.path);
        let built = match build_submission(self.programs, submission, &self.suite.cases)? {
            SubmissionBuild::Ready(built) => built,
            SubmissionBuild::Failed(result) => {
                progress.advance(1.0);
                return Ok(Grading::Done(result));
            }
            SubmissionBuild::MissingTool(tool) => {
                progress.advance(1.0);
                return Ok(Grading::MissingTool(tool));
            }
        };
        let result = match self.best_result(&built) {
            Ok(result) => result,
            Err(Error::Machine(why)) => summary::machine_error(self.blank_result(submission), why),
            Err(other) => return Err(other),
        };
        Ok(Grading::Done(Box::new(result)))
    }

    fn blank_result(&self, submission: &Submission) -> SubmissionResult {
        summary::blank_result(self.programs.problem, submission, &self.suite.cases)
    }

    /// Returns a submission's result in its own language, or in the fallback if that is better.
    fn best_result(&self, built: &BuiltSubmission) -> Result<SubmissionResult> {
        let attempt = built.attempt(|variant| self.run_suite(built.submission, variant))?;
        let SuiteResult {
            mut result,
            for_fallback,
        } = attempt.result;
        match attempt.fallback {
            FallbackUse::NotNeeded => {}
            FallbackUse::Lacking => {
                let note = follow_up::on_pypy(
                    &self.judge,
                    self.suite,
                    &built.submission.source,
                    &for_fallback,
                );
                result.notes.extend(if_possible(note)?);
            }
            FallbackUse::Failed(note) => result.notes.push(note),
            FallbackUse::Counted(note) => {
                result.notes.insert(0, note);
                result.language.clone_from(&attempt.variant.source.language);
            }
        }
        Ok(result)
    }

    fn run_suite(&self, submission: &Submission, variant: &Variant) -> Result<SuiteResult> {
        let solution = &variant.solution;
        let cases = self.suite.cases_for(solution);
        let (mut tests, left_out) = self.run_tests(variant, &cases)?;
        if tests.iter().all(|test| test.result.verdict == Verdict::Ac) {
            tests.extend(self.unsettled_test(submission, variant)?);
        }
        let scoring = self.scoring_without(&left_out)?;

        let shown = ShownFailures::among(&tests);
        let first_failure = tests
            .iter()
            .position(|test| test.result.verdict.is_failure());
        for (index, test) in tests.iter_mut().enumerate() {
            if first_failure == Some(index) || shown.contains(index) {
                follow_up::explain_crash(
                    self.programs,
                    &variant.source,
                    test.case,
                    &mut test.result,
                )?;
            }
        }

        let mut result = self.blank_result(submission);
        let limits = self.suite.limits(self.programs.problem, solution).judged;
        result.time_limit_ms = millis(limits.time);
        result.memory_limit_kib = limits.memory / KIB;
        summary::add_tests(&mut result, &tests, scoring.as_ref());
        if let Some(index) = shown.smallest {
            result.failure = Some(self.describe_failure(solution, &tests[index])?);
        }
        if let Some(index) = shown.sample {
            result.sample_failure = Some(self.describe_failure(solution, &tests[index])?);
        }
        let notes = self.notes(submission, variant, &tests, scoring.as_ref(), &result)?;
        result.notes.extend(notes);
        // A saved solution that is graded against itself has really been tested on the samples alone.
        let problem = self.programs.problem;
        if problem.rests_on_members_files
            && result.basis == Basis::Generated
            && problem.is_only_reference(&solution.path)
        {
            result.basis = Basis::Samples;
        }
        result.fails_published_tests = grounds::fails_only_published(self.programs.problem, &tests);
        result.unsettled = grounds::why_unsettled(self.programs.problem, &tests);
        if !left_out.is_empty() {
            result
                .notes
                .push(message::doubtful_tests_not_counted(left_out.len()));
        }

        let for_fallback = tests
            .iter()
            .filter(|test| test.result.may_pass_on_fallback(result.time_limit_ms))
            .map(|test| (test.case.clone(), test.result.verdict))
            .collect();
        Ok(SuiteResult {
            result,
            for_fallback,
        })
    }

    /// Returns the results of the tests that count, and the tests that are left out as doubtful.
    fn run_tests<'c>(
        &self,
        variant: &Variant,
        cases: &'c [Case],
    ) -> Result<(Vec<Tested<'c>>, Vec<&'c Case>)> {
        let problem = self.programs.problem;
        let cache = self.programs.session.cache;
        let solution = &variant.solution;
        let limits = self.suite.limits(problem, solution);
        // Without the id, two problems with equal rules would overwrite each other's results.
        let key = Key::of(&(
            "results",
            self.suite.rules_key,
            &problem.id,
            solution.key,
            &solution.name,
        ));
        let result_cache =
            ResultCache::open(cache, key, self.options.cache_policy, limits.judged.time);
        let runner = TestRunner {
            judge: &self.judge,
            vetter: &self.vetter,
            cache: &result_cache,
            solution,
            limits,
            // The first run has already counted the whole submission as done.
            progress_share: if variant.is_fallback { 0.0 } else { 1.0 },
        };
        let results = runner.run_all(cases, self.options.stop_policy, self.suite.scoring.as_ref());
        // The results are saved after an interrupt too, so that the next grading goes on from here.
        if let Err(Error::Machine(why)) = result_cache.save(cases) {
            self.warnings.add_fault(Diagnostic::new(cache.root(), why));
        }

        let mut counted = Vec::new();
        let mut left_out = Vec::new();
        for (case, result) in cases.iter().zip(results?) {
            match result {
                Some(result) => counted.push(Tested { case, result }),
                None => left_out.push(case),
            }
        }
        let cached = counted.iter().filter(|test| test.result.is_cached).count();
        tracing::debug!(
            file = ?names::shown(&solution.path, &self.programs.session.course.root),
            tests = cases.len(),
            cached,
            left_out = left_out.len(),
            "ran the tests"
        );
        if !left_out.is_empty() {
            let counted_cases: Vec<_> = counted.iter().map(|test| test.case).collect();
            self.vetter
                .require_enough_tests(&counted_cases, &left_out)?;
        }
        Ok((counted, left_out))
    }

    /// Returns a test without a majority on which the program disagrees with all the other members.
    /// That is no pass and no proven failure, so it is a judge error.
    fn unsettled_test(
        &self,
        submission: &Submission,
        variant: &Variant,
    ) -> Result<Option<Tested<'a>>> {
        let Some(vote) = &self.suite.vote else {
            return Ok(None);
        };
        let family = variant.solution.language().map(|language| language.family);
        let contender = Contender {
            program: &variant.solution,
            member: submission.member.as_deref(),
            fingerprint: source::fingerprint(&variant.source, family.unwrap_or_default()),
        };
        let lone_test = contender.first_lone_test(self.programs, &vote.undecided)?;
        Ok(lone_test.map(|test| Tested {
            case: &test.case,
            result: TestResult::judge_error(
                Blame::Problem,
                message::judge_error(message::stands_alone()),
            ),
        }))
    }

    /// Returns the problem's groups without the tests that were left out for one solution.
    fn scoring_without(&self, left_out: &[&Case]) -> Result<Option<Group>> {
        let Some(mut root) = self.suite.scoring.clone() else {
            return Ok(None);
        };
        let names: Vec<_> = left_out.iter().map(|case| case.name.as_str()).collect();
        subtasks::remove_tests(self.programs.problem, &mut root, &names)?;
        Ok(Some(root))
    }

    fn describe_failure(&self, solution: &Prepared, test: &Tested) -> Result<Failure> {
        let problem = self.programs.problem;
        let verdict = test.result.verdict;
        let mut failure = failure_of(problem, test.case, &test.result)?;
        if problem.interactor.is_some() && verdict != Verdict::Je {
            let limits = self.suite.limits(problem, solution);
            failure.conversation = Some(if_possible(transcribe(
                self.programs,
                solution,
                test.case,
                limits,
            ))?);
        }
        if verdict == Verdict::Wa && test.case.size <= MAX_EXPLAINED_SIZE {
            failure.explanations = explain(self.programs, self.warnings, test.case)?;
        }
        Ok(failure)
    }

    fn notes(
        &self,
        submission: &Submission,
        variant: &Variant,
        tests: &[Tested],
        scoring: Option<&Group>,
        result: &SubmissionResult,
    ) -> Result<Vec<Message>> {
        let solution = &variant.solution;
        let mut notes = Vec::new();
        notes.extend(if_possible(follow_up::on_local_input(
            &self.judge,
            self.suite,
            solution,
            tests,
        ))?);
        notes.extend(notes::on_first_failure(self.programs, variant, tests));
        notes.extend(notes::on_score(tests, scoring, self.options.stop_policy));
        if result.failure.is_some() {
            notes.extend(submission.doubt.clone());
            notes.extend(grounds::of_failure(self.programs.problem, tests));
        }
        let on_speed = follow_up::on_speed(self.programs, self.suite, solution, tests);
        let on_speed = if_possible(on_speed)?;
        let limit = self
            .suite
            .limits(self.programs.problem, solution)
            .judged
            .time;
        let is_close = tests.iter().any(|test| test.result.is_close_to(limit));
        let is_slow_pass = on_speed.is_some() || (result.verdict == Verdict::Ac && is_close);
        notes.extend(on_speed);
        if is_slow_pass && self.programs.problem.can_vary_inputs() {
            notes.push(message::try_stress_slow());
        }

        if result.verdict == Verdict::Ac {
            if self.programs.problem.secret_tests_follow {
                notes.push(message::secret_tests_follow());
            }
            notes.extend(if_possible(leads::notes(
                &self.judge,
                &self.vetter,
                self.suite,
                solution,
            ))?);
        }

        // The author of one of the course's own problems is told of this instead.
        if self.vetter.may_leave_out()
            && self.programs.problem.reversible_validator.is_some()
            && result.is_weak_pass()
            && let Some(why) = &self.suite.why_no_hard_tests
        {
            notes.push(message::no_hard_tests(why));
        }
        if let Some(vote) = &self.suite.vote {
            let mut shown_failures = result.failure.iter().chain(&result.sample_failure);
            notes.extend(vote.notes(shown_failures.any(|failure| failure.voted)));
        }
        Ok(notes)
    }
}
