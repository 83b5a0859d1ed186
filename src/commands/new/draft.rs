//! Collects the settings and the files that a pasted statement gives, and then writes them.

use std::path::{Path, PathBuf};

use super::paste::{Pasted, PastedSample};
use crate::course::Test;
use crate::course::layout::{PROBLEM_SETTINGS, STATEMENT};
use crate::error::Result;
use crate::files::atomic;
use crate::message;
use crate::message::Message;

/// A test's name is taken if a file has it with any of these extensions.
const TEST_EXTENSIONS: [&str; 3] = ["in", "ans", "out"];

struct DraftFile {
    path: PathBuf,
    content: String,
}

/// The rules that a problem has before the paste adds to them.
pub struct ExistingRules {
    /// Whether slow languages get extra time.
    pub has_language_bonus: bool,
    /// Whether a checker or a tolerance lets an output differ from the answer.
    pub accepts_other_answers: bool,
}

pub struct Draft {
    /// Lines for `problem.toml`, each with its line break.
    pub settings: Vec<String>,
    files: Vec<DraftFile>,
    /// What was left as it is, and what the user should check.
    pub notes: Vec<Message>,
}

impl Draft {
    pub fn new(pasted: &Pasted) -> Self {
        Self {
            settings: Vec::new(),
            files: Vec::new(),
            notes: pasted.guesses.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.settings.is_empty()
    }

    pub fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        self.settings.push(format!("{key} = {}\n", value.into()));
    }

    /// Adds the rules that the paste states and the problem lacks.
    pub fn add_rules(&mut self, pasted: &Pasted, existing: ExistingRules) {
        if pasted.denies_bonus && existing.has_language_bonus {
            self.set("language_bonus", false);
        }
        if existing.accepts_other_answers {
            return;
        }

        if let Some(tolerance) = pasted.tolerance {
            self.set("tolerance", tolerance);
        } else if pasted.has_several_answers {
            self.notes.push(message::paste_needs_checker());
        }
    }

    /// Adds `problem.toml` as the first file. It holds `header`, and then the settings so far.
    pub fn add_settings_file(&mut self, folder: &Path, header: &str) {
        let file = DraftFile {
            path: folder.join(PROBLEM_SETTINGS),
            content: format!("{header}{}", self.settings.concat()),
        };
        self.files.insert(0, file);
    }

    pub fn add_statement(&mut self, folder: &Path, pasted: &Pasted) {
        if !pasted.statement.trim().is_empty() {
            self.add_file(folder.join(STATEMENT), &pasted.statement);
        }
    }

    /// Adds each sample under the lowest number that no file and none of the `existing` tests has.
    pub fn add_samples<'a>(
        &mut self,
        tests_folder: &Path,
        samples: impl IntoIterator<Item = &'a PastedSample>,
        existing: &[Test],
    ) {
        let mut number = 1;
        for sample in samples {
            while is_taken(&sample_name(number), tests_folder, existing) {
                number += 1;
            }

            let path = tests_folder.join(sample_name(number));
            self.add_file(path.with_extension("in"), &sample.input);
            self.add_file(path.with_extension("ans"), &sample.answer);
            number += 1;
        }
    }

    fn add_file(&mut self, path: PathBuf, content: &str) {
        self.files.push(DraftFile {
            path,
            content: content.to_owned(),
        });
    }

    /// Writes the files, and returns their paths. None gets its name until all have been written.
    pub fn write(&self) -> Result<Vec<PathBuf>> {
        let mut staged_files = Vec::new();
        for file in &self.files {
            staged_files.push(atomic::stage(&file.path, &file.content.clone().into())?);
        }
        for staged in staged_files {
            staged.create()?;
        }
        Ok(self.files.iter().map(|file| file.path.clone()).collect())
    }
}

fn sample_name(number: u64) -> String {
    format!("sample/{number}")
}

fn is_taken(name: &str, tests_folder: &Path, existing: &[Test]) -> bool {
    // A test in an archive has a name and no file.
    if existing.iter().any(|test| test.name == name) {
        return true;
    }

    let path = tests_folder.join(name);
    TEST_EXTENSIONS
        .iter()
        .any(|extension| path.with_extension(extension).symlink_metadata().is_ok())
}
