//! A member's daily loop: `new --from` and `run`.

#[path = "../support/mod.rs"]
mod support;

mod extending;
mod pastes;
mod running;
mod watching;
