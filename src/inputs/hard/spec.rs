//! Describes what one hard input should be like, in terms that fit any problem.

use super::bounds::Bounds;
use super::list_edit::ListEdit;
use super::plan::SiteId;
use super::random::Random;

#[derive(Clone)]
pub struct InputSpec {
    pub seed: u64,
    pub cases: usize,
    /// The target of each size, and of each text's length.
    pub sizes: Target,
    /// The target of each parameter that is not a size.
    pub parameters: Target,
    /// The call sites that have a target of their own. The first entry for a call site counts.
    pub overrides: Vec<SiteTarget>,
    pub caps: Vec<SizeCap>,
    pub shape: Shape,
    /// The lists that have a shape of their own. The first entry for a call site counts.
    pub own_shapes: Vec<SiteShape>,
    /// What is done to the lists after they have been drawn, in order.
    pub edits: Vec<ListEdit>,
}

/// Where in its range a number should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Low,
    Middle,
    High,
    /// Anywhere, but often next to a bound or a round number.
    Any,
    /// At most this far from 0, or from the bound that is nearest to 0.
    Small(i64),
    /// As near to this value as the bounds allow.
    Near(i64),
}

#[derive(Clone, Copy)]
pub struct SiteTarget {
    pub site: SiteId,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub struct SiteShape {
    pub site: SiteId,
    pub shape: Shape,
}

/// Holds a size below its bound, because no larger input could be generated.
#[derive(Clone, Copy)]
pub struct SizeCap {
    pub site: SiteId,
    pub max: i64,
}

/// How the values of lists are arranged. A list that cannot have the shape is random.
///
/// Tests are named after these variants, so renaming one renames its test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Random,
    Highest,
    Lowest,
    /// Each value is either the lowest or the highest.
    Extremes,
    Equal,
    Ascending,
    Descending,
    /// One list rises and the next falls, so that no item beats another in both.
    Opposed,
    Distinct,
    /// A few small values, each many times.
    Few,
    /// Values of all magnitudes.
    Notable,
    Periodic,
    /// A list that rises and falls again, or a palindrome.
    Mirrored,
    Path,
    Star,
    /// A graph whose edges are among as few vertices as possible.
    Dense,
    /// Pairs that reach from one end of their range to the other.
    Widest,
    /// A graph with very many edges between the same few vertices, each lighter than the last.
    Parallel,
    /// An open grid with as many of each counted symbol as are allowed, at opposite ends.
    Apart,
    /// A grid whose cells all hold the symbol with this index.
    Filled(usize),
    /// A filled grid with one cell of each other symbol.
    Lone(usize),
    /// A filled grid in which some cells are random.
    Mostly(usize),
    /// One corridor of the symbol with this index, which winds through the whole grid.
    Winding(usize),
    /// Each list has a shape of its own.
    Mixed,
}

impl InputSpec {
    /// Returns the spec of an input with one case.
    pub fn new(seed: u64, sizes: Target, parameters: Target, shape: Shape) -> Self {
        Self {
            seed,
            cases: 1,
            sizes,
            parameters,
            overrides: Vec::new(),
            caps: Vec::new(),
            shape,
            own_shapes: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub fn shape_of(&self, site: SiteId) -> Shape {
        let own = self.own_shapes.iter().find(|entry| entry.site == site);
        own.map_or(self.shape, |entry| entry.shape)
    }

    pub fn edits_of(&self, site: SiteId) -> impl Iterator<Item = &ListEdit> {
        self.edits.iter().filter(move |edit| edit.applies_to(site))
    }

    /// Returns whether one shape describes all of its lists.
    pub fn has_one_shape(&self) -> bool {
        self.own_shapes.is_empty() && self.edits.is_empty()
    }

    pub fn size_target(&self, site: SiteId) -> Target {
        self.override_for(site).unwrap_or(self.sizes)
    }

    pub fn parameter_target(&self, site: SiteId) -> Target {
        self.override_for(site).unwrap_or(self.parameters)
    }

    fn override_for(&self, site: SiteId) -> Option<Target> {
        let entry = self.overrides.iter().find(|entry| entry.site == site)?;
        Some(entry.target)
    }

    /// Returns the cap on a size, or `i64::MAX` if it has none.
    pub fn cap_of(&self, site: SiteId) -> i64 {
        match self.caps.iter().find(|cap| cap.site == site) {
            Some(cap) => cap.max,
            None => i64::MAX,
        }
    }
}

impl SiteTarget {
    pub fn near(site: SiteId, value: i64) -> Self {
        Self {
            site,
            target: Target::Near(value),
        }
    }
}

impl Target {
    /// Returns a number within the bounds that meets this target.
    pub fn choose(self, bounds: Bounds, random: &mut Random) -> i64 {
        let bounds = bounds.non_empty();
        let Bounds { low, high } = bounds;
        match self {
            Self::Low => low,
            Self::Middle => low.midpoint(high),
            Self::High => high,
            Self::Any => random.notable(bounds),
            Self::Small(distance) => random.within(bounds.near(0.clamp(low, high), distance)),
            Self::Near(value) => value.clamp(low, high),
        }
    }
}

impl Shape {
    pub fn is_for_grids(self) -> bool {
        matches!(
            self,
            Self::Apart | Self::Filled(_) | Self::Lone(_) | Self::Mostly(_) | Self::Winding(_)
        )
    }

    pub fn is_for_pairs(self) -> bool {
        matches!(
            self,
            Self::Path | Self::Star | Self::Dense | Self::Widest | Self::Parallel
        )
    }

    /// Returns the shape's part of a test's name, such as `path` or `filled-0`.
    pub fn name(self) -> String {
        format!("{self:?}")
            .to_lowercase()
            .replace('(', "-")
            .replace(')', "")
    }
}
