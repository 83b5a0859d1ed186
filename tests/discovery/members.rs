//! The member of each file.

use super::tree::{add, column, expect, list, paths, set, study};
use crate::support::{SUM, Site};

/// Each layout's paths: `@` stands for a member, and `#` for a problem.
const LAYOUTS: [(&[&str], [&str; 3]); 8] = [
    (
        &["@/week1/BOJ_#.py", "@/dp/#_2.py"],
        ["ant", "june", "moth0314"],
    ),
    (
        &["2023/1주차/@/#.py", "2024/May/week2/@/#.py"],
        ["김가람", "이나래", "박다솜"],
    ),
    (&["study/22.11.08/@/Baekjoon#.java"], ["XAK", "XVK", "QU"]),
    (
        &["1회차/baekjoon_#/baekjoon_#_@.py"],
        ["김가람", "willow", "pine-x"],
    ),
    (
        &["BOJ/1000-5000번/@_#.java", "BOJ/1000-5000번/@_#_2.java"],
        ["QA", "QV", "HW"],
    ),
    (
        &["warmup/B#_@.py", "graph/@_#.py"],
        ["김가람", "이나래", "바람"],
    ),
    (&["BOJ/[#] 문제/@/Main.java"], ["yarrow", "min9Q", "ant"]),
    (&["백준/@/#.py"], ["yarrow", "bee", "ant"]),
];

fn rows_of(forms: &[&str], members: &[&'static str]) -> Vec<(String, &'static str)> {
    let of = |form: &str, member, id| (form.replace('@', member).replace('#', id), member);
    let ids = ["1238", "1260", "1926"];
    forms
        .iter()
        .flat_map(|form| {
            members
                .iter()
                .flat_map(move |member| ids.map(|id| of(form, *member, id)))
        })
        .collect()
}

/// The guess is right, holds for a part of the tree, and is what its printed settings give.
#[track_caller]
fn check(rows: &[(String, &str)]) {
    let rows: Vec<_> = rows
        .iter()
        .map(|(path, member)| (path.as_str(), *member))
        .collect();
    let site = study(&paths(&rows));
    let whole = list(&site, &[]);
    expect(&whole, "member", &rows);
    let last = rows[rows.len() - 1];
    expect(&list(&site, &[last.0]), "member", &[last]);
    expect(
        &list(&site, &[last.0.rsplit_once('/').unwrap().0]),
        "member",
        &[last],
    );

    let settings: Vec<_> = whole
        .stderr
        .lines()
        .filter(|line| line.contains(" = ["))
        .collect();
    assert!(!settings.is_empty(), "{whole}");
    set(&site, &settings.join("\n"));
    let pinned = list(&site, &[]);
    assert_eq!(column(&pinned, "member"), column(&whole, "member"));
    assert!(!pinned.stderr.contains("guess"), "{pinned}");
}

#[test]
fn each_layout_is_inferred_and_its_printed_setting_pins_it() {
    LAYOUTS
        .iter()
        .for_each(|(forms, members)| check(&rows_of(forms, members)));
}

#[test]
fn former_members_are_found_in_an_archive_whatever_it_is_called() {
    for archive in ["zz_good-bye/@/week1/#.py", "attic/@/week1/#.py"] {
        check(
            &[
                rows_of(&["@/week1/#.py"], &["ant", "bee"]),
                rows_of(&[archive], &["comet", "pebble"]),
            ]
            .concat(),
        );
    }
}

#[test]
fn a_file_with_no_clear_member_is_still_listed() {
    check(
        &[
            vec![("week1/2239.py".to_owned(), "-")],
            rows_of(&["week1/@/#.py"], &["ant", "bee"]),
        ]
        .concat(),
    );
    let alone = [
        ("백준/Gold/1238. 파티/파티.py", "-"),
        ("백준/Silver/1926. 그림/그림.py", "-"),
    ];
    let listing = list(&study(&paths(&alone)), &[]);
    expect(&listing, "member", &alone);
    assert!(!listing.stderr.contains("guess"), "{listing}");
}

#[test]
fn settings_say_who_is_who() {
    let files = [
        "red/ant/1238.py",
        "red/1260_bee.py",
        "old/submissions/moth/1926_ant.py",
    ];
    let site = study(&files);
    for (settings, members) in [
        (
            "layouts = ['*/{member}/**', '**/*_{member}.*']",
            ["ant", "bee", "moth"],
        ),
        ("layouts = ['{member}/**']", ["red", "red", "moth"]),
        ("members = ['Ant', 'bee']", ["Ant", "bee", "moth"]),
        (
            "members = ['ant']\nlayouts = ['{member}/**']",
            ["ant", "-", "moth"],
        ),
    ] {
        set(&site, settings);
        expect(
            &list(&site, &[]),
            "member",
            &files.into_iter().zip(members).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn a_bad_layout_is_an_error_that_names_the_settings() {
    let site = study(&["ant/1238.py"]);
    for layout in [
        "*/**",
        "{member}/{member}",
        "{member}/{problem}.*",
        "/{member}/**",
        "a**/{member}/**",
    ] {
        set(&site, &format!("layouts = ['{layout}']"));
        site.run(&["list"]).exits(2).says(&["banrye.toml", layout]);
    }
}

#[test]
fn a_member_with_nothing_to_grade_has_a_row() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000", SUM);
    site.write("submissions/bin/.gitkeep", "");
    assert_eq!(
        site.grade(&[]).exits(0).json()["members"],
        serde_json::json!(["ant", "bin"])
    );

    let site = Site::with_sum();
    add(&site, &["ant/9998.py", "bee/9998.py"]);
    site.write("moth/README.md", "Soon.");
    site.write("docs/README.md", "Rules.");
    assert_eq!(
        site.grade(&[]).json()["members"],
        serde_json::json!(["ant", "bee", "moth"])
    );
}
