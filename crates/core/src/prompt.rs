//! Where a game has halted, and what it will take next.

use serde::Serialize;

use crate::Input;

/// An option that is on offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The author's words, with emphasis marked as in [`Event::Text`](crate::Event::Text).
    pub text: String,
    /// As in [`Event::Text`](crate::Event::Text).
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub escaped: bool,
}

impl Choice {
    #[doc(hidden)]
    pub fn new(text: String, escaped: bool) -> Self {
        Choice { text, escaped }
    }
}

/// What the game is waiting for. Undo and restart can be asked for at any prompt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Prompt {
    /// Answer with [`Input::Choose`].
    Choice { options: Vec<Choice> },
    /// The game is over.
    End { outcome: String },
    /// A mistake in the game stops it from going on.
    Fault { message: String, hint: String, file: String, line: u32 },
}

impl Prompt {
    /// Every input on offer, each with the words that a player knows it by.
    pub fn offers(&self) -> Vec<(Input, Choice)> {
        match self {
            Prompt::Choice { options } => (0..).map(Input::Choose).zip(options.iter().cloned()).collect(),
            Prompt::End { .. } | Prompt::Fault { .. } => Vec::new(),
        }
    }
}
