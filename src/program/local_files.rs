//! Finds the files that a source opens in place of its standard streams, as members leave them
//! after trying a program at home: `sys.stdin = open('input.txt')`.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::files::blob::Blob;
use crate::message::Message;
use crate::sandbox::Invocation;
use crate::text::names;
use crate::{message, text};

/// Words of a line that opens or names a file.
const OPENERS: [&str; 8] = [
    "open", "File", "stream", "Path", "path", "stdin", ".txt", "Writer",
];
const MOST: usize = 8;
const MOST_LINES: usize = 200;

#[derive(Default)]
pub struct LocalFiles {
    /// Relative paths, at which each test's input is put.
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// A path on somebody's own computer, and whether it surely takes the place of standard input.
    absolute: Option<(String, bool)>,
}

impl LocalFiles {
    pub fn in_source(text: &str) -> Self {
        static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
            let reader = r"(?:\b(?:f|fre)?open|Open|File(?:InputStream|Reader)?|readFileSync|createReadStream|ifstream\s*\w*|Paths\.get|Path\.of)";
            Regex::new(&format!(
                r#"({reader}\s*\(\s*)?(r?)(?:"([^"]*)"|'([^']*)'|`([^`$]*)`)"#
            ))
            .expect("valid")
        });
        let mut found = Self::default();
        let is_comment = |line: &str| {
            ["//", "#", "*", "/*"]
                .iter()
                .any(|start| line.starts_with(start))
        };
        let lines = text
            .lines()
            .map(str::trim)
            .filter(|line| line.len() < 1000 && !is_comment(line));
        let openers: Vec<&str> = lines
            .filter(|line| OPENERS.iter().any(|word| line.contains(word)))
            .take(MOST_LINES)
            .collect();
        for line in &openers {
            let mut end = 0;
            for groups in LITERAL.captures_iter(line) {
                let whole = groups.get(0).map_or(0..0, |whole| whole.range());
                // The rest is a comment. `//` may be Python's division, but hardly before a file is opened.
                if [" #", " //", ";//"]
                    .iter()
                    .any(|comment| line[end..whole.start].contains(comment))
                {
                    break;
                }
                end = whole.end;
                let literal = groups
                    .iter()
                    .skip(3)
                    .flatten()
                    .next()
                    .map_or("", |literal| literal.as_str());
                let path = if groups[2].is_empty() {
                    unescape(literal)
                } else {
                    literal.to_owned()
                };
                let is_data = [".txt", ".in", "dev/stdin"]
                    .iter()
                    .any(|ending| path.ends_with(ending));
                if is_data || groups.get(1).is_some() {
                    let (before, after) = line.split_at(end);
                    let is_sure = line.starts_with("freopen") && !text.contains("#if");
                    let is_held = variable(&line[..whole.start])
                        .is_some_and(|name| openers.iter().any(|line| writes_to(line, name)));
                    found.add(path, is_held || is_written(before, after), is_sure);
                }
            }
        }
        found
    }

    fn add(&mut self, path: String, written: bool, is_sure: bool) {
        let name = path.rsplit('/').next().unwrap_or("");
        if path.starts_with("/dev/")
            || path.starts_with("/proc/")
            || ["", ".", ".."].contains(&name)
            || path.len() > 200
        {
            return;
        }
        if written {
            self.outputs.push(path);
        } else if path.starts_with(['/', '~']) || path.get(1..2) == Some(":") {
            self.absolute.get_or_insert((path, is_sure));
        } else if !self.inputs.contains(&path) && self.inputs.len() < MOST && !path.contains('\0') {
            self.inputs.push(path);
        }
    }

    /// Returns the folder that the program must start in for `..` to stay in the scratch folder, and
    /// where each input then lies. A file that the program writes first is none of its inputs.
    fn places(&self) -> (String, Vec<String>) {
        let climbs = |path: &String| path.split('/').filter(|part| *part == "..").count();
        let start = vec!["work"; self.inputs.iter().map(climbs).max().unwrap_or(0)].join("/");
        let inputs = self
            .inputs
            .iter()
            .filter(|path| !self.outputs.contains(path));
        let mut places: Vec<String> = inputs
            .clone()
            .filter_map(|path| names::join(&start, &path.replace("//", "/")))
            .collect();
        // In `data/../input.txt`, the folder that is left again has to exist too.
        let visited =
            inputs.flat_map(|path| path.match_indices("/../").map(|(end, _)| &path[..end]));
        let visited = visited.filter_map(|folder| names::join(&start, folder));
        places.extend(
            visited
                .filter(|folder| !folder.is_empty())
                .map(|folder| folder + "/"),
        );
        let all = places.clone();
        places.retain(|place| {
            !all.iter()
                .chain([&format!("{start}/")])
                .any(|other| other.starts_with(&format!("{place}/")))
        });
        (start, places)
    }

    /// Puts the run's input wherever the source looks for a local copy of it.
    pub fn provide(&self, invocation: &mut Invocation) {
        let (start, places) = self.places();
        invocation.files.extend(
            places
                .into_iter()
                .map(|place| (place, invocation.stdin.clone())),
        );
        if !start.is_empty() {
            invocation
                .files
                .push((format!("{start}/"), Blob::default()));
        }
        invocation.command.folder = start;
    }

    pub fn reads_and_writes(&self) -> bool {
        !self.inputs.is_empty() && !self.outputs.is_empty()
    }

    /// Returns the first path at which the input is put.
    pub fn input(&self) -> Option<&String> {
        self.inputs.iter().find(|path| !self.outputs.contains(path))
    }

    /// Returns what its files explain of a failed run. A path in the source may never be reached, so the run has to
    /// bear each note out.
    pub fn notes(&self, stderr: &str, printed_nothing: bool) -> Vec<Message> {
        let is_missed =
            |path: &str| stderr.contains(path.rsplit(['/', '\\']).next().unwrap_or(path));
        let absolute = self
            .absolute
            .iter()
            .filter(|(path, is_sure)| *is_sure || is_missed(path));
        let output = self.outputs.first().filter(|_| printed_nothing);
        absolute
            .map(|(path, _)| message::names_absolute_path(path))
            .chain(output.map(message::writes_a_file))
            .collect()
    }
}

/// Returns the variable that is being assigned to, where `before` is the line up to the value.
fn variable(before: &str) -> Option<&str> {
    let (target, _) = before.rsplit_once('=')?;
    let mut words = text::identifiers(target.split(':').next()?);
    words.rfind(|word| !word.is_empty())
}

/// Returns whether a line opens for writing the file whose path a variable holds.
fn writes_to(line: &str, variable: &str) -> bool {
    line.match_indices(&format!("({variable}"))
        .any(|(at, call)| {
            let (before, after) = line.split_at(at + call.len());
            after.starts_with([',', ')', '.'])
                && is_written(before, after.trim_start_matches(".c_str()"))
        })
}

/// Returns whether any of a program's files names its standard output as a file.
pub fn reopen_output(files: &[(String, Blob)]) -> bool {
    let mut found = false;
    for (_, content) in files {
        let _unread = content.each_chunk(|chunk| {
            found |= ["/dev/stdout", "/fd/1"]
                .iter()
                .any(|name| memchr::memmem::find(chunk, name.as_bytes()).is_some());
            Ok(())
        });
    }
    found
}

/// Returns whether the call that a path stands in, between `before` and `after`, writes the file.
fn is_written(before: &str, after: &str) -> bool {
    let call = before.rsplit(';').next().unwrap_or(before);
    let mode = after
        .trim_start_matches([' ', ','])
        .trim_start_matches("mode=");
    [
        "Output",
        "Writer",
        "PrintStream",
        "ofstream",
        "writeFile",
        "appendFile",
        "stdout",
    ]
    .iter()
    .any(|word| call.contains(word))
        || mode
            .strip_prefix(['"', '\''])
            .is_some_and(|mode| mode.starts_with(['w', 'a', 'x']))
}

fn unescape(literal: &str) -> String {
    let parts = literal
        .split("\\\\")
        .map(|part| part.replace("\\t", "\t").replace("\\n", "\n"));
    parts.collect::<Vec<_>>().join("\\")
}
