//! Where a problem's tests come from: files under many names, the reference, a generator, `extends`.

use super::helpers::{column, script, snapshot};
use crate::support::{DIFFERENCE, SUM, Site};

#[track_caller]
fn names(site: &Site) -> Vec<String> {
    site.write("submissions/ant/1000.sh", SUM);
    column(
        &site.grade(&[]).exits(0).result("ant/1000.sh")["tests"],
        "name",
    )
}

#[test]
fn samples_run_first_and_the_rest_in_natural_order() {
    let site = Site::with_sum();
    for name in ["sample/10", "sample/2", "big/10", "big/9"] {
        site.test("1000-sum", name, "1 1\n", "2\n");
    }
    assert_eq!(
        names(&site),
        [
            "sample/1",
            "sample/2",
            "sample/10",
            "2",
            "10",
            "big/9",
            "big/10"
        ]
    );
}

#[test]
fn tests_are_paired_under_the_names_that_other_judges_give_them() {
    let pairs = [
        ("N.in", "N.ans"),
        ("N.in", "N.out"),
        ("test/sample-N.in", "test/sample-N.out"),
        ("I.N", "O.N"),
        ("task.in.Na", "task.out.Na"),
        ("task.dummy.in.N", "task.dummy.out.N"),
        ("name.N.in", "name.N.out"),
        ("1.N.in", "1.N.out"),
        ("tests/0N", "tests/0N.a"),
        ("inputN.txt", "outputN.txt"),
        ("input/inputN.txt", "output/outputN.txt"),
        ("in/N.txt", "out/N.txt"),
        ("tests/inputs/N.txt", "tests/outputs/N.txt"),
        ("testN/input.txt", "testN/output.txt"),
        ("input_N.txt", "expected_output_N.txt"),
        ("N.inp", "N.out"),
        ("N.in", "N.sol"),
    ];
    let site = Site::new();
    for (id, (input, answer)) in (100..).zip(pairs) {
        for number in [1, 2] {
            let path =
                |name: &str| format!("problems/{id}/{}", name.replace('N', &number.to_string()));
            site.write(&path(input), format!("{number} 10\n"));
            site.write(&path(answer), format!("{}\n", number + 10));
        }
        site.write(&format!("submissions/ant/{id}.sh"), SUM);
    }
    let run = site.grade(&[]).exits(0);
    for (id, pair) in (100..).zip(pairs) {
        assert_eq!(run.result(&format!("{id}.sh"))["passed"], 2, "{pair:?}");
    }
}

#[test]
fn editors_leftovers_are_not_tests() {
    let site = Site::with_sum();
    for name in [
        ".3.in",
        "._2.in",
        "2.in~",
        "#2.in#",
        ".DS_Store",
        "README.md",
    ] {
        site.write(&format!("problems/1000-sum/tests/{name}"), "junk");
    }
    assert_eq!(names(&site), ["sample/1", "2", "10"]);
}

#[test]
fn the_reference_answers_a_test_with_no_answer_and_an_edit_counts_at_once() {
    let site = Site::new();
    site.write("problems/1000/1.in", "5 3\n");
    site.write("problems/1000/reference.sh", SUM);
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/1000.sh", DIFFERENCE);
    let before = snapshot(&site.root);
    site.grade(&[])
        .gives("ant/1000.sh", "AC")
        .gives("bee/1000.sh", "WA");
    assert_eq!(snapshot(&site.root), before);

    site.write("problems/1000/reference.sh", DIFFERENCE);
    site.grade(&[])
        .gives("ant/1000.sh", "WA")
        .gives("bee/1000.sh", "AC");
}

#[test]
fn thirty_tests_are_generated_where_there_are_only_samples() {
    let site = Site::new();
    site.test("1000", "sample/1", "100 0\n", "100\n");
    site.write("problems/1000/reference.sh", SUM);
    site.write("problems/1000/generator.sh", script("echo $1 1"));
    let before = snapshot(&site.root.join("problems"));
    assert_eq!(names(&site).len(), 31);
    assert_eq!(snapshot(&site.root.join("problems")), before);

    site.test("1000", "2", "200 0\n", "200\n");
    assert_eq!(names(&site), ["sample/1", "2"]);
}

#[test]
fn generated_tests_use_the_seeds_from_one() {
    let site = Site::with_sum();
    site.write("problems/1000-sum/problem.toml", "generated_tests = 3");
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write("problems/1000-sum/generator.sh", script("echo $1 777"));
    site.write(
        "submissions/ant/1000.sh",
        script("read a b; [ \"$a $b\" = '3 777' ] || echo $((a + b))"),
    );
    let run = site.grade(&[]).exits(1);
    assert_eq!(
        column(&run.result("1000.sh")["tests"], "verdict"),
        ["AC", "AC", "AC", "AC", "AC", "WA"]
    );

    site.write("problems/1000-sum/generator.sh", script("echo $1 778"));
    site.grade(&[]).exits(0);
}

#[test]
fn extends_adds_tests_to_a_problem_found_elsewhere() {
    let site = Site::new();
    site.write("banrye.toml", "problems = [\"shared\"]");
    site.write("shared/1000/tests/1.in", "5 0\n");
    site.write("shared/1000/reference.sh", SUM);
    site.write("problems/1000-more/problem.toml", "extends = true");
    site.write("problems/1000-more/tests/1.in", "5 1\n");
    site.write("submissions/bee/1000.sh", DIFFERENCE);
    let run = site.grade(&[]).exits(1);
    assert_eq!(
        column(&run.result("1000.sh")["tests"], "verdict"),
        ["AC", "WA"]
    );
}

#[test]
fn tests_are_read_from_a_zip_beside_those_that_our_commands_added() {
    use std::io::Write;
    let site = Site::new();
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [
        ("tests/1.in", "1 2\r\n"),
        ("tests/1.out", "3\r\n"),
        ("__MACOSX/tests/._1.in", ""),
        ("tests/sample/1.in", "0 1\n"),
        ("tests/sample/1.out", "1\n"),
    ] {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    site.write(
        "problems/1000/tests.zip",
        archive.finish().unwrap().into_inner(),
    );
    assert_eq!(names(&site), ["sample/1", "1"]);
    site.test("1000", "stress/1", "2 2\n", "4\n");
    site.write("paste.txt", "예제 입력 1\n4 4\n예제 출력 1\n8\n");
    site.run(&["new", "1000", "--from", "paste.txt"]).exits(0);
    assert_eq!(names(&site), ["sample/1", "sample/2", "1", "stress/1"]);
    site.write("problems/1000/tests.zip", "no archive");
    site.grade(&[])
        .exits(2)
        .says(&["tests.zip", "cannot be unpacked"]);
}
