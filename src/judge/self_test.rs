//! Shows that a toolchain works here and now, before a failure is blamed on a program that used it.

use std::sync::Arc;
use std::time::Duration;

use super::run::crash;
use crate::course::language::Language;
use crate::course::{Folder, Source};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::program::{Build, Builder, CompileError, HeapSize, Role};
use crate::sandbox::{Breach, Exclusivity, Limits, Sandbox};
use crate::text::units::MIB;
use crate::threads::memo::Memo;
use crate::{message, text};

const TIME: Duration = Duration::from_secs(20);
const USUAL_LIMITS: Limits = Limits {
    cpu: TIME,
    wall: TIME,
    memory: 512 * MIB,
    stack: 256 * MIB,
    output: MIB,
};

/// Tries each language's program that adds two numbers, once in a command. A pass is not kept for
/// later ones, since the machine may have changed by then.
pub struct SelfTests<'a> {
    builder: &'a Builder<'a>,
    sandbox: &'a Sandbox,
    /// Why a language's compiler fails, if it does.
    compilers: Memo<String, Option<Message>>,
    /// Why a language's programs fail with that much memory and stack, if they do.
    runtimes: Memo<(String, u64, u64), Option<Message>>,
}

impl<'a> SelfTests<'a> {
    pub fn new(builder: &'a Builder<'a>, sandbox: &'a Sandbox) -> Self {
        Self {
            builder,
            sandbox,
            compilers: Memo::default(),
            runtimes: Memo::default(),
        }
    }

    /// Fails with the machine's error unless the language's compiler takes a correct program.
    pub fn check_compiler(&self, language: &Arc<Language>) -> Result<()> {
        let flaw = self
            .compilers
            .try_get(language.name.clone(), || self.compiler_flaw(language))?;
        self.verdict_on(language, flaw)
    }

    /// Fails with the machine's error unless a correct program runs with the memory and stack of `limits`.
    pub fn check_runtime(&self, language: &Language, limits: &Limits) -> Result<()> {
        let limits = Limits {
            memory: limits.memory,
            stack: limits.stack,
            ..USUAL_LIMITS
        };
        let key = (language.name.clone(), limits.memory, limits.stack);
        self.verdict_on(
            language,
            self.runtimes.try_get(key, || {
                self.runtime_flaw(language, &language.self_test, limits)
            })?,
        )
    }

    /// Returns why the language does not work here, if it does not.
    pub fn flaw(&self, language: &Arc<Language>) -> Result<Option<Message>> {
        let tests: [&dyn Fn() -> _; 3] = [
            &|| self.runtime_flaw(language, &language.self_test, USUAL_LIMITS),
            &|| self.compiler_flaw(language),
            &|| self.runtime_flaw(language, &language.typical_program(), USUAL_LIMITS),
        ];
        match tests.iter().find_map(|test| test().transpose()).transpose() {
            Err(Error::Machine(why)) => Ok(Some(why)),
            other => Ok(other?.map(|why| self.sandbox.ceilings().explaining(why))),
        }
    }

    fn verdict_on(&self, language: &Language, flaw: Option<Message>) -> Result<()> {
        let Some(flaw) = flaw else { return Ok(()) };
        let tools = self.builder.toolchain(language).unwrap_or_default();
        let tool = tools.0.first().map_or_else(
            || language.name.clone(),
            |tool| tool.path.display().to_string(),
        );
        let broken = message::broken_toolchain(tool, &language.title, &language.name, flaw);
        Err(Error::Machine(self.sandbox.ceilings().explaining(broken)))
    }

    fn compiler_flaw(&self, language: &Arc<Language>) -> Result<Option<Message>> {
        let Some(source) = source_of(language, &language.self_test) else {
            return Ok(None);
        };
        Ok(self
            .builder
            .try_compiler(&source, language)?
            .map(compile_flaw))
    }

    fn runtime_flaw(
        &self,
        language: &Language,
        text: &Option<String>,
        limits: Limits,
    ) -> Result<Option<Message>> {
        let Some(source) = source_of(language, text) else {
            return Ok(None);
        };
        let program = match self
            .builder
            .build(&source, &source.name, Role::Submission)?
        {
            Build::Ready(program) => program,
            Build::Missing(tool) => return Ok(Some(message::not_installed(tool))),
            Build::Failed(error) => return Ok(Some(compile_flaw(error))),
        };
        let invocation = program.invocation(
            &[],
            &"20 22\n".to_owned().into(),
            limits,
            HeapSize::WithinLimit,
        );
        let outcome = self.sandbox.run(&invocation, Exclusivity::Shared)?;
        let printed = String::from_utf8_lossy(&outcome.stdout.head(200)?).into_owned();
        // The memory is a problem's, and may be too little for any program.
        if outcome.usage.breach == Some(Breach::Memory) {
            return Ok(None);
        }
        if outcome.usage.succeeded() {
            return Ok((printed.trim() != "42").then(|| message::wrong_sum(printed.trim())));
        }
        let said = text::clip(&(outcome.usage.stderr_text() + &printed), 3, 200);
        Ok(Some(message::with_detail(
            crash::meaning(outcome.usage.end),
            said.replace('\n', " / "),
        )))
    }
}

fn source_of(language: &Language, text: &Option<String>) -> Option<Source> {
    let name = format!("self_test.{}", language.extensions[0]);
    let files = [(name.clone(), text.clone()?.into())].into();
    Some(Source::new(
        &Arc::new(Folder {
            files,
            ..Folder::default()
        }),
        &name,
        &language.name,
    ))
}

fn compile_flaw(error: CompileError) -> Message {
    match error {
        CompileError::Refused(messages) if messages.trim().is_empty() => {
            message::compiler_is_silent()
        }
        CompileError::Refused(messages) => {
            message::tool_said(text::clip(messages.trim(), 4, 200).replace('\n', " / "))
        }
        CompileError::Stopped(why) => why,
    }
}
