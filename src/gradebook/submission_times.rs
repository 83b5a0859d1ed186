//! Finds when each submission was handed in: from an LMS's download, or else from git.

use std::collections::HashMap;
use std::path::Path;

use super::book::Gradebook;
use super::commit_times::{self, Committed};
use super::submission::{HandedIn, SubmissionResult, TimeSource};
use crate::class::lms::{Lms, Receipt};
use crate::discovery::Discovery;
use crate::error::Result;
use crate::git::history::Histories;
use crate::message;
use crate::moment::Moment;

/// Adds the times to the results. With no deadline, only an LMS's own mark for late work matters.
pub fn add_times(
    book: &mut Gradebook,
    found: &Discovery,
    due: Option<Moment>,
    root: &Path,
    histories: &Histories,
) -> Result<()> {
    // An earlier version that earns nothing cannot matter, and is only a draft.
    book.results
        .retain(|result| !result.at_deadline || result.score > 0.0 || result.has_judge_error());

    let mut downloaded = HashMap::new();
    for submission in &found.submissions {
        let paths = submission.files.iter().chain([&submission.path]);
        let receipts: Vec<_> = paths.filter_map(|path| found.receipts.get(path)).collect();
        downloaded.insert(&submission.path, from_download(&receipts, due));
    }
    let mut committed = HashMap::new();
    if due.is_some() {
        committed = commit_times::of_submissions(found, root, histories)?;
    }

    for result in &mut book.results {
        result.handed_in = downloaded.get(&result.path).copied().flatten();
        if result.handed_in.is_none()
            && let Some(due) = due
            && let Some(committed) = committed.remove(result.path.as_str())
        {
            add_commit_time(result, committed, due);
        }
    }
    Ok(())
}

fn add_commit_time(result: &mut SubmissionResult, committed: Committed, due: Moment) {
    result.time_in_doubt = committed.doubt;
    if let Some(time) = committed.time
        && let Some(moment) = due.at_second(time.seconds)
    {
        result.handed_in = Some(HandedIn::at(moment, TimeSource::Git));
        if time.is_inherited && moment.days_after(due) > 0 {
            result.notes.push(message::dated_before_parent());
        }
    } else if result.score == 0.0 && !committed.lacks_history {
        // No penalty lowers a zero, and any version at the deadline has been graded.
        result.time_in_doubt = None;
    }
}

/// Returns what the `receipts` of one submission's files say about its time.
fn from_download(receipts: &[&Receipt], due: Option<Moment>) -> Option<HandedIn> {
    // A receipt has no time zone, so it is read in the deadline's.
    let latest = receipts
        .iter()
        .filter_map(|receipt| receipt.local_time)
        .max();
    let time = match (latest, due) {
        (Some(latest), Some(due)) => due.at_clock(latest),
        _ => receipts.first()?.time,
    };

    let has_late_marks = receipts.first()?.lms == Lms::Canvas;
    if time.is_none() && !has_late_marks {
        return None;
    }
    Some(HandedIn {
        source: TimeSource::Download,
        time,
        marked_late: receipts.iter().any(|receipt| receipt.is_late),
    })
}
