//! Decides whether an output is right: as text, as a JSON value, or by the problem's checker.

pub mod checker;
pub mod checker_call;
pub mod difference;
mod returned;
pub mod texts;
pub mod values;
