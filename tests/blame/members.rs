//! One member's file costs nobody else a result, and is graded by its own content.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

/// Runs the grader, and ends it if it hangs.
fn run_bounded(site: &Site, arguments: &[&str]) -> Run {
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| site.top.join(name));
    let [out, err] = [&stdout, &stderr].map(|path| Stdio::from(File::create(path).unwrap()));
    let (mut grader, started) = (
        site.command(arguments)
            .stdout(out)
            .stderr(err)
            .spawn()
            .unwrap(),
        Instant::now(),
    );
    while grader.try_wait().unwrap().is_none() && started.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(10));
    }
    let _ = grader.kill();
    let [stdout, stderr] = [stdout, stderr].map(|path| fs::read(path).unwrap());
    let status = grader.wait().unwrap();
    assert!(
        status.code().is_some(),
        "the grader hung, or was killed: {status}"
    );
    std::process::Output {
        status,
        stdout,
        stderr,
    }
    .into()
}

fn site_with_a_bystander() -> Site {
    let site = Site::with_sum();
    site.write("submissions/bee/1000.sh", SUM);
    fs::create_dir(site.root.join("submissions/ant")).unwrap();
    site
}

#[test]
fn a_pipe_in_place_of_a_file_costs_only_its_member() {
    needs!("mkfifo", "python3");
    for pipe in ["1000.py", "helper.py"] {
        let site = site_with_a_bystander();
        Run::of(Command::new("mkfifo").arg(site.root.join("submissions/ant").join(pipe))).exits(0);
        if pipe == "helper.py" {
            site.write("submissions/ant/1000.py", "import helper\n");
        }
        let run = run_bounded(&site, &["grade", "--json", "-"]).gives("bee/1000.sh", "AC");
        assert!(
            run.item("skipped", pipe)["reason"]
                .as_str()
                .unwrap()
                .contains("pipe"),
            "{run}"
        );
    }
}

#[test]
fn a_huge_header_costs_only_its_member() {
    needs!("gcc");
    let site = site_with_a_bystander();
    site.write(
        "submissions/ant/1000.c",
        "#include \"big.h\"\nint main() {}\n",
    );
    File::create(site.root.join("submissions/ant/big.h"))
        .unwrap()
        .set_len(300 << 20)
        .unwrap();
    let run = run_bounded(&site, &["grade", "--json", "-"]).gives("bee/1000.sh", "AC");
    assert_eq!(run.item("skipped", "ant/1000.c")["code"], "too_large");
}

#[test]
fn a_file_that_vanishes_during_a_grading_costs_only_its_member() {
    needs!("gcc");
    let site = site_with_a_bystander();
    // Problem 1 is graded first, and its checker takes the file away.
    let source = site.write("submissions/ant/1000.c", "int main() {}\n");
    site.test("1", "1", "\n", "\n");
    site.write(
        "problems/1/checker.sh",
        format!("#!/bin/sh\nrm -f '{}'\n", source.display()),
    );
    site.write("submissions/ant/1.sh", SUM);
    let run = site
        .grade(&["-j", "1", "--sandbox", "none"])
        .gives("bee/1000.sh", "AC");
    assert_eq!(run.item("skipped", "ant/1000.c")["code"], "unreadable");
}

#[test]
fn nested_links_and_classes_take_no_more_than_linear_work() {
    let site = site_with_a_bystander();
    for level in 0..40 {
        fs::create_dir_all(site.root.join(format!("problems/2000/maze/{}", level + 1))).unwrap();
        fs::create_dir_all(site.root.join(format!("problems/2000/maze/{level}"))).unwrap();
        for link in ["a", "b"] {
            symlink(
                format!("../{}", level + 1),
                site.root.join(format!("problems/2000/maze/{level}/{link}")),
            )
            .unwrap();
        }
    }
    site.test("2000", "1", "1 2\n", "3\n");
    site.write("submissions/ant/2000.sh", SUM);
    run_bounded(&site, &["grade", "--json", "-"])
        .exits(2)
        .gives("bee/1000.sh", "AC")
        .says(&["links"]);

    site.write(
        "submissions/ant/1000.java",
        "class A{void main(){}".repeat(150_000) + &"}".repeat(150_000),
    );
    run_bounded(&site, &["list"]).says(&["1000.java"]);
}

#[test]
fn extreme_numbers_in_a_saved_report_cause_no_panic() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", "#!/bin/sh\necho 1\necho 2\n");
    let report = site.grade(&[]).stdout;
    let numbers = regex_lite::Regex::new(r#""(\w+)": \d+"#).unwrap();
    let fields: std::collections::BTreeSet<_> = numbers
        .captures_iter(&report)
        .map(|found| found[1].to_owned())
        .collect();
    assert!(fields.contains("first_line"), "{fields:?}");
    for field in fields {
        for extreme in [0, u64::from(u32::MAX), u64::MAX] {
            let number = regex_lite::Regex::new(&format!(r#""{field}": [\d.]+"#)).unwrap();
            site.write(
                "r.json",
                &*number.replace_all(&report, format!(r#""{field}": {extreme}"#)),
            );
            let run = site.run(&[
                "merge",
                "r.json",
                "--html",
                "r.html",
                "--markdown",
                "r.md",
                "--junit",
                "r.xml",
            ]);
            assert!(matches!(run.code, Some(1 | 2)), "{field}: {run}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn paths_that_differ_only_in_their_encoding_are_each_graded_by_their_own_content() {
    for names in [
        ["한".as_bytes(), "\u{1112}\u{1161}\u{11ab}".as_bytes()],
        [b"\xff", b"\xfe"],
    ] {
        let site = Site::with_sum();
        for (name, source) in names.into_iter().zip([SUM, DIFFERENCE]) {
            let name = [b"1000_", name, b".sh"].concat();
            let written = site.write("submissions/ant/new", source);
            fs::rename(&written, written.with_file_name(OsStr::from_bytes(&name))).unwrap();
        }
        let run = site.grade(&[]);
        let mut verdicts: Vec<_> = run.json()["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["verdict"].to_string())
            .collect();
        verdicts.sort();
        assert_eq!(verdicts, ["\"AC\"", "\"WA\""], "{run}");
    }
}

#[test]
fn a_link_brings_in_nothing_that_is_not_its_members() {
    needs!("gcc", "python3");
    let site = Site::with_sum();
    site.write("submissions/.env", "TOKEN = SECRET\n");
    site.write("submissions/notes.txt", "SECRET\n");
    let solution = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
    site.write("submissions/bee/1000.c", solution);
    site.write("submissions/ant/1000.c", "#include \"a.h\"\n");
    site.write("submissions/moth/mine.txt", solution);
    for (link, target) in [
        ("ant/a.h", "../bee/1000.c"),
        ("dog/1000.py", "../.env"),
        ("eel/1000.py", "../notes.txt"),
        ("fox/1000.c", "../bee/1000.c"),
        ("moth/1000.c", "mine.txt"),
    ] {
        let link = site.root.join("submissions").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(target, link).unwrap();
    }
    let run = site
        .grade(&[])
        .gives("ant/1000.c", "CE")
        .gives("bee/1000.c", "AC")
        .gives("moth/1000.c", "AC");
    assert!(!run.to_string().contains("SECRET"), "{run}");
    for link in ["ant/a.h", "dog/1000.py", "eel/1000.py", "fox/1000.c"] {
        assert_eq!(run.item("skipped", link)["code"], json!("symlink"));
    }
}

#[test]
fn a_link_to_another_members_folder_is_not_followed_when_it_is_named() {
    let site = site_with_a_bystander();
    symlink("bee", site.root.join("submissions/dog")).unwrap();
    for named in ["submissions/dog", "submissions/dog/1000.sh"] {
        let run = site
            .grade(&["submissions/bee", named])
            .gives("bee/1000.sh", "AC");
        assert_eq!(run.item("skipped", "dog/1000.sh")["code"], "symlink");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn folders_that_differ_only_in_their_encoding_each_keep_their_own_helpers() {
    needs!("python3");
    let site = Site::with_sum();
    for (folder, operator) in [("한", "add"), ("\u{1112}\u{1161}\u{11ab}", "sub")] {
        site.write(
            &format!("submissions/{folder}/1000.py"),
            "from helper import f\nprint(f(*map(int, input().split())))\n",
        );
        site.write(
            &format!("submissions/{folder}/helper.py"),
            format!("from operator import {operator} as f\n"),
        );
    }
    let run = site.grade(&[]);
    let passed = run.json()["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|one| one["verdict"] == "AC")
        .count();
    assert_eq!(passed, 1, "{run}");
}
