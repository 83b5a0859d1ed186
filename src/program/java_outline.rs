//! Reads from Java source what `javac` and `java` need: its file name, its main class and its types.

use std::ops::Range;

/// How far the reader looks along one statement, and how deep a class with `main` may be nested.
/// Both keep the work linear, whatever the source.
const REACH: usize = 256;
const DEEPEST_MAIN: usize = 8;

/// A top-level class, interface, enum or record.
pub struct Type {
    pub name: String,
    public: bool,
    /// Its whole declaration, in the file's text.
    pub span: Range<usize>,
}

/// The shape of one source file.
#[derive(Default)]
pub struct Outline {
    pub package: Option<String>,
    pub imports: Vec<Range<usize>>,
    pub types: Vec<Type>,
    /// The binary names of the classes that have a `main` method, best first.
    mains: Vec<String>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let tokens = tokens(text);
        let mut outline = Self::default();
        // One entry for each open brace: the type that it opens, if it opens one.
        let mut open: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut statement = 0;
        let mut mains = Vec::new();
        let offset = |token: &str| token.as_ptr().addr() - text.as_ptr().addr();
        for (index, &token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[statement..index], &tokens[index + 1..tokens.len().min(index + REACH)]);
            let modifiers = &before[before.len().saturating_sub(REACH)..];
            match (token, after) {
                ("package", _) if open.is_empty() => {
                    outline.package = Some(after.iter().take_while(|&&part| part != ";").copied().collect());
                }
                ("class" | "interface" | "enum", [name, ..]) | ("record", [name, "(" | "<", ..])
                    if before.last() != Some(&".") && name.starts_with(is_word) =>
                {
                    declared = Some(*name);
                    if open.is_empty() {
                        let span = offset(tokens[statement])..text.len();
                        outline.types.push(Type {
                            name: (*name).to_owned(),
                            public: modifiers.contains(&"public"),
                            span,
                        });
                    }
                }
                ("void", ["main", "(", rest @ ..]) if open.len() <= DEEPEST_MAIN && mains.len() < REACH => {
                    let takes_strings = rest.iter().take_while(|&&part| part != ")").any(|&part| part == "String");
                    let class = open.iter().copied().collect::<Option<Vec<_>>>().map(|names| names.join("$"));
                    if let Some(class) = class.filter(|_| takes_strings || rest.first() == Some(&")")) {
                        let classic = takes_strings && modifiers.contains(&"static");
                        mains.push((!classic, class != "Main", open.len(), class));
                    }
                }
                ("{", _) => open.push(declared.take()),
                ("}", _) => {
                    if let (Some(Some(_)), true, Some(last)) = (open.pop(), open.is_empty(), outline.types.last_mut()) {
                        last.span.end = offset(token) + 1;
                    }
                }
                (";", _) if before.first() == Some(&"import") => {
                    outline.imports.push(offset(before[0])..offset(token) + 1)
                }
                _ => {}
            }
            if matches!(token, "{" | "}" | ";") {
                statement = index + 1;
            }
        }
        let stem = outline.file_stem();
        mains.sort_by_key(|(modern, not_main, depth, class)| (*modern, *not_main, *class != stem, *depth));
        outline.mains = mains.into_iter().map(|(.., class)| class).collect();
        outline
    }

    /// Returns the name that its file must have, since `javac` insists that a public class lies in a file of its name.
    pub fn file_stem(&self) -> String {
        let public = self.types.iter().find(|declared| declared.public && declared.name.len() < 240);
        public.map_or("Main", |declared| &declared.name).to_owned()
    }

    pub fn main_class(&self) -> String {
        let class = self.mains.first().filter(|class| !class.is_empty()).cloned().unwrap_or_else(|| self.file_stem());
        self.package.as_ref().map_or_else(|| class.clone(), |package| format!("{package}.{class}"))
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$' || (!c.is_ascii() && !c.is_whitespace())
}

/// Returns the words and punctuation, without comments and literals.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let enclosed = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((opening, closing)) = enclosed.into_iter().find(|(opening, _)| rest.starts_with(opening)) {
            rest = after(&rest[opening.len()..], closing, first != '/');
        } else {
            let length =
                if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
            tokens.push(&rest[..length]);
            rest = &rest[length..];
        }
        rest = rest.trim_start();
    }
    tokens
}

fn after<'a>(text: &'a str, closing: &str, escapes: bool) -> &'a str {
    let mut characters = text.char_indices();
    while let Some((index, c)) = characters.next() {
        if let Some(rest) = text[index..].strip_prefix(closing) {
            return rest;
        }
        if escapes && c == '\\' {
            characters.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn the_main_class_is_found_wherever_it_stands() {
        let main = "public static void main(String[] a) {}";
        for (source, file, class) in [
            (format!("class A {{}} public class B {{ {main} }}"), "B", "B"),
            (format!("public class A {{}} class B {{ {main} }}"), "A", "B"),
            (format!("package 주1.a; public final class 풀이 {{ {main} }}"), "풀이", "주1.a.풀이"),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A", "A$B"),
            (
                format!("/* public class X {{ */ class A {{ char c = '{{'; String s = \"\\\" class Y {{\"; {main} }}"),
                "Main",
                "A",
            ),
            (format!("class A {{ void main(int x) {{ Object o = A.class; }} }} class B {{ {main} }}"), "Main", "B"),
            (format!("class A {{ {main} }} class Main {{ {main} }}"), "Main", "Main"),
            ("void main() {}".to_owned(), "Main", "Main"),
        ] {
            let outline = Outline::of(&source);
            assert_eq!((outline.file_stem(), outline.main_class()), (file.into(), class.into()), "{source}");
        }
    }
}
