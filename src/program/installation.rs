//! Says which folders make up an installed tool, and which packages its programs can import.

use std::path::{Path, PathBuf};

use crate::cache::Key;
use crate::course::Course;
use crate::course::layout::SUBMISSIONS;
use crate::files::blob::Stamp;
use crate::text::names;

/// What a toolchain that was unpacked inside the course may consist of.
const PARTS: [&str; 8] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "share",
    "conf",
    "pyvenv.cfg",
];

pub fn is_system(path: &Path) -> bool {
    [
        "/bin",
        "/usr/bin",
        "/usr/lib",
        "/usr/lib64",
        "/usr/share",
        "/usr/local/bin",
    ]
    .iter()
    .any(|folder| path.starts_with(folder))
}

/// Returns the folders that a tool installed on the machine consists of.
pub fn of_installed(tool: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let Some(folder) = tool.parent().filter(|_| !is_system(tool)) else {
        return Vec::new();
    };
    // Homebrew's packages reach into each other.
    let brew = tool
        .ancestors()
        .find(|folder| folder.ends_with("Cellar"))
        .and_then(Path::parent);
    let prefix = brew
        .or(folder.parent().filter(|_| folder.ends_with("bin")))
        .unwrap_or(folder);
    let holds_more = hidden.iter().any(|secret| secret == prefix)
        || [".local", ".cargo"]
            .iter()
            .any(|name| prefix.ends_with(name))
        || prefix.iter().count() <= 2
        || prefix == Path::new("/usr/local");
    let parts = if holds_more {
        vec![tool.to_owned(), prefix.join("lib")]
    } else {
        vec![prefix.to_owned()]
    };
    parts
        .into_iter()
        .filter(|part| {
            part.canonicalize()
                .is_ok_and(|real| !hidden.contains(&real))
        })
        .collect()
}

/// Returns whether `path` lies among the course's files: in a hidden folder other than the home folder.
pub fn is_in_course(path: &Path, hidden: &[PathBuf]) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    hidden
        .iter()
        .any(|folder| path.starts_with(folder) && Some(folder) != home.as_ref())
}

/// Returns what may be read of a tool that the settings name among the course's own files, or
/// nothing if it is part of a problem or a submission. Those settings may be a pull request's.
pub fn of_course_tool(tool: &Path, course: &Course, hidden: &[PathBuf]) -> Option<Vec<PathBuf>> {
    let is_private = |folder: &Path| {
        course.library.is_problem_folder(folder)
            || (folder.ends_with(SUBMISSIONS) && !course.root.starts_with(folder))
    };
    if tool.ancestors().any(is_private) {
        return None;
    }
    let prefix = tool
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent);
    let parts = prefix.filter(|prefix| !hidden.iter().any(|folder| folder == prefix));
    let parts = parts
        .into_iter()
        .flat_map(|prefix| PARTS.map(|part| prefix.join(part)));
    let parts = parts.filter(|part| {
        part.symlink_metadata()
            .is_ok_and(|found| !found.is_symlink())
    });
    Some(
        [tool.to_owned()]
            .into_iter()
            .chain(parts.filter(|part| !hidden.contains(part) && !is_private(part)))
            .collect(),
    )
}

/// Returns a key that changes when a package comes or goes that the interpreter at one of `paths` can import.
pub fn packages(family: &str, paths: [&Path; 2]) -> Key {
    let list = |folder: PathBuf| {
        let mut entries: Vec<_> = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        entries.sort();
        entries
    };
    let mut prefixes: Vec<&Path> = paths
        .iter()
        .filter_map(|path| path.ancestors().nth(2))
        .collect();
    prefixes.extend(
        paths
            .iter()
            .any(|path| is_system(path))
            .then_some([Path::new("/usr"), Path::new("/usr/local")])
            .into_iter()
            .flatten(),
    );
    prefixes.sort();
    prefixes.dedup();
    let mut folders = Vec::new();
    for prefix in prefixes {
        match family {
            "python" | "pypy" => {
                let versions = ["lib", "lib64"]
                    .into_iter()
                    .flat_map(|name| list(prefix.join(name)));
                let versions = versions.filter(|path| names::of_file(path).starts_with("py"));
                folders.extend(
                    versions
                        .flat_map(|path| [path.join("site-packages"), path.join("dist-packages")]),
                );
            }
            "node" => folders
                .extend(["lib/node", "lib/nodejs", "share/nodejs"].map(|name| prefix.join(name))),
            _ => {}
        }
    }
    // A folder's own stamp is left out, since Python changes it by writing `__pycache__` there.
    let entries = folders
        .into_iter()
        .flat_map(list)
        .filter(|path| !path.ends_with("__pycache__"));
    let stamp = |path: &Path| {
        path.metadata()
            .ok()
            .filter(|found| found.is_file())
            .map(|found| Stamp::of(&found))
    };
    Key::of(
        &entries
            .map(|path| (stamp(&path), path.into_os_string()))
            .collect::<Vec<_>>(),
    )
}
