//! The board and the rules of one tilt.

/// The most tilts that a win may take.
pub const TILT_LIMIT: usize = 10;

/// A cell's index, row by row.
pub type Cell = usize;

/// The side of the board that a tilt lowers.
#[derive(Clone, Copy)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// Where the marbles are. One that has dropped is at the hole's cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Marbles {
    pub red: Cell,
    pub blue: Cell,
}

/// Everything that a tilt leaves in place.
#[derive(Clone)]
pub struct Board {
    pub columns: usize,
    pub walls: Vec<bool>,
    pub hole: Cell,
}

impl Board {
    /// Reads a valid input from standard input.
    pub fn read() -> (Self, Marbles) {
        let text = std::io::read_to_string(std::io::stdin()).expect("the input is text");
        let rows: Vec<&str> = text.split_whitespace().skip(2).collect();
        let cells = rows.concat();
        let find = |symbol| cells.find(symbol).expect("the board has O, R and B");
        let marbles = Marbles {
            red: find('R'),
            blue: find('B'),
        };
        let board = Self {
            columns: rows[0].len(),
            walls: cells.bytes().map(|symbol| symbol == b'#').collect(),
            hole: find('O'),
        };
        (board, marbles)
    }

    /// The character that stands for `cell` in an input.
    pub fn symbol(&self, marbles: Marbles, cell: Cell) -> char {
        match cell {
            _ if cell == self.hole => 'O',
            _ if cell == marbles.red => 'R',
            _ if cell == marbles.blue => 'B',
            _ if self.walls[cell] => '#',
            _ => '.',
        }
    }

    /// The cell next to `cell`, which is not on the border.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
        match direction {
            Direction::Up => cell - self.columns,
            Direction::Down => cell + self.columns,
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
        }
    }

    /// Where one tilt takes the marbles. The one in front rolls first.
    pub fn tilt(&self, Marbles { red, blue }: Marbles, direction: Direction) -> Marbles {
        let red_leads = match direction {
            Direction::Up | Direction::Left => red < blue,
            Direction::Down | Direction::Right => red > blue,
        };
        if red_leads {
            let red = self.roll(red, direction, blue);
            let blue = self.roll(blue, direction, red);
            Marbles { red, blue }
        } else {
            let blue = self.roll(blue, direction, red);
            let red = self.roll(red, direction, blue);
            Marbles { red, blue }
        }
    }

    /// Whether red has dropped and blue has not.
    pub fn is_won(&self, marbles: Marbles) -> bool {
        marbles.red == self.hole && marbles.blue != self.hole
    }

    /// Whether neither marble has dropped.
    pub fn is_in_play(&self, marbles: Marbles) -> bool {
        marbles.red != self.hole && marbles.blue != self.hole
    }

    /// Rolls one marble until it drops, or meets a wall or the `other` marble.
    fn roll(&self, mut cell: Cell, direction: Direction, other: Cell) -> Cell {
        while cell != self.hole {
            let next = self.neighbour(cell, direction);
            if self.walls[next] || (next == other && other != self.hole) {
                break;
            }
            cell = next;
        }
        cell
    }
}
