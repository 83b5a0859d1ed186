//! Every format tells the same verdicts, and keeps hostile text as text.

use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use super::class::{ALL, COMMAND, FILES, FORMULA, MARKUP, hostile, parsed};
use crate::needs;
use crate::support::{PROJECT, Run, SUM, Site};

fn graded() -> Site {
    let site = hostile();
    site.run(&ALL).exits(1);
    site
}

#[test]
fn the_csv_has_a_row_for_everyone_and_no_formula() {
    needs!("python3");
    let site = graded();
    assert!(site.read("r.csv").starts_with('\u{feff}') && site.read("r.csv").ends_with("\r\n"));
    let rows = parsed(&site, "r.csv");
    let row = |name: &str| {
        rows.iter()
            .find(|row| row[0] == name)
            .unwrap_or_else(|| panic!("{name}: {rows:?}"))
    };
    assert_eq!(rows.len(), 6);
    assert_eq!(
        rows[0],
        json!(["member", "1000", "solved", "total", "notes"])
    );
    assert_eq!(*row("absent"), json!(["absent", "", "0", "0", ""]));
    assert_eq!(row(&format!("'{FORMULA}"))[1], "33.33");
    assert_eq!(row(MARKUP)[1], "0");
    assert_eq!(row("개미")[1], "100");
    assert!(row("개미")[4].as_str().unwrap().contains("99999999.py"));
}

#[test]
fn the_junit_report_is_well_formed_and_counts_its_cases() {
    needs!("python3");
    let elements = parsed(&graded(), "r.xml");
    let counts = ["tests", "failures", "errors", "skipped"]
        .map(|name| elements[0]["attributes"][name].clone());
    assert_eq!(counts, ["5", "3", "0", "1"]);
    let outcome = |member: &str| {
        &elements[1 + elements
            .iter()
            .position(|element| element["attributes"]["classname"] == member)
            .unwrap()]
    };
    assert_eq!(outcome("개미")["tag"], "system-out");
    for member in [MARKUP, FORMULA, COMMAND] {
        assert_eq!(outcome(member)["attributes"]["type"], "WA");
    }
    assert!(
        outcome(MARKUP)["text"]
            .as_str()
            .unwrap()
            .contains(r"</script>]]>\x00\x1b[31m")
    );
}

#[test]
fn the_markdown_has_its_table_and_no_foreign_markup() {
    let markdown = graded().read("r.md");
    let (mut cells, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(
        &markdown,
        Options::all() - Options::ENABLE_SMART_PUNCTUATION,
    ) {
        match event {
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                panic!("{event:?} in\n{markdown}")
            }
            Event::Start(Tag::TableCell) => text.clear(),
            Event::Text(piece) => text += &piece,
            Event::End(TagEnd::TableCell) => cells.push(text.clone()),
            _ => {}
        }
    }
    for row in [
        ["absent", "-", "0/1"],
        ["개미", "AC", "1/1"],
        [MARKUP, "WA 0/3", "0/1"],
        [FORMULA, "WA 1/3", "0/1"],
    ] {
        assert!(
            cells.chunks(3).any(|found| found == row),
            "{row:?} in {cells:?}"
        );
    }
    assert!(
        text.contains("<b>x</b>") && text.contains("99999999.py"),
        "{markdown}"
    );
}

#[test]
fn the_page_has_one_script_and_refers_to_nothing_outside() {
    needs!("python3");
    let site = hostile();
    let statement =
        "<script>ran=1</script>\n\n![a](a.png) [b](javascript:ran=1) <img src=x> </template>\n";
    site.write("problems/1000-sum/statement.md", statement);
    site.run(&ALL).exits(1);
    let elements = parsed(&site, "r.html");
    for element in &elements {
        for (name, value) in element["attributes"].as_object().unwrap() {
            assert!(
                !name.starts_with("on") && name != "src" && (name != "href" || value == "data:,"),
                "{element}"
            );
        }
    }
    let scripts = elements.iter().filter(|element| element["tag"] == "script");
    let (data, code): (Vec<_>, Vec<_>) =
        scripts.partition(|script| script["attributes"]["type"] == "application/json");
    assert_eq!(code.len(), 1);
    let overview: Value =
        serde_json::from_str(data.last().unwrap()["text"].as_str().unwrap()).unwrap();
    assert!(
        overview["members"]
            .as_array()
            .unwrap()
            .iter()
            .any(|member| member["name"] == MARKUP)
    );
}

#[test]
fn the_json_follows_the_committed_schema() {
    needs!("jsonschema");
    let site = hostile();
    site.write("problems/1001-broken/problem.toml", "time_limit = 'soon'\n");
    site.run(&ALL).exits(2);
    site.write(
        "wrong.json",
        site.read("r.json").replace("\"WA\"", "\"XX\""),
    );
    for (file, code) in [("r.json", 0), ("wrong.json", 1)] {
        let schema = format!("{PROJECT}/docs/report.schema.json");
        Run::of(
            Command::new("jsonschema")
                .args(["-i", file, &schema])
                .current_dir(&site.root),
        )
        .exits(code);
    }
    for file in FILES {
        assert!(
            site.read(file).contains("1001-broken"),
            "{file} hides the error"
        );
    }
}

#[test]
fn a_weak_pass_has_its_star_and_legend_in_both_languages() {
    let site = Site::new();
    site.test("1000-sum", "sample/1", "1 2\n", "3\n");
    site.write("problems/1000-sum/problem.toml", "generated_tests = 2\n");
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write("problems/1000-sum/generator.sh", "#!/bin/sh\necho $1 7\n");
    site.write("submissions/ant/1000.sh", SUM);
    for (locale, legend) in [("en", "and generated tests"), ("ko", "생성된 테스트를")] {
        site.run(&[&ALL[..], &["--locale", locale]].concat())
            .exits(0);
        for file in &FILES[1..] {
            let report = site.read(file).replace("\\*", "*");
            assert!(
                report.contains("AC*") && report.contains(legend),
                "{file}:\n{report}"
            );
        }
    }
}

#[test]
fn no_two_columns_of_a_sheet_have_one_title() {
    let site = Site::new();
    for id in ["member", "total", "grade"] {
        site.test(id, "1", "1 2\n", "3\n");
        site.write(&format!("submissions/ant/{id}.sh"), crate::support::SUM);
    }
    site.write(
        "banrye.toml",
        "[[assignments]]\nname = 'a'\nproblems = ['member', 'total', 'grade']\n",
    );
    let sheet = site
        .run(&["grade", "-a", "a", "--csv", "-"])
        .exits(0)
        .says(&["total (problem)"])
        .stdout;
    let titles = Vec::from_iter(
        sheet
            .trim_start_matches('\u{feff}')
            .lines()
            .next()
            .unwrap()
            .split(','),
    );
    assert_eq!(
        std::collections::HashSet::<_>::from_iter(&titles).len(),
        titles.len(),
        "{sheet}"
    );
}
