//! A game that is edited during play.
//!
//! An edit compiles the game afresh and carries every checkpoint over, as a restore does. The host reads the new text from
//! [`Playthrough::edits`] and writes it where the game lives. Undo goes back through the inputs but keeps the new game.

use std::sync::OnceLock;

use talefold_core::{Event, HostReply, HostRequest};
use talefold_messages::{Message, message};

use crate::checkpoint::Checkpoint;
use crate::game::FileChange;
use crate::save::{SavedEdition, StateReader, save_state};
use crate::state::State;
use crate::{Game, LoadError, Playthrough};

impl Playthrough {
    /// The game as it is now, with any edits that the player has made to an adventure.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The path and new text of each file that the player has edited. Write them where the game's files are kept.
    pub fn edits(&self) -> impl Iterator<Item = (&str, &str)> {
        self.game.0.sources.iter().filter(|(path, _)| self.edited.iter().any(|edited| edited == path))
    }

    #[inline]
    pub(crate) fn pending_request(&self) -> Option<&HostRequest> {
        self.now.state.host_request(&self.game)
    }

    pub(crate) fn take_reply(&mut self, reply: HostReply) {
        let edited = match (self.pending_request(), &reply) {
            (None, _) => return,
            (Some(HostRequest::Media { old, .. }), HostReply::Done | HostReply::Stored(_)) => {
                let added_media = if let HostReply::Stored(path) = &reply { Some(path.as_str()) } else { None };
                self.game.edited(&FileChange { removed_media: old, added_media, text: None }).ok()
            }
            _ => None,
        };
        self.update_now(|state, game, events| state.reply(game, reply, events));
        edited.inspect(|game| self.switch_to(game));
    }

    /// Runs the request, if it is the engine's own.
    #[inline]
    pub(crate) fn rewrite_if_asked(&mut self) {
        let Some(HostRequest::Rewrite { path, text, is_trial }) = self.pending_request().cloned() else { return };
        match self.rewrite(&path, &text, is_trial) {
            Ok(()) => self.take_reply(HostReply::Done),
            Err(message) => {
                let before = self.earlier.back().unwrap_or(&self.now).state.clone();
                (self.now.state, self.now.events) = (before, Vec::new());
                self.update_now(|state, game, events| state.reply(game, HostReply::Failed(message), events));
            }
        }
    }

    pub(crate) fn rewrite(&mut self, path: &str, text: &str, is_trial: bool) -> Result<(), Message> {
        let game =
            self.game.edited(&FileChange { text: Some((path, text)), ..FileChange::default() }).map_err(first_error)?;
        if !is_trial {
            self.edited.extend((!self.edited.iter().any(|edited| edited == path)).then(|| path.to_owned()));
            self.switch_to(&game);
        }
        Ok(())
    }

    pub(crate) fn switch_to(&mut self, game: &Game) {
        let is_question = |at: &&mut Checkpoint| at.state.is_asking(&self.game);
        self.earlier.iter_mut().rev().take_while(is_question).for_each(|at| at.is_skipped_by_undo = true);
        let Ok(mut moved) = Playthrough::before_start(game, self.setup.fitted_to(game)) else { return };
        let (fresh, written) = (moved.origin.clone(), |state: &State| save_state(state, &self.game, &mut Vec::new()));
        let old_origin = written(&self.origin);
        let Ok(mut reader) = StateReader::new(game, SavedEdition::Game(&self.game), &fresh, &old_origin) else {
            return;
        };
        let mut convert = |at: &Checkpoint, is_now: bool| {
            // The turn that is under way runs on below, where its events are kept.
            let loaded = if is_now { reader.read(&written(&at.state)) } else { reader.resume(&written(&at.state)) };
            Some(Checkpoint {
                state: loaded.ok()?.filter(|loaded| !loaded.has_run_on)?.state,
                saved: OnceLock::new(),
                ..at.clone()
            })
        };
        moved.named = self.named.iter().filter_map(|at| convert(at, false)).collect();
        moved.earlier = self.earlier.iter().filter_map(|at| convert(at, false)).collect();
        let (now, notice) = match convert(&self.now, true) {
            Some(now) => (Some(now), None),
            None => match moved.earlier.pop_back().or_else(|| moved.named.pop()) {
                Some(latest) => (Some(latest.unanswered()), Some(message!(restore_went_back))),
                None => (None, Some(message!(restore_started_again))),
            },
        };
        moved.origin = reader.read(&old_origin).ok().flatten().map_or(moved.origin, |origin| origin.state);
        let save = self.game.has_lasting_state().then(|| crate::save::parse(&self.save_without_history()).ok());
        moved.resume_at(now, &save.flatten().unwrap_or_default().0);
        moved.edited = std::mem::take(&mut self.edited);
        *self = moved;
        self.now.events.extend(notice.map(Event::notice));
        self.update_now(|state, game, events| state.resume(game, events));
    }

    /// Changes the checkpoint that play is at, adding to its events.
    pub(crate) fn update_now(&mut self, change: impl FnOnce(&mut State, &Game, &mut Vec<Event>)) {
        let (mut state, mut events) = (self.now.state.clone(), std::mem::take(&mut self.now.events));
        change(&mut state, &self.game, &mut events);
        self.set_now(Checkpoint::new(&self.game, self.now.turn, state, events, self.now.scenery.clone()));
        // It is written as its differences from this one.
        self.earlier.back_mut().map(|before| before.saved.take());
    }
}

fn first_error(error: LoadError) -> Message {
    let first = error.diagnostics.into_iter().find(|found| !found.playable);
    let (reason, hint) = first.map(|found| (found.message, found.hint)).unwrap_or_default();
    message!(engine_bad_edit, reason, hint)
}
