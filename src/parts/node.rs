//! Finds the modules that a JavaScript or TypeScript program requires or imports.

use super::gathering::Gathering;
use super::tokens::{self, is_name};
use crate::base::names;
use crate::course::language::Family;

pub fn gather(gathering: &mut Gathering) {
    let endings: &[&str] = match names::split_ending(gathering.request.name).1 {
        "ts" => &[".ts", "/index.ts", "", ".js"],
        _ => &["", ".js", ".json", "/index.js"],
    };
    while let Some((asker, text)) = gathering.next() {
        let code = tokens::of(&text, Family::Javascript);
        let paths = code.windows(3).filter_map(|run| match run {
            ["require" | "import", "(", path] | [_, "from" | "import", path] | ["import", path, _] => {
                tokens::unquoted(path)
            }
            _ => None,
        });
        for path in paths.filter(|path| path.starts_with('.')).map(|path| path.trim_end_matches('/')) {
            // TypeScript names a module by the file that it compiles to.
            let path = path.strip_suffix(".js").filter(|_| asker.ends_with(".ts")).unwrap_or(path);
            let _found =
                endings.iter().find_map(|ending| gathering.take_at(names::folder(&asker), &format!("{path}{ending}")));
        }
    }
}

/// Returns whether a source has an `import` or `export` statement, which makes it an ES module.
pub fn is_module(text: &str) -> bool {
    let code = [vec![";"], tokens::of(text, Family::Javascript)].concat();
    code.windows(3).any(|run| {
        let goes_on = is_name(run[2]) || matches!(run[2], "{" | "*") || tokens::unquoted(run[2]).is_some();
        run[0] != "." && matches!(run[1], "import" | "export") && goes_on
    })
}
