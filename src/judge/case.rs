//! A test that is ready to run.

use std::sync::Arc;

use super::headroom::Headroom;
use crate::cache::Key;
use crate::course::{Provenance, Setup, Test, Visibility};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::message::Message;

/// A test whose input and answer have been read or generated. They cannot change from then on, so
/// its cache keys stay true.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub visibility: Visibility,
    pub provenance: Provenance,
    pub input: Blob,
    pub answer: Blob,
    pub setup: Arc<Setup>,
    /// What the input is, in words, if it is a hard test.
    pub description: Option<Message>,
    /// Whether it is only for native programs. Starting Java or Python once more costs too much.
    pub is_extra: bool,
    /// If the answer comes from a vote, this is the headroom of the programs that gave it.
    pub vote: Option<Headroom>,
    /// The input's size in bytes.
    pub size: u64,
    /// A key that covers the input alone.
    pub input_key: Key,
    setup_key: Key,
    answer_key: Option<Key>,
}

impl Case {
    /// Returns `test` with that input, and no answer yet.
    pub fn unanswered(test: &Test, input: Blob) -> IoResult<Self> {
        let mut setup = Arc::clone(&test.setup);
        if !setup.files.is_empty() {
            for (_, content) in &mut Arc::make_mut(&mut setup).files {
                *content = content.pinned()?;
            }
        }
        Ok(Self {
            name: test.name.clone(),
            visibility: test.visibility,
            provenance: test.provenance,
            description: None,
            is_extra: false,
            vote: None,
            size: input.len()?,
            input_key: Key::of_content(&input)?,
            input,
            answer: Blob::default(),
            setup_key: setup.key()?,
            setup,
            answer_key: None,
        })
    }

    pub fn with_answer(self, answer: Blob) -> IoResult<Self> {
        Ok(Self {
            answer_key: Some(Key::of_content(&answer)?),
            answer,
            ..self
        })
    }

    /// Returns an unanswered test with this one's set-up and another input, such as a shrunk one.
    pub fn with_input(&self, name: &str, input: Blob) -> IoResult<Self> {
        let provenance = if self.is_hard() {
            Provenance::Hard
        } else {
            Provenance::Unreviewed
        };
        Ok(Self {
            name: name.to_owned(),
            provenance,
            description: None,
            vote: None,
            size: input.len()?,
            input_key: Key::of_content(&input)?,
            input,
            answer: Blob::default(),
            answer_key: None,
            ..self.clone()
        })
    }

    /// Returns the same test, added to this subtask.
    pub fn in_subtask(&self, subtask: &str) -> IoResult<Self> {
        let setup = self.setup.within(subtask);
        Ok(Self {
            setup_key: setup.key()?,
            setup,
            ..self.clone()
        })
    }

    /// Returns a key that covers the input, the set-up and the answer, if there is one yet.
    pub fn key(&self) -> Key {
        Key::of(&(self.input_key, self.setup_key, self.answer_key))
    }

    /// Returns a key that covers the input and the set-up, which are all that a solution is given.
    pub fn key_without_answer(&self) -> Key {
        Key::of(&(self.input_key, self.setup_key))
    }

    pub fn answer_key(&self) -> Option<Key> {
        self.answer_key
    }

    pub fn has_answer(&self) -> bool {
        self.answer_key.is_some()
    }

    pub fn has_empty_answer(&self) -> bool {
        self.answer.len().is_ok_and(|size| size == 0)
    }

    /// Returns whether it is a secret test that nobody in the course has looked at.
    pub fn is_unreviewed(&self) -> bool {
        !self.provenance.is_trusted() && !self.is_sample()
    }

    pub fn is_hard(&self) -> bool {
        self.provenance == Provenance::Hard
    }

    pub fn is_sample(&self) -> bool {
        self.visibility == Visibility::Sample
    }
}
