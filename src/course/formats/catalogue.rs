//! The testcase-ac layout: `testcase/<judge>/<id>/`, thousands of problems read in place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::heading::Heading;
use super::{test_files, testlib, yaml};
use crate::cache::{Cache, GRADER, Key};
use crate::course::expectation::{Expected, Solution};
use crate::course::folder::{Folder, leads_into, list_folder};
use crate::course::languages::Languages;
use crate::course::problem::{GENERATED_TESTS, NO_INPUT, Problem};
use crate::course::rules::{ALLOWANCES, Budget, DoubtfulTests, Rules};
use crate::course::source::Source;
use crate::course::test::{Comparison, Input, Provenance, Setup, Spacing, Test};
use crate::error::Diagnostics;
use crate::files::blob::{Blob, Stamp};
use crate::message;
use crate::text::localized::Localized;
use crate::text::names;
use crate::text::units::MIB;
use crate::threads::parallel;

const METADATA: &str = "metadata.yaml";
/// The judge whose problems have bare ids, as `1000`. Another's id starts with its judge's name.
const MAIN_JUDGE: &str = "boj";
/// BOJ raised its smallest limits for each runtime that could not start within them, and the
/// catalogue does not say by how much.
const MIN_MEMORY: u64 = 32 * MIB;
const OUTPUT_LIMIT: u64 = 80 * MIB;
const CHEAP_TESTS: u64 = 150;
/// How many entries of the main judge's folder are looked at to tell whether it holds problems.
const ENTRIES_TO_CHECK: usize = 20;
const MAX_DEPTH: usize = 8;
/// A catalogue this small is likely being edited by hand, and is quick to read anyway.
const MAX_UNCACHED_TITLES: usize = 200;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    title: Option<String>,
    external_link: Option<String>,
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    is_special_judge: bool,
    output_only: bool,
    codes: BTreeMap<String, String>,
}

/// A whole catalogue. It is never listed unless titles are needed: an id is a path in it.
pub struct Catalogue {
    /// The folder that the user named, which may hold more than problems.
    pub top: PathBuf,
    /// The folder that has a folder for each judge.
    judges: PathBuf,
}

pub fn marks_a_problem(name: &str) -> bool {
    name == METADATA || name.starts_with("correct_") || name.starts_with("correct.")
}

pub fn has_reference(folder: &Path) -> bool {
    list_folder(folder).any(|entry| names::of_path(entry.file_name()).starts_with("correct"))
}

fn is_problem(folder: &Path) -> bool {
    folder.join(METADATA).is_file()
        || list_folder(folder).any(|entry| marks_a_problem(&names::of_path(entry.file_name())))
}

impl Catalogue {
    /// Returns the catalogue at `folder`, which may be the repository, its `testcase` or its `boj`.
    pub fn at(folder: &Path) -> Option<Self> {
        let mut candidates = vec![folder.join("testcase"), folder.to_owned()];
        if folder.ends_with(MAIN_JUDGE)
            && let Some(parent) = folder.parent()
        {
            candidates.push(parent.to_owned());
        }

        let judges = candidates.into_iter().find(|judges| {
            list_folder(&judges.join(MAIN_JUDGE))
                .take(ENTRIES_TO_CHECK)
                .any(|entry| is_problem(&entry.path()))
        })?;
        Some(Self {
            top: folder.to_owned(),
            judges,
        })
    }

    /// Returns the folder of a problem, and the folder that its links may not leave.
    pub(super) fn find(&self, id: &str) -> Option<(PathBuf, &Path)> {
        let has_odd_part = id
            .split('/')
            .any(|part| part.is_empty() || part.starts_with('.'));
        if has_odd_part || id.starts_with("boj/") {
            return None;
        }

        let path = if id.contains('/') {
            self.judges.join(id)
        } else {
            self.judges.join(MAIN_JUDGE).join(id)
        };
        let within = self.judges.parent().unwrap_or(&self.judges);
        (is_problem(&path) && leads_into(&path, within)).then_some((path, within))
    }

    /// Returns every id with its title.
    ///
    /// Reading thousands of files would double the time of grading one. So the list is cached until
    /// problems come or go, or git changes the checkout.
    pub fn titles(&self) -> Vec<(String, String)> {
        let key = self.titles_key();
        let Ok(cache) = Cache::open() else {
            return self.read_titles();
        };
        if let Some(titles) = cache.get(key) {
            return titles;
        }

        let titles = self.read_titles();
        if titles.len() > MAX_UNCACHED_TITLES {
            // If this fails, the next command is only slower.
            let _ = cache.put(key, &titles);
        }
        titles
    }

    fn titles_key(&self) -> Key {
        let watched = [
            self.judges.clone(),
            self.judges.join(MAIN_JUDGE),
            self.judges.with_file_name(".git").join("index"),
        ];
        let stamps = watched.map(|path| path.metadata().ok().as_ref().map(Stamp::of));
        Key::of(&("titles", GRADER, self.judges.to_string_lossy(), stamps))
    }

    fn read_titles(&self) -> Vec<(String, String)> {
        let mut folders = Vec::new();
        let files = walkdir::WalkDir::new(&self.judges).max_depth(MAX_DEPTH);
        for file in files.into_iter().flatten() {
            if file.file_name() == METADATA {
                folders.extend(file.path().parent().map(Path::to_owned));
            }
        }
        let titles = parallel::map_on_all_cores(&folders, |folder| {
            Some((id_under(folder, &self.judges), title(folder)?))
        });
        titles.into_iter().flatten().collect()
    }
}

fn title(folder: &Path) -> Option<String> {
    let path = folder.join(METADATA);
    let metadata: Metadata = yaml::read(&path, &path.clone().into()).ok()?;
    metadata.title
}

fn id_under(folder: &Path, judges: &Path) -> String {
    let id = names::shown(folder, judges);
    id.strip_prefix("boj/").unwrap_or(&id).to_owned()
}

/// Returns the id of the problem at `path`, even if it was copied out of its catalogue.
fn id_of(path: &Path) -> String {
    let judges = path
        .ancestors()
        .find(|folder| folder.ends_with("testcase"))
        .or(path.parent())
        .unwrap_or(path);
    id_under(path, judges)
}

/// Returns the heading of one problem in this layout, wherever it lies.
pub fn heading(path: &Path) -> Heading {
    Heading {
        id: id_of(path),
        titles: title(path).into_iter().collect(),
        ..Heading::default()
    }
}

pub fn load(folder: &Arc<Folder>, languages: &Languages) -> Result<Problem, Diagnostics> {
    let metadata: Metadata =
        yaml::read_or_default(folder, METADATA).map_err(|fault| vec![fault])?;
    let programs = |prefix: &str| -> Vec<Source> {
        folder
            .inside("")
            .filter(|name| name.starts_with(prefix))
            .filter_map(|name| program(folder, name, metadata.codes.get(name), languages))
            .collect()
    };

    let usual_setup = Arc::new(Setup {
        comparison: Comparison {
            spacing: Spacing::Flow,
            ..Comparison::default()
        },
        ..Setup::default()
    });
    let tests = tests(
        folder,
        programs("singlegen"),
        metadata.output_only,
        &usual_setup,
    );
    let solutions = programs("rejected")
        .into_iter()
        .map(|source| Solution::expecting(source, Expected::AnyFailure))
        .collect();
    let unsupported = folder
        .inside("")
        .filter(|name| name.starts_with("correct") && languages.of_file(name).is_none())
        .map(message::reference_in_unknown_language)
        .collect();

    Ok(Problem {
        link: metadata.external_link.clone(),
        unsupported,
        needs_checker: metadata.is_special_judge,
        title: Localized::single(metadata.title.clone()),
        statement: Localized::single(folder.files.get("description.md").cloned()),
        tests,
        usual_setup,
        generated_tests: GENERATED_TESTS,
        cheap_tests: CHEAP_TESTS,
        scatters_seeds: true,
        hard_tests: Some(true),
        generators: programs("generator"),
        references: programs("correct"),
        validators: programs("validator."),
        checkers: programs("checker."),
        solutions,
        ..Problem::new(rules(&folder.root, &metadata))
    })
}

fn rules(path: &Path, metadata: &Metadata) -> Rules {
    let mut budget = Budget {
        output: OUTPUT_LIMIT,
        ..Budget::default()
    };
    if let Some(milliseconds @ 1..) = metadata.time_limit_ms {
        budget.time = Duration::from_millis(milliseconds.into());
    }
    if let Some(mebibytes @ 1..) = metadata.memory_limit_mb {
        budget.memory = MIN_MEMORY.max(u64::from(mebibytes) * MIB);
    }

    // A problem that was copied out of the catalogue is taken to be the main judge's.
    let is_from_main_judge = !id_of(path).contains('/');
    Rules {
        budget,
        // Only the main judge gave languages extra time and memory.
        language_bonus: is_from_main_judge,
        allowances: &ALLOWANCES,
        // Members rarely say which Python they wrote for.
        fallbacks: &[("python", "pypy")],
        // Its checkers are written for a runner that trims what they read, and some reject even a
        // final newline.
        offers_trimmed_output: true,
        doubtful_tests: DoubtfulTests::AreLeftOut,
        ..Rules::with(testlib::PROTOCOL)
    }
}

/// Returns a program's source. A tag such as `cpp14` names a language and its version.
fn program(
    folder: &Arc<Folder>,
    name: &str,
    tag: Option<&String>,
    languages: &Languages,
) -> Option<Source> {
    let by_extension = languages.of_file(name)?;
    // The catalogue builds everything as C++23. A helper does the same in any standard that takes it,
    // and testlib compiles a third quicker in the language's first one.
    let is_solution = name.starts_with("correct") || name.starts_with("rejected");
    let tag = match tag {
        Some(tag) => tag,
        None if is_solution && by_extension.name == "cpp" => "cpp23",
        None => "",
    };
    let version_start = tag.find(|c: char| c.is_ascii_digit()).unwrap_or(tag.len());
    let (tagged_language, version) = tag.split_at(version_start);

    let language = match tagged_language {
        // CPython gives the same answers as PyPy, and is the one that people have.
        "pypy" => by_extension,
        _ => languages.named(tagged_language).unwrap_or(by_extension),
    };
    let standard = match tagged_language {
        "cpp" => Some(format!("gnu++{version}")),
        "c" => Some(format!("gnu{version}")),
        _ => None,
    };
    Some(Source {
        standard,
        ..Source::new(folder, name, &language.name)
    })
}

/// Returns the tests that are files, and one for each generator that takes no seed.
fn tests(
    folder: &Folder,
    single_generators: Vec<Source>,
    output_only: bool,
    setup: &Arc<Setup>,
) -> Vec<Test> {
    let new_test = |name: &str, file: &str, input| Test {
        visibility: test_files::visibility_of(name),
        provenance: Provenance::Unreviewed,
        ..Test::new(name.to_owned(), input, folder.path(file), setup)
    };

    let mut tests = Vec::new();
    for file in folder.inside("").filter(|name| is_input(name)) {
        let name = file.strip_suffix(".in").unwrap_or(file);
        let mut test = new_test(name, file, Input::File(folder.files[file].clone()));
        if file.contains(".in") {
            test.answer = folder.files.get(&file.replacen(".in", ".out", 1)).cloned();
        }
        tests.push(test);
    }
    for generator in single_generators {
        let file = generator.name.clone();
        let input = Input::Generated {
            generator,
            arguments: Vec::new(),
        };
        let mut test = new_test(&file, &file, input);
        test.answer = folder.files.get(&format!("{file}.out")).cloned();
        tests.push(test);
    }
    if output_only {
        tests.push(new_test(NO_INPUT, METADATA, Input::File(Blob::default())));
    }

    test_files::sort(&mut tests);
    tests
}

fn is_input(name: &str) -> bool {
    let is_program = ["correct", "generator", "singlegen", "rejected"]
        .iter()
        .any(|prefix| name.starts_with(prefix));
    let is_named_as_input =
        name.contains(".in") || (name.starts_with("testcase") && !name.contains(".out"));
    !is_program && is_named_as_input
}
