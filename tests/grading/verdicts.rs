//! Each verdict in each language. The programs that pass recurse deeply on the way.

use std::process::Command;

use super::helpers::{assert_verdicts, one_sum, script};
use crate::support::{self, SUM, Site};
use crate::{needs, needs_full_matrix};

/// A program with `BODY` on its own line, and a body for each verdict. `a` and `b` have been read.
/// Those that misbehave stop by themselves: at 4 MiB of output, 512 MiB of memory or 20 s.
struct Programs<'a> {
    language: &'a str,
    ending: &'a str,
    frame: &'a str,
    bodies: &'a [(&'a str, &'a str)],
    /// What the message for `RE` names.
    crash: &'a str,
}

fn check(programs: &Programs) {
    let site =
        one_sum("time_limit = 15\nmemory_limit = 192\noutput_limit = 1\nlanguage_bonus = false\n");
    // On a busy machine, Go's standard library alone can take minutes to build.
    site.write(
        "banrye.toml",
        format!("languages.{}.build_time = 900", programs.language),
    );
    site.test("2000-hurry", "1", "20 22\n", "42\n");
    site.write(
        "problems/2000-hurry/problem.toml",
        "time_limit = 0.3\nlanguage_bonus = false\n",
    );
    let path = |verdict: &str| {
        format!(
            "submissions/{verdict}/{}.{}",
            if verdict == "TLE" { 2000 } else { 1000 },
            programs.ending
        )
    };
    for (verdict, body) in programs.bodies {
        site.write(&path(verdict), programs.frame.replace("BODY", body));
    }

    let run = site.grade(&["--language", programs.language]);
    assert_verdicts(
        &run,
        programs
            .bodies
            .iter()
            .map(|&(verdict, _)| (path(verdict), verdict)),
    );
    let run = run.exits(1);
    assert_eq!(run.result(&path("AC"))["language"], programs.language);

    let line = programs
        .frame
        .lines()
        .position(|line| line.contains("BODY"))
        .unwrap()
        + 1;
    let crashed = run.result(&path("RE"));
    let message = crashed["message"].as_str().unwrap();
    assert!(message.contains(programs.crash), "{crashed:#}");
    assert!(message.contains(&format!("line {line}")), "{crashed:#}");
    let rejected = run.result(&path("CE"));
    assert_eq!(rejected["line"], line, "{rejected:#}");
    let own_name = format!("1000.{}", programs.ending);
    assert!(
        rejected["compiler_output"]
            .as_str()
            .unwrap()
            .contains(&own_name),
        "{rejected:#}"
    );
}

#[test]
fn c_gets_every_verdict() {
    needs!("gcc");
    check(&Programs {
        language: "c",
        ending: "c",
        frame: r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int deep(int n) { volatile char pad[64]; pad[0] = 0; int below = n ? deep(n - 1) : 0; return below + pad[0]; }
int main(void) { int a, b; scanf("%d %d", &a, &b);
BODY
return 0; }
"#,
        bodies: &[
            ("AC", r#"printf("%d\n", a + b + deep(500000));"#),
            ("WA", r#"printf("%d\n", a - b);"#),
            ("PE", r#"printf(" %d\n", a + b);"#),
            ("TLE", "while (clock() < 20 * CLOCKS_PER_SEC) {}"),
            (
                "MLE",
                "volatile char *p = malloc(1 << 29); for (int i = 0; i < 1 << 29; i += 4096) p[i] = 1;",
            ),
            (
                "OLE",
                r#"for (int i = 0; i < 4096; i++) printf("%1024d", i);"#,
            ),
            ("RE", "*(volatile int *)(long)a = b;"),
            ("CE", "a = undeclared;"),
        ],
        crash: "segmentation fault",
    });
}

#[test]
fn cpp_gets_every_verdict() {
    needs!("g++");
    check(&Programs {
        language: "cpp",
        ending: "cpp",
        frame: r#"#include <cstdio>
#include <ctime>
#include <vector>
int deep(int n) { volatile char pad[64]; pad[0] = 0; int below = n ? deep(n - 1) : 0; return below + pad[0]; }
int main() { int a, b; std::scanf("%d %d", &a, &b);
BODY
}
"#,
        bodies: &[
            ("AC", r#"std::printf("%d\n", a + b + deep(500000));"#),
            ("WA", r#"std::printf("%d\n", a - b);"#),
            ("PE", r#"std::printf(" %d\n", a + b);"#),
            ("TLE", "while (std::clock() < 20 * CLOCKS_PER_SEC) {}"),
            (
                "MLE",
                "std::vector<char> v(1 << 29, 'x'); v[a] = 0; std::puts(v.data());",
            ),
            (
                "OLE",
                r#"for (int i = 0; i < 4096; i++) std::printf("%1024d", i);"#,
            ),
            ("RE", "return std::vector<int>(1).at(a);"),
            ("CE", "a = undeclared;"),
        ],
        crash: "std::out_of_range",
    });
}

#[test]
fn java_gets_every_verdict() {
    needs!("javac", "java");
    check(&Programs {
        language: "java",
        ending: "java",
        frame: "public class Main {
static int deep(int n) { return n == 0 ? 0 : deep(n - 1) * n; }
public static void main(String[] args) {
java.util.Scanner in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt();
BODY
} }
",
        bodies: &[
            ("AC", "System.out.println(a + b + deep(500000));"),
            ("WA", "System.out.println(a - b);"),
            ("PE", r#"System.out.println(" " + (a + b));"#),
            (
                "TLE",
                "for (long start = System.nanoTime(); System.nanoTime() - start < 20e9;) {}",
            ),
            (
                "MLE",
                "byte[][] all = new byte[512][1 << 20]; System.out.println(all[a][b]);",
            ),
            (
                "OLE",
                "for (int i = 0; i < 4096; i++) System.out.print(new char[1024]);",
            ),
            ("RE", "System.out.println(args[a]);"),
            ("CE", "a = undeclared;"),
        ],
        crash: "ArrayIndexOutOfBoundsException",
    });
}

const PYTHON: Programs = Programs {
    language: "python",
    ending: "py",
    frame: "import sys, time
def deep(n): return n and deep(n - 1)
a, b = map(int, input().split())
BODY
",
    bodies: &[
        (
            "AC",
            "sys.setrecursionlimit(10**6); print(a + b + deep(100000))",
        ),
        ("WA", "print(a - b)"),
        ("PE", "print('', a + b)"),
        ("TLE", "while time.process_time() < 20: pass"),
        (
            "MLE",
            "print(len([bytearray(b'x') * 2**20 for _ in range(512)]))",
        ),
        ("OLE", "for _ in range(4096): print('x' * 1024)"),
        ("RE", "print([a][b])"),
        ("CE", "print(a +* b)"),
    ],
    crash: "IndexError",
};

#[test]
fn python_gets_every_verdict() {
    needs!("python3");
    check(&PYTHON);
}

#[test]
fn pypy_gets_every_verdict() {
    needs_full_matrix!();
    needs!("pypy3");
    check(&Programs {
        language: "pypy",
        ..PYTHON
    });
}

#[test]
fn pythons_recursion_limit_stays_at_its_default() {
    needs!("python3");
    let site = one_sum("");
    site.write(
        "submissions/ant/1000.py",
        PYTHON.frame.replace("BODY", "print(a + b + deep(5000))"),
    );
    site.grade(&[])
        .gives("1000.py", "RE")
        .says(&["RecursionError"]);
}

#[test]
fn javascript_gets_every_verdict() {
    needs!("node");
    check(&Programs {
        language: "javascript",
        ending: "js",
        frame: r#"const fs = require("fs");
const deep = (n) => (n ? deep(n - 1) * n : 0);
const [a, b] = fs.readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
BODY
"#,
        bodies: &[
            ("AC", "console.log(a + b + deep(300000));"),
            ("WA", "console.log(a - b);"),
            ("PE", r#"console.log(" " + (a + b));"#),
            ("TLE", "while (process.uptime() < 20) {}"),
            (
                "MLE",
                "console.log(Array.from({ length: 64 }, () => new Array(1 << 20).fill(0.5)).length);",
            ),
            (
                "OLE",
                r#"for (let i = 0; i < 4096; i++) console.log("x".repeat(1024));"#,
            ),
            ("RE", "console.log([][a][b]);"),
            ("CE", "console.log(a +* b);"),
        ],
        crash: "TypeError",
    });
}

#[test]
fn rust_gets_every_verdict() {
    needs!("rustc");
    check(&Programs {
        language: "rust",
        ending: "rs",
        frame: "use std::hint::black_box;
fn deep(n: u32) -> i32 { let pad = black_box([0u8; 64]); if n == 0 { 0 } else { deep(n - 1) + black_box(&pad)[0] as i32 } }
fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
let (a, b) = line.split_once(' ').unwrap(); let (a, b): (i32, i32) = (a.parse().unwrap(), b.parse().unwrap());
BODY
}
",
        bodies: &[
            ("AC", r#"println!("{}", a + b + deep(500000));"#),
            ("WA", r#"println!("{}", a - b);"#),
            ("PE", r#"println!(" {}", a + b);"#),
            ("TLE", "let start = std::time::Instant::now(); while start.elapsed().as_secs() < 20 {}"),
            ("MLE", "black_box(vec![1u8; 1 << 29]);"),
            ("OLE", r#"for i in 0..4096 { println!("{i:1024}"); }"#),
            ("RE", "black_box([a][b as usize]);"),
            ("CE", "undeclared();"),
        ],
        crash: "index out of bounds",
    });
}

#[test]
fn go_passes_crashes_and_fails_to_compile() {
    needs_full_matrix!();
    needs!("go");
    check(&Programs {
        language: "go",
        ending: "go",
        frame: "package main
import \"fmt\"
func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) * n }
func main() { var a, b int; fmt.Scan(&a, &b)
BODY
}
",
        bodies: &[
            ("AC", "fmt.Println(a + b + deep(500000))"),
            ("RE", "fmt.Println([]int{a}[b])"),
            ("CE", "a = undeclared"),
        ],
        crash: "index out of range",
    });
}

#[test]
fn kotlin_passes_crashes_and_fails_to_compile() {
    needs_full_matrix!();
    needs!("kotlinc", "java");
    if !Command::new("kotlinc")
        .arg("-version")
        .output()
        .unwrap()
        .status
        .success()
    {
        return support::skip("`kotlinc -version` fails");
    }
    check(&Programs {
        language: "kotlin",
        ending: "kt",
        frame: "fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) * n
fun main() { val (a, b) = readLine()!!.split(\" \").map { it.toInt() }
BODY
}
",
        bodies: &[
            ("AC", "println(a + b + deep(500000))"),
            ("RE", "println(intArrayOf(a)[b])"),
            ("CE", "undeclared()"),
        ],
        crash: "ArrayIndexOutOfBoundsException",
    });
}

#[test]
fn a_prebuilt_executable_is_graded() {
    needs!("gcc");
    let site = Site::with_sum();
    let text = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
    let source = site.write("sum.c", text);
    assert!(
        Command::new("gcc")
            .arg(source)
            .arg("-o")
            .arg(site.root.join("a.out"))
            .status()
            .unwrap()
            .success()
    );
    let run = site
        .grade(&["a.out", "-p", "1000"])
        .exits(0)
        .gives("a.out", "AC");
    assert_eq!(run.result("a.out")["language"], "executable");
}

#[test]
fn a_script_is_judged_by_its_output_and_its_exit_code_but_not_its_standard_error() {
    let site = one_sum("time_limit = 5\noutput_limit = \"64KiB\"");
    let scripts = [
        ("plain", SUM.to_owned(), "AC"),
        ("chatty", script("echo 42; echo debugging >&2"), "AC"),
        (
            "alarming",
            script("echo 42; echo std::bad_alloc MemoryError >&2"),
            "AC",
        ),
        ("silent", script(":"), "WA"),
        ("misdirected", script("echo 42 >&2"), "WA"),
        ("binary", script(r"printf '\377\376\000\033[2J'"), "WA"),
        ("failing", script("echo 42; exit 3"), "RE"),
        (
            "flooding",
            script("echo 42; head -c 100000 /dev/zero"),
            "OLE",
        ),
    ];
    for (member, text, _) in &scripts {
        site.write(&format!("submissions/{member}/1000.sh"), text);
    }
    let run = site.grade(&[]).exits(1);
    assert_verdicts(
        &run,
        scripts
            .iter()
            .map(|(member, _, verdict)| (format!("/{member}/1000.sh"), *verdict)),
    );
}

#[test]
fn a_sleeping_program_meets_the_wall_limit() {
    let site = one_sum("time_limit = 0.1");
    site.write("submissions/ant/1000.sh", script("echo 42; sleep 20"));
    site.grade(&[]).exits(1).gives("1000.sh", "TLE");
}
