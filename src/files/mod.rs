//! Finds the game that a command names, and writes what a command makes.

mod embedded;

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

pub(crate) use embedded::{player, template};
use talefold_core::name::nearest_of;
use talefold_engine::tools::KINDS;
use talefold_engine::{Diagnostic, Folder};
use talefold_export::{Inspection, inspect, seal};
pub(crate) use talefold_project::Storage;
pub(crate) use talefold_project::disk::{names_in, read_limited, reason, replace, replace_if};
use talefold_project::{OpenError, Project, SharedFiles, start};

use crate::failure::Failure;
use crate::report::quote_path;

const SHOWCASE: &str = "low-water";
const MULTIPLAYER_EXAMPLE: &str = "tallow-hill";
/// What the showcase leads to: an example of each kind, and then a longer story.
const EXAMPLES: [&str; 7] =
    ["night-post", "last-ferry", "night-bloom", MULTIPLAYER_EXAMPLE, "mouser", "days-of-grace", "spare-hour"];

/// The game that a command names, which may be a built-in example.
pub(crate) struct GameSource(Project);

impl Deref for GameSource {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

impl DerefMut for GameSource {
    fn deref_mut(&mut self) -> &mut Project {
        &mut self.0
    }
}

impl GameSource {
    /// The game that is named; or else the cards that the environment names, those in `cards`, or the game in this
    /// folder.
    pub(crate) fn named_or_cards(named: Option<&Path>) -> Result<GameSource, Failure> {
        let unnamed =
            || Failure::usage("no game is named", "Put its file or folder after the command, or set CARDS_LANG.");
        let here = || Some(PathBuf::from(".")).filter(|here| is_game_in(here));
        GameSource::open(&named_or_cards(named).or_else(here).ok_or_else(unnamed)?)
    }

    /// The game that is named, or else the cards that the environment names or those in `cards`, or else the example
    /// for `serve`.
    pub(crate) fn named_or_multiplayer_example(named: Option<&Path>) -> Result<GameSource, Failure> {
        GameSource::open(&named_or_cards(named).unwrap_or_else(|| MULTIPLAYER_EXAMPLE.into()))
    }

    /// The cards that the environment names, or else the game in the current folder, or else the showcase.
    pub(crate) fn here_or_example() -> Result<GameSource, Failure> {
        if let Some(cards) = cards_from_environment() {
            return GameSource::open(&cards);
        }
        GameSource::open(Path::new(if is_game_in(Path::new(".")) { "." } else { SHOWCASE }))
    }

    pub(crate) fn open(path: &Path) -> Result<GameSource, Failure> {
        Project::open(path, KINDS).map(GameSource).or_else(|error| match error {
            OpenError::NotAGame { message, hint } => Err(Failure::usage(message, hint)),
            OpenError::Path(error) => {
                let example = path.to_str().and_then(embedded::example).ok_or_else(|| not_found(path, &error))?;
                Ok(GameSource::built_in(example, path))
            }
        })
    }

    pub(crate) fn built_in(files: SharedFiles, name: &Path) -> GameSource {
        GameSource(Project::built_in(files, name))
    }

    /// The games that its title screen leads to, by name. Only the built-in showcase has any.
    pub(crate) fn examples(&self) -> Vec<(&'static str, SharedFiles)> {
        let is_showcase = matches!(self.storage, Storage::BuiltIn) && self.identity.eq_ignore_ascii_case(SHOWCASE);
        EXAMPLES.into_iter().filter(|_| is_showcase).filter_map(|name| Some((name, embedded::example(name)?))).collect()
    }

    pub(crate) fn inspect(&self) -> Inspection {
        inspect(&*self.files, &self.entry, &*player())
    }

    /// How a command fails on these findings: as unreadable if there was not even a game to find fault with.
    pub(crate) fn failure(&self, found: &[Diagnostic]) -> Failure {
        let is_unread = |diagnostic: &Diagnostic| {
            diagnostic.code == "unreadable" && diagnostic.location.excerpt.concat().is_empty()
        };
        if found.iter().all(is_unread) { Failure::Unreadable } else { Failure::Game }
    }
}

pub(crate) fn is_game_in(folder: &Path) -> bool {
    Folder::open(folder).is_ok_and(|files| start::is_game(&files, KINDS))
}

/// Whether a new game could go there. What version control or a file manager leaves in a folder does not count.
pub(crate) fn is_vacant(folder: &Path) -> bool {
    !folder.is_file() && names_in(folder).iter().all(|name| name.starts_with('.'))
}

fn named_or_cards(named: Option<&Path>) -> Option<PathBuf> {
    let here = || Some(PathBuf::from("cards")).filter(|cards| cards.is_dir());
    named.map(Path::to_owned).or_else(cards_from_environment).or_else(here)
}

fn cards_from_environment() -> Option<PathBuf> {
    ["CARDS_LANG", "CARDS_DIR"].iter().filter_map(std::env::var_os).find(|path| !path.is_empty()).map(PathBuf::from)
}

/// `made` is what Talefold would have left there, such as "an earlier export".
pub(crate) fn refuse_to_replace_other_work(path: &Path, made: &str) -> Result<(), Failure> {
    if !path.is_file() || read_limited(path).is_ok_and(|old| seal::is_replaceable(&old)) {
        return Ok(());
    }
    Err(Failure::usage(
        format!("{} is there already, and is not {made}, or has been changed since", quote_path(path)),
        "It has been left as it is. Name another file, or delete that one first.",
    ))
}

/// Writes a file whole or not at all.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<(), Failure> {
    replace(path, content).map_err(|error| unwritten(path, &error))
}

pub(crate) fn unwritten(path: &Path, error: &io::Error) -> Failure {
    Failure::usage(
        format!("{} cannot be written: {}", quote_path(path), reason(error)),
        "Name a file in a folder that you may write to, on a disk with room.",
    )
}

/// The file, folder or example that a path which leads nowhere was probably meant to name.
pub(crate) fn similar_path(path: &Path) -> Option<std::path::PathBuf> {
    let parent = path.parent().unwrap_or(Path::new(""));
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    let mut neighbours = names_in(&Path::new(".").join(parent));
    neighbours.extend(embedded::example_names().filter(|_| parent == Path::new("")).map(String::from));
    let longer = neighbours.iter().find(|name| name.strip_prefix(&*typed).is_some_and(|rest| rest.starts_with('.')));
    let nearest = longer.map(String::as_str).or_else(|| nearest_of(&typed, neighbours.iter().map(String::as_str)));
    Some(parent.join(nearest?))
}

fn not_found(path: &Path, error: &io::Error) -> Failure {
    if error.kind() != io::ErrorKind::NotFound {
        return Failure::usage(
            format!("{} cannot be opened: {error}", quote_path(path)),
            "Check the path, and that you may open it.",
        );
    }
    let hint = match similar_path(path) {
        Some(nearest) => format!("Did you mean {}?", quote_path(&nearest)),
        None => format!(
            "Name a story, a deck, an adventure, a dungeon, a game's folder, or an example: {}.",
            embedded::example_names().collect::<Vec<_>>().join(", ")
        ),
    };
    Failure::usage(format!("there is no file or folder called {}", quote_path(path)), hint)
}
