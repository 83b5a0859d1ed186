//! `data/`: the tests, with the arguments that their groups give them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::arguments::Arguments;
use super::config::words;
use super::package::Package;
use crate::course::formats::{extras, yaml};
use crate::course::test::{
    Comparison, Input, LetterCase, Setup, Spacing, Test, Tolerance, ValidatorArguments, Visibility,
};
use crate::error::Diagnostic;
use crate::message;
use crate::text::names;

pub type Keys = Map<String, Value>;

/// Returns what a folder under `data/` sets itself, if it has a file for that.
pub fn own_keys(package: &Package, folder: &str) -> Result<Option<Keys>, Diagnostic> {
    let files = ["test_group.yaml", "testdata.yaml"].map(|file| format!("{folder}/{file}"));
    files
        .iter()
        .find_map(|name| read_keys(package, name))
        .transpose()
}

fn read_keys(package: &Package, name: &str) -> Option<Result<Keys, Diagnostic>> {
    let (path, content) = (package.folder.path(name), package.folder.files.get(name)?);
    let with_arguments = |mut keys: Keys| {
        keys.extend(yaml::read::<Arguments>(&path, content)?.into_keys());
        Ok(keys)
    };
    Some(yaml::read(&path, content).and_then(with_arguments))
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

/// Returns the tests in `places`, in the order of their names' bytes. The package has that many output `validators`.
pub fn tests(
    package: &Package,
    places: &[&str],
    validators: usize,
) -> Result<Vec<Test>, Diagnostic> {
    let folder = &package.folder;
    let is_case = |name: &&str| !extras::is_file_of_test(name) && !name.contains("/-");
    let files: Vec<&str> = places
        .iter()
        .flat_map(|place| folder.under(place))
        .filter(is_case)
        .collect();
    let has = |stem: &str, ending: &str| folder.files.contains_key(&format!("{stem}.{ending}"));
    // Beside an `.interaction` or a `.statement`, an answer is only there to be shown.
    let is_orphan = |stem: &str| {
        !["in", "interaction", "in.statement", "in.download"]
            .iter()
            .any(|ending| has(stem, ending))
    };
    if let Some(orphan) = files
        .iter()
        .find(|name| name.strip_suffix(".ans").is_some_and(is_orphan))
    {
        return Err(package.fault(orphan, message::answer_without_input()));
    }
    let mut stems: Vec<&str> = files
        .iter()
        .filter_map(|name| name.strip_suffix(".in"))
        .collect();
    stems.sort_by_key(|stem| stem.split('/').collect::<Vec<_>>());

    let mut by_folder = BTreeMap::new();
    let mut tests = Vec::new();
    for stem in stems {
        let mut keys = match by_folder.entry(names::folder(stem)) {
            std::collections::btree_map::Entry::Occupied(known) => Keys::clone(known.get()),
            std::collections::btree_map::Entry::Vacant(new) => new
                .insert(inherited_keys(package, names::folder(stem))?)
                .clone(),
        };
        keys.extend(
            read_keys(package, &format!("{stem}.yaml"))
                .transpose()?
                .unwrap_or_default(),
        );
        let (input, answer) = (format!("{stem}.in"), format!("{stem}.ans"));
        let files = extras::files_of_test(folder, stem);
        let setup = Arc::new(Setup {
            files,
            ..setup(package, &input, &keys, validators)?
        });
        let (name, content) = (
            stem["data/".len()..].to_owned(),
            Input::File(folder.files[&input].clone()),
        );
        tests.push(Test {
            visibility: if stem.starts_with("data/sample/") {
                Visibility::Sample
            } else {
                Visibility::Secret
            },
            answer: folder.files.get(&answer).cloned(),
            verbatim: true,
            answer_path: Some(folder.path(&input).with_extension("ans")),
            ..Test::new(name, content, folder.path(&input), &setup)
        });
    }
    Ok(tests)
}

/// Returns the set-up of a test that is added later, which is that of the last test's folder.
pub fn usual_setup(
    package: &Package,
    tests: &[Test],
    validators: usize,
) -> Result<Setup, Diagnostic> {
    let folder = format!(
        "data/{}",
        tests
            .last()
            .map_or("secret", |test| names::folder(&test.name))
    );
    setup(
        package,
        &folder,
        &inherited_keys(package, &folder)?,
        validators,
    )
}

/// Returns the set-up that `keys` give to the test or folder called `name`.
fn setup(
    package: &Package,
    name: &str,
    keys: &Keys,
    validators: usize,
) -> Result<Setup, Diagnostic> {
    let key = |name: &str| keys.get(name).unwrap_or(&Value::Null);
    let own_flags = match key("output_validator_args") {
        Value::Object(one) if one.contains_key("name") && validators > 1 => {
            return Err(package.refusal(name, message::chosen_output_validator()));
        }
        Value::Object(one) => one.get("flags").map(words).unwrap_or_default(),
        flags => words(flags),
    };
    let checker_arguments = [words(&package.config.validator_flags.0), own_flags].concat();
    let comparison = match validators {
        0 => comparison(&checker_arguments)
            .map_err(|flag| package.fault(name, message::unknown_validator_flag(flag)))?,
        _ => Comparison::default(),
    };
    let mut validator_arguments = ValidatorArguments::default();
    match key("input_validator_args") {
        Value::Object(one) if one.contains_key("flags") => match one.get("name") {
            Some(name) => {
                _ = validator_arguments
                    .by_name
                    .insert(words(name).concat(), words(&one["flags"]))
            }
            None => validator_arguments.usual = words(&one["flags"]),
        },
        Value::Object(each) => {
            validator_arguments.by_name = each
                .iter()
                .map(|(name, arguments)| (name.clone(), words(arguments)))
                .collect();
        }
        all => validator_arguments.usual = words(all),
    }
    Ok(Setup {
        arguments: words(key("args")),
        checker_arguments,
        validator_arguments,
        comparison,
        ..Setup::default()
    })
}

/// Returns the default output validator under these flags, or the flag that it does not take.
fn comparison(flags: &[String]) -> Result<Comparison, String> {
    let mut rule = Comparison {
        spacing: Spacing::Tokens,
        case: LetterCase::IgnoredInAscii,
        ..Comparison::default()
    };
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        let (absolute, relative) = match flag {
            "case_sensitive" => {
                rule.case = LetterCase::Matters;
                continue;
            }
            "space_change_sensitive" => {
                rule.spacing = Spacing::Exact;
                continue;
            }
            "float_absolute_tolerance" => (true, false),
            "float_relative_tolerance" => (false, true),
            "float_tolerance" => (true, true),
            _ => return Err(flag.to_owned()),
        };
        let typed = flags.next().unwrap_or("");
        let bound = typed
            .parse()
            .ok()
            .filter(|bound| (0.0..f64::INFINITY).contains(bound))
            .ok_or_else(|| format!("{flag} {typed}"))?;
        let old = rule.tolerance.unwrap_or_default();
        rule.tolerance = Some(Tolerance {
            absolute: if absolute { bound } else { old.absolute },
            relative: if relative { bound } else { old.relative },
        });
    }
    Ok(rule)
}
