//! The grader is killed, shares its cache, or meets a damaged cache or a full disk.

use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, kill_process_group};

use super::setting;
use super::stage::{Stage, eventually};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM};

const SUM_IN_C: &str = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";

/// Signals the grader's process group, as a terminal does, once `processes` of a program run.
fn interrupt(stage: &Stage, arguments: &[&str], processes: usize, signal: Signal) {
    let grader = stage.command(arguments).process_group(0).spawn().unwrap();
    eventually("the program runs", || stage.running().len() >= processes);
    kill_process_group(Pid::from_child(&grader), signal).unwrap();
    let run = Run::from(grader.wait_with_output().unwrap());
    if signal == Signal::KILL {
        eventually("the program is gone", || stage.running().is_empty());
    } else {
        run.exits(130);
        assert_eq!(stage.running(), []);
    }
    eventually("the temporary folder is empty", || {
        fs::read_dir(stage.path("tmp")).unwrap().next().is_none()
    });
}

#[test]
fn a_stopped_grader_leaves_no_program_running_and_no_report() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 60");
        stage.set_probe(&["ignore-sigterm; create file; leave 3; sleep 55000"]);
        stage.site.write("report.json", "earlier");
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            interrupt(&stage, &["grade", "--json", "report.json"], 4, signal);
            assert_eq!(stage.site.read("report.json"), "earlier");
        }
        stage.expect("AC", &["sleep 0"]);
    }
}

#[test]
fn a_stopped_regen_leaves_no_half_written_answer() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.set_probe(&["shell echo half; leave 1; sleep 55000"]);
        stage.limit("time_limit = 60");
        fs::rename(
            stage.path("course/submissions/ant/1000"),
            stage.path("course/problems/1000-sum/reference"),
        )
        .unwrap();
        for signal in [Signal::INT, Signal::KILL] {
            interrupt(&stage, &["regen"], 2, signal);
            assert_eq!(stage.site.read("problems/1000-sum/tests/0.ans"), "yes\n");
        }
        stage
            .site
            .write("problems/1000-sum/tests/0.in", "shell echo half\n");
        stage.run(&["regen"]).exits(0);
        assert_eq!(
            stage.site.read("problems/1000-sum/tests/0.ans"),
            "half\nyes\n"
        );
    }
}

#[test]
fn a_killed_grader_leaves_no_unpacked_zip() {
    needs!("gcc");
    for signal in [Signal::KILL, Signal::HUP] {
        let stage = Stage::new(setting::Setting::at("auto"));
        stage.limit("time_limit = 60");
        stage.set_probe(&["sleep 55000"]);
        let mut archive =
            zip::ZipWriter::new(fs::File::create(stage.path("course/class.zip")).unwrap());
        archive
            .start_file("bee/1000", zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(&super::probe::PROBE).unwrap();
        archive.finish().unwrap();
        let mut grader = stage
            .command(&["grade", "class.zip"])
            .process_group(0)
            .spawn()
            .unwrap();
        eventually("the program runs", || !stage.running().is_empty());
        kill_process_group(Pid::from_child(&grader), signal).unwrap();
        grader.wait().unwrap();
        eventually("the temporary folder is empty", || {
            fs::read_dir(stage.path("tmp")).unwrap().next().is_none()
        });
    }
}

#[test]
fn what_a_killed_grader_wrote_aside_is_gone_after_the_next_command() {
    let stage = Stage::new(setting::Setting::at("auto"));
    let mut ended = stage.command(&["--version"]).spawn().unwrap();
    ended.wait().unwrap();
    let [dead, living] =
        [ended.id(), std::process::id()].map(|owner| format!("unfinished-{owner}-a1B2c3"));
    let names = [
        &dead,
        "a1B2c3",
        &living,
        "backup",
        &format!("{}-backup", ended.id()),
    ];
    let aside = names.map(|name| {
        stage
            .site
            .write(&format!("problems/1000-sum/tests/.banrye-{name}"), "4")
    });
    stage.hand_in("1000.sh", SUM);
    stage.grade(&[]).exits(0);
    assert_eq!(
        aside.map(|file| file.exists()),
        [false, true, true, true, true]
    );
}

/// Something for every shelf of the cache: builds, a failed build and generated tests.
fn fill_course(stage: &Stage) {
    stage.hand_in("1000.c", SUM_IN_C);
    stage.site.write("submissions/bee/1000.sh", DIFFERENCE);
    stage.site.write("submissions/cricket/1000.c", "not C");
    stage.site.write("problems/1000-sum/reference.sh", SUM);
    stage
        .site
        .write("problems/1000-sum/generator.sh", "#!/bin/sh\necho $1 7\n");
    stage.limit("generated_tests = 3");
}

#[track_caller]
fn assert_true_verdicts(run: Run) {
    let run = run
        .exits(1)
        .gives("ant/1000.c", "AC")
        .gives("bee/1000.sh", "WA")
        .gives("cricket/1000.c", "CE");
    assert_eq!(run.result("ant/1000.c")["passed"], 4);
}

#[test]
fn graders_that_start_together_share_a_cache() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        fill_course(&stage);
        for grader in [(); 3]
            .map(|()| stage.grading(&[]))
            .map(|mut command| command.spawn().unwrap())
        {
            assert_true_verdicts(grader.wait_with_output().unwrap().into());
        }
        assert_true_verdicts(stage.grade(&[]));
    }
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    needs!("gcc");
    let halve: fn(&mut Vec<u8>) = |bytes| bytes.truncate(bytes.len() / 2);
    let scramble: fn(&mut Vec<u8>) =
        |bytes| bytes.iter_mut().step_by(2).for_each(|byte| *byte ^= 1);
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        fill_course(&stage);
        assert_true_verdicts(stage.grade(&[]));
        for (round, (shelf, damage)) in [("builds", halve), ("data", scramble), ("", halve)]
            .into_iter()
            .enumerate()
        {
            let entries = walkdir::WalkDir::new(stage.site.cache.join(shelf))
                .into_iter()
                .flatten();
            let files: Vec<_> = entries
                .filter(|entry| entry.file_type().is_file())
                .collect();
            assert!(!files.is_empty(), "nothing is kept in `{shelf}`");
            for file in files {
                let mut bytes = fs::read(file.path()).unwrap();
                damage(&mut bytes);
                fs::write(file.path(), bytes).unwrap();
            }
            // A new limit, so that everything has to run again.
            stage.limit(&format!("generated_tests = 3\ntime_limit = {}", 3 + round));
            assert_true_verdicts(stage.grade(&[]));
        }
    }
}

#[test]
fn a_full_disk_is_an_error_and_never_a_verdict() {
    needs!("gcc");
    // It needs a file of 200 kB, and does not check that it got one.
    let careless =
        "#!/bin/sh\nhead -c 200000 /dev/zero > file\necho 42 >> file\ntail -c 3 file\nexit 0\n";
    for setting in setting::confined() {
        for (disk, name, program) in [
            ("cache", "1000.c", SUM_IN_C),
            ("tmp", "1000.c", SUM_IN_C),
            ("tmp", "1000.sh", careless),
        ] {
            let mut stage = Stage::new(setting);
            stage.hand_in(name, program);
            fs::create_dir_all(&stage.site.cache).unwrap();
            if !stage.launch_in_namespaces_after(&format!(
                "mount -t tmpfs -o size=8k small {}",
                stage.path(disk)
            )) {
                return;
            }
            let run = stage.grade(&[]);
            if disk == "tmp" && setting.level == "full" {
                // Its scratch folder is in memory.
                run.gives(name, "AC");
            } else {
                let run = run.exits(2).says(&[if disk == "tmp" {
                    "is full"
                } else {
                    "No space left"
                }]);
                assert!(
                    ["CE", "RE", "WA"]
                        .iter()
                        .all(|verdict| !run.stdout.contains(&format!("\"{verdict}\""))),
                    "{run}"
                );
            }
            stage.launch_in_namespaces_after(&format!(
                "mount -t tmpfs -o size=64m ample {}",
                stage.path(disk)
            ));
            stage.grade(&[]).gives(name, "AC");
        }
    }
}
