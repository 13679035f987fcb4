//! Loads and plays Talefold games.
//!
//! A game is a fold of inputs over a state: a [`Game`] is the compiled content, and a [`Playthrough`] takes one
//! [`Input`] at a time and gives a [`Frame`] to draw. Play touches no file, clock or network, so the same game, seed and
//! inputs give the same frames everywhere.
//!
//! ```
//! use talefold_engine::{Functions, Game, Input, MemoryFiles, Playthrough, Setup};
//!
//! let story = "|Gate|\n> Knock\n  {shout('who is there?')}\n  !END!";
//! let files = MemoryFiles::from_iter([("main.story", story)]); // or Folder::open("my-game")?
//! let lent = Functions::new().lend("shout", |words: String| words.to_uppercase());
//! let game = Game::load_with(&files, "", &lent)?;
//!
//! let mut play = Playthrough::start(&game, Setup::seeded(1))?;
//! play.step(&Input::Choose(0))?;
//! let resumed = Playthrough::restore(&game, Setup::seeded(1), &play.save())?;
//! assert_eq!(resumed.frame().text().next(), Some("WHO IS THERE?"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A story can ask for a line, hold a list, and put a link in a sentence.
//!
//! ```
//! use talefold_engine::{Event, Functions, Game, Input, MemoryFiles, Playthrough, Prompt, Setup, Value};
//!
//! let story = "~ var bag = list()\n|Gate|\n~ ask name 'Who is there?'\n{name} has {last(bag)}, and {> a way in !END!}.";
//! let lent = Functions::new().lend("last", |bag: Vec<String>| bag[bag.len().saturating_sub(1)..].to_vec());
//! let game = Game::load_with(&MemoryFiles::from_iter([("main.story", story)]), "", &lent)?;
//!
//! let mut play = Playthrough::start(&game, Setup::seeded(1).set("bag", Value::list(["rope", "lamp"])))?;
//! assert!(matches!(play.frame().prompt, Prompt::Ask(ask) if ask.question == "Who is there?"));
//! play.step(&Input::Say("*Mira*".into()))?;
//!
//! let frame = play.frame();
//! let Event::Text { text, escaped, markup, .. } = &frame.events[0] else { panic!("not a paragraph") };
//! let runs = markup.runs(text, *escaped);
//! assert_eq!((runs[0].text.as_str(), runs[0].italic), ("*Mira* has lamp, and ", false));
//! assert_eq!((runs[1].text.as_str(), runs[1].link), ("a way in", Some(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The hidden module `tools` serves Talefold's own tools, and may change in any release.

// It comes first, since it defines the macros that hand a call to a part's own kind.
#[macro_use]
mod kinds;

mod checkpoint;
mod compiled;
mod edit;
mod frame;
mod game;
mod identity;
mod input;
mod lasting;
mod lend;
mod manifest;
mod named_checkpoints;
mod part;
mod playthrough;
mod prompt;
mod registry;
mod save;
mod scenery;
mod setup;
mod state;
#[doc(hidden)]
pub mod tools;

pub use frame::{Frame, Passage, Vars};
pub use game::{Game, LoadError};
pub use kinds::public::*;
pub use kinds::{Input, Prompt};
pub use lend::{Answer, Argument, Functions, Lendable};
pub use manifest::{About, Credit, Layout};
pub use playthrough::Playthrough;
pub use save::RestoreError;
pub use scenery::Scenery;
pub use setup::{Setup, SetupError};
pub use talefold_compiler::{Diagnostic, Files, Location, MemoryFiles, Note, Severity};
pub use talefold_core::{
    Award, Bar, Choice, EmphasisRun, Event, Join, Link, Locked, Markup, MarkupFields, Refusal, TagValue, Type, Value,
};
pub use talefold_messages::{Arg, MaybeMessageRef, Message, MessageRef};
#[cfg(feature = "disk")]
#[doc(inline)]
pub use talefold_project::disk::Folder;
