//! Decides which links among the submissions are followed.

use super::matcher::MemberMatcher;
use crate::course::folder::is_debris;
use crate::discovery::scan::file::ScannedFile;
use crate::error::skip::{Skip, SkipCode};
use crate::message;
use crate::text::names;

pub fn stray_link() -> Skip {
    SkipCode::Symlink.because(message::stray_link())
}

/// Returns whether `file` is a link to something that its member may not submit: a file outside the
/// tree, a hidden file, another member's file, or nobody's file with a different extension.
pub fn is_forbidden(file: &ScannedFile, members: &MemberMatcher) -> bool {
    let Some(target) = &file.link_target else {
        return false;
    };
    if target.tree_path.is_empty() || target.tree_path.split('/').any(is_debris) {
        return true;
    }

    let target_owner = members.of_file(target);
    if target_owner.is_some() {
        return target_owner != members.of_file(&file.location);
    }
    let (_, target_extension) = names::split_ending(&target.path);
    let (_, link_extension) = names::split_ending(&file.location.path);
    target_extension != link_extension
}
