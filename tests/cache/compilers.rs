//! Sharing a compiler changes no program.

use std::collections::BTreeSet;

use crate::support::Site;
use crate::{needs, needs_full_matrix};

/// The content of every built file with this ending.
fn built(site: &Site, ending: &str) -> BTreeSet<Vec<u8>> {
    let files = walkdir::WalkDir::new(site.cache.join("builds"))
        .into_iter()
        .map(|file| file.unwrap().into_path());
    files
        .filter(|path| path.to_str().unwrap().ends_with(ending))
        .map(|path| std::fs::read(path).unwrap())
        .collect()
}

#[test]
fn java_sources_in_one_compiler_stay_apart_and_get_the_same_classes() {
    needs!("javac", "java");
    let main = |body: &str| {
        format!(
            "class Main {{ public static void main(String[] a) {{ System.out.println({body}); }} }}\n"
        )
    };
    let classes = |settings: &str| {
        let site = Site::new();
        site.test("1000", "1", "\n", "한글\n");
        site.write("banrye.toml", settings);
        site.write(
            "submissions/ant/1000.java",
            main("Word.it") + "class Word { static String it = \"한글\"; }",
        );
        site.write("submissions/bee/1000.java", main("Word.it"));
        site.write(
            "submissions/moth/1000.java",
            format!("package a.b; {}", main("2")),
        );
        site.grade(&["-j", "1"])
            .gives("ant/1000.java", "AC")
            .gives("bee/1000.java", "CE")
            .gives("moth/1000.java", "WA");
        built(&site, ".class")
    };
    assert_eq!(classes(""), classes("[languages.java]\nbatch = false\n"));
}

#[test]
fn a_precompiled_header_gives_the_same_program() {
    needs!("g++");
    let source = |number: usize| {
        format!(
            "// {number}\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() {{ std::cout << std::gcd(6, 9); }}\n"
        )
    };
    let grade = |count: usize| {
        let site = Site::new();
        site.test("1000", "1", "\n", "3\n");
        (0..count).for_each(|number| {
            _ = site.write(&format!("submissions/m{number}/1000.cpp"), source(number))
        });
        site.grade(&["-j", "1"]).exits(0);
        (built(&site, ".gch").len(), built(&site, "/main"))
    };
    let (alone, shared) = (grade(1), grade(5));
    assert_eq!((alone.0, shared.0), (0, 1));
    assert!(alone.1 == shared.1, "the programs differ");
}

#[test]
fn a_catalogues_first_problem_precompiles_testlib_for_the_next_and_a_changed_copy_is_not_served_by_it()
 {
    needs!("g++", "python3");
    let site = Site::new();
    for (id, number) in [(1000, 1), (1001, 1), (1002, 2)] {
        let file = |name: &str, content: &str| {
            site.write(&format!("../catalogue/boj/{id}/{name}"), content)
        };
        file(
            "testlib.h",
            &format!("#include <cstdio>\nint number() {{ return {number}; }}\n"),
        );
        file(
            "generator.cpp",
            &format!(
                "#include \"testlib.h\"\nint main() {{ printf(\"%d {id}\\n\", number()); }}\n"
            ),
        );
        file("correct.py", "print(sum(map(int, input().split())))");
        site.write(
            &format!("{id}.sh"),
            format!("#!/bin/sh\necho {}\n", id + number),
        );
        site.grade(&[&format!("{id}.sh"), "--problems", "../catalogue"])
            .gives(".sh", "AC");
        assert_eq!(built(&site, "testlib.h.gch").len(), number);
    }
}

#[test]
fn go_builds_share_the_standard_library_and_cannot_write_to_it() {
    needs_full_matrix!();
    needs!("go");
    let site = Site::with_sum();
    let sum = "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n";
    site.write("submissions/ant/1000.go", sum);
    site.write("submissions/bee/1000.go", sum.replace("a + b", "a + c"));
    if site
        .grade(&[])
        .gives("ant/1000.go", "AC")
        .gives("bee/1000.go", "CE")
        .json()["sandbox"]
        == "none"
    {
        return crate::support::skip("there is no sandbox");
    }
    let library = built(&site, "-d");
    // Go starts each of its tools through this, which tries to spoil the library, and refuses to compile it again.
    let wrapper = r#"for file in $GOCACHE/*/*-d; do test -L $file && (echo spoiled > $file) 2> /dev/null; done;
        case "$*" in *-p?fmt?*) exit 1;; esac; exec "$@""#;
    let build = [
        "go",
        "build",
        "-toolexec",
        &format!("sh -c '{wrapper}' sh"),
        "-o",
        "main",
        "{sources}",
    ];
    site.write(
        "banrye.toml",
        format!("[languages.go]\nbuild = {}\n", serde_json::json!(build)),
    );
    site.grade(&["-m", "ant"]).gives("ant/1000.go", "AC");
    assert!(!library.is_empty() && built(&site, "-d") == library);
}
