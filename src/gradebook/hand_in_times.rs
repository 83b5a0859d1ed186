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
use crate::message;
use crate::moment::Moment;

/// Adds the times to the results. With no deadline, only an LMS's own mark matters.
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
        times.extend(from_download(&receipts, due).map(|time| (submission.path.as_str(), time)));
    }
    book.results
        .iter_mut()
        .for_each(|graded| graded.handed_in = times.get(graded.path.as_str()).copied());
    Ok(())
}

fn from_download(receipts: &[&Receipt], due: Option<Moment>) -> Option<HandedIn> {
    let time = receipts
        .iter()
        .filter_map(|receipt| receipt.clock)
        .max()
        .and_then(|clock| due?.at_clock(clock));
    let is_marked = receipts.first()?.student.lms == Lms::Canvas;
    let marked_late = receipts.iter().any(|receipt| receipt.is_late);
    (time.is_some() || is_marked).then_some(HandedIn {
        source: TimeSource::Download,
        time,
        marked_late,
    })
}

/// Returns the time of each submission all of whose files are committed, which is that of the last one.
fn from_git<'a>(
    book: &mut Gradebook,
    found: &'a Discovery,
    due: Moment,
    root: &Path,
) -> Result<HashMap<&'a str, HandedIn>> {
    // It was the teacher who committed an LMS's download, or an archive of several members' work.
    let own = found
        .submissions
        .iter()
        .filter(|submission| !found.receipts.contains_key(&submission.path));
    let placed: Vec<_> = own
        .map(|submission| (submission, files_on_disk(submission, root)))
        .collect();
    let mut owners: HashMap<&Path, HashSet<_>> = HashMap::new();
    let mut by_repository: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
    for (submission, files) in &placed {
        for file in files {
            if !owners.contains_key(file.as_path()) {
                repository_top(file)
                    .into_iter()
                    .for_each(|top| by_repository.entry(top).or_default().push(file));
            }
            owners.entry(file).or_default().insert(&submission.member);
        }
    }
    let mut seconds = HashMap::new();
    for (top, files) in by_repository {
        let why = match commit_times(top, &files) {
            Ok(Ok(times)) => {
                seconds.extend(times);
                continue;
            }
            Ok(Err(said)) => message::git_failed(said),
            Err(Error::Machine(why)) => why,
            Err(other) => return Err(other),
        };
        book.warnings
            .push(Diagnostic::new(top, why).relative_to(root));
    }
    let time = |(submission, files): &(&'a Submission, Vec<PathBuf>)| {
        let own = files
            .iter()
            .map(PathBuf::as_path)
            .filter(|file| owners[file].len() == 1);
        let last = own
            .map(|file| seconds.get(file).copied())
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max()?;
        Some((
            submission.path.as_str(),
            HandedIn::at(due.at_second(last)?, TimeSource::Git),
        ))
    };
    Ok(placed.iter().filter_map(time).collect())
}

/// Returns a submission's files, or the archive that holds them.
fn files_on_disk(submission: &Submission, root: &Path) -> Vec<PathBuf> {
    let path = root.join(&submission.path);
    let real = |content: &Blob| match content {
        Blob::Path(real) => real.canonicalize().ok(),
        _ => path
            .ancestors()
            .find(|above| above.is_file())
            .map(Path::to_owned),
    };
    submission
        .source
        .folder
        .files
        .values()
        .filter_map(real)
        .collect()
}
