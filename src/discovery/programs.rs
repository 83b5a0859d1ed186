//! Tells the programs from the other files, and whole programs from parts.

use std::collections::{HashMap, HashSet};

use super::content::{self, Clues, SourceKind};
use super::found::{Candidate, Found};
use super::{ignore, label::Label, selection::Selection};
use crate::base::error::{Error, IoError, Result};
use crate::base::skip::{Skip, SkipCode};
use crate::base::{blob::Blob, names, text, units};
use crate::course::language::{EXECUTABLE, Family, Language};
use crate::course::{Course, LARGEST_EXECUTABLE, LARGEST_SOURCE};
use crate::reason;

pub struct Sorter<'a> {
    course: &'a Course,
    asked: Option<&'a Language>,
    has_problem: bool,
    /// The paths of the sources, without their endings.
    stems: HashSet<String>,
}

impl<'a> Sorter<'a> {
    pub fn new(course: &'a Course, selection: &Selection, files: &[Found]) -> Result<Self> {
        let known = || course.languages.all().iter().map(|language| language.name.as_str()).collect::<Vec<_>>();
        let unknown = |typed: &str| {
            let nearest = names::nearest(typed, known()).unwrap_or_default();
            Error::Usage(reason::unknown_language(typed, nearest, known().join(", ")))
        };
        let asked = selection.language.as_ref().map(|name| course.languages.named(name).ok_or_else(|| unknown(name)));
        let sources = files.iter().filter(|file| course.languages.of_file(&file.place.path).is_some());
        Ok(Self {
            course,
            asked: asked.transpose()?.map(|language| &**language),
            has_problem: selection.problem.is_some(),
            stems: sources.map(|file| names::split_ending(&file.place.path).0.to_owned()).collect(),
        })
    }

    /// Returns the file's language, and what its text tells.
    pub fn read(&self, file: &Found) -> Result<(String, Clues), Skip> {
        let path = &file.place.path;
        let ending = names::split_ending(path).1.to_lowercase();
        let asked = self.asked.filter(|asked| file.named || asked.extensions.contains(&ending));
        let language = match asked.or_else(|| self.course.languages.of_file(path).map(|language| &**language)) {
            Some(language) => language,
            None if self.course.languages.of_program(path, &file.content).is_some() => return self.executable(file),
            None if ignore::is_build_file(path) => return Err(ignore::build_output()),
            None => self.by_content(file, &ending).ok_or_else(not_source)?,
        };
        check_size(&file.content, LARGEST_SOURCE)?;
        let text = text::read(&file.content).map_err(unreadable)?;
        Ok((language.name.clone(), Clues::of(&text, language.family)))
    }

    fn executable(&self, file: &Found) -> Result<(String, Clues), Skip> {
        let path = &file.place.path;
        let is_script = file.content.head(5).is_ok_and(|head| head.windows(2).any(|pair| pair == b"#!"));
        let has_source = self.stems.contains(path) || self.stems.contains(names::split_ending(path).0);
        // `1000.sh` is somebody's source, while `1000/run.sh` only starts one.
        let (stem, ending) = names::split_ending(names::file_name(path));
        let names_problem = || self.course.library.has(stem) || !Label::of(stem).numbers.is_empty();
        let is_claimed = self.has_problem && file.argument.is_some();
        let is_asked_for = is_script && (is_claimed || (!ending.is_empty() && names_problem()));
        if !file.named && (has_source || !(file.place.is_handed_in() || is_asked_for)) {
            return Err(SkipCode::BuildOutput.because(match has_source {
                true => reason::executable_beside_source(),
                false => reason::executable_elsewhere(),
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
        let ending = content::plain_ending(&text::read(&file.content).ok()?)?;
        self.course.languages.of_file(&format!("main.{ending}")).map(|language| &**language)
    }
}

/// Returns for each candidate why it is not a whole program, if it is not.
pub fn parts(candidates: &[Candidate], course: &Course) -> Vec<Option<Skip>> {
    let family = |candidate: &Candidate| course.languages.named(&candidate.language).map(|language| language.family);
    let is_script = |candidate: &Candidate| matches!(family(candidate), Some(Family::Python | Family::Javascript));
    let stem = |candidate: &Candidate| names::split_ending(names::file_name(&candidate.file.place.path)).0.to_owned();
    let may_be_helper = |candidate: &Candidate| {
        let stem = stem(candidate);
        let is_module = is_script(candidate) && stem.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        (candidate.clues.shape == SourceKind::Headless || is_module)
            && !candidate.file.named
            && !course.library.has(&stem)
    };
    // For each folder: the stems of the files that may be helpers, and whether a program uses them.
    let mut used: HashMap<&str, HashMap<String, bool>> = HashMap::new();
    for candidate in candidates.iter().filter(|candidate| may_be_helper(candidate)) {
        used.entry(names::folder(&candidate.file.place.path)).or_default().insert(stem(candidate), false);
    }
    for user in candidates.iter().filter(|candidate| candidate.clues.shape == SourceKind::Program) {
        let Some(helpers) = used.get_mut(names::folder(&user.file.place.path)) else { continue };
        let (text, own, is_script) = (text::read(&user.file.content).unwrap_or_default(), stem(user), is_script(user));
        let uses = text.lines().filter_map(|line| if is_script { imported(line) } else { Some(line) });
        for name in uses.flat_map(content::identifiers).filter(|name| *name != own && *name != "Main") {
            helpers.get_mut(name).into_iter().for_each(|is_used| *is_used = true);
        }
    }
    let part = |candidate: &Candidate| {
        let helpers = used.get(names::folder(&candidate.file.place.path));
        let is_used = helpers.is_some_and(|helpers| helpers.get(&stem(candidate)) == Some(&true));
        match candidate.clues.shape {
            SourceKind::Empty => Some(SkipCode::Empty.because(reason::holds_no_code())),
            _ if is_used && may_be_helper(candidate) => Some(SkipCode::NoEntryPoint.because(reason::only_a_helper())),
            SourceKind::Definitions => Some(SkipCode::NoEntryPoint.because(reason::only_definitions())),
            SourceKind::Headless | SourceKind::Program => None,
        }
    };
    candidates.iter().map(part).collect()
}

/// Returns the part of a Python or JavaScript line that names modules.
fn imported(line: &str) -> Option<&str> {
    let relative = line.split_once("./").filter(|(before, _)| before.contains("require") || before.contains("from"));
    let python = line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split(' ').next());
    relative.map(|(_, path)| path).or(python)
}

fn not_source() -> Skip {
    SkipCode::NotSource.because(reason::not_a_program())
}

fn unreadable(error: IoError) -> Skip {
    SkipCode::Unreadable.because(error.0)
}

fn check_size(content: &Blob, largest: u64) -> Result<(), Skip> {
    if content.window().map_err(unreadable)?.len() > largest {
        let largest = units::show_size(largest);
        return Err(SkipCode::TooLarge.because(reason::file_too_large(largest)));
    }
    Ok(())
}
