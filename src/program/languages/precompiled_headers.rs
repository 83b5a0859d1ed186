//! Precompiles the headers that most C++ programs start with, once enough of them do.
//!
//! The compiler makes the same program with such a header as without, so a build's key does not
//! mention it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::standard_header;
use crate::cache::Key;
use crate::course::Source;
use crate::course::formats::TESTLIB;
use crate::course::language::{Family, Language};
use crate::error::Result;
use crate::files::blob::Blob;
use crate::program::compiler;
use crate::program::context::BuildContext;
use crate::program::recipe::{Recipe, Role};
use crate::program::store::{Compiled, StoredBuild};
use crate::program::unit::Unit;
use crate::sandbox::Command;
use crate::source::syntax::tokens::{self, TokenKind};
use crate::text;
use crate::text::names;
use crate::threads::memo::lock;

/// Precompiling costs about as much as it saves on this many sources.
const MIN_SOURCES: usize = 5;
/// How much of an expected source is searched for its first `#include`.
const HEAD_SIZE: u64 = 64 * 1024;

type Files = Vec<(String, Blob)>;

#[derive(Default)]
pub struct PrecompiledHeaders {
    /// How many of the expected submissions start with their language's header.
    expected: AtomicUsize,
    expects_many_problems: AtomicBool,
    /// The folder of each header that was asked for. It is `None` if the header failed to build, or
    /// is still being built: nobody waits for that.
    folders: Mutex<HashMap<Key, Option<PathBuf>>>,
}

/// A header as a source names it, and the files that make it up.
struct Header<'a> {
    name: &'a str,
    files: Files,
}

/// Returns whether a source first includes this. A macro or a pragma before it could change what it means.
fn starts_with(text: &str, included: &str) -> bool {
    let is_code = |kind| !matches!(kind, TokenKind::Comment | TokenKind::Space);
    let Some((_, first)) = tokens::pieces(text, Family::C).find(|(kind, _)| is_code(*kind)) else {
        return false;
    };
    let directive: String = first.split_whitespace().collect();
    directive.starts_with(&format!("#include{included}"))
}

fn is_testlib_file(name: &str) -> bool {
    name == TESTLIB || name.starts_with("banrye/")
}

impl<'a> Header<'a> {
    /// Returns the header that a unit starts with, if it is one that many do.
    fn of(recipe: Recipe<'a>, unit: &Unit) -> Option<Self> {
        let name = recipe.language.precompile.as_deref()?;
        if starts_with(&unit.text, &format!("<{name}>")) {
            // A precompiled header serves only the first `#include`. A second one finds this file,
            // which goes on to the real header.
            let forward = format!("#include_next <{name}>\n");
            let files = vec![(name.to_owned(), forward.into())];
            return Some(Self { name, files });
        }

        let has_only_testlib = unit
            .other_files
            .keys()
            .all(|name| is_testlib_file(name) || name == standard_header::FILE);
        if recipe.is_quick(unit)
            && has_only_testlib
            && starts_with(&unit.text, &format!("\"{TESTLIB}\""))
        {
            let mut files = unit.files();
            files.retain(|(name, _)| is_testlib_file(name));
            return Some(Self {
                name: TESTLIB,
                files,
            });
        }
        None
    }
}

impl PrecompiledHeaders {
    pub fn expect(&self, source: &Source, language: &Language) {
        if let Some(header) = &language.precompile
            && self.expected.load(Relaxed) < MIN_SOURCES
            && let Ok(head) = source.content().head(HEAD_SIZE)
            && starts_with(&text::decode(&head), &format!("<{header}>"))
        {
            self.expected.fetch_add(1, Relaxed);
        }
    }

    pub fn expect_many_problems(&self) {
        self.expects_many_problems.store(true, Relaxed);
    }

    /// Returns the command and the files that build `unit`. They use a precompiled header if there
    /// is one, or if one is worth making now.
    pub fn command_and_files(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        unit: &Unit,
    ) -> Result<(Command, Files)> {
        let mut command = recipe.build_command(unit);
        let mut files = unit.files();
        if let Some(header) = Header::of(recipe, unit)
            && let Some(compiler) = gcc_with_flags(&command, recipe)
            && let Some(folder) = self.folder(context, recipe, &header, compiler)?
        {
            if header.name == TESTLIB {
                // A copy beside the source would be found first.
                files.retain(|(name, _)| !is_testlib_file(name));
            }
            command.arguments.push(format!("-I{}", folder.display()));
            command.readable.push(folder);
        }
        Ok((command, files))
    }

    /// Returns how many sources are sure to want the header of this recipe.
    fn expected_for(&self, recipe: Recipe) -> usize {
        let standards = &recipe.language.standards;
        let is_default = standards
            .first()
            .is_none_or(|first| first == recipe.standard);
        // The later standards are tried only on the few sources that the default one refuses.
        let is_fallback = !is_default && standards.iter().any(|other| other == recipe.standard);

        match recipe.role {
            Role::Submission if is_default => self.expected.load(Relaxed),
            Role::Author if self.expects_many_problems.load(Relaxed) && !is_fallback => MIN_SOURCES,
            _ => 0,
        }
    }

    /// Returns the folder that holds `header` as precompiled by `compiler`, once enough sources
    /// have wanted it.
    fn folder(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        header: &Header,
        compiler: Command,
    ) -> Result<Option<PathBuf>> {
        let content = Key::of_files(&header.files)?;
        let key = Key::of(&("header", content, &compiler.arguments, recipe.tools));

        let mut folders = lock(&self.folders);
        if let Some(folder) = folders.get(&key) {
            return Ok(folder.clone());
        }
        // The sources that wanted it are counted in the cache, so that they add up over commands.
        let demand_key = Key::of(&("demand", key));
        let demand = context.cache.get(demand_key).unwrap_or(0_usize) + 1;
        let is_worth_it = demand.max(self.expected_for(recipe)) >= MIN_SOURCES;
        if !is_worth_it && !context.store.has(key) {
            context.cache.put(demand_key, &demand)?;
            return Ok(None);
        }
        folders.insert(key, None);
        drop(folders);

        let built = precompile(context, recipe, header, compiler, key)?;
        let folder = built.ok().map(|stored| stored.folder);
        lock(&self.folders).insert(key, folder.clone());
        Ok(folder)
    }
}

/// Returns a `g++` command without its files, or `None` for another compiler's.
fn gcc_with_flags(command: &Command, recipe: Recipe) -> Option<Command> {
    if !names::file_name(&command.arguments[0]).contains("g++") {
        return None;
    }
    let output_flag = command.arguments.iter().position(|word| word == "-o")?;
    let mut compiler = command.clone();
    compiler.arguments.truncate(output_flag);
    if recipe.role == Role::Suspect {
        compiler
            .arguments
            .extend_from_slice(&recipe.language.sanitize);
    }
    Some(compiler)
}

fn precompile(
    context: &BuildContext,
    recipe: Recipe,
    header: &Header,
    mut command: Command,
    key: Key,
) -> Result<Compiled<StoredBuild>> {
    let name = header.name;
    let arguments = ["-x", "c++-header", "-o", &format!("{name}.gch"), "all.h"];
    command.arguments.extend(arguments.map(str::to_owned));

    // On a Mac `g++` is clang, which would make the header and never use it.
    let source = format!("#ifdef __clang__\n#error\n#else\n#include <{name}>\n#endif\n");
    let mut files = header.files.clone();
    files.push(("all.h".to_owned(), source.into()));

    context.store.get(key, |folder| {
        compiler::compile(context.sandbox, recipe.language, &command, files, folder)
    })
}
