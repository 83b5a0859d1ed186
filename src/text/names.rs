//! Splits, orders, displays and suggests names, such as those of files.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Normalises text to NFC. macOS stores Hangul decomposed, which would not compare equal.
pub fn nfc(text: &str) -> String {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

/// Returns a path as NFC text. A name that was unpacked from a Korean Windows archive may be CP949.
pub fn of_path(path: impl AsRef<OsStr>) -> String {
    let path = path.as_ref();
    if let Some(text) = path.to_str()
        && text.is_ascii()
    {
        return text.to_owned();
    }

    let parts: Vec<_> = path
        .as_bytes()
        .split(|&byte| byte == b'/')
        .map(super::decode)
        .collect();
    nfc(&parts.join("/"))
}

/// Returns the last part of a path as NFC text.
pub fn of_file(path: &Path) -> String {
    of_path(path.file_name().unwrap_or_default())
}

/// Returns a path as reports show it, which is relative to `root` if it lies under it.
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

/// Returns the folders that a name lies in, from the top down: `a/b/c` gives `a` and `a/b`.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Resolves `relative` against `folder`. Returns `None` if it is absolute or climbs above the top.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    for part in relative.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Removes `folder` from the start of `name`, if `name` is that folder or lies under it. An empty
/// `folder` is the top.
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

/// Splits `a/b.txt` into `a/b` and `txt`. A name such as `.gitignore` has no extension.
pub fn split_ending(name: &str) -> (&str, &str) {
    match name.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') && !file_name(stem).is_empty() => {
            (stem, extension)
        }
        _ => (name, ""),
    }
}

/// Compares names with the numbers in them ordered by value, so that 2 comes before 10.
pub fn natural(left: &str, right: &str) -> Ordering {
    // Paths mostly start alike. What they share is skipped, up to a number that it may end in.
    let shared = left
        .bytes()
        .zip(right.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let start = left.as_bytes()[..shared]
        .iter()
        .rposition(|byte| !byte.is_ascii_digit())
        .map_or(0, |last| last + 1);
    sort_keys(&left.as_bytes()[start..])
        .cmp(sort_keys(&right.as_bytes()[start..]))
        .then_with(|| left.cmp(right))
}

/// A number or one other byte of a name. The fields compare in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'a> {
    /// The byte itself, or `0` for any number.
    byte: u8,
    digit_count: usize,
    /// A number's digits, without leading zeros.
    digits: &'a [u8],
}

fn sort_keys(name: &[u8]) -> impl Iterator<Item = SortKey<'_>> {
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return SortKey {
                byte: run[0],
                digit_count: 0,
                digits: &[],
            };
        }
        let leading_zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &run[leading_zeros..];
        SortKey {
            byte: b'0',
            digit_count: digits.len(),
            digits,
        }
    })
}

/// Returns a name's letters and digits in lower case, so that `Kim, Minsu` is `kimminsu`.
pub fn letters_of(name: &str) -> String {
    nfc(name)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Returns where a name stands among `all`, as it is or else in another letter case.
pub fn position_in_any_case<'a>(
    name: &str,
    mut all: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let exact = all.clone().position(|other| other == name);
    exact.or_else(|| all.position(|other| other.eq_ignore_ascii_case(name)))
}

/// Returns the first few of `names` as a list, with an ellipsis for the rest.
pub fn some_of(names: &[&str]) -> String {
    const MAX_SHOWN: usize = 6;
    if names.len() > MAX_SHOWN {
        format!("{}, …", names[..MAX_SHOWN].join(", "))
    } else {
        names.join(", ")
    }
}

/// Returns the known name that is most similar to `typed`, however little that is.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let similarity = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    known
        .into_iter()
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}

/// Returns the known name of which `typed` is a misspelling, if there is one.
pub fn near_miss<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    let (_, closest) = known
        .into_iter()
        .map(|name| (distance(name), name))
        .filter(|(typos, name)| *typos <= max_typos(name))
        .min()?;
    Some(closest)
}

fn max_typos(name: &str) -> usize {
    match name.chars().count() {
        0..=2 => 0,
        3..=7 => 1,
        _ => 2,
    }
}

/// Returns `path` as seen from `root`, with `..` if it lies outside.
pub fn relative(path: &Path, root: &Path) -> String {
    for (levels_up, ancestor) in root.ancestors().enumerate() {
        if path.starts_with(ancestor) {
            return "../".repeat(levels_up) + &shown(path, ancestor);
        }
    }
    shown(path, root)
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
