//! Gives verdicts and scores. Nothing here knows which format a problem came from.
//!
//! Every command builds what it needs of this chain, each value from the ones before it:
//!
//! | Value | What it does | Folder |
//! |---|---|---|
//! | [`Session`] | Holds the sandbox, the cache and the builder of one command | |
//! | [`ProblemPrograms`] | Builds and calls one problem's generators, checkers and so on | `programs/` |
//! | [`Judge`] | Gives the verdict on one run | `run/`, `compare/`, `diagnosis/` |
//! | [`Answerer`] | Answers an input, by the reference or by a vote | `answers/` |
//! | [`TestSuite`] | Holds all of the problem's tests, with inputs and answers | `suite/` |
//! | [`Vetter`] | Checks an unreviewed test before a failure on it counts | `vetting/` |
//! | [`Grader`] | Runs a submission on the suite, and adds up its score | `grade/` |

mod answers;
mod case;
mod compare;
mod diagnosis;
mod grade;
mod headroom;
mod programs;
mod run;
mod session;
mod suite;
mod vetting;
mod warnings;

pub use answers::answerer::Answerer;
pub use answers::reference::reference_answer;
pub use case::Case;
pub use compare::checker::check;
pub use compare::checker_call::Ruling;
pub use compare::texts::{first_difference, is_close};
pub use diagnosis::calls::split_driver_error;
pub use grade::batch::{grade, grade_in_course};
pub use grade::constant_output::dominant_answer;
pub use grade::explanation::explain;
pub use grade::failure::failure_of;
pub use grade::follow_up::explain_crash;
pub use grade::forecast::{Forecast, Forecaster, Outlook};
pub use grade::grader::{GradeOptions, Grader, Grading, SubmissionBuild, build_submission};
pub use grade::placement::place_by_samples;
pub use grade::problem_info::problem_info;
pub use grade::result_cache::CachePolicy;
pub use grade::stopping::StopPolicy;
pub use programs::inputs::{generate, input_of, is_valid, validate, validate_with, written_answer};
pub use programs::prepare::Prepared;
pub use programs::problem_programs::ProblemPrograms;
pub use run::attempt::{BuiltSubmission, FallbackUse, JudgedRun};
pub use run::execute::{Run, execute};
pub use run::limits::RunLimits;
pub use run::test_result::TestResult;
pub use run::verdicts::Judge;
pub use session::{Progress, Session};
pub use suite::hard_inputs::{run_logs, with_input_space};
pub use suite::leads::Leads;
pub use suite::plan::{Coverage, Seeds};
pub use suite::test_suite::TestSuite;
pub use vetting::references::defect_of;
pub use vetting::vetter::Vetter;
pub use warnings::Warnings;
