//! Finding one's way in the page: its address, its filter, its names and its sheet.

use serde_json::json;

use super::browser::Browser;
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};

const NAMES: &str = "#grid tbody .head > span:first-child";
const IS_OPEN: &str = "document.querySelector('dialog').open";
const WHOSE: &str = "#sheet header b";

fn class() -> Site {
    let site = Site::with_sum();
    for (member, program) in [("ant", SUM), ("bee", DIFFERENCE), ("cat", DIFFERENCE)] {
        site.write(&format!("submissions/{member}/1000.sh"), program);
    }
    site
}

fn filter(page: &mut Browser, text: &str) {
    page.eval("filter.blur(); filter.focus(); filter.select()");
    page.call("Input.insertText", json!({ "text": text }));
}

#[test]
fn the_address_holds_the_view_through_back_forward_and_a_reload() {
    needs!("chromium");
    let site = class();
    let mut page = Browser::on_report(&site, &[]);
    filter(&mut page, "b");
    page.call("Input.insertText", json!({ "text": "ee" }));
    page.click(".cell");
    page.click("[data-tab=source]");
    page.eval("window.isOld = true; location.reload()");
    std::thread::sleep(std::time::Duration::from_millis(300));
    page.wait_until("!window.isOld && document.readyState == 'complete'");
    assert_eq!(
        [page.texts(WHOSE), page.texts("[aria-selected=true]")],
        [json!(["bee"]), json!(["Source"])]
    );
    for (step, state, names) in [
        ("back", "false bee", 1),
        ("back", "false ", 3),
        ("forward", "false bee", 1),
        ("forward", "true bee", 1),
    ] {
        page.eval(&format!("history.{step}()"));
        page.wait_until(&format!("`${{{IS_OPEN}}} ${{filter.value}}` == '{state}'"));
        assert_eq!(page.texts(NAMES).as_array().unwrap().len(), names);
    }
    page.press("Escape", 27);
    page.wait_until("location.hash == '#filter=bee'");
    page.eval("location.hash = encodeURIComponent('submissions/cat/1000.sh')");
    page.wait_until(IS_OPEN);
    assert_eq!(page.texts(WHOSE), json!(["cat"]));
}

#[test]
fn the_filter_finds_what_was_meant() {
    needs!("chromium", "g++", "javac", "node");
    let site = class();
    site.write("banrye.toml", "members = ['idle']");
    site.write("problems/1000-sum/problem.toml", "title = 'Escape'");
    site.write(
        "submissions/dog/1000.sh",
        "#!/bin/sh\nread a b\necho \" $((a + b))\"\n",
    );
    site.write("submissions/eel/1000.cpp", "int main() { return 1; }");
    site.write(
        "submissions/fox/1000.java",
        "class Main { public static void main(String[] a) { x } }",
    );
    site.write("submissions/gnu/1000.js", "console.log(1); process.exit(1)");
    let mut page = Browser::on_report(&site, &[]);
    for (typed, expected) in [
        ("PE", "dog"),
        ("java", "fox"),
        ("c++", "eel"),
        ("wrong answer", "bee cat"),
        ("틀렸습니다", "bee cat"),
        ("runtime error js", "gnu"),
        ("wa cat", "cat"),
        ("failed", "bee cat dog eel fox gnu"),
        ("missing", "idle"),
        ("esc an", "ant"),
    ] {
        filter(&mut page, typed);
        assert_eq!(
            page.texts(NAMES),
            json!(Vec::from_iter(expected.split(' '))),
            "{typed}"
        );
    }
    filter(&mut page, " ");
    page.click("#verdicts .failed");
    assert_eq!(page.texts(NAMES).as_array().unwrap().len(), 6);
}

#[test]
fn no_name_is_cut_on_a_desktop_or_a_phone() {
    needs!("chromium");
    let site = Site::with_sum();
    for member in [
        "2026123401 김민수",
        "2026123402 김민지",
        "averyveryverylongnamethatdiffersonlyatitsend",
    ] {
        site.write(&format!("submissions/{member}/1000.sh"), SUM);
    }
    let mut page = Browser::on_report(&site, &[]);
    let cut = "[...document.querySelectorAll('.head > span:first-child')].filter((it) => it.scrollWidth > it.clientWidth + 1 \
        || it.getBoundingClientRect().right > it.closest('th').getBoundingClientRect().right).length";
    for width in [1280, 390, 1280, 390] {
        page.resize(width);
        assert_eq!(
            [
                page.eval(cut),
                page.eval("document.documentElement.scrollWidth > innerWidth")
            ],
            [json!(0), json!(false)]
        );
        if width == 390 {
            page.click("#swap");
        }
    }
}

#[test]
fn the_sheet_stays_through_a_drag_or_a_double_click_and_leads_on_and_back() {
    needs!("chromium");
    let site = class();
    let mut page = Browser::on_report(&site, &[]);
    page.resize(1400);
    let (cell, outside) = (page.middle(".cell[title*=bee]"), [10.0, 10.0]);
    let cell = [450.0, cell[1]];
    (1..=2).for_each(|count| page.drag(cell, cell, count));
    assert_eq!(
        (page.eval(IS_OPEN), page.texts(WHOSE)),
        (json!(true), json!(["bee"]))
    );
    let inside = page.middle(".message");
    page.drag(inside, outside, 1);
    assert_eq!(page.eval(IS_OPEN), true);
    for (action, member) in [("next", "cat"), ("previous", "bee"), ("previous", "ant")] {
        page.click(&format!("[data-action={action}]"));
        assert_eq!(page.texts(WHOSE), json!([member]));
    }
    page.drag(outside, outside, 1);
    assert_eq!(page.eval(IS_OPEN), false);

    page.click("thead .head");
    page.click(".listing td button");
    page.click("[data-action=next]");
    assert_eq!(page.texts("#sheet h2"), json!(["Wrong answer"]));
    page.click("[data-action=back]");
    assert_eq!(
        page.texts(".listing td button").as_array().unwrap().len(),
        3
    );
}
