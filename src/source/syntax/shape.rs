//! What a source's text tells of it alone: whether it is a whole program, and what it defines.

use super::c_outline::COutline;
use super::java_outline::JavaOutline;
use super::tokens;
use crate::course::language::Family;
use crate::text::{has_any, identifiers, names};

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

#[derive(Clone, Copy, Debug, Default)]
pub struct SourceShape {
    pub kind: SourceKind,
    pub reads: bool,
    pub prints: bool,
    /// Whether it has a function called `solution` with parameters, and reads nothing, as on Programmers.
    pub is_function: bool,
}

const READS: &str = "stdin System.in scanf cin getchar gets( input( open(0 readLine readln readline readFileSync Scan \
    Console.Read";
const PRINTS: &str =
    "print cout puts putchar System.out stdout console.log write Print Console.Write";

impl SourceShape {
    pub fn of(text: &str, family: Family) -> Self {
        let is_blank = text.trim().is_empty();
        // What does not even scan is for the compiler to explain.
        let Some(code) = tokens::code_of(text, family).filter(|_| family != Family::Plain) else {
            let kind = if is_blank {
                SourceKind::Empty
            } else {
                SourceKind::Program
            };
            return Self {
                kind,
                reads: !is_blank,
                prints: !is_blank,
                is_function: false,
            };
        };
        let (reads, prints) = (has_any(&code, READS), has_any(&code, PRINTS));
        let takes_arguments = |rest: &str| {
            rest.trim_start_matches([' ', '='])
                .strip_prefix('(')
                .is_some_and(|rest| !rest.starts_with(')'))
        };
        let is_function = !reads && code.split("solution").skip(1).any(takes_arguments);
        let has_entry = match family {
            Family::Python => {
                let defines = code
                    .lines()
                    .any(|line| line.starts_with("def ") || line.starts_with("class "));
                !defines || (code.lines().any(is_python_statement) && !is_function)
            }
            Family::Javascript => {
                reads || (prints && !is_function) || !has_any(&code, "function => exports export")
            }
            _ => {
                !code.contains('{')
                    || calls(&code).any(|name| is_like_main(name, family))
                    || (family == Family::Csharp && has_loose_statement(&code))
            }
        };
        let kind = if code.trim().is_empty() {
            SourceKind::Empty
        } else if has_entry || !is_balanced(&code) {
            SourceKind::Program
        } else if reads && prints {
            SourceKind::Headless
        } else {
            SourceKind::Definitions
        };
        Self {
            kind,
            reads,
            prints,
            is_function,
        }
    }

    /// Returns whether it looks like a whole answer to some problem, and so not like a part of one.
    pub fn is_solution(self) -> bool {
        self.is_function || (self.kind == SourceKind::Program && self.reads && self.prints)
    }
}

/// Returns whether a file is called what the main file of a project usually is.
pub fn has_main_name(name: &str) -> bool {
    let stem = names::split_ending(names::file_name(name))
        .0
        .trim_matches('_')
        .to_lowercase();
    ["main", "app", "application", "index", "program"].contains(&stem.as_str())
}

/// Returns whether a source defines a function of this name, or `None` if it is too broken to tell.
pub fn defines(text: &str, family: Family, function: &str) -> Option<bool> {
    tokens::code_of(text, family).filter(|code| is_balanced(code))?;
    Some(match family {
        Family::C => COutline::of(text)
            .defined
            .iter()
            .any(|symbol| symbol.name == function),
        Family::Java => JavaOutline::of(text).class_with(function).is_some(),
        _ => tokens::of(text, family).windows(3).any(|run| match run {
            ["def" | "function" | "fn" | "fun" | "func", name, _]
            | [_, name, "=" | ":"]
            | [name, "=", _] => *name == function,
            _ => false,
        }),
    })
}

/// Returns the names of the functions and types that a source defines at its top.
pub fn definitions(text: &str, family: Family) -> Vec<String> {
    let of_line = |line: &str| {
        let words = tokens::of(line, family);
        let pair = words.windows(2).find(|pair| {
            ["def", "class", "function", "fn", "fun", "func", "struct"].contains(&pair[0])
        });
        pair.map(|pair| pair[1].to_owned())
    };
    let mut names: Vec<String> = match family {
        Family::C => COutline::of(text)
            .defined
            .into_iter()
            .filter(|it| !it.is_private)
            .map(|it| it.scope.unwrap_or(it.name))
            .collect(),
        Family::Java => JavaOutline::of(text)
            .types
            .into_iter()
            .map(|it| it.name)
            .collect(),
        _ => text
            .lines()
            .filter(|line| line.starts_with(char::is_alphabetic))
            .filter_map(of_line)
            .collect(),
    };
    names.retain(|name| name != "main");
    names
}

/// Returns whether a line does something when its module is run, or is a definition that lacks its colon.
fn is_python_statement(line: &str) -> bool {
    if line.starts_with("def ") || line.starts_with("class ") {
        return !line.contains(':') && is_balanced(line);
    }
    let is_passive = ["import ", "from ", "@", " ", "\t", ")", "]", "}"]
        .iter()
        .any(|start| line.starts_with(start));
    let is_constant = line.contains('=') && !line.contains(['(', ':']);
    !is_passive && !is_constant && line.contains(char::is_alphanumeric)
}

/// Returns whether C# code starts with a statement, which makes a program without a `Main`.
fn has_loose_statement(code: &str) -> bool {
    let first = code
        .split_inclusive([';', '{'])
        .find(|part| !part.trim_start().starts_with("using "));
    first.is_some_and(|first| {
        !has_any(
            first,
            "namespace class struct record interface enum [assembly",
        )
    })
}

/// Returns the names that stand before an opening parenthesis.
fn calls(code: &str) -> impl Iterator<Item = &str> {
    code.split('(')
        .filter_map(|before| identifiers(before.trim_end()).next_back())
}

fn is_like_main(name: &str, family: Family) -> bool {
    // `Main(` is a constructor in Java.
    ["main", "mian", "mina", "amin", "mainn", "_start"].contains(&name)
        || (name == "Main" && family != Family::Java)
}

fn is_balanced(code: &str) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, code.as_bytes()).count();
    [b"()", b"[]", b"{}"]
        .iter()
        .all(|pair| count(pair[0]) == count(pair[1]))
}
