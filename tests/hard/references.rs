//! A member is never blamed for a reference that is wrong at sizes which nobody tried.

use super::fixture::{ADD, LIST, borrowed, grade, own, validator};
use crate::needs;

const OVERFLOWS: &str = "int n, a, sum = 0; cin >> n; while (cin >> a) sum += a; cout << sum;";
const OVERRUNS: &str = "static struct { long long all[1999], sum; } s; int n; cin >> n; \
    for (int i = 0; i < n; i++) cin >> s.all[i]; for (int i = 0; i < n; i++) s.sum += s.all[i]; cout << s.sum;";
const WRONG: &str =
    "long long n, a, sum = 0; cin >> n; while (cin >> a) sum += a; cout << sum + (n == 1);";

/// Returns a right program that also works for so many milliseconds on the longest lists.
fn slowed(ms: u32) -> String {
    format!("{ADD} while (n == 2000 && clock() < CLOCKS_PER_SEC / 1000 * {ms});")
}

#[test]
fn in_a_catalogue_a_right_program_passes_a_wrong_one_fails_and_the_reference_is_named() {
    needs!("g++");
    let crashes = format!("{ADD} if (n == 2000) return 3;");
    for (reference, cause) in [
        (OVERFLOWS, "signed integer overflow"),
        (&*OVERRUNS.replace("sum; }", "sum, more; }"), "line 4"),
        (&crashes, "exit code 3"),
    ] {
        let site = borrowed(&[reference], 2000);
        let warnings = grade(&site, "1000", ADD, &[]).exits(0).json()["warnings"].to_string();
        assert!(
            warnings.contains("correct_0.cpp is faulty") && warnings.contains(cause),
            "{warnings}"
        );
        grade(&site, "1000", WRONG, &[])
            .exits(1)
            .gives("a.cpp", "WA");
        site.run(&["verify", "1000"])
            .exits(1)
            .says(&["correct_0.cpp is faulty"]);
    }
}

#[test]
fn a_test_counts_only_where_the_sound_references_agree() {
    needs!("g++");
    let wrong_when_long = format!("{ADD} if (n == 2000) cout << 1;");
    grade(&borrowed(&[&wrong_when_long, ADD], 2000), "1000", ADD, &[])
        .exits(0)
        .says(&["correct_1.cpp"]);
    // A second reference that overflows takes nothing from the first.
    grade(&borrowed(&[ADD, OVERFLOWS], 2000), "1000", OVERFLOWS, &[])
        .exits(1)
        .says(&["correct_1.cpp is faulty"]);
}

#[test]
fn an_input_on_which_any_reference_crashes_decides_no_verdict() {
    needs!("g++");
    let crashes = "int n; long long a, sum = 0; cin >> n; while (cin >> a) sum += a; \
        cout << sum; volatile int *nowhere = 0; if (n == 1) *nowhere = 1;";
    for references in [[crashes, ADD], [ADD, crashes]] {
        grade(&borrowed(&references, 2000), "1000", WRONG, &[])
            .gives("a.cpp", "AC")
            .says(&["crashes on it"]);
    }
}

#[test]
fn a_failure_that_only_the_validator_allows_says_so_and_one_line_disputes_it() {
    needs!("g++");
    let site = own(LIST, ADD, "");
    site.test("p", "sample/1", "2\n1 2\n", "3\n");
    grade(&site, "p", OVERFLOWS, &[]).says(&[
        "made from the validator",
        "disputed_tests = [\\\"p/hard\\\"]",
    ]);
    site.write("banrye.toml", "disputed_tests = ['p/hard']\n");
    grade(&site, "p", OVERFLOWS, &[]).exits(0);
}

#[test]
fn undefined_behaviour_that_a_sample_shows_to_be_harmless_is_no_doubt() {
    needs!("g++");
    let hashes = format!("volatile int hash = 2147483647; hash = hash + 1;\n{ADD}");
    let run = grade(&borrowed(&[&hashes], 2000), "1000", OVERFLOWS, &[])
        .exits(1)
        .gives("a.cpp", "WA");
    assert_eq!(run.json()["warnings"], serde_json::json!([]));
    // Nor does it hide a fault that comes after it.
    let strays = format!(
        "static volatile int few[3]; volatile int at = 3; at = *(&few[0] + at);\n{OVERFLOWS}"
    );
    grade(&borrowed(&[&strays], 2000), "1000", ADD, &[])
        .exits(0)
        .says(&["signed integer overflow"]);
}

#[test]
fn a_table_that_overflows_on_every_test_puts_in_doubt_only_the_answers_that_use_that_part() {
    needs!("g++");
    let table = "static int cube[2001]; for (int i = 0; i <= 2000; i++) cube[i] = i * i * i; int n; cin >> n; cout << cube[n] - 5;";
    let site = borrowed(&[table], 2000);
    grade(
        &site,
        "1000",
        "long long n; cin >> n; cout << n * n * n - 5;",
        &[],
    )
    .exits(0)
    .says(&["correct_0.cpp is faulty"]);
    grade(
        &site,
        "1000",
        "long long n; cin >> n; cout << n * n * n - 5 + (n == 1);",
        &[],
    )
    .exits(1)
    .gives("a.cpp", "WA");
}

#[test]
fn a_word_that_is_too_long_for_the_references_array_is_its_fault_in_any_standard() {
    needs!("g++");
    let site = borrowed(
        &["static char s[30]; cin >> s; cout << string(s).size();"],
        2000,
    );
    let write = |name: &str, content: &str| {
        site.write(&format!("../catalogue/testcase/boj/1000/{name}"), content)
    };
    write(
        "validator.cpp",
        &validator(r#"inf.readToken("[A-Z]{1,30}"); inf.readEoln();"#),
    );
    write("sample_1.in", "ABC\n");
    grade(&site, "1000", "string s; cin >> s; cout << s.size();", &[])
        .exits(0)
        .says(&["correct_0.cpp is faulty"]);
}

#[test]
fn a_faulty_reference_breaks_a_problem_of_the_courses_own() {
    needs!("g++");
    grade(&own(LIST, "", ""), "p", "", &[])
        .exits(2)
        .says(&["reference.cpp"]);
    for reference in [OVERFLOWS, &format!("{ADD} if (n == 2000) return 3;")] {
        let run = grade(&own(LIST, reference, ""), "p", ADD, &[])
            .exits(2)
            .says(&["reference.cpp is faulty"]);
        assert_eq!(run.json()["results"], serde_json::json!([]));
    }
}

#[test]
fn a_limit_counts_only_where_a_reference_keeps_it_with_room_to_spare() {
    needs!("g++");
    let only_once = |ms| slowed(ms).replace("n == 2000", "sum == -18000");
    grade(&borrowed(&[ADD], 400), "1000", &only_once(600), &[])
        .exits(1)
        .gives("a.cpp", "TLE");
    grade(
        &borrowed(&[&only_once(260)], 400),
        "1000",
        &only_once(600),
        &[],
    )
    .exits(0)
    .says(&["half the time limit"]);
    grade(
        &own(LIST, &only_once(260), "time_limit = 0.4"),
        "p",
        &only_once(600),
        &[],
    )
    .exits(0)
    .says(&["half the time limit"]);
    let large = format!(
        "{ADD} static volatile char room[100 << 20]; if (sum == -18000) for (int i = 0; i < 100 << 20; i += 512) room[i] = 1;"
    );
    grade(&borrowed(&[ADD], 2000), "1000", &large, &[])
        .exits(1)
        .gives("a.cpp", "MLE");
    grade(&borrowed(&[&large], 2000), "1000", &large, &[])
        .exits(0)
        .says(&["memory limit"]);
}

#[test]
fn a_reference_that_is_too_slow_for_large_inputs_leaves_them_to_the_next_or_out() {
    needs!("g++");
    let wrong_when_long = format!("{ADD} if (n == 2000) cout << 1;");
    grade(
        &borrowed(&[&slowed(2000), ADD], 100),
        "1000",
        &wrong_when_long,
        &[],
    )
    .exits(1)
    .gives("a.cpp", "WA");
    grade(&own(LIST, &slowed(2000), "time_limit = 0.1"), "p", ADD, &[])
        .exits(0)
        .says(&["no reference answers", "hard/largest"]);
}
