//! The order of members, copies of a program, `-m` and shards never change a voted verdict.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::fixture::{Catalogue, GENERATOR, adder};
use crate::support::Run;

/// Returns what came of each program, by the number in its file's name.
fn outcomes(runs: &[Run]) -> BTreeMap<String, Value> {
    let mut outcomes = BTreeMap::new();
    for report in runs.iter().map(Run::json) {
        for item in ["results", "skipped"]
            .iter()
            .flat_map(|list| report[list].as_array().unwrap())
        {
            let tests = item["tests"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|test| json!([test["name"], test["verdict"]]));
            let outcome = json!([
                item["verdict"],
                item["basis"],
                tests.collect::<Vec<_>>(),
                item["reason"]
            ]);
            let file = item["path"]
                .as_str()
                .unwrap()
                .rsplit('/')
                .next()
                .unwrap()
                .to_owned();
            let known = outcomes.insert(file, outcome.clone());
            assert!(
                known.is_none_or(|known| known == outcome),
                "a copy fares otherwise: {item}"
            );
        }
    }
    outcomes
}

fn course(programs: &[String], member: impl Fn(usize) -> String) -> Catalogue {
    let catalogue = Catalogue::new();
    catalogue.problem("1000", &[("generator_1.sh", GENERATOR)]);
    for (number, program) in programs.iter().enumerate() {
        catalogue.hand_in(&format!("{}/1000_{number}.sh", member(number)), program);
    }
    catalogue
}

/// A way to grade one program of a course.
#[derive(Clone, Copy, Debug)]
enum Part {
    Member,
    Shard,
    Path,
}

impl Part {
    fn argument(self, number: usize, count: usize) -> String {
        match self {
            Self::Member => format!("-mm{number}"),
            Self::Shard => format!("--shard={}/{count}", number + 1),
            Self::Path => format!("submissions/m{number}/1000_{number}.sh"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(14), ..ProptestConfig::default() })]

    #[test]
    fn a_voted_verdict_depends_only_on_the_courses_programs(
        faults in prop::collection::vec(("|||[0-4]{1,2}", "0|-1|\\$\\(\\(1/0\\)\\)"), 3..7),
        order in Just(Vec::from_iter(0..7)).prop_shuffle(),
        copied in prop::collection::vec(0..3usize, 1..4),
        way in prop::sample::select(&[Part::Member, Part::Shard, Part::Path]),
    ) {
        let programs: Vec<_> = faults.iter().enumerate().map(|(number, (traps, wrong))| adder(number, traps, wrong)).collect();
        let usual = course(&programs, |number| format!("m{number}"));
        let expected = outcomes(&[usual.grade()]);
        prop_assert_eq!(expected.len(), programs.len());

        let shuffled = course(&programs, |number| format!("m{}", order[number]));
        for (at, &number) in copied.iter().enumerate() {
            let copy = programs[number].replace("read a b", &format!("# Copy {at}.\n read a  b"));
            shuffled.hand_in(&format!("a{at}/1000_{number}.sh"), &copy);
        }
        prop_assert_eq!(&outcomes(&[shuffled.grade()]), &expected);

        let mut runs = Vec::new();
        for number in 0..programs.len() {
            let _ = std::fs::remove_dir_all(&usual.site.cache);
            let part = way.argument(number, programs.len());
            runs.push(usual.run(&["grade", "--json", "-", &part]));
        }
        prop_assert_eq!(&outcomes(&runs), &expected);
    }
}
