//! However a class's files are packed and named, each student gets the grade of their own.

use super::fixture::{ECHO, MOODLE_HEADING, course, moodle_row, scores};
use crate::support::{DIFFERENCE, Run, SUM, Site, zip};

fn grade(site: &Site, paths: &[&str]) -> Run {
    site.grade(&[&["-a", "week1"], paths].concat())
}

fn listing(members: &str) -> Site {
    let site = course("");
    site.write(
        "banrye.toml",
        format!("members = {members}\n{}", site.read("banrye.toml")),
    );
    site
}

#[track_caller]
fn gives<C: AsRef<[u8]>>(files: &[(&str, C)], expected: &[&str]) {
    let site = course("");
    site.write("class.zip", zip(files));
    let run = grade(&site, &["class.zip"]);
    assert_eq!(scores(&run), expected, "{run}");
}

#[test]
fn namesakes_in_two_sections_stay_apart() {
    let files = [
        ("1반/ant/1000.sh", SUM),
        ("2반/ant/1000.sh", DIFFERENCE),
        ("2반/bee/echo.sh", ECHO),
    ];
    gives(&files, &["ant (1반) 60 0", "ant (2반) 20 0", "bee 40 0"]);
    let site = course("");
    for (path, program) in files {
        site.write(&format!("class/{path}"), program);
    }
    site.write("1반.zip", zip(&[("ant/1000.sh", SUM)]));
    site.write("2반.zip", zip(&[("ant/1000.sh", DIFFERENCE)]));
    for paths in [&["class"][..], &["1반.zip", "2반.zip"]] {
        let scores = scores(&grade(&site, paths));
        assert_eq!(scores[..2], ["ant (1반) 60 0", "ant (2반) 20 0"]);
    }
}

#[test]
fn a_member_in_two_sets_of_problems_or_two_archives_is_one() {
    for [one, two] in [["week1", "week2"], ["class1", "class2"], ["class", "late"]] {
        let site = listing("['ant']");
        site.write(
            "all.zip",
            zip(&[
                (format!("{one}/ant/1000.sh"), SUM),
                (format!("{two}/ant/echo.sh"), ECHO),
            ]),
        );
        let [one, two] = [one, two].map(|name| format!("{name}.zip"));
        site.write(&one, zip(&[("ant/1000.sh", SUM)]));
        site.write(&two, zip(&[("ant/echo.sh", ECHO)]));
        for run in [grade(&site, &["all.zip"]), grade(&site, &[&one, &two])] {
            assert_eq!(scores(&run), ["ant 100 0"], "{run}");
            assert!(!run.stderr.contains("warning"), "{run}");
        }
    }
}

#[test]
fn a_name_may_hold_both_the_student_and_the_problem() {
    let files = [
        ("ant_1000.sh", DIFFERENCE),
        ("ant_1000_2.sh", SUM),
        ("echo-ant.sh", ECHO),
        ("7_bee_echo.sh", ECHO),
    ];
    gives(&files, &["7_bee 40 0", "ant 100 0"]);
    let packed = |program| zip(&[("main.sh", program)]);
    let files = [
        ("ant_1000.zip", packed(SUM)),
        ("ant_echo.zip", packed(ECHO)),
        ("bee_echo.zip", packed(ECHO)),
    ];
    gives(&files, &["ant 100 0", "bee 40 0"]);
}

#[test]
fn each_students_archive_is_theirs_whatever_folders_it_has() {
    for [sum, echo] in [
        ["1000.sh", "echo.sh"],
        ["hw1/1000.sh", "hw1/echo.sh"],
        ["p1/1000.sh", "p2/echo.sh"],
    ] {
        let site = course("");
        site.write("class/ant.zip", zip(&[(sum, SUM), (echo, ECHO)]));
        site.write("class/bee.zip", zip(&[(sum, DIFFERENCE), (echo, ECHO)]));
        for paths in [&["class"][..], &["class/ant.zip", "class/bee.zip"]] {
            assert_eq!(scores(&grade(&site, paths)), ["ant 100 0", "bee 60 0"]);
        }
    }
}

#[test]
fn an_inner_archive_is_named_for_its_problem_as_a_folder_is() {
    let own = [
        ("1000.zip", zip(&[("main.sh", SUM)])),
        ("echo.zip", zip(&[("main.sh", ECHO)])),
    ];
    let [sum, echo] = own
        .clone()
        .map(|(name, _)| format!("Ant_1_assignsubmission_file/{name}"));
    gives(
        &[(sum.as_str(), &own[0].1), (&echo, &own[1].1)],
        &["Ant 100 0"],
    );
    let site = course("");
    site.write("submissions/ant.zip", zip(&own));
    assert_eq!(scores(&grade(&site, &[])), ["ant 100 0"]);
}

#[test]
fn a_folder_of_students_files_is_a_class_with_or_without_a_list() {
    for site in [course(""), listing("['ant', 'bee']")] {
        site.write("flat/ant.py", "print(sum(map(int, input().split())))\n");
        site.write("flat/bee.py", "print(input())\n");
        let run = site.run(&["list", "flat", "-p", "1000", "--json", "-"]);
        assert_eq!(run.item("submissions", "ant.py")["member"], "ant");
        assert_eq!(run.item("submissions", "bee.py")["member"], "bee");
    }
}

#[test]
fn a_loose_file_under_a_students_name_is_no_absence() {
    let files = [("ant/1000.sh", SUM), ("bee.pdf", "%PDF")];
    let site = listing("['ant', 'bee', 'cat']");
    site.write("class.zip", zip(&files));
    let expected = ["ant 60 0", "bee none 0", "cat 0 0"];
    assert_eq!(scores(&grade(&site, &["class.zip"])), expected);
    let site = course("");
    site.write("class.zip", zip(&files));
    let rows = [(1, "ant"), (2, "bee"), (3, "cat")].map(|(id, name)| moodle_row(id, name, "-"));
    site.write("roster.csv", format!("{MOODLE_HEADING}{}", rows.concat()));
    site.write("class/ant/1000.sh", SUM);
    site.write("class/bee.py.txt", "print(input() * 2)\n");
    for path in ["class.zip", "class"] {
        assert_eq!(
            scores(&grade(&site, &[path, "--roster", "roster.csv"])),
            expected
        );
    }
}

#[test]
fn a_program_for_no_known_problem_keeps_a_missing_one_from_scoring_zero() {
    let second = [
        ("p2.rb", "puts gets"),
        ("p2.py", "def echo(text):\n    return text\n"),
        ("report.pdf", "%PDF"),
    ];
    for (name, content) in second {
        let path = format!("Ant_1_assignsubmission_file/{name}");
        gives(
            &[
                ("Ant_1_assignsubmission_file/1000.sh", SUM),
                (&path, content),
            ],
            &["Ant none 0"],
        );
    }
}
