//! The saves that a player has named.
//!
//! Each is an ordinary save, in a hidden folder beside the file that the game is kept in.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use talefold_engine::Playthrough;
use talefold_export::slug;
use talefold_messages::{Message, message};

use super::{SavedPlay, UnusableSave, last_games};
use crate::files::{names_in, read_limited, replace};

pub(crate) struct Slot {
    /// That of its file.
    pub(crate) name: String,
    pub(crate) saved_at: SystemTime,
    /// Or why this game cannot play it.
    pub(crate) play: Result<Playthrough, Message>,
}

impl SavedPlay {
    fn slots_folder(&self) -> Option<PathBuf> {
        Some(last_games::folder_beside(self.file.as_ref()?.path(), "slots"))
    }

    /// The latest first.
    pub(crate) fn slots(&self) -> Vec<Slot> {
        let Some(folder) = self.slots_folder() else { return Vec::new() };
        let read = |file: String| {
            let (name, path) = (file.strip_suffix(".json")?.to_owned(), folder.join(&file));
            let play = read_limited(&path).map_err(UnusableSave::Unreadable).and_then(|bytes| {
                let save = talefold_project::decode(bytes).unwrap_or_default();
                Playthrough::restore(self.play.game(), self.setup.clone(), &save).map_err(UnusableSave::Refused)
            });
            let saved_at = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
            Some(Slot { name, saved_at, play: play.map_err(|unusable| unusable.message(&path)) })
        };
        let mut slots = Vec::from_iter(names_in(&folder).into_iter().filter_map(read));
        slots.sort_by_key(|slot| Reverse(slot.saved_at));
        slots
    }

    /// Gives the name as it is stored. A save that had that name becomes the last game, so that a slip loses nothing.
    pub(crate) fn save_as(&self, typed: &str) -> Result<String, Message> {
        let (folder, file) = self.slots_folder().zip(self.file.as_ref()).ok_or_else(|| message!(savefile_no_slots))?;
        let (name, path) = (slug(typed), folder.join(slug(typed) + ".json"));
        let write = || -> io::Result<()> {
            if let Some(old) = read_limited(&path).ok().and_then(|old| talefold_project::decode(old).ok()) {
                file.add_last_game(&old)?;
            }
            fs::create_dir_all(&folder)?;
            replace(&path, self.play.save().as_bytes())
        };
        write().map(|()| name).map_err(|error| message!(savefile_slot_unwritten, reason = crate::files::reason(&error)))
    }
}
