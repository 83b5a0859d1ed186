//! Where a problem has no reference, the members' programs vote on its answers.

use super::fixture::{Catalogue, GENERATOR, adder, assert_noted, standings};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};

const SAMPLE: [(&str, &str); 2] = [("sample_1.in", "7 2\n"), ("sample_1.out", "9\n")];

/// Returns a catalogue whose problem 1000 has no reference, with a program of each member that is wrong on these numbers.
fn voting(files: &[(&str, &str)], traps: &[&str]) -> Catalogue {
    let catalogue = Catalogue::new();
    catalogue.problem("1000", &[&[("generator_1.sh", GENERATOR)], files].concat());
    for (number, traps) in traps.iter().enumerate() {
        catalogue.hand_in(&format!("m{number}/1000.sh"), &adder(number, traps, "0"));
    }
    catalogue
}

#[test]
fn a_clear_majority_gives_the_answers_and_no_report_shows_a_bare_pass() {
    let catalogue = voting(&[], &["", "", "", "3"]);
    let run = catalogue.grade().exits(1);
    assert_eq!(
        standings(&run),
        ["m0 AC 5/5", "m1 AC 5/5", "m2 AC 5/5", "m3 WA 4/5"]
    );
    assert_eq!(
        (
            &run.result("m0/1000.sh")["basis"],
            &run.result("m3/1000.sh")["failure"]["expected"]["text"]
        ),
        (&"vote".into(), &"4\n".into())
    );
    assert_noted(
        &run.result("m3/1000.sh"),
        "a vote among the programs of 4 members",
    );
    let run = catalogue.run(&[
        "grade",
        "--csv",
        "a.csv",
        "--markdown",
        "a.md",
        "--html",
        "a.html",
        "--junit",
        "a.xml",
    ]);
    for report in ["a.csv", "a.md", "a.html", "a.xml"]
        .map(|name| catalogue.site.read(name))
        .iter()
        .chain([&run.stdout])
    {
        assert!(
            report.replace('\\', "").contains("AC*") && report.contains(" vote"),
            "{report}"
        );
    }
}

#[test]
fn a_test_with_no_clear_majority_counts_for_nobody() {
    let run = voting(&[], &["", "", "", "3", "3"]).grade().exits(0);
    assert!(
        standings(&run).iter().all(|row| row.ends_with("AC 4/4")),
        "{run}"
    );
    assert_noted(&run.result("m0/1000.sh"), "no clear majority on 1 test");
    let run = voting(&[], &["", "", "0123"]).grade();
    assert!(
        run.item("skipped", "m2/1000.sh")["reason"]
            .to_string()
            .contains("on 4 of its 5 tests"),
        "{run}"
    );
}

#[test]
fn renamed_copies_second_attempts_and_programs_that_fail_a_sample_add_no_voice() {
    let catalogue = voting(&[], &["", ""]);
    catalogue.hand_in("m0/1000_2.sh", &adder(7, "", "0"));
    catalogue.hand_in(
        "copy/1000.sh",
        &adder(1, "", "0")
            .replace("read a b", "# Mine.\n\nread  a b")
            .replace("sum", "total"),
    );
    let reason = catalogue.grade().item("skipped", "copy/1000.sh")["reason"].to_string();
    assert!(reason.contains("needs 1 more member"), "{reason}");

    catalogue.problem("1000", &SAMPLE);
    catalogue.hand_in("minus/1000.sh", DIFFERENCE);
    let run = catalogue.grade().gives("minus/1000.sh", "WA");
    assert_eq!(
        (
            &run.result("m1/1000.sh")["basis"],
            &run.result("m1/1000.sh")["total"]
        ),
        (&"samples".into(), &1.into())
    );
    assert_noted(&run.result("m1/1000.sh"), "needs 1 more member");
}

#[test]
fn programs_agree_by_the_problems_own_checker() {
    // Any multiple of the sum is right.
    let checker = "read a b < $1; read x < $2; [ $x -gt 0 ] && [ $((x % (a + b))) = 0 ]\n";
    let catalogue = voting(&[("checker.sh", checker)], &["3"]);
    for factor in 2..5 {
        catalogue.hand_in(
            &format!("times{factor}/1000.sh"),
            &format!("read a b\necho $(({factor} * (a + b)))\n"),
        );
    }
    assert_eq!(
        standings(&catalogue.grade()),
        [
            "m0 WA 4/5",
            "times2 AC 5/5",
            "times3 AC 5/5",
            "times4 AC 5/5"
        ]
    );
}

#[test]
fn an_invalid_input_costs_nobody_though_a_majority_agrees_on_it() {
    let catalogue = voting(
        &[("validator.sh", "read a b; [ $a != 3 ]\n")],
        &["", "", "", "3"],
    );
    assert_eq!(standings(&catalogue.grade())[3], "m3 AC 4/4");
}

#[test]
fn hard_tests_are_voted_on_too() {
    needs!("g++");
    let validator = "#include \"testlib.h\"\nint main(int c, char **v) { registerValidation(c, v); inf.readInt(0, 9); inf.readSpace(); inf.readInt(1, 9); inf.readEoln(); inf.readEof(); }\n";
    let catalogue = voting(&[("validator.cpp", validator)], &["", "", "", "9"]);
    let failure = catalogue
        .grade()
        .gives("m3/1000.sh", "WA")
        .result("m3/1000.sh")["failure"]
        .clone();
    assert!(
        failure["test"].as_str().unwrap().starts_with("hard/"),
        "{failure}"
    );
    catalogue.run(&["grade", "--quick"]).exits(0);
}

#[test]
fn stress_works_against_the_vote() {
    let catalogue = voting(
        &[(
            "validator.sh",
            "read a b; [ \"$a\" -ge 0 ] && [ \"$b\" -ge 1 ]\n",
        )],
        &["", "", "", "3"],
    );
    let found = catalogue
        .run(&["stress", "submissions/m3/1000.sh", "--json", "-"])
        .exits(1)
        .says(&["vote"])
        .json();
    assert_eq!(
        (&found["input"], &found["expected"]),
        (&"3 1\n".into(), &"4\n".into())
    );
    catalogue
        .run(&["stress", "submissions/m0/1000.sh", "--tries", "20"])
        .exits(0);
    voting(&[], &["", "3"])
        .run(&["stress", "submissions/m1/1000.sh"])
        .exits(2)
        .says(&["needs 1 more member"]);
}

#[test]
fn three_members_against_the_only_reference_put_the_test_in_doubt_unless_as_many_agree_with_it() {
    let reference = adder(9, "3", "0");
    let catalogue = voting(&[("correct_1.sh", &reference)], &["", ""]);
    assert_eq!(standings(&catalogue.grade())[0], "m0 WA 4/5");
    catalogue.hand_in("third/1000.sh", SUM);
    let run = catalogue
        .grade()
        .exits(0)
        .says(&["3 members' independent programs", "correct_1.sh"]);
    assert_eq!(standings(&run)[0], "m0 AC 4/4");
    catalogue.run(&["grade", "submissions/m0/1000.sh"]).exits(0);
    (4..7).for_each(|number| {
        catalogue.hand_in(&format!("z{number}/1000.sh"), &adder(number, "3", "0"))
    });
    assert_eq!(standings(&catalogue.grade())[0], "m0 WA 4/5");
}

#[test]
fn a_failure_against_a_lone_reference_says_so_and_one_line_disputes_it() {
    let catalogue = voting(&[("correct_1.sh", &adder(9, "3", "0"))], &[""]);
    let run = catalogue
        .run(&["grade"])
        .exits(1)
        .says(&["come from correct_1.sh alone"]);
    let line = &run.stdout[run.stdout.find("disputed_tests").unwrap()..];
    let line = line.lines().next().unwrap();

    let site = &catalogue.site;
    site.write(
        "banrye.toml",
        format!("{line}\n{}", site.read("banrye.toml")),
    );
    catalogue.run(&["grade"]).exits(0);
}

#[test]
fn the_courses_own_inputs_are_voted_on_but_a_forgotten_answer_is_an_error() {
    let site = Site::new();
    site.write("problems/sum/tests/1.in", "1 2\n");
    site.write("problems/sum/tests/2.in", "3 4\n");
    for (number, traps) in ["", "3"].iter().enumerate() {
        site.write(
            &format!("submissions/m{number}/sum.sh"),
            adder(number, traps, "0"),
        );
    }
    site.run(&["grade"])
        .exits(2)
        .says(&["needs 1 more member", "reference.py"]);
    (2..4).for_each(|number| {
        _ = site.write(
            &format!("submissions/m{number}/sum.sh"),
            adder(number, "", "0"),
        )
    });
    assert_eq!(
        site.grade(&[]).gives("m1/sum.sh", "WA").result("m0/sum.sh")["basis"],
        "vote"
    );
    site.write("problems/sum/tests/1.ans", "3\n");
    site.run(&["grade"])
        .exits(2)
        .says(&["2.in", "no answer file"]);
}

#[test]
fn a_class_in_a_named_folder_votes() {
    let catalogue = voting(&[], &[]);
    for (number, (member, traps)) in [("ant", ""), ("bee", ""), ("cat", ""), ("dog", "3")]
        .into_iter()
        .enumerate()
    {
        catalogue.site.write(
            &format!("../class/{member}_{number}_assignsubmission_file/main.sh"),
            adder(number, traps, "0"),
        );
    }
    let run = catalogue.run(&[
        "grade", "../class", "-p", "1000", "-m", "dog", "--json", "-",
    ]);
    assert_eq!(standings(&run), ["dog WA 4/5"]);
}

#[test]
fn naming_a_folder_of_the_course_moves_no_vote() {
    let catalogue = voting(&[], &["", "", "", "3"]);
    catalogue.hand_in("odd/homework.sh", &adder(9, "3", "0"));
    for path in ["submissions", "submissions/m3"] {
        catalogue
            .run(&["grade", path, "-p", "1000", "--json", "-"])
            .gives("m3/1000.sh", "WA");
    }
}

#[test]
fn a_written_answer_takes_the_vote_from_those_who_fail_it() {
    let catalogue = voting(&[], &["39", "39", "39", ""]);
    catalogue.grade().gives("m3/1000.sh", "WA");
    catalogue
        .site
        .write("problems/1000/problem.toml", "extends = true");
    catalogue.site.test("1000", "nine", "9 1\n", "10\n");
    catalogue
        .grade()
        .gives("m3/1000.sh", "AC")
        .gives("m0/1000.sh", "WA");
}

#[test]
fn a_slow_third_voter_is_waited_for_and_one_that_stands_alone_does_not_pass() {
    let graded = |failure: &str| {
        let catalogue = voting(&[("metadata.yaml", "timeLimitMs: 200")], &["", ""]);
        catalogue.hand_in(
            "odd/1000.sh",
            &format!("read a b\n[ $a = 3 ] && {failure}\necho $((a + b))\n"),
        );
        catalogue.grade().result("odd/1000.sh")
    };
    assert_eq!(graded("sleep 3")["verdict"], "TLE");
    for failure in ["exit 1", "sleep 12", "b=0"] {
        let result = graded(failure);
        assert_eq!(result["verdict"], "JE", "{failure}");
        assert!(
            result["message"]
                .to_string()
                .contains("no other member's program"),
            "{result:#}"
        );
    }
}

#[test]
fn programs_that_overflow_have_no_vote_on_that_input() {
    needs!("gcc");
    let site = Site::new().with_shared_cache();
    site.write("problems/sum/tests/1.in", "1 2\n");
    site.write("problems/sum/tests/2.in", "2000000000 2000000000\n");
    for number in 0..4 {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b + 0 * {number}); }}\n"
        );
        site.write(&format!("submissions/int{number}/sum.c"), source);
    }
    site.write("submissions/m0/sum.sh", adder(0, "", "0"));
    site.grade(&[])
        .gives("m0/sum.sh", "AC")
        .gives("int0/sum.c", "JE");

    for number in 1..3 {
        site.write(
            &format!("submissions/m{number}/sum.sh"),
            adder(number, "", "0"),
        );
    }
    site.grade(&[])
        .gives("m0/sum.sh", "AC")
        .gives("int0/sum.c", "WA");
}

#[test]
fn a_voted_answer_gives_no_final_grade_until_there_is_a_reference() {
    let site = Site::new();
    site.write(
        "banrye.toml",
        "members = ['absent']\n[[assignments]]\nname = 'hw'\nproblems = ['sum']\n",
    );
    site.write("problems/sum/tests/1.in", "3 2\n");
    for (number, traps) in ["", "", "", "3"].into_iter().enumerate() {
        site.write(
            &format!("submissions/m{number}/sum.sh"),
            adder(number, traps, "0"),
        );
    }
    site.run(&["grade", "-a", "hw"])
        .says(&["1 of 5 grades are final", "add a reference"]);
    site.write("problems/sum/reference.sh", SUM);
    site.run(&["grade", "-a", "hw"])
        .says(&["5 of 5 grades are final"]);
}
