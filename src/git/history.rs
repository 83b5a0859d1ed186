//! Finds when each file of a repository was first committed with the content that it has now.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::command::untrusted_git;
use crate::course::LARGEST_SOURCE;
use crate::error::Result;
use crate::text::names;

/// How many paths one call of git gets.
const BATCH: usize = 200;
const LOG: [&str; 14] = [
    "log",
    "--reverse",
    "--topo-order",
    "--root",
    "--raw",
    "-z",
    "--no-abbrev",
    "--find-renames=100%",
    "--diff-merges=first-parent",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--format=%ct %P",
    "HEAD",
];

/// The second at which a path first had a content. It is unknown where the history is cut off before that.
type Firsts = HashMap<(String, String), Option<i64>>;

/// Returns that second for those of the `files` under `top` for which git knows it, or else what git said on failing.
pub fn commit_times<'a>(
    top: &Path,
    files: &[&'a Path],
) -> Result<Result<HashMap<&'a Path, i64>, String>> {
    let is_shallow =
        untrusted_git(top, &["rev-parse", "--is-shallow-repository"])? == Ok(b"true\n".to_vec());
    let firsts = match untrusted_git(top, &LOG)? {
        Ok(log) => firsts(&log, is_shallow),
        Err(said) => return Ok(Err(said)),
    };
    // Git may have stored a file with other line ends than it has here.
    let (folder, mut forms) = (tempfile::tempdir()?, Vec::new());
    for (number, &file) in files.iter().enumerate() {
        forms.push((file, file.to_owned()));
        let is_small = file
            .metadata()
            .is_ok_and(|found| found.len() <= LARGEST_SOURCE);
        let bytes = is_small
            .then(|| std::fs::read(file).ok())
            .flatten()
            .unwrap_or_default();
        let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let (plain, copy) = (
            Vec::from_iter(kept.map(|at| bytes[at])),
            folder.path().join(number.to_string()),
        );
        if plain != bytes {
            std::fs::write(&copy, plain)?;
            forms.push((file, copy));
        }
    }
    let mut times = HashMap::new();
    for batch in forms.chunks(BATCH) {
        let command = ["hash-object", "--no-filters", "--"]
            .map(OsStr::new)
            .into_iter();
        let contents = match untrusted_git(
            top,
            &Vec::from_iter(command.chain(batch.iter().map(|(_, it)| it.as_os_str()))),
        )? {
            Ok(contents) => contents,
            Err(said) => return Ok(Err(said)),
        };
        for ((file, _), content) in batch.iter().zip(String::from_utf8_lossy(&contents).lines()) {
            if let Some(Some(second)) = firsts.get(&(names::shown(file, top), content.to_owned())) {
                times.entry(*file).or_insert(*second);
            }
        }
    }
    Ok(Ok(times))
}

/// Reads the log, from its oldest commit on. A file that is only moved keeps its time.
fn firsts(log: &[u8], is_shallow: bool) -> Firsts {
    let (mut firsts, mut time) = (Firsts::new(), None);
    let path = |bytes: &[u8]| names::of_path(OsStr::from_bytes(bytes));
    let mut fields = log.split(|&byte| byte == 0);
    while let Some(field) = fields.next() {
        let field = String::from_utf8_lossy(field);
        match field.split_whitespace().collect::<Vec<_>>()[..] {
            [mode, _, _, content, status] if mode.starts_with(':') => {
                let mut next_key = || {
                    (
                        fields.next().map(path).unwrap_or_default(),
                        content.to_owned(),
                    )
                };
                let moved = status
                    .starts_with('R')
                    .then(&mut next_key)
                    .and_then(|old| firsts.get(&old).copied());
                let since = moved.unwrap_or(time);
                firsts
                    .entry(next_key())
                    .and_modify(|first| *first = since.min(*first))
                    .or_insert(since);
            }
            [second, ref parents @ ..] => {
                time = second
                    .parse()
                    .ok()
                    .filter(|_| !is_shallow || !parents.is_empty())
            }
            [] => {}
        }
    }
    firsts
}
