//! Problems that have only a validator and a reference, in a course or in a catalogue.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Run, Site};

/// The body of a validator for a count and a list, with a reference that adds the list up.
pub const LIST: &str = r#"int n = inf.readInt(1, 2000, "N"); inf.readEoln(); inf.readInts(n, -9, 1000000000, "A"); inf.readEoln();"#;
pub const ADD: &str = "long long n, a, sum = 0; cin >> n; while (cin >> a) sum += a; cout << sum;";

pub fn validator(body: &str) -> String {
    format!(
        "#include \"testlib.h\"\nusing namespace std;\nint main(int argc, char** argv) {{\n  registerValidation(argc, argv);\n{body}\n  inf.readEof();\n}}\n"
    )
}

/// As much of `cin` and `cout` as these tests use. `<iostream>` takes ten times as long to compile.
const STREAMS: &str = r#"
struct In {
  bool ok = true;
  In& operator>>(long long& n) { ok = scanf("%lld", &n) == 1; return *this; }
  In& operator>>(int& n) { ok = scanf("%d", &n) == 1; return *this; }
  explicit operator bool() { return ok; }
} cin;
struct Out {
  Out& operator<<(long long n) { printf("%lld", n); return *this; }
} cout;"#;

/// Returns a C++ program whose body is on line 4.
pub fn program(body: &str) -> String {
    let needs_library = [
        "#include", "string", "char ", "vector", "unsigned", "<< \"", "<< '",
    ]
    .iter()
    .any(|word| body.contains(word));
    let opening = if needs_library {
        "#include <iostream>\nusing namespace std;\n".to_owned()
    } else {
        format!(
            "#include <cstdio>\n#include <ctime>\n{}",
            STREAMS.replace('\n', " ")
        )
    };
    format!("{opening}int main() {{\n{body}\n}}\n")
}

/// Returns a course with the problem `p`, which has these further settings.
pub fn own(check: &str, reference: &str, settings: &str) -> Site {
    let site = Site::new().with_shared_cache();
    site.write(
        "problems/p/problem.toml",
        format!("hard_tests = true\n{settings}"),
    );
    site.write("problems/p/validator.cpp", validator(check));
    site.write("problems/p/reference.cpp", program(reference));
    site
}

/// Returns a course that uses a catalogue with the problem 1000, which has a list for its sample.
pub fn borrowed(references: &[&str], time_limit_ms: u32) -> Site {
    let site = Site::new().with_shared_cache();
    site.write("banrye.toml", "problems = [\"../catalogue\"]\n");
    let write = |name: &str, content: &str| {
        site.write(&format!("../catalogue/testcase/boj/1000/{name}"), content)
    };
    write(
        "metadata.yaml",
        &format!("timeLimitMs: {time_limit_ms}\nmemoryLimitMb: 64\n"),
    );
    write("validator.cpp", &validator(LIST));
    write("sample_1.in", "2\n1 2\n");
    write("sample_1.out", "3\n");
    for (index, body) in references.iter().enumerate() {
        write(&format!("correct_{index}.cpp"), &program(body));
    }
    site
}

/// Grades a C++ program with this body on one problem.
pub fn grade(site: &Site, problem: &str, body: &str, more: &[&str]) -> Run {
    site.write("a.cpp", program(body));
    site.grade(&[&["a.cpp", "-p", problem], more].concat())
}

pub fn names(result: &Value) -> Vec<String> {
    result["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["name"].as_str().unwrap().to_owned())
        .collect()
}

/// Returns the files of the inputs and answers that have been made. The site needs its own cache.
pub fn cached_data(site: &Site) -> Vec<PathBuf> {
    walkdir::WalkDir::new(&site.cache)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.parent().unwrap().ends_with("data"))
        .collect()
}
