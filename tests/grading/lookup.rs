//! Finding the root, and a problem by its id.

use std::fs;

use super::helpers::{column, script};
use crate::support::{SUM, Site};

fn graded_from(site: &Site, folder: &str) -> Option<i32> {
    site.write(&format!("{folder}/try.sh"), SUM);
    site.grade(&["-C", folder, "try.sh", "-p", "1000"]).code
}

#[test]
fn outside_a_repository_only_a_settings_file_marks_a_parent_as_the_root() {
    let site = Site::with_sum();
    assert_eq!(graded_from(&site, "a/b"), Some(2));
    site.write("banrye.toml", "");
    assert_eq!(graded_from(&site, "a/b"), Some(0));
    site.grade(&["-C", "a/b", "try.sh", "-p", "1000"])
        .says(&["\"a/b/try.sh\""]);
}

#[test]
fn in_a_repository_a_problems_folder_marks_the_root_and_the_search_stops_at_the_top() {
    let site = Site::with_sum();
    fs::create_dir(site.root.join(".git")).unwrap();
    assert_eq!(graded_from(&site, "a/b"), Some(0));
    site.write("banrye.toml", "");
    fs::create_dir(site.root.join("a/.git")).unwrap();
    assert_eq!(graded_from(&site, "a/b"), Some(2));
}

#[test]
fn with_no_submissions_folder_the_root_is_graded_without_the_problems_own_programs() {
    let site = Site::with_sum();
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write("week1/1000.sh", SUM);
    assert_eq!(
        column(&site.grade(&[]).exits(0).json()["results"], "path"),
        ["week1/1000.sh"]
    );
}

#[test]
fn the_first_place_that_has_an_id_wins() {
    let site = Site::new();
    site.write("banrye.toml", "problems = [\"listed\", \"later\"]");
    site.write("try.sh", script("echo ok"));
    let places = ["named", "second", "problems", "listed", "later"];
    for place in places {
        site.write(&format!("{place}/13460/tests/{place}.in"), "\n");
        site.write(&format!("{place}/13460/tests/{place}.ans"), "ok\n");
    }
    let first_test = || {
        let run = site.grade(&[
            "try.sh",
            "-p",
            "13460",
            "--fail-fast",
            "--problems",
            "named",
            "--problems",
            "second",
        ]);
        column(&run.result("try.sh")["tests"], "name").remove(0)
    };
    for place in places {
        assert_eq!(first_test(), place);
        fs::remove_dir_all(site.root.join(place).join("13460")).unwrap();
    }
    assert_eq!(first_test(), "sample/1", "the built-in problem comes last");
}

#[test]
fn the_problems_flag_takes_one_problem_too() {
    let site = Site::new();
    site.write("elsewhere/sum/1.in", "1 2\n");
    site.write("elsewhere/sum/1.ans", "3\n");
    site.write("try.sh", SUM);
    site.grade(&["--problems", "elsewhere/sum", "try.sh", "-p", "sum"])
        .exits(0);
}

#[test]
fn an_id_is_the_setting_else_the_leading_number_else_the_whole_name() {
    let site = Site::new();
    let folders = [
        ("11-a", "11"),
        ("12_a", "12"),
        ("13.a", "13"),
        ("14 a", "14"),
        ("15", "15"),
        ("2sat", "2sat"),
        ("16-a", "own"),
    ];
    for (folder, id) in folders {
        site.test(folder, "1", "1 2\n", "3\n");
        site.write(&format!("submissions/ant/{id}.sh"), SUM);
    }
    site.write("problems/16-a/problem.toml", "id = \"own\"");
    let run = site.grade(&[]).exits(0);
    for (_, id) in folders {
        assert_eq!(run.result(&format!("/{id}.sh"))["problem"], id);
    }
}
