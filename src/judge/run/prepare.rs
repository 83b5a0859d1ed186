//! The first step: makes a source ready to run on a problem.

use std::path::PathBuf;
use std::sync::Arc;

use super::calls;
use crate::cache::Key;
use crate::course::language::{EXECUTABLE, Family, Language};
use crate::course::{LIBRARIES, Problem, Source, Start};
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Diagnostic, Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::judge::session::Session;
use crate::message::Message;
use crate::program::{Build, CompileError, Program, Role, can_call, with_included};
use crate::sandbox::Usage;
use crate::source::syntax::tokens;
use crate::text::names;
use crate::text::units::show_size;
use crate::{message, source};

/// What a program is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// It is to get a verdict.
    Submission,
    /// It solves the problem in order to give the answers.
    Reference,
    /// It is a generator, a validator, a checker or the like.
    Helper,
    /// It is a solution that is run with the language's sanitizers.
    Suspect,
}

/// A program that is built, with all that it needs beside a test.
pub struct Prepared {
    pub program: Arc<Program>,
    /// Its main file's name and path, for messages.
    pub name: String,
    pub path: PathBuf,
    /// The problem's data files, which it finds in its working folder.
    pub data: Vec<(String, Blob)>,
    /// A key that covers the program and its data.
    pub key: Key,
}

pub enum Preparation {
    Ready(Prepared),
    /// The source is at fault, and the compiler has been seen to work.
    Rejected(CompileError),
    /// A tool of this name is not installed.
    MissingTool(String),
}

/// Builds `source`. A solution is first held to the problem's rules and joined by the problem's files.
pub fn prepare(
    session: &Session,
    problem: &Problem,
    source: &Source,
    purpose: Purpose,
) -> Result<Preparation> {
    if purpose == Purpose::Submission
        && let Some(why) = broken_rule(problem, source)?
    {
        return Ok(Preparation::Rejected(CompileError::Stopped(why)));
    }
    let included = if purpose == Purpose::Helper {
        Vec::new()
    } else {
        included_files(problem, source)?
    };
    let languages = &session.course.languages;
    let language = languages.named(&source.language);
    let (name, path, mut source) = (source.name.clone(), source.path(), source.clone());
    if let Some((function, language)) = problem
        .rules
        .call
        .as_ref()
        .zip(language)
        .filter(|_| purpose != Purpose::Helper)
    {
        match start_by_call(&source, language, function) {
            Ok(start) => source.start = start,
            // A reference may be a whole program that reads the arguments and prints the value.
            Err(_) if purpose != Purpose::Submission || is_reference(problem, &source) => {}
            Err(None) => {
                return Ok(Preparation::Rejected(CompileError::Stopped(calls::lacks(
                    function, problem,
                ))));
            }
            Err(Some(skip)) => return Err(Error::Submission(skip)),
        }
    }
    let is_code = |name: &str| {
        languages.of_file(name).is_some() || LIBRARIES.contains(&names::split_ending(name).1)
    };
    if let Some(language) = language.filter(|_| included.iter().any(|(name, _)| is_code(name))) {
        source = with_included(&source, language, &included, &problem.id);
    }
    // Messages use the member's name for their file, unless the problem's own has replaced it.
    let name = if included
        .iter()
        .any(|(theirs, _)| theirs == names::file_name(&name))
    {
        source.name.clone()
    } else {
        name
    };
    let role = match purpose {
        Purpose::Submission => Role::Submission,
        Purpose::Reference | Purpose::Helper => Role::Author,
        Purpose::Suspect => Role::Suspect,
    };
    Ok(match session.builder.build(&source, &name, role)? {
        Build::Ready(program) => {
            let data: Vec<_> = included
                .into_iter()
                .filter(|(name, _)| languages.of_file(name).is_none())
                .collect();
            let key = Key::of(&(program.key, Key::of_files(&data)?));
            Preparation::Ready(Prepared {
                program,
                name,
                path,
                data,
                key,
            })
        }
        Build::Failed(error) => {
            language.map_or(Ok(()), |language| {
                session.self_tests.check_compiler(language)
            })?;
            Preparation::Rejected(error)
        }
        Build::Missing(tool) => Preparation::MissingTool(tool),
    })
}

/// Returns how a source is started where a `function` is to be called. If it cannot be, that is the language's fault
/// where there is a reason for skipping it, and else it lacks the function.
fn start_by_call(
    source: &Source,
    language: &Language,
    function: &str,
) -> Result<Start, Option<Skip>> {
    if !can_call(language) {
        return Err(Some(
            SkipCode::UnsupportedLanguage.because(message::cannot_call(&language.title)),
        ));
    }
    let text = text_file::read(source.content()).unwrap_or_default();
    // A script may get the function in ways that no reading shows.
    let may_have_it = || {
        language.family != Family::Java
            && language.family != Family::C
            && tokens::of(&text, language.family).contains(&function)
    };
    let has_it = source::defines(&text, language.family, function) != Some(false) || may_have_it();
    if has_it {
        Ok(Start::Call(function.to_owned()))
    } else {
        Err(None)
    }
}

fn is_reference(problem: &Problem, source: &Source) -> bool {
    problem
        .references
        .iter()
        .any(|reference| reference.path() == source.path())
}

fn broken_rule(problem: &Problem, source: &Source) -> Result<Option<Message>> {
    let rules = &problem.rules;
    if source.language == EXECUTABLE {
        return Ok(None);
    }
    if !rules.languages.is_empty() && !rules.languages.contains(&source.language) {
        return Ok(Some(message::language_not_taken(
            rules.languages.join(", "),
        )));
    }
    let Some(limit) = rules.code_limit else {
        return Ok(None);
    };
    let size: Result<u64, _> = source
        .whole_files()
        .iter()
        .map(|(_, content)| content.len())
        .sum();
    let size = size.map_err(|error| Error::Submission(Skip::unreadable(error)))?;
    Ok((size > limit).then(|| message::source_too_long(show_size(size), show_size(limit))))
}

fn included_files(problem: &Problem, source: &Source) -> Result<Vec<(String, Blob)>> {
    let pin = |(name, content): &(String, Blob)| match content.pinned() {
        Ok(content) => Ok((name.clone(), content)),
        Err(error) => Err(Error::Problem(Diagnostic::unreadable(
            &problem.folder,
            error,
        ))),
    };
    problem
        .included_for(&source.language)
        .iter()
        .map(pin)
        .collect()
}

impl Prepared {
    /// Returns whether it has no runtime to start, so that one more run costs next to nothing.
    pub fn starts_at_once(&self) -> bool {
        self.program
            .language
            .as_ref()
            .is_none_or(|language| !language.has_runtime())
    }

    /// Returns what a run wrote to standard error, in terms of the file that its author knows.
    pub fn messages(&self, usage: &Usage) -> String {
        if usage.stderr.is_empty() {
            String::new()
        } else {
            self.program
                .plain_messages(&usage.stderr_text(), &self.name)
        }
    }
}
