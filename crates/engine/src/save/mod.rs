//! The save format: JSON, which names each piece of content by its id, so that a save outlives edits to the game.
//!
//! It holds the state now in full, each earlier checkpoint as the changes from the one after it, and a record of the pieces
//! that those name. A change to what is written here, or to how a piece's id or fingerprints are worked out, needs a new
//! `VERSION`, a migration, and a sample under `tests/saves`.

mod error;
mod format;
mod last_games;
mod ownership;
mod patch;
mod replay;
mod restore;
mod state_reader;

pub use error::RestoreError;
pub(crate) use format::VERSION;
use format::{FORMAT, SavedAnswer, SavedChance, SavedCheckpoint, SavedGame};
pub use last_games::last_games_kept;
pub(crate) use restore::parse;
pub(crate) use state_reader::{SavedEdition, StateReader};
use talefold_compiler::identity::SaveContext;
use talefold_core::json::{Json, object, to_json};
use talefold_core::{PartId, Value};

use crate::checkpoint::{Checkpoint, NeededRecords, SerializedCheckpoint};
use crate::named_checkpoints::latest_of_each;
use crate::state::{State, Status};
use crate::{Game, Playthrough};

/// In bytes. The oldest turns are left out of a save, so that it stays well within what can be restored.
const LONGEST_HISTORY: usize = 16 << 20;

impl Playthrough {
    /// The playthrough as text, to keep and later give to [`Playthrough::restore`].
    pub fn save(&self) -> String {
        let (mut later, mut earlier, mut needed) = (&self.now, String::new(), NeededRecords::new());
        for checkpoint in self.earlier.iter().rev() {
            let written = checkpoint.serialized_before(later, &self.game);
            if earlier.len() + written.text.len() > LONGEST_HISTORY {
                break;
            }
            earlier.extend([if earlier.is_empty() { "" } else { "," }, &written.text]);
            needed.extend(&written.needed);
            later = checkpoint;
        }
        self.save_with(&earlier, later.turn, needed)
    }

    /// A smaller, quicker save, with no undo or scrollback. If an edit takes its place away, it goes back to the last
    /// named checkpoint, or starts again.
    pub fn save_without_history(&self) -> String {
        self.save_with("", self.now.turn, NeededRecords::new())
    }

    /// `oldest` is the turn of the last checkpoint in `earlier`.
    fn save_with(&self, earlier: &str, oldest: u64, mut needed: NeededRecords) -> String {
        let (game, about, identities) = (&self.game, self.game.about(), self.game.identities());
        let made_by = to_json(SavedGame {
            edition: Some(&hex(game.edition())),
            id: about.id.as_deref(),
            logic: Some(&hex(identities.logic)),
            sample: about.id.is_none().then(|| identities.sample().to_numbers()),
            title: &about.title,
        });
        let now = self.now.to_json_with(&save_state(&self.now.state, game, &mut needed), game, &mut needed);
        let origin = save_state(&self.origin, game, &mut needed);
        let mut lasting = self.lasting.to_fields(game);
        let left_out = self.earlier.iter().take_while(|at| game.0.has_checkpoints && at.turn < oldest);
        let mut named = latest_of_each(Vec::from_iter(self.named.iter().chain(left_out)).into_iter());
        named.dedup_by_key(|(_, at)| at.turn);
        if !named.is_empty() {
            let write = |(_, at): &(_, &Checkpoint)| {
                at.to_json_with(&save_state(&at.state, game, &mut needed), game, &mut needed)
            };
            lasting += &format!(r#""checkpoints":[{}],"#, Vec::from_iter(named.iter().map(write)).join(","));
        }
        let mut save = format!(
            r#"{{"format":"{FORMAT}","version":{VERSION},"game":{made_by},"now":{now},"earlier":[{earlier}],"origin":{origin},{lasting}"variables":"#
        );
        identities.variables.write_records(Vec::new(), &mut save);
        save.push_str(r#","pieces":{"#);
        talefold_core::heap_sort(&mut needed);
        for (count, records) in needed.chunk_by(|one, other| one.0 == other.0).enumerate() {
            let part = records[0].0 as usize;
            let path = Json::from(game.0.parts[part].0.as_str()).to_string();
            save.extend([if count == 0 { "" } else { "," }, &path, ":"]);
            identities.parts[part].write_records(records.iter().filter_map(|(_, record)| *record).collect(), &mut save);
        }
        save + "}}"
    }
}

/// JavaScript cannot hold 64 bits in a number.
pub(crate) fn hex(bits: u64) -> String {
    format!("{bits:016x}")
}

/// Runs `write` with the pieces of a part, and notes those that it names.
fn with_save_context<'a, T>(
    game: &'a Game,
    part: PartId,
    needed: &mut NeededRecords,
    write: impl FnOnce(&mut SaveContext<'a>) -> T,
) -> T {
    let mut pieces = SaveContext::new(&game.identities().parts[part.index()]);
    let written = write(&mut pieces);
    needed.extend(pieces.needed.into_iter().map(Some).chain([None]).map(|record| (part.0, record)));
    written
}

impl Checkpoint {
    /// `state` is the whole state for the checkpoint now, and a [`patch`] for an earlier one.
    fn to_json_with(&self, state: &Json, game: &Game, needed: &mut NeededRecords) -> String {
        let option = self.answer.as_ref().zip(self.state.stack.last()).and_then(|(input, (part, part_state))| {
            with_save_context(game, *part, needed, |pieces| {
                game.part(*part).option_taken(part_state, input, &self.state.vars, pieces)
            })
        });
        let input = self.answer.as_ref().map(crate::input::write);
        let saved = SavedCheckpoint {
            turn: self.turn,
            state: Some(state),
            events: self.events.as_slice().into(),
            music: self.scenery.music.as_deref(),
            background: self.scenery.background.as_deref(),
            portrait: self.scenery.portrait.as_deref(),
            answer: self.answer_words(game).map(|words| SavedAnswer {
                escaped: words.escaped,
                input,
                option,
                plain: words.markup.plain.clone(),
                words: words.text,
            }),
            is_skipped_by_undo: self.is_skipped_by_undo,
        };
        serde_json::to_string(&saved).expect("every key is text")
    }

    fn serialized_before(&self, later: &Checkpoint, game: &Game) -> &SerializedCheckpoint {
        self.saved.get_or_init(|| {
            let (mut needed, mut needed_later) = (NeededRecords::new(), NeededRecords::new());
            let states =
                [save_state(&later.state, game, &mut needed_later), save_state(&self.state, game, &mut needed)];
            let text = self.to_json_with(&patch::between(&states[0], &states[1]), game, &mut needed).into();
            talefold_core::heap_sort(&mut needed_later);
            needed.retain(|record| needed_later.binary_search(record).is_err());
            needed.shrink_to_fit();
            SerializedCheckpoint { text, needed }
        })
    }
}

pub(crate) fn save_state(state: &State, game: &Game, needed: &mut NeededRecords) -> Json {
    let names = game.0.variables.list.iter().map(|variable| variable.name.as_str());
    let parts = state.stack.iter().map(|(part, state)| {
        object([
            ("file", game.0.parts[part.index()].0.as_str().into()),
            ("kind", game.part(*part).kind().into()),
            ("state", with_save_context(game, *part, needed, |pieces| game.part(*part).save(state, pieces))),
        ])
    });
    let mut saved = to_json(SavedChance { rng: state.dice.rng.state(), draws: state.dice.still_forced().to_vec() });
    saved["parts"] = parts.collect();
    saved["vars"] = talefold_core::json::map(names.zip(state.vars.iter().map(Value::to_json)));
    match &state.status {
        Status::Playing => {}
        Status::Ended(outcome) => saved["ended"] = to_json(outcome),
        Status::Faulted(fault) => saved["faulted"] = to_json(fault),
    }
    saved
}
