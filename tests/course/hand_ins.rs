//! A class's download: Moodle, Canvas, or a folder for each student.

use unicode_normalization::UnicodeNormalization;

use super::column;
use crate::support::{DIFFERENCE, Run, SUM, Site, zip};

fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
}

fn grade(archive: Vec<u8>) -> Run {
    let site = Site::with_sum();
    site.write("class.zip", archive);
    site.grade(&["class.zip", "-p", "1000"])
}

fn verdicts(run: &Run) -> Vec<String> {
    let mut rows: Vec<_> = column(run, "member")
        .iter()
        .zip(column(run, "verdict"))
        .map(|(who, verdict)| format!("{who} {verdict}"))
        .collect();
    rows.sort();
    rows
}

const RIGHT: &[u8] = SUM.as_bytes();
const WRONG: &[u8] = DIFFERENCE.as_bytes();

#[test]
fn moodle_students_who_share_a_name_stay_apart() {
    let own_zip = zip(&[("src/main.sh", RIGHT), ("__MACOSX/src/._main.sh", b"junk")]);
    let decomposed: String = "나비_1938_assignsubmission_file/과제.zip".nfd().collect();
    let run = grade(zip(&[
        ("개미_101_assignsubmission_file_/1000.sh", RIGHT),
        ("개미_102_assignsubmission_file/main.sh", WRONG),
        ("Bee Two_13460_assignsubmission_file_my_sum.sh", RIGHT),
        (&decomposed, &own_zip),
        (
            "Moth_104_assignsubmission_onlinetext_/onlinetext.html",
            b"<p>sorry</p>",
        ),
    ]));
    assert_eq!(
        verdicts(&run),
        ["Bee Two AC", "개미 (101) AC", "개미 (102) WA", "나비 AC"]
    );
    assert!(
        run.json()["members"]
            .as_array()
            .unwrap()
            .contains(&"Moth".into())
    );
}

#[test]
fn canvas_names_are_read_packed_or_unpacked() {
    let entries = [
        ("ant_11_501_sum.sh", RIGHT),
        ("bee_LATE_12_502_sum-1.sh", WRONG),
        ("ant_13_503_sum.sh", RIGHT),
        ("moth_14_text.html", b"hi"),
    ];
    let expected = ["ant (11) AC", "ant (13) AC", "bee WA"];
    assert_eq!(verdicts(&grade(zip(&entries))), expected);
    let site = Site::with_sum();
    entries
        .iter()
        .for_each(|(name, content)| _ = site.write(&format!("download/{name}"), content));
    assert_eq!(verdicts(&site.grade(&["download", "-p", "1000"])), expected);
}

#[test]
fn plain_folders_files_and_zips_are_students_whatever_their_encoding() {
    let own_zip = zip(&[("main.sh", WRONG)]);
    let mut archive = zip(&[
        ("hw/WWWW/main.sh", RIGHT),
        ("hw/YY\\main.sh", RIGHT),
        ("hw/bee.zip", &own_zip),
        ("hw/moth.sh", RIGHT),
        ("hw/.DS_Store", b""),
    ]);
    // The CP949 for 치 is valid UTF-8 too.
    for (placeholder, name) in [("WWWW", "개미"), ("YY", "치")] {
        replace(
            &mut archive,
            placeholder.as_bytes(),
            &encoding_rs::EUC_KR.encode(name).0,
        );
    }
    assert_eq!(
        verdicts(&grade(archive)),
        ["bee WA", "moth AC", "개미 AC", "치 AC"]
    );
    assert_eq!(verdicts(&grade(zip(&[("ant/main.sh", RIGHT)]))), ["ant AC"]);
}

#[test]
fn one_bad_entry_costs_only_itself() {
    let mut archive = zip(&[
        ("ant/main.sh", RIGHT),
        ("bee/main.sh", b"#!/bin/sh\n# intact\n"),
        ("moth.zip", b"no archive"),
    ]);
    replace(&mut archive, b"intact", b"broken");
    let run = grade(archive).exits(0);
    assert_eq!(verdicts(&run), ["ant AC"]);
    assert_eq!(
        ["bee/main.sh", "moth.zip"].map(|path| run.item("skipped", path)["code"].clone()),
        ["unreadable", "unreadable"]
    );
    assert_eq!(
        run.json()["members"],
        serde_json::json!(["ant", "bee", "moth"])
    );
}

#[test]
fn an_archive_that_escapes_or_passes_a_limit_is_refused() {
    for path in ["../evil.sh", "/tmp/evil.sh", "ant\\..\\..\\evil.sh"] {
        let run = grade(zip(&[("ant/main.sh", RIGHT), (path, RIGHT)]))
            .exits(2)
            .says(&["leads out of the archive"]);
        assert_eq!(verdicts(&run), ["ant AC"]);
    }
    let nested = (0..4).fold(zip(&[("main.sh", RIGHT)]), |inner, _| {
        zip(&[("ant.zip", &inner)])
    });
    grade(nested).exits(2).says(&["nested more than 3 deep"]);

    let mut bomb = zip(&[("ant/main.sh", &[b'#'; 0x0123])]);
    let directory = bomb
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&0x7fff_0000u32.to_le_bytes());
    grade(bomb)
        .exits(2)
        .says(&["class.zip", "limit of 1024 MiB"]);

    let names: Vec<_> = (0..50_001).map(|number| number.to_string()).collect();
    grade(zip(&names
        .iter()
        .map(|name| (name.as_str(), &b""[..]))
        .collect::<Vec<_>>()))
    .exits(2)
    .says(&["50000 entries"]);
    grade(b"no archive".to_vec())
        .exits(2)
        .says(&["class.zip", "cannot be unpacked"]);
}
