//! Bots that play any kind of game. They cannot cheat: they look ahead with a random generator of their own, and only
//! after the hidden cards have been dealt afresh.

mod lookahead;
mod mcts;

use std::sync::Arc;

use lookahead::Lookahead;
use talefold_core::{Chance, PlayStyle, Rng};
use talefold_engine::tools::{Move, State};
use talefold_engine::{Game, Input};

use crate::answers::Answers;

/// A bot gives an unlikely answer to one question in this many. If it never did, it would never get past a password.
const LUCKY_ANSWER: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Random, but human in a kind where random play gets nowhere.
    Usual,
    Random,
    /// Plays as the kind's own bot does, or else takes the move that looks best one input ahead.
    Greedy,
    /// As greedy, but with a person's reaction time and aim.
    Human,
    /// As greedy, but never dodges.
    Reckless,
    Search,
}

pub struct Player<'a> {
    bot: Bot,
    answers: &'a Answers,
    rng: Rng,
    /// The ending that it plays for, if not `won`.
    aim: Option<Arc<str>>,
    moves: Vec<Move>,
}

impl<'a> Player<'a> {
    /// It gives the empty answer to any question.
    pub fn new(bot: Bot, seed: u64, aim: Option<Arc<str>>) -> Player<'a> {
        Player { bot, answers: Answers::NONE, rng: Rng::seeded(seed), aim, moves: Vec::new() }
    }

    pub(crate) fn answering(self, answers: &'a Answers) -> Player<'a> {
        Player { answers, ..self }
    }

    /// `None` if the game has stopped, or there is nothing to be done in it.
    #[inline]
    pub fn pick(&mut self, game: &Game, state: &State) -> Option<Input> {
        let style = match self.bot {
            Bot::Random => None,
            Bot::Usual if !state.needs_own_bot(game) => None,
            Bot::Reckless => Some(PlayStyle::Reckless),
            Bot::Usual | Bot::Human => Some(PlayStyle::Human),
            Bot::Greedy | Bot::Search => Some(PlayStyle::Sensible),
        };
        let Some(style) = style else { return at_random(game, self.answers, state, &mut self.rng, &mut self.moves) };
        let own_bot_move = state.bot_move(game, style);
        if own_bot_move.is_some() && (self.bot != Bot::Search || state.needs_own_bot(game)) {
            return own_bot_move;
        }
        list_moves(game, self.answers, state, &mut self.rng, &mut self.moves);
        let lookahead = Lookahead { game, answers: self.answers, root: state, aim: self.aim.as_deref() };
        let index = match self.bot {
            _ if self.moves.len() < 2 => 0,
            Bot::Search => mcts::best_move(&lookahead, &self.moves, own_bot_move, &mut self.rng),
            _ => lookahead.greedy_move(&self.moves, &mut self.rng),
        };
        self.moves.get(index).map(|chosen| chosen.input.clone())
    }

    /// What [`Player::pick`] would give at a plain choice of this many options, if the bot needs to know nothing more.
    /// It saves listing the moves.
    #[inline]
    pub fn pick_by_count(&mut self, options: usize) -> Option<Input> {
        matches!(self.bot, Bot::Usual | Bot::Random).then(|| Input::Choose(self.rng.below(options as u32) as usize))
    }
}

/// A bot gives up only when there is nothing else to do.
#[inline]
fn list_moves(game: &Game, answers: &Answers, state: &State, rng: &mut Rng, moves: &mut Vec<Move>) {
    answers.moves(game, state, moves);
    if moves.len() > 1 {
        let is_lucky = moves.iter().any(|candidate| candidate.is_unlikely)
            && state.asked_variable(game).is_some()
            && rng.below(LUCKY_ANSWER) == 0;
        moves.retain(|candidate| !candidate.is_last_resort && candidate.is_unlikely == is_lucky);
    }
}

#[inline]
fn at_random(game: &Game, answers: &Answers, state: &State, rng: &mut Rng, moves: &mut Vec<Move>) -> Option<Input> {
    state.sample(game, rng).or_else(|| {
        list_moves(game, answers, state, rng, moves);
        (!moves.is_empty()).then(|| moves.swap_remove(rng.below(moves.len() as u32) as usize).input)
    })
}
