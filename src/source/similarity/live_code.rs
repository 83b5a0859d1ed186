//! Leaves out the functions that a program never calls. Most are from a personal template.

use std::collections::HashMap;
use std::ops::Range;

use crate::course::language::Family;
use crate::source::syntax::tokens::{self, is_name};

/// A judge or a library calls these, so the program need not.
const CALLED_FROM_OUTSIDE: [&str; 5] = ["main", "solution", "run", "compare", "compareTo"];
/// These stand before a bracket and a block too, and define no function.
const STATEMENTS: [&str; 6] = ["if", "for", "while", "switch", "catch", "func"];
/// At most this many tokens, such as `throws IOException`, stand between parameters and their body.
const MAX_TOKENS_BEFORE_BODY: usize = 12;

/// A word, a sign or a literal, with its place.
#[derive(Clone, Copy)]
pub struct PlacedToken<'a> {
    pub text: &'a str,
    /// The number of its line, from 1.
    pub line: u32,
    /// The bytes before it on its line, if it is the first token there.
    pub indent: Option<usize>,
}

struct FunctionSpan {
    /// The index of the token that is its name.
    name: usize,
    tokens: Range<usize>,
}

/// Returns a source's tokens without those of the functions that nothing calls.
pub fn live_tokens(text: &str, family: Family) -> Vec<PlacedToken<'_>> {
    let all = placed_tokens(text, family);
    let functions = outermost_functions(&all, family);
    let mut is_live = vec![true; all.len()];
    for function in never_called(&all, &functions) {
        is_live[function.tokens.clone()].fill(false);
    }
    let pairs = all.into_iter().zip(is_live);
    pairs
        .filter_map(|(token, is_live)| is_live.then_some(token))
        .collect()
}

pub fn placed_tokens(text: &str, family: Family) -> Vec<PlacedToken<'_>> {
    let mut placed = Vec::new();
    let mut line = 1;
    let mut previous_end = 0;
    for token in tokens::of(text, family.lexed_as()) {
        let span = tokens::span(token, text);
        let gap = &text[previous_end..span.start];
        line += gap.matches('\n').count() as u32;
        let indent = match gap.rsplit_once('\n') {
            Some((_, before)) => Some(before.len()),
            None => placed.is_empty().then_some(gap.len()),
        };
        placed.push(PlacedToken {
            text: token,
            line,
            indent,
        });
        line += token.matches('\n').count() as u32;
        previous_end = span.end;
    }
    placed
}

fn outermost_functions(all: &[PlacedToken], family: Family) -> Vec<FunctionSpan> {
    let closers = closing_brackets(all);
    let mut functions = Vec::new();
    let mut line_start = 0;
    let mut index = 0;
    while index < all.len() {
        if all[index].indent.is_some() {
            line_start = index;
        }
        let end = match family {
            Family::Python => end_of_python_function(all, &closers, line_start, index),
            _ => end_of_braced_function(all, &closers, index),
        };
        if let Some(end) = end {
            functions.push(FunctionSpan {
                name: index,
                tokens: line_start..end,
            });
            line_start = end;
            index = end;
        } else {
            index += 1;
        }
    }
    functions
}

/// Returns the index of the closing bracket for each opening one that has it.
fn closing_brackets(all: &[PlacedToken]) -> HashMap<usize, usize> {
    let mut closers = HashMap::new();
    let mut open = Vec::new();
    for (index, token) in all.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => closers.extend(open.pop().map(|opener| (opener, index))),
            _ => {}
        }
    }
    closers
}

/// Returns where a function ends, if the token at `name` is the name in its definition.
fn end_of_braced_function(
    all: &[PlacedToken],
    closers: &HashMap<usize, usize>,
    name: usize,
) -> Option<usize> {
    let word = all[name].text;
    let is_call = name > 0 && matches!(all[name - 1].text, "." | "new");
    if !is_name(word) || is_call || STATEMENTS.contains(&word) || all.get(name + 1)?.text != "(" {
        return None;
    }
    let after_parameters = closers.get(&(name + 1))? + 1;
    let distance = all[after_parameters..]
        .iter()
        .take(MAX_TOKENS_BEFORE_BODY)
        .position(|token| matches!(token.text, "{" | ";" | "=" | "(" | ")"))?;
    let body = after_parameters + distance;
    if all[body].text != "{" {
        return None;
    }
    Some(closers.get(&body)? + 1)
}

fn end_of_python_function(
    all: &[PlacedToken],
    closers: &HashMap<usize, usize>,
    line_start: usize,
    name: usize,
) -> Option<usize> {
    if name == 0 || all[name - 1].text != "def" {
        return None;
    }
    let own_indent = all.get(line_start)?.indent?;
    let mut index = name;
    while index < all.len() && all[index].indent.is_none_or(|indent| indent > own_indent) {
        // A line inside brackets may have any indent.
        index = closers.get(&index).unwrap_or(&index) + 1;
    }
    (index > name).then_some(index)
}

fn never_called<'f>(all: &[PlacedToken], functions: &'f [FunctionSpan]) -> Vec<&'f FunctionSpan> {
    let mut uncalled: HashMap<&str, Vec<&FunctionSpan>> = HashMap::new();
    let mut mentions = Vec::new();
    let mut position = 0;
    for function in functions {
        uncalled
            .entry(all[function.name].text)
            .or_default()
            .push(function);
        mentions.extend(mentions_in(&all[position..function.tokens.start]));
        position = function.tokens.end;
    }
    mentions.extend(mentions_in(&all[position..]));

    // With no place to start from, it is a library, and any of its functions may be the answer.
    if !uncalled.contains_key("main") && !mentions.iter().any(|name| uncalled.contains_key(name)) {
        return Vec::new();
    }
    mentions.extend(CALLED_FROM_OUTSIDE);
    mentions.extend(uncalled.keys().filter(|name| name.starts_with("__")));
    while let Some(name) = mentions.pop() {
        for function in uncalled.remove(name).unwrap_or_default() {
            mentions.extend(mentions_in(&all[function.tokens.clone()]));
        }
    }
    uncalled.into_values().flatten().collect()
}

/// Returns the words that may be calls. The declaration of a class does not call its constructor.
fn mentions_in<'a>(code: &[PlacedToken<'a>]) -> Vec<&'a str> {
    let mut mentions = Vec::new();
    let mut previous = "";
    for token in code {
        if previous != "class" && is_name(token.text) {
            mentions.push(token.text);
        }
        previous = token.text;
    }
    mentions
}

#[test]
fn only_the_functions_that_can_be_reached_stay() {
    use Family::{C, Java, Python};
    for (family, text, expected) in [
        (
            C,
            "int a() { a(); }\nint b() { REP(i) { c(); } }\nint c() {}\nint main() { b(); }",
            "int b ( ) { REP ( i ) { c ( ) ; } } int c ( ) { } int main ( ) { b ( ) ; }",
        ),
        (
            Java,
            "class P {\nP() {}\nvoid main() throws a.B {}\n}",
            "class P { void main ( ) throws a . B { } }",
        ),
        (
            Python,
            "def a():\n  x = [\n1]\n  a()\ndef b():\n  pass\nb()",
            "def b ( ) : pass b ( )",
        ),
        (Python, "def a():\n  pass", "def a ( ) : pass"),
        (C, "int main() { a(", "int main ( ) { a ("),
    ] {
        let live = live_tokens(text, family);
        let words: Vec<_> = live.iter().map(|token| token.text).collect();
        assert_eq!(words.join(" "), expected);
    }
}
