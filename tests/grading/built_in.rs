//! The two problems inside the binary, and the project's own course.

use std::fs;
use std::path::Path;

use super::helpers::{script, snapshot, without_toolchains};
use crate::needs;
use crate::support::{PROJECT, Site};

const MARBLES: &str = "problems/13460-marble-escape-2";
const LOG: &str = "problems/1938-moving-the-log";

/// A course with a copy of one built-in problem, whose only tests are its samples.
fn copy_of(problem: &str) -> Site {
    let site = Site::new();
    for (path, content) in snapshot(&Path::new(PROJECT).join(problem)) {
        let wanted = path.starts_with("tests/sample") || !path.starts_with("tests");
        if let Some(content) =
            content.filter(|_| wanted && !path.starts_with("solutions/wrong_answer"))
        {
            site.write(&format!("{problem}/{}", path.display()), content);
        }
    }
    site
}

#[test]
fn both_problems_are_graded_in_an_empty_folder_with_no_toolchain() {
    let site = Site::new();
    for (id, impossible) in [("13460", "-1"), ("1938", "0")] {
        site.write("guess.sh", script(&format!("echo {impossible}")));
        let run =
            without_toolchains(&site, &["grade", "guess.sh", "-p", id, "--json", "-"]).exits(1);
        let result = run.gives("guess.sh", "WA").result("guess.sh");
        assert!(
            result["total"].as_u64() >= Some(40) && result["passed"].as_u64() > Some(0),
            "{result:#}"
        );
    }
    assert_eq!(fs::read_dir(&site.root).unwrap().count(), 1);
}

#[test]
fn the_built_in_reference_answers_added_tests_with_no_toolchain() {
    let site = Site::new();
    site.write("problems/13460/problem.toml", "extends = true");
    site.write("problems/13460/tests/own.in", "3 5\n#####\n#BRO#\n#####\n");
    without_toolchains(&site, &["regen"]).exits(0);
    assert_eq!(site.read("problems/13460/tests/own.ans"), "-1\n");
}

#[test]
fn an_edited_reference_or_shared_module_takes_effect_at_once() {
    needs!("rustc");
    let edits = [
        (
            "reference.rs",
            "println!(\"{tilts}\")",
            "println!(\"{tilts}0\")",
        ),
        ("board.rs", "usize = 10;", "usize = 1;"),
    ];
    for (name, old, new) in edits {
        let site = copy_of(MARBLES);
        without_toolchains(&site, &["regen", "--check"]).exits(0);
        let path = format!("{MARBLES}/{name}");
        assert!(site.read(&path).contains(old), "{name} has changed");
        site.write(&path, site.read(&path).replace(old, new));
        site.run(&["regen", "--check"]).exits(1).says(&["sample/1"]);
        without_toolchains(&site, &["regen", "--check"])
            .exits(2)
            .says(&["rustc"]);
    }
}

#[test]
fn the_projects_problems_are_sound() {
    needs!("rustc");
    let run = Site::new()
        .with_shared_cache()
        .run(&["-C", PROJECT, "verify"])
        .exits(0)
        .says(&["13460", "1938", "gets WA"]);
    assert!(!run.stdout.contains("warning"), "{run}");
}

#[test]
fn each_reference_agrees_with_its_second_solution_on_generated_inputs() {
    needs!("rustc");
    for (problem, id, second) in [
        (MARBLES, "13460", "backtracking.rs"),
        (LOG, "1938", "relax_rectangles.rs"),
    ] {
        let site = copy_of(problem);
        site.write(
            &format!("{problem}/problem.toml"),
            "time_limit = 10\ngenerated_tests = 200",
        );
        let run = site
            .grade(&[&format!("{problem}/solutions/accepted/{second}"), "-p", id])
            .gives(second, "AC");
        assert!(run.result(second)["total"].as_u64() > Some(190), "{run}");
    }
}
