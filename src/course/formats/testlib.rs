//! The conventions of testlib, which most formats share for their checkers and validators.

use std::path::Path;

use crate::base::verdict::Verdict;
use crate::course::folder::Folder;
use crate::course::rules::{Argument, Protocol};

pub const HEADER: &str = "testlib.h";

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
    let mut copies = above.flat_map(|above| [above.join(HEADER), above.join("third_party/testlib").join(HEADER)]);
    if let Some(copy) = copies.find(|copy| copy.symlink_metadata().is_ok_and(|found| found.is_file())) {
        folder.files.entry(HEADER.to_owned()).or_insert(copy.into());
    }
}
