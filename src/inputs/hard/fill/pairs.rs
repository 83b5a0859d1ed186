//! Fills two numbers that go together on each line: the ends of an edge or a range, or a point.

use std::collections::HashSet;

use super::list::ValueList;
use super::sequences;
use crate::inputs::hard::blueprint::Shape;
use crate::inputs::hard::ledger::{Kind, Ledger, Site};
use crate::inputs::hard::model::{Constraint, Model, Pairing};
use crate::inputs::hard::plan::{Meaning, SiteId};
use crate::inputs::hard::random::Random;

/// A graph on more vertices than this uses only the first so many.
const MOST_VERTICES: i64 = 4_000_000;

/// Returns the list whose numbers follow those of `site` one for one.
pub fn partner_of<'a>(model: &Model, survey: &'a Ledger, site: &Site) -> Option<&'a Site> {
    let next = survey
        .sites
        .iter()
        .skip_while(|other| other.id != site.id)
        .nth(1)?;
    let is_list = model
        .field(next.id)
        .is_some_and(|field| model.meaning_of(field) == Meaning::Value);
    let is_beside = next.count == site.count
        && next.first_line == site.first_line
        && next.stretches.len() == site.stretches.len();
    (is_list && is_beside && [site.kind, next.kind] == [Kind::Number; 2]).then_some(next)
}

/// Returns the partner of a list with the numbers of both, if they are filled together, and whether
/// they have the list's shape. Only an input's first graph is given a shape, since later pairs are
/// mostly questions about it.
pub fn columns(
    list: &mut ValueList,
    has_graph: &mut bool,
) -> Option<(SiteId, [Vec<i64>; 2], bool)> {
    let partner = partner_of(list.model, list.survey, list.site)?;
    let pairing = list
        .conditions()
        .filter_map(|it| {
            if let Constraint::Pairs(how) = *it {
                Some(how)
            } else {
                None
            }
        })
        .max();
    let (first, second) = (list.site.stretches[0], partner.stretches[0]);
    let are_places = !list.field.is_fixed
        && (partner.varies || (first.low, first.high) == (second.low, second.high));
    let is_ordered = list.has(&Constraint::Ordered);
    let is_its_own =
        |it: &Constraint| !matches!(it, Constraint::Within(..) | Constraint::AtMost(_));
    let go_apart =
        list.conditions().any(is_its_own) || list.model.conditions_on(partner.id).next().is_some();
    if (go_apart || !are_places) && pairing.is_none() && !is_ordered {
        return None;
    }
    let is_graph = pairing >= Some(Pairing::Simple);
    let takes_shape = match list.shape {
        Shape::Widest => pairing <= Some(Pairing::Different),
        shape => {
            shape.is_of_pairs()
                && are_places
                && (is_graph || !*has_graph)
                && pairing != Some(Pairing::Distinct)
        }
    };
    *has_graph |= are_places;
    let mut columns = [Vec::new(), Vec::new()];
    let mut is_shaped = takes_shape || list.shape == Shape::Random;
    for (index, stretch) in list.stretches() {
        let (low, high) = list.bounds(index, stretch);
        let other = partner.stretches[index];
        let (other_low, other_high) = if partner.varies || are_places {
            (low, high.max(other.high))
        } else {
            (other.low, other.high)
        };
        let random = &mut list.random;
        let mut pairs = if list.shape == Shape::Widest && takes_shape {
            vec![[low, other_high]; stretch.count]
        } else if is_graph || takes_shape {
            let vertices = other_high
                .max(high)
                .saturating_sub(low)
                .saturating_add(1)
                .min(MOST_VERTICES) as u32;
            let shape = if takes_shape {
                list.shape
            } else {
                Shape::Random
            };
            let edges = graph(vertices, stretch.count, shape, pairing, random);
            edges
                .into_iter()
                .map(|edge| edge.map(|end| low + i64::from(end)))
                .collect()
        } else {
            // Ranges and points follow the shape of the other lists only where they are quantities.
            let shape = if are_places {
                Shape::Random
            } else {
                list.shape
            };
            let (pairs, has_shape) = loose(
                [(low, high), (other_low, other_high)],
                stretch.count,
                shape,
                pairing,
                random,
            );
            is_shaped |= has_shape && !are_places && !is_ordered;
            pairs
        };
        if is_ordered || (partner.varies && other.low > low) {
            pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        }
        (0..2).for_each(|side| columns[side].extend(pairs.iter().map(|pair| pair[side])));
    }
    Some((partner.id, columns, is_shaped))
}

fn loose(
    bounds: [(i64, i64); 2],
    count: usize,
    shape: Shape,
    pairing: Option<Pairing>,
    random: &mut Random,
) -> (Vec<[i64; 2]>, bool) {
    let [(first, mut is_shaped), (second, _)] =
        bounds.map(|(low, high)| sequences::shaped(count, low, high, shape, random));
    let mut pairs: Vec<[i64; 2]> = first
        .into_iter()
        .zip(second)
        .map(<[i64; 2]>::from)
        .collect();
    let [wide, tall] = bounds.map(|(low, high)| high.abs_diff(low).saturating_add(1));
    if pairing == Some(Pairing::Distinct) && wide.saturating_mul(tall) <= 2 * count as u64 {
        let mut all: Vec<_> = (bounds[0].0..=bounds[0].1)
            .flat_map(|x| (bounds[1].0..=bounds[1].1).map(move |y| [x, y]))
            .collect();
        random.shuffle(&mut all);
        return (all.into_iter().cycle().take(count).collect(), false);
    }
    let mut seen = HashSet::new();
    for pair in &mut pairs {
        // A pair that may not stay moves ever further, so that a cluster stays one.
        for reach in (0..63).map(|power| 1_i64 << power) {
            let is_allowed = match pairing {
                Some(Pairing::Distinct) => seen.insert(*pair),
                Some(_) => pair[0] != pair[1],
                None => true,
            };
            if is_allowed {
                break;
            }
            for (value, (low, high)) in pair.iter_mut().zip(bounds) {
                *value = random.between(
                    value.saturating_sub(reach).max(low),
                    value.saturating_add(reach).min(high),
                );
            }
            is_shaped = false;
        }
    }
    (pairs, is_shaped)
}

/// Returns `count` edges among vertices that are numbered from 0. The graph has no loop or double
/// edge where there are few enough, and is connected where there are enough and that is asked for.
fn graph(
    vertices: u32,
    count: usize,
    shape: Shape,
    pairing: Option<Pairing>,
    random: &mut Random,
) -> Vec<[u32; 2]> {
    let spans = pairing >= Some(Pairing::Connected) || matches!(shape, Shape::Path | Shape::Star);
    let parent = |child: u32| match shape {
        Shape::Path => [child - 1, child],
        Shape::Star => [0, child],
        _ => [random.below(child as usize) as u32, child],
    };
    let mut edges: Vec<[u32; 2]> = (1..if spans { vertices } else { 0 })
        .take(count)
        .map(parent)
        .collect();
    let mut seen: HashSet<[u32; 2]> = edges
        .iter()
        .copied()
        .filter(|_| edges.len() < count)
        .collect();
    let possible = u64::from(vertices) * u64::from(vertices - 1) / 2;
    if shape == Shape::Dense || possible <= 2 * count as u64 {
        let others = (1..vertices)
            .flat_map(|high| (0..high).map(move |low| [low, high]))
            .filter(|edge| !seen.contains(edge));
        let wanted = count - edges.len();
        let mut others: Vec<_> = others
            .take(if shape == Shape::Dense {
                wanted
            } else {
                usize::MAX
            })
            .collect();
        random.shuffle(&mut others);
        edges.extend(others.into_iter().take(wanted));
        // A directed graph may have each edge the other way round too.
        let reversed: Vec<_> = edges
            .iter()
            .map(|&[from, to]| [to, from])
            .take(count - edges.len())
            .collect();
        edges.extend(reversed);
    }
    while edges.len() < count {
        let [from, to] = [0; 2].map(|_| random.below(vertices as usize) as u32);
        if edges.len() as u64 >= possible
            || (from != to && seen.insert([from.min(to), from.max(to)]))
        {
            edges.push([from, to]);
        }
    }
    if shape == Shape::Random && pairing != Some(Pairing::Rooted) && count as u64 <= possible {
        let mut labels = Vec::from_iter(0..vertices);
        random.shuffle(&mut labels);
        for edge in &mut edges {
            *edge = edge.map(|end| labels[end as usize]);
            edge.rotate_left(random.below(2));
        }
        random.shuffle(&mut edges);
    }
    edges
}

#[test]
fn a_graph_is_simple_and_connected_wherever_it_can_be() {
    let random = &mut Random::new(5, 0);
    for (vertices, count) in [
        (1, 2),
        (2, 1),
        (6, 5),
        (6, 15),
        (6, 40),
        (40, 39),
        (40, 100),
        (40, 700),
    ] {
        for shape in [Shape::Random, Shape::Path, Shape::Star, Shape::Dense] {
            let edges = graph(vertices, count, shape, Some(Pairing::Connected), random);
            let simple: HashSet<_> = edges
                .iter()
                .filter(|[a, b]| a != b)
                .map(|&[a, b]| (a.min(b), a.max(b)))
                .collect();
            assert_eq!(
                (edges.len(), simple.len()),
                (count, count.min((vertices * (vertices - 1) / 2) as usize))
            );
            let mut reached = HashSet::from([0]);
            for edge in edges.iter().cycle().take(count * vertices as usize) {
                if edge.iter().any(|end| reached.contains(end)) {
                    reached.extend(edge);
                }
            }
            assert_eq!(reached, (0..vertices).collect(), "{shape:?} {edges:?}");
        }
    }
}
