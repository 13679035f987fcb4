//! The objects in a save. A change here needs a new [`VERSION`], unless it adds a field that a reader can do without.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_core::Event;
use talefold_core::json::{Json, hex};

use crate::state::FaultReport;

pub(super) const FORMAT: &str = "talefold-save";
pub(crate) const VERSION: u64 = 2;

/// The game that made the save. Version 1 has no `logic` or `sample`.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedGame<'a> {
    /// Tells whether the game has been edited since.
    pub(super) edition: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<&'a str>,
    /// Tells whether more than its words have been edited.
    pub(super) logic: Option<&'a str>,
    /// Of the text of a game that has no `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sample: Option<Vec<u32>>,
    pub(super) title: &'a str,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedCheckpoint<'a> {
    pub(super) turn: u64,
    /// The whole state for the checkpoint now, and a patch for an earlier one. A reader takes it straight from the JSON.
    #[serde(skip_deserializing)]
    pub(super) state: Option<&'a Json>,
    pub(super) events: Cow<'a, [Event]>,
    pub(super) music: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) background: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) portrait: Option<&'a str>,
    pub(super) answer: Option<SavedAnswer<'a>>,
    #[serde(rename = "spent", default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_skipped_by_undo: bool,
}

/// What the player answered at a checkpoint.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedAnswer<'a> {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) escaped: bool,
    /// As in the play protocol. It is missing if an edit has taken away what it chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) input: Option<Json>,
    /// The id of the option, in a kind whose options have ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) option: Option<&'a str>,
    /// Which stars of the words a player typed, so that they are not emphasis.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) plain: Vec<u32>,
    pub(super) words: String,
}

/// The fields of a state that hold its random generator.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedChance {
    #[serde(with = "hex")]
    pub(super) rng: u64,
    /// The picks that a walkthrough has still to force.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) draws: Vec<u32>,
}

/// The fields of a state that say how the game has stopped, if it has.
#[derive(Deserialize)]
pub(super) struct SavedStatus {
    pub(super) ended: Option<Arc<str>>,
    pub(super) faulted: Option<Arc<FaultReport>>,
}
