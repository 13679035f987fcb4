//! Reads a save back, into the game as it is now.

use std::sync::{Arc, OnceLock};

use talefold_core::json::{self, Json, optional};
use talefold_core::{Dice, Discard, Event, Input, Kind, Rng, Unrestorable, Value, name};

use super::retell::{Remembered, retell};
use super::{FORMAT, RestoreError, VERSION, hex, patch};
use crate::playthrough::{Checkpoint, INPUTS_KEPT};
use crate::setup::Given;
use crate::state::{DEEPEST_PLAY, FaultReport, State, Status};
use crate::{Game, Playthrough, Setup};

const LARGEST: usize = 128 << 20;
/// Reading takes hundreds of bytes for each object, and dozens for each value.
const MOST_OBJECTS: usize = 1_500_000;
const MOST_VALUES: usize = 15_000_000;

const WENT_BACK: &str = "The game has changed since it was saved, and the place you had reached is gone. You are back at the last place that remains.";
const STARTED_AGAIN: &str =
    "The game has changed since it was saved, and the places you had been are gone. It has started again.";

impl Playthrough {
    /// Plays on from a save, which may have been made before the game was edited. `setup` is for restarts, and for the
    /// first values of new variables.
    ///
    /// If the place is gone, play resumes at the latest checkpoint that still exists, and the frame has a notice.
    pub fn restore(game: &Game, setup: Setup, save: &str) -> Result<Playthrough, RestoreError> {
        let mut play = Playthrough::unbegun(game, setup)?;
        let save = parse(save)?;
        let title = save["game"]["title"].as_str().ok_or_else(|| damaged("it names no game"))?;
        let other_game = || RestoreError::OtherGame { title: title.to_owned() };
        let same_id = save["game"]["id"].as_str().zip(game.about().id.as_deref()).map(|(saved, own)| saved == own);
        if same_id == Some(false) {
            return Err(other_game());
        }
        let is_edited = save["game"]["edition"] != hex(game.edition());
        let mut remembered = play.checkpoints(&save, is_edited)?;
        let is_where_it_was = remembered.last().is_some_and(|latest| save["now"]["turn"] == latest.checkpoint.turn);
        let origin = play.restore_state(&save["origin"])?.filter(|origin| origin.status == Status::Playing);
        if let Some(origin) = origin.filter(|_| !remembered.is_empty()) {
            play.origin = origin;
        }
        if is_edited {
            retell(game, &play.origin, &mut remembered);
        }
        play.earlier = remembered.into_iter().map(|each| each.checkpoint).collect();
        let notice = match play.earlier.pop_back() {
            Some(now) => {
                play.now = now.unanswered();
                (!is_where_it_was).then_some(WENT_BACK)
            }
            None if same_id.is_none() && name::key(title) != name::key(&game.about().title) => return Err(other_game()),
            // A game that never began has lost nothing.
            None => {
                play.now = Checkpoint::opening(game, &play.origin);
                save["now"]["state"]["parts"].get(0).map(|_| STARTED_AGAIN)
            }
        };
        play.notices.extend(notice.map(|text| Event::notice(text.into())));
        Ok(play)
    }

    /// The save's checkpoints whose places still exist, the oldest first.
    fn checkpoints(&self, save: &Json, is_edited: bool) -> Result<Vec<Remembered>, RestoreError> {
        let earlier = save["earlier"].as_array().ok_or_else(|| damaged("its earlier turns are missing"))?;
        let mut remembered = Vec::new();
        let mut whole = save["now"]["state"].clone();
        for (age, saved) in [&save["now"]].into_iter().chain(earlier).take(INPUTS_KEPT + DEEPEST_PLAY + 1).enumerate() {
            if age > 0 {
                patch::apply(&mut whole, &saved["state"])
                    .ok_or_else(|| damaged("an earlier turn does not fit the later ones"))?;
            }
            match self.restore_state(&whole)? {
                None if !is_edited => return Err(damaged("it names a place that the game never had")),
                Some(mut state) if !state.stack.is_empty() || (!is_edited && state.status != Status::Playing) => {
                    let was_playing = state.status == Status::Playing;
                    state.resume(&self.game, &mut Discard);
                    // A place that an edit has left with no way on is as good as gone.
                    if is_edited && was_playing && matches!(state.status, Status::Faulted(_)) {
                        continue;
                    }
                    remembered.push(
                        read_checkpoint(saved, state).ok_or_else(|| damaged("the text of a turn cannot be read"))?,
                    );
                }
                _ => {}
            }
        }
        remembered.reverse();
        Ok(remembered)
    }

    /// `None` if its place is gone.
    pub(crate) fn restore_state(&self, saved: &Json) -> Result<Option<State>, RestoreError> {
        let rng = saved["rng"].as_str().and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let dice = rng.zip(optional(&saved["draws"], |draws| json::list(draws, json::count)));
        let (rng, draws) = dice.ok_or_else(|| damaged("its random generator cannot be read"))?;
        let dice = Dice::new(Rng::from_state(rng), &draws.unwrap_or_default());
        let status = read_status(saved).ok_or_else(|| damaged("its ending cannot be read"))?;
        let vars = self.restore_vars(&saved["vars"]).ok_or_else(|| damaged("its variables cannot be read"))?;
        let no_place = || damaged("its place cannot be read");
        let mut stack = Vec::new();
        let parts = saved["parts"].as_array().filter(|parts| parts.len() <= DEEPEST_PLAY + 1).ok_or_else(no_place)?;
        for (depth, part) in parts.iter().enumerate() {
            let (file, kind) = part["file"].as_str().zip(part["kind"].as_str()).ok_or_else(no_place)?;
            let Some(id) = self.game.saved_part(file, kind, depth == 0) else { return Ok(None) };
            match self.game.part(id).restore(&part["state"]) {
                Ok(state) => stack.push((id, state)),
                Err(Unrestorable::PlaceIsGone) => return Ok(None),
                Err(Unrestorable::Damaged) => return Err(no_place()),
            }
        }
        Ok(Some(State { vars, dice, stack, status }))
    }

    /// A variable that is new, or whose type has changed, keeps its first value.
    fn restore_vars(&self, saved: &Json) -> Option<Vec<Value>> {
        let mut vars = Given { values: self.origin.vars.clone(), stands: vec![false; self.origin.vars.len()] };
        for (name, value) in saved.as_object()? {
            let value = Value::from_json(value);
            if let Some(variable) = self.game.saved_variable(name) {
                vars.set(&self.game, variable, &value);
            }
        }
        Some(vars.values)
    }
}

fn read_checkpoint(saved: &Json, state: State) -> Option<Remembered> {
    let read_answer =
        |answer: &Json| Some((Input::from_value(&answer["input"]).ok()?, answer["words"].as_str()?.to_owned()));
    let (answer, words) = optional(&saved["answer"], read_answer)?.unzip();
    let (turn, events) = (saved["turn"].as_u64()?, json::list(&saved["events"], Event::from_json)?);
    let music = optional(&saved["music"], Json::as_str)?.map(Arc::from);
    let (is_spent, saved) = (saved["spent"] == true, OnceLock::new());
    Some(Remembered { checkpoint: Checkpoint { turn, state, events, music, answer, is_spent, saved }, words })
}

fn read_status(saved: &Json) -> Option<Status> {
    let read_fault = |fault: &Json| {
        let text = |key: &str| fault[key].as_str().map(String::from);
        Some(FaultReport {
            message: text("message")?,
            hint: text("hint")?,
            file: text("file")?,
            line: json::count(&fault["line"])?,
        })
    };
    Some(match (optional(&saved["ended"], Json::as_str)?, optional(&saved["faulted"], read_fault)?) {
        (Some(outcome), _) => Status::Ended(outcome.into()),
        (_, Some(fault)) => Status::Faulted(Arc::new(fault)),
        _ => Status::Playing,
    })
}

fn damaged(detail: impl ToString) -> RestoreError {
    RestoreError::Damaged { detail: detail.to_string() }
}

/// Looks at the version before the rest, since a newer save may be of any shape.
fn parse(text: &str) -> Result<Json, RestoreError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let count = |marks: [u8; 2]| text.bytes().filter(|byte| marks.contains(byte)).count();
    let is_too_large = || text.len() > LARGEST || count(*b"{{") > MOST_OBJECTS || count(*b",[") > MOST_VALUES;
    if text.len() > MOST_OBJECTS && is_too_large() {
        return Err(RestoreError::TooLarge);
    }
    let json: Json = serde_json::from_str(text).map_err(|error| match error {
        _ if !text.trim_start().starts_with('{') => RestoreError::NotASave,
        _ if error.is_eof() => damaged("it stops short"),
        _ => damaged(error),
    })?;
    match json["version"].as_u64() {
        _ if json["format"] != FORMAT => Err(RestoreError::NotASave),
        Some(VERSION) => Ok(json),
        Some(version) if version > VERSION => Err(RestoreError::Newer { version }),
        _ => Err(damaged("it has no version")),
    }
}
