//! The README's commands work, and print what it shows.

use serde_json::{Value, json};

use super::{code, read};
use crate::needs;
use crate::support::{PROJECT, Run, Site};

#[test]
fn the_first_screen_grades_the_example_class() {
    needs!("gcc", "g++", "javac", "python3", "node", "rustc");
    let lines = code(&read("README.md"), "sh");
    let [grade, test, _cargo_install, _pip_install, doctor] = &lines[..] else {
        panic!("{lines:#?}")
    };
    assert!(read(".ci/run").contains(&format!("\n{test} ")));
    let site = Site::new().with_shared_cache();
    // Cargo would build the same sources as this binary's, with optimisation.
    let mut command = site.command(&[grade.strip_prefix("cargo run --release -- ").unwrap()]);
    let report = site.top.join("report.json");
    Run::of(command.arg("--json").arg(&report).current_dir(PROJECT))
        .exits(0)
        .says(&["8 of 8 submissions accepted"]);
    let report: Value = serde_json::from_str(&site.read("../report.json")).unwrap();
    let results = report["results"].as_array().unwrap();
    assert!(results.iter().any(|result| result["language"] == "rust"));
    assert_eq!(report["skipped"], json!([]));
    site.run(&[doctor.strip_prefix("banrye ").unwrap()])
        .exits(0)
        .says(&["python"]);
}

#[test]
fn the_failure_that_is_shown_is_the_real_one() {
    needs!("python3");
    let site = Site::new().with_shared_cache();
    let right = read("submissions/bee/13460.py");
    site.write("13460.py", right.replace("LIMIT = 10", "LIMIT = 11"));
    for (page, locale) in [("README.md", "en"), ("README.ko.md", "ko")] {
        let printed = site.run(&["grade", "13460.py", "--locale", locale]).stdout;
        let mut printed = printed.lines();
        for line in code(&read(page), "text") {
            assert!(printed.any(|it| it.trim_end() == line), "{page}: {line}");
        }
    }
}

#[test]
fn the_korean_readme_has_the_same_commands() {
    assert_eq!(
        code(&read("README.ko.md"), "sh"),
        code(&read("README.md"), "sh")
    );
}
