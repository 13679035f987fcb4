//! The save format: JSON, with everything by name, so that a save outlives edits to the game.
//!
//! It holds the state now in full, and each earlier checkpoint as the changes from the one after it. A change to what
//! is written here needs a new `VERSION`, a migration, and a sample under `tests/saves`.

mod losses;
mod patch;
mod restore;
mod retell;

use talefold_core::json::{self, Json, object};
use talefold_core::{Kind, quote};

use crate::playthrough::Checkpoint;
use crate::state::{FaultReport, State, Status};
use crate::{Game, Playthrough, SetupError};

const FORMAT: &str = "talefold-save";
const VERSION: u64 = 1;
/// In bytes. The oldest turns are left out of a save, so that it stays well within what can be restored.
const LONGEST_HISTORY: usize = 16 << 20;

/// Why a save cannot be played on from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The text is something else.
    #[error("it is not a Talefold save")]
    NotASave,
    /// It was not read, because of its size.
    #[error("it is larger than a save can be")]
    TooLarge,
    /// Some of it is missing or makes no sense.
    #[error("it is damaged ({detail})")]
    #[non_exhaustive]
    Damaged { detail: String },
    /// A later release made it, in this `version` of the format.
    #[error(
        "it was made by a newer version of Talefold (its format is {version}, and this version reads up to {VERSION})"
    )]
    #[non_exhaustive]
    Newer { version: u64 },
    /// The game with this `title` made it.
    #[error("it belongs to another game, {}", quote(.title))]
    #[non_exhaustive]
    OtherGame { title: String },
    /// The [`Setup`](crate::Setup) does not fit the game.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Playthrough {
    /// The playthrough as text, to keep and later give to [`Playthrough::restore`].
    pub fn save(&self) -> String {
        let game = &self.game;
        let (mut later, mut earlier) = (&self.now, String::new());
        for checkpoint in self.earlier.iter().rev() {
            let saved = checkpoint.saved_before(later, game);
            if earlier.len() + saved.len() > LONGEST_HISTORY {
                break;
            }
            earlier.extend([if earlier.is_empty() { "" } else { "," }, saved]);
            later = checkpoint;
        }
        self.save_with(&earlier)
    }

    /// A smaller, quicker save, with no undo or scrollback. If an edit takes its place away, it starts again.
    pub fn save_without_history(&self) -> String {
        self.save_with("")
    }

    fn save_with(&self, earlier: &str) -> String {
        let (game, about) = (&self.game, self.game.about());
        // The edition tells whether the game has been edited since.
        let made_by = object([
            ("title", about.title.as_str().into()),
            ("id", about.id.as_deref().into()),
            ("edition", hex(game.edition()).into()),
        ]);
        let now = self.now.saved_with(&save_state(&self.now.state, game), game);
        let origin = save_state(&self.origin, game);
        format!(
            r#"{{"format":"{FORMAT}","version":{VERSION},"game":{made_by},"now":{now},"earlier":[{earlier}],"origin":{origin}}}"#
        )
    }
}

/// JavaScript cannot hold 64 bits in a number.
fn hex(bits: u64) -> String {
    format!("{bits:016x}")
}

impl Checkpoint {
    /// `state` is the whole state for the checkpoint now, and a [`patch`] for an earlier one.
    fn saved_with(&self, state: &Json, game: &Game) -> String {
        let events = serde_json::to_string(&self.events).expect("events hold only text");
        let answer = self.answer.as_ref().zip(self.words(game));
        let answer = Json::from(
            answer.map(|(input, words)| object([("input", input.to_value()), ("words", words.text.into())])),
        );
        let (turn, music) = (self.turn, Json::from(self.music.as_deref()));
        let spent = if self.is_spent { r#","spent":true"# } else { "" };
        format!(r#"{{"turn":{turn},"state":{state},"events":{events},"music":{music},"answer":{answer}{spent}}}"#)
    }

    fn saved_before(&self, later: &Checkpoint, game: &Game) -> &str {
        self.saved.get_or_init(|| {
            let changes = patch::between(&save_state(&later.state, game), &save_state(&self.state, game));
            self.saved_with(&changes, game).into()
        })
    }
}

pub(crate) fn save_state(state: &State, game: &Game) -> Json {
    let names = game.0.variables.list.iter().map(|variable| variable.name.as_str());
    let parts = state.stack.iter().map(|(part, state)| {
        object([
            ("file", game.0.parts[part.index()].0.as_str().into()),
            ("kind", game.part(*part).kind().into()),
            ("state", game.part(*part).save(state)),
        ])
    });
    let stopped = match &state.status {
        Status::Playing => ("", Json::Null),
        Status::Ended(outcome) => ("ended", (**outcome).into()),
        Status::Faulted(fault) => {
            let FaultReport { message, hint, file, line } = &**fault;
            let [message, hint, file] = [message, hint, file].map(|text| Json::from(text.as_str()));
            ("faulted", object([("message", message), ("hint", hint), ("file", file), ("line", (*line).into())]))
        }
    };
    object([
        stopped,
        ("vars", json::map(names.zip(state.vars.iter().map(|value| value.to_json())))),
        ("rng", hex(state.dice.rng.state()).into()),
        ("draws", Some(state.dice.still_forced()).filter(|draws| !draws.is_empty()).into()),
        ("parts", parts.collect()),
    ])
}
