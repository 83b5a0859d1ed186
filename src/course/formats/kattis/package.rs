//! A package as the other files of this loader see it.

use std::sync::Arc;

use super::config::Config;
use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::error::Diagnostic;
use crate::message;
use crate::message::Message;

/// A package whose constants are filled in.
pub struct Package<'a> {
    pub folder: Arc<Folder>,
    pub as_written: &'a Arc<Folder>,
    pub config: Config,
    pub languages: &'a Languages,
}

impl Package<'_> {
    pub fn fault(&self, name: &str, why: Message) -> Diagnostic {
        Diagnostic::new(self.folder.path(name), why)
    }

    /// Returns the fault for something that would change a verdict, and is not supported.
    pub fn refusal(&self, name: &str, what: Message) -> Diagnostic {
        self.fault(name, message::refused_feature(what))
    }
}
