//! Inputs are made from the stated bounds, and decide verdicts only where they are surely valid.

use super::fixture::*;
use crate::needs;
use crate::support::Site;

const UNREAD: &str = "꿀이 든 단지가 적어도 하나 있습니다.";

#[test]
fn a_failure_on_a_made_input_says_what_it_rests_on() {
    needs!("python3");
    let run = jars_course(&JAR_BOUNDS)
        .grade(&[])
        .gives("bee/77001.py", "WA");
    assert_eq!(
        run.result("bee/77001.py")["failure"]["expected"]["text"]
            .as_str()
            .unwrap()
            .get(..1),
        Some("-")
    );
    assert!(
        notes(&run, "bee/77001.py").contains("made from the stated bounds"),
        "{run}"
    );
}

#[test]
fn whatever_leaves_the_bounds_in_doubt_turns_a_failure_into_a_lead() {
    needs!("python3");
    let [length, values] = JAR_BOUNDS;
    let page = |conditions: &[&str]| jars_page(FULL_SCORE, conditions);
    let promising = page(&JAR_BOUNDS).replace("살펴봅니다.", "살펴봅니다. 꿀이 있음이 보장됩니다.");
    let insisting = "def solution(jars):\n    assert max(jars) != -1000\n    return max(jars)\n";

    for (page, reference, doubt) in [
        (page(&[length, values, UNREAD]), FULLEST, "적어도 하나"),
        (
            page(&[length, values, "1 ≤ jars의 원소"]),
            FULLEST,
            "sample 2 does not keep",
        ),
        (page(&[length]), FULLEST, "nothing says what jars[i] may be"),
        (promising, FULLEST, "보장됩니다"),
        (page(&JAR_BOUNDS), insisting, "some condition is missing"),
    ] {
        let site = jars_course(&JAR_BOUNDS);
        save_jars(&site, "submissions/ant", &page, reference);
        let run = site.grade(&[]).exits(0).gives("bee/77001.py", "AC");
        let notes = notes(&run, "bee/77001.py");
        assert!(
            notes.contains("a lead") && notes.contains("jars = [-") && notes.contains(doubt),
            "{notes}"
        );
        assert_eq!(run.result("bee/77001.py")["basis"], "samples");
    }
}

#[test]
fn show_says_what_was_understood_and_a_person_can_correct_it() {
    needs!("python3");
    let site = jars_course(&[JAR_BOUNDS[0], JAR_BOUNDS[1], UNREAD]);
    let shown = site.run(&["show", "77001"]).exits(0);
    let shown = shown.says(&[
        "→  1 <= jars.length <= 50",
        "? 꿀이 든 단지가",
        "only leads",
    ]);

    let command = shown.stdout.split("bounds.txt: banrye ").nth(1).unwrap();
    let words = shlex::split(command).unwrap();
    site.run(&Vec::from_iter(words.iter().map(String::as_str)))
        .exits(0);
    let file = "problems/programmers-77001/bounds.txt";
    let written = site.read(file);
    site.grade(&[]).gives("bee/77001.py", "AC");

    let open_line = format!("? {}", UNREAD.trim_end_matches('.'));
    site.write(file, written.replace(&open_line, ""));
    site.grade(&[]).gives("bee/77001.py", "WA");

    // A file from Notepad has a byte order mark and other line ends.
    let corrected = written
        .replace(&open_line, "1 ≤ jars[0]")
        .replace('\n', "\r\n");
    site.write(file, format!("\u{feff}{corrected}"));
    let run = site.grade(&[]).gives("bee/77001.py", "AC");
    assert_eq!(run.result("bee/77001.py")["basis"], "generated");
}

#[test]
fn a_wrong_line_in_a_file_of_bounds_is_an_error_with_its_number() {
    let site = Site::new();
    site.write(
        "problems/p/problem.toml",
        "call = \"solution\"\nparameters = [\"jars\"]\n",
    );
    site.test("p", "sample/1", "[3, 9]\n", "9\n");
    for (line, cause) in [
        ("jar.length <= 5", "is not understood"),
        ("jars[i] <= 5", "sample 1 does not keep"),
    ] {
        site.write("problems/p/bounds.txt", format!("# Ours\n{line}\n"));
        site.run(&["show", "p"])
            .exits(2)
            .says(&["bounds.txt:2", cause]);
    }
}

#[test]
fn stress_shrinks_the_arguments_within_their_bounds() {
    needs!("python3");
    let site = jars_course(&[
        "3 ≤ jars의 길이 + 1 ≤ 50",
        JAR_BOUNDS[1],
        "jars에는 중복된 값이 없습니다.",
    ]);
    let run = site
        .run(&[
            "stress",
            "submissions/bee/77001.py",
            "--tries",
            "50",
            "--json",
            "-",
        ])
        .exits(1);
    let mut jars: Vec<i64> = serde_json::from_str(run.json()["input"].as_str().unwrap()).unwrap();
    jars.sort_unstable();
    assert_eq!(jars, [-2, -1]);
}

#[test]
fn stress_fails_nobody_and_saves_nothing_within_unsure_bounds() {
    needs!("python3");
    let site = jars_course(&[JAR_BOUNDS[0], JAR_BOUNDS[1], UNREAD]);
    let run = site.run(&[
        "stress",
        "submissions/bee/77001.py",
        "--tries",
        "50",
        "--save",
    ]);
    run.exits(0).says(&["A lead", "[-1]", "적어도 하나"]);
    assert!(!site.root.join("problems").exists());
}

#[test]
fn run_gives_no_verdict_on_an_input_outside_the_bounds() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    site.write("../input.txt", "[-5000]\n");
    let run = site.run(&["run", "submissions/bee/77001.py", "--input", "../input.txt"]);
    run.exits(0).says(&["does not keep `-1000 <= jars[i]`"]);
}

#[test]
fn a_function_is_not_failed_on_an_answer_that_its_type_cannot_hold() {
    needs!("python3", "g++");
    let page = programmers_page(
        77001,
        FULL_SCORE,
        &["1 ≤ n ≤ 100,000"],
        &[&["n", "result"], &["3", "9"]],
    );
    let site = Site::new().with_shared_cache();
    save_jars(
        &site,
        "submissions/ant",
        &page,
        "def solution(n):\n    return n * n\n",
    );
    site.write(
        "submissions/bee/77001.cpp",
        "int solution(int n) { return n * n; }\n",
    );
    site.write(
        "submissions/cat/77001.cpp",
        "long long solution(int n) { return 1U * n * n; }\n",
    );
    site.grade(&[])
        .gives("bee/77001.cpp", "AC")
        .gives("cat/77001.cpp", "WA");
}

#[test]
fn a_list_may_come_in_any_order_if_the_statement_says_so() {
    needs!("python3");
    let page = leetcode_page(
        "Return the jars above 2. You may return the answer in <strong>any order</strong>.",
        &[("jars = [3,1,9]", "[9,3]")],
        &["1 &lt;= jars.length &lt;= 9", "0 &lt;= jars[i] &lt;= 9"],
    );
    let returning = |value: &str| {
        format!("class Solution:\n    def full(self, jars):\n        return {value}\n")
    };
    let site = leetcode_course(&page, &returning("[jar for jar in jars if jar > 2]"));
    site.write(
        "submissions/bee/honey-jars.py",
        returning("sorted(jar for jar in jars if jar > 2)"),
    );
    site.write(
        "submissions/cat/honey-jars.py",
        returning("list({jar for jar in jars if jar > 2})"),
    );
    site.grade(&[])
        .gives("bee/honey-jars.py", "AC")
        .gives("cat/honey-jars.py", "WA");
}

#[test]
fn another_of_several_right_answers_is_neither_passed_nor_failed() {
    needs!("python3");
    let page = leetcode_page(
        "Return a jar above 2. If there are several, return any of them.",
        &[("jars = [3,1,9]", "3")],
        &[
            "1 &lt;= jars.length &lt;= 9",
            "3 &lt;= jars[0] &lt;= 9",
            "0 &lt;= jars[i] &lt;= 9",
        ],
    );
    let returning = |value: &str| {
        format!("class Solution:\n    def full(self, jars):\n        return {value}\n")
    };
    let site = leetcode_course(&page, &returning("jars[0]"));
    site.write(
        "submissions/bee/honey-jars.py",
        returning("min(jar for jar in jars if jar > 2)"),
    );
    site.write("submissions/cat/honey-jars.py", returning("max(jars)"));
    let run = site
        .grade(&[])
        .gives("bee/honey-jars.py", "AC")
        .gives("cat/honey-jars.py", "JE");
    assert!(
        !notes(&run, "bee/honey-jars.py").contains("a lead"),
        "{run}"
    );
}
