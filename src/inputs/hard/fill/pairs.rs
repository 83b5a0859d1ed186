//! Fills two numbers that go together on each line: the ends of an edge or a range, or a point.

use std::collections::HashSet;

use super::list::{Filled, ValueList};
use super::{graphs, sequences};
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::constraint::{Constraint, PairRule};
use crate::inputs::hard::model::InputModel;
use crate::inputs::hard::plan::{Meaning, SiteId};
use crate::inputs::hard::random::Random;
use crate::inputs::hard::run_log::{CallSite, Kind, RunLog};
use crate::inputs::hard::spec::Shape;

/// In a graph with more vertices than this, only the first so many have edges.
const MAX_VERTICES: i64 = 4_000_000;
/// How often a pair that breaks its rule is moved. The distance doubles each time, up to 2^62.
const MAX_MOVES: u32 = 63;

type NumberPair = [i64; 2];

/// The first and the second number of each pair.
pub struct PairColumns {
    pub first: Vec<i64>,
    pub second: Vec<i64>,
    /// The call site that reads the second numbers.
    pub partner: SiteId,
}

/// Returns the list of numbers that is read right after `site`, with one number for each of its
/// own.
pub fn partner_of<'a>(
    model: &InputModel,
    log: &'a RunLog,
    site: &CallSite,
) -> Option<&'a CallSite> {
    let index = log.sites.iter().position(|other| other.id == site.id)?;
    let next = log.sites.get(index + 1)?;

    let are_numbers = site.kind == Kind::Number && next.kind == Kind::Number;
    let is_list = model.meaning_of(model.field(next.id)?) == Meaning::Element;
    let is_beside = next.count == site.count
        && next.first_line == site.first_line
        && next.stretches.len() == site.stretches.len();
    if are_numbers && is_list && is_beside {
        Some(next)
    } else {
        None
    }
}

/// Fills a list together with its partner, if the two belong together.
///
/// `has_graph` says whether earlier pairs may have been a graph, and is set if these may be one.
pub fn fill(list: &mut ValueList, has_graph: &mut bool) -> Option<Filled<PairColumns>> {
    let pairing = Pairing::of(list)?;
    let has_pair_shape = pairing.can_have(list.shape, *has_graph);
    *has_graph |= pairing.are_indexes;

    let mut columns = PairColumns {
        first: Vec::new(),
        second: Vec::new(),
        partner: pairing.partner.id,
    };
    let mut has_shape = has_pair_shape || list.shape == Shape::Random;

    for (index, stretch) in list.stretches().into_iter().enumerate() {
        let count = stretch.count;
        let bounds = pairing.bounds(list, index);
        let random = &mut list.random;

        let mut pairs = if has_pair_shape && list.shape == Shape::Widest {
            vec![[bounds[0].low, bounds[1].high]; count]
        } else if has_pair_shape {
            draw_edges(count, bounds, list.shape, pairing.rule, random)
        } else if pairing.must_be_graph() {
            draw_edges(count, bounds, Shape::Random, pairing.rule, random)
        } else if pairing.are_indexes {
            draw_points(count, bounds, Shape::Random, pairing.rule, random).values
        } else {
            // These numbers are quantities, so they can have the same shape as any other list.
            let points = draw_points(count, bounds, list.shape, pairing.rule, random);
            has_shape |= points.has_shape && !pairing.is_ordered;
            points.values
        };

        // In `l = readInt(1, n); r = readInt(l, n)`, the bounds alone put each pair in order.
        let partner = pairing.partner;
        let is_bounded_by_first = partner.varies && partner.stretches[index].low > bounds[0].low;
        if pairing.is_ordered || is_bounded_by_first {
            for pair in &mut pairs {
                pair.sort_unstable();
            }
        }
        columns.first.extend(pairs.iter().map(|pair| pair[0]));
        columns.second.extend(pairs.iter().map(|pair| pair[1]));
    }
    Some(Filled {
        values: columns,
        has_shape,
    })
}

/// How a list and its partner belong together.
struct Pairing<'a> {
    partner: &'a CallSite,
    /// The strongest rule that was learnt for the pairs.
    rule: Option<PairRule>,
    is_ordered: bool,
    /// Whether both numbers seem to be indexes below one size, as vertices are.
    are_indexes: bool,
}

impl<'a> Pairing<'a> {
    /// Returns `None` if the list has no partner, or if the two are better filled one by one.
    fn of(list: &ValueList<'a>) -> Option<Self> {
        let partner = partner_of(list.model, list.layout, list.site)?;
        let mut rule = None;
        for constraint in list.constraints() {
            if let Constraint::Pairs(learnt) = *constraint {
                rule = rule.max(Some(learnt));
            }
        }
        let is_ordered = list.has(&Constraint::OrderedPairs);
        let shares_bounds = partner.varies || list.site.first_bounds() == partner.first_bounds();
        let are_indexes = !list.field.has_fixed_bounds && shares_bounds;

        let has_pair_constraint = rule.is_some() || is_ordered;
        if !has_pair_constraint && (!are_indexes || has_own_constraints(list, partner)) {
            return None;
        }
        Some(Self {
            partner,
            rule,
            is_ordered,
            are_indexes,
        })
    }

    fn must_be_graph(&self) -> bool {
        self.rule >= Some(PairRule::SimpleGraph)
    }

    /// Returns whether `shape` is one for pairs, and these pairs can have it.
    fn can_have(&self, shape: Shape, follows_graph: bool) -> bool {
        if shape == Shape::Widest {
            return self.rule <= Some(PairRule::Unequal);
        }

        if shape == Shape::Parallel && self.rule > Some(PairRule::Unequal) {
            return false;
        }

        // Pairs that follow a graph are mostly queries about it.
        let may_be_graph = self.must_be_graph() || !follows_graph;
        shape.is_for_pairs()
            && self.are_indexes
            && may_be_graph
            && self.rule != Some(PairRule::Distinct)
    }

    /// Returns the bounds of the first and of the second number in one stretch.
    fn bounds(&self, list: &ValueList, stretch_index: usize) -> [Bounds; 2] {
        let first = list.bounds(stretch_index);
        let mut second = self.partner.stretches[stretch_index].bounds();
        if self.partner.varies || self.are_indexes {
            second = Bounds::new(first.low, first.high.max(second.high));
        }
        [first, second]
    }
}

/// Returns whether either list has a constraint that filling them as pairs would ignore.
fn has_own_constraints(list: &ValueList, partner: &CallSite) -> bool {
    let has_only_bounds = list
        .constraints()
        .all(|constraint| matches!(constraint, Constraint::Within(_) | Constraint::AtMost(_)));
    !has_only_bounds || list.model.constraints_on(partner.id).next().is_some()
}

fn draw_edges(
    count: usize,
    bounds: [Bounds; 2],
    shape: Shape,
    rule: Option<PairRule>,
    random: &mut Random,
) -> Vec<NumberPair> {
    let first_vertex = bounds[0].low;
    let last_vertex = bounds[0].high.max(bounds[1].high);
    let vertex_count = last_vertex
        .saturating_sub(first_vertex)
        .saturating_add(1)
        .min(MAX_VERTICES);

    graphs::draw(vertex_count as u32, count, shape, rule, random)
        .into_iter()
        .map(|edge| edge.map(|vertex| first_vertex + i64::from(vertex)))
        .collect()
}

/// Draws the two numbers of each pair independently, and then moves the pairs that break the rule.
fn draw_points(
    count: usize,
    bounds: [Bounds; 2],
    shape: Shape,
    rule: Option<PairRule>,
    random: &mut Random,
) -> Filled<Vec<NumberPair>> {
    let first = sequences::shaped(count, bounds[0], shape, random);
    let second = sequences::shaped(count, bounds[1], shape, random);
    let mut has_shape = first.has_shape;
    let mut pairs: Vec<NumberPair> = first
        .values
        .into_iter()
        .zip(second.values)
        .map(NumberPair::from)
        .collect();

    // If at least half of all points are needed, a free one is too hard to find by chance.
    let possible_points = bounds[0]
        .value_count()
        .saturating_mul(bounds[1].value_count());
    if rule == Some(PairRule::Distinct) && possible_points <= 2 * count as u64 {
        return Filled {
            values: pick_from_all_points(count, bounds, random),
            has_shape: false,
        };
    }

    let mut seen = HashSet::new();
    for pair in &mut pairs {
        // The first moves are short, so that a cluster of points stays a cluster.
        for moves in 0..MAX_MOVES {
            let is_allowed = match rule {
                Some(PairRule::Distinct) => seen.insert(*pair),
                Some(_) => pair[0] != pair[1],
                None => true,
            };
            if is_allowed {
                break;
            }

            let distance = 1 << moves;
            pair[0] = random.within(bounds[0].near(pair[0], distance));
            pair[1] = random.within(bounds[1].near(pair[1], distance));
            has_shape = false;
        }
    }
    Filled {
        values: pairs,
        has_shape,
    }
}

fn pick_from_all_points(count: usize, bounds: [Bounds; 2], random: &mut Random) -> Vec<NumberPair> {
    let mut points = Vec::new();
    for x in bounds[0].low..=bounds[0].high {
        for y in bounds[1].low..=bounds[1].high {
            points.push([x, y]);
        }
    }
    random.shuffle(&mut points);
    points.into_iter().cycle().take(count).collect()
}
