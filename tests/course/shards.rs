//! `--shard` and `merge`.

use serde_json::Value;

use super::column;
use crate::needs;
use crate::support::{BINARY, DIFFERENCE, Run, SUM, Site};

fn class(problems: usize) -> Site {
    let site = Site::new();
    site.write(
        "banrye.toml",
        "members = [\"ant\", \"bee\", \"cricket\", \"idle\"]\n",
    );
    site.write("submissions/ant/notes.txt", "notes\n");
    site.test("9000", "1", "1 1\n", "2\n");
    for problem in (1000..).take(problems) {
        site.test(&problem.to_string(), "1", "4 3\n", "7\n");
        for (member, program) in [("ant", SUM), ("bee", DIFFERENCE), ("cricket", SUM)] {
            site.write(&format!("submissions/{member}/{problem}.sh"), program);
        }
    }
    site
}

fn without_timings(mut report: Value) -> Value {
    for result in report["results"].as_array_mut().unwrap() {
        result["cached"].take();
        for test in result["tests"].as_array_mut().unwrap() {
            test.as_object_mut().unwrap().retain(|key, _| {
                !["cpu_ms", "wall_ms", "memory_kib", "cached"].contains(&key.as_str())
            });
        }
    }
    report
}

#[test]
fn four_shards_through_gnu_parallel_merge_into_the_whole() {
    needs!("parallel");
    let site = class(6);
    let arguments = [
        "--will-cite",
        BINARY,
        "grade",
        "--exit-zero",
        "--shard",
        "{}/4",
        "--json",
        "../{}.json",
        ":::",
        "1",
        "2",
        "3",
        "4",
    ];
    let mut parallel = site.command_of("parallel", &arguments);
    Run::of(parallel.env("HOME", &site.top).env("LC_ALL", "C")).exits(0);
    let merged = site
        .run(&[
            "merge",
            "../3.json",
            "../1.json",
            "../4.json",
            "../2.json",
            "--json",
            "-",
        ])
        .exits(1);
    assert_eq!(
        without_timings(merged.json()),
        without_timings(site.grade(&[]).json())
    );
}

#[test]
fn a_problem_stays_in_one_shard_unless_shards_would_be_idle() {
    let problems_of = |site: &Site, shard| {
        column(
            &site.grade(&["--shard", shard, "--exit-zero"]).exits(0),
            "problem",
        )
    };
    let many = class(3);
    assert_eq!(
        ["1/2", "2/2"].map(|shard| problems_of(&many, shard).join(" ")),
        ["1000 1002 1000 1002 1000 1002", "1001 1001 1001"]
    );
    let one = class(1);
    assert_eq!(
        ["1/4", "3/4", "4/4"].map(|shard| problems_of(&one, shard).len()),
        [1, 1, 0]
    );
}

#[test]
fn merge_refuses_what_is_not_one_whole_job() {
    let site = class(2);
    let shard = |shard, file| {
        site.run(&["grade", "--exit-zero", "--shard", shard, "--json", file])
            .exits(0)
    };
    shard("1/2", "../1.json");
    shard("2/2", "../2.json");
    shard("2/3", "../of-three.json");
    site.test("1000", "1", "5 3\n", "8\n");
    shard("2/2", "../later.json");
    site.write("../cut.json", &site.read("../2.json")[..40]);
    for (second, complaint) in [
        (None, "missing: 2/2"),
        (Some("../1.json"), "repeated"),
        (Some("../of-three.json"), "different job"),
        (Some("../later.json"), "different job"),
        (Some("../cut.json"), "cut.json: this is not a whole report"),
    ] {
        let arguments: Vec<_> = ["merge", "../1.json"].into_iter().chain(second).collect();
        site.run(&arguments).exits(2).says(&[complaint]);
    }
    for bad in ["0/2", "3/2", "2"] {
        site.run(&["grade", "--shard", bad]).exits(2).says(&["I/N"]);
    }
}
