//! Reads from Java source what `javac` and `java` need: its file name, main class and types.

use std::ops::Range;
use std::sync::LazyLock;

use super::tokens;
use super::tokens::is_name;
use crate::course::language::Family;

/// These limits keep the work linear, whatever the source.
const MAX_STATEMENT_TOKENS: usize = 256;
const MAX_MAIN_METHODS: usize = 256;
const MAX_NESTING: usize = 8;
/// A file system would refuse a file named after a longer class.
const MAX_CLASS_NAME_LENGTH: usize = 239;

/// A top-level class, interface, enum or record.
pub struct JavaType {
    pub name: String,
    pub is_public: bool,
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

struct Method {
    name: String,
    /// The binary name of its class, such as `Outer$Inner`.
    class: String,
}

struct MainMethod {
    /// The binary name of its class.
    class: String,
    /// Whether it is `static` and takes strings. Newer versions of Java also allow other forms.
    is_classic: bool,
    nesting: usize,
}

/// What one source file declares.
#[derive(Default)]
pub struct JavaOutline {
    pub package: Option<String>,
    /// Where its `package` line is.
    pub package_span: Range<usize>,
    pub imports: Vec<Import>,
    pub types: Vec<JavaType>,
    /// The names of all its types, nested ones included.
    pub all_type_names: Vec<String>,
    main_methods: Vec<MainMethod>,
    methods: Vec<Method>,
}

impl JavaOutline {
    pub fn of(text: &str) -> Self {
        let mut reader = OutlineReader {
            text,
            outline: Self::default(),
            open_braces: Vec::new(),
            declared_type: None,
        };

        let code = tokens::of(text, Family::Java);
        let mut statement_start = 0;
        for (index, &token) in code.iter().enumerate() {
            let before = &code[statement_start..index];
            let after = &code[index + 1..code.len().min(index + MAX_STATEMENT_TOKENS)];
            reader.read(before, token, after);
            if matches!(token, "{" | "}" | ";") {
                statement_start = index + 1;
            }
        }
        reader.outline
    }

    /// Returns the top-level type of this name.
    pub fn type_named(&self, name: &str) -> Option<&JavaType> {
        self.types.iter().find(|java_type| java_type.name == name)
    }

    /// Returns the names of the top-level types.
    pub fn type_names(self) -> Vec<String> {
        let types = self.types.into_iter();
        types.map(|java_type| java_type.name).collect()
    }

    /// Returns the name that the file must have. `javac` wants a public class in a file of its name.
    pub fn file_stem(&self) -> String {
        let public = self
            .types
            .iter()
            .find(|java_type| java_type.is_public && java_type.name.len() <= MAX_CLASS_NAME_LENGTH);
        public.map_or("Main", |public| &public.name).to_owned()
    }

    /// Returns the class to run.
    pub fn main_class(&self) -> String {
        let stem = self.file_stem();
        let best = self.main_methods.iter().min_by_key(|main| {
            let class = &main.class;
            (
                !main.is_classic,
                class != "Main",
                *class != stem,
                main.nesting,
            )
        });
        let mut class = match best {
            Some(main) if !main.class.is_empty() => &main.class,
            _ => &stem,
        };

        // An abstract class's `main` is meant to be inherited.
        for _ in 0..MAX_NESTING {
            match self.subclass_of_abstract(class) {
                Some(subclass) => class = &subclass.name,
                None => break,
            }
        }
        self.qualified(class)
    }

    /// Returns the likeliest subclass of `class`, if `class` is abstract.
    fn subclass_of_abstract(&self, class: &str) -> Option<&JavaType> {
        let is_abstract = self
            .types
            .iter()
            .any(|java_type| java_type.name == class && java_type.is_abstract);
        if !is_abstract {
            return None;
        }
        self.types
            .iter()
            .filter(|java_type| java_type.parent.as_deref() == Some(class))
            .min_by_key(|subclass| (!subclass.is_public, subclass.name != "Main"))
    }

    /// Returns the class that has a method of this name. Among several, `Solution` comes first.
    pub fn class_with(&self, name: &str) -> Option<String> {
        let method = self
            .methods
            .iter()
            .filter(|method| method.name == name)
            .min_by_key(|method| (!method.class.ends_with("Solution"), method.class.len()))?;
        Some(self.qualified(&method.class))
    }

    fn qualified(&self, class: &str) -> String {
        match &self.package {
            Some(package) => format!("{package}.{class}"),
            None => class.to_owned(),
        }
    }
}

/// Builds an outline, token by token.
struct OutlineReader<'a> {
    text: &'a str,
    outline: JavaOutline,
    /// For each open brace, the name of the type that it opens, if it opens one.
    open_braces: Vec<Option<&'a str>>,
    /// The type that the next brace opens.
    declared_type: Option<&'a str>,
}

impl<'a> OutlineReader<'a> {
    /// Reads `token`. `before` is its statement so far, and `after` is the code that follows.
    fn read(&mut self, before: &[&'a str], token: &'a str, after: &[&'a str]) {
        let previous = before.last().copied().unwrap_or("");
        let is_shallow = self.open_braces.len() <= MAX_NESTING;
        match (token, after) {
            ("package", _) if self.open_braces.is_empty() => {
                self.outline.package = Some(up_to(";", after).concat());
            }
            ("class" | "interface" | "enum", [name, ..]) | ("record", [name, "(" | "<", ..])
                if previous != "." && is_name(name) =>
            {
                self.read_type(before, token, after);
            }
            ("void", ["main", "(", rest @ ..])
                if is_shallow && self.outline.main_methods.len() < MAX_MAIN_METHODS =>
            {
                self.read_main(before, rest);
            }
            (name, ["(", ..]) if is_shallow && is_name(name) && ends_type(previous) => {
                if let Some(class) = self.current_class() {
                    let name = name.to_owned();
                    self.outline.methods.push(Method { name, class });
                }
            }
            ("{", _) => self.open_braces.push(self.declared_type.take()),
            ("}", _) => self.read_closing_brace(token),
            (";", _) => self.read_statement_end(before, token),
            _ => {}
        }
    }

    /// Reads the declaration of a type. `after` starts with its name.
    fn read_type(&mut self, before: &[&str], keyword: &str, after: &[&'a str]) {
        let name = after[0];
        self.declared_type = Some(name);
        self.outline.all_type_names.push(name.to_owned());
        if !self.open_braces.is_empty() {
            return;
        }

        let parent = match after {
            [_, "extends", parent, ..] => Some((*parent).to_owned()),
            _ => None,
        };
        let first_token = before.first().unwrap_or(&keyword);
        self.outline.types.push(JavaType {
            name: name.to_owned(),
            is_public: has_modifier(before, "public"),
            is_abstract: has_modifier(before, "abstract"),
            parent,
            // The closing brace sets the end.
            span: tokens::span(first_token, self.text).start..self.text.len(),
        });
    }

    /// Reads a method called `main`. `after` is the code after its opening parenthesis.
    fn read_main(&mut self, before: &[&str], after: &[&str]) {
        let takes_strings = up_to(")", after).contains(&"String");
        let takes_nothing = after.first() == Some(&")");
        if (takes_strings || takes_nothing)
            && let Some(class) = self.current_class()
        {
            self.outline.main_methods.push(MainMethod {
                class,
                is_classic: takes_strings && has_modifier(before, "static"),
                nesting: self.open_braces.len(),
            });
        }
    }

    fn read_closing_brace(&mut self, brace: &str) {
        let closed_type = self.open_braces.pop().flatten();
        if closed_type.is_some()
            && self.open_braces.is_empty()
            && let Some(java_type) = self.outline.types.last_mut()
        {
            java_type.span.end = tokens::span(brace, self.text).end;
        }
    }

    fn read_statement_end(&mut self, statement: &[&str], semicolon: &str) {
        let Some((&keyword, rest)) = statement.split_first() else {
            return;
        };
        let span = tokens::span(keyword, self.text).start..tokens::span(semicolon, self.text).end;
        match keyword {
            "import" => {
                let path = rest
                    .iter()
                    .filter(|word| !matches!(**word, "." | "static"))
                    .map(|&word| word.to_owned())
                    .collect();
                self.outline.imports.push(Import { path, span });
            }
            "package" => self.outline.package_span = span,
            _ => {}
        }
    }

    /// Returns the binary name of the class being read, or `None` inside a method or another block.
    fn current_class(&self) -> Option<String> {
        let names: Option<Vec<&str>> = self.open_braces.iter().copied().collect();
        Some(names?.join("$"))
    }
}

/// Returns the tokens before the first `end`.
fn up_to<'a, 't>(end: &str, code: &'a [&'t str]) -> &'a [&'t str] {
    let length = code.iter().position(|token| *token == end);
    &code[..length.unwrap_or(code.len())]
}

fn has_modifier(statement: &[&str], modifier: &str) -> bool {
    let mut nearest = statement.iter().rev().take(MAX_STATEMENT_TOKENS);
    nearest.any(|token| *token == modifier)
}

/// Returns whether a token may be the last of a type, so that the name after it is being declared.
pub fn ends_type(token: &str) -> bool {
    const KEYWORDS: &str = "new return throw throws else case extends implements instanceof import \
        static final public private protected abstract permits assert yield do";
    static KEYWORD_LIST: LazyLock<Vec<&str>> = LazyLock::new(|| KEYWORDS.split(' ').collect());
    matches!(token, "]" | ">") || (is_name(token) && !KEYWORD_LIST.contains(&token))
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
            assert_eq!(outline.file_stem(), file, "{source}");
            assert_eq!(outline.main_class(), class, "{source}");
        }
    }
}
