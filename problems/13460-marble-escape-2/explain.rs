//! Draws a shortest win tilt by tilt, or says why the answer is -1.

mod board;

use board::{Board, Cell, Direction, Marbles, TILT_LIMIT};
use std::collections::{HashSet, VecDeque};

const PAGE_WIDTH: usize = 78;
/// Fits the widest board and the widest caption.
const PANEL_WIDTH: usize = 10;
const GAP: usize = 3;
/// The most tilts that are drawn; a longer route is cut short.
const MOST_DRAWN: usize = TILT_LIMIT + 1;

// SGR parameters.
const BOLD: &str = "1";
const DIM: &str = "2";
const RED: &str = "1;31";
const YELLOW: &str = "1;33";
const BLUE: &str = "1;34";

/// One tilt of a route.
#[derive(Clone, Copy)]
struct Step {
    direction: Direction,
    before: Marbles,
    after: Marbles,
}

/// A captioned picture of the board.
struct Panel {
    caption: String,
    /// Each cell's character, with its colour.
    cells: Vec<String>,
}

#[derive(Clone, Copy)]
enum Locale {
    English,
    Korean,
}

/// Why the answer is what it is.
enum Finding {
    Win(usize),
    TooLong(usize),
    BlueDropsToo,
    RedNeverDrops,
}

pub fn main() {
    let locale = match std::env::var("BANRYE_LOCALE").as_deref() {
        Ok("ko") => Locale::Korean,
        _ => Locale::English,
    };
    let (board, start) = Board::read();
    let (finding, route) = examine(&board, start);
    println!("{}", paint(BOLD, &locale.headline(&finding)));

    let mut panels = vec![Panel {
        caption: locale.start().to_owned(),
        cells: draw(&board, start),
    }];
    for (number, &step) in (1..=MOST_DRAWN).zip(&route) {
        panels.push(Panel {
            caption: format!("{number}. {}", locale.direction(step.direction)),
            cells: draw_step(&board, step),
        });
    }
    for strip in panels.chunks((PAGE_WIDTH + GAP) / (PANEL_WIDTH + GAP)) {
        print_strip(strip, board.columns);
    }
    if route.len() > MOST_DRAWN {
        println!("\n{}", locale.not_drawn(route.len() - MOST_DRAWN));
    }
    if !route.is_empty() {
        println!("\n{}", paint(DIM, locale.legend()));
    }
}

/// The finding, and the route that shows it.
fn examine(board: &Board, start: Marbles) -> (Finding, Vec<Step>) {
    if let Some(route) = shortest_route(board, start, |marbles| board.is_won(marbles)) {
        return match route.len() {
            tilts @ ..=TILT_LIMIT => (Finding::Win(tilts), route),
            tilts => (Finding::TooLong(tilts), route),
        };
    }
    match shortest_route(board, start, |marbles| marbles.red == board.hole) {
        Some(route) => (Finding::BlueDropsToo, route),
        None => (Finding::RedNeverDrops, Vec::new()),
    }
}

/// A shortest route to a goal, however many tilts it takes.
fn shortest_route(
    board: &Board,
    start: Marbles,
    is_goal: impl Fn(Marbles) -> bool,
) -> Option<Vec<Step>> {
    let mut visited = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((before, route)) = queue.pop_front() {
        for direction in Direction::ALL {
            let after = board.tilt(before, direction);
            let mut longer = route.clone();
            longer.push(Step {
                direction,
                before,
                after,
            });
            if is_goal(after) {
                return Some(longer);
            }
            if board.is_in_play(after) && visited.insert(after) {
                queue.push_back((after, longer));
            }
        }
    }
    None
}

fn draw(board: &Board, marbles: Marbles) -> Vec<String> {
    let draw_cell = |cell: Cell| {
        let symbol = board.symbol(marbles, cell);
        let style = match symbol {
            'R' => RED,
            'B' => BLUE,
            'O' => YELLOW,
            _ => DIM,
        };
        paint(style, &symbol.to_string())
    };
    (0..board.walls.len()).map(draw_cell).collect()
}

/// The board after a tilt, with arrows on the cells that the marbles left.
fn draw_step(board: &Board, step: Step) -> Vec<String> {
    let arrow = match step.direction {
        Direction::Up => "^",
        Direction::Down => "v",
        Direction::Left => "<",
        Direction::Right => ">",
    };
    let mut cells = draw(board, step.after);
    for (style, mut cell, end) in [
        (BLUE, step.before.blue, step.after.blue),
        (RED, step.before.red, step.after.red),
    ] {
        while cell != end {
            if board.symbol(step.after, cell) == '.' {
                cells[cell] = paint(style, arrow);
            }
            cell = board.neighbour(cell, step.direction);
        }
    }
    match (step.after.red == board.hole, step.after.blue == board.hole) {
        (true, true) => cells[board.hole] = paint(BLUE, "X"),
        (true, false) => cells[board.hole] = paint(RED, "@"),
        (false, _) => {}
    }
    cells
}

/// Prints panels side by side, after a blank line.
fn print_strip(panels: &[Panel], columns: usize) {
    let padding = |width: usize| " ".repeat(PANEL_WIDTH + GAP - width);
    let captions: String = panels
        .iter()
        .map(|panel| panel.caption.clone() + &padding(display_width(&panel.caption)))
        .collect();
    println!("\n{}", captions.trim_end());
    for first in (0..panels[0].cells.len()).step_by(columns) {
        let rows: Vec<String> = panels
            .iter()
            .map(|panel| panel.cells[first..first + columns].concat())
            .collect();
        println!("{}", rows.join(&padding(columns)));
    }
}

/// The columns that a caption takes; all but ASCII in one is Hangul.
fn display_width(caption: &str) -> usize {
    caption
        .chars()
        .map(|letter| if letter.is_ascii() { 1 } else { 2 })
        .sum()
}

fn paint(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

impl Locale {
    fn choose<T>(self, english: T, korean: T) -> T {
        match self {
            Self::English => english,
            Self::Korean => korean,
        }
    }

    fn headline(self, finding: &Finding) -> String {
        match finding {
            Finding::Win(tilts) => self.choose(
                format!("The shortest win takes {}.", count_tilts(*tilts)),
                format!("가장 빨리 이기려면 {tilts}번 기울입니다."),
            ),
            Finding::TooLong(tilts) => self.choose(
                format!("A win needs {tilts} tilts and only {TILT_LIMIT} are allowed, so the answer is -1."),
                format!("{tilts}번 기울여야 이기는데 기회는 {TILT_LIMIT}번뿐이므로 답은 -1입니다."),
            ),
            Finding::BlueDropsToo => self
                .choose(
                    "Whenever red drops, blue drops too, so the answer is -1. For example:",
                    "빨간 구슬이 떨어질 때마다 파란 구슬도 떨어지므로 답은 -1입니다. 예를 들면:",
                )
                .to_owned(),
            Finding::RedNeverDrops => self
                .choose(
                    "Red cannot reach the hole while blue is on the board, so the answer is -1.",
                    "파란 구슬을 남긴 채로는 빨간 구슬이 구멍에 닿을 수 없으므로 답은 -1입니다.",
                )
                .to_owned(),
        }
    }

    fn start(self) -> &'static str {
        self.choose("start", "시작")
    }

    fn direction(self, direction: Direction) -> &'static str {
        match direction {
            Direction::Up => self.choose("up", "위"),
            Direction::Down => self.choose("down", "아래"),
            Direction::Left => self.choose("left", "왼쪽"),
            Direction::Right => self.choose("right", "오른쪽"),
        }
    }

    fn not_drawn(self, tilts: usize) -> String {
        self.choose(
            format!("... and {} more.", count_tilts(tilts)),
            format!("... 여기서 {tilts}번 더 기울입니다."),
        )
    }

    fn legend(self) -> &'static str {
        self.choose(
            "^ v < > a marble's track   @ red dropped   X both dropped",
            "^ v < > 구슬이 지나간 칸   @ 빨간 구슬이 떨어짐   X 둘 다 떨어짐",
        )
    }
}

fn count_tilts(tilts: usize) -> String {
    format!("{tilts} tilt{}", if tilts == 1 { "" } else { "s" })
}
