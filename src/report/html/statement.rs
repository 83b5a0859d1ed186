//! A statement's Markdown as HTML that loads nothing and runs nothing.

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

use crate::base::text::printable;

/// Turns Markdown into HTML. Raw HTML is shown as text, an image as its description, and only a link to the web stays
/// one.
pub fn render(markdown: &str) -> String {
    let markdown = printable(markdown);
    let mut links_kept = Vec::new();
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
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
        Event::Start(Tag::Table(columns)) => Some(Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))),
        _ => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
