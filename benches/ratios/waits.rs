//! Where a user waits.

use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::overhead::sum_problem;
use crate::race::{Track, median, ratio};
use crate::solutions;

/// Grades each of ten catalogue problems in a cache that has graded only its problem 1000.
pub fn cold_problem() {
    let Ok(catalogue) = std::env::var("BANRYE_BENCH_CATALOGUE") else {
        return println!("  skipped: set BANRYE_BENCH_CATALOGUE to the catalogue's folder");
    };
    let track = Track::new();
    let grade = format!("banrye grade --problems '{catalogue}'");
    track.write("1000.py", "print(sum(map(int, input().split())))\n");
    let first_of_all = track.run(&format!("{grade} 1000.py && mv .cache used-once"));
    let use_cache_once = || track.run("rm -rf .cache && cp -Rl used-once .cache");

    let mut by_hand = Vec::new();
    for extension in ["cpp", "py", "java"] {
        let mut times = Vec::new();
        for solutions in &solutions::ALL {
            let file = format!("{}.{extension}", solutions.problem);
            track.write(&file, solutions.source(extension));
            if extension == "cpp" {
                by_hand.push(track.run(&format!("g++ -O2 -o by-hand {file}")));
            }
            use_cache_once();
            times.push(track.run(&format!("{grade} {file}")));
        }
        let ratios = times.iter().zip(&by_hand).map(|(time, hand)| time / hand);
        println!(
            "  a first verdict on .{extension}: {:.2} s, or {:.2}× compiling the C++ file, in the median",
            median(times.iter().copied()),
            median(ratios)
        );
    }

    let compiling = median(by_hand.into_iter());
    ratio(
        "the first problem of all / compiling one C++ file",
        first_of_all,
        compiling,
    );
    track.write("2606.py", "print(input())\n");
    use_cache_once();
    let wrong = until_output(&track, &format!("{grade} --exit-zero 2606.py"));
    ratio(
        "the news of a failed sample / the same",
        wrong.first_output,
        compiling,
    );
    ratio(
        "the whole verdict on that program / the same",
        wrong.end,
        compiling,
    );
}

/// The seconds that a command took.
struct Waits {
    first_output: f64,
    end: f64,
}

fn until_output(track: &Track, line: &str) -> Waits {
    let start = Instant::now();
    let mut command = track.command(&format!("{line} 2>&1"));
    let mut child = command.stdout(Stdio::piped()).spawn().expect("a shell");
    let mut output = child.stdout.take().expect("a pipe");
    output.read_exact(&mut [0]).expect("some output");
    let first_output = start.elapsed().as_secs_f64();
    output.read_to_end(&mut Vec::new()).expect("the rest");
    assert!(child.wait().expect("an end").success(), "`{line}` failed");
    Waits {
        first_output,
        end: start.elapsed().as_secs_f64(),
    }
}

/// Puts one mistake at a time into the example solutions of 13460.
pub fn shrinking() {
    let track = Track::new();
    let python = include_str!("../../submissions/bee/13460.py");
    let java = include_str!("../../submissions/ant/13460.java");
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
        let stress = format!("banrye stress {name} -p 13460 --exit-zero");
        track.run(&format!("{stress} --tries 1"));
        let grading = track.run(&format!("banrye grade {name} -p 13460 --exit-zero"));
        let waits = until_output(&track, &stress);
        ratio(
            &format!("{name}: the first counterexample / `grade`"),
            waits.first_output,
            grading,
        );
        ratio("  the shrunk one / `grade`", waits.end, grading);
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
        let line =
            format!("{before} banrye grade {program} -p sum --no-cache -j 1 > /dev/null; wait");
        let mut shell = track.command(&line).spawn().expect("a shell");
        std::thread::sleep(Duration::from_millis(1500));
        let start = keepers_time(&shell.id().to_string());
        std::thread::sleep(Duration::from_secs(2));
        let end = keepers_time(&shell.id().to_string());
        shell.wait().expect("an end");
        let percent = (end - start) / 2.0 * 100.0;
        println!("  a program that {what}: {percent:.2}% of a core");
    }
}

pub fn second_go_build() {
    let track = sum_problem(1);
    track.write(
        "sum.go",
        "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n",
    );
    let grade = "echo // >> sum.go && banrye grade sum.go -p sum";
    let by_hand = "echo // >> sum.go && GOCACHE=$PWD/.go go build -o by-hand sum.go";
    ratio(
        "a first Go build: `grade` / `go build`",
        track.run(grade),
        track.run(by_hand),
    );
    let [graded, by_hand] = track.race(3, [grade, by_hand]);
    ratio("a second: `grade` / `go build`", graded, by_hand);
}
