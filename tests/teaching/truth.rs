//! Seeded classes whose true grades are known, handed in with every habit at once.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::homework::{THRICE, TWICE, TWO_PROBLEMS, WRONG, homework_with_list};
use crate::support::{Site, zip};

/// Two names stand twice, and several lie inside others.
const NAMES: [&str; 12] = [
    "김민수",
    "김민수",
    "김민",
    "이서연",
    "이서",
    "남궁민수",
    "궁민수",
    "홍길동",
    "Ann Lee",
    "Anna Lee",
    "최유진",
    "최유진",
];
const PROBLEMS: [(&str, &str); 2] = [("twice", TWICE), ("thrice", THRICE)];

/// How students write themselves. The first four are clear even for namesakes.
const SIGNATURES: [&str; 5] = [
    "{number}_{name}",
    "{name}({number})",
    "{number}",
    "{name} {number}",
    "{name}",
];
const PATHS: [&str; 5] = [
    "{who}_{problem}.sh",
    "{problem}-{who}.sh",
    "{who}/{problem}.sh",
    "hw1 {who}/src/{problem}/main.sh",
    "1분반/{who}/{problem}.sh",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Missing,
    Wrong,
    Right,
    WrongThenRight,
    /// The right program, under a path that names nobody.
    Unsigned,
}

#[derive(Clone, Debug)]
struct Habits {
    signature: usize,
    path: usize,
    work: [Work; 2],
    has_report: bool,
    works_with_next: bool,
}

fn habits(is_clear: bool) -> impl Strategy<Value = Habits> {
    let mut kinds = vec![Work::Missing, Work::Wrong, Work::WrongThenRight];
    kinds.extend([Work::Right; 6]);
    if !is_clear {
        kinds.push(Work::Unsigned);
    }
    let work = prop::array::uniform2(prop::sample::select(kinds));
    let rarely = || prop::bool::weighted(0.15);
    (
        0..SIGNATURES.len(),
        0..PATHS.len(),
        work,
        rarely(),
        rarely(),
    )
        .prop_map(
            |(signature, path, work, has_report, works_with_next)| Habits {
                signature,
                path,
                work,
                has_report,
                works_with_next,
            },
        )
}

fn number_of(student: usize) -> String {
    format!("2024{:04}", 1500 + student * 37)
}

/// One student's files, or a pair's, by their paths.
type Bundle = Vec<(String, String)>;

#[derive(Default)]
struct Class {
    bundles: Vec<Bundle>,
    /// The true grades, by student number.
    truth: BTreeMap<String, f64>,
    /// Each author's programs hold a mark, which may stand only on these students' pages.
    readers: Vec<(String, Vec<String>)>,
}

impl Class {
    /// In a clear class, every path has a student number or a name that only one student has.
    fn of(all_habits: &[Habits], is_clear: bool) -> Self {
        let mut class = Self::default();
        let mut student = 0;
        while student < NAMES.len() {
            let habits = &all_habits[student];
            let size = if habits.works_with_next { 2 } else { 1 };
            let team: Vec<usize> = (student..NAMES.len()).take(size).collect();
            class.add_team(&team, habits, is_clear);
            student += size;
        }
        if !is_clear && all_habits[0].path.is_multiple_of(2) {
            let stranger = ("20249999_박이방_twice.sh".to_owned(), TWICE.to_owned());
            class.bundles.push(vec![stranger]);
        }
        class
    }

    fn add_team(&mut self, team: &[usize], habits: &Habits, is_clear: bool) {
        let is_namesake = |&student: &usize| {
            let same = NAMES.iter().filter(|name| **name == NAMES[student]);
            same.count() > 1
        };
        let mut signature = SIGNATURES[habits.signature];
        if is_clear && team.iter().any(is_namesake) && !signature.contains("{number}") {
            signature = SIGNATURES[0];
        }
        let sign = |&student: &usize| {
            signature
                .replace("{number}", &number_of(student))
                .replace("{name}", NAMES[student])
        };
        let who = team.iter().map(sign).collect::<Vec<_>>().join("_");
        let mark = format!("author-{}-end", team[0]);

        let mut bundle = Bundle::new();
        let mut grade = 0.0;
        for ((problem, solution), work) in PROBLEMS.into_iter().zip(habits.work) {
            let path = PATHS[habits.path]
                .replace("{who}", &who)
                .replace("{problem}", problem);
            let right = format!("{solution}# {mark}\n");
            let wrong = format!("{WRONG}# {mark}\n");
            match work {
                Work::Missing => {}
                Work::Wrong => bundle.push((path, wrong)),
                Work::Right => bundle.push((path, right)),
                Work::WrongThenRight => {
                    bundle.push((path.replace(".sh", "_수정.sh"), right));
                    bundle.push((path, wrong));
                }
                Work::Unsigned => {
                    let path = format!("{problem} ({}).sh", team[0]);
                    self.bundles.push(vec![(path, right)]);
                }
            }
            if !matches!(work, Work::Missing | Work::Wrong) {
                grade += 50.0;
            }
        }
        if habits.has_report {
            bundle.push((format!("{who}_보고서.pdf"), "text".to_owned()));
        }

        let numbers: Vec<String> = team.iter().map(|&student| number_of(student)).collect();
        for number in &numbers {
            self.truth.insert(number.clone(), grade);
        }
        self.readers.push((mark, numbers));
        self.bundles.push(bundle);
    }

    /// Writes the class as the folder `mail`, as `mail.zip`, and as `zips.zip`, a zip of zips.
    fn pack(&self, site: &Site) {
        let mut files = self.bundles.concat();
        for (path, content) in &files {
            site.write(&format!("mail/{path}"), content);
        }
        files.reverse();
        site.write("mail.zip", zip(&files));

        let mut zips = Vec::new();
        for (index, bundle) in self.bundles.iter().enumerate() {
            if !bundle.is_empty() {
                zips.push((format!("과제 ({index}).zip"), zip(bundle)));
            }
        }
        site.write("zips.zip", zip(&zips));
    }

    /// Returns the grades of one packing by student number, and checks each student's page.
    fn grade(&self, site: &Site, packing: &str) -> BTreeMap<String, Option<f64>> {
        let pages = format!("{packing} pages");
        let run = site.grade(&["-a", "hw", packing, "--feedback", &pages]);
        let report = run.json();
        let mut grades = BTreeMap::new();
        for grade in report["assignment"]["grades"].as_array().unwrap() {
            let number = grade["id"].as_str().unwrap().to_owned();
            let member = grade["member"].as_str().unwrap();
            let page = site.read(&format!("{pages}/{member}.html"));
            for (mark, readers) in &self.readers {
                let may_read = readers.contains(&number);
                assert!(may_read || !page.contains(mark), "{member} sees {mark}");
            }
            grades.insert(number, grade["score"].as_f64());
        }
        grades
    }
}

/// Checks some classes, and returns the share of their grades that are final.
fn share_of_final_grades(class_count: usize, is_clear: bool) -> f64 {
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(22),
        ..ProptestConfig::default()
    });
    let mut list = "학번,성명\n".to_owned();
    for (student, name) in NAMES.iter().enumerate() {
        list += &format!("{},{name}\n", number_of(student));
    }

    let mut final_count = 0;
    for _ in 0..class_count {
        let all_habits = prop::collection::vec(habits(is_clear), NAMES.len());
        let class = Class::of(
            &all_habits.new_tree(&mut runner).unwrap().current(),
            is_clear,
        );
        let site = homework_with_list(TWO_PROBLEMS, &list);
        class.pack(&site);

        let paths: BTreeSet<String> = class.bundles.concat().into_iter().map(|f| f.0).collect();
        let grades = class.grade(&site, "mail");
        assert!(grades.keys().eq(class.truth.keys()), "{paths:#?}");
        for (number, grade) in &grades {
            if let Some(grade) = grade {
                assert_eq!(*grade, class.truth[number], "{number} in {paths:#?}");
                final_count += 1;
            }
        }
        for packing in ["mail.zip", "zips.zip"] {
            assert_eq!(class.grade(&site, packing), grades, "{packing}: {paths:#?}");
        }
    }
    let share = f64::from(final_count) / (class_count * NAMES.len()) as f64;
    println!("{:.1}% of the grades are final", share * 100.0);
    share
}

#[test]
fn every_grade_is_true_or_not_final_however_the_files_are_packed() {
    let share = share_of_final_grades(12, false);
    assert!(share > 0.5 && share < 1.0, "{share}");
}

#[test]
fn nearly_every_grade_is_final_where_each_path_tells_its_owner() {
    let share = share_of_final_grades(12, true);
    assert!(share >= 0.95, "{share}");
}
