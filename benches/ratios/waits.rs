//! Where a user waits, beside release 1.

use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::overhead::sum_problem;
use crate::peers::{FIRST_RELEASE, first_release, unpacking};
use crate::race::{Track, median, ratio};

const SEARCHES_CPP: &str = r#"#include <bits/stdc++.h>
std::set<int> edges[1001], seen;
void deep(int at) { seen.insert(at); printf("%d ", at); for (int to : edges[at]) if (!seen.count(to)) deep(to); }
int main() {
    int n, m, start, a, b;
    std::cin >> n >> m >> start;
    while (m-- && std::cin >> a >> b) edges[a].insert(b), edges[b].insert(a);
    deep(start), puts(""), seen = {start};
    for (std::deque<int> queue{start}; !queue.empty(); queue.pop_front()) {
        printf("%d ", queue[0]);
        for (int to : edges[queue[0]]) if (seen.insert(to).second) queue.push_back(to);
    }
}
"#;
const SEARCHES_PYTHON: &str = "n, m, start, *ends = map(int, open(0).read().split())
edges = [set() for _ in range(n + 1)]
for a, b in zip(ends[::2], ends[1::2]):
    edges[a].add(b), edges[b].add(a)
for take in (-1, 0):
    seen, todo = {}, [start]
    while todo:
        if (at := todo.pop(take)) not in seen:
            seen[at] = todo.extend(sorted(edges[at], reverse=take < 0))
    print(*seen)
";

/// Grades problem 1260 of the catalogue in a cache that has graded its problem 1000.
pub fn cold_problem() {
    let Ok(catalogue) = std::env::var("BANRYE_BENCH_CATALOGUE") else {
        return println!("  skipped: set BANRYE_BENCH_CATALOGUE to the catalogue's folder");
    };
    let track = Track::new();
    track.write("1000.py", "print(sum(map(int, input().split())))\n");
    track.write("1260.cpp", SEARCHES_CPP);
    track.write("1260.py", SEARCHES_PYTHON);
    track.write(
        "wrong/1260.py",
        SEARCHES_PYTHON.replace("take < 0", "False"),
    );
    let graders = [
        format!("{} grade", first_release(&track)),
        "banrye grade --quick".to_owned(),
    ];
    let graders = graders.map(|grader| format!("{grader} --exit-zero --problems '{catalogue}'"));
    let firsts = [0, 1].map(|index| {
        track.run(&format!(
            "{} 1000.py && mv .cache seen{index}",
            graders[index]
        ))
    });
    ratio(
        "the first problem of all: release 1 / banrye",
        firsts[0],
        firsts[1],
    );
    for (what, file) in [
        ("Python", "1260.py"),
        ("C++", "1260.cpp"),
        ("a wrong sample", "wrong/1260.py"),
    ] {
        let round = |_| {
            [0, 1].map(|index| {
                track.run(&format!("rm -rf .cache && cp -R seen{index} .cache"));
                until_news(&track, &format!("{} {file}", graders[index])).0
            })
        };
        let rounds = Vec::from_iter((0..3).map(round));
        let [first, ours] = [0, 1].map(|index| median(rounds.iter().map(|round| round[index])));
        ratio(
            &format!("a second problem, {what}: release 1 / banrye"),
            first,
            ours,
        );
    }
}

/// Returns the seconds until a line first prints something and until it ends.
fn until_news(track: &Track, line: &str) -> (f64, f64) {
    let (start, mut printed) = (Instant::now(), vec![0]);
    let mut child = track
        .command(&format!("{line} 2>&1"))
        .stdout(Stdio::piped())
        .spawn()
        .expect("a shell");
    let mut output = child.stdout.take().expect("a pipe");
    output.read_exact(&mut printed).expect("some output");
    let first = start.elapsed().as_secs_f64();
    output.read_to_end(&mut printed).expect("the rest");
    assert!(child.wait().expect("an end").success(), "`{line}` failed");
    (first, start.elapsed().as_secs_f64())
}

/// Puts one mistake at a time into the example solutions of 13460.
pub fn shrinking() {
    let track = Track::new();
    let (python, java) = (
        include_str!("../../submissions/bee/13460.py"),
        include_str!("../../submissions/ant/13460.java"),
    );
    for (name, source) in [
        ("eleven.py", python.replace("LIMIT = 10", "LIMIT = 11")),
        ("nine.py", python.replace("LIMIT = 10", "LIMIT = 9")),
        (
            "overlap.py",
            python.replace("if new_red == new_blue", "if False"),
        ),
        ("eleven.java", java.replace("LIMIT = 10", "LIMIT = 11")),
        (
            "visited.java",
            java.replace("[blue.row][blue.col]", "[0][0]"),
        ),
    ] {
        track.write(name, source);
        let [first, ours] = [first_release(&track), "banrye".to_owned()].map(|grader| {
            let line = format!("{grader} stress {name} -p 13460 --exit-zero");
            track.run(&format!("{line} --tries 1"));
            let (news, end) = until_news(&track, &format!("{line} --json found.json"));
            let found = std::fs::read_to_string(track.root.join("found.json")).expect("a report");
            let input = found
                .lines()
                .find_map(|line| line.trim().strip_prefix("\"input\": "))
                .expect("an input");
            (
                news,
                end,
                input.replace("\\n", "\n").trim_matches(['"', ',']).len(),
            )
        });
        ratio(
            &format!("{name}, the first news: release 1 / banrye"),
            first.0,
            ours.0,
        );
        ratio(
            &format!("  its end, at {} B and {} B", first.2, ours.2),
            first.1,
            ours.1,
        );
    }
}

/// Returns the seconds of CPU time that the keepers below a process have used.
fn keepers_time(pid: &str) -> f64 {
    let read = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap_or_default();
    let is_ours = std::fs::read_link(format!("/proc/{pid}/exe"))
        .is_ok_and(|program| program.ends_with("banrye"));
    let tasks = std::fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let of_task = |task: std::fs::DirEntry| {
        let own: f64 = read(task.path().join("schedstat"))
            .split(' ')
            .next()
            .and_then(|it| it.parse().ok())
            .unwrap_or(0.0);
        read(task.path().join("children"))
            .split_whitespace()
            .map(keepers_time)
            .sum::<f64>()
            + if is_ours { own / 1e9 } else { 0.0 }
    };
    tasks.map(of_task).sum()
}

/// The program that waits for a core shares one with 15 loops.
pub fn idle_keeper() {
    let track = sum_problem(1);
    track.write("problems/sum/problem.toml", "time_limit = 20\n");
    track.write(
        "sleeps.c",
        "#include <unistd.h>\nint main(void) { sleep(4); }\n",
    );
    track.write(
        "waits.c",
        "#include <time.h>\nint main(void) { for (time_t end = time(0) + 5; time(0) < end;); }\n",
    );
    track.write("script.sh", "#!/bin/sh\nsleep 4\ntrue\n");
    track.run("gcc -o sleeps sleeps.c && gcc -o waits waits.c");
    let crowd = "for i in $(seq 15); do taskset -c 0 ./waits & done; taskset -c 0";
    for (what, before, program) in [
        ("sleeps", "", "sleeps"),
        ("sleeps in a child", "", "script.sh"),
        ("waits for a core", crowd, "waits"),
    ] {
        let [first, ours] = [first_release(&track), "banrye".to_owned()].map(|grader| {
            let line = format!(
                "{before} {grader} grade {program} -p sum --no-cache -j 1 > /dev/null; wait"
            );
            let mut shell = track.command(&line).spawn().expect("a shell");
            let [start, end] = [1500, 2000].map(|pause| {
                std::thread::sleep(Duration::from_millis(pause));
                keepers_time(&shell.id().to_string())
            });
            shell.wait().expect("an end");
            (end - start) / 2.0 * 100.0
        });
        println!("  a program that {what}: {ours:.2}% of a core, and {first:.2}% in release 1");
    }
}

pub fn second_go_build() {
    let track = sum_problem(1);
    track.write(
        "sum.go",
        "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n",
    );
    let [first, ours] = [first_release(&track), "banrye".to_owned()]
        .map(|grader| format!("echo // >> sum.go && {grader} grade sum.go -p sum"));
    let library = track.run(&ours);
    let [first, ours] = track.race(3, [&first, &ours]);
    ratio("a first Go build: release 1 / banrye", first, library);
    ratio("a second: release 1 / banrye", first, ours);
}

pub fn release_build() {
    let track = Track::new();
    let [first, ours] = [FIRST_RELEASE, "HEAD"].map(|commit| {
        let build =
            "cargo fetch && /usr/bin/time -f '%U %S' -o ../.time cargo build --release --locked";
        track.run(&format!(
            "{} && cd {commit} && {build}",
            unpacking(commit, commit)
        ));
        let times = std::fs::read_to_string(track.root.join(".time")).expect("what time wrote");
        times
            .split_whitespace()
            .map(|seconds| seconds.parse::<f64>().expect("a number"))
            .sum()
    });
    ratio(
        "CPU time of a clean release build: banrye / release 1",
        ours,
        first,
    );
}
