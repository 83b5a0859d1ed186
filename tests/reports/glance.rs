//! What the teacher's report and a student's page show first, and how they behave in a browser.

use serde_json::json;

use super::browser::Browser;
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};
use crate::teaching::copying::class_with_a_copy;

const NAMES: &str = "#grid tbody .head > span:first-child";
const ECHO: &str = "#!/bin/sh\ncat\n";

/// `ant` is right, `bee` and `cat` fail `1000`, `dog` sent a PDF, and 30 others sent nothing.
fn class() -> Site {
    let site = Site::with_sum();
    site.test("echo", "sample/1", "a\n", "a\n");
    site.write(
        "problems/echo/problem.toml",
        "title = 'Say the whole of the input once more'",
    );
    let idle: Vec<_> = (10..40).map(|number| format!("idle{number}")).collect();
    site.write("banrye.toml", format!("members = {idle:?}\n[[assignments]]\nname = 'hw'\nproblems = {{ echo = 40, 1000 = 60 }}\n"));
    for (path, program) in [
        ("ant/1000.sh", SUM),
        ("ant/echo.sh", ECHO),
        ("bee/1000.sh", DIFFERENCE),
        ("bee/old/1000.sh", "#!/bin/sh\nexit 1\n"),
        ("bee/echo.sh", ECHO),
        ("cat/1000.sh", DIFFERENCE),
        ("dog/1000.pdf", "%PDF"),
    ] {
        site.write(&format!("submissions/{path}"), program);
    }
    site
}

fn report(site: &Site) -> Browser {
    let mut page = Browser::on_report(site, &["-a", "hw", "--feedback", "out"]);
    page.resize(1400);
    page
}

fn own_page(site: &Site, member: &str, locale: &str) -> Browser {
    site.run(&["grade", "-a", "hw", "--feedback", "out", "--locale", locale]);
    Browser::open(
        &site.root.join(format!("out/{member}.html")),
        &site.top.join(member),
    )
}

fn top_of(page: &mut Browser, selector: &str) -> f64 {
    page.eval(&format!(
        "document.querySelector({selector:?}).getBoundingClientRect().top + scrollY"
    ))
    .as_f64()
    .unwrap()
}

fn go_to(page: &mut Browser, address: &str) {
    page.eval(&format!("new Promise((done) => {{ addEventListener('hashchange', done); location.hash = {address:?} }}).then(() => 1)"));
}

#[test]
fn the_report_opens_with_the_decisions_the_spread_and_the_tests_that_most_fail() {
    needs!("chromium");
    let site = class();
    let mut page = report(&site);
    assert_eq!(page.texts("h1"), json!(["33 of 34 grades are final"]));
    assert!(
        page.texts(".decisions li")[0]
            .as_str()
            .unwrap()
            .contains("dog/1000.pdf")
    );
    let tops = [".decisions", ".histogram", "#grid"].map(|selector| top_of(&mut page, selector));
    assert!(tops.is_sorted(), "{tops:?}");
    assert_eq!(
        page.texts(".histogram b"),
        json!(["30", "", "1", "", "", "", "1", "", "", "", "1"])
    );
    assert_eq!(
        page.texts(".failed-tests li"),
        json!(["1000 102/3", "1000 sample/12/3"])
    );

    assert_eq!(page.texts("#verdicts .pending"), json!(["1Not final"]));
    let widths = "new Set([...document.querySelectorAll('tbody .progress .bar')].map((bar) => bar.offsetWidth)).size";
    assert_eq!(page.eval(widths), 1);
    assert_eq!(
        page.eval("document.querySelector('main').innerText.includes('`')"),
        false
    );
    assert!(page.seen("Runtime.exceptionThrown").is_empty());
}

#[test]
fn the_filter_takes_the_words_that_teachers_type_and_sorting_keeps_the_columns() {
    needs!("chromium");
    let site = class();
    let mut page = report(&site);
    for (typed, expected) in [
        ("not graded", "dog"),
        ("?", "dog"),
        ("채점 안 됨", "dog"),
        ("fail", "bee cat"),
        ("wrong", "bee cat"),
        ("error", "bee"),
        ("ant cat", "ant cat"),
        ("ant, bee wrong", "bee"),
    ] {
        go_to(&mut page, &format!("filter={typed}"));
        assert_eq!(
            page.texts(NAMES),
            json!(Vec::from_iter(expected.split(' '))),
            "{typed}"
        );
    }
    for order in ["1", "-1"] {
        go_to(&mut page, &format!("sort={order}"));
        assert_eq!(
            page.texts("thead .head > span:first-child"),
            json!(["echo", "1000"])
        );
    }

    go_to(&mut page, "problem=1000");
    let sizes = "[...document.querySelectorAll('.listing td:last-child')].map((it) => parseFloat(it.textContent) * (/MiB/.test(it.textContent) ? 1024 : 1))";
    for direction in [1.0, -1.0] {
        page.click("[data-action=memory]");
        let sizes: Vec<f64> = serde_json::from_value(page.eval(sizes)).unwrap();
        assert!(
            sizes.len() == 4 && sizes.is_sorted_by(|a, b| a * direction <= b * direction),
            "{sizes:?}"
        );
    }
}

#[test]
fn a_link_shows_what_its_cell_holds_or_says_that_it_is_gone() {
    needs!("chromium");
    let site = class();
    let mut page = report(&site);
    for (address, title) in [
        ("member=ant&problem=1000", "Accepted"),
        ("member=cat&problem=echo", "Missing"),
        ("member=dog&problem=1000", "Not final"),
        ("member=gone", "Not in this report"),
        ("member=ant&problem=gone", "Not in this report"),
        ("open=gone.py", "Not in this report"),
        ("submissions%2Fgone.py", "Not in this report"),
    ] {
        go_to(&mut page, address);
        assert_eq!(page.texts("dialog[open] h2"), json!([title]), "{address}");
    }
}

#[test]
fn the_table_keeps_its_place_its_focus_and_its_theme() {
    needs!("chromium");
    let site = class();
    let mut page = report(&site);
    page.eval("board.scrollIntoView()");
    page.click(".cell[title*='ant/1000']");
    let other = page.middle(".cell[title*='bee/1000']");
    page.drag(other, other, 1);
    page.click("[data-action=next]");
    assert_eq!(
        page.eval("document.querySelector('.cell[aria-current]').title"),
        "submissions/cat/1000.sh"
    );
    page.press("Escape", 27);
    assert_eq!(
        page.eval("document.activeElement.title"),
        "submissions/cat/1000.sh"
    );

    page.click("#theme");
    page.eval("board.scrollTop = 500");
    page.click("thead .head");
    page.eval("window.isOld = true; location.reload()");
    std::thread::sleep(std::time::Duration::from_millis(300));
    page.wait_until("!window.isOld && document.readyState == 'complete'");
    for _ in 0..2 {
        page.eval("new Promise((done) => { addEventListener('popstate', done); history.back() }).then(() => 1)");
        assert_eq!(page.eval("document.documentElement.dataset.theme"), "dark");
        if page.eval("document.querySelector('dialog').open") == false {
            assert_eq!(page.eval("board.scrollTop"), 500);
        }
    }
}

#[test]
fn a_similar_pair_is_shown_side_by_side_with_its_shared_lines_marked() {
    needs!("chromium");
    let site = class_with_a_copy();
    let mut page = report(&site);
    page.click(".similar li button");
    let [left, right] =
        [".pair > :first-child", ".pair > :last-child"].map(|side| page.middle(side));
    assert!(left[0] < right[0] && left[1] == right[1]);
    let marked = page.texts(".pair > :last-child .shared").to_string();
    assert!(
        marked.contains("visited[cell]") && !marked.contains("All my own"),
        "{marked}"
    );
}

#[test]
fn a_students_page_opens_with_the_grade_its_reasons_and_the_next_step() {
    needs!("chromium");
    let site = class();
    let mut page = own_page(&site, "bee", "en");
    page.resize(390);
    assert_eq!(page.texts("h1"), json!(["bee: 60 / 100"]));
    assert_eq!(
        page.texts(".costs li"),
        json!(["1000: 40 points off the grade; Wrong answer, 1 of 3 tests passed"])
    );
    assert!(
        page.texts(".steps li")[0]
            .as_str()
            .unwrap()
            .contains("the sample below")
    );
    assert_eq!(page.texts(".grade tbody tr:last-child"), json!(["Grade60"]));
    assert_eq!(
        page.texts("details.card h2"),
        json!(["Wrong answer", "Accepted*", "Runtime error"])
    );
    assert!(top_of(&mut page, "details.card[open]") < 1000.0);
    assert_eq!(
        page.texts("details.card summary .path"),
        json!([
            "1000.sh · executable",
            "echo.sh · executable",
            "old/1000.sh · executable"
        ])
    );
    page.click(".grade a");
    assert_eq!(page.eval("document.querySelector(':target').open"), true);
    assert_eq!(page.texts(".message code")[0], "3");

    page.eval("navigator.clipboard.writeText = () => Promise.reject(new Error('not allowed'))");
    page.click("[data-action=copy]");
    page.wait_until("document.querySelector('[data-action=copy]').textContent.includes('Ctrl-C')");
    assert_eq!(page.eval("getSelection().toString().trim()"), "1 2");

    let mut page = own_page(&site, "dog", "en");
    assert!(
        page.texts(".steps li")
            .to_string()
            .contains("Send your teacher the program's source file")
    );
}

#[test]
fn a_page_explains_a_languages_allowance_and_lines_up_korean_captions() {
    needs!("chromium", "python3");
    let site = class();
    site.write(
        "problems/1000-sum/explain.sh",
        "#!/bin/sh\necho '가나다라 #'\necho 'abcdefgh #'\n",
    );
    site.write("submissions/eel/1000.py", "print(0)\n");
    let mut page = own_page(&site, "eel", "ko");
    assert_eq!(
        page.texts(".allowance"),
        json!(["문제의 시간 제한은 2 s이고, 느린 언어인 python의 제한은 8 s입니다."])
    );
    let columns = "(() => { const text = document.querySelector('pre:has(.double)').lastChild; \
        return [text.data.indexOf('#'), text.data.lastIndexOf('#')].map((at) => { const range = new Range(); \
        range.setStart(text, at); range.setEnd(text, at + 1); return range.getBoundingClientRect().x }) })()";
    let [first, second]: [f64; 2] = serde_json::from_value(page.eval(columns)).unwrap();
    assert!((first - second).abs() < 0.5, "{first} {second}");
}

#[test]
fn on_a_phone_the_counts_can_be_tapped_and_no_title_is_cut() {
    needs!("chromium");
    let site = class();
    let mut page = report(&site);
    page.resize(390);
    for condition in [
        "[...verdicts.children].every((it) => it.offsetHeight >= 44)",
        "[...document.querySelectorAll('.head > small')].every((it) => it.scrollWidth <= it.clientWidth)",
        "document.documentElement.scrollWidth <= innerWidth",
    ] {
        assert_eq!(page.eval(condition), true, "{condition}");
    }
}
