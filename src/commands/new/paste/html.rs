//! Turns a saved page, or the HTML inside a README, into the text that copying it would give.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

pub fn is_html(text: &str) -> bool {
    ["</p>", "</pre>", "</table>", "</div>"]
        .iter()
        .any(|tag| text.contains(tag))
}

/// Returns the text of a page. Its preformatted blocks become fenced ones, and its tables rows with tabs.
pub fn to_text(page: &str) -> String {
    static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
        let elements = [
            "script",
            "style",
            "head",
            "nav",
            "footer",
            "button",
            "svg",
            "mjx-container",
        ];
        pattern(&format!(
            "(?is)<!--.*?-->|{}",
            elements
                .map(|name| format!(r"<{name}\b.*?</{name}>"))
                .join("|")
        ))
    });
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<pre\b[^>]*>(.*?)</pre>"));
    static ROW: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<tr\b.*?</tr>"));
    static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\s*(?:\n|<br\s*/?>|</?p>)\s*"));
    let page = UNSEEN.replace_all(page, "");
    let page = ROW.replace_all(&page, |row: &Captures| match row[0].contains("<pre") {
        true => row[0].to_owned(),
        false => GAP.replace_all(&row[0], " ").into_owned(),
    });
    let (mut text, mut at) = (String::new(), 0);
    for block in BLOCK.captures_iter(&page) {
        let whole = block.get(0).map_or(0..0, |whole| whole.range());
        let code = without_tags(&block[1]);
        text += &format!(
            "{}\n````\n{}\n````\n",
            without_tags(&page[at..whole.start]),
            code.trim_matches('\n')
        );
        at = whole.end;
    }
    text + &without_tags(&page[at..])
}

fn without_tags(html: &str) -> String {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)<(/?)([a-z][a-z0-9]*)(?:\s[^<>]*)?/?>|<!doctype[^>]*>"));
    let text = TAG.replace_all(html, |tag: &Captures| {
        let (is_end, name) = (
            tag.get(1).is_some_and(|slash| !slash.is_empty()),
            tag.get(2).map_or("", |it| it.as_str()),
        );
        match (name.to_lowercase().as_str(), is_end) {
            ("br", _)
            | (
                "p" | "div" | "li" | "tr" | "table" | "section" | "h1" | "h2" | "h3" | "h4" | "h5"
                | "h6",
                true,
            ) => "\n",
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", false) => "\n## ",
            ("td" | "th", true) => "\t",
            ("li", false) => "- ",
            ("sup", false) => "^",
            ("sub", false) => "_",
            ("q", _) => "\"",
            _ => "",
        }
    });
    html_escape::decode_html_entities(&text).into_owned()
}
