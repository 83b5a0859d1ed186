//! What an LMS already knows is honoured: extensions, drafts, groups and the grades that stand.

use serde_json::json;

use super::fixture::{DUE, grade_of, imported};
use super::homework::{ONE_PROBLEM, TWICE, WRONG, grades, homework};
use crate::needs;
use crate::support::{Run, Site, zip};

const HEADING: &str = "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,\
    Grade can be changed,Due date,Last modified (submission),Last modified (grade)\n";
const ON_TIME: &str = "Monday, 9 March 2026, 8:00 PM";
const THREE_DAYS_LATE: &str = "Thursday, 12 March 2026, 8:00 PM";

/// A row of Moodle's worksheet.
#[derive(Clone, Copy)]
struct Row {
    name: &'static str,
    status: &'static str,
    group: &'static str,
    grade: &'static str,
    due: &'static str,
    time: &'static str,
    graded: &'static str,
}

const SUBMITTED: Row = Row {
    name: "ant",
    status: "Submitted for grading",
    group: "",
    grade: "",
    due: "",
    time: ON_TIME,
    graded: "-",
};

/// Returns a course with a worksheet whose participants are numbered from 11.
fn moodle(rows: &[Row], work: &[(&str, &str)]) -> Site {
    let site = homework(&format!("{ONE_PROBLEM}{DUE}"));
    let mut sheet = HEADING.to_owned();
    for (id, row) in (11..).zip(rows) {
        sheet += &format!(
            "Participant {id},{},s{id}@example.org,\"{}\",{},{},100.00,Yes,\"{}\",\"{}\",\"{}\"\n",
            row.name, row.status, row.group, row.grade, row.due, row.time, row.graded
        );
    }
    site.write("roster.csv", sheet);
    let entries: Vec<_> = work
        .iter()
        .map(|(owner, program)| (format!("{owner}_assignsubmission_file_twice.sh"), program))
        .collect();
    site.write("class.zip", zip(&entries));
    site
}

fn fill(site: &Site, more: &[&str]) -> Run {
    let arguments = ["-a", "hw", "class.zip", "--roster", "roster.csv"];
    site.grade(&[&arguments[..], &["--lms", "out.csv"], more].concat())
}

fn uploaded(site: &Site, more: &[&str]) -> serde_json::Value {
    let words = ["Identifier", "Participant ", "Grade", "Maximum grade"];
    imported(site, &[&["moodle", "out.csv"], &words[..], more].concat())
}

#[test]
fn an_extension_or_an_own_deadline_counts() {
    let late = Row {
        time: THREE_DAYS_LATE,
        ..SUBMITTED
    };
    let extended = |status| Row { status, ..late };
    let own_deadline = Row {
        due: "Monday, 16 March 2026, 11:59 PM",
        ..late
    };
    for (row, grade) in [
        (late, "ant 70"),
        (own_deadline, "ant 100"),
        (
            extended("Submitted - Extension granted until: Friday, 13 March 2026, 11:59 PM"),
            "ant 100",
        ),
        (
            extended("Submitted - Extension granted until: Wednesday, 11 March 2026, 11:59 PM"),
            "ant 90",
        ),
    ] {
        let site = moodle(&[row], &[("ant_11", TWICE)]);
        assert_eq!(grades(&fill(&site, &[])), [grade], "{}", row.status);
    }
}

#[test]
fn a_draft_or_a_time_that_cannot_be_read_leaves_the_grade_open() {
    let draft = Row {
        status: "Draft (not submitted)",
        ..SUBMITTED
    };
    let at = |time| Row { time, ..SUBMITTED };
    for (row, grade) in [
        (draft, "ant ?"),
        (at("########"), "ant ?"),
        (at("quinta-feira, 2 abr. 2026, 20:00"), "ant 0"),
        (at("segunda-feira, 2 fev. 2026, 20:00"), "ant 100"),
    ] {
        let site = moodle(&[row], &[("ant_11", TWICE)]);
        assert_eq!(grades(&fill(&site, &[])), [grade], "{}", row.time);
    }
}

#[test]
fn a_groups_work_is_its_members_and_its_id_is_no_participants() {
    let member = |name, group| Row {
        name,
        group,
        ..SUBMITTED
    };
    let site = moodle(
        &[
            member("ant", "Team_1"),
            member("bee", "Team_2"),
            member("fly", "Team_1"),
        ],
        &[("Team 1_12", TWICE), ("Team 2_13", WRONG)],
    );
    assert_eq!(grades(&fill(&site, &[])), ["ant 100", "bee 0", "fly 100"]);
}

#[test]
fn a_standing_grade_is_kept_unless_it_was_ours_or_is_to_be_replaced() {
    needs!("python3");
    let graded = |name, grade| Row {
        name,
        grade,
        ..SUBMITTED
    };
    // An earlier grading gave both 0, and the teacher raised one by hand.
    let rows = [graded("ant", "0.00"), graded("bee", "90.00")];
    let earlier = moodle(&rows, &[("ant_11", WRONG), ("bee_12", WRONG)]);
    let site = moodle(&rows, &[("ant_11", TWICE), ("bee_12", WRONG)]);
    site.write("old.json", fill(&earlier, &[]).stdout);

    fill(&site, &[]).says(&["kept for ant: 0.00", "kept for bee: 90.00"]);
    assert_eq!(uploaded(&site, &[]), json!({ "11": 0.0, "12": 90.0 }));
    fill(&site, &["--against", "old.json"]).says(&["kept for bee"]);
    assert_eq!(uploaded(&site, &[]), json!({ "11": 100.0, "12": 90.0 }));
    fill(&site, &["--replace-grades"]).says(&["bee", "90.00"]);
    assert_eq!(uploaded(&site, &[]), json!({ "11": 100.0, "12": 0.0 }));
}

#[test]
fn the_printed_advice_is_what_moodles_importers_need() {
    needs!("python3");
    let site = moodle(&[SUBMITTED], &[("ant_11", TWICE)]);
    fill(&site, &["--feedback", "pages.zip"]).says(&[
        "upload this worksheet first",
        "Allow updating records that have been modified more recently",
    ]);
    assert!(imported(&site, &["moodle-zip", "pages.zip"])["11"].is_string());
    assert_eq!(uploaded(&site, &[]), json!({ "11": 100.0 }));
    assert_eq!(uploaded(&site, &["after-feedback"]), json!({}));
    assert_eq!(
        uploaded(&site, &["after-feedback", "allow-updating"]),
        json!({ "11": 100.0 })
    );
}

#[test]
fn canvas_keeps_what_excuses_a_student_even_when_grades_are_replaced() {
    needs!("python3");
    let site = homework(ONE_PROBLEM);
    site.write(
        "roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,hw (9)\nPoints Possible,,,,,10\n\
        ant,1,2026001,ant,A,3\nbee,2,2026002,bee,A,N/A\nfly,3,2026003,fly,A,EX\n",
    );
    site.write("class.zip", zip(&[("ant_1_70_twice.sh", TWICE)]));
    fill(&site, &["--replace-grades"]);
    assert!(site.read("out.csv").contains("bee,A,N/A"));
    assert_eq!(
        imported(&site, &["canvas", "out.csv", "9"]),
        json!({ "1": 10.0, "3": "EX" })
    );
}

#[test]
fn a_canvas_groups_work_is_its_members_where_the_roster_tells_them() {
    let site = homework(ONE_PROBLEM);
    site.write(
        "roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Group,hw (9)\nPoints Possible,,,,,,10\n\
        ant,1,2026001,ant,A,Red Team,\nbee,2,2026002,bee,A,Blue Team,\nfly,3,2026003,fly,A,Red Team,\n",
    );
    let work = [
        ("redteam_1_70_twice.sh", TWICE),
        ("blueteam_2_71_twice.sh", WRONG),
    ];
    site.write("class.zip", zip(&work));
    assert_eq!(grades(&fill(&site, &[])), ["ant 100", "bee 0", "fly 100"]);
}

#[test]
fn late_anonymous_students_of_canvas_stay_apart() {
    let site = homework(&format!("{ONE_PROBLEM}{DUE}"));
    site.write(
        "class.zip",
        zip(&[
            ("anon_aB3dE_71_twice.sh", TWICE),
            ("LATE_anon_p4Rt7_72_twice.sh", TWICE),
            ("LATE_anon_m8Nb1_73_twice.sh", WRONG),
        ]),
    );
    let run = site.grade(&["-a", "hw", "class.zip"]);
    assert_eq!(
        grades(&run),
        ["anon_aB3dE 100", "anon_m8Nb1 0", "anon_p4Rt7 100"]
    );
    for (member, is_late) in [("anon_aB3dE", false), ("anon_p4Rt7", true)] {
        assert_eq!(grade_of(&run, member)["problems"][0]["late"], is_late);
    }
}

#[test]
fn gradescopes_export_names_its_students_and_their_times() {
    let site = homework(&format!("{ONE_PROBLEM}{DUE}"));
    let metadata = "---
submission_31:
  :submitters:
  - :name: ant
    :sid: '2026001'
  - :name: bee
    :sid: '2026002'
  :created_at: 2026-03-10 10:00:00.000000000 Z
submission_32:
  :submitters:
  - :name: fly
  :created_at: 2026-03-01 10:00:00.000000000 Z
";
    site.write(
        "export.zip",
        zip(&[
            ("assignment_5_export/submission_metadata.yml", metadata),
            ("assignment_5_export/submission_31/twice.sh", TWICE),
            ("assignment_5_export/submission_32/twice.sh", WRONG),
        ]),
    );
    let run = site.grade(&["-a", "hw", "export.zip"]);
    assert_eq!(grades(&run), ["ant 90", "bee 90", "fly 0"]);
}
