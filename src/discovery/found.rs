//! What discovery has found.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::member::Guess;
use super::scan::candidate::MatchRule;
use super::submission::Submission;
use crate::class::Person;
use crate::class::doubt::OwnerDoubt;
use crate::class::lms::Receipt;
use crate::error::Diagnostics;
use crate::error::skip::Skipped;
use crate::message::Message;

#[derive(Clone, Default)]
pub struct Discovery {
    pub submissions: Vec<Submission>,
    /// The programs whose problem only its samples can tell. Each is among the `skipped` too.
    pub undecided: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// Everybody who should have a row, whether they submitted anything or not.
    pub people: Vec<Person>,
    /// Those whom `-m` leaves out, and who share some work with those whom it does not.
    pub co_owners: Vec<Person>,
    pub doubts: Vec<OwnerDoubt>,
    /// The folders that were searched for submissions.
    pub areas: Vec<PathBuf>,
    /// How the members were found, if no setting said how.
    pub guess: Option<Guess>,
    /// What an LMS says about the files, by their paths.
    pub receipts: HashMap<String, Receipt>,
    pub warnings: Diagnostics,
}

impl Discovery {
    pub fn members(&self) -> impl Iterator<Item = &String> {
        self.people.iter().map(|person| &person.member)
    }

    /// Returns the members who handed something in, whether it can be graded or not.
    pub fn members_with_work(&self) -> HashSet<String> {
        let graded = self.submissions.iter().flat_map(Submission::owners);
        let skipped = self
            .skipped
            .iter()
            .filter(|file| file.handed_in)
            .flat_map(Skipped::owners);
        graded.chain(skipped).cloned().collect()
    }

    /// Settles each of the `undecided` programs, in their order: with its problem, or with the
    /// reason why it has none.
    pub fn settle(&mut self, outcomes: Vec<Result<String, Message>>) {
        let mut by_path = HashMap::new();
        for (mut submission, outcome) in std::mem::take(&mut self.undecided)
            .into_iter()
            .zip(outcomes)
        {
            by_path.insert(submission.path.clone(), outcome.clone());
            if let Ok(problem) = outcome {
                submission.place(problem, MatchRule::Samples);
                self.submissions.push(submission);
            }
        }
        self.submissions.sort_by(|a, b| a.path.cmp(&b.path));

        self.skipped
            .retain(|file| !matches!(by_path.get(&file.path), Some(Ok(_))));
        for file in &mut self.skipped {
            match by_path.get(file.part_of.as_ref().unwrap_or(&file.path)) {
                Some(Ok(problem)) => file.problem = Some(problem.clone()),
                Some(Err(why)) if file.part_of.is_none() => file.why = why.clone(),
                _ => {}
            }
        }
        for doubt in &mut self.doubts {
            if let Some(Ok(problem)) = by_path.get(&doubt.path) {
                doubt.problem = Some(problem.clone());
            }
        }
    }
}
