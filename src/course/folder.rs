//! A folder's files by name, whether on disk or inside the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::cache::Key;
use crate::error::{Diagnostic, Diagnostics, IoResult};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::names;

pub const MOST_FILES: usize = 200_000;
/// The limit on files and folders together.
const MAX_ENTRIES: usize = 2 * MOST_FILES;
/// Links that lead to each other's folders multiply what there is to list.
const MAX_FOLDER_LINKS: usize = 1000;

#[derive(Debug, Default)]
pub struct Folder {
    pub root: PathBuf,
    /// The files, by NFC path under the root.
    pub files: BTreeMap<String, Blob>,
}

/// Returns whether a name is an editor's or a system's leftover rather than someone's work.
pub fn is_debris(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || (name.len() > 1 && name.starts_with('#') && name.ends_with('#'))
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Returns the entries of a folder on disk. One that cannot be read has none.
pub fn list_folder(path: &Path) -> impl Iterator<Item = std::fs::DirEntry> + use<> {
    std::fs::read_dir(path).into_iter().flatten().flatten()
}

impl Folder {
    /// Lists a problem's folder. A problem may be a stranger's, so its links must stay in `within`.
    pub fn read(root: &Path, within: &Path) -> Result<Self, Diagnostics> {
        let mut files = BTreeMap::new();
        let mut faults = Vec::new();
        let mut entry_count = 0;
        let mut folder_links = 0;

        let mut entries = WalkDir::new(root)
            .min_depth(1)
            .follow_links(true)
            .into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    if let Some(fault) = listing_fault(error, root) {
                        faults.push(fault);
                    }
                    continue;
                }
            };
            let path = entry.path();
            let name = names::shown(path, root);
            let is_folder = entry.file_type().is_dir();

            let mut is_skipped = true;
            if is_debris(names::file_name(&name)) {
                atomic::remove_if_abandoned(path);
            } else if entry.path_is_symlink() && !leads_into(path, within) {
                faults.push(Diagnostic::new(path, message::link_leads_out(within)));
            } else {
                is_skipped = false;
            }

            if is_folder && is_skipped {
                entries.skip_current_dir();
            } else if !is_folder && !is_skipped {
                let earlier = files.insert(name, Blob::from(path.to_owned()));
                if earlier.is_some() {
                    faults.push(Diagnostic::new(path, message::same_name_twice()));
                }
            }

            entry_count += 1;
            if is_folder && entry.path_is_symlink() {
                folder_links += 1;
            }
            check_limits(files.len(), entry_count, folder_links)
                .map_err(|why| vec![Diagnostic::new(root, why)])?;
        }

        if !faults.is_empty() {
            return Err(faults);
        }
        let root = root.to_owned();
        Ok(Self { root, files })
    }

    /// Returns a key that covers the names and content of all its files.
    pub fn key(&self) -> IoResult<Key> {
        let files: Vec<_> = self.files.clone().into_iter().collect();
        Key::of_files(&files)
    }

    /// Returns the files under `folder`, by their names within it.
    pub fn files_under(&self, folder: &str) -> Vec<(String, Blob)> {
        let mut files = Vec::new();
        for name in self.under(folder) {
            let relative = name[folder.len()..].trim_start_matches('/');
            files.push((relative.to_owned(), self.files[name].clone()));
        }
        files
    }

    /// Returns where a file really is. For one that is not on disk, it is the path for messages.
    pub fn path(&self, name: &str) -> PathBuf {
        match self.files.get(name) {
            Some(Blob::Path(path)) => path.to_path_buf(),
            _ => self.root.join(name),
        }
    }

    /// Returns the names of all files under `folder`, in byte order. An empty `folder` is the top.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = if folder.is_empty() {
            String::new()
        } else {
            format!("{folder}/")
        };
        self.files
            .range(prefix.clone()..)
            .map(|(name, _)| name.as_str())
            .take_while(move |name| name.starts_with(&prefix))
    }

    pub fn has_files_under(&self, folder: &str) -> bool {
        self.under(folder).next().is_some()
    }

    /// Returns the names of the files directly in `folder`.
    pub fn inside<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.under(folder)
            .filter(move |name| names::folder(name) == folder)
    }
}

/// Returns the fault for an entry that cannot be listed, unless it would be ignored anyway.
fn listing_fault(error: walkdir::Error, root: &Path) -> Option<Diagnostic> {
    let path = error.path().unwrap_or(root).to_owned();
    if is_debris(&names::of_file(&path)) {
        return None;
    }
    // The only error that is not the system's is a loop of links.
    let error = error
        .into_io_error()
        .unwrap_or_else(|| rustix::io::Errno::LOOP.into());
    Some(Diagnostic::unreadable(path, error))
}

fn check_limits(files: usize, entries: usize, folder_links: usize) -> Result<(), Message> {
    if files > MOST_FILES || entries > MAX_ENTRIES {
        Err(message::too_many_files(MOST_FILES))
    } else if folder_links > MAX_FOLDER_LINKS {
        Err(message::too_many_links(MAX_FOLDER_LINKS))
    } else {
        Ok(())
    }
}

/// Returns whether `path` resolves to something in `area` other than git's own files.
pub fn leads_into(path: &Path, area: &Path) -> bool {
    let Ok(real_path) = path.canonicalize() else {
        return false;
    };
    real_path
        .strip_prefix(area)
        .is_ok_and(|rest| rest.iter().all(|part| part != ".git"))
}
