//! Adds the programs as git had them at the deadline, so that a later commit costs no on-time work.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::found::Discovery;
use super::selection::Selection;
use super::stages::{ClassFacts, discover};
use super::submission::Submission;
use crate::cache::Key;
use crate::class::Class;
use crate::course::{Course, LIBRARIES, repository_top};
use crate::error::Result;
use crate::files::archive;
use crate::git::history::{Histories, PastFile};
use crate::moment::Moment;
use crate::text::names;

/// How many digits of a commit's hash stand in the path of a program from that commit.
const HASH_DIGITS: usize = 7;

/// The search that found today's programs, to be made again on earlier files.
pub struct EarlierSearch<'a> {
    pub course: &'a Course,
    pub selection: &'a Selection,
    pub facts: ClassFacts<'a>,
    pub histories: &'a Histories,
}

impl EarlierSearch<'_> {
    /// Adds to `found` each member's programs at the assignment's deadline and at any of their own,
    /// where those differ from what they have now.
    pub fn add_versions_at_deadlines(&self, found: &mut Discovery) -> Result<()> {
        let mut known: HashSet<_> = found
            .submissions
            .iter()
            .chain(&found.undecided)
            .map(identity)
            .collect();
        for (due, members) in self.deadlines(found) {
            let past_files = self.files_at(due, found)?;
            if past_files.values().all(|file| file.other_content.is_none()) {
                continue;
            }
            let facts = ClassFacts {
                past_files: Some(&past_files),
                ..self.facts
            };
            let earlier = discover(self.course, self.selection, facts)?;

            // Git's times say nothing of a download or an archive that the teacher committed.
            let shared = shared_archives(&earlier);
            let mut as_attempt = |submission: Submission| {
                let is_theirs = submission.owners().any(|member| members.contains(member));
                let is_teachers = earlier.receipts.contains_key(&submission.path)
                    || archive_of(&submission).is_some_and(|archive| shared.contains(archive));
                if !is_theirs || is_teachers || !known.insert(identity(&submission)) {
                    return None;
                }
                self.dated(submission, &past_files)
            };
            found
                .submissions
                .extend(earlier.submissions.into_iter().filter_map(&mut as_attempt));
            found
                .undecided
                .extend(earlier.undecided.into_iter().filter_map(&mut as_attempt));
        }
        Ok(())
    }

    /// Returns each deadline as a Unix time, with the members whom it holds for.
    fn deadlines(&self, found: &Discovery) -> BTreeMap<i64, HashSet<String>> {
        let mut deadlines: BTreeMap<i64, HashSet<String>> = BTreeMap::new();
        let Some(terms) = self.facts.assignment else {
            return deadlines;
        };
        let mut add = |due: Moment, member: &String| {
            deadlines
                .entry(due.unix_time())
                .or_default()
                .insert(member.clone())
        };

        if let Some(due) = terms.due {
            for member in found.members() {
                add(due, member);
            }
        }
        let class = Class::of(&found.people);
        for exception in &terms.exceptions {
            if let Some(due) = exception.due
                && let Some(id) = class.find(&exception.member)
            {
                add(due, &class.person(id).member);
            }
        }
        deadlines
    }

    /// Returns the sources that the searched folders had at a Unix time, in any repository.
    fn files_at(&self, seconds: i64, found: &Discovery) -> Result<HashMap<PathBuf, PastFile>> {
        let graded = found.submissions.iter().map(|submission| &submission.path);
        let paths: HashSet<PathBuf> = graded
            .chain(found.skipped.iter().map(|file| &file.path))
            .map(|path| self.course.root.join(path))
            .collect();
        let is_program = |file: &Path| {
            let name = names::of_file(file);
            self.course.languages.of_file(&name).is_some()
                || LIBRARIES.contains(&names::split_ending(&name).1)
                || archive::stem(&name).is_some()
                || paths.contains(file)
        };

        let mut files = HashMap::new();
        for area in found.areas.iter().collect::<BTreeSet<_>>() {
            // Git knows a folder that is behind a link by its real path.
            let real_area = area.canonicalize()?;
            let as_found = |file: &Path| Some(area.join(file.strip_prefix(&real_area).ok()?));
            let inner_tops = paths
                .iter()
                .filter_map(|path| repository_top(path)?.strip_prefix(area).ok());
            let mut tops: BTreeSet<PathBuf> = inner_tops.map(|top| real_area.join(top)).collect();
            tops.extend(repository_top(&real_area).map(Path::to_owned));

            for top in tops {
                // If git fails here, it fails for the times too, which keeps the grades open.
                let Ok(history) = self.histories.of(&top)? else {
                    continue;
                };
                let is_wanted = |file: &Path| as_found(file).is_some_and(|file| is_program(&file));
                for (file, past) in history.files_at(seconds, is_wanted)? {
                    files.extend(as_found(&file).map(|file| (file, past)));
                }
            }
        }
        Ok(files)
    }

    /// Gives an earlier program its time, and a path that names its commit.
    fn dated(
        &self,
        mut submission: Submission,
        past_files: &HashMap<PathBuf, PastFile>,
    ) -> Option<Submission> {
        let paths = submission.files.iter().chain([&submission.path]);
        let files: Vec<&PastFile> = paths
            .map(|path| {
                // A file in an archive has the archive's time.
                self.course
                    .root
                    .join(path)
                    .ancestors()
                    .find_map(|file| past_files.get(file))
            })
            .collect::<Option<_>>()?;
        let latest = files.into_iter().max_by_key(|file| file.written)?;

        submission.path += &format!("@{}", &latest.commit[..HASH_DIGITS]);
        submission.committed = Some(latest.written);
        submission.named = false;
        Some(submission)
    }
}

fn archive_of(submission: &Submission) -> Option<&str> {
    names::folders_of(&submission.path)
        .find(|folder| archive::stem(names::file_name(folder)).is_some())
}

/// Returns the archives that hold the work of several members.
fn shared_archives(found: &Discovery) -> HashSet<String> {
    let mut members_by_archive: HashMap<&str, HashSet<_>> = HashMap::new();
    for submission in found.submissions.iter().chain(&found.undecided) {
        if let Some(archive) = archive_of(submission) {
            members_by_archive
                .entry(archive)
                .or_default()
                .insert(&submission.member);
        }
    }
    members_by_archive.retain(|_, members| members.len() > 1);
    members_by_archive.into_keys().map(str::to_owned).collect()
}

/// Returns what tells a member's attempt from their others, wherever its files lie.
fn identity(submission: &Submission) -> (Option<String>, String, Vec<Option<String>>) {
    let files = submission.source.folder.files.values();
    let mut contents: Vec<_> = files
        .map(|content| Key::of_content(content).ok().map(Key::name))
        .collect();
    contents.sort();
    (
        submission.member.clone(),
        submission.problem.clone(),
        contents,
    )
}
