//! Prints one valid input for the seed in the first argument.
//!
//! Random woods are mostly trivial or impossible, so most boards are built around a route:
//! grown until it is long, walled in until every cell of it matters, or cut by one tree.

mod board;

use board::{Board, Cell, Log, Move};

pub fn main() {
    let text = std::env::args().nth(1).unwrap_or_default();
    let seed = text.parse().unwrap_or_else(|_| hash(&text));
    print!("{}", generate(&mut Random(seed)));
}

fn generate(random: &mut Random) -> Board {
    if random.percent(5) {
        return around_one_tree(random);
    }
    let size = match random.between(0, 19) {
        0..=10 => random.between(4, 8),
        11..=15 => random.between(9, 16),
        16 => random.between(17, 49),
        _ => 50,
    };
    let mut board = match random.between(0, 9) {
        0 => return scattered(size, random),
        1..=4 if size > 16 => serpentine(size, random),
        1..=3 => with_reachable_target(size, random),
        _ => grown(size, random),
    };
    if random.percent(35) {
        wall_in_route(&mut board, random);
    }
    if random.percent(35) {
        cut_route(&mut board, random);
    }
    reoriented(&board, random)
}

/// The log, the target and the trees, all at random.
fn scattered(size: i32, random: &mut Random) -> Board {
    let start = random.log(size);
    let mut target = random.log(size);
    while overlap(start, target) {
        target = random.log(size);
    }
    let mut board = Board::new(size, start, target);
    let density = random.pick(&[0, 2, 5, 10, 15, 20, 30]);
    for cell in board::cells(size) {
        board.set_tree(cell, random.percent(density));
    }
    board
}

/// A random wood whose target is reachable if anything is, and often only by a final turn.
fn with_reachable_target(size: i32, random: &mut Random) -> Board {
    let mut board = scattered(size, random);
    let mut targets = reachable_targets(&board);
    if random.percent(50) {
        targets.retain(|&log| board.allows(log, Move::Turn));
    }
    if !targets.is_empty() {
        board.target = random.pick(&targets);
    }
    board
}

/// A clearing with one tree right between the log and the target, so that routes pass on both
/// sides of it and meet again. Searches that mark too much as visited lose the shorter one.
fn around_one_tree(random: &mut Random) -> Board {
    let size = random.between(7, 8);
    let [start, target] = [random.between(0, 1), size - random.between(1, 2)].map(|col| Log {
        row: random.between(2, size - 3),
        col,
        vertical: true,
    });
    let mut board = Board::new(size, start, target);
    let tree = (random.between(2, size - 3), random.between(2, size - 3));
    board.set_tree(tree, true);
    reoriented(&board, random)
}

/// Hill-climbs towards a long route with many turns, by planting and felling single trees.
fn grown(size: i32, random: &mut Random) -> Board {
    let turn_bonus = random.pick(&[0, 2, 6]);
    let mut best = scattered(size, random);
    let mut best_score = aim_far(&mut best, turn_bonus);
    let rounds = (25_000 / (size * size)).min(random.between(20, 400));
    for _ in 0..rounds {
        let mut board = best.clone();
        for _ in 0..random.between(1, 2 + size / 4) {
            let cell = (random.between(0, size - 1), random.between(0, size - 1));
            board.set_tree(cell, board.is_open(cell));
        }
        let score = aim_far(&mut board, turn_bonus);
        if score >= best_score {
            (best, best_score) = (board, score);
        }
    }
    best
}

/// Moves the target as far away as the log can get, and scores the route to it.
fn aim_far(board: &mut Board, turn_bonus: usize) -> usize {
    let search = board.search();
    let mut farthest_first = search.reached.iter().rev();
    if let Some(&log) = farthest_first.find(|&&log| !overlap(log, board.start)) {
        board.target = log;
    }
    let path = search.path_to(board.target).unwrap_or_default();
    path.len() + turn_bonus * path.iter().filter(|&&step| step == Move::Turn).count()
}

/// Lanes joined at alternate ends; the narrowest take over 1,000 moves on the largest board.
fn serpentine(size: i32, random: &mut Random) -> Board {
    let start = Log {
        row: 0,
        col: 1,
        vertical: false,
    };
    let mut board = Board::new(size, start, Log { col: 4, ..start });
    let pitch = random.pick(&[2, 2, 3, 4, 5]);
    for (row, col) in board::cells(size) {
        let exits_right = row / pitch % 2 == 0;
        let in_gap = if exits_right {
            col >= size - 3
        } else {
            col < 3
        };
        board.set_tree((row, col), row % pitch == pitch - 1 && !in_gap);
    }
    aim_far(&mut board, 0);
    board
}

/// Plants trees on some or all of the cells that one shortest route does not need.
fn wall_in_route(board: &mut Board, random: &mut Random) {
    let route = route_cells(board);
    let density = random.pick(&[30, 60, 100]);
    for cell in board::cells(board.size) {
        if random.percent(density) {
            board.set_tree(cell, true);
        }
    }
    for cell in route {
        board.set_tree(cell, false);
    }
}

/// Plants one tree on a shortest route: a program that overlooks it still takes that route.
fn cut_route(board: &mut Board, random: &mut Random) {
    let mut route = route_cells(board);
    route
        .retain(|cell| !board.start.cells().contains(cell) && !board.target.cells().contains(cell));
    if !route.is_empty() {
        board.set_tree(random.pick(&route), true);
    }
}

/// The cells that one shortest route needs to be open, with repeats.
fn route_cells(board: &Board) -> Vec<Cell> {
    let mut log = board.start;
    let mut cells = Vec::new();
    for step in board.search().path_to(board.target).unwrap_or_default() {
        log = log.after(step);
        match step {
            Move::Turn => cells.extend(log.square()),
            _ => cells.extend(log.cells()),
        }
    }
    cells
}

/// The same puzzle under a random symmetry of the square, and perhaps played backwards.
fn reoriented(board: &Board, random: &mut Random) -> Board {
    let [flip_rows, flip_cols, transpose, backwards] = [(); 4].map(|()| random.percent(50));
    let map_cell = |(row, col): Cell| {
        let row = if flip_rows { board.size - 1 - row } else { row };
        let col = if flip_cols { board.size - 1 - col } else { col };
        if transpose { (col, row) } else { (row, col) }
    };
    let mut ends = [board.start, board.target].map(|log| {
        let (row, col) = map_cell((log.row, log.col));
        let vertical = log.vertical != transpose;
        Log { row, col, vertical }
    });
    if backwards {
        ends.reverse();
    }
    let mut image = Board::new(board.size, ends[0], ends[1]);
    for cell in board::cells(board.size) {
        image.set_tree(map_cell(cell), !board.is_open(cell));
    }
    image
}

fn reachable_targets(board: &Board) -> Vec<Log> {
    let mut targets = board.search().reached;
    targets.retain(|&log| !overlap(log, board.start));
    targets
}

/// Whether two placements share a cell, which an input cannot express.
fn overlap(one: Log, other: Log) -> bool {
    one.cells().iter().any(|cell| other.cells().contains(cell))
}

/// FNV-1a, for seeds that are not numbers.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |state, byte| {
        (state ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// SplitMix64, which gives unrelated streams for consecutive seeds.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    /// A number from `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Any placement inside a board of this size.
    fn log(&mut self, size: i32) -> Log {
        let (along, across) = (self.between(1, size - 2), self.between(0, size - 1));
        let vertical = self.percent(50);
        let (row, col) = if vertical {
            (along, across)
        } else {
            (across, along)
        };
        Log { row, col, vertical }
    }
}
