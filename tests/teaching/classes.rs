//! A whole class goes from each LMS's download to its grades and feedback in one command.

use serde_json::{Value, json};

use super::fixture::{DUE, ECHO, MOODLE_HEADING, course, exception, imported, moodle_row};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site, zip};

const STUDENTS: std::ops::RangeInclusive<usize> = 101..=125;
const LATE: [usize; 2] = [102, 103];
const ABSENT: usize = 104;

/// Two students share a name.
fn name(id: usize) -> String {
    match id {
        110 | 111 => "김민수".to_owned(),
        _ => format!("student{}", char::from(b'a' + (id - 100) as u8)),
    }
}

fn files(id: usize) -> Vec<(&'static str, &'static str)> {
    match id {
        ABSENT => vec![],
        105 => vec![
            ("1000.sh", DIFFERENCE),
            ("1000-1.sh", SUM),
            ("echo.sh", ECHO),
        ],
        106 => vec![("work.zip", "not an archive")],
        107 => vec![("1000.sh", SUM), ("echo.hwp", "\u{0}document")],
        108 => vec![("echo.sh", ECHO)],
        109 | 111 => vec![("1000.sh", DIFFERENCE), ("echo.sh", ECHO)],
        _ => vec![("1000.sh", SUM), ("echo.sh", ECHO)],
    }
}

/// The grades out of 20, where 102's lateness leaves it `late`. 103 has an extension.
fn expected(late: f64) -> Value {
    let points = |id| match id {
        102 => Some(late),
        ABSENT => Some(0.0),
        106 | 107 => None,
        108 => Some(8.0),
        109 | 111 => Some(12.0),
        _ => Some(20.0),
    };
    STUDENTS
        .filter_map(|id| Some((id.to_string(), json!(points(id)?))))
        .collect()
}

fn with_download(path: impl Fn(usize, usize, &str) -> String) -> Site {
    let site = course(&format!(
        "{DUE}{}",
        exception("103", "due = 2026-03-12T23:59:00+09:00")
    ));
    let all = STUDENTS.flat_map(|id| {
        files(id)
            .into_iter()
            .enumerate()
            .map(move |(at, file)| (id, at, file))
    });
    site.write(
        "class.zip",
        zip(&Vec::from_iter(all.map(|(id, at, (file, content))| {
            (path(id, at, file), content)
        }))),
    );
    site
}

fn assert_only_changes(site: &Site, column: usize) {
    let [before, after] = ["roster.csv", "grades.csv"].map(|file| {
        let mut rows = imported(site, &["cells", file]);
        rows.as_array_mut()
            .unwrap()
            .iter_mut()
            .skip(2)
            .for_each(|row| row[column] = Value::Null);
        rows[1][column] = Value::Null;
        rows
    });
    assert_eq!(before, after);
}

fn command(feedback: &str) -> Vec<&str> {
    let line =
        "grade -a week1 class.zip --roster roster.csv --lms grades.csv --csv all.csv --feedback";
    line.split(' ').chain([feedback]).collect()
}

#[test]
fn moodle() {
    needs!("python3");
    let site =
        with_download(|id, _, file| format!("{}_{id}_assignsubmission_file/{file}", name(id)));
    let time = |id| match id {
        ABSENT => "-",
        _ if LATE.contains(&id) => "Wednesday, 11 March 2026, 9:00 AM",
        _ => "Monday, 9 March 2026, 11:59 PM",
    };
    site.write(
        "roster.csv",
        MOODLE_HEADING.to_owned()
            + &String::from_iter(STUDENTS.map(|id| moodle_row(id, &name(id), time(id)))),
    );
    site.run(&command("feedback.zip")).exits(1).says(&[
        "23 grades out of 20",
        "not filled in: studentg, studenth",
        "from the worksheet",
    ]);
    let read = [
        "moodle",
        "grades.csv",
        "Identifier",
        "Participant ",
        "Grade",
        "Maximum Grade",
    ];
    assert_eq!(imported(&site, &read), expected(16.0));
    assert_only_changes(&site, 4);
    let pages = imported(&site, &["moodle-zip", "feedback.zip"]);
    assert_eq!(pages.as_object().unwrap().len(), 25);
    for (id, says) in [
        ("102", "2 days late, 20% off"),
        ("104", "studente: 0 / 100"),
        ("106", "? / 100"),
        ("111", "60 / 100"),
    ] {
        assert!(pages[id].as_str().unwrap().contains(says), "{id}");
    }
    let sheet = imported(&site, &["cells", "all.csv"]);
    assert_eq!([&sheet[0][6], &sheet[4][6]], ["lms id", "104"]);

    let before = ["grades.csv", "all.csv"].map(|file| site.read(file));
    site.run(&command("feedback.zip")).exits(1);
    assert_eq!(
        ["grades.csv", "all.csv"].map(|file| site.read(file)),
        before
    );
}

#[test]
fn canvas() {
    needs!("python3");
    let mark = |id| if LATE.contains(&id) { "_LATE" } else { "" };
    let site =
        with_download(|id, at, file| format!("{}{}_{id}_{id}{at}_{file}", name(id), mark(id)));
    let heading = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Week 1 (4567),Current Score\n\
        ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,20.00,(read only)\n";
    let rows = STUDENTS.map(|id| format!("{},{id},00{id},s{id},\"A, B\",4.50,,90.00\n", name(id)));
    site.write("roster.csv", heading.to_owned() + &String::from_iter(rows));
    site.run(&command("feedback"))
        .exits(1)
        .says(&["23 grades out of 20 in `Week 1 (4567)`", "marks it late"]);
    assert_eq!(
        imported(&site, &["canvas", "grades.csv", "4567"]),
        expected(20.0)
    );
    assert_only_changes(&site, 6);
    assert_eq!(site.root.join("feedback").read_dir().unwrap().count(), 25);
    assert!(
        site.read("feedback/studentc.html")
            .contains("marks it late")
    );
    assert!(
        site.read("feedback/김민수 (00111).html")
            .contains("60 / 100")
    );
}
