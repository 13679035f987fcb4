//! The contract between the engine and a kind of game, and the types of the play protocol that all kinds share. It knows
//! no one kind. Start from [`Kind`].
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod chance;
pub mod decimal;
mod emphasis;
mod event;
pub mod explore;
mod fault;
mod fingerprint;
pub mod flow;
mod host;
mod input;
pub mod json;
mod kind;
mod markup;
pub mod media;
pub mod name;
mod observer;
mod part;
mod prompt;
mod sort;
mod span;
pub mod spelling;
mod turn;
mod value;

pub use chance::{Chance, Distribution, ReplayChance, Rng, SeededChance, Weighted};
pub use emphasis::EmphasisRun;
pub use event::{Award, Discard, Event, Join, Sink};
pub use explore::PlayStyle;
pub use fault::{Fault, FaultKind};
pub use fingerprint::fingerprint;
pub use host::{Editable, HostReply, HostRequest};
pub use input::{NoOwn, OwnInput, PartInput, Refusal};
pub use kind::{InputOf, Kind, StartAnywhere};
pub use markup::{Bar, Link, Markup, MarkupFields, TagValue};
pub use name::{quote, shortened};
pub use part::{PartId, Place, Seat, Stop};
pub use prompt::{Choice, LineMeaning, Locked, OwnPrompt, PartPrompt};
pub use sort::heap_sort;
pub use span::{FileId, Span};
pub use turn::Turn;
pub use value::{TaggedValue, Type, Value, VarId, write_number};
