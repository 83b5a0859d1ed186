//! What one member may see of a gradebook: their own work, with no secret test and no path of this machine.
//!
//! It starts from what every member may see, and takes more away. As there, the gradebook is built anew with no `..`.

use std::collections::{HashMap, HashSet};

use super::book::{Gradebook, MOST_ASSIGNED, ProblemInfo};
use super::folders::without_paths;
use super::grades::{GradedAssignment, MemberGrade};
use super::member_view::allowed;
use super::submission::SubmissionResult;
use crate::course::Assignment;
use crate::error::skip::{SkipCode, Skipped};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::verdict::Verdict;

#[derive(Default)]
struct Own<'a> {
    results: Vec<&'a SubmissionResult>,
    skipped: Vec<&'a Skipped>,
    grade: Option<&'a MemberGrade>,
}

pub struct PrivateViews<'a> {
    book: &'a Gradebook,
    by_member: HashMap<&'a str, Own<'a>>,
    /// This machine's folders, which a program may print.
    folders: Vec<String>,
}

impl<'a> PrivateViews<'a> {
    pub fn of(book: &'a Gradebook, mut folders: Vec<String>) -> Self {
        let mut by_member: HashMap<&str, Own> = HashMap::new();
        for graded in &book.results {
            graded
                .member
                .iter()
                .for_each(|member| by_member.entry(member).or_default().results.push(graded));
        }
        for file in book.skipped.iter().filter(|file| file.handed_in) {
            file.member
                .iter()
                .for_each(|member| by_member.entry(member).or_default().skipped.push(file));
        }
        for grade in book
            .assignment
            .iter()
            .flat_map(|assignment| &assignment.grades)
        {
            by_member.entry(&grade.member).or_default().grade = Some(grade);
        }
        folders.retain(|folder| folder.len() > 1);
        folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
        Self {
            book,
            by_member,
            folders,
        }
    }

    pub fn of_member(&self, member: &str) -> Gradebook {
        let (book, nothing) = (self.book, Own::default());
        let own = self.by_member.get(member).unwrap_or(&nothing);
        let paths = own
            .results
            .iter()
            .map(|it| &it.path)
            .chain(own.skipped.iter().map(|it| &it.path));
        let names = short_names(paths);
        let result = |graded: &&SubmissionResult| SubmissionResult {
            path: names[&graded.path].clone(),
            ..self.result(graded)
        };
        let skipped = |file: &&Skipped| Skipped {
            path: names[&file.path].clone(),
            why: match file.code {
                _ if file.is_blameless() => message::not_your_fault(),
                // The usual reasons advise the teacher.
                SkipCode::NotSource => message::no_known_language(),
                SkipCode::UnknownProblem | SkipCode::AmbiguousProblem => {
                    message::for_no_clear_problem()
                }
                _ => self.reason(&file.why.public()),
            },
            part_of: None,
            ..Skipped::clone(file)
        };
        let assignment = |(assignment, grade): (&GradedAssignment, &MemberGrade)| {
            let mut grade = grade.clone();
            grade.problems.iter_mut().for_each(|part| {
                part.path = part.path.as_ref().and_then(|it| names.get(it).cloned())
            });
            let Assignment {
                name,
                problems,
                due,
                late_penalty,
                exceptions: _,
            } = &assignment.terms;
            let (name, problems, exceptions) = (name.clone(), problems.clone(), Vec::new());
            GradedAssignment {
                terms: Assignment {
                    name,
                    problems,
                    due: *due,
                    late_penalty: *late_penalty,
                    exceptions,
                },
                grades: vec![grade],
            }
        };
        let is_asked = |problem: &&ProblemInfo| {
            book.assignment.is_some()
                || book.problems.len() <= MOST_ASSIGNED
                || own
                    .results
                    .iter()
                    .any(|graded| graded.problem == problem.id)
        };
        Gradebook {
            schema: book.schema,
            sandbox: book.sandbox,
            results: own.results.iter().map(result).collect(),
            skipped: own.skipped.iter().map(skipped).collect(),
            members: vec![member.to_owned()],
            problems: book.problems.iter().filter(is_asked).cloned().collect(),
            errors: Vec::new(),
            warnings: Vec::new(),
            shard: None,
            students: Vec::new(),
            is_selection: true,
            assignment: book.assignment.as_ref().zip(own.grade).map(assignment),
            changes: None,
        }
    }

    fn result(&self, full: &SubmissionResult) -> SubmissionResult {
        let mut shown = allowed(full);
        // Even a test's name can tell what it holds.
        let mut numbers = HashMap::new();
        for (test, number) in shown.tests.iter_mut().filter(|test| !test.sample).zip(1..) {
            numbers.insert(
                std::mem::replace(&mut test.name, format!("#{number}")),
                format!("#{number}"),
            );
        }
        let samples: HashSet<_> = full
            .tests
            .iter()
            .filter(|test| test.sample)
            .map(|test| test.name.as_str())
            .collect();
        let private = |why: &Message| {
            self.reason(why).with_texts(&mut |name, text| match name {
                "test" | "names" if !samples.contains(text) => {
                    numbers.get(text).map_or("…", String::as_str).to_owned()
                }
                _ => text.to_owned(),
            })
        };
        // A voted answer is another member's output.
        if let Some(voted) = shown.failure.take_if(|failure| failure.voted) {
            shown.why = Some(message::secret_test(voted.test, voted.verdict.code()));
        }
        let has_judge_error = full.has_judge_error();
        shown.why = if has_judge_error {
            Some(message::not_your_fault())
        } else {
            shown.why.as_ref().map(private)
        };
        shown.verdict = if has_judge_error {
            Verdict::Je
        } else {
            shown.verdict
        };
        shown.notes = shown
            .notes
            .iter()
            .filter(|note| full.notes.contains(note))
            .map(private)
            .collect();
        shown.files = shown
            .files
            .iter()
            .map(|path| names::file_name(path).to_owned())
            .collect();
        shown.cached = false;
        shown.compiler_output = shown.compiler_output.map(|text| self.message(&text));
        if let Some(failure) = &mut shown.failure {
            (failure.why, failure.stderr) = (private(&failure.why), self.message(&failure.stderr));
            failure.actual.text = self.output(&failure.actual.text);
            failure
                .conversation
                .iter_mut()
                .flatten()
                .for_each(|line| line.text = self.output(&line.text));
        }
        shown
    }

    fn reason(&self, why: &Message) -> Message {
        why.with_texts(&mut |name, text| {
            if name == "expected" {
                text.to_owned()
            } else {
                self.message(text)
            }
        })
    }

    fn message(&self, text: &str) -> String {
        without_paths(&self.output(text))
    }

    /// Returns what a program printed, where a path may also be its answer.
    fn output(&self, text: &str) -> String {
        self.folders
            .iter()
            .fold(text.to_owned(), |text, folder| text.replace(folder, "…"))
    }
}

/// Returns the name of each file without its folders, which are the teacher's or tell of others, and a number where
/// names repeat.
fn short_names<'a>(paths: impl Iterator<Item = &'a String>) -> HashMap<&'a String, String> {
    let mut seen: HashMap<&str, usize> = HashMap::new();
    let named = |path: &'a String| {
        let name = names::file_name(path);
        match seen
            .entry(name)
            .and_modify(|count| *count += 1)
            .or_insert(1)
        {
            1 => (path, name.to_owned()),
            count => (path, format!("{name} ({count})")),
        }
    };
    paths.map(named).collect()
}
