//! Two people are never one member, one person is never two, and no file is lost between them.

use super::homework::{
    ONE_PROBLEM, THRICE, TWICE, TWO_PROBLEMS, WRONG, assert_grades, grades, homework,
    homework_with_list, seven_zip,
};
use crate::support::zip;

const LIST: &str = "학번,성명\n20240001,홍길동\n20240002,김민수\n20240003,김민수\n20240004,김민\n";

#[test]
fn namesakes_stay_apart_by_their_numbers_and_each_has_a_page_of_their_own() {
    let site = homework(ONE_PROBLEM);
    let first = format!("{TWICE}# the first\n");
    let second = format!("{WRONG}# the second\n");
    assert_grades(
        &site,
        &[
            ("20240001_홍길동.sh", TWICE),
            ("20240002_김민수.sh", &first),
            ("20240003_김민수.sh", &second),
        ],
        &["김민수 (20240002) 100", "김민수 (20240003) 0", "홍길동 100"],
    );

    site.grade(&["-a", "hw", "mail", "--feedback", "pages"]);
    let page = site.read("pages/김민수 (20240002).html");
    assert!(page.contains("the first") && !page.contains("the second"));
}

#[test]
fn a_name_that_two_listed_students_have_settles_nothing() {
    assert_grades(
        &homework_with_list(ONE_PROBLEM, LIST),
        &[
            ("홍길동.sh", WRONG),
            ("김민수.sh", TWICE),
            ("김민.sh", TWICE),
        ],
        &[
            "김민 100",
            "김민수 (20240002) ?",
            "김민수 (20240003) ?",
            "홍길동 0",
        ],
    );
}

#[test]
fn a_name_in_the_settings_adds_nobody_to_a_list_that_has_it() {
    let settings = format!("members = ['김민수', '홍길동']\n{ONE_PROBLEM}");
    assert_grades(
        &homework_with_list(&settings, LIST),
        &[("20240002.sh", TWICE)],
        &[
            "김민 0",
            "김민수 (20240002) 100",
            "김민수 (20240003) 0",
            "홍길동 0",
        ],
    );
}

#[test]
fn one_students_number_with_anothers_name_is_graded_for_neither() {
    assert_grades(
        &homework_with_list(ONE_PROBLEM, LIST),
        &[
            ("20240001_김민.sh", TWICE),
            ("20240002.sh", TWICE),
            ("20240003.sh", WRONG),
        ],
        &[
            "김민 ?",
            "김민수 (20240002) 100",
            "김민수 (20240003) 0",
            "홍길동 ?",
        ],
    );
}

#[test]
fn the_members_in_the_settings_are_found_in_an_archive_as_in_a_folder() {
    assert_grades(
        &homework(&format!(
            "members = ['20240001', '20240002']\n{ONE_PROBLEM}"
        )),
        &[
            ("20240001_홍길동.sh", TWICE),
            ("김민수(20240002).sh", TWICE),
        ],
        &["20240001 100", "20240002 100"],
    );
}

#[test]
fn a_file_of_another_form_does_not_change_whose_the_others_are() {
    let site = homework(ONE_PROBLEM);
    for odd_name in ["main.sh", "twice.sh"] {
        assert_grades(
            &site,
            &[
                ("20240001_홍길동.sh", TWICE),
                ("20240002_김민수.sh", WRONG),
                ("20240004_이서연_twice.sh", TWICE),
                (odd_name, TWICE),
            ],
            &["김민수 0", "이서연 100", "홍길동 100"],
        );
        site.run(&["grade", "-a", "hw", "mail.zip"]).says(&[
            "3 of 3 grades are final",
            &format!("mail.zip/{odd_name}: whose work is it?"),
        ]);
    }
}

#[test]
fn a_resubmission_is_a_second_attempt() {
    assert_grades(
        &homework(ONE_PROBLEM),
        &[
            ("20240001_홍길동.sh", WRONG),
            ("20240001_홍길동_수정.sh", TWICE),
            ("20240005_박지훈.sh", WRONG),
            ("20240005_박지훈 (1).sh", TWICE),
        ],
        &["박지훈 100", "홍길동 100"],
    );
}

#[test]
fn a_file_with_no_owner_withholds_the_grade_of_whoever_lacks_that_work() {
    let site = homework(&format!(
        "members = ['20240001', '20240013']\n{ONE_PROBLEM}"
    ));
    for stray in ["한지민.sh", "29990001_이방인.sh", "과제.hwp"] {
        assert_grades(
            &site,
            &[("20240001_홍길동.sh", TWICE), (stray, TWICE)],
            &["20240001 100", "20240013 ?"],
        );
    }
    assert_grades(
        &site,
        &[("20240001_홍길동.sh", TWICE), (".DS_Store", "")],
        &["20240001 100", "20240013 0"],
    );
}

#[test]
fn a_file_that_names_two_students_is_the_work_of_both() {
    let site = homework_with_list(ONE_PROBLEM, "학번,성명\n20240006,최유진\n20240007,정하늘\n");
    for name in [
        "20240006_최유진_20240007_정하늘.sh",
        "최유진, 정하늘.sh",
        "20240006-20240007/main.sh",
    ] {
        assert_grades(&site, &[(name, TWICE)], &["정하늘 100", "최유진 100"]);
    }
}

#[test]
fn a_document_withholds_missing_work_and_costs_nothing_beside_a_program() {
    let site = homework(TWO_PROBLEMS);
    assert_grades(
        &site,
        &[
            ("20240001_한지민/twice.sh", TWICE),
            ("20240001_한지민/과제1_2번.hwp", "text"),
            ("20240002_강도윤/twice.sh", WRONG),
            ("20240002_강도윤/thrice.sh", THRICE),
            ("20240002_강도윤/보고서.hwp", "text"),
        ],
        &["강도윤 50", "한지민 ?"],
    );
    site.run(&["grade", "-a", "hw", "mail.zip"])
        .says(&["과제1_2번.hwp: is it 한지민's missing work?"]);
}

#[test]
fn every_kind_of_document_counts_alike_in_a_folder_and_in_a_download() {
    let site = homework(TWO_PROBLEMS);
    for ending in ["pdf", "hwp", "hwpx", "docx", "pptx", "png", "jpg"] {
        let document = format!("한지민_501_assignsubmission_file/답안.{ending}");
        assert_grades(
            &site,
            &[
                ("한지민_501_assignsubmission_file/twice.sh", TWICE),
                (&document, "text"),
            ],
            &["한지민 ?"],
        );
    }
}

#[test]
fn names_in_any_script_keep_their_letters() {
    assert_grades(
        &homework(ONE_PROBLEM),
        &[("Тима/twice.sh", TWICE), ("Юки/twice.sh", WRONG)],
        &["Тима 100", "Юки 0"],
    );
}

#[test]
fn a_7z_is_opened_alone_and_inside_another_archive() {
    let site = homework(ONE_PROBLEM);
    let own = seven_zip(&[("src/main.sh", TWICE)]);
    let entries = [
        ("20240001_홍길동.7z", own.as_slice()),
        ("20240002_김민수.sh", WRONG.as_bytes()),
        ("20240003_최유진.7z", &own[..own.len() / 2]),
    ];
    site.write("mail.7z", seven_zip(&entries));
    site.write("mail.zip", zip(&entries));
    for packing in ["mail.7z", "mail.zip"] {
        let run = site.grade(&["-a", "hw", packing]);
        assert_eq!(grades(&run), ["김민수 0", "최유진 ?", "홍길동 100"]);
    }
}

#[test]
fn a_7z_has_the_limits_of_other_archives() {
    let site = homework(ONE_PROBLEM);
    let mut nested = seven_zip(&[("main.sh", TWICE)]);
    for _ in 0..4 {
        nested = seven_zip(&[("20240001_홍길동.7z", nested)]);
    }
    site.write("nested.7z", nested);
    site.write("escaping.7z", seven_zip(&[("../../twice.sh", TWICE)]));
    for archive in ["nested.7z", "escaping.7z"] {
        let report = site.grade(&["-a", "hw", archive]).exits(2).json();
        assert_eq!(report["skipped"][0]["code"], "refused_archive", "{archive}");
        assert_eq!(report["results"].as_array().unwrap().len(), 0);
    }
}

#[test]
fn names_that_have_canvass_form_by_chance_go_to_the_students_in_them() {
    let list = "학번,성명\n20241234,홍길동\n20241235,김민수\n";
    for site in [homework(ONE_PROBLEM), homework_with_list(ONE_PROBLEM, list)] {
        for prefix in ["과제1_01", "hw_1", "자료구조_2", "python_202601"] {
            assert_grades(
                &site,
                &[
                    (&format!("{prefix}_20241234_홍길동.sh"), TWICE),
                    (&format!("{prefix}_20241235_김민수.sh"), WRONG),
                ],
                &["김민수 0", "홍길동 100"],
            );
        }
    }
}

#[test]
fn a_login_finds_its_student_and_makes_nobody_a_partner() {
    let list =
        "학번,성명,이메일\n20240001,홍길동,hong@example.org\n20240002,이서연,max@example.org\n";
    let site = homework_with_list(ONE_PROBLEM, list);
    for name in ["홍길동_max.sh", "20240001_max.sh"] {
        assert_grades(&site, &[(name, TWICE)], &["이서연 ?", "홍길동 100"]);
    }
    assert_grades(&site, &[("max.sh", TWICE)], &["이서연 100", "홍길동 0"]);
}

#[test]
fn a_classmate_in_a_downloaded_files_name_gets_no_zero() {
    let site = homework_with_list(ONE_PROBLEM, "학번,성명\n20240001,홍길동\n20240002,김민수\n");
    for (name, grade) in [
        ("20240001_홍길동_20240002_김민수.sh", "김민수 100"),
        ("김민수.sh", "김민수 ?"),
        ("홍길동.sh", "김민수 0"),
    ] {
        let path = format!("홍길동_1_assignsubmission_file/{name}");
        assert_grades(&site, &[(&path, TWICE)], &[grade, "홍길동 100"]);
    }
}

#[test]
fn with_no_list_one_name_in_two_spellings_is_one_student_or_not_final() {
    let site = homework(ONE_PROBLEM);
    assert_grades(
        &site,
        &[
            ("1102_김민수.sh", WRONG),
            ("1102 김민수.sh", TWICE),
            ("이서연.sh", WRONG),
            ("컴공_이서연.sh", TWICE),
        ],
        &["1102 김민수 100", "이서연 ?", "컴공_이서연 100"],
    );
}

#[test]
fn with_no_list_a_student_who_handed_in_only_a_document_has_a_row() {
    assert_grades(
        &homework(ONE_PROBLEM),
        &[
            ("20241234_홍길동.sh", TWICE),
            ("20241236_이서연.hwp", "text"),
        ],
        &["이서연 ?", "홍길동 100"],
    );
}

#[test]
fn grading_one_part_of_a_hand_in_gives_the_rest_no_zeros() {
    let site = homework_with_list(ONE_PROBLEM, LIST);
    assert_grades(
        &site,
        &[
            ("1반/20240001.sh", TWICE),
            ("2반/20240002.sh", TWICE),
            ("2반/20240003.pdf", "text"),
        ],
        &[
            "김민 0",
            "김민수 (20240002) 100",
            "김민수 (20240003) ?",
            "홍길동 100",
        ],
    );
    for part in ["mail/1반", "mail.zip/1반", "mail.zip/1반/20240001.sh"] {
        let expected = [
            "김민 0",
            "김민수 (20240002) ?",
            "김민수 (20240003) ?",
            "홍길동 100",
        ];
        assert_eq!(grades(&site.grade(&["-a", "hw", part])), expected, "{part}");
    }
}

#[test]
fn a_file_that_names_its_owners_group_gives_the_others_in_it_no_zero() {
    let list = "학번,성명,조\n20240001,홍길동,1조\n20240002,김민수,1조\n20240003,최유진,2조\n";
    let site = homework_with_list(ONE_PROBLEM, list);
    for (name, grade) in [("1조_홍길동.sh", "김민수 ?"), ("홍길동.sh", "김민수 0")] {
        assert_grades(&site, &[(name, TWICE)], &[grade, "최유진 0", "홍길동 100"]);
    }
}
