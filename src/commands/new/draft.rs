//! Collects the settings and the files that a pasted statement gives, and then writes them.

use std::path::{Path, PathBuf};

use crate::bounds::ArgumentBounds;
use crate::bounds::kind::arguments_in;
use crate::course::layout::{BOUNDS, PROBLEM_SETTINGS, STATEMENT};
use crate::course::{Call, Test};
use crate::error::Result;
use crate::files::atomic;
use crate::message;
use crate::message::Message;
use crate::report::translate::tr;
use crate::statement::{StatedSample, Statement};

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
    pub ignores_case: bool,
}

pub struct Draft {
    /// Lines for `problem.toml`, each with its line break.
    pub settings: Vec<String>,
    files: Vec<DraftFile>,
    /// What was left as it is, and what the user should check.
    pub notes: Vec<Message>,
}

impl Draft {
    pub fn new(pasted: &Statement) -> Self {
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

    pub fn set_call(&mut self, call: Call) {
        for (key, value) in call.settings() {
            self.set(key, value);
        }
    }

    /// Adds the rules that the paste states and the problem lacks.
    pub fn add_rules(&mut self, pasted: &Statement, existing: ExistingRules) {
        if pasted.denies_bonus && existing.has_language_bonus {
            self.set("language_bonus", false);
        }
        if existing.accepts_other_answers {
            return;
        }

        if pasted.ignores_case && !existing.ignores_case {
            self.set("ignore_case", true);
        }
        if let Some(tolerance) = pasted.tolerance {
            self.set("tolerance", tolerance);
        } else if pasted.has_several_answers && pasted.function.is_none() {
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

    pub fn add_statement(&mut self, folder: &Path, pasted: &Statement) {
        if !pasted.text.trim().is_empty() {
            self.add_file(folder.join(STATEMENT), &pasted.text);
        }
    }

    /// Adds the file of a function's bounds, if its statement lists any conditions.
    pub fn add_bounds(&mut self, folder: &Path, pasted: &Statement) {
        let Some(function) = pasted
            .function
            .as_ref()
            .filter(|function| !function.conditions.is_empty())
        else {
            return;
        };
        let examples: Vec<_> = pasted
            .samples
            .iter()
            .filter_map(|sample| arguments_in(&sample.input))
            .collect();
        let bounds = ArgumentBounds::of_statement(
            &function.parameters,
            &examples,
            &function.story,
            &function.conditions,
        );
        if let Some(bounds) = bounds {
            let help = tr!(
                "# The bounds of the arguments, one condition on each line.\n\
                 # If a line starts with ?, it was not understood. Replace it with a condition, or delete it if it sets none.\n\
                 # While there is such a line, made inputs decide no verdict.\n",
                "# 인자의 범위입니다. 한 줄에 조건 하나를 씁니다.\n\
                 # ?로 시작하는 줄이 있다면 이해하지 못한 줄입니다. 조건으로 바꿔 쓰거나, 조건이 아니면 지우세요.\n\
                 # 그런 줄이 남아 있으면 만든 입력을 채점에 쓰지 않습니다.\n"
            );
            self.add_file(
                folder.join(BOUNDS),
                &format!("{help}\n{}", bounds.as_file()),
            );
        }
    }

    /// Adds each sample under the lowest number that no file and none of the `existing` tests has.
    pub fn add_samples<'a>(
        &mut self,
        tests_folder: &Path,
        samples: impl IntoIterator<Item = &'a StatedSample>,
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
