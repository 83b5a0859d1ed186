//! Pairs the items of an expected and an actual list with the fewest edits.

/// One of the two lists.
#[derive(Clone, Copy)]
pub struct Extent {
    pub length: usize,
    /// Whether the real list goes on past `length`.
    pub is_cut: bool,
}

/// The indexes of two items that stand side by side. One is missing where the other has no partner.
#[derive(Clone, Copy)]
pub struct Pair {
    pub expected: Option<usize>,
    pub actual: Option<usize>,
}

/// Pairs the items so that the fewest are changed, added or lost. Past the end of a list that is cut,
/// the other list's items are left out, since they may well have partners.
pub fn align(
    expected: Extent,
    actual: Extent,
    are_same: impl Fn(usize, usize) -> bool,
) -> Vec<Pair> {
    // `costs[i][j]` is the number of edits from `expected[i..]` to `actual[j..]`.
    let mut costs = vec![vec![0; actual.length + 1]; expected.length + 1];
    let cost_if_paired = |costs: &[Vec<usize>], i: usize, j: usize| {
        costs[i + 1][j + 1] + usize::from(!are_same(i, j))
    };
    for i in (0..=expected.length).rev() {
        for j in (0..=actual.length).rev() {
            costs[i][j] = if i == expected.length {
                if expected.is_cut {
                    0
                } else {
                    actual.length - j
                }
            } else if j == actual.length {
                if actual.is_cut {
                    0
                } else {
                    expected.length - i
                }
            } else {
                let cost_if_unpaired = costs[i + 1][j].min(costs[i][j + 1]) + 1;
                cost_if_paired(&costs, i, j).min(cost_if_unpaired)
            };
        }
    }

    let mut pairs = Vec::new();
    let mut i = 0;
    let mut j = 0;
    while i < expected.length && j < actual.length {
        if costs[i][j] == cost_if_paired(&costs, i, j) {
            pairs.push(Pair {
                expected: Some(i),
                actual: Some(j),
            });
            i += 1;
            j += 1;
        } else if costs[i][j] == costs[i + 1][j] + 1 {
            pairs.push(Pair::only_expected(i));
            i += 1;
        } else {
            pairs.push(Pair::only_actual(j));
            j += 1;
        }
    }

    // At most one list has items left.
    if !actual.is_cut {
        pairs.extend((i..expected.length).map(Pair::only_expected));
    }
    if !expected.is_cut {
        pairs.extend((j..actual.length).map(Pair::only_actual));
    }
    pairs
}

impl Pair {
    fn only_expected(index: usize) -> Self {
        Self {
            expected: Some(index),
            actual: None,
        }
    }

    fn only_actual(index: usize) -> Self {
        Self {
            expected: None,
            actual: Some(index),
        }
    }
}
