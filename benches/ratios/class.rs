//! A class of real solutions, each made distinct, on the samples of a built-in problem.

use crate::race::{Track, ratio};

const PROBLEM: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/problems/13460-marble-escape-2"
);
const SUBMISSIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/submissions");
const COLD: &str = "rm -rf .cache && banrye grade";

fn class(has_cpp: bool) -> Track {
    let track = Track::new();
    let read = |name: &str| {
        std::fs::read_to_string(format!("{SUBMISSIONS}/{name}")).expect("an example submission")
    };
    // As most members write it.
    let cpp = read("cricket/13460.cpp")
        .lines()
        .filter(|line| !line.starts_with("#include"))
        .collect::<Vec<_>>()
        .join("\n");
    for member in 1..=20 {
        track.write(
            &format!("submissions/j{member}/13460/Main.java"),
            format!("{}// {member}\n", read("ant/13460.java")),
        );
        if has_cpp {
            track.write(
                &format!("submissions/c{member}/13460/main.cpp"),
                format!("#include <bits/stdc++.h>\n{cpp}\n// {member}\n"),
            );
        }
    }
    track.run(&format!(
        "mkdir -p problems/13460/tests && cp -r '{PROBLEM}/tests/sample' problems/13460/tests"
    ));
    track
}

/// Our compile time is a cold grading less one that has its builds, with one worker.
pub fn java() {
    let track = class(false);
    track.run("rm problems/13460/tests/sample/[2-9].*");
    let javac = "for file in submissions/*/13460/Main.java; do javac -encoding UTF-8 -d classes $file; done";
    let [javac, cold, built] = track.race(
        3,
        [
            javac,
            &format!("{COLD} -j 1"),
            "banrye grade -j 1 --no-cache",
        ],
    );
    ratio("20 Java sources: javac loop / banrye", javac, cold - built);
}

const SHELL_GRADER: &str = r#"out=$(mktemp -d)
case $1 in
  *.java) javac -encoding UTF-8 -d $out $1 && run="java -Xss512m -XX:+UseSerialGC -cp $out Main" ;;
  *) g++ -O2 -std=gnu++17 -o $out/main $1 && run=$out/main ;;
esac
for input in problems/13460/tests/sample/*.in; do timeout 5 $run < $input | diff - ${input%.in}.ans || exit 1; done
rm -r $out
"#;

pub fn cold_and_again() {
    let track = class(true);
    track.write("grade.sh", SHELL_GRADER);
    let shell = "ls submissions/*/13460/* | xargs -n 1 -P $(getconf _NPROCESSORS_ONLN) sh grade.sh";
    let [shell, cold, again] = track.race(1, [shell, COLD, "banrye grade"]);
    ratio("20 Java and 20 C++, cold: shell loop / banrye", shell, cold);
    ratio("the same class: cold / again", cold, again);
}

/// Each round edits the source first, as a member does between two runs.
pub fn one_member() {
    let track = class(true);
    let by_hand = [
        (
            "C++",
            "submissions/c1/13460/main.cpp",
            "g++ -O2 -std=gnu++17 -o main $file",
            "./main",
        ),
        (
            "Java",
            "submissions/j1/13460/Main.java",
            "javac -d classes $file",
            "java -cp classes Main",
        ),
    ];
    for (language, file, build, start) in by_hand {
        let edit = format!("file={file}; echo // >> $file");
        let shell = format!(
            "{edit}; {build} && for input in problems/*/tests/sample/*.in; do {start} < $input; done"
        );
        let [ours, shell] = track.race(7, [&format!("{edit}; banrye run $file"), &shell]);
        ratio(
            &format!("{language} on the samples: banrye run / by hand"),
            ours,
            shell,
        );
    }
}
