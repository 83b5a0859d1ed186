//! A teacher's own driver, arguments and data files, in our own format.

use super::fixture::{course, put, verdicts};
use crate::needs;
use crate::support::Site;

#[test]
fn a_driver_wins_over_the_members_main_and_gets_all_their_units() {
    needs!("gcc");
    let site = course();
    let driver = "#include <stdio.h>\n#include \"sum.h\"\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", add(same(a), b)); }\n";
    put(
        &site,
        "problems/sum/include/c",
        &[
            ("main.c", driver),
            ("sum.h", "int add(int, int), same(int);\n"),
        ],
    );
    let (add, same, main) = (
        "int add(int a, int b) { return a + b; }\n",
        "int same(int a) { return a; }\n",
        "int main(void) { return 1; }\n",
    );
    put(
        &site,
        "submissions",
        &[
            ("ant/sum.c", &format!("#include \"sum.h\"\n{add}{same}")),
            ("bee/sum/add.c", add),
            ("bee/sum/same.c", same),
            ("bee/sum/main.c", main),
            ("bee/sum/sum.h", "broken"),
            ("cat/sum/main.c", &format!("{add}{same}{main}")),
            ("dog/sum/one.c", &format!("{add}{same}")),
            ("dog/sum/two.c", &format!("{}{same}", add.replace('+', "-"))),
        ],
    );
    let run = site.grade(&[]);
    assert_eq!(
        verdicts(&run),
        ["ant AC", "bee AC", "cat AC", "dog AC", "dog WA"],
        "{run}"
    );
    let named = [
        "bee/sum/add.c",
        "bee/sum/same.c",
        "bee/sum/main.c",
        "dog/sum/one.c",
        "dog/sum/two.c",
    ];
    let run = site.grade(
        &named
            .map(|name| format!("submissions/{name}"))
            .each_ref()
            .map(String::as_str),
    );
    assert_eq!(verdicts(&run), ["bee AC", "dog AC", "dog WA"], "{run}");
}

#[test]
fn a_driver_finds_the_members_file_under_any_name_and_a_crash_is_theirs() {
    needs!("python3", "javac");
    let site = course();
    site.write(
        "problems/sum/include/py/main.py",
        "from solution import add\nprint(add(*map(int, input().split())))\n",
    );
    let driver = "public class Main { public static void main(String[] s) { var in = new java.util.Scanner(System.in); System.out.println(new Adder().add(in.nextInt(), in.nextInt())); } }";
    site.write("problems/sum/include/java/Main.java", driver);
    let (python, java) = (
        "def add(a, b):\n    return a + b\n",
        "class Adder { int add(int a, int b) { return a + b; } }\n",
    );
    put(
        &site,
        "submissions",
        &[
            ("ant/sum_2.py", python),
            ("bee/sum/main.py", python),
            ("cat/sum.py", "\ndef add(a, b):\n    return a // 0\n"),
            ("dog/sum.java", &format!("package hw;\npublic {java}")),
            (
                "eel/sum/Main.java",
                &format!("{java}public class Main {{ public static void main(String[] s) {{}} }}"),
            ),
        ],
    );
    let run = site.grade(&[]);
    assert_eq!(
        verdicts(&run),
        ["ant AC", "bee AC", "cat RE", "dog AC", "eel AC"],
        "{run}"
    );
    assert_eq!(run.result("cat/sum.py")["line"], 3);
}

#[test]
fn a_driver_of_any_name_runs_whatever_else_the_members_files_hold() {
    needs!("python3", "javac", "gcc");
    for name in ["main", "grader"] {
        let site = course();
        let drivers = [
            (
                "python",
                "py",
                "from solution import add\nprint(add(*map(int, input().split())))\n",
            ),
            (
                "java",
                "java",
                "class Start { public static void main(String[] s) { var in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }",
            ),
            (
                "c",
                "c",
                "#include <stdio.h>\nint add(int, int);\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", add(a, b)); }",
            ),
        ];
        for (language, ending, text) in drivers {
            site.write(
                &format!("problems/sum/include/{language}/{name}.{ending}"),
                text,
            );
        }
        let own_run = "if __name__ == '__main__':\n    print(sum(map(int, input().split())))\n";
        put(
            &site,
            "submissions",
            &[
                (
                    "ant/sum.py",
                    &format!("def add(a, b):\n    return 0\n{own_run}"),
                ),
                (
                    "bee/sum.py",
                    "INF = float('inf')\ndef add(a, b):\n    return a + b\n",
                ),
                (
                    "cat/sum/main.py",
                    "import util\ndef add(a, b):\n    return util.same(a) + b\n",
                ),
                ("cat/sum/util.py", "def same(a):\n    return a\n"),
                ("dog/sum/main.py", "import calc\nprint(calc.add(1, 1))\n"),
                ("dog/sum/calc.py", "def add(a, b):\n    return a + b\n"),
                (
                    "eel/sum/main.c",
                    "int same(int);\nint add(int a, int b) { return same(a) + b; }\nint main() {}\n",
                ),
                ("eel/sum/util.c", "int same(int a) { return a; }\n"),
                (
                    "fox/sum/main.java",
                    "class Adder { static int add(int a, int b) { return Util.same(a) + b; }\npublic static void main(String[] s) { System.out.println(1); } }",
                ),
                (
                    "fox/sum/Util.java",
                    "class Util { static int same(int a) { return a; } }",
                ),
            ],
        );
        let run = site.grade(&[]);
        assert_eq!(
            verdicts(&run),
            ["ant WA", "bee AC", "cat AC", "dog AC", "eel AC", "fox AC"],
            "{run}"
        );
    }
}

#[test]
fn an_included_library_that_tries_itself_out_is_no_driver() {
    needs!("python3");
    let site = course();
    let library =
        "def add(a, b):\n    return a + b\nif __name__ == '__main__':\n    print(add(1, 1))\n";
    site.write("problems/sum/include/python/tools.py", library);
    site.write(
        "submissions/ant/sum.py",
        "import tools\nprint(tools.add(*map(int, input().split())))\n",
    );
    site.write(
        "submissions/bee/sum.py",
        "def add(a, b):\n    return a + b\nprint(add(*map(int, input().split())))\n",
    );
    assert_eq!(verdicts(&site.grade(&[])), ["ant AC", "bee AC"]);
}

#[test]
fn arguments_and_files_reach_the_program_and_a_failure_shows_them() {
    let site = Site::new().with_shared_cache();
    put(
        &site,
        "problems/cat",
        &[
            ("tests/sample/1.args", "\u{feff}'my data.txt' 2\r\n"),
            ("tests/sample/1.files/my data.txt", "first\nsecond\n"),
            ("tests/sample/1.files/input.txt", "no test\n"),
            ("tests/sample/1.ans", "second\nend\n"),
            ("tests/2.in", ""),
            ("tests/2.args", "end.txt 1"),
            ("tests/2.ans", "end\nend\n"),
            ("include/default/end.txt", "end\n"),
        ],
    );
    put(
        &site,
        "submissions",
        &[
            (
                "ant/cat.sh",
                "#!/bin/sh\nsed -n \"$2p\" \"$1\"; cat end.txt\n",
            ),
            ("bee/cat.sh", "#!/bin/sh\nsed -n 1p \"$1\"; cat end.txt\n"),
        ],
    );
    let run = site
        .grade(&["--html", "a.html", "--markdown", "a.md", "--junit", "a.xml"])
        .gives("ant/cat.sh", "AC")
        .gives("bee/cat.sh", "WA");
    assert_eq!(run.json()["warnings"], serde_json::json!([]));
    assert_eq!(
        run.result("bee/cat.sh")["failure"]["arguments"],
        serde_json::json!(["my data.txt", "2"])
    );
    for report in [
        site.run(&["grade"]).stdout,
        site.read("a.html"),
        site.read("a.md"),
        site.read("a.xml"),
    ] {
        assert!(
            ["'my data.txt' 2", "file my data.txt", "no test"]
                .iter()
                .all(|part| report.contains(part)),
            "{report}"
        );
    }
    site.write("problems/cat/tests/2.args", "'open");
    site.run(&["grade"]).exits(2).says(&["2.args", "quot"]);
}

#[test]
fn an_included_folder_of_no_language_is_warned_of() {
    let site = course();
    site.write("problems/sum/include/pyhton/main.py", "");
    site.run(&["verify"]).says(&["include/pyhton", "`python`"]);
}
