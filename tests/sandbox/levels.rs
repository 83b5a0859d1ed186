//! Choosing a level, saying which one applies, and getting the same verdicts at each.

use std::fs;

use super::setting::{self, Setting, has_level};
use super::stage::Stage;
use crate::support::{PROJECT, SUM, Site};
use crate::{needs, needs_full_matrix};

const FORBID_NAMESPACES: &str = "echo 0 > /proc/sys/user/max_user_namespaces";

fn stage_with_sum(setting: Setting) -> Stage {
    let stage = Stage::new(setting);
    stage.hand_in("1000.sh", SUM);
    stage
        .site
        .write("submissions/bee/1000.sh", format!("{SUM}\n"));
    stage
}

#[test]
fn the_report_names_the_level_and_a_level_that_works_brings_no_warning() {
    for setting in setting::all() {
        let choices = [setting.level]
            .into_iter()
            .chain((setting.level == "full").then_some("auto"));
        for level in choices {
            let run = stage_with_sum(Setting { level, ..setting })
                .grade(&[])
                .exits(0);
            assert_eq!(run.json()["sandbox"], setting.level);
            assert!(!run.stderr.contains("warning"), "{run}");
        }
    }
}

#[test]
fn without_namespaces_auto_is_light_and_says_so_once_and_full_is_an_error() {
    let mut stage = stage_with_sum(Setting::at("auto"));
    if !has_level("light") || !stage.launch_in_namespaces_after(FORBID_NAMESPACES) {
        return;
    }
    let run = stage
        .grade(&["-j", "4"])
        .exits(0)
        .says(&["`light`", "user namespaces", "sysctl"]);
    assert_eq!(run.json()["sandbox"], "light");
    assert_eq!(run.stderr.matches("warning").count(), 1, "{run}");
    stage.setting.level = "full";
    assert_eq!(
        stage
            .grade(&[])
            .exits(2)
            .says(&["`full`", "user namespaces"])
            .stdout,
        ""
    );
}

#[test]
fn without_landlock_auto_is_none_and_says_so_once_and_the_others_are_errors() {
    let mut stage = stage_with_sum(Setting {
        landlock: Some(0),
        ..Setting::at("auto")
    });
    let run = stage.grade(&["-j", "4"]).exits(0).says(&[
        "`none`",
        "can read and change your files",
        "Landlock",
    ]);
    assert_eq!(run.json()["sandbox"], "none");
    assert_eq!(run.stderr.matches("warning").count(), 1, "{run}");
    for level in ["full", "light"] {
        stage.setting.level = level;
        assert_eq!(
            stage
                .grade(&[])
                .exits(2)
                .says(&[level, "cannot be set up"])
                .stdout,
            ""
        );
    }
}

#[test]
fn doctor_gives_the_level_its_reason_and_a_real_test_of_each_toolchain() {
    let mut stage = Stage::new(Setting::at("auto"));
    let language = |name, tool, test| {
        format!(
            "[languages.{name}]\nextensions = [\"{name}\"]\nrun = \"{tool} {{dir}}/{{source}}\"\nself_test = '{test}'\n"
        )
    };
    let sum = "read a b; echo $((a + b))";
    let languages = [
        language("sound", "/bin/sh", sum),
        language("faulty", "/bin/sh", "exit 1"),
        language("absent", "nosuch", sum),
    ];
    stage.site.write("banrye.toml", languages.concat());
    // With nothing on PATH, no real compiler takes its seconds.
    let script = format!("{FORBID_NAMESPACES}; PATH={}", stage.path("outside"));
    if !has_level("light") || !stage.launch_in_namespaces_after(&script) {
        return;
    }
    let run = stage
        .run(&["doctor"])
        .exits(1)
        .says(&["not full: user namespaces"]);
    for start in [
        ["sandbox", "light:"],
        ["sound", "ok"],
        ["faulty", "broken"],
        ["absent", "missing"],
    ] {
        assert!(
            run.stdout
                .lines()
                .any(|line| line.split_whitespace().take(2).eq(start)),
            "{start:?}\n{run}"
        );
    }
}

#[test]
fn the_example_class_gets_the_same_verdicts_at_every_level() {
    needs_full_matrix!();
    needs!("gcc", "g++", "javac", "python3", "node", "rustc");
    // The samples only: a JVM for each of the other tests, three times over, would take minutes.
    let site = Site::new();
    for problem in ["13460-marble-escape-2", "1938-moving-the-log"] {
        let samples = format!("problems/{problem}/tests/sample");
        for entry in fs::read_dir(format!("{PROJECT}/{samples}"))
            .unwrap()
            .flatten()
        {
            site.write(
                &format!("{samples}/{}", entry.file_name().display()),
                fs::read(entry.path()).unwrap(),
            );
        }
    }
    let verdicts = |setting: Setting| {
        let run = site.grade(&[
            &format!("{PROJECT}/submissions"),
            "--sandbox",
            setting.level,
        ]);
        assert!(matches!(run.code, Some(0 | 1)), "{run}");
        let summary = |result: &serde_json::Value| {
            ["path", "verdict", "passed"].map(|key| result[key].to_string())
        };
        run.json()["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(summary)
            .collect::<Vec<_>>()
    };
    let gradings: Vec<_> = setting::levels().into_iter().map(verdicts).collect();
    assert!(
        gradings[0]
            .iter()
            .any(|[_, verdict, _]| verdict == "\"AC\""),
        "{gradings:?}"
    );
    gradings
        .iter()
        .for_each(|grading| assert_eq!(grading, &gradings[0]));
}
