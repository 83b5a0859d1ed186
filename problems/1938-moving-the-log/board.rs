//! The wood, the log's moves, and a breadth-first search over the log's placements.

use std::fmt;

/// A row and a column, counted from 0. It may lie outside the board.
pub type Cell = (i32, i32);

/// One move of the log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    Turn,
}

impl Move {
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Turn];
}

/// A placement of the log: its centre and its orientation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Log {
    pub row: i32,
    pub col: i32,
    pub vertical: bool,
}

impl Log {
    /// The log that covers exactly `cells`, which are given in reading order.
    pub fn covering(cells: &[Cell]) -> Option<Self> {
        let &[(first_row, _), (row, col), _] = cells else {
            return None;
        };
        let vertical = first_row != row;
        let log = Self { row, col, vertical };
        (log.cells() == cells).then_some(log)
    }

    /// The three cells under the log, in reading order.
    pub fn cells(self) -> [Cell; 3] {
        let (down, across) = if self.vertical { (1, 0) } else { (0, 1) };
        [-1, 0, 1].map(|offset| (self.row + offset * down, self.col + offset * across))
    }

    /// The 3×3 square that a turn sweeps.
    pub fn square(self) -> [Cell; 9] {
        [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|nth| (self.row + nth / 3 - 1, self.col + nth % 3 - 1))
    }

    /// Where `step` would take the log if nothing were in the way.
    pub fn after(mut self, step: Move) -> Self {
        match step {
            Move::Up => self.row -= 1,
            Move::Down => self.row += 1,
            Move::Left => self.col -= 1,
            Move::Right => self.col += 1,
            Move::Turn => self.vertical = !self.vertical,
        }
        self
    }
}

/// Every cell of a board of this size, in reading order.
pub fn cells(size: i32) -> impl Iterator<Item = Cell> {
    (0..size).flat_map(move |row| (0..size).map(move |col| (row, col)))
}

/// One input of the problem. It displays as that input's text.
#[derive(Clone)]
pub struct Board {
    pub size: i32,
    pub start: Log,
    pub target: Log,
    trees: Vec<bool>,
}

impl Board {
    /// A board without trees.
    pub fn new(size: i32, start: Log, target: Log) -> Self {
        Self {
            size,
            start,
            target,
            trees: vec![false; (size * size) as usize],
        }
    }

    /// Reads a board from standard input, forgiving stray whitespace.
    pub fn read() -> Option<Self> {
        let text = std::io::read_to_string(std::io::stdin()).ok()?;
        let mut words = text.split_whitespace();
        let size = i32::from(words.next()?.parse::<u8>().ok()?);
        let symbols: Vec<u8> = words.flat_map(str::bytes).collect();
        let marked = |mark: u8| -> Vec<Cell> {
            cells(size)
                .zip(&symbols)
                .filter_map(|(cell, &symbol)| (symbol == mark).then_some(cell))
                .collect()
        };
        let start = Log::covering(&marked(b'B'))?;
        let target = Log::covering(&marked(b'E'))?;
        let mut board = Self::new(size, start, target);
        for cell in marked(b'1') {
            board.set_tree(cell, true);
        }
        Some(board)
    }

    fn index(&self, (row, col): Cell) -> Option<usize> {
        let inside = (0..self.size).contains(&row) && (0..self.size).contains(&col);
        inside.then(|| (row * self.size + col) as usize)
    }

    /// Whether the cell is inside the board and holds no tree.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| !self.trees[index])
    }

    /// Plants or fells a tree. Cells outside the board or under a mark are left alone.
    pub fn set_tree(&mut self, cell: Cell, tree: bool) {
        let marked = self.start.cells().contains(&cell) || self.target.cells().contains(&cell);
        if let Some(index) = self.index(cell) {
            self.trees[index] = tree && !marked;
        }
    }

    /// Whether the rules let `log` make `step`.
    pub fn allows(&self, log: Log, step: Move) -> bool {
        let all_open = |cells: &[Cell]| cells.iter().all(|&cell| self.is_open(cell));
        match step {
            Move::Turn => all_open(&log.square()),
            _ => all_open(&log.after(step).cells()),
        }
    }

    /// Finds every placement that the log can reach, and a shortest way to each.
    pub fn search(&self) -> Search {
        let mut search = Search {
            size: self.size,
            reached: vec![self.start],
            arrivals: vec![None; 2 * self.trees.len()],
        };
        let mut done = 0;
        while let Some(&log) = search.reached.get(done) {
            done += 1;
            for step in Move::ALL.into_iter().filter(|&step| self.allows(log, step)) {
                let next = log.after(step);
                let slot = search.slot(next);
                if next != self.start && search.arrivals[slot].is_none() {
                    search.arrivals[slot] = Some((log, step));
                    search.reached.push(next);
                }
            }
        }
        search
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell: Cell| match cell {
            _ if self.start.cells().contains(&cell) => 'B',
            _ if self.target.cells().contains(&cell) => 'E',
            _ if self.is_open(cell) => '0',
            _ => '1',
        };
        writeln!(out, "{}", self.size)?;
        for row in 0..self.size {
            let line: String = (0..self.size).map(|col| symbol((row, col))).collect();
            writeln!(out, "{line}")?;
        }
        Ok(())
    }
}

/// What [`Board::search`] found.
pub struct Search {
    size: i32,
    /// The reachable placements, nearest first; the first is the start.
    pub reached: Vec<Log>,
    /// For each placement, the one before it on a shortest way, and the move between them.
    arrivals: Vec<Option<(Log, Move)>>,
}

impl Search {
    fn slot(&self, log: Log) -> usize {
        2 * (log.row * self.size + log.col) as usize + usize::from(log.vertical)
    }

    /// A shortest list of moves from the start to `log`, if there is one.
    pub fn path_to(&self, mut log: Log) -> Option<Vec<Move>> {
        let mut path = Vec::new();
        while log != self.reached[0] {
            let (previous, step) = self.arrivals[self.slot(log)]?;
            path.push(step);
            log = previous;
        }
        path.reverse();
        Some(path)
    }
}
