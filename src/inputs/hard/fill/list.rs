//! One list that is to be filled, with all that is known of it.

use crate::inputs::hard::blueprint::{Blueprint, Shape};
use crate::inputs::hard::ledger::{Ledger, Site, Stretch};
use crate::inputs::hard::model::{Constraint, Field, Model};
use crate::inputs::hard::plan::SiteId;
use crate::inputs::hard::random::Random;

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
        // The tapes of a huge input start again at their ends, which keeps them small.
        let share = (self.most_values() as f64 / self.survey.steps as f64).min(1.0);
        let cut = move |stretch: &Stretch| Stretch {
            count: (stretch.count as f64 * share).ceil() as usize,
            ..*stretch
        };
        self.site.stretches.iter().map(cut).enumerate()
    }

    /// Returns whether its tape has a value for each read.
    pub fn is_whole(&self) -> bool {
        self.survey.steps <= self.most_values()
    }

    /// Returns how many values an input's tapes may have. Those that share a line are held twice while they are made.
    fn most_values(&self) -> u64 {
        let lines = self.site.stretches[0].lines;
        if lines > 1
            && lines == self.site.stretches[0].count
            && self.site.count * 2 <= self.survey.steps as usize
        {
            3_000_000
        } else {
            5_000_000
        }
    }

    pub fn size(&self, id: SiteId, stretch: usize) -> Option<i64> {
        self.survey.size_for(id, self.site, stretch)
    }

    /// Returns the bounds of a stretch, with what the conditions take from them.
    pub fn bounds(&self, index: usize, stretch: Stretch) -> (i64, i64) {
        let stated = if self.site.varies {
            (
                self.field.low.min(stretch.low),
                self.field.high.max(stretch.high),
            )
        } else {
            (stretch.low, stretch.high)
        };
        let (low, high) =
            self.conditions()
                .fold(stated, |(low, high), condition| match *condition {
                    Constraint::Within(least, most) => (low.max(least), high.min(most)),
                    Constraint::AtMost(size) => {
                        (low, high.min(self.size(size, index).unwrap_or(high)))
                    }
                    _ => (low, high),
                });
        (low, high.max(low))
    }
}
