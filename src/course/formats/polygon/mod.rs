//! Polygon packages, full or standard: `problem.xml` and the files that it names.

mod groups;
mod package;
mod solutions;
mod testset;
mod xml;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use package::DESCRIPTOR;
use package::{PolygonPackage, PolygonProgram};
use xml::Element;

use super::heading::{Heading, localized_title};
use super::{extension, latex, native, test_files, testlib};
use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::layout::{KOREAN_STATEMENT, STATEMENT, TESTS};
use crate::course::problem::Problem;
use crate::course::rules::{Answers, Budget, HelperTime, Rules};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::message;
use crate::text::localized::Localized;
use crate::text::names;
use crate::text::units::MIB;

const MAX_TIME_LIMIT_MS: f64 = 24.0 * 3600.0 * 1000.0;
const MAX_MEMORY_LIMIT: f64 = 1e12;

/// Returns whether the folder's `problem.xml` is Polygon's, or is too damaged to tell. Other judges
/// use that name too.
pub fn is_package(path: &Path) -> bool {
    let file = path.join(DESCRIPTOR);
    let is_polygons = xml::read(&file, &file.clone().into(), |top| {
        Ok(top.has_tag_name("problem"))
    });
    is_polygons.unwrap_or(true)
}

pub fn heading(path: &Path) -> Heading {
    let file = path.join(DESCRIPTOR);
    let titles = xml::read(&file, &file.clone().into(), |top| {
        let mut titles = titles(top);
        if let Some(short_name) = top.attribute("short-name") {
            titles.push(short_name.to_owned());
        }
        Ok(titles)
    });
    Heading::of_folder(path, titles.unwrap_or_default())
}

pub fn load(folder: &Folder, languages: &Languages) -> Result<Problem, Diagnostics> {
    let folder = &Arc::new(with_header_everywhere(folder));
    let content = folder.files.get(DESCRIPTOR).cloned().unwrap_or_default();
    xml::read(&folder.path(DESCRIPTOR), &content, |top| {
        problem(&PolygonPackage {
            folder,
            top,
            languages,
        })
    })
    .map_err(|fault| vec![fault])
}

/// Returns the folder with `testlib.h` wherever Polygon's own builds would find it.
fn with_header_everywhere(folder: &Folder) -> Folder {
    let mut files = folder.files.clone();
    let paths = ["files/", "", "solutions/"].map(|prefix| format!("{prefix}{}", testlib::HEADER));
    if let Some(header) = paths.iter().find_map(|path| folder.files.get(path)) {
        for path in paths {
            files.insert(path, header.clone());
        }
    }
    Folder {
        root: folder.root.clone(),
        files,
    }
}

fn problem(package: &PolygonPackage) -> Result<Problem, Diagnostic> {
    refuse_unsupported_features(package)?;
    let set = testset::main_set(package);
    let interactor = package.asset("assets/interactor")?;
    let rules = rules(package, set, interactor.is_some())?;
    let checker = package.asset("assets/checker")?;

    let titles = titles(package.top);
    let mut problem = Problem {
        title: localized_title(titles.first(), &titles),
        statement: statements(package),
        checkers: checker.into_iter().collect(),
        interactor,
        invalid_inputs: testset::invalid_inputs(package),
        warnings: file_io_warnings(package),
        ..Problem::new(rules)
    };
    if let Some(set) = set {
        let tests = testset::tests(package, set)?;
        problem.scoring = groups::scoring(package, set, &tests)?;
        problem.tests = tests.into_iter().map(|listed| listed.test).collect();
    }
    add_unlisted(package, &mut problem)?;
    add_validators(package, &mut problem)?;

    for other_set in xml::all(package.top, "judging/testset") {
        if Some(other_set) != set
            && let Some(name) = other_set.attribute("name")
        {
            problem.unsupported.push(message::folder_not_checked(name));
        }
    }
    solutions::add(package, &mut problem);
    Ok(problem)
}

fn rules(
    package: &PolygonPackage,
    set: Option<Element>,
    is_interactive: bool,
) -> Result<Rules, Diagnostic> {
    Ok(Rules {
        budget: match set {
            Some(set) => budget(package, set)?,
            None => Budget::default(),
        },
        language_bonus: false,
        answers: if is_interactive {
            Answers::InteractorLogs
        } else {
            Answers::Outputs
        },
        // Its generators make tests of full size, and are built without optimisation.
        helper_time: HelperTime {
            factor: 3,
            least: Duration::from_secs(60),
        },
        optional_programs: true,
        ..Rules::with(testlib::PROTOCOL)
    })
}

fn add_validators(package: &PolygonPackage, problem: &mut Problem) -> Result<(), Diagnostic> {
    for path in ["assets/validators/validator", "assets/validator"] {
        for element in xml::all(package.top, path) {
            match package.program(element)? {
                PolygonProgram::Supported(validator) => problem.validators.push(validator),
                PolygonProgram::Unsupported(language) => {
                    let why = message::language_unsupported(language);
                    problem.unsupported.push(message::not_run("validator", why));
                }
            }
        }
    }
    Ok(())
}

/// Adds the tests and labelled solutions that people have put beside those in `problem.xml`.
fn add_unlisted(package: &PolygonPackage, problem: &mut Problem) -> Result<(), Diagnostic> {
    let mut faults = Vec::new();
    let (mut tests, _) = test_files::find_tests(package.folder, &problem.usual_setup, &mut faults);
    if problem.tests.is_empty() && !faults.is_empty() {
        return Err(faults.swap_remove(0));
    }

    if !problem.tests.is_empty() {
        let listed: HashSet<_> = problem.tests.iter().map(|test| &test.path).collect();
        let tests_folder = package.folder.root.join(TESTS);
        tests.retain(|test| !listed.contains(&test.path) && test.path.starts_with(&tests_folder));
    }
    extension::add_tests(problem, tests);

    let solutions = native::solutions(package.folder, package.languages, &mut Vec::new());
    problem.solutions.extend(solutions);
    Ok(())
}

/// Returns a warning for each file that solutions are meant to use in place of a standard stream.
fn file_io_warnings(package: &PolygonPackage) -> Diagnostics {
    let Some(judging) = xml::first(package.top, "judging") else {
        return Vec::new();
    };
    let mut warnings = Vec::new();
    for (key, stream) in [("input-file", "stdin"), ("output-file", "stdout")] {
        if let Some(name) = xml::attribute(judging, key)
            && name != stream
        {
            warnings.push(package.fault(judging, message::named_file_unused(key, name)));
        }
    }
    warnings
}

fn refuse_unsupported_features(package: &PolygonPackage) -> Result<(), Diagnostic> {
    for judging in xml::all(package.top, "judging") {
        if let Some(runs) = xml::attribute(judging, "run-count")
            && runs != "1"
        {
            return Err(package.refusal(judging, format!("`run-count=\"{runs}\"`")));
        }
    }
    for resource in xml::all(package.top, "files/resources/file") {
        // Such a resource is a grader, which is built with each solution.
        if resource.has_attribute("for-types") {
            return Err(package.refusal(resource, message::custom_grader()));
        }
    }
    Ok(())
}

fn budget(package: &PolygonPackage, set: Element) -> Result<Budget, Diagnostic> {
    let limit = |key, max: f64| match package.number(set, key, xml::text_of(set, key))? {
        Some(limit) if (1.0..=max).contains(&limit) => Ok(Some(limit as u64)),
        Some(limit) => Err(package.fault(set, message::bad_limit(key, limit))),
        None => Ok(None),
    };

    let default = Budget::default();
    Ok(Budget {
        time: limit("time-limit", MAX_TIME_LIMIT_MS)?.map_or(default.time, Duration::from_millis),
        memory: limit("memory-limit", MAX_MEMORY_LIMIT)?.unwrap_or(default.memory),
        output: 256 * MIB,
    })
}

/// Returns the problem's names, the English one first.
fn titles(top: Element) -> Vec<String> {
    let mut names = xml::all(top, "names/name");
    names.sort_by_key(|name| name.attribute("language") != Some("english"));
    names
        .into_iter()
        .filter_map(|name| xml::attribute(name, "value"))
        .map(names::nfc)
        .collect()
}

fn statements(package: &PolygonPackage) -> Localized<Blob> {
    let markdown = |name: &str| package.folder.files.get(name).cloned();
    Localized {
        en: markdown(STATEMENT)
            .or_else(|| latex_statement(package, Some("english")))
            .or_else(|| latex_statement(package, None)),
        ko: markdown(KOREAN_STATEMENT).or_else(|| latex_statement(package, Some("korean"))),
    }
}

/// Returns the statement in `language`, or with `None` the first in any language.
fn latex_statement(package: &PolygonPackage, language: Option<&str>) -> Option<Blob> {
    xml::all(package.top, "statements/statement")
        .into_iter()
        .filter(|statement| language.is_none() || statement.attribute("language") == language)
        .filter_map(|statement| statement.attribute("path"))
        .filter(|path| path.ends_with(".tex"))
        .find_map(|path| latex::as_markdown(package.folder.files.get(path)?))
}
