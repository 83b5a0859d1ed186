//! The rules of `docs/code.md` hold in the sources, and CI requires what the tests need.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

type Module = Vec<String>;

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(PROJECT).join(name)).unwrap()
}

/// Returns the text of each file under `folder`, by its path from there.
fn files(folder: &str) -> BTreeMap<String, String> {
    let root = Path::new(PROJECT).join(folder);
    let paths = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let named = |path: &Path| {
        path.strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
    };
    paths
        .filter_map(|path| Some((named(&path), fs::read_to_string(&path).ok()?)))
        .collect()
}

/// Returns each module's code without its comments and its unit tests.
fn modules() -> BTreeMap<Module, String> {
    let (tests, comment) = (
        Regex::new(r"(?m)^#\[(cfg\(test\)|test)\]").unwrap(),
        Regex::new(r"(?m)^\s*//.*").unwrap(),
    );
    let module = |(name, text): (String, String)| {
        let path = name
            .strip_suffix(".rs")
            .filter(|path| *path != "main" && !path.contains("/template/"))?;
        let code = comment
            .replace_all(tests.split(&text).next().unwrap(), "")
            .into_owned();
        Some((
            path.trim_end_matches("/mod")
                .split('/')
                .map(str::to_owned)
                .collect(),
            code,
        ))
    };
    files("src").into_iter().filter_map(module).collect()
}

/// Returns the paths in the code, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let (group, mut code) = (
        Regex::new(r"((?:\w+::)+)\{([^{}]*)\}").unwrap(),
        code.to_owned(),
    );
    while group.is_match(&code) {
        let spell = |found: &regex_lite::Captures| {
            found[2]
                .split(',')
                .map(|part| format!("{}{}", &found[1], part.trim()))
                .collect::<Vec<_>>()
                .join(", ")
        };
        code = group.replace_all(&code, spell).into_owned();
    }
    Regex::new(r"\w+(::\w+)+")
        .unwrap()
        .find_iter(&code)
        .map(|found| found.as_str().to_owned())
        .collect()
}

/// Returns the modules that each module names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let resolve = |from: &Module, path: &str| {
        let mut place = from.clone();
        for word in path.split("::") {
            match word {
                "crate" => place.clear(),
                "super" => _ = place.pop(),
                _ if modules.contains_key(&[&place[..], &[word.to_owned()]].concat()) => {
                    place.push(word.to_owned())
                }
                _ => break,
            }
        }
        (place != *from && !place.is_empty()).then_some(place)
    };
    let named = |module, code| {
        paths(code)
            .iter()
            .filter_map(|path| resolve(module, path))
            .collect()
    };
    modules
        .iter()
        .map(|(module, code)| (module.clone(), named(module, code)))
        .collect()
}

#[test]
fn a_folder_uses_only_those_above_it_in_the_design_page() {
    let page = read("docs/code.md");
    let row = Regex::new(r"(?m)^\| `(\w+)(?:/|\.rs)` \|").unwrap();
    let order: Vec<_> = row
        .captures_iter(&page)
        .map(|found| found[1].to_owned())
        .collect();
    let rank = |module: &Module| {
        order
            .iter()
            .position(|folder| *folder == module[0])
            .unwrap_or_else(|| panic!("{module:?}"))
    };
    for (module, named) in imports() {
        let below: Vec<_> = named
            .iter()
            .filter(|other| rank(other) > rank(&module))
            .collect();
        assert!(below.is_empty(), "{module:?} uses {below:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(
        left.values().map(BTreeSet::len).sum::<usize>() > 500,
        "the imports were not understood"
    );
    // What is left after dropping the files that import nothing, or that nothing imports, lies on a circle.
    loop {
        let before = left.clone();
        let is_imported = |module: &Module| before.values().any(|named| named.contains(module));
        left.retain(|module, named| {
            is_imported(module) && named.iter().any(|other| before.contains_key(other))
        });
        if left.len() == before.len() {
            break;
        }
    }
    assert!(
        left.is_empty(),
        "{:?}",
        left.keys()
            .map(|module| module.join("/"))
            .collect::<Vec<_>>()
    );
}

#[test]
fn the_judge_and_the_authors_tools_name_no_format() {
    let format = Regex::new("(?i)kattis|polygon|testlib|catalogue|testcase-ac|formats::").unwrap();
    let folders = [
        "judge",
        "inputs/shrink",
        "commands/regen",
        "commands/stress",
        "commands/verify",
    ];
    for (name, text) in folders
        .iter()
        .flat_map(|folder| files(&format!("src/{folder}")))
    {
        assert_eq!(
            format.find(&text).map(|found| found.as_str()),
            None,
            "{name}"
        );
    }
}

#[test]
fn no_error_is_downcast_and_only_reports_and_commands_put_a_reason_into_words() {
    for (module, code) in modules() {
        assert!(!code.contains("downcast"), "{module:?}");
        let words = [".cause_in(", ".help_in(", " tr!(", "(tr!("]
            .iter()
            .any(|call| code.contains(call));
        assert!(
            !words || ["message", "report", "commands"].contains(&module[0].as_str()),
            "{module:?}"
        );
    }
}

#[test]
fn no_two_shared_types_have_one_name() {
    let declaration = Regex::new(r"(?m)^pub (?:struct|enum|trait) (\w+)").unwrap();
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (module, code) in modules()
        .into_iter()
        .filter(|(module, _)| module.last().unwrap() != "macos")
    {
        declaration.captures_iter(&code).for_each(|found| {
            homes
                .entry(found[1].to_owned())
                .or_default()
                .push(module.join("/"))
        });
    }
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

#[test]
fn ci_lets_no_test_skip_for_want_of_the_sandbox_or_a_main_toolchain() {
    let script = read(".ci/run");
    let required = Regex::new("export BANRYE_REQUIRED_TOOLS='(.*)'")
        .unwrap()
        .captures(&script)
        .unwrap();
    for tool in [
        "sandbox", "gcc", "g++", "javac", "java", "python3", "node", "rustc", "git",
    ] {
        assert!(required[1].split(' ').any(|word| word == tool), "{tool}");
    }
}
