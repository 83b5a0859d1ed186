//! `grade`, `verify` and `stress` agree on generated courses, whole or broken.

use std::fs;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::Value;

use crate::needs;
use crate::support::Site;

const SEEDS: u32 = 4;
const PROGRAMS: [&str; 5] = [
    "reference",
    "generator",
    "validator",
    "checker",
    "interactor",
];

/// A problem that asks for twice its input. The tests in files are 11, 12 and so on, and the generated ones 1 to 4.
#[derive(Clone, Debug)]
struct Course {
    /// Whether each test in a file has its answer written.
    answered: Vec<bool>,
    generates: bool,
    validates: bool,
    checks: bool,
    interacts: bool,
    /// For each submission, the one input on which it goes wrong and the verdict that it then deserves.
    flaws: Vec<(u32, &'static str)>,
}

fn courses(seed: u64, count: usize) -> Vec<Course> {
    let input = prop::sample::select(vec![1, 2, 3, 4, 11, 12, 13, 99]);
    let flaws = prop::collection::vec((input, prop::sample::select(vec!["WA", "RE", "OLE"])), 3);
    let course = (
        prop::collection::vec(any::<bool>(), 1..4),
        any::<[bool; 4]>(),
        flaws,
    )
        .prop_map(
            |(answered, [generates, validates, checks, interacts], flaws)| Course {
                answered,
                generates,
                validates,
                checks,
                interacts,
                flaws,
            },
        );
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(seed),
        ..ProptestConfig::default()
    });
    (0..count)
        .map(|_| course.new_tree(&mut runner).unwrap().current())
        .collect()
}

impl Course {
    fn has(&self, program: &str) -> bool {
        [
            true,
            self.generates,
            self.validates,
            self.checks,
            self.interacts,
        ][PROGRAMS.iter().position(|name| *name == program).unwrap()]
    }

    /// Returns the name and the input of each test.
    fn tests(&self) -> Vec<(String, u32)> {
        let in_files = (11..)
            .take(self.answered.len())
            .map(|input| (input.to_string(), input));
        in_files
            .chain(
                (1..=SEEDS)
                    .filter(|_| self.generates)
                    .map(|seed| (format!("generated/{seed}"), seed)),
            )
            .collect()
    }

    /// Returns the verdict that a submission deserves on an input. A conversation has no output to limit.
    fn deserved(&self, submission: usize, input: u32) -> &'static str {
        match self.flaws[submission] {
            (flawed, _) if flawed != input => "AC",
            (_, "OLE") if self.interacts => "WA",
            (_, verdict) => verdict,
        }
    }

    /// Returns the test that a submission fails and its verdict there, if it fails any.
    fn failure(&self, submission: usize) -> Option<(String, &'static str)> {
        let verdicts = self
            .tests()
            .into_iter()
            .map(|(name, input)| (name, self.deserved(submission, input)));
        verdicts.into_iter().find(|(_, verdict)| *verdict != "AC")
    }

    fn site(&self) -> Site {
        let site = Site::new();
        let put =
            |name: &str, content: &str| _ = site.write(&format!("problems/p/{name}"), content);
        let seeds = if self.generates { SEEDS } else { 0 };
        put(
            "problem.toml",
            &format!("generated_tests = {seeds}\noutput_limit = '64KiB'\n"),
        );
        for (input, is_answered) in (11..).zip(&self.answered) {
            put(&format!("tests/{input}.in"), &format!("{input}\n"));
            if *is_answered {
                put(&format!("tests/{input}.ans"), &format!("{}\n", 2 * input));
            }
        }
        let bodies = [
            "read n\necho $((2 * n))",
            "echo $((($1 - 1) % 4 + 1))",
            "read n\ncase $n in [1-4]|1[1-3]) ;; *) exit 1;; esac",
            "read n < $1\nread x < $2\n[ \"$x\" = $((2 * n)) ] || [ ! -s $2 -a ! -s $3 ]",
            "read n < $1\necho $n\nread x || sleep 0.3\necho $x > $2\n[ \"$x\" = $((2 * n)) ]",
        ];
        for (program, body) in PROGRAMS
            .into_iter()
            .zip(bodies)
            .filter(|(program, _)| self.has(program))
        {
            put(&format!("{program}.sh"), &format!("#!/bin/sh\n{body}\n"));
        }
        for (number, &(input, _)) in self.flaws.iter().enumerate() {
            let flaw = match self.deserved(number, input) {
                "WA" => "echo 0",
                "RE" => "exit 3",
                _ => "head -c 100000 /dev/zero",
            };
            let source = format!(
                "#!/bin/sh\nread n\nif [ $n = {input} ]; then {flaw}; else echo $((2 * n)); fi\n"
            );
            site.write(&submission(number), &source);
            put(&format!("solutions/accepted/{number}.sh"), &source);
        }
        site
    }
}

fn submission(number: usize) -> String {
    format!("submissions/m{number}/p.sh")
}

#[test]
fn grade_verify_and_stress_give_each_program_the_verdict_that_it_deserves_on_each_test() {
    for course in courses(11, 24) {
        let site = course.site();
        let (graded, verified) = (site.grade(&["--all-tests"]), site.run(&["verify"]));
        for number in 0..course.flaws.len() {
            let (path, failure) = (submission(number), course.failure(number));
            let result = graded.result(&path);
            let given = result["tests"]
                .as_array()
                .unwrap()
                .iter()
                .map(|test| (test["name"].clone(), test["verdict"].clone()));
            let deserved = course
                .tests()
                .into_iter()
                .map(|(name, input)| (name.into(), course.deserved(number, input).into()));
            assert_eq!(
                given.collect::<Vec<(Value, Value)>>(),
                deserved.collect::<Vec<_>>(),
                "{course:?}\n{graded}"
            );

            let line = match &failure {
                Some((test, verdict)) => {
                    format!("{number}.sh should get AC, but gets {verdict} (test {test}:")
                }
                None => format!("{number}.sh gets AC"),
            };
            assert!(
                verified.stdout.contains(&line),
                "{line}\n{course:?}\n{verified}"
            );

            let tries = course.tests().len().to_string();
            let stressed = site.run(&["stress", &path, "--tries", &tries, "--json", "-"]);
            let found = stressed.json();
            let input = format!("{}\n", course.flaws[number].0);
            let deserved = failure.map(|(_, verdict)| (verdict, input.as_str()));
            assert_eq!(
                found["verdict"].as_str().zip(found["input"].as_str()),
                deserved,
                "{course:?}\n{stressed}"
            );
        }
    }
}

/// Replaces a program of the course, and asserts that no submission which deserves to fail passes with exit 0,
/// and that none which deserves to pass is given a failing verdict.
fn assert_fails_closed(course: &Course, program: &str, ending: &str, broken: &str) {
    let site = course.site();
    fs::remove_file(site.root.join(format!("problems/p/{program}.sh"))).unwrap();
    site.write(&format!("problems/p/{program}.{ending}"), broken);
    let tries = course.tests().len().to_string();
    let context = format!("{course:?}, with this {program}:\n{broken}");
    for number in 0..course.flaws.len() {
        let path = submission(number);
        let graded = site.grade(&[&path, "-j", "8"]);
        let stressed = site.run(&["stress", &path, "--tries", &tries, "-j", "8"]);
        let allowed = if course.failure(number).is_some() {
            [1, 2]
        } else {
            [0, 2]
        };
        for run in [graded, stressed] {
            assert!(allowed.map(Some).contains(&run.code), "{context}\n{run}");
        }
    }
}

#[test]
fn a_program_that_throws_or_does_not_build_passes_no_failing_submission() {
    needs!("python3", "gcc");
    let breaks = [
        ("py", "print(undefined)\n"),
        ("c", "int main( {\n"),
        ("sh", "#!/bin/sh\nkill -SEGV $$\n"),
    ];
    let courses = courses(12, 12);
    for program in PROGRAMS {
        let having: Vec<_> = courses
            .iter()
            .filter(|course| course.has(program))
            .collect();
        assert!(
            having.len() >= breaks.len(),
            "too few courses have a {program}"
        );
        for (course, (ending, broken)) in having.into_iter().zip(breaks) {
            assert_fails_closed(course, program, ending, broken);
        }
    }
}

#[test]
fn a_program_that_hangs_passes_no_failing_submission() {
    // Each hang lasts until a limit of ten seconds, so these run side by side, with one submission each.
    let all = |course| Course {
        generates: true,
        validates: true,
        checks: true,
        flaws: vec![(3, "WA")],
        ..course
    };
    let courses: Vec<_> = courses(13, 2)
        .into_iter()
        .zip([false, true])
        .map(|(course, interacts)| Course {
            interacts,
            ..all(course)
        })
        .collect();
    std::thread::scope(|scope| {
        for course in &courses {
            for program in PROGRAMS.into_iter().filter(|program| course.has(program)) {
                scope.spawn(move || {
                    assert_fails_closed(course, program, "sh", "#!/bin/sh\nexec sleep 60\n")
                });
            }
        }
    });
}
