//! Decides which links among the submissions are followed.

use super::owners::Owners;
use crate::course::folder::is_debris;
use crate::discovery::scan::file::ScannedFile;
use crate::text::names;

/// Returns whether `file` is a link to something that its member may not submit: a file outside the
/// tree, a hidden file, another member's file, or nobody's file with a different extension.
pub fn is_forbidden(file: &ScannedFile, owners: &Owners) -> bool {
    let Some(target) = &file.link_target else {
        return false;
    };
    if target.tree_path.is_empty() || target.tree_path.split('/').any(is_debris) {
        return true;
    }

    let target_owners = owners.of(target).owners;
    if !target_owners.is_empty() {
        return target_owners != owners.of(&file.location).owners;
    }
    let (_, target_extension) = names::split_ending(&target.path);
    let (_, link_extension) = names::split_ending(&file.location.path);
    target_extension != link_extension
}
