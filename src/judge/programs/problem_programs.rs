//! Builds and calls a problem's own programs: its references, and its helpers, which are the
//! generators, validators, checkers, interactor and `explain` program.

use std::path::PathBuf;
use std::sync::Arc;

use super::prepare::{Preparation, Prepared, Purpose, prepare};
use crate::cache::Key;
use crate::course::{Problem, Source};
use crate::error::{Diagnostic, Error, Result, catch_problem};
use crate::files::blob::Blob;
use crate::judge::diagnosis::{crash, hints};
use crate::judge::run::limits::RunLimits;
use crate::judge::session::Session;
use crate::message::{self, Message};
use crate::program::{CompileError, HeapSize};
use crate::sandbox::{Exclusivity, Invocation, Outcome};
use crate::text;
use crate::threads::memo::Memo;

/// A problem with its programs, each of which is built when it is first needed. If one does not
/// build, that is the problem's fault.
pub struct ProblemPrograms<'a> {
    pub session: &'a Session<'a>,
    pub problem: &'a Problem,
    built: Memo<BuildId, Result<Arc<Prepared>, Diagnostic>>,
}

/// Tells the builds of one problem apart. One file may be built in several ways.
#[derive(PartialEq, Eq, Hash)]
struct BuildId {
    path: PathBuf,
    purpose: Purpose,
    standard: Option<String>,
    /// Whether it is the validator with the header that runs it backwards.
    is_reversible: bool,
}

impl<'a> ProblemPrograms<'a> {
    pub fn new(session: &'a Session<'a>, problem: &'a Problem) -> Self {
        Self {
            session,
            problem,
            built: Memo::default(),
        }
    }

    /// Returns a generator, a validator, a checker or the like.
    pub fn helper(&self, source: &Source) -> Result<Arc<Prepared>> {
        self.build(source, Purpose::Helper)
    }

    /// Builds some helpers, and returns their cache keys.
    pub fn helper_keys(&self, sources: &[Source]) -> Result<Vec<Key>> {
        sources
            .iter()
            .map(|source| Ok(self.helper(source)?.key))
            .collect()
    }

    pub fn reference(&self, source: &Source) -> Result<Arc<Prepared>> {
        self.build(source, Purpose::Reference)
    }

    /// Returns the first reference that can be built here.
    pub fn first_reference(&self) -> Result<Arc<Prepared>> {
        let mut faults = Vec::new();
        for source in &self.problem.references {
            match catch_problem(self.reference(source))? {
                Ok(reference) => return Ok(reference),
                Err(fault) => faults.push(fault),
            }
        }
        match faults.into_iter().next() {
            Some(fault) => Err(Error::Problem(fault)),
            None => Err(self.fault(message::no_reference())),
        }
    }

    /// Returns a solution built with its language's sanitizers, if it has any and they work here.
    pub fn sanitized(&self, source: &Source) -> Result<Option<Arc<Prepared>>> {
        let Some(language) = self.session.language_of(source) else {
            return Ok(None);
        };
        if language.sanitize.is_empty() || language.build.is_empty() {
            return Ok(None);
        }

        // From C++20 on, reading a word into too short an array truncates it, which no sanitizer
        // sees. So the language's default standards are tried before the one that the source names.
        let with_default_standard = Source {
            standard: None,
            ..source.clone()
        };
        let mut built = catch_problem(self.build(&with_default_standard, Purpose::Sanitized))?;
        if built.is_err() && source.standard.is_some() {
            built = catch_problem(self.build(source, Purpose::Sanitized))?;
        }
        Ok(built.ok())
    }

    /// Returns the limits of one of the problem's own programs.
    pub fn limits(&self, program: &Prepared) -> RunLimits {
        RunLimits::of_helper(&self.problem.rules, &program.program)
    }

    pub fn invocation(&self, helper: &Prepared, arguments: &[String], stdin: &Blob) -> Invocation {
        let limits = self.limits(helper).enforced;
        helper
            .program
            .invocation(arguments, stdin, limits, HeapSize::WithinLimit)
    }

    /// Runs a helper. If the machine disturbed the run, it runs once more with nothing beside it.
    pub fn call(&self, invocation: &Invocation) -> Result<Outcome> {
        let sandbox = self.session.sandbox;
        let outcome = sandbox.run(invocation, Exclusivity::Shared)?;
        if outcome.usage.is_disturbed() {
            return sandbox.run(invocation, Exclusivity::Alone);
        }
        Ok(outcome)
    }

    /// Returns an error that blames the problem as a whole.
    pub fn fault(&self, why: Message) -> Error {
        Error::problem(&self.problem.folder, why)
    }

    fn build(&self, source: &Source, purpose: Purpose) -> Result<Arc<Prepared>> {
        let reversible = self.problem.reversible_validator.as_ref();
        let id = BuildId {
            path: source.path(),
            purpose,
            standard: source.standard.clone(),
            is_reversible: reversible
                .is_some_and(|reversible| Arc::ptr_eq(&reversible.folder, &source.folder)),
        };
        let built = self.built.try_get(id, || {
            let why = match prepare(self.session, self.problem, source, purpose)? {
                Preparation::Ready(prepared) => return Ok(Ok(Arc::new(prepared))),
                Preparation::MissingTool(tool) => self.describe_missing_tool(source, tool),
                Preparation::Rejected(error) => self.describe_compile_error(source, error),
            };
            Ok::<_, Error>(Err(Diagnostic::new(source.path(), why)))
        })?;
        built.map_err(Error::Problem)
    }

    fn describe_missing_tool(&self, source: &Source, tool: String) -> Message {
        let why = message::missing_tool(tool);
        match self.session.language_of(source) {
            Some(language) => message::needs_language(&language.title, why),
            None => why,
        }
    }

    fn describe_compile_error(&self, source: &Source, error: CompileError) -> Message {
        let output = match error {
            CompileError::Stopped(why) | CompileError::StoppedAt(_, why) => {
                return message::does_not_build(why);
            }
            CompileError::Refused(output) => output,
        };
        let first_error = crash::first_error(&output);
        let mut shown = text::clip(output.trim(), 12, 160);
        if shown != first_error {
            shown = format!("{first_error}\n{shown}");
        }

        let language = self.session.language_of(source);
        match language.and_then(|language| hints::on_compile_error(source, language, &output)) {
            Some(hint) => message::does_not_build(message::with_detail(hint, shown)),
            None => message::does_not_build(shown),
        }
    }
}
