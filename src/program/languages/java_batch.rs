//! Compiles many Java sources in one JVM, which spends most of a lone `javac` on starting up.
//!
//! This only fills the cache ahead of time. A source that fails here for any reason is compiled
//! on its own afterwards, so its messages and its verdict are those of plain `javac`.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use crate::cache::Key;
use crate::course::Source;
use crate::course::language::Language;
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::log;
use crate::program::context::BuildContext;
use crate::program::recipe::{Recipe, Role};
use crate::program::unit::Unit;
use crate::program::{compiler, drivers};
use crate::sandbox::{Command, Exclusivity};
use crate::text::names;
use crate::threads::memo::lock;

const MAX_BATCH_SIZE: usize = 64;
/// A source of more bytes than this is left to a compiler of its own.
const MAX_SOURCE_SIZE: u64 = 256 * 1024;
/// The program that compiles a batch. It takes each source from a folder named by its index, and
/// prints the index of each that compiled.
const BATCH_FILE: &str = "Batch.java";
const BATCH_SOURCE: &[u8] = include_bytes!("Batch.java");
const MAX_STDOUT_SIZE: u64 = 4096;

/// The expected sources that no batch has looked at yet, by language.
#[derive(Default)]
pub struct JavaBatch(Mutex<HashMap<String, VecDeque<Source>>>);

impl JavaBatch {
    pub fn expect(&self, source: &Source, language: &Language) {
        if language.batch {
            lock(&self.0)
                .entry(language.name.clone())
                .or_default()
                .push_back(source.clone());
        }
    }

    /// Builds `unit`, whose key is `key`, together with the expected sources of its language that
    /// are not yet built.
    pub fn build_ahead(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        unit: &Unit,
        key: Key,
    ) -> Result<()> {
        let can_batch = recipe.language.batch && recipe.role == Role::Submission && is_flat(unit);
        if !can_batch || context.store.has(key) {
            return Ok(());
        }
        let Some(command) = batch_command(&recipe.build_command(&Unit::default())) else {
            return Ok(());
        };

        // The lock is held to the end, since whoever comes next probably finds their source done.
        let mut queues = lock(&self.0);
        if context.store.has(key) {
            return Ok(());
        }
        let queue = queues.entry(recipe.language.name.clone()).or_default();
        let mut batch = vec![(key, unit.clone())];
        fill_batch(&mut batch, queue, context, recipe)?;
        if batch.len() == 1 {
            return Ok(());
        }

        let stage = format!("compiling {} programs together", batch.len());
        let compiled = log::timed(&stage, &recipe.language.name, || {
            compile_together(context, recipe.language, &command, &batch)
        });
        match compiled {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}

/// Returns whether a unit is only source files, all in one folder.
fn is_flat(unit: &Unit) -> bool {
    unit.other_files.len() == unit.other_sources.len()
        && unit.files().iter().all(|(name, _)| !name.contains('/'))
}

/// Moves the sources that still need building from `queue` into `batch`, until that is full.
fn fill_batch(
    batch: &mut Vec<(Key, Unit)>,
    queue: &mut VecDeque<Source>,
    context: &BuildContext,
    recipe: Recipe,
) -> Result<()> {
    while batch.len() < MAX_BATCH_SIZE
        && let Some(source) = queue.pop_front()
    {
        let Ok(units) = drivers::units(&source, recipe.language, MAX_SOURCE_SIZE) else {
            continue;
        };
        if !is_flat(&units.first) {
            continue;
        }

        let key = recipe.key(&units.first)?;
        let is_in_batch = batch.iter().any(|(other, _)| *other == key);
        if !is_in_batch && !context.store.has(key) {
            batch.push((key, units.first));
        }
    }
    Ok(())
}

/// Compiles a batch, and stores each build that succeeded.
fn compile_together(
    context: &BuildContext,
    language: &Language,
    command: &Command,
    batch: &[(Key, Unit)],
) -> Result<()> {
    let mut files = Vec::new();
    for (index, (_, unit)) in batch.iter().enumerate() {
        for (name, content) in unit.files() {
            files.push((format!("{index}/{name}"), content));
        }
    }
    files.push((BATCH_FILE.to_owned(), Blob::Embedded(BATCH_SOURCE)));

    let output = context.cache.scratch_folder()?;
    let invocation = compiler::invocation(language, command, files, output.path());
    let outcome = context.sandbox.run(&invocation, Exclusivity::Shared)?;
    if !outcome.usage.succeeded() {
        return Ok(());
    }

    let stdout = outcome.stdout.head(MAX_STDOUT_SIZE)?;
    for line in String::from_utf8_lossy(&stdout).lines() {
        if let Ok(index) = line.parse::<usize>()
            && let Some((key, _)) = batch.get(index)
        {
            let _stored = context.store.get(*key, |folder| {
                fs::rename(output.path().join(line), folder)?;
                Ok(None)
            })?;
        }
    }
    Ok(())
}

/// Returns the command that compiles a batch, if it can do the same as the `javac` command `single`.
fn batch_command(single: &Command) -> Option<Command> {
    let [javac, options @ .., output_flag, output_folder, _source] = &single.arguments[..] else {
        return None;
    };
    let takes_a_path =
        |option: &String| option.contains("path") || option == "-cp" || option == "-d";
    let is_usual = names::file_name(javac) == "javac"
        && output_flag == "-d"
        && output_folder == "."
        && !options.iter().any(takes_a_path)
        && options.iter().any(|option| option == "-proc:none");
    if !is_usual {
        return None;
    }

    let java = Path::new(javac).canonicalize().ok()?.with_file_name("java");
    let mut arguments = vec![java.to_str()?.to_owned()];
    let mut javac_options = Vec::new();
    for option in options {
        match option.strip_prefix("-J") {
            Some(jvm_option) => arguments.push(jvm_option.to_owned()),
            None => javac_options.push(option.clone()),
        }
    }
    arguments.push(BATCH_FILE.to_owned());
    arguments.extend(javac_options);
    Some(Command {
        arguments,
        ..single.clone()
    })
}
