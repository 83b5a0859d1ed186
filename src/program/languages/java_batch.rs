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
use crate::program::context::BuildContext;
use crate::program::recipe::{Recipe, Role};
use crate::program::unit::Unit;
use crate::program::{compiler, drivers};
use crate::sandbox::{Command, Exclusivity};
use crate::text::names;
use crate::threads::memo::lock;

const MOST: usize = 64;
/// A source of more bytes than this is left to a compiler of its own.
const LARGEST: u64 = 256 * 1024;
const DRIVER: (&str, &[u8]) = ("Batch.java", include_bytes!("Batch.java"));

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

    /// Builds `unit`, whose key is `key`, with the expected sources of its language that are not yet built.
    pub fn build_ahead(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        unit: &Unit,
        key: Key,
    ) -> Result<()> {
        let is_plain = |unit: &Unit| {
            unit.companions.len() == unit.compiled_too.len()
                && unit.files().iter().all(|(name, _)| !name.contains('/'))
        };
        if !recipe.language.batch
            || recipe.role != Role::Submission
            || !is_plain(unit)
            || context.store.has(key)
        {
            return Ok(());
        }
        let Some(command) = batch_command(&recipe.build_command(&Unit::default())) else {
            return Ok(());
        };
        // The lock is held to the end, since whoever comes next probably finds their source done.
        let mut waiting = lock(&self.0);
        if context.store.has(key) {
            return Ok(());
        }
        let mut batch = vec![(key, unit.clone())];
        let queue = waiting.entry(recipe.language.name.clone()).or_default();
        while let Some(source) = (batch.len() < MOST).then(|| queue.pop_front()).flatten() {
            let Some(unit) = drivers::units(&source, recipe.language, LARGEST)
                .into_iter()
                .flatten()
                .next()
                .filter(is_plain)
            else {
                continue;
            };
            let key = recipe.key(&unit)?;
            if batch.iter().all(|(known, _)| *known != key) && !context.store.has(key) {
                batch.push((key, unit));
            }
        }
        match (batch.len() > 1)
            .then(|| compile_together(context, recipe.language, &command, &batch))
        {
            Some(Err(Error::Interrupted)) => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}

fn compile_together(
    context: &BuildContext,
    language: &Language,
    command: &Command,
    batch: &[(Key, Unit)],
) -> Result<()> {
    let sources = |(number, (_, unit)): (usize, &(Key, Unit))| {
        unit.files()
            .into_iter()
            .map(move |(name, content)| (format!("{number}/{name}"), content))
    };
    let files = batch
        .iter()
        .enumerate()
        .flat_map(sources)
        .chain([(DRIVER.0.to_owned(), Blob::Embedded(DRIVER.1))]);
    let built = context.cache.scratch_folder()?;
    let invocation = compiler::invocation(language, command, files.collect(), built.path());
    let outcome = context.sandbox.run(&invocation, Exclusivity::Shared)?;
    if !outcome.usage.succeeded() {
        return Ok(());
    }
    for number in String::from_utf8_lossy(&outcome.stdout.head(4096)?).lines() {
        let Some((key, _)) = number
            .parse()
            .ok()
            .and_then(|index: usize| batch.get(index))
        else {
            continue;
        };
        let take =
            |folder: &Path| Ok(fs::rename(built.path().join(number), folder).map(|()| None)?);
        let _stored = context.store.get(*key, take)?;
    }
    Ok(())
}

/// Returns the command for the driver, if `single` is a `javac` command that it can stand in for.
fn batch_command(single: &Command) -> Option<Command> {
    let (javac, arguments) = single
        .arguments
        .split_first()
        .filter(|(javac, _)| names::file_name(javac) == "javac")?;
    let [options @ .., output, here, _source] = arguments else {
        return None;
    };
    let names_paths =
        |option: &String| option.contains("path") || option == "-cp" || option == "-d";
    if output != "-d"
        || here != "."
        || options.iter().any(names_paths)
        || !options.iter().any(|option| option == "-proc:none")
    {
        return None;
    }
    let java = Path::new(javac)
        .canonicalize()
        .ok()?
        .with_file_name("java")
        .to_str()?
        .to_owned();
    let of_jvm = options
        .iter()
        .filter_map(|option| option.strip_prefix("-J"))
        .map(str::to_owned);
    let of_javac = options
        .iter()
        .filter(|option| !option.starts_with("-J"))
        .cloned();
    let arguments = [java]
        .into_iter()
        .chain(of_jvm)
        .chain([DRIVER.0.to_owned()])
        .chain(of_javac);
    Some(Command {
        arguments: arguments.collect(),
        ..single.clone()
    })
}
