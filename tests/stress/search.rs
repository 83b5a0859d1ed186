//! Which inputs are tried, which failures count, and what is reported.

use std::collections::HashSet;
use std::fs;

use super::fixture::{LIST, Problem, WRONG, awk, found, stress, text};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site, zip};

#[test]
fn the_input_the_expected_and_the_actual_output_are_shown() {
    let site = LIST.site();
    let run = stress(&site, &["--json", "report.json"]).exits(1);
    let shown = "  input\n    1 │ 1\n    2 │ 901\n  expected\n    1 │ 901\n";
    let run = run.says(&[
        "WA submissions/ant/1000.sh",
        "first failed on generated/",
        shown,
        "actual\n    1 │ 0\n",
    ]);
    assert!(
        run.stderr.starts_with("Found WA") && !run.stderr.contains("tried"),
        "progress is for terminals"
    );
    assert!(site.read("report.json").contains(r#""schema": 1"#));
    stress(&site, &["--exit-zero", "--locale", "ko"])
        .exits(0)
        .says(&["처음 실패", "정답"]);
}

#[test]
fn the_problems_tests_come_first_and_are_shrunk_too() {
    let site = Problem {
        generator: r#"print "1\n1""#,
        ..LIST
    }
    .site();
    site.test("1000", "large", "3\n5 950 7\n", "962\n");
    site.test("1000", "small", "1\n5\n", "5\n");
    let report = found(&site, &[]);
    assert_eq!(
        (report["tries"].as_u64(), text(&report, "input")),
        (Some(2), "1\n901\n")
    );
}

#[test]
fn finding_nothing_is_a_count_and_no_proof() {
    let site = Problem {
        wrong: LIST.reference,
        ..LIST
    }
    .site();
    let run = stress(&site, &["--tries", "20", "--json", "report.json", "--save"]).exits(0);
    run.says(&["No counterexample in 20 inputs", "no proof"]);
    let report: serde_json::Value = serde_json::from_str(&site.read("report.json")).unwrap();
    assert!(
        report["found"] == false && report["complete"] == true && report["tries"] == 20,
        "{report:#}"
    );
    assert!(!site.root.join("problems/1000/tests").exists());
}

#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let site = Problem {
        generator: r#"print "1\n1""#,
        ..LIST
    }
    .site();
    stress(&site, &["--tries", "10"])
        .exits(0)
        .says(&["only 1 of the inputs"]);
}

#[test]
fn another_seed_starts_from_other_inputs() {
    let site = Problem {
        wrong: "END { print 0 }",
        ..LIST
    }
    .site();
    fs::remove_file(site.root.join("problems/1000/validator.sh")).unwrap();
    let [first, second] = ["1", "2"].map(|seed| found(&site, &["--tries", "1", "--seed", seed]));
    assert_ne!(first["input"], second["input"]);
}

#[test]
fn without_a_validator_the_smallest_generated_input_is_reported_with_the_reason() {
    let generator = r#"print 1; print 950 + pick(0, 1) * 50"#;
    let site = Problem { generator, ..LIST }.site();
    fs::remove_file(site.root.join("problems/1000/validator.sh")).unwrap();
    site.test("1000", "1", "2\n990 990\n", "1980\n");
    let report = found(&site, &["--tries", "20"]);
    assert_eq!(text(&report, "input"), "1\n950\n");
    assert!(
        report["notes"][0]
            .as_str()
            .unwrap()
            .contains("no validator"),
        "{report:#}"
    );
}

#[test]
fn shrinking_keeps_to_the_same_kind_of_failure() {
    // Right on nothing, and it crashes on three numbers or more.
    let report = found(
        &Problem {
            wrong: "NR == 2 { print 0; exit NF >= 3 }",
            ..LIST
        }
        .site(),
        &[],
    );
    assert_eq!(
        [text(&report, "verdict"), text(&report, "input")],
        ["RE", "3\n1 1 1\n"]
    );
    let report = found(
        &Problem {
            wrong: "NR == 2 { print 0; exit NF < 3 }",
            ..LIST
        }
        .site(),
        &[],
    );
    assert_eq!(
        [text(&report, "verdict"), text(&report, "input")],
        ["WA", "3\n1 1 1\n"]
    );
}

#[test]
fn a_candidate_that_the_reference_cannot_answer_does_not_count() {
    let reference = format!("NR == 2 && NF == 1 {{ exit 1 }} {}", LIST.reference);
    let report = found(
        &Problem {
            reference: &reference,
            wrong: "END { print 0 }",
            ..LIST
        }
        .site(),
        &[],
    );
    assert_eq!(text(&report, "input"), "2\n1 1\n");
}

#[test]
fn the_problems_checker_is_the_judge() {
    // Any answer within 950 of the right one will do.
    let site = Problem {
        wrong: "END { print 0 }",
        generator: r#"print "3\n4 990 8""#,
        ..LIST
    }
    .site();
    site.write(
        "problems/1000/checker.sh",
        "#!/bin/sh\nread got <$2; read sum <$3; [ $((sum - got)) -le 950 ]\n",
    );
    assert_eq!(text(&found(&site, &[]), "input"), "1\n951\n");
}

#[test]
fn where_one_input_gets_stuck_another_is_shrunk() {
    // No number of the test can go or change, and it fails for a reason of its own.
    let stuck = "11 12 13 14 15 16 17 18 19 20";
    let wrong = format!(r#"$0 == "{stuck}" {{ print 0; exit }} {}"#, LIST.wrong);
    let site = Problem {
        wrong: &wrong,
        ..LIST
    }
    .site();
    site.test("1000", "1", format!("10\n{stuck}\n"), "155\n");
    let [one, four] = ["1", "4"].map(|jobs| found(&site, &["-j", jobs]));
    assert_eq!(
        (one["tries"].as_u64(), text(&one, "input")),
        (Some(1), "1\n901\n")
    );
    assert_eq!(one, four);

    site.write("problems/1000/generator.sh", "#!/bin/sh\nexit 1\n");
    let report = found(&site, &[]);
    assert!(
        text(&report, "input").contains(stuck)
            && report["notes"].to_string().contains("generator.sh")
    );
}

#[test]
fn no_program_sees_an_input_twice_and_the_solutions_see_only_valid_ones() {
    let site = LIST.site();
    let log = |name: &str| site.top.join(name);
    let logging = |name: &str, program: &str| {
        awk(&format!(
            r#"{{ all = all $0 "/" }} END {{ print all >>"{}" }} {program}"#,
            log(name).display()
        ))
    };
    site.write(WRONG, logging("submission", LIST.wrong));
    site.write(
        "problems/1000/validator.sh",
        logging(
            "validator",
            &format!("{} END {{ exit bad }}", LIST.validator),
        ),
    );
    found(&site, &["--sandbox", "none", "-j", "4"]);
    for name in ["submission", "validator"] {
        let inputs = fs::read_to_string(log(name)).unwrap();
        assert_eq!(
            inputs.lines().collect::<HashSet<_>>().len(),
            inputs.lines().count(),
            "{name}:\n{inputs}"
        );
        assert_eq!(
            inputs.lines().any(|input| input.starts_with("0/")),
            name == "validator",
            "{name}:\n{inputs}"
        );
    }
}

#[test]
fn a_problem_without_a_generator_offers_only_its_tests() {
    let site = Site::with_sum();
    site.write(WRONG, DIFFERENCE);
    assert_eq!(text(&found(&site, &[]), "input"), "1 2\n");
    site.write(WRONG, SUM);
    stress(&site, &[]).exits(2).says(&["no generator"]);
}

#[test]
fn what_cannot_be_stressed_says_why() {
    let site = LIST.site();
    site.write("nameless.sh", SUM);
    site.write("submissions/bee/1000.sh", SUM);
    site.run(&["stress", "submissions"])
        .exits(2)
        .says(&["several programs"]);
    site.run(&["stress", "nameless.sh"])
        .exits(2)
        .says(&["nameless.sh", "cannot be graded"]);
    site.run(&["stress", "nameless.sh", "-p", "999"])
        .exits(2)
        .says(&["unknown problem"]);
    site.write("problems/1000/generator.sh", "#!/bin/sh\nexit 1\n");
    stress(&site, &[])
        .exits(2)
        .says(&["generator.sh", "with seed 1"]);
}

#[test]
fn a_compile_error_is_shown_and_is_no_counterexample() {
    needs!("gcc");
    let site = LIST.site();
    site.write("1000.c", "int main(void) { return missing; }\n");
    let report = site
        .run(&["stress", "1000.c", "--json", "-"])
        .exits(1)
        .says(&["missing"])
        .json();
    assert!(
        report["verdict"] == "CE" && report["found"] == false,
        "{report:#}"
    );
}

#[test]
fn the_command_that_grade_suggests_works_for_a_program_in_any_download() {
    let wrong = awk(LIST.wrong);
    for [own, other] in [
        ["ant/1000.sh", "bee/1000.sh"],
        [
            "Ant Kim_11_assignsubmission_file/1000.sh",
            "Bee Lee_12_assignsubmission_file/1000.sh",
        ],
        ["antkim_11_501_1000.sh", "beelee_12_502_1000-1.sh"],
    ] {
        let site = LIST.site();
        site.write(
            "my class.zip",
            zip(&[(own, &wrong), (other, &awk(LIST.reference))]),
        );
        let graded = site.run(&["grade", "my class.zip"]).exits(1);
        let suggested = graded
            .stdout
            .lines()
            .find_map(|line| line.split_once("input: banrye "))
            .unwrap()
            .1;
        let words = shlex::split(suggested).unwrap();
        site.run(&Vec::from_iter(words.iter().map(String::as_str)))
            .exits(1)
            .says(&["2 │ 901"]);
        site.run(&["stress", "my class.zip/nobody/1000.sh"])
            .exits(2)
            .says(&["no such program", "banrye list"]);
    }
}

#[test]
fn a_folder_that_holds_one_program_is_that_program() {
    let site = LIST.site();
    site.write(
        "submissions/bee/1000/main.sh",
        "#!/bin/sh\nexec sh \"$(dirname \"$0\")/add.sh\"\n",
    );
    site.write("submissions/bee/1000/add.sh", awk(LIST.wrong));
    site.run(&["stress", "submissions/bee/1000"])
        .exits(1)
        .says(&["1000/main.sh", "2 │ 901"]);
    fs::create_dir(site.root.join("submissions/cat")).unwrap();
    site.run(&["stress", "submissions/cat"])
        .exits(2)
        .says(&["nothing to grade"]);
}

#[test]
fn a_failure_that_nothing_can_make_smaller_is_shown_once() {
    let site = Site::with_sum();
    site.write(WRONG, DIFFERENCE);
    let run = site.run(&["stress", WRONG]).exits(1).says(&["not shrunk"]);
    assert_eq!(run.stderr, "");
}
