//! A package as the other files of this loader see it, and the programs in it.

use std::sync::Arc;

use super::xml;
use super::xml::Element;
use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::source::Source;
use crate::error::Diagnostic;
use crate::message;
use crate::message::{Message, Value};
use crate::text::names;

pub const DESCRIPTOR: &str = "problem.xml";

pub struct PolygonPackage<'a> {
    pub folder: &'a Arc<Folder>,
    /// The `problem` element.
    pub top: Element<'a>,
    pub languages: &'a Languages,
}

pub enum PolygonProgram {
    Supported(Source),
    /// A program in a language that has no row. The message names the language.
    Unsupported(Message),
}

impl PolygonPackage<'_> {
    /// Returns a fault at an element of `problem.xml`.
    pub fn fault(&self, element: Element, why: Message) -> Diagnostic {
        let line = element.document().text_pos_at(element.range().start).row;
        Diagnostic::new(self.folder.path(DESCRIPTOR), why).at_line(Some(line as usize))
    }

    /// Returns the fault for something that would change a verdict, and is not supported.
    pub fn refusal(&self, element: Element, what: impl Into<Value>) -> Diagnostic {
        self.fault(element, message::refused_feature(what))
    }

    pub fn missing(&self, name: &str) -> Diagnostic {
        let why = message::unreadable(message::not_found());
        Diagnostic::new(self.folder.path(name), why)
    }

    /// Parses what was `typed` for `key` of `element`, which must be a number from zero up.
    pub fn number(
        &self,
        element: Element,
        key: &str,
        typed: Option<&str>,
    ) -> Result<Option<f64>, Diagnostic> {
        let Some(typed) = typed else {
            return Ok(None);
        };
        match typed.parse() {
            Ok(number @ 0.0..1e15) => Ok(Some(number)),
            _ => Err(self.fault(element, message::bad_limit(key, typed))),
        }
    }

    /// Returns the program whose `source` lies in `element`.
    pub fn program(&self, element: Element) -> Result<PolygonProgram, Diagnostic> {
        let Some(source) = xml::first(element, "source") else {
            return Err(self.fault(element, message::missing_key("source")));
        };
        let path = source.attribute("path").unwrap_or_default();
        let name = names::nfc(&path.replace('\\', "/"));
        let Some(content) = self.folder.files.get(&name) else {
            return Err(self.missing(&name));
        };

        let kind = source.attribute("type").unwrap_or_default();
        let language = if matches!(kind, "python.2" | "python.pypy2") {
            match self.languages.named("python2") {
                Some(language) => &language.name,
                None => return Ok(PolygonProgram::Unsupported(message::python_2())),
            }
        } else if let Some(language) = self.languages.of_program(&name, content) {
            language
        } else {
            let language = message::language_of_ending(names::split_ending(&name).1);
            return Ok(PolygonProgram::Unsupported(language));
        };

        Ok(PolygonProgram::Supported(Source {
            standard: cpp_standard(kind),
            ..Source::new(self.folder, &name, language)
        }))
    }

    /// Returns a program without which no verdict can be given.
    pub fn needed_program(&self, element: Element) -> Result<Source, Diagnostic> {
        match self.program(element)? {
            PolygonProgram::Supported(source) => Ok(source),
            PolygonProgram::Unsupported(language) => Err(self.refusal(element, language)),
        }
    }

    /// Returns the needed program at a path such as `assets/checker`, if the package has one.
    pub fn asset(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        match xml::first(self.top, path) {
            Some(element) => Ok(Some(self.needed_program(element)?)),
            None => Ok(None),
        }
    }
}

/// Reads the standard from the end of a type such as `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`.
fn cpp_standard(kind: &str) -> Option<String> {
    let (_, version) = kind.rsplit_once("++")?;
    let is_number = version.parse::<u8>().is_ok();
    is_number.then(|| format!("gnu++{version}"))
}
