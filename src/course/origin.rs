//! An entry of `problems` in the settings: a folder, or one revision of a git repository.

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
        let (url, rev) = (
            "https://github.com/testcase-ac/testcase-ac",
            "3b14093e7951d1c65fb8caac389534e5a00da3b2",
        );
        Self {
            url: url.to_owned(),
            rev: rev.to_owned(),
        }
    }

    /// Returns the address without any name and password in it.
    pub fn public_url(&self) -> String {
        let Some((scheme, rest)) = self
            .url
            .split_once("://")
            .filter(|(scheme, _)| scheme.starts_with("http"))
        else {
            return self.url.clone();
        };
        let host_starts = rest
            .split('/')
            .next()
            .and_then(|authority| authority.rfind('@'))
            .map_or(0, |at| at + 1);
        format!("{scheme}://{}", &rest[host_starts..])
    }

    /// Returns the path, where the address is one on this machine.
    pub fn local_path(&self) -> Option<&str> {
        let has_host = self
            .url
            .split('/')
            .next()
            .is_some_and(|start| start.contains(':'));
        self.url
            .strip_prefix("file://")
            .or((!has_host).then_some(&self.url))
    }

    fn read(table: &mut Table) -> Option<Self> {
        let url = table.parsed("git", |value| {
            word(value, message::bad_git_url, |c| !c.is_control())
        });
        let is_plain = |c: char| c.is_alphanumeric() || "._/+-".contains(c);
        let rev = table.parsed("rev", |value| word(value, message::bad_revision, is_plain));
        if !table.has("git") || !table.has("rev") {
            table.complain(message::unpinned_problems());
        }
        Some(Self {
            url: url?,
            rev: rev?,
        })
    }
}

/// Returns a value that git can take for no option.
fn word(
    value: &DeValue,
    flaw: fn(String) -> Message,
    allows: fn(char) -> bool,
) -> Result<String, Message> {
    let text = toml_file::scalar(value)?;
    if text.is_empty() || text.starts_with(['-', '+']) || !text.chars().all(allows) {
        Err(flaw(text))
    } else {
        Ok(text)
    }
}

impl Origin {
    pub fn read_all(table: &mut Table) -> Vec<Self> {
        let folder = |path: String| match path.contains("://") || path.starts_with("git@") {
            true => Err(message::unpinned_problems()),
            false => Ok(Some(Self::Folder(path))),
        };
        table
            .mixed("problems", folder, |table| {
                Remote::read(table).map(Self::Git)
            })
            .into_iter()
            .flatten()
            .collect()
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
