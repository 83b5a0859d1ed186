//! Letters that differ in case, in encoding or only in their code points (H10, H13), and `compare = "ending"`.

use super::notes;
use crate::needs;
use crate::support::Site;

/// Returns the result of a program that prints `output` where `answer` is expected.
fn printing(settings: &str, answer: &[u8], output: &str) -> (Site, serde_json::Value) {
    let site = Site::new();
    site.test("say", "sample/1", "", answer);
    site.write("problems/say/problem.toml", settings);
    site.write(
        "submissions/ant/say.sh",
        format!("#!/bin/sh\necho '{output}'\n"),
    );
    let result = site
        .grade(&["--html", "a.html", "--markdown", "a.md", "--junit", "a.xml"])
        .result("say.sh");
    (site, result)
}

#[test]
fn case_and_prompts_are_forgiven_only_on_request() {
    for (settings, answer, output, verdict) in [
        ("ignore_case = true", "YES Ärger\n", "yes äRGER", "AC"),
        ("ignore_case = true", "YES\n", "yea", "WA"),
        ("", "YES\n", "yes", "WA"),
        (
            "compare = \"ending\"",
            "1 2\n",
            "Enter n: Enter them: 1\n2",
            "AC",
        ),
        ("compare = \"ending\"", "1 2\n", "숫자:1 2", "AC"),
        ("compare = \"ending\"", "2:30\n", "Time? 2:30", "AC"),
        ("compare = \"ending\"", "2:30\n", "1:2:30", "WA"),
        ("compare = \"ending\"", "1 2\n", "11 2", "WA"),
        ("compare = \"ending\"", "1 2\n", "1 2 Bye", "WA"),
        (
            "compare = \"ending\"\nignore_case = true\ntolerance = 0.1",
            "Yes 1.0\n",
            "Value? YES 1.05",
            "AC",
        ),
    ] {
        assert_eq!(
            printing(settings, answer.as_bytes(), output).1["verdict"],
            verdict,
            "{settings}: {output}"
        );
    }
}

#[test]
fn letters_that_look_alike_are_told_apart_in_every_report() {
    for (answer, output, points) in [
        ("YES", "Y\u{415}S", "U+0045 is expected where it has U+0415"),
        ("한", "\u{1112}\u{1161}\u{11ab}", "U+D55C"),
    ] {
        let (site, result) = printing("", answer.as_bytes(), output);
        for report in [
            result["message"].to_string(),
            site.run(&["grade"]).stdout,
            site.read("a.html"),
            site.read("a.md"),
            site.read("a.xml"),
        ] {
            assert!(report.contains(points), "{report}");
        }
    }
    assert!(
        !printing("", "예".as_bytes(), "아니오").1["message"]
            .to_string()
            .contains("U+")
    );
}

#[test]
fn a_western_encoding_is_named_and_a_korean_one_just_works() {
    needs!("python3", "javac");
    assert!(
        printing("", b"Gr\xf6\xdfe f\xfcr\n", "Größe für").1["message"]
            .to_string()
            .contains("Windows-1252")
    );
    assert!(
        printing("", b"Gr\xf6\xdfe\n", "Größe").1["message"]
            .to_string()
            .contains("Windows-1252")
    );
    let site = Site::new();
    site.test("de", "1", "", "Größe\n");
    site.test("ko", "1", "", "크기\n");
    let korean = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    site.write("submissions/ant/de.py", b"print('Gr\xf6\xdfe')\n");
    site.write(
        "submissions/bee/de.java",
        b"class Main { public static void main(String[] a) { int gr\xfcn; } }\n",
    );
    site.write("submissions/cat/de.py", b"print(0)  # Gr\xf6\xdfe\n");
    site.write("submissions/dog/ko.py", korean("print('크기')\n"));
    site.write("submissions/eel/ko.py", korean("print('길이')\n"));
    let run = site.grade(&[]).gives("dog/ko.py", "AC");
    for (path, is_noted) in [
        ("ant/de.py", true),
        ("de.java", true),
        ("cat/de.py", false),
        ("eel/ko.py", false),
    ] {
        assert_eq!(
            notes(&run.result(path)) == ["source_encoding_guessed"],
            is_noted,
            "{path}"
        );
    }
}

#[test]
fn a_wrong_label_is_no_prompt() {
    needs!("python3");
    for (answer, output, is_prompt) in [
        ("Even: 4", "Odd: 4", false),
        ("Sum: 8", "sum: 12", false),
        ("Sum: 8", "Number: Sum: 8", true),
    ] {
        let site = Site::new();
        site.test("say", "1", "", answer);
        site.write("submissions/ant/say.py", format!("print('{output}')\n"));
        assert_eq!(
            !notes(&site.grade(&[]).gives("say.py", "WA").result("say.py")).is_empty(),
            is_prompt,
            "{output}"
        );
    }
}
