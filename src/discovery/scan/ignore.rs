//! Decides what a scan leaves out: what git ignores, build output, and editors' files.

use std::collections::HashSet;
use std::path::Path;

use ::ignore::Match;
use ::ignore::gitignore::{Gitignore, GitignoreBuilder};
use walkdir::WalkDir;

use crate::course::folder::is_debris;
use crate::course::handout_list::is_untouched_handout;
use crate::course::layout::SUBMISSIONS;
use crate::course::{Course, LARGEST_SOURCE, repository_top};
use crate::error::skip::{Skip, SkipCode};
use crate::files::archive::Contents;
use crate::files::text_file;
use crate::message;
use crate::text::names;

const BUILD_FILE_EXTENSIONS: [&str; 13] = [
    "class", "jar", "iml", "o", "obj", "exe", "pyc", "pdb", "ilk", "sln", "vcxproj", "filters",
    "user",
];

const VIRTUAL_ENVIRONMENTS: [&str; 2] = ["venv", ".venv"];
/// PyCharm offers its virtual environment, and `Scripts` or `Lib` in it, as the place for a new file.
const DEPTH_IN_VIRTUAL_ENVIRONMENT: usize = 2;

/// These are left out of an archive unread, since they alone can take it past the limits.
const CARGO_OUTPUT: [&str; 2] = ["target/debug", "target/release"];

/// The files and folders that editors, build tools and package managers make.
const TOOL_ENTRIES: [&str; 16] = [
    ".idea",
    ".vscode",
    ".vs",
    ".settings",
    ".gradle",
    ".classpath",
    ".project",
    "__pycache__",
    "node_modules",
    "site-packages",
    "dist-packages",
    "activate_this.py",
    "gradlew",
    "gradlew.bat",
    "mvnw",
    "mvnw.cmd",
];

/// The `.gitignore` files that apply to the current entry of a walk, the outermost first. The
/// user's global one does not count, so that everybody gets the same results.
pub struct GitignoreStack(Vec<Gitignore>);

impl GitignoreStack {
    /// Returns the rules of `folder` and of the folders above it. A `.gitignore` that would hide
    /// the whole of `folder` is left out.
    pub fn at(folder: &Path, root: &Path) -> Self {
        let top = match repository_top(folder) {
            Some(top) => top,
            None if folder.starts_with(root) => root,
            None => folder,
        };
        let ancestors: Vec<_> = folder
            .ancestors()
            .skip(1)
            .take_while(|ancestor| ancestor.starts_with(top))
            .collect();

        // No rule names this entry, so only a rule that hides everything in `folder` matches it.
        let any_entry = folder.join("\u{1}");
        let mut stack = Self(Vec::new());
        for ancestor in ancestors.into_iter().rev() {
            if let Some(rules) = read_gitignore(ancestor)
                && !rules
                    .matched_path_or_any_parents(&any_entry, true)
                    .is_ignore()
            {
                stack.0.push(rules);
            }
        }
        stack.enter(folder);
        stack
    }

    pub fn enter(&mut self, folder: &Path) {
        if let Some(rules) = read_gitignore(folder) {
            self.0.push(rules);
        }
    }

    /// Returns why git ignores an entry, if it does. Entries must come in the order of a walk.
    pub fn check(&mut self, path: &Path, is_folder: bool) -> Option<Skip> {
        // Drop the rules of the folders that the walk has left.
        while let Some(rules) = self.0.last()
            && !path.starts_with(rules.path())
        {
            self.0.pop();
        }

        for rules in self.0.iter().rev() {
            match rules.matched(path, is_folder) {
                Match::None => {}
                Match::Whitelist(_) => return None,
                Match::Ignore(rule) => {
                    let why = message::ignored_by_git(rule.original());
                    return Some(SkipCode::Ignored.because(why));
                }
            }
        }
        None
    }
}

fn read_gitignore(folder: &Path) -> Option<Gitignore> {
    let path = folder.join(".gitignore");
    let metadata = path.symlink_metadata().ok()?;
    if !metadata.is_file() || metadata.len() > LARGEST_SOURCE {
        return None;
    }

    let text = text_file::read(&path.into()).ok()?;
    let mut rules = GitignoreBuilder::new(folder);
    for line in text.lines() {
        // Git, too, goes on past a line that is not a pattern.
        let _ = rules.add_line(None, line);
    }
    rules.build().ok()
}

pub fn stray_link() -> Skip {
    SkipCode::Symlink.because(message::stray_link())
}

pub fn build_output() -> Skip {
    SkipCode::BuildOutput.because(message::build_output())
}

pub fn from_handout() -> Skip {
    SkipCode::SetAside.because(message::from_handout())
}

pub fn is_build_file(name: &str) -> bool {
    let (_, extension) = names::split_ending(name);
    BUILD_FILE_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Returns why a file or folder with this name is nobody's work, if it is not.
pub fn check_name(name: &str) -> Option<Skip> {
    if TOOL_ENTRIES.contains(&name) || name.starts_with("tempCodeRunnerFile.") {
        Some(build_output())
    } else if is_debris(name) && depth_of_sources(name).is_none() {
        Some(SkipCode::Hidden.because(message::hidden_file()))
    } else {
        None
    }
}

/// Returns why a folder holds no submissions, if it does not.
pub fn check_folder(folder: &Path, name: &str, course: &Course) -> Option<Skip> {
    if course.library.is_problem_folder(folder) {
        return Some(SkipCode::NotSource.because(message::problem_folder()));
    }
    if is_untouched_handout(folder) {
        return Some(from_handout());
    }
    let is_member_folder = folder
        .parent()
        .is_some_and(|parent| parent.ends_with(SUBMISSIONS));
    let may_be_members = is_member_folder && !VIRTUAL_ENVIRONMENTS.contains(&name);
    if may_be_members {
        return None;
    }

    let is_build_output = match depth_of_sources(name) {
        Some(depth) => !has_source(folder, depth, course),
        None if folder.join("pyvenv.cfg").exists() => {
            !has_source(folder, DEPTH_IN_VIRTUAL_ENVIRONMENT, course)
        }
        None => is_build_folder(name),
    };
    (is_build_output && !course.library.has(name)).then(build_output)
}

/// Builds write to folders with some names that a package or a student may use too. For those, this
/// returns how deep a source may lie and still show that the folder is somebody's work.
fn depth_of_sources(name: &str) -> Option<usize> {
    match name {
        // Cargo keeps sources in `src/bin`, and Bin is also a person's name.
        "bin" | "Debug" | "Release" => Some(usize::MAX),
        // An IDE copies other languages' sources deep into these.
        "out" | "build" | "target" | "obj" => Some(1),
        _ if VIRTUAL_ENVIRONMENTS.contains(&name) => Some(DEPTH_IN_VIRTUAL_ENVIRONMENT),
        _ => None,
    }
}

fn has_source(folder: &Path, max_depth: usize, course: &Course) -> bool {
    WalkDir::new(folder)
        .max_depth(max_depth)
        .into_iter()
        .flatten()
        .map(|entry| names::of_path(entry.file_name()))
        .any(|name| is_own_source(&name, course))
}

/// Returns whether a file with this name is a source that no tool has written.
fn is_own_source(name: &str, course: &Course) -> bool {
    course.languages.of_file(name).is_some() && check_name(name).is_none()
}

fn is_build_folder(name: &str) -> bool {
    ["dist", "x64", "CMakeFiles"].contains(&name)
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || name.ends_with(".xcodeproj")
}

/// Returns why a file or folder in an archive is nobody's work, if it is not.
pub fn check_archive_entry(path: &str, course: &Course) -> Option<Skip> {
    let name = names::file_name(path);
    if let Some(skip) = check_name(name) {
        return Some(skip);
    }

    let is_cargo_output = CARGO_OUTPUT
        .iter()
        .any(|folder| Path::new(path).ends_with(folder));
    (is_cargo_output || (is_build_folder(name) && !course.library.has(name))).then(build_output)
}

/// Replaces each folder of an archive that [`check_folder`] would skip on disk with one entry.
pub fn without_build_folders(contents: Contents, course: &Course) -> Contents {
    let depth_in = |folder: &str| {
        let name = names::file_name(folder);
        depth_of_sources(name).filter(|_| !course.library.has(name))
    };
    let mut with_sources = HashSet::new();
    for path in contents
        .keys()
        .filter(|path| is_own_source(names::file_name(path), course))
    {
        for (distance, folder) in names::folders_of(path).rev().enumerate() {
            if depth_in(folder).is_some_and(|depth| distance < depth) {
                with_sources.insert(folder.to_owned());
            }
        }
    }

    let mut kept = Contents::new();
    for (path, content) in contents {
        let is_output =
            |folder: &&str| depth_in(folder).is_some() && !with_sources.contains(*folder);
        match names::folders_of(&path).find(is_output) {
            Some(folder) => kept.insert(folder.to_owned(), Err(build_output())),
            None => kept.insert(path.clone(), content),
        };
    }
    kept
}
