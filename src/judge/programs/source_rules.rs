//! Checks a submission against a problem's rules on source code, before it is built.

use crate::course::language::{EXECUTABLE, Family, Language};
use crate::course::{Problem, Source, WordRules};
use crate::error::skip::{Skip, SkipCode};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::program::{CompileError, with_included};
use crate::source::{self, CodeWords};
use crate::text::names;
use crate::text::units::show_size;

/// Returns the first rule that a submission breaks, if it breaks any.
pub fn first_breach(
    problem: &Problem,
    source: &Source,
    language: Option<&Language>,
) -> Result<Option<CompileError>> {
    let rules = &problem.rules;
    if source.language != EXECUTABLE {
        if !rules.languages.is_empty() && !rules.languages.contains(&source.language) {
            let why = message::language_not_taken(rules.languages.join(", "));
            return Ok(Some(CompileError::Stopped(why)));
        }
        if let Some(limit) = rules.code_limit
            && let size = size_of_code(source)?
            && size > limit
        {
            let why = message::source_too_long(show_size(size), show_size(limit));
            return Ok(Some(CompileError::Stopped(why)));
        }
    }

    // The rules are for students, and a reference may well use what they must write by hand.
    if rules.words.is_empty() || problem.has_reference(source) {
        return Ok(None);
    }
    let mut files = source::code_files(source, language);
    if files.is_empty() {
        let skip = SkipCode::UnsupportedLanguage.because(message::rules_need_source());
        return Err(Error::Submission(skip));
    }
    if let Some(language) = language {
        drop_replaced(&mut files, problem, source, language);
    }
    if files.is_empty() {
        return Ok(None);
    }
    let family = language.map(|language| language.family).unwrap_or_default();
    Ok(breach_of_words(&rules.words, &files, source, family))
}

/// Drops a member's copies of the problem's included files. One that only has the name of such a file
/// stays, if it is built under another name.
fn drop_replaced(
    files: &mut Vec<(String, String)>,
    problem: &Problem,
    source: &Source,
    language: &Language,
) {
    let included = problem.included_for(&source.language);
    if included.is_empty() {
        return;
    }
    let built = with_included(source, language, included, &problem.id);
    let has =
        |content: &Blob, text: &str| text_file::read(content).is_ok_and(|other| other == text);
    files.retain(|(name, text)| {
        let name = names::file_name(name);
        match included
            .iter()
            .find(|(other, _)| names::file_name(other) == name)
        {
            Some((_, original)) => {
                !has(original, text)
                    && built
                        .folder
                        .files
                        .values()
                        .any(|content| has(content, text))
            }
            None => true,
        }
    });
}

fn breach_of_words(
    rules: &WordRules,
    files: &[(String, String)],
    source: &Source,
    family: Family,
) -> Option<CompileError> {
    let mut code = Vec::new();
    for (name, text) in files {
        code.push((names::file_name(name), CodeWords::of(text, family)));
    }
    let first_use = |word: &String| {
        code.iter()
            .find_map(|(name, words)| Some((*name, words.first_line_with(word)?)))
    };

    for word in rules.forbidden.iter().flat_map(|entry| &entry.0) {
        if let Some((name, line)) = first_use(word) {
            let why = message::uses_forbidden_word(name, u64::from(line), word);
            return Some(if name == names::file_name(&source.name) {
                CompileError::StoppedAt(line, why)
            } else {
                CompileError::Stopped(why)
            });
        }
    }
    let unmet = rules
        .required
        .iter()
        .find(|entry| entry.0.iter().all(|word| first_use(word).is_none()))?;
    Some(CompileError::Stopped(match &unmet.0[..] {
        [word] => message::lacks_required_word(word),
        words => message::lacks_required_choice(words.join("`, `")),
    }))
}

fn size_of_code(source: &Source) -> Result<u64> {
    let mut total = 0;
    for (_, content) in source.whole_files().iter() {
        total += content
            .len()
            .map_err(|error| Error::Submission(Skip::unreadable(error)))?;
    }
    Ok(total)
}
