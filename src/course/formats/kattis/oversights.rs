//! Finds what looks meant in a package, and is not used.

use super::config::CONFIG;
use super::data::Keys;
use super::package::Package;
use crate::course::formats::yaml;
use crate::error::Diagnostics;
use crate::files::text_file;
use crate::message;
use crate::text::names;

/// The keys that can change a verdict. Any other is passed over, unless it is nearly one of these.
const KEYS: [&str; 7] = [
    "problem_format_version",
    "validation",
    "validator_flags",
    "limits",
    "languages",
    "constants",
    "time_limit",
];
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_safety_margin time_resolution memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";
/// The folders of `data/` that hold tests, or inputs for checking the validators.
const DATA: &str = "sample secret invalid_input invalid_inputs invalid_answer invalid_output valid_output bad fuzz";

pub fn in_package(package: &Package, has_validator: bool) -> Diagnostics {
    let folder = &package.folder;
    let mut warnings: Diagnostics = unread_keys(package)
        .into_iter()
        .map(|why| package.fault(CONFIG, why))
        .collect();
    let mut warn =
        |name: Option<&str>, why| warnings.extend(name.map(|name| package.fault(name, why)));
    let is_program = |name: &&str| package.languages.of_file(name).is_some();
    if !has_validator {
        let mut validators = folder
            .under("output_validators")
            .chain(folder.under("output_validator"));
        warn(
            validators.find(is_program),
            message::validator_not_asked_for(),
        );
        let is_checker =
            |name: &&str| ["check", "checker", "interactor"].contains(&names::split_ending(name).0);
        warn(
            folder.inside("").filter(is_program).find(is_checker),
            message::not_part_of_package(),
        );
    }
    let is_astray = |name: &&str| {
        name.ends_with(".in") && !DATA.split(' ').any(|it| name.split('/').nth(1) == Some(it))
    };
    warn(
        folder.under("data").find(is_astray),
        message::not_part_of_package(),
    );
    for name in folder
        .under("data")
        .filter(|name| name.ends_with(".yml") && !name.contains(".files/"))
    {
        warn(
            Some(name),
            message::misnamed(format!(
                "{}.yaml",
                names::split_ending(names::file_name(name)).0
            )),
        );
    }
    let ini = "domjudge-problem.ini";
    let has_limit = package
        .config
        .limit("time_limit")
        .is_ok_and(|limit| limit.is_some());
    if !has_limit && !folder.root.join(".timelimit").exists() {
        let states_one = folder
            .files
            .get(ini)
            .is_some_and(|file| text_file::read(file).is_ok_and(|it| it.contains("timelimit")));
        warn(states_one.then_some(ini), message::ini_not_read());
    }
    warnings
}

fn unread_keys(package: &Package) -> Vec<message::Message> {
    let content = package
        .folder
        .files
        .get(CONFIG)
        .cloned()
        .unwrap_or_default();
    let keys: Keys = yaml::read(CONFIG.as_ref(), &content).unwrap_or_default();
    let nearly = |key: &String| {
        let known = KEYS
            .into_iter()
            .find(|known| strsim::damerau_levenshtein(key, known) <= 2)?;
        let meant = if known == "time_limit" {
            "limits.time_limit"
        } else {
            known
        };
        (key != meant).then(|| message::key_not_read(key, meant))
    };
    let limits = keys
        .get("limits")
        .and_then(|limits| limits.as_object())
        .into_iter()
        .flat_map(|limits| limits.keys());
    let unknown = limits.filter(|key| !LIMITS.split(' ').any(|known| known == *key));
    let unknown = unknown.map(|key| {
        let start = LIMITS.split(' ').find(|known| key.starts_with(known));
        message::key_not_read(
            key,
            start
                .or_else(|| names::nearest(key, LIMITS.split(' ')))
                .unwrap_or_default(),
        )
    });
    keys.keys().filter_map(nearly).chain(unknown).collect()
}
