//! A right program is not failed for what its runtime, our flags or the sandbox do.

use std::path::Path;

use crate::needs;
use crate::support::Site;

fn site_with(parent: &Path, limits: &str, name: &str, source: &str) -> Site {
    let site = Site::under(parent);
    site.test("1000", "1", "20 22\n", "42\n");
    site.write("problems/1000/problem.toml", limits);
    site.write(&format!("submissions/ant/{name}"), source);
    site
}

fn site(limits: &str, name: &str, source: &str) -> Site {
    site_with(&std::env::temp_dir(), limits, name, source)
}

#[test]
fn no_verdict_rests_on_a_word_that_a_message_quotes_from_the_source() {
    needs!("g++", "python3");
    for word in ["isKilled", "Killed", "No_space_left_on_device"] {
        let source = format!(
            "#include <cstdio>\n#include <set>\n\
             int main() {{ std::set<int> {word}; if (!{word}.contains(1)) puts(\"42\"); }} // No space left on device\n"
        );
        site("", "1000.cpp", &source)
            .grade(&[])
            .gives("1000.cpp", "AC");
    }
    let quoting = "MemoryError_count = 0\nprint(1 // MemoryError_count)  # MemoryError\n";
    site("", "1000.py", quoting)
        .grade(&[])
        .gives("1000.py", "RE");
}

#[test]
fn standard_output_may_be_opened_again_and_the_stack_made_larger() {
    needs!("node", "python3");
    let twice = "const fs = require('fs');\nfs.writeFileSync('/dev/stdout', '4');\nfs.writeFileSync('/dev/stdout', '2\\n');";
    let late = site(
        "",
        "1000.js",
        "// Not /dev/stdout.\nconsole.log('1\\n'.repeat(1e6) + 42);\nprocess.exit(0);",
    );
    late.test("1000", "1", "\n", "1\n".repeat(1_000_000) + "42\n");
    late.grade(&[]).gives("1000.js", "AC");
    let raising =
        |limits| format!("from resource import *\nsetrlimit(RLIMIT_STACK, {limits})\nprint(42)\n");
    for (name, source) in [
        ("1000.js", twice),
        ("1000.py", &raising("(2**29, -1)")),
        ("1000.py", &raising("(-1, -1)")),
    ] {
        site("", name, source).grade(&[]).gives(name, "AC");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn temporary_files_and_process_pools_work_or_the_sandbox_is_named() {
    needs!("gcc", "python3");
    let pool = "import multiprocessing\nif __name__ == '__main__':\n    \
        with multiprocessing.Pool(2) as pool:\n        print(sum(pool.map(int, input().split())))\n";
    let file =
        "#include <stdio.h>\nint main() { FILE *f = tmpfile(); if (!f) return 1; puts(\"42\"); }\n";
    // The `full` sandbox can lend `/tmp` only where the cache does not lie there.
    let parent = Path::new(env!("CARGO_TARGET_TMPDIR"));
    for (name, source) in [("1000.py", pool), ("1000.c", file)] {
        let site = site_with(parent, "", name, source);
        let strongest = site.grade(&[]);
        let is_lent = strongest.json()["sandbox"] == "full" && !parent.starts_with("/tmp");
        let light =
            (strongest.json()["sandbox"] == "full").then(|| site.grade(&["--sandbox", "light"]));
        for (run, must_pass) in [(strongest, is_lent)]
            .into_iter()
            .chain(light.map(|run| (run, false)))
        {
            let result = run.result(name);
            let is_explained = !must_pass
                && result["notes"]
                    .to_string()
                    .contains("the sandbox keeps that closed");
            assert!(result["verdict"] == "AC" || is_explained, "{result:#}");
        }
    }
}

#[test]
fn a_runtimes_own_memory_is_not_held_against_a_small_program() {
    needs!("node", "javac", "java");
    let java = |body| format!("class Main {{ public static void main(String[] x) {{ {body} }} }}");
    let array = |length| {
        java(format!(
            "int[] a = new int[{length}]; a[9] = 42; System.out.println(a[9]);"
        ))
    };
    let hoard = "const all = [];\nfor (let i = 0; i < 30; i++) all.push(Buffer.alloc(1e7, 1));\nconsole.log(42);";
    for (limit, name, source, verdict) in [
        (16, "1000.js", "console.log(42)", "AC"),
        (
            16,
            "1000.js",
            "for (let i = 0; i < 3e6; i++) (i + ' x').split(' ');\nconsole.log(42);",
            "AC",
        ),
        (16, "1000.js", hoard, "MLE"),
        (
            8,
            "1000.java",
            &java("System.out.println(42);".to_owned()),
            "AC",
        ),
        (128, "1000.java", &array("50_000_000"), "AC"),
        (128, "1000.java", &array("100_000_000"), "MLE"),
    ] {
        site(&format!("memory_limit = {limit}\n"), name, source)
            .grade(&[])
            .gives(name, verdict);
    }
}

#[test]
fn a_program_that_uses_files_only_where_it_finds_its_input_there_passes() {
    needs!("python3");
    let switching = "import os, sys\nif os.path.exists('input.txt'):\n    sys.stdin = open('input.txt')\n    \
        sys.stdout = open('output.txt', 'w')\nprint(sum(map(int, input().split())))\n";
    site("", "1000.py", switching)
        .grade(&[])
        .gives("1000.py", "AC");
    let always = switching.replace("os.path.exists('input.txt')", "True");
    site("", "1000.py", &always)
        .grade(&[])
        .gives("1000.py", "WA")
        .says(&["writes to `output.txt`"]);
}
