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
use crate::verdict::Verdict;

pub const HEADER: &str = "testlib.h";

macro_rules! own_header {
    ($($name:literal),+) => { [$(($name, include_bytes!(concat!("../../inputs/hard/header/", $name)))),+] };
}

/// The files of our own header for validators.
const OWN_HEADER: [(&str, &[u8]); 9] = own_header!(
    "testlib.h",
    "banrye/chooser.h",
    "banrye/ledger.h",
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

pub const PROTOCOL: Protocol = Protocol {
    arguments: [Argument::Input, Argument::Output, Argument::Answer],
    accept: 0,
    reject: &[(1, Verdict::Wa), (2, Verdict::Pe)],
    partial_exit: Some(7),
    // `_pc(n)` exits with n, so only its message tells it from the other endings.
    partial_mark: Some("partially correct ("),
    feedback: None,
};

/// Lends `folder` the nearest copy of the header above it, so that one copy serves all problems.
pub fn lend_header(folder: &mut Folder, path: &Path) {
    let above = path.ancestors().take(8);
    let mut copies = above.flat_map(|above| {
        [
            above.join(HEADER),
            above.join("third_party/testlib").join(HEADER),
        ]
    });
    if let Some(copy) =
        copies.find(|copy| copy.symlink_metadata().is_ok_and(|found| found.is_file()))
    {
        folder.files.entry(HEADER.to_owned()).or_insert(copy.into());
    }
}

/// Gives a problem its validator with our own header, which also stands in where no other is to be had.
pub fn lend_own_header(problem: &mut Problem, languages: &Languages) {
    let is_installed = || {
        let row = languages
            .named("cpp")
            .into_iter()
            .flat_map(|row| row.build.iter().chain(row.environment.values()));
        let named = row
            .flat_map(|word| word.trim_start_matches("-I").split(':'))
            .filter(|word| word.starts_with('/'));
        named
            .chain(INSTALLED)
            .any(|folder| Path::new(folder).join(HEADER).is_file())
    };
    for validator in problem
        .validators
        .iter_mut()
        .filter(|source| source.language == "cpp" && mentions(source, HEADER))
    {
        let beside = |name: &str| {
            format!("{}/{name}", names::folder(&validator.name))
                .trim_start_matches('/')
                .to_owned()
        };
        let mut files = validator.folder.files.clone();
        let lacks_header =
            files.keys().all(|name| names::file_name(name) != HEADER) && !is_installed();
        files.extend(OWN_HEADER.map(|(name, content)| (beside(name), Blob::Embedded(content))));
        let folder = Arc::new(Folder {
            root: validator.folder.root.clone(),
            files,
        });
        // The usual standard of the language is the quickest to compile.
        let inverse = Source {
            folder,
            standard: None,
            ..validator.clone()
        };
        if lacks_header {
            *validator = inverse.clone();
        }
        problem.inverse.get_or_insert(inverse);
    }
}

/// Returns whether a validator looks at the subtask. One that does not may take any argument for a file's name.
pub fn asks_for_subtask(validator: &Source) -> bool {
    mentions(validator, ".group()") && mentions(validator, HEADER) || mentions(validator, "--group")
}

fn mentions(source: &Source, word: &str) -> bool {
    source
        .content()
        .head(1 << 20)
        .is_ok_and(|head| text::decode(&head).contains(word))
}
