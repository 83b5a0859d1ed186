//! Turns a spec into the values of a plan.
//!
//! A size or a parameter needs only its target. A list also needs a layout, which is the log of an
//! earlier run and says how long the list is.

mod edits;
pub mod graphs;
mod grids;
mod list;
mod numbers;
mod pairs;
mod parameters;
pub mod sequences;
mod texts;

pub use grids::MAX_SYMBOLS;
use list::{Filled, ValueList};
pub use pairs::partner_of;

use super::constraint::Constraint;
use super::model::{Field, InputModel, Sentinel};
use super::plan::{Entries, PlannedValues, SiteId};
use super::random::Random;
use super::run_log::{CallSite, Kind, RunLog, Stretch};
use super::spec::{InputSpec, Shape};

/// The shapes that the lists of a mixed input choose from. Repeats make a shape more likely.
pub const MIXED_SHAPES: [Shape; 18] = [
    Shape::Random,
    Shape::Random,
    Shape::Few,
    Shape::Few,
    Shape::Few,
    Shape::Highest,
    Shape::Lowest,
    Shape::Extremes,
    Shape::Equal,
    Shape::Ascending,
    Shape::Descending,
    Shape::Distinct,
    Shape::Notable,
    Shape::Notable,
    Shape::Path,
    Shape::Mostly(0),
    Shape::Mostly(1),
    Shape::Periodic,
];
/// How many texts are prepared for a list that is not in the layout.
const ASSUMED_TEXT_COUNT: usize = 97;
/// If such texts may be longer than this, only one is prepared.
const MAX_SHORT_TEXT_LENGTH: i64 = 100;

pub struct FilledSpec {
    pub values: Vec<PlannedValues>,
    pub shapes: ShapeReport,
}

/// Which lists got the spec's shape.
#[derive(Default)]
pub struct ShapeReport {
    pub shaped: Vec<SiteId>,
    pub unshaped_count: usize,
}

pub fn fill(model: &InputModel, spec: &InputSpec, layout: &RunLog) -> FilledSpec {
    let mut filler = Filler {
        model,
        spec,
        layout,
        values: Vec::new(),
        shapes: ShapeReport::default(),
        has_graph: false,
    };
    for (index, field) in model.fields.iter().enumerate() {
        filler.fill_field(field, Random::new(spec.seed, index));
    }

    let mut shapes = filler.shapes;
    // One list alone is opposed to nothing.
    if spec.shape == Shape::Opposed && shapes.shaped.len() < 2 {
        shapes.shaped.clear();
    }

    let values = filler
        .values
        .into_iter()
        .map(|values| edits::apply(spec, values))
        .map(|values| with_sentinel(model, spec.cases, values))
        .collect();
    FilledSpec { values, shapes }
}

struct Filler<'a> {
    model: &'a InputModel,
    spec: &'a InputSpec,
    layout: &'a RunLog,
    values: Vec<PlannedValues>,
    shapes: ShapeReport,
    /// Whether an earlier list of pairs may be a graph.
    has_graph: bool,
}

impl Filler<'_> {
    fn fill_field(&mut self, field: &Field, mut random: Random) {
        // The second list of a pair was filled together with the first.
        if self.values_of(field.id).is_some() {
            return;
        }

        if let Some(values) = parameters::fill(self.model, self.spec, field, &mut random) {
            self.values.push(values);
        } else if let Some(site) = self.layout.site(field.id) {
            self.fill_list(field, site, random);
        } else if field.kind.is_text() {
            self.fill_list(field, &assumed_site(field), random);
        }
    }

    fn fill_list(&mut self, field: &Field, site: &CallSite, mut random: Random) {
        let shape = match self.spec.shape_of(field.id) {
            Shape::Mixed => *random.pick(&MIXED_SHAPES),
            Shape::Opposed if self.shapes.shaped.len().is_multiple_of(2) => Shape::Ascending,
            Shape::Opposed => Shape::Descending,
            shape => shape,
        };
        let mut list = ValueList {
            model: self.model,
            spec: self.spec,
            layout: self.layout,
            field,
            site,
            shape,
            random,
        };

        let filled = self.entries_for(&mut list);
        if filled.has_shape && list.is_fully_planned() {
            self.shapes.shaped.push(field.id);
        } else {
            self.shapes.unshaped_count += 1;
        }
        if let Some(entries) = filled.values {
            self.values.push(PlannedValues::elements(field.id, entries));
        }
    }

    /// Returns a list's entries, or none if the header can draw them by itself. If the list is the
    /// first of a pair, this also stores the values of the second.
    fn entries_for(&mut self, list: &mut ValueList) -> Filled<Option<Entries>> {
        if let Some(source) = self.source_of(list) {
            return Filled {
                values: Some(draw_from(
                    &source.entries,
                    list.site.count,
                    &mut list.random,
                )),
                has_shape: false,
            };
        }
        if list.field.kind != Kind::Number {
            return texts::fill(list).map(|words| Some(Entries::Words(words)));
        }

        let Some(pairs) = pairs::fill(list, &mut self.has_graph) else {
            return numbers::fill(list);
        };
        let second = Entries::Numbers(pairs.values.second);
        self.values
            .push(PlannedValues::elements(pairs.values.partner, second));
        Filled {
            values: Some(Entries::Numbers(pairs.values.first)),
            has_shape: pairs.has_shape,
        }
    }

    /// Returns the values of the earlier list that this one has to choose from, if there is one.
    fn source_of(&self, list: &ValueList) -> Option<&PlannedValues> {
        for constraint in list.constraints() {
            if let Constraint::Among(source) = *constraint {
                return self.values_of(source);
            }
        }
        None
    }

    fn values_of(&self, site: SiteId) -> Option<&PlannedValues> {
        self.values.iter().find(|values| values.site == site)
    }
}

/// Stands in for the call site of a text that is not in the layout.
fn assumed_site(field: &Field) -> CallSite {
    let count = if field.is_once_per_case || field.bounds.high > MAX_SHORT_TEXT_LENGTH {
        1
    } else {
        ASSUMED_TEXT_COUNT
    };
    let stretch = Stretch {
        count,
        lines: count,
        low: field.bounds.low,
        high: field.bounds.high,
        first: field.bounds.low,
    };

    CallSite {
        id: field.id,
        kind: field.kind,
        name: String::new(),
        alphabet: String::new(),
        decimals: 0,
        count,
        first_line: 0,
        varies: false,
        reached_low: false,
        reached_high: false,
        stretches: vec![stretch],
    }
}

fn draw_from(source: &Entries, count: usize, random: &mut Random) -> Entries {
    let mut draw_numbers = |numbers: &[i64]| (0..count).map(|_| *random.pick(numbers)).collect();
    match source {
        Entries::Numbers(numbers) => Entries::Numbers(draw_numbers(numbers)),
        Entries::Fractions(fractions) => Entries::Fractions(draw_numbers(fractions)),
        Entries::Words(words) => {
            let drawn = (0..count).map(|_| words.get(random.below(words.len())));
            Entries::Words(drawn.collect())
        }
    }
}

/// If a call site reads a sentinel, returns one value for each case and then that sentinel.
fn with_sentinel(model: &InputModel, cases: usize, mut values: PlannedValues) -> PlannedValues {
    values.entries = match (&values.entries, model.sentinel(values.site)) {
        (Entries::Numbers(numbers), Some(&Sentinel::Number(sentinel))) => {
            let of_cases = numbers.iter().copied().cycle().take(cases);
            Entries::Numbers(of_cases.chain([sentinel]).collect())
        }
        (Entries::Words(words), Some(Sentinel::Word(sentinel))) => {
            let sentinel = sentinel.as_bytes();
            let of_cases = (0..words.len())
                .map(|index| words.get(index))
                .filter(|&word| word != sentinel)
                .cycle()
                .take(cases);
            Entries::Words(of_cases.chain([sentinel]).collect())
        }
        _ => return values,
    };
    values.repeating_last()
}
