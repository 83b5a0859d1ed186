//! All the inputs that a validator or a function's bounds allow, as a search sees them.

use super::hard::bounds::Bounds;
use super::hard::plan::SiteId;
use super::hard::spec::InputSpec;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::message::Message;

pub trait InputSpace: Sync {
    /// Returns the parts of an input that a spec can change.
    fn parts(&self) -> Vec<InputPart>;
    /// Returns how many cases one input may have.
    fn max_cases(&self) -> usize;
    /// Returns the specs of the large hard tests, with those that `grade` has no room for.
    fn starts(&self) -> Vec<InputSpec>;
    /// Returns the input for a spec, unless no valid one was found.
    fn make(&self, spec: &InputSpec) -> Result<Option<MadeInput>>;
}

#[derive(Clone, Copy)]
pub struct InputPart {
    /// A validator's call site, or the index of a function's argument.
    pub site: SiteId,
    pub kind: PartKind,
}

#[derive(Clone, Copy)]
pub enum PartKind {
    /// It says how many values there are, or how long a text is.
    Size(Bounds),
    /// It is any other number that a case has once.
    Parameter(Bounds),
    /// It is the values of a list, or the letters of a text.
    List,
}

pub struct MadeInput {
    pub input: Blob,
    pub description: Message,
}
