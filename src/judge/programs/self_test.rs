//! Checks that a toolchain works, before a failure is blamed on a program that used it.
//!
//! Each language has a small program that adds two numbers. It is tried once in a command. A pass
//! is not cached for later commands, since the machine may have changed by then.

use std::sync::Arc;
use std::time::Duration;

use crate::course::language::Language;
use crate::course::{Folder, Source};
use crate::error::{Error, Result};
use crate::judge::diagnosis::crash;
use crate::message::{self, Message};
use crate::program::{Build, Builder, CompileError, HeapSize, Role};
use crate::sandbox::{Breach, Exclusivity, Limits, Sandbox};
use crate::text;
use crate::text::units::MIB;
use crate::threads::memo::Memo;

const INPUT: &str = "20 22\n";
const ANSWER: &str = "42";
const TIME_LIMIT: Duration = Duration::from_secs(20);
const DEFAULT_LIMITS: Limits = Limits {
    cpu: TIME_LIMIT,
    wall: TIME_LIMIT,
    memory: 512 * MIB,
    stack: 256 * MIB,
    output: MIB,
    needs_peak_memory: true,
};

pub struct SelfTests<'a> {
    builder: &'a Builder<'a>,
    sandbox: &'a Sandbox,
    /// Why each language's compiler fails, if it does.
    compiler_faults: Memo<String, Option<Message>>,
    /// Why programs fail to run, if they do, by language, memory limit and stack limit.
    runtime_faults: Memo<(String, u64, u64), Option<Message>>,
}

impl<'a> SelfTests<'a> {
    pub fn new(builder: &'a Builder<'a>, sandbox: &'a Sandbox) -> Self {
        Self {
            builder,
            sandbox,
            compiler_faults: Memo::default(),
            runtime_faults: Memo::default(),
        }
    }

    /// Fails with the machine's error unless the language's compiler takes a correct program.
    pub fn check_compiler(&self, language: &Arc<Language>) -> Result<()> {
        let fault = self
            .compiler_faults
            .try_get(language.name.clone(), || self.try_compiling(language))?;
        match fault {
            Some(why) => Err(self.broken_toolchain(language, why)),
            None => Ok(()),
        }
    }

    /// Fails with the machine's error unless a correct program runs with the memory and the stack
    /// of `limits`.
    pub fn check_runtime(&self, language: &Language, limits: &Limits) -> Result<()> {
        let limits = Limits {
            memory: limits.memory,
            stack: limits.stack,
            ..DEFAULT_LIMITS
        };
        let key = (language.name.clone(), limits.memory, limits.stack);
        let code = language.self_test.as_deref();
        match self
            .runtime_faults
            .try_get(key, || self.try_running(language, code, limits))?
        {
            Some(why) => Err(self.broken_toolchain(language, why)),
            None => Ok(()),
        }
    }

    /// Tries everything, as `doctor` does, and returns why the language does not work here.
    pub fn find_fault(&self, language: &Arc<Language>) -> Result<Option<Message>> {
        match self.try_everything(language) {
            Ok(fault) => Ok(fault.map(|why| self.sandbox.ulimits().explaining(why))),
            Err(Error::Machine(why)) => Ok(Some(why)),
            Err(other) => Err(other),
        }
    }

    fn try_everything(&self, language: &Arc<Language>) -> Result<Option<Message>> {
        if let Some(why) =
            self.try_running(language, language.self_test.as_deref(), DEFAULT_LIMITS)?
        {
            return Ok(Some(why));
        }
        if let Some(why) = self.try_compiling(language)? {
            return Ok(Some(why));
        }
        self.try_running(
            language,
            language.typical_program().as_deref(),
            DEFAULT_LIMITS,
        )
    }

    fn broken_toolchain(&self, language: &Language, why: Message) -> Error {
        let tools = self.builder.toolchain(language).unwrap_or_default();
        let tool = match tools.0.first() {
            Some(tool) => tool.path.display().to_string(),
            None => language.name.clone(),
        };
        let why = message::broken_toolchain(tool, &language.title, &language.name, why);
        Error::Machine(self.sandbox.ulimits().explaining(why))
    }

    /// Compiles the language's self-test without the cache, and returns what went wrong.
    fn try_compiling(&self, language: &Arc<Language>) -> Result<Option<Message>> {
        let Some(code) = &language.self_test else {
            return Ok(None);
        };
        let error = self
            .builder
            .try_compiler(&source_of(language, code), language)?;
        Ok(error.map(describe_compile_error))
    }

    /// Builds and runs a program that adds two numbers, and returns what went wrong.
    fn try_running(
        &self,
        language: &Language,
        code: Option<&str>,
        limits: Limits,
    ) -> Result<Option<Message>> {
        let Some(code) = code else { return Ok(None) };
        let source = source_of(language, code);
        let program = match self
            .builder
            .build(&source, &source.name, Role::Submission)?
        {
            Build::Ready(program) => program,
            Build::Missing(tool) => return Ok(Some(message::not_installed(tool))),
            Build::Failed(error) => return Ok(Some(describe_compile_error(error))),
        };

        let invocation =
            program.invocation(&[], &INPUT.to_owned().into(), limits, HeapSize::WithinLimit);
        let outcome = self.sandbox.run(&invocation, Exclusivity::Shared)?;
        let printed = String::from_utf8_lossy(&outcome.stdout.head(200)?).into_owned();
        // The memory limit is a problem's, and may be too low for any program.
        if outcome.usage.breach == Some(Breach::Memory) {
            return Ok(None);
        }
        if !outcome.usage.succeeded() {
            let output = outcome.usage.stderr_text() + &printed;
            let output = text::clip(&output, 3, 200).replace('\n', " / ");
            return Ok(Some(message::with_detail(
                crash::describe_end(outcome.usage.end),
                output,
            )));
        }
        if printed.trim() != ANSWER {
            return Ok(Some(message::wrong_sum(printed.trim())));
        }
        Ok(None)
    }
}

fn source_of(language: &Language, code: &str) -> Source {
    let name = format!("self_test.{}", language.extensions[0]);
    let files = [(name.clone(), code.to_owned().into())].into();
    let folder = Arc::new(Folder {
        files,
        ..Folder::default()
    });
    Source::new(&folder, &name, &language.name)
}

fn describe_compile_error(error: CompileError) -> Message {
    match error {
        CompileError::Refused(output) if output.trim().is_empty() => message::compiler_is_silent(),
        CompileError::Refused(output) => {
            message::tool_said(text::clip(output.trim(), 4, 200).replace('\n', " / "))
        }
        CompileError::Stopped(why) | CompileError::StoppedAt(_, why) => why,
    }
}
