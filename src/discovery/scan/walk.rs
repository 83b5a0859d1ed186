//! Lists the files under the paths that the user named, never through a link that leaves them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io;
use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use rustix::io::Errno;
use walkdir::{DirEntry, WalkDir};

use super::file::{FileLocation, ScannedFile};
use super::ignore;
use super::ignore::{GitignoreStack, stray_link};
use super::tree_top::{boundary_of, is_behind_link, resolve_parent_dirs, stays_in, top_of};
use crate::course::folder::MOST_FILES;
use crate::course::layout::SUBMISSIONS;
use crate::course::{Course, LARGEST_SOURCE};
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::git::history::PastFile;
use crate::message;
use crate::text::names;

#[derive(Default)]
pub struct Scan {
    pub files: Vec<ScannedFile>,
    pub folders: Vec<FileLocation>,
    /// The folders that were walked, and those that hold the files that the user named.
    pub searched_folders: Vec<PathBuf>,
    /// Whether subfolders are left out.
    is_shallow: bool,
}

/// Returns the folder that is searched when the user names none.
pub fn usual_area(course: &Course) -> PathBuf {
    let submissions = course.root.join(SUBMISSIONS);
    if submissions.is_dir() {
        submissions
    } else {
        course.root.clone()
    }
}

pub fn scan(course: &Course, paths: &[PathBuf]) -> Result<Scan> {
    let mut scan = Scan::default();
    if paths.is_empty() {
        scan.add_folder(course, &usual_area(course), None, MOST_FILES)?;
    }
    for (index, path) in paths.iter().enumerate() {
        scan.add_argument(course, &resolve_parent_dirs(path), index)?;
    }

    // A file that two arguments reach is kept once, as a named file if it was named.
    scan.files.sort_by_key(|file| !file.is_named);
    let mut seen = HashSet::new();
    scan.files.retain(|file| match &file.content {
        Blob::Path(path) => seen.insert(path.clone()),
        _ => true,
    });
    Ok(scan)
}

impl Scan {
    /// Returns an empty scan that will not enter subfolders.
    pub fn shallow() -> Self {
        Self {
            is_shallow: true,
            ..Self::default()
        }
    }

    /// Replaces its files with those that the user's `paths` held at an earlier time.
    pub fn rewind(
        &mut self,
        course: &Course,
        paths: &[PathBuf],
        past_files: &HashMap<PathBuf, PastFile>,
    ) {
        let mut gone: BTreeMap<&PathBuf, &PastFile> = past_files
            .iter()
            .filter(|(path, _)| !path.exists())
            .collect();
        self.files.retain_mut(|file| {
            let path = course.root.join(&file.location.path);
            let Some(past) = past_files.get(&path) else {
                return false;
            };
            gone.remove(&path);
            if let Some(content) = &past.other_content {
                file.content = content.clone();
            }
            true
        });

        let usual = [usual_area(course)];
        let areas = if paths.is_empty() { &usual } else { paths };
        for (index, area) in areas
            .iter()
            .map(|area| resolve_parent_dirs(area))
            .enumerate()
        {
            let tree = Tree::around(&area, course, (!paths.is_empty()).then_some(index));
            for (path, past) in &gone {
                if let Some(content) = &past.other_content
                    && path.starts_with(&area)
                    && !tree.passes_over_folder_of(path, &area)
                {
                    self.files.push(ScannedFile {
                        content: content.clone(),
                        ..tree.file(path)
                    });
                }
            }
        }
    }

    /// Adds the file or the folder that the user gave as the path with this index.
    fn add_argument(&mut self, course: &Course, path: &Path, index: usize) -> Result<()> {
        if let Err(error) = path.metadata() {
            return Err(Error::Files(vec![Diagnostic::unreadable(path, error)]));
        }

        let tree = Tree::around(path, course, Some(index));
        if !stays_in(path, tree.boundary, course) {
            let mut file = tree.skipped_file(path, stray_link());
            file.is_named = true;
            self.files.push(file);
            return Ok(());
        }
        if path.is_dir() {
            return self.add_folder(course, path, Some(index), MOST_FILES);
        }

        if let Some(parent) = path.parent() {
            self.searched_folders.push(parent.to_owned());
        }
        let mut file = tree.file(path);
        file.is_named = true;
        if is_behind_link(path, tree.top) && !path.starts_with("/dev") {
            file.link_target = Some(tree.link_target(path));
        }
        // A pipe, as from `<(…)`, can be read only once.
        if !path.is_file() {
            match read_pipe(path) {
                Ok(content) => file.content = content,
                Err(error) => file.skip = Some(Skip::unreadable(error)),
            }
        }
        self.files.push(file);
        Ok(())
    }

    /// Adds everything under `folder`. It fails once the scan has more than `limit` files or
    /// folders.
    pub fn add_folder(
        &mut self,
        course: &Course,
        folder: &Path,
        argument: Option<usize>,
        limit: usize,
    ) -> Result<()> {
        let tree = Tree::around(folder, course, argument);
        let is_linked_folder = is_behind_link(folder, tree.top);
        let mut gitignores = GitignoreStack::at(folder, &course.root);

        self.searched_folders.push(folder.to_owned());
        if folder != tree.top {
            self.folders.push(tree.location(folder));
        }

        let mut entries = WalkDir::new(folder)
            .min_depth(1)
            .max_depth(if self.is_shallow { 1 } else { usize::MAX })
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
            .into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    let error = error.into_io_error().unwrap_or_else(|| Errno::LOOP.into());
                    let skip = Skip::unreadable(error);
                    self.files.push(tree.skipped_file(&path, skip));
                    continue;
                }
            };

            let path = entry.path();
            let name = names::of_path(entry.file_name());
            let is_folder = entry.file_type().is_dir();
            if let Some(skip) = tree.reason_to_skip(&entry, &name, &mut gitignores) {
                if name != ".git" {
                    self.files.push(tree.skipped_file(path, skip));
                }
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                gitignores.enter(path);
                self.folders.push(tree.location(path));
            } else {
                let mut file = tree.file(path);
                if is_linked_folder || entry.path_is_symlink() {
                    file.link_target = Some(tree.link_target(path));
                }
                self.files.push(file);
            }

            if self.files.len() > limit || self.folders.len() > limit {
                return Err(Error::file(folder, message::too_many_submitted(limit)));
            }
        }
        Ok(())
    }
}

/// What all the files under one scanned path have in common.
struct Tree<'a> {
    course: &'a Course,
    /// The folder below which names count.
    top: &'a Path,
    /// The folder that links must not leave.
    boundary: &'a Path,
    argument: Option<usize>,
}

impl<'a> Tree<'a> {
    fn around(path: &'a Path, course: &'a Course, argument: Option<usize>) -> Self {
        Self {
            course,
            top: top_of(path, &course.root),
            boundary: boundary_of(path, &course.root),
            argument,
        }
    }

    fn location(&self, path: &Path) -> FileLocation {
        FileLocation {
            path: names::shown(path, &self.course.root),
            tree_path: names::shown(path, self.top),
            top_is_submissions: self.top.ends_with(SUBMISSIONS),
            hand_in: None,
        }
    }

    fn file(&self, path: &Path) -> ScannedFile {
        ScannedFile {
            location: self.location(path),
            content: path.to_owned().into(),
            link_target: None,
            is_named: false,
            argument: self.argument,
            skip: None,
        }
    }

    fn skipped_file(&self, path: &Path, skip: Skip) -> ScannedFile {
        ScannedFile {
            skip: Some(skip),
            ..self.file(path)
        }
    }

    /// Returns where a link leads. The location is empty if that is outside the tree.
    fn link_target(&self, link: &Path) -> FileLocation {
        // The target is spelled from `top` as the link is, though `top` may itself be behind a link.
        if let Ok(real_path) = link.canonicalize()
            && let Ok(real_top) = self.top.canonicalize()
            && let Ok(rest) = real_path.strip_prefix(real_top)
        {
            return self.location(&self.top.join(rest));
        }
        self.location(Path::new(""))
    }

    /// Returns whether a walk of `area` would skip one of the folders on the way to `path`.
    fn passes_over_folder_of(&self, path: &Path, area: &Path) -> bool {
        let mut folders = path
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != area);
        folders.any(|folder| {
            let name = names::of_file(folder);
            ignore::check_name(&name)
                .or_else(|| ignore::check_folder(folder, &name, self.course))
                .is_some()
        })
    }

    fn reason_to_skip(
        &self,
        entry: &DirEntry,
        name: &str,
        gitignores: &mut GitignoreStack,
    ) -> Option<Skip> {
        let path = entry.path();
        let is_folder = entry.file_type().is_dir();
        if let Some(skip) = ignore::check_name(name) {
            return Some(skip);
        }
        if let Some(skip) = gitignores.check(path, is_folder) {
            return Some(skip);
        }

        if is_folder {
            ignore::check_folder(path, name, self.course)
        } else if entry.path_is_symlink() {
            let is_followed = path.is_file() && stays_in(path, self.boundary, self.course);
            (!is_followed).then(stray_link)
        } else if entry.file_type().is_file() {
            None
        } else {
            Some(SkipCode::Unreadable.because(message::not_a_regular_file()))
        }
    }
}

/// Reads a pipe. One that nobody writes to is empty, and is not waited for.
fn read_pipe(path: &Path) -> io::Result<Blob> {
    let pipe = File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)?;
    rustix::io::ioctl_fionbio(&pipe, false)?;

    let mut bytes = Vec::new();
    pipe.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}
