//! Finds the folders in which BaekjoonHub or LeetHub saved a solution beside its statement.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::catalogue::Catalogue;
use crate::course::folder::{MOST_FILES, is_debris, list_folder};
use crate::course::layout::id_of_folder;
use crate::files::blob::Blob;
use crate::text::{self, names};

pub const PROGRAMMERS: &str = "programmers";
pub const LEETCODE: &str = "leetcode";

/// The files that may hold the statement. Where there are both, the first is the English one.
const READMES: [&str; 2] = ["README_EN.md", "README.md"];
/// The link to the problem stands within this many bytes of a README's start.
const HEAD_SIZE: u64 = 2048;
/// How far below the top a saved folder may lie, as in `members/kim/프로그래머스/1/12906. title`.
const MAX_DEPTH: usize = 7;
/// These folders are large, and hold nobody's solutions.
const TOOL_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "target", "venv"];

static PROGRAMMERS_LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)").expect("valid")
});
static BOJ_LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"acmicpc\.net/problem/(\d+)").expect("valid"));
static LEETCODE_LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"leetcode\.com/problems/([\w-]+)").expect("valid"));
/// The number in a LeetHub folder's name may be an internal one, so the heading's counts.
static LEETCODE_HEADING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:>|# \[?)(\d+)\. ([^<\]\n]+)").expect("valid"));

#[derive(Clone)]
pub struct SavedFolder {
    pub path: PathBuf,
    pub readme: PathBuf,
    /// The address of the problem's page.
    pub link: String,
    /// The titles that file names may use for the problem.
    pub titles: Vec<String>,
    /// Whether it was found among the members' files, and not in a place that the course names.
    pub is_a_members: bool,
}

#[derive(Default)]
pub struct SavedFolders {
    /// The folders of each problem, from the place with the highest precedence.
    pub by_id: BTreeMap<String, Vec<SavedFolder>>,
    /// The problem of each folder's name.
    pub ids_by_name: HashMap<String, String>,
}

/// Returns whether an id is one of a judge whose problems come from saved folders alone.
pub fn is_saved_id(id: &str) -> bool {
    id.split_once('/')
        .is_some_and(|(judge, _)| judge == PROGRAMMERS || judge == LEETCODE)
}

impl SavedFolders {
    /// Searches the `places` of problems, and then the rest of the course at `root`.
    pub fn find(places: &[PathBuf], root: Option<&Path>) -> Self {
        let mut found = Self::default();
        for place in places {
            found.search(place, places, false);
        }
        if let Some(root) = root.and_then(|root| root.canonicalize().ok())
            && !places.contains(&root)
        {
            found.search(&root, places, true);
        }
        found
    }

    /// Searches `top`, but none of the other `places` inside it. It follows no link.
    fn search(&mut self, top: &Path, places: &[PathBuf], is_a_members: bool) {
        let mut pending = vec![(top.to_owned(), 0)];
        // A tree with more folders than this is refused when its submissions are looked for.
        for _ in 0..MOST_FILES {
            let Some((folder, depth)) = pending.pop() else {
                return;
            };
            let mut subfolders = Vec::new();
            let mut files = Vec::new();
            for entry in list_folder(&folder) {
                let name = names::of_path(entry.file_name());
                match entry.file_type() {
                    Ok(kind) if kind.is_file() => files.push(name),
                    Ok(kind)
                        if kind.is_dir()
                            && !is_debris(&name)
                            && !TOOL_FOLDERS.contains(&name.as_str()) =>
                    {
                        subfolders.push(entry.path());
                    }
                    _ => {}
                }
            }

            if let Some((id, saved)) = recognise(&folder, &files, is_a_members) {
                self.ids_by_name
                    .entry(names::of_file(&folder))
                    .or_insert_with(|| id.clone());
                self.by_id.entry(id).or_default().push(saved);
            } else if depth < MAX_DEPTH && (depth > 1 || Catalogue::at(&folder).is_none()) {
                subfolders.retain(|subfolder| !places.contains(subfolder));
                subfolders.sort();
                pending.extend(
                    subfolders
                        .into_iter()
                        .rev()
                        .map(|subfolder| (subfolder, depth + 1)),
                );
            }
        }
    }
}

/// Returns the problem that a folder with these files was saved for, if it is such a folder.
fn recognise(folder: &Path, files: &[String], is_a_members: bool) -> Option<(String, SavedFolder)> {
    let readme = READMES
        .into_iter()
        .find(|readme| files.iter().any(|name| name == readme))?;
    let readme = folder.join(readme);
    let head = Blob::from(readme.clone()).head(HEAD_SIZE).ok()?;
    let head = text::decode(&head);

    // A README that merely lists problems is in a folder whose name has nothing to do with them.
    let name = names::of_file(folder);
    let (number, title) = id_of_folder(&name);
    let with_own_number = |link: &Regex| link.captures(&head).filter(|found| &found[1] == number);
    let mut titles = vec![title.to_owned()];
    let (id, link) = if let Some(link) = with_own_number(&PROGRAMMERS_LINK) {
        (
            format!("{PROGRAMMERS}/{number}"),
            format!("https://school.{}", &link[0]),
        )
    } else if let Some(link) = with_own_number(&BOJ_LINK) {
        (number.to_owned(), format!("https://www.{}", &link[0]))
    } else {
        let link = LEETCODE_LINK.captures(&head)?;
        let heading = LEETCODE_HEADING.captures(&head)?;
        titles = vec![heading[2].trim().to_owned(), link[1].to_owned()];
        let letters = names::letters_of(&name);
        if !titles
            .iter()
            .any(|title| letters.ends_with(&names::letters_of(title)))
        {
            return None;
        }
        (
            format!("{LEETCODE}/{}", &heading[1]),
            format!("https://{}", &link[0]),
        )
    };

    let saved = SavedFolder {
        path: folder.to_owned(),
        readme,
        link,
        titles,
        is_a_members,
    };
    Some((id, saved))
}
