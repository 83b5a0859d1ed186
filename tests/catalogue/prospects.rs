//! `list` and `show` say what `grade` will be able to do, and a group's many problems make a short table.

use super::fixture::{Catalogue, GENERATOR, adder};
use crate::support::{DIFFERENCE, SUM};

#[test]
fn list_promises_just_what_grade_does() {
    let catalogue = Catalogue::new();
    let settings = catalogue.site.read("banrye.toml")
        + "[languages.zz]\nextensions = [\"zz\"]\nrun = \"no-such-tool\"\n";
    catalogue.site.write("banrye.toml", settings);
    catalogue.sum("1000", &[]);
    for id in ["1001", "1002", "1003"] {
        catalogue.problem(id, &[("generator_1.sh", GENERATOR)]);
    }
    catalogue.problem("1003", &[("sample_1.in", "1 2\n"), ("sample_1.out", "3\n")]);
    catalogue.sum("1004", &[("metadata.yaml", "isSpecialJudge: true\n")]);
    catalogue.problem(
        "1005",
        &[("generator_1.sh", GENERATOR), ("correct_1.zz", "read")],
    );
    catalogue.site.test("1006", "1", "1 2\n", "3\n");
    (1000..1007).for_each(|id| catalogue.hand_in(&format!("ant/{id}.sh"), SUM));
    (0..2).for_each(|number| {
        catalogue.hand_in(&format!("m{number}/1002.sh"), &adder(number, "", "0"))
    });
    catalogue.hand_in("bee/1000.zz", "1");

    let (listed, graded) = (
        catalogue.run(&["list", "--json", "-"]).json(),
        catalogue.grade(),
    );
    let mut kinds = std::collections::BTreeSet::new();
    for file in listed["submissions"].as_array().unwrap() {
        let path = file["path"].as_str().unwrap();
        if file["skip"].is_null() {
            assert_eq!(file["basis"], graded.result(path)["basis"], "{path}");
        } else {
            let skipped = graded.item("skipped", path);
            assert_eq!(
                (&file["skip"]["code"], &file["skip"]["reason"]),
                (&skipped["code"], &skipped["reason"])
            );
        }
        kinds.insert(format!("{} {}", file["basis"], file["skip"]["code"]));
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
    catalogue
        .run(&["list"])
        .exits(0)
        .says(&["6 submissions to grade, 4 skipped", "members' vote"]);
}

#[test]
fn show_gives_the_link_and_what_a_problem_lacks() {
    let catalogue = Catalogue::new();
    catalogue.problem(
        "1000",
        &[
            ("metadata.yaml", "externalLink: https://example.com/1000\n"),
            ("generator_1.sh", GENERATOR),
        ],
    );
    catalogue.hand_in("ant/1000.sh", SUM);
    let words = [
        "https://example.com/1000",
        "needs 2 more members",
        "no samples",
        "new 1000 --from",
        "no validator",
    ];
    catalogue.run(&["show", "1000"]).exits(0).says(&words);
    catalogue.sum("1001", &[]);
    catalogue.run(&["show", "1001"]).exits(0).says(&["AC*"]);
}

#[test]
fn list_gives_each_reason_once() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[]);
    (2000..2020).for_each(|id| catalogue.hand_in(&format!("ant/{id}.sh"), SUM));
    let run = catalogue
        .run(&["list"])
        .says(&["unknown problem (20)", "submissions/ant/2019.sh  (2019)"]);
    assert_eq!(run.stdout.matches("is not known").count(), 1, "{run}");
}

#[test]
fn a_groups_table_names_what_was_handed_in_and_not_what_was_not() {
    let catalogue = Catalogue::new();
    for id in 1000..1040 {
        catalogue.problem(
            &id.to_string(),
            &[("sample_1.in", "1 2\n"), ("sample_1.out", "3\n")],
        );
        catalogue.hand_in(
            &format!("{}/{id}.sh", ["ant", "bee"][id % 2]),
            if id == 1037 { DIFFERENCE } else { SUM },
        );
    }
    let run = catalogue
        .run(&["grade", "--markdown", "a.md"])
        .says(&["failed: 1037 WA", "solved: 1000*, 1002*"]);
    let table = &run.stdout[run.stdout.find("member").unwrap()..];
    assert!(
        table.lines().count() < 25
            && table
                .lines()
                .take(6)
                .all(|line| line.chars().count() <= 100),
        "{run}"
    );
    let markdown = catalogue.site.read("a.md");
    assert!(
        !run.stdout.contains("not submitted")
            && markdown.contains("**1**: 1037 WA")
            && !markdown.contains("| - |")
    );
}
