//! Finds when each submission was handed in: from an LMS's download, or else from git.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::book::Gradebook;
use super::submission::{HandedIn, TimeSource};
use crate::class::lms::{Lms, Receipt};
use crate::course::repository_top;
use crate::discovery::{Discovery, Submission};
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::git::history::commit_times;
use crate::moment::Moment;

/// Adds the times to the results. With no deadline, only an LMS's own mark for late work matters.
pub fn add_times(
    book: &mut Gradebook,
    found: &Discovery,
    due: Option<Moment>,
    root: &Path,
) -> Result<()> {
    let mut times = match due {
        Some(due) => from_git(book, found, due, root)?,
        None => HashMap::new(),
    };
    for submission in &found.submissions {
        let paths = submission.files.iter().chain([&submission.path]);
        let receipts: Vec<_> = paths.filter_map(|path| found.receipts.get(path)).collect();
        if let Some(time) = from_download(&receipts, due) {
            times.insert(&submission.path, time);
        }
    }

    for result in &mut book.results {
        result.handed_in = times.get(result.path.as_str()).copied();
    }
    Ok(())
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

/// Returns the time of each submission whose files are all committed, by the submission's path. It
/// is the time of the latest file.
fn from_git<'a>(
    book: &mut Gradebook,
    found: &'a Discovery,
    due: Moment,
    root: &Path,
) -> Result<HashMap<&'a str, HandedIn>> {
    // An LMS's download was committed by the teacher, so its commit says nothing.
    let submissions: Vec<(&Submission, Vec<PathBuf>)> = found
        .submissions
        .iter()
        .filter(|submission| !found.receipts.contains_key(&submission.path))
        .map(|submission| (submission, files_on_disk(submission, root)))
        .collect();

    let mut members_by_file: HashMap<&Path, HashSet<_>> = HashMap::new();
    let mut files_by_repository: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
    for (submission, files) in &submissions {
        for file in files {
            if !members_by_file.contains_key(file.as_path())
                && let Some(top) = repository_top(file)
            {
                files_by_repository.entry(top).or_default().push(file);
            }
            members_by_file
                .entry(file)
                .or_default()
                .insert(&submission.member);
        }
    }

    let mut file_times = HashMap::new();
    for (top, files) in files_by_repository {
        let mut warn = |why| {
            book.warnings
                .push(Diagnostic::new(top, why).relative_to(root))
        };
        match commit_times(top, &files).map_err(Error::from) {
            Ok(times) => file_times.extend(times),
            Err(Error::Machine(why)) => warn(why),
            Err(other) => return Err(other),
        }
    }

    let mut times = HashMap::new();
    for (submission, files) in &submissions {
        // A file that several members use, such as an archive of their work, is the teacher's too.
        let own_times: Option<Vec<i64>> = files
            .iter()
            .map(PathBuf::as_path)
            .filter(|file| members_by_file[file].len() == 1)
            .map(|file| file_times.get(file).copied())
            .collect();
        if let Some(own_times) = own_times
            && let Some(&latest) = own_times.iter().max()
            && let Some(time) = due.at_second(latest)
        {
            times.insert(
                submission.path.as_str(),
                HandedIn::at(time, TimeSource::Git),
            );
        }
    }
    Ok(times)
}

/// Returns a submission's files, or the archive that holds them.
fn files_on_disk(submission: &Submission, root: &Path) -> Vec<PathBuf> {
    let path = root.join(&submission.path);
    let on_disk = |content: &Blob| match content {
        Blob::Path(file) => file.canonicalize().ok(),
        _ => path
            .ancestors()
            .find(|ancestor| ancestor.is_file())
            .map(Path::to_owned),
    };
    let contents = submission.source.folder.files.values();
    contents.filter_map(on_disk).collect()
}
