//! Files that lie together and do not belong together.

use super::fixture::{PYTHON, course, put, rows, verdicts};
use crate::needs;
use crate::support::zip;

#[test]
fn no_members_file_reaches_anothers_build() {
    needs!("gcc", "python3");
    let site = course();
    let main = "#include <stdio.h>\nint add(int, int);\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
    let files = [
        ("ant/sum/main.c", main),
        ("ant/sum/add.c", "int add(int a, int b) { return a + b; }\n"),
        ("bee/sum/main.c", main),
        (
            "cat/sum/main.c",
            &format!("#include \"../../ant/sum/add.c\"\n{main}"),
        ),
        ("dog/sum.py", PYTHON),
        ("eel/sum.py", "import dog.sum\n"),
    ];
    put(&site, "submissions", &files);
    site.write("class.zip", zip(&files));
    let expected = ["ant AC", "bee CE", "cat CE", "dog AC", "eel RE"];
    assert_eq!(verdicts(&site.grade(&[])), expected);
    assert_eq!(verdicts(&site.grade(&["class.zip"])), expected);
    site.grade(&["submissions/cat/sum/main.c"])
        .gives("main.c", "CE");
    site.grade(&["submissions/eel/sum.py"])
        .gives("sum.py", "RE");
}

#[test]
fn a_folder_of_solutions_is_many_submissions_that_keep_the_library() {
    needs!("python3");
    let site = course();
    site.test("twice", "1", "2\n", "4\n");
    let files = [
        (
            "sum.py",
            "import heapq\nprint(sum(heapq.nlargest(2, map(int, input().split()))))\n",
        ),
        ("sum_2.py", PYTHON),
        ("twice.py", "import sum_2\n"),
        ("heapq.py", "def mine():\n    pass\n"),
    ];
    put(&site, "submissions/ant", &files);
    let run = site
        .grade(&[])
        .gives("ant/sum.py", "AC")
        .gives("sum_2.py", "AC")
        .gives("twice.py", "WA");
    assert_eq!(
        rows(&run, "skipped", &["path", "part_of"]),
        ["submissions/ant/heapq.py -"]
    );
}

#[test]
fn a_main_that_names_no_problem_has_that_of_its_part() {
    needs!("python3");
    let site = course();
    put(
        &site,
        "submissions/ant",
        &[
            ("main.py", "from sum import total\nprint(total(input()))\n"),
            (
                "sum.py",
                "def total(line):\n    return eval(line.replace(' ', '+'))\n",
            ),
        ],
    );
    let run = site.grade(&[]).exits(0);
    assert_eq!(
        rows(&run, "results", &["path", "problem"]),
        ["submissions/ant/main.py sum"]
    );
    assert_eq!(
        run.item("skipped", "sum.py")["part_of"],
        "submissions/ant/main.py"
    );
}

#[test]
fn a_compile_error_in_a_part_names_that_part_and_its_line() {
    needs!("gcc", "javac");
    let site = course();
    put(
        &site,
        "submissions/ant/sum",
        &[
            ("hw.c", "int f(void);\nint main(void) { return f(); }\n"),
            ("domain.c", "\nint f(void) { return x; }\n"),
        ],
    );
    let used = "class Unused {\n  Missing part;\n}\nclass Used {\n  int x = y;\n}\n";
    put(
        &site,
        "submissions/bee/sum",
        &[
            (
                "Main.java",
                "class Main { public static void main(String[] s) { new Used(); } }",
            ),
            ("Two.java", used),
        ],
    );
    let run = site
        .grade(&[])
        .gives("hw.c", "CE")
        .gives("Main.java", "CE")
        .says(&["domain.c:2", "Two.java:5"]);
    assert!(
        !run.result("Main.java")["compiler_output"]
            .to_string()
            .contains("Missing")
    );
}
