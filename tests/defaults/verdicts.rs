//! A verdict is given only where it is certain, and says where it is close.

use crate::needs;
use crate::support::{SUM, Site};

/// Returns a C program that uses as many milliseconds as the line for its next run in `plan` says.
fn spender(plan: &std::path::Path) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\nint main(void) {{\n\
        FILE *plan = fopen({plan:?} \"\", \"r+\"); int ms = 0; long at = 0;\n\
        while (!ms) {{ at = ftell(plan); if (fscanf(plan, \"%d\", &ms) != 1) return 1; }}\n\
        fseek(plan, at, SEEK_SET); fputs(\" 000\", plan); fclose(plan);\n\
        while (clock() < CLOCKS_PER_SEC / 1000 * ms);\nputs(\"42\"); }}\n"
    )
}

#[test]
fn a_close_timeout_has_three_runs_of_which_the_best_counts_and_every_report_marks_it() {
    needs!("gcc");
    let site = Site::new();
    site.test("1000", "1", "\n", "42\n");
    site.write("problems/1000/problem.toml", "time_limit = '300ms'\n");
    let plan = site.write("../plan", "");
    site.write("submissions/ant/1000.c", spender(&plan));

    let formats = ["html", "csv", "markdown", "junit"];
    let flags = formats.map(|format| format!("--{format}=report.{format}"));
    let arguments = [
        &["--sandbox", "none", "--no-cache"][..],
        &flags.each_ref().map(String::as_str),
    ]
    .concat();
    for (times, verdict, is_close) in [
        (" 330 330 100 111", "AC", false),
        (" 330 270 111", "AC", true),
        (" 330 900 900 111", "TLE", true),
        (" 900 111", "TLE", false),
    ] {
        site.write("../plan", times);
        let result = site
            .grade(&arguments)
            .gives("1000.c", verdict)
            .result("1000.c");
        assert_eq!(site.read("../plan").replace(" 000", ""), " 111", "{times}");
        assert_eq!(result["near_limit"] == true, is_close, "{times}");
        for format in formats {
            let report = site.read(&format!("report.{format}"));
            assert_eq!(
                report.contains("close to the time limit"),
                is_close,
                "{times}: {format}"
            );
        }
    }
}

#[test]
fn run_gives_no_verdict_on_an_input_that_the_validator_rejects() {
    let site = Site::with_sum();
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write(
        "problems/1000-sum/validator.sh",
        "#!/bin/sh\nread a b\n[ \"$a\" = 1 ]\n",
    );
    site.write("valid.txt", "1 5\n");
    site.write("invalid.txt", "9 5\n");
    site.write("empty.txt", "");
    for (program, verdict) in [
        (SUM, "AC"),
        ("#!/bin/sh\necho 0\n", "WA"),
        ("#!/bin/sh\nexit 3\n", "RE"),
    ] {
        site.write("1000.sh", program);
        let run = |input| site.run(&["run", "1000.sh", "--input", input]);
        assert!(run("valid.txt").stdout.starts_with(verdict));
        for input in ["invalid.txt", "empty.txt"] {
            let run = run(input)
                .exits(0)
                .says(&["there is no verdict", "not valid"]);
            assert!(run.stdout.starts_with("ran"), "{run}");
        }
    }
}

#[test]
fn output_counts_however_its_parts_are_split_between_two_openings() {
    let site = Site::new();
    site.test("1000", "1", "\n", "123\n");
    for script in [
        "printf 12; printf '3\\n' > /dev/stdout",
        "printf 1; printf '23\\n' > /dev/stdout",
        "printf 1 > /dev/stdout; printf '23\\n'",
        "printf 1; printf 2 >> /dev/stdout; echo 3",
        "echo 123 # Not /dev/stdout.",
    ] {
        site.write("submissions/ant/1000.sh", format!("#!/bin/sh\n{script}\n"));
        assert_eq!(
            site.grade(&[]).result("1000.sh")["verdict"],
            "AC",
            "{script}"
        );
    }
}

#[test]
fn a_space_that_is_no_plain_one_is_spelled_out() {
    let site = Site::new();
    site.test("1000", "1", "\n", "3\n");
    for space in ['\u{a0}', '\u{3000}', '\u{2003}'] {
        site.write(
            "submissions/ant/1000.sh",
            format!("#!/bin/sh\necho 3{space}\n"),
        );
        site.run(&["grade"])
            .says(&[&format!("got `3{}`", space.escape_unicode())]);
    }
}

#[test]
fn a_package_ignores_the_names_that_its_version_of_the_format_does() {
    for (version, verdict) in [("2025-09", "AC"), ("legacy", "WA")] {
        let site = Site::new();
        let settings = format!("problem_format_version: {version}\nlimits:\n  time_limit: 1\n");
        site.write("problems/sum/problem.yaml", settings);
        for (name, answer) in [("1", "3\n"), ("1 (copy)", "0\n"), ("-old/1", "0\n")] {
            site.write(&format!("problems/sum/data/secret/{name}.in"), "1 2\n");
            site.write(&format!("problems/sum/data/secret/{name}.ans"), answer);
        }
        site.write("submissions/ant/sum.sh", SUM);
        let run = site.grade(&[]).gives("sum.sh", verdict);
        assert_eq!(
            run.stderr.contains("the format ignores 4 files"),
            verdict == "AC",
            "{run}"
        );
    }
}

#[test]
fn a_dispute_that_leaves_out_nothing_is_not_passed_over_in_silence() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site.write(
        "banrye.toml",
        "disputed_tests = ['1000/2', '1000/nope', '1009/hard']\n",
    );
    site.run(&["grade"]).says(&[
        "3/3",
        "which still counts",
        "`1000/nope` in",
        "`1009/hard` in",
    ]);
}

#[test]
fn no_two_cases_of_a_junit_suite_have_one_name() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/ant/9999.sh", SUM);
    let mut report = site.grade(&[]).json();
    let skipped = report["skipped"][0].clone();
    report["skipped"] = serde_json::json!([skipped, skipped]);
    site.write("report.json", report.to_string());
    site.run(&["merge", "report.json", "--junit", "-"])
        .says(&["name=\"submissions/ant/9999.sh (2)\""]);
}
