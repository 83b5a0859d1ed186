//! A line of a statement or of a file of bounds, and what came of reading it.

#[derive(Clone, Debug)]
pub struct BoundLine {
    pub text: String,
    pub reading: Reading,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// It means these clauses. With none, it sets no condition on the arguments.
    Understood(Vec<String>),
    NotUnderstood,
    /// As it was read, the example with this number does not keep it.
    Contradicted(usize),
}
