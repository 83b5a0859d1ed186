//! Which problem a handed-in program is for.

use super::homework::{ONE_PROBLEM, THRICE, TWICE, TWO_PROBLEMS, WRONG, assert_grades, homework};
use crate::needs;
use crate::support::{Site, zip};

const FOLDER: &str = "장서준_501_assignsubmission_file";

fn download(site: &Site, files: &[(&str, &str)]) {
    let entries: Vec<_> = files
        .iter()
        .map(|(name, content)| (format!("{FOLDER}/{name}"), content))
        .collect();
    site.write("moodle.zip", zip(&entries));
}

#[test]
fn with_one_problem_every_program_is_for_it() {
    let site = homework(ONE_PROBLEM);
    download(&site, &[("twice.sh", WRONG), ("hw_final.sh", TWICE)]);
    let report = site.grade(&["-a", "hw", "moodle.zip"]).json();
    assert_eq!(report["assignment"]["grades"][0]["score"], 100.0);
    site.run(&["list", "-a", "hw", "moodle.zip"])
        .says(&["only problem"]);
}

#[test]
fn a_name_or_an_alias_matches_in_any_letter_case() {
    let site = homework("[[assignments]]\nname = 'hw'\nproblems = ['twice', 'maxsum']\n");
    site.test("maxsum", "1", "1\n", "1\n");
    site.write("problems/twice/problem.toml", "aliases = ['1번', 'p1']\n");
    for (name, problem) in [
        ("MaxSum.sh", "maxsum"),
        ("MAXSUM.sh", "maxsum"),
        ("max_sum.sh", "maxsum"),
        ("Twice.sh", "twice"),
        ("1번.sh", "twice"),
        ("P1.sh", "twice"),
    ] {
        download(&site, &[(name, WRONG)]);
        let run = site.run(&["list", "-a", "hw", "moodle.zip", "--json", "-"]);
        assert_eq!(run.item("submissions", name)["problem"], problem);
    }
}

#[test]
fn a_program_that_names_no_problem_goes_to_the_one_whose_samples_it_passes() {
    let site = homework(TWO_PROBLEMS);
    assert_grades(
        &site,
        &[
            ("20240001_홍길동/p1.sh", THRICE),
            ("20240001_홍길동/p2.sh", TWICE),
            ("20240002_김민수/p1.sh", TWICE),
            ("20240002_김민수/p2.sh", WRONG),
        ],
        &["김민수 ?", "홍길동 100"],
    );
    site.run(&["grade", "-a", "hw", "mail"]).says(&[
        "samples",
        "mail/20240002_김민수/p2.sh: which problem is it for?",
    ]);

    // With the same samples, passing them tells nothing.
    site.test("thrice", "sample/1", "0\n", "0\n");
    site.test("twice", "sample/1", "0\n", "0\n");
    assert_grades(&site, &[("20240001_홍길동/p1.sh", TWICE)], &["홍길동 ?"]);
}

#[test]
fn a_program_is_not_placed_while_a_problem_that_it_may_be_for_cannot_be_tried() {
    for (file, content) in [
        ("checker.sh", "#!/bin/sh\nexit 9\n"),
        ("problem.toml", "time_limit = 'soon'\n"),
        ("tests/3.in", "a test that nothing can answer\n"),
    ] {
        let site = homework(TWO_PROBLEMS);
        site.test("thrice", "sample/1", "0\n", "0\n");
        site.test("twice", "sample/1", "0\n", "0\n");
        site.write(&format!("problems/thrice/{file}"), content);
        assert_grades(&site, &[("20240001_홍길동/p1.sh", THRICE)], &["홍길동 ?"]);
    }
}

#[test]
fn all_the_tests_of_a_problem_with_no_samples_stand_in_for_them() {
    let site = homework(TWO_PROBLEMS);
    std::fs::remove_dir_all(site.root.join("problems/thrice/tests/sample")).unwrap();
    let files = [("20240001_홍길동/p1.sh", THRICE)];
    assert_grades(&site, &files, &["홍길동 50"]);

    site.test("twice", "sample/1", "0\n", "0\n");
    assert_grades(&site, &files, &["홍길동 ?"]);
}

#[test]
fn a_project_belongs_to_its_folders_problem_however_deep_its_main_lies() {
    let site = Site::with_sum();
    let java = "package calc;\npublic class App { public static void main(String[] a) {} }\n";
    site.write("submissions/ant/1000/src/main/java/calc/App.java", java);
    site.write("submissions/ant/1000/pom.xml", "<project/>\n");
    site.write("submissions/bee/1000/a/b/c/main.cpp", "int main() {}\n");
    let run = site.run(&["list", "--json", "-"]);
    for name in ["App.java", "main.cpp"] {
        assert_eq!(run.item("submissions", name)["problem"], "1000");
    }
}

#[test]
fn a_file_inside_an_archive_can_be_graded_alone() {
    let site = homework(TWO_PROBLEMS);
    download(&site, &[("1번.sh", TWICE), ("2번.sh", WRONG)]);
    site.grade(&[&format!("moodle.zip/{FOLDER}/1번.sh"), "-p", "twice"])
        .exits(0)
        .gives("1번.sh", "AC");
}

#[test]
fn a_source_right_in_a_tools_folder_is_work_in_an_archive_as_in_a_folder() {
    needs!("python3");
    for folder in [
        "out",
        "build",
        "target",
        "obj",
        "venv",
        ".venv",
        "venv/Scripts",
    ] {
        let path = format!("20240002_김민수/{folder}/twice.py");
        assert_grades(
            &homework(TWO_PROBLEMS),
            &[
                ("20240002_김민수/thrice.sh", THRICE),
                (&path, "print(int(input()) * 2)\n"),
            ],
            &["김민수 100"],
        );
    }
}

#[test]
fn what_a_tool_wrote_into_its_folder_is_no_work() {
    assert_grades(
        &homework(TWO_PROBLEMS),
        &[
            ("20240002_김민수/thrice.sh", THRICE),
            (
                "20240002_김민수/venv/Scripts/activate_this.py",
                "print(0)\n",
            ),
            (
                "20240002_김민수/venv/Lib/site-packages/six.py",
                "print(0)\n",
            ),
            (
                "20240002_김민수/target/debug/build/out.rs",
                "fn main() {}\n",
            ),
        ],
        &["김민수 50"],
    );
}

#[test]
fn a_second_program_under_one_problems_name_may_be_for_a_missing_problem() {
    let site = homework(TWO_PROBLEMS);
    assert_grades(
        &site,
        &[
            ("20240001_홍길동/twice/a.sh", TWICE),
            ("20240001_홍길동/twice/b.sh", THRICE),
            ("20240002_김민수/twice.sh", TWICE),
            ("20240002_김민수/twice (2).sh", THRICE),
            // This one is a failed attempt, and stays one.
            ("20240003_최유진/twice/a.sh", TWICE),
            ("20240003_최유진/twice/b.sh", WRONG),
            // A problem that has a program of its own gets no other.
            ("20240004_정하늘/twice/a.sh", TWICE),
            ("20240004_정하늘/twice/b.sh", THRICE),
            ("20240004_정하늘/thrice.sh", WRONG),
        ],
        &["김민수 100", "정하늘 50", "최유진 50", "홍길동 100"],
    );
}

#[test]
fn a_partner_on_one_problem_shares_only_what_the_samples_place_on_it() {
    let site = homework(&format!(
        "members = ['홍길동', '김민수']\n{TWO_PROBLEMS}\n[[assignments.exceptions]]\n\
         member = '홍길동'\nwith = '김민수'\nproblem = 'thrice'\nreason = 'a pair'\n"
    ));
    for folder in ["홍길동", "홍길동/twice", "홍길동/thrice"] {
        let (first, second) = (format!("{folder}/a.sh"), format!("{folder}/b.sh"));
        assert_grades(
            &site,
            &[(&first, TWICE), (&second, THRICE)],
            &["김민수 50", "홍길동 100"],
        );
    }
}

#[test]
fn a_module_that_lost_its_name_to_the_classs_habit_costs_no_zero() {
    needs!("python3");
    let module = "def double(n):\n    return n * 2\n";
    let program = "import util\nprint(util.double(int(input())))\n";
    assert_grades(
        &homework(ONE_PROBLEM),
        &[
            ("20240001_홍길동_twice.py", program),
            ("20240001_홍길동_util.py", module),
            ("20240002_김민수_twice.py", "print(0)\n"),
            ("20240002_김민수_util.py", module),
        ],
        &["김민수 0", "홍길동 ?"],
    );
}

#[test]
fn a_unit_of_a_neighbouring_problem_is_not_linked_in() {
    needs!("gcc");
    let site = homework(TWO_PROBLEMS);
    let main = "#include <stdio.h>\nint calc(int);\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", calc(n)); }\n";
    download(
        &site,
        &[
            ("twice/main.c", main),
            ("thrice/main.c", main),
            ("thrice/calc.c", "int calc(int n) { return n * 3; }\n"),
        ],
    );
    site.grade(&["-a", "hw", "moodle.zip"])
        .gives("twice/main.c", "CE")
        .gives("thrice/main.c", "AC");
}
