//! Works out what a pasted statement adds to a problem that exists already.

use std::path::{Path, PathBuf};

use super::draft::{Draft, ExistingRules};
use crate::commands::extension_folder::{extension_folder, extension_settings};
use crate::course::layout::TESTS;
use crate::course::{Budget, Course, Input, LetterCase, Problem, StatedBounds, Test, Visibility};
use crate::error::{Error, Result};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::message::Message;
use crate::statement::{StatedSample, Statement};
use crate::text::names;
use crate::text::units::{show_size, show_time};

/// Where the files of one of the course's own problems are.
struct OwnFolders {
    problem: PathBuf,
    tests: PathBuf,
}

/// Adds to `draft` what the problem `id` lacks, and returns the problem's limits. `source` is the
/// file that the paste was read from.
pub fn extend(
    draft: &mut Draft,
    course: &Course,
    id: &str,
    pasted: &Statement,
    source: &Path,
) -> Result<Budget> {
    let problem = course
        .library
        .load_as_it_is(id, &course.languages)
        .map_err(Error::Files)?;
    let calls_function = problem.rules.call.is_some();
    if pasted.function.is_some() != calls_function && !pasted.samples.is_empty() {
        return Err(Error::file(source, message::paste_is_of_other_kind(id)));
    }

    if let Some(title) = &pasted.title
        && let Some(own_title) = &problem.title.en
        && !is_known_title(title, id, course)
    {
        draft.notes.push(message::titles_differ(title, own_title));
    }
    let budget = problem.rules.budget;
    if let Some(note) = note_on_other_limits(pasted, budget) {
        draft.notes.push(note);
    }

    let has_tolerance = problem.usual_setup.comparison.tolerance.is_some();
    let existing = ExistingRules {
        has_language_bonus: problem.rules.language_bonus,
        accepts_other_answers: !problem.checkers.is_empty() || has_tolerance,
        ignores_case: problem.usual_setup.comparison.case != LetterCase::Matters,
    };
    draft.add_rules(pasted, existing);

    let samples = new_samples(pasted, &problem, &mut draft.notes);
    // A file of bounds is in terms of the problem's own names for the parameters.
    let own_names = problem.rules.call.as_ref().map(|call| &call.parameters);
    let lacks_bounds_file = !matches!(problem.stated_bounds, Some(StatedBounds::InFile { .. }));
    let gets_bounds = lacks_bounds_file
        && own_names
            == pasted
                .function
                .as_ref()
                .map(|function| &function.parameters);
    if let Some(own) = own_folders(course, id, &problem) {
        if gets_bounds {
            draft.add_bounds(&own.problem, pasted);
        }
        if problem.statement.is_empty() {
            draft.add_statement(&own.problem, pasted);
        }
        draft.add_samples(&own.tests, samples, &problem.tests);

        // The user's `problem.toml` is never changed, so they are told what to add to it.
        for line in &draft.settings {
            let note = message::setting_not_written(line.trim_end());
            draft.notes.push(note);
        }
    } else {
        // A problem from elsewhere gets a folder in the course that extends it.
        let folder = extension_folder(&problem, &course.root);
        if gets_bounds {
            draft.add_bounds(&folder, pasted);
        }
        if problem.statement.is_empty() {
            draft.add_statement(&folder, pasted);
        }
        draft.add_samples(&folder.join(TESTS), samples, &[]);

        if !draft.is_empty() {
            draft.add_settings_file(&folder, &extension_settings(id));
        }
    }
    Ok(budget)
}

fn own_folders(course: &Course, id: &str, problem: &Problem) -> Option<OwnFolders> {
    let library = &course.library;
    let folder = library
        .folders_of(id)
        .into_iter()
        .find(|folder| library.is_in_own_place(folder))?;
    Some(OwnFolders {
        problem: folder,
        tests: problem.tests_folder.clone()?,
    })
}

/// Returns whether a title holds one of the problem's titles, or is a part of one.
fn is_known_title(title: &str, id: &str, course: &Course) -> bool {
    let letters = names::letters_of(title);
    course.library.titles(id).iter().any(|known| {
        let known_letters = names::letters_of(known);
        known_letters.contains(&letters) || letters.contains(&known_letters)
    })
}

/// Returns a note if the paste gives a different time, or more memory, than the problem does.
fn note_on_other_limits(pasted: &Statement, budget: Budget) -> Option<Message> {
    let has_other_time = pasted.time_limit.is_some_and(|time| time != budget.time);
    let has_more_memory = pasted.memory_limit.is_some_and(|size| size > budget.memory);
    if !has_other_time && !has_more_memory {
        return None;
    }

    let mut limits = Vec::new();
    if let Some(time) = pasted.time_limit {
        limits.push(show_time(time));
    }
    if let Some(memory) = pasted.memory_limit {
        limits.push(show_size(memory));
    }
    Some(message::limits_kept(limits.join(", ")))
}

/// Returns the pasted samples that the problem lacks. If it has a sample's input with another
/// answer, it keeps its own, and a note says so.
fn new_samples<'a>(
    pasted: &'a Statement,
    problem: &Problem,
    notes: &mut Vec<Message>,
) -> Vec<&'a StatedSample> {
    let mut samples = Vec::new();
    for (index, sample) in pasted.samples.iter().enumerate() {
        if let Some(test) = sample_with_input(problem, &sample.input)
            && let Some(answer) = &test.answer
        {
            if tokens(answer) != tokens(&sample.answer.clone().into()) {
                notes.push(message::sample_kept(index + 1, &test.name));
            }
        } else {
            samples.push(sample);
        }
    }
    samples
}

/// Returns the problem's sample that has this input, whatever its spacing.
fn sample_with_input<'a>(problem: &'a Problem, input: &str) -> Option<&'a Test> {
    let wanted = tokens(&input.to_owned().into());
    problem
        .tests
        .iter()
        .filter(|test| test.visibility == Visibility::Sample)
        .find(|test| matches!(&test.input, Input::File(content) if tokens(content) == wanted))
}

fn tokens(content: &Blob) -> Vec<String> {
    text_file::read(content)
        .unwrap_or_default()
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}
