//! A teacher's decisions, as tables in the settings and as a sheet.

use super::class_lists::workbook;
use super::fixture::DUE;
use super::homework::{
    ONE_PROBLEM, THRICE, TWICE, TWO_PROBLEMS, WRONG, grades, homework, homework_with_list,
};
use crate::support::Site;

const LIST: &str =
    "학번,성명\n20240001,홍길동\n20240002,김민수\n20240003,최유진\n20240004,정하늘\n";

const TABLES: &str = "
[[assignments.exceptions]]
file = 'mail/main.sh'
member = '20240002'
reason = 'sent without a name'

[[assignments.exceptions]]
member = '홍길동'
with = '20240003'
reason = 'worked as a pair'

[[assignments.exceptions]]
member = '김민수'
handed_in = 2026-03-11T10:00:00+09:00
reason = 'came by mail'

[[assignments.exceptions]]
member = '홍길동'
adjust = -5
reason = 'no comments'

[[assignments.exceptions]]
file = 'mail/notice.pdf'
reason = 'my own notice'
";

const SHEET: [[&str; 6]; 6] = [
    ["member", "file", "with", "handed_in", "adjust", "reason"],
    [
        "20240002",
        "mail/main.sh",
        "",
        "",
        "",
        "sent without a name",
    ],
    ["홍길동", "", "20240003", "", "", "worked as a pair"],
    ["김민수", "", "", "2026-03-11 10:00", "", "came by mail"],
    ["홍길동", "", "", "", "-5", "no comments"],
    ["", "mail/notice.pdf", "", "", "", "my own notice"],
];

fn class(more: &str) -> Site {
    let site = homework_with_list(&format!("{ONE_PROBLEM}{DUE}{more}"), LIST);
    site.write("mail/20240001.sh", TWICE);
    site.write("mail/main.sh", TWICE);
    site.write("mail/notice.pdf", "text");
    site
}

#[test]
fn tables_a_csv_and_a_workbook_decide_alike_and_the_page_gives_the_reasons() {
    let open = class("").grade(&["-a", "hw", "mail"]);
    assert_eq!(
        grades(&open),
        ["김민수 ?", "정하늘 ?", "최유진 ?", "홍길동 100"]
    );

    let csv = SHEET.map(|row| row.join(",") + "\r\n").concat();
    for settings in [TABLES, "exceptions = 'hw.csv'", "exceptions = 'hw.xlsx'"] {
        let site = class(settings);
        site.write("hw.csv", encoding_rs::EUC_KR.encode(&csv).0);
        site.write("hw.xlsx", workbook(&SHEET));
        let run = site.grade(&["-a", "hw", "mail", "--feedback", "pages"]);
        assert_eq!(
            grades(&run),
            ["김민수 80", "정하늘 0", "최유진 100", "홍길동 95"],
            "{settings}"
        );

        let page = site.read("pages/김민수.html");
        assert!(page.contains("sent without a name") && page.contains("came by mail"));
        assert!(!page.contains("no comments"));
        assert!(site.read("pages/최유진.html").contains("worked as a pair"));
    }
}

#[test]
fn the_printed_rows_answer_their_questions() {
    let site = homework_with_list(
        TWO_PROBLEMS,
        "학번,성명\n20240001,홍길동\n20240002,김민수\n",
    );
    site.write("mail/20240001/first.sh", WRONG);
    site.write("mail/20240001/thrice.sh", THRICE);
    site.write("mail/twice.sh", TWICE);
    let run = site
        .run(&["grade", "-a", "hw", "mail"])
        .says(&["0 of 2 grades are final"]);

    let (_, questions) = run.stdout.split_once("grades are final").unwrap();
    let mut settings = site.read("banrye.toml");
    for line in questions.lines().filter(|line| line.starts_with("    ")) {
        let answered = line
            .replace("member = \"?\"", "member = '김민수'")
            .replace("problem = \"?\"", "problem = 'twice'");
        settings += &format!("{answered}\n");
    }
    site.write("banrye.toml", settings);
    let run = site.grade(&["-a", "hw", "mail"]);
    assert_eq!(grades(&run), ["김민수 50", "홍길동 50"]);
}

#[test]
fn a_student_number_picks_one_of_two_namesakes_in_a_download() {
    let score = |member: &str| {
        format!("[[assignments.exceptions]]\nmember = '{member}'\nscore = 70\nreason = 'agreed'\n")
    };
    let site = homework(&format!("{ONE_PROBLEM}{}", score("20240003")));
    for id in [502, 503] {
        site.write(
            &format!("moodle/김민수_{id}_assignsubmission_file/twice.sh"),
            WRONG,
        );
    }
    site.write(
        "sheet.csv",
        "식별자,이름,학번,상태,성적,최고 성적,성적 변경 가능,최종 수정 (제출),최종 수정 (성적)\n\
        참여자 502,김민수,20240002,제출함,,100,예,2026-03-09 10:00,-\n\
        참여자 503,김민수,20240003,제출함,,100,예,2026-03-09 10:00,-\n",
    );
    let arguments = ["-a", "hw", "moodle", "--roster", "sheet.csv"];
    assert_eq!(
        grades(&site.grade(&arguments)),
        ["김민수 (20240002) 0", "김민수 (20240003) 70"]
    );

    site.write("banrye.toml", format!("{ONE_PROBLEM}{}", score("김민수")));
    site.grade(&arguments)
        .exits(2)
        .says(&["20240002", "20240003"]);
}

#[test]
fn a_table_under_the_wrong_assignment_is_noticed_and_can_name_the_right_one() {
    let settings = "[[assignments]]\nname = 'hw1'\nproblems = ['twice']\n\
        [[assignments]]\nname = 'hw2'\nproblems = ['thrice']\n\
        [[assignments.exceptions]]\nmember = 'ant'\nscore = 100\n";
    let site = homework(&format!("{settings}reason = 'hw1 was lost'\n"));
    site.write("submissions/ant/twice.sh", WRONG);
    site.write("submissions/ant/thrice.sh", WRONG);
    for name in ["hw1", "hw2"] {
        site.grade(&["-a", name])
            .exits(2)
            .says(&["banrye.toml:7", "looks meant for `hw1`"]);
    }

    site.write("banrye.toml", format!("{settings}reason = 'agreed'\n"));
    site.run(&["grade", "-a", "hw1"])
        .says(&["assignment = \"hw2\""]);

    site.write(
        "banrye.toml",
        format!("{settings}reason = 'agreed'\nassignment = 'hw1'\n"),
    );
    assert_eq!(grades(&site.grade(&["-a", "hw1"])), ["ant 100"]);
    assert_eq!(grades(&site.grade(&["-a", "hw2"])), ["ant 0"]);
}

#[test]
fn a_fault_in_the_sheet_names_its_line_and_cause() {
    let site = class("exceptions = 'hw.csv'");
    for (sheet, cause) in [
        ("member,scor,reason\n홍길동,50,agreed\n", "scor"),
        ("member,score,reason\n홍길동,150,agreed\n", "150"),
        ("member,score,reason\n홍길동,50,\n", "reason"),
        ("member,due,reason\n홍길동,########,ill\n", "########"),
        ("member,score,reason\n이방인,50,agreed\n", "이방인"),
    ] {
        site.write("hw.csv", sheet);
        site.grade(&["-a", "hw", "mail"])
            .exits(2)
            .says(&["hw.csv:2", cause]);
    }

    site.write("hw.csv", "member,file,reason\n홍길동,mail/gone.sh,agreed\n");
    site.grade(&["-a", "hw", "mail"])
        .says(&["hw.csv:2: `mail/gone.sh` is not among the files"]);
}

#[test]
fn a_partners_partner_shares_the_work_in_whichever_order_they_are_named() {
    let site = class("exceptions = 'hw.csv'");
    for rows in [
        "홍길동,김민수,team\n김민수,최유진,team\n",
        "최유진,김민수,team\n김민수,홍길동,team\n",
    ] {
        site.write("hw.csv", format!("member,with,reason\n{rows}"));
        assert_eq!(
            grades(&site.grade(&["-a", "hw", "mail"])),
            ["김민수 100", "정하늘 ?", "최유진 100", "홍길동 100"]
        );
    }
}
