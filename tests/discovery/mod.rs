//! Which files are submissions, whose they are, and for which problem.

mod committed;
mod members;
mod problems;
mod tree;
