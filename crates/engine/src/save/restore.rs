//! Reads a save back, into the game as it is now.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::Value as Json;
use talefold_core::{Discard, Event, Input, Kind, PartId, Rng, Unrestorable, Value, name};

use super::retell::{Remembered, retell};
use super::{FORMAT, RestoreError, Save, SavedCheckpoint, SavedState, VERSION, patch};
use crate::playthrough::{Checkpoint, INPUTS_KEPT};
use crate::setup::Given;
use crate::state::{State, Status};
use crate::{Game, Playthrough, Setup};

const WENT_BACK: &str = "The game has changed since it was saved, and the place you had reached is gone. You are back at the last place that remains.";
const STARTED_AGAIN: &str =
    "The game has changed since it was saved, and the places you had been are gone. It has started again.";

impl Playthrough {
    /// Plays on from a save, which may have been made before the game was edited. `setup` is for restarts, and for the
    /// first values of new variables.
    ///
    /// If the place is gone, play resumes at the latest checkpoint that still exists, and the frame has a notice.
    pub fn restore(game: &Game, setup: Setup, save: &str) -> Result<Playthrough, RestoreError> {
        let mut play = Playthrough::start(game, setup)?;
        let save = parse(save)?;
        let other_game = || RestoreError::OtherGame { title: save.title.to_string() };
        let same_id = save.id.as_deref().zip(game.about().id.as_deref()).map(|(saved, own)| saved == own);
        if same_id == Some(false) {
            return Err(other_game());
        }
        let is_edited = save.edition != format!("{:016x}", game.edition());
        let mut remembered = play.checkpoints(&save, is_edited)?;
        let is_where_it_was = remembered.last().is_some_and(|latest| latest.checkpoint.turn == save.now.turn);
        if let Some(origin) = play.restore_state(&save.origin)?.filter(|origin| origin.status == Status::Playing) {
            play.origin = origin;
        }
        if is_edited {
            retell(game, &play.origin, &mut remembered);
        }
        play.earlier = remembered.into_iter().map(|each| each.checkpoint).collect::<VecDeque<_>>();
        match play.earlier.pop_back() {
            Some(now) => play.now = now.unanswered(),
            None if same_id.is_none() && name::key(&save.title) != name::key(&game.about().title) => {
                return Err(other_game());
            }
            None => {
                play.step(&Input::Restart).ok();
                // A game that never began has lost nothing.
                play.notices.extend(
                    (save.now.state["parts"].get(0).is_some()).then(|| Event::Notice { text: STARTED_AGAIN.into() }),
                );
                return Ok(play);
            }
        }
        play.notices.extend((!is_where_it_was).then(|| Event::Notice { text: WENT_BACK.into() }));
        Ok(play)
    }

    /// The save's checkpoints whose places still exist, the oldest first.
    fn checkpoints(&self, save: &Save<SavedCheckpoint>, is_edited: bool) -> Result<Vec<Remembered>, RestoreError> {
        let mut remembered = Vec::new();
        let mut whole = save.now.state.clone();
        for (age, saved) in [&save.now].into_iter().chain(&save.earlier).take(INPUTS_KEPT + 1).enumerate() {
            if age > 0 {
                patch::apply(&mut whole, &saved.state)
                    .ok_or_else(|| damaged("an earlier turn does not fit the later ones"))?;
            }
            let Some(mut state) = self.restore_state(&whole)? else {
                if is_edited {
                    continue;
                }
                return Err(damaged("it names a place that the game never had"));
            };
            if state.stack.is_empty() && (is_edited || state.status == Status::Playing) {
                continue;
            }
            state.resume(&self.game, &mut Discard);
            let answer = saved.answer.as_ref().and_then(|answer| Input::from_value(&answer.input).ok());
            let (events, music) = (saved.events.to_vec(), saved.music.as_deref().map(Arc::from));
            let checkpoint = Checkpoint { turn: saved.turn, state, events, music, answer, saved: OnceLock::new() };
            remembered.push(Remembered { checkpoint, words: saved.answer.as_ref().map(|answer| answer.words.clone()) });
        }
        remembered.reverse();
        Ok(remembered)
    }

    /// `None` if its place is gone.
    fn restore_state(&self, saved: &Json) -> Result<Option<State>, RestoreError> {
        let saved = SavedState::deserialize(saved).map_err(damaged)?;
        let rng = Rng::from_state(
            u64::from_str_radix(&saved.rng, 16).map_err(|_| damaged("its random generator cannot be read"))?,
        );
        let mut stack = Vec::new();
        for (depth, part) in saved.parts.iter().enumerate() {
            // The game starts in one part, whatever that is called now.
            let is_it = |(path, _): &(String, _)| depth == 0 || name::key(path) == name::key(&part.file);
            let Some(id) = self.game.0.parts.iter().position(is_it).map(|index| PartId(index as u32)) else {
                return Ok(None);
            };
            match self.game.part(id).restore(&part.state) {
                Ok(state) => stack.push((id, state)),
                Err(Unrestorable::PlaceIsGone) => return Ok(None),
                Err(Unrestorable::Damaged) => {
                    return Err(damaged(format!("the place in {} cannot be read", part.file)));
                }
            }
        }
        // A variable that is new, or whose type has changed, keeps its first value.
        let mut vars = Given { values: self.origin.vars.clone(), stands: vec![false; self.origin.vars.len()] };
        for (name, value) in &saved.vars {
            let value = Value::from_json(value).ok_or_else(|| damaged("a variable's value cannot be read"))?;
            if let Some(variable) = self.game.0.variables.find(name) {
                vars.set(&self.game, variable, &value);
            }
        }
        Ok(Some(State { vars: vars.values, rng, stack, status: saved.status }))
    }
}

fn damaged(detail: impl ToString) -> RestoreError {
    RestoreError::Damaged { detail: detail.to_string().chars().take(200).collect() }
}

/// Looks at the version before the rest, since a newer save may be of any shape.
fn parse(text: &str) -> Result<Save<'static, SavedCheckpoint<'static>>, RestoreError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let json: Json = serde_json::from_str(text).map_err(|error| match error {
        _ if !text.trim_start().starts_with('{') => RestoreError::NotASave,
        _ if error.is_eof() => damaged("it stops short"),
        _ => damaged(error),
    })?;
    match json["version"].as_u64() {
        _ if json["format"] != FORMAT => Err(RestoreError::NotASave),
        Some(VERSION) => Save::deserialize(&json).map_err(damaged),
        Some(version) if version > VERSION => Err(RestoreError::Newer { version }),
        _ => Err(damaged("it has no version")),
    }
}
