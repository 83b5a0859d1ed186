//! Prints one board for a seed.
//!
//! Random boards are nearly always easy: about one in a thousand needs 11
//! tilts. So most seeds choose the answer first. One backward search rates every
//! placement of the marbles on a board at once, and the walls are changed until
//! some placement needs that many tilts.

mod board;

use board::{Board, Cell, Direction, Marbles, TILT_LIMIT};
use std::ops::RangeInclusive;

/// The most cells, border included, of a board that counts as small.
const SMALL_AREA: usize = 64;

/// Bounds a climb's time: about how many placements it may rate in all.
const CLIMB_BUDGET: usize = 60_000;

pub fn main() {
    let seed = std::env::args().nth(1).unwrap_or_default();
    let (board, marbles) = generate(&mut Random::new(&seed));
    let cells: Vec<char> = (0..board.walls.len())
        .map(|cell| board.symbol(marbles, cell))
        .collect();
    let rows: Vec<String> = cells.chunks(board.columns).map(String::from_iter).collect();
    println!("{} {}\n{}", rows.len(), board.columns, rows.join("\n"));
}

fn generate(random: &mut Random) -> (Board, Marbles) {
    let tilts = match random.within(0..=19) {
        0..=2 => return scattered(random),
        3..=4 => return lined_up(random),
        5..=10 => random.within(2..=TILT_LIMIT - 1),
        11..=13 => TILT_LIMIT,
        14..=18 => TILT_LIMIT + 1,
        _ => random.within(TILT_LIMIT + 2..=2 * TILT_LIMIT),
    };
    needing(tilts, random)
}

/// Any board, with the marbles anywhere.
fn scattered(random: &mut Random) -> (Board, Marbles) {
    let board = random_board(3, random);
    let marbles = random.pick(&placements(&board));
    (board, marbles)
}

/// A board on which the first tilt can drop both marbles, where there is one.
fn lined_up(random: &mut Random) -> (Board, Marbles) {
    let board = random_board(3, random);
    let all = placements(&board);
    let both_drop = |&marbles: &Marbles| {
        Direction::ALL.into_iter().any(|direction| {
            let next = board.tilt(marbles, direction);
            next.red == board.hole && next.blue == board.hole
        })
    };
    let lined: Vec<Marbles> = all.iter().copied().filter(both_drop).collect();
    let marbles = random.pick(if lined.is_empty() { &all } else { &lined });
    (board, marbles)
}

/// Climbs to a board that needs `target` tilts, or as near as the budget allows.
fn needing(target: usize, random: &mut Random) -> (Board, Marbles) {
    let mut board = random_board(if target < 6 { 4 } else { 6 }, random);
    let (mut tilts, mut starts) = hardest_starts(&board, target);
    let inner = inner_cells(&board);
    for _ in 0..CLIMB_BUDGET / inner.len().pow(2) {
        if tilts == target {
            break;
        }
        let mut changed = board.clone();
        for _ in 0..random.within(1..=2) {
            let cell = random.pick(&inner);
            changed.walls[cell] = !changed.walls[cell];
            if random.within(0..=5) == 0 {
                changed.hole = cell;
            }
        }
        changed.walls[changed.hole] = false;
        let (new_tilts, new_starts) = hardest_starts(&changed, target);
        if new_tilts >= tilts && !new_starts.is_empty() {
            (board, tilts, starts) = (changed, new_tilts, new_starts);
        }
    }
    (board, random.pick(&starts))
}

/// The most tilts, up to `cap`, that any placement needs, and those placements.
/// Where none can win, that is 0 and all of them.
fn hardest_starts(board: &Board, cap: usize) -> (usize, Vec<Marbles>) {
    let all = placements(board);
    let cells = board.walls.len();
    let index = |marbles: Marbles| marbles.red * cells + marbles.blue;

    // The tilts that end in each placement, as linked lists within one vector.
    let mut last_arrival = vec![None; cells * cells];
    let mut arrivals: Vec<(Marbles, Option<usize>)> = Vec::new();
    let mut frontier = Vec::new();
    for &marbles in &all {
        for direction in Direction::ALL {
            let next = board.tilt(marbles, direction);
            if board.is_won(next) {
                frontier.push(marbles);
            } else if board.is_in_play(next) {
                let earlier = last_arrival[index(next)].replace(arrivals.len());
                arrivals.push((marbles, earlier));
            }
        }
    }

    let mut rated = vec![false; cells * cells];
    let mut hardest = (0, all);
    for tilts in 1..=cap {
        frontier.retain(|&marbles| !std::mem::replace(&mut rated[index(marbles)], true));
        if frontier.is_empty() {
            break;
        }
        hardest = (tilts, std::mem::take(&mut frontier));
        for &marbles in &hardest.1 {
            let mut link = last_arrival[index(marbles)];
            while let Some(arrival) = link {
                let (source, earlier) = arrivals[arrival];
                frontier.push(source);
                link = earlier;
            }
        }
    }
    hardest
}

/// Random walls and a hole, with room left for both marbles.
fn random_board(shortest_side: usize, random: &mut Random) -> Board {
    loop {
        let (rows, columns) = random_size(shortest_side, random);
        let mut board = Board {
            columns,
            walls: vec![true; rows * columns],
            hole: 0,
        };
        let wall_percent = random.within(0..=40);
        let mut open = inner_cells(&board);
        open.retain(|_| random.within(1..=100) > wall_percent);
        if open.len() >= 3 {
            for &cell in &open {
                board.walls[cell] = false;
            }
            board.hole = random.pick(&open);
            return board;
        }
    }
}

/// Rows and columns: small half of the time, else large or the largest.
fn random_size(shortest_side: usize, random: &mut Random) -> (usize, usize) {
    let areas = match random.within(0..=5) {
        0..=2 => 0..=SMALL_AREA,
        3..=4 => SMALL_AREA + 1..=100,
        _ => return (10, 10),
    };
    loop {
        let rows = random.within(shortest_side..=10);
        let columns = random.within(shortest_side..=10);
        if areas.contains(&(rows * columns)) {
            return (rows, columns);
        }
    }
}

/// The cells that are not on the border.
fn inner_cells(board: &Board) -> Vec<Cell> {
    let columns = board.columns;
    (columns..board.walls.len() - columns)
        .filter(|cell| (1..columns - 1).contains(&(cell % columns)))
        .collect()
}

/// Every way to put the two marbles on the board.
fn placements(board: &Board) -> Vec<Marbles> {
    let mut free = inner_cells(board);
    free.retain(|&cell| !board.walls[cell] && cell != board.hole);
    free.iter()
        .flat_map(|&red| free.iter().map(move |&blue| Marbles { red, blue }))
        .filter(|marbles| marbles.red != marbles.blue)
        .collect()
}

/// SplitMix64, which gives the same numbers on every platform.
struct Random(u64);

impl Random {
    /// A number seeds it directly; any other text is hashed with FNV-1a.
    fn new(seed: &str) -> Self {
        Self(seed.parse().unwrap_or_else(|_| {
            seed.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
            })
        }))
    }

    fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^= bits >> 31;
        let choices = range.end() - range.start() + 1;
        range.start() + (bits % choices as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.within(0..=items.len() - 1)]
    }
}
