//! For any class, each file is accounted for once, and no student's files touch another's result.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::fixture::{PYTHON, course};
use crate::support::{DIFFERENCE, SUM, zip};

const STUDENTS: [&str; 5] = ["ant", "bee", "개미", "dragonfly", "earwig"];
const FOLDERS: [&str; 6] = ["", "", "sum/", "src/", "other/", "out/"];
const FILES: [(&str, &str); 14] = [
    ("sum.sh", SUM),
    ("main.sh", DIFFERENCE),
    ("other.sh", SUM),
    (
        "sum.py",
        "def total():\n    return sum(map(int, input().split()))\n",
    ),
    ("main.py", "from helper import total\nprint(total())\n"),
    ("run.py", "from sum import total\nprint(total())\n"),
    (
        "helper.py",
        "def total():\n    return sum(map(int, input().split()))\n",
    ),
    ("id_1938.py", PYTHON),
    ("other.py", PYTHON),
    ("test_sum.py", "assert 1\n"),
    ("empty.py", ""),
    ("sum.rb", "puts 3\n"),
    ("report.pdf", "%PDF"),
    (".DS_Store", ""),
];

type Class = BTreeMap<String, &'static str>;

/// Returns the report on a class that is handed in as a folder or as a zip, and what its paths start with.
fn report(class: &Class, is_zip: bool, has_problem: bool) -> (Value, &'static str) {
    let site = course();
    site.test("other", "1", "2 2\n", "4\n");
    let top = if is_zip { "class.zip" } else { "submissions" };
    if is_zip {
        site.write(
            top,
            zip(&Vec::from_iter(
                class
                    .iter()
                    .map(|(path, text)| (format!("class/{path}"), text)),
            )),
        );
    } else {
        class
            .iter()
            .for_each(|(path, text)| _ = site.write(&format!("{top}/{path}"), text));
    }
    let arguments = if has_problem {
        vec![top, "-p", "sum"]
    } else {
        vec![top]
    };
    (
        site.grade(&arguments).json(),
        if is_zip {
            "class.zip/class/"
        } else {
            "submissions/"
        },
    )
}

fn items<'a>(report: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> {
    report[list].as_array().unwrap().iter()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, max_shrink_iters: 60, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_file_is_accounted_for_once_and_each_student_stands_alone(
        hand_ins in prop::collection::vec(prop::collection::vec((0..FOLDERS.len(), 0..FILES.len()), 1..5), 3..=STUDENTS.len()),
        is_zip: bool,
        has_problem: bool,
    ) {
        if !crate::support::has("python3") {
            return Ok(());
        }
        let of_student = |(student, files): (&'static &str, &Vec<(usize, usize)>)| {
            files.iter().map(|&(folder, file)| (format!("{student}/{}{}", FOLDERS[folder], FILES[file].0), FILES[file].1)).collect::<Vec<_>>()
        };
        let class: Class = STUDENTS.iter().zip(&hand_ins).flat_map(of_student).collect();
        let (whole, top) = report(&class, is_zip, has_problem);
        for path in class.keys().map(|path| format!("{top}{path}")) {
            let covers = |item: &&Value| format!("{path}/").starts_with(&format!("{}/", item["path"].as_str().unwrap()));
            let count = items(&whole, "results").chain(items(&whole, "skipped")).filter(covers).count();
            // Under `submissions/`, `-p` is also a filter.
            let may_be_left_out = has_problem && !is_zip && (path.contains("other") || path.contains("1938"));
            prop_assert!(count == 1 || (count == 0 && may_be_left_out), "{} is in {} entries of {:#}", path, count, whole);
        }

        let fewer: Class = class.into_iter().filter(|(path, _)| !path.starts_with("ant/")).collect();
        let others = |report: &Value| {
            let all = items(report, "results").chain(items(report, "skipped")).filter(|item| !item["path"].as_str().unwrap().contains("/ant/"));
            all.map(|item| ["path", "member", "problem", "verdict", "score", "files", "code"].map(|field| item[field].clone())).collect::<Vec<_>>()
        };
        prop_assert_eq!(others(&whole), others(&report(&fewer, is_zip, has_problem).0));
    }
}
