//! The moves are counted in one byte, which wraps after 255.

use std::collections::{HashSet, VecDeque};

/// The centre's row and column, and whether the log is vertical.
type Log = (i32, i32, bool);

fn cells((row, col, vertical): Log) -> [(i32, i32); 3] {
    [-1, 0, 1].map(|i| {
        if vertical {
            (row + i, col)
        } else {
            (row, col + i)
        }
    })
}

pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input
        .split_whitespace()
        .skip(1)
        .map(str::as_bytes)
        .collect();
    let size = grid.len() as i32;
    let at = |(row, col): (i32, i32)| grid.get(row as usize)?.get(col as usize).copied();
    let open = |cell| at(cell).is_some_and(|symbol| symbol != b'1');
    let [start, target] = [b'B', b'E'].map(|mark| {
        (0..size * size)
            .flat_map(|i| [(i / size, i % size, false), (i / size, i % size, true)])
            .find(|&log| cells(log).map(at) == [Some(mark); 3])
            .unwrap()
    });

    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0_u8)]);
    while let Some((log, moves)) = queue.pop_front() {
        if log == target {
            println!("{moves}");
            return;
        }
        let (row, col, vertical) = log;
        let mut options: Vec<Log> = [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .map(|(down, right)| (row + down, col + right, vertical))
            .filter(|&next| cells(next).into_iter().all(open))
            .collect();
        if (0..9).all(|i| open((row + i / 3 - 1, col + i % 3 - 1))) {
            options.push((row, col, !vertical));
        }
        for next in options {
            if seen.insert(next) {
                queue.push_back((next, moves.wrapping_add(1)));
            }
        }
    }
    println!("0");
}
