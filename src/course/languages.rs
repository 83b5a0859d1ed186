//! The table of languages: the built-in rows, with the course's changes applied to them.

use super::source::is_executable;
use std::collections::BTreeMap;
use std::sync::Arc;

use regex_lite::Regex;
use toml::de::DeValue;

use super::language::{EXECUTABLE, Family, Language};
use super::toml_file;
use super::toml_file::Table;
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::{names, units};

const PLACEHOLDERS: [&str; 13] = [
    "source",
    "sources",
    "dir",
    "class",
    "standard",
    "checks",
    "quick",
    "memory_mib",
    "heap_mib",
    "nursery_mib",
    "semi_space_mib",
    "stack_mib",
    "usable_stack_kib",
];

const FAMILIES: [(&str, Family); 9] = [
    ("plain", Family::Plain),
    ("c", Family::C),
    ("csharp", Family::Csharp),
    ("go", Family::Go),
    ("java", Family::Java),
    ("javascript", Family::Javascript),
    ("kotlin", Family::Kotlin),
    ("python", Family::Python),
    ("rust", Family::Rust),
];

pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub fn built_in() -> Self {
        let mut languages = Self(Vec::new());
        let table = Blob::Embedded(include_bytes!("languages.toml"));
        let ((), faults) = toml_file::read("languages.toml".as_ref(), &table, |top| {
            top.named_tables("languages", |name, row| languages.add_built_in(name, row));
        });
        assert!(
            faults.is_empty(),
            "the built-in table is not valid: {faults:?}"
        );
        languages
    }

    fn add_built_in(&mut self, name: &str, row: &mut Table) {
        let start = match row.get::<String>("like") {
            Some(like) => {
                let model = self.0.iter().find(|language| language.name == like);
                Language {
                    name: name.to_owned(),
                    ..Language::clone(model.expect("an earlier row"))
                }
            }
            None => blank(name),
        };
        let mut language = apply(start, row);
        if cfg!(target_os = "macos") {
            link_with_large_stack(&mut language);
        }
        self.0.push(Arc::new(language));
    }

    /// Changes or adds a language as its `[languages.NAME]` table says.
    pub(super) fn change(&mut self, name: &str, row: &mut Table) {
        let old_index = self.0.iter().position(|language| language.is_called(name));
        let old = match old_index {
            Some(index) => Arc::unwrap_or_clone(self.0.remove(index)),
            None => blank(name),
        };
        let language = apply(old, row);
        if let Err(why) = validate(&language, name) {
            row.report(why);
        }

        // A course that gives a language an extension means that language to get those files.
        let index = if row.has("extensions") {
            0
        } else {
            old_index.unwrap_or(self.0.len())
        };
        self.0.insert(index, Arc::new(language));
    }

    /// Checks that each `fallback` is another language of the same family.
    pub(super) fn check_fallbacks(&self) -> Result<(), Message> {
        for language in &self.0 {
            let fallback = match language.fallback.as_deref() {
                None | Some("") => continue,
                Some(fallback) => fallback,
            };
            let relatives: Vec<_> = self
                .0
                .iter()
                .filter(|other| other.family == language.family && other.name != language.name)
                .collect();
            if !relatives.iter().any(|other| other.is_called(fallback)) {
                let names: Vec<_> = relatives.iter().map(|other| other.name.as_str()).collect();
                return Err(message::bad_fallback(
                    &language.name,
                    fallback,
                    names.join(", "),
                ));
            }
        }
        Ok(())
    }

    /// Adds the languages of `other` that this table lacks.
    pub fn add_missing(&mut self, other: &Self) {
        for language in &other.0 {
            if self.named(&language.name).is_none() {
                self.0.push(Arc::clone(language));
            }
        }
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.is_called(name))
    }

    pub fn of_file(&self, name: &str) -> Option<&Arc<Language>> {
        let extension = names::split_ending(name).1.to_lowercase();
        self.0
            .iter()
            .find(|language| language.extensions.contains(&extension))
    }

    /// Returns the language of a program's file. One with no known extension may be an executable.
    pub fn of_program(&self, name: &str, content: &Blob) -> Option<&str> {
        match self.of_file(name) {
            Some(language) => Some(&language.name),
            None => is_executable(content).then_some(EXECUTABLE),
        }
    }
}

/// macOS lets no limit raise the stack past 64 MiB, but its linker can ask for up to 512 MiB.
fn link_with_large_stack(language: &mut Language) {
    const FLAG: &str = "-Wl,-stack_size,0x20000000";
    if language.family == Family::C && !language.build.iter().any(|word| word == FLAG) {
        language.build.push(FLAG.to_owned());
    }
}

fn blank(name: &str) -> Language {
    Language {
        name: name.to_lowercase(),
        title: name.to_owned(),
        ..Language::default()
    }
}

/// Returns `old` with the keys that `row` gives.
fn apply(old: Language, row: &mut Table) -> Language {
    let mut environment = old.environment;
    environment.extend(
        row.get_with("environment", parse_variables)
            .unwrap_or_default(),
    );

    Language {
        name: old.name,
        title: row.get("title").unwrap_or(old.title),
        aliases: row.list("aliases").unwrap_or(old.aliases),
        extensions: row
            .get_with("extensions", parse_extensions)
            .unwrap_or(old.extensions),
        family: row.choice("family", &FAMILIES).unwrap_or(old.family),
        standards: row.list("standards").unwrap_or(old.standards),
        needs: row.list("needs").unwrap_or(old.needs),
        build: row.get_with("build", parse_command).unwrap_or(old.build),
        build_time: row.get("build_time").or(old.build_time),
        batch: row.get("batch").unwrap_or(old.batch),
        precompile: row
            .get::<String>("precompile")
            .or(old.precompile)
            .filter(|header| !header.is_empty()),
        checks: row.get_with("checks", parse_command).unwrap_or(old.checks),
        sanitize: row
            .get_with("sanitize", parse_command)
            .unwrap_or(old.sanitize),
        quick: row.get_with("quick", parse_command).unwrap_or(old.quick),
        run: row.get_with("run", parse_command).unwrap_or(old.run),
        environment,
        time_factor: row.get("time_factor").or(old.time_factor),
        time_extra: row
            .get_with("time_extra", or_zero(units::parse_time))
            .unwrap_or(old.time_extra),
        memory_factor: row.get("memory_factor").or(old.memory_factor),
        memory_extra: row
            .get_with("memory_extra", or_zero(units::parse_size))
            .unwrap_or(old.memory_extra),
        memory_floor: row
            .get_with("memory_floor", or_zero(units::parse_size))
            .unwrap_or(old.memory_floor),
        out_of_memory: row.list("out_of_memory").unwrap_or(old.out_of_memory),
        crash: row.list("crash").unwrap_or(old.crash),
        uncaught: row.list("uncaught").unwrap_or(old.uncaught),
        self_test: row.get_with("self_test", parse_verbatim).or(old.self_test),
        fallback: row.get("fallback").or(old.fallback),
        optional: row.get("optional").unwrap_or(old.optional),
    }
}

/// Returns a parser for an allowance, which unlike a limit may be zero.
fn or_zero<T: Default>(
    parse: fn(&str) -> Result<T, Message>,
) -> impl Fn(&DeValue) -> Result<T, Message> {
    move |value| match toml_file::scalar(value)?.as_str() {
        "0" => Ok(T::default()),
        text => parse(text),
    }
}

fn parse_extensions(value: &DeValue) -> Result<Vec<String>, Message> {
    let extensions = toml_file::list(value)?
        .iter()
        .map(|extension| extension.trim_start_matches('.').to_lowercase())
        .collect();
    Ok(extensions)
}

/// Reads a value without trimming or normalising it.
fn parse_verbatim(value: &DeValue) -> Result<String, Message> {
    match value.as_str() {
        Some(text) => Ok(text.to_owned()),
        None => toml_file::scalar(value),
    }
}

fn parse_variables(value: &DeValue) -> Result<BTreeMap<String, String>, Message> {
    let mut variables = BTreeMap::new();
    for (name, value) in value.as_table().ok_or_else(message::not_variables)? {
        variables.insert(name.get_ref().to_string(), parse_verbatim(value.get_ref())?);
    }
    Ok(variables)
}

/// Reads a command, given as a list or as one line that is split as a shell would split it.
fn parse_command(value: &DeValue) -> Result<Vec<String>, Message> {
    let words = match value.as_str() {
        Some(line) => shlex::split(line).ok_or_else(message::open_quote)?,
        None => toml_file::list(value)?,
    };
    for name in words.iter().flat_map(|word| placeholders_in(word)) {
        if !PLACEHOLDERS.contains(&name) {
            return Err(toml_file::unknown_value(name, PLACEHOLDERS.into_iter()));
        }
    }
    Ok(words)
}

/// Returns the names in lower case that stand in braces. Other braces may be a shell's.
fn placeholders_in(word: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |byte: u8| byte.is_ascii_lowercase() || byte == b'_';
    word.split('{')
        .skip(1)
        .filter_map(|rest| rest.split_once('}'))
        .map(|(name, _)| name)
        .filter(move |name| !name.is_empty() && name.bytes().all(is_in_name))
}

fn validate(language: &Language, name: &str) -> Result<(), Message> {
    if language.run.is_empty() || language.extensions.is_empty() {
        return Err(message::incomplete_language(name));
    }
    for factor in [language.time_factor, language.memory_factor] {
        if !matches!(factor, None | Some(0.1..=100.0)) {
            return Err(message::odd_factor(name));
        }
    }
    for (key, patterns) in [("crash", &language.crash), ("uncaught", &language.uncaught)] {
        for pattern in patterns {
            if let Err(error) = Regex::new(pattern) {
                return Err(message::bad_pattern(name, key, error.to_string()));
            }
        }
    }
    Ok(())
}
