//! What a result says beyond its verdict: what a pass rests on, that it was slow, and why a program crashed.

use super::fixture::{ADD, LIST, borrowed, grade, names, own, program};
use crate::needs;
use crate::support::{SUM, Site};

#[test]
fn a_pass_on_samples_alone_is_starred_and_an_added_test_does_not_take_the_star() {
    let site = Site::new().with_shared_cache();
    site.test("p", "sample/1", "1 2\n", "3\n");
    site.write("a.sh", SUM);
    let basis = || site.grade(&["a.sh", "-p", "p"]).exits(0).result("a.sh")["basis"].clone();
    assert_eq!(basis(), "samples");
    site.run(&["grade", "a.sh", "-p", "p"])
        .says(&["AC* on p is based on 1 sample"]);
    site.test("p", "stress/1", "2 2\n", "4\n");
    assert_eq!(basis(), "samples");
    site.test("p", "1", "3 2\n", "5\n");
    assert_eq!(basis(), "committed");
}

#[test]
fn a_pass_in_a_catalogue_says_what_it_rests_on_and_keeps_its_star() {
    needs!("g++");
    let site = borrowed(&[ADD], 2000);
    site.write("problems/1000/problem.toml", "extends = true\n");
    site.test("1000", "mine", "1\n777\n", "777\n");
    let result = grade(&site, "1000", ADD, &[]).exits(0).result("a.cpp");
    assert_eq!(
        (&result["basis"], &result["notes"]),
        (&"generated".into(), &serde_json::Value::Null)
    );
    let rests = format!(
        "is based on 1 sample, 1 generated or added test, {} hard tests up to the largest",
        names(&result).len() - 2
    );
    site.run(&["grade", "a.cpp", "-p", "1000", "--markdown", "r.md"])
        .says(&["AC*", &rests]);
    assert!(site.read("r.md").contains(&rests));
    site.run(&["grade", "a.cpp", "-p", "1000", "--quick"])
        .says(&["no hard tests, because of --quick"]);
}

#[test]
fn a_pass_near_the_limit_or_many_times_the_reference_says_so() {
    needs!("g++");
    let site = own(LIST, ADD, "time_limit = 1");
    for (ms, words) in [
        (600, "of the 1 s allowed"),
        (200, "times as long as the reference"),
    ] {
        let slow =
            format!("{ADD} while (sum == -18000 && clock() < CLOCKS_PER_SEC / 1000 * {ms});");
        grade(&site, "p", &slow, &[]).exits(0).says(&[
            "a slow pass: test hard/largest-lowest",
            words,
            "--slow",
        ]);
    }
}

#[test]
fn a_crash_in_c_or_cpp_gets_its_cause_and_line_and_a_secret_test_keeps_them() {
    needs!("gcc", "g++");
    let site = Site::new().with_shared_cache();
    site.test("p", "1", "100000000 0\n", "1\n");
    let c = |body: &str| {
        format!(
            "#include <stdio.h>\nint all[9], n, zero;\nint deep(int k) {{ return k < 0 ? 0 : deep(k + 1) * 3 % (k + 7); }}\nint main() {{ scanf(\"%d %d\", &n, &zero);\n{body} }}"
        )
    };
    let empty = program("#include <queue>\n").replace(
        "int main() {\n#include <queue>",
        "#include <vector>\nint main() { vector<int> none; cout << none.back();",
    );
    for (name, source, cause, line) in [
        (
            "index.c",
            c("all[n] = 1;"),
            "index 100000000 out of bounds",
            5,
        ),
        (
            "zero.c",
            c("printf(\"%d\", n / zero);"),
            "division by zero",
            5,
        ),
        ("empty.cpp", empty, "!this->empty()", 4),
    ] {
        site.write(name, source);
        let result = site
            .grade(&[name, "-p", "p"])
            .gives(name, "RE")
            .result(name);
        assert!(
            result["message"].as_str().unwrap().contains(cause) && result["line"] == line,
            "{result:#}"
        );
    }
    site.write(
        "banrye.toml",
        "hide_secret_tests = true\n[languages.cpp]\nsanitize = \"-fno-such-flag\"\n",
    );
    assert!(
        !site
            .grade(&["index.c", "-p", "p"])
            .stdout
            .contains("100000000")
    );
    site.grade(&["empty.cpp", "-p", "p", "--show-secrets"])
        .gives("empty.cpp", "RE")
        .says(&["SIGSEGV"]);
}

#[test]
fn a_timeout_on_cpython_says_whether_pypy_would_help() {
    needs!("python3", "pypy3");
    let site = Site::new().with_shared_cache();
    site.write(
        "problems/p/problem.toml",
        "time_limit = 1\nlanguage_bonus = false\n",
    );
    site.test("p", "1", "", "1\n");
    for (condition, words) in [
        ("sys.implementation.name != 'pypy'", "PyPy passes the tests"),
        ("True", "would not help"),
    ] {
        site.write(
            "a.py",
            format!(
                "import sys, time\nwhile {condition} and time.process_time() < 3: pass\nprint(1)\n"
            ),
        );
        site.grade(&["a.py", "-p", "p"])
            .gives("a.py", "TLE")
            .says(&[words]);
    }
}
