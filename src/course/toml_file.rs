//! Reads a settings file that a person typed, and reports all of its mistakes in one pass.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message::Message;
use crate::text::{names, units};
use crate::{message, text};

const MAX_FAULTS: usize = 10;
const MAX_QUOTED_WIDTH: usize = 80;
const MAX_COUNT: u64 = 100_000;
const MAX_NUMBER: f64 = 1e6;

struct Document<'a> {
    path: &'a Path,
    source: &'a str,
    faults: RefCell<Diagnostics>,
}

/// One table of a file. A key that is never asked for is reported as unknown.
pub struct Table<'a> {
    document: &'a Document<'a>,
    entries: &'a DeTable<'a>,
    /// Where the table starts in the file.
    offset: usize,
    known_keys: Vec<&'static str>,
}

/// Returns what `read_top` makes of the file's top table, and the mistakes that were found
/// meanwhile. A value with a mistake reads as missing.
pub fn read<T>(
    path: &Path,
    content: &Blob,
    read_top: impl FnOnce(&mut Table) -> T,
) -> (T, Diagnostics) {
    let mut faults = Vec::new();
    let source = text_file::read(content).unwrap_or_else(|error| {
        faults.push(Diagnostic::unreadable(path, error));
        String::new()
    });
    let source = with_plain_spaces(&source);
    let document = Document {
        path,
        source: &source,
        faults: RefCell::new(faults),
    };

    let (top, errors) = DeTable::parse_recoverable(&source);
    for error in errors {
        let offset = error.span().map_or(0, |span| span.start);
        let why = syntax_error(error.message(), document.line_at(offset));
        document.report(offset, why);
    }

    let value = document.read_table(top.get_ref(), 0, read_top);
    let mut faults = document.faults.take();
    faults.sort_by_key(|fault| fault.line);
    (value, faults)
}

/// Returns a file's keys and values, by which two files can be compared whatever their comments.
pub fn values(content: &Blob) -> Option<toml::Table> {
    with_plain_spaces(&text_file::read(content).ok()?)
        .parse()
        .ok()
}

/// A Korean keyboard or a web page leaves spaces that TOML does not take for spaces.
fn with_plain_spaces(source: &str) -> String {
    source.replace(['\u{a0}', '\u{3000}'], " ")
}

fn syntax_error(cause: &str, line: &str) -> Message {
    let cause = cause.trim();
    let quoted = text::clip(line.trim(), 1, MAX_QUOTED_WIDTH);
    if line.contains(['“', '”', '‘', '’']) {
        message::curly_quotes(cause, quoted)
    } else if line.contains('\\') {
        message::backslash(cause, quoted)
    } else {
        message::bad_toml(cause, quoted)
    }
}

impl Document<'_> {
    fn line_number_at(&self, offset: usize) -> usize {
        let before = self.source.bytes().take(offset);
        before.filter(|&byte| byte == b'\n').count() + 1
    }

    fn line_at(&self, offset: usize) -> &str {
        let index = self.line_number_at(offset) - 1;
        self.source.split('\n').nth(index).unwrap_or_default()
    }

    /// Records a mistake, unless its line has one already.
    fn report(&self, offset: usize, why: Message) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() >= MAX_FAULTS {
            return;
        }
        let line = Some(self.line_number_at(offset));
        if faults.iter().all(|fault| fault.line != line) {
            faults.push(Diagnostic::new(self.path, why).at_line(line));
        }
    }

    /// Calls `read` with a table, and then reports the keys that it did not ask for.
    fn read_table<T>(
        &self,
        entries: &DeTable,
        offset: usize,
        read: impl FnOnce(&mut Table) -> T,
    ) -> T {
        let mut table = Table {
            document: self,
            entries,
            offset,
            known_keys: Vec::new(),
        };
        let value = read(&mut table);

        let known = &table.known_keys;
        let unknown_keys = entries
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()));
        for key in unknown_keys.take(MAX_FAULTS) {
            let name: &str = key.get_ref();
            let nearest = names::nearest(name, known.iter().copied()).unwrap_or_default();
            let why = message::unknown_key(name, nearest, known.join(", "));
            self.report(key.span().start, why);
        }
        value
    }
}

impl<'a> Table<'a> {
    /// Returns a key's value as `parse` reads it.
    pub fn get_with<T>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&'a DeValue) -> Result<T, Message>,
    ) -> Option<T> {
        self.known_keys.push(key);
        let value = self.entries.get(key)?;
        match parse(value.get_ref()) {
            Ok(parsed) => Some(parsed),
            Err(why) => {
                self.document.report(value.span().start, why);
                None
            }
        }
    }

    /// Returns a key's value, which may be typed with or without quotes.
    pub fn get<T: FromSetting>(&mut self, key: &'static str) -> Option<T> {
        self.get_with(key, |value| T::parse(&scalar(value)?))
    }

    /// Returns the value of a key that must be there.
    pub fn require<T: FromSetting>(&mut self, key: &'static str) -> Option<T> {
        if !self.has(key) {
            self.report(message::missing_key(key));
        }
        self.get(key)
    }

    /// Returns a list of texts. A single one may stand without brackets.
    pub fn list(&mut self, key: &'static str) -> Option<Vec<String>> {
        self.get_with(key, list)
    }

    /// Returns the choice that a key names, in any letter case.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&'static str, T)],
    ) -> Option<T> {
        self.get_with(key, |value| {
            let typed = scalar(value)?.to_lowercase();
            match choices.iter().find(|(name, _)| *name == typed) {
                Some((_, choice)) => Ok(*choice),
                None => Err(unknown_value(&typed, choices.iter().map(|(name, _)| *name))),
            }
        })
    }

    /// Returns what `read` makes of each `[[key]]` table.
    pub fn tables<T>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&mut Table) -> T,
    ) -> Vec<T> {
        let document = self.document;
        let not_tables = || message::not_tables(key);
        let values = self.get_with(key, |value| {
            let mut values = Vec::new();
            for item in value.as_array().ok_or_else(not_tables)?.iter() {
                let entries = item.get_ref().as_table().ok_or_else(not_tables)?;
                values.push(document.read_table(entries, item.span().start, &mut read));
            }
            Ok(values)
        });
        values.unwrap_or_default()
    }

    /// Reads a list whose items are texts or tables. A single one may stand without brackets.
    pub fn texts_or_tables<T>(
        &mut self,
        key: &'static str,
        read_text: impl Fn(String) -> Result<T, Message>,
        read_table: impl Fn(&mut Table) -> T,
    ) -> Vec<T> {
        let document = self.document;
        let read_item = |value: &DeValue, offset| match value.as_table() {
            Some(entries) => Ok(document.read_table(entries, offset, &read_table)),
            None => read_text(scalar(value)?),
        };

        let offset = self.entries.get(key).map_or(0, |value| value.span().start);
        let values = self.get_with(key, |value| match value.as_array() {
            Some(items) => items
                .iter()
                .map(|item| read_item(item.get_ref(), item.span().start))
                .collect(),
            None => Ok(vec![read_item(value, offset)?]),
        });
        values.unwrap_or_default()
    }

    /// Calls `read` with the name of each `[key.NAME]` table and that table, in the file's order.
    pub fn named_tables(&mut self, key: &'static str, mut read: impl FnMut(&str, &mut Table)) {
        let document = self.document;
        let not_tables = || message::not_named_tables(key);
        self.get_with(key, |value| {
            for (name, table) in in_file_order(value.as_table().ok_or_else(not_tables)?) {
                let entries = table.get_ref().as_table().ok_or_else(not_tables)?;
                document.read_table(entries, name.span().start, |table| {
                    read(name.get_ref(), table);
                });
            }
            Ok(())
        });
    }

    /// Returns the line on which the table starts.
    pub fn line(&self) -> usize {
        self.document.line_number_at(self.offset)
    }

    /// Returns whether a key's value is this word, in any letter case.
    pub fn has_word(&mut self, key: &'static str, word: &str) -> bool {
        self.has_text(key)
            && self
                .get_with(key, scalar)
                .is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// Returns whether a key's value is a single text.
    pub fn has_text(&self, key: &str) -> bool {
        self.entries
            .get(key)
            .is_some_and(|value| value.get_ref().is_str())
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// Records a mistake on a line of the file, which need not be this table's.
    pub fn report_at(&self, line: usize, why: Message) {
        let lines = self.document.source.split_inclusive('\n');
        let offset = lines.take(line - 1).map(str::len).sum();
        self.document.report(offset, why);
    }

    /// Records a mistake in the table as a whole.
    pub fn report(&self, why: Message) {
        self.document.report(self.offset, why);
    }
}

/// Returns the keys and values of a table in the order in which they were typed.
pub fn in_file_order<'t, 'a>(
    table: &'t DeTable<'a>,
) -> Vec<(&'t Spanned<DeString<'a>>, &'t Spanned<DeValue<'a>>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

pub fn unknown_value<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Message {
    let known: Vec<_> = known.collect();
    let nearest = names::nearest(typed, known.iter().copied()).unwrap_or_default();
    message::unknown_value(typed, nearest, known.join(", "))
}

/// Returns a single value as text, whether it was typed as a string, a number or a boolean.
pub fn scalar(value: &DeValue) -> Result<String, Message> {
    Ok(match value {
        DeValue::String(text) => names::nfc(text.trim()),
        DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix()) {
            Ok(decimal) => decimal.to_string(),
            Err(_) => number.as_str().to_owned(),
        },
        DeValue::Float(number) => match number.as_str().parse::<f64>() {
            Ok(decimal) => decimal.to_string(),
            Err(_) => number.as_str().to_owned(),
        },
        DeValue::Boolean(truth) => truth.to_string(),
        other => return Err(message::not_one_value(other.type_str())),
    })
}

pub fn list(value: &DeValue) -> Result<Vec<String>, Message> {
    match value {
        DeValue::Array(items) => items.iter().map(|item| scalar(item.get_ref())).collect(),
        single => Ok(vec![scalar(single)?]),
    }
}

/// A type that can be parsed from the text of a setting.
pub trait FromSetting: Sized {
    fn parse(text: &str) -> Result<Self, Message>;
}

impl FromSetting for String {
    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.to_owned())
    }
}

impl FromSetting for Duration {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_time(text)
    }
}

impl FromSetting for bool {
    fn parse(text: &str) -> Result<Self, Message> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(message::not_a_truth(text)),
        }
    }
}

impl FromSetting for u64 {
    fn parse(text: &str) -> Result<Self, Message> {
        match text.parse() {
            Ok(count @ ..=MAX_COUNT) => Ok(count),
            _ => Err(message::not_a_count(text)),
        }
    }
}

impl FromSetting for f64 {
    fn parse(text: &str) -> Result<Self, Message> {
        match text.parse() {
            Ok(number @ 0.0..=MAX_NUMBER) => Ok(number),
            _ => Err(message::not_a_number(text)),
        }
    }
}

/// A number of bytes.
pub struct Size(pub u64);

impl FromSetting for Size {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_size(text).map(Self)
    }
}
