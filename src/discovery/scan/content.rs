//! What a source's text tells: its shape, and which judge it was written for.

use crate::course::language::Family;
use crate::source::SourceShape;
use crate::text::has_any;

#[derive(Default)]
pub struct Clues {
    pub shape: SourceShape,
    /// The one BOJ problem that it links to.
    pub link: Option<String>,
    /// Whether it links to another judge, prints `#1 …` as SWEA asks, or calls `solution` on no input.
    pub is_foreign: bool,
}

const BOJ_LINKS: [&str; 4] = ["acmicpc.net/problem/", "boj.kr/", "icpc.me/", "noj.am/"];
const OTHER_LINKS: &str = "programmers.co.kr swexpertacademy.com leetcode.com codetree.ai softeer.ai jungol.co.kr \
    goorm.io codeforces.com/problemset codeforces.com/contest atcoder.jp/contests codeup.kr";
const CASE_MARKS: [&str; 12] = [
    "f'#{",
    "f\"#{",
    "'#{}",
    "\"#{}",
    "\"#%d",
    "'#%d",
    "\"#\"+t",
    "\"#\"+(t",
    "\"#\"+i",
    "\"#\"+(i",
    "\"#\").append(t",
    "\"#\"<<t",
];

impl Clues {
    pub fn of(text: &str, family: Family) -> Self {
        let link = link(text);
        let shape = SourceShape::of(text, family);
        let is_foreign = link.is_none()
            && (shape.is_function
                || has_any(text, OTHER_LINKS)
                || text.lines().any(prints_case_mark));
        Self {
            shape,
            link,
            is_foreign,
        }
    }
}

fn prints_case_mark(line: &str) -> bool {
    line.contains('#') && {
        let line = line.replace(' ', "");
        CASE_MARKS.iter().any(|mark| line.contains(mark))
    }
}

fn link(text: &str) -> Option<String> {
    let rests = BOJ_LINKS.iter().flat_map(|start| text.split(start).skip(1));
    let ids = rests.filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next());
    let mut ids = ids.filter(|id| id.parse::<u32>().is_ok());
    let first = ids.next()?;
    ids.all(|id| id == first).then(|| first.to_owned())
}

/// Returns the usual ending of the language that a text is plainly a whole program in.
pub fn plain_ending(text: &str) -> Option<&'static str> {
    let starts_line = |start: &str| {
        text.lines()
            .any(|line| line.trim_start().starts_with(start))
    };
    if text.contains("```") || text.contains('\0') {
        None
    } else if text.contains("static void main") && text.contains("class ") {
        Some("java")
    } else if starts_line("#include") && has_any(&text.replace("main (", "main("), "main(") {
        let is_c = text
            .lines()
            .filter(|line| line.starts_with("#include"))
            .all(|line| line.contains(".h"));
        Some(if is_c && !has_any(text, "std:: namespace stdc++") {
            "c"
        } else {
            "cpp"
        })
    } else if text.contains("console.log(") && text.contains("require(") {
        Some("js")
    } else {
        let is_braced = text
            .lines()
            .any(|line| line.trim_end().ends_with([';', '{']));
        (has_any(text, "input( sys.stdin") && text.contains("print(") && !is_braced).then_some("py")
    }
}
