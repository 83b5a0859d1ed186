//! What the page shows of a failure and of a problem.

use serde_json::json;

use super::browser::Browser;
use crate::needs;
use crate::support::{DIFFERENCE, Site};

const ECHO_NOTHING: &str = "#!/bin/sh\ntrue\n";

fn open_cell(page: &mut Browser, problem: &str) {
    page.click(&format!(".cell[title*='/{problem}.']"));
}

#[test]
fn copy_and_download_give_an_inputs_very_bytes_and_past_the_limit_a_command_does() {
    needs!("chromium");
    let site = Site::new();
    let (input, huge) = ("\na\t가 \u{7}\n".repeat(81), "1 2\n".repeat(20_000));
    for (problem, input) in [("small", &input), ("huge", &huge)] {
        site.test(problem, "it's", input, "x\n");
        site.write(&format!("submissions/ant/{problem}.sh"), ECHO_NOTHING);
    }
    let mut page = Browser::on_report(&site, &[]);
    page.call(
        "Browser.grantPermissions",
        json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] }),
    );
    page.call(
        "Emulation.setFocusEmulationEnabled",
        json!({ "enabled": true }),
    );
    page.call(
        "Browser.setDownloadBehavior",
        json!({ "behavior": "allow", "downloadPath": site.root }),
    );
    open_cell(&mut page, "small");
    page.click("[data-action=copy]");
    page.wait_until("document.querySelector('[data-action=copy]').textContent == 'Copied'");
    assert_eq!(page.eval("navigator.clipboard.readText()"), input);
    page.click("a[download]");
    let has_come = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        std::fs::read_to_string(site.root.join("it's.in")).is_ok_and(|saved| saved == input)
    };
    assert!((0..600).any(has_come));

    open_cell(&mut page, "huge");
    let command = shlex::split(page.texts(".note code")[0].as_str().unwrap()).unwrap();
    let arguments: Vec<_> = command[1..].iter().map(String::as_str).collect();
    assert!(site.run(&arguments).exits(0).stdout == huge);
    site.write("banrye.toml", "hide_secret_tests = true");
    site.run(&arguments).exits(2).says(&["is secret"]);
    site.run(&["show", "huge", "--test", "its"])
        .exits(2)
        .says(&["`it's`"]);
}

#[test]
fn only_the_real_difference_is_marked() {
    needs!("chromium");
    let site = Site::new();
    let lines = String::from_iter((1..=200).map(|number| format!("{number}\n")));
    let long = lines.replace('\n', " ");
    let cases = [
        (
            "near",
            "tolerance = 0.01",
            "1.0\n2.0\n3.0 4.0\n".to_owned(),
            "1.001\n2.5\n3.001 4\n".to_owned(),
            vec!["2.0", "2.5"],
        ),
        (
            "extra",
            "",
            lines.clone(),
            format!("extra\n{lines}"),
            vec!["extra"],
        ),
        (
            "lost",
            "",
            lines.clone(),
            lines.replacen("100\n", "", 1),
            vec!["100"],
        ),
        (
            "cut",
            "",
            long.clone(),
            long.replace(" 99 ", " ninety-nine "),
            vec!["99", "ninety-nine"],
        ),
        (
            "case",
            "ignore_case = true",
            "a\nb\nc\n".to_owned(),
            "A\nx\nC\n".to_owned(),
            vec!["b", "x"],
        ),
        (
            "words",
            "compare = 'tokens'",
            "a\nb\nc\nd\n".to_owned(),
            "a x c d\n".to_owned(),
            vec!["x", "b"],
        ),
        (
            "space",
            "",
            "a b\nc\n".to_owned(),
            "a  b\nc\n".to_owned(),
            vec!["·", "··"],
        ),
    ];
    for (problem, settings, answer, output, _) in &cases {
        site.test(problem, "1", output, answer);
        site.write(&format!("problems/{problem}/problem.toml"), settings);
        site.write(&format!("submissions/ant/{problem}.sh"), "#!/bin/sh\ncat\n");
    }
    let mut page = Browser::on_report(&site, &[]);
    for (problem, .., mut marked) in cases {
        open_cell(&mut page, problem);
        let mut shown: Vec<String> = serde_json::from_value(page.texts(".diff mark")).unwrap();
        shown.sort();
        marked.sort_unstable();
        assert_eq!(shown, marked, "{problem}");
    }
}

#[test]
fn an_interactive_failure_shows_the_conversation() {
    needs!("chromium");
    let site = Site::new();
    site.test("guess", "1", "7\n", "");
    let interactor = "#!/bin/sh\necho ready\nfor i in $(seq 50); do read a || exit 1; echo higher; done\nexit 1\n";
    site.write("problems/guess/interactor.sh", interactor);
    site.write(
        "submissions/ant/guess.sh",
        "#!/bin/sh\ni=0\nwhile read a; do i=$((i + 1)); echo try $i; done\n",
    );
    site.run(&["grade"]).exits(1).says(&["program  > try 50"]);
    let mut page = Browser::on_report(&site, &[]);
    open_cell(&mut page, "guess");
    let talk = page.texts("[role=tabpanel] pre")[1]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(
        talk.starts_with("judge    > ready\nprogram  > try 1\n") && talk.contains("…\n"),
        "{talk}"
    );
    assert!(
        talk.contains("program  > try 50\njudge    > higher\n"),
        "{talk}"
    );
    assert_eq!(page.texts(".diff"), json!([]));
}

#[test]
fn the_banner_the_evidence_and_the_marked_line_are_of_one_test_and_the_source_opens_there() {
    needs!("chromium", "python3");
    let site = Site::new();
    site.test("p", "1", "long\n", "x\n");
    site.test("p", "2", "s\n", "x\n");
    site.write(
        "submissions/ant/p.py",
        format!(
            "if input() == 'long':\n    1 / 0\n{}[][0]\n{}",
            "\n".repeat(200),
            "#\n".repeat(200)
        ),
    );
    let mut page = Browser::on_report(&site, &[]);
    open_cell(&mut page, "p");
    assert!(
        page.texts(".message")[0]
            .as_str()
            .unwrap()
            .starts_with("test 2: IndexError")
    );
    assert_eq!(page.texts("h3 .path"), json!(["2"]));
    page.click("[data-tab=source]");
    assert_eq!(page.texts(".source > .WA"), json!(["[][0]\n"]));
    let [x, y] = page.middle(".source > .WA");
    assert_eq!(
        page.eval(&format!(
            "!!document.elementFromPoint({x}, {y}).closest('.source > .WA')"
        )),
        true
    );
}

#[test]
fn a_problem_shows_each_share_of_its_limits_and_a_readable_statement() {
    needs!("chromium");
    let site = Site::with_sum();
    site.write("problems/1000-sum/problem.toml", "time_limit = '3s'");
    site.write(
        "problems/1000-sum/statement.md",
        r"Add $n \le 10^5$ and \( a_i \times 2 \) for $5 or $6.",
    );
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    let mut page = Browser::on_report(&site, &[]);
    page.click("thead .head");
    let shares = page.texts(".listing td small");
    assert!(
        shares
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it.as_str().unwrap().ends_with('%'))
            .count()
            == 2,
        "{shares}"
    );
    page.click("[data-tab=statement]");
    assert_eq!(
        page.texts(".limits + p"),
        json!(["Add n ≤ 105 and ai × 2 for $5 or $6."])
    );
    assert_eq!(
        [page.texts(".math sup"), page.texts(".sample pre")],
        [json!(["5"]), json!(["1 2\n", "3\n"])]
    );
    assert!(
        page.texts(".limits")[0]
            .as_str()
            .unwrap()
            .starts_with("Time limit 3 s")
    );
}

#[test]
fn a_members_own_page_is_drawn_from_the_same_parts() {
    needs!("chromium");
    let site = Site::with_sum();
    site.write(
        "banrye.toml",
        "[[assignments]]\nname = 'w'\nproblems = ['1000']\n",
    );
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    site.run(&["grade", "-a", "w", "--feedback", "out", "--locale", "ko"])
        .exits(1);
    let mut page = Browser::open(&site.root.join("out/ant.html"), &site.top.join("profile"));
    assert_eq!(
        [page.texts("h1"), page.texts(".step")],
        [json!(["ant: 33.33 / 100"]), json!(["1000.sh: 33.33점"])]
    );
    assert_eq!(page.texts(".diff mark"), json!(["3", "-1"]));
    page.click("[data-tab=tests]");
    assert_eq!(
        page.texts("[role=tabpanel] td:first-child"),
        json!(["sample/1예제", "#1", "#2"])
    );
    assert!(
        page.seen("Runtime.exceptionThrown").is_empty() && page.seen("Log.entryAdded").is_empty()
    );
}
