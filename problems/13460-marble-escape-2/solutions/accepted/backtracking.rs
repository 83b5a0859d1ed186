//! Backtracking over the sequences of at most 10 tilts, with no visited set.
//! The marbles creep one cell at a time until neither can move.

const LIMIT: u32 = 10;

/// A marble's row and column, or `None` once it has dropped.
type Marble = Option<(usize, usize)>;

pub fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input
        .split_whitespace()
        .skip(2)
        .map(str::as_bytes)
        .collect();
    let locate = |symbol: u8| {
        grid.iter()
            .enumerate()
            .find_map(|(row, cells)| Some((row, cells.iter().position(|&cell| cell == symbol)?)))
    };
    let mut best = LIMIT + 1;
    backtrack(&grid, locate(b'R'), locate(b'B'), 0, &mut best);
    if best <= LIMIT {
        println!("{best}");
    } else {
        println!("-1");
    }
}

/// Lowers `best` to the shortest win that continues the `tilts` made so far.
fn backtrack(grid: &[&[u8]], red: Marble, blue: Marble, tilts: u32, best: &mut u32) {
    if tilts >= *best || blue.is_none() {
        return;
    }
    if red.is_none() {
        *best = tilts;
        return;
    }
    for slope in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        let (mut new_red, mut new_blue) = (red, blue);
        while creep(grid, &mut new_red, new_blue, slope)
            || creep(grid, &mut new_blue, new_red, slope)
        {}
        if (new_red, new_blue) != (red, blue) {
            backtrack(grid, new_red, new_blue, tilts + 1, best);
        }
    }
}

/// Moves `marble` one cell down the slope if it can, and says whether it did.
fn creep(grid: &[&[u8]], marble: &mut Marble, other: Marble, slope: (isize, isize)) -> bool {
    let Some((row, column)) = *marble else {
        return false;
    };
    let row = row.wrapping_add_signed(slope.0);
    let column = column.wrapping_add_signed(slope.1);
    if grid[row][column] == b'#' || other == Some((row, column)) {
        return false;
    }
    *marble = (grid[row][column] != b'O').then_some((row, column));
    true
}
