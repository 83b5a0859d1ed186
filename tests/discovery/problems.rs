//! The problem of each file.

use std::collections::BTreeMap;

use super::tree::{PYTHON, add, column, expect, list, paths, study};
use crate::support::Site;

fn check(rows: &[(&str, &str)]) {
    expect(&list(&study(&paths(rows)), &[]), "problem", rows);
}

/// The paths are from public repositories, with the members renamed; each group is one repository.
#[test]
fn real_paths_give_the_right_problem_or_none() {
    let mut groups: BTreeMap<&str, Vec<Vec<&str>>> = BTreeMap::new();
    for row in include_str!("paths.tsv")
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>())
    {
        groups.entry(row[4]).or_default().push(row);
    }
    let mut missed = Vec::new();
    for rows in groups.values() {
        let found = column(
            &list(
                &study(&rows.iter().map(|row| row[0]).collect::<Vec<_>>()),
                &[],
            ),
            "problem",
        );
        for row in rows {
            let problem = found
                .get(row[0])
                .filter(|found| found.parse::<u32>().is_ok());
            let wanted =
                (row[2] == "boj" && row[3] != "?" && !row[0].ends_with(".md")).then_some(row[3]);
            assert!(
                problem.is_none() || problem.map(String::as_str) == wanted,
                "{}: {problem:?}",
                row[0]
            );
            missed.extend((problem.is_none() && wanted.is_some()).then_some(row[0]));
        }
    }
    assert_eq!(
        missed,
        ["zz_good-bye/comet/2023_8/0803/BOJ_1935_통나무 옮기기.java"]
    );
}

#[test]
fn dates_ranges_and_handles_are_not_ids() {
    check(&[
        ("ant/2023/scratch.py", "unknown_problem"),
        ("ant/2023/Main.java", "unknown_problem"),
        ("ant/2023_10/1016/Main.java", "unknown_problem"),
        ("ant/2023-10-16.py", "unknown_problem"),
        ("ant/2024년/Main.java", "unknown_problem"),
        ("bee/0805/Main.java", "unknown_problem"),
        ("bee/1012/Main.java", "unknown_problem"),
        ("bee/1000-5000/Main.java", "unknown_problem"),
        ("ginkgo8047/Main.java", "unknown_problem"),
        ("ginkgo8047/ginkgo8047_1260.py", "1260"),
        ("moth/1012/Main.java", "1012"),
        ("moth/1260/Main.java", "1260"),
        ("moth/2023.py", "2023"),
        ("moth/BOJ_1260/1216 풀이.py", "1260"),
        ("moth/BOJ_12100_2048(Easy).py", "12100"),
        ("moth/2048 (Easy).py", "12100"),
    ]);
}

#[test]
fn a_title_matches_however_it_is_spelled_unless_it_is_in_doubt() {
    check(&[
        ("ant/구슬_탈출_2.py", "13460"),
        ("ant/구슬\u{2005}탈출\u{2005}3.py", "15644"),
        ("ant/1，\u{2005}2，\u{2005}3\u{2005}더하기.py", "9095"),
        ("ant/marble-escape-2.py", "13460"),
        ("ant/치킨 배달/Main.java", "15686"),
        ("ant/검은 돌.py", "koi/2019/2/high/3"),
        ("ant/구슬_탈출_9.py", "unknown_problem"),
        ("ant/스택/Main.java", "unknown_problem"),
        ("ant/Hanoi.java", "unknown_problem"),
        ("ant/교재/파티.py", "unknown_problem"),
        ("ant/토마토.py", "ambiguous_problem"),
        ("ant/1260_치킨 배달.py", "ambiguous_problem"),
        ("ant/1260_스택.py", "1260"),
        ("ant/1260_다른풀이.py", "1260"),
        ("ant/[2661] 좋은수열/BJ2662.py", "ambiguous_problem"),
    ]);
    let site = study(&["ant/\u{1111}\u{1161}\u{1110}\u{1175}.py"]);
    expect(&list(&site, &[]), "problem", &[("ant/파티.py", "1238")]);
}

#[test]
fn another_judges_file_is_not_graded_against_the_same_number() {
    check(&[
        ("ant/SWEA_1238.py", "other_judge"),
        ("ant/swea/1238/Main.java", "other_judge"),
        ("ant/프로그래머스/파티.py", "other_judge"),
        ("ant/D3_1238.py", "other_judge"),
        ("ant/swea/BOJ_1238.py", "1238"),
        ("ant/1261_알고스팟.py", "1261"),
    ]);
}

#[test]
fn the_tree_tells_what_a_letter_stands_for() {
    check(&[("ant/P1238.py", "1238"), ("ant/P1260.py", "1260")]);
    check(&[
        ("ant/P12918.py", "other_judge"),
        ("ant/P42577.py", "other_judge"),
    ]);
    check(&[("ant/P12918.py", "other_judge"), ("ant/B1260.py", "1260")]);
    check(&[
        ("ant/S1238.py", "1238"),
        ("ant/G1260.py", "1260"),
        ("ant/B1000.py", "1000"),
    ]);
}

#[test]
fn a_link_in_the_source_comes_last() {
    let site = study(&[]);
    let link = |id| format!("# https://www.acmicpc.net/problem/{id}\n");
    let rows = [
        ("ant/first.py", link(1260), "1260"),
        ("ant/토마토.py", link(7569), "7569"),
        ("ant/1238.py", link(1260), "1238"),
        ("ant/two.py", link(1260) + &link(1238), "unknown_problem"),
        (
            "ant/1926.py",
            "print(f'#{case} 1')\n".to_owned(),
            "other_judge",
        ),
        (
            "ant/파티.py",
            "# https://school.programmers.co.kr/learn\n".to_owned(),
            "other_judge",
        ),
    ];
    rows.iter()
        .for_each(|(path, head, _)| _ = site.write(path, format!("{head}{PYTHON}")));
    expect(
        &list(&site, &[]),
        "problem",
        &rows.map(|(path, _, problem)| (path, problem)),
    );
}

#[test]
fn the_usual_names_work_for_every_form_of_id() {
    let site = study(&[]);
    let own = [
        "sum", "hw1", "hw1_2", "A", "1", "2", "2024", "two-sum", "test",
    ];
    own.iter().for_each(|id| site.test(id, "1", "1 2\n", "3\n"));
    let forms = |id: &'static str| {
        ["ant/ID.py", "bee/ID/Main.java", "moth/ID_3.py"]
            .map(|form| (format!("submissions/{form}").replace("ID", id), id))
    };
    let usual: Vec<_> = own
        .into_iter()
        .chain(["2023", "1016", "koi/2019/2/high/3"])
        .flat_map(forms)
        .collect();
    let mut rows: Vec<_> = usual
        .iter()
        .map(|(path, id)| (path.as_str(), *id))
        .collect();
    rows.extend([
        ("submissions/ant/1260_2.py", "1260"),
        ("submissions/ant/1260/a.cpp", "1260"),
        ("submissions/ant/Sum.java", "sum"),
        ("submissions/ant/ant_sum_greedy.py", "sum"),
        ("submissions/ant/ProblemA.java", "A"),
        ("submissions/ant/koi_2019_2_high_3.py", "koi/2019/2/high/3"),
        ("submissions/ant/week1/scratch.py", "unknown_problem"),
        ("submissions/ant/hw12.py", "unknown_problem"),
        ("submissions/ant/a_star.py", "unknown_problem"),
        ("submissions/sum/scratch.py", "unknown_problem"),
    ]);
    add(&site, &paths(&rows));
    expect(&list(&site, &[]), "problem", &rows);
}

#[test]
fn an_unknown_number_is_named_and_no_folder_stands_in_for_it() {
    let site = Site::new();
    add(&site, &["submissions/ant/1938/BOJ_2557.py"]);
    let skipped = list(&site, &[]).item("skipped", "BOJ_2557.py");
    assert_eq!(skipped["code"], "unknown_problem");
    assert!(
        skipped["reason"].as_str().unwrap().contains("2557"),
        "{skipped}"
    );
}
