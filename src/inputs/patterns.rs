//! Varies the pattern of an input, and makes it smaller, for the search for slow inputs.
//!
//! A pattern is a spec, so it says how an input is made and not what its values are. That is why one
//! that is slow at a small size can be made again at the full size.

use super::hard::bounds::Bounds;
use super::hard::list_edit::ListEdit;
use super::hard::plan::SiteId;
use super::hard::random::Random;
use super::hard::spec::{InputSpec, Shape, SiteShape, SiteTarget, Target};
use super::hard::standard_specs::{MAX_CASES, SHAPES};
use super::space::{InputPart, InputSpace, MadeInput, PartKind};
use crate::error::Result;

const MAX_CHANGES: usize = 3;
/// A pattern with this many edits of its lists gets no more, since each is applied to every input.
const MAX_EDITS: usize = 200;
/// How many times more cases an input may get in one change.
const CASE_FACTORS: [usize; 4] = [2, 4, 10, 100];
/// A step away from a number is at most its range divided by this.
const STEP_DIVISOR: u64 = 8;
/// The sizes of the cases, where an input has as many as it may.
const SMALL_CASE_SIZE: i64 = 4;

#[derive(Clone)]
pub struct Pattern(InputSpec);

impl Pattern {
    /// Returns its number of cases, if that is more than `grade` would believe a validator for.
    pub fn doubtful_case_count(&self) -> Option<usize> {
        (self.0.cases > MAX_CASES).then_some(self.0.cases)
    }
}

/// How far an input is scaled down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    pub divisor: i64,
    /// No size is made smaller than this.
    pub floor: i64,
}

impl Scale {
    pub const FULL: Self = Self {
        divisor: 1,
        floor: 1,
    };

    fn of(self, size: i64) -> i64 {
        (size / self.divisor).max(size.min(self.floor))
    }
}

pub struct Patterns<'a> {
    space: &'a dyn InputSpace,
    parts: Vec<InputPart>,
}

impl<'a> Patterns<'a> {
    pub fn new(space: &'a dyn InputSpace) -> Self {
        Self {
            space,
            parts: space.parts(),
        }
    }

    /// Returns the patterns of the hard tests, and of as many small cases as there may be.
    pub fn starts(&self) -> Vec<Pattern> {
        let mut specs = self.space.starts();
        if self.space.max_cases() > 1 {
            for parameters in [Target::High, Target::Any] {
                let many_cases = InputSpec {
                    cases: self.space.max_cases(),
                    sizes: Target::Near(SMALL_CASE_SIZE),
                    parameters,
                    ..specs[0].clone()
                };
                specs.insert(1, many_cases);
            }
        }
        specs.into_iter().map(Pattern).collect()
    }

    pub fn make(&self, pattern: &Pattern, scale: Scale) -> Result<Option<MadeInput>> {
        self.space.make(&self.scaled(&pattern.0, scale))
    }

    /// Returns a pattern with a few random changes. The same `seed` and `number` give the same ones.
    pub fn vary(&self, pattern: &Pattern, seed: u64, number: usize) -> Pattern {
        let random = &mut Random::new(seed, number);
        let mut spec = pattern.0.clone();
        for _ in 0..=random.below(MAX_CHANGES) {
            if self.space.max_cases() > 1 && random.one_in(5) {
                self.change_cases(&mut spec, random);
            } else if self.parts.is_empty() || random.one_in(8) {
                spec.seed = random.between(0, i64::MAX) as u64;
            } else {
                let part = *random.pick(&self.parts);
                change_part(&mut spec, part, random);
            }
        }
        Pattern(spec)
    }

    /// Gives an input fewer cases, or more. More cases may be smaller, so that the input still fits.
    fn change_cases(&self, spec: &mut InputSpec, random: &mut Random) {
        let factor = *random.pick(&CASE_FACTORS);
        if random.one_in(4) {
            spec.cases = spec.cases.div_ceil(factor);
            return;
        }
        spec.cases = (spec.cases * factor).min(self.space.max_cases());
        if random.one_in(2) {
            let scale = Scale {
                divisor: factor as i64,
                floor: 1,
            };
            self.scale_sizes(spec, scale);
        }
    }

    /// Scales one thing down: the sizes if they can be, else the cases, else the parameters.
    fn scaled(&self, spec: &InputSpec, scale: Scale) -> InputSpec {
        let mut spec = spec.clone();
        if scale == Scale::FULL {
            return spec;
        }
        let has_more_cases_than_size = self.sizes(&spec).all(|(_, size)| size < spec.cases as i64);
        if spec.cases > 1 && has_more_cases_than_size {
            spec.cases = scale.of(spec.cases as i64) as usize;
        } else if self.sizes(&spec).next().is_some() {
            self.scale_sizes(&mut spec, scale);
        } else {
            for part in &self.parts {
                if let PartKind::Parameter(bounds) = part.kind {
                    let value = usual_value(spec.parameter_target(part.site), bounds);
                    set_target(&mut spec, part.site, Target::Near(scale.of(value)));
                }
            }
        }
        spec
    }

    fn scale_sizes(&self, spec: &mut InputSpec, scale: Scale) {
        let sizes: Vec<_> = self.sizes(spec).collect();
        for (site, size) in sizes {
            if scale.of(size) < size {
                set_target(spec, site, Target::Near(scale.of(size)));
            }
        }
    }

    fn sizes(&self, spec: &InputSpec) -> impl Iterator<Item = (SiteId, i64)> {
        self.parts.iter().filter_map(|part| match part.kind {
            PartKind::Size(bounds) => {
                Some((part.site, usual_value(spec.size_target(part.site), bounds)))
            }
            PartKind::Parameter(_) | PartKind::List => None,
        })
    }
}

fn change_part(spec: &mut InputSpec, part: InputPart, random: &mut Random) {
    let site = part.site;
    match part.kind {
        PartKind::Size(bounds) => {
            let target = other_target(spec.size_target(site), bounds, random);
            set_target(spec, site, target);
        }
        PartKind::Parameter(bounds) => {
            let target = other_target(spec.parameter_target(site), bounds, random);
            set_target(spec, site, target);
        }
        PartKind::List if spec.edits.len() < MAX_EDITS && random.one_in(2) => {
            let edited = (!random.one_in(3)).then_some(site);
            spec.edits.push(ListEdit::random(edited, random));
        }
        PartKind::List => {
            let shapes = [&SHAPES[..], &[Shape::Parallel, Shape::Apart]].concat();
            let shape = *random.pick(&shapes);
            spec.own_shapes.retain(|entry| entry.site != site);
            spec.own_shapes.push(SiteShape { site, shape });
        }
    }
}

/// Returns an end of the range, any value in it, or a value near the present one.
fn other_target(present: Target, bounds: Bounds, random: &mut Random) -> Target {
    match random.below(8) {
        0 => Target::Low,
        1 | 2 => Target::High,
        3 => Target::Near(random.notable(bounds)),
        4 => Target::Near(random.within(bounds)),
        _ => {
            let max_step = (bounds.width() / STEP_DIVISOR).max(1) as i64;
            let step = random.notable(Bounds::new(-max_step, max_step));
            Target::Near(usual_value(present, bounds).saturating_add(step))
        }
    }
}

/// Returns the value that a target gives, or the highest that it may give.
fn usual_value(target: Target, bounds: Bounds) -> i64 {
    match target {
        Target::Low => bounds.low,
        Target::Middle => bounds.low.midpoint(bounds.high),
        Target::High | Target::Any => bounds.high,
        Target::Small(value) | Target::Near(value) => value.clamp(bounds.low, bounds.high),
    }
}

fn set_target(spec: &mut InputSpec, site: SiteId, target: Target) {
    spec.overrides.retain(|entry| entry.site != site);
    spec.overrides.push(SiteTarget { site, target });
}
