//! Which problem a path means, and by which rule (H15).

use super::fixture::{PYTHON, put};
use crate::support::{Site, zip};

const FUNCTION: &str = "def solution(n):\n    return n\n";

/// Asserts each path's problem and rule, or its code if it is skipped.
#[track_caller]
fn matches(site: &Site, cases: &[(&str, &str, &str)]) {
    site.write(".git/HEAD", "");
    cases
        .iter()
        .for_each(|(path, text, _)| _ = site.write(path, text));
    let json = site.run(&["list", ".", "--json", "-"]).exits(0).json();
    for (path, _, expected) in cases {
        let find = |list: &str| {
            json[list]
                .as_array()
                .unwrap()
                .iter()
                .find(|item| path.starts_with(item["path"].as_str().unwrap()))
        };
        let found = find("submissions").map(|item| format!("{} {}", item["problem"], item["rule"]));
        assert_eq!(
            found
                .unwrap_or_else(|| find("skipped").unwrap()["code"].to_string())
                .replace('"', ""),
            *expected,
            "{path}"
        );
    }
}

fn problem(site: &Site, folder: &str, settings: &str) {
    site.test(folder, "1", "1\n", "1\n");
    site.write(&format!("problems/{folder}/problem.toml"), settings);
}

#[test]
fn a_courses_own_copy_of_another_judges_problem_is_found_in_that_judges_paths() {
    let site = Site::new();
    problem(&site, "water", "id = \"swea/1284\"");
    problem(&site, "swea/2001", "");
    problem(
        &site,
        "42576",
        "call = \"solution\"\ntitle = \"완주하지 못한 선수\"",
    );
    problem(&site, "120802", "call = \"solution\"");
    matches(
        &site,
        &[
            ("SWEA/1284/1284_ant.py", PYTHON, "swea/1284 name"),
            ("week1/swea_1284_bee.py", PYTHON, "swea/1284 name"),
            ("SWEA/D2/2001. 파리 퇴치/a.py", PYTHON, "2001 folder"),
            ("백준/2001_ant.py", PYTHON, "other_judge"),
            ("SWEA/42576.py", PYTHON, "other_judge"),
            (
                "프로그래머스/1/42576.\u{2005}완주하지\u{2005}못한\u{2005}선수/완주하지\u{2005}못한\u{2005}선수.py",
                FUNCTION,
                "42576 folder",
            ),
            ("week2/PGS_완주하지못한선수.py", FUNCTION, "42576 title"),
            ("week2/완주하지_못한_선수.py", FUNCTION, "42576 title"),
            ("week3/P120802.py", FUNCTION, "120802 name"),
            ("프로그래머스/1284.py", PYTHON, "other_judge"),
        ],
    );
}

#[test]
fn a_title_may_be_a_judges_name_and_a_slight_likeness_is_no_match() {
    let site = Site::new();
    problem(&site, "1261", "title = \"알고스팟\"");
    problem(&site, "01-arrays", "");
    problem(&site, "stack", "");
    put(&site, "myenv", &[("pyvenv.cfg", "")]);
    site.write(
        "submissions/bee.zip",
        zip(&[("venv/lib/python3/site-packages/x/stack.py", PYTHON)]),
    );
    matches(
        &site,
        &[
            ("1261_ant_알고스팟_실패.py", PYTHON, "1261 name"),
            ("submissions/ant/q1.py", PYTHON, "unknown_problem"),
            ("submissions/ant/01.py", PYTHON, "01 convention"),
            ("submissions/ant/stack/id_1938.py", PYTHON, "stack folder"),
            ("submissions/ant/id_1938.py", PYTHON, "unknown_problem"),
            ("submissions/ant/BOJ_1938.py", PYTHON, "1938 name"),
            (
                "submissions/ant/mine.py",
                "# acmicpc.net/problem/1261\nprint(input())\n",
                "1261 link",
            ),
            (
                "submissions/venv/lib/python3/stack.py",
                PYTHON,
                "build_output",
            ),
            ("myenv/lib/python3/stack.py", PYTHON, "build_output"),
        ],
    );
    assert_eq!(
        site.run(&["list", "--json", "-"])
            .item("skipped", "bee.zip/venv")["code"],
        "build_output"
    );
    site.run(&["list"])
        .says(&["matched by", "exact path", "folder"]);
}
