//! Orders, shows and suggests names.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

pub fn nfc(text: &str) -> String {
    if text.is_ascii() {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

/// Returns a file name or path as NFC text. One unpacked from a Korean Windows archive may be CP949.
pub fn of_path(path: impl AsRef<OsStr>) -> String {
    if let Some(text) = path.as_ref().to_str().filter(|text| text.is_ascii()) {
        return text.to_owned();
    }
    let parts = path.as_ref().as_bytes().split(|&byte| byte == b'/');
    nfc(&parts.map(super::decode).collect::<Vec<_>>().join("/"))
}

/// Returns the last part of a path as NFC text.
pub fn of_file(path: &Path) -> String {
    of_path(path.file_name().unwrap_or_default())
}

/// Returns a path as reports give it: relative to the root where it lies under it.
pub fn shown(path: &Path, root: &Path) -> String {
    match path.strip_prefix(root) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) => of_path(inside),
        Err(_) => of_path(path),
    }
}

/// Returns the last part of a `/`-separated name.
pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Returns the folder part of a `/`-separated name, which is empty at the top.
pub fn folder(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Returns the folders that a `/`-separated name lies in, from the top down, each as a path.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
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

/// Returns the rest of `name` below `folder`, if it is that folder or lies under it. An empty `folder` is the top.
pub fn below<'a>(name: &'a str, folder: &str) -> Option<&'a str> {
    let rest = name.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() {
        Some(rest)
    } else {
        rest.strip_prefix('/')
    }
}

pub fn is_within(name: &str, folder: &str) -> bool {
    below(name, folder).is_some()
}

/// Returns a name without its ending, and that ending without its dot.
pub fn split_ending(name: &str) -> (&str, &str) {
    match name.rsplit_once('.') {
        Some((stem, ending)) if !ending.contains('/') && !file_name(stem).is_empty() => {
            (stem, ending)
        }
        _ => (name, ""),
    }
}

/// Orders numbers inside names by value, so that 2 comes before 10.
pub fn natural(left: &str, right: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            if run[0].is_ascii_digit() {
                let value = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', value.len(), value)
            } else {
                (run[0], 0, run)
            }
        })
    }
    pieces(left)
        .cmp(pieces(right))
        .then_with(|| left.cmp(right))
}

/// Returns a name's letters and digits in lower case, so that `Kim, Minsu` is `kimminsu`.
pub fn letters_of(name: &str) -> String {
    nfc(name)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Returns the first few of `names` as a list, with an ellipsis for the rest.
pub fn some_of(names: &[&str]) -> String {
    const SHOWN: usize = 6;
    let shown = names
        .iter()
        .take(SHOWN)
        .copied()
        .chain((names.len() > SHOWN).then_some("…"));
    shown.collect::<Vec<_>>().join(", ")
}

/// Returns the known name that `typed` is most like.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    known
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Returns the known name that `typed` would be but for a slip or two, if there is one.
pub fn near_miss<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = known.into_iter().map(|name| {
        (
            strsim::damerau_levenshtein(&typed, &name.to_lowercase()),
            name,
        )
    });
    slips
        .filter(|(slips, name)| *slips <= ((name.chars().count() + 2) / 5).min(2))
        .min()
        .map(|(_, name)| name)
}

/// Returns `path` as seen from `root`, with `..` where it lies outside.
pub fn relative(path: &Path, root: &Path) -> String {
    let (climbs, common) = root
        .ancestors()
        .enumerate()
        .find(|(_, above)| path.starts_with(above))
        .unwrap_or((0, root));
    "../".repeat(climbs) + &shown(path, common)
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value_at_any_length() {
        let sorted = [
            "1",
            "02",
            "2",
            "10",
            "99999999999999999999999",
            "a/2",
            "a/10",
            "a2b",
            "a10",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| super::natural(a, b));
        assert_eq!(names, sorted);
    }
}
