//! `new --from` adds to a problem that exists only what it lacks.

use super::pastes::{KOREAN, paste};
use crate::support::{SUM, Site};

#[test]
fn a_catalogues_problem_gets_the_statement_and_the_samples_that_it_lacks() {
    let site = Site::new();
    site.write("banrye.toml", "problems = [\"../catalogue\"]\n");
    for (name, content) in [
        ("metadata.yaml", "title: 사과와 배\ntimeLimitMs: 1000\n"),
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "3\n"),
    ] {
        site.write(&format!("../catalogue/testcase/boj/1000/{name}"), content);
    }
    site.write("1000.sh", SUM);
    paste(&site, "1000", KOREAN)
        .exits(0)
        .says(&["Added to problem 1000", "keeps its own"]);
    let result = site.grade(&["1000.sh"]).exits(0).result("1000.sh");
    assert_eq!(
        (&result["total"], &result["time_limit_ms"]),
        (&2.into(), &1000.into())
    );
    site.run(&["show", "1000"]).says(&["세어 보자", "20 22"]);
    paste(&site, "1000", KOREAN)
        .exits(0)
        .says(&["nothing was written"]);
    paste(&site, "1000", "입출력 예\na\tresult\n1\t2\n")
        .exits(2)
        .says(&["programmers-1000"]);
    paste(&site, "1000", KOREAN.replace("사과와 배", "미로"))
        .exits(0)
        .says(&["two problems"]);
}

#[test]
fn no_file_of_the_courses_own_problem_is_overwritten() {
    let site = Site::new();
    let files = [
        ("problem.toml", "time_limit = 3\n"),
        ("statement.md", "Ours.\n"),
        ("tests/sample/1.in", "1 2\n"),
        ("tests/sample/1.ans", "4\n"),
    ];
    files
        .iter()
        .for_each(|(name, content)| _ = site.write(&format!("problems/1000-sum/{name}"), content));
    paste(&site, "1000", KOREAN)
        .exits(0)
        .says(&["another output", "language_bonus = false"]);
    for (name, content) in files.into_iter().chain([("tests/sample/2.in", "20 22\n")]) {
        assert_eq!(site.read(&format!("problems/1000-sum/{name}")), content);
    }
}
