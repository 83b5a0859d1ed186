//! Reads clues from a source's text: its shape, its language, and the judge it was written for.

use crate::course::language::Family;
use crate::source::{SourceKind, SourceShape};
use crate::text::has_any;

#[derive(Default)]
pub struct SourceClues {
    pub shape: SourceShape,
    /// The BOJ problem that it links to, if it links to just one.
    pub linked_problem: Option<String>,
    /// Whether it links to another judge, prints `#1 …` as SWEA asks, or calls `solution` without
    /// reading any input.
    pub is_for_other_judge: bool,
    /// Whether it is nothing but a class `Solution`, as on LeetCode.
    pub is_in_leetcode_form: bool,
}

const BOJ_LINKS: [&str; 4] = ["acmicpc.net/problem/", "boj.kr/", "icpc.me/", "noj.am/"];
const OTHER_JUDGE_LINKS: &str = "programmers.co.kr swexpertacademy.com leetcode.com codetree.ai \
    softeer.ai jungol.co.kr goorm.io codeforces.com/problemset codeforces.com/contest \
    atcoder.jp/contests codeup.kr";

/// The ways in which programs print SWEA's `#1`, written without spaces.
const CASE_NUMBER_FORMATS: [&str; 12] = [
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

impl SourceClues {
    pub fn of(text: &str, family: Family) -> Self {
        let linked_problem = linked_problem(text);
        let shape = SourceShape::of(text, family);
        let is_for_other_judge = linked_problem.is_none()
            && (shape.is_function
                || has_any(text, OTHER_JUDGE_LINKS)
                || text.lines().any(prints_case_number));
        Self {
            shape,
            linked_problem,
            is_for_other_judge,
            is_in_leetcode_form: shape.kind == SourceKind::Definitions
                && text.contains("class Solution"),
        }
    }
}

fn prints_case_number(line: &str) -> bool {
    if !line.contains('#') {
        return false;
    }
    let line = line.replace(' ', "");
    CASE_NUMBER_FORMATS
        .iter()
        .any(|format| line.contains(format))
}

fn linked_problem(text: &str) -> Option<String> {
    let mut ids = BOJ_LINKS
        .iter()
        .flat_map(|link| text.split(link).skip(1))
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next())
        .filter(|id| id.parse::<u32>().is_ok());
    let first = ids.next()?;
    ids.all(|id| id == first).then(|| first.to_owned())
}

/// Returns the usual extension of a text's language, if the text is plainly a whole program.
pub fn guess_extension(text: &str) -> Option<&'static str> {
    let is_markdown_or_binary = text.contains("```") || text.contains('\0');
    if is_markdown_or_binary {
        return None;
    }

    if text.contains("static void main") && text.contains("class ") {
        return Some("java");
    }

    let has_include = text
        .lines()
        .any(|line| line.trim_start().starts_with("#include"));
    if has_include && has_any(&text.replace("main (", "main("), "main(") {
        let has_only_c_headers = text
            .lines()
            .filter(|line| line.starts_with("#include"))
            .all(|line| line.contains(".h"));
        let is_c = has_only_c_headers && !has_any(text, "std:: namespace stdc++");
        return Some(if is_c { "c" } else { "cpp" });
    }

    if text.contains("console.log(") && text.contains("require(") {
        return Some("js");
    }

    let has_c_syntax = text
        .lines()
        .any(|line| line.trim_end().ends_with([';', '{']));
    let is_python = has_any(text, "input( sys.stdin") && text.contains("print(") && !has_c_syntax;
    is_python.then_some("py")
}
