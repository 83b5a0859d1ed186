//! Opens the archives among the scanned files, and gives each student's files to that student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;

use super::download_names::DownloadNames;
use super::plain_download;
use crate::class::lms;
use crate::class::lms::{HandIn, Receipt};
use crate::course::Course;
use crate::course::layout::SUBMISSIONS;
use crate::discovery::scan::found::{Found, Place};
use crate::discovery::scan::ignore;
use crate::discovery::scan::walk::Scan;
use crate::error::Result;
use crate::error::skip::{Skip, SkipCode};
use crate::files::archive;
use crate::files::archive::Unpacker;
use crate::files::blob::Blob;
use crate::message;
use crate::text::names;

/// What the downloads tell.
#[derive(Default)]
pub struct Downloads {
    /// Everyone who has something in one.
    pub students: HashSet<String>,
    /// What an LMS says of each file, by its path.
    pub receipts: HashMap<String, Receipt>,
}

/// Unpacks and labels the downloads in `scan`.
pub fn open(scan: &mut Scan, course: &Course, known: &DownloadNames) -> Result<Downloads> {
    let archives = scan
        .files
        .iter()
        .filter(|file| file.named && lms::archive_stem(&file.place.path).is_some())
        .count();
    let exclusion = |path: &str| ignore::in_archive(path, course);
    let (mut all, mut unpacker) = (Downloads::default(), Unpacker::new(&exclusion));
    let mut by_argument: BTreeMap<Option<usize>, Vec<Found>> = BTreeMap::new();
    for file in std::mem::take(&mut scan.files) {
        by_argument.entry(file.argument).or_default().push(file);
    }
    for found in by_argument.into_values() {
        let (mut files, mut named_archive) = (Vec::new(), String::new());
        for mut file in found {
            let is_handed_in =
                (file.argument.is_some() || file.place.is_handed_in()) && file.flaw.is_none();
            if is_handed_in
                && archive::stem(&file.place.path).is_some()
                && (file.named || file.target.is_none())
            {
                named_archive.extend(file.named.then(|| format!("{}/", file.place.path)));
                files.extend(unpack(file, &mut unpacker)?);
                continue;
            }
            // `submissions/ant.rar` is ant's, as a zip would be.
            if file.place.handed_in
                && !file.place.inner.contains('/')
                && is_other_archive(&file.place.inner)
            {
                file.place.inner = format!(
                    "{}/",
                    lms::archive_stem(&file.place.inner).unwrap_or_default()
                );
            }
            files.push(file);
        }
        let labelled = label(&mut files, &named_archive, archives > 1, course, known);
        if !labelled.students.is_empty() {
            // The folders of an unpacked download are called by more than their students' names.
            scan.folders
                .retain(|folder| !folder.inner.contains("_assignsubmission_"));
        }
        all.students.extend(labelled.students);
        all.receipts.extend(labelled.receipts);
        scan.files.extend(files);
    }
    Ok(all)
}

/// Returns whether a file is an archive of a kind that is not opened.
pub fn is_other_archive(name: &str) -> bool {
    archive::stem(name).is_none() && lms::archive_stem(name).is_some()
}

/// Returns the files of an archive, or the archive itself with the reason why there are none.
fn unpack(archive: Found, unpacker: &mut Unpacker) -> Result<Vec<Found>> {
    let Blob::Path(real) = &archive.content else {
        return Ok(vec![archive]);
    };
    let Place {
        path,
        inner,
        handed_in,
    } = &archive.place;
    let contents = match File::open(real) {
        Ok(file) => unpacker.unpack(path, file)?,
        Err(error) => Err(Skip::unreadable(error)),
    };
    let stem = archive::stem(inner).unwrap_or(inner);
    let found = |path: String, inner: String, content: Result<Blob, Skip>| Found {
        // A refusal is an error, as it is for a file that the user named.
        named: content.as_ref().is_err_and(|skip| {
            skip.code == SkipCode::RefusedArchive || (archive.named && path == archive.place.path)
        }),
        place: Place {
            path,
            inner,
            handed_in: *handed_in,
        },
        content: content.clone().unwrap_or_default(),
        target: None,
        argument: archive.argument,
        flaw: content.err(),
    };
    let contents = contents.and_then(|all| {
        if all.is_empty() {
            Err(SkipCode::Empty.because(message::empty_archive()))
        } else {
            Ok(all)
        }
    });
    Ok(match contents {
        Ok(contents) => contents
            .into_iter()
            .map(|(name, it)| {
                found(
                    format!("{path}/{name}"),
                    format!("{stem}/{}", as_unpacked(&name)),
                    it,
                )
            })
            .collect(),
        Err(skip) => vec![found(path.clone(), format!("{stem}/"), Err(skip))],
    })
}

/// Returns a path with each archive in it called as the folder that it unpacks to.
fn as_unpacked(path: &str) -> String {
    let folders = path
        .rsplit_once('/')
        .into_iter()
        .flat_map(|(folders, _)| folders.split('/'));
    let folders = folders.map(|name| {
        archive::stem(name)
            .filter(|stem| !stem.is_empty())
            .unwrap_or(name)
    });
    Vec::from_iter(folders.chain([names::file_name(path)])).join("/")
}

/// Gives the files of one of the user's paths to the students that they tell of, and returns those. If the path is an
/// archive, `prefix` is how it is shown, with a slash.
fn label(
    files: &mut [Found],
    prefix: &str,
    is_one_of_several: bool,
    course: &Course,
    known: &DownloadNames,
) -> Downloads {
    let code = |file: &Found| file.flaw.as_ref().map(|skip| skip.code);
    let is_leaving =
        |file: &Found| matches!(code(file), Some(SkipCode::BuildOutput | SkipCode::Ignored));
    let is_hidden = |file: &Found| code(file) == Some(SkipCode::Hidden);
    let paths = files
        .iter()
        .filter(|file| !is_leaving(file) && !is_hidden(file))
        .map(|file| &file.place.path);
    let with_work: HashSet<String> = paths
        .flat_map(|path| names::folders_of(path).map(str::to_owned))
        .collect();
    let is_debris = |file: &Found| {
        let path = &file.place.path;
        let is_lost = path.contains("/../") || path.contains("//") || !path.starts_with(prefix);
        // A student who handed in nothing but a build has still handed something in.
        is_lost || is_hidden(file) || (is_leaving(file) && with_work.contains(names::folder(path)))
    };
    let (debris, mut work): (Vec<_>, Vec<_>) = files.iter_mut().partition(|file| is_debris(file));
    let paths: Vec<&str> = work
        .iter()
        .map(|file| &file.place.path[prefix.len()..])
        .collect();
    // One student's own zip, under `submissions/`, is theirs whatever is inside.
    let is_class = !prefix.is_empty() && !is_below_member(prefix);
    let archive = names::file_name(prefix.trim_end_matches('/'));
    let plain =
        || is_class.then(|| plain_download::of_archive(archive, &paths, is_one_of_several, known));
    let labels = lms::of_lms(&paths, is_class, |name| known.is_problem(name))
        .or_else(plain)
        .unwrap_or_default();

    let (mut labelled, mut homes) = (Downloads::default(), BTreeMap::new());
    for (
        file,
        HandIn {
            member,
            path,
            own,
            receipt,
        },
    ) in work
        .iter_mut()
        .zip(labels)
        .filter_map(|(file, label)| Some((file, label?)))
    {
        // A list of names lying beside the students' folders is no student.
        let is_document = [
            "", "txt", "md", "csv", "xlsx", "xls", "html", "pdf", "docx", "hwp", "toml",
        ]
        .contains(&names::split_ending(&own).1);
        let is_program = course
            .languages
            .of_program(file.plain_name(), &file.content)
            .is_some();
        let is_stray = crate::discovery::path_words::words::stem(file.plain_name()) == member
            && is_document
            && !is_program;
        if !member.is_empty() && (!is_stray || known.is_listed(&member)) {
            homes.extend(
                file.place
                    .path
                    .strip_suffix(&own)
                    .filter(|home| home.len() > prefix.len())
                    .map(|home| (home.to_owned(), member.clone())),
            );
            let inner = format!("{member}/{}", as_unpacked(&own));
            file.place = Place {
                path: format!("{prefix}{path}"),
                inner,
                handed_in: true,
            };
            labelled
                .receipts
                .extend(receipt.map(|receipt| (file.place.path.clone(), receipt)));
            labelled.students.insert(member);
        }
    }
    for file in debris {
        let mut ends = file
            .place
            .path
            .match_indices('/')
            .map(|(end, _)| file.place.path.split_at(end + 1));
        if let Some(inner) =
            ends.find_map(|(home, own)| Some(format!("{}/{own}", homes.get(home)?)))
        {
            (file.place.inner, file.place.handed_in) = (inner, true);
        }
    }
    labelled
}

fn is_below_member(archive: &str) -> bool {
    archive
        .rsplit_once(&format!("{SUBMISSIONS}/"))
        .is_some_and(|(_, rest)| rest.matches('/').count() > 1)
}
