//! Finds the modules that a JavaScript or TypeScript program requires or imports.

use super::search::Gathering;
use crate::course::language::Family;
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::is_name;
use crate::text::names;

pub fn gather(gathering: &mut Gathering) {
    let endings: &[&str] = match names::split_ending(gathering.request.name).1 {
        "ts" => &[".ts", "/index.ts", "", ".js"],
        _ => &["", ".js", ".json", "/index.js"],
    };
    while let Some((asker, text)) = gathering.next() {
        let code = tokens::of(&text, Family::Javascript);
        let paths = code.windows(3).filter_map(|run| match run {
            ["require" | "import", "(", path]
            | [_, "from" | "import", path]
            | ["import", path, _] => tokens::unquoted(path).filter(|path| path.starts_with('.')),
            ["__dirname", "+" | ",", path] => {
                tokens::unquoted(path).filter(|path| !path.ends_with(".txt"))
            }
            _ => None,
        });
        for path in paths.map(|path| path.trim_matches('/')) {
            // TypeScript names a module by the file that it compiles to.
            let path = path
                .strip_suffix(".js")
                .filter(|_| asker.ends_with(".ts"))
                .unwrap_or(path);
            let _found = endings.iter().find_map(|ending| {
                gathering.take_at(names::folder(&asker), &format!("{path}{ending}"))
            });
        }
    }
}

/// Returns whether a source has an `import` or `export` statement, which makes it an ES module.
pub fn is_module(text: &str) -> bool {
    tokens::of(text, Family::Javascript).windows(2).any(|pair| {
        let goes_on =
            is_name(pair[1]) || matches!(pair[1], "{" | "*") || tokens::unquoted(pair[1]).is_some();
        let before = text[..tokens::span(pair[0], text).start].trim_end_matches([' ', '\t']);
        let starts_statement =
            before.is_empty() || before.ends_with(['\n', ';', '}']) || before.ends_with("*/");
        matches!(pair[0], "import" | "export") && goes_on && starts_statement
    })
}
