//! Functions are called as their sites call them.

use super::fixture::notes;
use crate::needs;
use crate::support::{Run, Site};

fn grade(settings: &str, tests: &[(&str, &str)], files: &[(&str, &str)]) -> Run {
    let site = Site::new().with_shared_cache();
    site.write("problems/42/problem.toml", settings);
    for (number, (input, answer)) in (1..).zip(tests) {
        site.test("42", &format!("sample/{number}"), input, answer);
    }
    for (path, text) in files {
        site.write(&format!("submissions/{path}"), text);
    }
    let run = site.grade(&[]);
    assert_eq!(
        run.json()["results"].as_array().unwrap().len(),
        files.len(),
        "{run}"
    );
    run
}

#[test]
fn leetcodes_imports_are_supplied_and_any_name_will_do() {
    needs!("python3", "javac", "g++", "node");
    let files = [
        (
            "py/42.py",
            "class Solution:\n    def size(self, a):\n        return len(a)\n    def kinds(self, jars: List[int]) -> int:\n        return self.size(Counter(jars)) * pow(3, 0, 5) + bisect_left([], inf)\n",
        ),
        (
            "java/42.java",
            "package p;\nclass Solution { public int kinds(int[] jars) { Set<Integer> s = new HashSet<>(); for (int j : jars) s.add(j); return s.size(); } }\n",
        ),
        (
            "pair/42.java",
            "class Solution { public int kinds(int[] jars) { var s = new HashSet<Pair<Integer, Integer>>(); for (int j : jars) s.add(new Pair<>(j, 0)); return s.size() + s.iterator().next().getValue(); } }\n",
        ),
        (
            "cpp/42.cpp",
            "class Solution {\n  int twice(int a) { return 2 * a; }\n public:\n  int kinds(vector<int>& jars) { return twice(set<int>(jars.begin(), jars.end()).size()) / 2; }\n};\n",
        ),
        (
            "own/42.cpp",
            "#include <vector>\nint count = 2;\nclass Solution {\n public:\n  int kinds(std::vector<int>& jars) { return count; }\n};\n",
        ),
        (
            "js/42.js",
            "var kinds = function (jars) { return new Set(jars).size; };\n",
        ),
    ];
    grade(
        "call = \"*\"\nparameters = [\"jars\"]",
        &[("[4, 4, 7]\n", "2\n")],
        &files,
    )
    .exits(0);
}

#[test]
fn the_method_is_called_although_an_import_or_a_helper_has_its_name() {
    needs!("python3", "javac", "g++");
    let files = [
        (
            "supplied/42.py",
            "class Solution:\n    def merge(self, jars, lids):\n        return len(jars) - lids\n",
        ),
        (
            "imported/42.py",
            "from heapq import *\nclass Solution:\n    def merge(self, jars, lids):\n        return len(jars) - lids\n",
        ),
        (
            "helper/42.py",
            "def merge(lids, jars):\n    return jars - lids\nclass Solution:\n    def merge(self, jars, lids):\n        return merge(lids, len(jars))\n",
        ),
        (
            "function/42.py",
            "class Solution:\n    pass\ndef merge(jars, lids):\n    return len(jars) - lids\n",
        ),
        (
            "cpp/42.cpp",
            "int merge(int lids, int jars) { return jars - lids; }\nclass Solution {\n public:\n  int merge(vector<int>& jars, int lids) { return ::merge(lids, jars.size()); }\n};\n",
        ),
        (
            "java/42.java",
            "class Helper { static int merge(int lids, int jars) { return jars - lids; } }\nclass Solution { public int merge(int[] jars, int lids) { return Helper.merge(lids, jars.length); } }\n",
        ),
    ];
    for name in ["merge", "*"] {
        let settings = format!("call = \"{name}\"\nparameters = [\"jars\", \"lids\"]");
        grade(&settings, &[("[4, 4, 7]\n1\n", "2\n")], &files).exits(0);
    }
}

#[test]
fn programmers_calls_the_function_although_a_method_has_its_name() {
    needs!("python3", "g++");
    let files = [
        (
            "py/42.py",
            "class Solution:\n    def solution(self, count):\n        return count - 1\ndef solution(jars):\n    return Solution().solution(len(jars))\n",
        ),
        (
            "cpp/42.cpp",
            "#include <vector>\nstruct Solution { int solution(int count) { return count - 1; } };\nint solution(std::vector<int> jars) { return Solution().solution(jars.size()); }\n",
        ),
    ];
    grade("call = \"solution\"", &[("[4, 4, 7]\n", "2\n")], &files).exits(0);
}

#[test]
fn programmers_supplies_no_imports_and_an_error_keeps_its_line() {
    needs!("python3", "g++");
    let python =
        "class Solution:\n    def solution(self, jars):\n        return len(Counter(jars))\n";
    grade(
        "call = \"solution\"",
        &[("[4]\n", "1\n")],
        &[("py/42.py", python)],
    )
    .gives("42.py", "RE");

    let cpp =
        "class Solution {\n public:\n  int kinds(vector<int>& jars) { return nothing; }\n};\n";
    let run = grade(
        "call = \"kinds\"",
        &[("[4]\n", "1\n")],
        &[("cpp/42.cpp", cpp)],
    )
    .gives("42.cpp", "CE");
    assert_eq!(run.result("42.cpp")["line"], 3);
    let output = run.result("42.cpp")["compiler_output"].to_string();
    assert!(output.contains("42.cpp:3:"), "{output}");
    assert!(output.contains(cpp.lines().nth(2).unwrap()), "{output}");
}

#[test]
fn cpp_that_only_leetcodes_compiler_takes_is_no_compile_error() {
    needs!("g++");
    let bodies = [
        (
            "deduced",
            "auto f = [](this auto&& f) { return 1; }; return f();",
        ),
        (
            "captured",
            "int n = jars.size(); int a[n][n]; a[0][0] = 1; return [&] { return a[0][0]; }();",
        ),
    ];
    for (name, body) in bodies {
        let source =
            format!("class Solution {{ public: int kinds(vector<int>& jars) {{ {body} }} }};\n");
        let site = Site::new().with_shared_cache();
        site.write("problems/42/problem.toml", "call = \"kinds\"");
        site.test("42", "sample/1", "[4]\n", "1\n");
        site.write("submissions/cpp/42.cpp", &source);

        // A compiler that has the feature passes it.
        let report = site.grade(&[]).json();
        let is_passed = report["results"][0]["verdict"] == "AC";
        let is_excused = report["skipped"][0]["code"] == "missing_toolchain";
        assert!(is_passed || is_excused, "{name}: {report}");
    }
}

#[test]
fn trees_and_linked_lists_go_in_and_come_back() {
    needs!("python3", "javac", "g++", "node");
    // Each hangs the list's first value under the tree's root as its left child, unless the tree is empty.
    let files = [
        (
            "py/42.py",
            "class Solution:\n    def hang(self, root: Optional[TreeNode], head: Optional[ListNode]) -> Optional[TreeNode]:\n        if root:\n            root.left = TreeNode(head.next.val)\n        return root\n",
        ),
        (
            "plain/42.py",
            "class Solution(object):\n    def hang(self, root, head):\n        if root:\n            root.left = TreeNode(head.next.val)\n        return root\n",
        ),
        (
            "java/42.java",
            "class Solution { public TreeNode hang(TreeNode root, ListNode head) { if (root != null) root.left = new TreeNode(head.next.val); return root; } }\n",
        ),
        (
            "cpp/42.cpp",
            "class Solution {\n public:\n  TreeNode* hang(TreeNode* root, ListNode* head) { if (root) root->left = new TreeNode(head->next->val); return root; }\n};\n",
        ),
        (
            "js/42.js",
            "/**\n * @param {TreeNode} a\n * @param {ListNode} b\n */\nvar hang = function (a, b) { if (a) a.left = new TreeNode(b.next.val); return a; };\n",
        ),
    ];
    let tests = [
        (
            "[1, null, 2, null, 3]\n[8, 9]\n",
            "[1, 9, 2, null, null, null, 3]\n",
        ),
        ("[]\n[8]\n", "[]\n"),
    ];
    grade("call = \"hang\"", &tests, &files).exits(0);
}

#[test]
fn an_answer_may_be_left_in_the_first_argument() {
    needs!("python3", "javac", "g++", "node");
    let files = [
        (
            "py/42.py",
            "class Solution:\n    def pour(self, a, k):\n        a[0] += k\n",
        ),
        (
            "java/42.java",
            "class Solution { public void pour(int[] a, int k) { a[0] += k; } }\n",
        ),
        (
            "cpp/42.cpp",
            "class Solution {\n public:\n  void pour(vector<int>& a, int k) { a[0] += k; }\n};\n",
        ),
        ("js/42.js", "var pour = function (a, k) { a[0] += k; };\n"),
    ];
    let tests = [("[1, 2]\n5\n", "[6, 2]\n")];
    grade("call = \"pour\"\nin_place = true", &tests, &files).exits(0);

    let run = grade("call = \"pour\"", &tests, &files).exits(1);
    for (path, _) in files {
        assert!(notes(&run, path).contains("in_place = true"), "{run}");
        assert!(!run.result(path).to_string().contains("prints"), "{run}");
    }
}

#[test]
fn arguments_are_bound_by_name_or_by_type() {
    needs!("python3", "javac");
    let settings = "call = \"solution\"\nparameters = [\"jars\", \"low\", \"high\"]";
    let count = "sum(low < jar < high for jar in jars)";
    let named = format!("def solution(high, jars, low):\n    return {count}\n");
    // One name that has been used for another number does not move the numbers.
    let renamed = "def solution(a, high, b):\n    return sum(high < jar < b for jar in a)\n";
    let typed = "class Solution { int solution(int a, int b, int[] c) { int n = 0; for (int j : c) if (a < j && j < b) n++; return n; } }\n";
    let files = [
        ("ant/42.py", named.as_str()),
        ("bee/42.py", renamed),
        ("cat/42.java", typed),
    ];
    grade(settings, &[("[1, 5, 9]\n2\n8\n", "1\n")], &files).exits(0);
}

#[test]
fn a_signature_settles_whether_an_unquoted_number_is_a_string() {
    needs!("python3", "javac");
    let files = [
        ("py/42.py", "def solution(n):\n    return f'{n}{n}'\n"),
        (
            "java/42.java",
            "class Solution { int solution(String n) { return Integer.parseInt(n + n); } }\n",
        ),
    ];
    grade(
        "call = \"solution\"\nunquoted = true",
        &[("12\n", "1212\n")],
        &files,
    )
    .exits(0);
    let strict = grade("call = \"solution\"", &[("12\n", "1212\n")], &files);
    strict.gives("42.py", "WA").gives("42.java", "RE");
}

#[test]
fn a_function_that_prints_or_reads_is_told_why_that_fails() {
    needs!("python3");
    let files = [
        ("ant/42.py", "def solution(a):\n    print(sum(a))\n"),
        (
            "bee/42.py",
            "def solution(a):\n    return sum(a)\nprint(solution([int(input())]))\n",
        ),
    ];
    let run = grade("call = \"solution\"", &[("[1, 2]\n", "3\n")], &files);
    assert!(
        notes(&run, "ant/42.py").contains("prints is not its answer"),
        "{run}"
    );
    assert!(
        notes(&run, "bee/42.py").contains("there is no input to read"),
        "{run}"
    );
}

#[test]
fn an_example_that_every_member_fails_is_suspected() {
    needs!("python3");
    let settings = "call = \"solution\"\nparameters = [\"a\"]";
    let summing = ("ant/42.py", "def solution(a):\n    return sum(a)\n");
    let run = grade(
        settings,
        &[("[1, 2]\n", "4\n")],
        &[summing, ("bee/42.py", summing.1)],
    );
    assert!(
        notes(&run, "bee/42.py").contains("every member fails sample/1"),
        "{run}"
    );

    let run = grade(
        settings,
        &[("[1, 2]\n", "4\n")],
        &[summing, ("bee/42.py", "def solution(a):\n    return 4\n")],
    );
    assert!(!notes(&run, "ant/42.py").contains("every member"), "{run}");
}
