//! Each way of installing gives a binary that grades outside the checkout. They take what is committed.

use std::process::Command;

use super::{code, read};
use crate::support::{PROJECT, Run, Site};

/// Runs `script` with a clone in `../clone`, and then grades with the binary that it put in `../installed`.
fn grades_after(script: &str) {
    let site = Site::new();
    let mut shell = Command::new("sh");
    shell
        .arg("-ec")
        .arg(format!(
            "git clone --quiet \"$0\" clone; cd clone; {script}; rm -rf ../clone"
        ))
        .arg(PROJECT);
    shell
        .current_dir(&site.top)
        .env("CARGO_INSTALL_ROOT", site.top.join("installed"));
    Run::of(shell.env(
        "CARGO_TARGET_DIR",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/installs"),
    ))
    .exits(0);

    site.write("13460.py", read("submissions/bee/13460.py"));
    let installed = site.top.join("installed/bin/banrye");
    let mut binary = site.command_of(installed, &["grade", "13460.py"]);
    Run::of(binary.env("PATH", "/usr/bin:/bin"))
        .exits(0)
        .says(&["108/108"]);
}

fn readmes(start: &str) -> String {
    code(&read("README.md"), "sh")
        .into_iter()
        .find(|line| line.starts_with(start))
        .unwrap()
}

#[test]
#[ignore = "builds a release binary"]
fn from_a_clone() {
    grades_after(&readmes("cargo install"));
}

#[test]
#[ignore = "builds a release binary"]
fn from_a_git_url() {
    grades_after(&readmes("cargo install").replace("--path .", "--git \"file://$PWD\""));
}

#[test]
#[ignore = "builds a release binary"]
fn from_the_packaged_crate() {
    let unpack = "mkdir ../crate; tar -xzf \"$CARGO_TARGET_DIR\"/package/banrye-*.crate -C ../crate --strip-components 1";
    let install = readmes("cargo install");
    grades_after(&format!(
        "cargo package --locked --no-verify; {unpack}; cd ../crate; {install}; rm -r ../crate; cd ../clone"
    ));
}

#[test]
#[ignore = "builds a release binary"]
fn from_the_wheel() {
    let enter = "python3 -m venv ../installed; . ../installed/bin/activate";
    grades_after(&format!(
        ".ci/wheel; {enter}; (cd dist; {})",
        readmes("pip install")
    ));
}
