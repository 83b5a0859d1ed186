//! Sets aside the teacher's own files in a hand-out that a student has handed back.

use std::collections::{HashMap, HashSet};

use super::file::ScannedFile;
use super::ignore::from_handout;
use crate::course::handout_list::{HANDOUT_LIST, HandoutList};
use crate::course::layout::STARTER;
use crate::text::names;

/// Gives a reason to skip to each file that is as the hand-out had it. A folder of starter files stays
/// whole if any of them has been worked on, since that one may need the others.
pub fn set_aside(files: &mut [ScannedFile]) {
    let mut lists = HashMap::new();
    for file in files.iter().filter(|file| file.skip.is_none()) {
        let path = &file.location.path;
        if names::file_name(path) == HANDOUT_LIST {
            lists.extend(
                HandoutList::read(&file.content).map(|list| (names::folder(path).to_owned(), list)),
            );
        }
    }
    if lists.is_empty() {
        return;
    }

    let mut unchanged = Vec::new();
    let mut worked_folders = HashSet::new();
    for (index, file) in files
        .iter()
        .enumerate()
        .filter(|(_, file)| file.skip.is_none())
    {
        let path = &file.location.path;
        let is_unchanged = names::folders_of(path).any(|folder| {
            let list = lists.get(folder).zip(names::below(path, folder));
            list.is_some_and(|(list, name)| list.has(name, &file.content))
        });
        if is_unchanged && !file.is_named {
            unchanged.push(index);
        } else {
            worked_folders.extend(starter_folder_of(path).map(str::to_owned));
        }
    }
    for index in unchanged {
        let file = &mut files[index];
        if !starter_folder_of(&file.location.path)
            .is_some_and(|folder| worked_folders.contains(folder))
        {
            file.skip = Some(from_handout());
        }
    }
}

fn starter_folder_of(path: &str) -> Option<&str> {
    names::folders_of(path).rfind(|folder| names::file_name(folder) == STARTER)
}
