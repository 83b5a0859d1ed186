//! After any sequence of edits, cached results are those of a fresh grading.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::support::Site;

/// Each file's versions are of one length, and can each change a verdict.
const FILES: [(&str, &[&str]); 9] = [
    (
        "submissions/ant/1000.sh",
        &[
            "#!/bin/sh\nread a b; echo $((a + b))\n",
            "#!/bin/sh\nread a b; echo $((a * b))\n",
        ],
    ),
    (
        "submissions/bee/1000.say",
        &["echo 4\n", "echo 5\n", "exit 1\n"],
    ),
    ("problems/1000/tests/1.in", &["2 2\n", "2 3\n"]),
    ("problems/1000/tests/1.ans", &["4\n", "5\n", " 4"]),
    (
        "problems/1000/reference.sh",
        &["#!/bin/sh\necho 4\n", "#!/bin/sh\necho 5\n"],
    ),
    (
        "problems/1000/problem.toml",
        &[
            "compare = 'lines' ",
            "compare = 'tokens'",
            "tolerance = 1.0000",
            "output_limit ='1B'",
        ],
    ),
    (
        "problems/2000/checker.sh",
        &["#!/bin/sh\ngrep -q 4 $2\n", "#!/bin/sh\ngrep -q . $2\n"],
    ),
    ("tools/say", &["#!/bin/sh\n. $1\n", "#!/bin/sh\n: $1\n"]),
    (
        "banrye.toml",
        &[
            "[languages.say]\nextensions = 'say'\nrun = 'tools/say {dir}/{source}'",
            "[languages.say]\nextensions = 'say'\nrun = '/bin/echo {dir}/{source}'",
        ],
    ),
];

fn verdicts(site: &Site, arguments: &[&str]) -> Vec<(Value, Vec<Value>)> {
    let results = site.grade(arguments).json()["results"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(results.len(), 3);
    let tests = |result: &Value| {
        result["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test["verdict"].clone())
            .collect()
    };
    results
        .iter()
        .map(|result| (result["verdict"].clone(), tests(result)))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, max_shrink_iters: 8, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn cached_results_equal_fresh_ones(edits in Just(Vec::from_iter((0..FILES.len()).chain(0..FILES.len()))).prop_shuffle()) {
        let site = Site::new();
        FILES.iter().for_each(|(name, versions)| _ = site.write(name, versions[0]));
        site.write("problems/1000/tests/2.in", "1 3\n");
        site.test("2000", "1", "\n", "4\n");
        site.write("submissions/ant/2000.sh", "#!/bin/sh\necho 5\n");
        site.grade(&[]).exits(1);
        let mut version = [0; FILES.len()];
        for file in edits {
            let (name, versions) = FILES[file];
            version[file] = (version[file] + 1) % versions.len();
            let before = site.root.join(name).metadata().unwrap();
            let edited = std::fs::File::open(site.write(name, versions[version[file]])).unwrap();
            edited.set_modified(before.modified().unwrap()).unwrap();
            prop_assert_eq!(edited.metadata().unwrap().len(), before.len());
            prop_assert_eq!(verdicts(&site, &[]), verdicts(&site, &["--no-cache"]), "after editing {}", name);
        }
    }
}
