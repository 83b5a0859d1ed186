//! What one command needs in order to build and run programs.

use super::programs::self_test::SelfTests;
use crate::cache::Cache;
use crate::course::language::Language;
use crate::course::{Course, Source};
use crate::discovery::Voters;
use crate::message::Message;
use crate::program::Builder;
use crate::sandbox::Sandbox;

/// A listener that is told how far the work has come. The judge itself never prints.
pub trait Progress: Sync {
    /// Says that there are this many more pieces of work, such as submissions.
    fn expect(&self, pieces: usize);
    /// Says that this share of one piece is done.
    fn advance(&self, share: f64);
    /// Names the file or the problem in hand.
    fn working_on(&self, name: &str);
    fn status(&self, status: &Message);
    /// Says that a stage of one problem's work begins.
    fn stage(&self, stage: &Message);
}

pub struct Session<'a> {
    pub course: &'a Course,
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub builder: &'a Builder<'a>,
    pub self_tests: SelfTests<'a>,
    pub voters: &'a Voters<'a>,
    pub progress: &'a dyn Progress,
}

impl<'a> Session<'a> {
    pub fn new(
        course: &'a Course,
        sandbox: &'a Sandbox,
        cache: &'a Cache,
        builder: &'a Builder<'a>,
        voters: &'a Voters<'a>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            course,
            sandbox,
            cache,
            builder,
            self_tests: SelfTests::new(builder, sandbox),
            voters,
            progress,
        }
    }

    /// Returns the language of a source. A ready executable or a `#!` script has none.
    pub fn language_of(&self, source: &Source) -> Option<&'a Language> {
        self.course
            .languages
            .named(&source.language)
            .map(AsRef::as_ref)
    }
}
