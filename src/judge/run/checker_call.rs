//! Calls a checker or an interactor by the problem's protocol, and reads its ruling from how it ends.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::prepare::Prepared;
use super::{blame, crash};
use crate::course::{Argument, Award, FeedbackFiles, Source};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::texts::Difference;
use crate::judge::helpers::Helpers;
use crate::message::Message;
use crate::sandbox::{End, Invocation, Outcome};
use crate::verdict::Verdict;
use crate::{message, text};

/// What a comparison, a checker or an interactor made of a run.
pub enum Ruling {
    Accepted { points: Option<f64> },
    Rejected(Rejection),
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
    helper: Arc<Prepared>,
    test: String,
    award: Option<Award>,
    /// The files that it left, if any are wanted.
    left: Option<TempDir>,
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
    /// Sets up a call of a checker on `output`, or without one, of an interactor.
    pub fn new(
        helpers: &Helpers,
        source: &Source,
        case: &Case,
        output: Option<&Blob>,
    ) -> Result<Self> {
        let (helper, protocol) = (helpers.get(source)?, &helpers.problem.rules.protocol);
        let has_output_file = protocol.arguments.contains(&Argument::Output);
        let content = |argument| match argument {
            Argument::Input => case.input.clone(),
            Argument::Answer => case.answer.clone(),
            Argument::Output => output.cloned().unwrap_or_default(),
            Argument::FeedbackFolder => Blob::default(),
        };
        let files = protocol
            .arguments
            .map(|argument| (file_name(argument).to_owned(), content(argument)));
        let names = files
            .iter()
            .map(|(name, _)| name)
            .chain(&case.setup.checker_arguments);
        let stdin = if has_output_file {
            Blob::default()
        } else {
            content(Argument::Output)
        };
        let invocation = helpers.invocation(&helper, &names.cloned().collect::<Vec<_>>(), &stdin);

        let writes_log = output.is_none() && !helpers.problem.checkers.is_empty();
        let left = (protocol.feedback.is_some() || writes_log)
            .then(|| helpers.session.cache.scratch_folder())
            .transpose()?;
        let keep = left.as_ref().map(|folder| folder.path().to_owned());
        let invocation = Invocation {
            files: files.into(),
            keep,
            ..invocation
        };
        Ok(Self {
            invocation,
            helper,
            test: case.name.clone(),
            award: case.setup.award,
            left,
        })
    }

    /// Returns what an interactor wrote to its output file, which is for a checker to judge.
    pub fn log(&self) -> Result<Blob> {
        Ok(self
            .left_file(file_name(Argument::Output))?
            .unwrap_or_default())
    }

    fn left_file(&self, name: &str) -> Result<Option<Blob>> {
        let path = self
            .left
            .as_ref()
            .map(|folder| folder.path().join(name))
            .filter(|path| path.is_file());
        path.map(|path| Ok(Blob::from_file(File::open(path)?)?))
            .transpose()
    }

    fn feedback(&self, name: &str) -> Result<Option<String>> {
        let Some(file) = self.left_file(&[file_name(Argument::FeedbackFolder), name].concat())?
        else {
            return Ok(None);
        };
        Ok(Some(
            String::from_utf8_lossy(&file.head(4096)?).trim().to_owned(),
        ))
    }

    /// Returns the helper's ruling. It accepts, it rejects, or else it has failed, which is an error.
    pub fn ruling(&self, helpers: &Helpers, outcome: &Outcome) -> Result<Ruling> {
        let verdict = self.verdict(helpers, outcome)?;
        let (points, written) = match &helpers.problem.rules.protocol.feedback {
            Some(files) => (self.points(files, verdict)?, self.written_message(files)?),
            None => (None, None),
        };
        if verdict == Verdict::Ac {
            return Ok(Ruling::Accepted { points });
        }
        blame::confirm_runtime(helpers.session, &self.helper, &self.invocation.limits)?;
        let message = written.map_or_else(|| blame::error_line(&self.helper, outcome), Ok)?;
        let why = if message.is_empty() {
            message::checker_rejects()
        } else {
            message::printed(message)
        };
        Ok(Ruling::Rejected(Rejection {
            verdict,
            why,
            difference: None,
        }))
    }

    fn verdict(&self, helpers: &Helpers, outcome: &Outcome) -> Result<Verdict> {
        let (protocol, usage) = (&helpers.problem.rules.protocol, &outcome.usage);
        let failure = |occasion: fn(String, Message) -> Message| {
            let occasion = |why| occasion(self.test.clone(), why);
            blame::helper_failure(
                helpers.session,
                &self.helper,
                usage,
                &self.invocation.limits,
                occasion,
            )
        };
        let (None, End::Exit(code)) = (usage.breach, usage.end) else {
            return Err(failure(message::failed_on_test));
        };
        let stderr = usage.stderr_text();
        // Runtimes give an uncaught exception one of the lowest exit codes, which may be a rejection's.
        let is_deliberate = code > 2
            && protocol
                .reject
                .iter()
                .any(|(rejecting, _)| *rejecting == code);
        if (!is_deliberate
            && crash::threw(
                &self.helper.program,
                &stderr,
                &helpers.session.course.languages,
            ))
            || (code == protocol.accept && crash::misread_a_condition(&stderr))
        {
            return Err(failure(message::threw_on_test));
        }
        // A rejection may quote the output, so there the mark counts only at the start of a line.
        let is_marked = |mark| {
            stderr.lines().any(|line| {
                line.starts_with(mark) || (code == protocol.accept && line.contains(mark))
            })
        };
        if protocol.partial_exit == Some(code) || protocol.partial_mark.is_some_and(is_marked) {
            return Err(self.fault(message::partial_points()));
        }
        match protocol
            .reject
            .iter()
            .find(|(rejecting, _)| *rejecting == code)
        {
            Some((_, verdict)) => Ok(*verdict),
            None if code == protocol.accept => Ok(Verdict::Ac),
            None => {
                blame::rule_out_machine(
                    helpers.session,
                    &self.helper,
                    usage,
                    &self.invocation.limits,
                )?;
                let why = message::wrong_exit_code(protocol.accept, protocol.reject[0].0, code);
                let said = blame::error_line(&self.helper, outcome)?;
                Err(self.fault(if said.is_empty() {
                    why
                } else {
                    message::with_error_line(why, said)
                }))
            }
        }
    }

    fn written_message(&self, files: &FeedbackFiles) -> Result<Option<String>> {
        for name in files.messages {
            // An interactor's log ends with its reason.
            if let Some(last) = self
                .feedback(name)?
                .as_deref()
                .and_then(|said| said.lines().last())
            {
                return Ok(Some(text::clip(last, 1, 300)));
            }
        }
        Ok(None)
    }

    fn points(&self, files: &FeedbackFiles, verdict: Verdict) -> Result<Option<f64>> {
        if self.feedback(files.next_pass)?.is_some() {
            return Err(self.fault(message::asks_for_another_pass()));
        }
        let Some(award) = self.award else {
            return Ok(None);
        };
        let number = |name| {
            let parse = |typed: String| {
                typed
                    .parse::<f64>()
                    .ok()
                    .filter(|number| number.is_finite())
            };
            self.feedback(name)?
                .map(|typed| parse(typed).ok_or_else(|| self.fault(message::no_number_in(name))))
                .transpose()
        };
        match (
            number(files.points)?,
            number(files.share_of_points)?,
            award.most,
        ) {
            (None | Some(0.0), None | Some(0.0), _) if verdict != Verdict::Ac => Ok(None),
            _ if verdict != Verdict::Ac => Err(self.fault(message::points_for_rejection())),
            (None, None, _) if award.required => {
                Err(self.fault(message::no_points_in(files.points)))
            }
            (None, None, _) => Ok(None),
            (Some(points), None, most)
                if most.is_none_or(|most| (0.0..=most + 1e-9).contains(&points)) =>
            {
                Ok(Some(points))
            }
            (None, Some(share @ 0.0..=1.0), Some(most)) => Ok(Some(share * most)),
            _ => Err(self.fault(message::points_out_of_range())),
        }
    }

    pub fn path(&self) -> &Path {
        &self.helper.path
    }

    pub fn fault(&self, why: Message) -> Error {
        Error::problem(
            &self.helper.path,
            message::misbehaved_on_test(&self.test, why),
        )
    }
}
