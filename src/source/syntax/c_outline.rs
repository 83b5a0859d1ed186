//! Reads from C or C++ source what the preprocessor and the linker will look for.

use super::tokens;
use super::tokens::{TokenKind, is_name};
use crate::course::language::Family;

/// The words before a parenthesis that name no function.
const NOT_FUNCTIONS: [&str; 7] = [
    "__attribute__",
    "__declspec",
    "alignas",
    "decltype",
    "sizeof",
    "static_assert",
    "void",
];

/// A function or a variable outside any function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbol {
    /// The class or the namespace that it is written in or with.
    pub scope: Option<String>,
    pub name: String,
    /// Whether no other unit can link to it.
    pub is_private: bool,
    /// How many parameters it has, if it is a function.
    pub parameters: usize,
}

#[derive(Default)]
pub struct COutline {
    /// The paths that it includes, each with whether it is in quotes.
    pub includes: Vec<(String, bool)>,
    pub macros: Vec<String>,
    pub defined: Vec<Symbol>,
    /// What it says is defined elsewhere.
    pub declared: Vec<Symbol>,
    /// The names that are called in its functions.
    pub called: Vec<String>,
}

impl Symbol {
    /// Returns whether this definition is the one that `declared` promises. A namespace may be left out of either.
    pub fn satisfies(&self, declared: &Self) -> bool {
        self.name == declared.name && (self.scope == declared.scope || declared.scope.is_none())
    }
}

impl COutline {
    pub fn of(text: &str) -> Self {
        let (mut outline, mut code) = (Self::default(), Vec::new());
        let mut conditions = 0_usize;
        for (kind, piece) in tokens::pieces(text, Family::C) {
            match kind {
                TokenKind::Directive => {
                    let directive = piece[1..].trim_start();
                    conditions += usize::from(directive.starts_with("if"));
                    conditions = conditions.saturating_sub(directive.starts_with("endif").into());
                    outline.add_directive(directive);
                }
                // A unit may try itself out in a `main` that is not usually built.
                TokenKind::Word if piece == "main" && conditions > 0 => code.push("optional_main"),
                TokenKind::Word | TokenKind::Mark | TokenKind::Literal => code.push(piece),
                _ => {}
            }
        }
        // One entry for each open class or namespace, with the name of a class.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut start, mut at) = (0, 0);
        while let Some(&token) = code.get(at) {
            let (statement, class) = (&code[start..at], open.last().copied().flatten());
            match token {
                "{" => match opened_scope(statement) {
                    Some(scope) => open.push(scope),
                    None => {
                        outline.add(statement, class, true);
                        let end = closing_brace(&code, at);
                        let calls = code[at..end]
                            .windows(2)
                            .filter(|pair| pair[1] == "(" && is_name(pair[0]));
                        outline.called.extend(calls.map(|pair| pair[0].to_owned()));
                        at = end;
                    }
                },
                "}" => _ = open.pop(),
                ";" => outline.add(statement, class, false),
                _ => {
                    at += 1;
                    continue;
                }
            }
            at += 1;
            start = at;
        }
        outline
    }

    pub fn has_main(&self) -> bool {
        self.defined
            .iter()
            .any(|symbol| symbol.name == "main" && symbol.scope.is_none())
    }

    fn add_directive(&mut self, directive: &str) {
        if let Some(rest) = directive.strip_prefix("include").map(str::trim_start) {
            let path = rest
                .strip_prefix(['"', '<'])
                .and_then(|path| path.split(['"', '>']).next());
            self.includes
                .extend(path.map(|path| (path.to_owned(), rest.starts_with('"'))));
        } else if let Some(rest) = directive.strip_prefix("define") {
            self.macros.extend(
                tokens::of(rest, Family::C)
                    .first()
                    .filter(|name| is_name(name))
                    .map(|&name| name.to_owned()),
            );
        }
    }

    /// Notes what a statement declares or defines. It stands in `class` if any, and may be followed by a body.
    fn add(&mut self, statement: &[&str], class: Option<&str>, has_body: bool) {
        let has = |word| statement.contains(&word);
        if has("typedef") || has("using") || has("enum") && has_body {
            return;
        }
        let symbol = |at: usize| {
            let written = match statement[..at] {
                [.., scope, ":", ":"] | [.., scope, ":", ":", "~"] => Some(scope),
                _ => None,
            };
            let is_private = class.is_some() || has("static") || has("inline") || has("template");
            Symbol {
                scope: written
                    .or(class.filter(|_| !has("friend")))
                    .map(str::to_owned),
                name: statement[at].to_owned(),
                is_private,
                parameters: parameter_count(&statement[at + 1..]),
            }
        };
        let head = &statement[..statement
            .iter()
            .position(|token| *token == "=")
            .unwrap_or(statement.len())];
        let names_function =
            |pair: &[&str]| pair[1] == "(" && is_name(pair[0]) && !NOT_FUNCTIONS.contains(&pair[0]);
        let function = statement
            .iter()
            .position(|token| *token == "operator")
            .or_else(|| head.windows(2).position(names_function));
        if let Some(at) = function {
            let is_settled = has_body || matches!(statement, [.., "=", "0" | "default" | "delete"]);
            if is_settled {
                &mut self.defined
            } else {
                &mut self.declared
            }
            .push(symbol(at));
        } else if class.is_none() || has("static") {
            let is_variable = |at: &usize| {
                is_name(head[*at])
                    && head
                        .get(at + 1)
                        .is_none_or(|next| matches!(*next, "," | "["))
                    && !matches!(head[at - 1], "struct" | "class" | "<")
            };
            let is_promise = (has("extern") || class.is_some()) && head.len() == statement.len();
            if is_promise {
                &mut self.declared
            } else {
                &mut self.defined
            }
            .extend((1..head.len()).filter(is_variable).map(symbol));
        }
    }
}

/// Returns the scope that a brace after `statement` opens, with its name if it is a class, or `None` for a body.
fn opened_scope<'a>(statement: &[&'a str]) -> Option<Option<&'a str>> {
    if statement.contains(&"namespace") || matches!(statement, ["extern", _]) {
        return Some(None);
    }
    let keyword = statement
        .iter()
        .rposition(|token| matches!(*token, "class" | "struct" | "union"))?;
    let is_body = statement[keyword..]
        .iter()
        .any(|token| matches!(*token, "(" | ")" | "="))
        || statement.contains(&"enum");
    (!is_body).then(|| Some(statement.get(keyword + 1).copied().unwrap_or("")))
}

/// Returns how many parameters the list has that these tokens start with.
fn parameter_count(tokens: &[&str]) -> usize {
    if tokens.first() != Some(&"(") || matches!(tokens, [_, ")", ..] | [_, "void", ")", ..]) {
        return 0;
    }
    let mut depth = 0_isize;
    let depths = tokens.iter().map(|token| {
        depth +=
            isize::from(matches!(*token, "(" | "<")) - isize::from(matches!(*token, ")" | ">"));
        (depth, *token)
    });
    1 + depths
        .take_while(|(depth, _)| *depth > 0)
        .filter(|it| *it == (1, ","))
        .count()
}

fn closing_brace(code: &[&str], opening: usize) -> usize {
    let mut depth = 0_isize;
    let closes = |token: &&str| {
        depth += isize::from(*token == "{") - isize::from(*token == "}");
        depth == 0
    };
    code[opening..]
        .iter()
        .position(closes)
        .map_or(code.len(), |length| opening + length)
}

#[test]
fn what_is_promised_is_told_from_what_is_given() {
    let names = |symbols: &[Symbol]| {
        let name = |it: &Symbol| {
            it.scope
                .as_ref()
                .map_or(it.name.clone(), |scope| format!("{scope}::{}", it.name))
        };
        symbols.iter().map(name).collect::<Vec<_>>().join(" ")
    };
    for (source, declared, defined) in [
        (
            "void push(int); extern int top, size; int a[9], n = f(1); int pop() { return g(); }",
            "push top size",
            "a n pop",
        ),
        (
            "struct node *make(void) { } typedef struct { int x; } S; struct later;",
            "",
            "make",
        ),
        (
            "namespace ds { class S { public: S(); int n; static int all; bool empty() { } }; }",
            "S::S S::all",
            "S::empty",
        ),
        (
            "extern \"C\" { int f(); } S::~S() { } bool operator<(S a, S b);",
            "f operator",
            "S::S",
        ),
        (
            "template <class T> T most(T a) { } struct B { virtual void f() = 0; };",
            "",
            "most B::f",
        ),
    ] {
        let outline = COutline::of(source);
        assert_eq!(
            (names(&outline.declared), names(&outline.defined)),
            (declared.into(), defined.into()),
            "{source}"
        );
    }
}
