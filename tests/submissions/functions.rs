//! Problems with `call`, whose solutions are functions.

use super::fixture::{Files, put};
use crate::needs;
use crate::support::{Run, Site};

/// Returns a course whose problem `42` has these inputs and answers.
fn calling(settings: &str, tests: Files) -> Site {
    let site = Site::new().with_shared_cache();
    site.write(
        "problems/42/problem.toml",
        format!("call = \"solution\"\n{settings}"),
    );
    for (number, (input, answer)) in (1..).zip(tests) {
        site.test("42", &format!("sample/{number}"), input, answer);
    }
    site
}

fn grade(site: &Site, files: Files) -> Run {
    put(site, "submissions", files);
    site.grade(&[])
}

#[test]
fn every_kind_of_value_goes_in_and_comes_back_in_each_language() {
    needs!("python3", "javac", "g++", "node");
    // Each function checks its other arguments, and returns the last.
    let others = "9007199254740993\ntrue\n-2.5\n[[1, 2], []]\n";
    let words = r#"["한글 \"a\"\n", "\ud83d\ude00\\", ""]"#;
    let site = calling("", &[(&format!("{others}\n{words}\n"), words)]);
    let files = [
        (
            "py/42.py",
            "print('loading')\ndef solution(big, yes, x, grid, words):\n    print(big)\n    assert (big, yes, x, grid) == (2**53 + 1, True, -2.5, [[1, 2], []])\n    return tuple(words)\nif __name__ == '__main__':\n    input()\n",
        ),
        (
            "java/42.java",
            "package p.q;\nimport java.util.*;\nclass Solution { public List<String> solution(long big, boolean yes, double x, int[][] grid, String[] words) {\nSystem.out.println(big);\nreturn big == (1L << 53) + 1 && yes && x == -2.5 && grid[0][1] == 2 && grid[1].length == 0 ? Arrays.asList(words) : null; } }\n",
        ),
        (
            "cpp/42.cpp",
            "#include <iostream>\n#include <string>\n#include <vector>\nusing namespace std;\nbool dup, read;\nvector<string> solution(long long big, bool yes, double x, const vector<vector<int>>& grid, vector<string> words) {\ncout << big << endl;\nreturn big == (1LL << 53) + 1 && yes && x == -2.5 && grid[0][1] == 2 && grid[1].empty() ? words : vector<string>(); }\n#define int long long\nsigned main() {}\n",
        ),
        (
            "js/42.js",
            "console.log('loading');\nconst solution = (big, yes, x, grid, words) => {\nconsole.log(big);\nreturn big === 9007199254740993n && yes && x === -2.5 && grid[0][1] === 2 && words; };\n",
        ),
        (
            "mjs/42.js",
            "export function solution(...all) { return all[4]; }\n",
        ),
    ];
    grade(&site, &files).exits(0);
    site.write(
        "problems/42/tests/sample/1.ans",
        words.replace("한글", "한국"),
    );
    let run = site.grade(&[]);
    for (path, _) in files {
        assert!(
            run.result(path)["message"]
                .as_str()
                .unwrap()
                .contains("at [0]: expected `\"한국"),
            "{run}"
        );
    }
}

#[test]
fn large_integers_are_exact_and_fractions_get_the_tolerance() {
    needs!("python3", "javac", "g++", "node");
    let site = calling("", &[("3\n", "4611686018427387907\n")]);
    let run = grade(
        &site,
        &[
            ("py/42.py", "def solution(n):\n    return 2**62 + n\n"),
            ("float/42.py", "def solution(n):\n    return 2.0**62 + n\n"),
            (
                "java/42.java",
                "class Solution { static long solution(int n) { return (1L << 62) + n; } }",
            ),
            (
                "cpp/42.cpp",
                "class Solution { public: long long solution(int n) { return (1LL << 62) + n; } };",
            ),
            (
                "js/42.js",
                "function solution(n) { return 2n ** 62n + BigInt(n); }",
            ),
        ],
    );
    run.gives("py/42.py", "AC")
        .gives("float/42.py", "WA")
        .gives("42.java", "AC")
        .gives("42.cpp", "AC")
        .gives("42.js", "AC");
    let site = calling("tolerance = 0.001", &[("3\n", "[0.333]\n")]);
    grade(
        &site,
        &[
            ("a/42.py", "def solution(n):\n    return [1 / n]\n"),
            ("b/42.py", "def solution(n):\n    return [0.3]\n"),
        ],
    )
    .gives("a/42.py", "AC")
    .gives("b/42.py", "WA");
}

#[test]
fn a_crash_points_at_the_members_line() {
    needs!("python3", "javac", "g++", "node");
    let site = calling("", &[("[1]\n", "1\n")]);
    let files = [
        (
            "py/42.py",
            "def solution(a):\n    print('x')\n    return a[5]\n",
        ),
        (
            "java/42.java",
            "class Solution {\nint solution(int[] a) {\nreturn a[5]; } }",
        ),
        (
            "cpp/42.cpp",
            "#include <vector>\nint solution(std::vector<int> a) {\nreturn a.at(5); }",
        ),
        ("js/42.js", "function solution(a) {\n\nreturn a[5][0]; }"),
    ];
    let run = grade(&site, &files);
    for (path, _) in files {
        let result = run.result(path);
        assert_eq!(
            (&result["verdict"], &result["line"]),
            (&"RE".into(), &3.into()),
            "{result:#}"
        );
    }
}

#[test]
fn a_wrong_signature_says_what_was_expected() {
    needs!("python3", "javac", "g++", "node");
    let site = calling("", &[("[1]\n3000000000\n", "\"a\"\n")]);
    let cases = [
        (
            "count/42.py",
            "def solution(a):\n    return 'a'\n",
            "has 1 parameter",
        ),
        (
            "name/42.py",
            "def solve(a, b):\n    return 'a'\n",
            "no function called `solution`",
        ),
        (
            "value/42.py",
            "def solution(a, b):\n    return {'a'}\n",
            "returns a `set`",
        ),
        (
            "count/42.java",
            "class Solution { String solution() { return \"a\"; } }",
            "has 0 parameters",
        ),
        (
            "type/42.java",
            "class Solution { String solution(int[] a, int b) { return \"a\"; } }",
            "argument 2 does not fit its parameter's type, `int`",
        ),
        (
            "name/42.java",
            "class Solution { String solve(int[] a, long b) { return \"a\"; } }",
            "no function called",
        ),
        (
            "type/42.cpp",
            "#include <string>\nstd::string solution(std::string a, long b) { return a; }",
            "argument 1 does not fit its parameter's type, `string`",
        ),
        ("name/42.cpp", "int main() {}", "no function called"),
        (
            "void/42.cpp",
            "#include <vector>\nvoid solution(std::vector<int> a, long b) {}",
            "returns a `void`",
        ),
        (
            "count/42.cpp",
            "#include <vector>\nint solution(std::vector<int> a, long b, int c) { return c; }",
            "has 3 parameters",
        ),
        (
            "count/42.js",
            "function solution(a, b, c) { return c[0]; }",
            "has 3 parameters",
        ),
    ];
    let run = grade(&site, &cases.map(|(path, text, _)| (path, text)));
    for (path, _, cause) in cases {
        let message = run.result(path)["message"].to_string();
        assert!(
            message.contains(cause) && message.contains("expected `string solution(int[], long)`"),
            "{path}: {message}"
        );
    }
    grade(
        &site,
        &[("print/42.py", "def solution(a, b):\n    print('\"a\"')\n")],
    )
    .gives("print/42.py", "WA")
    .says(&["returned nothing"]);
}

#[test]
fn a_function_may_have_namesakes_and_parameters_for_its_own_recursion() {
    needs!("python3", "javac", "g++", "node");
    let site = calling("", &[("[1, 2]\n3\n", "6\n")]);
    let files = [
        ("py/42.py", "def solution(a, n, at=0):\n    return solution(a, n + a[at], at + 1) if at < 2 else n\n"),
        ("class/42.py", "class Solution:\n    def solution(self, a, n):\n        return sum(a) + n\nsolution = Solution()\n"),
        ("class/42.js", "class Solution { one() { return 1; } solution(a, n) { return this.one() + a[1] + n; } }"),
        ("default/42.cpp", "#include <vector>\nint solution(std::vector<int> a, int n, int at = 0) { return at < 2 ? solution(a, n + a[at], at + 1) : n; }"),
        ("const/42.cpp", "#include <vector>\nstruct Solution { int solution(const std::vector<int> &a, int n) const { return solution(a[0] + a[1] + n); }\nstatic int solution(int n) { return n; } };"),
        ("js/42.js", "function solution(a, n, at) { at ||= 0; return at < 2 ? solution(a, n + a[at], at + 1) : n; }"),
        (
            "java/42.java",
            "class Solution { int solution(int[] a, int n, int at) { return at < 2 ? solution(a, n + a[at], at + 1) : n; }
            int solution(int[] a, int n) { return solution(a, n, 0); } }",
        ),
        (
            "cpp/42.cpp",
            "#include <map>\n#include <vector>\nusing namespace std;\nstruct Other { int solution() { return 0; } };
            int solution(map<int, int> unused) { return 0; }
            int solution(vector<int> &a, int n, int at) { return at < 2 ? solution(a, n + a[at], at + 1) : n; }
            int solution(vector<int> a, int n) { return solution(a, n, 0); }",
        ),
    ];
    assert_eq!(
        grade(&site, &files).exits(0).json()["results"]
            .as_array()
            .unwrap()
            .len(),
        files.len()
    );
}

#[test]
fn a_malformed_test_or_name_is_the_problems_fault() {
    needs!("python3");
    for (input, answer, cause) in [
        ("1\n['a']\n", "1\n", "line 2 of test sample/1"),
        ("1\n1\n", "abc\n", "needs its double quotes"),
    ] {
        let site = calling("", &[(input, answer)]);
        grade(
            &site,
            &[("ant/42.py", "def solution(a, b):\n    return 'abc'\n")],
        )
        .exits(2)
        .gives("42.py", "JE")
        .says(&[cause]);
    }
    let site = calling("", &[("1\n", "1\n"), ("", "1\n")]);
    grade(&site, &[("ant/42.py", "def solution(a):\n    return a\n")])
        .gives("42.py", "JE")
        .says(&["test sample/2 has 0 arguments, but test sample/1 has 1"]);
    for typed in ["true", "\"ｓolution\"", "\"Solution\"", "\"soluton\""] {
        site.write("problems/42/problem.toml", format!("call = {typed}\n"));
        site.run(&["grade"])
            .says(&["problem.toml", "call = \"solution\""]);
    }
}

#[test]
fn a_reference_is_a_function_or_a_program_and_other_languages_are_not_graded() {
    needs!("python3");
    for reference in [
        "def solution(n):\n    return [n, n]\n",
        "print([int(input())] * 2)\n",
    ] {
        let site = calling("", &[("1\n", "[1, 1]\n")]);
        site.write("problems/42/reference.py", reference);
        site.write(
            "problems/42/generator.py",
            "import sys\nprint(sys.argv[1])\n",
        );
        site.run(&["verify"]).exits(0);
        let files = [
            ("ant/42.py", "def solution(n):\n    return [n, n % 7]\n"),
            ("bee/42.c", "int solution(int n) { return n; }"),
        ];
        let run = grade(&site, &files).gives("42.py", "WA");
        assert_eq!(run.item("skipped", "42.c")["code"], "unsupported_language");
        site.run(&["stress", "submissions/ant/42.py", "--tries", "20"])
            .exits(1)
            .says(&["expected `7`, got `0`"]);
    }
}

#[test]
fn a_function_may_have_helpers_and_a_harness_beside_it() {
    needs!("python3");
    let site = calling("", &[("1\n", "2\n")]);
    let files = [
        (
            "ant/42/solution.py",
            "from util import twice\ndef solution(n):\n    return twice(n)\n",
        ),
        ("ant/42/util.py", "def twice(n):\n    return 2 * n\n"),
        (
            "ant/42/main.py",
            "from solution import solution\nprint(solution(int(input())))\n",
        ),
    ];
    assert_eq!(
        super::fixture::rows(&grade(&site, &files).exits(0), "results", &["path"]),
        ["submissions/ant/42/solution.py"]
    );
}
