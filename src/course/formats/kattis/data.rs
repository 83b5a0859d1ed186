//! Reads `data/`: the tests, with the arguments that their groups give them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::arguments::Arguments;
use super::config::words;
use super::package::Package;
use crate::course::folder::Folder;
use crate::course::formats::{extras, yaml};
use crate::course::test::{
    Comparison, Input, LetterCase, Setup, Spacing, Test, ValidatorArguments, Visibility,
};
use crate::error::Diagnostic;
use crate::message;
use crate::text::names;

pub type Keys = Map<String, Value>;

/// Returns what a folder under `data/` sets itself, if it has a file for that.
pub fn own_keys(package: &Package, folder: &str) -> Result<Option<Keys>, Diagnostic> {
    match read_keys(package, &format!("{folder}/test_group.yaml"))? {
        Some(keys) => Ok(Some(keys)),
        None => read_keys(package, &format!("{folder}/testdata.yaml")),
    }
}

/// Reads a YAML file of `data/`, if it exists.
fn read_keys(package: &Package, name: &str) -> Result<Option<Keys>, Diagnostic> {
    let Some(content) = package.folder.files.get(name) else {
        return Ok(None);
    };
    let path = package.folder.path(name);
    let mut keys: Keys = yaml::read(&path, content)?;
    let arguments: Arguments = yaml::read(&path, content)?;
    keys.extend(arguments.into_keys());
    Ok(Some(keys))
}

/// Returns a folder's keys, each from the nearest folder that sets it.
pub fn inherited_keys(package: &Package, folder: &str) -> Result<Keys, Diagnostic> {
    let mut keys = if folder.contains('/') {
        inherited_keys(package, names::folder(folder))?
    } else {
        Keys::new()
    };
    keys.extend(own_keys(package, folder)?.unwrap_or_default());
    Ok(keys)
}

/// Returns the tests in `folders`, in the byte order of their names. `validator_count` is how many
/// output validators the package has.
pub fn tests(
    package: &Package,
    folders: &[&str],
    validator_count: usize,
) -> Result<Vec<Test>, Diagnostic> {
    let files: Vec<&str> = folders
        .iter()
        .flat_map(|folder| package.folder.under(folder))
        .filter(|name| !extras::is_file_of_test(name) && !name.contains("/-"))
        .collect();
    for name in &files {
        if is_answer_without_input(&package.folder, name) {
            return Err(package.fault(name, message::answer_without_input()));
        }
    }

    let mut stems: Vec<&str> = files
        .iter()
        .filter_map(|name| name.strip_suffix(".in"))
        .collect();
    stems.sort_by_key(|stem| stem.split('/').collect::<Vec<_>>());

    let mut keys_by_folder: BTreeMap<&str, Keys> = BTreeMap::new();
    let mut tests = Vec::new();
    for stem in stems {
        let folder = names::folder(stem);
        if !keys_by_folder.contains_key(folder) {
            keys_by_folder.insert(folder, inherited_keys(package, folder)?);
        }
        let mut keys = keys_by_folder[folder].clone();
        keys.extend(read_keys(package, &format!("{stem}.yaml"))?.unwrap_or_default());
        tests.push(test(package, stem, &keys, validator_count)?);
    }
    Ok(tests)
}

fn is_answer_without_input(folder: &Folder, name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".ans") else {
        return false;
    };
    // Beside an `.interaction` or a `.statement`, an answer is only there to be shown.
    !["in", "interaction", "in.statement", "in.download"]
        .iter()
        .any(|extension| folder.files.contains_key(&format!("{stem}.{extension}")))
}

/// Returns the test whose files start with `stem`, such as `data/secret/1`.
fn test(
    package: &Package,
    stem: &str,
    keys: &Keys,
    validator_count: usize,
) -> Result<Test, Diagnostic> {
    let folder = &package.folder;
    let input_file = format!("{stem}.in");
    let setup = Arc::new(Setup {
        files: extras::files_of_test(folder, stem),
        ..setup(package, &input_file, keys, validator_count)?
    });
    let visibility = if stem.starts_with("data/sample/") {
        Visibility::Sample
    } else {
        Visibility::Secret
    };

    let name = stem["data/".len()..].to_owned();
    let input = Input::File(folder.files[&input_file].clone());
    let path = folder.path(&input_file);
    Ok(Test {
        visibility,
        answer: folder.files.get(&format!("{stem}.ans")).cloned(),
        verbatim: true,
        answer_path: Some(path.with_extension("ans")),
        ..Test::new(name, input, path, &setup)
    })
}

/// Returns the set-up of a test that is added later, which is that of the last test's folder.
pub fn usual_setup(
    package: &Package,
    tests: &[Test],
    validator_count: usize,
) -> Result<Setup, Diagnostic> {
    let folder = match tests.last() {
        Some(test) => format!("data/{}", names::folder(&test.name)),
        None => "data/secret".to_owned(),
    };
    let keys = inherited_keys(package, &folder)?;
    setup(package, &folder, &keys, validator_count)
}

/// Returns the set-up that `keys` give to the test or folder called `name`.
fn setup(
    package: &Package,
    name: &str,
    keys: &Keys,
    validator_count: usize,
) -> Result<Setup, Diagnostic> {
    let value_of = |key: &str| keys.get(key).unwrap_or(&Value::Null);

    let own_flags = match value_of("output_validator_args") {
        Value::Object(map) if map.contains_key("name") && validator_count > 1 => {
            return Err(package.refusal(name, message::chosen_output_validator()));
        }
        Value::Object(map) => map.get("flags").map(words).unwrap_or_default(),
        flags => words(flags),
    };
    let mut checker_arguments = words(&package.config.validator_flags.0);
    checker_arguments.extend(own_flags);

    let comparison = if validator_count == 0 {
        comparison(&checker_arguments)
            .map_err(|flag| package.fault(name, message::unknown_validator_flag(flag)))?
    } else {
        Comparison::default()
    };
    Ok(Setup {
        arguments: words(value_of("args")),
        checker_arguments,
        validator_arguments: validator_arguments(value_of("input_validator_args")),
        comparison,
        ..Setup::default()
    })
}

/// Reads the input validators' arguments. They are a list for all of them, a map with `flags` and
/// perhaps the `name` of one, or a map from the name of each to its list.
fn validator_arguments(value: &Value) -> ValidatorArguments {
    let mut arguments = ValidatorArguments::default();
    match value {
        Value::Object(map) if map.contains_key("flags") => {
            let flags = words(&map["flags"]);
            if let Some(name) = map.get("name") {
                arguments.by_name.insert(words(name).concat(), flags);
            } else {
                arguments.usual = flags;
            }
        }
        Value::Object(map) => {
            for (name, list) in map {
                arguments.by_name.insert(name.clone(), words(list));
            }
        }
        list => arguments.usual = words(list),
    }
    arguments
}

/// Returns how the default output validator compares under `flags`, or else the flag that is wrong.
fn comparison(flags: &[String]) -> Result<Comparison, String> {
    let mut comparison = Comparison {
        spacing: Spacing::Tokens,
        case: LetterCase::IgnoredInAscii,
        ..Comparison::default()
    };

    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        match flag {
            "case_sensitive" => comparison.case = LetterCase::Matters,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_absolute_tolerance" => {
                let tolerance = comparison.tolerance.get_or_insert_default();
                tolerance.absolute = parse_tolerance(flag, flags.next())?;
            }
            "float_relative_tolerance" => {
                let tolerance = comparison.tolerance.get_or_insert_default();
                tolerance.relative = parse_tolerance(flag, flags.next())?;
            }
            "float_tolerance" => {
                let tolerance = comparison.tolerance.get_or_insert_default();
                tolerance.absolute = parse_tolerance(flag, flags.next())?;
                tolerance.relative = tolerance.absolute;
            }
            _ => return Err(flag.to_owned()),
        }
    }
    Ok(comparison)
}

fn parse_tolerance(flag: &str, value: Option<&str>) -> Result<f64, String> {
    let value = value.unwrap_or("");
    match value.parse() {
        Ok(bound @ 0.0..f64::INFINITY) => Ok(bound),
        _ => Err(format!("{flag} {value}")),
    }
}
