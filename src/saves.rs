//! Keeps a playthrough in a file. A file that cannot be read as a save is never written over.

use std::io;
use std::path::{Path, PathBuf};

use talefold_engine::{Game, Playthrough, RestoreError, Setup};

use crate::failure::Failure;
use crate::files::{read_limited, write_whole};
use crate::report::{self, quote_path};

pub(crate) struct SaveFile {
    path: PathBuf,
    /// Whether the last write failed, so that the player is told once and not at every turn.
    is_failing: bool,
}

/// A playthrough, and the file where it is kept.
pub(crate) struct Saved {
    pub(crate) play: Playthrough,
    pub(crate) file: Option<SaveFile>,
    pub(crate) was_resumed: bool,
}

impl Saved {
    pub(crate) fn unsaved(game: &Game, setup: Setup) -> Result<Saved, Failure> {
        let play = Playthrough::start(game, setup)
            .map_err(|error| Failure::usage(error.to_string(), "Correct the `--set`."))?;
        Ok(Saved { play, file: None, was_resumed: false })
    }

    /// Resumes from the file that the player named, or starts it.
    pub(crate) fn in_file(game: &Game, setup: Setup, path: &Path) -> Result<Saved, Failure> {
        let session = Saved::open(game, setup, path)?.map_err(|(message, hint)| Failure::usage(message, hint))?;
        if !session.was_resumed {
            // Better to learn now than after an hour's play.
            write_whole(path, session.play.save().as_bytes())?;
        }
        Ok(session)
    }

    /// Resumes from the autosave called `name`. Past one that cannot be read, it moves on to a second file.
    pub(crate) fn autosaved(game: &Game, setup: Setup, name: &str) -> Result<Saved, Failure> {
        let folder = dirs::data_dir().map(|data| data.join("talefold").join("saves"));
        let Some(folder) = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok()) else {
            report::warning(
                "there is no folder to autosave in, so this game will not be saved",
                "Name a file with `--save FILE`.",
            );
            return Saved::unsaved(game, setup);
        };
        let mut unread = None;
        for slot in ["", "-2", "-3", "-4"] {
            match Saved::open(game, setup.clone(), &folder.join(format!("{name}{slot}.json")))? {
                Err((message, _)) => unread = Some(message),
                Ok(session) => {
                    if let Some(message) = unread.filter(|_| !session.was_resumed) {
                        report::warning(
                            &message,
                            "It has been left as it is. A new game starts, and is saved beside it.",
                        );
                    }
                    return Ok(session);
                }
            }
        }
        report::warning(&unread.unwrap_or_default(), "It has been left as it is, and this game will not be saved.");
        Saved::unsaved(game, setup)
    }

    /// The inner error is a message and a hint, for a file that is there but cannot be played on from.
    fn open(game: &Game, setup: Setup, path: &Path) -> Result<Result<Saved, (String, String)>, Failure> {
        let fresh = Saved::unsaved(game, setup.clone())?;
        let file = Some(SaveFile { path: path.to_owned(), is_failing: false });
        let restored = match read_limited(path).map(talefold_core::decode) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Ok(Saved { file, ..fresh })),
            Err(error) => {
                return Ok(Err((
                    format!("the save {} cannot be read: {error}", quote_path(path)),
                    "Name another file.".into(),
                )));
            }
            Ok(Ok(text)) if text.is_empty() => return Ok(Ok(Saved { file, ..fresh })),
            Ok(Ok(text)) => Playthrough::restore(game, setup, &text),
            Ok(Err(_)) => Err(RestoreError::NotASave),
        };
        Ok(restored.map(|play| Saved { play, file, was_resumed: true }).map_err(|error| {
            let remedy = match error {
                RestoreError::Newer { .. } => "Update Talefold to play on from it",
                RestoreError::OtherGame { .. } => "Play that game with it",
                _ => "Put back a copy if you have one",
            };
            let hint = format!("It has been left as it is. {remedy}, or name another file to start again.");
            (format!("the save {} cannot be used: {error}", quote_path(path)), hint)
        }))
    }

    /// Writes the save, if there is one. Play goes on if that fails.
    pub(crate) fn keep(&mut self) {
        let Some(file) = &mut self.file else { return };
        let written = write_whole(&file.path, self.play.save().as_bytes());
        if let (Err(Failure::Usage { message, .. }), false) = (&written, file.is_failing) {
            report::warning(message, "Play goes on, and saving will be tried again after each input.");
        }
        file.is_failing = written.is_err();
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_failing)
    }

    /// Fails if the last input was not saved where it should have been.
    pub(crate) fn finish(&self) -> Result<(), Failure> {
        if self.file.is_some() && !self.is_kept() { Err(Failure::Unreadable) } else { Ok(()) }
    }
}
