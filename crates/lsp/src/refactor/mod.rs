//! Renames, moves and new files that leave the game as it was. The studio and the language server share them.
//!
//! Each goes the same way. The names and paths that are written out are edited (`names`, `uses`, `styles`). Whatever the game
//! only inferred from a name, such as its start, its title or an icon, is then written down (`settings`, `icons`). Last, the
//! result is compiled and compared with the game before (`compare`, `portraits`), and is refused if it differs. Nothing here writes a file.

mod compare;
mod files;
mod icons;
mod labels;
mod names;
mod paths;
mod plan;
mod portraits;
mod settings;
mod styles;
mod uses;

pub use paths::{check_name, files_under};
pub(crate) use paths::{folder_of, name_of, stem_of};
use serde::{Deserialize, Serialize};
pub(crate) use settings::toml_key;
use talefold_compiler::Diagnostic;
use talefold_compiler::index::Noun;
use talefold_core::quote;
use talefold_engine::tools::KINDS;
use talefold_project::loader;
use talefold_project::start::{SETTINGS_FILE, Start, start_in};

use crate::{Analysis, Position};

#[derive(Clone, Debug)]
pub enum RefactorRequest {
    /// The name at a position. With `keeps_saves`, its old name is written down.
    Rename {
        path: String,
        at: Position,
        name: String,
        keeps_saves: bool,
    },
    /// The same, for a name whose position is no longer known. `file` is one that has it.
    RenameBack {
        noun: Noun,
        file: String,
        from: String,
        to: String,
        keeps_saves: bool,
    },
    /// Files or folders, each with its new path.
    Move(Vec<(String, String)>),
    /// Mends the game after another program has moved these files.
    Follow(Vec<(String, String)>),
    Add {
        path: String,
        text: String,
    },
}

impl RefactorRequest {
    /// For a [`Refactoring::inverse`], the request that does the refactoring again.
    pub fn opposite(self) -> Option<RefactorRequest> {
        match self {
            RefactorRequest::RenameBack { noun, file, from, to, keeps_saves } => {
                Some(RefactorRequest::RenameBack { noun, file, from: to, to: from, keeps_saves: !keeps_saves })
            }
            RefactorRequest::Move(moves) => {
                Some(RefactorRequest::Move(moves.into_iter().map(|(from, to)| (to, from)).collect()))
            }
            _ => None,
        }
    }
}

/// What happens to one file. With neither text it is only moved; with no `before` it is made; with no `after`, deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileChange {
    pub from: String,
    pub to: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl FileChange {
    pub fn reversed(self) -> FileChange {
        FileChange { from: self.to, to: self.from, before: self.after, after: self.before }
    }
}

#[derive(Debug)]
pub struct Refactoring {
    pub changes: Vec<FileChange>,
    /// The request that undoes it if the game has been edited since.
    pub inverse: Option<RefactorRequest>,
    /// In how many ways a player's save could lose something.
    pub losses: usize,
    /// Sentences for the writer, about what could not stay as it was.
    pub notes: Vec<String>,
}

impl Analysis {
    /// The error is a sentence for the writer.
    pub fn refactor(&self, request: &RefactorRequest) -> Result<Refactoring, String> {
        // A part that is open by itself may be named by the game around it.
        let wider = self.other_game().filter(|wider| wider.paths().any(|path| path == self.entry));
        let analysis = wider.as_ref().unwrap_or(self);
        match request {
            RefactorRequest::Rename { path, at, name, keeps_saves } => analysis.rename(path, *at, name, *keeps_saves),
            RefactorRequest::RenameBack { noun, file, from, to, keeps_saves } => {
                analysis.rename_back(*noun, file, [from, to], *keeps_saves)
            }
            RefactorRequest::Move(moves) => analysis.move_files(moves),
            RefactorRequest::Follow(moves) => self.follow_moves(moves),
            RefactorRequest::Add { path, text } => analysis.add_file(path, text),
        }
    }

    fn first_part(&self) -> Option<&str> {
        self.index.parts.first().filter(|part| !part.kind.is_empty() || !part.path.is_empty()).map(|part| &*part.path)
    }

    /// Whether a part was named, in a folder whose own game is another. The settings are then not this one's to change.
    fn is_beside_another_game(&self) -> bool {
        let loader = &mut loader(&self.files);
        !self.entry.is_empty()
            && match start_in("", KINDS, loader) {
                Start::At(path, _) => Some(&*path) != self.first_part(),
                _ => loader.find(SETTINGS_FILE).is_some(),
            }
    }

    fn other_game(&self) -> Option<Analysis> {
        self.is_beside_another_game().then(|| Analysis::of(self.files.clone(), "", &self.resources, None))
    }

    /// A line that cannot be read may hold a name that no edit would reach.
    fn require_readable(&self, what: &str) -> Result<(), String> {
        let hides_names = |found: &&Diagnostic| matches!(found.code, "syntax" | "unreadable" | "unknown-function");
        self.diagnostics.iter().find(hides_names).map_or(Ok(()), |found| Err(mend_first(found, what)))
    }
}

fn mend_first(Diagnostic { location, .. }: &Diagnostic, why: &str) -> String {
    format!("Mend line {} of {} first: {why}.", location.line, quote(&location.file))
}
