//! `stress`: finding a counterexample, shrinking it, explaining it and saving it.

mod explaining;
mod fixture;
mod properties;
mod saving;
mod search;
mod shapes;
mod slow;
mod stopping;
