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

mod answers;
mod case;
mod compare;
mod grade;
mod headroom;
mod helpers;
mod inputs;
mod result_cache;
mod run;
mod self_test;
mod session;
mod suite;
mod vetting;

pub use answers::reference::{answer, answered};
pub use answers::vote::{electorate, shortfall};
pub use case::Case;
pub use compare::texts::is_close;
pub use grade::batch::grade;
pub use grade::explanation::explain;
pub use grade::follow_up::explain_crash;
pub use grade::forecast::{Forecast, Forecaster, Outlook};
pub use grade::grader::{GradeOptions, Grader, Grading, prepare_submission};
pub use grade::stopping::StopPolicy;
pub use grade::summary::failure_of;
pub use helpers::Helpers;
pub use inputs::{generate, input_of, validate, validate_with, written_answer};
pub use result_cache::CachePolicy;
pub use run::calls::split_complaint;
pub use run::checker::check;
pub use run::checker_call::Ruling;
pub use run::execute::{Run, run};
pub use run::fallback::Fallback;
pub use run::limits::RunLimits;
pub use run::prepare::Prepared;
pub use run::test_result::TestResult;
pub use run::verdicts::{judge, run_and_judge};
pub use session::{Progress, Session};
pub use suite::hard_inputs::ledgers;
pub use suite::test_set::{Coverage, TestSet, input_named};
pub use vetting::references::defect_of;
pub use vetting::vetter::Vetter;
