//! Each row of `hints.toml` has a program that gets it, and a similar failing one that does not (H11, H12).

use std::collections::BTreeSet;

use super::notes;
use crate::needs;
use crate::support::{PROJECT, Site};

/// A hint's reason, a file's ending, the source that gets the hint, and the one that gets none.
const CASES: [(&str, &str, &str, &str); 12] = [
    (
        "void_main",
        "c",
        "#include <stdio.h>\nvoid main() { printf(\"3\\n\"); }",
        "// void main()\nint main() { return 1; }",
    ),
    (
        "void_main_in_cpp",
        "cpp",
        "void main() {}",
        "int main() { void x; }",
    ),
    (
        "visual_studio_function",
        "c",
        "int main() { int a; scanf_s(\"%d\", &a); }",
        "#define scanf_s scanf\nint main() { int a; scanf_s(\"%d\", &b); }",
    ),
    (
        "windows_header",
        "cpp",
        "#include \"stdafx.h\"\nint main() {}",
        "#include \"mine.h\"\n// conio.h\nint main() {}",
    ),
    (
        "needs_boost",
        "cpp",
        "#include <boost/no_such_library.hpp>\nint main() {}",
        "int main() { boost(); }",
    ),
    (
        "python_package_missing",
        "py",
        "import no_such_package",
        "from os import no_such_name",
    ),
    (
        "node_package_missing",
        "js",
        "require('no-such-package');",
        "require('./no-such-file');",
    ),
    (
        "recursion_limit",
        "py",
        "def f(n):\n    return n and f(n - 1)\nprint(f(9000))",
        "import sys\nsys.setrecursionlimit(2000)\ndef f():\n    f()\nf()",
    ),
    (
        "waits_for_enter",
        "py",
        "input()\nprint(3)\ninput('Press Enter to exit')",
        "input()\nb = input()",
    ),
    (
        "thread_threw",
        "py",
        "import threading\nthreading.Thread(target=lambda: [][3]).start()",
        "import threading\nthreading.Thread(target=print).start()",
    ),
    (
        "thread_threw",
        "java",
        "class Main { public static void main(String[] a) { new Thread(() -> System.out.println(a[3])).start(); } }",
        "class Main { public static void main(String[] a) { new Exception().printStackTrace(); } }",
    ),
    (
        "prints_a_prompt",
        "py",
        "print(sum(map(int, input('Two numbers: ').split())))",
        "# Two numbers:\nprint(input('')[::-1])",
    ),
];

#[test]
fn each_hint_fires_on_its_cause_and_spares_a_like_failure() {
    needs!("gcc", "g++", "python3", "node", "javac");
    let site = Site::with_sum();
    for (number, (_, ending, fires, spared)) in CASES.iter().enumerate() {
        site.write(&format!("submissions/fires{number}/1000.{ending}"), fires);
        site.write(&format!("submissions/spared{number}/1000.{ending}"), spared);
    }
    let run = site.grade(&[]);
    for (number, (reason, ending, ..)) in CASES.iter().enumerate() {
        let [fires, spared] = ["fires", "spared"]
            .map(|member| run.result(&format!("{member}{number}/1000.{ending}")));
        assert_eq!(notes(&fires), [*reason], "{fires:#}");
        assert!(
            notes(&spared).is_empty() && spared["verdict"] != "AC",
            "{spared:#}"
        );
    }
    run.says(&[
        "pip install --user",
        "virtual environment",
        "ended with IndexError",
        "ended with ArrayIndexOutOfBoundsException",
    ]);
}

#[test]
fn every_row_of_the_table_has_a_case() {
    let table: toml::Table = std::fs::read_to_string(format!("{PROJECT}/src/course/hints.toml"))
        .unwrap()
        .parse()
        .unwrap();
    let rows = table["hints"].as_array().unwrap();
    let reasons: BTreeSet<_> = rows
        .iter()
        .map(|row| row["reason"].as_str().unwrap())
        .collect();
    assert_eq!(
        (reasons, rows.len()),
        (CASES.iter().map(|case| case.0).collect(), CASES.len())
    );
}

#[test]
fn a_missing_return_is_named_and_a_crash_after_the_answer_is_no_second_program() {
    needs!("g++", "python3");
    let site = Site::new();
    site.test("1000", "1", "1 2\n", "3\n");
    site.write(
        "submissions/ant/1000.cpp",
        "#include <cstdio>\nint solve() { puts(\"3\"); }\nint main() { solve(); }\n",
    );
    site.write("submissions/bee/1000.py", "print(3)\n[][0]\n");
    site.write("submissions/cat/1000.py", "input()\nprint(3)\ninput()\n");
    let run = site.grade(&[]);
    assert!(
        run.result("1000.cpp")["message"]
            .to_string()
            .contains("value-returning function"),
        "{run}"
    );
    assert!(notes(&run.result("bee/1000.py")).is_empty());
    assert_eq!(notes(&run.result("cat/1000.py")), ["crashed_after_answer"]);
}
