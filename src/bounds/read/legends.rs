//! Reads a list that spells out a sentence's choices, one on each line, as in `S : 시작 지점`.

use super::patterns::regex;

/// A letter of a legend, and the words that the statement calls it by.
pub struct LegendEntry {
    pub key: String,
    pub meaning: String,
}

/// Puts the choices of each legend into the sentence that announces it, and takes their lines out.
pub fn join(sentences: &mut Vec<String>) -> Vec<LegendEntry> {
    let mut all = Vec::new();
    let mut index = 0;
    while index < sentences.len() {
        if let Some((sentence, entries)) = legend_at(&sentences[index..]) {
            sentences.splice(index..=index + entries.len(), [sentence]);
            all.extend(entries);
        }
        index += 1;
    }
    all
}

/// Returns the first sentence with its choices, if as many entries follow as it announces.
fn legend_at(sentences: &[String]) -> Option<(String, Vec<LegendEntry>)> {
    let announcement = regex!(
        r"^(.+[은는]) 다음 (\d\d?)(?:개의|가지) 문자[들열]?로만? 이루어져 ",
        r"있(?:습니다|으며,? 각각의 의미는 다음과 같습니다)$",
    );
    let found = announcement.captures(sentences.first()?)?;
    let count: usize = found[2].parse().ok()?;

    let mut entries = Vec::new();
    for line in sentences.get(1..=count)? {
        let entry = regex!(r#"^["']?([^\s"']+)["']? ?: ([가-힣 ]+)$"#).captures(line)?;
        entries.push(LegendEntry {
            key: format!("\"{}\"", &entry[1]),
            meaning: entry[2].to_owned(),
        });
    }
    let keys: Vec<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
    let sentence = format!("{} {}로만 이루어져 있습니다", &found[1], keys.join(", "));
    Some((sentence, entries))
}
