//! A folder that BaekjoonHub or LeetHub saved is a problem, and its solution is a reference.

use super::fixture::*;
use crate::needs;
use crate::support::Site;

#[test]
fn one_members_saved_folder_grades_the_whole_group() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    site.write(
        "submissions/cat/week1/꿀단지.py",
        FULLEST.replace("max(jars)", "sorted(jars)[-1]"),
    );
    site.write(
        "submissions/doe/PGS_77001/Solution.py",
        FULLEST.replace("jars", "a"),
    );

    let run = site
        .grade(&[])
        .exits(1)
        .gives("bee/77001.py", "WA")
        .gives("Solution.py", "AC");
    let titled = run.result("week1/꿀단지.py");
    assert_eq!(
        [&titled["problem"], &titled["verdict"], &titled["basis"]],
        ["programmers/77001", "AC", "generated"]
    );
    // The only reference is tested by the examples alone.
    assert_eq!(run.result("꿀단지/꿀단지.py")["basis"], "samples");
}

#[test]
fn a_repository_of_saved_folders_can_be_named_as_a_folder_or_from_git() {
    needs!("python3", "git");
    let other = Site::new();
    save_jars(&other, ".", &jars_page(FULL_SCORE, &JAR_BOUNDS), FULLEST);
    for arguments in [
        &["init", "-q"][..],
        &["add", "."],
        &["commit", "-qm", "Save"],
        &["tag", "v1"],
    ] {
        assert!(other.git(arguments).status().unwrap().success());
    }

    let path = other.root.to_str().unwrap();
    for origin in [
        format!("\"{path}\""),
        format!("{{ git = \"{path}\", rev = \"v1\" }}"),
    ] {
        let site = Site::new();
        site.write("banrye.toml", format!("problems = [{origin}]"));
        site.write("submissions/bee/77001.py", FULLEST_FROM_ZERO);
        site.grade(&[]).exits(1).gives("77001.py", "WA");
    }
}

#[test]
fn a_solution_is_no_reference_unless_the_site_accepted_it_in_full() {
    needs!("python3");
    for score in [
        "",
        "### 채점결과\n\n정확성: 70.0<br/>합계: 70.0 / 100.0\n\n",
    ] {
        let site = Site::new().with_shared_cache();
        save_jars(
            &site,
            "submissions/ant",
            &jars_page(score, &JAR_BOUNDS),
            FULLEST_FROM_ZERO,
        );
        site.write("submissions/bee/77001.py", FULLEST);
        let run = site.grade(&[]).exits(0).gives("꿀단지.py", "AC");
        assert_eq!(run.result("77001.py")["total"], 2);
        site.run(&["grade"]).says(&["passed the samples only"]);
    }
}

#[test]
fn a_file_that_a_member_added_to_a_saved_folder_is_no_reference() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    site.write(
        "submissions/ant/프로그래머스/1/77001.\u{2005}꿀단지/a_try.py",
        FULLEST_FROM_ZERO,
    );
    site.grade(&[])
        .gives("a_try.py", "WA")
        .gives("bee/77001.py", "WA");
}

#[test]
fn one_number_is_another_problem_at_each_judge() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    site.test("77001", "sample/1", "1 2\n", "3\n");
    site.write(
        "submissions/cat/77001.py",
        "print(sum(map(int, input().split())))\n",
    );
    site.write("submissions/bee/programmers/77001.py", FULLEST);

    let run = site.grade(&[]);
    assert_eq!(run.result("cat/77001.py")["problem"], "77001");
    assert_eq!(
        run.result("programmers/77001.py")["problem"],
        "programmers/77001"
    );
    assert_eq!(run.result("꿀단지.py")["problem"], "programmers/77001");
}

#[test]
fn a_leetcode_problem_is_found_by_its_title_or_by_the_number_in_its_heading() {
    needs!("python3");
    let solution = "class Solution:\n    def fullest(self, jars: List[int]) -> int:\n        return max(jars)\n";
    let site = leetcode_course(
        &leetcode_page("Return the most.", &[("jars = [3,9]", "9")], &[]),
        solution,
    );
    let files = [
        "bee/0057-honey-jars.py",
        "cat/HoneyJars.py",
        "doe/leetcode/42.py",
    ];
    for file in files {
        site.write(&format!("submissions/{file}"), solution);
    }
    let run = site.grade(&[]).exits(0);
    for file in files {
        assert_eq!(run.result(file)["problem"], "leetcode/42");
    }
}

#[test]
fn a_saved_solution_gives_a_catalogues_problem_the_reference_that_it_lacks() {
    needs!("python3");
    let site = Site::new();
    site.write("banrye.toml", "problems = [\"../catalogue\"]");
    site.write(
        "../catalogue/testcase/boj/5001/metadata.yaml",
        "title: 두 배\n",
    );
    site.write(
        "../catalogue/testcase/boj/5001/generator.py",
        "import sys\nprint(int(sys.argv[1]) % 2 + 2)\n",
    );
    site.write("submissions/bee/5001.py", "print(int(input()) ** 2)\n");
    site.run(&["list"]).says(&["0 submissions"]);

    let page = "# [Bronze V] 두 배 - 5001\n\n[문제 링크](https://www.acmicpc.net/problem/5001)\n\n### 성능 요약\n\n메모리: 1 KB, 시간: 4 ms\n";
    site.write("submissions/ant/백준/Bronze/5001. 두 배/README.md", page);
    site.write(
        "submissions/ant/백준/Bronze/5001. 두 배/두 배.py",
        "print(int(input()) * 2)\n",
    );
    site.grade(&[])
        .gives("bee/5001.py", "WA")
        .gives("두 배.py", "AC");
}

#[test]
fn a_folder_that_a_student_saved_gives_no_final_grade() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    let assignment = "[[assignments]]\nname = \"hw\"\nproblems = [\"programmers/77001\"]\n";
    let scores = |site: &Site| {
        let report = site.grade(&["-a", "hw"]).json();
        Vec::from_iter(
            report["assignment"]["grades"]
                .as_array()
                .unwrap()
                .iter()
                .map(|grade| grade["score"].as_f64()),
        )
    };
    site.write("banrye.toml", assignment);
    assert_eq!(scores(&site), [None, None]);

    save_jars(
        &site,
        "../teacher",
        &jars_page(FULL_SCORE, &JAR_BOUNDS),
        FULLEST,
    );
    site.write(
        "banrye.toml",
        format!("problems = [\"../teacher\"]\n{assignment}"),
    );
    assert_eq!(scores(&site)[0], Some(100.0));
}

#[test]
fn examples_that_the_accepted_solution_fails_are_blamed_on_nobody() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    let misprinted = jars_page(FULL_SCORE, &JAR_BOUNDS).replace("<td>9</td>", "<td>8</td>");
    save_jars(&site, "submissions/ant", &misprinted, FULLEST);
    site.write("submissions/bee/77001.py", FULLEST.replace("jars", "a"));
    site.grade(&[]).gives("bee/77001.py", "AC");

    save_jars(
        &site,
        "submissions/ant",
        &misprinted.replace("<td>5</td>", "<td>4</td>"),
        FULLEST,
    );
    let skipped = site.grade(&[]).item("skipped", "bee/77001.py");
    assert_eq!(skipped["code"], "unusable_problem");
    assert!(
        skipped["reason"]
            .as_str()
            .unwrap()
            .contains("probably misread"),
        "{skipped}"
    );
}

#[test]
fn a_wrong_file_that_was_saved_as_accepted_passes_nobody() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    let first_jar = "def solution(jars):\n    return jars[0]\n";
    save_jars(
        &site,
        "submissions/cat",
        &jars_page(FULL_SCORE, &JAR_BOUNDS),
        first_jar,
    );
    site.write("submissions/doe/77001.py", first_jar);
    site.grade(&[]).gives("doe/77001.py", "WA");
}

#[test]
fn a_readme_that_only_lists_problems_hides_no_saved_folder() {
    needs!("python3");
    let site = jars_course(&JAR_BOUNDS);
    let list = "# [42. Honey Jars](https://leetcode.com/problems/honey-jars)\nhttps://school.programmers.co.kr/learn/courses/30/lessons/77001\n";
    site.write("README.md", list);
    site.write("submissions/ant/README.md", list);
    site.grade(&[]).gives("bee/77001.py", "WA");
}
