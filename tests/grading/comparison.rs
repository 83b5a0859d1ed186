//! The four comparisons, and tolerance.

use super::helpers::{column, script};
use crate::support::Site;

/// Grades a program that prints `printf`'s reading of its input, on a test for each row of output,
/// answer and verdict.
#[track_caller]
fn check(settings: &str, rows: &[(&str, &str, &str)]) {
    let site = Site::new();
    site.write("problems/1/problem.toml", settings);
    for (index, (output, answer, _)) in rows.iter().enumerate() {
        let escaped: String = output.bytes().map(|byte| format!("\\{byte:03o}")).collect();
        site.test("1", &index.to_string(), escaped + "\n", answer);
    }
    site.write(
        "submissions/ant/1.sh",
        script("read -r text; printf \"$text\""),
    );
    let got = column(&site.grade(&[]).result("1.sh")["tests"], "verdict");
    let got: Vec<_> = rows
        .iter()
        .zip(&got)
        .map(|(row, verdict)| (row.0, row.1, verdict.as_str()))
        .collect();
    assert_eq!(got, rows, "{settings}");
}

#[test]
fn each_comparison_accepts_what_it_says_and_tells_pe_from_wa() {
    let outputs = [
        ("1 2\n3\n", ["AC", "AC", "AC", "AC"]),
        ("1 2\n3", ["AC", "AC", "AC", "PE"]),
        ("1 2\r\n3\r\n", ["AC", "AC", "AC", "PE"]),
        ("1 2  \n3 \n\n\n", ["AC", "AC", "AC", "PE"]),
        ("1\n2\n3\n", ["PE", "AC", "AC", "PE"]),
        ("1 2 3\n", ["PE", "AC", "AC", "PE"]),
        ("1 \n2 \n3 \n", ["PE", "AC", "AC", "PE"]),
        ("1  2\n3\n", ["PE", "PE", "AC", "PE"]),
        ("1\t2\n3\n", ["PE", "PE", "AC", "PE"]),
        (" 1 2\n3\n", ["PE", "PE", "AC", "PE"]),
        ("\n1 2\n3\n", ["PE", "PE", "AC", "PE"]),
        ("1 2\n\n3\n", ["PE", "PE", "AC", "PE"]),
        ("12\n3\n", ["WA"; 4]),
        ("1 2\n", ["WA"; 4]),
        ("1 2\n3\n4\n", ["WA"; 4]),
        ("1 2\n33\n", ["WA"; 4]),
        ("1 2\n3.0\n", ["WA"; 4]),
        ("1 2\n3\0\n", ["WA"; 4]),
        ("", ["WA"; 4]),
    ];
    let settings = [
        "compare = 'lines'",
        "compare = 'flow'",
        "compare = 'tokens'",
        "compare = 'exact'",
    ];
    for (index, settings) in settings.into_iter().enumerate().chain([(0, "")]) {
        check(
            settings,
            &outputs.map(|(output, verdicts)| (output, "1 2\n3\n", verdicts[index])),
        );
    }
}

#[test]
fn case_matters_and_an_empty_answer_wants_no_output() {
    check(
        "",
        &[
            ("yes\n", "YES\n", "WA"),
            ("", "", "AC"),
            ("\n", "", "AC"),
            ("0\n", "", "WA"),
        ],
    );
}

#[test]
fn tolerance_is_absolute_or_relative_and_only_for_numbers() {
    check(
        "tolerance = 1e-6",
        &[
            ("0.0000009\n", "0\n", "AC"),
            ("0.000002\n", "0\n", "WA"),
            ("1000000.9\n", "1000000\n", "AC"),
            ("1000002\n", "1000000\n", "WA"),
            ("-0.000000\n", "0.0\n", "AC"),
            ("2.5E-1\n", "0.25\n", "AC"),
            ("-0.25\n", "0.25\n", "WA"),
            ("nan\n", "0.25\n", "WA"),
            ("inf\n", "1e308\n", "WA"),
            ("0.25x\n", "0.25\n", "WA"),
            ("area 0.3333333\n", "area 0.333333333\n", "AC"),
            ("Area 0.3333333\n", "area 0.333333333\n", "WA"),
            ("1.0000001  2\n", "1 2\n", "PE"),
            ("1\n", "1 2\n", "WA"),
        ],
    );
}

#[test]
fn a_long_output_is_compared_to_its_end() {
    let site = Site::new();
    site.test(
        "1",
        "1",
        "\n",
        (1..=300_000)
            .map(|number| format!("{number}\n"))
            .collect::<String>(),
    );
    site.write("submissions/ant/1.sh", script("seq 300000"));
    site.write("submissions/bee/1.sh", script("seq 299999; echo 300001"));
    site.grade(&[])
        .gives("ant/1.sh", "AC")
        .gives("bee/1.sh", "WA")
        .says(&["line 300000"]);
}
