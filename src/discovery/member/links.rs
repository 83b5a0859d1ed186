//! Decides which links among the submissions are followed.

use super::Members;
use crate::course::folder::is_debris;
use crate::discovery::scan::found::Found;
use crate::error::skip::{Skip, SkipCode};
use crate::message;
use crate::text::names;

pub fn stray_link() -> Skip {
    SkipCode::Symlink.because(message::stray_link())
}

/// Returns whether `file` is a link to something that is not its member's to hand in: another
/// member's file, a hidden one, or a file of another kind that is nobody's.
pub fn takes_anothers(file: &Found, members: &Members) -> bool {
    let Some(target) = &file.target else {
        return false;
    };
    let ending = |path| names::split_ending(path).1;
    target.inner.is_empty()
        || target.inner.split('/').any(is_debris)
        || match members.of_file(target) {
            None => ending(&target.path) != ending(&file.place.path),
            owner => owner != members.of_file(&file.place),
        }
}
