//! Remembers what discovery found, so that one command never searches for the same files twice.

use std::sync::Arc;

use super::found::Discovery;
use super::selection::Selection;
use super::stages::{ClassFacts, discover};
use crate::course::Course;
use crate::error::Result;
use crate::log;
use crate::threads::memo::Memo;

pub struct Finder<'a> {
    pub course: &'a Course,
    facts: ClassFacts<'a>,
    found: Memo<Selection, Arc<Discovery>>,
}

impl<'a> Finder<'a> {
    pub fn new(course: &'a Course) -> Self {
        Self::for_class(course, ClassFacts::default())
    }

    pub fn for_class(course: &'a Course, facts: ClassFacts<'a>) -> Self {
        Self {
            course,
            facts,
            found: Memo::default(),
        }
    }

    pub fn find(&self, selection: &Selection) -> Result<Arc<Discovery>> {
        self.found.try_get(selection.clone(), || {
            let found = log::timed("discovery", &selection.paths, || {
                discover(self.course, selection, self.facts)
            })?;
            Ok(Arc::new(found))
        })
    }
}
