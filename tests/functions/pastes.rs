//! `new --from` reads each form in which the sites give their examples.

use super::fixture::{FULLEST, FULLEST_FROM_ZERO, JAR_BOUNDS, jars_page, leetcode_page, table};
use crate::needs;
use crate::support::Site;

fn pasted(text: &str) -> Site {
    let site = Site::new();
    site.write("../page.txt", text);
    site.run(&["new", "9001", "--from", "../page.txt"]).exits(0);
    site
}

fn first_sample(site: &Site) -> [String; 2] {
    ["in", "ans"].map(|ending| site.read(&format!("problems/9001/tests/sample/1.{ending}")))
}

#[test]
fn each_form_of_a_functions_examples_gives_the_same_sample() {
    let under = |heading: &str, rows: &[&[&str]]| {
        format!("<p>세어 보세요.</p>\n<h3>{heading}</h3>\n{}", table(rows))
    };
    let upright: [&[&str]; 4] = [
        &["매개변수", "값"],
        &["word", "\"BEE\""],
        &["n", "2"],
        &["출력", "[1]"],
    ];
    for text in [
        under("예제 입출력", &[&["word", "n", "answer"], &["\"BEE\"", "2", "[1]"]]),
        under("입출력 예제", &[&["word", "n", "answer"], &["<code>BEE</code>", "2", "[1]"]]),
        under("입출력 예제", &[&["예제", "word", "n", "answer", "설명"], &["1", "BEE", "2", "[1]", "한 마리"]]),
        under("입출력 예제", &upright) + &table(&upright),
        leetcode_page("Count.", &[("word = &quot;BEE&quot;, n = 2", "[1]")], &[]),
        "9001. Bees\nEasy\nCount.\n\nExample 1:\n\nInput: word = \"BEE\",\n  n = 2\nOutput: [1]\nExplanation: One.\n".to_owned(),
    ] {
        let site = pasted(&text);
        assert_eq!(first_sample(&site), ["\"BEE\"\n2\n", "[1]\n"], "{text}");
        let settings = site.read("problems/9001/problem.toml");
        assert!(settings.contains("parameters = [\"word\", \"n\"]"), "{settings}");
    }
}

#[test]
fn a_space_that_html_writes_as_an_entity_is_a_plain_one_in_every_sample() {
    let function = leetcode_page(
        "Count.",
        &[(
            "grid = [[1],\n&nbsp;[2]],&nbsp;word = \"a&nbsp;b\"",
            "3&#8203;",
        )],
        &[],
    );
    assert_eq!(
        first_sample(&pasted(&function)),
        ["[[1], [2]]\n\"a b\"\n", "3\n"]
    );

    let program =
        "<p>Add.</p><h2>예제 입력 1</h2><pre>1&nbsp;2</pre><h2>예제 출력 1</h2><pre>&#8203;3</pre>";
    assert_eq!(first_sample(&pasted(program)), ["1 2\n", "3\n"]);
}

#[test]
fn one_bare_word_makes_strings_of_its_column_but_a_grouped_number_is_refused() {
    let page = |cell: &str| {
        format!(
            "<h5>입출력 예</h5>\n{}",
            table(&[&["s", "result"], &["12", "2"], &[cell, "3"]])
        )
    };
    assert_eq!(first_sample(&pasted(&page("a b"))), ["\"12\"\n", "2\n"]);

    let site = Site::new();
    site.write("page.html", page("1,000"));
    site.run(&["new", "9001", "--from", "page.html"])
        .exits(2)
        .says(&["`1,000` is not a value"]);
}

#[test]
fn a_pasted_table_leaves_order_and_quotes_to_the_signature() {
    needs!("node");
    let rows: [&[&str]; 2] = [&["jars", "k", "result"], &["[4, 9, 7]", "5", "97"]];
    let site = pasted(&format!("<h5>입출력 예</h5>\n{}", table(&rows)));
    site.write(
        "9001.js",
        "function solution(k, jars) { return jars.filter((jar) => jar > k).join(''); }\n",
    );
    site.grade(&["9001.js"]).exits(0);
}

#[test]
fn a_pasted_function_gets_made_inputs_once_it_has_a_reference() {
    needs!("python3");
    let site = pasted(&jars_page("", &JAR_BOUNDS));
    site.write("9001.py", FULLEST_FROM_ZERO);
    site.grade(&["9001.py"]).gives("9001.py", "AC");

    site.write("problems/9001/reference.py", FULLEST);
    site.grade(&["9001.py"]).gives("9001.py", "WA");
    site.run(&["verify", "9001"]).exits(0);
}

#[test]
fn a_hint_in_the_form_of_a_call_makes_no_function_of_a_whole_program() {
    let site = pasted("벌\n예제 입력 1\n1\n예제 출력 1\n2\n힌트\n입력: n = 3\n출력: 6\n");
    assert_eq!(first_sample(&site), ["1\n", "2\n"]);
}

#[test]
fn competitive_companions_json_is_a_paste() {
    let site = pasted(
        r#"{"name": "A. Bees", "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "1 2", "output": "3\n"}]}"#,
    );
    assert_eq!(first_sample(&site), ["1 2\n", "3\n"]);
    site.run(&["show", "9001"])
        .says(&["Bees", "1.5 s", "64 MiB"]);
}

#[test]
fn a_statement_that_allows_any_case_gets_that_setting() {
    let page = |rule: &str| {
        format!("Bees\nOutput\nPrint YES or NO. {rule}\nExample\nInput\n1\nOutput\nYES\n")
    };
    for (rule, verdict) in [
        ("You may print each letter in any case.", "AC"),
        ("In any case, be quick.", "WA"),
    ] {
        let site = pasted(&page(rule));
        site.write("9001.sh", "#!/bin/sh\necho Yes\n");
        site.grade(&["9001.sh"]).gives("9001.sh", verdict);
    }
}

#[test]
fn a_problem_that_is_pasted_from_boj_gives_every_language_its_allowance() {
    needs!("rustc");
    let site = pasted("벌\n시간 제한\t메모리 제한\n1 초\t128 MB\n문제\n세어 보자.\n예제 입력 1\n1\n예제 출력 1\n1\n").with_shared_cache();
    site.write("9001.rs", "fn main() { println!(\"1\"); }\n");
    assert_eq!(
        site.grade(&["9001.rs"]).result("9001.rs")["memory_limit_kib"],
        (128 + 16) * 1024
    );
}
