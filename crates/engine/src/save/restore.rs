//! Reads a save back, into the game as it is now.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use talefold_compiler::identity::Pieces;
use talefold_core::json::Json;
use talefold_core::{Choice, Event, MarkupFields};
use talefold_messages::message;

use super::error::{RestoreError, damaged};
use super::format::{FORMAT, SavedCheckpoint, SavedGame, VERSION};
use super::replay::{Replayer, RestoredTurn};
use super::state_reader::{LoadedState, SavedEdition, StateReader};
use super::{hex, patch};
use crate::checkpoint::Checkpoint;
use crate::playthrough::INPUTS_KEPT;
use crate::state::{DEEPEST_PLAY, Status};
use crate::{Game, Playthrough, Scenery, Setup, input};

const LARGEST: usize = 128 << 20;
/// Reading takes hundreds of bytes for each object, and dozens for each value.
const MOST_OBJECTS: usize = 1_500_000;
const MOST_VALUES: usize = 15_000_000;
/// More than a game can have.
const MOST_NAMED: usize = 1_000;

impl Playthrough {
    /// Plays on from a save, which may have been made before the game was edited. `setup` is for restarts, and for the
    /// first values of new variables.
    ///
    /// If an edit has left the player's place uncertain, play resumes at the latest turn that is certain, and the frame has
    /// a notice.
    pub fn restore(game: &Game, setup: Setup, save: &str) -> Result<Playthrough, RestoreError> {
        Playthrough::read(game, setup, save, false)
    }

    pub(crate) fn read(game: &Game, setup: Setup, save: &str, is_own: bool) -> Result<Playthrough, RestoreError> {
        let mut play = Playthrough::before_start(game, setup)?;
        let (save, version) = parse(save)?;
        let made_by = SavedGame::deserialize(&save["game"]).map_err(|_| damaged(message!(restore_no_game)))?;
        let other_game = || RestoreError::OtherGame { title: made_by.title.to_owned() };
        if game.has_other_id(&made_by, version) {
            return Err(other_game());
        }
        let edition = match version {
            _ if made_by.edition == Some(&hex(game.edition())) => SavedEdition::Same(version),
            1 => SavedEdition::Unrecorded,
            _ => SavedEdition::Recorded(&save),
        };
        let fresh = play.origin.clone();
        let mut reader = StateReader::new(game, edition, &fresh, &save["origin"])?;
        let mut turns = read_turns(&save, &mut reader);
        // An earlier release may have read the same text differently, which is as good as an edit.
        let was_read_differently = turns.is_err() && !reader.is_edited() && names_other_pieces(&save, game);
        if was_read_differently {
            reader = StateReader::new(game, SavedEdition::Recorded(&save), &fresh, &save["origin"])?;
            turns = read_turns(&save, &mut reader);
        }
        let (mut turns, is_own) = (turns?, is_own || was_read_differently);
        let is_found = turns.iter().any(|turn| !turn.has_dropped);
        if reader.is_edited() && !is_own && !game.made_save(&save, &made_by, version, is_found) {
            return Err(other_game());
        }
        play.named = read_named(&save, &mut reader)?;
        let origin = reader.read(&save["origin"])?.map(|origin| origin.state);
        let origin = origin.filter(|origin| origin.status == Status::Playing).unwrap_or_else(|| fresh.clone());
        if reader.is_edited() {
            let oldest = save["earlier"].as_array().and_then(|earlier| earlier.last()).unwrap_or(&save["now"]);
            let has_same_logic = made_by.logic == Some(&hex(game.identities().logic));
            let replayer =
                Replayer { game, reader: &reader, origin: &origin, has_same_logic, is_whole: oldest["turn"] == 0 };
            turns = replayer.replay_all(turns);
        }
        let has_dropped = turns.last().is_some_and(|last| last.has_dropped);
        play.earlier = turns.into_iter().map(|each| each.checkpoint).collect();
        let now = play.earlier.pop_back().or_else(|| play.named.pop()).map(Checkpoint::unanswered);
        let notice = match &now {
            Some(now) if save["now"]["turn"] == now.turn => has_dropped.then(|| message!(restore_dropped)),
            Some(_) => Some(message!(restore_went_back)),
            // A game that never began has lost nothing.
            None => save["now"]["state"]["parts"].get(0).map(|_| message!(restore_started_again)),
        };
        play.origin = origin;
        play.resume_at(now, &save);
        if reader.is_edited() {
            // The turns that were played again have announced their awards afresh.
            play.earlier.iter_mut().chain([&mut play.now]).for_each(|at| play.lasting.take_awards(at, game));
            play.restore_brought();
        }
        play.notices.extend(notice.map(Event::notice));
        Ok(play)
    }
}

fn names_other_pieces(save: &Json, game: &Game) -> bool {
    let mut parts = game.0.parts.iter().zip(game.identities().each_part());
    parts.any(|((path, _), new)| Pieces::from_records(&save["pieces"][path]).is_some_and(|old| !new.has_all(&old)))
}

/// The save's checkpoints that are certain in this game, the oldest first.
fn read_turns(save: &Json, reader: &mut StateReader) -> Result<Vec<RestoredTurn>, RestoreError> {
    let earlier = save["earlier"].as_array().ok_or_else(|| damaged(message!(restore_no_earlier_turns)))?;
    let mut turns = Vec::new();
    let mut whole = save["now"]["state"].clone();
    for (age, saved) in [&save["now"]].into_iter().chain(earlier).take(INPUTS_KEPT + DEEPEST_PLAY + 1).enumerate() {
        if age > 0 {
            patch::apply(&mut whole, &saved["state"]).ok_or_else(|| damaged(message!(restore_bad_patch)))?;
        }
        match reader.resume(&whole)? {
            // Undo must not go back to a prompt that the player was never at.
            Some(loaded) if loaded.has_run_on && age > 0 => {}
            Some(loaded) if reader.is_edited() || !loaded.has_dropped => {
                let turn = read_turn(reader.game, saved, earlier.get(age), loaded);
                turns.push(turn.ok_or_else(|| damaged(message!(restore_bad_turn)))?);
            }
            _ if reader.is_edited() || whole["parts"].get(0).is_none() => {}
            _ => return Err(damaged(message!(restore_unknown_place))),
        }
    }
    turns.reverse();
    Ok(turns)
}

/// The named checkpoints from before those, that are certain in this game.
fn read_named(save: &Json, reader: &mut StateReader) -> Result<Vec<Checkpoint>, RestoreError> {
    let mut named = Vec::new();
    for saved in save["checkpoints"].as_array().into_iter().flatten().take(MOST_NAMED) {
        let Some(loaded) = reader.resume(&saved["state"])?.filter(|loaded| !loaded.has_run_on) else { continue };
        let turn = read_turn(reader.game, saved, None, loaded).ok_or_else(|| damaged(message!(restore_bad_turn)))?;
        named.push(turn.checkpoint.unanswered());
    }
    Ok(named)
}

fn read_turn(game: &Game, saved: &Json, before: Option<&Json>, loaded: LoadedState) -> Option<RestoredTurn> {
    let LoadedState { state, has_dropped, assumptions, events: shown, .. } = loaded;
    let SavedCheckpoint { turn, events, music, background, portrait, answer: saved_answer, is_skipped_by_undo, .. } =
        SavedCheckpoint::deserialize(saved).ok()?;
    // It may be the input of a kind that an edit has taken out of the game, and so out of its page.
    let answer = saved_answer.as_ref().and_then(|answer| input::read(answer.input.as_ref()?).ok());
    let option = saved_answer.as_ref().and_then(|answer| answer.option).map(String::from);
    let words = saved_answer.map(|answer| {
        let (mut words, mut markup) = (Choice::new(answer.words, answer.escaped), MarkupFields::default());
        markup.plain = answer.plain;
        words.markup = markup.into();
        words
    });
    let [music, background, portrait] = [music, background, portrait].map(|path| path.map(Arc::from));
    let (events, scenery) = (events.into_owned(), Scenery { music, background, portrait });
    let is_replayable =
        turn == 0 || before.is_some_and(|before| before["turn"] == turn - 1 && !before["answer"].is_null());
    let orphaned_words = words.clone().filter(|_| answer.is_none());
    let mut checkpoint =
        Checkpoint { turn, state, events, scenery, answer, orphaned_words, is_skipped_by_undo, saved: OnceLock::new() };
    if !shown.is_empty() && words.is_none() {
        let Checkpoint { state, events, scenery, .. } = checkpoint;
        checkpoint = Checkpoint::new(game, turn, state, [events, shown].concat(), scenery);
    }
    Some(RestoredTurn { checkpoint, words, option, is_replayable, has_dropped, assumptions })
}

/// Looks at the version before the rest, since a newer save may be of any shape.
pub(crate) fn parse(text: &str) -> Result<(Json, u64), RestoreError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let count = |marks: [u8; 2]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let is_too_large = || text.len() > LARGEST || count(*b"{{") > MOST_OBJECTS || count(*b",[") > MOST_VALUES;
    if text.len() > MOST_OBJECTS && is_too_large() {
        return Err(RestoreError::TooLarge);
    }
    let json: Json = serde_json::from_str(text).map_err(|error| match error {
        _ if !text.trim_start().starts_with('{') => RestoreError::NotASave,
        _ if error.is_eof() => damaged(message!(restore_cut_short)),
        _ => damaged(message!(restore_bad_json, error = error.to_string())),
    })?;
    match json["version"].as_u64() {
        _ if json["format"] != FORMAT => Err(RestoreError::NotASave),
        Some(version @ 1..=VERSION) => Ok((json, version)),
        Some(version) if version > VERSION => Err(RestoreError::Newer { version }),
        _ => Err(damaged(message!(restore_no_version))),
    }
}
