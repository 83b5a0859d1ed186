//! Splits a statement's lines into sentences, and spells their symbols in one way.

use regex_lite::Captures;

use super::patterns::regex;
use crate::text::is_hangul;

const SPELLINGS: [(&str, &str); 12] = [
    ("＜", "<"),
    ("≤", "<="),
    ("≦", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("−", "-"),
    ("“", "\""),
    ("”", "\""),
    ("‘", "'"),
    ("’", "'"),
    ("`", ""),
];

pub fn of(lines: &[String]) -> Vec<String> {
    let mut sentences = Vec::new();
    for line in lines {
        let line = regex!(r"^(?:[-*•·] +)+").replace(line.trim(), "");
        let marked = regex!(r"([다요]\.)\s*|([a-z\])]\.) +([A-Z])").replace_all(&line, "$1$2\n$3");
        for sentence in marked.lines() {
            sentences.extend(with_asides_apart(&cleaned(sentence)));
        }
    }
    sentences.retain(|sentence| sentence.contains(char::is_alphanumeric));
    sentences
}

pub fn cleaned(sentence: &str) -> String {
    let mut text = sentence.replace("**", "");
    for (symbol, spelling) in SPELLINGS {
        text = text.replace(symbol, spelling);
    }
    let without_commas = |number: &Captures| number[0].replace(',', "");
    let text = regex!(r"\b\d{1,3}(?:,\d{3})+\b").replace_all(&text, without_commas);
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").trim_end_matches('.').trim().to_owned()
}

/// Makes a sentence of its own of each formula that a Korean sentence has in brackets.
fn with_asides_apart(sentence: &str) -> Vec<String> {
    if !sentence.contains(is_hangul) {
        return vec![sentence.to_owned()];
    }
    let aside = regex!(r"\((?:단, )?([^()]*(?:<|!=)[^()]*)\)");
    let mut sentences = vec![aside.replace_all(sentence, "").trim().to_owned()];
    sentences.extend(
        aside
            .captures_iter(sentence)
            .map(|found| cleaned(&found[1])),
    );
    sentences
}
