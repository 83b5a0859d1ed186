//! A member's daily loop: `new --from`, `run` and the debug log.

mod extending;
mod logging;
mod pastes;
mod running;
mod watching;
