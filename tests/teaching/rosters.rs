//! Rosters as teachers save them, and students who do not match.

use serde_json::json;

use super::fixture::{
    DUE, ECHO, MOODLE_HEADING, course, exception, imported, moodle_row, scores, terms,
};
use crate::needs;
use crate::support::{Run, SUM, Site, zip};

const ON_TIME: &str = "Monday, 9 March 2026, 1:00 PM";
const IN_ENGLISH: [&str; 6] = [
    "moodle",
    "out.csv",
    "Identifier",
    "Participant ",
    "Grade",
    "Maximum Grade",
];

fn class() -> Site {
    let site = course(DUE);
    let file =
        |student, name, content| (format!("{student}_assignsubmission_file/{name}"), content);
    site.write(
        "class.zip",
        zip(&[
            file("개미_1", "1000.sh", SUM),
            file("개미_1", "echo.sh", ECHO),
            file("벌_2", "1000.sh", SUM),
        ]),
    );
    site
}

fn fill(site: &Site, roster: impl AsRef<[u8]>, more: &[&str]) -> Run {
    site.write("roster.csv", roster);
    site.grade(
        &[
            &["-a", "week1", "--roster", "roster.csv", "--lms", "out.csv"],
            more,
        ]
        .concat(),
    )
}

#[test]
fn a_worksheet_in_another_language_fills_in_alike_however_excel_saved_it() {
    needs!("python3");
    let korean = "식별자,이름,학번,상태,모둠,성적,최고 성적,성적 변경 가능,마감 일시,최종 수정 (제출),최종 수정 (성적)\r\n\
        참여자 1,개미,2026001,제출함,1,3,10,예,2026-01-01 0:00,\"2026년 3월 10일 오전 12:00\",-\r\n\
        참여자 2,벌,2026002,제출함,1,,10,예,2026-01-01 0:00,2026-03-09 23:59,-\r\n\
        참여자 3,나비,2026003,미제출,1,,10,예,2026-01-01 0:00,-,-\r\n,,,,,,,,,,\r\n";
    let utf16 = [0xfeff]
        .into_iter()
        .chain(Vec::from_iter(korean.replace(',', "\t").encode_utf16()));
    let site = class();
    for saved in [
        korean.into(),
        format!("\u{feff}{korean}").into(),
        encoding_rs::EUC_KR.encode(korean).0.into(),
        korean.replace(',', ";").replace(";10;", ";10,00;").into(),
        Vec::from_iter(utf16.flat_map(u16::to_le_bytes)),
    ] {
        assert_eq!(
            scores(&fill(&site, saved, &["class.zip", "--replace-grades"]).exits(0)),
            ["개미 90 1", "나비 0 0", "벌 60 0"]
        );
        let read = [
            "moodle",
            "out.csv",
            "식별자",
            "참여자 ",
            "성적",
            "최고 성적",
        ];
        assert_eq!(
            imported(&site, &read),
            json!({ "1": 9.0, "2": 6.0, "3": 0.0 })
        );
    }
}

#[test]
fn nobody_gets_a_zero_whose_work_may_exist() {
    needs!("python3");
    let site = class();
    let rows = [
        (1, "개미", ON_TIME),
        (3, "벌", "-"),
        (4, "lost", ON_TIME),
        (5, "absent", "-"),
        (6, "praised", "-"),
    ];
    let roster = MOODLE_HEADING.to_owned()
        + &String::from_iter(rows.map(|(id, name, time)| moodle_row(id, name, time)));
    let roster = roster.replace("s6@example.org,Submitted,", "s6@example.org,Submitted,15");
    fill(&site, &roster, &["class.zip"]).says(&[
        "벌 (2) handed something in and does not match exactly one row",
        "kept for praised: 15",
    ]);
    assert_eq!(
        imported(&site, &IN_ENGLISH),
        json!({ "1": 20.0, "5": 0.0, "6": 15.0 })
    );
    fill(&site, &roster, &["class.zip", "-m", "개미"]);
    assert_eq!(
        imported(&site, &IN_ENGLISH),
        json!({ "1": 20.0, "6": 15.0 })
    );

    site.write("problems/echo/checker.sh", "#!/bin/sh\nexit 9\n");
    fill(&site, &roster, &["class.zip"]).exits(2);
    assert_eq!(imported(&site, &IN_ENGLISH), json!({ "5": 0.0, "6": 15.0 }));
}

#[test]
fn folders_match_by_a_students_number_or_login_and_a_stranger_holds_the_zeros_back() {
    needs!("python3");
    let site = course("");
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Homework (9)\nPoints Possible,,,,,6.667\n\
        개미,1,2026001,ant,A,\n벌,2,2026002,bee,A,\n나비,3,2026003,moth,A,\n거미,4,2026004,spider,A,EX\n";
    for name in ["2026001 개미/1000.sh", "bee/1000.sh", "spider/1000.sh"] {
        site.write(&format!("submissions/{name}"), SUM);
    }
    site.write("submissions/bee/echo.sh", ECHO);
    fill(&site, roster, &[]).exits(0);
    assert_eq!(
        imported(&site, &["canvas", "out.csv", "9"]),
        json!({ "1": 4.0, "2": 6.667, "3": 0.0, "4": "EX" })
    );
    site.write("submissions/butterfly/1000.sh", SUM);
    fill(&site, roster, &[]).says(&["butterfly handed something in"]);
    assert!(imported(&site, &["canvas", "out.csv", "9"])["3"].is_null());
}

#[test]
fn a_saved_report_takes_a_roster_later_and_one_problem_needs_no_assignment() {
    needs!("python3");
    let site = class();
    site.write(
        "roster.csv",
        [
            MOODLE_HEADING,
            &moodle_row(1, "개미", "Tuesday, 10 March 2026, 1:00 PM"),
        ]
        .concat(),
    );
    for (choice, points) in [(["-a", "week1"], 18.0), (["-p", "1000"], 20.0)] {
        site.run(&[&["grade", "class.zip", "--json", "r.json"], &choice[..]].concat());
        site.run(&[
            "merge",
            "r.json",
            "--roster",
            "roster.csv",
            "--lms",
            "out.csv",
        ])
        .exits(0);
        assert_eq!(imported(&site, &IN_ENGLISH), json!({ "1": points }));
    }
}

#[test]
fn a_roster_that_cannot_serve_is_refused_with_the_cause_and_no_file_is_lost() {
    let site = class();
    let row = moodle_row(1, "개미", ON_TIME);
    for (roster, says) in [
        (String::new(), "headings of a class list"),
        (
            "fruit,grade\napple,\n".to_owned(),
            "headings of a class list",
        ),
        ("PK\u{3}\u{4}".to_owned(), "workbook"),
        (
            format!("{MOODLE_HEADING}{}", row.replace("20.00", "pass fail")),
            "no maximum",
        ),
        (format!("{MOODLE_HEADING}{row}{row}"), "two rows"),
        (
            format!("{MOODLE_HEADING}{}", moodle_row(9, "other", "-")),
            "none of those",
        ),
        (
            "Student,ID,Section,A (1),B (2)\nPoints Possible,,,5,5\nx,1,s,,\n".to_owned(),
            "A (1), B (2)",
        ),
        (
            "Student,ID,Section,A (1)\nx,1,s,\n".to_owned(),
            "no maximum",
        ),
    ] {
        fill(&site, roster, &["class.zip"])
            .exits(2)
            .says(&["roster.csv", says]);
        assert!(!site.root.join("out.csv").exists());
    }
    fill(
        &site,
        format!(
            "{MOODLE_HEADING}{}",
            moodle_row(1, "개미", "3/9/2026 23:59")
        ),
        &["class.zip"],
    )
    .says(&["cannot be read"]);
    for flags in [
        ["--lms", "roster.csv"],
        ["--lms", "banrye.toml"],
        ["--feedback", "class.zip"],
        ["--feedback", "-"],
    ] {
        site.grade(
            &[
                &["-a", "week1", "class.zip", "--roster", "roster.csv"],
                &flags[..],
            ]
            .concat(),
        )
        .exits(2)
        .says(&[flags[0]]);
    }
}

const CANVAS: &str =
    "Student,ID,Section,Homework (9)\nPoints Possible,,,10\nant,1,A,\nbee,2,A,\ncat,3,TA,\n";

#[test]
fn work_that_is_lost_wrapped_ownerless_or_a_groups_gives_nobody_a_zero() {
    needs!("python3");
    let site = course("");
    let filled = |extra: &str, more: &[&str]| {
        let content = if extra.ends_with(".sh") { ECHO } else { "work" };
        site.write(
            "class.zip",
            zip(&[("ant_1_5_1000.sh", SUM), (extra, content)]),
        );
        fill(&site, CANVAS, &[&["class.zip"], more].concat());
        imported(&site, &["canvas", "out.csv", "9"])
    };
    for wrapped in [
        "ant_1_6_report.pdf",
        "ant_1_6_rest.7z",
        "ant_1_6_work.ipynb",
        "ant_1_6_2번.txt",
        "ant_1_text.html",
    ] {
        assert_eq!(
            filled(wrapped, &[]),
            json!({ "2": 0.0, "3": 0.0 }),
            "{wrapped}"
        );
    }
    assert_eq!(filled("group1_2_6_echo.sh", &[]), json!({ "2": 4.0 }));
    site.write("cut.zip", "PK");
    assert_eq!(
        filled("ant_1_6_echo.sh", &["cut.zip"]),
        json!({ "1": 10.0 })
    );
    site.write("../echo.sh", ECHO);
    assert_eq!(
        filled("bee_2_6_echo.sh", &["../echo.sh"]),
        json!({ "2": 4.0 })
    );
    site.write("submissions/ta/echo.sh", ECHO);
    fill(&site, CANVAS, &[]).exits(2).says(&["none of those"]);
    site.grade(&["-m", "ta", "--roster", "roster.csv", "--lms", "out.csv"])
        .exits(2)
        .says(&["-a or -p"]);
}

#[test]
fn an_exception_for_a_name_that_two_students_share_needs_the_id() {
    let site = class();
    let roster = [
        MOODLE_HEADING,
        &moodle_row(1, "개미", ON_TIME),
        &moodle_row(7, "개미", "-"),
    ]
    .concat();
    terms(&site, &exception("개미", "score = 50"));
    fill(&site, &roster, &["class.zip"])
        .exits(2)
        .says(&["give the student number"]);
    terms(&site, &exception("7", "score = 50"));
    assert_eq!(
        scores(&fill(&site, &roster, &["class.zip"]))[..2],
        ["개미 (1) 100 0", "개미 (7) 50 0"]
    );
}
