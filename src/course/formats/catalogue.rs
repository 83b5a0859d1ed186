//! The testcase-ac layout: `testcase/<judge>/<id>/`, thousands of problems read in place.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::heading::Heading;
use super::{test_files, testlib, yaml};
use crate::cache::{Cache, GRADER, Key};
use crate::course::expectation::{Expected, Solution};
use crate::course::folder::{Folder, leads_into};
use crate::course::languages::Languages;
use crate::course::problem::{GENERATED_TESTS, NO_INPUT, Problem};
use crate::course::rules::{Allowance, Budget, DoubtfulTests, Rules};
use crate::course::source::Source;
use crate::course::test::{Comparison, Input, Provenance, Setup, Spacing, Test};
use crate::error::Diagnostics;
use crate::files::blob::{Blob, Stamp};
use crate::message;
use crate::text::localized::Localized;
use crate::text::names;
use crate::text::units::MIB;

const METADATA: &str = "metadata.yaml";
/// The judge whose ids stand alone.
const MAIN_JUDGE: &str = "boj";
/// BOJ raised its smallest limits for each runtime that could not start within them, and the
/// catalogue does not say by how much.
const LEAST_MEMORY: u64 = 32 * MIB;
const CHEAP_TESTS: u64 = 150;
const ALLOWANCES: [Allowance; 2] = [
    Allowance {
        language: "go",
        time: Duration::from_secs(2),
        memory: 512 * MIB,
    },
    Allowance {
        language: "rust",
        time: Duration::ZERO,
        memory: 16 * MIB,
    },
];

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
    judges: PathBuf,
}

pub fn marks_a_problem(name: &str) -> bool {
    name == METADATA || name.starts_with("correct_") || name.starts_with("correct.")
}

fn is_problem(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    folder.join(METADATA).is_file()
        || entries.any(|entry| marks_a_problem(&names::of_path(entry.file_name())))
}

impl Catalogue {
    /// Returns the catalogue at `folder`, which may be the repository, its `testcase`, or its `boj`.
    pub fn at(folder: &Path) -> Option<Self> {
        let own = folder.parent().filter(|_| folder.ends_with(MAIN_JUDGE));
        let candidates = [
            Some(folder.join("testcase")),
            Some(folder.to_owned()),
            own.map(Path::to_owned),
        ];
        let judges = candidates.into_iter().flatten().find(|judges| {
            let entries = fs::read_dir(judges.join(MAIN_JUDGE))
                .into_iter()
                .flatten()
                .flatten();
            entries.take(20).any(|entry| is_problem(&entry.path()))
        })?;
        Some(Self {
            top: folder.to_owned(),
            judges,
        })
    }

    /// Returns the folder of a problem, and the one that its links may not leave.
    pub(super) fn find(&self, id: &str) -> Option<(PathBuf, &Path)> {
        if id
            .split('/')
            .any(|part| part.is_empty() || part.starts_with('.'))
            || id.starts_with("boj/")
        {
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

    /// Returns every id with its title. Reading thousands of files would double the time of grading one,
    /// so the list is cached until problems come or go, or git changes the checkout.
    pub fn titles(&self) -> Vec<(String, String)> {
        let checkout = self.judges.with_file_name(".git");
        let watched = [
            self.judges.clone(),
            self.judges.join(MAIN_JUDGE),
            checkout.join("index"),
        ];
        let stamps = watched.map(|path| path.metadata().ok().map(|found| Stamp::of(&found)));
        let key = Key::of(&("titles", GRADER, self.judges.to_string_lossy(), stamps));
        let cache = Cache::open().ok();
        if let Some(titles) = cache.as_ref().and_then(|cache| cache.get(key)) {
            return titles;
        }
        let files = walkdir::WalkDir::new(&self.judges)
            .max_depth(8)
            .into_iter()
            .flatten();
        let folders = files
            .filter(|file| file.file_name() == METADATA)
            .filter_map(|file| Some(file.path().parent()?.to_owned()));
        let titles: Vec<_> = folders
            .filter_map(|folder| Some((id_under(&folder, &self.judges), title(&folder)?)))
            .collect();
        // A small catalogue is likely being edited by hand, and is quick to read anyway.
        if let Some(cache) = cache.filter(|_| titles.len() > 200) {
            let _only_slower_without = cache.put(key, &titles);
        }
        titles
    }
}

fn title(folder: &Path) -> Option<String> {
    let path = folder.join(METADATA);
    yaml::read::<Metadata>(&path, &path.clone().into())
        .ok()?
        .title
}

fn id_under(folder: &Path, judges: &Path) -> String {
    let id = names::shown(folder, judges);
    id.strip_prefix("boj/").unwrap_or(&id).to_owned()
}

/// Returns the folder of the judges, or else the one that the problem at `path` lies in.
fn judges_above(path: &Path) -> &Path {
    let holds_judges = |folder: &&Path| folder.ends_with("testcase");
    path.ancestors()
        .find(holds_judges)
        .or(path.parent())
        .unwrap_or(path)
}

/// Returns the heading of one problem in this layout, wherever it lies.
pub fn heading(path: &Path) -> Heading {
    let id = id_under(path, judges_above(path));
    Heading {
        id,
        titles: title(path).into_iter().collect(),
        ..Heading::default()
    }
}

pub fn load(folder: &Arc<Folder>, languages: &Languages) -> Result<Problem, Diagnostics> {
    let metadata = folder
        .files
        .get(METADATA)
        .map(|content| yaml::read(&folder.path(METADATA), content));
    let metadata: Metadata = metadata
        .transpose()
        .map_err(|fault| vec![fault])?
        .unwrap_or_default();
    let programs = |start: &str| -> Vec<Source> {
        let named = folder.inside("").filter(|name| name.starts_with(start));
        named
            .filter_map(|name| program(folder, name, metadata.codes.get(name), languages))
            .collect()
    };
    let usual = Budget::default();
    let rules = Rules {
        budget: Budget {
            time: metadata
                .time_limit_ms
                .filter(|&ms| ms > 0)
                .map_or(usual.time, |ms| Duration::from_millis(ms.into())),
            memory: metadata
                .memory_limit_mb
                .filter(|&mb| mb > 0)
                .map_or(usual.memory, |mb| LEAST_MEMORY.max(u64::from(mb) * MIB)),
            output: 80 * MIB,
        },
        // Only the main judge had allowances. A problem that was copied out of the catalogue is taken to be its.
        language_bonus: id_under(&folder.root, judges_above(&folder.root))
            .split_once('/')
            .is_none(),
        allowances: &ALLOWANCES,
        // Members rarely say which Python they wrote for.
        fallbacks: &[("python", "pypy")],
        // Its checkers are written for a runner that trims what they read, and some reject even a final newline.
        offers_trimmed_output: true,
        doubtful_tests: DoubtfulTests::AreLeftOut,
        ..Rules::with(testlib::PROTOCOL)
    };
    let comparison = Comparison {
        spacing: Spacing::Flow,
        ..Comparison::default()
    };
    let usual_setup = Arc::new(Setup {
        comparison,
        ..Setup::default()
    });
    let rejected = programs("rejected")
        .into_iter()
        .map(|source| Solution::expecting(source, Expected::AnyFailure));
    let foreign = folder
        .inside("")
        .filter(|name| name.starts_with("correct") && languages.of_file(name).is_none());
    Ok(Problem {
        link: metadata.external_link.clone(),
        unsupported: foreign
            .map(message::reference_in_unknown_language)
            .collect(),
        needs_checker: metadata.is_special_judge,
        title: Localized::single(metadata.title.clone()),
        statement: Localized::single(folder.files.get("description.md").cloned()),
        tests: tests(
            folder,
            programs("singlegen"),
            metadata.output_only,
            &usual_setup,
        ),
        usual_setup,
        generated_tests: GENERATED_TESTS,
        cheap_tests: CHEAP_TESTS,
        scatters_seeds: true,
        hard_tests: Some(true),
        generators: programs("generator"),
        references: programs("correct"),
        validators: programs("validator."),
        checkers: programs("checker."),
        solutions: rejected.collect(),
        ..Problem::new(rules)
    })
}

/// Returns a program's source. A tag such as `cpp14` names a language and its version.
fn program(
    folder: &Arc<Folder>,
    name: &str,
    tag: Option<&String>,
    languages: &Languages,
) -> Option<Source> {
    let by_ending = languages.of_file(name)?;
    let tag = tag.map_or(
        if by_ending.name == "cpp" { "cpp23" } else { "" },
        String::as_str,
    );
    let (word, version) = tag.split_at(tag.find(|c: char| c.is_ascii_digit()).unwrap_or(tag.len()));
    // CPython gives the same answers as PyPy, and is the one that people have.
    let language = languages
        .named(word)
        .filter(|_| word != "pypy")
        .unwrap_or(by_ending);
    let standard = match word {
        "cpp" => Some(format!("gnu++{version}")),
        "c" => Some(format!("gnu{version}")),
        _ => None,
    };
    Some(Source {
        standard,
        ..Source::new(folder, name, &language.name)
    })
}

fn tests(
    folder: &Folder,
    single_generators: Vec<Source>,
    output_only: bool,
    setup: &Arc<Setup>,
) -> Vec<Test> {
    let test = |name: &str, file: &str, input, answer: Option<String>| Test {
        visibility: test_files::visibility_of(name),
        provenance: Provenance::Unreviewed,
        answer: answer.and_then(|answer| folder.files.get(&answer)).cloned(),
        ..Test::new(name.to_owned(), input, folder.path(file), setup)
    };
    let is_program = |name: &str| {
        ["correct", "generator", "singlegen", "rejected"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let is_input = |name: &&str| {
        !is_program(name)
            && (name.contains(".in") || (name.starts_with("testcase") && !name.contains(".out")))
    };
    let fixed = folder.inside("").filter(is_input).map(|file| {
        let answer = file
            .contains(".in")
            .then(|| file.replacen(".in", ".out", 1));
        test(
            file.strip_suffix(".in").unwrap_or(file),
            file,
            Input::File(folder.files[file].clone()),
            answer,
        )
    });
    let single = single_generators.into_iter().map(|generator| {
        let file = generator.name.clone();
        test(
            &file,
            &file,
            Input::Generated {
                generator,
                arguments: Vec::new(),
            },
            Some(format!("{file}.out")),
        )
    });
    let empty = output_only.then(|| test(NO_INPUT, METADATA, Input::File(Blob::default()), None));
    let mut tests: Vec<_> = fixed.chain(single).chain(empty).collect();
    test_files::sort(&mut tests);
    tests
}
