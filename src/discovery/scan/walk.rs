//! Lists the files under the paths that the user named, never through a link that leaves them.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::fs::File;
use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use super::found::{Found, Place};
use super::ignore;
use super::ignore::Ignores;
use crate::course::folder::{MOST_FILES, leads_into};
use crate::course::layout::{COURSE_SETTINGS, PROBLEMS, SUBMISSIONS};
use crate::course::{Course, LARGEST_SOURCE, repository_top};
use crate::discovery::member::links::stray_link;
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::message;
use crate::text::names;

/// Looking at the rest of a repository must not slow the grading of one file by much.
const MOST_CONTEXT: usize = 20_000;
/// Past this many files around a named one, only those of its own folder count as its neighbours.
const MOST_AROUND: usize = 2000;

#[derive(Default)]
pub struct Scan {
    pub files: Vec<Found>,
    pub folders: Vec<Place>,
    pub areas: Vec<PathBuf>,
    /// Whether subfolders are left out.
    is_shallow: bool,
}

/// Returns the folder that is searched when none is named.
pub fn usual_area(course: &Course) -> PathBuf {
    Some(course.root.join(SUBMISSIONS))
        .filter(|usual| usual.is_dir())
        .unwrap_or_else(|| course.root.clone())
}

pub fn scan(course: &Course, paths: &[PathBuf]) -> Result<Scan> {
    let mut scan = Scan::default();
    if paths.is_empty() {
        scan.folder(course, &usual_area(course), None, MOST_FILES)?;
    }
    for (index, path) in paths.iter().enumerate() {
        let path = &without_dots(path);
        if let Err(error) = path.metadata() {
            return Err(Error::Files(vec![Diagnostic::unreadable(path, error)]));
        }
        let area = area_of(path, &course.root);
        if !stays_in(path, area, course) {
            let file = flawed(
                path,
                top_of(path, &course.root),
                &course.root,
                Some(index),
                stray_link(),
            );
            scan.files.push(Found {
                named: true,
                ..file
            });
        } else if path.is_dir() {
            scan.folder(course, path, Some(index), MOST_FILES)?;
        } else {
            scan.areas.extend(path.parent().map(Path::to_owned));
            let top = top_of(path, &course.root);
            let file = found(
                path,
                top,
                &course.root,
                Some(index),
                is_behind_link(path, top) && !path.starts_with("/dev"),
            );
            // A pipe, as from `<(…)`, can be read only once.
            match if path.is_file() {
                Ok(file.content.clone())
            } else {
                read_stream(path)
            } {
                Ok(content) => scan.files.push(Found {
                    named: true,
                    content,
                    ..file
                }),
                Err(error) => scan.files.push(Found {
                    named: true,
                    flaw: Some(Skip::unreadable(error)),
                    ..file
                }),
            }
        }
    }
    let mut seen = HashSet::new();
    scan.files.sort_by_key(|file| !file.named);
    scan.files.retain(|file| match &file.content {
        Blob::Path(path) => seen.insert(path.clone()),
        _ => true,
    });
    Ok(scan)
}

/// Returns the whole repositories that `paths` are parts of. Only their names are used, as evidence.
pub fn context(course: &Course, paths: &[PathBuf]) -> Scan {
    let paths: Vec<_> = paths.iter().map(|path| without_dots(path)).collect();
    let tops = paths.iter().filter_map(|path| {
        let top = top_of(path, &course.root);
        let nested = repository_top(path).filter(|nested| nested.starts_with(top));
        let is_whole = repository_top(top).is_some()
            || top.join(COURSE_SETTINGS).exists()
            || top.join(PROBLEMS).exists();
        let is_near = || {
            path.strip_prefix(top)
                .is_ok_and(|rest| rest.iter().count() > 1)
                && env::home_dir().is_none_or(|home| !home.starts_with(top))
        };
        nested
            .or((is_whole || is_near()).then_some(top))
            .filter(|top| !top.ends_with(SUBMISSIONS))
    });
    let mut context = Scan::default();
    for top in tops
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(|top| !paths.iter().any(|path| path == top))
    {
        if context.folder(course, top, None, MOST_CONTEXT).is_err() {
            return Scan::default();
        }
    }
    context.files.retain(|file| file.flaw.is_none());
    context
}

/// Returns the files around `paths` that a program among those may need, so that it gets the same ones as when its
/// member's whole folder is graded. Where there is a `context`, that has all but the ones under `submissions/`.
pub fn surroundings(course: &Course, paths: &[PathBuf], context: &Scan) -> Vec<Found> {
    let paths: Vec<_> = paths
        .iter()
        .filter(|path| !path.starts_with("/dev"))
        .map(|path| without_dots(path))
        .collect();
    let tops = paths.iter().filter_map(|path| {
        let (area, folder) = (
            area_of(path, &course.root),
            if path.is_dir() { path } else { path.parent()? },
        );
        if area.ends_with(SUBMISSIONS) {
            return Some((
                folder
                    .ancestors()
                    .find(|above| above.parent() == Some(area))
                    .unwrap_or(folder),
                folder,
            ));
        }
        let project = folder
            .ancestors()
            .take(8)
            .find(|above| above.ends_with("src"))
            .and_then(Path::parent);
        (!context.areas.iter().any(|area| folder.starts_with(area)))
            .then(|| (project.unwrap_or(folder), folder))
    });
    let mut files = Vec::new();
    for (top, folder) in tops
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(|(top, _)| !paths.iter().any(|path| path == top))
    {
        let mut around = Scan::default();
        if around.folder(course, top, None, MOST_AROUND).is_err() {
            around = Scan {
                is_shallow: true,
                ..Scan::default()
            };
            let _as_many_as_allowed = around.folder(course, folder, None, MOST_CONTEXT);
        }
        files.extend(around.files);
    }
    files
}

impl Scan {
    fn folder(
        &mut self,
        course: &Course,
        folder: &Path,
        argument: Option<usize>,
        most: usize,
    ) -> Result<()> {
        self.areas.push(folder.to_owned());
        let area = area_of(folder, &course.root);
        let top = top_of(folder, &course.root);
        let is_linked = is_behind_link(folder, top);
        let mut ignores = Ignores::at(folder, &course.root);
        self.folders
            .extend((folder != top).then(|| place(folder, top, &course.root)));
        let walk = walkdir::WalkDir::new(folder)
            .min_depth(1)
            .max_depth(if self.is_shallow { 1 } else { usize::MAX });
        let mut entries = walk
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
            .into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let error = error
                        .into_io_error()
                        .unwrap_or_else(|| rustix::io::Errno::LOOP.into());
                    self.files.push(flawed(
                        &path,
                        top,
                        &course.root,
                        argument,
                        Skip::unreadable(error),
                    ));
                    continue;
                }
            };
            let (path, name, is_folder) = (
                entry.path(),
                names::of_path(entry.file_name()),
                entry.file_type().is_dir(),
            );
            let is_special = !is_folder && !entry.file_type().is_file() && !entry.path_is_symlink();
            let is_stray =
                || entry.path_is_symlink() && !(path.is_file() && stays_in(path, area, course));
            let skip = ignore::by_name(&name)
                .or_else(|| ignores.check(path, is_folder))
                .or_else(|| {
                    is_folder
                        .then(|| ignore::of_folder(path, &name, course))
                        .flatten()
                })
                .or_else(|| is_stray().then(stray_link))
                .or_else(|| {
                    is_special.then(|| SkipCode::Unreadable.because(message::not_a_regular_file()))
                });
            if let Some(skip) = skip {
                self.files.extend(
                    (name != ".git").then(|| flawed(path, top, &course.root, argument, skip)),
                );
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                ignores.enter(path);
                self.folders.push(place(path, top, &course.root));
            } else {
                self.files.push(found(
                    path,
                    top,
                    &course.root,
                    argument,
                    is_linked || entry.path_is_symlink(),
                ));
            }
            if self.files.len().max(self.folders.len()) > most {
                return Err(Error::file(folder, message::too_many_submitted(most)));
            }
        }
        Ok(())
    }
}

fn place(path: &Path, top: &Path, root: &Path) -> Place {
    Place {
        path: names::shown(path, root),
        inner: names::shown(path, top),
        handed_in: top.ends_with(SUBMISSIONS),
    }
}

/// Returns whether `path` is a link, or lies in a linked folder below `top`.
fn is_behind_link(path: &Path, top: &Path) -> bool {
    path.ancestors()
        .take_while(|above| *above != top)
        .any(Path::is_symlink)
}

fn found(path: &Path, top: &Path, root: &Path, argument: Option<usize>, is_link: bool) -> Found {
    // The target is spelled from `top` as the link is, though `top` may itself lie behind a link.
    let target = || {
        Some(
            top.join(
                path.canonicalize()
                    .ok()?
                    .strip_prefix(top.canonicalize().ok()?)
                    .ok()?,
            ),
        )
    };
    let target = is_link.then(|| place(&target().unwrap_or_default(), top, root));
    Found {
        place: place(path, top, root),
        content: path.to_owned().into(),
        target,
        named: false,
        argument,
        flaw: None,
    }
}

fn flawed(path: &Path, top: &Path, root: &Path, argument: Option<usize>, flaw: Skip) -> Found {
    Found {
        flaw: Some(flaw),
        ..found(path, top, root, argument, false)
    }
}

/// Returns the folder below which the names in `path` count: its area, or outside the root its repository.
fn top_of<'a>(path: &'a Path, root: &'a Path) -> &'a Path {
    let area = area_of(path, root);
    let is_loose = !area.starts_with(root) && !area.ends_with(SUBMISSIONS);
    is_loose
        .then(|| repository_top(area))
        .flatten()
        .unwrap_or(area)
}

/// Returns the top of the tree of submissions that `path` is part of.
fn area_of<'a>(path: &'a Path, root: &'a Path) -> &'a Path {
    let above = path
        .ancestors()
        .take_while(|folder| !root.starts_with(folder) || *folder == root);
    let handed_in = above.filter(|folder| folder.ends_with(SUBMISSIONS)).last();
    let own = || {
        if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        }
    };
    handed_in
        .or(path.starts_with(root).then_some(root))
        .unwrap_or_else(own)
}

fn stays_in(path: &Path, area: &Path, course: &Course) -> bool {
    let (Ok(real), Ok(real_area)) = (path.canonicalize(), area.canonicalize()) else {
        return path.starts_with("/dev");
    };
    let is_direct = path
        .strip_prefix(area)
        .is_ok_and(|rest| real == real_area.join(rest));
    is_direct
        || (leads_into(path, &real_area)
            && !course
                .library
                .places()
                .iter()
                .any(|place| real.starts_with(place)))
}

/// Reads a pipe. One that nobody writes to is empty, and is not waited for.
fn read_stream(path: &Path) -> std::io::Result<Blob> {
    let stream = File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)?;
    rustix::io::ioctl_fionbio(&stream, false)?;
    let mut bytes = Vec::new();
    stream.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

/// Resolves `..` as the system would, but leaves later links for [`stays_in`] to judge.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        plain.push(part);
        if part == Component::ParentDir {
            plain = plain.canonicalize().unwrap_or(plain);
        }
    }
    plain
}
