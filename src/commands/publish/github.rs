//! Gives GitHub Actions a grading's annotations and its job summary.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use crate::cache::path_from_env;
use crate::commands::console::{self, Stream};
use crate::error::Result;
use crate::gradebook::Gradebook;
use crate::message;
use crate::report::actions::{Annotations, SUMMARY_BYTES};
use crate::report::markdown;
use crate::report::translate::Translate;

/// Prints the annotations on `stream`, and adds to the summary. The book's paths are relative to `root`.
pub fn publish(book: &Gradebook, root: &Path, stream: Stream) -> Result<()> {
    let checkout = path_from_env("GITHUB_WORKSPACE").unwrap_or_else(|| root.to_owned());
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let printed = console::annotate(
        &Annotations::of(book, &real(root), &real(&checkout)),
        stream,
    );

    // Nobody asked for the summary by name, so its loss does not fail the job.
    if let Some(summary) = path_from_env("GITHUB_STEP_SUMMARY")
        && let Err(error) = add_to_summary(book, &summary)
    {
        console::warning(&message::cannot_write_summary(summary.as_path(), error).translate());
    }
    printed
}

/// Appends the Markdown report. Earlier commands of the step share the file, and its size limit.
fn add_to_summary(book: &Gradebook, summary: &Path) -> io::Result<()> {
    let mut file = OpenOptions::new().create(true).append(true).open(summary)?;
    let used = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let separator = if used == 0 { "" } else { "\n\n" };
    let room = SUMMARY_BYTES
        .saturating_sub(used)
        .saturating_sub(separator.len());
    let report = markdown::document(book, room);
    if report.is_empty() {
        return Ok(());
    }
    write!(file, "{separator}{report}")
}
