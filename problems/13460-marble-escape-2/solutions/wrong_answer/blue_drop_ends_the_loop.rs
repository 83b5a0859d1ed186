//! When blue drops it skips the remaining directions too: `break` for
//! `continue`.

use std::collections::{HashSet, VecDeque};

/// Walls, the hole and the marbles' starting cells, row by row.
struct Board {
    cells: Vec<u8>,
    /// What a step up, down, left or right adds to a cell's index.
    steps: [isize; 4],
}

pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&str> = input.split_whitespace().skip(2).collect();
    let width = rows[0].len() as isize;
    let cells = rows.concat();
    let start = (cells.find('R').unwrap(), cells.find('B').unwrap());
    let board = Board {
        cells: cells.into_bytes(),
        steps: [-width, width, -1, 1],
    };
    println!("{}", board.solve(start));
}

impl Board {
    fn solve(&self, start: (usize, usize)) -> i32 {
        let mut visited = HashSet::from([start]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((marbles, tilts)) = queue.pop_front() {
            if tilts >= 10 {
                break;
            }
            for step in self.steps {
                let (red, blue) = self.tilt(marbles, step);
                if self.cells[blue] == b'O' {
                    break;
                }
                if self.cells[red] == b'O' {
                    return tilts + 1;
                }
                if visited.insert((red, blue)) {
                    queue.push_back(((red, blue), tilts + 1));
                }
            }
        }
        -1
    }

    fn tilt(&self, (red, blue): (usize, usize), step: isize) -> (usize, usize) {
        let (mut new_red, mut new_blue) = (self.roll(red, step), self.roll(blue, step));
        if new_red == new_blue && self.cells[new_red] != b'O' {
            if red.abs_diff(new_red) > blue.abs_diff(new_blue) {
                new_red = new_red.wrapping_add_signed(-step);
            } else {
                new_blue = new_blue.wrapping_add_signed(-step);
            }
        }
        (new_red, new_blue)
    }

    fn roll(&self, mut cell: usize, step: isize) -> usize {
        while self.cells[cell] != b'O' && self.cells[cell.wrapping_add_signed(step)] != b'#' {
            cell = cell.wrapping_add_signed(step);
        }
        cell
    }
}
