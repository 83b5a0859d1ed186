//! Sources as members wrote them: any class name, encoding, line end and path.

use super::helpers::{assert_verdicts, cp949, one_sum, snapshot, windows_forms};
use crate::needs;
use crate::support::{SUM, Site};

const MAIN: &str = "public static void main(String[] args) { System.out.println(42); }";

#[test]
fn java_takes_any_class_name_and_package() {
    needs!("javac", "java");
    let site = one_sum("");
    let sources = [
        ("1000.java", format!("public class Solution {{ {MAIN} }}")),
        (
            "Main_1000_합.java",
            format!("package 일주차.풀이;\npublic class Main_1000_합 {{ {MAIN} }}"),
        ),
        (
            "week1/Sum1000.java",
            format!("package com.study.week1;\nclass Pair {{}}\nclass Sum1000 {{ {MAIN} }}"),
        ),
        (
            "1000 nested.java",
            format!("// public class Old {{\npublic class A {{ static class B {{ {MAIN} }} }}"),
        ),
        (
            "1000/Main.java",
            format!("public class Node {{}}\nclass Main {{ {MAIN} }}"),
        ),
    ];
    for (name, text) in &sources {
        site.write(&format!("submissions/ant/{name}"), text);
    }
    assert_verdicts(
        &site.grade(&[]),
        sources
            .iter()
            .map(|(name, _)| (format!("ant/{name}"), "AC")),
    );
}

/// Each form prints Hangul, with no locale set, and nothing in the course changes.
fn check_encodings(ending: &str, text: &str) {
    let site = Site::new();
    // 똠 is in CP949 but not in EUC-KR.
    site.test("1000", "1", "\n", "똠방 정답\n");
    let forms = windows_forms(text);
    for (form, bytes) in &forms {
        site.write(&format!("submissions/{form}/1000.{ending}"), bytes);
    }
    let before = snapshot(&site.root);
    assert_verdicts(
        &site.grade(&[]),
        forms
            .iter()
            .map(|(form, _)| (format!("{form}/1000.{ending}"), "AC")),
    );
    assert_eq!(snapshot(&site.root), before);
}

#[test]
fn c_is_read_in_any_encoding() {
    needs!("gcc");
    check_encodings(
        "c",
        "#include <stdio.h>\n// 풀이\n#define SAY \\\n puts\nint main(void) { SAY(\"똠방 정답\"); }\n",
    );
}

#[test]
fn cpp_is_read_in_any_encoding() {
    needs!("g++");
    check_encodings(
        "cpp",
        "#include <cstdio>\n// 풀이\nint main() { std::puts(\"똠방 정답\"); }\n",
    );
}

#[test]
fn java_is_read_in_any_encoding() {
    needs!("javac", "java");
    let text = "// 풀이\npublic class 풀이 {\npublic static void main(String[] a) { System.out.println(\"똠방 정답\"); } }\n";
    check_encodings("java", text);
}

#[test]
fn python_is_read_in_any_encoding() {
    needs!("python3");
    check_encodings(
        "py",
        "# -*- coding: cp949 -*-\n답 = '똠방 정답'\nprint(답)\n",
    );
}

#[test]
fn javascript_is_read_in_any_encoding() {
    needs!("node");
    check_encodings("js", "// 풀이\nconst 답 = '똠방 정답';\nconsole.log(답);\n");
}

#[test]
fn rust_is_read_in_any_encoding() {
    needs!("rustc");
    check_encodings(
        "rs",
        "// 풀이\nfn main() {\n    println!(\"똠방 정답\");\n}\n",
    );
}

#[test]
fn a_script_saved_on_windows_runs() {
    let site = one_sum("");
    site.write("submissions/ant/1000.sh", SUM.replace('\n', "\r\n"));
    site.write("submissions/bee/1000.sh", format!("\u{feff}{SUM}"));
    site.grade(&[])
        .exits(0)
        .gives("ant/1000.sh", "AC")
        .gives("bee/1000.sh", "AC");
}

#[test]
fn any_path_will_do() {
    needs!("python3", "gcc");
    let site = one_sum("");
    let long = format!("1000 {}", "긴".repeat(70));
    let stems = [
        "1000 with spaces",
        "[백준] 1000번 (합)",
        "-1000",
        "1000 'a' \"b\" $HOME;&",
        "1000 {dir}",
        "a/b/1000/c",
        &long,
    ];
    let mut paths = Vec::new();
    for (index, stem) in stems.iter().enumerate() {
        let c = format!("#include <stdio.h>\nint main(void) {{ puts(\"42\"); }} // {index}\n");
        for (ending, text) in [("py", format!("print(42) # {index}\n")), ("c", c)] {
            paths.push(format!("submissions/김 개미/{stem}.{ending}"));
            site.write(paths.last().unwrap(), text);
        }
    }
    assert_verdicts(&site.grade(&[]), paths.iter().map(|path| (path, "AC")));
}

#[test]
fn the_course_and_the_cache_may_lie_in_a_folder_with_hangul_and_spaces() {
    needs!("javac", "java", "python3");
    let outer = tempfile::Builder::new()
        .prefix("내 문서 (2)")
        .tempdir()
        .unwrap();
    let site = Site::under(outer.path());
    site.test("1000", "1", "\n", "42\n");
    site.write(
        "submissions/ant/1000.java",
        format!("class Main {{ {MAIN} }}"),
    );
    site.write("submissions/ant/1000.py", "print(42)\n");
    site.grade(&[])
        .gives("1000.java", "AC")
        .gives("1000.py", "AC");
}

#[test]
fn a_source_finds_its_own_modules_and_leaves_nothing_behind() {
    needs!("python3", "gcc");
    let site = one_sum("");
    site.write(
        "submissions/ant/1000.py",
        "import answers\nopen('log.txt', 'w').write('x')\nprint(answers.SUM)\n",
    );
    site.write("submissions/ant/answers.py", cp949("SUM = 42 # 합\n"));
    site.write(
        "submissions/bee/1000.c",
        "#include <stdio.h>\n#include \"sum.h\"\nint main(void) { puts(SUM); }\n",
    );
    site.write("submissions/bee/sum.h", "#define SUM \"42\"\n");
    let before = snapshot(&site.root);
    site.grade(&[]).gives("1000.py", "AC").gives("1000.c", "AC");
    assert_eq!(snapshot(&site.root), before);

    site.write("submissions/bee/sum.h", "#define SUM \"43\"\n");
    site.grade(&[]).gives("1000.c", "WA");
}
