//! The language table: allowances, rows that a course changes or adds, and builds in the cache.

use std::fs;

use super::helpers::{one_sum, script, snapshot};
use crate::support::{SUM, Site};
use crate::{needs, needs_full_matrix};

const PYTHON_SUM: &str = "print(sum(map(int, input().split())))\n";

#[test]
fn a_course_adds_a_language_with_or_without_a_build() {
    let site = Site::with_sum();
    site.write(
        "banrye.toml",
        r#"
        [languages.awk]
        extensions = ["awk"]
        run = "awk -f {dir}/{source}"

        [languages.checked]
        extensions = [".chk"]
        build = "sh -n {source}"
        run = ["sh", "{dir}/{source}"]
        environment = { BONUS = "7" }
        crash = ['oops: (.*)']
        out_of_memory = ["no room"]
        "#,
    );
    site.write("submissions/ant/1000.awk", "{ print $1 + $2 }\n");
    site.write(
        "submissions/bee/1000.chk",
        "read a b; echo $((a + b + BONUS - 7))\n",
    );
    site.write("submissions/cricket/1000.chk", "if then\n");
    site.write(
        "submissions/dragonfly/1000.chk",
        "echo 'oops: lost the thread' >&2; exit 1\n",
    );
    site.write(
        "submissions/earwig/1000.chk",
        "echo 'no room' >&2; exit 1\n",
    );
    let run = site
        .grade(&[])
        .exits(1)
        .gives("ant/1000.awk", "AC")
        .gives("bee/1000.chk", "AC");
    let run = run
        .gives("cricket/1000.chk", "CE")
        .gives("dragonfly/1000.chk", "RE")
        .gives("earwig/1000.chk", "MLE");
    assert_eq!(run.result("1000.awk")["language"], "awk");
    assert!(
        run.result("dragonfly/1000.chk")["message"]
            .as_str()
            .unwrap()
            .contains("lost the thread")
    );
}

#[test]
fn a_changed_build_command_takes_effect_despite_the_cache() {
    needs!("gcc");
    let site = one_sum("");
    site.write(
        "submissions/ant/1000.c",
        "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", ANSWER); }\n",
    );
    site.grade(&[]).gives("1000.c", "CE");
    for (answer, verdict) in [(42, "AC"), (43, "WA")] {
        site.write(
            "banrye.toml",
            format!("[languages.c]\nbuild = \"gcc -DANSWER={answer} -o main {{sources}}\""),
        );
        site.grade(&[]).gives("1000.c", verdict);
    }
}

#[test]
fn allowances_raise_the_limits_unless_the_problem_or_the_course_says_otherwise() {
    needs!("python3");
    let own_row = "[languages.python]\ntime_factor = 1.5\ntime_extra = 0\nmemory_factor = 1\nmemory_extra = \"4MB\"";
    for (problem, course, seconds, mebibytes) in [
        ("", "", 8, 544),
        ("language_bonus = false", "", 2, 256),
        ("", own_row, 3, 260),
    ] {
        let site = one_sum(problem);
        site.write("banrye.toml", course);
        site.write("submissions/ant/1000.py", PYTHON_SUM);
        let result = site.grade(&[]).exits(0).result("1000.py");
        assert_eq!(result["time_limit_ms"], seconds * 1000, "{problem}{course}");
        assert_eq!(
            result["memory_limit_kib"],
            mebibytes * 1024,
            "{problem}{course}"
        );
    }
}

#[test]
fn an_allowance_decides_the_verdict() {
    needs!("python3");
    for (bonus, verdict) in [(true, "AC"), (false, "MLE")] {
        let site = one_sum(&format!("memory_limit = 64\nlanguage_bonus = {bonus}"));
        site.write(
            "submissions/ant/1000.py",
            format!("held = b'x' * (80 << 20)\n{PYTHON_SUM}"),
        );
        site.grade(&[]).gives("1000.py", verdict);
    }
}

#[test]
fn a_python_file_goes_to_pypy_by_flag_or_by_setting() {
    needs!("python3", "pypy3");
    let site = one_sum("");
    site.write(
        "submissions/ant/1000.py",
        "import sys\nprint(42 if sys.implementation.name == 'pypy' else 0)\n",
    );
    site.write("submissions/bee/1000.sh", SUM);
    site.grade(&[]).gives("1000.py", "WA");
    site.grade(&["--language", "PyPy"])
        .exits(0)
        .gives("1000.py", "AC")
        .gives("1000.sh", "AC");
    site.write("banrye.toml", "[languages.pypy]\nextensions = [\"py\"]");
    site.grade(&[]).exits(0).gives("1000.py", "AC");
}

#[test]
fn the_language_flag_takes_a_named_file_with_any_ending() {
    needs!("python3");
    let site = one_sum("");
    site.write("answer.txt", PYTHON_SUM);
    site.grade(&["answer.txt", "-p", "1000", "--language", "python"])
        .exits(0)
        .gives("answer.txt", "AC");
}

#[test]
fn cpp_that_needs_the_newer_standard_is_tried_with_it() {
    needs!("g++");
    let site = one_sum("");
    let text = "#include <bit>\n#include <cstdio>\nint main() { std::printf(\"%d\\n\", 40 + std::popcount(3u)); }\n";
    site.write("submissions/ant/1000.cpp", text);
    site.grade(&[]).gives("1000.cpp", "AC");
}

#[test]
fn identical_sources_are_built_once_and_stay_built() {
    let site = Site::with_sum();
    // Each build leaves a mark that no other build would.
    site.write(
        "tools/stamp",
        script("cp \"$1\" program; od -An -N16 -tx1 /dev/urandom > stamp"),
    );
    site.write(
        "banrye.toml",
        "[languages.stamped]\nextensions = \"st\"\nbuild = \"tools/stamp {source}\"\nrun = \"sh {dir}/program\"",
    );
    let stamps = || {
        let files = snapshot(&site.cache)
            .into_iter()
            .filter(|(path, _)| path.ends_with("stamp"));
        files.map(|(_, content)| content).collect::<Vec<_>>()
    };
    for path in [
        "ant/1000.st",
        "bee/1000.st",
        "bee/week 2/sum_1000.st",
        "cricket/1000.st",
    ] {
        site.write(
            &format!("submissions/{path}"),
            "read a b; echo $((a + b))\n",
        );
    }
    site.grade(&["-j", "4"]).exits(0);
    let first = stamps();
    assert_eq!(first.len(), 1);
    site.grade(&[]).exits(0);
    assert_eq!(stamps(), first);

    site.write("submissions/ant/1000.st", "echo 0\n");
    site.grade(&[])
        .gives("ant/1000.st", "WA")
        .gives("cricket/1000.st", "AC");
    assert_eq!(stamps().len(), 2);
    fs::remove_dir_all(&site.cache).unwrap();
    site.grade(&[]).gives("cricket/1000.st", "AC");
}

#[test]
fn a_compiler_without_gccs_header_is_given_one_and_doctor_tries_it() {
    needs_full_matrix!();
    needs!("clang++");
    let site = Site::with_sum();
    let with_libcxx = [
        "-stdlib=libc++",
        "-fsyntax-only",
        "-xc++",
        "-include",
        "vector",
        "/dev/null",
    ];
    if !std::process::Command::new("clang++")
        .args(with_libcxx)
        .status()
        .unwrap()
        .success()
    {
        return crate::support::skip("libc++ is not installed");
    }
    let build = "clang++ -stdlib=libc++ -O2 {quick} -std={standard} -o main {sources}";
    site.write(
        "banrye.toml",
        format!("[languages.cpp]\nbuild = '{build}'\n"),
    );
    let main =
        "int main() { long long a, b; cin >> a >> b; vector<long long> v{a, b}; random_shuffle(v.begin(), v.end());
        cout << v[0] + v[1] + __gcd(12LL, 18LL) - __lg(64) << endl; }";
    site.write(
        "submissions/ant/1000.cpp",
        format!("#include <bits/stdc++.h>\nusing namespace std;\n{main}"),
    );
    site.write(
        "submissions/bee/1000/main.cpp",
        format!("#include \"all.h\"\n{main}"),
    );
    site.write(
        "submissions/bee/1000/all.h",
        "#include \"bits/stdc++.h\"\nusing namespace std;\n",
    );
    site.grade(&[])
        .gives("ant/1000.cpp", "AC")
        .gives("main.cpp", "AC");

    // The plain self-test passes here, and only a program like the members' shows what is wrong.
    site.write(
        "banrye.toml",
        format!("[languages.cpp]\nbuild = '{build} -Ddepth=0'\n"),
    );
    let report = crate::support::Run::of(site.command(&["doctor"]).env("PATH", "/usr/bin:/bin"))
        .exits(1)
        .stdout;
    let broken: Vec<_> = report
        .lines()
        .filter(|line| line.contains(" broken "))
        .collect();
    assert!(
        broken.len() == 1 && broken[0].starts_with("cpp"),
        "{report}"
    );
}
