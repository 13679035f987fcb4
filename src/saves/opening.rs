//! Finds the save that a terminal game resumes from. A file that this game cannot use is never written over.

use std::path::Path;

use talefold_engine::{Game, Playthrough, RestoreError, Setup};
use talefold_messages::{Message, message};

use super::{SaveFile, SavedPlay, UnusableSave};
use crate::failure::Failure;
use crate::files::unwritten;
use crate::report::{self, quote_path};

/// Past this many files of one name that cannot be used, something else is wrong.
const MOST_AUTOSAVES: u32 = 100;

impl SavedPlay {
    pub(crate) fn unsaved(game: &Game, setup: Setup) -> Result<SavedPlay, Failure> {
        let play = Playthrough::start(game, setup.clone())
            .map_err(|error| Failure::usage(error.to_string(), "Correct the `--set`."))?;
        Ok(SavedPlay::new(play, setup, None))
    }

    /// Resumes from the file that the player named, or starts it.
    pub(crate) fn in_file(game: &Game, setup: Setup, path: &Path) -> Result<SavedPlay, Failure> {
        let fresh = SavedPlay::unsaved(game, setup.clone())?;
        let (mut file, resumed) = SaveFile::open(path, game, &setup)
            .map_err(|unusable| Failure::usage(unusable.message(path).text, unusable.hint().text))?;
        if let Some(play) = resumed {
            return Ok(SavedPlay { play, file: Some(file), was_resumed: true, ..fresh });
        }
        // Better to learn now than after an hour's play.
        file.write(&fresh.play.save()).map_err(|error| unwritten(path, &error))?;
        Ok(SavedPlay { file: Some(file), ..fresh })
    }

    /// Resumes from the autosave called `name`. Past one that cannot be used, it moves on to the next file.
    pub(crate) fn autosaved(game: &Game, setup: Setup, name: &str) -> Result<SavedPlay, Failure> {
        let mut fresh = SavedPlay::unsaved(game, setup.clone())?;
        let folder = dirs::data_dir().map(|data| data.join("talefold").join("saves"));
        let Some(folder) = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok()) else {
            report::warning(&message!(savefile_no_folder).text, &message!(savefile_no_folder_hint).text);
            return Ok(fresh);
        };
        let mut unread = None;
        for slot in 1..=MOST_AUTOSAVES {
            let path = folder.join(if slot == 1 { format!("{name}.json") } else { format!("{name}-{slot}.json") });
            let (file, resumed) = match SaveFile::open(&path, game, &setup) {
                Ok(opened) => opened,
                // The folder held another game once, and may again. One of the same title may be this game, rewritten.
                Err(UnusableSave::Refused(RestoreError::OtherGame { title, .. })) => {
                    let message = || message!(savefile_does_not_fit, file = quote_path(&path));
                    unread = (title == game.about().title).then(message).or(unread);
                    continue;
                }
                Err(unusable) => {
                    unread = Some(unusable.message(&path));
                    continue;
                }
            };
            let is_played = resumed.as_ref().is_some_and(|play| play.turn() > 0 || file.keeps_old());
            if let Some(message) = unread.filter(|_| !is_played) {
                report::warning(&message.text, &message!(savefile_new_game_hint).text);
            }
            // A game that has not been played at all starts afresh if it has been edited since.
            if let Some(play) = resumed.filter(|play| is_played || file.is_edition_of(play)) {
                return Ok(SavedPlay { play, file: Some(file), was_resumed: is_played, ..fresh });
            }
            fresh.play.inherit(&file.text().unwrap_or_default());
            // Saved at once, so that it opens with the same luck next time.
            let mut saved = SavedPlay { file: Some(file), ..fresh };
            // If another terminal has just done the same, its game will do as well.
            saved.write().ok();
            return Ok(saved);
        }
        report::warning(
            &unread.unwrap_or_else(|| message!(savefile_folder_full, folder = quote_path(&folder))).text,
            &message!(savefile_unsaved_hint).text,
        );
        Ok(fresh)
    }
}

impl UnusableSave {
    pub(super) fn message(&self, path: &Path) -> Message {
        let file = quote_path(path);
        match self {
            UnusableSave::Unreadable(error) => message!(savefile_cannot_read, file, error = error.to_string()),
            UnusableSave::Refused(error) => message!(savefile_cannot_use, file, error = error.message()),
        }
    }

    fn hint(&self) -> Message {
        match self {
            UnusableSave::Unreadable(_) => message!(savefile_cannot_read_hint),
            UnusableSave::Refused(RestoreError::Newer { .. }) => message!(savefile_newer_hint),
            UnusableSave::Refused(RestoreError::OtherGame { .. }) => message!(savefile_other_game_hint),
            UnusableSave::Refused(_) => message!(savefile_damaged_hint),
        }
    }
}
