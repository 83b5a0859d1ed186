//! What a source's text tells: whether it is a whole program, and which judge it was written for.

use crate::course::language::Family;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceKind {
    /// Nothing but space and comments.
    Empty,
    /// Functions or classes that nothing calls.
    Definitions,
    /// No entry point, but it reads and prints: a mistyped `main`, unless another file uses it.
    Headless,
    #[default]
    Program,
}

#[derive(Default)]
pub struct Clues {
    pub shape: SourceKind,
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
const READS: &str = "stdin System.in scanf cin getchar gets( input( open(0 readLine readln readline readFileSync Scan";
const PRINTS: &str = "print cout puts putchar System.out stdout console.log write Print";

impl Clues {
    pub fn of(text: &str, family: Family) -> Self {
        let link = link(text);
        let is_harness = text.contains("solution(") && !has_any(text, READS);
        let is_foreign =
            link.is_none() && (is_harness || has_any(text, OTHER_LINKS) || text.lines().any(prints_case_mark));
        Self { shape: shape(text, family), link, is_foreign }
    }
}

fn has_any(text: &str, parts: &str) -> bool {
    parts.split_whitespace().any(|part| text.contains(part))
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

fn shape(text: &str, family: Family) -> SourceKind {
    if family == Family::Plain {
        return if text.trim().is_empty() { SourceKind::Empty } else { SourceKind::Program };
    }
    // What does not even scan is for the compiler to explain.
    let Some(code) = code_of(text, family) else { return SourceKind::Program };
    if code.trim().is_empty() {
        return SourceKind::Empty;
    }
    let reads = || has_any(&code, READS);
    let has_entry = match family {
        Family::Python => {
            let defines = code.lines().any(|line| line.starts_with("def ") || line.starts_with("class "));
            !defines || (code.lines().any(is_python_statement) && (reads() || !code.contains("def solution(")))
        }
        Family::Javascript => {
            let is_called = has_any(&code, PRINTS) && !code.contains("solution");
            reads() || is_called || !has_any(&code, "function => exports")
        }
        _ => !code.contains('{') || calls(&code).any(|name| is_like_main(name, family)),
    };
    if has_entry || !is_balanced(&code) {
        SourceKind::Program
    } else if reads() && has_any(&code, PRINTS) {
        SourceKind::Headless
    } else {
        SourceKind::Definitions
    }
}

/// Returns whether a line does something when its module is run, or is a definition that lacks its colon.
fn is_python_statement(line: &str) -> bool {
    if line.starts_with("def ") || line.starts_with("class ") {
        return !line.contains(':') && is_balanced(line);
    }
    let is_passive = ["import ", "from ", "@", " ", "\t", ")", "]", "}"].iter().any(|start| line.starts_with(start));
    let is_constant = line.contains('=') && !line.contains(['(', ':']);
    !is_passive && !is_constant && line.contains(char::is_alphanumeric)
}

/// Returns the names that stand before an opening parenthesis.
fn calls(code: &str) -> impl Iterator<Item = &str> {
    code.split('(').filter_map(|before| before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next())
}

fn is_like_main(name: &str, family: Family) -> bool {
    // `Main(` is a constructor in Java.
    ["main", "mian", "mina", "amin", "mainn", "_start"].contains(&name) || (name == "Main" && family != Family::Java)
}

fn is_balanced(code: &str) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, code.as_bytes()).count();
    [b"()", b"[]", b"{}"].iter().all(|pair| count(pair[0]) == count(pair[1]))
}

/// Returns the text without comments, and with string literals emptied, or `None` if one of them never ends.
fn code_of(text: &str, family: Family) -> Option<String> {
    let enclosed: &[(&str, &str)] = match family {
        Family::Python => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")],
        // A lone `'` starts a lifetime.
        Family::Rust => &[("//", "\n"), ("/*", "*/"), ("'\"", "'"), ("\"", "\"")],
        _ => &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'"), ("`", "`")],
    };
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'#' | b'/' | b'"' | b'\'' | b'`')) {
        code.push_str(&rest[..at]);
        rest = &rest[at..];
        match enclosed.iter().find(|(opening, _)| rest.starts_with(opening)) {
            None => {
                code.push_str(&rest[..1]);
                rest = &rest[1..];
            }
            Some((_, "\n")) => rest = rest.find('\n').map_or("", |end| &rest[end..]),
            Some((_, "*/")) => rest = rest[2..].split_once("*/")?.1,
            Some((opening, closing)) => {
                rest = after_literal(&rest[opening.len()..], closing)?;
                // A Python file often keeps the statement in a literal of its own, as a comment.
                code.push_str(if opening.len() == 3 { "" } else { "\"\"" });
            }
        }
    }
    Some(code + rest)
}

fn after_literal<'a>(text: &'a str, closing: &str) -> Option<&'a str> {
    let mut at = 0;
    while !text.as_bytes().get(at..)?.starts_with(closing.as_bytes()) {
        at += if *text.as_bytes().get(at)? == b'\\' { 2 } else { 1 };
    }
    text.get(at + closing.len()..)
}

/// Returns the usual ending of the language that a text is plainly a whole program in.
pub fn plain_ending(text: &str) -> Option<&'static str> {
    let starts_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
    if text.contains("```") || text.contains('\0') {
        None
    } else if text.contains("static void main") && text.contains("class ") {
        Some("java")
    } else if starts_line("#include") && calls(text).any(|name| name == "main") {
        let is_c = text.lines().filter(|line| line.starts_with("#include")).all(|line| line.contains(".h"));
        Some(if is_c && !has_any(text, "std:: namespace stdc++") { "c" } else { "cpp" })
    } else if text.contains("console.log(") && text.contains("require(") {
        Some("js")
    } else {
        let is_braced = text.lines().any(|line| line.trim_end().ends_with([';', '{']));
        (has_any(text, "input( sys.stdin") && text.contains("print(") && !is_braced).then_some("py")
    }
}

/// Returns the runs of letters, digits and underscores in a text.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
