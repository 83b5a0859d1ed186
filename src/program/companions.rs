//! Finds the files that a source asks for by name: headers, modules and a script's helpers.
//!
//! A build sees these and nothing else, so they are all that its key has to cover.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::skip::{Skip, SkipCode};
use crate::base::{blob::Blob, error::IoError, names, text, units::show_size};
use crate::course::formats::test_files;
use crate::course::{Source, language::Family};
use crate::reason;

/// The modules that are never a neighbour's. One called `heapq.py` is someone's exercise, not the module that others import.
const PYTHON_LIBRARY: &str = "abc array ast bisect calendar cmath code collections copy dataclasses datetime decimal \
    enum fractions functools graphlib heapq io itertools json math numbers operator os pprint queue random re \
    statistics string struct sys test threading time token types typing";

fn pattern(family: Family) -> Option<&'static Regex> {
    macro_rules! compiled {
        ($pattern:literal) => {{
            static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("valid"));
            Some(&*PATTERN)
        }};
    }
    match family {
        Family::C => compiled!(r#"^\s*#\s*include\s*["<]([^">]+)"#),
        Family::Rust => compiled!(r#"(?:\bmod\s+(\w+)\s*;|#\[path\s*=\s*"([^"]+)"|include(?:_str)?!\("([^"]+)")"#),
        Family::Python => compiled!(r"^\s*(?:from\s+([^\s.]\S*)\s+import|import\s+([^#;]+))"),
        Family::Javascript => compiled!(r#"(?:require\(|from)\s*["'](\.[^"']+)"#),
        Family::Plain | Family::Go | Family::Java | Family::Kotlin => None,
    }
}

/// Returns the paths, relative to a file with this text, at which what it asks for may be.
fn mentions(family: Family, text: &str) -> Vec<String> {
    let Some(pattern) = pattern(family) else { return Vec::new() };
    let words = ["include", "mod ", "path", "import", "require"];
    let lines = text.lines().filter(|line| words.iter().any(|word| line.contains(word)));
    let found = lines.flat_map(|line| pattern.captures_iter(line));
    let found = found.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.as_str()));
    let paths = found.flat_map(|name| match family {
        Family::Rust => vec![name.to_owned(), format!("{name}.rs"), format!("{name}/mod.rs")],
        Family::Javascript => vec![name.to_owned(), format!("{name}.js")],
        Family::Python => {
            let modules = name.split(',').filter_map(|module| module.split_whitespace().next());
            let own = modules.filter(|module| !PYTHON_LIBRARY.split_whitespace().any(|known| known == *module));
            let own = own.map(|module| module.replace('.', "/"));
            own.flat_map(|path| [format!("{path}.py"), format!("{path}/__init__.py")]).collect()
        }
        _ => vec![name.to_owned()],
    });
    paths.collect()
}

/// Returns one file of a build as it is now, and takes its size from the bytes that are `left`.
fn take(name: &str, content: &Blob, left: &mut u64) -> Result<Blob, Skip> {
    let content = content.pinned().map_err(unreadable)?;
    let size = content.len().map_err(unreadable)?;
    let too_large = || SkipCode::TooLarge.because(reason::build_too_large(name, show_size(size)));
    *left = left.checked_sub(size).ok_or_else(too_large)?;
    Ok(content)
}

fn unreadable(error: IoError) -> Skip {
    SkipCode::Unreadable.because(error.0)
}

/// Returns the text of one file of a build, and takes its size from the bytes that are `left`.
pub fn text_of(name: &str, content: &Blob, left: &mut u64) -> Result<String, Skip> {
    text::read(&take(name, content, left)?).map_err(unreadable)
}

/// Returns `files` as they are now, if together they have at most `most` bytes.
pub fn pinned(files: Vec<(String, Blob)>, mut most: u64) -> Result<Vec<(String, Blob)>, Skip> {
    files.into_iter().map(|(name, content)| take(&name, &content, &mut most).map(|content| (name, content))).collect()
}

/// Returns all that `source`, whose text is `text`, asks for directly or not, up to `most` bytes.
pub fn gather(source: &Source, family: Family, text: &str, mut most: u64) -> Result<Vec<(String, Blob)>, Skip> {
    let mut found = BTreeMap::new();
    if source.folder.files.len() == 1 {
        return Ok(Vec::new());
    }
    let mut pending = vec![(source.name.clone(), mentions(family, text))];
    while let Some((asker, paths)) = pending.pop() {
        for name in paths.iter().filter_map(|path| join(names::folder(&asker), &names::nfc(path))) {
            let Some(content) = source.folder.files.get(&name) else { continue };
            let is_test = test_files::is_test_file(&name);
            if name != source.name && !is_test && !found.contains_key(&name) {
                let mut text = text_of(&name, content, &mut most)?;
                if family == Family::Python {
                    text = without_coding_line(&text);
                }
                pending.push((name.clone(), mentions(family, &text)));
                found.insert(name, Blob::from(text));
            }
        }
    }
    Ok(found.into_iter().collect())
}

/// Returns the neighbours that a script names, with a named Java class's nested ones.
pub fn of_script(source: &Source, text: &str) -> Vec<(String, Blob)> {
    let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || "/\"'`;()<>|&=:".contains(c)).collect();
    let folder = names::folder(&source.name);
    let classes = words.contains(&"java").then(|| source.folder.inside(folder).filter(|name| name.ends_with(".class")));
    let named =
        words.iter().filter_map(|word| Some(source.folder.files.get_key_value(&join(folder, word)?)?.0.as_str()));
    let named: BTreeSet<&str> = named.chain(classes.into_iter().flatten()).collect();
    let named = named.into_iter().filter(|name| *name != source.name && !test_files::is_test_file(name));
    named.map(|name| (names::file_name(name).to_owned(), source.folder.files[name].clone())).collect()
}

/// Returns the path of `relative` from `folder`, unless it is absolute or climbs out.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for part in relative.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Returns Python text without a line that declares it to be CP949, since it is UTF-8 by now.
pub fn without_coding_line(text: &str) -> String {
    static CODING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A((?:[^\n]*\n)?)[ \t]*#.*coding[:=].*").expect("valid"));
    CODING.replace(text, "$1#").into_owned()
}
