//! Programs that share rare passages are listed for the teacher, and for nobody else.

use serde_json::{Value, json};

use crate::support::{Run, Site};

const READING: &str = "def read_board():\n    rows, columns = map(int, input().split())\n    \
    board = [list(input().strip()) for _ in range(rows)]\n    \
    assert all(len(row) == columns for row in board), 'bad board'\n    return board\n";
const SEARCH: &str = "def distances(board, start):\n    seen = {start: 0}\n    queue = [start]\n    \
    for y, x in queue:\n        for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):\n            \
    cell = (y + dy, x + dx)\n            if cell not in seen and board[cell[0]][cell[1]] != '#':\n                \
    seen[cell] = seen[y, x] + 1\n                queue.append(cell)\n    return seen\n";
const FARTHEST: &str = "def farthest(seen):\n    best = -1\n    for cell, steps in seen.items():\n        \
    if steps % 2 == 0 and steps > best:\n            best = steps * 3 // 2 - len(cell)\n    return best\n";
const MAIN: &str = "print(farthest(distances(read_board(), (1, 1))))\n";

/// Returns a program that has little in common with that of another number.
fn own_program(number: usize) -> String {
    let line = |at: usize| {
        format!(
            "x = [x, {at}, {number}][{}] * {} - 7\n",
            at % 3,
            at * number
        )
    };
    format!("x = 1\n{}", (1..14).map(line).collect::<String>())
}

/// The language runs nothing, since only the texts matter here.
pub fn class_with_a_copy() -> Site {
    let site = Site::new();
    site.test("maze", "sample/1", "1\n", "1\n");
    site.write("banrye.toml", SETTINGS);
    let disguised = format!("# All my own.\nimport sys\n{FARTHEST}\n{SEARCH}{READING}{MAIN}")
        .replace("seen", "visited")
        .replace("bad board", "no")
        .replace("board", "grid");
    site.write(
        "submissions/ant/maze.py",
        [READING, SEARCH, FARTHEST, MAIN].concat(),
    );
    site.write("submissions/bee/maze.py", disguised);
    for (number, member) in (2..).zip(["cat", "dog", "eel"]) {
        site.write(
            &format!("submissions/{member}/maze.py"),
            own_program(number),
        );
    }
    site
}

const SETTINGS: &str = "[languages.python]\nbuild = 'true'\nrun = 'cat'\nself_test = ''\n\
    [[assignments]]\nname = 'hw'\nproblems = ['maze']\n";

fn pairs(run: &Run) -> Vec<Value> {
    let similar = run.json()["similar"]
        .as_array()
        .cloned()
        .unwrap_or_default();
    similar.iter().map(|pair| pair["members"].clone()).collect()
}

#[test]
fn a_copy_with_other_names_and_reordered_functions_is_found_and_costs_no_grade() {
    let site = class_with_a_copy();
    let run = site.grade(&["-a", "hw"]);
    assert_eq!(pairs(&run), [json!(["ant", "bee"])]);
    let pair = &run.json()["similar"][0];
    assert_eq!(
        pair["paths"],
        json!(["submissions/ant/maze.py", "submissions/bee/maze.py"])
    );
    assert!(pair["similarity"].as_f64() > Some(0.8), "{pair}");
    assert!(
        super::fixture::scores(&run)
            .iter()
            .all(|line| line.ends_with(" 100 0"))
    );
    site.run(&["grade"])
        .says(&["maze: ant, bee (", "changes no grade"]);

    site.write("saved.json", &run.stdout);
    assert_eq!(
        site.run(&["merge", "saved.json", "--json", "-"]).json()["similar"][0],
        *pair
    );
}

#[test]
fn a_copy_that_is_spread_over_several_files_is_found() {
    let site = class_with_a_copy();
    site.write(
        "submissions/bee/maze.py",
        format!("from tools import *\n{MAIN}"),
    );
    site.write(
        "submissions/bee/tools.py",
        [SEARCH, READING, FARTHEST].concat(),
    );
    assert_eq!(pairs(&site.grade(&[])), [json!(["ant", "bee"])]);
}

#[test]
fn starter_code_an_unused_template_and_a_pairs_own_work_make_no_pair() {
    let site = class_with_a_copy();
    site.write(
        "problems/maze/starter/maze.py",
        [READING, SEARCH, FARTHEST].concat(),
    );
    assert_eq!(pairs(&site.grade(&[])), [] as [Value; 0]);

    let site = class_with_a_copy();
    for (number, member) in (7..).zip(["ant", "bee"]) {
        let program = format!(
            "{READING}{SEARCH}{FARTHEST}def go():\n  return 1\n{}go()",
            own_program(number)
        );
        site.write(&format!("submissions/{member}/maze.py"), program);
    }
    assert_eq!(pairs(&site.grade(&[])), [] as [Value; 0]);

    let site = class_with_a_copy();
    site.write(
        "banrye.toml",
        SETTINGS.to_owned() + &super::fixture::exception("ant", "with = 'bee'"),
    );
    assert_eq!(pairs(&site.grade(&["-a", "hw"])), [] as [Value; 0]);
}

#[test]
fn no_member_and_no_ci_job_gets_the_pairs_and_the_teacher_is_told_so() {
    let reports = [
        "--html",
        "r.html",
        "--json",
        "r.json",
        "--markdown",
        "r.md",
        "--junit",
        "r.xml",
        "--csv",
        "r.csv",
    ];
    for (setting, is_in_ci) in [
        ("hide_secret_tests = true", false),
        ("", true),
        ("hide_secret_tests = false", true),
    ] {
        let site = class_with_a_copy();
        site.write("banrye.toml", format!("{setting}\n{SETTINGS}"));
        let grade = |flags: &[&str]| {
            let mut command = site.command(
                &[
                    &["grade", "-a", "hw", "--feedback", "out"],
                    &reports[..],
                    flags,
                ]
                .concat(),
            );
            Run::of(command.env("CI", is_in_ci.to_string()))
        };

        let run = grade(&[]).says(&["similar programs are not listed", "--show-secrets"]);
        assert!(!run.stdout.contains("ant, bee"));
        assert!(
            !site.read("r.json").contains("similarity")
                && !site.read("r.json").contains("likeness")
                && !site.read("r.html").contains("\"similarity\"")
        );

        let run = grade(&["--show-secrets"]);
        assert_eq!(run.stdout.contains("ant, bee"), !is_in_ci);
        assert!(site.read("r.html").contains("\"similarity\""));
        for name in ["r.md", "r.xml", "r.csv", "out/ant.html"] {
            let text = site.read(name);
            assert!(
                !text.contains("ant, bee") && !text.contains("\"similarity\""),
                "{name}"
            );
        }
    }
}
