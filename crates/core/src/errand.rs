//! What a part cannot do for itself, because it touches files. The part halts with an errand, and goes on with the reply.

use serde::{Deserialize, Serialize};

use crate::media::Medium;

/// Paths are from the game's folder, but for `from`, which is as a person typed it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Errand {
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
    /// Saves, and replies with the names of the adventures that could be opened.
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

impl Errand {
    /// Whether it ends the playthrough if it succeeds, since another takes its place.
    pub fn opens_another(&self) -> bool {
        matches!(self, Errand::Create { .. } | Errand::Open { .. } | Errand::Adopt { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Done,
    /// Whole sentences, for the player.
    Failed(String),
    Names(Vec<String>),
    /// Another adventure has this name.
    Taken(String),
    /// The path that was written.
    Stored(String),
}
