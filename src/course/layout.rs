//! The names that a course's own files and folders have, and where its root is.

use std::path::Path;

pub const COURSE_SETTINGS: &str = "banrye.toml";
pub const PROBLEMS: &str = "problems";
pub const PROBLEM_SETTINGS: &str = "problem.toml";
pub const SUBMISSIONS: &str = "submissions";
pub const STATEMENT: &str = "statement.md";
pub const KOREAN_STATEMENT: &str = "statement.ko.md";
pub const BOUNDS: &str = "bounds.txt";
pub const TESTS: &str = "tests";
pub const SOLUTIONS: &str = "solutions";
pub const INCLUDE: &str = "include";
pub const STARTER: &str = "starter";
/// A problem in a hand-out has these settings, and its checker or interactor in this folder.
pub const HANDOUT_SETTINGS: &str = "banrye-handout.toml";
pub const HANDOUT_PROGRAMS: &str = "judge-programs";
/// The name of the folders among the tests that hold saved counterexamples.
pub const SAVED_TESTS: &str = "stress";

/// Splits the name of a problem's folder into an id and a title, as `1000-sum` into `1000` and
/// `sum`. A name that starts with no number is all id.
pub fn id_of_folder(name: &str) -> (&str, &str) {
    const SEPARATORS: [char; 5] = ['-', '_', '.', ' ', '\u{2005}'];

    let digit_count = name.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = name.split_at(digit_count);
    if !number.is_empty() && (rest.is_empty() || rest.starts_with(SEPARATORS)) {
        (number, rest.trim_start_matches(SEPARATORS))
    } else {
        (name, "")
    }
}

/// Returns the top of the git repository that `path` lies in.
pub fn repository_top(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Returns the root of the course that `here` lies in, or else `here` itself.
pub fn find_root(here: &Path) -> &Path {
    let top = repository_top(here);
    for folder in here.ancestors() {
        // Outside a repository, a stray `problems/` in a home folder must not claim all below it.
        let may_be_root = top.is_some() || folder == here;
        if folder.join(COURSE_SETTINGS).is_file() || (may_be_root && folder.join(PROBLEMS).is_dir())
        {
            return folder;
        }
        if Some(folder) == top {
            break;
        }
    }
    here
}

/// Returns false for somebody who grades one file from their home folder, with no course there.
pub fn may_be_course(root: &Path) -> bool {
    let has_course_files = [COURSE_SETTINGS, PROBLEMS, SUBMISSIONS]
        .iter()
        .any(|name| root.join(name).exists());
    has_course_files || std::env::home_dir().is_none_or(|home| !home.starts_with(root))
}

/// Returns whether a problem's file lies in one of the folders of code that have their own purpose,
/// such as its labelled solutions. Its name then does not make it a test or a helper.
pub fn is_solution_code(name: &str) -> bool {
    name.split_once('/')
        .is_some_and(|(top, _)| [SOLUTIONS, INCLUDE, STARTER, HANDOUT_PROGRAMS].contains(&top))
}
