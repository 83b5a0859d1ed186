//! What is cached, and what never is.

use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};

fn cached(site: &Site, arguments: &[&str]) -> Vec<bool> {
    site.grade(arguments).json()["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["cached"] == true)
        .collect()
}

#[test]
fn only_what_changed_runs_again() {
    let site = Site::with_sum();
    for (member, program) in [("ant", SUM), ("bee", SUM), ("moth", DIFFERENCE)] {
        site.write(&format!("submissions/{member}/1000.sh"), program);
    }
    assert_eq!(cached(&site, &["-j", "1"]), [false; 3]);
    site.run(&["grade"])
        .exits(1)
        .says(&["3 cached", "expected `3`, got `-1`"]);
    site.write("submissions/bee/1000.sh", format!("{SUM}\n"));
    assert_eq!(cached(&site, &[]), [true, false, true]);
    assert_eq!(cached(&site, &["--no-cache"]), [false; 3]);
    assert_eq!(
        cached(&site, &["--sandbox", "none", "--locale", "ko"]),
        [false; 3]
    );
}

#[test]
fn an_interrupted_grading_resumes_and_a_new_test_runs_alone() {
    let site = Site::with_sum();
    let log = site.top.join("log");
    let stop = site.top.join("stop");
    // With no sandbox it can count its runs, and have the last test wait for the interrupt.
    let program = format!(
        "#!/bin/sh\nread a b\necho $a >> {}\n[ $a = 20 ] && mkdir {} && sleep 5\necho $((a + b))\n",
        log.display(),
        stop.display()
    );
    site.write("submissions/ant/1000.sh", program);
    let arguments = ["grade", "--sandbox", "none", "-j", "1"];
    let mut grader = site
        .command(&arguments)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !stop.exists() && grader.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&grader),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    site.run(&arguments).exits(0);
    site.test("1000-sum", "11", "7 1\n", "8\n");
    site.run(&arguments).exits(0);
    assert_eq!(std::fs::read_to_string(log).unwrap(), "1\n5\n20\n20\n7\n");
}

#[test]
fn a_judge_error_or_a_close_time_is_never_cached() {
    needs!("gcc");
    let site = Site::new();
    site.test("1000", "1", "\n", "\n");
    site.write("problems/1000/problem.toml", "time_limit = 0.4\n");
    for (member, milliseconds) in [
        ("a-quick", 0),
        ("b-close", 340),
        ("c-over", 430),
        ("d-killed", 3000),
    ] {
        let source = format!(
            "#include <time.h>\nint main(void) {{ while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)); }}\n"
        );
        site.write(&format!("submissions/{member}/1000.c"), source);
    }
    site.test("2000", "1", "\n", "\n");
    site.write("problems/2000/checker.sh", "#!/bin/sh\nexit 3\n");
    site.write("submissions/e-judged/2000.sh", SUM);
    site.grade(&[])
        .gives("close/1000.c", "AC")
        .gives("over/1000.c", "TLE")
        .gives("2000.sh", "JE");
    assert_eq!(cached(&site, &[]), [true, false, false, true, false]);
}
