//! Makes a problem from a pasted statement, or extends the problem that has its id.
//!
//! Nothing is overwritten.

use std::path::{Path, PathBuf};

use super::draft::{Draft, ExistingRules};
use super::{extend, scaffold};
use crate::course::layout::{TESTS, id_of_folder};
use crate::course::{Budget, Call, Course, FUNCTION_MEMORY, FUNCTION_TIME};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::statement::Statement;
use crate::text::units::MIB;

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

/// Writes what `pasted` says about the problem whose folder or id is `name`. `source` is the file
/// that the paste was read from.
pub fn import(course: &Course, name: &str, pasted: &Statement, source: &Path) -> Result<Imported> {
    let mut draft = Draft::new(pasted);

    if let Some(id) = existing_id(course, name) {
        let budget = extend::extend(&mut draft, course, id, pasted, source)?;
        return Ok(Imported {
            id: id.to_owned(),
            is_extension: true,
            budget,
            written: draft.write()?,
            notes: draft.notes,
        });
    }

    if pasted.samples.is_empty() {
        return Err(Error::file(source, message::paste_has_no_samples()));
    }
    let problem = scaffold::check_name(course, name)?;
    let budget = budget_of(pasted);
    add_new_problem(&mut draft, &problem.folder, pasted, budget);
    Ok(Imported {
        id: problem.id,
        is_extension: false,
        budget,
        written: draft.write()?,
        notes: draft.notes,
    })
}

/// Returns the id of the known problem that `name` stands for, as an id or as a folder's name.
fn existing_id<'a>(course: &Course, name: &'a str) -> Option<&'a str> {
    let name = name.trim();
    if course.library.has(name) {
        return Some(name);
    }
    let (id, _) = id_of_folder(name);
    course.library.has(id).then_some(id)
}

/// Returns the limits that the paste states, with a default for each that it does not.
fn budget_of(pasted: &Statement) -> Budget {
    let mut budget = Budget::default();
    if pasted.function.is_some() {
        budget.time = FUNCTION_TIME;
        budget.memory = FUNCTION_MEMORY;
    }

    if let Some(time) = pasted.time_limit {
        budget.time = time;
    }
    if let Some(memory) = pasted.memory_limit {
        budget.memory = memory;
    }
    budget
}

fn add_new_problem(draft: &mut Draft, folder: &Path, pasted: &Statement, budget: Budget) {
    if pasted.time_limit.is_none() || pasted.memory_limit.is_none() {
        draft.notes.push(message::limits_assumed());
    }

    if let Some(title) = &pasted.title {
        draft.set("title", title.as_str());
    }
    let seconds = budget.time.as_secs_f64();
    let mebibytes = budget.memory as f64 / MIB as f64;
    draft.set("time_limit", format!("{seconds}s"));
    draft.set("memory_limit", format!("{mebibytes}MiB"));
    if let Some(function) = &pasted.function {
        draft.set_call(Call::as_stated(function));
    }
    if pasted.is_from_boj && !pasted.denies_bonus {
        draft.set("language_bonus", "all");
    }
    let defaults = ExistingRules {
        has_language_bonus: true,
        accepts_other_answers: false,
        ignores_case: false,
    };
    draft.add_rules(pasted, defaults);

    draft.add_settings_file(folder, "");
    draft.add_statement(folder, pasted);
    draft.add_bounds(folder, pasted);
    draft.add_samples(&folder.join(TESTS), &pasted.samples, &[]);
}
