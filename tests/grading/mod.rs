//! Grading from end to end: languages, sources, problems, what is printed, `regen` and `verify`.

mod bad_input;
mod built_in;
mod checkers;
mod comparison;
mod helpers;
mod json;
mod language_rows;
mod lookup;
mod options;
mod regen;
mod source_forms;
mod terminal;
mod test_files;
mod verdicts;
mod verify;
mod windows;
