//! The HTML report in a browser.

use std::net::TcpListener;

use serde_json::json;

use super::browser::Browser;
use super::class::{ALL, FORMULA, MARKUP, hostile};
use crate::needs;

const NAMES: &str = "#grid tbody .head > span:first-child";

#[test]
fn the_page_opens_cells_and_filters_without_a_request_or_a_foreign_script() {
    needs!("chromium");
    let site = hostile();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/a.png", listener.local_addr().unwrap());
    let statement = format!(
        "Add **two** numbers. ![a]({url}) <img src={url}>\n\n<script>ran=1</script>\n\n|a|\n|-:|\n"
    );
    site.write("problems/1000-sum/statement.md", statement);
    site.run(&ALL).exits(1);
    let mut page = Browser::open(&site.root.join("r.html"), &site.top.join("profile"));
    assert_eq!(page.texts(NAMES).as_array().unwrap().len(), 5);

    page.click(".cell[title*='=1+2']");
    assert_eq!(page.texts(".diff mark"), json!(["3", "-1"]));
    page.click("[data-tab=tests]");
    assert_eq!(page.texts(".listing .badge"), json!(["WA", "AC", "WA"]));
    page.click("[data-tab=source]");
    assert!(
        page.texts(".source")[0]
            .as_str()
            .unwrap()
            .contains("echo $((a - b))")
    );
    page.click("[data-tab=statement]");
    assert_eq!(page.texts(".statement strong"), json!(["two"]));
    page.press("Escape", 27);
    assert_eq!(page.eval("document.querySelector('dialog').open"), false);

    page.press("/", 191);
    page.call("Input.insertText", json!({ "text": "onerror" }));
    assert_eq!(page.texts(NAMES), json!([MARKUP]));
    for _ in 0..3 {
        page.press("Tab", 9);
    }
    page.press("ArrowLeft", 37);
    assert_eq!(page.eval("document.activeElement.title"), MARKUP);
    page.press("ArrowRight", 39);
    page.press("Enter", 13);
    assert!(
        page.texts(".diff")[0]
            .as_str()
            .unwrap()
            .contains("</script><script>ran=1</script>")
    );
    page.press("ArrowRight", 39);
    assert_eq!(page.texts("[aria-selected=true]"), json!(["Tests"]));
    page.press("Escape", 27);

    page.eval("filter.value = ''; filter.dispatchEvent(new Event('input')); sort.value = '-1'; sort.dispatchEvent(new Event('change'))");
    assert_eq!(page.texts(NAMES)[0], "개미");
    page.click("#verdicts .WA");
    let failing = page.texts(NAMES);
    assert!(
        failing
            .as_array()
            .is_some_and(|names| names.len() == 3 && names.contains(&json!(FORMULA))),
        "{failing}"
    );

    assert_eq!(page.eval("typeof ran"), "undefined");
    for trouble in ["Runtime.exceptionThrown", "Log.entryAdded"] {
        assert!(page.seen(trouble).is_empty(), "{:?}", page.seen(trouble));
    }
    let requests = page.seen("Network.requestWillBeSent");
    let urls = requests
        .iter()
        .map(|sent| sent["request"]["url"].as_str().unwrap());
    assert_eq!(
        urls.filter(|url| !url.starts_with("data:")).count(),
        1,
        "{requests:?}"
    );
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}
