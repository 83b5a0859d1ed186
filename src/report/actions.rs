//! Writes annotations for GitHub Actions, as workflow commands.

use std::path::Path;

use super::escape::{backslashed, defuse};
use super::grid::not_graded;
use super::quotes;
use super::translate::{Translate, help, tr};
use crate::error::Diagnostic;
use crate::error::skip::{SkipCode, Skipped};
use crate::gradebook::{Gradebook, SubmissionResult};
use crate::text::{names, one_line, printable};

/// GitHub drops a step's whole summary if it is over 1 MiB.
pub const SUMMARY_BYTES: usize = 1_000_000;

/// GitHub shows this many annotations of each severity in a step.
const MAX_ANNOTATIONS: usize = 10;

/// GitHub cuts a message at 4,096 characters.
const MAX_MESSAGE_BYTES: usize = 4000;

/// Workflow commands in which all text from users is escaped.
pub struct Annotations(String);

impl Annotations {
    /// Returns the annotations for a gradebook. Its paths are relative to `root`, and GitHub's are
    /// relative to `workspace`.
    pub fn of(book: &Gradebook, root: &Path, workspace: &Path) -> Self {
        let mut errors: Vec<_> = book.errors.iter().map(Annotation::of_diagnostic).collect();
        for result in &book.results {
            if result.fails_check() {
                errors.push(Annotation::of_result(result));
            }
        }

        let mut warnings: Vec<_> = book
            .warnings
            .iter()
            .map(Annotation::of_diagnostic)
            .collect();
        let old_failures = book.results.iter().filter(|result| result.old_failure);
        warnings.extend(old_failures.map(Annotation::of_result));
        for file in &book.skipped {
            // A named file is among the errors already.
            if file.handed_in && !file.named && file.code != SkipCode::OtherJudge {
                warnings.push(Annotation::of_skipped(file));
            }
        }

        let mut commands = String::new();
        let mut more = 0;
        for (severity, annotations) in [("error", errors), ("warning", warnings)] {
            for annotation in annotations.iter().take(MAX_ANNOTATIONS) {
                commands += &annotation.command(severity, root, workspace);
            }
            more += annotations.len().saturating_sub(MAX_ANNOTATIONS);
        }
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

struct Annotation<'a> {
    path: &'a Path,
    line: Option<usize>,
    title: String,
    message: String,
}

impl<'a> Annotation<'a> {
    fn of_diagnostic(diagnostic: &'a Diagnostic) -> Self {
        let why = &diagnostic.why;
        Self {
            path: &diagnostic.path,
            line: diagnostic.line,
            title: "banrye".to_owned(),
            message: printable(&format!("{}\n{}", why.translate(), help(why))),
        }
    }

    fn of_skipped(file: &'a Skipped) -> Self {
        Self {
            path: Path::new(&file.path),
            line: None,
            title: not_graded(),
            message: printable(&file.why.translate()),
        }
    }

    fn of_result(result: &'a SubmissionResult) -> Self {
        Self {
            path: Path::new(&result.path),
            line: result.line.map(|line| line as usize),
            title: format!("{} {}", result.verdict.code(), one_line(&result.problem)),
            message: quotes::plain_text(result),
        }
    }

    fn command(&self, severity: &str, root: &Path, workspace: &Path) -> String {
        let mut properties = Vec::new();
        let path = root.join(self.path);
        if let Ok(relative) = path.strip_prefix(workspace)
            && !relative.as_os_str().is_empty()
        {
            let file = one_line(&names::of_path(relative));
            properties.push(format!("file={}", escape_property(&file)));
            if let Some(line) = self.line {
                properties.push(format!("line={line}"));
            }
        }
        properties.push(format!("title={}", escape_property(&self.title)));
        let properties = properties.join(",");

        // The log shows only the message, so the message has to name the file too.
        let file = one_line(&self.path.to_string_lossy());
        let mut message = format!("{file}: {}", self.message);
        if message.len() > MAX_MESSAGE_BYTES {
            message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES));
            message.push('…');
        }
        format!("::{severity} {properties}::{}\n", escape_data(&message))
    }
}

fn escape_data(text: &str) -> String {
    defuse(text, backslashed)
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
