//! The one place that lists the kinds of game.

use serde_json::Value as Json;
use talefold_core::{Fault, Input, Kind, Loader, Place, Prompt, Refusal, Seat, Span, Stop, Turn, Unrestorable, Value};
use talefold_story::Story;

/// Makes an enum of kinds that is itself a [`Kind`]. An enum, not a trait object, so that a state is plain data.
macro_rules! kinds {
    ($($kind:ident),+) => {
        #[derive(Debug)]
        pub(crate) enum Part {
            $($kind($kind)),+
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum PartState {
            $($kind(<$kind as Kind>::State)),+
        }

        impl Kind for Part {
            type State = PartState;

            fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
                compile_by_name(path, named_at, loader)
            }

            fn declare(&self, given: &[bool], turn: &mut Turn) -> Result<(), Fault> {
                match self {
                    $(Part::$kind(part) => part.declare(given, turn)),+
                }
            }

            fn start(&self, turn: &mut Turn) -> (PartState, Stop) {
                match self {
                    $(Part::$kind(part) => {
                        let (state, stop) = part.start(turn);
                        (PartState::$kind(state), stop)
                    })+
                }
            }

            #[inline]
            fn answer(&self, state: &mut PartState, seat: Seat, input: &Input, turn: &mut Turn) -> Result<Stop, Refusal> {
                match (self, state) {
                    $((Part::$kind(part), PartState::$kind(state)) => part.answer(state, seat, input, turn)),+
                }
            }

            fn resume(&self, state: &mut PartState, turn: &mut Turn) -> Stop {
                match (self, state) {
                    $((Part::$kind(part), PartState::$kind(state)) => part.resume(state, turn)),+
                }
            }

            #[inline]
            fn prompt(&self, state: &PartState, seat: Seat, vars: &[Value]) -> Prompt {
                match (self, state) {
                    $((Part::$kind(part), PartState::$kind(state)) => part.prompt(state, seat, vars)),+
                }
            }

            fn place(&self, state: &PartState) -> Place<'_> {
                match (self, state) {
                    $((Part::$kind(part), PartState::$kind(state)) => part.place(state)),+
                }
            }

            fn save(&self, state: &PartState) -> Json {
                match (self, state) {
                    $((Part::$kind(part), PartState::$kind(state)) => part.save(state)),+
                }
            }

            fn restore(&self, saved: &Json) -> Result<PartState, Unrestorable> {
                match self {
                    $(Part::$kind(part) => part.restore(saved).map(PartState::$kind)),+
                }
            }
        }
    };
}

kinds!(Story);

/// A file is a story whatever its name ends in, since stories are also kept as `.txt` and `.ss`.
fn compile_by_name(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Part> {
    Story::compile(path, named_at, loader).map(Part::Story)
}
