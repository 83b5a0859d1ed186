//! Reads a settings file that a person typed, and says all that is wrong with it in one pass.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use toml::de::{DeTable, DeValue};

use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message::Message;
use crate::text::{names, units};
use crate::{message, text};

const MOST_FAULTS: usize = 10;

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
    asked: Vec<&'static str>,
}

/// Returns what `take` makes of the file's top table, and the mistakes that were found meanwhile.
/// A value that is at fault reads as missing.
pub fn read<T>(
    path: &Path,
    content: &Blob,
    take: impl FnOnce(&mut Table) -> T,
) -> (T, Diagnostics) {
    let mut faults = Vec::new();
    let source =
        text_file::read(content).map_err(|error| faults.push(Diagnostic::unreadable(path, error)));
    // A Korean keyboard or a web page leaves spaces that TOML does not take for spaces.
    let source = source
        .unwrap_or_default()
        .replace(['\u{a0}', '\u{3000}'], " ");
    let document = Document {
        path,
        source: &source,
        faults: faults.into(),
    };
    let (top, errors) = DeTable::parse_recoverable(&source);
    for error in errors {
        let offset = error.span().map_or(0, |span| span.start);
        document.fault(
            offset,
            syntax_error(error.message(), document.line_at(offset).1),
        );
    }
    let value = document.table(top.get_ref(), 0, take);
    let mut faults = document.faults.take();
    faults.sort_by_key(|fault| fault.line);
    (value, faults)
}

fn syntax_error(message: &str, line: &str) -> Message {
    let (message, shown) = (message.trim(), text::clip(line.trim(), 1, 80));
    if line.contains(['“', '”', '‘', '’']) {
        message::curly_quotes(message, shown)
    } else if line.contains('\\') {
        message::backslash(message, shown)
    } else {
        message::bad_toml(message, shown)
    }
}

impl Document<'_> {
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self
            .source
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        (
            index + 1,
            self.source.split('\n').nth(index).unwrap_or_default(),
        )
    }

    /// Notes a mistake, unless its line has one already.
    fn fault(&self, offset: usize, why: Message) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MOST_FAULTS {
            let line = Some(self.line_at(offset).0);
            if faults.iter().all(|known| known.line != line) {
                faults.push(Diagnostic::new(self.path, why).at_line(line));
            }
        }
    }

    fn table<T>(&self, entries: &DeTable, offset: usize, take: impl FnOnce(&mut Table) -> T) -> T {
        let mut table = Table {
            document: self,
            entries,
            offset,
            asked: Vec::new(),
        };
        let value = take(&mut table);
        for key in entries
            .keys()
            .filter(|key| !table.asked.contains(&&**key.get_ref()))
            .take(MOST_FAULTS)
        {
            let nearest =
                names::nearest(key.get_ref(), table.asked.iter().copied()).unwrap_or_default();
            self.fault(
                key.span().start,
                message::unknown_key(&**key.get_ref(), nearest, table.asked.join(", ")),
            );
        }
        value
    }
}

impl<'a> Table<'a> {
    /// Returns a key's value as `parse` reads it.
    pub fn parsed<T>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&'a DeValue) -> Result<T, Message>,
    ) -> Option<T> {
        self.asked.push(key);
        let value = self.entries.get(key)?;
        parse(value.get_ref())
            .map_err(|why| self.document.fault(value.span().start, why))
            .ok()
    }

    /// Returns a key's value, which may be typed with or without quotes.
    pub fn get<T: Typed>(&mut self, key: &'static str) -> Option<T> {
        self.parsed(key, |value| T::parse(&scalar(value)?))
    }

    /// Returns the value of a key that must be there.
    pub fn require<T: Typed>(&mut self, key: &'static str) -> Option<T> {
        if !self.has(key) {
            self.complain(message::missing_key(key));
        }
        self.get(key)
    }

    /// Returns a list of texts, where a single one may stand without brackets.
    pub fn list(&mut self, key: &'static str) -> Option<Vec<String>> {
        self.parsed(key, list)
    }

    /// Returns the choice that a key names, in any case.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&'static str, T)],
    ) -> Option<T> {
        self.parsed(key, |value| {
            let typed = scalar(value)?.to_lowercase();
            let found = choices.iter().find(|(name, _)| *name == typed);
            found
                .map(|(_, choice)| *choice)
                .ok_or_else(|| unknown_value(&typed, choices.iter().map(|(name, _)| *name)))
        })
    }

    /// Returns what `take` makes of each `[[key]]` table.
    pub fn each<T>(&mut self, key: &'static str, mut take: impl FnMut(&mut Table) -> T) -> Vec<T> {
        let document = self.document;
        let read = |value: &DeValue| {
            let items = value
                .as_array()
                .ok_or_else(|| message::not_tables(key))?
                .iter()
                .map(|item| {
                    let entries = item
                        .get_ref()
                        .as_table()
                        .ok_or_else(|| message::not_tables(key))?;
                    Ok(document.table(entries, item.span().start, &mut take))
                });
            items.collect()
        };
        self.parsed(key, read).unwrap_or_default()
    }

    /// Returns what is made of each text and each table in a list, where a single one may stand without brackets.
    pub fn mixed<T>(
        &mut self,
        key: &'static str,
        of_text: impl Fn(String) -> Result<T, Message>,
        of_table: impl Fn(&mut Table) -> T,
    ) -> Vec<T> {
        let (document, start) = (
            self.document,
            self.entries.get(key).map_or(0, |value| value.span().start),
        );
        let one = |value: &DeValue, start| match value.as_table() {
            Some(entries) => Ok(document.table(entries, start, &of_table)),
            None => of_text(scalar(value)?),
        };
        let all = |value: &DeValue| match value.as_array() {
            Some(items) => items
                .iter()
                .map(|item| one(item.get_ref(), item.span().start))
                .collect(),
            None => Ok(vec![one(value, start)?]),
        };
        self.parsed(key, all).unwrap_or_default()
    }

    /// Calls `take` with each `[key.NAME]` table and its name, in the order of the file.
    pub fn each_named(&mut self, key: &'static str, mut take: impl FnMut(&str, &mut Table)) {
        let document = self.document;
        self.parsed(key, |value| {
            let mut tables = Vec::from_iter(
                value
                    .as_table()
                    .ok_or_else(|| message::not_named_tables(key))?,
            );
            tables.sort_by_key(|(name, _)| name.span().start);
            tables.into_iter().try_for_each(|(name, table)| {
                let entries = table
                    .get_ref()
                    .as_table()
                    .ok_or_else(|| message::not_named_tables(key))?;
                document.table(entries, name.span().start, |table| {
                    take(name.get_ref(), table)
                });
                Ok(())
            })
        });
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// Notes a mistake in the table as a whole.
    pub fn complain(&self, why: Message) {
        self.document.fault(self.offset, why);
    }
}

pub fn unknown_value<'a>(typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Message {
    let nearest = names::nearest(typed, known.clone()).unwrap_or_default();
    message::unknown_value(typed, nearest, known.collect::<Vec<_>>().join(", "))
}

pub fn scalar(value: &DeValue) -> Result<String, Message> {
    match value {
        DeValue::String(text) => Ok(names::nfc(text.trim())),
        DeValue::Integer(number) => Ok(i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.as_str().to_owned(), |number| number.to_string())),
        DeValue::Float(number) => Ok(number
            .as_str()
            .parse::<f64>()
            .map_or_else(|_| number.as_str().to_owned(), |number| number.to_string())),
        DeValue::Boolean(truth) => Ok(truth.to_string()),
        other => Err(message::not_one_value(other.type_str())),
    }
}

pub fn list(value: &DeValue) -> Result<Vec<String>, Message> {
    match value {
        DeValue::Array(items) => items.iter().map(|item| scalar(item.get_ref())).collect(),
        one => Ok(vec![scalar(one)?]),
    }
}

/// A kind of value that is read from the text that was typed for it.
pub trait Typed: Sized {
    fn parse(text: &str) -> Result<Self, Message>;
}

impl Typed for String {
    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.to_owned())
    }
}

impl Typed for Duration {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_time(text)
    }
}

impl Typed for bool {
    fn parse(text: &str) -> Result<Self, Message> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(message::not_a_truth(text)),
        }
    }
}

impl Typed for u64 {
    fn parse(text: &str) -> Result<Self, Message> {
        text.parse()
            .ok()
            .filter(|&count| count <= 100_000)
            .ok_or_else(|| message::not_a_count(text))
    }
}

impl Typed for f64 {
    fn parse(text: &str) -> Result<Self, Message> {
        text.parse()
            .ok()
            .filter(|number| (0.0..=1e6).contains(number))
            .ok_or_else(|| message::not_a_number(text))
    }
}

/// A number of bytes.
pub struct Size(pub u64);

impl Typed for Size {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_size(text).map(Self)
    }
}
