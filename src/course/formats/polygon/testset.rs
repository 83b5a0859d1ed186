//! The tests of a package: files where it has them, and else the commands that generate them.

use std::sync::Arc;

use super::package::PolygonPackage;
use super::xml;
use super::xml::Element;
use crate::course::folder::MOST_FILES;
use crate::course::test::{Input, Setup, Test, ValidatorArguments, Visibility};
use crate::error::Diagnostic;
use crate::message;
use crate::text::names;

/// Returns the set of tests that solutions are judged on.
pub fn main_set<'a>(package: &PolygonPackage<'a>) -> Option<Element<'a>> {
    let sets = xml::all(package.top, "judging/testset");
    sets.iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .or(sets.first())
        .copied()
}

/// Returns the tests of `set` in order. One that is not listed has the set's own element in place of its own.
pub fn tests<'a>(
    package: &PolygonPackage,
    set: Element<'a>,
) -> Result<Vec<(Test, Element<'a>)>, Diagnostic> {
    let listed = xml::all(set, "tests/test");
    let stated = package.number(set, "test-count", xml::text_of(set, "test-count"))?;
    let count = stated.map_or(0, |count| count as usize).max(listed.len());
    if count > MOST_FILES {
        return Err(package.fault(set, message::too_many_files(MOST_FILES)));
    }
    let test = |index: usize| {
        let element = listed.get(index).copied().unwrap_or(set);
        let input_name = numbered(set, "input-path-pattern", "tests/%02d", index + 1);
        let answer_name = numbered(set, "answer-path-pattern", "tests/%02d.a", index + 1);
        let (folder, files) = (package.folder, &package.folder.files);
        let input = files.get(&input_name).cloned().map_or_else(
            || generated(package, element, &input_name),
            |file| Ok(Input::File(file)),
        )?;
        let setup = setup_for(set.attribute("name"), xml::attribute(element, "group"));
        let test = Test::new(
            names::file_name(&input_name).to_owned(),
            input,
            folder.path(&input_name),
            &setup,
        );
        // An answer is written only beside its input, so that no pattern can lead out of the package.
        let is_beside =
            test.generator().is_none() && names::folder(&answer_name) == names::folder(&input_name);
        let test = Test {
            visibility: if element.attribute("sample") == Some("true") {
                Visibility::Sample
            } else {
                Visibility::Secret
            },
            answer: files.get(&answer_name).cloned(),
            answer_path: is_beside.then(|| folder.path(&answer_name)),
            ..test
        };
        Ok((test, element))
    };
    (0..count).map(test).collect()
}

/// Returns the inputs that the package's validators must reject.
pub fn invalid_inputs(package: &PolygonPackage) -> Vec<Test> {
    let mut tests = Vec::new();
    for set in xml::all(package.top, "assets/validators/validator/testset") {
        for (number, element) in (1..).zip(xml::all(set, "tests/test")) {
            let name = numbered(
                set,
                "input-path-pattern",
                "files/tests/validator-tests/%02d",
                number,
            );
            if element.attribute("verdict") == Some("invalid")
                && let Some(content) = package.folder.files.get(&name)
            {
                let setup = setup_for(
                    xml::attribute(element, "testset"),
                    xml::attribute(element, "group"),
                );
                let test = Test::new(
                    name.clone(),
                    Input::File(content.clone()),
                    package.folder.path(&name),
                    &setup,
                );
                tests.push(Test {
                    verbatim: true,
                    ..test
                });
            }
        }
    }
    tests
}

fn setup_for(set: Option<&str>, group: Option<&str>) -> Arc<Setup> {
    let flags = [("--testset", set), ("--group", group)].into_iter();
    let usual = flags
        .filter_map(|(flag, value)| Some([flag, value?]))
        .flatten()
        .map(str::to_owned)
        .collect();
    Arc::new(Setup {
        validator_arguments: ValidatorArguments {
            usual,
            ..ValidatorArguments::default()
        },
        ..Setup::default()
    })
}

/// Returns the path of a test's file, from a pattern such as `tests/%02d.a`.
fn numbered(set: Element, key: &str, usual: &str, number: usize) -> String {
    let pattern = xml::text_of(set, key).unwrap_or(usual).replace('\\', "/");
    let parts = pattern
        .split_once('%')
        .and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    let Some((before, (width, after))) = parts else {
        return pattern;
    };
    format!(
        "{before}{number:0width$}{after}",
        width = usize::from(width.parse::<u8>().unwrap_or(0))
    )
}

/// Returns the input that a test's command makes. Only a full package has such inputs as files.
fn generated(
    package: &PolygonPackage,
    test: Element,
    input_name: &str,
) -> Result<Input, Diagnostic> {
    let mut words = test.attribute("cmd").unwrap_or_default().split_whitespace();
    let name = words.next().ok_or_else(|| package.missing(input_name))?;
    if test.has_attribute("from-file") {
        return Err(package.refusal(test, "`from-file`"));
    }
    let is_it = |program: &Element| {
        let path = xml::first(*program, "source")
            .and_then(|source| source.attribute("path"))
            .unwrap_or_default();
        names::split_ending(names::file_name(path)).0 == name
    };
    let generator = xml::all(package.top, "files/executables/executable")
        .into_iter()
        .find(is_it);
    let generator = package
        .needed_program(generator.ok_or_else(|| package.missing(&format!("files/{name}")))?)?;
    Ok(Input::Generated {
        generator,
        arguments: words.map(str::to_owned).collect(),
    })
}
