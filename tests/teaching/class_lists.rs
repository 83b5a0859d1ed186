//! A registrar's class list, as it is really saved.

use serde_json::json;

use super::homework::{ONE_PROBLEM, TWICE, WRONG, grades, homework};
use crate::support::{Site, zip};

/// Returns an `.xlsx` file with one sheet. A cell of digits is stored as a number, as Excel does.
pub fn workbook<const WIDTH: usize>(rows: &[[&str; WIDTH]]) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let mut cells = String::new();
    for (line, row) in (1..).zip(rows) {
        cells += &format!("<row r='{line}'>");
        for (column, text) in ('A'..).zip(row).filter(|(_, text)| !text.is_empty()) {
            cells += &match text.parse::<i64>() {
                Ok(number) => format!("<c r='{column}{line}'><v>{number}</v></c>"),
                Err(_) => format!("<c r='{column}{line}' t='inlineStr'><is><t>{text}</t></is></c>"),
            };
        }
        cells += "</row>";
    }

    let relations = format!("{SCHEMAS}/officeDocument/2006/relationships");
    let relation = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='rId1' Type='{relations}/{kind}' Target='{target}'/>\
            </Relationships>"
        )
    };
    let sheets = format!(
        "<workbook xmlns:r='{relations}'><sheets><sheet name='Sheet1' sheetId='1' r:id='rId1'/>\
        </sheets></workbook>"
    );
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", sheets),
        (
            "xl/_rels/workbook.xml.rels",
            relation("worksheet", "worksheets/sheet1.xml"),
        ),
        (
            "xl/worksheets/sheet1.xml",
            format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"),
        ),
    ])
}

const REGISTER: [[&str; 4]; 7] = [
    ["2026학년도 1학기 출석부", "", "", ""],
    ["", "", "", ""],
    ["번호", "학과", "학번", "성명"],
    ["1", "컴퓨터공학과", "20240001", "홍길동"],
    ["2", "수학과", "20240002", "김민수"],
    ["3", "수학과", "20240003", "최유진"],
    ["합계", "3명", "", ""],
];

fn class() -> Site {
    let site = homework(ONE_PROBLEM);
    site.write("mail/20240001.sh", TWICE);
    site.write("mail/김민수 과제.sh", WRONG);
    site
}

#[test]
fn a_list_gives_the_same_grades_however_it_was_saved() {
    let site = class();
    let joined = |separator| REGISTER.map(|row| row.join(separator) + "\r\n").concat();
    let csv = joined(",");
    for saved in [
        workbook(&REGISTER),
        csv.clone().into(),
        encoding_rs::EUC_KR.encode(&csv).0.into(),
        format!("sep=,\r\n{csv}").into(),
        format!("sep=;\r\n{}", joined(";")).into(),
        joined("\t").into(),
        csv.replace("2024", "２０２４").into(),
        "Name,ID\n홍길동,20240001\n김민수,20240002\n최유진,20240003\n".into(),
    ] {
        site.write("list", saved);
        let run = site.grade(&["-a", "hw", "mail", "--roster", "list"]);
        assert_eq!(grades(&run), ["김민수 0", "최유진 0", "홍길동 100"]);
        assert_eq!(
            run.json()["assignment"]["grades"][0]["id"],
            json!("20240002")
        );
    }
}

#[test]
fn a_plain_list_gets_a_column_of_grades_and_the_csv_gets_the_numbers() {
    let site = class();
    site.write("class.xlsx", workbook(&REGISTER));
    site.write(
        "banrye.toml",
        format!("roster = 'class.xlsx'\n{ONE_PROBLEM}"),
    );
    site.grade(&["-a", "hw", "mail", "--lms", "out.csv", "--csv", "all.csv"]);

    let filled = site.read("out.csv");
    for row in ["학번,성명,hw", "20240001,홍길동,100", "20240003,최유진,0"] {
        assert!(filled.contains(row), "{filled}");
    }
    let report = site.read("all.csv");
    assert!(report.contains("\"grade\",\"id\"\r\n") && report.contains(",100,20240001\r\n"));
}

#[test]
fn a_list_that_cannot_be_trusted_is_refused_with_the_cause() {
    let site = class();
    for (list, cause) in [
        (&b"\xd0\xcf\x11\xe0 an old workbook"[..], ".xlsx"),
        ("학번,성명\n2.024E+07,홍길동\n".as_bytes(), "2.024E+07"),
        (
            "학번,성명\n20240001,홍길동\n20240001,김민수\n".as_bytes(),
            "20240001",
        ),
        (
            "학번,성명,학번,성명\n20240001,홍길동,20240002,김민수\n".as_bytes(),
            "학번",
        ),
        (b"apples,pears\n1,2\n", "학번"),
    ] {
        site.write("list.csv", list);
        site.grade(&["-a", "hw", "mail", "--roster", "list.csv"])
            .exits(2)
            .says(&["list.csv", cause]);
    }
}
