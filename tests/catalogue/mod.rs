//! Grading on a catalogue in the testcase-ac layout, and programs as members really commit them.

mod allowances;
mod doubt;
mod fixture;
mod local_files;
mod lookup;
mod mending;
mod preview;
mod prospects;
mod siblings;
mod tests;
mod unusable;
mod voting;
mod voting_property;
