//! When work was handed in, and what lateness costs.

use super::fixture::{
    DUE, ECHO, commit, commit_folder, course, exception, git, grade_of, scores, terms,
};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site, zip};

const EARLY: &str = "2026-03-01T12:00:00+09:00";
const LATE: &str = "2026-03-14T12:00:00+09:00";

fn graded(site: &Site) -> Run {
    Run::of(
        site.command(&["grade", "-a", "week1", "--json", "-"])
            .env("TZ", "America/Anchorage"),
    )
}

#[test]
fn the_deadline_holds_to_the_second_in_any_zone_and_an_extension_moves_it() {
    needs!("git");
    let extended = exception("fox", "due = 2026-03-12T14:59:00Z")
        + &exception("gnu", "due = 2026-03-12T14:59:00Z");
    let site = course(&format!("{DUE}{extended}"));
    for (member, time) in [
        ("ant", "2026-03-09T23:59:00+09:00"),
        ("cat", "2026-03-10T03:59:00+13:00"),
        ("bee", "2026-03-09T23:59:01+09:00"),
        ("dog", "2026-03-09T06:59:01-08:00"),
        ("eel", "2026-03-10T14:59:01Z"),
        ("fox", "2026-03-12T23:59:00+09:00"),
        ("gnu", "2026-03-12T23:59:01+09:00"),
        ("hen", "2026-06-01T00:00:00Z"),
    ] {
        commit(
            &site,
            time,
            &[
                (&format!("{member}/1000.sh"), SUM),
                (&format!("{member}/echo.sh"), ECHO),
            ],
        );
    }
    let expected = [
        "ant 100 0",
        "bee 90 1",
        "cat 100 0",
        "dog 90 1",
        "eel 80 2",
        "fox 100 0",
        "gnu 90 1",
        "hen 0 84",
    ];
    let run = graded(&site);
    assert_eq!(scores(&run), expected);
    assert_eq!(
        ["ant", "bee"].map(|member| grade_of(&run, member)["problems"][0]["late"].clone()),
        [false, true]
    );
    let said = [
        "16 from git",
        "handed in 2026-03-09 23:59:01 +09:00 by git: 1 day late, 10% off",
        "instead (agreed)",
    ];
    site.run(&["grade", "-a", "week1"]).exits(0).says(&said);
    terms(&site, "due = 2026-03-09T23:59:00+09:00");
    assert_eq!(scores(&graded(&site))[1], "bee 100 1");
}

#[test]
fn of_several_attempts_the_best_after_its_penalty_counts() {
    needs!("git");
    let site = course(DUE);
    site.write(".gitattributes", "* text=auto\n");
    commit(
        &site,
        EARLY,
        &[("ant/1000_1.sh", DIFFERENCE), ("bee/1000_1.sh", DIFFERENCE)],
    );
    commit(
        &site,
        LATE,
        &[(
            "ant/1000_2.sh",
            &format!("{SUM}# Git drops this line's carriage return.\r\n"),
        )],
    );
    commit(
        &site,
        "2026-03-17T12:00:00+09:00",
        &[("bee/1000_2.sh", SUM)],
    );
    assert_eq!(scores(&graded(&site)), ["ant 30 5", "bee 20 0"]);
    let run = site
        .run(&["grade", "-a", "week1"])
        .says(&["of 2 attempts, submissions/bee/1000_1.sh counts"]);
    assert!(
        run.stdout
            .lines()
            .any(|line| line.starts_with("bee") && line.contains("WA 1/3")),
        "{run}"
    );
}

#[test]
fn a_move_or_a_merge_keeps_the_time_and_a_later_part_makes_the_whole_late() {
    needs!("git", "python3");
    let site = course(DUE);
    commit(
        &site,
        EARLY,
        &[
            ("ant/1000_old.sh", SUM),
            ("bee/1000.py", "import util\n"),
            ("bee/util.py", "pass\n"),
        ],
    );
    git(&site, EARLY, &["checkout", "-qb", "cat"]);
    commit(&site, EARLY, &[("cat/1000.sh", SUM)]);
    git(&site, LATE, &["checkout", "-q", "main"]);
    git(
        &site,
        LATE,
        &[
            "mv",
            "submissions/ant/1000_old.sh",
            "submissions/ant/1000 새.sh",
        ],
    );
    commit(
        &site,
        LATE,
        &[
            ("bee/util.py", "print(sum(map(int, input().split())))\n"),
            ("dog/1000.sh", SUM),
        ],
    );
    git(&site, LATE, &["merge", "-q", "--no-edit", "cat"]);
    assert_eq!(
        scores(&graded(&site)),
        ["ant 60 0", "bee 30 5", "cat 60 0", "dog 30 5"]
    );
}

#[test]
fn a_grade_is_not_final_while_git_cannot_give_the_time_that_a_penalty_needs() {
    needs!("git");
    let site = course(DUE);
    site.write(
        "submissions/class.zip",
        zip(&[("cat/1000.sh", SUM), ("dog/1000.sh", SUM)]),
    );
    commit(
        &site,
        LATE,
        &[
            ("ant/1000.sh", DIFFERENCE),
            ("bee/1000.sh", SUM),
            ("Eel_5_assignsubmission_file/1000.sh", SUM),
        ],
    );
    site.write("submissions/ant/1000.sh", SUM);
    let run = graded(&site);
    assert!(grade_of(&run, "ant")["score"].is_null());
    run.says(&["not committed as it is"]);
    // The teacher committed the download and the class's archive, so git is not asked about those.
    assert_eq!(grade_of(&graded(&site), "Eel")["score"], 60.0);
    assert_eq!(
        scores(&site.grade(&["-a", "week1", "submissions/class.zip"])),
        ["cat 60 0", "dog 60 0"]
    );
    git(
        &site,
        LATE,
        &[
            "clone",
            "-q",
            "--depth",
            "1",
            &format!("file://{}", site.root.display()),
            "../shallow",
        ],
    );
    site.run(&["-C", "../shallow", "grade", "-a", "week1", "-m", "bee"])
        .says(&["0 of 1 grade is final", "shallow", "--unshallow"]);

    let settled = exception("ant", &format!("handed_in = {EARLY}"));
    terms(&site, &format!("{DUE}{settled}"));
    assert_eq!(grade_of(&graded(&site), "ant")["score"], 60.0);

    terms(&site, DUE);
    site.write(".git/HEAD", "damaged\n");
    assert!(grade_of(&graded(&site), "bee")["score"].is_null());
}

#[test]
fn the_version_at_the_deadline_counts_whatever_became_of_its_files() {
    needs!("git", "python3");
    let site = course(&format!(
        "{DUE}{}",
        exception("fox", "due = 2026-03-13T00:00:00+09:00")
    ));
    let module = "def add(a, b):\n    return a + b\n";
    let program = "from util import add\nprint(add(*map(int, input().split())))\n";
    let on_time = [
        ("ant/1000.sh", SUM),
        ("bee/1000.sh", SUM),
        ("cat/1000.py", "print(sum(map(int, input().split())))\n"),
        ("dog/1000.py", program),
        ("dog/util.py", module),
        ("eel/1000.sh", SUM),
        ("hen/1000.sh", DIFFERENCE),
    ];
    commit(&site, EARLY, &on_time);
    commit(&site, "2026-03-12T12:00:00+09:00", &[("fox/1000.sh", SUM)]);
    for gone in ["cat/1000.py", "dog/util.py"] {
        std::fs::remove_file(site.root.join("submissions").join(gone)).unwrap();
    }
    let tidied = format!("{SUM}# Tidied.\n");
    let late = [
        ("ant/1000.sh", &*tidied),
        ("bee/1000.sh", DIFFERENCE),
        ("cat/notes.md", ""),
        ("fox/1000.sh", DIFFERENCE),
        ("hen/1000.sh", SUM),
    ];
    commit(&site, LATE, &late);
    site.write("submissions/eel/1000.sh", &tidied);

    let run = graded(&site);
    let first_problems = ["ant", "bee", "cat", "dog", "eel", "fox", "hen"]
        .map(|member| grade_of(&run, member)["problems"][0]["score"].as_f64());
    assert_eq!(
        first_problems,
        [100.0, 100.0, 100.0, 100.0, 100.0, 100.0, 50.0].map(Some),
        "{run}"
    );
    // The wrong draft that `hen` had at the deadline fails no check.
    site.run(&["grade", "-a", "week1", "-m", "hen"]).exits(0);
}

#[test]
fn the_version_at_the_deadline_outlasts_merges_moves_links_and_archives() {
    needs!("git");
    let tidied = format!("{SUM}# Tidied.\n");
    let day = |day: u32| format!("2026-03-{day:02}T12:00:00+09:00");
    let site = course(DUE);
    site.write("submissions/cat/work.zip", zip(&[("1000.sh", SUM)]));
    commit(&site, &day(1), &[("dog/1000.sh", SUM)]);
    git(&site, &day(1), &["branch", "ant"]);
    commit(&site, &day(2), &[("bee/1000.sh", DIFFERENCE)]);
    git(&site, &day(2), &["branch", "stale"]);
    commit(&site, &day(3), &[("bee/1000.sh", SUM)]);
    git(&site, &day(4), &["checkout", "-q", "ant"]);
    commit(&site, &day(4), &[("ant/1000.sh", SUM)]);
    git(&site, &day(4), &["merge", "-q", "--no-edit", "stale"]);
    git(&site, &day(5), &["checkout", "-q", "main"]);
    git(&site, &day(5), &["merge", "-q", "--no-edit", "ant"]);

    git(&site, LATE, &["mv", "submissions/dog", "submissions/개"]);
    site.write("submissions/cat/work.zip", zip(&[("1000.sh", DIFFERENCE)]));
    commit(
        &site,
        LATE,
        &[("bee/1000.sh", &tidied), ("개/1000.sh", &tidied)],
    );
    let expected = ["ant 60 0", "bee 60 0", "cat 60 0", "개 60 0"];
    assert_eq!(scores(&graded(&site)), expected);

    git(&site, LATE, &["mv", "submissions", "students"]);
    git(&site, LATE, &["commit", "-qm", "work"]);
    std::os::unix::fs::symlink("students", site.root.join("submissions")).unwrap();
    assert_eq!(scores(&graded(&site)), expected);
}

#[test]
fn a_folder_with_no_history_beside_the_others_repositories_escapes_no_penalty() {
    needs!("git");
    let site = course(DUE);
    for member in ["ant", "bee"] {
        site.write(&format!("submissions/{member}/1000.sh"), SUM);
    }
    commit_folder(&site, LATE, "submissions/ant");
    assert_eq!(scores(&graded(&site)), ["ant 30 5", "bee none 0"]);
}

#[test]
fn a_commit_is_never_earlier_than_its_parent_and_a_wrong_clock_makes_nobody_late() {
    needs!("git");
    let site = course(DUE);
    site.write("HEAD", "A file of this name must not confuse git.\n");
    commit(&site, LATE, &[("ant/1000.sh", SUM)]);
    commit(&site, EARLY, &[("bee/1000.sh", SUM)]);
    commit(&site, "2099-01-01T00:00:00Z", &[("cat/notes.md", "")]);
    commit(&site, EARLY, &[("dog/1000.sh", SUM)]);

    let run = graded(&site).says(&["dated before an earlier commit", "dated in the future"]);
    assert_eq!(grade_of(&run, "bee")["score"], 30.0);
    assert!(grade_of(&run, "dog")["score"].is_null());
}

#[test]
fn a_late_day_has_24_hours_even_when_the_clocks_go_back() {
    needs!("git");
    let site = course("due = 2025-11-01T20:00:00-04:00\nlate_penalty = 10\n");
    commit(&site, "2025-11-02T19:00:00-05:00", &[("ant/1000.sh", SUM)]);
    commit(&site, "2025-11-02T19:30:00-05:00", &[("bee/1000.sh", SUM)]);
    assert_eq!(scores(&graded(&site)), ["ant 54 1", "bee 48 2"]);
}

#[test]
fn a_students_repository_starts_no_program_of_its_own() {
    needs!("git");
    let site = course(DUE);
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/ant/.gitattributes", "* filter=f diff=f\n");
    commit_folder(&site, LATE, "submissions/ant");
    let touch = format!("touch {}", site.top.join("ran").display());
    for key in [
        "core.fsmonitor",
        "core.pager",
        "diff.external",
        "diff.f.textconv",
        "filter.f.clean",
    ] {
        git(
            &site,
            LATE,
            &["-C", "submissions/ant", "config", key, &touch],
        );
    }
    assert_eq!(scores(&graded(&site)), ["ant 30 5"]);
    assert!(!site.top.join("ran").exists());
}

#[test]
fn blackboards_download_has_the_time_of_each_attempt() {
    let site = course(DUE);
    let attempt = |member, clock| {
        (
            format!("Week 1_{member}_attempt_2026-03-{clock}_1000.sh"),
            SUM,
        )
    };
    site.write(
        "class.zip",
        zip(&[attempt("ant", "09-23-59-00"), attempt("bee", "09-23-59-01")]),
    );
    assert_eq!(
        scores(&site.grade(&["-a", "week1", "class.zip"])),
        ["ant 60 0", "bee 54 1"]
    );
}
