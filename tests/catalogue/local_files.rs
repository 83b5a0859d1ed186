//! Programs that open a file in place of standard input.

use super::fixture::assert_noted;
use crate::needs;
use crate::support::Site;

fn python(opening: &str) -> String {
    format!("import sys\n{opening}\nprint(sum(map(int, input().split())))\n")
}

/// Each source is accepted, with a note that names its path.
#[track_caller]
fn assert_given_input(ending: &str, sources: &[(&str, String)]) {
    let site = Site::with_sum();
    for (index, (_, source)) in sources.iter().enumerate() {
        site.write(&format!("submissions/m{index}/1000.{ending}"), source);
        site.write(&format!("submissions/m{index}/input.txt"), "100 100\n");
    }
    let mut run = site.grade(&[]);
    for (index, (path, _)) in sources.iter().enumerate() {
        let file = format!("m{index}/1000.{ending}");
        run = run.gives(&file, "AC");
        assert_noted(&run.result(&file), &format!("opens `{path}`"));
    }
    assert_eq!(site.read("submissions/m0/input.txt"), "100 100\n");
}

#[test]
fn python_gets_the_input_at_any_relative_path() {
    needs!("python3");
    let paths = [
        "input.txt",
        "./input.txt",
        "week1/data/in",
        "../input.txt",
        "../../a/../입력 1.txt",
    ];
    let mut sources: Vec<_> = paths
        .map(|path| (path, python(&format!("sys.stdin = open('{path}', 'r')"))))
        .into();
    sources.push((
        "in.txt",
        python("NAME = \"in.txt\"\nsys.stdin = open(NAME)"),
    ));
    sources.push((
        "input.txt",
        python("sys.stdin = open(file='input.txt', encoding='utf-8')  # 'w'"),
    ));
    assert_given_input("py", &sources);
}

#[test]
fn c_gets_the_input_through_freopen() {
    needs!("gcc");
    let source = r#"#include <stdio.h>
int main(void) { int a, b; freopen("input.txt", "r", stdin); scanf("%d %d", &a, &b); printf("%d\n", a + b); }"#;
    assert_given_input("c", &[("input.txt", source.to_owned())]);
}

#[test]
fn java_gets_the_input_through_a_file_stream() {
    needs!("javac");
    let source = r#"public class Main { public static void main(String[] a) throws Exception {
    System.setIn(new java.io.FileInputStream("src/input.txt"));
    var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }"#;
    assert_given_input("java", &[("src/input.txt", source.to_owned())]);
}

#[test]
fn a_path_that_cannot_be_served_gets_a_hint_and_a_comment_gets_nothing() {
    needs!("python3");
    let site = Site::with_sum();
    let hinted = [
        (
            "ant",
            "sys.stdin = open('/Users/ant/input.txt')",
            "RE",
            "absolute path",
        ),
        (
            "bee",
            r"sys.stdin = open('C:\\work\\input.txt')",
            "RE",
            "absolute path",
        ),
        (
            "moth",
            "sys.stdout = open('output.txt', 'w')",
            "WA",
            "only standard output",
        ),
    ];
    let plain = [
        ("fly", "# sys.stdin = open('input.txt')"),
        ("gnat", "sys.stdin = open('/dev/stdin')"),
        ("wasp", "input = sys.stdin.readline  # or open('input.txt')"),
    ];
    for (member, opening) in hinted
        .iter()
        .map(|(member, opening, ..)| (*member, *opening))
        .chain(plain)
    {
        site.write(&format!("submissions/{member}/1000.py"), python(opening));
    }
    let mut run = site.grade(&[]);
    for (member, _, verdict, hint) in hinted {
        run = run.gives(&format!("{member}/1000.py"), verdict);
        assert_noted(&run.result(&format!("{member}/1000.py")), hint);
    }
    for (member, _) in plain {
        let result = run.result(&format!("{member}/1000.py"));
        assert!(
            result["verdict"] == "AC" && result["notes"].is_null(),
            "{result:#}"
        );
    }
}
