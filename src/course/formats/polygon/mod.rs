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
use package::PolygonPackage;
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

/// Returns whether the folder's `problem.xml` is Polygon's, or is too damaged to tell. Other judges use that name too.
pub fn is_package(path: &Path) -> bool {
    let file = path.join(DESCRIPTOR);
    xml::read(&file, &file.clone().into(), |top| {
        Ok(top.has_tag_name("problem"))
    })
    .unwrap_or(true)
}

pub fn heading(path: &Path) -> Heading {
    let file = path.join(DESCRIPTOR);
    let with_short_name = |top: Element| {
        Ok(titles(top)
            .into_iter()
            .chain(top.attribute("short-name").map(str::to_owned))
            .collect())
    };
    Heading::of_folder(
        path,
        xml::read(&file, &file.clone().into(), with_short_name).unwrap_or_default(),
    )
}

pub fn load(folder: &Folder, languages: &Languages) -> Result<Problem, Diagnostics> {
    let folder = &Arc::new(with_header_everywhere(folder));
    let content = folder.files.get(DESCRIPTOR).cloned().unwrap_or_default();
    let read = xml::read(&folder.path(DESCRIPTOR), &content, |top| {
        problem(&PolygonPackage {
            folder,
            top,
            languages,
        })
    });
    read.map_err(|fault| vec![fault])
}

/// Returns the folder with `testlib.h` wherever Polygon's own builds would find it.
fn with_header_everywhere(folder: &Folder) -> Folder {
    let mut files = folder.files.clone();
    let places = ["files/", "", "solutions/"].map(|place| format!("{place}{}", testlib::HEADER));
    if let Some(header) = places.iter().find_map(|place| folder.files.get(place)) {
        files.extend(places.iter().map(|place| (place.clone(), header.clone())));
    }
    Folder {
        root: folder.root.clone(),
        files,
    }
}

fn problem(package: &PolygonPackage) -> Result<Problem, Diagnostic> {
    refuse_the_unsupported(package)?;
    let (top, set) = (package.top, testset::main_set(package));
    let needed = |path: &str| {
        xml::first(top, path)
            .map(|element| package.needed_program(element))
            .transpose()
    };
    let interactor = needed("assets/interactor")?;
    let rules = Rules {
        budget: set.map_or(Ok(Budget::default()), |set| budget(package, set))?,
        language_bonus: false,
        answers: if interactor.is_some() {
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
    };
    let titles = titles(top);
    let mut problem = Problem {
        title: localized_title(titles.first(), &titles),
        statement: statements(package),
        checkers: Vec::from_iter(needed("assets/checker")?),
        interactor,
        invalid_inputs: testset::invalid_inputs(package),
        warnings: named_files(package),
        ..Problem::new(rules)
    };
    if let Some(set) = set {
        let tests = testset::tests(package, set)?;
        problem.scoring = groups::scoring(package, set, &tests)?;
        problem.tests = tests.into_iter().map(|(test, _)| test).collect();
    }
    add_unlisted(package, &mut problem)?;
    for element in [
        xml::all(top, "assets/validators/validator"),
        xml::all(top, "assets/validator"),
    ]
    .concat()
    {
        match package.program(element)? {
            Ok(validator) => problem.validators.push(validator),
            Err(language) => problem.unsupported.push(message::not_run(
                "validator",
                message::language_unsupported(language),
            )),
        }
    }
    let other_sets = xml::all(top, "judging/testset")
        .into_iter()
        .filter(|other| Some(*other) != set);
    problem.unsupported.extend(
        other_sets
            .filter_map(|other| other.attribute("name"))
            .map(message::folder_not_checked),
    );
    solutions::add(package, &mut problem);
    Ok(problem)
}

/// Adds the tests and labelled solutions that people have put beside those that the descriptor lists.
fn add_unlisted(package: &PolygonPackage, problem: &mut Problem) -> Result<(), Diagnostic> {
    let mut faults = Vec::new();
    let (mut tests, _) = test_files::pair(package.folder, &problem.usual_setup, &mut faults);
    if problem.tests.is_empty() && !faults.is_empty() {
        return Err(faults.swap_remove(0));
    }
    let listed: HashSet<_> = problem.tests.iter().map(|test| test.path.clone()).collect();
    let in_tests = package.folder.root.join(TESTS);
    tests.retain(|test| {
        listed.is_empty() || (!listed.contains(&test.path) && test.path.starts_with(&in_tests))
    });
    extension::add_tests(problem, tests);
    problem.solutions.extend(native::solutions(
        package.folder,
        package.languages,
        &mut Vec::new(),
    ));
    Ok(())
}

/// Returns a warning for each file that solutions are meant to use in place of a standard stream.
fn named_files(package: &PolygonPackage) -> Diagnostics {
    let warning = |(key, usual)| {
        let judging = xml::first(package.top, "judging")?;
        let name = xml::attribute(judging, key).filter(|name| *name != usual)?;
        Some(package.fault(judging, message::named_file_unused(key, name)))
    };
    [("input-file", "stdin"), ("output-file", "stdout")]
        .into_iter()
        .filter_map(warning)
        .collect()
}

fn refuse_the_unsupported(package: &PolygonPackage) -> Result<(), Diagnostic> {
    for judging in xml::all(package.top, "judging") {
        if let Some(runs) = xml::attribute(judging, "run-count").filter(|runs| *runs != "1") {
            return Err(package.refusal(judging, format!("`run-count=\"{runs}\"`")));
        }
    }
    // Such a resource is a grader, which is built with each solution.
    let grader = xml::all(package.top, "files/resources/file")
        .into_iter()
        .find(|file| file.has_attribute("for-types"));
    grader.map_or(Ok(()), |grader| {
        Err(package.refusal(grader, message::custom_grader()))
    })
}

fn budget(package: &PolygonPackage, set: Element) -> Result<Budget, Diagnostic> {
    let limit = |key, most: f64| match package.number(set, key, xml::text_of(set, key))? {
        Some(limit) if !(1.0..=most).contains(&limit) => {
            Err(package.fault(set, message::bad_limit(key, limit)))
        }
        limit => Ok(limit.map(|limit| limit as u64)),
    };
    let usual = Budget::default();
    Ok(Budget {
        time: limit("time-limit", 864e5)?.map_or(usual.time, Duration::from_millis),
        memory: limit("memory-limit", 1e12)?.unwrap_or(usual.memory),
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
    let in_language = |language: Option<&str>| {
        let all = xml::all(package.top, "statements/statement").into_iter();
        let wanted = all.filter(|one| language.is_none() || one.attribute("language") == language);
        let mut paths = wanted
            .filter_map(|one| one.attribute("path"))
            .filter(|path| path.ends_with(".tex"));
        paths.find_map(|path| latex::as_markdown(package.folder.files.get(path)?))
    };
    let own = |name: &str| package.folder.files.get(name).cloned();
    Localized {
        en: own(STATEMENT)
            .or_else(|| in_language(Some("english")))
            .or_else(|| in_language(None)),
        ko: own(KOREAN_STATEMENT).or_else(|| in_language(Some("korean"))),
    }
}
