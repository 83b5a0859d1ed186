//! `fallback`, and the hint at PyPy.

use super::notes;
use crate::needs;
use crate::support::Site;

const FALLBACK: &str = "[languages.python]\nfallback = \"pypy\"\n";

/// Returns a program that does `on_cpython` there, and adds the numbers anywhere else.
fn program(on_cpython: &str) -> String {
    format!(
        "import sys, time\ndef deep():\n    deep()\nif sys.implementation.name == 'cpython':\n    {on_cpython}\nprint(sum(map(int, input().split())))\n"
    )
}

fn course(settings: &str) -> Site {
    let site = Site::new();
    site.test("sum", "1", "1 2\n", "3\n");
    site.write(
        "problems/sum/problem.toml",
        "time_limit = 0.5\nlanguage_bonus = false\n",
    );
    site.write("banrye.toml", settings);
    site
}

#[test]
fn a_timeout_or_a_deep_recursion_is_tried_again_and_nothing_else_is() {
    needs!("python3", "pypy3");
    let site = course(FALLBACK);
    let cases = [
        (
            "slow",
            program("for _ in range(10**9): pass"),
            "AC",
            &["fallback_counts"][..],
        ),
        ("deep", program("deep()"), "AC", &["fallback_counts"]),
        ("crash", program("1 // 0"), "RE", &[]),
        ("sleep", program("time.sleep(9)"), "TLE", &[]),
        (
            "endless",
            "import time\nend = time.time() + 9\nwhile time.time() < end: pass\n".to_owned(),
            "TLE",
            &["fallback_fails"],
        ),
    ];
    cases.iter().for_each(|(member, text, ..)| {
        _ = site.write(&format!("submissions/{member}/sum.py"), text)
    });
    let run = site.grade(&[]);
    for (member, _, verdict, expected) in cases {
        let result = run.result(&format!("{member}/sum.py"));
        assert_eq!(
            (result["verdict"].as_str().unwrap(), notes(&result)),
            (verdict, expected.to_vec()),
            "{member}"
        );
    }
    site.grade(&["-m", "deep", "--language", "python"])
        .gives("sum.py", "RE");
    site.write("problems/sum/reference.sh", crate::support::SUM);
    site.write("problems/sum/generator.sh", "#!/bin/sh\necho $1 1\n");
    site.run(&["stress", "submissions/deep/sum.py", "--tries", "3"])
        .exits(0);
}

#[test]
fn a_catalogue_falls_back_unless_the_course_says_not_to() {
    needs!("python3", "pypy3");
    let site = course("");
    site.write(
        "../catalogue/testcase/boj/1000/correct_1.sh",
        crate::support::SUM,
    );
    site.write("../catalogue/testcase/boj/1000/testcase_1.txt", "1 2\n");
    site.write("submissions/ant/1000.py", program("deep()"));
    site.write("submissions/ant/sum.py", program("deep()"));
    let shell = "problems = \"../catalogue\"\n[languages.shell]\nextensions = \"sh\"\nrun = \"sh {dir}/{source}\"\n";
    for (settings, verdict) in [("", "AC"), ("[languages.python]\nfallback = \"\"\n", "RE")] {
        site.write("banrye.toml", format!("{shell}{settings}"));
        site.grade(&[])
            .gives("1000.py", verdict)
            .gives("sum.py", "RE");
    }
}

#[test]
fn a_fallback_that_cannot_be_had_is_said() {
    needs!("python3");
    course("[languages.python]\nfallback = \"pypi\"\n")
        .run(&["list"])
        .exits(2)
        .says(&["banrye.toml", "`pypi`", "(pypy)"]);
    let site = course(&format!(
        "{FALLBACK}[languages.pypy]\nneeds = \"no-such-tool\"\n"
    ));
    site.write("submissions/ant/sum.py", program("deep()"));
    site.grade(&[])
        .gives("sum.py", "RE")
        .says(&["`no-such-tool` is not installed"]);
}
