//! A folder's files by name, whether on disk or inside the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::cache::Key;
use crate::error::{Diagnostic, Diagnostics, IoResult};
use crate::files::atomic;
use crate::files::blob::Blob;
use crate::message;
use crate::text::names;

pub const MOST_FILES: usize = 200_000;
/// Links that lead to each other's folders multiply what there is to list.
const MOST_FOLDER_LINKS: usize = 1000;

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

impl Folder {
    /// Lists a problem's folder. A problem may be a stranger's, so its links must stay in `within`.
    pub fn read(root: &Path, within: &Path) -> Result<Self, Diagnostics> {
        let (mut files, mut faults) = (BTreeMap::new(), Vec::new());
        let (mut listed, mut folder_links) = (0, 0);
        let mut entries = WalkDir::new(root)
            .min_depth(1)
            .follow_links(true)
            .into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    if !is_debris(&names::of_file(&path)) {
                        let error = error
                            .into_io_error()
                            .unwrap_or_else(|| rustix::io::Errno::LOOP.into());
                        faults.push(Diagnostic::unreadable(path, error));
                    }
                    continue;
                }
            };
            let (name, is_folder) = (names::shown(entry.path(), root), entry.file_type().is_dir());
            let is_wanted = !is_debris(names::file_name(&name));
            let strays = is_wanted && entry.path_is_symlink() && !leads_into(entry.path(), within);
            if !is_wanted {
                atomic::remove_if_abandoned(entry.path());
            } else if strays {
                faults.push(Diagnostic::new(
                    entry.path(),
                    message::link_leads_out(within),
                ));
            } else if !is_folder && files.insert(name, entry.path().to_owned().into()).is_some() {
                faults.push(Diagnostic::new(entry.path(), message::same_name_twice()));
            }
            if (strays || !is_wanted) && is_folder {
                entries.skip_current_dir();
            }
            listed += 1;
            folder_links += usize::from(is_folder && entry.path_is_symlink());
            if files.len() > MOST_FILES || listed > 2 * MOST_FILES {
                return Err(vec![Diagnostic::new(
                    root,
                    message::too_many_files(MOST_FILES),
                )]);
            }
            if folder_links > MOST_FOLDER_LINKS {
                return Err(vec![Diagnostic::new(
                    root,
                    message::too_many_links(MOST_FOLDER_LINKS),
                )]);
            }
        }
        if faults.is_empty() {
            Ok(Self {
                root: root.to_owned(),
                files,
            })
        } else {
            Err(faults)
        }
    }

    /// Returns a key that covers the names and content of all its files.
    pub fn key(&self) -> IoResult<Key> {
        Key::of_files(&Vec::from_iter(self.files.clone()))
    }

    /// Returns the files under `folder`, by their names within it.
    pub fn files_under(&self, folder: &str) -> Vec<(String, Blob)> {
        let file = |name: &str| {
            (
                name[folder.len()..].trim_start_matches('/').to_owned(),
                self.files[name].clone(),
            )
        };
        self.under(folder).map(file).collect()
    }

    /// Returns where a file really is; for one that is not on disk, where messages say that it is.
    pub fn path(&self, name: &str) -> PathBuf {
        match self.files.get(name) {
            Some(Blob::Path(path)) => path.to_path_buf(),
            _ => self.root.join(name),
        }
    }

    /// Returns the names of all files under `folder`, in byte order; an empty `folder` is the top.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = if folder.is_empty() {
            String::new()
        } else {
            format!("{folder}/")
        };
        let names = self
            .files
            .range(prefix.clone()..)
            .map(|(name, _)| name.as_str());
        names.take_while(move |name| name.starts_with(&prefix))
    }

    /// Returns the names of the files directly in `folder`.
    pub fn inside<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.under(folder)
            .filter(move |name| names::folder(name) == folder)
    }
}

/// Returns whether `path` resolves to something in `area` other than git's own files.
pub fn leads_into(path: &Path, area: &Path) -> bool {
    let inside = |real: PathBuf| {
        real.strip_prefix(area)
            .is_ok_and(|rest| rest.iter().all(|part| part != ".git"))
    };
    path.canonicalize().is_ok_and(inside)
}
