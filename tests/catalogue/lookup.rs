//! A catalogue among the other sources of problems: read in place, in part, and never written to.

use super::fixture::{Catalogue, WRONG_ON_THREE, test_names};
use crate::support::{DIFFERENCE, SUM};

#[test]
fn only_the_problems_that_have_submissions_are_loaded_and_run() {
    let catalogue = Catalogue::new();
    let mark = |id: &str| catalogue.site.top.join(id);
    for id in ["1000", "1001"] {
        catalogue.sum(
            id,
            &[(
                "generator_1.sh",
                &format!(": >'{}'; echo 1 2\n", mark(id).display()),
            )],
        );
    }
    catalogue.sum("1002", &[("metadata.yaml", "title: [\n")]);
    catalogue.hand_in("ant/1000.sh", SUM);
    let book = catalogue
        .run(&["grade", "--json", "-", "--sandbox", "none"])
        .exits(0)
        .json();
    assert_eq!(book["problems"].as_array().unwrap().len(), 1, "{book:#}");
    assert_eq!(
        [mark("1000").exists(), mark("1001").exists()],
        [true, false]
    );
}

#[test]
fn the_catalogue_may_be_named_at_any_of_its_levels() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[]);
    catalogue.hand_in("ant/1000.sh", SUM);
    for level in ["testcase", "testcase/boj", "testcase/boj/1000"] {
        catalogue
            .site
            .grade(&["--problems", &format!("../catalogue/{level}")])
            .exits(0)
            .gives("1000.sh", "AC");
    }
}

#[test]
fn a_problem_of_another_judge_has_its_path_as_its_id() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[]);
    catalogue.sum("../koi/2020/1/sum", &[]);
    catalogue.hand_in("ant/try.sh", SUM);
    let run = catalogue
        .run(&[
            "grade",
            "submissions/ant/try.sh",
            "-p",
            "koi/2020/1/sum",
            "--json",
            "-",
        ])
        .exits(0);
    assert_eq!(run.result("try.sh")["problem"], "koi/2020/1/sum");
}

#[test]
fn a_built_in_problem_outranks_the_catalogues() {
    let catalogue = Catalogue::new();
    catalogue.sum("13460", &[]);
    catalogue.hand_in("ant/13460.sh", "echo none\n");
    let result = catalogue
        .run(&["grade", "--fail-fast", "--json", "-"])
        .exits(1)
        .result("13460.sh");
    assert_eq!(
        (test_names(&result)[0], result["basis"].as_str()),
        ("sample/1", Some("committed"))
    );
}

#[test]
fn a_folder_that_extends_a_catalogue_problem_adds_its_tests() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[]);
    catalogue
        .site
        .write("problems/1000/problem.toml", "extends = true\n");
    catalogue
        .site
        .write("problems/1000/tests/large.in", "50 50\n");
    catalogue.hand_in("ant/1000.sh", SUM);
    catalogue.hand_in("bee/1000.sh", "read a b; echo $(((a + b) % 100))\n");
    let result = catalogue
        .grade()
        .gives("ant/1000.sh", "AC")
        .gives("bee/1000.sh", "WA")
        .result("bee/1000.sh");
    assert_eq!([&result["passed"], &result["total"]], [5, 6]);
    assert_eq!(result["failure"]["expected"]["text"], "100\n");
    catalogue
        .site
        .grade(&[])
        .exits(2)
        .says(&["extends problem `1000`, which was not found"]);
}

#[test]
fn no_command_writes_into_the_catalogue() {
    let catalogue = Catalogue::new();
    catalogue.sum(
        "1000",
        &[("unanswered.in", "7 7\n"), ("rejected_1.sh", DIFFERENCE)],
    );
    catalogue.sum("1001", &[("stale.in", "7 7\n"), ("stale.out", "15\n")]);
    catalogue.hand_in("ant/1000.sh", WRONG_ON_THREE);
    let before = catalogue.contents();
    catalogue.run(&["grade"]).exits(1);
    catalogue
        .run(&["verify", "1000"])
        .exits(0)
        .says(&["rejected_1.sh gets WA"]);
    catalogue.run(&["verify", "1001"]).exits(1).says(&["stale"]);
    catalogue
        .run(&[
            "stress",
            "submissions/ant/1000.sh",
            "--tries",
            "10",
            "--save",
        ])
        .exits(1);
    assert_eq!(
        catalogue.site.read("problems/1000/tests/stress/1.in"),
        "3 1\n"
    );
    assert!(
        catalogue
            .site
            .read("problems/1000/problem.toml")
            .contains("extends = true")
    );
    catalogue.site.write("problems/1000/tests/own.in", "8 8\n");
    for arguments in [&["regen"][..], &["regen", "1000"], &["regen", "1001"]] {
        catalogue.run(arguments);
    }
    assert_eq!(catalogue.site.read("problems/1000/tests/own.ans"), "16\n");
    assert_eq!(catalogue.contents(), before);
    assert_eq!(
        catalogue.grade().result("1000.sh")["failure"]["test"],
        "stress/1"
    );
}
