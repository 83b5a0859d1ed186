//! Whose a file is, or may be.

use crate::class::MemberId;
use crate::class::lms::Lms;
use crate::discovery::scan::file::{FileLocation, HandInKind};

#[derive(Clone, Default)]
pub struct Ownership {
    /// The members whose work it is. A pair's or a group's file has several.
    pub owners: Vec<MemberId>,
    /// The other members whom its path points to, without settling that it is theirs.
    pub candidates: Vec<MemberId>,
    /// Whether it may also be the work of somebody whom its path does not name.
    pub may_be_anyones: bool,
    pub rule: Option<MemberRule>,
    /// The part of its path that stands for the owner, and so says nothing about its problem.
    pub written: Option<String>,
    /// Whether it is in a download or another hand-in, all of which is work on the chosen problems.
    pub is_handed_in: bool,
}

impl Ownership {
    pub fn of(owners: Vec<MemberId>, rule: MemberRule) -> Self {
        Self {
            owners,
            rule: Some(rule),
            ..Self::default()
        }
    }

    /// Returns the ownership of a file that was handed in by nobody knows whom.
    pub fn unknown(candidates: Vec<MemberId>) -> Self {
        Self {
            candidates,
            may_be_anyones: true,
            ..Self::default()
        }
    }

    /// Puts a handed-in file into a folder for its owner, as if it lay under `submissions/`.
    /// `own_path` is its path within their work.
    pub fn move_file(&mut self, file: &mut FileLocation, own_path: &str) {
        let folder = format!("#{}", self.owners.first().map_or(0, |id| id.0 + 1));
        file.tree_path = format!("{folder}/{own_path}");
        file.top_is_submissions = true;
        self.written = Some(folder);
        self.is_handed_in = !file
            .hand_in
            .as_ref()
            .is_some_and(|hand_in| hand_in.kind == HandInKind::Root);
    }

    pub fn names_anybody(&self) -> bool {
        !self.owners.is_empty() || !self.candidates.is_empty()
    }
}

/// The rule that found a file's owner.
#[derive(Clone, PartialEq, Eq)]
pub enum MemberRule {
    Exception,
    /// An LMS put the student into the name of the file or of its folder.
    LmsName(Lms),
    /// The LMS named a group, and the roster has its members.
    Group,
    /// The member has the file's folder under `submissions/`.
    Folder,
    /// The path fits the layout with this pattern.
    Layout(String),
    StudentNumber,
    /// The path holds a name that is listed, or guessed from all the paths.
    Name,
    /// With no list, the file or a folder above it is named after somebody.
    OwnEntry,
}

/// What a file is, as far as that tells who handed it in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Hidden,
    Document,
    /// It may hold a program, as an archive that cannot be opened does.
    Wrapped,
    /// It only defines things.
    Module,
    Program,
}

pub struct FileToPlace<'f> {
    pub location: &'f mut FileLocation,
    pub kind: FileKind,
    /// The index of the user's path that it came from.
    pub argument: Option<usize>,
}
