//! A problem with its own programs at hand. Each is built when it is first needed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::run::limits::RunLimits;
use super::run::prepare::{Preparation, Prepared, Purpose, prepare};
use super::run::{crash, hints};
use super::session::Session;
use crate::cache::Key;
use crate::course::{Problem, Source};
use crate::error::{Diagnostic, Diagnostics, Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::message::Message;
use crate::program::{CompileError, HeapSize};
use crate::sandbox::{Exclusivity, Invocation, Outcome};
use crate::threads::memo::{Memo, lock};
use crate::{message, text};

/// How many warnings about one file or folder are given one by one.
const MOST_WARNINGS: usize = 4;

type Built = Result<Arc<Prepared>, Diagnostic>;

pub struct Helpers<'a> {
    pub session: &'a Session<'a>,
    pub problem: &'a Problem,
    /// The programs by path, purpose and standard, and by whether they have our own header.
    built: Memo<(PathBuf, Purpose, Option<String>, bool), Built>,
    /// Why the checker does not accept a test's own answer, by test, if it does not.
    pub(super) rejected_answers: Memo<Key, Option<Message>>,
    /// Why the interactor does not accept the reference, by test, if it does not.
    pub(super) rejected_references: Memo<Key, Option<Message>>,
    /// Each voter's program by its place on the roll, if it builds and passes the samples.
    pub(super) admitted: Memo<usize, Option<Arc<Prepared>>>,
    warnings: Mutex<Diagnostics>,
    remarks: Mutex<Diagnostics>,
}

impl<'a> Helpers<'a> {
    pub fn new(session: &'a Session<'a>, problem: &'a Problem) -> Self {
        let (built, rejected_answers, rejected_references, admitted, warnings, remarks) =
            Default::default();
        Self {
            session,
            problem,
            built,
            rejected_answers,
            rejected_references,
            admitted,
            warnings,
            remarks,
        }
    }

    /// Returns a generator, a validator, a checker or the like. If it does not build, that is the problem's fault.
    pub fn get(&self, source: &Source) -> Result<Arc<Prepared>> {
        self.prepared(source, Purpose::Helper)
    }

    /// Returns the keys of some helpers, each of which is built for that.
    pub(super) fn keys_of(&self, sources: &[Source]) -> Result<Vec<Key>> {
        sources
            .iter()
            .map(|source| Ok(self.get(source)?.key))
            .collect()
    }

    pub fn reference(&self, source: &Source) -> Result<Arc<Prepared>> {
        self.prepared(source, Purpose::Reference)
    }

    /// Returns a solution as its language's sanitizers build it, unless there are none or they are not installed.
    pub(super) fn sanitized(&self, source: &Source) -> Result<Option<Arc<Prepared>>> {
        let language = self.session.course.languages.named(&source.language);
        if language.is_none_or(|language| language.sanitize.is_empty() || language.build.is_empty())
        {
            return Ok(None);
        }
        // From C++20 on, reading a word into too short an array cuts it, which no sanitizer sees. So the
        // language's usual standards come first.
        let usual = Source {
            standard: None,
            ..source.clone()
        };
        match catch_problem(self.prepared(&usual, Purpose::Suspect))? {
            Err(_) if source.standard.is_some() => {
                Ok(catch_problem(self.prepared(source, Purpose::Suspect))?.ok())
            }
            built => Ok(built.ok()),
        }
    }

    /// Returns the first reference that can be built here.
    pub fn first_reference(&self) -> Result<Arc<Prepared>> {
        let mut first_fault = None;
        for source in &self.problem.references {
            match catch_problem(self.reference(source))? {
                Ok(reference) => return Ok(reference),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        Err(Error::Problem(first_fault.unwrap_or_else(|| {
            Diagnostic::new(&self.problem.folder, message::no_reference())
        })))
    }

    fn prepared(&self, source: &Source, purpose: Purpose) -> Result<Arc<Prepared>> {
        let build = || {
            let why = match prepare(self.session, self.problem, source, purpose)? {
                Preparation::Ready(prepared) => return Ok(Ok(Arc::new(prepared))),
                Preparation::MissingTool(tool) => {
                    match self.session.course.languages.named(&source.language) {
                        Some(language) => {
                            message::needs_language(&language.title, message::missing_tool(tool))
                        }
                        None => message::missing_tool(tool),
                    }
                }
                Preparation::Rejected(CompileError::Stopped(why)) => message::does_not_build(why),
                Preparation::Rejected(CompileError::Refused(messages)) => {
                    let (first, all) = (
                        crash::first_error(&messages),
                        text::clip(messages.trim(), 12, 160),
                    );
                    let language = self.session.course.languages.named(&source.language);
                    let hint = language
                        .and_then(|language| hints::on_compile_error(source, language, &messages));
                    let said = if first == all {
                        all
                    } else {
                        format!("{first}\n{all}")
                    };
                    hint.map_or_else(
                        || message::does_not_build(&said),
                        |hint| message::does_not_build(message::with_detail(hint, &said)),
                    )
                }
            };
            Ok::<_, Error>(Err(Diagnostic::new(source.path(), why)))
        };
        let is_inverse = |inverse: &Source| Arc::ptr_eq(&inverse.folder, &source.folder);
        let key = (
            source.path(),
            purpose,
            source.standard.clone(),
            self.problem.inverse.as_ref().is_some_and(is_inverse),
        );
        self.built.try_get(key, build)?.map_err(Error::Problem)
    }

    pub fn limits(&self, helper: &Prepared) -> RunLimits {
        RunLimits::of_helper(&self.problem.rules, &helper.program)
    }

    pub(super) fn invocation(
        &self,
        helper: &Prepared,
        arguments: &[String],
        stdin: &Blob,
    ) -> Invocation {
        helper.program.invocation(
            arguments,
            stdin,
            self.limits(helper).enforced,
            HeapSize::WithinLimit,
        )
    }

    /// Runs a helper, and once more alone if the machine may be why it failed.
    pub(super) fn call(&self, invocation: &Invocation) -> Result<Outcome> {
        let outcome = self.session.sandbox.run(invocation, Exclusivity::Shared)?;
        if outcome.usage.is_disturbed() {
            self.session.sandbox.run(invocation, Exclusivity::Alone)
        } else {
            Ok(outcome)
        }
    }

    /// Notes something that is wrong with the problem, though not enough to stop the work.
    pub(super) fn warn(&self, warning: Diagnostic) {
        lock(&self.warnings).push(warning);
    }

    /// Notes something that the problem's author should know, though nothing is at fault.
    pub(super) fn remark(&self, remark: Diagnostic) {
        lock(&self.remarks).push(remark);
    }

    /// Returns the faults that were noted while the problem's programs were used.
    pub fn warnings(&self) -> Diagnostics {
        in_brief(lock(&self.warnings).clone())
    }

    pub fn remarks(&self) -> Diagnostics {
        in_brief(lock(&self.remarks).clone())
    }
}

/// Returns each note once. One fault of a program puts many tests in doubt, and the first few show it well enough.
fn in_brief(mut notes: Diagnostics) -> Diagnostics {
    notes.sort();
    notes.dedup();
    let brief = |same: &[Diagnostic]| {
        let more = same.len().saturating_sub(MOST_WARNINGS);
        let rest =
            (more > 0).then(|| Diagnostic::new(&same[0].path, message::warnings_omitted(more)));
        same.iter()
            .take(MOST_WARNINGS)
            .cloned()
            .chain(rest)
            .collect::<Vec<_>>()
    };
    notes
        .chunk_by(|a, b| a.path == b.path)
        .flat_map(brief)
        .collect()
}
