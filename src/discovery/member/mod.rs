//! Tells which member each file belongs to: by `submissions/<member>/`, by the settings, or else by
//! a guess.

mod guess;
mod infer;
mod layout;
pub mod links;
mod matcher;
pub mod mix_ups;
mod person;
mod rules;
mod tree;

pub use guess::Guess;
pub use matcher::MemberMatcher;
pub use rules::MemberRule;
