//! `stress --slow` finds the input on which a program is slowest.
//!
//! The programs here spin only on some inputs, so that no test depends on the speed of the machine.

use crate::functions::fixture::{
    FULL_SCORE, FULLEST, JAR_BOUNDS, jars_course, jars_page, save_jars,
};
use crate::hard::fixture::{ADD, borrowed, grade, own, program};
use crate::needs;
use crate::support::{Run, SUM, Site};

const TWO_LISTS: &str = r#"int n = inf.readInt(1, 400, "N"); inf.readEoln();
    inf.readInts(n, 1, 1000, "A"); inf.readEoln(); inf.readInts(n, 1, 1000, "B"); inf.readEoln();"#;

/// Returns C++ that uses the processor until its clock shows these milliseconds.
fn spin_until(milliseconds: &str) -> String {
    format!("while (clock() < CLOCKS_PER_SEC / 1000 * ({milliseconds}));")
}

fn slow(site: &Site, problem: &str, body: &str, more: &[&str]) -> Run {
    site.write("a.cpp", program(body));
    let command = [
        "stress", "a.cpp", "-p", problem, "--slow", "--budget", "100s",
    ];
    site.run(&[&command, more].concat())
}

#[test]
fn a_timeout_that_no_hard_test_shows_is_found_step_by_step_and_saved() {
    needs!("g++");
    let site = own(TWO_LISTS, ADD, "time_limit = 0.1");
    // Each high value in A and each low one in B costs time. No one shape has both.
    let body = format!(
        "int n, x, bad = 0; long long sum = 0; cin >> n;
        for (int i = 0; i < 2 * n; i++) {{ cin >> x; sum += x; bad += i < n ? x > 990 : x < 10; }}
        {} cout << sum;",
        spin_until("bad > 700 ? 1000 : bad / 20")
    );
    grade(&site, "p", &body, &[]).gives("a.cpp", "AC");

    slow(&site, "p", &body, &["--save"]).exits(1).says(&[
        "TLE",
        "hard/slow",
        "Saved as problems/p/tests/stress/1.in",
    ]);
    grade(&site, "p", &body, &[]).gives("a.cpp", "TLE");
}

#[test]
fn without_a_timeout_it_shows_how_the_time_grows_beside_the_references() {
    needs!("g++");
    let site = borrowed(&[ADD], 2000);
    let body = format!(
        "long long n, a, sum = 0; cin >> n; while (cin >> a) sum += a; {} cout << sum;",
        spin_until("n * n / 62500")
    );
    slow(
        &site,
        "1000",
        &body,
        &["--tries", "90", "--json", "r.json", "--save"],
    )
    .exits(0)
    .says(&[
        "No counterexample in 90 inputs",
        "of the 2 s allowed",
        "How the time grows",
        "Saved as",
    ]);

    let report: serde_json::Value = serde_json::from_str(&site.read("r.json")).unwrap();
    assert_eq!(report["found"], false);
    assert_eq!(
        report["input"],
        site.read("problems/1000/tests/stress/1.in")
    );
    let growth = report["slowest"]["growth"].as_array().unwrap();
    let times: Vec<u64> = growth
        .iter()
        .map(|row| row["time_ms"].as_u64().unwrap())
        .collect();
    assert!(
        times.len() == 4 && times[3] >= 60 && times[3] > times[2],
        "{report:#}"
    );
    assert!(growth.iter().all(|row| row["reference_ms"].is_u64()));
}

#[test]
fn a_timeout_that_the_reference_shares_is_no_counterexample() {
    needs!("g++");
    let spin = |milliseconds| format!("{ADD} if (sum == -18000) {}", spin_until(milliseconds));
    let site = borrowed(&[&spin("80")], 100);
    slow(&site, "1000", &spin("1000"), &["--tries", "90"])
        .exits(0)
        .says(&["No counterexample", "that prove nothing"]);
}

#[test]
fn a_timeout_on_very_many_cases_asks_whether_the_statement_allows_them() {
    needs!("g++");
    let check = r#"int t = inf.readInt(1, 5000, "T"); inf.readEoln();
        while (t--) { inf.readInt(1, 1000, "N"); inf.readEoln(); }"#;
    let site = own(check, ADD, "time_limit = 0.1");
    let body = format!("{ADD} if (n > 1000) {}", spin_until("1000"));
    grade(&site, "p", &body, &[]).gives("a.cpp", "AC");
    slow(&site, "p", &body, &[])
        .exits(1)
        .says(&["TLE", "the input has 5000 cases"]);
}

#[test]
fn a_secret_input_is_timed_but_not_described() {
    needs!("g++");
    let site = own(TWO_LISTS, ADD, "");
    site.write("banrye.toml", "hide_secret_tests = true\n");
    let run =
        slow(&site, "p", ADD, &["--tries", "90", "--json", "r.json"]).says(&["No counterexample"]);
    assert!(!run.stdout.contains("N = "), "{run}");
    assert!(site.read("r.json").contains("\"input\": null"));
}

#[test]
fn a_function_is_searched_within_its_bounds_and_only_sure_bounds_fail_it() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    // No hard test has such a length. A crash shows that it was reached sooner than a timeout would.
    let picky = "def solution(jars):\n    assert not (43 < len(jars) < 50 and len(set(jars)) == 1)\n    \
        return max(jars)\n";
    site.write("77001.py", picky);
    let search = ["stress", "77001.py", "--slow", "--budget", "100s", "--save"];
    site.run(&search[..5]).exits(1).says(&["RE"]);

    let unread = [
        JAR_BOUNDS[0],
        JAR_BOUNDS[1],
        "꿀이 든 단지가 적어도 하나 있습니다.",
    ];
    save_jars(
        &site,
        "submissions/ant",
        &jars_page(FULL_SCORE, &unread),
        FULLEST,
    );
    site.run(&search).exits(0).says(&["A lead"]);
    assert!(!site.root.join("problems").exists());
}

#[test]
fn a_problem_that_can_make_no_inputs_has_only_its_tests_timed() {
    let site = Site::with_sum();
    site.write("1000.sh", SUM);
    site.run(&["stress", "1000.sh", "--slow"]).exits(0).says(&[
        "No counterexample in 3 inputs",
        "only the problem's tests were timed",
    ]);
}
