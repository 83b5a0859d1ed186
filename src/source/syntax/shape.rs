//! Tells from a source's text alone whether it is a whole program, and what it defines.

use super::c_outline::COutline;
use super::java_outline::JavaOutline;
use super::signature::signatures;
use super::tokens;
use crate::course::ANY_FUNCTION;
use crate::course::language::Family;
use crate::text::{has_any, identifiers, names};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceKind {
    /// Nothing but space and comments.
    Empty,
    /// Functions or classes that nothing calls.
    Definitions,
    /// No entry point, but it reads and prints: a mistyped `main`, unless another file uses it.
    MissingMain,
    #[default]
    Program,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SourceShape {
    pub kind: SourceKind,
    pub reads: bool,
    pub prints: bool,
    /// Whether it reads nothing, and has a function called `solution` with parameters. That is the
    /// form of an answer on the judge Programmers.
    pub is_function: bool,
}

/// Code that contains any of these words is taken to read its input, or to print.
const READING_WORDS: &str = "stdin System.in scanf cin getchar gets( input( open(0 readLine readln \
    readline readFileSync Scan Console.Read";
const PRINTING_WORDS: &str =
    "print cout puts putchar System.out stdout console.log write Print Console.Write";

impl SourceShape {
    pub fn of(text: &str, family: Family) -> Self {
        if family == Family::Plain {
            return Self::of_unparsed(text);
        }
        // A source that cannot even be split into tokens is left for the compiler to explain.
        let Some(code) = tokens::bare_code(text, family) else {
            return Self::of_unparsed(text);
        };

        let reads = has_any(&code, READING_WORDS);
        let mut shape = Self {
            kind: SourceKind::Program,
            reads,
            prints: has_any(&code, PRINTING_WORDS),
            is_function: !reads && has_solution_function(&code),
        };
        shape.kind = if code.trim().is_empty() {
            SourceKind::Empty
        } else if shape.has_entry_point(&code, family) || !is_balanced(&code) {
            SourceKind::Program
        } else if shape.reads && shape.prints {
            SourceKind::MissingMain
        } else {
            SourceKind::Definitions
        };
        shape
    }

    /// Assumes that any text at all is a whole program.
    fn of_unparsed(text: &str) -> Self {
        let has_text = !text.trim().is_empty();
        Self {
            kind: if has_text {
                SourceKind::Program
            } else {
                SourceKind::Empty
            },
            reads: has_text,
            prints: has_text,
            is_function: false,
        }
    }

    fn has_entry_point(self, code: &str, family: Family) -> bool {
        match family {
            Family::Python => {
                let has_definitions = code.lines().any(is_python_definition);
                !has_definitions || (code.lines().any(is_python_statement) && !self.is_function)
            }
            Family::Javascript => {
                let has_definitions = has_any(code, "function => exports export");
                self.reads || (self.prints && !self.is_function) || !has_definitions
            }
            _ => {
                !code.contains('{')
                    || called_names(code).any(|name| is_like_main(name, family))
                    || (family == Family::Csharp && has_top_level_statement(code))
            }
        }
    }

    /// Returns whether it looks like a whole answer to some problem, and not like a part of one.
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
    if !is_balanced(&tokens::bare_code(text, family)?) {
        return None;
    }
    Some(match family {
        _ if function == ANY_FUNCTION => !signatures(text, family).is_empty(),
        Family::C => COutline::of(text)
            .defined
            .iter()
            .any(|symbol| symbol.name == function),
        Family::Java => JavaOutline::of(text).class_with(function).is_some(),
        _ => tokens::of(text, family)
            .windows(3)
            .any(|code| defined_name(code) == Some(function)),
    })
}

/// Returns the name that three tokens define or assign to, if they do.
fn defined_name<'a>(code: &[&'a str]) -> Option<&'a str> {
    match *code {
        ["def" | "function" | "fn" | "fun" | "func", name, _]
        | [_, name, "=" | ":"]
        | [name, "=", _] => Some(name),
        _ => None,
    }
}

/// Returns the names of the functions and types that a source defines at its top level.
pub fn definitions(text: &str, family: Family) -> Vec<String> {
    let mut names: Vec<String> = match family {
        Family::C => COutline::of(text)
            .defined
            .into_iter()
            .filter(|symbol| !symbol.is_private)
            .map(|symbol| symbol.scope.unwrap_or(symbol.name))
            .collect(),
        Family::Java => JavaOutline::of(text).type_names(),
        _ => text
            .lines()
            .filter(|line| line.starts_with(char::is_alphabetic))
            .filter_map(|line| definition_in_line(line, family))
            .collect(),
    };
    names.retain(|name| name != "main");
    names
}

fn definition_in_line(line: &str, family: Family) -> Option<String> {
    const KEYWORDS: [&str; 7] = ["def", "class", "function", "fn", "fun", "func", "struct"];
    let code = tokens::of(line, family);
    let keyword = code.iter().position(|token| KEYWORDS.contains(token))?;
    code.get(keyword + 1).map(|&name| name.to_owned())
}

fn has_solution_function(code: &str) -> bool {
    code.split("solution").skip(1).any(|after_name| {
        let parameters = after_name.trim_start_matches([' ', '=']);
        parameters.starts_with('(') && !parameters.starts_with("()")
    })
}

fn is_python_definition(line: &str) -> bool {
    line.starts_with("def ") || line.starts_with("class ")
}

/// Returns whether a line does something when its module is run. A definition that lacks its colon
/// counts too, so that the interpreter gets to report it.
fn is_python_statement(line: &str) -> bool {
    if is_python_definition(line) {
        return !line.contains(':') && is_balanced(line);
    }
    let is_passive = ["import ", "from ", "@", " ", "\t", ")", "]", "}"]
        .iter()
        .any(|start| line.starts_with(start));
    let is_constant = line.contains('=') && !line.contains(['(', ':']);
    !is_passive && !is_constant && line.contains(char::is_alphanumeric)
}

/// Returns whether C# code starts with a statement, which makes a program without a `Main`.
fn has_top_level_statement(code: &str) -> bool {
    const DECLARATIONS: &str = "namespace class struct record interface enum [assembly";
    code.split_inclusive([';', '{'])
        .find(|statement| !statement.trim_start().starts_with("using "))
        .is_some_and(|first| !has_any(first, DECLARATIONS))
}

/// Returns the names that stand before an opening parenthesis.
fn called_names(code: &str) -> impl Iterator<Item = &str> {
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
    count(b'(') == count(b')') && count(b'[') == count(b']') && count(b'{') == count(b'}')
}
