//! Turns a saved page, or the HTML inside a README, into the text that copying it would give.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::fences::FENCE;

/// A text that has one of these is taken to be HTML.
const COMMON_END_TAGS: [&str; 4] = ["</p>", "</pre>", "</table>", "</div>"];

/// The content of these elements is no part of a statement.
const DROPPED_ELEMENTS: [&str; 8] = [
    "script",
    "style",
    "head",
    "nav",
    "footer",
    "button",
    "svg",
    "mjx-container",
];

/// Matches a comment, or one of the dropped elements with its content.
static DROPPED: LazyLock<Regex> = LazyLock::new(|| {
    let elements = DROPPED_ELEMENTS.map(|name| format!(r"<{name}\b.*?</{name}>"));
    pattern(&format!("(?is)<!--.*?-->|{}", elements.join("|")))
});

static PREFORMATTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<pre\b[^>]*>(.*?)</pre>"));
static TABLE_ROW: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<tr\b.*?</tr>"));
static LINE_BREAK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\s*(?:\n|<br\s*/?>|</?p>)\s*"));

/// Group 1 is the tag's name. A doctype has none.
static TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)</?([a-z][a-z0-9]*)(?:\s[^<>]*)?/?>|<!doctype[^>]*>"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

pub fn is_html(text: &str) -> bool {
    COMMON_END_TAGS.iter().any(|tag| text.contains(tag))
}

/// Returns the text of a page. Its preformatted blocks become fenced ones, and each row of a table
/// becomes a line with tabs between its cells.
pub fn to_text(page: &str) -> String {
    let page = DROPPED.replace_all(page, "");
    let page = TABLE_ROW.replace_all(&page, row_on_one_line);

    let mut text = String::new();
    let mut position = 0;
    for block in PREFORMATTED.captures_iter(&page) {
        let whole = block.get(0).expect("group 0 is the whole match");
        text += &without_tags(&page[position..whole.start()]);

        let code = without_tags(&block[1]);
        text += &format!("\n{FENCE}\n{}\n{FENCE}\n", code.trim_matches('\n'));
        position = whole.end();
    }
    text += &without_tags(&page[position..]);
    text
}

/// Joins the lines of a table's row, unless it holds a preformatted block.
fn row_on_one_line(row: &Captures) -> String {
    let row = &row[0];
    if row.contains("<pre") {
        row.to_owned()
    } else {
        LINE_BREAK.replace_all(row, " ").into_owned()
    }
}

fn without_tags(html: &str) -> String {
    let text = TAG.replace_all(html, text_for_tag);
    html_escape::decode_html_entities(&text).into_owned()
}

fn text_for_tag(tag: &Captures) -> &'static str {
    let name = tag.get(1).map_or("", |name| name.as_str()).to_lowercase();
    if tag[0].starts_with("</") {
        text_for_end_tag(&name)
    } else {
        text_for_start_tag(&name)
    }
}

fn text_for_start_tag(name: &str) -> &'static str {
    match name {
        "br" => "\n",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "\n## ",
        "li" => "- ",
        "sup" => "^",
        "sub" => "_",
        "q" => "\"",
        _ => "",
    }
}

fn text_for_end_tag(name: &str) -> &'static str {
    match name {
        "br" | "p" | "div" | "li" | "tr" | "table" | "section" => "\n",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "\n",
        "td" | "th" => "\t",
        "q" => "\"",
        _ => "",
    }
}
