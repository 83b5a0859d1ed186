//! Adds the programs as git had them at the deadline, so that a later commit costs no on-time work.

use std::collections::{BTreeMap, HashMap, HashSet};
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

            let mut as_attempt = |submission: Submission| {
                let is_theirs = submission.owners().any(|member| members.contains(member));
                // An LMS's download was committed by the teacher, so its commits say nothing.
                let is_download = earlier.receipts.contains_key(&submission.path);
                if !is_theirs || is_download || !known.insert(identity(&submission)) {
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
        let tops: HashSet<&Path> = paths
            .iter()
            .chain(&found.areas)
            .filter_map(|path| repository_top(path))
            .collect();

        let is_wanted = |file: &Path| {
            let name = names::of_file(file);
            let is_code = self.course.languages.of_file(&name).is_some()
                || LIBRARIES.contains(&names::split_ending(&name).1);
            found.areas.iter().any(|area| file.starts_with(area))
                && (is_code || paths.contains(file) && archive::stem(&name).is_none())
        };
        let mut files = HashMap::new();
        for top in tops {
            // If git fails here, it fails for the times too, which keeps the grades open.
            if let Ok(history) = self.histories.of(top)? {
                files.extend(history.files_at(seconds, is_wanted)?);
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
            .map(|path| past_files.get(&self.course.root.join(path)))
            .collect::<Option<_>>()?;
        let latest = files.into_iter().max_by_key(|file| file.written)?;

        submission.path += &format!("@{}", &latest.commit[..HASH_DIGITS]);
        submission.committed = Some(latest.written);
        submission.named = false;
        Some(submission)
    }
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
