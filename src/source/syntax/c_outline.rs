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

/// An `#include` directive.
pub struct Include {
    pub path: String,
    /// Whether the path is in quotes, and not in angle brackets.
    pub is_quoted: bool,
}

#[derive(Default)]
pub struct COutline {
    pub includes: Vec<Include>,
    pub macros: Vec<String>,
    pub defined: Vec<Symbol>,
    /// What it says is defined elsewhere.
    pub declared: Vec<Symbol>,
    /// The names that are called in its functions.
    pub called: Vec<String>,
}

/// Braces that hold declarations, as opposed to the body of a function or an initialiser.
#[derive(Clone, Copy)]
enum Scope<'a> {
    /// A namespace, or an `extern "C"` block.
    Namespace,
    Class(&'a str),
}

/// The tokens of a declaration or a definition, up to its `;` or its `{`.
struct Statement<'a> {
    tokens: &'a [&'a str],
    /// The class that it stands in.
    class: Option<&'a str>,
    has_body: bool,
}

impl Symbol {
    /// Returns whether this definition is the one that `declared` promises. A namespace may be left
    /// out of either.
    pub fn satisfies(&self, declared: &Self) -> bool {
        self.name == declared.name && (self.scope == declared.scope || declared.scope.is_none())
    }
}

impl COutline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let code = outline.read_directives(text);
        outline.read_statements(&code);
        outline
    }

    pub fn has_main(&self) -> bool {
        self.defined
            .iter()
            .any(|symbol| symbol.name == "main" && symbol.scope.is_none())
    }

    /// Records the includes and the macros, and returns the tokens of the remaining code.
    fn read_directives<'a>(&mut self, text: &'a str) -> Vec<&'a str> {
        let mut code = Vec::new();
        let mut open_conditions = 0_usize;
        for (kind, token) in tokens::pieces(text, Family::C) {
            match kind {
                TokenKind::Directive => {
                    let directive = token[1..].trim_start();
                    if directive.starts_with("if") {
                        open_conditions += 1;
                    } else if directive.starts_with("endif") {
                        open_conditions = open_conditions.saturating_sub(1);
                    } else {
                        self.add_directive(directive);
                    }
                }
                // A unit may test itself in a `main` that is not usually built.
                TokenKind::Word if token == "main" && open_conditions > 0 => {
                    code.push("optional_main");
                }
                TokenKind::Word | TokenKind::Punctuation | TokenKind::Literal => code.push(token),
                _ => {}
            }
        }
        code
    }

    fn add_directive(&mut self, directive: &str) {
        if let Some(rest) = directive.strip_prefix("include").map(str::trim_start)
            && let Some(inside) = rest.strip_prefix(['"', '<'])
            && let Some(path) = inside.split(['"', '>']).next()
        {
            self.includes.push(Include {
                path: path.to_owned(),
                is_quoted: rest.starts_with('"'),
            });
        } else if let Some(rest) = directive.strip_prefix("define")
            && let Some(&name) = tokens::of(rest, Family::C).first()
            && is_name(name)
        {
            self.macros.push(name.to_owned());
        }
    }

    fn read_statements(&mut self, code: &[&str]) {
        let mut scopes = Vec::new();
        let mut rest = code;
        while let Some(end) = rest
            .iter()
            .position(|token| matches!(*token, "{" | "}" | ";"))
        {
            let statement = Statement {
                tokens: &rest[..end],
                class: match scopes.last() {
                    Some(&Scope::Class(name)) => Some(name),
                    _ => None,
                },
                has_body: rest[end] == "{",
            };
            let terminator = rest[end];
            rest = &rest[end + 1..];

            if terminator == "}" {
                scopes.pop();
            } else if terminator == ";" {
                self.add_statement(&statement);
            } else if let Some(scope) = opened_scope(statement.tokens) {
                scopes.push(scope);
            } else {
                self.add_statement(&statement);
                let (body, after_body) = split_at_closing_brace(rest);
                self.add_calls(body);
                rest = after_body;
            }
        }
    }

    fn add_calls(&mut self, body: &[&str]) {
        for &[name, next] in body.array_windows() {
            if next == "(" && is_name(name) {
                self.called.push(name.to_owned());
            }
        }
    }

    /// Records what a statement declares or defines.
    fn add_statement(&mut self, statement: &Statement) {
        let only_names_a_type = statement.has("typedef")
            || statement.has("using")
            || (statement.has("enum") && statement.has_body);
        if only_names_a_type {
            return;
        }

        if let Some(index) = statement.function_name() {
            let needs_no_body = matches!(statement.tokens, [.., "=", "0" | "default" | "delete"]);
            let function = statement.symbol_at(index);
            if statement.has_body || needs_no_body {
                self.defined.push(function);
            } else {
                self.declared.push(function);
            }
        } else if statement.class.is_none() || statement.has("static") {
            let is_defined_elsewhere =
                (statement.has("extern") || statement.class.is_some()) && !statement.has("=");
            if is_defined_elsewhere {
                self.declared.extend(statement.variables());
            } else {
                self.defined.extend(statement.variables());
            }
        }
    }
}

impl Statement<'_> {
    fn has(&self, token: &str) -> bool {
        self.tokens.contains(&token)
    }

    fn before_initialiser(&self) -> &[&str] {
        let end = self.tokens.iter().position(|token| *token == "=");
        &self.tokens[..end.unwrap_or(self.tokens.len())]
    }

    /// Returns the index of the function's name, if the statement is about a function.
    fn function_name(&self) -> Option<usize> {
        if let Some(index) = self.tokens.iter().position(|token| *token == "operator") {
            return Some(index);
        }
        self.before_initialiser()
            .array_windows()
            .position(|&[name, next]| {
                next == "(" && is_name(name) && !NOT_FUNCTIONS.contains(&name)
            })
    }

    fn variables(&self) -> Vec<Symbol> {
        let tokens = self.before_initialiser();
        let mut variables = Vec::new();
        for index in 1..tokens.len() {
            let ends_declarator = matches!(tokens.get(index + 1), None | Some(&"," | &"["));
            let is_type = matches!(tokens[index - 1], "struct" | "class" | "<");
            if is_name(tokens[index]) && ends_declarator && !is_type {
                variables.push(self.symbol_at(index));
            }
        }
        variables
    }

    /// Returns the symbol whose name is the token at `index`.
    fn symbol_at(&self, index: usize) -> Symbol {
        let scope = match self.tokens[..index] {
            [.., scope, ":", ":"] | [.., scope, ":", ":", "~"] => Some(scope),
            _ if self.has("friend") => None,
            _ => self.class,
        };
        let is_private = self.class.is_some()
            || self.has("static")
            || self.has("inline")
            || self.has("template");
        Symbol {
            scope: scope.map(str::to_owned),
            name: self.tokens[index].to_owned(),
            is_private,
            parameters: parameter_count(&self.tokens[index + 1..]),
        }
    }
}

/// Returns the scope that a brace after `statement` opens, or `None` if it opens a body.
fn opened_scope<'a>(statement: &[&'a str]) -> Option<Scope<'a>> {
    if statement.contains(&"namespace") || matches!(statement, ["extern", _]) {
        return Some(Scope::Namespace);
    }

    let keyword = statement
        .iter()
        .rposition(|token| matches!(*token, "class" | "struct" | "union"))?;
    // `struct node *make(void) {` and `struct node a = {` only use a type.
    let only_uses_type = statement[keyword..]
        .iter()
        .any(|token| matches!(*token, "(" | ")" | "="));
    if only_uses_type || statement.contains(&"enum") {
        return None;
    }
    let name = statement.get(keyword + 1).copied().unwrap_or("");
    Some(Scope::Class(name))
}

/// Counts the parameters of the list that `tokens` starts with.
fn parameter_count(tokens: &[&str]) -> usize {
    let list = match tokens {
        ["(", ")", ..] | ["(", "void", ")", ..] => return 0,
        ["(", list @ ..] => list,
        _ => return 0,
    };

    let mut count = 1;
    let mut depth = 0;
    for &token in list {
        match token {
            "(" | "<" => depth += 1,
            ")" | ">" if depth == 0 => break,
            ")" | ">" => depth -= 1,
            "," if depth == 0 => count += 1,
            _ => {}
        }
    }
    count
}

/// Splits the code after an opening brace into what the braces hold and what follows them.
fn split_at_closing_brace<'a, 't>(code: &'a [&'t str]) -> (&'a [&'t str], &'a [&'t str]) {
    let mut depth = 0;
    for (index, &token) in code.iter().enumerate() {
        match token {
            "{" => depth += 1,
            "}" if depth == 0 => return (&code[..index], &code[index + 1..]),
            "}" => depth -= 1,
            _ => {}
        }
    }
    (code, &[])
}

#[test]
fn declarations_are_told_from_definitions() {
    let full_name = |symbol: &Symbol| match &symbol.scope {
        Some(scope) => format!("{scope}::{}", symbol.name),
        None => symbol.name.clone(),
    };
    let names = |symbols: &[Symbol]| symbols.iter().map(full_name).collect::<Vec<_>>().join(" ");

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
        assert_eq!(names(&outline.declared), declared, "{source}");
        assert_eq!(names(&outline.defined), defined, "{source}");
    }
}
