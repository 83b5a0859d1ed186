//! Writes the pages that have no script: a term's table, and the pages of a hand-out.

use askama::Template;
use html_escape::encode_text;

use super::style::{STYLE, nonce_for};
use crate::gradebook::CourseTerm;
use crate::report::escape::harmless_markup;
use crate::report::term;
use crate::report::translate::locale;
use crate::text::one_line;

#[derive(Template)]
#[template(path = "plain.html")]
struct PlainPage<'a> {
    language: &'static str,
    nonce: String,
    title: &'a str,
    headline: &'a str,
    body: &'a str,
    style: &'static str,
}

/// Returns a whole page around some HTML.
pub fn page(title: &str, headline: &str, body: &str) -> String {
    let page = PlainPage {
        language: locale().code(),
        nonce: nonce_for(&[title, headline, body].concat()),
        title: &one_line(title),
        headline: &one_line(headline),
        body,
        style: STYLE,
    };
    harmless_markup(&page.render().expect("the template only prints")) + "\n"
}

/// Returns a sentence as HTML, with what stands between backticks as code.
pub fn sentence(text: &str) -> String {
    let pieces: Vec<_> = text.split('`').map(encode_text).collect();
    let mut html = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted && index + 1 < pieces.len() {
            html += &format!("<code>{piece}</code>");
        } else {
            html += if is_quoted { "`" } else { "" };
            html += piece;
        }
    }
    html
}

pub fn paragraphs(sentences: &[String]) -> String {
    let paragraph = |text: &String| format!("<p>{}</p>\n", sentence(&one_line(text)));
    sentences.iter().map(paragraph).collect()
}

pub fn term_page(course_term: &CourseTerm) -> String {
    let cells = |tag: &str, texts: &[String]| -> String {
        let cell = |text: &String| format!("<{tag}>{}</{tag}>", encode_text(&one_line(text)));
        texts.iter().map(cell).collect()
    };

    let headings = cells("th", &term::headings(course_term));
    let mut rows = String::new();
    for grade in &course_term.grades {
        let mut texts = term::cells(course_term, grade);
        texts.push(term::remark(course_term, grade));
        let class = if grade.total.is_some() { "" } else { "JE" };
        rows += &format!("<tr class=\"{class}\">{}</tr>\n", cells("td", &texts));
    }
    let notes = paragraphs(&term::notes(course_term));
    let body = format!(
        "{notes}<div class=\"card\"><table class=\"listing term\">\n\
        <thead><tr>{headings}<th></th></tr></thead>\n<tbody>\n{rows}</tbody></table></div>"
    );
    page(&term::title(), &term::headline(course_term), &body)
}

#[test]
fn backticks_become_code_and_everything_stays_text() {
    assert_eq!(
        sentence("a `<b>` & `c"),
        "a <code>&lt;b&gt;</code> &amp; `c"
    );
}
