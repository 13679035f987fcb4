//! Editing during play. A part cannot touch files, so it halts with a request to its host, and goes on with the reply.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use talefold_messages::{Message, message};
use ts_rs::TS;

use crate::json::Json;
use crate::media::Medium;
use crate::{Refusal, Stop, Turn};

/// The power to be edited by the player.
pub trait Editable<State> {
    /// The files that its edits rewrite. One of them may not exist yet.
    fn files(&self) -> Vec<&str>;

    /// What the part has halted for, if that is not an input. It is never saved.
    fn request<'a>(&self, state: &'a State) -> Option<&'a HostRequest>;

    /// Takes the reply to the request and runs on. If a rewrite fails, this goes to the state before the input.
    fn reply(&self, state: &mut State, reply: HostReply, turn: &mut Turn) -> Stop;

    /// Whether the prompt is a question about an edit, and no move in the game.
    fn is_asking(&self, state: &State) -> bool;

    /// The rewrite that makes a change which a front end's editor has asked for.
    fn revise(&self, state: &State, change: &Json) -> Result<HostRequest, Refusal>;

    /// Whether the player has quit, and can be let back in.
    fn has_quit(&self, state: &State) -> bool;

    /// Shows the place again, and lets a player who has quit back in. Says whether the part then waits for input.
    fn reopen(&self, state: &mut State, turn: &mut Turn) -> bool;
}

/// Paths are from the game's folder, but for `from`, which is as a person typed it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export_to = "shared.ts")]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum HostRequest {
    /// Gives a source file new text. The engine runs this one itself. A `trial` is only compiled, to see if it would do.
    #[serde(skip)]
    Rewrite {
        path: String,
        text: String,
        is_trial: bool,
    },
    /// Keeps the edits and the place.
    Save {
        quitting: bool,
    },
    /// Saves, and replies with the names of the games that could be opened.
    List,
    Create {
        name: String,
    },
    Open {
        name: String,
    },
    Adopt {
        from: String,
        name: Option<String>,
    },
    /// Deletes the `old` files, and copies `from`, if given, to `stem` with a suitable ending.
    Media {
        medium: Medium,
        stem: String,
        old: Vec<String>,
        from: Option<String>,
    },
}

impl HostRequest {
    /// Whether it ends the playthrough if it succeeds, since another takes its place.
    pub fn opens_another(&self) -> bool {
        matches!(self, HostRequest::Create { .. } | HostRequest::Open { .. } | HostRequest::Adopt { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export_to = "shared.ts")]
#[serde(rename_all = "lowercase")]
pub enum HostReply {
    Done,
    /// Whole sentences, for the player. As JSON it is only the text, since a page has a catalogue of its own.
    #[serde(serialize_with = "serialize_text", deserialize_with = "deserialize_host_words")]
    Failed(#[ts(type = "string")] Message),
    /// The host has only this game, so it cannot list, make or open others.
    #[serde(rename = "noLibrary")]
    NoLibrary,
    Names(Vec<String>),
    /// Another game has this name.
    Taken(String),
    /// The path that was written.
    Stored(String),
}

fn serialize_text<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&message.text)
}

fn deserialize_host_words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Message, D::Error> {
    String::deserialize(deserializer).map(|text| message!(engine_host_words, text))
}
