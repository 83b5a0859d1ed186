//! A file that cannot be graded is told what would grade it, and a doubtful one is not guessed at.

use super::fixture::{FULLEST, JAR_BOUNDS, jars_course};
use crate::needs;
use crate::support::Site;

fn reason(site: &Site, ending: &str) -> String {
    let skipped = site.run(&["list", "--json", "-"]).item("skipped", ending);
    format!("{} {}", skipped["code"], skipped["reason"])
}

#[test]
fn a_skipped_file_names_what_would_grade_it() {
    let site = Site::new();
    site.write("submissions/ant/77001.py", FULLEST);
    site.write("submissions/ant/SWEA_1238.py", "print(input())\n");
    site.write("submissions/ant/5002.py", "print(input())\n");
    assert!(reason(&site, "77001.py").contains("README.md from BaekjoonHub"));
    assert!(
        reason(&site, "SWEA_1238.py")
            .contains("sample_input.txt and sample_output.txt into problems/swea/")
    );
    assert!(reason(&site, "5002.py").contains("may have it"));

    site.write("banrye.toml", "problems = [\"../catalogue\"]");
    site.write(
        "../catalogue/testcase/boj/5001/metadata.yaml",
        "title: 두 배\n",
    );
    assert!(reason(&site, "5002.py").contains("the catalogue lacks it"));
}

#[test]
fn a_typo_in_a_number_is_caught_by_its_folder_whether_or_not_that_problem_is_known() {
    let saved = jars_course(&JAR_BOUNDS);
    let pasted = Site::new();
    pasted.write("problems/77001/problem.toml", "call = \"solution\"");
    pasted.test("77001", "sample/1", "[1]\n", "1\n");
    for site in [saved, pasted] {
        for name in ["bee_P_77002", "cat_P_77001"] {
            site.write(&format!("submissions/doe/P_77002/{name}.py"), FULLEST);
        }
        assert!(reason(&site, "cat_P_77001.py").contains("ambiguous_problem"));
    }
}

#[test]
fn another_problems_title_is_a_conflict_however_many_numbers_it_stands_with() {
    let site = Site::new();
    for (id, title) in [
        ("7001", "벌집짓기"),
        ("7002", "꿀모으기"),
        ("7003", "꿀모으기"),
    ] {
        site.write(
            &format!("problems/{id}/problem.toml"),
            format!("title = \"{title}\""),
        );
        site.test(id, "sample/1", "1\n", "1\n");
        site.write(
            &format!("submissions/ant/BOJ_{id}_꿀모으기.py"),
            "print(input())\n",
        );
    }
    assert!(reason(&site, "BOJ_7001_꿀모으기.py").contains("ambiguous_problem"));
}

#[test]
fn run_offers_a_small_made_input_where_there_is_no_sample() {
    let site = Site::new();
    site.write("problems/echo/generator.sh", "#!/bin/sh\necho \"$1\"\n");
    site.write("problems/echo/reference.sh", "#!/bin/sh\ncat\n");
    site.write("echo.sh", "#!/bin/sh\ncat\n");
    site.run(&["run", "echo.sh"])
        .says(&["banrye show echo --test small | banrye run echo.sh -p echo"]);
    let input = site
        .run(&["show", "echo", "--test", "small"])
        .exits(0)
        .stdout;
    assert!(input.trim().parse::<u32>().is_ok(), "{input}");
}

#[test]
fn the_usual_way_to_read_in_node_gets_no_note() {
    needs!("node");
    let site = Site::new();
    site.test("echo", "sample/1", "2\n", "2\n");
    site.write(
        "echo.js",
        "console.log(Number(require('fs').readFileSync('dev/stdin')));\n",
    );
    let result = site.grade(&["echo.js"]).exits(0).result("echo.js");
    assert!(!result.to_string().contains("online judge"), "{result}");
}
