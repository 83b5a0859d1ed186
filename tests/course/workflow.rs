//! `init`, and the workflow that it writes.

use std::process::Command;

use super::repository::{catalogue, commit, git, group};
use super::runner::{Event, WORKFLOW, publish_release, replay};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

#[test]
fn the_workflow_grades_a_first_push_a_new_branch_and_a_pull_request_whose_base_has_moved_on() {
    needs!("git", "bash", "curl", "tar");
    let (site, (problems, rev)) = (group(), catalogue());
    site.write("submissions/ant/3000.sh", SUM);
    site.run(&["init"]).exits(0).says(&[
        "Wrote banrye.toml",
        "fetches problems from",
        "BANRYE_SOURCE",
    ]);
    let settings = site.read("banrye.toml");
    let offered = settings
        .lines()
        .find(|line| line.starts_with("problems = [{ git = \"https://github.com/"))
        .unwrap();
    let local = format!(
        "problems = [{{ git = 'file://{}', rev = '{rev}' }}]",
        problems.root.display()
    );
    site.write("banrye.toml", settings.replace(offered, &local));
    commit(&site);
    let push = |branch, before| Event {
        name: "push",
        branch,
        before,
    };
    let nothing = "0".repeat(40);
    replay(&site, push("main", &nothing))
        .exits(2)
        .says(&["Set BANRYE_SOURCE"]);
    publish_release(&site);
    let start = commit(&site);
    replay(&site, push("main", &nothing))
        .exits(0)
        .says(&["Fetching problems", "5 of 5 submissions accepted"]);

    git(&site, &["checkout", "--quiet", "-b", "request"]);
    site.write("submissions/벌/3000.sh", SUM);
    commit(&site);
    git(&site, &["checkout", "--quiet", "main"]);
    site.write("submissions/moth/1000.sh", DIFFERENCE);
    let moved = commit(&site);
    replay(&site, push("main", &start))
        .exits(1)
        .says(&["moth/1000.sh", "0 of 1 submission accepted"]);
    for event in [
        push("request", &nothing),
        Event {
            name: "pull_request",
            branch: "request",
            before: &start,
        },
    ] {
        replay(&site, event).exits(0).says(&[
            "no problem has changed",
            "벌",
            "1 of 1 submission accepted",
        ]);
    }

    site.write("problems/1000-sum/tests/2.ans", "6\n");
    commit(&site);
    let stale = replay(&site, push("main", &moved))
        .exits(1)
        .says(&["1000", "failed"]);
    assert!(!stale.stdout.contains("2000"), "{stale}");
}

#[test]
fn the_workflow_installs_the_toolchains_that_the_repository_needs_and_the_runner_lacks() {
    needs!("git", "bash", "curl", "tar");
    let site = group();
    site.run(&["init"]).exits(0);
    publish_release(&site);
    site.write(
        WORKFLOW,
        site.read(WORKFLOW)
            .replace("kotlinc kotlin", "lacked kotlin")
            .replace("go golang", "lacked golang"),
    );
    site.write("notes/풀이.KT", "");
    commit(&site);
    let run = replay(
        &site,
        Event {
            name: "workflow_dispatch",
            branch: "main",
            before: "",
        },
    )
    .exits(0);
    let asked = run
        .stdout
        .lines()
        .find(|line| line.starts_with("sudo apt-get install"))
        .unwrap();
    assert!(
        asked.ends_with(" kotlin") && !asked.contains("golang"),
        "{asked}"
    );
}

#[test]
fn init_writes_no_path_that_a_fresh_clone_would_lack() {
    needs!("git");
    let (problems, rev) = catalogue();
    let written = |folder: &str, prepare: &dyn Fn(&Site)| {
        let site = group();
        prepare(&site);
        let run = site.run(&["init", "--problems", folder]).exits(0);
        (
            site.read("banrye.toml")
                .lines()
                .find(|line| line.contains("problems ="))
                .unwrap()
                .to_owned(),
            run.stderr,
        )
    };
    let plain = |site: &Site| _ = site.write("more/7/tests/1.in", "");
    assert_eq!(written("more", &plain).0, r#"problems = ["more"]"#);
    let ignored = |site: &Site| _ = (plain(site), site.write(".gitignore", "more\n"));
    let outside = |site: &Site| _ = site.write("../more/7/tests/1.in", "");
    for (line, warned) in [written("more", &ignored), written("../more", &outside)] {
        assert!(
            line.starts_with('#') && warned.contains("more is left out"),
            "{line} {warned}"
        );
    }
    assert!(
        written(problems.root.to_str().unwrap(), &|_| ())
            .0
            .contains("github.com/testcase-ac")
    );
    let cloned = |site: &Site| {
        git(
            site,
            &[
                "clone",
                "--quiet",
                problems.root.to_str().unwrap(),
                "shared",
            ],
        );
        git(
            site,
            &[
                "-C",
                "shared",
                "remote",
                "set-url",
                "origin",
                "https://ant:secret@example.org/shared",
            ],
        );
    };
    let entry = format!(r#"problems = [{{ git = "https://example.org/shared", rev = "{rev}" }}]"#);
    assert_eq!(written("shared", &cloned).0, entry);
}

#[test]
fn a_long_grading_with_no_terminal_prints_its_progress() {
    let site = Site::new();
    site.test("1000", "1", "1 2\n", "3\n");
    site.write("problems/1000/problem.toml", "time_limit = 30\n");
    site.write("submissions/ant/1000.sh", format!("{SUM}sleep 22\n"));
    site.grade(&[])
        .gives("1000.sh", "AC")
        .says(&["0% after 2", " s: submissions/ant/1000.sh"]);
}

#[test]
fn in_ci_each_stage_that_takes_a_while_gets_a_line() {
    let site = Site::new();
    site.write("problems/1000/problem.toml", "generated_tests = 1\n");
    site.write(
        "problems/1000/generator.sh",
        "#!/bin/sh\nsleep 1\necho 4 5\n",
    );
    site.write("problems/1000/reference.sh", SUM);
    site.write("submissions/ant/1000.sh", format!("{SUM}sleep 0.5\n"));
    Run::of(site.command(&["grade"]).env("CI", "true"))
        .exits(0)
        .says(&["1000: making the tests\n", "1000: running the tests\n"]);
    assert_eq!(site.run(&["grade", "--no-cache"]).stderr, "");
}

#[test]
fn the_workflow_passes_actionlint() {
    needs!("git", "actionlint");
    let site = group();
    site.run(&["init"]).exits(0);
    Run::of(
        Command::new("actionlint")
            .arg(WORKFLOW)
            .current_dir(&site.root),
    )
    .exits(0);
}

#[test]
fn init_pins_the_guessed_layout_and_overwrites_nothing() {
    let site = Site::with_sum();
    for file in [
        "week1/ant/1000.py",
        "week1/bee/1000.py",
        "week2/ant/1000_2.py",
        "week2/bee/1000_2.py",
    ] {
        site.write(file, "print(input())\n");
    }
    let guessed =
        site.run(&["list", "--json", "-"]).says(&["guessed"]).json()["submissions"].clone();
    site.write(WORKFLOW, "mine\n");
    site.run(&["init"]).exits(0).says(&["Kept .github"]);
    assert!(
        site.read("banrye.toml").contains("# problems ="),
        "every problem is known"
    );
    let pinned = site.run(&["list", "--json", "-"]).exits(0);
    assert_eq!(
        (&pinned.json()["submissions"], pinned.stderr.as_str()),
        (&guessed, "")
    );
    site.write("banrye.toml", "# mine\n");
    site.run(&["init"]).exits(0);
    assert_eq!(
        [site.read(WORKFLOW), site.read("banrye.toml")],
        ["mine\n", "# mine\n"]
    );
}
