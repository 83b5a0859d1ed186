//! Finds the files that a source opens in place of its standard streams.
//!
//! Members leave lines such as `sys.stdin = open('input.txt')` after testing a program at home.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::course::language::Family;
use crate::files::blob::Blob;
use crate::message::Message;
use crate::sandbox::Invocation;
use crate::source::syntax::tokens::{self, TokenKind};
use crate::text::{has_any, names};
use crate::{message, text};

/// A line that opens or names a file contains one of these.
const FILE_WORDS: &str = "open File stream Path path stdin .txt Writer";
/// A call that writes a file contains one of these, unless it takes a mode.
const WRITING_WORDS: &str = "Output Writer PrintStream ofstream writeFile appendFile stdout";
const MAX_INPUTS: usize = 8;
const MAX_LINES: usize = 200;
const MAX_LINE_LENGTH: usize = 999;
const MAX_PATH_LENGTH: usize = 200;

#[derive(Default)]
pub struct LocalFiles {
    /// Relative paths, at which each test's input is put.
    inputs: Vec<String>,
    outputs: Vec<String>,
    absolute_input: Option<AbsoluteInput>,
}

/// A path on somebody's own computer.
struct AbsoluteInput {
    path: String,
    /// Whether it surely takes the place of standard input.
    is_certain: bool,
}

/// A string literal that seems to be a path.
struct PathLiteral {
    path: String,
    /// Where it lies in its line, together with any call that opens it.
    span: Range<usize>,
}

impl LocalFiles {
    pub fn in_source(text: &str, family: Family) -> Self {
        let code = without_comments(text, family);
        let lines: Vec<&str> = code
            .lines()
            .map(str::trim)
            .filter(|line| line.len() <= MAX_LINE_LENGTH && has_any(line, FILE_WORDS))
            .take(MAX_LINES)
            .collect();

        let mut files = Self::default();
        for line in &lines {
            for PathLiteral { path, span } in path_literals(line) {
                if !is_ordinary_file(&path) {
                    continue;
                }
                let is_written_later = assigned_variable(&line[..span.start])
                    .is_some_and(|name| lines.iter().any(|line| opens_for_writing(line, name)));
                if is_written_later || is_writing_call(&line[..span.end], &line[span.end..]) {
                    files.outputs.push(path);
                } else {
                    let is_certain = line.starts_with("freopen") && !text.contains("#if");
                    files.add_input(path, is_certain);
                }
            }
        }
        files
    }

    fn add_input(&mut self, path: String, is_certain: bool) {
        let has_drive_letter = path.get(1..2) == Some(":");
        if path.starts_with(['/', '~']) || has_drive_letter {
            self.absolute_input
                .get_or_insert(AbsoluteInput { path, is_certain });
        } else if !self.inputs.contains(&path)
            && self.inputs.len() < MAX_INPUTS
            && !path.contains('\0')
        {
            self.inputs.push(path);
        }
    }

    /// Returns the inputs, except the files that the program writes itself.
    fn true_inputs(&self) -> impl Iterator<Item = &String> {
        self.inputs
            .iter()
            .filter(|path| !self.outputs.contains(path))
    }

    /// Returns the folder that the program must start in for `..` to stay in the scratch folder.
    fn start_folder(&self) -> String {
        let levels_up = |path: &String| path.split('/').filter(|part| *part == "..").count();
        let depth = self.inputs.iter().map(levels_up).max().unwrap_or(0);
        vec!["work"; depth].join("/")
    }

    /// Returns the paths to create in the scratch folder. One that ends in `/` is a folder.
    fn paths_to_create(&self, start_folder: &str) -> Vec<String> {
        let mut paths: Vec<String> = self
            .true_inputs()
            .filter_map(|path| names::join(start_folder, &path.replace("//", "/")))
            .collect();

        // In `data/../input.txt`, the folder that is left again has to exist too.
        for path in self.true_inputs() {
            for (end, _) in path.match_indices("/../") {
                if let Some(folder) = names::join(start_folder, &path[..end])
                    && !folder.is_empty()
                {
                    paths.push(folder + "/");
                }
            }
        }

        // No file can be put where a folder is needed.
        let mut needed = paths.clone();
        needed.push(format!("{start_folder}/"));
        paths.retain(|path| {
            let as_folder = format!("{path}/");
            !needed.iter().any(|other| other.starts_with(&as_folder))
        });
        paths
    }

    /// Puts the run's input wherever the source looks for a local copy of it.
    pub fn provide(&self, invocation: &mut Invocation) {
        let start_folder = self.start_folder();
        for path in self.paths_to_create(&start_folder) {
            invocation.files.push((path, invocation.stdin.clone()));
        }
        if !start_folder.is_empty() {
            let folder = format!("{start_folder}/");
            invocation.files.push((folder, Blob::default()));
        }
        invocation.command.folder = start_folder;
    }

    pub fn reads_and_writes(&self) -> bool {
        !self.inputs.is_empty() && !self.outputs.is_empty()
    }

    /// Returns the first path at which the input is put.
    pub fn input(&self) -> Option<&String> {
        self.true_inputs().next()
    }

    /// Returns the notes by which these files explain a failed run. A path in the source may never
    /// be reached, so each note needs evidence from the run.
    pub fn notes(&self, stderr: &str, printed_nothing: bool) -> Vec<Message> {
        let mut notes = Vec::new();
        if let Some(AbsoluteInput { path, is_certain }) = &self.absolute_input {
            let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            if *is_certain || stderr.contains(file_name) {
                notes.push(message::names_absolute_path(path));
            }
        }
        if printed_nothing && let Some(output) = self.outputs.first() {
            notes.push(message::writes_a_file(output));
        }
        notes
    }
}

/// Returns a source without its comments and its lines for C's preprocessor.
fn without_comments(text: &str, family: Family) -> String {
    tokens::pieces(text, family.lexed_as())
        .filter(|(kind, _)| !matches!(kind, TokenKind::Comment | TokenKind::Directive))
        .map(|(_, token)| token)
        .collect()
}

/// Returns the literals of a line that are opened as files, or are named like data files.
fn path_literals(line: &str) -> Vec<PathLiteral> {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = concat!(
            r"(?<call>(?:\b(?:f|fre)?open|Open|File(?:InputStream|Reader)?|readFileSync",
            r"|createReadStream|ifstream\s*\w*|Paths\.get|Path\.of)\s*\(\s*)?",
            r#"(?<raw>r?)(?<quoted>"[^"]*"|'[^']*'|`[^`$]*`)"#,
        );
        Regex::new(pattern).expect("valid")
    });

    let mut literals = Vec::new();
    for groups in LITERAL.captures_iter(line) {
        let span = groups.get(0).expect("the whole match").range();

        let quoted = &groups["quoted"];
        let literal = &quoted[1..quoted.len() - 1];
        let path = if groups["raw"].is_empty() {
            unescape(literal)
        } else {
            literal.to_owned()
        };

        let is_data = [".txt", ".in", "dev/stdin"]
            .iter()
            .any(|suffix| path.ends_with(suffix));
        if is_data || groups.name("call").is_some() {
            literals.push(PathLiteral { path, span });
        }
    }
    literals
}

fn is_ordinary_file(path: &str) -> bool {
    let is_special = path.starts_with("/dev/") || path.starts_with("/proc/");
    let is_folder = matches!(names::file_name(path), "" | "." | "..");
    !is_special && !is_folder && path.len() <= MAX_PATH_LENGTH
}

/// Returns the variable that is being assigned to, where `before` is the line up to the value.
fn assigned_variable(before: &str) -> Option<&str> {
    let (target, _) = before.rsplit_once('=')?;
    let without_type = target.split(':').next()?;
    text::identifiers(without_type).rfind(|word| !word.is_empty())
}

/// Returns whether a line opens for writing the file whose path a variable holds.
fn opens_for_writing(line: &str, variable: &str) -> bool {
    let argument = format!("({variable}");
    line.match_indices(&argument).any(|(start, _)| {
        let (before, after) = line.split_at(start + argument.len());
        after.starts_with([',', ')', '.'])
            && is_writing_call(before, after.trim_start_matches(".c_str()"))
    })
}

/// Returns whether a call writes a file. Its line is split just after the path.
fn is_writing_call(before: &str, after: &str) -> bool {
    let call = before.rsplit(';').next().unwrap_or(before);
    let has_writing_mode = after
        .trim_start_matches([' ', ','])
        .trim_start_matches("mode=")
        .strip_prefix(['"', '\''])
        .is_some_and(|mode| mode.starts_with(['w', 'a', 'x']));
    has_any(call, WRITING_WORDS) || has_writing_mode
}

fn unescape(literal: &str) -> String {
    let parts: Vec<_> = literal
        .split("\\\\")
        .map(|part| part.replace("\\t", "\t").replace("\\n", "\n"))
        .collect();
    parts.join("\\")
}

/// Returns whether any of a program's files names its standard output as a file.
pub fn may_reopen_output(files: &[(String, Blob)]) -> bool {
    let mut is_named = false;
    for (_, content) in files {
        // A file that cannot be read fails the build anyway.
        let _ = content.each_chunk(|chunk| {
            let contains = |path: &[u8]| memchr::memmem::find(chunk, path).is_some();
            is_named |= contains(b"/dev/stdout") || contains(b"/fd/1");
            Ok(())
        });
    }
    is_named
}
