//! Learns how a validator's inputs are laid out: where the cases end, and which numbers are sizes.
//!
//! It changes one number at a time in small dry runs, and sees what else changes.

use super::fill::fill;
use super::model::{Cases, InputModel, Sentinel, SiteSentinel};
use super::plan::{Entries, Meaning, Plan, PlannedValues, SiteId};
use super::run_log::{Ending, Kind, RunLog};
use super::spec::{InputSpec, Shape, Target};
use super::validator::ReversibleValidator;
use crate::error::Result;
use crate::text::units::KIB;

/// Numbers in a dry run are at most this, if their bounds allow it.
const SMALL_NUMBER: i64 = 6;
/// An input with small numbers that is larger than this does not end by itself.
const MAX_BYTES: u64 = 256 * KIB;
/// How many dry runs look for call sites at the start.
const FIRST_RUNS: u64 = 3;
/// The seed that all runs share whose logs are compared with each other.
const COMPARISON_SEED: u64 = 1;
/// A number is tried at this value, at one more, and at [`LARGEST_INCREASE`] more.
const FIRST_TRIED_VALUE: i64 = 2;
const LARGEST_INCREASE: i64 = 4;

const USUAL_SENTINELS: [i64; 2] = [0, -1];
const MAX_SENTINEL_WORDS: usize = 8;

/// What validators call a count of cases, in small letters and with nothing else.
const CASE_COUNT_NAMES: [&str; 14] = [
    "t",
    "tc",
    "tcs",
    "test",
    "tests",
    "testcase",
    "testcases",
    "testcount",
    "numtests",
    "cases",
    "numcases",
    "casecount",
    "datasets",
    "ntests",
];

/// A number that has a given value throughout a dry run.
#[derive(Clone, Copy)]
struct PinnedNumber {
    site: SiteId,
    value: i64,
}

/// What the dry runs show about one field.
struct FieldRole {
    meaning: Meaning,
    is_once_per_case: bool,
}

/// Fills in the model's fields, their meanings and its cases.
pub fn learn(
    validator: &ReversibleValidator,
    model: &mut InputModel,
    examples: &[RunLog],
) -> Result<()> {
    let mut log = RunLog::default();
    for seed in 0..FIRST_RUNS {
        log = dry_run(validator, model, seed, None)?;
        model.record(&log);
    }

    if let Some(site) = likely_case_count(&log)
        && find_role(validator, model, site)?.meaning == Meaning::Size
    {
        model.cases = Cases::Counted(site);
    }
    if is_endless(validator, model)? {
        find_sentinel(validator, model, examples, &log)?;
    }

    // These runs may reach new call sites, so the list of fields can grow meanwhile.
    let mut index = 0;
    while index < model.fields.len() {
        let role = find_role(validator, model, model.fields[index].id)?;
        model.fields[index].meaning = role.meaning;
        model.fields[index].is_once_per_case = role.is_once_per_case;
        index += 1;
    }
    Ok(())
}

/// Does a dry run of a small input with one case.
fn dry_run(
    validator: &ReversibleValidator,
    model: &InputModel,
    seed: u64,
    pinned: Option<PinnedNumber>,
) -> Result<RunLog> {
    let small = Target::Near(SMALL_NUMBER);
    let spec = InputSpec::new(seed, small, small, Shape::Random);
    let mut values = fill(model, &spec, &RunLog::default()).values;

    // The examples' texts get past more of the validator's branches than random ones do. They
    // replace the values above, because the header uses the last values for each call site.
    for field in &model.fields {
        if !field.example_words.is_empty() && model.sentinel(field.id).is_none() {
            let words = field.example_words.iter().collect();
            values.push(PlannedValues::elements(field.id, Entries::Words(words)));
        }
    }

    if let Some(pinned) = pinned {
        let mut numbers = vec![pinned.value];
        if let Some(&Sentinel::Number(sentinel)) = model.sentinel(pinned.site) {
            numbers.push(sentinel);
        }
        values
            .push(PlannedValues::elements(pinned.site, Entries::Numbers(numbers)).repeating_last());
    }

    let plan = Plan {
        seed,
        spread: SMALL_NUMBER - 1,
        max_bytes: MAX_BYTES,
        values,
        ..Plan::default()
    };
    Ok(validator.run(plan)?.log)
}

/// Returns the first call site, if it reads one number on its own line that seems to count cases.
fn likely_case_count(log: &RunLog) -> Option<SiteId> {
    let [first, second, ..] = &log.sites[..] else {
        return None;
    };
    if first.kind != Kind::Number || first.count != 1 || second.first_line == 0 {
        return None;
    }

    let mut name = first.name.to_lowercase();
    name.retain(|letter| letter.is_ascii_alphabetic());
    if log.has_cases || CASE_COUNT_NAMES.contains(&name.as_str()) {
        Some(first.id)
    } else {
        None
    }
}

/// Returns whether the validator reads on until it meets a value that is never drawn by chance.
fn is_endless(validator: &ReversibleValidator, model: &InputModel) -> Result<bool> {
    // The sentinel may be among the examples' texts.
    let mut without_examples = model.clone();
    for field in &mut without_examples.fields {
        field.example_words.clear();
    }
    Ok(dry_run(validator, &without_examples, 0, None)?.end == Ending::TooLarge)
}

/// Finds the line that ends an input, and adds it to the model.
fn find_sentinel(
    validator: &ReversibleValidator,
    model: &mut InputModel,
    examples: &[RunLog],
    log: &RunLog,
) -> Result<()> {
    for line in sentinel_guesses(model, examples, log) {
        let guessed = with_sentinel(model, line);
        if !is_endless(validator, &guessed)? {
            *model = guessed;
            break;
        }
    }
    Ok(())
}

/// Returns the lines that may end an input: the last line of an example, a line of zeros or of
/// minus ones, or a word from the validator's source.
fn sentinel_guesses(
    model: &InputModel,
    examples: &[RunLog],
    log: &RunLog,
) -> Vec<Vec<SiteSentinel>> {
    let mut guesses = Vec::new();
    if let Some(line) = examples.iter().find_map(last_line_of) {
        guesses.push(line);
    }

    let on_first_line: Vec<SiteId> = log
        .sites
        .iter()
        .filter(|site| site.first_line == 0)
        .map(|site| site.id)
        .collect();
    for number in USUAL_SENTINELS {
        guesses.push(line_of(&on_first_line, &Sentinel::Number(number)));
    }

    let first_site = &on_first_line[..on_first_line.len().min(1)];
    for word in model.literals.words.iter().take(MAX_SENTINEL_WORDS) {
        guesses.push(line_of(first_site, &Sentinel::Word(word.clone())));
    }
    guesses
}

fn line_of(sites: &[SiteId], sentinel: &Sentinel) -> Vec<SiteSentinel> {
    let mut line = Vec::new();
    for &site in sites {
        line.push(SiteSentinel {
            site,
            sentinel: sentinel.clone(),
        });
    }
    line
}

/// Returns the values on an example's last line, if its trace reaches that far.
fn last_line_of(example: &RunLog) -> Option<Vec<SiteSentinel>> {
    if example.trace.len() as u64 != example.steps {
        return None;
    }
    let last_line = example.trace.last()?.line;

    let mut line = Vec::new();
    for step in example.trace.iter().filter(|step| step.line == last_line) {
        let site = &example.sites[step.site];
        let sentinel = if site.kind.is_text() {
            Sentinel::Word(step.text.clone())
        } else {
            Sentinel::Number(step.value)
        };
        line.push(SiteSentinel {
            site: site.id,
            sentinel,
        });
    }
    Some(line)
}

/// Returns a copy of the model in which this line ends the input.
fn with_sentinel(model: &InputModel, line: Vec<SiteSentinel>) -> InputModel {
    let mut model = model.clone();
    for entry in &line {
        let field = model.field_mut(entry.site);
        field.is_once_per_case = true;
        match &entry.sentinel {
            Sentinel::Number(_) if field.kind == Kind::Number => field.meaning = Meaning::Parameter,
            Sentinel::Number(_) => {}
            Sentinel::Word(sentinel) => field.example_words.retain(|word| word != sentinel),
        }
    }
    model.cases = Cases::EndedBy(line);
    model
}

/// Finds the role of a field. Those of the fields before it must be known.
fn find_role(
    validator: &ReversibleValidator,
    model: &mut InputModel,
    site: SiteId,
) -> Result<FieldRole> {
    let single_reads = model.reads_for_single_value(site);
    let field = model.field_mut(site);
    if field.kind != Kind::Number {
        let log = dry_run(validator, model, COMPARISON_SEED, None)?;
        return Ok(FieldRole {
            meaning: Meaning::Element,
            is_once_per_case: log
                .site(site)
                .is_some_and(|site| site.count == single_reads),
        });
    }

    let bounds = field.bounds;
    let highest_start = bounds.high.saturating_sub(LARGEST_INCREASE).max(bounds.low);
    let start = FIRST_TRIED_VALUE.clamp(bounds.low, highest_start);
    let run_with = |increase: i64| {
        let value = start.saturating_add(increase);
        dry_run(
            validator,
            model,
            COMPARISON_SEED,
            Some(PinnedNumber { site, value }),
        )
    };
    let logs = [run_with(0)?, run_with(1)?, run_with(LARGEST_INCREASE)?];

    for log in &logs {
        model.record(log);
    }
    Ok(role_of_number(site, single_reads, &logs))
}

/// Tells a number's role from three runs that gave it rising values.
fn role_of_number(site: SiteId, single_reads: usize, logs: &[RunLog; 3]) -> FieldRole {
    let [lowest, _, highest] = logs;
    let Some(number) = lowest.site(site) else {
        return FieldRole {
            meaning: Meaning::Element,
            is_once_per_case: false,
        };
    };

    let is_once_per_case = number.count <= single_reads;
    let counts_values = if is_once_per_case {
        lowest.steps < highest.steps
    } else {
        // A number that picks the kind of a query also changes how much is read, but has few
        // values.
        number.first_bounds().width() >= LARGEST_INCREASE as u64
            && logs.iter().all(|log| log.end != Ending::Crashed)
            && logs.is_sorted_by(|lower, higher| lower.steps < higher.steps)
    };

    let meaning = if counts_values || raises_bound_of_list(lowest, highest, number.count) {
        Meaning::Size
    } else if is_once_per_case {
        Meaning::Parameter
    } else {
        Meaning::Element
    };
    FieldRole {
        meaning,
        is_once_per_case,
    }
}

/// Returns whether a text or a list has a higher upper bound in the second run. A list is whatever
/// is read more often than the changed number, which was read `number_reads` times.
fn raises_bound_of_list(before: &RunLog, after: &RunLog, number_reads: usize) -> bool {
    for site in &after.sites {
        if (site.count > number_reads || site.kind.is_text())
            && let Some(earlier) = before.site(site.id)
            && earlier.first_bounds().high < site.first_bounds().high
        {
            return true;
        }
    }
    false
}
