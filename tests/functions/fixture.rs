//! Folders as BaekjoonHub and LeetHub save them.

use crate::support::{Run, Site};

pub const FULL_SCORE: &str = "### 채점결과\n\n정확성: 100.0<br/>합계: 100.0 / 100.0\n\n";

/// The bounds of a list `jars` of up to 50 numbers.
pub const JAR_BOUNDS: [&str; 2] = [
    "1 ≤ jars의 길이 ≤ 50",
    "jars의 원소는 -1,000 이상 1,000 이하인 정수입니다.",
];
pub const FULLEST: &str = "def solution(jars):\n    return max(jars)\n";
/// It passes the examples, but is wrong where every number is negative.
pub const FULLEST_FROM_ZERO: &str = "def solution(jars):\n    return max([0] + jars)\n";

/// Returns a table of examples, whose first row is its header.
pub fn table(rows: &[&[&str]]) -> String {
    let row = |cells: &&[&str]| format!("<tr>\n<td>{}</td>\n</tr>\n", cells.join("</td>\n<td>"));
    format!(
        "<table class=\"table\">\n{}</table>\n",
        rows.iter().map(row).collect::<String>()
    )
}

fn list(lines: &[&str]) -> String {
    let items: String = lines
        .iter()
        .map(|line| format!("<li>{line}</li>\n"))
        .collect();
    format!("<ul>\n{items}</ul>\n")
}

pub fn programmers_page(number: u32, score: &str, conditions: &[&str], rows: &[&[&str]]) -> String {
    format!(
        "# [level 1] 꿀단지 - {number} \n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/{number}) \n\n\
        {score}### 문제 설명\n\n<p>곰이 단지를 살펴봅니다.</p>\n<h5>제한사항</h5>\n{}<h5>입출력 예</h5>\n{}",
        list(conditions),
        table(rows)
    )
}

pub fn jars_page(score: &str, conditions: &[&str]) -> String {
    programmers_page(
        77001,
        score,
        conditions,
        &[&["jars", "result"], &["[3, 9, 4]", "9"], &["[5, -2]", "5"]],
    )
}

/// Saves the problem 77001 with a solution under `top`.
pub fn save_jars(site: &Site, top: &str, page: &str, solution: &str) {
    site.write(
        &format!("{top}/프로그래머스/1/77001.\u{2005}꿀단지/README.md"),
        page,
    );
    site.write(
        &format!("{top}/프로그래머스/1/77001.\u{2005}꿀단지/꿀단지.py"),
        solution,
    );
}

/// Returns a course in which `ant` has saved the problem 77001, and `bee` has a wrong solution.
pub fn jars_course(conditions: &[&str]) -> Site {
    let site = Site::new().with_shared_cache();
    save_jars(
        &site,
        "submissions/ant",
        &jars_page(FULL_SCORE, conditions),
        FULLEST,
    );
    site.write("submissions/bee/77001.py", FULLEST_FROM_ZERO);
    site
}

pub fn leetcode_page(story: &str, examples: &[(&str, &str)], conditions: &[&str]) -> String {
    let mut page = format!(
        "<h2><a href=\"https://leetcode.com/problems/honey-jars/\">42. Honey Jars</a></h2><h3>Easy</h3><hr><p>{story}</p>\n"
    );
    for (number, (input, output)) in (1..).zip(examples) {
        page += &format!(
            "<p><strong>Example {number}:</strong></p>\n<pre>\n<strong>Input:</strong> {input}\n<strong>Output:</strong> {output}\n</pre>\n"
        );
    }
    page + "<p><strong>Constraints:</strong></p>\n" + &list(conditions)
}

/// Returns a course with the LeetCode problem 42. Its folder has an internal number, as LeetHub's may.
pub fn leetcode_course(page: &str, accepted: &str) -> Site {
    let site = Site::new().with_shared_cache();
    site.write("submissions/ant/0057-honey-jars/README.md", page);
    site.write(
        "submissions/ant/0057-honey-jars/0057-honey-jars.py",
        accepted,
    );
    site
}

pub fn notes(run: &Run, ending: &str) -> String {
    run.result(ending)["notes"].to_string()
}
