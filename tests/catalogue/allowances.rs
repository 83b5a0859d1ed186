//! A catalogue's problems have the catalogue's own allowances, and say what they need (H16).

use super::fixture::Catalogue;
use crate::needs;
use crate::support::SUM;

#[test]
fn go_and_rust_get_more_on_the_main_judge_and_nobody_does_elsewhere() {
    needs!("python3");
    let catalogue = Catalogue::new();
    // The rows keep their names and lose their compilers, since only their limits matter here.
    let row = |name: &str| {
        format!("[languages.{name}]\nbuild = []\nneeds = []\nrun = \"sh {{dir}}/{{source}}\"\n")
    };
    catalogue.site.write(
        "banrye.toml",
        catalogue.site.read("banrye.toml") + &row("go") + &row("rust"),
    );
    catalogue.sum("1000", &[]);
    catalogue.sum("../koi/1", &[]);
    catalogue.site.test("own", "1", "1 2\n", "3\n");
    for (path, time, memory) in [
        ("1000.go", 4, 768),
        ("1000.rs", 2, 272),
        ("1000.py", 8, 544),
        ("koi/1.go", 2, 256),
        ("koi/1.py", 2, 256),
        ("own.go", 2, 256),
    ] {
        let source = if path.ends_with("py") {
            "print(sum(map(int, input().split())))"
        } else {
            SUM
        };
        catalogue.hand_in(&format!("ant/{path}"), source);
        let result = catalogue.grade().exits(0).result(path);
        assert_eq!(
            (&result["time_limit_ms"], &result["memory_limit_kib"]),
            (&(time * 1000).into(), &(memory << 10).into()),
            "{path}"
        );
    }
}

#[test]
fn the_limit_on_output_is_80_mib() {
    let catalogue = Catalogue::new();
    catalogue.problem(
        "1000",
        &[("correct_1.sh", SUM), ("testcase_1.txt", "1 2\n")],
    );
    catalogue.hand_in("ant/1000.sh", "head -c 90000000 /dev/zero\n");
    catalogue.grade().gives("1000.sh", "OLE").says(&["80 MiB"]);
}

#[test]
fn a_problem_that_needs_boost_or_csharp_says_so() {
    needs!("g++");
    let catalogue = Catalogue::new();
    catalogue.site.write(
        "banrye.toml",
        catalogue.site.read("banrye.toml") + "[languages.csharp]\nneeds = \"no-such-dotnet\"\n",
    );
    let input = ("testcase_1.txt", "1 2\n");
    catalogue.problem(
        "1000",
        &[
            ("correct_1.cpp", "#include <boost/no_such_library.hpp>\n"),
            input,
        ],
    );
    catalogue.problem("1001", &[("correct_1.cs", "class A {}\n"), input]);
    ["ant/1000.sh", "ant/1001.sh"]
        .iter()
        .for_each(|path| catalogue.hand_in(path, SUM));
    let run = catalogue.grade();
    for (path, words) in [("1000.sh", "needs Boost"), ("1001.sh", "needs C#")] {
        assert!(
            run.item("skipped", path)["reason"]
                .to_string()
                .contains(words),
            "{run}"
        );
    }
}
