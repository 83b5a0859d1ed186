//! Reads from Java source what `javac` and `java` need: its file name, its main class and its types.

use std::ops::Range;

use super::tokens;
use super::tokens::is_name;
use crate::course::language::Family;

/// How far the reader looks along one statement, and how deep a class with `main` may be nested.
/// Both keep the work linear, whatever the source.
const REACH: usize = 256;
const DEEPEST_MAIN: usize = 8;

/// A top-level class, interface, enum or record.
pub struct JavaType {
    pub name: String,
    pub public: bool,
    is_abstract: bool,
    parent: Option<String>,
    /// Its whole declaration, in the file's text.
    pub span: Range<usize>,
}

pub struct Import {
    /// Its words, of which the last may be `*`.
    pub path: Vec<String>,
    pub span: Range<usize>,
}

/// The shape of one source file.
#[derive(Default)]
pub struct JavaOutline {
    pub package: Option<String>,
    /// Where its `package` line is.
    pub package_span: Range<usize>,
    pub imports: Vec<Import>,
    pub types: Vec<JavaType>,
    /// The binary names of the classes that have a `main` method, best first.
    mains: Vec<String>,
    /// The names of all its types, nested ones included.
    pub declared: Vec<String>,
    /// Each method's name, with the binary name of its class.
    methods: Vec<(String, String)>,
}

impl JavaOutline {
    pub fn of(text: &str) -> Self {
        let tokens = tokens::of(text, Family::Java);
        let mut outline = Self::default();
        // One entry for each open brace: the type that it opens, if it opens one.
        let mut open: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut statement = 0;
        let mut mains = Vec::new();
        let offset = |token: &str| tokens::span(token, text).start;
        for (index, &token) in tokens.iter().enumerate() {
            let (before, after) = (
                &tokens[statement..index],
                &tokens[index + 1..tokens.len().min(index + REACH)],
            );
            let modifiers = &before[before.len().saturating_sub(REACH)..];
            match (token, after) {
                ("package", _) if open.is_empty() => {
                    outline.package = Some(
                        after
                            .iter()
                            .take_while(|&&part| part != ";")
                            .copied()
                            .collect(),
                    );
                }
                ("class" | "interface" | "enum", [name, ..])
                | ("record", [name, "(" | "<", ..])
                    if before.last() != Some(&".") && is_name(name) =>
                {
                    declared = Some(*name);
                    outline.declared.push((*name).to_owned());
                    if open.is_empty() {
                        let span = offset(tokens[statement])..text.len();
                        outline.types.push(JavaType {
                            name: (*name).to_owned(),
                            public: modifiers.contains(&"public"),
                            is_abstract: modifiers.contains(&"abstract"),
                            parent: after
                                .get(2)
                                .filter(|_| after[1] == "extends")
                                .map(|&name| name.to_owned()),
                            span,
                        });
                    }
                }
                ("void", ["main", "(", rest @ ..])
                    if open.len() <= DEEPEST_MAIN && mains.len() < REACH =>
                {
                    let takes_strings = rest
                        .iter()
                        .take_while(|&&part| part != ")")
                        .any(|&part| part == "String");
                    let class = open
                        .iter()
                        .copied()
                        .collect::<Option<Vec<_>>>()
                        .map(|names| names.join("$"));
                    if let Some(class) =
                        class.filter(|_| takes_strings || rest.first() == Some(&")"))
                    {
                        let classic = takes_strings && modifiers.contains(&"static");
                        mains.push((!classic, class != "Main", open.len(), class));
                    }
                }
                (_, ["(", ..])
                    if open.len() <= DEEPEST_MAIN && is_name(token) && ends_type(before.last()) =>
                {
                    let class = open
                        .iter()
                        .copied()
                        .collect::<Option<Vec<_>>>()
                        .map(|names| names.join("$"));
                    outline
                        .methods
                        .extend(class.map(|class| (token.to_owned(), class)));
                }
                ("{", _) => open.push(declared.take()),
                ("}", _) => {
                    if let (Some(Some(_)), true, Some(last)) =
                        (open.pop(), open.is_empty(), outline.types.last_mut())
                    {
                        last.span.end = offset(token) + 1;
                    }
                }
                (";", _) if before.first() == Some(&"import") => {
                    let path = before[1..]
                        .iter()
                        .filter(|word| !matches!(**word, "." | "static"))
                        .map(|&word| word.to_owned());
                    outline.imports.push(Import {
                        path: path.collect(),
                        span: offset(before[0])..offset(token) + 1,
                    });
                }
                (";", _) if before.first() == Some(&"package") => {
                    outline.package_span = offset(before[0])..offset(token) + 1
                }
                _ => {}
            }
            if matches!(token, "{" | "}" | ";") {
                statement = index + 1;
            }
        }
        let stem = outline.file_stem();
        mains.sort_by_key(|(modern, not_main, depth, class)| {
            (*modern, *not_main, *class != stem, *depth)
        });
        outline.mains = mains.into_iter().map(|(.., class)| class).collect();
        outline
    }

    /// Returns the name that its file must have, since `javac` insists that a public class lies in a file of its name.
    pub fn file_stem(&self) -> String {
        let public = self
            .types
            .iter()
            .find(|declared| declared.public && declared.name.len() < 240);
        public.map_or("Main", |declared| &declared.name).to_owned()
    }

    /// Returns the class to run. An abstract class's `main` is meant to be inherited.
    pub fn main_class(&self) -> String {
        let mut class = self
            .mains
            .first()
            .filter(|class| !class.is_empty())
            .cloned()
            .unwrap_or_else(|| self.file_stem());
        for _ in 0..DEEPEST_MAIN {
            let is_abstract = self
                .types
                .iter()
                .any(|it| it.name == class && it.is_abstract);
            let heirs = self
                .types
                .iter()
                .filter(|it| is_abstract && it.parent.as_ref() == Some(&class));
            let Some(heir) = heirs.min_by_key(|it| (!it.public, it.name != "Main")) else {
                break;
            };
            class.clone_from(&heir.name);
        }
        self.qualified(&class)
    }

    /// Returns the class that has a method of this name; among several, `Solution` comes first.
    pub fn class_with(&self, method: &str) -> Option<String> {
        let classes = self
            .methods
            .iter()
            .filter(|(name, _)| name == method)
            .map(|(_, class)| class);
        classes
            .min_by_key(|class| (!class.ends_with("Solution"), class.len()))
            .map(|class| self.qualified(class))
    }

    fn qualified(&self, class: &str) -> String {
        self.package
            .as_ref()
            .map_or_else(|| class.to_owned(), |package| format!("{package}.{class}"))
    }
}

/// Returns whether a token may be the last of a type, so that the name after it is being declared.
pub fn ends_type(token: Option<&&str>) -> bool {
    const BEFORE_A_USE: &str = "new return throw throws else case extends implements instanceof import static final public \
        private protected abstract permits assert yield do";
    token.is_some_and(|&token| {
        matches!(token, "]" | ">")
            || (is_name(token) && !BEFORE_A_USE.split(' ').any(|word| word == token))
    })
}

#[cfg(test)]
mod tests {
    use super::JavaOutline;

    #[test]
    fn the_main_class_is_found_wherever_it_stands() {
        let main = "public static void main(String[] a) {}";
        for (source, file, class) in [
            (
                format!("class A {{}} public class B {{ {main} }}"),
                "B",
                "B",
            ),
            (
                format!("public class A {{}} class B {{ {main} }}"),
                "A",
                "B",
            ),
            (
                format!("package 주1.a; public final class 풀이 {{ {main} }}"),
                "풀이",
                "주1.a.풀이",
            ),
            (
                format!("public class A {{ static class B {{ {main} }} }}"),
                "A",
                "A$B",
            ),
            (
                format!(
                    "/* public class X {{ */ class A {{ char c = '{{'; String s = \"\\\" class Y {{\"; {main} }}"
                ),
                "Main",
                "A",
            ),
            (
                format!(
                    "class A {{ void main(int x) {{ Object o = A.class; }} }} class B {{ {main} }}"
                ),
                "Main",
                "B",
            ),
            (
                format!("class A {{ {main} }} class Main {{ {main} }}"),
                "Main",
                "Main",
            ),
            (
                format!("abstract class A {{ {main} }} public class B extends A {{}}"),
                "B",
                "B",
            ),
            ("void main() {}".to_owned(), "Main", "Main"),
        ] {
            let outline = JavaOutline::of(&source);
            assert_eq!(
                (outline.file_stem(), outline.main_class()),
                (file.into(), class.into()),
                "{source}"
            );
        }
    }
}
