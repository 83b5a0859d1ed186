//! Decides which nearby files a submission may draw on: never another member's work.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::content;
use super::found::{Candidate, Found};
use crate::base::{blob::Blob, names, text};
use crate::course::{Folder, LARGEST_SOURCE, LIBRARIES, Source};

/// Where a folder has more shared files than this, each submission gets only those that it names,
/// so that the work does not grow with their product.
const FEW: usize = 16;

/// The files of one folder that are nobody's solution, by the first word of their names.
#[derive(Default)]
struct Shared<'a> {
    by_word: HashMap<&'a str, Vec<&'a Found>>,
    count: usize,
}

impl<'a> Shared<'a> {
    fn add(&mut self, file: &'a Found) {
        let word = content::identifiers(names::file_name(&file.place.path)).next().unwrap_or_default();
        self.by_word.entry(word).or_default().push(file);
        self.count += 1;
    }

    /// Adds to `folder` what `file` names, and what those name in turn.
    fn lend(&self, file: &'a Found, folder: &mut Folder) {
        let mut pending = vec![file];
        while let Some(file) = pending.pop() {
            let is_text = file.content.len().is_ok_and(|size| size <= LARGEST_SOURCE);
            let text = is_text.then(|| text::read(&file.content).ok()).flatten().unwrap_or_default();
            let named = content::identifiers(&text).filter_map(|word| self.by_word.get(word));
            pending.extend(named.flat_map(|files| files.iter().take(FEW)).filter(|file| put(file, folder)));
        }
    }
}

/// Adds a file to `folder` unless one of its name is there, and returns whether it did.
fn put(file: &Found, folder: &mut Folder) -> bool {
    let name = names::file_name(&file.place.path);
    !folder.files.contains_key(name) && folder.files.insert(name.to_owned(), file.content.clone()).is_none()
}

/// Returns a file's folder as it is spelled and as it is on disk, since two folders may be spelled alike.
fn home(file: &Found) -> (&str, Option<&Path>) {
    (names::folder(&file.place.path), if let Blob::Path(path) = &file.content { path.parent() } else { None })
}

/// Returns a source for each candidate that has a problem, in a folder of its member's programs and of what
/// is nobody's solution.
pub fn sources(candidates: &[Candidate], others: &[Found]) -> Vec<Option<Source>> {
    let is_library = |file: &&Found| LIBRARIES.contains(&names::split_ending(&file.place.path).1);
    let helpers = candidates.iter().filter(|candidate| candidate.problem.is_err() && candidate.member.is_none());
    let mut shared: HashMap<_, Shared> = HashMap::new();
    for file in others.iter().filter(is_library).chain(helpers.map(|candidate| &candidate.file)) {
        shared.entry(home(file)).or_default().add(file);
    }

    // Two paths may be spelled alike once they are decoded. Each further one has a folder of its own.
    let mut spelled = HashSet::new();
    let is_twin: Vec<_> =
        candidates.iter().map(|Candidate { file, .. }| !spelled.insert((home(file), &file.place.path))).collect();
    // With no known member, a solution shares a folder with no other.
    let owner = |index: usize| {
        let Candidate { file, member, .. } = &candidates[index];
        (home(file), member.as_deref(), member.is_none().then_some(index), is_twin[index].then_some(index))
    };
    let mut folders: HashMap<_, Folder> = HashMap::new();
    for (index, Candidate { file, member, problem, .. }) in candidates.iter().enumerate() {
        if problem.is_err() && member.is_none() {
            continue;
        }
        let place = home(file);
        let folder = folders.entry(owner(index)).or_default();
        let is_new = folder.files.is_empty();
        folder.root = PathBuf::from(place.0);
        put(file, folder);
        match shared.get(&place) {
            Some(shared) if shared.count > FEW => shared.lend(file, folder),
            Some(shared) if is_new => shared.by_word.values().flatten().for_each(|file| _ = put(file, folder)),
            _ => {}
        }
    }
    for index in (0..candidates.len()).filter(|&index| is_twin[index]) {
        let (place, member, alone, _) = owner(index);
        let neighbours = folders.get(&(place, member, alone, None)).map(|first| first.files.clone());
        if let Some((folder, mut files)) = folders.get_mut(&owner(index)).zip(neighbours) {
            files.append(&mut folder.files);
            folder.files = files;
        }
    }
    let folders: HashMap<_, _> = folders.into_iter().map(|(owner, folder)| (owner, Arc::new(folder))).collect();
    let source = |(index, candidate): (usize, &Candidate)| {
        let name = names::file_name(&candidate.file.place.path);
        candidate.problem.is_ok().then(|| Source::new(&folders[&owner(index)], name, &candidate.language))
    };
    candidates.iter().enumerate().map(source).collect()
}
