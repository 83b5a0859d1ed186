//! With no setting and no flag, nothing leaks, nothing is lost, and no score is unearned.

mod earlier_files;
mod scores;
mod secrets;
mod verdicts;
