//! Decides whether a member's score on a problem is final. It is not while a file that has no place,
//! or a fault of the problem or the machine, might change it.

use std::collections::HashMap;

use super::lms_facts::{Hold, HoldKind};
use super::submission::{SubmissionResult, TimeSource};
use super::work::WorkIndex;
use crate::class::doubt::OwnerDoubt;
use crate::course::ScoringRule;
use crate::error::skip::{SkipCode, Skipped};
use crate::message::Message;
use crate::verdict::Verdict;

/// Why a score is not final.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// A file of the member's own was not graded.
    File(&'a Skipped),
    /// A file may be theirs.
    Owner(&'a OwnerDoubt),
    Worksheet(&'a Hold),
    JudgeError,
    /// The tests of the attempt that counts can give no final grade.
    Tests(&'a Message),
    /// Git cannot tell when the attempt that counts was handed in.
    Time(&'a Message),
}

/// The attempt that counts so far.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub result: &'a SubmissionResult,
    /// Its score after any penalty.
    pub score: f64,
    /// Whether lateness has cost it anything, and whether it could.
    pub has_penalty: bool,
    pub may_have_penalty: bool,
}

pub struct Finality<'a> {
    pub work: WorkIndex<'a>,
    doubts_by_candidate: HashMap<&'a str, Vec<&'a OwnerDoubt>>,
    /// One file that may be anybody's, for each problem. `None` has one whose problem is not known.
    anyones: HashMap<Option<&'a str>, &'a OwnerDoubt>,
    holds: HashMap<&'a str, Vec<&'a Hold>>,
    scores_by_path: HashMap<&'a str, f64>,
}

impl<'a> Finality<'a> {
    pub fn new(
        work: WorkIndex<'a>,
        results: &'a [SubmissionResult],
        doubts: &'a [OwnerDoubt],
        holds: &'a [Hold],
        scoring: ScoringRule,
    ) -> Self {
        let judged = results.iter().filter(|result| !result.has_judge_error());
        let mut finality = Self {
            work,
            doubts_by_candidate: HashMap::new(),
            anyones: HashMap::new(),
            holds: HashMap::new(),
            scores_by_path: judged
                .map(|result| (result.path.as_str(), result.score_under(scoring)))
                .collect(),
        };
        for doubt in doubts {
            for candidate in &doubt.candidates {
                finality
                    .doubts_by_candidate
                    .entry(candidate)
                    .or_default()
                    .push(doubt);
            }
            if doubt.may_be_anyones {
                finality
                    .anyones
                    .entry(doubt.problem.as_deref())
                    .or_insert(doubt);
            }
        }
        for hold in holds {
            finality.holds.entry(&hold.member).or_default().push(hold);
        }
        finality
    }

    /// Returns all that keeps a score from being final. With no `standing`, the work is missing.
    pub fn causes(
        &self,
        member: &'a str,
        problem: &'a str,
        standing: Option<Standing<'a>>,
    ) -> Vec<Cause<'a>> {
        let mut causes = Vec::new();
        if let Some(standing) = standing
            && standing.result.has_judge_error()
        {
            return vec![Cause::JudgeError];
        }

        let score = standing.map(|standing| standing.score);
        let files = self.work.ungraded_files(member).iter();
        causes.extend(
            files
                .filter(|file| self.file_might_raise(file, member, problem, standing))
                .map(|file| Cause::File(file)),
        );
        // A file that is known to be for this problem says more than one that only may be.
        causes.sort_by_key(|cause| !matches!(cause, Cause::File(file) if file.problem.is_some()));

        for &doubt in self.doubts_by_candidate.get(member).into_iter().flatten() {
            if self.doubt_might_raise(doubt, problem, score) {
                causes.push(Cause::Owner(doubt));
            }
        }
        for &hold in self.holds.get(member).into_iter().flatten() {
            if applies(hold, standing) {
                causes.push(Cause::Worksheet(hold));
            }
        }
        if let Some(standing) = standing {
            causes.extend(
                self.holds_on_partners_work(member, standing)
                    .map(Cause::Worksheet),
            );
            causes.extend(standing.result.unsettled.as_ref().map(Cause::Tests));
            if standing.may_have_penalty && standing.result.handed_in.is_none() {
                causes.extend(standing.result.time_in_doubt.as_ref().map(Cause::Time));
            }
        } else {
            let anyones = self.anyones.get(&Some(problem)).or(self.anyones.get(&None));
            causes.extend(anyones.map(|doubt| Cause::Owner(doubt)));
        }
        causes
    }

    /// Returns what the worksheet holds against work that somebody else uploaded for `member` too.
    fn holds_on_partners_work(
        &self,
        member: &str,
        standing: Standing<'a>,
    ) -> impl Iterator<Item = &'a Hold> {
        let author = standing
            .result
            .member
            .as_deref()
            .filter(|&author| author != member);
        let holds = author.and_then(|author| self.holds.get(author));
        holds.into_iter().flatten().copied().filter(move |hold| {
            // A deadline is each member's own.
            hold.kind != HoldKind::UnclearDeadline && applies(hold, Some(standing))
        })
    }

    fn file_might_raise(
        &self,
        file: &Skipped,
        member: &'a str,
        problem: &str,
        standing: Option<Standing>,
    ) -> bool {
        let score = standing.map(|standing| standing.score);
        let is_missing = score.is_none();
        let is_all_they_have = !self.work.has_results(member);
        // A module that no program uses may be what one that never runs has failed to import.
        let may_be_import = file.code == SkipCode::NoEntryPoint && standing.is_some_and(never_runs);
        let might_be_better =
            is_missing || may_be_import || (!file.is_document && score < Some(100.0));
        match (file.problem.as_deref(), file.code) {
            // They may have given it the wrong name.
            (_, SkipCode::OtherProblem) => is_all_they_have,
            (Some(own), _) => own == problem && might_be_better,
            (None, SkipCode::OtherJudge) => false,
            (None, SkipCode::Empty | SkipCode::BuildOutput | SkipCode::Ignored) => is_all_they_have,
            (None, _) => might_be_better,
        }
    }

    fn doubt_might_raise(&self, doubt: &OwnerDoubt, problem: &str, score: Option<f64>) -> bool {
        let earns = self
            .scores_by_path
            .get(doubt.path.as_str())
            .copied()
            .unwrap_or(100.0);
        let might_be_better = score.is_none_or(|score| !doubt.is_document && earns > score);
        doubt.problem.as_deref().is_none_or(|own| own == problem) && might_be_better
    }
}

fn never_runs(standing: Standing) -> bool {
    let result = standing.result;
    result.score == 0.0 && matches!(result.verdict, Verdict::Ce | Verdict::Re)
}

fn applies(hold: &Hold, standing: Option<Standing>) -> bool {
    let Some(standing) = standing else {
        return hold.kind == HoldKind::NotInDownload;
    };
    let has_teachers_time = standing
        .result
        .handed_in
        .is_some_and(|time| time.source == TimeSource::Exception);
    let has_points = standing.result.score > 0.0;
    match hold.kind {
        HoldKind::NotInDownload => false,
        HoldKind::Draft => has_points && !has_teachers_time,
        HoldKind::UnreadableTime => has_points && standing.may_have_penalty && !has_teachers_time,
        HoldKind::UnclearDeadline => has_points && standing.has_penalty,
    }
}
