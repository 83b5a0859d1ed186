//! An entry of `problems` in the settings: a folder, or one revision of a git repository.

use std::path::{Path, PathBuf};

use serde::Serialize;
use toml::de::DeValue;

use super::toml_file;
use super::toml_file::Table;
use crate::message;
use crate::message::Message;

#[derive(Clone, PartialEq)]
pub enum Origin {
    Folder(String),
    Git(Remote),
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Remote {
    pub url: String,
    /// A commit or a tag.
    pub rev: String,
}

impl Remote {
    /// Returns the public catalogue, at a revision that this version was tried with.
    pub fn catalogue() -> Self {
        Self {
            url: "https://github.com/testcase-ac/testcase-ac".to_owned(),
            rev: "3b14093e7951d1c65fb8caac389534e5a00da3b2".to_owned(),
        }
    }

    /// Returns the address without any name and password in it.
    pub fn public_url(&self) -> String {
        match self.url.split_once("://") {
            Some((scheme, rest)) if scheme.starts_with("http") => {
                let authority = rest.split('/').next().unwrap_or_default();
                let host_start = authority.rfind('@').map_or(0, |at_sign| at_sign + 1);
                format!("{scheme}://{}", &rest[host_start..])
            }
            _ => self.url.clone(),
        }
    }

    /// Returns the path, if the address is one on this machine.
    pub fn local_path(&self) -> Option<&str> {
        if let Some(path) = self.url.strip_prefix("file://") {
            return Some(path);
        }
        let first_part = self.url.split('/').next().unwrap_or_default();
        let has_host = first_part.contains(':');
        (!has_host).then_some(&self.url)
    }

    fn read(table: &mut Table) -> Option<Self> {
        let url = table.get_with("git", parse_url);
        let rev = table.get_with("rev", parse_revision);
        if !table.has("git") || !table.has("rev") {
            table.report(message::unpinned_problems());
        }
        Some(Self {
            url: url?,
            rev: rev?,
        })
    }
}

/// Returns the folder that the settings name, which may have been typed on Windows.
pub fn folder_of_problems(root: &Path, typed: &str) -> PathBuf {
    root.join(typed.replace('\\', "/"))
}

fn parse_url(value: &DeValue) -> Result<String, Message> {
    let url = toml_file::scalar(value)?;
    if !is_git_operand(&url) || url.contains(char::is_control) {
        return Err(message::bad_git_url(url));
    }
    Ok(url)
}

fn parse_revision(value: &DeValue) -> Result<String, Message> {
    let revision = toml_file::scalar(value)?;
    let is_plain = |c: char| c.is_alphanumeric() || "._/+-".contains(c);
    if !is_git_operand(&revision) || !revision.chars().all(is_plain) {
        return Err(message::bad_revision(revision));
    }
    Ok(revision)
}

/// Returns whether git cannot mistake a value for an option.
fn is_git_operand(text: &str) -> bool {
    !text.is_empty() && !text.starts_with(['-', '+'])
}

impl Origin {
    pub fn read_all(table: &mut Table) -> Vec<Self> {
        let read_folder = |path: String| {
            if path.contains("://") || path.starts_with("git@") {
                return Err(message::unpinned_problems());
            }
            Ok(Some(Self::Folder(path)))
        };
        let read_remote = |table: &mut Table| Remote::read(table).map(Self::Git);

        let origins = table.texts_or_tables("problems", read_folder, read_remote);
        origins.into_iter().flatten().collect()
    }

    /// Returns the entry as it is written in the settings.
    pub fn written(&self) -> String {
        let quoted = |text: &str| toml::Value::from(text);
        match self {
            Self::Folder(path) => quoted(path).to_string(),
            Self::Git(Remote { url, rev }) => {
                format!("{{ git = {}, rev = {} }}", quoted(url), quoted(rev))
            }
        }
    }
}
