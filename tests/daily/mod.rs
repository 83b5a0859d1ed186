//! A member's daily loop: `new --from` and `run`.

mod extending;
mod pastes;
mod running;
mod watching;
