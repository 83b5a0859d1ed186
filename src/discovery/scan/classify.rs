//! Tells the programs from the other files.

use std::collections::HashSet;

use super::archives::is_unsupported_archive;
use super::content::SourceClues;
use super::file::{ScannedFile, without_txt};
use super::{content, ignore};
use crate::course::language::{EXECUTABLE, Language, is_other_language};
use crate::course::layout::PROBLEM_SETTINGS;
use crate::course::{Course, LARGEST_EXECUTABLE, LARGEST_SOURCE, is_script};
use crate::discovery::path_words::parsed_name::ParsedName;
use crate::discovery::selection::Selection;
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::{names, units};

/// The language of a larger file is not guessed from its content.
const MAX_GUESSED_SIZE: u64 = 64 * units::KIB;

/// What a file turned out to be, if it is a program.
pub struct Classified {
    pub language: String,
    pub clues: SourceClues,
}

pub struct Classifier<'a> {
    course: &'a Course,
    /// The language that the user chose.
    chosen_language: Option<&'a Language>,
    /// Whether the user chose exactly one problem.
    has_given_problem: bool,
    /// The paths of the sources, without their extensions.
    source_stems: HashSet<String>,
    /// The problems in a student's copy of the course, whose references are not the student's work.
    problem_folders: HashSet<String>,
}

impl<'a> Classifier<'a> {
    pub fn new(course: &'a Course, selection: &Selection, files: &[ScannedFile]) -> Result<Self> {
        let chosen_language = match &selection.language {
            Some(name) => Some(language_named(course, name)?),
            None => None,
        };

        let mut source_stems = HashSet::new();
        let mut problem_folders = HashSet::new();
        for file in files {
            let path = &file.location.path;
            if course.languages.of_file(path).is_some() {
                let (stem, _) = names::split_ending(path);
                source_stems.insert(stem.to_owned());
            }
            // What is left in a hand-out's problem is the student's own.
            let is_handed_out = file
                .skip
                .as_ref()
                .is_some_and(|skip| skip.why == message::from_handout());
            if is_problem_settings(&file.location.tree_path) && !is_handed_out {
                problem_folders.insert(names::folder(path).to_owned());
            }
        }

        Ok(Self {
            course,
            chosen_language,
            has_given_problem: selection.problems.len() == 1,
            source_stems,
            problem_folders,
        })
    }

    /// Returns a program's language and clues, or the reason why the file is not a program.
    pub fn classify(&self, file: &ScannedFile) -> Result<Classified, Skip> {
        if let Some(skip) = &file.skip {
            return Err(skip.clone());
        }
        let path = without_txt(&file.location.path);
        if !file.is_named && self.is_in_problem_folder(path) {
            return Err(SkipCode::NotSource.because(message::problem_folder()));
        }

        let languages = &self.course.languages;
        let (_, extension) = names::split_ending(path);
        let extension = extension.to_lowercase();
        let language = if let Some(chosen) = self.chosen_language
            && (file.is_named || chosen.extensions.contains(&extension))
        {
            chosen
        } else if let Some(language) = languages.of_file(path) {
            language
        } else if languages.of_program(path, &file.content).is_some() {
            return self.classify_executable(file);
        } else if ignore::is_build_file(path) {
            return Err(ignore::build_output());
        } else {
            self.guess_language(file, &extension)
                .ok_or_else(|| not_source(path, &extension))?
        };

        check_size(&file.content, LARGEST_SOURCE)?;
        let text = text_file::read(&file.content).map_err(Skip::unreadable)?;
        Ok(Classified {
            language: language.name.clone(),
            clues: SourceClues::of(&text, language.family),
        })
    }

    fn is_in_problem_folder(&self, path: &str) -> bool {
        names::folders_of(path).any(|folder| self.problem_folders.contains(folder))
    }

    /// Decides whether a binary or a script is a submission, or only the output of a build.
    fn classify_executable(&self, file: &ScannedFile) -> Result<Classified, Skip> {
        if !file.is_named {
            let path = &file.location.path;
            let (stem, _) = names::split_ending(path);
            if self.source_stems.contains(path) || self.source_stems.contains(stem) {
                return Err(SkipCode::BuildOutput.because(message::executable_beside_source()));
            }
            if !file.location.is_under_submissions() && !self.is_script_for_problem(file) {
                return Err(SkipCode::BuildOutput.because(message::executable_elsewhere()));
            }
        }

        check_size(&file.content, LARGEST_EXECUTABLE)?;
        Ok(Classified {
            language: EXECUTABLE.to_owned(),
            clues: SourceClues::default(),
        })
    }

    /// Returns whether a file is a script that solves a problem. `1000.sh` is somebody's solution,
    /// while `1000/run.sh` only starts one.
    fn is_script_for_problem(&self, file: &ScannedFile) -> bool {
        if !is_script(&file.content) {
            return false;
        }
        if self.has_given_problem && file.argument.is_some() {
            return true;
        }
        let (stem, extension) = names::split_ending(names::file_name(&file.location.path));
        !extension.is_empty()
            && (self.course.library.has(stem) || !ParsedName::of(stem).numbers.is_empty())
    }

    /// Guesses the language of a file whose extension is missing or mangled. An extension such as
    /// `.md` or `.bak` is deliberate, so such a file has no language.
    fn guess_language(&self, file: &ScannedFile, extension: &str) -> Option<&'a Language> {
        let is_deliberate = extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_deliberate {
            return None;
        }

        check_size(&file.content, MAX_GUESSED_SIZE).ok()?;
        let text = text_file::read(&file.content).ok()?;
        let guessed = content::guess_extension(&text)?;
        let language = self.course.languages.of_file(&format!("main.{guessed}"))?;
        Some(language)
    }
}

fn language_named<'a>(course: &'a Course, name: &str) -> Result<&'a Language> {
    if let Some(language) = course.languages.named(name) {
        return Ok(language);
    }
    let known: Vec<&str> = course
        .languages
        .all()
        .iter()
        .map(|language| language.name.as_str())
        .collect();
    let nearest = names::nearest(name, known.iter().copied()).unwrap_or_default();
    let why = message::unknown_language(name, nearest, known.join(", "));
    Err(Error::Usage(why))
}

/// Returns whether a path is like `kim/problems/sum/problem.toml`.
fn is_problem_settings(path: &str) -> bool {
    path.ends_with(PROBLEM_SETTINGS) && names::folder(names::folder(path)).ends_with("/problems")
}

/// Explains why a file that is not a source is skipped, by what its member may have meant it to be.
fn not_source(path: &str, extension: &str) -> Skip {
    let is_typed_into_lms = path.contains("_assignsubmission_onlinetext")
        || ["text.html", "link.html"].contains(&names::file_name(path));
    let why = match extension {
        _ if is_typed_into_lms => message::typed_into_lms(),
        "ipynb" => message::notebook(),
        "md" | "pdf" | "hwp" | "hwpx" | "doc" | "docx" => message::is_a_document(),
        "h" | "hpp" | "hh" | "hxx" => message::unused_header(),
        _ if is_unsupported_archive(path) => message::archive_not_opened(extension),
        _ if is_other_language(extension) && extension != "sh" => {
            message::language_lacks_row(extension)
        }
        _ => message::not_a_program(),
    };
    SkipCode::NotSource.because(why)
}

fn check_size(content: &Blob, max_size: u64) -> Result<(), Skip> {
    let size = content.window().map_err(Skip::unreadable)?.len();
    if size > max_size {
        let limit = units::show_size(max_size);
        return Err(SkipCode::TooLarge.because(message::file_too_large(limit)));
    }
    Ok(())
}
