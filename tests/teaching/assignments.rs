//! Weights, exceptions and the states of each member's problems.

use serde_json::json;

use super::fixture::{ECHO, course, exception, grade_of, scores, terms};
use crate::support::{DIFFERENCE, SUM, Site};

const WEEK: [&str; 2] = ["-a", "week1"];

fn class() -> Site {
    let site = course("");
    site.test("other", "1", "a\n", "a\n");
    for (name, content) in [
        ("ant/1000.sh", SUM),
        ("ant/echo.sh", ECHO),
        ("ant/other.sh", SUM),
        ("bee/1000.sh", DIFFERENCE),
        ("cat/other.sh", ECHO),
        ("dog/1000.sh", SUM),
        ("dog/echo.pdf", "%PDF"),
    ] {
        site.write(&format!("submissions/{name}"), content);
    }
    site
}

#[test]
fn weights_keep_partial_credit_and_work_that_is_not_graded_is_no_zero() {
    let site = class();
    let run = site.grade(&WEEK).exits(1);
    assert_eq!(
        scores(&run),
        ["ant 100 0", "bee 20 0", "cat 0 0", "dog none 0"]
    );
    assert!(!run.stdout.contains("ant/other.sh"));
    let states = |member| [0, 1].map(|at| grade_of(&run, member)["problems"][at]["state"].clone());
    assert_eq!(
        [states("bee"), states("dog")],
        [["failed", "missing"], ["solved", "not_graded"]]
    );
    site.run(&["list", "-a", "week1"])
        .exits(0)
        .says(&["4 submissions", "cat has no program for 1000, echo"]);
    assert_eq!(
        site.grade(&["-p", "echo", "-p", "other"]).json()["results"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn every_report_has_each_members_counts_and_grade_and_the_sheet_is_the_same_again() {
    let site = class();
    site.write(
        "submissions/eel/echo.sh",
        "#!/bin/sh\ni=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done; cat\n",
    );
    let all = [
        "grade",
        "-a",
        "week1",
        "--csv",
        "r.csv",
        "--markdown",
        "r.md",
        "--junit",
        "r.xml",
        "--html",
        "r.html",
    ];
    let table = site.run(&all).exits(1).stdout;
    let line = table.lines().find(|line| line.starts_with("bee ")).unwrap();
    assert_eq!(
        Vec::from_iter(line.split_whitespace()).join(" "),
        "bee WA 1/3 - 0 1 0 1 0 20"
    );
    assert!(
        site.read("r.md")
            .contains("| bee | 0 | 1 | 0 | 1 | 0 | 20 |")
    );
    assert!(site.read("r.xml").contains("name=\"grade\" value=\"20\""));
    assert!(
        site.read("r.html")
            .contains(r#"["0","1","0","1","0","20"]"#)
    );
    let sheet = site.read("r.csv");
    assert!(
        sheet.contains(
            "\"notes\",\"failed\",\"late\",\"missing\",\"not graded\",\"grade\",\"id\"\r\n"
        ),
        "{sheet}"
    );
    assert!(
        sheet.contains(",1,0,1,0,20,\"\"\r\n") && sheet.contains(",0,0,0,1,\"\",\"\"\r\n"),
        "{sheet}"
    );
    site.run(&all);
    assert_eq!(site.read("r.csv"), sheet);
}

#[test]
fn no_test_is_skipped_that_could_earn_points() {
    let site = course("");
    site.write("problems/echo/problem.toml", "time_limit = '50ms'");
    (3..6).for_each(|name| site.test("echo", &name.to_string(), "slow\n", "slow\n"));
    (6..9).for_each(|name| site.test("echo", &name.to_string(), "c\n", "c\n"));
    site.write(
        "submissions/ant/echo.sh",
        "#!/bin/sh\nread a; while [ $a = slow ]; do :; done; echo $a\n",
    );
    assert_eq!(site.grade(&["-p", "echo"]).result("echo.sh")["passed"], 2);
    assert_eq!(scores(&site.grade(&WEEK)), ["ant 25 0"]);
    site.grade(&["-a", "week1", "--fail-fast"]).exits(2);
}

#[test]
fn a_fault_of_the_problem_or_a_file_for_no_known_problem_leaves_no_grade() {
    let site = class();
    site.write("submissions/bee/second.sh", DIFFERENCE);
    site.write("submissions/cat/scratch.sh", DIFFERENCE);
    assert_eq!(
        scores(&site.grade(&WEEK))[1..3],
        ["bee none 0", "cat none 0"]
    );
    // Among a collection of other problems, a stray file is no hand-in.
    (1..6).for_each(|count| _ = site.write(&format!("submissions/cat/other/{count}.sh"), ECHO));
    assert_eq!(scores(&site.grade(&WEEK))[2], "cat 0 0");
    site.write("problems/echo/checker.sh", "#!/bin/sh\nexit 9\n");
    assert_eq!(scores(&site.grade(&WEEK).exits(2))[0], "ant none 0");
}

#[test]
fn an_exception_sets_a_problems_score_or_the_whole_and_says_why() {
    let site = class();
    terms(
        &site,
        &(exception("dog", "problem = 'echo'\nscore = 50") + &exception("Cat", "score = '70%'")),
    );
    let run = site.grade(&WEEK);
    assert_eq!(scores(&run)[2..], ["cat 70 0", "dog 80 0"]);
    assert_eq!(grade_of(&run, "cat")["set_because"], "agreed");
    site.run(&["grade", "-a", "week1"])
        .says(&["cat, set to 70 (agreed)", "set to 50 (agreed)"]);
    assert_eq!(
        site.grade(&["-a", "week1", "-m", "ant"]).json()["assignment"]["exceptions"],
        json!([])
    );
    site.write(
        "banrye.toml",
        format!("hide_secret_tests = true\n{}", site.read("banrye.toml")),
    );
    assert!(!site.grade(&WEEK).stdout.contains("agreed"));
}

#[test]
fn work_outside_the_named_paths_is_not_missing() {
    let site = class();
    site.write(
        "banrye.toml",
        format!("members = ['ant', 'bee']\n{}", site.read("banrye.toml")),
    );
    assert_eq!(
        scores(&site.grade(&["-a", "week1", "submissions/ant"])),
        ["ant 100 0"]
    );
    assert_eq!(
        scores(&site.grade(&["-a", "week1", "submissions/ant/1000.sh"])),
        ["ant none 0"]
    );
}

#[test]
fn work_in_the_folder_of_another_assignment_with_the_same_problem_holds_back_no_grade() {
    for (other, bees) in [
        ("hw1", "bee 0 0"),
        ("mail/HW 1", "bee 0 0"),
        ("late", "bee none 0"),
    ] {
        let site = Site::with_sum();
        let assignment = |name| format!("[[assignments]]\nname = '{name}'\nproblems = [1000]\n");
        site.write(
            "banrye.toml",
            format!(
                "members = ['ant', 'bee']\n{}{}",
                assignment("hw1"),
                assignment("hw2")
            ),
        );
        site.write("hw2/ant/1000.sh", SUM);
        site.write(&format!("{other}/bee/1000.sh"), SUM);
        assert_eq!(
            scores(&site.grade(&["-a", "hw2", "hw2"])),
            ["ant 100 0", bees],
            "{other}"
        );
    }
}

#[test]
fn shards_have_no_grades_and_their_merge_has_those_of_one_run() {
    let site = class();
    terms(&site, &exception("cat", "score = 70"));
    for (share, file) in [("1/2", "1.json"), ("2/2", "2.json")] {
        site.run(&["grade", "-a", "week1", "--shard", share, "--json", file]);
        assert!(site.read(file).contains("\"grades\": []"));
    }
    let merged = site.run(&[
        "merge",
        "1.json",
        "2.json",
        "--json",
        "-",
        "--feedback",
        "out",
    ]);
    assert_eq!(
        merged.json()["assignment"],
        site.grade(&WEEK).json()["assignment"]
    );
    assert!(site.read("out/cat.html").contains("cat: 70 / 100"));
    site.grade(&["--shard", "1/2", "--feedback", "out"])
        .exits(2)
        .says(&["merge"]);
}

#[test]
fn each_mistake_in_the_terms_is_named() {
    let site = class();
    for (more, says) in [
        ("due = 2026-03-09".to_owned(), "offset from UTC"),
        ("due = 2026-03-09T23:59:00".to_owned(), "offset from UTC"),
        ("late_penalty = 10".to_owned(), "needs a deadline"),
        (
            "due = '2026-03-09 23:59 +09:00'\nlate_penalty = 120".to_owned(),
            "from 0 to 100",
        ),
        ("deadline = 1".to_owned(), "`deadline`"),
        (exception("ant", ""), "changes nothing"),
        (exception("annt", "score = 1"), "such as ant"),
        (
            exception("ant", "score = 1\nproblem = 'other'"),
            "not one of its problems",
        ),
        (exception("ant", "score = 1").repeat(2), "two exceptions"),
        (
            exception("ant", "score = 1").replace("reason", "# reason"),
            "`reason`",
        ),
        (
            "[[assignments]]\nname = 'week1'\nproblems = 'echo'".to_owned(),
            "also called",
        ),
        (
            "[[assignments]]\nname = ''\nproblems = 'echo'".to_owned(),
            "name is empty",
        ),
    ] {
        terms(&site, &more);
        site.grade(&WEEK).exits(2).says(&["banrye.toml", says]);
    }
    site.write(
        "banrye.toml",
        "[[assignments]]\nname = 'week1'\nproblems = ['ecko']",
    );
    site.grade(&WEEK).exits(2).says(&["week1", "`echo`"]);
    site.grade(&["-a", "week2"])
        .exits(2)
        .says(&["did you mean `week1`"]);
}

#[test]
fn an_attempt_that_could_not_be_judged_leaves_no_grade_unless_another_is_perfect() {
    let site = course("[languages.zz]\nextensions = ['zz']\nrun = 'no-such-tool'\n");
    for (member, program, other) in [
        ("ant", SUM, "1000_2.zz"),
        ("bee", DIFFERENCE, "1000_2.zz"),
        ("cat", DIFFERENCE, "1000_2.pdf"),
        ("dog", DIFFERENCE, "echo.zz"),
    ] {
        site.write(&format!("submissions/{member}/1000.sh"), program);
        site.write(&format!("submissions/{member}/{other}"), "1");
    }
    let run = site.grade(&WEEK);
    let states = ["ant", "bee", "cat", "dog"]
        .map(|member| grade_of(&run, member)["problems"][0]["state"].clone());
    assert_eq!(states, ["solved", "not_graded", "failed", "failed"]);
}

#[test]
fn a_problem_without_weight_holds_no_grade_back() {
    let site = class();
    site.write(
        "banrye.toml",
        "[[assignments]]\nname = 'week1'\nproblems = { 1000 = 1, echo = 0 }\n",
    );
    assert_eq!(grade_of(&site.grade(&WEEK), "dog")["score"], 100.0);
}

#[test]
fn an_empty_file_or_one_that_is_likely_for_another_problem_is_no_stray_work() {
    let site = class();
    site.write("submissions/eel/other.pdf", "%PDF");
    site.write("submissions/fox/1000.sh", SUM);
    site.write("submissions/fox/scratch.py", "");
    site.write("submissions/fox/100.sh", SUM);
    let run = site.grade(&WEEK);
    assert_eq!(
        ["eel", "fox"].map(|member| grade_of(&run, member)["problems"][1]["state"].clone()),
        ["missing"; 2]
    );
}
