//! Decides how a source is built, and builds each distinct one once.

use std::path::Path;
use std::sync::Arc;

use super::context::BuildContext;
use super::languages::java_batch::JavaBatch;
use super::languages::precompiled_headers::Headers;
use super::languages::{cargo, go_library};
use super::local_files::LocalFiles;
use super::recipe::{Recipe, Role};
use super::runnable::{Build, Program};
use super::store::CompileError;
use super::toolchain::Toolchain;
use super::unit::Unit;
use super::{built_in, compiler, drivers, executable, local_files, scripted, unit};
use crate::cache::{Cache, Key};
use crate::course::language::{Language, SCRIPTED};
use crate::course::{Course, Source};
use crate::error::Result;
use crate::sandbox::Sandbox;

pub struct Builder<'a> {
    context: BuildContext<'a>,
    java_batch: JavaBatch,
    headers: Headers,
}

impl<'a> Builder<'a> {
    pub fn new(course: &'a Course, sandbox: &'a Sandbox, cache: &'a Cache) -> Self {
        let context = BuildContext::new(course, sandbox, cache);
        Self {
            context,
            java_batch: JavaBatch::default(),
            headers: Headers::default(),
        }
    }

    /// Says which submissions are coming, so that work can be shared among them.
    pub fn expect(&self, sources: impl Iterator<Item = Source>) {
        for source in sources {
            let Some(language) = self.context.course.languages.named(&source.language) else {
                continue;
            };
            self.java_batch.expect(&source, language);
            self.headers.expect(&source, language);
        }
    }

    /// Says that this and later commands will build the programs of one problem after another, as with a catalogue.
    pub fn expect_many_problems(&self) {
        self.headers.expect_many_problems();
    }

    /// Returns the tools that a language names, or the name of the first that is missing.
    pub fn toolchain(&self, language: &Language) -> Result<Toolchain, String> {
        self.context.toolchain(language)
    }

    /// Builds a source. Messages call its file `name`.
    pub fn build(&self, source: &Source, name: &str, role: Role) -> Result<Build> {
        let Some(language) = self.context.course.languages.named(&source.language) else {
            let build = if source.language == SCRIPTED {
                scripted::build
            } else {
                executable::adopt
            };
            return build(&self.context, source, role);
        };
        let units = drivers::units(source, language, role.most_source())
            .map_err(|skip| role.blame(source, skip))?;
        let (mut unit, more) = (&units[0], units.get(1));
        if let Some(program) = built_in::standing_in_for(unit, language, &source.name)? {
            return Ok(Build::Ready(Arc::new(program)));
        }
        let tools = &match self.toolchain(language) {
            Ok(tools) => tools,
            Err(missing) => return Ok(Build::Missing(missing)),
        };
        let recipe = Recipe {
            language,
            tools,
            role,
            standard: "",
            level: self.context.sandbox.level(),
        };
        let mut failures = Vec::new();
        let asked = source.standard.as_ref().or(unit.standard.as_ref());
        let mut built = self.in_any_standard(recipe, unit, asked, &mut failures)?;
        if let Some(more) = more.filter(|_| matches!(built, Err(CompileError::Refused(_)))) {
            (unit, built) = (
                more,
                self.in_any_standard(recipe, more, asked, &mut failures)?,
            );
        }
        match built {
            Ok(program) => {
                failures
                    .into_iter()
                    .try_for_each(|key| self.context.store.keep_failure(key))?;
                Ok(Build::Ready(Arc::new(program)))
            }
            Err(CompileError::Refused(messages)) => Ok(Build::Failed(CompileError::Refused(
                unit::rename_entry(&messages, &unit.own, name),
            ))),
            Err(stopped) => Ok(Build::Failed(stopped)),
        }
    }

    /// Compiles a source now, whatever the cache holds, and returns why it fails if it does.
    pub fn try_compiler(
        &self,
        source: &Source,
        language: &Arc<Language>,
    ) -> Result<Option<CompileError>> {
        let (role, level) = (Role::Submission, self.context.sandbox.level());
        let Some(tools) = &self
            .toolchain(language)
            .ok()
            .filter(|_| !language.build.is_empty())
        else {
            return Ok(None);
        };
        let unit = Unit::read(source, language, role.most_source())
            .map_err(|skip| role.blame(source, skip))?;
        let recipe = Recipe {
            language,
            tools,
            role,
            standard: language.standards.first().map_or("", String::as_str),
            level,
        };
        let folder = self.context.cache.scratch_folder()?;
        let command = go_library::lend(&self.context, recipe, recipe.build_command(&unit))?;
        compiler::compile(
            self.context.sandbox,
            language,
            &command,
            unit.files(),
            folder.path(),
        )
    }

    /// Tries the standard that was `asked` for, then the language's own, and adds the key of each
    /// failure to `failures`. If none takes the unit, the messages are those of the first.
    fn in_any_standard(
        &self,
        recipe: Recipe,
        unit: &Unit,
        asked: Option<&String>,
        failures: &mut Vec<Key>,
    ) -> Result<Result<Program, CompileError>> {
        let others = recipe
            .language
            .standards
            .iter()
            .filter(|standard| Some(*standard) != asked);
        let mut standards = asked.into_iter().chain(others).map(String::as_str);
        let first = self.attempt(
            Recipe {
                standard: standards.next().unwrap_or(""),
                ..recipe
            },
            unit,
            failures,
        )?;
        if matches!(first, Err(CompileError::Refused(_))) {
            for standard in standards {
                if let ready @ Ok(_) =
                    self.attempt(Recipe { standard, ..recipe }, unit, failures)?
                {
                    return Ok(ready);
                }
            }
        }
        Ok(first)
    }

    fn attempt(
        &self,
        recipe: Recipe,
        unit: &Unit,
        failures: &mut Vec<Key>,
    ) -> Result<Result<Program, CompileError>> {
        let (context, language, key) = (&self.context, recipe.language, recipe.key(unit)?);
        self.java_batch.build_ahead(context, recipe, unit, key)?;
        let compile = |folder: &Path| {
            let (command, files) = self.headers.build_of(context, recipe, unit)?;
            let command = go_library::lend(context, recipe, command)?;
            match &unit.library {
                Some((_, root)) => cargo::compile(context, recipe, (unit, root), &command, folder),
                None => compiler::compile(context.sandbox, language, &command, files, folder),
            }
        };
        let stored = if language.build.is_empty() {
            Ok(context.store.copy(key, &unit.files())?)
        } else {
            context.store.get(key, compile)?
        };
        let folder = match stored {
            Ok(folder) => folder,
            Err(error) => {
                failures.push(key);
                return Ok(Err(error));
            }
        };
        let command = recipe.run_command(unit, &folder);
        let sources = [&unit.entry]
            .into_iter()
            .chain(&unit.compiled_too)
            .map(|name| unit.text_of(name));
        Ok(Ok(Program {
            language: Some(Arc::clone(language)),
            text: unit.text_of(&unit.own),
            local_files: LocalFiles::in_source(&sources.collect::<Vec<_>>().join("\n")),
            reopens_output: local_files::reopen_output(&unit.files()),
            ..Program::new(
                Key::of(&(key, &**language, &unit.class, &unit.own)),
                &unit.own,
                folder,
                command,
            )
        }))
    }
}
