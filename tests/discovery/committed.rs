//! What members commit beside their solutions.

use super::tree::{C, JAVA, PYTHON, add, column, expect, list, study};
use crate::needs;
use crate::support::{SUM, Site};

fn check(rows: &[(&str, &str, &str)]) {
    let site = study(&[]);
    rows.iter()
        .for_each(|(path, text, _)| _ = site.write(path, text));
    expect(
        &list(&site, &[]),
        "language",
        &rows
            .iter()
            .map(|(path, _, wanted)| (*path, *wanted))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn an_ignored_or_built_folder_is_one_skipped_entry() {
    let site = study(&[
        "ant/1238.py",
        "ant/draft/1260.py",
        "ant/out/a/1260.java",
        "ant/src/bin/1260.c",
        "bee/1238.py",
    ]);
    add(
        &site,
        &[
            "ant/1238_old.py",
            "bee/1238_old.py",
            "bee/.idea/a.xml",
            "bee/a.iml",
            "bee/bin/A.class",
        ],
    );
    site.write(".gitignore", "draft/\r\n*_old.py\r\n");
    site.write("bee/.gitignore", "!1238_old.py\n");
    site.write("../.gitignore", "*.py\n");
    let rows = [
        ("ant/1238.py", "1238"),
        ("ant/1238_old.py", "ignored"),
        ("ant/draft", "ignored"),
        ("ant/draft/1260.py", "unlisted"),
        ("ant/out", "build_output"),
        ("ant/src/bin/1260.c", "1260"),
        ("bee/1238_old.py", "1238"),
        ("bee/.idea", "build_output"),
        ("bee/a.iml", "build_output"),
        ("bee/bin", "build_output"),
        ("bee/.gitignore", "hidden"),
    ];
    expect(&list(&site, &[]), "problem", &rows);
    expect(&list(&site, &["ant"]), "problem", &rows[..6]);
}

#[test]
fn a_parents_rules_never_hide_what_was_named() {
    let site = study(&["inbox/ant/1238.py"]);
    for rule in ["inbox", "/inbox/*", "inbox/**", "*"] {
        site.write(".gitignore", rule);
        for named in ["inbox", "inbox/ant", "inbox/ant/1238.py"] {
            expect(
                &list(&site, &[named]),
                "problem",
                &[("inbox/ant/1238.py", "1238")],
            );
        }
    }
}

#[test]
fn an_executable_is_graded_when_named_or_handed_in_without_its_source() {
    check(&[
        ("submissions/ant/1238", SUM, "executable"),
        ("submissions/ant/1260", "\x7fELF", "build_output"),
        ("submissions/ant/1260.out", "\x7fELF", "build_output"),
        ("submissions/ant/1260.c", C, "c"),
    ]);
    let site = study(&[]);
    site.write("ant/1238", "\x7fELF");
    expect(
        &list(&site, &[]),
        "language",
        &[("ant/1238", "build_output")],
    );
    expect(
        &list(&site, &["ant/1238"]),
        "language",
        &[("ant/1238", "executable")],
    );
}

#[test]
fn what_is_no_whole_program_is_skipped_but_a_broken_one_is_graded() {
    check(&[
        ("a/1238.py", " \n", "empty"),
        ("a/1238.c", "// later\n/* int main() {} */", "empty"),
        (
            "b/1238.py",
            "import sys\nM = 7\ndef solution(n):\n    return n\n",
            "no_entry_point",
        ),
        (
            "b/1238_2.py",
            "def solution(n):\n    return n\nprint(solution(3))\n",
            "no_entry_point",
        ),
        (
            "b/1238.java",
            "class Solution { int solution(int n) { return n; } } // main()",
            "no_entry_point",
        ),
        (
            "b/1238.cpp",
            "int solution(int n) { return n; }",
            "no_entry_point",
        ),
        (
            "b/1238.js",
            "function solution(n) { return n; }",
            "no_entry_point",
        ),
        (
            "c/1238.py",
            "def solution():\n    print(input())\nsolution()\n",
            "python",
        ),
        ("c/1238_2.py", "def broken(:\n", "python"),
        (
            "c/1238_3.py",
            "def solution():\n    print(input())\n",
            "python",
        ),
        (
            "c/1238.c",
            "int start() { int a; scanf(\"%d\", &a); printf(\"%d\", a); }",
            "c",
        ),
        ("c/1238.cpp", "int f() { return", "cpp"),
        ("c/1238.rs", "not a program", "rust"),
    ]);
}

#[test]
fn a_mangled_ending_is_read_from_the_content() {
    check(&[
        ("ant/BOJ_1238", JAVA, "java"),
        ("ant/1238,java", JAVA, "java"),
        ("ant/1238.java_미구현", JAVA, "java"),
        ("ant/1238. 파티", PYTHON, "python"),
        ("ant/1260", C, "c"),
        ("ant/1926", "Remember to solve this.", "not_source"),
        ("ant/1238.md", JAVA, "not_source"),
    ]);
}

#[test]
fn a_skipped_helper_is_still_there_for_its_user_in_a_crowded_folder() {
    needs!("python3");
    let site = Site::with_sum();
    site.write(
        "1000/main.py",
        "from reader import numbers\nprint(sum(numbers))\n",
    );
    site.write(
        "1000/reader.py",
        "import parts\nnumbers = list(map(int, parts.of(input())))\n",
    );
    site.write("1000/parts.py", "def of(line):\n    return line.split()\n");
    (0..40).for_each(|count| {
        _ = site.write(&format!("1000/unused{count}.py"), "def f():\n    pass\n")
    });
    let run = site.grade(&[]).exits(0).gives("main.py", "AC");
    assert_eq!(run.item("skipped", "reader.py")["code"], "no_entry_point");
}

#[test]
fn a_named_folder_is_claimed_only_where_no_path_names_a_problem() {
    let site = study(&[
        "inbox/ant/Main.java",
        "inbox/bee/20231234.py",
        "mixed/1238.py",
        "mixed/scratch.py",
    ]);
    site.write("inbox/ant/Pair.java", "class Pair { int a; }");
    let rows = [
        ("inbox/ant/Main.java", "1260"),
        ("inbox/bee/20231234.py", "1260"),
        ("inbox/ant/Pair.java", "no_entry_point"),
    ];
    expect(&list(&site, &["inbox", "-p", "1260"]), "problem", &rows);
    let mixed = column(&list(&site, &["mixed", "-p", "1260"]), "problem");
    assert_eq!(
        Vec::from_iter(mixed),
        [("mixed/scratch.py".to_owned(), "unknown_problem".to_owned())]
    );
}
