//! A member is never blamed for a fault of the catalogue.

use super::fixture::{Catalogue, WRONG_ON_THREE, assert_noted, test_names};
use crate::support::{DIFFERENCE, SUM};

#[test]
fn a_failure_on_a_doubtful_test_is_not_counted_while_a_real_one_is() {
    let catalogue = Catalogue::new();
    let faults = [
        (
            "1001",
            "validator.sh",
            "read a b; [ $a != 3 ] || { echo three is barred >&2; exit 3; }\n",
            "three is barred",
        ),
        (
            "1002",
            "correct_2.sh",
            WRONG_ON_THREE,
            "the output of correct_2.sh is not accepted",
        ),
        (
            "1003",
            "correct_2.sh",
            "read a b; [ $a != 3 ] && echo $((a + b))\n",
            "correct_2.sh crashes",
        ),
    ];
    for (id, file, program, _) in faults {
        catalogue.sum(id, &[(file, program)]);
        catalogue.hand_in(&format!("ant/{id}.sh"), WRONG_ON_THREE);
        catalogue.hand_in(&format!("bee/{id}.sh"), DIFFERENCE);
    }
    let mut run = catalogue.grade().exits(1);
    for (id, _, _, reason) in faults {
        run = run
            .gives(&format!("ant/{id}.sh"), "AC")
            .gives(&format!("bee/{id}.sh"), "WA")
            .says(&[reason]);
        let result = run.result(&format!("ant/{id}.sh"));
        assert_eq!(
            test_names(&result),
            ["generated/1", "generated/3", "generated/4", "generated/10"]
        );
        assert_noted(&result, "not counted");
    }
}

#[test]
fn a_written_answer_that_the_reference_contradicts_fails_nobody() {
    let catalogue = Catalogue::new();
    catalogue.sum(
        "1000",
        &[("sample_1.in", "7 7\n"), ("sample_1.out", "15\n")],
    );
    catalogue.hand_in("ant/1000.sh", SUM);
    catalogue
        .grade()
        .exits(0)
        .gives("1000.sh", "AC")
        .says(&["test sample_1 is in doubt"]);
}

#[test]
fn a_test_that_cannot_be_made_is_left_out_with_a_warning() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[("singlegen_1.sh", "exit 1\n")]);
    catalogue.hand_in("ant/1000.sh", SUM);
    let run = catalogue
        .grade()
        .exits(0)
        .says(&["singlegen_1.sh", "left out"]);
    assert_eq!(run.result("1000.sh")["total"], 5);
}

#[test]
fn a_failure_that_cannot_be_confirmed_is_skipped_and_a_pass_stands() {
    let catalogue = Catalogue::new();
    for (id, validator) in [("1001", "exit 3\n"), ("1002", "kill -SEGV $$\n")] {
        catalogue.sum(id, &[("validator.sh", validator)]);
        catalogue.hand_in(&format!("ant/{id}.sh"), SUM);
        catalogue.hand_in(&format!("bee/{id}.sh"), DIFFERENCE);
    }
    let run = catalogue
        .grade()
        .exits(0)
        .gives("ant/1001.sh", "AC")
        .gives("ant/1002.sh", "AC");
    for path in ["bee/1001.sh", "bee/1002.sh"] {
        assert_eq!(run.item("skipped", path)["code"], "unusable_problem");
    }
}

#[test]
fn a_checker_that_rejects_the_references_own_answer_fails_nobody() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[("checker.sh", "read a b <$1; [ $a != 3 ]\n")]);
    catalogue.hand_in("ant/1000.sh", SUM);
    assert_noted(
        &catalogue
            .grade()
            .exits(0)
            .gives("1000.sh", "AC")
            .result("1000.sh"),
        "not counted",
    );
}

#[test]
fn a_timeout_counts_only_where_a_reference_meets_the_limit() {
    let catalogue = Catalogue::new();
    let slow_on_three = "read a b; i=0\nwhile [ $a = 3 ] && [ $i -lt 300000 ]; do i=$((i + 1)); done\necho $((a + b))\n";
    let limit = ("metadata.yaml", "timeLimitMs: 50\n");
    catalogue.sum("1001", &[limit, ("correct_1.sh", slow_on_three)]);
    catalogue.sum("1002", &[limit]);
    catalogue.hand_in("ant/1001.sh", slow_on_three);
    catalogue.hand_in("ant/1002.sh", slow_on_three);
    catalogue
        .grade()
        .gives("1001.sh", "AC")
        .gives("1002.sh", "TLE")
        .says(&["no reference meets the time limit"]);
}

#[test]
fn stress_passes_over_bad_seeds_and_invalid_inputs() {
    let catalogue = Catalogue::new();
    catalogue.sum("1001", &[("generator_2.sh", "exit 1\n")]);
    catalogue.sum("1002", &[("validator.sh", "read a b; [ $a != 3 ]\n")]);
    catalogue.sum("1003", &[("generator_1.sh", "exit 1\n")]);
    catalogue.hand_in("ant/try.sh", WRONG_ON_THREE);
    let stress = |id| {
        catalogue.run(&[
            "stress",
            "submissions/ant/try.sh",
            "-p",
            id,
            "--tries",
            "120",
            "--budget",
            "600",
        ])
    };
    stress("1001").exits(1).says(&["3 1"]);
    stress("1002").exits(0).says(&["in doubt"]);
    stress("1003").exits(2).says(&["generator_1.sh"]);
}
