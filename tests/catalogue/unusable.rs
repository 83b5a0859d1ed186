//! A problem that cannot be judged is skipped with its reason, and the rest go on.

use super::fixture::{Catalogue, GENERATOR};
use crate::needs;
use crate::support::SUM;

#[track_caller]
fn assert_unusable(catalogue: &Catalogue, reasons: &[(&str, &str)]) {
    catalogue.sum("1000", &[]);
    catalogue.hand_in("ant/1000.sh", SUM);
    reasons
        .iter()
        .for_each(|(id, _)| catalogue.hand_in(&format!("ant/{id}.sh"), SUM));
    let run = catalogue.grade().exits(0).gives("1000.sh", "AC");
    for (id, reason) in reasons {
        let skipped = run.item("skipped", &format!("{id}.sh"));
        assert_eq!(skipped["code"], "unusable_problem", "{skipped}");
        assert!(
            skipped["reason"].as_str().unwrap().contains(reason),
            "`{reason}` is not in {skipped}"
        );
    }
}

#[test]
fn a_problem_that_lacks_something_is_skipped_with_its_reason() {
    let catalogue = Catalogue::new();
    catalogue.problem("1001", &[("generator_1.sh", GENERATOR)]);
    catalogue.problem(
        "1002",
        &[("generator_1.sh", GENERATOR), ("correct_1.rb", "puts 3\n")],
    );
    catalogue.problem("1003", &[("correct_1.sh", SUM)]);
    catalogue.sum("1004", &[("metadata.yaml", "isSpecialJudge: true\n")]);
    catalogue.sum("1005", &[("metadata.yaml", "title: [\n")]);
    catalogue.sum("1006", &[("correct_1.sh", "exit 1\n")]);
    assert_unusable(
        &catalogue,
        &[
            ("1001", "no reference"),
            ("1002", "no reference"),
            ("1003", "no tests"),
            ("1004", "no checker"),
            ("1005", "metadata.yaml"),
            ("1006", "correct_1.sh"),
        ],
    );
    catalogue
        .run(&["grade"])
        .exits(0)
        .says(&["6 problem cannot be judged"]);
    catalogue
        .run(&["show", "1002"])
        .exits(0)
        .says(&["correct_1.rb is in no known language"]);
    catalogue
        .run(&["grade", "submissions/ant/1004.sh"])
        .exits(2)
        .says(&["no checker"]);
}

#[test]
fn a_program_that_does_not_build_costs_its_problem_unless_another_reference_does() {
    needs!("gcc");
    let catalogue = Catalogue::new();
    catalogue.problem(
        "1001",
        &[("generator_1.sh", GENERATOR), ("correct_1.c", "not C\n")],
    );
    catalogue.sum("1002", &[("checker.c", "not C\n")]);
    catalogue.sum("1003", &[("correct_0.c", "not C\n")]);
    catalogue.hand_in("ant/1003.sh", SUM);
    assert_unusable(
        &catalogue,
        &[
            ("1001", "correct_1.c: this program does not build"),
            ("1002", "checker.c"),
        ],
    );
    catalogue.grade().gives("1003.sh", "AC");
}
