//! Which hard tests a problem gets, and when.

use super::fixture::{ADD, LIST, borrowed, cached_data, grade, names, own, program};
use crate::needs;
use crate::support::{SUM, Site};

const WRONG_WHEN_LONG_AND_EQUAL: &str = "long long n, a, last = 0, same = 0, sum = 0; cin >> n;
    while (cin >> a) { sum += a; same += a == last; last = a; }
    cout << sum + (same >= 1999 && a > 0 && a < 1000000000);";

#[test]
fn a_new_problem_in_cpp_has_a_full_set_with_no_generator_and_no_header_installed() {
    needs!("g++");
    let site = Site::new().with_shared_cache();
    site.run(&["new", "p", "--language", "cpp"]).exits(0);
    let verified = site.run(&["verify"]).exits(0).says(&[
        "hard tests made and valid",
        "reference.cpp gets AC; slowest",
    ]);
    let warnings: Vec<_> = verified
        .stdout
        .lines()
        .filter(|line| line.contains("warning"))
        .collect();
    assert!(
        matches!(warnings[..], [only] if only.contains("no right solution but the reference")),
        "{warnings:?}"
    );
    let overflows = "int n, a, sum = 0; cin >> n; while (cin >> a) sum += a; cout << sum;";
    grade(&site, "p", overflows, &[])
        .exits(1)
        .gives("a.cpp", "WA");
    let quick = grade(&site, "p", overflows, &["--quick"])
        .exits(0)
        .result("a.cpp");
    assert_eq!(
        (names(&quick), &quick["basis"]),
        (vec!["sample/1".to_owned()], &"samples".into())
    );
}

#[test]
fn the_set_is_the_same_at_any_number_of_workers_and_from_the_cache_and_runs_last() {
    needs!("g++");
    let digest = "unsigned long long hash = 0; for (char c; cin.get(c);) hash = hash * 131 + c; cout << hash;";
    let gradings = ["1", "5"].map(|workers| {
        let site = own(LIST, digest, "").with_own_cache();
        site.write("problems/p/tests/z.in", "1\n1\n");
        grade(&site, "p", digest, &["-j", workers]).exits(0);
        assert_eq!(
            grade(&site, "p", digest, &[]).result("a.cpp")["cached"],
            true
        );

        let data = cached_data(&site).into_iter();
        let mut data: Vec<_> = data.map(|path| std::fs::read(path).unwrap()).collect();
        data.sort();
        (names(&grade(&site, "p", digest, &[]).result("a.cpp")), data)
    });
    let (tests, data) = &gradings[0];
    assert!(gradings[0] == gradings[1] && data.len() > tests.len());
    assert!(
        tests[0] == "z" && tests[1..].iter().all(|name| name.starts_with("hard/")),
        "{tests:?}"
    );
    assert!(
        (30..=130).contains(&tests.len()) && tests.last().unwrap().starts_with("hard/largest"),
        "{tests:?}"
    );
}

#[test]
fn a_failure_says_what_its_input_is_in_every_report_and_not_to_members() {
    needs!("g++");
    let site = own(LIST, ADD, "");
    let words = "N = 2000, all values equal";
    let run = grade(
        &site,
        "p",
        WRONG_WHEN_LONG_AND_EQUAL,
        &["--html", "r.html", "--junit", "r.xml"],
    )
    .exits(1);
    assert_eq!(run.result("a.cpp")["failure"]["input_description"], words);
    assert!(site.read("r.html").contains(words) && site.read("r.xml").contains(words));
    site.write("r.json", &run.stdout);
    site.run(&["merge", "r.json"]).says(&[words]);
    site.run(&["merge", "r.json", "--locale", "ko"])
        .says(&["N = 2000, 모든 값이 같음"]);
    site.write("banrye.toml", "hide_secret_tests = true\n");
    assert!(
        !grade(&site, "p", WRONG_WHEN_LONG_AND_EQUAL, &[])
            .exits(1)
            .stdout
            .contains("N = 2000")
    );
}

#[test]
fn stress_draws_from_them_and_shrinks_what_it_finds() {
    needs!("g++");
    let site = own(LIST, ADD, "");
    site.write(
        "a.cpp",
        program("long long n, a, sum = 0; cin >> n; while (cin >> a) sum += a; cout << sum + (n > 300);"),
    );
    let found = site
        .run(&["stress", "a.cpp", "-p", "p", "--json", "-"])
        .exits(1)
        .json();
    assert!(
        found["input"].as_str().unwrap().starts_with("301\n"),
        "{found}"
    );
    site.write("a.cpp", program(ADD));
    site.run(&["stress", "a.cpp", "-p", "p", "--tries", "200"])
        .exits(0)
        .says(&["No counterexample"]);
}

#[test]
fn a_catalogue_has_them_unless_a_folder_that_extends_it_says_no() {
    needs!("g++");
    let site = borrowed(&[ADD], 2000);
    grade(&site, "1000", WRONG_WHEN_LONG_AND_EQUAL, &[]).exits(1);
    site.write(
        "problems/1000/problem.toml",
        "extends = true\nhard_tests = false\n",
    );
    grade(&site, "1000", WRONG_WHEN_LONG_AND_EQUAL, &[]).exits(0);
    grade(&borrowed(&["not C++"], 2000), "1000", ADD, &[])
        .exits(0)
        .says(&["no hard tests could be made"]);
}

#[test]
fn a_problem_that_can_have_none_is_graded_as_before_and_says_so() {
    needs!("g++");
    let hopeless = r#"int a = inf.readInt(1, 1000000000, "a"); inf.readSpace(); int b = inf.readInt(1, 1000000000, "b"); inf.readEoln();
        ensuref((a * 7919LL + b) % 1000000007 == 123456789, "no luck");"#;
    let site = own(
        hopeless,
        "long long a, b; cin >> a >> b; cout << a + b;",
        "",
    );
    site.test("p", "1", "1 123448870\n", "123448871\n");
    site.write("a.sh", SUM);
    site.run(&["grade", "a.sh", "-p", "p"])
        .exits(0)
        .says(&["no hard tests could be made", "conditions of validator.cpp"]);
    site.write("problems/p/validator.cpp", "not C++");
    site.run(&["grade", "a.sh", "-p", "p"])
        .exits(2)
        .says(&["validator.cpp"]);
    std::fs::remove_file(site.root.join("problems/p/validator.cpp")).unwrap();
    site.run(&["grade", "a.sh", "-p", "p"])
        .exits(2)
        .says(&["`hard_tests` needs a validator"]);
}

#[test]
fn with_a_validator_in_another_language_a_sample_is_grown_to_its_bound() {
    needs!("g++", "python3");
    let site = own("", ADD, "");
    std::fs::remove_file(site.root.join("problems/p/validator.cpp")).unwrap();
    site.write(
        "problems/p/validator.py",
        "n = int(input())\nassert n <= 2500 and len(input().split()) == n\n",
    );
    site.test("p", "sample/1", "3\n1 2 4\n", "7\n");
    let result = grade(&site, "p", &format!("{ADD} if (n == 2500) cout << 0;"), &[])
        .exits(1)
        .result("a.cpp");
    assert_eq!(result["failure"]["test"], "hard/grown");
}

#[test]
fn a_count_of_cases_stays_modest_and_an_input_that_another_validator_rejects_is_left_out() {
    needs!("g++");
    let cases = r#"int t = inf.readInt(1, 100000, "T"); inf.readEoln(); while (t--) { inf.readInt(0, 40, "n"); inf.readEoln(); }"#;
    let site = own(cases, "int t; cin >> t; cout << t;", "");
    site.write("problems/p/validator.sh", "#!/bin/sh\n! grep -qx 0\n");
    grade(
        &site,
        "p",
        "int t, n; cin >> t; while (cin >> n) if (n == 0) return 1; cout << (t > 100 ? 0 : t);",
        &[],
    )
    .exits(0);
    grade(&site, "p", "int t; cin >> t; cout << (t > 2 ? 0 : t);", &[]).exits(1);
}
