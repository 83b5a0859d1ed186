//! What the JSON report says of a run and of a failure, beyond the verdict.

use serde_json::json;

use crate::support::{SUM, Site};

#[test]
fn a_test_has_its_time_and_its_memory() {
    let site = Site::new();
    site.test("p", "1", "", "");
    let work = "BEGIN { s = \"x\"; for (i = 0; i < 24; i++) s = s s; for (i = 0; i < 1000000; i++) n += i }";
    site.write(
        "submissions/ant/p.sh",
        format!("#!/bin/sh\nsleep 0.2\nexec awk '{work}'\n"),
    );
    let test = site.grade(&[]).exits(0).result("p.sh")["tests"][0].clone();
    let [cpu, wall, memory] =
        ["cpu_ms", "wall_ms", "memory_kib"].map(|field| test[field].as_u64().unwrap());
    assert!(
        cpu > 0 && wall >= 200 && (16 << 10..256 << 10).contains(&memory),
        "{test}"
    );
}

#[test]
fn a_failure_says_what_its_comparison_forgives_and_holds_an_input_that_is_shown_in_part() {
    let long = "1 2\n".repeat(100);
    for (settings, input, whole, forgives) in [
        ("", "1 2\n", json!(null), false),
        (
            "compare = 'tokens'\nignore_case = true",
            &long,
            json!(long),
            true,
        ),
        ("", &long.repeat(200), json!(null), false),
    ] {
        let site = Site::new();
        site.write("problems/p/problem.toml", settings);
        site.test("p", "1", input, "4\n");
        site.write("submissions/ant/p.sh", SUM);
        let failure = site.grade(&[]).exits(1).result("p.sh")["failure"].clone();
        let flags = ["ignores_case", "ignores_lines", "has_checker"]
            .map(|flag| failure["leniency"][flag] == true);
        assert_eq!(
            (&failure["whole_input"], flags),
            (&whole, [forgives, forgives, false])
        );
    }
}

#[test]
fn a_compiler_that_says_nothing_still_gives_a_reason_and_a_broken_one_is_the_machines_fault() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.zz", "1");
    let row = "[languages.zz]\nextensions = ['zz']\nbuild = 'false'\nrun = 'true'\n";
    site.write("banrye.toml", row);
    site.grade(&[])
        .gives("1000.zz", "CE")
        .says(&["without a message"]);
    site.write("banrye.toml", format!("{row}self_test = '1'"));
    assert_eq!(
        site.grade(&[])
            .exits(2)
            .gives("1000.zz", "JE")
            .result("1000.zz")["blame"],
        "machine"
    );
}

#[test]
fn a_result_is_cached_only_if_no_test_was_run() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    let is_cached = || site.grade(&[]).exits(0).result("1000.sh")["cached"] == true;
    assert_eq!([is_cached(), is_cached()], [false, true]);
    site.test("1000-sum", "new", "2 2\n", "4\n");
    assert!(!is_cached());
}
