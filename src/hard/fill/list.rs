//! One list that is to be filled, with all that is known of it.

use crate::hard::blueprint::{Blueprint, Shape};
use crate::hard::ledger::{Ledger, Site, Stretch};
use crate::hard::model::{Constraint, Field, Model};
use crate::hard::{plan::SiteId, random::Random};

/// One list that is to be filled.
pub struct ValueList<'a> {
    pub model: &'a Model,
    pub blueprint: &'a Blueprint,
    pub survey: &'a Ledger,
    pub field: &'a Field,
    pub site: &'a Site,
    pub shape: Shape,
    pub random: Random,
}

impl<'a> ValueList<'a> {
    pub fn conditions(&self) -> impl Iterator<Item = &'a Constraint> + Clone + use<'a> {
        self.model.conditions_on(self.field.id)
    }

    pub fn has(&self, condition: &Constraint) -> bool {
        self.conditions().any(|it| it == condition)
    }

    pub fn stretches(&self) -> impl Iterator<Item = (usize, Stretch)> + use<'a> {
        self.site.stretches.iter().copied().enumerate()
    }

    pub fn size(&self, id: SiteId, stretch: usize) -> Option<i64> {
        self.survey.size_for(id, self.site, stretch)
    }

    /// Returns the bounds of a stretch, with what the conditions take from them.
    pub fn bounds(&self, index: usize, stretch: Stretch) -> (i64, i64) {
        let stated = if self.site.varies {
            (self.field.low.min(stretch.low), self.field.high.max(stretch.high))
        } else {
            (stretch.low, stretch.high)
        };
        let (low, high) = self.conditions().fold(stated, |(low, high), condition| match *condition {
            Constraint::Within(least, most) => (low.max(least), high.min(most)),
            Constraint::AtMost(size) => (low, high.min(self.size(size, index).unwrap_or(high))),
            _ => (low, high),
        });
        (low, high.max(low))
    }
}
