//! Draws a shortest route move by move, or shows how far the log gets when there is none.

mod board;

use board::{Board, Cell, Log, Move, Search};
use std::collections::HashSet;
use std::ops::Range;

const PAGE_WIDTH: usize = 78;
const GAP: usize = 3;
/// A longer route is drawn with one picture for each run of equal moves.
const MAX_SINGLE_MOVES: usize = 14;
/// Of a route with more pictures than this, only both ends are drawn.
const MAX_FRAMES: usize = 24;
/// A larger board is cropped to `WINDOW` cells around the log.
const MAX_WHOLE_SIZE: i32 = 12;
const WINDOW: i32 = 7;

const LOG: &str = "\x1b[1;33mB\x1b[0m";
const TARGET: &str = "\x1b[1;36mE\x1b[0m";
const TREE: &str = "\x1b[32m#\x1b[0m";
const TRAIL: &str = "\x1b[33m+\x1b[0m";
const GROUND: &str = "\x1b[2m.\x1b[0m";

#[derive(Clone, Copy)]
enum Locale {
    English,
    Korean,
}

impl Locale {
    fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Self::English => english,
            Self::Korean => korean,
        }
    }

    fn name(self, step: Move) -> &'static str {
        match step {
            Move::Up => self.pick("up", "위"),
            Move::Down => self.pick("down", "아래"),
            Move::Left => self.pick("left", "왼쪽"),
            Move::Right => self.pick("right", "오른쪽"),
            Move::Turn => self.pick("turn", "돌리기"),
        }
    }
}

/// One picture of a route: the log, and the cells that it crossed since the last picture.
struct Frame {
    caption: String,
    log: Log,
    trail: HashSet<Cell>,
}

pub fn main() {
    let locale = match std::env::var("BANRYE_LOCALE").as_deref() {
        Ok("ko") => Locale::Korean,
        _ => Locale::English,
    };
    let board = Board::read().expect("the input is a board with a log and a target");
    let search = board.search();
    match search.path_to(board.target) {
        Some(path) => show_route(&board, &path, locale),
        None => show_dead_end(&board, &search, locale),
    }
}

fn show_route(board: &Board, path: &[Move], locale: Locale) {
    let moves = path.len();
    let headline = locale.pick(
        format!(
            "The shortest route takes {moves} move{}.",
            if moves == 1 { "" } else { "s" }
        ),
        format!("가장 짧은 경로는 {moves}번 움직입니다."),
    );
    println!("{headline}");
    show_legend(locale.pick("just crossed", "방금 지난 칸"), locale);
    if board.size > MAX_WHOLE_SIZE {
        let note = locale.pick(
            "Only the log's surroundings are drawn; its centre is at (row, column), from 1.",
            "통나무 주변만 그렸습니다. (행, 열)은 가운데 칸의 위치이며 1부터 셉니다.",
        );
        println!("{note}");
    }
    let frames = frames(board.start, path, locale);
    let panels: Vec<_> = frames.iter().map(|frame| panel(board, frame)).collect();
    let widest = panels.iter().flatten().map(|line| width(line)).max();
    let panel_width = widest.unwrap_or(0);
    if panels.len() <= MAX_FRAMES {
        show_side_by_side(&panels, panel_width);
        return;
    }
    let (kept, omitted) = (MAX_FRAMES / 2, panels.len() - MAX_FRAMES);
    let note = locale.pick(
        format!("... pictures left out: {omitted} ..."),
        format!("... 그림 {omitted}개 생략 ..."),
    );
    show_side_by_side(&panels[..kept], panel_width);
    println!("\n{note}");
    show_side_by_side(&panels[kept + omitted..], panel_width);
}

fn show_dead_end(board: &Board, search: &Search, locale: Locale) {
    let reached = &search.reached;
    let reason = if reached.len() == 1 {
        locale.pick(
            "The log can neither shift nor turn.",
            "통나무를 밀 수도 돌릴 수도 없습니다.",
        )
    } else if reached.contains(&board.target.after(Move::Turn)) {
        locale.pick(
            "The log gets to lie across the target, but has no free 3x3 square there.",
            "목표와 엇갈리게 놓을 수는 있지만, 그곳의 3x3 영역이 막혀 돌릴 수 없습니다.",
        )
    } else if reached
        .iter()
        .all(|log| log.vertical != board.target.vertical)
    {
        locale.pick(
            "The log has to turn, but it reaches no free 3x3 square to turn in.",
            "통나무를 돌려야 하지만, 비어 있는 3x3 영역에 닿지 못합니다.",
        )
    } else {
        locale.pick(
            "Trees block every way onto the target.",
            "목표로 가는 길이 모두 나무에 막혀 있습니다.",
        )
    };
    let headline = locale.pick(
        "There is no route, so the answer is 0.",
        "옮길 방법이 없으므로 답은 0입니다.",
    );
    println!("{headline}\n{reason}");
    show_legend(locale.pick("within reach", "닿을 수 있는 칸"), locale);
    let trail = reached.iter().flat_map(|log| log.cells()).collect();
    let picture = draw(board, board.start, &trail, 0..board.size, 0..board.size);
    println!("\n{}", picture.join("\n"));
}

fn show_legend(trail: &str, locale: Locale) {
    let [log, target, tree] = locale.pick(["log", "target", "tree"], ["통나무", "목표", "나무"]);
    println!("{LOG} {log}   {TARGET} {target}   {TREE} {tree}   {TRAIL} {trail}");
}

/// The start, then the log after each move, or after each run of equal moves.
fn frames(mut log: Log, path: &[Move], locale: Locale) -> Vec<Frame> {
    let mut frames = vec![Frame {
        caption: locale.pick("start", "시작").into(),
        log,
        trail: HashSet::new(),
    }];
    let merge_runs = path.len() > MAX_SINGLE_MOVES;
    let mut done = 0;
    for run in path.chunk_by(|one, next| merge_runs && one == next) {
        let mut trail = HashSet::new();
        for &step in run {
            trail.extend(log.cells());
            log = log.after(step);
        }
        let (first, name) = (done + 1, locale.name(run[0]));
        done += run.len();
        let caption = match run.len() {
            1 => format!("{first}. {name}"),
            _ => format!("{first}-{done}. {name}"),
        };
        frames.push(Frame {
            caption,
            log,
            trail,
        });
    }
    frames
}

/// The lines of one picture, under its caption.
fn panel(board: &Board, frame: &Frame) -> Vec<String> {
    let Frame {
        caption,
        log,
        trail,
    } = frame;
    let mut lines = vec![format!("\x1b[1m{caption}\x1b[0m")];
    let mut span = board.size;
    if span > MAX_WHOLE_SIZE {
        span = WINDOW;
        lines.push(format!("({}, {})", log.row + 1, log.col + 1));
    }
    let around = |centre: i32| {
        let first = (centre - span / 2).clamp(0, board.size - span);
        first..first + span
    };
    lines.extend(draw(board, *log, trail, around(log.row), around(log.col)));
    lines
}

/// Part of the board, with spaces between the cells where the page has room for them.
fn draw(
    board: &Board,
    log: Log,
    trail: &HashSet<Cell>,
    rows: Range<i32>,
    cols: Range<i32>,
) -> Vec<String> {
    let symbol = |cell: Cell| match cell {
        _ if log.cells().contains(&cell) => LOG,
        _ if board.target.cells().contains(&cell) => TARGET,
        _ if trail.contains(&cell) => TRAIL,
        _ if board.is_open(cell) => GROUND,
        _ => TREE,
    };
    let spacing = if 2 * cols.len() <= PAGE_WIDTH {
        " "
    } else {
        ""
    };
    rows.map(|row| {
        let symbols: Vec<_> = cols.clone().map(|col| symbol((row, col))).collect();
        symbols.join(spacing)
    })
    .collect()
}

fn show_side_by_side(panels: &[Vec<String>], panel_width: usize) {
    let pitch = panel_width + GAP;
    for band in panels.chunks((PAGE_WIDTH + GAP) / pitch) {
        println!();
        for row in 0..band[0].len() {
            let mut line = String::new();
            for panel in band {
                line += &panel[row];
                line += &" ".repeat(pitch - width(&panel[row]));
            }
            println!("{}", line.trim_end());
        }
    }
}

/// Columns on a terminal: none for colour sequences, and two for a Hangul syllable.
fn width(text: &str) -> usize {
    let mut columns = 0;
    let mut in_sequence = false;
    for symbol in text.chars() {
        match symbol {
            '\x1b' => in_sequence = true,
            _ if in_sequence => in_sequence = symbol != 'm',
            '가'..='힣' => columns += 2,
            _ => columns += 1,
        }
    }
    columns
}
