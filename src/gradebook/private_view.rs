//! What one member may see of a gradebook: their own work, with no secret test and no path on this
//! machine.
//!
//! It starts from what every member may see, and takes more away. The gradebook is built anew with
//! no `..`, so that a new field does not compile until somebody has decided who may see it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::book::{Gradebook, MAX_ASSIGNED_PROBLEMS};
use super::grades::{GradedAssignment, MemberGrade};
use super::lms_facts::LmsFacts;
use super::local_paths::shorten_paths_in;
use super::member_view::public_result;
use super::problem_info::ProblemInfo;
use super::submission::{Failure, SubmissionResult};
use crate::class::Person;
use crate::course::{Assignment, Exception};
use crate::error::skip::{SkipCode, Skipped};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::verdict::Verdict;

/// One member's part of the gradebook.
#[derive(Default)]
struct OwnWork<'a> {
    results: Vec<&'a SubmissionResult>,
    skipped: Vec<&'a Skipped>,
    grade: Option<&'a MemberGrade>,
}

/// The name to show for each of a member's files, by its path.
type ShortNames<'a> = HashMap<&'a String, String>;

pub struct PrivateViews<'a> {
    book: &'a Gradebook,
    by_member: HashMap<&'a str, OwnWork<'a>>,
    /// This machine's folders, which a program may print. The longest comes first.
    folders: Vec<String>,
}

impl<'a> PrivateViews<'a> {
    pub fn of(book: &'a Gradebook, mut folders: Vec<String>) -> Self {
        let mut by_member: HashMap<&str, OwnWork> = HashMap::new();
        for result in &book.results {
            for member in result.owners() {
                by_member.entry(member).or_default().results.push(result);
            }
        }
        for file in book.skipped.iter().filter(|file| file.handed_in) {
            for member in file.owners() {
                by_member.entry(member).or_default().skipped.push(file);
            }
        }
        for grade in book.grades() {
            by_member.entry(&grade.member).or_default().grade = Some(grade);
        }

        // Hiding the folder `/` would hide every slash.
        folders.retain(|folder| folder.len() > 1);
        folders.sort_by_key(|folder| Reverse(folder.len()));
        Self {
            book,
            by_member,
            folders,
        }
    }

    pub fn of_member(&self, member: &str) -> Gradebook {
        let book = self.book;
        let no_work = OwnWork::default();
        let own = self.by_member.get(member).unwrap_or(&no_work);
        let short_names = short_names(own);

        let results = own
            .results
            .iter()
            .map(|result| SubmissionResult {
                member: Some(member.to_owned()),
                partners: Vec::new(),
                ..self.private_result(result, &short_names)
            })
            .collect();
        let skipped = own
            .skipped
            .iter()
            .map(|file| Skipped {
                member: Some(member.to_owned()),
                partners: Vec::new(),
                ..self.private_skipped_file(file, &short_names)
            })
            .collect();
        let assignment = match (&book.assignment, own.grade) {
            (Some(assignment), Some(grade)) => {
                Some(private_assignment(assignment, grade, &short_names))
            }
            _ => None,
        };

        Gradebook {
            schema: book.schema,
            sandbox: book.sandbox,
            results,
            skipped,
            problems: self.problems_for(own),
            errors: Vec::new(),
            warnings: Vec::new(),
            shard: None,
            people: vec![Person::new(member, None)],
            doubts: Vec::new(),
            lms_facts: LmsFacts::default(),
            is_selection: true,
            assignment,
            changes: None,
            changed: None,
            similar: Vec::new(),
            term: None,
        }
    }

    /// Returns all the problems, or of a large collection those that the member has tried.
    fn problems_for(&self, own: &OwnWork) -> Vec<ProblemInfo> {
        let mut problems: Vec<_> = self.book.problems.iter().collect();
        if self.book.assignment.is_none() && problems.len() > MAX_ASSIGNED_PROBLEMS {
            problems.retain(|problem| {
                own.results
                    .iter()
                    .any(|result| result.problem == problem.id)
            });
        }
        problems.into_iter().cloned().collect()
    }

    fn private_skipped_file(&self, file: &Skipped, short_names: &ShortNames) -> Skipped {
        let why = match file.code {
            _ if file.is_blameless() => message::not_your_fault(),
            // The usual messages for these give advice to the teacher.
            SkipCode::NotSource => message::no_known_language(),
            SkipCode::UnknownProblem | SkipCode::AmbiguousProblem => {
                message::for_no_clear_problem()
            }
            _ => self.hide_paths_in_message(&file.why.public()),
        };
        Skipped {
            path: short_names[&file.path].clone(),
            why,
            part_of: None,
            ..file.clone()
        }
    }

    fn private_result(
        &self,
        full: &SubmissionResult,
        short_names: &ShortNames,
    ) -> SubmissionResult {
        let mut shown = public_result(full);
        shown.path = short_names[&full.path].clone();
        for path in &mut shown.files {
            *path = names::file_name(path).to_owned();
        }
        shown.cached = false;
        shown.unsettled = None;
        shown.time_in_doubt = None;
        shown.compiler_output = shown.compiler_output.map(|text| self.hide_paths(&text));

        let aliases = TestAliases::rename_secret_tests(&mut shown);
        let make_private = |why: &Message| aliases.apply_to(&self.hide_paths_in_message(why));

        // A voted answer is another member's output.
        if let Some(voted) = shown.failure.take_if(|failure| failure.voted) {
            shown.why = Some(message::secret_test(voted.test, voted.verdict.code()));
        }
        if full.has_judge_error() {
            shown.verdict = Verdict::Je;
            shown.why = Some(message::not_your_fault());
        } else {
            shown.why = shown.why.as_ref().map(make_private);
        }

        // A note that had anything secret taken out of it is dropped, and so is advice for the teacher.
        shown.notes = shown
            .notes
            .iter()
            .filter(|note| {
                full.notes.contains(note) && !note.involves(&message::how_to_dispute(""))
            })
            .map(make_private)
            .collect();
        if let Some(failure) = &mut shown.failure {
            failure.why = make_private(&failure.why);
            self.hide_paths_in_output(failure);
        }
        shown
    }

    fn hide_paths_in_output(&self, failure: &mut Failure) {
        failure.stderr = self.hide_paths(&failure.stderr);
        failure.actual.text = self.hide_local_folders(&failure.actual.text);
        if let Some(conversation) = &mut failure.conversation {
            for line in conversation {
                line.text = self.hide_local_folders(&line.text);
            }
        }
    }

    /// Hides the paths in every value of a message but the expected answer.
    fn hide_paths_in_message(&self, why: &Message) -> Message {
        why.with_texts(&mut |name, text| {
            if name == "expected" {
                text.to_owned()
            } else {
                self.hide_paths(text)
            }
        })
    }

    fn hide_paths(&self, text: &str) -> String {
        shorten_paths_in(&self.hide_local_folders(text))
    }

    /// Hides only this machine's folders. This suits a program's output, where any other path may be
    /// a part of the answer.
    fn hide_local_folders(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for folder in &self.folders {
            text = text.replace(folder, "…");
        }
        text
    }
}

/// What stands in for the names of secret tests, since even a name can tell what a test holds.
#[derive(Default)]
struct TestAliases {
    by_secret_name: HashMap<String, String>,
    sample_names: HashSet<String>,
}

impl TestAliases {
    /// Renames a result's secret tests to `#1`, `#2` and so on.
    fn rename_secret_tests(result: &mut SubmissionResult) -> Self {
        let mut aliases = Self::default();
        let mut count = 0;
        for test in &mut result.tests {
            if test.sample {
                aliases.sample_names.insert(test.name.clone());
            } else {
                count += 1;
                let alias = format!("#{count}");
                let name = std::mem::replace(&mut test.name, alias.clone());
                aliases.by_secret_name.insert(name, alias);
            }
        }
        aliases
    }

    /// Replaces the names of secret tests in a message. A name that has no alias becomes `…`.
    fn apply_to(&self, why: &Message) -> Message {
        why.with_texts(&mut |value_name, text| {
            let names_tests = matches!(value_name, "test" | "names");
            if !names_tests || self.sample_names.contains(text) {
                return text.to_owned();
            }
            self.by_secret_name
                .get(text)
                .map_or("…", String::as_str)
                .to_owned()
        })
    }
}

/// Returns an assignment with one member's grade, and nobody's exceptions.
fn private_assignment(
    assignment: &GradedAssignment,
    grade: &MemberGrade,
    short_names: &ShortNames,
) -> GradedAssignment {
    let mut grade = grade.clone();
    for part in &mut grade.problems {
        part.path = part
            .path
            .as_ref()
            .and_then(|path| short_names.get(path).cloned());
        // The same exception may say more, about a file or a partner.
        part.extension = part.extension.take().map(|exception| Exception {
            due: exception.due,
            reason: exception.reason,
            ..Exception::default()
        });
    }

    let terms = &assignment.terms;
    GradedAssignment {
        terms: Assignment {
            name: terms.name.clone(),
            problems: terms.problems.clone(),
            weight: terms.weight,
            scoring: terms.scoring,
            due: terms.due,
            late_penalty: terms.late_penalty,
            exceptions: Vec::new(),
            exceptions_sheet: None,
            faults: Vec::new(),
        },
        grades: vec![grade],
        questions: Vec::new(),
    }
}

/// Names each file without its folders, which are the teacher's or tell about other members. One in a
/// subfolder of its namesake's keeps that subfolder, and any other name that repeats gets a number.
fn short_names<'a>(own: &OwnWork<'a>) -> ShortNames<'a> {
    let result_paths = own.results.iter().map(|result| &result.path);
    let skipped_paths = own.skipped.iter().map(|file| &file.path);
    let mut paths: Vec<_> = result_paths.chain(skipped_paths).collect();
    paths.sort_by_key(|path| path.matches('/').count());

    let mut firsts: HashMap<&str, (&str, usize)> = HashMap::new();
    let mut short_names = ShortNames::new();
    for path in paths {
        let name = names::file_name(path);
        let (first_folder, count) = firsts.entry(name).or_insert((names::folder(path), 0));
        *count += 1;
        let short_name = match names::below(path, first_folder) {
            Some(rest) if rest == name || !first_folder.is_empty() => rest.to_owned(),
            _ => format!("{name} ({count})"),
        };
        short_names.insert(path, short_name);
    }
    short_names
}
