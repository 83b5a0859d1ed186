//! What a walk leaves out: what git ignores, build output and editors' files.

use std::path::Path;

use ::ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::course::folder::is_debris;
use crate::course::layout::SUBMISSIONS;
use crate::course::{Course, LARGEST_SOURCE, repository_top};
use crate::error::skip::{Skip, SkipCode};
use crate::files::text_file;
use crate::message;
use crate::text::names;

/// The `.gitignore` files that bear on the entry in hand, outermost first. The user's global one
/// does not count, so that everyone gets the same table.
pub struct Ignores(Vec<Gitignore>);

impl Ignores {
    /// Returns the rules of `folder` and of those above it, but for any that would hide all of it.
    pub fn at(folder: &Path, root: &Path) -> Self {
        let top = repository_top(folder).unwrap_or(if folder.starts_with(root) {
            root
        } else {
            folder
        });
        let mut above: Vec<_> = folder
            .ancestors()
            .skip(1)
            .take_while(|above| above.starts_with(top))
            .collect();
        above.reverse();
        let anything = folder.join("\u{1}");
        let hides_all = |rules: &Gitignore| {
            rules
                .matched_path_or_any_parents(&anything, true)
                .is_ignore()
        };
        let mut ignores = Self(
            above
                .into_iter()
                .filter_map(rules_of)
                .filter(|rules| !hides_all(rules))
                .collect(),
        );
        ignores.enter(folder);
        ignores
    }

    pub fn enter(&mut self, folder: &Path) {
        self.0.extend(rules_of(folder));
    }

    /// Returns why git ignores an entry, if it does. Entries must be asked about in the order of a walk.
    pub fn check(&mut self, path: &Path, is_folder: bool) -> Option<Skip> {
        while self
            .0
            .last()
            .is_some_and(|rules| !path.starts_with(rules.path()))
        {
            self.0.pop();
        }
        let rule = self
            .0
            .iter()
            .rev()
            .map(|rules| rules.matched(path, is_folder))
            .find(|rule| !rule.is_none())?;
        let rule = rule.inner().filter(|_| rule.is_ignore())?.original();
        Some(SkipCode::Ignored.because(message::ignored_by_git(rule)))
    }
}

fn rules_of(folder: &Path) -> Option<Gitignore> {
    let path = folder.join(".gitignore");
    path.symlink_metadata()
        .ok()
        .filter(|file| file.is_file() && file.len() <= LARGEST_SOURCE)?;
    let mut rules = GitignoreBuilder::new(folder);
    for line in text_file::read(&path.into()).ok()?.lines() {
        // Git, too, goes on past a line that is no pattern.
        let _ = rules.add_line(None, line);
    }
    rules.build().ok()
}

pub fn build_output() -> Skip {
    SkipCode::BuildOutput.because(message::build_output())
}

pub fn is_build_file(name: &str) -> bool {
    let endings = "class jar iml o obj exe pyc pdb ilk sln vcxproj filters user";
    endings
        .split(' ')
        .any(|ending| names::split_ending(name).1.eq_ignore_ascii_case(ending))
}

/// Returns why an entry of this name is nobody's work.
pub fn by_name(name: &str) -> Option<Skip> {
    match name {
        ".idea" | ".vscode" | ".vs" | ".settings" | ".gradle" | ".classpath" | ".project"
        | "__pycache__" => Some(build_output()),
        "node_modules" | "venv" | "site-packages" | "dist-packages" | "gradlew" | "gradlew.bat"
        | "mvnw" | "mvnw.cmd" => Some(build_output()),
        _ if name.starts_with("tempCodeRunnerFile.") => Some(build_output()),
        _ => is_debris(name).then(|| SkipCode::Hidden.because(message::hidden_file())),
    }
}

/// Returns why a folder holds no submissions.
pub fn of_folder(folder: &Path, name: &str, course: &Course) -> Option<Skip> {
    if course.library.is_problem_folder(folder) {
        return Some(SkipCode::NotSource.because(message::problem_folder()));
    }
    if folder
        .parent()
        .is_some_and(|parent| parent.ends_with(SUBMISSIONS))
        || course.library.has(name)
    {
        return None;
    }
    let has_source = |depth| {
        let mut entries = walkdir::WalkDir::new(folder)
            .max_depth(depth)
            .into_iter()
            .flatten();
        entries.any(|entry| {
            course
                .languages
                .of_file(&names::of_path(entry.file_name()))
                .is_some()
        })
    };
    let is_built = match name {
        // Cargo keeps programs in `src/bin`, and Bin is a name.
        "bin" | "Debug" | "Release" => !has_source(usize::MAX),
        _ if MAY_HOLD_SOURCES.contains(&name) => !has_source(1),
        _ => is_built_folder(name) || folder.join("pyvenv.cfg").exists(),
    };
    is_built.then(build_output)
}

/// Builds write to folders of these names, but a package or a student's own folder may have one too.
const MAY_HOLD_SOURCES: [&str; 2] = ["out", "build"];

fn is_built_folder(name: &str) -> bool {
    ["target", "dist", "obj", "x64", "CMakeFiles"].contains(&name)
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || name.ends_with(".xcodeproj")
}

/// Returns why the file or the folder at a path in an archive is nobody's work.
pub fn in_archive(path: &str, course: &Course) -> Option<Skip> {
    let name = names::file_name(path);
    let above = names::file_name(names::folder(path));
    let is_source = course.languages.of_file(name).is_some() || name.ends_with(".h");
    let is_built = (is_built_folder(name) && !course.library.has(name))
        || (MAY_HOLD_SOURCES.contains(&above) && !is_source && !course.library.has(above));
    by_name(name).or_else(|| is_built.then(build_output))
}
