//! The machine's failure is never a verdict, and is never kept in the cache.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::needs;
use crate::support::{BINARY, Run, SUM, Site};

/// Grades in a shell that has first run `script`.
fn grade_after(site: &Site, script: &str) -> Run {
    let line = format!("{script} && exec \"$0\" grade --json -");
    Run::of(&mut site.command_of("sh", &["-c", &line, BINARY]))
}

/// Returns the processes that descend from `root`, each with its command line.
fn descendants(root: u32) -> Vec<(u32, String)> {
    let threads = fs::read_dir(format!("/proc/{root}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let lists: Vec<_> = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = lists
        .iter()
        .flat_map(|list| list.split_whitespace())
        .map(|child| child.parse().unwrap());
    let line = |child| {
        String::from_utf8_lossy(&fs::read(format!("/proc/{child}/cmdline")).unwrap_or_default())
            .into()
    };
    children
        .flat_map(|child| [(child, line(child))].into_iter().chain(descendants(child)))
        .collect()
}

/// Starts a grading, calls `meanwhile` with the grader's id once a submission sleeps, and returns how it ends.
fn grade_while(site: &Site, arguments: &[&str], meanwhile: impl FnOnce(u32)) -> Run {
    let mut command = site.command(&[&["grade", "--json", "-"], arguments].concat());
    let grader = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0)
        .spawn()
        .unwrap();
    let started = Instant::now();
    while !descendants(grader.id())
        .iter()
        .any(|(_, line)| line.starts_with("sleep\0"))
    {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "no submission started"
        );
        thread::sleep(Duration::from_millis(5));
    }
    meanwhile(grader.id());
    grader.wait_with_output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn a_test_that_is_edited_during_a_grading_leaves_no_false_result() {
    // A small file is copied before its first use, and a large one is watched.
    for padding in [0, 100_000] {
        for (ending, edited) in [("ans", "2"), ("in", "1 1")] {
            let site = Site::new();
            let padded = |text: &str| format!("{text}{}\n", " ".repeat(padding));
            site.test("1000", "1", padded("1 1"), padded("2"));
            site.test("1000", "2", padded("20 22"), padded("42"));
            site.write(
                "submissions/ant/1000.sh",
                SUM.replace("read", "sleep 0.5\nread"),
            );
            site.write("submissions/bee/1000.sh", "#!/bin/sh\nsleep 0.5\necho 2\n");
            let name = format!("problems/1000/tests/2.{ending}");
            let before = site.read(&name);
            let during = grade_while(&site, &["-j", "1"], |_| {
                _ = site.write(&name, padded(edited))
            });
            for (member, wrong) in [("ant/1000.sh", "WA"), ("bee/1000.sh", "AC")] {
                assert_ne!(during.result(member)["verdict"], wrong, "{during}");
            }
            site.write(&name, before);
            site.grade(&[])
                .gives("ant/1000.sh", "AC")
                .gives("bee/1000.sh", "WA");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_was_frozen_with_the_whole_grader_is_run_again() {
    let site = Site::new();
    site.test("1000", "1", "1 2\n", "3\n");
    site.write("problems/1000/problem.toml", "time_limit = 0.5\n");
    site.write(
        "submissions/ant/1000.sh",
        SUM.replace("read", "sleep 0.3\nsleep 0.3\nread"),
    );
    let frozen = grade_while(&site, &[], |grader| {
        let all: Vec<_> = [grader]
            .into_iter()
            .chain(descendants(grader).into_iter().map(|(id, _)| id))
            .collect();
        let signal = |signal| {
            all.iter()
                .for_each(|id| _ = kill_process(Pid::from_raw(*id as i32).unwrap(), signal))
        };
        signal(Signal::STOP);
        thread::sleep(Duration::from_millis(3000));
        signal(Signal::CONT);
    });
    frozen.gives("1000.sh", "AC");
    site.grade(&[]).gives("1000.sh", "AC");
}

#[test]
fn a_compile_error_is_tried_again_once_its_cause_may_be_gone() {
    needs!("gcc");
    let site = Site::with_sum();
    let toolchain = site.top.join("toolchain");
    let compiler = format!(
        "#!/bin/sh\nexec gcc -I {}/include \"$@\"\n",
        toolchain.display()
    );
    let compiler = site.write(toolchain.join("bin/cc").to_str().unwrap(), compiler);
    site.write(
        "banrye.toml",
        format!(
            "[languages.c]\nbuild = '{} -o main {{sources}}'\n",
            compiler.display()
        ),
    );
    let source = "#include <extra.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
    site.write("submissions/ant/1000.c", source);
    site.grade(&[]).gives("1000.c", "CE");
    site.write(
        toolchain.join("include/extra.h").to_str().unwrap(),
        "#include <stdio.h>\n",
    );
    site.grade(&[]).gives("1000.c", "AC");
}

const JAVA: &str = "class Main { public static void main(String[] x) {
    var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }";

const DEEP: &str = "#include <stdio.h>
int down(int n) { volatile char pad[100]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 0; }
int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b + down(500000)); }";

#[test]
#[cfg(target_os = "linux")]
fn a_failure_under_a_low_ulimit_names_it_and_is_forgotten() {
    needs!("gcc", "javac", "java");
    for (name, source, is_built, ulimit) in [
        ("1000.java", JAVA, false, "ulimit -v 2000000"),
        ("1000.java", JAVA, true, "ulimit -v 4000000"),
        ("1000.c", DEEP, false, "ulimit -s 8192"),
    ] {
        let site = Site::new();
        site.write(&format!("submissions/ant/{name}"), source);
        if is_built {
            site.test("1000", "1", "0 0\n", "0\n");
            site.grade(&[]).exits(0);
        }
        site.test("1000", "1", "1 2\n", "3\n");
        let limited = grade_after(&site, ulimit);
        // A runtime may happen to fit.
        if limited.code != Some(0) {
            let limited = limited
                .exits(2)
                .gives(name, "JE")
                .says(&[&format!("`{ulimit}`")]);
            assert_eq!(limited.result(name)["blame"], "machine");
        }
        site.grade(&[]).exits(0).gives(name, "AC");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_soft_ulimit_costs_nothing() {
    needs!("gcc", "javac", "java");
    let site = Site::with_sum();
    site.write("submissions/ant/1000.c", DEEP);
    site.write("submissions/bee/1000.java", JAVA);
    grade_after(&site, "ulimit -S -s 8192 && ulimit -S -v 2000000").exits(0);
}

#[test]
fn a_result_follows_the_packages_that_are_installed() {
    needs!("python3");
    let site = Site::with_sum();
    let home = site.top.join("venv");
    Run::of(
        Command::new("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(&home),
    )
    .exits(0);
    let version = fs::read_dir(home.join("lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let path = format!("{}/bin:{}", home.display(), env::var("PATH").unwrap());
    let grade = || Run::of(site.command(&["grade", "--json", "-"]).env("PATH", &path));
    site.write(
        "submissions/ant/1000.py",
        "import adder\nprint(adder.add(*map(int, input().split())))\n",
    );
    grade().gives("1000.py", "RE");
    let package = site.write(
        version.join("site-packages/adder.py").to_str().unwrap(),
        "from operator import add\n",
    );
    grade().gives("1000.py", "AC");
    fs::remove_file(package).unwrap();
    grade().gives("1000.py", "RE");
}

#[test]
fn the_order_of_a_set_is_the_same_on_every_run() {
    needs!("python3");
    let site = Site::new();
    site.test("1000", "1", "\n", "no order\n");
    site.write(
        "submissions/ant/1000.py",
        "print(*set('abcdefghijklmnopqrstuvwxyz'))\n",
    );
    let printed =
        || site.grade(&["--no-cache"]).result("1000.py")["failure"]["actual"]["text"].clone();
    let first = printed();
    assert_eq!(first.as_str().map(str::len), Some(52));
    assert_eq!(printed(), first);
}

#[test]
#[cfg(target_os = "linux")]
fn a_conversation_that_waited_for_a_stopped_grader_is_run_again() {
    let site = Site::new();
    site.write("problems/1000/tests/1.in", "\n");
    site.write("problems/1000/problem.toml", "time_limit = 0.5\n");
    site.write("problems/1000/interactor.sh", "#!/bin/sh\nread ready\n");
    site.write(
        "submissions/ant/1000.sh",
        "#!/bin/sh\nsleep 0.5\necho ready\ncat\n",
    );
    let stopped = grade_while(&site, &[], |grader| {
        let grader = Pid::from_raw(grader as i32).unwrap();
        kill_process(grader, Signal::STOP).unwrap();
        thread::sleep(Duration::from_millis(3500));
        kill_process(grader, Signal::CONT).unwrap();
    });
    stopped.gives("1000.sh", "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_thread_that_a_ulimit_starves_gives_no_wrong_answer() {
    needs!("python3");
    let site = Site::new();
    site.test("1000", "1", "\n", "30000000\n");
    let source = "import threading\nthreading.stack_size(1 << 29)\n\
        threading.Thread(target=lambda: print(len([0] * 30_000_000))).start()\n";
    site.write("submissions/ant/1000.py", source);
    grade_after(&site, "ulimit -v 700000")
        .gives("1000.py", "JE")
        .says(&["`ulimit -v 700000`"]);
    site.grade(&[]).gives("1000.py", "AC");
}
