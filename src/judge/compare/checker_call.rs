//! Calls a checker or an interactor by the problem's protocol, and reads its ruling.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::texts::Difference;
use crate::course::{Argument, Award, FeedbackFiles, Source};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::diagnosis::{blame, crash};
use crate::judge::programs::prepare::Prepared;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::message::{self, Message};
use crate::sandbox::{End, Invocation, Outcome};
use crate::text;
use crate::verdict::Verdict;

/// Runtimes exit with a code up to this one after an uncaught exception.
const MAX_EXCEPTION_CODE: i32 = 2;
/// How many bytes of a feedback file are read.
const MAX_FEEDBACK_SIZE: u64 = 4096;
/// A checker's points may exceed the test's maximum by this much, through rounding.
const POINTS_TOLERANCE: f64 = 1e-9;

/// What a comparison, a checker or an interactor decided about a run.
pub enum Ruling {
    Accepted { points: Option<f64> },
    Rejected(Rejection),
}

impl Ruling {
    /// An acceptance that awards no points of its own.
    pub const ACCEPTED: Self = Self::Accepted { points: None };

    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Accepted { .. })
    }

    /// Returns why the run was rejected, if it was.
    pub fn objection(self) -> Option<Message> {
        match self {
            Self::Accepted { .. } => None,
            Self::Rejected(rejection) => Some(rejection.why),
        }
    }
}

pub struct Rejection {
    pub verdict: Verdict,
    pub why: Message,
    /// Where the output first differs, if it was compared.
    pub difference: Option<Difference>,
}

/// One call on one test.
pub struct CheckerCall {
    pub invocation: Invocation,
    checker: Arc<Prepared>,
    test_name: String,
    award: Option<Award>,
    /// The folder that receives the files which it writes, if any are wanted.
    kept_files: Option<TempDir>,
}

fn file_name(argument: Argument) -> &'static str {
    match argument {
        Argument::Input => "input",
        Argument::Output => "output",
        Argument::Answer => "answer",
        Argument::FeedbackFolder => "feedback/",
    }
}

impl CheckerCall {
    /// Sets up a call of a checker on `output`, or of an interactor if there is no output.
    pub fn new(
        programs: &ProblemPrograms,
        source: &Source,
        case: &Case,
        output: Option<&Blob>,
    ) -> Result<Self> {
        let checker = programs.helper(source)?;
        let protocol = &programs.problem.rules.protocol;
        let is_interactor = output.is_none();
        let output = output.cloned().unwrap_or_default();

        let mut arguments = Vec::new();
        let mut files = Vec::new();
        for argument in protocol.arguments {
            let content = match argument {
                Argument::Input => case.input.clone(),
                Argument::Answer => case.answer.clone(),
                Argument::Output => output.clone(),
                Argument::FeedbackFolder => Blob::default(),
            };
            arguments.push(file_name(argument).to_owned());
            files.push((file_name(argument).to_owned(), content));
        }
        arguments.extend_from_slice(&case.setup.checker_arguments);
        let stdin = if protocol.arguments.contains(&Argument::Output) {
            Blob::default()
        } else {
            output
        };
        let mut invocation = programs.invocation(&checker, &arguments, &stdin);
        invocation.files = files;

        let writes_log = is_interactor && !programs.problem.checkers.is_empty();
        let mut kept_files = None;
        if protocol.feedback.is_some() || writes_log {
            let folder = programs.session.cache.scratch_folder()?;
            invocation.keep = Some(folder.path().to_owned());
            kept_files = Some(folder);
        }
        Ok(Self {
            invocation,
            checker,
            test_name: case.name.clone(),
            award: case.setup.award,
            kept_files,
        })
    }

    pub fn path(&self) -> &Path {
        &self.checker.path
    }

    /// Returns an error that blames this checker for what it did on this test.
    pub fn fault(&self, why: Message) -> Error {
        Error::problem(
            self.path(),
            message::misbehaved_on_test(&self.test_name, why),
        )
    }

    /// Returns what an interactor wrote to its output file, which is for a checker to judge.
    pub fn log(&self) -> Result<Blob> {
        Ok(self
            .kept_file(file_name(Argument::Output))?
            .unwrap_or_default())
    }

    /// Returns the checker's ruling. If it neither accepts nor rejects, that is an error.
    pub fn ruling(&self, programs: &ProblemPrograms, outcome: &Outcome) -> Result<Ruling> {
        let verdict = self.verdict(programs, outcome)?;
        let mut points = None;
        let mut written_message = None;
        if let Some(files) = &programs.problem.rules.protocol.feedback {
            points = self.points(files, verdict)?;
            written_message = self.written_message(files)?;
        }
        if verdict == Verdict::Ac {
            return Ok(Ruling::Accepted { points });
        }

        blame::check_runtime_works(programs.session, &self.checker, &self.invocation.limits)?;
        let printed = match written_message {
            Some(text) => text,
            None => blame::error_line(&self.checker, outcome)?,
        };
        let why = if printed.is_empty() {
            message::checker_rejects()
        } else {
            message::printed(printed)
        };
        Ok(Ruling::Rejected(Rejection {
            verdict,
            why,
            difference: None,
        }))
    }

    /// Returns the verdict that the checker's exit code stands for.
    fn verdict(&self, programs: &ProblemPrograms, outcome: &Outcome) -> Result<Verdict> {
        let session = programs.session;
        let protocol = &programs.problem.rules.protocol;
        let usage = &outcome.usage;
        let limits = &self.invocation.limits;
        let code = match usage.end {
            End::Exit(code) if usage.breach.is_none() => code,
            _ => {
                let context = |why| message::failed_on_test(&self.test_name, why);
                return Err(blame::helper_failure(
                    session,
                    &self.checker,
                    usage,
                    limits,
                    context,
                ));
            }
        };
        let accepts = code == protocol.accept;
        let rejection = protocol
            .reject
            .iter()
            .find(|(rejecting_code, _)| *rejecting_code == code);

        // An uncaught exception may give the same low exit code as a rejection.
        let stderr = usage.stderr_text();
        let is_surely_rejection = rejection.is_some() && code > MAX_EXCEPTION_CODE;
        let threw = !is_surely_rejection
            && crash::threw(&self.checker.program, &stderr, &session.course.languages);
        if threw || (accepts && crash::had_bad_condition(&stderr)) {
            let context = |why| message::threw_on_test(&self.test_name, why);
            return Err(blame::helper_failure(
                session,
                &self.checker,
                usage,
                limits,
                context,
            ));
        }

        // A rejection may quote the output, so there the mark counts only at the start of a line.
        let has_mark = |mark| {
            stderr
                .lines()
                .any(|line| line.starts_with(mark) || (accepts && line.contains(mark)))
        };
        if protocol.partial_exit == Some(code) || protocol.partial_mark.is_some_and(has_mark) {
            return Err(self.fault(message::partial_points()));
        }

        if let Some((_, verdict)) = rejection {
            return Ok(*verdict);
        }
        if accepts {
            return Ok(Verdict::Ac);
        }
        blame::rule_out_machine(session, &self.checker, usage, limits)?;
        let mut why = message::wrong_exit_code(protocol.accept, protocol.reject[0].0, code);
        let printed = blame::error_line(&self.checker, outcome)?;
        if !printed.is_empty() {
            why = message::with_error_line(why, printed);
        }
        Err(self.fault(why))
    }

    /// Returns the reason that the checker wrote to its feedback folder.
    fn written_message(&self, files: &FeedbackFiles) -> Result<Option<String>> {
        for name in files.messages {
            // An interactor logs the whole conversation there, and its reason comes last.
            if let Some(text) = self.feedback_file(name)?
                && let Some(last_line) = text.lines().last()
            {
                return Ok(Some(text::clip(last_line, 1, 300)));
            }
        }
        Ok(None)
    }

    /// Returns the points that the checker wrote to its feedback folder.
    fn points(&self, files: &FeedbackFiles, verdict: Verdict) -> Result<Option<f64>> {
        if self.feedback_file(files.next_pass)?.is_some() {
            return Err(self.fault(message::asks_for_another_pass()));
        }
        let Some(award) = self.award else {
            return Ok(None);
        };
        let points = self.feedback_number(files.points)?;
        let share = self.feedback_number(files.share_of_points)?;

        if verdict != Verdict::Ac {
            if points.unwrap_or(0.0) != 0.0 || share.unwrap_or(0.0) != 0.0 {
                return Err(self.fault(message::points_for_rejection()));
            }
            return Ok(None);
        }
        let is_in_range = |points| {
            award
                .most
                .is_none_or(|max| (0.0..=max + POINTS_TOLERANCE).contains(&points))
        };
        match (points, share, award.most) {
            (None, None, _) if award.required => {
                Err(self.fault(message::no_points_in(files.points)))
            }
            (None, None, _) => Ok(None),
            (Some(points), None, _) if is_in_range(points) => Ok(Some(points)),
            (None, Some(share @ 0.0..=1.0), Some(max)) => Ok(Some(share * max)),
            _ => Err(self.fault(message::points_out_of_range())),
        }
    }

    fn feedback_number(&self, name: &str) -> Result<Option<f64>> {
        let Some(text) = self.feedback_file(name)? else {
            return Ok(None);
        };
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(self.fault(message::no_number_in(name))),
        }
    }

    fn feedback_file(&self, name: &str) -> Result<Option<String>> {
        let path = format!("{}{name}", file_name(Argument::FeedbackFolder));
        let Some(file) = self.kept_file(&path)? else {
            return Ok(None);
        };
        let bytes = file.head(MAX_FEEDBACK_SIZE)?;
        Ok(Some(String::from_utf8_lossy(&bytes).trim().to_owned()))
    }

    fn kept_file(&self, name: &str) -> Result<Option<Blob>> {
        let Some(folder) = &self.kept_files else {
            return Ok(None);
        };
        let path = folder.path().join(name);
        if !path.is_file() {
            return Ok(None);
        }
        Ok(Some(Blob::from_file(File::open(path)?)?))
    }
}
