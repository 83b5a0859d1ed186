//! Bounded misbehaving programs against each level of the sandbox, as each kind of user.
//!
//! Every test aims only at what it made itself, and shows that it can fail: the escape works at
//! `none`, or the program passes once its limit is raised.

mod builds;
mod faults;
mod files;
mod honest;
mod leftovers;
mod levels;
mod limits;
mod links;
mod neighbours;
mod probe;
mod setting;
mod stage;
mod terminal;
