//! Gathers all that is known about one list that is to be filled.

use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::constraint::Constraint;
use crate::inputs::hard::model::{Field, InputModel};
use crate::inputs::hard::plan::SiteId;
use crate::inputs::hard::random::Random;
use crate::inputs::hard::run_log::{CallSite, RunLog, Stretch};
use crate::inputs::hard::spec::{InputSpec, Shape};

/// How many values a plan may hold. In a larger input, each list's values repeat.
const MAX_PLANNED_VALUES: u64 = 5_000_000;
/// The limit is lower for columns of a table, which are in memory twice while they are filled.
const MAX_PLANNED_VALUES_IN_COLUMNS: u64 = 3_000_000;

/// The values for a list, and whether they have the shape that was asked for.
pub struct Filled<T> {
    pub values: T,
    pub has_shape: bool,
}

impl<T> Filled<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Filled<U> {
        Filled {
            values: convert(self.values),
            has_shape: self.has_shape,
        }
    }
}

pub struct ValueList<'a> {
    pub model: &'a InputModel,
    pub spec: &'a InputSpec,
    pub layout: &'a RunLog,
    pub field: &'a Field,
    pub site: &'a CallSite,
    pub shape: Shape,
    pub random: Random,
}

impl<'a> ValueList<'a> {
    pub fn constraints(&self) -> impl Iterator<Item = &'a Constraint> + use<'a> {
        self.model.constraints_on(self.field.id)
    }

    pub fn has(&self, wanted: &Constraint) -> bool {
        self.constraints().any(|constraint| constraint == wanted)
    }

    /// Returns the stretches to fill. If the input has too many values, each is cut by the same
    /// ratio.
    pub fn stretches(&self) -> Vec<Stretch> {
        let ratio = (self.max_planned_values() as f64 / self.layout.steps as f64).min(1.0);
        let mut stretches = self.site.stretches.clone();
        for stretch in &mut stretches {
            stretch.count = (stretch.count as f64 * ratio).ceil() as usize;
        }
        stretches
    }

    /// Returns whether the plan has a value for each read, so that none repeat.
    pub fn is_fully_planned(&self) -> bool {
        self.layout.steps <= self.max_planned_values()
    }

    fn max_planned_values(&self) -> u64 {
        let stretch = self.site.stretches[0];
        let has_one_value_per_line = stretch.lines > 1 && stretch.lines == stretch.count;
        let may_share_lines = self.site.count * 2 <= self.layout.steps as usize;
        if has_one_value_per_line && may_share_lines {
            MAX_PLANNED_VALUES_IN_COLUMNS
        } else {
            MAX_PLANNED_VALUES
        }
    }

    /// Returns the value that a size has during one of this list's stretches.
    pub fn size(&self, size: SiteId, stretch_index: usize) -> Option<i64> {
        self.layout.size_for(size, self.site, stretch_index)
    }

    /// Returns the bounds of a stretch, narrowed by the constraints.
    pub fn bounds(&self, stretch_index: usize) -> Bounds {
        let mut bounds = self.site.stretches[stretch_index].bounds();
        if self.site.varies {
            bounds = bounds.union(self.field.bounds);
        }

        for constraint in self.constraints() {
            match *constraint {
                Constraint::Within(learnt) => {
                    bounds.low = bounds.low.max(learnt.low);
                    bounds.high = bounds.high.min(learnt.high);
                }
                Constraint::AtMost(size) => {
                    if let Some(size) = self.size(size, stretch_index) {
                        bounds.high = bounds.high.min(size);
                    }
                }
                _ => {}
            }
        }
        bounds.non_empty()
    }
}
