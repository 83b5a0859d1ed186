//! In a class's download, each student stands alone (H3, H6, H7).

use super::fixture::{Files, PYTHON, course, put, rows, tar_gz, verdicts};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, zip};

/// Grades the files as a zip, a tar file and a folder, which must all give these verdicts. Returns the first run.
#[track_caller]
fn gives(files: Files, expected: &[&str]) -> Run {
    let site = course();
    site.test("toposort", "1", "1\n", "1\n");
    site.write("class.zip", zip(files));
    site.write("class.tar.gz", tar_gz(files));
    put(&site, "class", files);
    let runs = ["class.zip", "class.tar.gz", "class"].map(|path| site.grade(&[path, "-p", "sum"]));
    runs.iter()
        .for_each(|run| assert_eq!(verdicts(run), expected, "{run}"));
    runs.into_iter().next().unwrap()
}

#[test]
fn what_one_student_calls_a_file_costs_no_other_their_grade() {
    needs!("python3");
    let run = gives(
        &[
            ("ant/main.py", PYTHON),
            ("bee/main.py", PYTHON),
            ("cricket/main.py", PYTHON),
            ("cricket/toposort.py", "print(1)\n"),
            ("dragonfly/id_1938.py", PYTHON),
            ("earwig/sum.py", PYTHON),
            ("earwig/scratch.py", "print(1)\n"),
            ("firefly/toposort.py", "print(1)\n"),
        ],
        &[
            "ant AC",
            "bee AC",
            "cricket AC",
            "dragonfly AC",
            "earwig AC",
            "earwig WA",
        ],
    );
    let skipped = ["cricket other_problem", "firefly other_problem"];
    assert_eq!(rows(&run, "skipped", &["member", "code"]), skipped);
}

#[test]
fn a_students_copy_of_the_course_is_theirs_and_its_reference_is_not() {
    gives(
        &[
            ("ant/submissions/me/sum.sh", SUM),
            ("bee/submissions/me/sum.sh", DIFFERENCE),
            ("bee/problems/sum/problem.toml", ""),
            ("bee/problems/sum/reference.sh", SUM),
            ("cricket/submissions/me/sum.sh", SUM),
        ],
        &["ant AC", "bee WA", "cricket AC"],
    );
}

#[test]
fn one_archive_that_claims_all_the_room_costs_only_its_student() {
    let mut greedy = zip(&[("sum.sh", SUM)]);
    let directory = greedy
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    greedy[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let files = [
        ("ant.zip", greedy),
        ("bee.zip", zip(&[("sum.sh", SUM)])),
        ("cat.tgz", tar_gz(&[("sum.sh", SUM)])),
    ];
    let site = course();
    files
        .iter()
        .for_each(|(name, content)| _ = site.write(&format!("submissions/{name}"), content));
    site.write("class.zip", zip(&files));
    for arguments in [&[][..], &["class.zip"]] {
        let run = site.grade(arguments);
        assert_eq!(verdicts(&run), ["bee AC", "cat AC"]);
        assert_eq!(
            rows(&run, "skipped", &["member", "problem", "code"]),
            ["ant sum too_large"]
        );
    }
}

#[test]
fn a_tar_file_has_the_limits_and_the_guards_of_a_zip() {
    let packed = |name: &str, size: u64, kind| {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(size);
        header.set_entry_type(kind);
        header.set_cksum();
        [header.as_bytes().as_slice(), &[0; 1024]].concat()
    };
    let site = course();
    for (archive, cause) in [
        (
            packed("../sum.sh", 0, tar::EntryType::Regular),
            "leads out of the archive",
        ),
        (
            packed("ant/sum.sh", 1 << 31, tar::EntryType::Regular),
            "limit of 1024 MiB",
        ),
        (packed("ant/sum.sh", 0, tar::EntryType::Symlink), "a link"),
        (
            packed("long", 1 << 31, tar::EntryType::GNULongName),
            "cannot be unpacked",
        ),
    ] {
        site.write("class.tar", archive);
        site.grade(&["class.tar", "-p", "sum"])
            .exits(2)
            .says(&[cause]);
    }
}

#[test]
fn each_lms_gives_the_right_member_and_the_original_names() {
    needs!("python3");
    let (main, helper) = (
        "from helper import total\nprint(total())\n",
        "def total():\n    return sum(map(int, input().split()))\n",
    );
    let canvas = [
        ("kim_101_5001_main-1.py", main),
        ("kim_101_5002_helper-1.py", helper),
        ("lee_jiho_102_5003_main.py", PYTHON),
        ("anon_aB3dE_5004_main.py", PYTHON),
        ("park_LATE_103_text.html", "<p>sorry</p>"),
    ];
    let run =
        gives(&canvas, &["anon_aB3dE AC", "kim AC", "lee_jiho AC"]).says(&["typed into the LMS"]);
    assert_eq!(run.item("skipped", "text.html")["member"], "park");
    let moodle = [
        ("Default group_assignsubmission_file/main.py", PYTHON),
        ("Ant_7_assignsubmission_onlinetext/onlinetext.html", ""),
    ];
    assert_eq!(
        rows(
            &gives(&moodle, &["Default group AC"]),
            "skipped",
            &["member", "problem"]
        ),
        ["Ant sum"]
    );
    let blackboard = [
        ("HW_1_lee02_attempt_2026-03-02-11-11-12_main.py", main),
        ("HW_1_lee02_attempt_2026-03-02-11-11-12_helper.py", helper),
        ("HW_1_lee02_attempt_2026-03-02-11-11-12.txt", "Name: lee02"),
        ("HW_1_kim_j_attempt_2026-03-02-12-00-00_main.py", PYTHON),
    ];
    gives(&blackboard, &["kim_j AC", "lee02 AC"]);
}

#[test]
fn a_student_with_nothing_gradable_is_not_absent() {
    needs!("python3");
    for (moodle, own) in [
        ("_1_assignsubmission_file", "dist/main.js"),
        ("", "dist/main.js"),
        ("", "hw.rar"),
        ("", "a.ipynb"),
    ] {
        let paths = [
            ("ant", "main.py"),
            ("bee", "build/main.py"),
            ("cat", own),
            ("dog", "main.py"),
        ];
        let paths = paths.map(|(student, file)| format!("{student}{moodle}/{file}"));
        let files: Vec<_> = paths.iter().map(|path| (path.as_str(), PYTHON)).collect();
        let site = course();
        site.write("class.zip", zip(&files));
        put(&site, "class", &files);
        for path in ["class.zip", "class"] {
            let run = site.run(&["grade", path, "-p", "sum", "--csv", "-"]);
            run.says(&[
                "\"bee\",100",
                "\"cat\",\"\",0,0,\"sum: handed in, not graded",
            ]);
        }
    }
}

#[test]
fn sections_are_no_students_and_one_project_is_no_class() {
    needs!("python3");
    for (settings, [one, two]) in [
        ("", ["1반", "2반"]),
        ("members = ['ant', 'bee', 'cat']", ["morning", "evening"]),
    ] {
        let site = course();
        site.write("banrye.toml", settings);
        let paths = [
            format!("{one}/ant/main.py"),
            format!("{one}/bee/main.py"),
            format!("{two}/cat/main.py"),
        ];
        site.write(
            "class.zip",
            zip(&Vec::from_iter(
                paths.iter().zip([PYTHON, "print(0)", PYTHON]),
            )),
        );
        assert_eq!(
            verdicts(&site.grade(&["class.zip", "-p", "sum"])),
            ["ant AC", "bee WA", "cat AC"]
        );
    }
    let site = course();
    let main = "import calc, pkg.same\nprint(calc.add(*map(int, input().split())))\n";
    site.write(
        "ant.zip",
        zip(&[
            ("main.py", main),
            ("calc.py", "def add(a, b):\n    return a + b\n"),
            ("pkg/same.py", ""),
        ]),
    );
    assert_eq!(verdicts(&site.grade(&["ant.zip", "-p", "sum"])), ["ant AC"]);
}
