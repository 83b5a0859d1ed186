//! Lays a problem out as the files of its folder in a hand-out.

use std::path::Path;

use super::contents::FileMap;
use super::pages;
use crate::course::folder::leads_into;
use crate::course::formats::handout::{GivenProgram, HandoutSettings, problem_settings};
use crate::course::formats::{ARGUMENTS_SUFFIX, FILES_SUFFIX};
use crate::course::layout::{
    HANDOUT_PROGRAMS, HANDOUT_SETTINGS, INCLUDE, KOREAN_STATEMENT, PROBLEM_SETTINGS, STARTER,
    STATEMENT, TESTS,
};
use crate::course::{Course, Input, Languages, Problem, Source};
use crate::error::Result;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::report::html::statement::{as_markdown, image_paths};
use crate::source;
use crate::text::names;

const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "svg"];

#[derive(Default)]
pub struct ProblemFiles {
    /// The settings, the statement and the samples.
    pub made: FileMap,
    /// The files that the author put beside those, which may be a secret by mistake.
    pub copied: FileMap,
    /// The paths of those of them that are there only to judge the samples.
    pub necessities: Vec<String>,
}

pub fn of_problem(problem: &Problem, course: &Course) -> Result<ProblemFiles> {
    let mut files = ProblemFiles::default();
    let mut settings = HandoutSettings::of(problem);
    for (number, checker) in (1..).zip(&problem.checkers) {
        let program = files.add_program(&format!("checker-{number}"), checker, &course.languages);
        settings.checkers.push(program);
    }
    if let Some(interactor) = &problem.interactor {
        settings.interactor = Some(files.add_program("interactor", interactor, &course.languages));
    }
    for (language, included) in &problem.included {
        for (name, content) in included {
            files.add_necessity(format!("{INCLUDE}/{language}/{name}"), content.clone());
        }
    }
    for (name, content) in &problem.starters {
        files
            .copied
            .insert(format!("{STARTER}/{name}"), content.clone());
    }

    let titles = course.library.titles(&problem.id);
    files.add_text(PROBLEM_SETTINGS, problem_settings(problem, &titles));
    files.add_text(HANDOUT_SETTINGS, settings.written());
    files.add_samples(problem);
    let images = files.add_statements(problem)?;
    files.add_text(
        pages::STATEMENT_PAGE,
        pages::statement(problem, &images, &course.languages),
    );
    Ok(files)
}

impl ProblemFiles {
    fn add_text(&mut self, path: &str, text: String) {
        self.made.insert(path.to_owned(), text.into());
    }

    fn add_necessity(&mut self, path: String, content: Blob) {
        self.necessities.push(path.clone());
        self.copied.insert(path, content);
    }

    fn add_program(&mut self, job: &str, program: &Source, languages: &Languages) -> GivenProgram {
        let folder = format!("{HANDOUT_PROGRAMS}/{job}");
        let (main_file, files) = program_files(program, languages);
        for (name, content) in files {
            self.add_necessity(format!("{folder}/{name}"), content);
        }
        GivenProgram {
            file: format!("{folder}/{main_file}"),
            language: program.language.clone(),
            standard: program.standard.clone(),
            whole: program.whole.is_some().then_some(folder),
        }
    }

    fn add_samples(&mut self, problem: &Problem) {
        for test in &problem.tests {
            let stem = format!("{TESTS}/{}", test.name);
            if let Input::File(input) = &test.input {
                self.made.insert(format!("{stem}.in"), input.clone());
            }
            self.made.extend(
                test.answer
                    .clone()
                    .map(|answer| (format!("{stem}.ans"), answer)),
            );
            if !test.setup.arguments.is_empty() {
                let words = test.setup.arguments.iter().map(String::as_str);
                let line = shlex::try_join(words).unwrap_or_default();
                self.add_text(&format!("{stem}{ARGUMENTS_SUFFIX}"), line + "\n");
            }
            for (name, content) in &test.setup.files {
                self.made
                    .insert(format!("{stem}{FILES_SUFFIX}/{name}"), content.clone());
            }
        }
    }

    /// Adds the statements with the images that they show, and returns the paths of those.
    fn add_statements(&mut self, problem: &Problem) -> Result<Vec<String>> {
        let mut images = Vec::new();
        let statements = &problem.statement;
        for (name, statement) in [
            (STATEMENT, &statements.en),
            (KOREAN_STATEMENT, &statements.ko),
        ] {
            let Some(statement) = statement else {
                continue;
            };
            let text = as_markdown(&text_file::read(statement)?);
            if let Blob::Path(path) = statement {
                for address in image_paths(&text) {
                    if let Some((name, content)) = image_beside(path, &address) {
                        self.copied.insert(name, content);
                        images.push(address);
                    }
                }
            }
            self.add_text(name, text);
        }
        Ok(images)
    }
}

/// Returns an image's path and content, if it lies in the statement's folder or below it.
fn image_beside(statement: &Path, address: &str) -> Option<(String, Blob)> {
    let folder = statement.parent()?.canonicalize().ok()?;
    let name = names::join("", address)?;
    let extension = names::split_ending(&name).1.to_lowercase();
    let path = folder.join(&name);
    let is_image = IMAGE_EXTENSIONS.contains(&extension.as_str()) && path.is_file();
    (is_image && leads_into(&path, &folder)).then(|| (name, path.into()))
}

/// Returns the name of a program's main file, and all the files that it is built from.
pub fn program_files(program: &Source, languages: &Languages) -> (String, FileMap) {
    if let Some(language) = languages.named(&program.language) {
        return source::files_of(program, language);
    }
    let folder = program
        .whole
        .as_deref()
        .unwrap_or(names::folder(&program.name));
    let main_file = names::below(&program.name, folder).unwrap_or(&program.name);
    (
        main_file.to_owned(),
        program.whole_files().into_iter().collect(),
    )
}
