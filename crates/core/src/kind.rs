//! The contract between the engine and a kind of game.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use crate::{
    Editable, Fault, OwnInput, OwnPrompt, PartId, PartInput, PartPrompt, Place, Refusal, Seat, Stop, Turn, Value,
};

/// One compiled part of a game, such as a story. It never changes; all that play changes is in its `State`.
///
/// A part runs until it must [`Stop`]. Whatever it needs in order to carry on, even from the middle of a rule, is in
/// the state by then, so that a playthrough can be cloned, compared and saved at every prompt.
pub trait Kind: Sized + Send + Sync + 'static {
    /// Plain data, cheap to clone. It holds indexes into this part, and means nothing to another.
    type State: Clone + Debug + Eq + Hash + Send + Sync;
    /// The input that only this kind takes, or [`NoOwn`](crate::NoOwn).
    type Input: OwnInput;
    /// The prompt that only this kind shows, or [`NoOwn`](crate::NoOwn).
    type Prompt: OwnPrompt<Input = Self::Input>;

    /// Gives the variables that this part declares their first values, except those for which `is_set` holds. It marks
    /// its own as set, so the first part to declare a variable decides.
    fn declare(&self, _is_set: &mut [bool], _: &mut Turn) -> Result<(), Fault> {
        Ok(())
    }

    /// Runs from the beginning.
    fn start(&self, turn: &mut Turn) -> (Self::State, Stop);

    /// Takes an answer to the prompt and runs on. A refusal must leave the state and the turn untouched.
    fn answer(&self, state: &mut Self::State, input: InputOf<Self>, turn: &mut Turn) -> Result<Stop, Refusal>;

    /// Runs on with no input: after a part that this one played has ended, or after a restore. A state that is
    /// waiting at a prompt which still stands halts there again, unchanged.
    fn resume(&self, state: &mut Self::State, turn: &mut Turn) -> Stop;

    /// The prompt as `seat` may see it. Only asked after [`Stop::Halt`].
    fn prompt(&self, state: &Self::State, seat: Seat, vars: &[Value]) -> PartPrompt<Self::Prompt>;

    fn place(&self, state: &Self::State) -> Place<'_>;

    /// Whether this answer starts the part again, so that a host keeps the game that it replaces.
    fn restarts(&self, _: &Self::State, _: InputOf<Self>) -> bool {
        false
    }

    /// Whether undo can come back to this state. If not, the next input changes the state in place, with no copy made.
    fn is_checkpoint(&self, _: &Self::State) -> bool {
        true
    }

    /// How many times something hidden has been shown to a player. Undo never goes back past one.
    fn reveals(&self, _: &Self::State) -> u32 {
        0
    }

    /// The music to play in this state, given what the music events so far have left playing.
    fn music(&self, _: &Self::State, playing: Option<Arc<str>>) -> Option<Arc<str>> {
        playing
    }

    /// The name of the page that it gives the whole game, to be shown at any prompt, if it gives one.
    fn status_name(&self) -> Option<&str> {
        None
    }

    /// Emits that page. There is a state only while this part is being played. The turn is a copy, and is thrown away.
    fn show_status(&self, _: Option<&Self::State>, _: &mut Turn) -> Result<(), Fault> {
        Ok(())
    }

    fn as_start_anywhere(&self) -> Option<&dyn StartAnywhere<Self::State>> {
        None
    }

    fn as_editable(&self) -> Option<&dyn Editable<Self::State>> {
        None
    }
}

/// The power to begin in the middle, which a writer uses to try out one place.
pub trait StartAnywhere<State> {
    /// Runs from the place of this name, if there is one.
    fn start_at(&self, place: &str, turn: &mut Turn) -> Option<(State, Stop)>;

    /// A state that is waiting for this other part to end, if one can be made without playing up to it.
    fn waiting_for(&self, _: PartId) -> Option<State> {
        None
    }
}

pub type InputOf<'a, K> = PartInput<'a, <K as Kind>::Input>;
