//! The table of languages: the built-in rows, with the course's changes laid over them.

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
        let mut rows: Vec<Arc<Language>> = Vec::new();
        let table = Blob::Embedded(include_bytes!("languages.toml"));
        let ((), faults) = toml_file::read("languages.toml".as_ref(), &table, |top| {
            top.each_named("languages", |name, row| {
                let like: Option<String> = row.get("like");
                let model = like.map(|like| {
                    rows.iter()
                        .find(|row| row.name == like)
                        .expect("an earlier row")
                });
                let start = model.map_or_else(
                    || blank(name),
                    |it| Language {
                        name: name.into(),
                        ..Language::clone(it)
                    },
                );
                rows.push(Arc::new(apply(start, row)));
            });
        });
        assert!(
            faults.is_empty(),
            "the built-in table is not valid: {faults:?}"
        );
        Self(rows)
    }

    /// Changes or adds a language as its `[languages.NAME]` table says.
    pub(super) fn change(&mut self, name: &str, row: &mut Table) {
        let known = self.0.iter().position(|language| language.answers_to(name));
        let language = apply(
            known.map_or_else(
                || blank(name),
                |index| Arc::unwrap_or_clone(self.0.remove(index)),
            ),
            row,
        );
        if let Some(why) = flaw(&language, name) {
            row.complain(why);
        }
        // A course that gives a language an ending means that language to get those files.
        let place = if row.has("extensions") {
            0
        } else {
            known.unwrap_or(self.0.len())
        };
        self.0.insert(place, Arc::new(language));
    }

    /// Returns why a row's `fallback` cannot be used, if that is so of any.
    pub(super) fn bad_fallback(&self) -> Option<Message> {
        self.0.iter().find_map(|language| {
            let typed = language
                .fallback
                .as_ref()
                .filter(|typed| !typed.is_empty())?;
            let fitting = self
                .0
                .iter()
                .filter(|other| other.family == language.family && other.name != language.name);
            let is_known = fitting.clone().any(|other| other.answers_to(typed));
            let known: Vec<_> = fitting.map(|other| other.name.as_str()).collect();
            (!is_known).then(|| message::bad_fallback(&language.name, typed, known.join(", ")))
        })
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.answers_to(name))
    }

    pub fn of_file(&self, name: &str) -> Option<&Arc<Language>> {
        let ending = names::split_ending(name).1.to_lowercase();
        self.0
            .iter()
            .find(|language| language.extensions.contains(&ending))
    }

    /// Returns the language of a program's file: by its ending, else by whether it can be executed.
    pub fn of_program(&self, name: &str, content: &Blob) -> Option<&str> {
        let by_ending = self.of_file(name).map(|language| language.name.as_str());
        by_ending.or_else(|| is_executable(&content.head(5).ok()?).then_some(EXECUTABLE))
    }
}

/// Returns whether a file that starts with `head` is a script, or an ELF or Mach-O program.
fn is_executable(head: &[u8]) -> bool {
    let marks: [&[u8]; 4] = [b"#!", b"\xef\xbb\xbf#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
    marks.iter().any(|mark| head.starts_with(mark))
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
    let bare = |endings: Vec<String>| {
        endings
            .iter()
            .map(|one| one.trim_start_matches('.').to_lowercase())
            .collect()
    };
    let added_variables = row.parsed("environment", variables).unwrap_or_default();
    Language {
        name: old.name,
        title: row.get("title").unwrap_or(old.title),
        aliases: row.list("aliases").unwrap_or(old.aliases),
        extensions: row.list("extensions").map_or(old.extensions, bare),
        family: row.choice("family", &FAMILIES).unwrap_or(old.family),
        standards: row.list("standards").unwrap_or(old.standards),
        needs: row.list("needs").unwrap_or(old.needs),
        build: row.parsed("build", command).unwrap_or(old.build),
        build_time: row.get("build_time").or(old.build_time),
        batch: row.get("batch").unwrap_or(old.batch),
        precompile: row
            .get::<String>("precompile")
            .or(old.precompile)
            .filter(|header| !header.is_empty()),
        checks: row.parsed("checks", command).unwrap_or(old.checks),
        sanitize: row.parsed("sanitize", command).unwrap_or(old.sanitize),
        quick: row.parsed("quick", command).unwrap_or(old.quick),
        run: row.parsed("run", command).unwrap_or(old.run),
        environment: old.environment.into_iter().chain(added_variables).collect(),
        time_factor: row.get("time_factor").or(old.time_factor),
        time_extra: row
            .parsed("time_extra", or_zero(units::parse_time))
            .unwrap_or(old.time_extra),
        memory_factor: row.get("memory_factor").or(old.memory_factor),
        memory_extra: row
            .parsed("memory_extra", or_zero(units::parse_size))
            .unwrap_or(old.memory_extra),
        memory_floor: row
            .parsed("memory_floor", or_zero(units::parse_size))
            .unwrap_or(old.memory_floor),
        out_of_memory: row.list("out_of_memory").unwrap_or(old.out_of_memory),
        crash: row.list("crash").unwrap_or(old.crash),
        uncaught: row.list("uncaught").unwrap_or(old.uncaught),
        self_test: row.parsed("self_test", verbatim).or(old.self_test),
        fallback: row.get("fallback").or(old.fallback),
        optional: row.get("optional").unwrap_or(old.optional),
    }
}

/// Returns a reader for an allowance, which unlike a limit may be zero.
fn or_zero<T: Default>(
    parse: fn(&str) -> Result<T, Message>,
) -> impl Fn(&DeValue) -> Result<T, Message> {
    move |value| {
        toml_file::scalar(value).and_then(|text| {
            if text == "0" {
                Ok(T::default())
            } else {
                parse(&text)
            }
        })
    }
}

fn verbatim(value: &DeValue) -> Result<String, Message> {
    value
        .as_str()
        .map_or_else(|| toml_file::scalar(value), |text| Ok(text.to_owned()))
}

fn variables(value: &DeValue) -> Result<BTreeMap<String, String>, Message> {
    let table = value.as_table().ok_or_else(message::not_variables)?;
    table
        .iter()
        .map(|(name, value)| Ok((name.get_ref().to_string(), verbatim(value.get_ref())?)))
        .collect()
}

/// Reads a command, given as a list or as one line that is split as a shell would split it.
fn command(value: &DeValue) -> Result<Vec<String>, Message> {
    let words = match value.as_str() {
        Some(line) => shlex::split(line).ok_or_else(message::open_quote)?,
        None => toml_file::list(value)?,
    };
    let named = words
        .iter()
        .flat_map(|word| word.split('{').skip(1))
        .filter_map(|rest| rest.split_once('}'));
    let is_name = |name: &&str| {
        !name.is_empty()
            && name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    };
    match named
        .map(|(name, _)| name)
        .filter(is_name)
        .find(|name| !PLACEHOLDERS.contains(name))
    {
        Some(name) => Err(toml_file::unknown_value(name, PLACEHOLDERS.into_iter())),
        None => Ok(words),
    }
}

fn flaw(language: &Language, name: &str) -> Option<Message> {
    let factors = [language.time_factor, language.memory_factor];
    if language.run.is_empty() || language.extensions.is_empty() {
        return Some(message::incomplete_language(name));
    }
    if factors
        .into_iter()
        .flatten()
        .any(|factor| !(0.1..=100.0).contains(&factor))
    {
        return Some(message::odd_factor(name));
    }
    [("crash", &language.crash), ("uncaught", &language.uncaught)]
        .into_iter()
        .find_map(|(key, patterns)| {
            let error = patterns
                .iter()
                .find_map(|pattern| Regex::new(pattern).err())?;
            Some(message::bad_pattern(name, key, error.to_string()))
        })
}
