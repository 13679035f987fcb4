//! The one place that lists the kinds of game.

use serde_json::Value as Json;
use talefold_core::{
    Dashboard, Fault, Input, Kind, Loader, Odds, Place, Prompt, Refusal, Seat, Sources, Span, Stop, Turn, Unrestorable,
    Value,
};
#[cfg(feature = "deck")]
use talefold_deck::Deck;
use talefold_story::Story;

const MISMATCH: &str = "a state is only ever given to the part that made it";

/// Makes an enum of kinds that is itself a [`Kind`]. An enum, not a trait object, so that a state is plain data.
macro_rules! kinds {
    ($($(#[$enabled:meta])? $kind:ident),+) => {
        #[derive(Debug)]
        pub(crate) enum Part {
            $($(#[$enabled])? $kind($kind)),+
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum PartState {
            $($(#[$enabled])? $kind(<$kind as Kind>::State)),+
        }

        // With one kind, no pair can mismatch.
        #[allow(unreachable_patterns)]
        impl Kind for Part {
            type State = PartState;

            fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
                compile_by_name(path, named_at, loader)
            }

            fn declare(&self, given: &[bool], turn: &mut Turn) -> Result<(), Fault> {
                match self {
                    $($(#[$enabled])? Part::$kind(part) => part.declare(given, turn)),+
                }
            }

            fn start(&self, turn: &mut Turn) -> (PartState, Stop) {
                match self {
                    $($(#[$enabled])? Part::$kind(part) => {
                        let (state, stop) = part.start(turn);
                        (PartState::$kind(state), stop)
                    })+
                }
            }

            #[inline]
            fn answer(&self, state: &mut PartState, seat: Seat, input: &Input, turn: &mut Turn) -> Result<Stop, Refusal> {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.answer(state, seat, input, turn),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            fn resume(&self, state: &mut PartState, turn: &mut Turn) -> Stop {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.resume(state, turn),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            #[inline]
            fn prompt(&self, state: &PartState, seat: Seat, vars: &[Value]) -> Prompt {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.prompt(state, seat, vars),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            fn dashboard(&self, state: &PartState, vars: &[Value]) -> Option<Dashboard> {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.dashboard(state, vars),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            fn odds(&self, state: &PartState, vars: &[Value], sources: &Sources) -> Vec<Odds> {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.odds(state, vars, sources),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            fn place(&self, state: &PartState) -> Place<'_> {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.place(state),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            fn save(&self, state: &PartState) -> Json {
                match (self, state) {
                    $($(#[$enabled])? (Part::$kind(part), PartState::$kind(state)) => part.save(state),)+
                    _ => unreachable!("{MISMATCH}"),
                }
            }

            fn restore(&self, saved: &Json) -> Result<PartState, Unrestorable> {
                match self {
                    $($(#[$enabled])? Part::$kind(part) => part.restore(saved).map(PartState::$kind)),+
                }
            }
        }
    };
}

kinds!(
    Story,
    #[cfg(feature = "deck")]
    Deck
);

/// The endings of the names of parts, the likeliest to be a game's start first.
pub(crate) const ENDINGS: [&str; 4] = ["story", "json", "csv", "tsv"];

/// A file that is nothing else is a story, since stories are also kept as `.txt` and `.ss`.
fn compile_by_name(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Part> {
    #[cfg(feature = "deck")]
    if Deck::is_named_like_one(path) {
        return Deck::compile(path, named_at, loader).map(Part::Deck);
    }
    Story::compile(path, named_at, loader).map(Part::Story)
}

impl Part {
    /// The name of the feature that plays it, and of the browser view that draws it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Part::Story(_) => "story",
            #[cfg(feature = "deck")]
            Part::Deck(_) => "deck",
        }
    }
}
