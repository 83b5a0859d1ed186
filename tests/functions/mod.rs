//! Functions from Programmers and LeetCode are graded with no set-up. The statements are made up.

mod calling;
pub mod fixture;
mod made_inputs;
mod pastes;
mod saved;
mod ways_out;
