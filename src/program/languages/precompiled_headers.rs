//! Precompiles the headers that most C++ programs start with, once enough of them do.
//!
//! The compiler makes the same program with such a header as without, so a build's key does not mention it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::standard_header;
use crate::cache::Key;
use crate::course::Source;
use crate::course::formats::TESTLIB;
use crate::course::language::Language;
use crate::error::Result;
use crate::files::blob::Blob;
use crate::program::compiler;
use crate::program::context::BuildContext;
use crate::program::recipe::{Recipe, Role};
use crate::program::unit::Unit;
use crate::sandbox::Command;
use crate::text;
use crate::text::names;
use crate::threads::memo::lock;

/// Precompiling costs about as much as it saves on this many sources.
const PAYS_FROM: usize = 5;

type Files = Vec<(String, Blob)>;

#[derive(Default)]
pub struct Headers {
    /// How many of the expected submissions start with their language's header.
    expected: AtomicUsize,
    expects_many_problems: AtomicBool,
    /// The folder of each header that was asked for. It is `None` while that is built, for which nobody waits.
    by_flags: Mutex<HashMap<Key, Option<PathBuf>>>,
}

/// A header as a source names it, and the files that make it up.
struct Header<'a> {
    name: &'a str,
    files: Files,
}

/// Returns whether a source first includes this. A macro or a pragma before it could change what it means.
fn starts_with(text: &str, included: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some((_, closing)) = [("//", "\n"), ("/*", "*/")]
        .into_iter()
        .find(|(opening, _)| rest.starts_with(opening))
    {
        rest = rest[2..]
            .split_once(closing)
            .map_or("", |(_, after)| after)
            .trim_start();
    }
    let directive: String = rest
        .lines()
        .next()
        .unwrap_or("")
        .split_whitespace()
        .collect();
    directive.starts_with(&format!("#include{included}"))
}

fn is_of_testlib(name: &str) -> bool {
    name == TESTLIB || name.starts_with("banrye/")
}

impl<'a> Header<'a> {
    /// Returns the header that a unit starts with, if it is one that many do.
    fn of(recipe: Recipe<'a>, unit: &Unit) -> Option<Self> {
        let name = recipe.language.precompile.as_deref()?;
        if starts_with(&unit.text, &format!("<{name}>")) {
            // A second `#include` of it, which no precompiled header serves, goes on to the real one.
            return Some(Self {
                name,
                files: vec![(name.to_owned(), format!("#include_next <{name}>\n").into())],
            });
        }
        let files: Files = unit
            .files()
            .into_iter()
            .filter(|(name, _)| is_of_testlib(name))
            .collect();
        let is_alone = unit
            .companions
            .keys()
            .all(|name| is_of_testlib(name) || name == standard_header::FILE);
        (recipe.is_quick(unit) && is_alone && starts_with(&unit.text, &format!("\"{TESTLIB}\"")))
            .then_some(Self {
                name: TESTLIB,
                files,
            })
    }
}

impl Headers {
    pub fn expect(&self, source: &Source, language: &Language) {
        if let Some(header) = &language.precompile
            && self.expected.load(Relaxed) < PAYS_FROM
            && source
                .content()
                .head(1 << 16)
                .is_ok_and(|it| starts_with(&text::decode(&it), &format!("<{header}>")))
        {
            self.expected.fetch_add(1, Relaxed);
        }
    }

    pub fn expect_many_problems(&self) {
        self.expects_many_problems.store(true, Relaxed);
    }

    /// Returns the command that builds `unit` and its files, with a precompiled header where there is or should be one.
    pub fn build_of(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        unit: &Unit,
    ) -> Result<(Command, Files)> {
        let (mut command, mut files) = (recipe.build_command(unit), unit.files());
        if let Some(header) = Header::of(recipe, unit)
            && recipe.role != Role::Suspect
            && names::file_name(&command.arguments[0]).contains("g++")
            && let Some(end) = command
                .arguments
                .iter()
                .position(|argument| argument == "-o")
        {
            let flags = Command {
                arguments: command.arguments[..end].to_vec(),
                ..command.clone()
            };
            if let Some(folder) = self.folder(context, recipe, &header, flags)? {
                // A copy beside the source would be found first.
                files.retain(|(name, _)| header.name != TESTLIB || !is_of_testlib(name));
                command.arguments.push(format!("-I{}", folder.display()));
                command.readable.push(folder);
            }
        }
        Ok((command, files))
    }

    /// Returns how many more sources are sure to want the header of this recipe.
    fn expected_for(&self, recipe: Recipe) -> usize {
        let is_usual = recipe
            .language
            .standards
            .first()
            .is_none_or(|first| first == recipe.standard);
        // The standards after the usual one are tried only on the few sources that it refuses.
        let is_likely = is_usual
            || recipe
                .language
                .standards
                .iter()
                .all(|other| other != recipe.standard);
        match recipe.role {
            Role::Submission if is_usual => self.expected.load(Relaxed),
            Role::Author if self.expects_many_problems.load(Relaxed) && is_likely => PAYS_FROM,
            _ => 0,
        }
    }

    /// Returns the folder that holds `header` precompiled by `build`, once enough sources have wanted it.
    fn folder(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        header: &Header,
        mut build: Command,
    ) -> Result<Option<PathBuf>> {
        let key = Key::of(&(
            "header",
            Key::of_files(&header.files)?,
            &build.arguments,
            recipe.tools,
        ));
        {
            let mut by_flags = lock(&self.by_flags);
            if let Some(folder) = by_flags.get(&key) {
                return Ok(folder.clone());
            }
            let demand = Key::of(&("demand", key));
            let count = context.cache.get(demand).unwrap_or(0_usize) + 1;
            if count.max(self.expected_for(recipe)) < PAYS_FROM && !context.store.has(key) {
                return context.cache.put(demand, &count).map(|()| None);
            }
            by_flags.insert(key, None);
        }
        let name = header.name;
        build
            .arguments
            .extend(["-x", "c++-header", "-o", &format!("{name}.gch"), "all.h"].map(str::to_owned));
        // On a Mac `g++` is clang, which would make the header and never use it.
        let all = format!("#ifdef __clang__\n#error\n#else\n#include <{name}>\n#endif\n");
        let files = [&header.files[..], &[("all.h".to_owned(), all.into())]].concat();
        let compile =
            |folder: &_| compiler::compile(context.sandbox, recipe.language, &build, files, folder);
        let folder = context.store.get(key, compile)?.ok();
        lock(&self.by_flags).insert(key, folder.clone());
        Ok(folder)
    }
}
