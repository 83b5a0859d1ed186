//! A folder with `extends = true` adds to a catalogue's problem, or replaces any part of it.

use super::fixture::{Catalogue, GENERATOR, WRONG_ON_THREE, standings};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};

/// Returns a catalogue whose problem 1000 has the files `theirs`, and a course that extends it by these.
fn mended(theirs: &[(&str, &str)], settings: &str, ours: &[(&str, &str)]) -> Catalogue {
    let catalogue = Catalogue::new();
    catalogue.problem("1000", theirs);
    catalogue.site.write(
        "problems/1000/problem.toml",
        format!("extends = true\n{settings}"),
    );
    ours.iter().for_each(|(name, content)| {
        _ = catalogue
            .site
            .write(&format!("problems/1000/{name}"), content)
    });
    catalogue.hand_in("ant/1000.sh", SUM);
    catalogue.hand_in("bee/1000.sh", WRONG_ON_THREE);
    catalogue
}

const WHOLE: [(&str, &str); 2] = [("generator_1.sh", GENERATOR), ("correct_1.sh", SUM)];

#[test]
fn a_program_is_added_where_it_is_missing_and_replaces_one_that_is_wrong() {
    let [generator, reference] = WHOLE;
    let cases: [(&[_], &[_]); 6] = [
        (&[generator], &[("reference.sh", SUM)]),
        (
            &[generator, ("correct_1.sh", DIFFERENCE)],
            &[("reference.sh", SUM)],
        ),
        (&[reference], &[("generator.sh", GENERATOR)]),
        (&[reference, ("generator_1.sh", "exit 1")], &[generator]),
        (
            &[generator, reference, ("validator.sh", "exit 1")],
            &[("validator.sh", "exit 0")],
        ),
        (
            &[
                generator,
                reference,
                ("metadata.yaml", "isSpecialJudge: true"),
            ],
            &[("checker.sh", "cmp -s $2 $3")],
        ),
    ];
    for (theirs, ours) in cases {
        let run = mended(theirs, "", ours).grade();
        assert_eq!(standings(&run), ["ant AC 5/5", "bee WA 4/5"], "{run}");
        assert_eq!(run.json()["warnings"], serde_json::json!([]));
    }
}

#[test]
fn limits_the_comparison_and_the_statement_change_and_the_rest_stays() {
    let catalogue = mended(
        &WHOLE,
        "memory_limit = 77\ntolerance = 1.0\ntitle = \"Sum\"",
        &[("statement.md", "Add them up.")],
    );
    let result = catalogue
        .grade()
        .gives("bee/1000.sh", "AC")
        .result("ant/1000.sh");
    assert_eq!(
        (&result["memory_limit_kib"], &result["time_limit_ms"]),
        (&(77 * 1024).into(), &2000.into())
    );
    catalogue
        .run(&["show", "1000"])
        .exits(0)
        .says(&["1000 Sum", "Add them up.", "77 MiB"]);
}

#[test]
fn a_test_with_the_same_input_replaces_a_wrong_answer() {
    let theirs = [
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "4\n"),
        ("t.in", "1 2\n"),
        ("t.out", "4\n"),
    ];
    mended(&theirs, "", &[("tests/1.ans", "3\n")])
        .grade()
        .exits(2)
        .says(&["this answer has no input"]);
    let catalogue = mended(
        &theirs,
        "",
        &[("tests/1.in", "1 2\r\n"), ("tests/1.ans", "3\n")],
    );
    assert_eq!(catalogue.grade().result("ant/1000.sh")["verdict"], "AC");
}

#[test]
fn a_test_counts_for_its_own_subtask_though_another_has_its_input() {
    let site = Site::new();
    site.write("banrye.toml", "problems = [\"theirs\"]");
    site.write(
        "theirs/1000/problem.toml",
        "subtasks = [{ name = \"a\", points = 30 }, { name = \"b\", points = 70 }]",
    );
    site.write("problems/1000/problem.toml", "extends = true");
    for (test, input) in [
        ("theirs/1000/tests/a/1", "3 2\n"),
        ("theirs/1000/tests/b/1", "1 4\n"),
        ("problems/1000/tests/b/2", "3 2\n"),
    ] {
        site.write(&format!("{test}.in"), input);
        site.write(&format!("{test}.ans"), "5\n");
    }
    site.write("submissions/bee/1000.sh", WRONG_ON_THREE);
    assert_eq!(site.grade(&[]).result("bee/1000.sh")["score"], 0.0);
}

#[test]
fn a_reference_of_our_own_that_fails_a_sample_or_does_not_build_is_an_error() {
    let theirs = [
        ("generator_1.sh", GENERATOR),
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "3\n"),
    ];
    for reference in [DIFFERENCE, "exit 3"] {
        let run = mended(&theirs, "", &[("reference.sh", reference)])
            .grade()
            .exits(2);
        assert_eq!(
            run.item("skipped", "ant/1000.sh")["code"],
            "broken_problem",
            "{run}"
        );
    }
}

#[test]
fn a_validator_of_our_own_gives_hard_tests_and_a_driver_is_used() {
    needs!("g++", "python3");
    let validator = "#include \"testlib.h\"\nint main(int c, char **v) { registerValidation(c, v); inf.readInt(0, 9); inf.readSpace(); inf.readInt(1, 9); inf.readEoln(); inf.readEof(); }\n";
    let driver = "from solution import add\nprint(add(*map(int, input().split())))\n";
    let catalogue = mended(
        &WHOLE,
        "",
        &[
            ("validator.cpp", validator),
            ("include/python/main.py", driver),
        ],
    );
    catalogue.hand_in("cat/1000.py", "def add(a, b):\n    return min(a, 8) + b\n");
    let failure = catalogue.grade().gives("1000.py", "WA").result("1000.py")["failure"].clone();
    assert!(
        failure["test"].as_str().unwrap().starts_with("hard/"),
        "{failure}"
    );
}

#[test]
fn a_problem_with_no_input_is_judged_in_each_way_of_saying_so() {
    let hello = "echo Hello";
    let ways: [&[_]; 4] = [
        &[
            (
                "../catalogue/testcase/boj/1000/metadata.yaml",
                "outputOnly: true",
            ),
            ("../catalogue/testcase/boj/1000/correct_1.sh", hello),
        ],
        &[("../catalogue/testcase/boj/1000/correct_1.sh", hello)],
        &[("problems/1000/reference.sh", hello)],
        &[
            ("problems/1000/tests/1.in", ""),
            ("problems/1000/tests/1.ans", "Hello\n"),
        ],
    ];
    for files in ways {
        let catalogue = Catalogue::new();
        catalogue.problem(
            if files[0].0.starts_with("..") {
                "1000"
            } else {
                "1001"
            },
            &[],
        );
        files
            .iter()
            .for_each(|(name, content)| _ = catalogue.site.write(name, content));
        catalogue.hand_in("ant/1000.sh", hello);
        catalogue.hand_in("bee/1000.sh", "echo Bye");
        assert_eq!(
            standings(&catalogue.grade()),
            ["ant AC 1/1", "bee WA 0/1"],
            "{files:?}"
        );
    }
}
