//! Makes a problem of a pasted statement, or adds to the problem of its id what that lacks. Nothing is overwritten.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::paste::{Pasted, PastedSample};
use super::scaffold;
use crate::commands::extension_folder;
use crate::course::layout::{PROBLEM_SETTINGS, STATEMENT, TESTS, id_of_folder};
use crate::course::{Budget, Course, Input, Problem, Test, Visibility};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::files::{atomic, text_file};
use crate::message;
use crate::message::Message;
use crate::text::names;
use crate::text::units::{GIB, MIB, show_size, show_time};

/// Programmers states no limits. These are about what it allows.
const FUNCTION_TIME: Duration = Duration::from_secs(10);
const FUNCTION_MEMORY: u64 = 2 * GIB;

pub struct Imported {
    pub id: String,
    /// Whether the problem was there already.
    pub is_extension: bool,
    /// The limits that now hold.
    pub budget: Budget,
    pub written: Vec<PathBuf>,
    /// What was left as it is, and what the user should check.
    pub notes: Vec<Message>,
}

/// The files to be written.
#[derive(Default)]
struct Draft {
    settings: Vec<String>,
    files: Vec<(PathBuf, String)>,
    notes: Vec<Message>,
}

/// Writes what `pasted`, which was read from `source`, says of the problem whose folder or id is `name`.
pub fn import(course: &Course, name: &str, pasted: &Pasted, source: &Path) -> Result<Imported> {
    let known = [name.trim(), id_of_folder(name.trim()).0]
        .into_iter()
        .find(|id| course.library.has(id));
    let mut draft = Draft {
        notes: pasted.guesses.clone(),
        ..Draft::default()
    };
    let (id, budget) = match known {
        Some(id) => (id.to_owned(), draft.extend(course, id, pasted, source)?),
        None if pasted.samples.is_empty() => {
            return Err(Error::file(source, message::paste_has_no_samples()));
        }
        None => {
            let (id, folder) = scaffold::free_folder(course, name)?;
            (id, draft.make(&folder, pasted))
        }
    };
    let staged = draft
        .files
        .iter()
        .map(|(path, content)| atomic::stage(path, &content.clone().into()));
    staged
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .try_for_each(atomic::Staged::create)?;
    let written = draft.files.into_iter().map(|(path, _)| path).collect();
    Ok(Imported {
        id,
        is_extension: known.is_some(),
        budget,
        written,
        notes: draft.notes,
    })
}

impl Draft {
    fn make(&mut self, folder: &Path, pasted: &Pasted) -> Budget {
        let mut budget = Budget::default();
        if pasted.is_function {
            (budget.time, budget.memory) = (FUNCTION_TIME, FUNCTION_MEMORY);
        }
        (budget.time, budget.memory) = (
            pasted.time_limit.unwrap_or(budget.time),
            pasted.memory_limit.unwrap_or(budget.memory),
        );
        if pasted.time_limit.is_none() || pasted.memory_limit.is_none() {
            self.notes.push(message::limits_assumed());
        }
        self.set("title", pasted.title.clone());
        self.set(
            "time_limit",
            Some(format!("{}s", budget.time.as_secs_f64())),
        );
        self.set(
            "memory_limit",
            Some(format!("{}MiB", budget.memory as f64 / MIB as f64)),
        );
        self.set("call", pasted.is_function.then_some("solution"));
        self.set_rules(pasted, true, false);
        self.files
            .push((folder.join(PROBLEM_SETTINGS), self.settings.concat()));
        self.add_statement(folder, pasted);
        self.add_samples(&folder.join(TESTS), pasted.samples.iter(), &[]);
        budget
    }

    fn extend(
        &mut self,
        course: &Course,
        id: &str,
        pasted: &Pasted,
        source: &Path,
    ) -> Result<Budget> {
        let problem = course
            .library
            .load_as_it_is(id, &course.languages)
            .map_err(Error::Files)?;
        if pasted.is_function != problem.rules.call.is_some() && !pasted.samples.is_empty() {
            return Err(Error::file(source, message::paste_is_of_other_kind(id)));
        }
        let is_known = |title: &String| {
            course
                .library
                .titles(id)
                .iter()
                .any(|known| is_alike(known, title))
        };
        if let Some((title, own)) = pasted
            .title
            .as_ref()
            .filter(|it| !is_known(it))
            .zip(problem.title.en.as_ref())
        {
            self.notes.push(message::titles_differ(title, own));
        }
        let budget = problem.rules.budget;
        if pasted.time_limit.is_some_and(|it| it != budget.time)
            || pasted.memory_limit.is_some_and(|it| it > budget.memory)
        {
            let [time, memory] = [
                pasted.time_limit.map(show_time),
                pasted.memory_limit.map(show_size),
            ];
            self.notes.push(message::limits_kept(
                [time, memory]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(", "),
            ));
        }

        let is_ours = |folder: &PathBuf| course.library.is_in_own_place(folder);
        let own = course
            .library
            .folders_of(id)
            .into_iter()
            .find(is_ours)
            .zip(problem.tests_folder.clone());
        let has_rule =
            !problem.checkers.is_empty() || problem.usual_setup.comparison.tolerance.is_some();
        self.set_rules(pasted, problem.rules.language_bonus, has_rule);
        let (folder, tests) = own.clone().unwrap_or_else(|| {
            let folder = extension_folder::extension_folder(&problem, &course.root);
            (folder.clone(), folder.join(TESTS))
        });
        if problem.statement.is_empty() {
            self.add_statement(&folder, pasted);
        }
        let mut fresh = Vec::new();
        for (number, sample) in (1_usize..).zip(&pasted.samples) {
            match twin_of(sample, &problem).and_then(|test| Some((test, test.answer.as_ref()?))) {
                Some((_, answer)) if tokens(answer) == tokens(&sample.answer.clone().into()) => {}
                Some((test, _)) => self.notes.push(message::sample_kept(number, &test.name)),
                None => fresh.push(sample),
            }
        }
        self.add_samples(
            &tests,
            fresh.into_iter(),
            if own.is_some() { &problem.tests } else { &[] },
        );
        if own.is_some() {
            let lines = self
                .settings
                .iter()
                .map(|line| message::setting_not_written(line.trim_end()));
            self.notes.extend(lines);
        } else if !self.files.is_empty() || !self.settings.is_empty() {
            self.files.insert(
                0,
                (
                    folder.join(PROBLEM_SETTINGS),
                    extension_folder::extension_settings(id) + &self.settings.concat(),
                ),
            );
        }
        Ok(budget)
    }

    fn set(&mut self, key: &str, value: Option<impl Into<toml::Value>>) {
        self.settings
            .extend(value.map(|value| format!("{key} = {}\n", value.into())));
    }

    /// Adds the settings that a problem lacks, where it `has_bonus`, and may have a rule for answers that vary.
    fn set_rules(&mut self, pasted: &Pasted, has_bonus: bool, has_rule: bool) {
        self.set(
            "language_bonus",
            (pasted.denies_bonus && has_bonus).then_some(false),
        );
        self.set("tolerance", pasted.tolerance.filter(|_| !has_rule));
        if pasted.has_several_answers && pasted.tolerance.is_none() && !has_rule {
            self.notes.push(message::paste_needs_checker());
        }
    }

    fn add_statement(&mut self, folder: &Path, pasted: &Pasted) {
        if !pasted.statement.trim().is_empty() {
            self.files
                .push((folder.join(STATEMENT), pasted.statement.clone()));
        }
    }

    fn add_samples<'a>(
        &mut self,
        tests: &Path,
        samples: impl Iterator<Item = &'a PastedSample>,
        known: &[Test],
    ) {
        // A test in an archive has a name and no file.
        let names = (1..).map(|number: u64| format!("sample/{number}"));
        let names = names.filter(|name| known.iter().all(|test| test.name != *name));
        let paths = names.map(|name| tests.join(name).with_extension("in"));
        let free = paths.filter(|path| {
            ["in", "ans", "out"]
                .iter()
                .all(|it| path.with_extension(it).symlink_metadata().is_err())
        });
        for (sample, path) in samples.zip(free) {
            let answer = path.with_extension("ans");
            self.files.extend([
                (path, sample.input.clone()),
                (answer, sample.answer.clone()),
            ]);
        }
    }
}

/// Returns the problem's sample that has the same input as a pasted one.
fn twin_of<'a>(sample: &PastedSample, problem: &'a Problem) -> Option<&'a Test> {
    let wanted = tokens(&sample.input.clone().into());
    let mut samples = problem
        .tests
        .iter()
        .filter(|test| test.visibility == Visibility::Sample);
    samples.find(|test| matches!(&test.input, Input::File(input) if tokens(input) == wanted))
}

fn tokens(content: &Blob) -> Vec<String> {
    text_file::read(content)
        .unwrap_or_default()
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

fn is_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(names::letters_of);
    one.contains(&other) || other.contains(&one)
}
