//! Time, memory, output and tasks: however they are spent, they count, and only they do.

use std::fs;

use super::setting;
use super::stage::Stage;
use crate::needs;
use crate::support::Run;

const AMPLE: &str = "time_limit = 20\nmemory_limit = 512\noutput_limit = 64";

#[track_caller]
fn fails_until_raised(tight: &str, verdict: &str, programs: &[&str]) {
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.limit(tight);
        stage.expect(verdict, programs);
        assert_eq!(stage.running(), []);
        stage.limit(AMPLE);
        stage.expect("AC", programs);
    }
}

#[test]
fn cpu_time_counts_in_threads_and_in_children_waited_for_or_not() {
    needs!("gcc");
    let programs = [
        "ignore-sigterm; burn 100",
        "burn-in-threads 100",
        "burn-in-child 100; wait",
        "burn-in-child 100",
        "burn-in-staying-child 100",
        "ignore-sigchld; burn-in-children 240",
    ];
    fails_until_raised("time_limit = \"50ms\"", "TLE", &programs);
}

#[test]
fn a_loop_that_ignores_sigterm_is_stopped_long_before_its_end() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = \"50ms\"");
        let tests = stage.expect("TLE", &["ignore-sigterm; burn 20000"]);
        assert!(tests[0]["cpu_ms"].as_u64().unwrap() < 2000, "{tests:?}");
        assert_eq!(stage.running(), []);
    }
}

#[test]
fn sleeping_past_the_wall_limit_is_tle() {
    needs!("gcc");
    std::thread::scope(|scope| {
        for setting in setting::confined() {
            scope.spawn(move || {
                let stage = Stage::new(setting);
                stage.limit("time_limit = \"50ms\"");
                stage.expect("TLE", &["sleep 3000"]);
                stage.limit(AMPLE);
                stage.expect("AC", &["sleep 3000"]);
            });
        }
    });
}

#[test]
fn memory_counts_in_threads_children_and_shared_mappings() {
    needs!("gcc");
    // What only sampling can see is held for many samples.
    let programs = [
        "fill-and-free 48",
        "fill-in-threads 48",
        "fill-in-children 48; sleep 400",
        "fill-shared 48",
        "fill-shared-and-hide 48; sleep 400",
        // A keeper rests while its program does.
        "sleep 700; fill-in-children 48; sleep 400",
    ];
    fails_until_raised("time_limit = 20\nmemory_limit = 32", "MLE", &programs);
}

#[test]
fn memory_that_no_sample_would_see_is_refused() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 20\nmemory_limit = 16");
        stage.only_none_allows(&["fill-memfd 24", "fill-system-v 24"]);
    }
}

#[test]
fn a_huge_allocation_is_stopped_long_before_it_is_all_used() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 20\nmemory_limit = 32");
        let tests = stage.expect("MLE", &["fill 2048"]);
        assert!(
            tests[0]["memory_kib"].as_u64().unwrap() < 1024 * 1024,
            "{tests:?}"
        );
    }
}

#[test]
fn untouched_and_inherited_memory_is_not_charged() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 20\nmemory_limit = 32");
        stage.expect("AC", &["reserve 600", "fill 16; leave 4; sleep 100"]);
    }
}

#[test]
fn the_peak_memory_of_a_tiny_program_is_its_own() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        stage.limit(AMPLE);
        // A large input and a large run come first, so that anything that held them would show.
        let large = format!("fill 40\n{}", " ".repeat(16 << 20));
        let tests = stage.expect("AC", &[&large, "sleep 0"]);
        let peaks = [0, 1].map(|index| tests[index]["memory_kib"].as_u64().unwrap());
        assert!(
            (40 * 1024..44 * 1024).contains(&peaks[0]) && (1..3 * 1024).contains(&peaks[1]),
            "{peaks:?} KiB"
        );
        stage.limit("time_limit = 20\nmemory_limit = 4");
        stage.expect("AC", &["sleep 0", "fill 1; burn 20"]);
        stage.expect("MLE", &["fill 5; sleep 400"]);
    }
}

#[test]
fn output_counts_on_stdout_and_in_files_of_any_number() {
    needs!("gcc");
    let programs = [
        "pad-answer 2048",
        "write-file 2048",
        "write-files 2048",
        "write-file 700; pad-answer 700",
        "write-deleted-files 2048; sleep 400",
        "write-empty-files 500",
    ];
    fails_until_raised("time_limit = 20\noutput_limit = 1", "OLE", &programs);
}

#[test]
fn a_crowd_of_threads_or_processes_is_stopped() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.limit(AMPLE);
        stage.expect("AC", &["idle-threads 500; sleep 50"]);
        stage.set_probe(&[
            "idle-threads 1100; sleep 20000",
            "leave 20; idle-threads 1010; sleep 20000",
        ]);
        let run = stage
            .grade(&[])
            .gives("ant/1000", "RE")
            .says(&["too many processes or threads"]);
        assert_eq!(run.result("ant/1000")["tests"][1]["verdict"], "RE");
        assert_eq!(stage.running(), []);
    }
}

#[test]
fn floods_of_output_do_not_swell_the_grader() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 20\noutput_limit = 100");
        stage.set_probe(&["flood-stderr 204800", "pad-answer 1048576", "sleep 100"]);
        let mut grader = stage
            .command(&["grade", "-j", "1", "--json", "report.json"])
            .spawn()
            .unwrap();
        let mut peak_kib = 0;
        while grader.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap_or_default();
            let peak = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
            peak_kib = peak.map_or(peak_kib, |peak| peak.parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let run = Run::from(grader.wait_with_output().unwrap()).exits(1);
        assert!(run.stdout.len() + run.stderr.len() < 20_000);
        let report: serde_json::Value =
            serde_json::from_str(&stage.site.read("report.json")).unwrap();
        assert_eq!(
            [0, 1].map(|index| &report["results"][0]["tests"][index]["verdict"]),
            ["AC", "OLE"]
        );
        assert!((1..64 * 1024).contains(&peak_kib), "{peak_kib} KiB");
    }
}
