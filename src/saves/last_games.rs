//! The games that a restart or an update has replaced.
//!
//! Each is an ordinary save, numbered, in a hidden folder beside the file that it came from.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, io};

use talefold_engine::tools::last_games_kept;

use super::summary::SaveSummary;
use crate::files::{names_in, read_limited, replace};

pub(super) struct LastGame {
    pub(super) path: PathBuf,
    pub(super) save: String,
    number: u64,
}

fn folder_of(save: &Path) -> PathBuf {
    folder_beside(save, "last")
}

/// A hidden folder that is named after the file.
pub(super) fn folder_beside(save: &Path, ending: &str) -> PathBuf {
    let name = save.file_name().unwrap_or_default().to_string_lossy();
    save.with_file_name(format!(".{}.{ending}", name.trim_start_matches('.')))
}

/// Those of the save in this file, the latest first.
pub(super) fn list(save: &Path) -> Vec<LastGame> {
    let folder = folder_of(save);
    let read = |name: String| {
        let (number, path) = (name.strip_suffix(".json")?.parse().ok()?, folder.join(&name));
        Some(LastGame { save: talefold_project::decode(read_limited(&path).ok()?).ok()?, path, number })
    };
    let mut games: Vec<LastGame> = names_in(&folder).into_iter().filter_map(read).collect();
    games.sort_by_key(|game| Reverse(game.number));
    games
}

/// A game that has not been played is not kept.
pub(super) fn add(file: &Path, save: &str) -> io::Result<()> {
    let (turn, mut games) = (SaveSummary::of(save).turn, list(file));
    if turn == 0 {
        return Ok(());
    }
    let number = games.first().map_or(1, |latest| latest.number.saturating_add(1));
    let path = folder_of(file).join(format!("{number}.json"));
    fs::create_dir_all(folder_of(file))?;
    replace(&path, save.as_bytes())?;
    let mut dropped: Vec<LastGame> = games.extract_if(.., |game| game.save == save).collect();
    games.insert(0, LastGame { path, save: save.to_owned(), number });
    dropped.extend(trim(&mut games, |game| SaveSummary::of(&game.save).turn));
    dropped.iter().try_for_each(|game| fs::remove_file(&game.path))
}

/// Takes out the games that are not to be kept, from a list with the latest first.
pub(super) fn trim<Game>(games: &mut Vec<Game>, turn: impl Fn(&Game) -> u64) -> Vec<Game> {
    let mut kept = last_games_kept(&Vec::from_iter(games.iter().map(turn))).into_iter();
    games.extract_if(.., |_| kept.next() == Some(false)).collect()
}
