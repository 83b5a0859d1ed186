//! Precompiles the header that most C++ solutions start with, once enough of them do.
//!
//! The compiler makes the same program with it as without, so a build's key does not mention it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::recipe::{Recipe, Role};
use super::{compiler, context::BuildContext, unit::Unit};
use crate::base::{error::Result, memo::lock, names, text};
use crate::cache::Key;
use crate::course::{Source, language::Language};
use crate::sandbox::Command;

/// Precompiling costs about as much as it saves on this many sources.
const PAYS_FROM: usize = 5;

#[derive(Default)]
pub struct Headers {
    /// How many of the expected submissions start with their language's header.
    expected: AtomicUsize,
    by_flags: Mutex<HashMap<Key, Header>>,
}

#[derive(Clone)]
enum Header {
    WantedBy(usize),
    /// Being built, or not to be had; nobody waits for it.
    Unavailable,
    Ready(PathBuf),
}

/// Returns whether the header comes first. A macro or a pragma before it could change what it means.
fn starts_with(text: &str, header: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some((_, closing)) =
        [("//", "\n"), ("/*", "*/")].into_iter().find(|(opening, _)| rest.starts_with(opening))
    {
        rest = rest[2..].split_once(closing).map_or("", |(_, after)| after).trim_start();
    }
    let directive: String = rest.lines().next().unwrap_or("").split_whitespace().collect();
    directive.starts_with(&format!("#include<{header}>"))
}

impl Headers {
    pub fn expect(&self, source: &Source, language: &Language) {
        if let Some(header) = &language.precompile
            && self.expected.load(Relaxed) < PAYS_FROM
            && source.content().head(1 << 16).is_ok_and(|head| starts_with(&text::decode(&head), header))
        {
            self.expected.fetch_add(1, Relaxed);
        }
    }

    /// Returns the command that builds `unit`, with the precompiled header where there is or should be one.
    pub fn command(&self, context: &BuildContext, recipe: Recipe, unit: &Unit) -> Result<Command> {
        let mut command = recipe.build_command(unit);
        if let Some(header) = recipe.language.precompile.as_ref().filter(|header| starts_with(&unit.text, header))
            && recipe.role != Role::Suspect
            && names::file_name(&command.arguments[0]).contains("g++")
            && let Some(end) = command.arguments.iter().position(|argument| argument == "-o")
        {
            let flags = Command { arguments: command.arguments[..end].to_vec(), ..command.clone() };
            if let Some(folder) = self.folder(context, recipe, header, flags)? {
                command.arguments.push(format!("-I{}", folder.display()));
                command.readable.push(folder);
            }
        }
        Ok(command)
    }

    /// Returns the folder that holds `header` precompiled by `build`, once enough sources want it.
    fn folder(
        &self,
        context: &BuildContext,
        recipe: Recipe,
        header: &str,
        mut build: Command,
    ) -> Result<Option<PathBuf>> {
        let key = Key::of(&("header", header, &build.arguments, recipe.tools));
        let is_usual = recipe.role == Role::Submission
            && recipe.language.standards.first().is_none_or(|first| first == recipe.standard);
        let expected = if is_usual { self.expected.load(Relaxed) } else { 0 };
        match lock(&self.by_flags).entry(key).or_insert(Header::WantedBy(0)) {
            Header::Ready(folder) => return Ok(Some(folder.clone())),
            Header::Unavailable => return Ok(None),
            Header::WantedBy(count) if (*count + 1).max(expected) < PAYS_FROM && !context.store.has(key) => {
                *count += 1;
                return Ok(None);
            }
            state => *state = Header::Unavailable,
        }
        build.arguments.extend(["-x", "c++-header", "-o", &format!("{header}.gch"), "all.h"].map(str::to_owned));
        // A second `#include` of it, which no precompiled header serves, goes on to the real one.
        let files = [("all.h", "include"), (header, "include_next")]
            .map(|(name, how)| (name.to_owned(), format!("#{how} <{header}>\n").into()));
        let compile = |folder: &_| compiler::compile(context.sandbox, recipe.language, &build, files.into(), folder);
        let folder = context.store.get(key, compile)?.ok();
        lock(&self.by_flags).extend(folder.clone().map(|folder| (key, Header::Ready(folder))));
        Ok(folder)
    }
}
