//! One moment of a playthrough, which undo can come back to.

use std::sync::OnceLock;

use talefold_core::{Choice, Event, Refusal, Seat};

use crate::state::{State, Status};
use crate::{Game, Input, Prompt, Scenery};

/// Before a fault, only this many events are kept: an endless loop makes them by the hundred thousand.
const EVENTS_KEPT_AT_FAULT: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Checkpoint {
    pub(crate) turn: u64,
    pub(crate) state: State,
    /// What was shown on the way here.
    pub(crate) events: Vec<Event>,
    pub(crate) scenery: Scenery,
    /// The input that was given here.
    pub(crate) answer: Option<Input>,
    /// The words of that input, if an edit has since taken away what it chose.
    pub(crate) orphaned_words: Option<Choice>,
    /// Whether it is a question that has since led to an edit. Undo passes over it, so as not to ask again.
    pub(crate) is_skipped_by_undo: bool,
    /// How an earlier checkpoint is written in a save. Kept, since a game is saved after every input.
    pub(crate) saved: OnceLock<SerializedCheckpoint>,
}

/// The records that a save needs: each with the index of its part, and `None` for the part itself.
pub(crate) type NeededRecords = Vec<(u32, Option<u32>)>;

/// An earlier checkpoint as it is in a save.
#[derive(Clone, Debug)]
pub(crate) struct SerializedCheckpoint {
    pub(crate) text: Box<str>,
    /// Only what the checkpoint after it does not need.
    pub(crate) needed: NeededRecords,
}

impl Checkpoint {
    /// `before` is the scenery before the events.
    #[inline]
    pub(crate) fn new(game: &Game, turn: u64, state: State, mut events: Vec<Event>, before: Scenery) -> Self {
        if let Status::Faulted(_) = state.status {
            events.truncate(EVENTS_KEPT_AT_FAULT);
            events.shrink_to_fit();
        }
        let mut scenery = before.after(&events);
        if let Some((part, part_state)) = state.stack.last() {
            scenery.music = game.part(*part).music(part_state, scenery.music);
        }
        Checkpoint {
            turn,
            state,
            events,
            scenery,
            answer: None,
            orphaned_words: None,
            is_skipped_by_undo: false,
            saved: OnceLock::new(),
        }
    }

    pub(crate) fn opening(game: &Game, origin: &State) -> Self {
        let (mut state, mut events) = (origin.clone(), Vec::new());
        state.resume(game, &mut events);
        Checkpoint::new(game, 0, state, events, Scenery::default())
    }

    /// The checkpoint that `input` leads to.
    #[inline]
    pub(crate) fn next(&self, game: &Game, input: &Input) -> Result<Self, Refusal> {
        let (mut state, mut events) = (self.state.clone(), Vec::new());
        state.answer(game, input, &mut events)?;
        Ok(Checkpoint::new(game, self.turn.saturating_add(1), state, events, self.scenery.clone()))
    }

    /// The words of the answer that was given here.
    pub(crate) fn answer_words(&self, game: &Game) -> Option<Choice> {
        let Some(answer) = &self.answer else { return self.orphaned_words.clone() };
        if let Input::Say(line) = answer {
            return Some(Choice::typed(line.clone()));
        }
        let (seat, answer) = match *answer {
            Input::ChooseFor { seat, index } => (Seat::At(seat), &Input::Choose(index)),
            _ => (Seat::Asked, answer),
        };
        self.state
            .prompt_for(game, seat)
            .offers()
            .into_iter()
            .find_map(|(input, words)| (input == *answer).then_some(words))
    }

    /// For the scrollback: the story's question, if it asked one here, and the answer as the story took it.
    pub(crate) fn question_and_answer(&self, game: &Game) -> (Option<Choice>, Option<Choice>) {
        if let Some(Input::Say(line)) = &self.answer
            && let Prompt::Ask(ask) = self.state.prompt_for(game, Seat::Asked)
        {
            let mut question = Choice::new(ask.question, false);
            question.markup = ask.markup;
            let answer = if line.trim().is_empty() { ask.default } else { line.trim().to_owned() };
            return (Some(question), Some(Choice::typed(answer)));
        }
        (None, self.answer_words(game))
    }

    /// Makes it the checkpoint that play is at.
    pub(crate) fn unanswered(self) -> Self {
        Checkpoint { answer: None, orphaned_words: None, saved: OnceLock::new(), ..self }
    }
}
