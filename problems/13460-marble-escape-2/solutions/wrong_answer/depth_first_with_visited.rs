//! Depth-first search with one visited set: a position first reached by a long
//! route is never tried again by a shorter one.

use std::collections::HashSet;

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
        self.search(start, 0, &mut HashSet::new()).unwrap_or(-1)
    }

    fn search(
        &self,
        marbles: (usize, usize),
        tilts: i32,
        visited: &mut HashSet<(usize, usize)>,
    ) -> Option<i32> {
        if self.cells[marbles.1] == b'O' {
            return None;
        }
        if self.cells[marbles.0] == b'O' {
            return Some(tilts);
        }
        if tilts == 10 || !visited.insert(marbles) {
            return None;
        }
        self.steps
            .iter()
            .filter_map(|&step| self.search(self.tilt(marbles, step), tilts + 1, visited))
            .min()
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
