//! `hide_secret_tests` keeps secret tests out of everything that is written.

use super::class::{ALL, FILES};
use crate::needs;
use crate::support::{Run, Site};

#[test]
fn no_format_leaks_a_secret_test_even_through_a_crash() {
    needs!("python3");
    let site = Site::new();
    site.test("1000-echo", "sample/1", "open\n", "open\n");
    site.test("1000-echo", "2", "SECRETINPUT\n", "SECRETANSWER\n");
    site.write("submissions/ant/1000.sh", "#!/bin/sh\ncat\n");
    site.write(
        "submissions/bee/1000.py",
        "text = input()\nassert text == 'open', text\nprint(text)\n",
    );
    for hidden in [false, true] {
        site.write("banrye.toml", format!("hide_secret_tests = {hidden}\n"));
        let summary = site.write("summary", "");
        let run = Run::of(
            site.command(&ALL)
                .env("GITHUB_ACTIONS", "true")
                .env("GITHUB_STEP_SUMMARY", summary),
        );
        let log = run.exits(1).to_string();
        for file in FILES.into_iter().chain(["summary"]) {
            // The CSV never quotes a test.
            assert_eq!(
                site.read(file).contains("SECRET"),
                !hidden && file != "r.csv",
                "{file}"
            );
        }
        assert_eq!(log.contains("SECRET"), !hidden, "{log}");
    }
}

fn hiding_site() -> Site {
    let site = Site::new();
    site.write("banrye.toml", "hide_secret_tests = true\n");
    site.test("echo", "sample/1", "open\n", "open\n");
    site.write("submissions/ant/echo.sh", "#!/bin/sh\ncat\n");
    site
}

#[test]
fn a_name_that_only_starts_like_a_samples_is_secret() {
    for (name, is_sample) in [
        ("sample_mean_07", false),
        ("samples_of_dna/1", false),
        ("sample2", true),
        ("sample_03", true),
    ] {
        let site = hiding_site();
        site.test("echo", name, "SECRETINPUT\n", "SECRETANSWER\n");
        for command in [&["grade"][..], &["show", "echo"]] {
            let run = site.run(command);
            assert_eq!(
                run.to_string().contains("SECRET"),
                is_sample,
                "{name}: {run}"
            );
        }
    }
}

#[test]
fn no_command_shows_a_secret_or_a_problems_source_unless_it_is_asked_to() {
    needs!("python3");
    let (grade, stress) = (
        &["grade", "--markdown", "-"][..],
        &["stress", "submissions/ant/echo.sh"][..],
    );
    let (regen, verify) = (&["regen", "--check"][..], &["verify"][..]);
    let wrong = "#!/bin/sh\nsed s/INPUT/ANSWER/\n";
    let unbuildable = "print({'SECRETINPUT': 'SECRETANSWER'}[input()]\n";
    let throwing = "text = input()\nassert text == 'open', text\nprint(text)\n";
    for (files, commands) in [
        (&[("reference.sh", wrong)][..], &[regen, grade, stress][..]),
        (
            &[("reference.py", unbuildable)],
            &[grade, regen, verify, stress],
        ),
        (
            &[("reference.py", throwing)],
            &[grade, regen, verify, stress],
        ),
        (
            &[("reference.sh", wrong), ("validator.py", throwing)],
            &[verify],
        ),
        (
            &[
                ("reference.sh", wrong),
                ("solutions/accepted/cat.sh", "#!/bin/sh\ncat\n"),
            ],
            &[verify],
        ),
    ] {
        let site = hiding_site();
        site.write("problems/echo/tests/2.in", "SECRETINPUT\n");
        files
            .iter()
            .for_each(|(name, content)| _ = site.write(&format!("problems/echo/{name}"), content));
        for command in commands {
            let hidden = site.run(command);
            assert!(
                hidden.code != Some(0) && !hidden.to_string().contains("SECRET"),
                "{command:?}: {hidden}"
            );
            site.run(&[command, &["--show-secrets"][..]].concat())
                .says(&["SECRET"]);
        }
    }
}
