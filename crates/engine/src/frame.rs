//! What a front end draws.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use talefold_compiler::Variables;
use talefold_core::{Award, Choice, Event, Refusal, Value};
use ts_rs::TS;

use crate::{Prompt, Scenery};

/// All there is to show after an input. As JSON, it is a frame of the play protocol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "frame.ts")]
#[non_exhaustive]
pub struct Frame<'a> {
    /// What happened since the last prompt, in order.
    #[ts(as = "Vec<Event>")]
    pub events: Cow<'a, [Event]>,
    /// What the game is waiting for.
    pub prompt: Prompt,
    /// The file where play has halted.
    pub part: &'a str,
    /// The section where play has halted.
    pub at: &'a str,
    /// Every variable.
    #[ts(type = "Record<string, unknown>")]
    pub vars: Vars<'a>,
    /// The music that should be playing, which after an undo or a restore the events alone do not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub music: Option<&'a str>,
    /// Likewise the picture behind the words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub background: Option<&'a str>,
    /// Likewise the last portrait that a paragraph has had since the last background event.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub portrait: Option<&'a str>,
    /// The game's status page as it reads now, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub status: Option<Vec<Event>>,
    /// Those that the player has, in the order that they were won.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Award>>", optional)]
    pub awards: Vec<&'a Award>,
    /// The names of those that the player can go back to, the oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub checkpoints: Vec<&'a str>,
    /// Why an input was refused. Only [`Frame::refusing`] sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub error: Option<Refusal>,
}

impl Frame<'_> {
    /// The paragraphs among the events.
    pub fn text(&self) -> impl Iterator<Item = &str> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Text { text, .. } = event { Some(text.as_str()) } else { None })
    }

    /// The frame for an input that was refused here: no events, and the same prompt.
    pub fn refusing(self, refusal: Refusal) -> Self {
        Frame { events: Cow::Borrowed(&[]), error: Some(refusal), ..self }
    }
}

/// Every variable of the game, with its value now.
#[derive(Clone, Copy)]
pub struct Vars<'a> {
    pub(crate) variables: &'a Variables,
    pub(crate) values: &'a [Value],
}

impl<'a> Vars<'a> {
    /// Finds a variable, ignoring letter case and spacing as the game does.
    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.variables.find(name).map(|variable| &self.values[variable.index()])
    }

    /// Names and values, in the order that the game first mentions them.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        self.variables.list.iter().map(|variable| variable.name.as_str()).zip(self.values)
    }
}

impl PartialEq for Vars<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Vars<'_> {}

impl std::fmt::Debug for Vars<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for Vars<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// One stretch of the story so far, for scrollback.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "frame.ts")]
#[non_exhaustive]
pub struct Passage<'a> {
    /// How many inputs came before it.
    pub turn: u64,
    /// What was shown, in order.
    pub events: &'a [Event],
    /// The story's question at the end of it, if the player typed an answer to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub question: Option<Choice>,
    /// What the player chose at the end of it.
    pub answer: Option<Choice>,
    /// The kind of the part that they were then in.
    pub kind: &'static str,
    /// As it was at the end of it.
    pub scenery: &'a Scenery,
}
