//! A program in several files is one submission, however it is named on the command line (H1, H2, H9).

use super::fixture::{Files, course, put, rows, verdicts};
use crate::support::zip;
use crate::{needs, needs_full_matrix};

/// Asserts that each project, whose first file is its main one, is one accepted submission with no stray attempt,
/// whether the class, its folder, that file or all its files are named, or it comes in a zip.
#[track_caller]
fn accepts(projects: &[Files]) {
    let site = course();
    let mut packed = Vec::new();
    for (number, files) in projects.iter().enumerate() {
        put(&site, &format!("submissions/m{number}/sum"), files);
        packed.extend(files.iter().map(|(name, content)| {
            (
                format!("m{number}_{number}_assignsubmission_file/{name}"),
                *content,
            )
        }));
    }
    site.write("class.zip", zip(&packed));
    let all: Vec<_> = (0..projects.len())
        .map(|number| format!("m{number} AC"))
        .collect();
    for arguments in [&[][..], &["class.zip", "-p", "sum"]] {
        let run = site.grade(arguments);
        assert_eq!(verdicts(&run), all, "{run}");
        assert!(
            run.json()["skipped"]
                .as_array()
                .unwrap()
                .iter()
                .all(|file| file["handed_in"] == false),
            "{run}"
        );
    }
    for (number, files) in projects.iter().enumerate() {
        let main = format!("submissions/m{number}/sum/{}", files[0].0);
        let parts = site
            .run(&["list", "--json", "-"])
            .item("submissions", &main)["files"]
            .clone();
        let each = parts
            .as_array()
            .into_iter()
            .flatten()
            .map(|part| part.as_str().unwrap())
            .chain([main.as_str()]);
        for named in [
            vec![main.as_str()],
            vec![main.rsplit_once('/').unwrap().0],
            each.collect(),
        ] {
            let run = site.grade(&named).exits(0);
            assert_eq!(
                (
                    rows(&run, "results", &["path"]),
                    &run.result(&main)["files"]
                ),
                (vec![main.clone()], &parts)
            );
        }
    }
}

const C_MAIN: &str = "#include <stdio.h>\n#include \"add.h\"\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
const C_HEADER: &str = "int add(int a, int b);\n";
const C_UNIT: &str = "#include \"add.h\"\nint add(int a, int b) { return a + b; }\n";

#[test]
fn c_units_are_found_by_what_they_define() {
    needs!("gcc");
    let chained = "extern int zero;\nint add(int a, int b) { return a + b + zero; }\n";
    accepts(&[
        &[("main.c", C_MAIN), ("add.h", C_HEADER), ("add.c", C_UNIT)],
        &[
            ("src/main.c", C_MAIN),
            ("include/add.h", C_HEADER),
            ("src/add.c", C_UNIT),
            ("Makefile", "all:\n\tfalse\n"),
            ("sum", "\x7fELF"),
        ],
        &[
            ("hw.c", C_MAIN),
            ("Add.h", C_HEADER),
            ("impl.c", chained),
            ("lib/zero.c", "int zero = 0;\n"),
        ],
        &[
            ("main.c", C_MAIN),
            ("add.h", "#include \"add.c\"\n"),
            ("add.c", "int add(int a, int b) { return a + b; }\n"),
        ],
        &[
            ("main.c", C_MAIN),
            ("add.h", C_HEADER),
            ("add.c", C_UNIT),
            ("tests/test_add.c", "int main(void) { return add(0, 0); }\n"),
        ],
    ]);
}

#[test]
fn a_cmake_project_is_built_with_our_own_command() {
    needs!("g++");
    let main = "#include <cstdio>\n#include <ds/pair.hpp>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", ds::Pair(a, b).sum()); }\n";
    accepts(&[&[
        ("src/main.cpp", main),
        (
            "include/ds/pair.hpp",
            "#pragma once\nnamespace ds { class Pair { int a, b; public: Pair(int, int); int sum() const; }; }\n",
        ),
        (
            "src/ds/two.cc",
            "#include \"ds/pair.hpp\"\nds::Pair::Pair(int a, int b) : a(a), b(b) {}\nint ds::Pair::sum() const { return a + b; }\n",
        ),
        ("CMakeLists.txt", "message(FATAL_ERROR)\n"),
        ("cmake-build-debug/CMakeFiles/Id.cpp", "int main() {}\n"),
    ]]);
}

#[test]
fn java_packages_are_followed_and_a_projects_own_stack_wins() {
    needs!("javac");
    let main = |head: &str, sum: &str| {
        format!(
            "{head} import java.util.*; public class App {{ public static void main(String[] s) {{ Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt(); System.out.println({sum}); }} }}\n"
        )
    };
    let (adder, plus) = (
        "package edu.ds; public class Adder { public static int add(int a, int b) { return Plus.of(a, b); } }",
        "package edu.ds; class Plus { static int of(int a, int b) { return a + b; } }",
    );
    accepts(&[
        &[
            (
                "src/main/java/edu/app/App.java",
                &main("package edu.app; import edu.ds.Adder;", "Adder.add(a, b)"),
            ),
            ("src/main/java/edu/ds/Adder.java", adder),
            ("src/main/java/edu/ds/Plus.java", plus),
            ("build.gradle", "plugins { id 'application' }\n"),
            ("gradlew", "#!/bin/sh\nexit 1\n"),
        ],
        &[
            (
                "App.java",
                &main("import static edu.ds.Adder.*;", "add(a, b)"),
            ),
            ("Adder.java", adder),
            ("Plus.java", plus),
        ],
        &[
            ("App.java", &main("", "new Stack().total(a, b)")),
            (
                "Stack.java",
                "class Stack { int total(int a, int b) { return a + b; } public static void main(String[] s) { System.out.println(0); } }",
            ),
        ],
    ]);
}

#[test]
fn python_packages_are_imported_as_they_are_at_home() {
    needs!("python3");
    let (add, call) = (
        "def add(a, b):\n    return a + b\n",
        "\nif __name__ == '__main__':\n    print(add(*map(int, input().split())))\n",
    );
    accepts(&[
        &[
            ("main.py", &format!("from ds.adding import add{call}")),
            ("ds/__init__.py", ""),
            ("ds/adding.py", add),
        ],
        &[
            ("main.py", &format!("from ds import (\n    add,\n){call}")),
            ("ds/__init__.py", "from .inner import add\n"),
            ("ds/inner.py", add),
        ],
        &[
            ("app/__main__.py", &format!("from .adding import add{call}")),
            ("app/adding.py", add),
        ],
        &[
            ("src/run.py", &format!("from src.adding import add{call}")),
            ("src/adding.py", add),
            ("tests/test_add.py", "assert True\n"),
        ],
        &[
            ("hw.py", &format!("from queue import add{call}")),
            ("queue.py", add),
            ("venv/lib/python3/sum.py", "print(0)\n"),
        ],
        &[
            ("main.py", "import solver\nsolver.run()\n"),
            (
                "solver.py",
                "import sys\nsys.setrecursionlimit(2000)\ndef run():\n    print(sum(map(int, input().split())))\n",
            ),
        ],
    ]);
}

#[test]
fn node_modules_of_both_kinds_are_loaded() {
    needs!("node");
    let call = "console.log(add(...fs.readFileSync(0, 'utf8').split(' ').map(Number)));\n";
    accepts(&[
        &[
            (
                "index.js",
                &format!("const fs = require('fs'), add = require('./lib');\n{call}"),
            ),
            (
                "lib/index.js",
                "const { zero } = require('../data.json');\nmodule.exports = (a, b) => a + b + zero;\n",
            ),
            ("data.json", "{\"zero\": 0}"),
            ("node_modules/x/index.js", "console.log(0);\n"),
        ],
        &[
            (
                "main.js",
                &format!("import fs from 'fs';\nimport {{ add }} from './add.js';\n{call}"),
            ),
            ("add.js", "export const add = (a, b) => a + b;\n"),
        ],
    ]);
}

#[test]
fn typescript_is_compiled_with_its_modules_and_a_crash_has_its_line() {
    needs_full_matrix!();
    needs!("node", "tsc");
    let main = "import * as fs from 'fs';\nimport { add } from './add';\nconst [a, b]: number[] = fs.readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(add(a, b));\n";
    accepts(&[&[
        ("main.ts", main),
        (
            "add.ts",
            "export function add(a: number, b: number): number { return a + b; }\n",
        ),
    ]]);
    let site = course();
    site.write(
        "submissions/ant/sum.ts",
        "type A = number;\ninterface B {}\n\nthrow new RangeError('no');\n",
    );
    assert_eq!(
        site.grade(&[]).gives("sum.ts", "RE").result("sum.ts")["line"],
        4
    );
}

#[test]
fn a_csharp_project_is_built_from_all_its_classes() {
    needs_full_matrix!();
    needs!("dotnet");
    let add = "namespace Sums { public static class Adder { public static int Add(IEnumerable<int> all) => all.Sum(); } }\n";
    let line = "Console.WriteLine(Sums.Adder.Add(Console.ReadLine().Split().Select(int.Parse)));";
    accepts(&[
        &[
            ("Program.cs", line),
            ("Sums/Adder.cs", add),
            ("obj/Debug/Info.cs", "broken"),
        ],
        &[
            (
                "Hw.cs",
                &format!("using System;\nclass Hw {{ static void Main() {{ {line} }} }}\n"),
            ),
            ("Adder.cs", add),
        ],
    ]);
    let site = course();
    site.write(
        "submissions/ant/sum.cs",
        "class A { static void Main() {\nvar a = new int[1];\na[int.Parse(\"1\")] = 1; } }\n",
    );
    site.write(
        "submissions/bee/sum.cs",
        "class A { static void Main() {\nmissing(); } }\n",
    );
    site.grade(&[])
        .gives("ant/sum.cs", "RE")
        .gives("bee/sum.cs", "CE")
        .says(&["IndexOutOfRangeException"]);
}

#[test]
fn a_cargo_project_links_its_library_and_finds_nested_modules() {
    needs!("rustc");
    let main = "mod input;\nfn main() { println!(\"{}\", my_sum::add(input::numbers())); }\n";
    accepts(&[&[
        ("src/main.rs", main),
        (
            "src/input.rs",
            "pub fn numbers() -> Vec<i32> { std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|n| n.parse().unwrap()).collect() }\n",
        ),
        (
            "src/lib.rs",
            "mod maths;\npub use crate::maths::inner::add;\n",
        ),
        ("src/maths.rs", "pub mod inner;\nconst _: () = {};\n"),
        (
            "src/maths/inner.rs",
            "pub fn add(async: Vec<i32>) -> i32 { async.iter().sum() }\n",
        ),
        (
            "Cargo.toml",
            "[package]\nname = \"my-sum\"\nedition = \"2015\"\n",
        ),
        ("build.rs", "fn main() {}\n"),
    ]]);
}

#[test]
fn stress_and_the_cache_see_the_same_files() {
    needs!("python3");
    let site = course();
    let files = [
        (
            "main.py",
            "import a\nprint(a.f(*map(int, input().split())))\n",
        ),
        ("a.py", "from b import f\n"),
        ("b.py", "from operator import add as f\n"),
    ];
    put(&site, "submissions/ant/sum", &files);
    site.grade(&[]).exits(0);
    site.write(
        "submissions/ant/sum/b.py",
        "from operator import sub as f\n",
    );
    site.grade(&[]).gives("main.py", "WA");
    assert_eq!(
        site.run(&["stress", "submissions/ant/sum/main.py", "--json", "-"])
            .exits(1)
            .json()["verdict"],
        "WA"
    );
}

#[test]
fn other_standards_are_tried_before_a_source_is_refused() {
    needs!("gcc", "g++", "javac");
    let site = course();
    let (read, print) = (
        "int a, b; scanf(\"%d%d\", &a, &b);",
        "printf(\"%d\\n\", a + b);",
    );
    let sources = [
        ("c23/sum.c", format!("#include <stdio.h>\nint main(void) {{ {read} a += 1'0 - 10; {print} }}\n")),
        ("old/sum.c", format!("main() {{ char s[9]; int a, b; gets(s); sscanf(s, \"%d%d\", &a, &b); {print} }}\n")),
        ("cpp23/sum.cpp", format!("#include <cstdio>\n#include <string>\nint main() {{ {read} a *= std::string(\"a\").contains('a'); {print} }}\n")),
        ("gets/sum.cpp", format!("#include <cstdio>\nint main() {{ char s[9]; int a, b; gets(s); sscanf(s, \"%d%d\", &a, &b); {print} }}\n")),
        ("heir/sum.java", "abstract class Base { public static void main(String[] s) throws Exception { var in = new java.util.Scanner(System.in); \
            System.out.println(((Base) Class.forName(System.getProperty(\"sun.java.command\")).getConstructor().newInstance()).of(in.nextInt(), in.nextInt())); } \
            abstract int of(int a, int b); }\npublic class Main extends Base { int of(int a, int b) { return a + b; } }\n".to_owned()),
    ];
    sources
        .iter()
        .for_each(|(name, text)| _ = site.write(&format!("submissions/{name}"), text));
    assert_eq!(
        verdicts(&site.grade(&[])),
        ["c23 AC", "cpp23 AC", "gets AC", "heir AC", "old AC"]
    );
}

#[test]
fn a_part_is_found_though_it_tries_itself_out_or_is_named_indirectly() {
    needs!("gcc", "python3", "javac", "node");
    let (add, read) = (
        "def add(a, b):\n    return a + b\n",
        "(*map(int, input().split())))\n",
    );
    let sum = "console.log(add(require('fs').readFileSync(0, 'utf8').split(' ').map(Number)));\n";
    let js = "module.exports = ([a, b]) => a + b;\n";
    let java = "public static void main(String[] s) { var in = new java.util.Scanner(System.in); System.out.println";
    let projects: &[Files] = &[
        &[
            ("main.c", C_MAIN),
            ("add.h", C_HEADER),
            (
                "add.c",
                &format!("{C_UNIT}#ifdef TEST\nint main() {{}}\n#endif\n"),
            ),
        ],
        &[
            ("main.py", &format!("import queue\nprint(queue.add{read}")),
            (
                "queue.py",
                &format!("{add}if __name__ == '__main__':\n    print(input())\n"),
            ),
        ],
        &[
            (
                "main.py",
                &format!("from pkg import *\nprint(calc.add{read}"),
            ),
            ("pkg/__init__.py", "__all__ = ['calc']\n"),
            ("pkg/calc.py", add),
        ],
        &[
            (
                "main.py",
                &format!("import importlib\nprint(importlib.import_module('calc').add{read}"),
            ),
            ("calc.py", add),
        ],
        &[
            (
                "main.js",
                &format!("const add = require(__dirname + '/calc.js');\n{sum}"),
            ),
            ("calc.js", js),
        ],
        &[
            (
                "main.js",
                &format!("const add = require('./calc'), word = /import data/;\n{sum}"),
            ),
            ("calc.js", js),
        ],
        &[
            (
                "Main.java",
                &format!("class Main {{ {java}(out.Adder.add(in.nextInt(), in.nextInt())); }} }}"),
            ),
            (
                "out/Adder.java",
                "package out;\npublic class Adder { public static int add(int a, int b) { return a + b; } }",
            ),
        ],
    ];
    accepts(projects);
    let site = course();
    site.write(
        "submissions/ant/sum/Main.java",
        format!("class Main {{ {java}(new Stack().n + in.nextInt() + in.nextInt()); }} }}"),
    );
    site.write(
        "submissions/ant/sum/Stack.java",
        format!("class Stack {{ int n; {java}(in.next()); }} }}"),
    );
    site.grade(&[]).gives("Main.java", "AC");
}
