//! Lists the rules that a validator may set for a list, beyond the bounds of each value.

use super::bounds::Bounds;
use super::plan::SiteId;

/// A rule for the values of one call site.
#[derive(Clone, PartialEq)]
pub struct SiteConstraint {
    pub site: SiteId,
    pub constraint: Constraint,
}

/// A symbol in these rules is what a cell of a grid holds: a small number, or a character's code.
#[derive(Clone, Debug, PartialEq)]
pub enum Constraint {
    Distinct,
    Ascending,
    Descending,
    NonZero,
    /// Each number leaves this remainder when it is divided by 2.
    Parity(i64),
    Within(Bounds),
    /// Each number is one of these, which are sorted.
    OneOf(Vec<i64>),
    /// No number is above this size.
    AtMost(SiteId),
    /// Each value also occurs in this earlier list.
    Among(SiteId),
    /// Each number forms a pair with the next one on its line, and the pairs keep this rule.
    Pairs(PairRule),
    /// The first number of each pair is the lower one.
    OrderedPairs,
    /// A grid's outer cells hold this symbol.
    Border(i64),
    /// The first and the last cell hold this symbol.
    FirstAndLast(i64),
    /// Only so many cells hold a symbol.
    SymbolCount {
        symbol: i64,
        quota: Quota,
    },
    /// A square grid is the same on both sides of its diagonal.
    Symmetric,
    /// Each text is as long as this size says.
    LengthIs(SiteId),
    LengthWithin(Bounds),
    /// Each text is made of these characters.
    Letters(Vec<u8>),
    OneOfWords(Vec<String>),
    /// Each text has digits, small letters and capitals where a text in the examples has them.
    LikeExamples,
    /// Each bracket is closed.
    Balanced,
}

/// The rules for pairs, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PairRule {
    /// The two numbers of a pair differ.
    Unequal,
    /// No pair comes twice, as with points.
    Distinct,
    /// The pairs are the edges of a graph with no loop and no double edge.
    SimpleGraph,
    ConnectedGraph,
    /// The graph is connected, and its edges lead away from the first vertex.
    RootedGraph,
}

/// How many cells hold a symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quota {
    Between {
        min: usize,
        max: usize,
    },
    /// This many, or a quarter of the cells if that is fewer.
    Capped(usize),
    /// As many as this size says.
    Size(SiteId),
}

impl Quota {
    pub fn allows_several(self) -> bool {
        !matches!(self, Self::Between { max: ..=1, .. })
    }

    pub const fn exactly(count: usize) -> Self {
        Self::Between {
            min: count,
            max: count,
        }
    }
}

impl Constraint {
    /// Returns the number that this rule uses as a size.
    pub fn size(&self) -> Option<SiteId> {
        match *self {
            Self::AtMost(size) | Self::LengthIs(size) => Some(size),
            Self::SymbolCount {
                quota: Quota::Size(size),
                ..
            } => Some(size),
            _ => None,
        }
    }

    pub fn is_for_grids(&self) -> bool {
        matches!(
            self,
            Self::Border(_) | Self::FirstAndLast(_) | Self::SymbolCount { .. } | Self::Symmetric
        )
    }

    /// Returns whether it leaves no choice of a text's length.
    pub fn fixes_length(&self) -> bool {
        matches!(
            self,
            Self::LengthIs(_) | Self::OneOfWords(_) | Self::LikeExamples
        )
    }
}
