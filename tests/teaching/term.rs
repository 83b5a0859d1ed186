//! A whole term, from the class list to the totals.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::fixture::{MOODLE_HEADING, moodle_row};
use super::homework::{THRICE, TWICE, WRONG, homework};
use crate::support::{Run, Site, zip};

const SETTINGS: &str = "roster = 'class.csv'
[[assignments]]
name = 'hw1'
problems = ['twice']
exceptions = 'hw1.csv'

[[assignments]]
name = 'hw2'
problems = ['thrice']
due = 2026-04-06T23:59:00+09:00
late_penalty = 10

[[assignments]]
name = 'hw3'
problems = ['twice', 'thrice']
scoring = 'all-or-nothing'
weight = 2
";
/// It passes the sample of `twice`, and not its secret test.
const PLUS_ONE: &str = "#!/bin/sh\nread n\necho $((n + 1))\n";

fn number(student: usize) -> String {
    (20_260_000 + student).to_string()
}

/// The students 1 and 2 are namesakes.
fn name(student: usize) -> String {
    let syllable = char::from_u32(
        0xac00 + 28 * 21 * (student.max(2) as u32 % 19) + 28 * (student as u32 / 19),
    );
    format!("김{}람", syllable.unwrap())
}

fn write_class_list(site: &Site, students: impl Iterator<Item = usize>) {
    let rows: String = students
        .map(|student| format!("{},{}\n", number(student), name(student)))
        .collect();
    site.write("class.csv", format!("자료구조 수강생\n학번,성명\n{rows}"));
}

fn grades_by_number(run: &Run) -> HashMap<String, Value> {
    let grades = run.json()["term"]["grades"].as_array().cloned().unwrap();
    let id_of = |grade: &Value| grade["id"].as_str().unwrap().to_owned();
    grades
        .into_iter()
        .map(|grade| (id_of(&grade), grade))
        .collect()
}

#[test]
fn a_term_of_three_assignments_goes_from_the_class_list_to_the_totals() {
    let site = homework(SETTINGS);
    write_class_list(&site, 1..=25);
    site.write("hw1.csv", "member,with,score,reason\n");
    for assignment in ["hw1", "hw2", "hw3"] {
        site.run(&[
            "handout",
            "-a",
            assignment,
            &format!("handouts/{assignment}"),
        ])
        .exits(0);
    }

    // The first is e-mailed. 3 and 4 are a pair, 5 is wrong, 6 sends a PDF and 7 sends nothing.
    site.write("../twice.sh", PLUS_ONE);
    site.run(&["-C", "handouts/hw1", "run", "../../../twice.sh"])
        .exits(0)
        .says(&["secret tests follow"]);
    for student in (1..=25).filter(|student| ![4, 7].contains(student)) {
        let stem = format!("../mail1/{}_{}", number(student), name(student));
        match student {
            5 => site.write(&format!("{stem}.sh"), PLUS_ONE),
            6 => site.write(&format!("{stem}.pdf"), "%PDF"),
            8 => site.write(&format!("{stem}.zip"), zip(&[("과제1/main.sh", TWICE)])),
            _ => site.write(&format!("{stem}.sh"), TWICE),
        };
    }
    let pair = format!(
        "member,with,score,reason\n{},{},,worked as a pair\n",
        number(3),
        number(4)
    );
    site.write("hw1.csv", &pair);
    site.run(&[
        "grade",
        "-a",
        "hw1",
        "../mail1",
        "--json",
        "hw1-first.json",
        "--feedback",
        "feedback1",
    ])
    .says(&["24 of 25 grades are final"]);

    // The second comes from Moodle. 25 has left, and 9 is two days late.
    let mut worksheet = MOODLE_HEADING.replace("\"Email address\"", "\"ID number\"");
    let mut download = Vec::new();
    for student in 1..=24 {
        let day = if student == 9 {
            "Wednesday, 8"
        } else {
            "Monday, 6"
        };
        let row = moodle_row(
            900 - student,
            &name(student),
            &format!("{day} April 2026, 9:00 PM"),
        );
        worksheet += &row.replace(&format!("s{}@example.org", 900 - student), &number(student));
        let program = if student == 2 { WRONG } else { THRICE };
        download.push((
            format!(
                "{}_{}_assignsubmission_file/a.sh",
                name(student),
                900 - student
            ),
            program,
        ));
    }
    site.write("../worksheet.csv", worksheet);
    site.write("../moodle.zip", zip(&download));
    site.run(&[
        "grade",
        "-a",
        "hw2",
        "../moodle.zip",
        "--roster",
        "../worksheet.csv",
        "--lms",
        "moodle.csv",
        "--json",
        "hw2.json",
    ])
    .says(&["24 of 24 grades are final"]);

    // For the third, 26 has joined.
    let last_class = || (1..=24).chain([26]);
    site.write("class-march.csv", site.read("class.csv"));
    write_class_list(&site, last_class());
    for student in last_class() {
        let first = if student == 5 { PLUS_ONE } else { TWICE };
        site.write(&format!("../mail3/{}/twice.sh", number(student)), first);
        site.write(&format!("../mail3/{}/thrice.sh", number(student)), THRICE);
    }
    site.run(&["grade", "-a", "hw3", "../mail3", "--json", "hw3.json"])
        .says(&["25 of 25 grades are final"]);
    site.run(&["merge", "hw1-first.json", "hw2.json", "hw3.json"])
        .exits(0)
        .says(&["not final in hw1", "23 of 26 totals are final"]);

    // 6 appeals, and the first is graded again.
    site.write(
        "hw1.csv",
        format!("{pair}{},,80,showed the program in person\n", number(6)),
    );
    site.run(&[
        "grade",
        "-a",
        "hw1",
        "../mail1",
        "--roster",
        "class-march.csv",
        "--against",
        "hw1-first.json",
        "--json",
        "hw1.json",
    ])
    .says(&["none → 80", "25 of 25 grades are final"]);
    site.run(&["merge", "hw1-first.json", "hw1.json", "hw2.json"])
        .exits(2)
        .says(&["hw1-first.json", "both of the assignment `hw1`"]);

    let reports = [
        "--json",
        "-",
        "--csv",
        "term.csv",
        "--html",
        "term.html",
        "--markdown",
        "term.md",
    ];
    let merge = || {
        site.run(&[&["merge", "hw1.json", "hw2.json", "hw3.json"], &reports[..]].concat())
            .exits(0)
    };
    merge();
    let run = merge();
    assert_eq!(
        run.json()["term"]["assignments"],
        json!(["hw1", "hw2", "hw3"])
    );
    let grades = grades_by_number(&run);
    assert_eq!(grades.len(), 26);
    for student in 1..=26 {
        let expected = match student {
            2 => json!([100.0, 0.0, 100.0, 75.0]),
            5 => json!([50.0, 100.0, 50.0, 62.5]),
            6 => json!([80.0, 100.0, 100.0, 95.0]),
            7 => json!([0.0, 100.0, 100.0, 75.0]),
            9 => json!([100.0, 80.0, 100.0, 95.0]),
            25 => json!([100.0, null, null, null]),
            26 => json!([null, null, 100.0, null]),
            _ => json!([100.0, 100.0, 100.0, 100.0]),
        };
        let grade = &grades[&number(student)];
        let scores = &grade["scores"];
        assert_eq!(
            json!([scores["hw1"], scores["hw2"], scores["hw3"], grade["total"]]),
            expected,
            "{grade}"
        );
    }
    let sheet = site.read("term.csv");
    assert!(
        sheet.contains(",20260005,50,100,50,62.5,\"\"\r\n"),
        "{sheet}"
    );
    assert!(
        sheet.contains(",20260026,\"\",\"\",100,\"\",\"not in the report of hw1, hw2\""),
        "{sheet}"
    );
    assert!(
        site.read("term.html")
            .contains("<td>20260025</td><td>100</td><td>-</td><td>-</td><td>?</td>")
    );
}

/// Returns a course with the reports `a.json` and `b.json`, of assignments that these members handed in.
fn two_reports(first: &[&str], second: &[&str]) -> Site {
    let site = homework(
        "[[assignments]]\nname = 'a'\nproblems = ['twice']\n[[assignments]]\nname = 'b'\nproblems = ['twice']\nweight = 3\n",
    );
    for (assignment, members, program) in [("a", first, TWICE), ("b", second, PLUS_ONE)] {
        let folder = format!("../{assignment}/submissions");
        for member in members {
            site.write(&format!("{folder}/{member}/twice.sh"), program);
        }
        site.run(&[
            "grade",
            "-a",
            assignment,
            &folder,
            "--json",
            &format!("{assignment}.json"),
        ]);
    }
    site
}

fn totals(site: &Site, reports: &[&str]) -> Vec<Value> {
    let run = site
        .run(&[&["merge", "--json", "-"], reports].concat())
        .exits(0);
    let grades = run.json()["term"]["grades"].as_array().cloned().unwrap();
    grades.iter().map(|grade| grade["total"].clone()).collect()
}

#[test]
fn a_number_joins_whatever_the_name_and_a_name_only_if_it_is_one_persons() {
    for (first, second, expected) in [
        (
            &["20260001_김가람"][..],
            &["20260001_김나래"][..],
            json!([62.5]),
        ),
        (&["김가람"], &["20260001_김가람"], json!([62.5])),
        (
            &["20260001_김가람"],
            &["20260002_김가람"],
            json!([null, null]),
        ),
        (
            &["김가람"],
            &["20260001_김가람", "20260002_김가람"],
            json!([null, null, null]),
        ),
    ] {
        let site = two_reports(first, second);
        for order in [["a.json", "b.json"], ["b.json", "a.json"]] {
            assert_eq!(
                json!(totals(&site, &order)),
                expected,
                "{first:?} {second:?} {order:?}"
            );
        }
    }
}

#[test]
fn a_bare_name_joins_no_namesake_whatever_the_order_of_the_reports() {
    let site = two_reports(
        &["20260001_김가람", "20260002_김가람"],
        &["20260001_김가람"],
    );
    site.write(
        "banrye.toml",
        site.read("banrye.toml") + "[[assignments]]\nname = 'c'\nproblems = ['twice']\n",
    );
    site.write("../c/submissions/김가람/twice.sh", WRONG);
    site.run(&["grade", "-a", "c", "../c/submissions", "--json", "c.json"]);
    for order in [
        ["a.json", "b.json", "c.json"],
        ["c.json", "b.json", "a.json"],
    ] {
        assert_eq!(json!(totals(&site, &order)), json!([null, null, null]));
    }
}

#[test]
fn a_report_of_some_students_does_not_say_that_the_others_left() {
    let site = two_reports(&["ant", "bee"], &["ant", "bee"]);
    site.run(&[
        "grade",
        "-a",
        "b",
        "../b/submissions",
        "-m",
        "ant",
        "--json",
        "b.json",
    ]);
    let run = site
        .run(&["merge", "a.json", "b.json"])
        .says(&["Only some students were graded for b"]);
    assert!(!run.stdout.contains("joined later"), "{run}");
}

#[test]
fn todays_weights_count_and_a_saved_term_opens_again() {
    let site = two_reports(&["=ant<i>"], &["=ant<i>"]);
    let settings = site.read("banrye.toml").replace(
        "weight = 3",
        "[[assignments]]\nname = 'c'\nproblems = ['twice']",
    );
    site.write("banrye.toml", settings);
    site.run(&["merge", "a.json", "b.json", "--json", "term.json"])
        .says(&["a = 1, b = 1", "leaves out c"]);
    assert_eq!(totals(&site, &["term.json"]), [json!(75.0)]);

    site.run(&["merge", "term.json", "--csv", "-"])
        .says(&["\"'=ant<i>\""]);
    site.run(&["merge", "term.json", "--html", "-"])
        .says(&["=ant&lt;i&gt;"]);
    site.write("banrye.toml", "");
    assert_eq!(totals(&site, &["a.json", "b.json"]), [json!(62.5)]);
}

#[test]
fn what_cannot_be_part_of_a_term_is_refused() {
    let site = two_reports(&["ant"], &["ant"]);
    site.run(&["grade", "../b/submissions", "--json", "plain.json"]);
    site.run(&[
        "grade",
        "-a",
        "b",
        "../b/submissions",
        "--shard",
        "1/2",
        "--json",
        "shard.json",
    ]);
    for (arguments, cause) in [
        (&["a.json", "a.json"][..], "both of the assignment"),
        (&["a.json", "plain.json"], "no assignment's grades"),
        (&["a.json", "shard.json"], "only a shard"),
        (
            &["a.json", "b.json", "--feedback", "out"],
            "--feedback is for one assignment",
        ),
    ] {
        site.run(&[&["merge"], arguments].concat())
            .exits(2)
            .says(&[cause]);
    }
}

#[test]
fn a_student_is_called_one_and_their_tests_number_can_be_shown() {
    let site = homework("[[assignments]]\nname = 'hw'\nproblems = ['made']\n");
    site.test("made", "sample/1", "1\n", "2\n");
    site.write("problems/made/reference.sh", TWICE);
    site.write(
        "problems/made/generator.sh",
        "#!/bin/sh\necho $(($1 + 10))\n",
    );
    site.write("submissions/ant/made.sh", TWICE);
    site.write(
        "submissions/bee/made.sh",
        TWICE.replace("read n", "read n; [ $n = 13 ] && n=0"),
    );

    let run = site
        .run(&["grade", "-a", "hw", "--feedback", "out"])
        .says(&["* passed the samples and generated tests"]);
    assert!(
        !run.stdout.contains("original judge")
            && !site.read("out/ant.html").contains("original judge")
    );
    assert!(site.read("out/bee.html").contains("test #3"));
    assert_eq!(
        site.run(&["show", "made", "--test", "#3"]).exits(0).stdout,
        "13\n"
    );

    let korean = site
        .run(&["grade", "-a", "hw", "--locale", "ko", "--markdown", "r.md"])
        .stdout
        + &site.read("r.md");
    assert!(
        korean.contains("학생") && !korean.contains("멤버"),
        "{korean}"
    );
}
