//! The conventions of testlib, which most formats share for their checkers and validators.

use std::path::Path;
use std::sync::Arc;

use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::problem::Problem;
use crate::course::rules::{Argument, Protocol};
use crate::course::source::Source;
use crate::files::blob::Blob;
use crate::text;
use crate::text::names;
use crate::text::units::MIB;
use crate::verdict::Verdict;

pub const HEADER: &str = "testlib.h";

macro_rules! own_header {
    ($($name:literal),+) => {
        [$(($name, include_bytes!(concat!("../../inputs/hard/header/", $name)))),+]
    };
}

/// The files of our own header for validators.
const OWN_HEADER: [(&str, &[u8]); 9] = own_header!(
    "testlib.h",
    "banrye/chooser.h",
    "banrye/run_log.h",
    "banrye/pattern.h",
    "banrye/plan.h",
    "banrye/random.h",
    "banrye/reader.h",
    "banrye/scouts.h",
    "banrye/stream.h"
);
/// Where a compiler finds a copy of the header that is installed for everyone.
const INSTALLED: [&str; 3] = [
    "/opt/homebrew/include",
    "/usr/local/include",
    "/usr/include",
];
/// How many folders above a problem are searched for a copy of the header.
const MAX_LEVELS_UP: usize = 8;

pub const PROTOCOL: Protocol = Protocol {
    arguments: [Argument::Input, Argument::Output, Argument::Answer],
    accept: 0,
    reject: &[(1, Verdict::Wa), (2, Verdict::Pe)],
    partial_exit: Some(7),
    // `_pc(n)` exits with n, so only its message tells it from the other results.
    partial_mark: Some("partially correct ("),
    feedback: None,
};

/// Adds to `folder` the nearest copy of the header above `path`, so that one copy serves all
/// problems.
pub fn add_nearest_header(folder: &mut Folder, path: &Path) {
    for above in path.ancestors().take(MAX_LEVELS_UP) {
        for copy in [
            above.join(HEADER),
            above.join("third_party/testlib").join(HEADER),
        ] {
            if copy
                .symlink_metadata()
                .is_ok_and(|metadata| metadata.is_file())
            {
                folder.files.entry(HEADER.to_owned()).or_insert(copy.into());
                return;
            }
        }
    }
}

/// Gives a problem a copy of its validator that is built with our own header, and so can be run
/// backwards. If there is no other copy of the header, the validator itself uses ours too.
pub fn add_own_header(problem: &mut Problem, languages: &Languages) {
    for validator in &mut problem.validators {
        if validator.language != "cpp" || !mentions(validator, HEADER) {
            continue;
        }
        let mut names = validator.folder.files.keys();
        let has_header =
            names.any(|name| names::file_name(name) == HEADER) || is_header_installed(languages);

        let reversible = with_own_header(validator);
        if !has_header {
            *validator = reversible.clone();
        }
        problem.reversible_validator.get_or_insert(reversible);
    }
}

/// Returns whether the header is in a usual folder, or in one that the C++ build names.
fn is_header_installed(languages: &Languages) -> bool {
    let mut folders = INSTALLED.to_vec();
    if let Some(cpp) = languages.named("cpp") {
        for word in cpp.build.iter().chain(cpp.environment.values()) {
            let paths = word.trim_start_matches("-I").split(':');
            folders.extend(paths.filter(|path| path.starts_with('/')));
        }
    }
    folders
        .iter()
        .any(|folder| Path::new(folder).join(HEADER).is_file())
}

fn with_own_header(validator: &Source) -> Source {
    let mut files = validator.folder.files.clone();
    for (name, content) in OWN_HEADER {
        let path = format!("{}/{name}", names::folder(&validator.name));
        files.insert(
            path.trim_start_matches('/').to_owned(),
            Blob::Embedded(content),
        );
    }

    let root = validator.folder.root.clone();
    Source {
        folder: Arc::new(Folder { root, files }),
        // The default standard of the language is the quickest to compile.
        standard: None,
        ..validator.clone()
    }
}

/// Returns whether a validator looks at the subtask. One that does not may take any argument for
/// the name of a file.
pub fn asks_for_subtask(validator: &Source) -> bool {
    let asks_testlib = mentions(validator, ".group()") && mentions(validator, HEADER);
    asks_testlib || mentions(validator, "--group")
}

fn mentions(source: &Source, word: &str) -> bool {
    let head = source.content().head(MIB);
    head.is_ok_and(|head| text::decode(&head).contains(word))
}
