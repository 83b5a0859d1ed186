//! Rearranges the values of a list that has been drawn.
//!
//! An edit uses only values that the list already has, so it keeps their bounds. Its places are
//! shares of the list's length, so it does the same to a longer list.

use super::plan::SiteId;
use super::random::Random;

/// A place is a number below this, which stands for the whole length.
const WHOLE_LENGTH: usize = 1 << 24;
/// The shortest stretch is the whole length, halved this many times.
const MAX_HALVINGS: usize = 12;
const MAX_PERIOD: usize = 3;

#[derive(Clone, Copy)]
pub struct ListEdit {
    /// The list that it changes. `None` stands for all lists, which keeps the lines of a table whole.
    site: Option<SiteId>,
    action: EditAction,
    start: usize,
    length: usize,
    /// A second place, from which values are taken.
    source: usize,
}

#[derive(Clone, Copy)]
enum EditAction {
    Reverse,
    /// Exchanges the stretch with the one at the source.
    Swap,
    /// Overwrites the stretch with the one at the source.
    Copy,
    /// Fills the stretch by repeating this many values from the source.
    Repeat(usize),
}

impl ListEdit {
    pub fn random(site: Option<SiteId>, random: &mut Random) -> Self {
        let period = 1 + random.below(MAX_PERIOD);
        let actions = [
            EditAction::Reverse,
            EditAction::Swap,
            EditAction::Copy,
            EditAction::Repeat(1),
            EditAction::Repeat(period),
        ];
        let length = WHOLE_LENGTH >> random.below(MAX_HALVINGS + 1);
        Self {
            site,
            action: *random.pick(&actions),
            start: random.below(WHOLE_LENGTH - length + 1),
            length,
            source: random.below(WHOLE_LENGTH),
        }
    }

    pub fn applies_to(&self, site: SiteId) -> bool {
        self.site.is_none_or(|own| own == site)
    }

    pub fn apply<T: Clone>(&self, values: &mut [T]) {
        let count = values.len();
        if count == 0 {
            return;
        }
        let index_of = |place: usize| place * count / WHOLE_LENGTH;
        let start = index_of(self.start);
        let end = index_of(self.start + self.length).max(start + 1);
        let source = index_of(self.source);

        let period = match self.action {
            EditAction::Reverse => return values[start..end].reverse(),
            EditAction::Repeat(period) => period,
            EditAction::Swap | EditAction::Copy => count,
        };
        for (offset, index) in (start..end).enumerate() {
            let other = (source + offset % period) % count;
            match self.action {
                EditAction::Swap => values.swap(index, other),
                _ => values[index] = values[other].clone(),
            }
        }
    }
}

#[test]
fn an_edit_uses_only_the_values_of_its_list_and_most_edits_change_a_long_one() {
    let random = &mut Random::new(1, 0);
    let mut changes = 0;
    for _ in 0..200 {
        let edit = ListEdit::random(None, random);
        for count in [0, 1, 2, 9, 1000] {
            let before = Vec::from_iter(0..count);
            let mut after = before.clone();
            edit.apply(&mut after);
            assert!(after.iter().all(|value| *value < count));
            if count == 1000 && after != before {
                changes += 1;
            }
        }
    }
    assert!(changes > 150, "{changes}");
}
