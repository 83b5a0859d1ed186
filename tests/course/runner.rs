//! Runs the generated workflow as GitHub would: in a fresh clone, with an empty home folder and cache.

use std::process::Command;

use serde_json::Value;

use super::repository::git;
use crate::support::{BINARY, Run, Site};

pub const WORKFLOW: &str = ".github/workflows/banrye.yml";

pub struct Event<'a> {
    pub name: &'a str,
    pub branch: &'a str,
    /// The commit that the event gives as the earlier one, or as a pull request's base.
    pub before: &'a str,
}

/// Lays out a release beside the course, and names it in the workflow.
pub fn publish_release(site: &Site) {
    let name = format!("banrye-v0.3.0-{}-unknown-linux-gnu", std::env::consts::ARCH);
    let folder = "../grader/releases/download/v0.3.0";
    site.write(
        &format!("{folder}/{name}/banrye"),
        format!("#!/bin/sh\nexec '{BINARY}' \"$@\"\n"),
    );
    let mut tar = Command::new("tar");
    Run::of(
        tar.args(["-czf", &format!("{name}.tar.gz"), &name])
            .current_dir(site.root.join(folder)),
    )
    .exits(0);
    let source = format!("file://{}/grader", site.top.display());
    site.write(
        WORKFLOW,
        site.read(WORKFLOW)
            .replace("https://github.com/YOUR-GROUP/banrye", &source),
    );
}

/// Returns all that the steps print and then the job summary, with the exit code of the last that ran.
pub fn replay(repository: &Site, event: Event) -> Run {
    let runner = Site::new();
    git(
        &runner,
        &[
            "clone",
            "--quiet",
            "--branch",
            event.branch,
            repository.root.to_str().unwrap(),
            ".",
        ],
    );
    if event.name == "pull_request" {
        git(&runner, &["checkout", "--quiet", "--detach", "origin/main"]);
        git(
            &runner,
            &[
                "merge",
                "--quiet",
                "--no-ff",
                "--message",
                "merge",
                event.branch,
            ],
        );
    }
    let sudo = runner.write("../tools/sudo", "#!/bin/sh\necho sudo \"$@\"\n");
    let token = runner.write("../git-credentials-0a.config", "");
    let summary = runner.write("../summary", "");
    let files = ["../path", "../variables"].map(|name| runner.write(name, ""));
    let filled = |value: &Value| match value.as_str().unwrap() {
        "${{ github.event.before }}" if event.name == "push" => event.before.to_owned(),
        "${{ github.event.before }}" => String::new(),
        "${{ github.event.repository.default_branch }}" => "main".to_owned(),
        text if text.contains("${{") => panic!("{text} is not known"),
        text => text.to_owned(),
    };

    let workflow: Value = serde_saphyr::from_str(&runner.read(WORKFLOW)).unwrap();
    // With either of these options, the action stops at a nested repository that is no submodule.
    let options = &workflow["jobs"]["grade"]["steps"][0]["with"];
    if !options["submodules"].is_null() || options["persist-credentials"] == false {
        git(&runner, &["submodule", "foreach", "--recursive", "true"]);
    }
    let mut all = Run {
        code: Some(0),
        stdout: String::new(),
        stderr: String::new(),
    };
    for step in workflow["jobs"]["grade"]["steps"].as_array().unwrap() {
        let Some(script) = step["run"].as_str().filter(|_| all.code == Some(0)) else {
            continue;
        };
        let mut shell = Command::new("bash");
        shell
            .args(["-eo", "pipefail", "-c", script])
            .current_dir(&runner.root)
            .env_clear();
        let search = [
            runner.read("../path").replace('\n', ":"),
            sudo.parent().unwrap().display().to_string(),
        ]
        .concat();
        shell
            .env("PATH", format!("{search}:/usr/local/bin:/usr/bin:/bin"))
            .env("HOME", runner.top.join("home"));
        shell
            .env("TMPDIR", &runner.top)
            .env("RUNNER_TEMP", &runner.top)
            .env("GITHUB_ACTIONS", "true")
            .env("GITHUB_STEP_SUMMARY", &summary)
            .env("GITHUB_PATH", &files[0])
            .env("GITHUB_ENV", &files[1]);
        shell
            .env("GITHUB_EVENT_NAME", event.name)
            .env("GITHUB_REF", format!("refs/heads/{}", event.branch));
        shell.env(
            "GITHUB_BASE_REF",
            if event.name == "pull_request" {
                "main"
            } else {
                ""
            },
        );
        shell.envs(
            runner
                .read("../variables")
                .lines()
                .filter_map(|line| line.split_once('=')),
        );
        let given = [&workflow["env"], &step["env"]]
            .into_iter()
            .filter_map(Value::as_object)
            .flatten();
        let run = Run::of(shell.envs(given.map(|(name, value)| (name, filled(value)))));
        all = Run {
            code: run.code,
            stdout: all.stdout + &run.stdout,
            stderr: all.stderr + &run.stderr,
        };
    }
    assert!(!token.exists(), "programs could read the token");
    all.stdout += &runner.read("../summary");
    all
}
