//! Shared work meets lateness, a teacher's decisions and `-m`.

use super::fixture::{DUE, ECHO, MOODLE_HEADING, course, exception, scores};
use crate::support::{DIFFERENCE, SUM, Site};

const LATE: &str = "handed_in = 2026-03-12T10:00:00+09:00";
const ON_TIME: &str = "handed_in = 2026-03-09T10:00:00+09:00";

/// Returns a class of two, in which each of the `hand_ins` has solved both problems.
fn class(exceptions: &[(&str, &str)], hand_ins: &[&str]) -> Site {
    let tables: String = exceptions
        .iter()
        .map(|(member, lines)| exception(member, lines))
        .collect();
    let site = course(&format!("{DUE}{tables}"));
    site.write("class.csv", "ID,Name\n20240001,ant\n20240002,bee\n");
    for folder in hand_ins {
        site.write(&format!("in/{folder}/1000.sh"), SUM);
        site.write(&format!("in/{folder}/echo.sh"), ECHO);
    }
    site
}

const GRADE: [&str; 5] = ["-a", "week1", "in", "--roster", "class.csv"];

/// Returns everybody's grade, after checking that each gets the same when graded alone.
fn grades(site: &Site) -> Vec<String> {
    let all = scores(&site.grade(&GRADE));
    for grade in &all {
        let member = grade.split(' ').next().unwrap();
        let alone = site.grade(&[&GRADE[..], &["-m", member]].concat());
        assert_eq!(scores(&alone), [grade.as_str()]);
    }
    all
}

#[test]
fn shared_work_has_its_authors_time_whoever_is_graded() {
    let pair = ("20240001", "with = '20240002'");
    let one_file = class(&[("20240001", LATE)], &["20240001_20240002"]);
    assert_eq!(grades(&one_file), ["ant 70 3", "bee 70 3"]);
    let one_author = class(&[pair, ("20240001", LATE)], &["20240001"]);
    assert_eq!(grades(&one_author), ["ant 70 3", "bee 70 3"]);

    for [ants, bees] in [[LATE, ON_TIME], [ON_TIME, LATE]] {
        let times = [("20240001", ants), ("20240002", bees)];
        let two_authors = class(&[pair, times[0], times[1]], &["20240001", "20240002"]);
        assert_eq!(grades(&two_authors), ["ant 100 0", "bee 100 0"]);
        class(&times, &["20240001_20240002"])
            .grade(&GRADE)
            .exits(2)
            .says(&["two exceptions"]);
    }
}

#[test]
fn partners_share_each_others_work_whichever_is_named_first() {
    for pair in [("ant", "with = 'bee'"), ("bee", "with = 'ant'")] {
        let site = class(&[pair], &[]);
        site.write("in/20240001/echo.sh", ECHO);
        site.write("in/20240001/1000.sh", DIFFERENCE);
        site.write("in/20240002/1000.sh", SUM);
        assert_eq!(grades(&site), ["ant 100 0", "bee 100 0"]);
    }
}

#[test]
fn what_moodle_says_of_an_upload_holds_for_its_partner_too() {
    let late = "\"Thursday, 12 March 2026, 10:00 AM\"";
    for (status, time, expected) in [
        ("Submitted", late, "70"),
        ("Submitted", "soon", "none"),
        ("Draft (not submitted)", late, "none"),
    ] {
        let site = class(
            &[("ant", "with = 'bee'")],
            &["ant_11_assignsubmission_file"],
        );
        let rows = format!(
            "Participant 11,ant,,{status},,100,Yes,{time},-,\nParticipant 12,bee,,No submission,,100,Yes,-,-,\n"
        );
        site.write("class.csv", format!("{MOODLE_HEADING}{rows}"));
        for grade in grades(&site) {
            assert_eq!(
                grade.split(' ').nth(1),
                Some(expected),
                "{status} {time}: {grade}"
            );
        }
    }
}

#[test]
fn an_adjustment_that_a_whole_score_would_cancel_is_refused() {
    let site = class(
        &[
            ("ant", "score = 50"),
            ("ant", "problem = 'echo'\nadjust = -10"),
        ],
        &["20240001"],
    );
    site.grade(&GRADE).exits(2).says(&["sets the whole grade"]);
}
