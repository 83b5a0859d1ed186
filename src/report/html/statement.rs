//! A statement's Markdown as HTML that loads nothing and runs nothing.

use std::sync::LazyLock;
use std::time::Duration;

use html_escape::encode_text;
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

use super::tex;
use crate::course::formats::latex_of;
use crate::gradebook::{Excerpt, ProblemInfo};
use crate::report::facts;
use crate::report::translate::{locale, tr};
use crate::text::printable;
use crate::text::units::{KIB, show_size, show_time};

/// Returns a problem's limits, statement and samples, or nothing if it has no statement.
pub fn whole(problem: &ProblemInfo) -> String {
    let Some(statement) = problem.statements.get(locale()) else {
        return String::new();
    };
    let time = problem
        .time_limit_ms
        .map(|limit| show_time(Duration::from_millis(limit)));
    let memory = problem
        .memory_limit_kib
        .map(|limit| show_size(limit.saturating_mul(KIB)));
    let limits = [
        time.map(|time| tr!("Time limit {time}", "시간 제한 {time}")),
        memory.map(|memory| tr!("Memory limit {memory}", "메모리 제한 {memory}")),
    ];
    let mut html = format!(
        "<p class=\"limits\">{}</p>\n",
        Vec::from_iter(limits.into_iter().flatten()).join(" · ")
    );
    html += &render(&latex_of(statement).map_or_else(|| statement.clone(), tex::as_markdown));
    let quote = |title: String, excerpt: &Excerpt| {
        let (extent, text) = (
            facts::extent(excerpt).unwrap_or_default(),
            printable(&excerpt.text),
        );
        format!(
            "<div><h3>{title}<small>{extent}</small></h3><pre>\n{}</pre></div>",
            encode_text(&text)
        )
    };
    for (number, sample) in (1..).zip(&problem.samples) {
        let [input_title, answer_title] = facts::sample_titles(number);
        let input = quote(input_title, &sample.input);
        let answer = quote(answer_title, &sample.answer);
        html += &format!("<div class=\"sample\">{input}{answer}</div>\n");
    }
    html
}

/// Turns Markdown into HTML. Raw HTML is shown as text, an image as its description, and only a link to the web stays
/// one.
fn render(markdown: &str) -> String {
    // Judges' pages mark their formulas in these ways too.
    static FORMULA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\( *(.+?) *\\\)|\$\$\$ *(.+?) *\$\$\$").expect("valid"));
    let markdown = printable(&FORMULA.replace_all(markdown, "$$${1}${2}$$"));
    let mut links_kept = Vec::new();
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH)
        .filter_map(|event| match event {
            Event::InlineMath(tex) | Event::DisplayMath(tex) => Some(Event::InlineHtml(
                format!("<span class=\"math\">{}</span>", tex::formula(&tex)).into(),
            )),
            Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
            Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) => Some(Event::Text("[".into())),
            Event::End(TagEnd::Image) => Some(Event::Text("]".into())),
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                let is_web = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                links_kept.push(is_web);
                is_web.then_some(event)
            }
            Event::End(TagEnd::Link) => links_kept.pop()?.then_some(event),
            // Alignment would be a `style` attribute, which the page's policy forbids.
            Event::Start(Tag::Table(columns)) => Some(Event::Start(Tag::Table(vec![
                    Alignment::None;
                    columns.len()
                ]))),
            _ => Some(event),
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
