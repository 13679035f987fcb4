//! Keeps a playthrough in a file, in step with any other process that plays from it, with the games that it replaced.

mod file;
mod last_games;
mod opening;
mod slots;
mod summary;

pub(crate) use file::{SaveFile, UnusableSave};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Playthrough, Refusal, RestoreError, Setup};
use talefold_messages::message;

use crate::failure::Failure;
use crate::files::reason;
use crate::report::{self, quote_path};

/// A playthrough, and the file where it is kept.
pub(crate) struct SavedPlay {
    pub(crate) play: Playthrough,
    pub(crate) file: Option<SaveFile>,
    pub(crate) was_resumed: bool,
    /// Whether the last input was a restart. Another one then replaces no game worth keeping.
    pub(crate) has_just_restarted: bool,
    setup: Setup,
    /// Whether the last write failed, so that the player is told once and not at every turn.
    is_failing: bool,
    /// The last games that are in no file, the latest first.
    last_games_in_memory: Vec<Playthrough>,
}

/// Why an input came too late to be taken.
pub(crate) enum SaveConflict {
    /// Play is now where another process has taken it.
    CaughtUp,
    /// The other process has another version of the game. Playing on from there would lose what only the other version
    /// knows of.
    OtherVersion,
}

impl From<SaveConflict> for Refusal {
    fn from(conflict: SaveConflict) -> Refusal {
        Refusal::new(match conflict {
            SaveConflict::CaughtUp => message!(savefile_played_elsewhere),
            SaveConflict::OtherVersion => message!(savefile_played_in_other_version),
        })
    }
}

impl SavedPlay {
    pub(crate) fn new(play: Playthrough, setup: Setup, file: Option<SaveFile>) -> SavedPlay {
        SavedPlay {
            play,
            file,
            was_resumed: false,
            has_just_restarted: false,
            setup,
            is_failing: false,
            last_games_in_memory: Vec::new(),
        }
    }

    /// Loads what another process has saved. It is an error if there was any.
    pub(crate) fn catch_up(&mut self) -> Result<(), SaveConflict> {
        let Some(path) = self.file.as_ref().filter(|file| file.has_changed()).map(|file| file.path().to_owned()) else {
            return Ok(());
        };
        match SaveFile::open(&path, self.play.game(), &self.setup) {
            Ok((_, None)) => Ok(()),
            Ok((file, Some(mut play))) if file.is_edition_of(&play) => {
                play.reopen();
                if std::mem::take(&mut self.is_failing) {
                    self.last_games_in_memory.insert(0, self.play.clone());
                }
                (self.file, self.play, self.has_just_restarted) = (Some(file), play, false);
                Err(SaveConflict::CaughtUp)
            }
            Ok(_) | Err(UnusableSave::Refused(RestoreError::Newer { .. })) => Err(SaveConflict::OtherVersion),
            // The file is no longer this game's, so the game in memory is the only copy.
            Err(unusable) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let spares = (2..).map(|copy| path.with_file_name(format!("{stem}-{copy}.json")));
                let spare = spares.into_iter().find(|spare| !spare.exists()).unwrap_or_default();
                let hint = message!(savefile_saved_elsewhere_hint, file = quote_path(&spare));
                report::warning(&unusable.message(&path).text, &hint.text);
                self.file = Some(SaveFile::assuming(&spare, ""));
                self.write()
            }
        }
    }

    /// Writes the save, if there is one. Play goes on if that fails, and catches up if another process has written
    /// first.
    pub(crate) fn write(&mut self) -> Result<(), SaveConflict> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let written = file.write(&self.play.save());
        if let Ok(false) = written {
            return self.catch_up();
        }
        if let (Err(error), false) = (&written, self.is_failing) {
            let message = message!(savefile_cannot_write, file = quote_path(file.path()), reason = reason(error));
            report::warning(&message.text, &message!(savefile_cannot_write_hint).text);
        }
        self.is_failing = written.is_err();
        Ok(())
    }

    /// As [`write`](SavedPlay::write), for more than one input: if another process has written first, they become the
    /// last game.
    pub(crate) fn write_after_many_inputs(&mut self) -> Result<(), SaveConflict> {
        let played = self.play.clone();
        self.has_just_restarted = false;
        self.write().inspect_err(|_| {
            if self.file.as_ref().is_none_or(|file| file.add_last_game(&played.save()).is_err()) {
                self.last_games_in_memory.insert(0, played);
            }
        })
    }

    /// Plays on in an edited game.
    pub(crate) fn carry_over(&mut self, play: Playthrough) {
        if play.turn() < self.play.turn() {
            self.file.iter_mut().for_each(SaveFile::keep_old);
        }
        self.play = play;
    }

    /// Makes the game being played the last game, before something takes its place.
    pub(crate) fn keep_as_last_game(&mut self) {
        match &mut self.file {
            Some(file) if !self.is_failing => file.keep_old(),
            _ if self.play.turn() > 0 => {
                self.last_games_in_memory.insert(0, self.play.clone());
                last_games::trim(&mut self.last_games_in_memory, Playthrough::turn);
            }
            _ => {}
        }
    }

    /// Those that this game can play, the latest first.
    fn last_games_on_disk(&self) -> Vec<(last_games::LastGame, Playthrough)> {
        let all = self.file.iter().flat_map(|file| last_games::list(file.path()));
        let restore = |save: &str| Playthrough::restore(self.play.game(), self.setup.clone(), save).ok();
        all.filter_map(|last| restore(&last.save).map(|play| (last, play))).collect()
    }

    /// The latest first.
    pub(crate) fn last_games(&self) -> Vec<Playthrough> {
        self.last_games_in_memory
            .iter()
            .cloned()
            .chain(self.last_games_on_disk().into_iter().map(|(_, play)| play))
            .collect()
    }

    /// Swaps the game being played for one of the [`last_games`](SavedPlay::last_games).
    pub(crate) fn go_back_to(&mut self, index: usize) -> Result<(), SaveConflict> {
        self.has_just_restarted = false;
        let Some(index) = index.checked_sub(self.last_games_in_memory.len()) else {
            let play = self.last_games_in_memory.remove(index);
            return self.load(play);
        };
        let Some((last, play)) = self.last_games_on_disk().into_iter().nth(index) else { return Ok(()) };
        let has_gained = self.replace_with(play);
        let Some(file) = &mut self.file else { return Ok(()) };
        // As it was written if it can be, since an edit may be sending it back, and may yet be mended.
        let save = if has_gained { &self.play.save() } else { &last.save };
        if !matches!(file.write(save), Ok(true)) {
            return self.write();
        }
        std::fs::remove_file(&last.path).ok();
        if self.play.turn() < summary::SaveSummary::of(&last.save).turn {
            file.keep_old();
        }
        Ok(())
    }

    /// Plays on from another save of the game. This one becomes the last game.
    pub(crate) fn load(&mut self, play: Playthrough) -> Result<(), SaveConflict> {
        self.replace_with(play);
        self.write()
    }

    /// Says whether the other game has gained an award or a kept value from this one.
    fn replace_with(&mut self, mut play: Playthrough) -> bool {
        let before = play.save_without_history();
        play.inherit(&self.play.save_without_history());
        self.keep_as_last_game();
        (self.play, self.has_just_restarted) = (play, false);
        self.play.save_without_history() != before
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.file.is_some() && !self.is_failing
    }

    /// Fails if the last input was not saved where it should have been.
    pub(crate) fn finish(&self) -> Result<(), Failure> {
        if self.is_failing { Err(Failure::Unreadable) } else { Ok(()) }
    }
}
