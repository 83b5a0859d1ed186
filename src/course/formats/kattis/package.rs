//! A package as the other files of this loader see it.

use std::sync::Arc;

use super::config::{CONFIG, Config};
use crate::course::folder::Folder;
use crate::course::formats::yaml;
use crate::course::languages::Languages;
use crate::error::Diagnostic;
use crate::message;
use crate::message::Message;

/// A package whose constants are filled in.
pub struct Package<'a> {
    pub folder: Arc<Folder>,
    /// The folder before the constants were filled in.
    pub as_written: Arc<Folder>,
    /// The files that the format counts as removed, because of their names.
    pub ignored: Vec<String>,
    pub config: Config,
    pub languages: &'a Languages,
}

impl<'a> Package<'a> {
    pub fn open(folder: &'a Arc<Folder>, languages: &'a Languages) -> Result<Self, Diagnostic> {
        let config: Config = yaml::read_or_default(folder, CONFIG)?;
        let mut files = folder.files.clone();
        let is_ignored =
            |name: &String| !config.is_legacy() && !name.split('/').all(is_allowed_name);
        let ignored = files
            .extract_if(.., |name, _| is_ignored(name))
            .map(|(name, _)| name)
            .collect();
        let as_written = Arc::new(Folder {
            root: folder.root.clone(),
            files,
        });
        Ok(Self {
            folder: config.fill_in_constants(&as_written)?,
            as_written,
            ignored,
            config,
            languages,
        })
    }

    /// Returns the value of a key under `limits`.
    pub fn limit(&self, key: &str) -> Result<Option<f64>, Diagnostic> {
        self.config
            .limit(key)
            .map_err(|why| self.fault(CONFIG, why))
    }

    pub fn fault(&self, name: &str, why: Message) -> Diagnostic {
        Diagnostic::new(self.folder.path(name), why)
    }

    /// Returns the fault for something that would change a verdict, and is not supported.
    pub fn refusal(&self, name: &str, what: Message) -> Diagnostic {
        self.fault(name, message::refused_feature(what))
    }
}

fn is_allowed_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    name.chars().all(is_allowed) && !name.starts_with(['-', '.'])
}
