//! Where a catalogue problem's tests come from, and how outputs are judged on them.

use super::fixture::{Catalogue, WRONG_ON_THREE, test_names};
use crate::needs;
use crate::support::{DIFFERENCE, SUM};

#[test]
fn the_tests_are_the_fixed_inputs_the_single_generators_and_the_seeds_without_repeats() {
    let catalogue = Catalogue::new();
    catalogue.sum(
        "1000",
        &[
            ("sample_1.in", "1 1\n"),
            ("sample_1.out", "2\n"),
            ("testcase_edge", "7 7\n"),
            ("big.in.txt", "8 8\n"),
            ("big.out.txt", "16\n"),
            ("singlegen_max.sh", "echo 9 9\n"),
            ("generator_2.sh", "echo 6 6\n"),
            ("rejected_1.sh", DIFFERENCE),
        ],
    );
    catalogue.hand_in("ant/1000.sh", SUM);
    let result = catalogue.grade().exits(0).result("1000.sh");
    let fixed = [
        "sample_1",
        "big.in.txt",
        "singlegen_max.sh",
        "testcase_edge",
    ];
    let seeds = [
        "generated/1",
        "generated/2",
        "generated/3",
        "generated/11",
        "generated/23",
    ];
    assert_eq!(test_names(&result), [&fixed[..], &seeds].concat());
    assert_eq!(
        [&result["tests"][0]["sample"], &result["tests"][1]["sample"]],
        [true, false]
    );
}

#[test]
fn the_seeds_are_unrelated_and_a_program_that_starts_at_once_gets_more_of_them() {
    needs!("python3");
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[("generator_1.sh", "echo $1 0\n")]);
    catalogue.hand_in(
        "ant/1000.sh",
        "read a b; [ $a -gt 1000 ] && [ $a -lt 1000000000 ] && echo $a\n",
    );
    catalogue.hand_in("bee/1000.py", "print(input().split()[0])\n");
    let run = catalogue.grade().exits(0);
    assert_eq!(
        [
            &run.result("1000.sh")["total"],
            &run.result("1000.py")["total"]
        ],
        [150, 30]
    );
    catalogue.sum(
        "1000",
        &[("generator_1.sh", "echo $1 0; yes '' | head -n 20000\n")],
    );
    assert_eq!(catalogue.grade().result("1000.sh")["total"], 30);
}

#[test]
fn a_problem_without_input_has_one_empty_test() {
    let catalogue = Catalogue::new();
    catalogue.problem(
        "2557",
        &[
            ("metadata.yaml", "outputOnly: true\n"),
            ("correct.sh", "echo hello\n"),
        ],
    );
    catalogue.hand_in("ant/2557.sh", "cat; echo hello\n");
    catalogue.hand_in("bee/2557.sh", "echo hullo\n");
    let run = catalogue
        .grade()
        .gives("ant/2557.sh", "AC")
        .gives("bee/2557.sh", "WA");
    assert_eq!(run.result("ant/2557.sh")["total"], 1);
}

#[test]
fn a_line_break_may_stand_for_a_space_but_two_spaces_may_not() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[("correct_1.sh", "cat\n")]);
    catalogue.hand_in("ant/1000.sh", "read a b; echo $a; echo $b\n");
    catalogue.hand_in("bee/1000.sh", "read a b; echo \"$a  $b\"\n");
    catalogue
        .grade()
        .gives("ant/1000.sh", "AC")
        .gives("bee/1000.sh", "PE");
}

#[test]
fn the_limits_come_from_the_metadata() {
    let catalogue = Catalogue::new();
    catalogue.sum(
        "1000",
        &[(
            "metadata.yaml",
            "timeLimitMs: 1500\nmemoryLimitMb: 64\nexternalLink: \"x\"\n",
        )],
    );
    catalogue.hand_in("ant/1000.sh", SUM);
    let result = catalogue.grade().result("1000.sh");
    assert_eq!(
        [&result["time_limit_ms"], &result["memory_limit_kib"]],
        [1500, 64 * 1024]
    );
}

#[test]
fn a_checker_decides_by_its_exit_code_and_its_words_are_shown() {
    let catalogue = Catalogue::new();
    let checker = "read a b <$1; read x y <$2; read _ <$3 || exit 3\n[ -n \"$y\" ] || exit 2\n\
                   [ $((x + y)) = $((a + b)) ] || { echo the parts do not add up >&2; exit 1; }\n";
    catalogue.sum(
        "1000",
        &[
            ("metadata.yaml", "isSpecialJudge: true\n"),
            ("correct_1.sh", "cat\n"),
            ("checker.sh", checker),
        ],
    );
    catalogue.hand_in("ant/1000.sh", "read a b; echo 0 $((a + b))\n");
    catalogue.hand_in("bee/1000.sh", "echo 9 9\n");
    catalogue.hand_in("moth/1000.sh", SUM);
    let run = catalogue
        .grade()
        .exits(1)
        .gives("ant/1000.sh", "AC")
        .gives("bee/1000.sh", "WA");
    run.gives("moth/1000.sh", "PE")
        .says(&["the parts do not add up"]);
}

#[test]
fn a_pass_on_generated_tests_is_told_from_one_on_committed_tests() {
    let catalogue = Catalogue::new();
    catalogue.sum("1000", &[]);
    catalogue.site.test("1001", "1", "1 2\n", "3\n");
    catalogue.hand_in("ant/1000.sh", SUM);
    catalogue.hand_in("ant/1001.sh", SUM);
    catalogue.hand_in("bee/1000.sh", WRONG_ON_THREE);
    let run = catalogue.grade().gives("ant/1000.sh", "AC");
    assert_eq!(
        [
            &run.result("ant/1000.sh")["basis"],
            &run.result("ant/1001.sh")["basis"]
        ],
        ["generated", "committed"]
    );
    let table = catalogue
        .run(&["grade"])
        .says(&["not the original judge's", "WA 4/5"])
        .stdout;
    let row = table
        .lines()
        .find(|line| line.contains("AC*"))
        .unwrap_or_else(|| panic!("{table}"));
    assert_eq!(
        (row.matches("AC*").count(), row.matches("AC").count()),
        (1, 2),
        "{table}"
    );
}

#[test]
fn inputs_and_answers_are_made_once_and_again_when_their_program_changes() {
    let catalogue = Catalogue::new();
    let log = catalogue.site.top.join("log");
    let logged = |program: &str| format!("echo >>'{}'\n{program}", log.display());
    catalogue.sum(
        "1000",
        &[
            ("generator_1.sh", &logged("echo $1 1\n")),
            ("correct_1.sh", &logged(SUM)),
        ],
    );
    catalogue.hand_in("ant/1000.sh", SUM);
    let runs_so_far = || {
        catalogue.run(&["grade", "--sandbox", "none"]).exits(0);
        log.metadata().unwrap().len()
    };
    // Each program runs for 150 seeds, and the reference once more to show that it is quick.
    assert_eq!([runs_so_far(), runs_so_far()], [301, 301]);
    catalogue.problem(
        "1000",
        &[("correct_1.sh", &logged(&format!("{SUM}# mended\n")))],
    );
    assert_eq!(runs_so_far(), 301 + 151);
}

#[test]
fn programs_find_the_catalogues_header_and_are_built_in_their_own_standard() {
    needs!("g++");
    let catalogue = Catalogue::new();
    catalogue.site.write(
        "../catalogue/third_party/testlib/testlib.h",
        "#include <stdio.h>\nconst int SHARED = 41;\n",
    );
    let generator = "#include \"testlib.h\"\nint main() { printf(\"%d 1\\n\", SHARED); }\n";
    let reference = "#include <stdio.h>\nint main() { printf(\"%ld\\n\", __cplusplus); }\n";
    catalogue.problem(
        "1000",
        &[
            ("metadata.yaml", "codes:\n  correct_1.cpp: cpp14\n"),
            ("generator_1.cpp", generator),
            ("correct_1.cpp", reference),
        ],
    );
    catalogue.hand_in("ant/1000.sh", SUM);
    let failure = &catalogue.grade().gives("1000.sh", "WA").result("1000.sh")["failure"];
    assert_eq!(
        [&failure["input"]["text"], &failure["expected"]["text"]],
        ["41 1\n", "201402\n"]
    );
}

#[test]
fn a_checker_that_expects_trimmed_output_fails_nobody_for_trailing_white_space() {
    let catalogue = Catalogue::new();
    let checker = "read a b <$1; printf '%s\\n\\n %s' $a $b | cmp -s - $2\n";
    let reference = "read a b; printf '%s\\n\\n %s' $a $b\n";
    catalogue.sum(
        "1000",
        &[("correct_1.sh", reference), ("checker.sh", checker)],
    );
    let endings = [
        ("bare", "", "AC"),
        ("newline", "\\n", "AC"),
        ("spaces", " \\r\\n\\n", "AC"),
        ("more", " 1\\n", "WA"),
    ];
    for (member, ending, _) in endings {
        catalogue.hand_in(
            &format!("{member}/1000.sh"),
            &format!("read a b; printf '%s \\n\\t\\n %s{ending}' $a $b\n"),
        );
    }
    endings
        .iter()
        .fold(catalogue.grade(), |run, (member, _, verdict)| {
            run.gives(&format!("{member}/1000.sh"), verdict)
        });
}
