//! Decides how a source is built, and builds each distinct one once.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::build_log::BuildLog;
use super::context::BuildContext;
use super::languages::java_batch::JavaBatch;
use super::languages::precompiled_headers::PrecompiledHeaders;
use super::languages::{cargo, go_library};
use super::local_files::LocalFiles;
use super::recipe::{Recipe, Role};
use super::runnable::{Build, Program};
use super::store::{CompileError, Compiled, StoredBuild};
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
    headers: PrecompiledHeaders,
    log: BuildLog<'a>,
}

impl<'a> Builder<'a> {
    pub fn new(course: &'a Course, sandbox: &'a Sandbox, cache: &'a Cache) -> Self {
        Self {
            context: BuildContext::new(course, sandbox, cache),
            java_batch: JavaBatch::default(),
            headers: PrecompiledHeaders::default(),
            log: BuildLog::new(&course.root),
        }
    }

    /// Announces the submissions that will be built, so that work can be shared among them.
    pub fn expect(&self, sources: impl Iterator<Item = Source>) {
        for source in sources {
            if let Some(language) = self.context.course.languages.named(&source.language) {
                self.java_batch.expect(&source, language);
                self.headers.expect(&source, language);
            }
        }
    }

    /// Announces that this and later commands will build the programs of one problem after another,
    /// as happens with a catalogue.
    pub fn expect_many_problems(&self) {
        self.headers.expect_many_problems();
    }

    /// Returns the tools that a language names, or the name of the first that is missing.
    pub fn toolchain(&self, language: &Language) -> Result<Toolchain, String> {
        self.context.toolchain(language)
    }

    /// Builds a source. The compiler's messages call its file `name`.
    pub fn build(&self, source: &Source, name: &str, role: Role) -> Result<Build> {
        let start = Instant::now();
        let build = match self.context.course.languages.named(&source.language) {
            Some(language) => self.build_in(language, source, name, role)?,
            None if source.language == SCRIPTED => scripted::build(&self.context, source, role)?,
            None => executable::build(&self.context, source, role)?,
        };

        self.log.record(source, role, &build, start.elapsed());
        Ok(build)
    }

    fn build_in(
        &self,
        language: &Arc<Language>,
        source: &Source,
        name: &str,
        role: Role,
    ) -> Result<Build> {
        let units = drivers::units(source, language, role.max_source_size())
            .map_err(|skip| role.blame(source, skip))?;
        let mut unit = &units.first;
        if let Some(program) = built_in::find(unit, language, &source.name)? {
            return Ok(Build::Ready(Arc::new(program)));
        }

        let tools = match self.toolchain(language) {
            Ok(tools) => tools,
            Err(missing) => return Ok(Build::Missing(missing)),
        };
        let recipe = Recipe {
            language,
            tools: &tools,
            role,
            standard: "",
            level: self.context.sandbox.level(),
        };
        let asked_standard = source.standard.as_deref().or(unit.standard.as_deref());

        let mut failures = Vec::new();
        let mut built = self.try_standards(recipe, unit, asked_standard, &mut failures)?;
        if let Err(CompileError::Refused(_)) = built
            && let Some(fallback) = &units.fallback
        {
            unit = fallback;
            built = self.try_standards(recipe, unit, asked_standard, &mut failures)?;
        }

        match built {
            Ok(program) => {
                for key in failures {
                    self.context.store.keep_failure(key)?;
                }
                Ok(Build::Ready(Arc::new(program)))
            }
            Err(CompileError::Refused(messages)) => {
                if let Some(compiler) = drivers::leetcode::missing_compiler(unit, &messages) {
                    return Ok(Build::Missing(compiler.to_owned()));
                }
                let messages = unit::restore_file_name(&messages, &unit.member_file, name);
                Ok(Build::Failed(CompileError::Refused(messages)))
            }
            Err(stopped) => Ok(Build::Failed(stopped)),
        }
    }

    /// Compiles a source now, whatever the cache holds, and returns why it fails if it does.
    pub fn try_compiler(
        &self,
        source: &Source,
        language: &Arc<Language>,
    ) -> Result<Option<CompileError>> {
        let Ok(tools) = self.toolchain(language) else {
            return Ok(None);
        };
        if language.build.is_empty() {
            return Ok(None);
        }

        let role = Role::Submission;
        let unit = Unit::read(source, language, role.max_source_size())
            .map_err(|skip| role.blame(source, skip))?;
        let sandbox = self.context.sandbox;
        let recipe = Recipe {
            language,
            tools: &tools,
            role,
            standard: language.standards.first().map_or("", String::as_str),
            level: sandbox.level(),
        };

        let folder = self.context.cache.scratch_folder()?;
        let command = go_library::add_to(recipe.build_command(&unit), &self.context, recipe)?;
        compiler::compile(sandbox, language, &command, unit.files(), folder.path())
    }

    /// Tries the standard that was `asked` for, and then the language's own. If none accepts the
    /// unit, the error is that of the first. The key of each failed build is added to `failures`.
    fn try_standards(
        &self,
        recipe: Recipe,
        unit: &Unit,
        asked: Option<&str>,
        failures: &mut Vec<Key>,
    ) -> Result<Compiled<Program>> {
        let mut standards: Vec<&str> = recipe
            .language
            .standards
            .iter()
            .map(String::as_str)
            .collect();
        if let Some(asked) = asked {
            standards.retain(|standard| *standard != asked);
            standards.insert(0, asked);
        }
        let mut standards = standards.into_iter();

        let standard = standards.next().unwrap_or("");
        let first = self.try_recipe(Recipe { standard, ..recipe }, unit, failures)?;
        if let Err(CompileError::Refused(_)) = first {
            for standard in standards {
                let built = self.try_recipe(Recipe { standard, ..recipe }, unit, failures)?;
                if built.is_ok() {
                    return Ok(built);
                }
            }
        }
        Ok(first)
    }

    fn try_recipe(
        &self,
        recipe: Recipe,
        unit: &Unit,
        failures: &mut Vec<Key>,
    ) -> Result<Compiled<Program>> {
        let key = recipe.key(unit)?;
        self.java_batch
            .build_ahead(&self.context, recipe, unit, key)?;

        let store = &self.context.store;
        let stored = if recipe.language.build.is_empty() {
            Ok(store.copy(key, &unit.files())?)
        } else {
            store.get(key, |folder| self.compile(recipe, unit, folder))?
        };
        if stored.is_err() {
            failures.push(key);
        }
        Ok(stored.map(|stored| built_program(recipe, unit, key, stored)))
    }

    fn compile(&self, recipe: Recipe, unit: &Unit, folder: &Path) -> Result<Option<CompileError>> {
        let context = &self.context;
        let (command, files) = self.headers.command_and_files(context, recipe, unit)?;
        let command = go_library::add_to(command, context, recipe)?;
        match &unit.library {
            Some(library) => cargo::compile(context, recipe, unit, library, &command, folder),
            None => compiler::compile(context.sandbox, recipe.language, &command, files, folder),
        }
    }
}

/// Returns the program whose build is `stored` under `build_key`.
fn built_program(recipe: Recipe, unit: &Unit, build_key: Key, stored: StoredBuild) -> Program {
    let language: &Language = recipe.language;
    let key = Key::of(&(build_key, language, &unit.class, &unit.member_file));
    let command = recipe.run_command(unit, &stored.folder);

    let mut all_code = unit.text_of(&unit.entry);
    for name in &unit.other_sources {
        all_code.push('\n');
        all_code.push_str(&unit.text_of(name));
    }

    Program {
        language: Some(Arc::clone(recipe.language)),
        text: unit.text_of(&unit.member_file),
        local_files: LocalFiles::in_source(&all_code, language.family),
        reopens_output: local_files::may_reopen_output(&unit.files()),
        ..Program::new(key, &unit.member_file, stored, command)
    }
}
