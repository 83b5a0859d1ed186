//! Reads the values in a row of examples, however their quotes are spelled.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::value::RawValue;

/// The characters that may stand between cells. If a header has both, the first one counts.
pub const CELL_SEPARATORS: [char; 2] = ['|', '\t'];

/// Matches what may have to be respelled for JSON. Groups 1 and 2 are the content of a string.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    let alternatives = [
        // A JSON string is matched only so that nothing inside it is changed.
        r#""(?:[^"\\]|\\.)*""#,
        r#"[“”]([^“”"]*)[“”]"#,
        r#"['‘’]([^'‘’"]*)['‘’]"#,
        r"\b(?:True|False)\b",
        // Markdown may have a backslash before a bracket.
        r"\\[\[\]]",
    ];
    Regex::new(&alternatives.join("|")).expect("valid")
});

/// Returns a text with its strings and booleans as JSON spells them.
pub fn respelled(text: &str) -> String {
    LITERAL.replace_all(text, literal_as_json).into_owned()
}

/// Returns a cell as JSON, if all of it is one value.
pub fn value_of(cell: &str) -> Option<String> {
    let mut values = values_of(cell).ok()?;
    let value = values.pop()?;
    values.is_empty().then_some(value)
}

/// Returns a row's values as JSON. The error is the text of the first cell that is not a value.
pub fn values_of(row: &str) -> Result<Vec<String>, String> {
    let row = respelled(row);

    let mut values = Vec::new();
    let mut rest: &str = &row;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "|`".contains(c));
        if rest.is_empty() {
            return Ok(values);
        }

        let Some(value) = first_value(rest) else {
            let cell = rest.split(CELL_SEPARATORS).next().unwrap_or(rest);
            return Err(cell.trim().to_owned());
        };
        values.push(value.to_owned());
        rest = &rest[value.len()..];
    }
}

/// Returns the JSON value that a text starts with.
pub fn first_value(text: &str) -> Option<&str> {
    // A number or a word ends at the cell's border, which JSON does not know.
    let has_own_end = text.starts_with(['[', '"', '{']);
    let json = if has_own_end {
        text
    } else {
        text.split(['|', '`', ',']).next().unwrap_or(text)
    };

    let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    let value = values.next()?.ok()?;
    Some(value.get())
}

/// Respells the quotes and the words of Python, Markdown or a word processor as JSON has them.
fn literal_as_json(literal: &Captures) -> String {
    if let Some(content) = literal.get(1).or(literal.get(2)) {
        return format!("\"{}\"", content.as_str());
    }

    let text = &literal[0];
    if text.starts_with('"') {
        text.to_owned()
    } else {
        text.trim_start_matches('\\').to_lowercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_same_values_however_its_cells_are_kept_apart() {
        for row in [
            "[1, 2]\t\"a | b\"\ttrue",
            "| `[1, 2]` | “a | b” |True|",
            "\\[1, 2\\]  'a | b' true",
        ] {
            assert_eq!(
                values_of(row).unwrap(),
                ["[1, 2]", "\"a | b\"", "true"],
                "{row}"
            );
        }
        assert_eq!(
            values_of("1\t[leo, kiki]\t2"),
            Err("[leo, kiki]".to_owned())
        );
    }
}
