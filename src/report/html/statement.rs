//! Turns a statement's Markdown into HTML that loads nothing and runs nothing.

use std::sync::LazyLock;
use std::time::Duration;

use html_escape::encode_text;
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};
use regex_lite::{Captures, Regex};

use super::tex;
use crate::course::formats::latex_of;
use crate::gradebook::{Excerpt, ProblemInfo};
use crate::report::phrases;
use crate::report::translate::{locale, tr};
use crate::text::printable;
use crate::text::units::{KIB, show_size, show_time};

/// Returns a problem's limits, statement and samples, or nothing if it has no statement.
pub fn to_html(problem: &ProblemInfo) -> String {
    with_images(problem, &[])
}

/// Returns a statement as Markdown without its author's comments, which may hint at the solution.
pub fn as_markdown(statement: &str) -> String {
    static COMMENT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?s)<!--.*?-->").expect("valid"));
    if let Some(latex) = latex_of(statement) {
        return tex::to_markdown(latex);
    }

    // One inside code is a part of that code.
    let mut code_spans = Vec::new();
    for (event, span) in Parser::new(statement).into_offset_iter() {
        if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) {
            code_spans.push(span);
        }
    }
    let kept = |found: &Captures| {
        let start = found.get(0).map_or(0, |comment| comment.start());
        let is_code = code_spans.iter().any(|span| span.contains(&start));
        if is_code {
            found[0].to_owned()
        } else {
            String::new()
        }
    };
    COMMENT.replace_all(statement, kept).into_owned()
}

/// Returns the address of each image in a statement.
pub fn image_paths(markdown: &str) -> Vec<String> {
    let mut addresses = Vec::new();
    for event in Parser::new(markdown) {
        if let Event::Start(Tag::Image { dest_url, .. }) = event {
            addresses.push(dest_url.into_string());
        }
    }
    addresses
}

/// Returns the same as [`to_html`], for a page that has the `images` of these addresses beside it.
pub fn with_images(problem: &ProblemInfo, images: &[String]) -> String {
    let Some(statement) = problem.statements.get(locale()) else {
        return String::new();
    };

    let mut html = format!("<p class=\"limits\">{}</p>\n", limits(problem).join(" · "));
    html += &render(&as_markdown(statement), images);
    for (number, sample) in (1..).zip(&problem.samples) {
        let [input_title, answer_title] = phrases::sample_titles(number);
        let input = sample_part(&input_title, &sample.input);
        let answer = sample_part(&answer_title, &sample.answer);
        html += &format!("<div class=\"sample\">{input}{answer}</div>\n");
    }
    html
}

fn limits(problem: &ProblemInfo) -> Vec<String> {
    let mut limits = Vec::new();
    if let Some(milliseconds) = problem.time_limit_ms {
        let time = show_time(Duration::from_millis(milliseconds));
        limits.push(tr!("Time limit {time}", "시간 제한 {time}"));
    }
    if let Some(kib) = problem.memory_limit_kib {
        let memory = show_size(kib.saturating_mul(KIB));
        limits.push(tr!("Memory limit {memory}", "메모리 제한 {memory}"));
    }
    limits
}

fn sample_part(title: &str, excerpt: &Excerpt) -> String {
    let extent = phrases::extent(excerpt).unwrap_or_default();
    let text = printable(&excerpt.text);
    let text = encode_text(&text);
    format!("<div><h3>{title}<small>{extent}</small></h3><pre>\n{text}</pre></div>")
}

fn render(markdown: &str, images: &[String]) -> String {
    // Judges' pages also mark their formulas as `\(x\)` and `$$$x$$$`. Both become `$x$`.
    static FORMULA: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\( *(.+?) *\\\)|\$\$\$ *(.+?) *\$\$\$").expect("valid"));
    let markdown = printable(&FORMULA.replace_all(markdown, "$$${1}${2}$$"));

    let parser = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH);
    let mut open_links = Vec::new();
    let events = parser.filter_map(|event| sanitize(event, images, &mut open_links));
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Returns what to render in place of an event. Raw HTML is shown as text, and an image that is not
/// among the `images` as its description. Only links to the web stay links. `open_links` says which
/// of the open links and images are kept.
fn sanitize<'a>(
    event: Event<'a>,
    images: &[String],
    open_links: &mut Vec<bool>,
) -> Option<Event<'a>> {
    match event {
        Event::InlineMath(tex) | Event::DisplayMath(tex) => {
            let html = format!("<span class=\"math\">{}</span>", tex::formula(&tex));
            Some(Event::InlineHtml(html.into()))
        }
        Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { ref dest_url, .. }) => {
            let is_there = images.iter().any(|image| **image == **dest_url);
            open_links.push(is_there);
            Some(if is_there {
                event
            } else {
                Event::Text("[".into())
            })
        }
        Event::End(TagEnd::Image) => {
            let is_there = open_links.pop()?;
            Some(if is_there {
                event
            } else {
                Event::Text("]".into())
            })
        }
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            let is_web = dest_url.starts_with("https://") || dest_url.starts_with("http://");
            open_links.push(is_web);
            is_web.then_some(event)
        }
        Event::End(TagEnd::Link) => {
            let is_web = open_links.pop()?;
            is_web.then_some(event)
        }
        // Alignment would be a `style` attribute, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => {
            let unaligned = vec![Alignment::None; columns.len()];
            Some(Event::Start(Tag::Table(unaligned)))
        }
        _ => Some(event),
    }
}
