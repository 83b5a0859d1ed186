//! Bellman-Ford relaxation backwards from the target, with no queue, centre or orientation.
//!
//! A log is a 1×3 or 3×1 rectangle. Two logs are one move apart when one is the other shifted
//! by a cell, or when they cross in the middle. Either move is legal exactly when the rectangle
//! that bounds both logs holds no tree.

use std::collections::BTreeMap;

/// Top, left, bottom and right, all included.
type Rectangle = [usize; 4];

fn bounding(a: Rectangle, b: Rectangle) -> Rectangle {
    [
        a[0].min(b[0]),
        a[1].min(b[1]),
        a[2].max(b[2]),
        a[3].max(b[3]),
    ]
}

pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&str> = input.split_whitespace().skip(1).collect();
    let size = grid.len();
    let corners = || (0..size).flat_map(|top| (0..size).map(move |left| (top, left)));
    let is_clear = |[top, left, bottom, right]: Rectangle| {
        bottom < size
            && right < size
            && (top..=bottom).all(|row| !grid[row][left..=right].contains('1'))
    };

    let mut numbers = BTreeMap::new();
    let mut number = |log: Rectangle| {
        let unused = numbers.len();
        *numbers.entry(log).or_insert(unused)
    };
    let [start, target] = [b'B', b'E'].map(|mark| {
        let marked = corners().filter(|&(row, col)| grid[row].as_bytes()[col] == mark);
        let cells = marked.map(|(row, col)| [row, col, row, col]);
        number(cells.reduce(bounding).unwrap())
    });
    let mut edges = Vec::new();
    for (top, left) in corners() {
        let wide = |down, right| [top + down, left + right, top + down, left + right + 2];
        let tall = |down, right| [top + down, left + right, top + down + 2, left + right];
        for (one, other) in [
            (wide(0, 0), wide(0, 1)),
            (wide(0, 0), wide(1, 0)),
            (tall(0, 0), tall(0, 1)),
            (tall(0, 0), tall(1, 0)),
            (wide(1, 0), tall(0, 1)),
        ] {
            if is_clear(bounding(one, other)) {
                edges.push((number(one), number(other)));
            }
        }
    }

    let mut moves = vec![u32::MAX; numbers.len()];
    moves[target] = 0;
    loop {
        let before = moves.clone();
        for &(one, other) in &edges {
            moves[one] = moves[one].min(moves[other].saturating_add(1));
            moves[other] = moves[other].min(moves[one].saturating_add(1));
        }
        if moves == before {
            break;
        }
    }
    println!(
        "{}",
        if moves[start] == u32::MAX {
            0
        } else {
            moves[start]
        }
    );
}
