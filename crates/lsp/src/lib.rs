//! What an editor needs to know of a game that is being written.
//!
//! An [`Analysis`] is the game compiled with an index, at one moment. The studio asks it questions directly. With the
//! feature `server`, `serve` asks the same ones for an editor, by the Language Server Protocol. Without that feature,
//! nothing here touches a disk or a thread, so it runs in a browser too.
//!
//! This crate is internal to Talefold and may change in any release.

mod analysis;
#[cfg(feature = "server")]
mod blocks;
mod complete;
mod fixes;
mod hover;
mod language;
mod manual;
mod outline;
mod position;
mod refactor;
mod schema;
#[cfg(feature = "server")]
mod server;
mod sites;
mod speakers;
mod story_map;

pub use analysis::{Analysis, EditorDiagnostic, Resources};
pub use complete::{Completion, CompletionKind, Completions};
pub use fixes::Fix;
pub use hover::Hover;
pub use language::Language;
pub use manual::Manual;
pub use outline::OutlineItem;
pub use position::{Position, Range, Site, TextEdit};
pub use refactor::{FileChange, RefactorRequest, Refactoring, check_name, files_under};
pub use schema::schema;
#[cfg(feature = "server")]
pub use server::{game_of, serve};
pub use story_map::StoryMap;

/// A game's files, with what has been typed and not yet saved laid over them.
pub type WorkingCopy = talefold_project::Overlay<std::sync::Arc<dyn talefold_compiler::Files + Send + Sync>>;
