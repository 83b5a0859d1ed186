//! Finds the modules that a JavaScript or TypeScript program requires or imports.

use super::search::ImportSearch;
use crate::course::language::Family;
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::is_name;
use crate::text::names;

pub fn follow_imports(search: &mut ImportSearch) {
    // What may be left out at the end of a module's path, in the order in which it is tried.
    let suffixes = match names::split_ending(search.request.name).1 {
        "ts" => [".ts", "/index.ts", "", ".js"],
        _ => ["", ".js", ".json", "/index.js"],
    };

    while let Some((importer, text)) = search.next_file() {
        let folder = names::folder(&importer);
        let code = tokens::of(&text, Family::Javascript);
        for path in code.windows(3).filter_map(imported_path) {
            let mut path = path.trim_matches('/');
            if importer.ends_with(".ts") {
                // TypeScript names a module by the file that it compiles to.
                path = path.strip_suffix(".js").unwrap_or(path);
            }
            search.follow_first(folder, suffixes.map(|suffix| format!("{path}{suffix}")));
        }
    }
}

/// Returns the relative path that three tokens import, if they do.
fn imported_path<'a>(code: &[&'a str]) -> Option<&'a str> {
    match code {
        ["require" | "import", "(", path] | [_, "from" | "import", path] | ["import", path, _] => {
            tokens::unquoted(path).filter(|path| path.starts_with('.'))
        }
        ["__dirname", "+" | ",", path] => {
            tokens::unquoted(path).filter(|path| !path.ends_with(".txt"))
        }
        _ => None,
    }
}

/// Returns whether a source has an `import` or `export` statement, which makes it an ES module.
pub fn is_module(text: &str) -> bool {
    let code = tokens::of(text, Family::Javascript);
    code.array_windows().any(|&[keyword, next]| {
        // This rules out `import(...)` and `import.meta`.
        let is_statement =
            is_name(next) || matches!(next, "{" | "*") || tokens::unquoted(next).is_some();
        matches!(keyword, "import" | "export") && is_statement && starts_statement(keyword, text)
    })
}

fn starts_statement(token: &str, text: &str) -> bool {
    let before = text[..tokens::span(token, text).start].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\n', ';', '}']) || before.ends_with("*/")
}
