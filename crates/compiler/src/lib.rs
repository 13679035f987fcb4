//! What every kind's compiler uses: the loader and its files, sources and diagnostics, variables and their types, the
//! identity of content, and the index for editors. [`plugin`] is what a kind registers with the engine.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod budget;
mod definitions;
mod diagnostic;
pub mod document;
mod files;
pub mod form;
pub mod function;
pub mod html;
pub mod identity;
pub mod index;
mod loader;
mod outcomes;
pub mod plugin;
pub mod preparsed;
pub mod save_compat;
pub mod settings;
mod source;
mod speakers;
mod staging;
pub mod text;
mod text_flow;
mod typing;
mod variables;
pub mod workbook;

pub use definitions::{Definition, Definitions};
pub use diagnostic::{Diagnostic, Note, Problem, Replacement, Severity};
pub use files::{Files, MemoryFiles, is_hidden, is_inside, is_reserved, join_path, names_within, resolve_path};
pub use index::Icon;
pub use loader::{FunctionFinder, Listings, Loaded, Loader, ReadFailure};
pub use outcomes::Outcomes;
pub use source::{Location, Snippet, Sources};
pub use speakers::{Moods, Speaker};
pub use staging::Staging;
pub use text::tidy_spaces;
pub use text_flow::{TextFlow, TextSource, TypedTexts, WantedText};
pub use typing::{TypeMismatch, TypeSet};
pub use variables::{ReadContext, Variable, VariableTable, Variables};

/// Whether this build has what only a writer needs. Code behind it is left out of a player's download.
pub const HAS_TOOLS: bool = cfg!(feature = "tools") || !cfg!(target_family = "wasm");

/// Whether this build plays only games that an export has compiled already. It then needs no TOML parser, and no words
/// for its diagnostics.
pub const IS_PRECHECKED: bool = cfg!(all(feature = "prechecked", target_family = "wasm"));
