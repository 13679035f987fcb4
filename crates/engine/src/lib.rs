//! Loads and plays Talefold games.
//!
//! A game is a fold of inputs over a state: a [`Game`] is the compiled content, and a [`Playthrough`] takes one
//! [`Input`] at a time and gives a [`Frame`] to draw. The engine touches no file, clock or network, so the same game,
//! seed and inputs give the same frames everywhere.
//!
//! ```
//! use talefold_engine::{Game, Input, MemoryFiles, Playthrough, Prompt, Setup};
//!
//! let story = "|Gate|\n> Knock\n  It opens.\n  !END!\n";
//! let game = Game::load(&MemoryFiles::from_iter([("gate.story", story)]), "gate.story")?;
//! let mut play = Playthrough::start(&game, Setup::seeded(1))?;
//! let save = play.save();
//!
//! play.step(&Input::Choose(0))?;
//! assert_eq!(play.frame().prompt, Prompt::End { outcome: "Gate".into() });
//!
//! let resumed = Playthrough::restore(&game, Setup::seeded(1), &save)?;
//! assert!(matches!(resumed.frame().prompt, Prompt::Choice { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Items hidden from this documentation serve Talefold's own tools, and may change in any release.

mod edit;
mod frame;
mod game;
mod manifest;
mod part;
mod playthrough;
mod save;
mod setup;
mod state;

pub use frame::{Frame, Passage, Vars};
pub use game::{Game, LoadError};
pub use manifest::About;
pub use playthrough::Playthrough;
pub use save::RestoreError;
pub use setup::{Setup, SetupError};
#[doc(hidden)]
pub use state::State;
pub use talefold_core::dungeon::{Dungeon, Fighter, Thing};
pub use talefold_core::geometry::Point;
pub use talefold_core::table::Table;
pub use talefold_core::{
    Asking, Choice, Diagnostic, Event, Files, Input, Line, Location, MemoryFiles, Meter, Note, Prompt, Refusal,
    Severity, Side, Swipe, Swiper, Tick, Type, Value,
};
