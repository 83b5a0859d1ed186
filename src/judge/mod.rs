//! Gives verdicts. Every command takes the same four steps, and only these:
//!
//! ```text
//! prepare: source → Prepared        run:   Prepared, Case → Run (facts, and no verdict)
//! answer:  Case → its answer        judge: Run, Case → TestResult
//! ```
//!
//! What they work on comes in stages, each made from the one before: a [`Session`], a problem's
//! [`Helpers`], its [`TestSet`], and a [`Grader`] for its submissions. Nothing here knows which format
//! a problem came from; all differences are in its rules. `docs/code.md` has the whole design.

mod answer;
mod ballots;
mod batch;
mod blame;
mod calls;
mod case;
mod checker;
mod checker_call;
mod compare;
mod crash;
mod difference;
mod explanation;
mod fallback;
mod fit;
mod follow_up;
mod forecast;
mod grader;
mod hard_inputs;
mod hard_tests;
mod helpers;
mod hints;
mod inputs;
mod limits;
mod making;
mod notes;
mod overflow;
mod prepare;
mod references;
mod result_cache;
mod run;
mod sanitizer;
mod scoring;
mod self_test;
mod session;
mod stopping;
mod subtasks;
mod summary;
mod tally;
mod test_result;
mod test_set;
mod time_limit;
mod values;
mod verdicts;
mod vetting;
mod vote;

pub use answer::{answer, answered};
pub use batch::grade;
pub use calls::split_complaint;
pub use case::Case;
pub use checker::check;
pub use checker_call::Ruling;
pub use compare::is_close;
pub use explanation::explain;
pub use fallback::Fallback;
pub use follow_up::explain_crash;
pub use forecast::{Forecast, Forecaster, Outlook};
pub use grader::{GradeOptions, Grader, Grading, prepare_submission};
pub use hard_inputs::ledgers;
pub use helpers::Helpers;
pub use inputs::{generate, input_of, validate, validate_with, written_answer};
pub use limits::RunLimits;
pub use prepare::Prepared;
pub use references::defect_of;
pub use result_cache::CachePolicy;
pub use run::{Run, run};
pub use session::{Progress, Session};
pub use stopping::StopPolicy;
pub use summary::failure_of;
pub use test_result::TestResult;
pub use test_set::{Coverage, TestSet, input_named};
pub use verdicts::{judge, run_and_judge};
pub use vetting::Vetter;
pub use vote::{electorate, shortfall};
