//! Rules on the source, and assignments that give all or nothing.

use super::fixture::{DUE, ECHO, course, exception, scores};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};

const SETTINGS: &str = "problems/1000-sum/problem.toml";
const WITH_LOOP: &str = "total = 0\nfor word in input().split():\n    total += int(word)\n";

#[test]
fn a_forbidden_or_missing_word_is_a_compile_error_with_its_line() {
    needs!("python3");
    let site = Site::with_sum();
    site.write(
        SETTINGS,
        "forbid = ['sum()', 'eval']\nrequire = 'for|while'\n",
    );
    for (path, source) in [
        (
            "ant/1000.py",
            format!("# no sum here\n{WITH_LOOP}print(total, end='sum'[3:])"),
        ),
        (
            "bee/1000.py",
            format!("{WITH_LOOP}print(f'{{sum([total])}}')"),
        ),
        (
            "cat/1000.py",
            "a, b = input().split()  # for\nprint(int(a) + int(b))".to_owned(),
        ),
        (
            "dog/1000/main.py",
            format!("from tool import same\n{WITH_LOOP}print(same(total))"),
        ),
        (
            "dog/1000/tool.py",
            "\ndef same(x): return eval(str(x))".to_owned(),
        ),
    ] {
        site.write(&format!("submissions/{path}"), source);
    }
    let run = site.grade(&[]).exits(1).gives("ant/1000.py", "AC");
    for (path, line, message) in [
        (
            "bee/1000.py",
            Some(4),
            "1000.py:4: this problem forbids `sum`",
        ),
        ("cat/1000.py", None, "requires one of `for`, `while`"),
        ("main.py", None, "tool.py:2: this problem forbids `eval`"),
    ] {
        let result = run.result(path);
        assert_eq!(result["verdict"], "CE");
        assert_eq!(result["line"].as_u64(), line);
        assert!(
            result["message"].as_str().unwrap().contains(message),
            "{result}"
        );
    }
    site.run(&["run", "submissions/bee/1000.py"])
        .exits(1)
        .says(&["forbids `sum`"]);

    // A cached pass does not outlast a new rule.
    site.write(SETTINGS, "forbid = ['total']\n");
    site.grade(&[]).gives("ant/1000.py", "CE");
}

#[test]
fn the_rules_spare_the_problems_own_files() {
    needs!("python3");
    let site = Site::with_sum();
    let driver = "from solution import add\nprint(add(*sorted(map(int, input().split()))))\n";
    site.write(SETTINGS, "forbid = ['sorted']\n");
    site.write("problems/1000-sum/include/python/main.py", driver);
    site.write(
        "problems/1000-sum/reference.py",
        "def add(a, b):\n    return sum(sorted([a, b]))\n",
    );
    site.write(
        "submissions/ant/1000/solution.py",
        "def add(a, b):\n    return a + b\n",
    );
    site.write("submissions/ant/1000/main.py", driver);
    site.grade(&[]).exits(0);
    site.run(&["verify"]).exits(0);

    // An edited copy of the driver is replaced too, while a solution that only has its name is not.
    site.write("submissions/ant/1000/main.py", format!("{driver}print()\n"));
    site.write(
        "submissions/bee/1000/main.py",
        "def add(a, b):\n    return sum(sorted([a, b]))\n",
    );
    let run = site.grade(&[]).gives("bee/1000/main.py", "CE");
    assert_eq!(run.json()["results"][0]["verdict"], "AC");
}

#[test]
fn a_program_with_no_source_neither_passes_the_rules_nor_fails_them() {
    let site = course("");
    site.write("problems/echo/problem.toml", "forbid = ['sed']\n");
    site.write("submissions/ant/echo", std::fs::read("/bin/cat").unwrap());
    site.write("submissions/bee/echo.sh", "#!/bin/sh\nsed -n p\n");
    let run = site.grade(&["-a", "week1", "submissions/ant/echo", "submissions/bee"]);
    assert_eq!(scores(&run), ["ant none 0", "bee 0 0"]);
    run.says(&["no source to read"]);
}

#[test]
fn a_rule_that_could_match_nothing_is_an_error() {
    let site = Site::with_sum();
    for (settings, cause) in [
        ("forbid = 'sorted, heapq'", "is not one name"),
        ("require = ['for or while']", "for|while"),
        ("forbid = ['']", "is not one name"),
        (
            "forbid = ['for']\nrequire = ['for']",
            "both forbidden and required",
        ),
    ] {
        site.write(SETTINGS, settings);
        site.run(&["show", "1000"])
            .exits(2)
            .says(&["problem.toml", cause]);
    }
}

#[test]
fn all_or_nothing_gives_a_problem_no_part_of_its_score() {
    let late = exception("cat", "handed_in = 2026-03-10T09:00:00+09:00");
    for (scoring, expected) in [
        ("partial", ["ant 100 0", "bee 60 0", "cat 54 1"]),
        ("all-or-nothing", ["ant 100 0", "bee 40 0", "cat 54 1"]),
    ] {
        let site = course(&format!("scoring = '{scoring}'\n{DUE}{late}"));
        for (path, program) in [
            ("ant/1000", SUM),
            ("ant/echo", ECHO),
            ("bee/1000", DIFFERENCE),
            ("bee/echo", ECHO),
            ("cat/1000", SUM),
        ] {
            site.write(&format!("submissions/{path}.sh"), program);
        }
        let run = site.grade(&["-a", "week1"]);
        assert_eq!(scores(&run), expected);

        site.write("saved.json", &run.stdout);
        assert_eq!(
            scores(&site.run(&["merge", "saved.json", "--json", "-"])),
            expected
        );
    }
}
