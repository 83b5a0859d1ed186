//! Finds the functions that a source defines, with the names and the types of their parameters.

use std::collections::HashMap;

use super::tokens::{self, is_name};
use crate::course::language::Family;

/// These words are followed by brackets and a body, and name no function.
const KEYWORDS: [&str; 9] = [
    "if",
    "for",
    "while",
    "switch",
    "catch",
    "try",
    "synchronized",
    "function",
    "constructor",
];
/// What may follow the parameters of a definition in Java or C++.
const BODY_STARTS: [&str; 5] = ["{", "throws", "const", "noexcept", "override"];

#[derive(Clone, Debug)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<DeclaredParameter>,
    /// Whether it is declared to return an `int`, or lists of them.
    pub returns_int: bool,
    /// Whether its name stands anywhere but between its own definition and the next.
    pub is_used_elsewhere: bool,
    /// Whether it comes after the start of a class `Solution`.
    pub is_in_solution: bool,
}

#[derive(Clone, Debug)]
pub struct DeclaredParameter {
    pub name: String,
    /// Its type without spaces. It is empty if none is written.
    pub declared_type: String,
    pub has_default: bool,
}

impl Signature {
    pub fn takes(&self, argument_count: usize) -> bool {
        let required = self
            .parameters
            .iter()
            .filter(|parameter| !parameter.has_default);
        (required.count()..=self.parameters.len()).contains(&argument_count)
    }
}

pub fn signatures(text: &str, family: Family) -> Vec<Signature> {
    let code = tokens::of(text, family);
    let solution_start = code
        .windows(2)
        .position(|words| words == ["class", "Solution"]);

    // Each definition, with the index of the token at which its parameters start.
    let mut definitions: Vec<(usize, Signature)> = Vec::new();
    let mut open_brackets = Vec::new();
    for (index, &token) in code.iter().enumerate() {
        if token == "(" {
            open_brackets.push(index);
        } else if token == ")"
            && let Some(start) = open_brackets.pop()
            && let Some(name) = defined_name(&code[..start], &code[index + 1..], family)
        {
            let signature = Signature {
                name: name.to_owned(),
                parameters: parameters_in(&code[start + 1..index], family),
                returns_int: matches!(family, Family::Java | Family::C)
                    && returns_int(&code[..start - 1]),
                is_used_elsewhere: false,
                is_in_solution: solution_start.is_some_and(|solution| solution < start),
            };
            definitions.push((start, signature));
        }
    }

    let mut calls: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, pair) in code
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| pair[1] == "(")
    {
        calls.entry(pair[0]).or_default().push(index + 1);
    }
    let mut end = code.len();
    for (start, signature) in definitions.iter_mut().rev() {
        let places = calls
            .get(signature.name.as_str())
            .map_or(&[][..], Vec::as_slice);
        let mut outermost = places.first().into_iter().chain(places.last());
        signature.is_used_elsewhere = outermost.any(|place| !(*start..end).contains(place));
        end = *start;
    }
    definitions
        .into_iter()
        .map(|(_, signature)| signature)
        .collect()
}

/// Returns the function that a pair of brackets belongs to, from the tokens around it.
fn defined_name<'a>(before: &[&'a str], after: &[&str], family: Family) -> Option<&'a str> {
    let name = match (family, before, after) {
        (Family::Python, [.., "def", name], _) if !name.starts_with("__") => name,
        (Family::Javascript, [.., "function", name] | [.., name, "=", "function"], _) => name,
        (Family::Javascript, [.., name, "="], ["=", ">", ..]) => name,
        (Family::Javascript, [.., name], ["{", ..]) => name,
        (Family::Java | Family::C, [.., result, name], [next, ..]) => {
            let is_type = is_name(result) || [">", "]", "*", "&"].contains(result);
            if !is_type || *result == "new" || !BODY_STARTS.contains(next) {
                return None;
            }
            name
        }
        _ => return None,
    };
    (is_name(name) && !KEYWORDS.contains(name)).then_some(name)
}

/// Returns whether the tokens before a function's name end with a type such as `int` or `List<Integer>`.
fn returns_int(before_name: &[&str]) -> bool {
    let mut words = before_name.iter().rev().filter(|token| is_name(token));
    matches!(words.next(), Some(&"int" | &"Integer")) && words.next() != Some(&"long")
}

fn parameters_in(code: &[&str], family: Family) -> Vec<DeclaredParameter> {
    let mut depth = 0;
    let is_separator = |token: &&str| {
        match *token {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth -= 1,
            _ => {}
        }
        *token == "," && depth <= 0
    };

    let mut parameters = Vec::new();
    for declaration in code.split(is_separator) {
        let default = declaration.iter().position(|&token| token == "=");
        let mut words = declaration[..default.unwrap_or(declaration.len())].to_vec();
        let position = match family {
            Family::Java | Family::C => words.iter().rposition(|word| is_name(word)),
            _ => words.iter().position(|word| is_name(word)),
        };
        if let Some(position) = position {
            parameters.push(DeclaredParameter {
                name: words.remove(position).to_owned(),
                declared_type: words.concat().trim_start_matches(':').to_owned(),
                has_default: default.is_some(),
            });
        }
    }
    if family == Family::Python {
        parameters.retain(|parameter| parameter.name != "self");
    }
    parameters
}

#[test]
fn a_signature_is_found_in_each_language() {
    for (family, text, types) in [
        (
            Family::Python,
            "class Solution:\n def f(self, a: Dict[int, str], b=1):\n  g(a)",
            ["Dict[int,str]", ""],
        ),
        (
            Family::Java,
            "class A { int f(Map<A, B> a, int b[]) { if (a) { new B(1) {}; } } }",
            ["Map<A,B>", "int[]"],
        ),
        (
            Family::C,
            "vector<int> f(const string& a, int b = 2) const { for (;;) {} }",
            ["conststring&", "int"],
        ),
        (
            Family::Javascript,
            "var f = function (a, b) { while (a) {} };",
            ["", ""],
        ),
        (Family::Javascript, "const f = (a, b) => g(a);", ["", ""]),
        (
            Family::Javascript,
            "function f(a: number[], b: string): number {}",
            ["number[]", "string"],
        ),
    ] {
        let [signature] = &signatures(text, family)[..] else {
            panic!("{text}");
        };
        let parameters = signature.parameters.iter();
        let found: Vec<_> = parameters
            .map(|own| (own.name.as_str(), own.declared_type.as_str()))
            .collect();
        assert_eq!(
            (signature.name.as_str(), found),
            ("f", vec![("a", types[0]), ("b", types[1])]),
            "{text}"
        );
    }
}
