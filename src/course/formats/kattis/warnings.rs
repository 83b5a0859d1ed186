//! Warns of files and keys in a package that look intended, but are not used.

use super::config::CONFIG;
use super::data::Keys;
use super::package::Package;
use crate::course::formats::{extras, yaml};
use crate::error::Diagnostics;
use crate::files::text_file;
use crate::message;
use crate::message::Message;
use crate::text::names;

/// The keys that can change a verdict. Any other is ignored, unless it is nearly one of these.
const KEYS: [&str; 7] = [
    "problem_format_version",
    "validation",
    "validator_flags",
    "limits",
    "languages",
    "constants",
    "time_limit",
];
const MAX_TYPOS: usize = 2;
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_safety_margin \
    time_resolution memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";
/// The folders of `data/` that hold tests, or inputs for checking the validators.
const DATA_FOLDERS: &str = "sample secret invalid_input invalid_inputs invalid_answer \
    invalid_output valid_output bad fuzz";
const DOMJUDGE_SETTINGS: &str = "domjudge-problem.ini";

pub fn in_package(package: &Package, has_validator: bool) -> Diagnostics {
    let folder = &package.folder;
    let mut warnings = Vec::new();
    let mut warn = |name: &str, why| warnings.push(package.fault(name, why));

    for why in unread_keys(package) {
        warn(CONFIG, why);
    }

    let is_needed = |name: &&String| {
        [
            "data/",
            "submissions/",
            "input_validator",
            "output_validator",
        ]
        .iter()
        .any(|start| name.starts_with(start))
    };
    if let Some(name) = package.ignored.iter().find(is_needed) {
        warn(name, message::name_not_allowed(package.ignored.len()));
    }
    if !has_validator {
        let is_program = |name: &&str| package.languages.of_file(name).is_some();
        let validator = folder
            .under("output_validators")
            .chain(folder.under("output_validator"))
            .find(is_program);
        if let Some(name) = validator {
            warn(name, message::validator_not_asked_for());
        }

        let checker = folder.inside("").filter(is_program).find(|name| {
            matches!(
                names::split_ending(name).0,
                "check" | "checker" | "interactor"
            )
        });
        if let Some(name) = checker {
            warn(name, message::not_part_of_package());
        }
    }

    if let Some(name) = folder.under("data").find(|name| is_misplaced_input(name)) {
        warn(name, message::not_part_of_package());
    }
    for name in folder.under("data") {
        if name.ends_with(".yml") && !extras::is_file_of_test(name) {
            let (stem, _) = names::split_ending(names::file_name(name));
            warn(name, message::misnamed(format!("{stem}.yaml")));
        }
    }

    if has_only_domjudge_time_limit(package) {
        warn(DOMJUDGE_SETTINGS, message::ini_not_read());
    }
    warnings
}

fn is_misplaced_input(name: &str) -> bool {
    let subfolder = name.split('/').nth(1);
    name.ends_with(".in")
        && !DATA_FOLDERS
            .split(' ')
            .any(|known| subfolder == Some(known))
}

fn has_only_domjudge_time_limit(package: &Package) -> bool {
    let folder = &package.folder;
    let is_in_config = matches!(package.config.limit("time_limit"), Ok(Some(_)));
    if is_in_config || folder.root.join(".timelimit").exists() {
        return false;
    }
    let Some(content) = folder.files.get(DOMJUDGE_SETTINGS) else {
        return false;
    };
    text_file::read(content).is_ok_and(|text| text.contains("timelimit"))
}

/// Returns a message for each key of `problem.yaml` that seems to be misspelled or misplaced.
fn unread_keys(package: &Package) -> Vec<Message> {
    let keys: Keys = yaml::read_or_default(&package.folder, CONFIG).unwrap_or_default();
    let mut messages = Vec::new();

    for key in keys.keys() {
        let similar = KEYS
            .into_iter()
            .find(|known| strsim::damerau_levenshtein(key, known) <= MAX_TYPOS);
        let meant = match similar {
            Some("time_limit") => "limits.time_limit",
            Some(known) => known,
            None => continue,
        };
        if key != meant {
            messages.push(message::key_not_read(key, meant));
        }
    }

    if let Some(limits) = keys.get("limits").and_then(|limits| limits.as_object()) {
        for key in limits.keys() {
            if LIMITS.split(' ').any(|known| known == key) {
                continue;
            }
            let meant = LIMITS
                .split(' ')
                .find(|known| key.starts_with(known))
                .or_else(|| names::nearest(key, LIMITS.split(' ')));
            messages.push(message::key_not_read(key, meant.unwrap_or_default()));
        }
    }
    messages
}
