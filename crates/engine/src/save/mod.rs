//! The save format: JSON, with everything by name, so that a save outlives edits to the game.
//!
//! It holds the state now in full, and each earlier checkpoint as the changes from the one after it. A change to what
//! these types write needs a new `VERSION`, a migration, and a sample under `tests/saves`.

mod patch;
mod restore;
mod retell;

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};
use talefold_core::{Event, Kind, quote};

use crate::playthrough::Checkpoint;
use crate::state::{State, Status};
use crate::{Game, Playthrough, SetupError};

const FORMAT: &str = "talefold-save";
const VERSION: u64 = 1;

/// Why a save cannot be played on from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    #[error("it is not a Talefold save")]
    NotASave,
    #[error("it is damaged ({detail})")]
    Damaged { detail: String },
    #[error(
        "it was made by a newer version of Talefold (its format is {version}, and this version reads up to {VERSION})"
    )]
    Newer { version: u64 },
    #[error("it belongs to another game, {}", quote(.title))]
    OtherGame { title: String },
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// Generic over how the earlier checkpoints are held, so that writing can reuse their text.
#[derive(Serialize, Deserialize)]
struct Save<'a, Earlier> {
    format: Cow<'a, str>,
    version: u64,
    title: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<Cow<'a, str>>,
    /// Tells whether the game has been edited since.
    edition: String,
    now: SavedCheckpoint<'a>,
    /// The latest first.
    earlier: Vec<Earlier>,
    origin: Json,
}

#[derive(Serialize, Deserialize)]
struct SavedCheckpoint<'a> {
    turn: u64,
    /// A [`SavedState`] for the checkpoint now, and a [`patch`] for an earlier one.
    state: Json,
    events: Cow<'a, [Event]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    music: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<SavedAnswer>,
}

#[derive(Serialize, Deserialize)]
struct SavedAnswer {
    input: Json,
    words: String,
}

#[derive(Serialize, Deserialize)]
struct SavedState {
    status: Status,
    vars: BTreeMap<String, Json>,
    /// In hexadecimal, because JavaScript cannot hold 64 bits in a number.
    rng: String,
    parts: Vec<SavedPart>,
}

#[derive(Serialize, Deserialize)]
struct SavedPart {
    file: String,
    state: Json,
}

impl Playthrough {
    /// The playthrough as text, to keep and later give to [`Playthrough::restore`].
    pub fn save(&self) -> String {
        let game = &self.game;
        let later = self.earlier.iter().skip(1).chain([&self.now]);
        let mut earlier: Vec<&RawValue> =
            self.earlier.iter().zip(later).map(|(checkpoint, later)| checkpoint.saved_before(later, game)).collect();
        earlier.reverse();
        let save = Save {
            format: FORMAT.into(),
            version: VERSION,
            title: game.about().title.as_str().into(),
            id: game.about().id.as_deref().map(Cow::from),
            edition: format!("{:016x}", game.edition()),
            now: self.now.saved_with(save_state(&self.now.state, game), game),
            earlier,
            origin: save_state(&self.origin, game),
        };
        serde_json::to_string(&save).expect(ALWAYS_JSON)
    }
}

const ALWAYS_JSON: &str = "a save holds only text, numbers, lists, and maps with text for keys";

impl Checkpoint {
    fn saved_with(&self, state: Json, game: &Game) -> SavedCheckpoint<'_> {
        let answer = self
            .answer
            .as_ref()
            .zip(self.words(game))
            .map(|(input, words)| SavedAnswer { input: input.to_value(), words: words.text });
        SavedCheckpoint {
            turn: self.turn,
            state,
            events: Cow::Borrowed(&self.events),
            music: self.music.as_deref().map(Cow::from),
            answer,
        }
    }

    fn saved_before(&self, later: &Checkpoint, game: &Game) -> &RawValue {
        self.saved.get_or_init(|| {
            let changes = patch::between(&save_state(&later.state, game), &save_state(&self.state, game));
            to_raw_value(&self.saved_with(changes, game)).expect(ALWAYS_JSON)
        })
    }
}

fn save_state(state: &State, game: &Game) -> Json {
    let names = game.0.variables.list.iter().map(|variable| variable.name.clone());
    let part = |(part, state): &(talefold_core::PartId, _)| SavedPart {
        file: game.0.parts[part.index()].0.clone(),
        state: game.part(*part).save(state),
    };
    let saved = SavedState {
        status: state.status.clone(),
        vars: names
            .zip(&state.vars)
            .map(|(name, value)| (name, serde_json::to_value(value).expect(ALWAYS_JSON)))
            .collect(),
        rng: format!("{:016x}", state.rng.state()),
        parts: state.stack.iter().map(part).collect(),
    };
    serde_json::to_value(saved).expect(ALWAYS_JSON)
}
