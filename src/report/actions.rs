//! Our own workflow commands for GitHub Actions.

use std::path::Path;

use super::escape::{backslashed, defuse};
use super::facts;
use super::grid::ungraded;
use super::translate::{Translate, help, tr};
use crate::error::Diagnostic;
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::text::{names, one_line, printable};
use crate::verdict::Verdict;

/// GitHub drops a step's whole summary if it is over 1 MiB.
pub const SUMMARY_BYTES: usize = 1_000_000;
/// GitHub shows this many annotations of each severity in a step.
const SHOWN: usize = 10;
/// GitHub cuts a message at 4,096 characters.
const MESSAGE_BYTES: usize = 4000;

/// Workflow commands in which all foreign text is escaped.
pub struct Annotations(String);

struct Annotation<'a> {
    path: &'a Path,
    line: Option<usize>,
    title: String,
    message: String,
}

impl Annotations {
    /// Returns the annotations for a gradebook. Its paths are relative to `root`, and GitHub's to `workspace`.
    pub fn of(book: &Gradebook, root: &Path, workspace: &Path) -> Self {
        let failures = book
            .results
            .iter()
            .filter(|graded| graded.verdict != Verdict::Ac);
        let errors: Vec<_> = book
            .errors
            .iter()
            .map(of_fault)
            .chain(failures.map(of_result))
            .collect();
        // A named file is among the errors already.
        let attempts = book
            .skipped
            .iter()
            .filter(|file| file.handed_in && !file.named && file.code != SkipCode::OtherJudge);
        let warnings: Vec<_> = book
            .warnings
            .iter()
            .map(of_fault)
            .chain(attempts.map(of_skipped))
            .collect();
        let mut commands = String::new();
        for (severity, annotations) in [("error", &errors), ("warning", &warnings)] {
            commands.extend(
                annotations
                    .iter()
                    .take(SHOWN)
                    .map(|one| one.command(severity, root, workspace)),
            );
        }
        let more = errors.len().saturating_sub(SHOWN) + warnings.len().saturating_sub(SHOWN);
        if more > 0 {
            commands += &tr!(
                "::notice title=banrye::{more} more are in the job summary\n",
                "::notice title=banrye::나머지 {more}개는 작업 요약에 있습니다\n"
            );
        }
        Self(commands)
    }

    pub fn commands(&self) -> &str {
        &self.0
    }
}

fn of_fault(fault: &Diagnostic) -> Annotation<'_> {
    let message = printable(&format!("{}\n{}", fault.why.translate(), help(&fault.why)));
    Annotation {
        path: &fault.path,
        line: fault.line,
        title: "banrye".to_owned(),
        message,
    }
}

fn of_skipped(file: &Skipped) -> Annotation<'_> {
    Annotation {
        path: Path::new(&file.path),
        line: None,
        title: ungraded(),
        message: printable(&file.why.translate()),
    }
}

fn of_result(graded: &SubmissionResult) -> Annotation<'_> {
    Annotation {
        path: Path::new(&graded.path),
        line: graded.line.map(|line| line as usize),
        title: format!("{} {}", graded.verdict.code(), one_line(&graded.problem)),
        message: facts::account(graded),
    }
}

impl Annotation<'_> {
    fn command(&self, severity: &str, root: &Path, workspace: &Path) -> String {
        let mut properties = Vec::new();
        let path = root.join(self.path);
        let inside = path
            .strip_prefix(workspace)
            .ok()
            .filter(|inside| !inside.as_os_str().is_empty());
        if let Some(inside) = inside {
            properties.push(format!(
                "file={}",
                property(&one_line(&names::of_path(inside)))
            ));
            properties.extend(self.line.map(|line| format!("line={line}")));
        }
        properties.push(format!("title={}", property(&self.title)));
        // The log shows only the message, so that has to name the file too.
        let message = format!(
            "{}: {}",
            one_line(&self.path.to_string_lossy()),
            self.message
        );
        let end = message.floor_char_boundary(MESSAGE_BYTES);
        let ellipsis = if end < message.len() { "…" } else { "" };
        format!(
            "::{severity} {}::{}{ellipsis}\n",
            properties.join(","),
            data(&message[..end])
        )
    }
}

fn data(text: &str) -> String {
    defuse(text, backslashed)
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
