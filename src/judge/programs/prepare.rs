//! Makes a source ready to run on a problem.

use std::path::PathBuf;
use std::sync::Arc;

use super::binding::Binding;
use super::source_rules::first_breach;
use crate::cache::Key;
use crate::course::language::{Family, Language};
use crate::course::{LIBRARIES, Problem, Source, Start};
use crate::error::skip::SkipCode;
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::judge::diagnosis::calls;
use crate::judge::session::Session;
use crate::message;
use crate::program::{Build, CompileError, Program, Role, with_included};
use crate::sandbox::Usage;
use crate::source;
use crate::source::syntax::tokens;
use crate::text::names;

/// What a program is built for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// It is to get a verdict.
    Submission,
    /// It solves the problem in order to give the answers.
    Reference,
    /// It is a generator, a validator, a checker or the like.
    Helper,
    /// It is a solution that is run with the language's sanitizers.
    Sanitized,
}

/// A program that is built, with all that it needs beside a test.
pub struct Prepared {
    pub program: Arc<Program>,
    /// Its main file's name, for messages.
    pub name: String,
    pub path: PathBuf,
    /// The problem's data files, which it finds in its working folder.
    pub data: Vec<(String, Blob)>,
    /// How its function gets a test's arguments, if it is one.
    pub binding: Option<Binding>,
    /// A key that covers the program, its data and its binding.
    pub key: Key,
}

impl Prepared {
    /// Returns whether it has no interpreter or virtual machine to start, so that a run is cheap.
    pub fn is_native(&self) -> bool {
        self.language()
            .is_none_or(|language| !language.has_runtime())
    }

    pub fn language(&self) -> Option<&Language> {
        self.program.language.as_deref()
    }

    /// Returns a run's standard error, with the file name that the program's author knows.
    pub fn stderr_of(&self, usage: &Usage) -> String {
        if usage.stderr.is_empty() {
            return String::new();
        }
        self.program
            .plain_messages(&usage.stderr_text(), &self.name)
    }
}

pub enum Preparation {
    Ready(Prepared),
    /// The source is at fault, and the compiler has been seen to work.
    Rejected(CompileError),
    /// A tool of this name is not installed.
    MissingTool(String),
}

/// Builds `source`. A submission must first keep the problem's rules, and any solution is built
/// together with the files that the problem includes.
pub fn prepare(
    session: &Session,
    problem: &Problem,
    source: &Source,
    purpose: Purpose,
) -> Result<Preparation> {
    let languages = &session.course.languages;
    let language = languages.named(&source.language);
    if purpose == Purpose::Submission
        && let Some(breach) = first_breach(problem, source, language.map(Arc::as_ref))?
    {
        return Ok(Preparation::Rejected(breach));
    }
    let included = match purpose {
        Purpose::Helper => Vec::new(),
        _ => included_files(problem, source)?,
    };

    let mut built_source = source.clone();
    let mut binding = None;
    if purpose != Purpose::Helper
        && let Some(call) = &problem.rules.call
        && let Some(language) = language
    {
        let own_binding = Binding::of(problem, call, source, languages);
        let function = &own_binding.function;
        if language.can_be_called() && may_define(source, language, function) {
            built_source.start = Start::Call(function.clone());
            binding = Some(own_binding);
        } else if purpose == Purpose::Submission && !problem.has_reference(source) {
            // Only a reference may be a whole program that reads the arguments and prints the value.
            return refuse_without_function(problem, language, function);
        }
    }

    let is_code = |name: &str| {
        languages.of_file(name).is_some() || LIBRARIES.contains(&names::split_ending(name).1)
    };
    if let Some(language) = language
        && included.iter().any(|(name, _)| is_code(name))
    {
        built_source = with_included(&built_source, language, &included, &problem.id);
    }

    // Messages use the member's name for their file, unless an included file has replaced it.
    let own_name = names::file_name(&source.name);
    let is_replaced = included.iter().any(|(name, _)| name == own_name);
    let name = if is_replaced {
        &built_source.name
    } else {
        &source.name
    };

    let role = match purpose {
        Purpose::Submission => Role::Submission,
        Purpose::Reference | Purpose::Helper => Role::Author,
        Purpose::Sanitized => Role::Suspect,
    };
    match session.builder.build(&built_source, name, role)? {
        Build::Ready(program) => {
            let mut data = included;
            data.retain(|(name, _)| languages.of_file(name).is_none());
            let key = Key::of(&(program.key, Key::of_files(&data)?, &binding));
            Ok(Preparation::Ready(Prepared {
                program,
                name: name.clone(),
                path: source.path(),
                data,
                binding,
                key,
            }))
        }
        Build::Failed(error) => {
            if let Some(language) = language {
                session.self_tests.check_compiler(language)?;
            }
            Ok(Preparation::Rejected(error))
        }
        Build::Missing(tool) => Ok(Preparation::MissingTool(tool)),
    }
}

/// Returns false only if the source certainly lacks the function.
fn may_define(source: &Source, language: &Language, function: &str) -> bool {
    let text = text_file::read(source.content()).unwrap_or_default();
    if source::defines(&text, language.family, function) != Some(false) {
        return true;
    }
    // A script may import or assign the function, so any mention of its name is enough.
    let is_script = !matches!(language.family, Family::Java | Family::C);
    is_script && tokens::of(&text, language.family).contains(&function)
}

/// Refuses a submission whose function cannot be called. A missing function is a compile error,
/// while a language that has no driver is not the member's fault.
fn refuse_without_function(
    problem: &Problem,
    language: &Language,
    function: &str,
) -> Result<Preparation> {
    if !language.can_be_called() {
        let why = message::cannot_call(&language.title);
        return Err(Error::Submission(
            SkipCode::UnsupportedLanguage.because(why),
        ));
    }
    let why = calls::missing_function(function, problem);
    Ok(Preparation::Rejected(CompileError::Stopped(why)))
}

fn included_files(problem: &Problem, source: &Source) -> Result<Vec<(String, Blob)>> {
    let mut files = Vec::new();
    for (name, content) in problem.included_for(&source.language) {
        let content = content
            .pinned()
            .map_err(|error| Error::Problem(Diagnostic::unreadable(&problem.folder, error)))?;
        files.push((name.clone(), content));
    }
    Ok(files)
}
