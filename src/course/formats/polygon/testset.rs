//! Reads the tests of a package: their files, or else the commands that generate them.

use std::sync::Arc;

use super::package::PolygonPackage;
use super::xml;
use super::xml::Element;
use crate::course::folder::MOST_FILES;
use crate::course::test::{Input, Setup, Test, Visibility};
use crate::error::Diagnostic;
use crate::message;
use crate::text::names;

/// A test with its element in `problem.xml`. One that is not listed has the element of its set.
pub struct PolygonTest<'a> {
    pub test: Test,
    pub element: Element<'a>,
}

/// Returns the set of tests that solutions are judged on.
pub fn main_set<'a>(package: &PolygonPackage<'a>) -> Option<Element<'a>> {
    let sets = xml::all(package.top, "judging/testset");
    sets.iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .or(sets.first())
        .copied()
}

/// Returns the tests of `set` in order.
pub fn tests<'a>(
    package: &PolygonPackage,
    set: Element<'a>,
) -> Result<Vec<PolygonTest<'a>>, Diagnostic> {
    let listed = xml::all(set, "tests/test");
    let stated_count = package.number(set, "test-count", xml::text_of(set, "test-count"))?;
    let count = listed.len().max(stated_count.unwrap_or(0.0) as usize);
    if count > MOST_FILES {
        return Err(package.fault(set, message::too_many_files(MOST_FILES)));
    }

    let mut tests = Vec::new();
    for index in 0..count {
        let element = listed.get(index).copied().unwrap_or(set);
        let test = test(package, set, element, index + 1)?;
        tests.push(PolygonTest { test, element });
    }
    Ok(tests)
}

fn test(
    package: &PolygonPackage,
    set: Element,
    element: Element,
    number: usize,
) -> Result<Test, Diagnostic> {
    let folder = package.folder;
    let input_file = numbered_path(set, "input-path-pattern", "tests/%02d", number);
    let answer_file = numbered_path(set, "answer-path-pattern", "tests/%02d.a", number);
    let input = match folder.files.get(&input_file) {
        Some(content) => Input::File(content.clone()),
        None => generated_input(package, element, &input_file)?,
    };

    let name = names::file_name(&input_file).to_owned();
    let setup = setup_for(set.attribute("name"), xml::attribute(element, "group"));
    let mut test = Test::new(name, input, folder.path(&input_file), &setup);
    if element.attribute("sample") == Some("true") {
        test.visibility = Visibility::Sample;
    }
    test.answer = folder.files.get(&answer_file).cloned();
    // An answer is written only beside its input, so that no pattern can lead out of the package.
    if test.generator().is_none() && names::folder(&answer_file) == names::folder(&input_file) {
        test.answer_path = Some(folder.path(&answer_file));
    }
    Ok(test)
}

/// Returns the inputs that the package's validators must reject.
pub fn invalid_inputs(package: &PolygonPackage) -> Vec<Test> {
    const DEFAULT_PATTERN: &str = "files/tests/validator-tests/%02d";

    let mut tests = Vec::new();
    for set in xml::all(package.top, "assets/validators/validator/testset") {
        for (number, element) in (1..).zip(xml::all(set, "tests/test")) {
            let name = numbered_path(set, "input-path-pattern", DEFAULT_PATTERN, number);
            if element.attribute("verdict") == Some("invalid")
                && let Some(content) = package.folder.files.get(&name)
            {
                let setup = setup_for(
                    xml::attribute(element, "testset"),
                    xml::attribute(element, "group"),
                );
                let path = package.folder.path(&name);
                tests.push(Test {
                    verbatim: true,
                    ..Test::new(name, Input::File(content.clone()), path, &setup)
                });
            }
        }
    }
    tests
}

/// Returns a set-up that tells the validators a test's set and group.
fn setup_for(set: Option<&str>, group: Option<&str>) -> Arc<Setup> {
    let mut setup = Setup::default();
    let arguments = &mut setup.validator_arguments.usual;
    if let Some(set) = set {
        arguments.extend(["--testset".to_owned(), set.to_owned()]);
    }
    if let Some(group) = group {
        arguments.extend(["--group".to_owned(), group.to_owned()]);
    }
    Arc::new(setup)
}

/// Returns the path of a test's file, from the pattern under `key`, such as `tests/%02d.a`.
fn numbered_path(set: Element, key: &str, default: &str, number: usize) -> String {
    let pattern = xml::text_of(set, key).unwrap_or(default).replace('\\', "/");
    if let Some((before, rest)) = pattern.split_once('%')
        && let Some((width, after)) = rest.split_once('d')
    {
        let width = usize::from(width.parse::<u8>().unwrap_or(0));
        return format!("{before}{number:0width$}{after}");
    }
    pattern
}

/// Returns the input that a test's command makes. Only a full package has such inputs as files.
fn generated_input(
    package: &PolygonPackage,
    test: Element,
    input_file: &str,
) -> Result<Input, Diagnostic> {
    let mut words = test.attribute("cmd").unwrap_or_default().split_whitespace();
    let name = words.next().ok_or_else(|| package.missing(input_file))?;
    if test.has_attribute("from-file") {
        return Err(package.refusal(test, "`from-file`"));
    }

    let has_that_name = |executable: &Element| {
        let path = xml::source_attribute(*executable, "path").unwrap_or_default();
        names::split_ending(names::file_name(path)).0 == name
    };
    let executable = xml::all(package.top, "files/executables/executable")
        .into_iter()
        .find(has_that_name)
        .ok_or_else(|| package.missing(&format!("files/{name}")))?;
    Ok(Input::Generated {
        generator: package.needed_program(executable)?,
        arguments: words.map(str::to_owned).collect(),
    })
}
