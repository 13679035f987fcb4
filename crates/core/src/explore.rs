//! What bots and searches need of a kind of game, beyond playing it.

use crate::flow::FlowGraph;
pub use crate::observer::{ObservedChance, Observer, StateKey, StateKeyWriter};
use crate::{Chance, InputOf, Kind, Turn, Value, VarId};

/// What is asked of a state is asked only where it has halted, unless said otherwise.
pub trait Explore: Kind {
    fn flow_graph(&self) -> FlowGraph;

    /// Whether it has too many ways to play for a search, which then has bots try a few.
    fn is_sampled(&self) -> bool {
        false
    }

    /// Adds all of the state that can change what happens next. It may be waiting for a part that it has played.
    fn state_key(&self, state: &Self::State, vars: &[Value], state_key: &mut StateKey);

    /// Adds the inputs that are worth giving, and says whether they do all that any input could.
    fn moves(&self, state: &Self::State, vars: &[Value], add: impl FnMut(Move<InputOf<'static, Self>>)) -> bool;

    /// The variable that the player is asked to type a value for, if that is the prompt.
    fn asked_variable(&self, _: &Self::State) -> Option<VarId> {
        None
    }

    /// Tells the observer of each rule of the author's that should hold at every prompt, and does not. The part may be
    /// waiting for another, or have ended the game.
    fn check_expectations(&self, _: &Self::State, _: &mut Turn) {}

    /// A bot's answer to the prompt, from only what the seat that is asked can see, if this kind has such a bot.
    fn bot_move(&self, _: &Self::State, _: PlayStyle) -> Option<InputOf<'static, Self>> {
        None
    }

    /// Whether neither random play nor looking ahead gets anywhere in it, so that bots go by [`Explore::bot_move`].
    fn needs_own_bot(&self) -> bool {
        false
    }

    /// Any answer at all, where they are too many to list.
    fn sample(&self, _: &Self::State, _: &mut dyn Chance) -> Option<InputOf<'static, Self>> {
        None
    }

    /// How good the state looks for the player, from 0 to 1. It may have ended.
    fn heuristic(&self, _: &Self::State, _vars: &[Value]) -> f64 {
        0.5
    }

    /// Whether [`Explore::heuristic`] can be trusted here, with nothing half done.
    fn is_quiescent(&self, _: &Self::State) -> bool {
        true
    }

    /// Deals afresh all that the seat which is asked cannot see. The result does not depend on how that lay before.
    fn determinize(&self, _: &mut Self::State, _: &mut dyn Chance) {}

    /// How many faults it has played on from.
    fn faults_survived(&self, _: &Self::State) -> u32 {
        0
    }

    /// Adds the level of each meter, from 0 to 1.
    fn meter_levels(&self, _vars: &[Value], _levels: &mut Vec<f64>) {}
}

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayStyle {
    Sensible,
    /// As sensible, with a person's reaction time and aim. Where nothing is timed, it is the same.
    Human,
    /// It never dodges. Where there is nothing to dodge, it is the same.
    Reckless,
}

#[derive(Clone, Debug)]
pub struct Move<Input> {
    pub input: Input,
    /// The point of the flow graph that it is meant to lead to. Moves toward the same point are as good as each other.
    pub toward: Option<u32>,
    /// A player could give it, and hardly ever would. Searches take it, and bots do not.
    pub is_unlikely: bool,
    /// As in [`Edge`](crate::flow::Edge). Only the last move can be.
    pub is_last_resort: bool,
}

impl<Input> Move<Input> {
    pub fn new(input: Input, toward: Option<u32>) -> Self {
        Move { input, toward, is_unlikely: false, is_last_resort: false }
    }

    pub fn map<Other>(self, convert: impl FnOnce(Input) -> Other) -> Move<Other> {
        let Move { input, toward, is_unlikely, is_last_resort } = self;
        Move { input: convert(input), toward, is_unlikely, is_last_resort }
    }
}
