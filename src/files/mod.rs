//! Finds the game that a command names, and reads and writes files.

mod archive;
mod disk;
mod embedded;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use talefold_core::media::has_ending;
use talefold_core::name::nearest_of;
use talefold_engine::Diagnostic;
use talefold_export::{Inspection, inspect};
use talefold_server::SharedFiles;

use crate::failure::Failure;
use crate::report::quote_path;
use disk::Folder;
pub(crate) use disk::{read_limited, write_whole};
pub(crate) use embedded::player;

const FIRST_EXAMPLE: &str = "night-post";

/// A game's files, and where among them it starts.
pub(crate) struct GameSource {
    pub(crate) files: SharedFiles,
    pub(crate) entry: String,
    /// What to put before a path from the game, to show it to the user.
    pub(crate) shown_root: PathBuf,
    /// The folder on disk, unless the game is a zip or is built in.
    pub(crate) folder: Option<PathBuf>,
    /// The same each time that this game is named, and for no other.
    pub(crate) identity: String,
}

impl GameSource {
    /// The game in the current folder if there is one, or else the example.
    pub(crate) fn here_or_example() -> Result<GameSource, Failure> {
        let is_game =
            ["talefold.toml", "main.story", "main.json", "main.csv"].iter().any(|name| Path::new(name).is_file());
        GameSource::open(Path::new(if is_game { "." } else { FIRST_EXAMPLE }))
    }

    pub(crate) fn open(path: &Path) -> Result<GameSource, Failure> {
        let whole = |files, identity| GameSource {
            files,
            entry: String::new(),
            shown_root: path.to_owned(),
            folder: None,
            identity,
        };
        let real = match path.canonicalize() {
            Ok(real) => real,
            Err(error) => {
                let example = path.to_str().and_then(embedded::example).ok_or_else(|| not_found(path, &error))?;
                return Ok(whole(example, path.display().to_string()));
            }
        };
        let identity = real.display().to_string();
        if real.is_dir() {
            return Ok(GameSource { folder: Some(real.clone()), ..whole(Arc::new(Folder(real)), identity) });
        }
        let (Some(folder), Some(name)) = (real.parent(), real.file_name().and_then(|name| name.to_str())) else {
            return Err(Failure::usage(
                format!("the name of {} is not valid Unicode", quote_path(path)),
                "Rename the file.",
            ));
        };
        if has_ending(name, "zip") {
            return Ok(whole(Arc::new(archive::open(path)?), identity));
        }
        Ok(GameSource {
            files: Arc::new(Folder(folder.to_owned())),
            entry: name.to_owned(),
            shown_root: path.parent().map(Path::to_owned).unwrap_or_default(),
            folder: Some(folder.to_owned()),
            identity,
        })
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

fn not_found(path: &Path, error: &std::io::Error) -> Failure {
    if error.kind() != std::io::ErrorKind::NotFound {
        return Failure::usage(
            format!("{} cannot be opened: {error}", quote_path(path)),
            "Check the path, and that you may open it.",
        );
    }
    let parent = path.parent().unwrap_or(Path::new(""));
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    let mut neighbours = disk::names_in(&Path::new(".").join(parent));
    neighbours.extend(embedded::example_names().filter(|_| parent == Path::new("")).map(String::from));
    let longer = neighbours.iter().find(|name| name.strip_prefix(&*typed).is_some_and(|rest| rest.starts_with('.')));
    let hint = match longer.map(String::as_str).or_else(|| nearest_of(&typed, neighbours.iter().map(String::as_str))) {
        Some(nearest) => format!("Did you mean {}?", quote_path(&parent.join(nearest))),
        None => format!(
            "Name a story, a deck, a game's folder, or an example: {}.",
            embedded::example_names().collect::<Vec<_>>().join(", ")
        ),
    };
    Failure::usage(format!("there is no file or folder called {}", quote_path(path)), hint)
}
