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
        Diagnostic::new(
            self.folder.path(name),
            message::unreadable(message::not_found()),
        )
    }

    /// Returns a number that is at least zero, as typed for `key` of `element`.
    pub fn number(
        &self,
        element: Element,
        key: &str,
        typed: Option<&str>,
    ) -> Result<Option<f64>, Diagnostic> {
        let parse = |typed: &str| {
            let number = typed
                .parse()
                .ok()
                .filter(|number| (0.0..1e15).contains(number));
            number.ok_or_else(|| self.fault(element, message::bad_limit(key, typed)))
        };
        typed.map(parse).transpose()
    }

    /// Returns the program whose `source` lies in `element`, or else its language if that has no row.
    pub fn program(&self, element: Element) -> Result<Result<Source, Message>, Diagnostic> {
        let source = xml::first(element, "source")
            .ok_or_else(|| self.fault(element, message::missing_key("source")))?;
        let name = names::nfc(
            &source
                .attribute("path")
                .unwrap_or_default()
                .replace('\\', "/"),
        );
        if !self.folder.files.contains_key(&name) {
            return Err(self.missing(&name));
        }
        let kind = source.attribute("type").unwrap_or_default();
        let language = match kind {
            "python.2" | "python.pypy2" => self
                .languages
                .named("python2")
                .map(|row| row.name.as_str())
                .ok_or_else(message::python_2),
            _ => self
                .languages
                .of_program(&name, &self.folder.files[&name])
                .ok_or_else(|| message::language_of_ending(names::split_ending(&name).1)),
        };
        // A type such as `cpp.g++17` or `cpp.gcc14-64-msys2-g++23` ends in its standard.
        let version = kind
            .rsplit_once("++")
            .map(|(_, version)| version)
            .filter(|version| version.parse::<u8>().is_ok());
        let standard = version.map(|version| format!("gnu++{version}"));
        Ok(language.map(|language| Source {
            standard,
            ..Source::new(self.folder, &name, language)
        }))
    }

    /// Returns a program without which no verdict can be given.
    pub fn needed_program(&self, element: Element) -> Result<Source, Diagnostic> {
        self.program(element)?
            .map_err(|language| self.refusal(element, language))
    }
}
