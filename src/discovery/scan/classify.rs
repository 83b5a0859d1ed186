//! Tells the programs from the other files.

use std::collections::HashSet;

use super::content::Clues;
use super::found::{Found, without_txt};
use super::{content, ignore};
use crate::course::language::{EXECUTABLE, Language, is_other_language};
use crate::course::layout::PROBLEM_SETTINGS;
use crate::course::{Course, LARGEST_EXECUTABLE, LARGEST_SOURCE, is_script};
use crate::discovery::downloads::archives::is_other_archive;
use crate::discovery::path_words::label::Label;
use crate::discovery::selection::Selection;
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::{names, units};

pub struct Sorter<'a> {
    course: &'a Course,
    asked: Option<&'a Language>,
    has_problem: bool,
    /// The paths of the sources, without their endings.
    stems: HashSet<String>,
    /// The problems in a student's copy of the course, whose references are not the student's work.
    problem_folders: HashSet<String>,
}

impl<'a> Sorter<'a> {
    pub fn new(course: &'a Course, selection: &Selection, files: &[Found]) -> Result<Self> {
        let known = || {
            course
                .languages
                .all()
                .iter()
                .map(|language| language.name.as_str())
                .collect::<Vec<_>>()
        };
        let unknown = |typed: &str| {
            let nearest = names::nearest(typed, known()).unwrap_or_default();
            Error::Usage(message::unknown_language(
                typed,
                nearest,
                known().join(", "),
            ))
        };
        let asked = selection
            .language
            .as_ref()
            .map(|name| course.languages.named(name).ok_or_else(|| unknown(name)));
        let sources = files
            .iter()
            .filter(|file| course.languages.of_file(&file.place.path).is_some());
        let is_settings = |path: &str| {
            path.ends_with(PROBLEM_SETTINGS)
                && names::folder(names::folder(path)).ends_with("/problems")
        };
        let settings = files
            .iter()
            .filter(|file| is_settings(&file.place.inner))
            .map(|file| &file.place.path);
        Ok(Self {
            problem_folders: settings
                .map(|path| names::folder(path).to_owned())
                .collect(),
            course,
            asked: asked.transpose()?.map(|language| &**language),
            has_problem: selection.problems.len() == 1,
            stems: sources
                .map(|file| names::split_ending(&file.place.path).0.to_owned())
                .collect(),
        })
    }

    /// Returns the file's language, and what its text tells.
    pub fn read(&self, file: &Found) -> Result<(String, Clues), Skip> {
        let path = without_txt(&file.place.path);
        if let Some(flaw) = &file.flaw {
            return Err(flaw.clone());
        }
        let mut folders = names::folders_of(path);
        if !file.named && folders.any(|folder| self.problem_folders.contains(folder)) {
            return Err(SkipCode::NotSource.because(message::problem_folder()));
        }
        let ending = names::split_ending(path).1.to_lowercase();
        let asked = self
            .asked
            .filter(|asked| file.named || asked.extensions.contains(&ending));
        let language = match asked.or_else(|| {
            self.course
                .languages
                .of_file(path)
                .map(|language| &**language)
        }) {
            Some(language) => language,
            None if self
                .course
                .languages
                .of_program(path, &file.content)
                .is_some() =>
            {
                return self.executable(file);
            }
            None if ignore::is_build_file(path) => return Err(ignore::build_output()),
            None => self
                .by_content(file, &ending)
                .ok_or_else(|| not_source(path, &ending))?,
        };
        check_size(&file.content, LARGEST_SOURCE)?;
        let text = text_file::read(&file.content).map_err(Skip::unreadable)?;
        Ok((language.name.clone(), Clues::of(&text, language.family)))
    }

    fn executable(&self, file: &Found) -> Result<(String, Clues), Skip> {
        let path = &file.place.path;

        let has_source =
            self.stems.contains(path) || self.stems.contains(names::split_ending(path).0);
        // `1000.sh` is somebody's source, while `1000/run.sh` only starts one.
        let (stem, ending) = names::split_ending(names::file_name(path));
        let names_problem = || self.course.library.has(stem) || !Label::of(stem).numbers.is_empty();
        let is_claimed = self.has_problem && file.argument.is_some();
        let is_asked_for =
            is_script(&file.content) && (is_claimed || (!ending.is_empty() && names_problem()));
        if !file.named && (has_source || !(file.place.is_handed_in() || is_asked_for)) {
            return Err(SkipCode::BuildOutput.because(match has_source {
                true => message::executable_beside_source(),
                false => message::executable_elsewhere(),
            }));
        }
        check_size(&file.content, LARGEST_EXECUTABLE)?;
        Ok((EXECUTABLE.to_owned(), Clues::default()))
    }

    /// Returns the language of a file whose ending is missing or mangled. One such as `.md` or `.bak` is meant.
    fn by_content(&self, file: &Found, ending: &str) -> Option<&'a Language> {
        let is_meant = ending.starts_with(|c: char| c.is_ascii_alphabetic())
            && ending.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_meant {
            return None;
        }
        check_size(&file.content, 64 * units::KIB).ok()?;
        let ending = content::plain_ending(&text_file::read(&file.content).ok()?)?;
        self.course
            .languages
            .of_file(&format!("main.{ending}"))
            .map(|language| &**language)
    }
}

/// Returns why a file that is no source is not graded, in terms of what its member may have meant by it.
fn not_source(path: &str, ending: &str) -> Skip {
    let is_typed = path.contains("_assignsubmission_onlinetext")
        || ["text.html", "link.html"].contains(&names::file_name(path));
    SkipCode::NotSource.because(match ending {
        _ if is_typed => message::typed_into_lms(),
        "ipynb" => message::notebook(),
        "h" | "hpp" | "hh" | "hxx" => message::unused_header(),
        _ if is_other_archive(path) => message::archive_not_opened(ending),
        _ if is_other_language(ending) && ending != "sh" => message::language_lacks_row(ending),
        _ => message::not_a_program(),
    })
}

fn check_size(content: &Blob, largest: u64) -> Result<(), Skip> {
    if content.window().map_err(Skip::unreadable)?.len() > largest {
        let largest = units::show_size(largest);
        return Err(SkipCode::TooLarge.because(message::file_too_large(largest)));
    }
    Ok(())
}
