//! A test that is ready to run.

use std::sync::Arc;

use super::headroom::Headroom;
use crate::cache::Key;
use crate::course::{Provenance, Setup, Test, Visibility};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::message::Message;

/// A test with its input and answer made. Its content is pinned, so its keys stay true.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub visibility: Visibility,
    pub provenance: Provenance,
    pub input: Blob,
    pub answer: Blob,
    pub setup: Arc<Setup>,
    /// What the input is, in words, if we made it.
    pub description: Option<Message>,
    /// Whether only programs that start at once are given it.
    pub is_extra: bool,
    /// Where its answer is the one on which members agree: which limits their programs keep on it.
    pub vote: Option<Headroom>,
    /// The input's size.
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

    /// Returns a test with this one's set-up and an input that was made from this one's.
    pub fn derived(&self, name: &str, input: Blob) -> IoResult<Self> {
        Ok(Self {
            name: name.to_owned(),
            provenance: if self.is_hard() {
                Provenance::Hard
            } else {
                Provenance::Unreviewed
            },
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

    /// Returns a key that covers the input, the set-up and the answer, if there is one yet.
    pub fn key(&self) -> Key {
        Key::of(&(self.input_key, self.setup_key, self.answer_key))
    }

    /// Returns the same test, now also in this subtask.
    pub fn within(&self, subtask: &str) -> IoResult<Self> {
        let setup = self.setup.within(subtask);
        Ok(Self {
            setup_key: setup.key()?,
            setup,
            ..self.clone()
        })
    }

    pub fn has_answer(&self) -> bool {
        self.answer_key.is_some()
    }

    /// Returns a key that covers the input and the set-up, which are all that a solution is given.
    pub fn question_key(&self) -> Key {
        Key::of(&(self.input_key, self.setup_key))
    }

    pub fn is_hard(&self) -> bool {
        self.provenance == Provenance::Hard
    }

    pub fn is_sample(&self) -> bool {
        self.visibility == Visibility::Sample
    }
}
