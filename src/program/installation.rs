//! Says which folders make up an installed tool, and which packages its programs can import.

use std::path::{Path, PathBuf};

use crate::cache::Key;
use crate::course::Course;
use crate::course::layout::SUBMISSIONS;
use crate::files::blob::Stamp;
use crate::text::names;

/// What a toolchain that was unpacked inside the course may consist of.
const TOOLCHAIN_ENTRIES: [&str; 8] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "share",
    "conf",
    "pyvenv.cfg",
];

const SYSTEM_FOLDERS: [&str; 6] = [
    "/bin",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share",
    "/usr/local/bin",
];

pub fn is_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// Returns `/opt/go` for `/opt/go/bin/go`, or `None` for a tool that is not in a `bin` folder.
fn prefix_above_bin(tool: &Path) -> Option<&Path> {
    let folder = tool.parent()?;
    if folder.ends_with("bin") {
        folder.parent()
    } else {
        None
    }
}

/// Returns what must be readable to use a tool that is installed on the machine.
pub fn paths_of_installed_tool(tool: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let Some(folder) = tool.parent() else {
        return Vec::new();
    };
    if is_system(tool) {
        return Vec::new();
    }

    // Homebrew's packages reach into each other.
    let homebrew = tool
        .ancestors()
        .find(|folder| folder.ends_with("Cellar"))
        .and_then(Path::parent);
    let prefix = homebrew.or(prefix_above_bin(tool)).unwrap_or(folder);

    let holds_other_things = hidden.iter().any(|secret| secret == prefix)
        || prefix.ends_with(".local")
        || prefix.ends_with(".cargo")
        || prefix.iter().count() <= 2
        || prefix == Path::new("/usr/local");
    let mut paths = if holds_other_things {
        vec![tool.to_owned(), prefix.join("lib")]
    } else {
        vec![prefix.to_owned()]
    };
    paths.retain(|path| {
        path.canonicalize()
            .is_ok_and(|real| !hidden.contains(&real))
    });
    paths
}

/// Returns whether `path` lies among the course's files, which are in every hidden folder except
/// the home folder.
pub fn is_in_course(path: &Path, hidden: &[PathBuf]) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    hidden
        .iter()
        .any(|folder| path.starts_with(folder) && Some(folder) != home.as_ref())
}

/// Returns what may be read of a tool that the settings name among the course's own files.
///
/// Those settings may come from a pull request, so a tool that is part of a problem or of a
/// submission is refused.
pub fn paths_of_course_tool(
    tool: &Path,
    course: &Course,
    hidden: &[PathBuf],
) -> Option<Vec<PathBuf>> {
    let is_private = |folder: &Path| {
        course.library.is_problem_folder(folder)
            || (folder.ends_with(SUBMISSIONS) && !course.root.starts_with(folder))
    };
    if tool.ancestors().any(is_private) {
        return None;
    }

    let mut paths = vec![tool.to_owned()];
    if let Some(prefix) = prefix_above_bin(tool)
        && !hidden.iter().any(|folder| folder == prefix)
    {
        for entry in TOOLCHAIN_ENTRIES {
            let path = prefix.join(entry);
            let is_real = path
                .symlink_metadata()
                .is_ok_and(|metadata| !metadata.is_symlink());
            if is_real && !hidden.contains(&path) && !is_private(&path) {
                paths.push(path);
            }
        }
    }
    Some(paths)
}

/// Returns a key that changes when a package is added or removed that an interpreter can import.
/// `paths` are the interpreter's path as it was found, and with its links resolved.
pub fn packages_key(interpreter: &str, paths: [&Path; 2]) -> Key {
    let mut prefixes: Vec<&Path> = paths
        .iter()
        .filter_map(|path| path.parent()?.parent())
        .collect();
    if paths.iter().any(|path| is_system(path)) {
        prefixes.extend([Path::new("/usr"), Path::new("/usr/local")]);
    }
    prefixes.sort();
    prefixes.dedup();

    let packages: Vec<_> = prefixes
        .into_iter()
        .flat_map(|prefix| package_folders(interpreter, prefix))
        .flat_map(|folder| sorted_entries(&folder))
        .filter(|path| !path.ends_with("__pycache__"))
        .map(|path| (file_stamp(&path), path.into_os_string()))
        .collect();
    Key::of(&packages)
}

fn package_folders(interpreter: &str, prefix: &Path) -> Vec<PathBuf> {
    match interpreter {
        "python" | "pypy" => ["lib", "lib64"]
            .into_iter()
            .flat_map(|name| sorted_entries(&prefix.join(name)))
            .filter(|path| names::of_file(path).starts_with("py"))
            .flat_map(|path| [path.join("site-packages"), path.join("dist-packages")])
            .collect(),
        "node" => ["lib/node", "lib/nodejs", "share/nodejs"]
            .map(|name| prefix.join(name))
            .into(),
        _ => Vec::new(),
    }
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// A folder has no stamp here, because Python changes it by writing `__pycache__` into it.
fn file_stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    metadata.is_file().then(|| Stamp::of(&metadata))
}
