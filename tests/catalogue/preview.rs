//! A failure on a sample is shown without waiting for the problem's programs.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::fixture::{Catalogue, GENERATOR};
use crate::support::{DIFFERENCE, Run};

#[test]
fn a_failed_sample_is_shown_while_the_generator_is_unbuilt_and_only_on_a_first_grading() {
    let catalogue = Catalogue::new();
    let (site, gate) = (&catalogue.site, catalogue.site.top.join("gate"));
    let waits = format!(
        "for i in $(seq 400); do test -e {} && exit; sleep 0.1; done; exit 1",
        gate.display()
    );
    let row =
        format!("[languages.c]\nbuild = ['sh', '-c', '{waits}']\nrun = 'sh {{dir}}/{{source}}'\n");
    site.write("banrye.toml", site.read("banrye.toml") + &row);
    let files = [
        ("generator_2.c", GENERATOR),
        ("sample_1.in", "5 3\n"),
        ("sample_1.out", "8\n"),
    ];
    catalogue.sum("1000", &files);
    catalogue.hand_in("ant/1000.sh", DIFFERENCE);
    let grade = |jobs| {
        site.command(&[
            "grade",
            "--problems=../catalogue",
            "--sandbox=none",
            "--json=-",
            jobs,
        ])
    };
    for jobs in ["-j1", "-j2"] {
        let _ = (
            std::fs::remove_file(&gate),
            std::fs::remove_dir_all(&site.cache),
        );
        let mut child = grade(jobs)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.as_mut().unwrap())
            .lines()
            .map(Result::unwrap);
        assert!(lines.any(|line| line.contains("expected `8`, got `2`")));
        std::fs::write(&gate, "").unwrap();
        Run::from(child.wait_with_output().unwrap()).gives("1000.sh", "WA");
    }
    assert_eq!(Run::of(&mut grade("-j2")).exits(1).stderr, "");
}
