//! One player's way through a game: the state now, and the checkpoints that undo goes back to.

use std::borrow::Cow;
use std::collections::VecDeque;

use talefold_core::{Event, HostReply, Refusal, Value};
use talefold_messages::message;

use crate::checkpoint::Checkpoint;
use crate::frame::{Frame, Passage, Vars};
use crate::lasting::Lasting;
use crate::setup::{Presets, Setup, SetupError};
use crate::state::State;
use crate::{Game, Input, Scenery};

/// How many inputs can be undone.
pub(crate) const INPUTS_KEPT: usize = 200;

/// A game being played.
#[derive(Clone, Debug)]
pub struct Playthrough {
    pub(crate) game: Game,
    pub(crate) setup: Setup,
    pub(crate) presets: Presets,
    /// The state that the game began from, so that an edited opening can be played again.
    pub(crate) origin: State,
    /// The oldest first.
    pub(crate) earlier: VecDeque<Checkpoint>,
    pub(crate) now: Checkpoint,
    /// The named checkpoints that undo no longer reaches, the oldest first.
    pub(crate) named: Vec<Checkpoint>,
    pub(crate) lasting: Lasting,
    /// What a restore or the host had to tell the player. Shown until the next input.
    pub(crate) notices: Vec<Event>,
    /// The paths of the files that the player has edited.
    pub(crate) edited: Vec<String>,
}

impl Playthrough {
    /// Starts the game, and runs it to its first prompt.
    pub fn start(game: &Game, setup: Setup) -> Result<Playthrough, SetupError> {
        let mut play = Playthrough::before_start(game, setup)?;
        play.set_now(Checkpoint::opening(game, &play.origin));
        Ok(play)
    }

    /// With its first values, and nothing played: so no statement has called the host.
    pub(crate) fn before_start(game: &Game, setup: Setup) -> Result<Playthrough, SetupError> {
        let presets = setup.presets(game)?;
        let (origin, now) = (
            State::origin(game, &setup, &presets),
            Checkpoint::new(game, 0, State::blank(), Vec::new(), Scenery::default()),
        );
        let (earlier, named, lasting, notices, edited) = Default::default();
        Ok(Playthrough { game: game.clone(), setup, presets, origin, earlier, now, named, lasting, notices, edited })
    }

    /// Takes an input, and runs to the next prompt. If the input is refused, nothing has changed.
    pub fn step(&mut self, input: &Input) -> Result<(), Refusal> {
        self.take_input(input)?;
        while self.pending_request().is_some() {
            self.take_reply(HostReply::Failed(message!(engine_no_files)));
        }
        Ok(())
    }

    /// As [`Playthrough::step`], but leaves any request to the host unanswered.
    #[inline]
    pub(crate) fn take_input(&mut self, input: &Input) -> Result<(), Refusal> {
        match input {
            Input::Undo(count) => self.undo(*count)?,
            Input::Restart => self.restart(),
            Input::Checkpoint(name) => self.go_back_to(name)?,
            _ => self.answer(input)?,
        }
        self.notices.clear();
        Ok(())
    }

    pub(crate) fn answer(&mut self, input: &Input) -> Result<(), Refusal> {
        if !self.now.state.is_checkpoint(&self.game) {
            return self.answer_in_place(input);
        }
        let mut next = self.now.next(&self.game, input)?;
        self.lasting.take_awards(&mut next, &self.game);
        self.now.answer = input.remembered();
        while self.earlier.len() >= INPUTS_KEPT && self.forget_oldest() {}
        self.earlier.push_back(std::mem::replace(&mut self.now, next));
        self.rewrite_if_asked();
        Ok(())
    }

    /// The last checkpoint before each part that is still being played is spared. However long that part has gone on, there
    /// is then somewhere to go back to if an edit takes it away.
    fn forget_oldest(&mut self) -> bool {
        let depth = |index: usize| self.earlier.get(index).unwrap_or(&self.now).state.stack.len();
        let spared = (0..).take_while(|index| depth(*index) < depth(index + 1).min(self.now.state.stack.len())).count();
        let forgets = self.earlier.len() - spared >= INPUTS_KEPT;
        if forgets {
            self.earlier.remove(spared).into_iter().for_each(|oldest| self.set_aside(oldest));
            // It was saved as its changes from the one that has just gone.
            spared.checked_sub(1).map(|before| self.earlier[before].saved.take());
        }
        forgets
    }

    /// The middle of a fight is never gone back to, so it is not copied.
    fn answer_in_place(&mut self, input: &Input) -> Result<(), Refusal> {
        let (now, mut events) = (&mut self.now, Vec::new());
        now.state.answer(&self.game, input, &mut events)?;
        let state = std::mem::replace(&mut now.state, State::blank());
        *now = Checkpoint::new(&self.game, now.turn.saturating_add(1), state, events, std::mem::take(&mut now.scenery));
        self.lasting.take_awards(now, &self.game);
        // It was saved as its changes from the state that has just gone.
        self.earlier.back_mut().map(|before| before.saved.take());
        Ok(())
    }

    pub(crate) fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        if !self.game.about().undo {
            return Err(Refusal::new(message!(engine_no_undo)));
        }
        let count = if self.now.state.is_checkpoint(&self.game) { count } else { count.min(1) };
        // A whole fight's inputs lie between two checkpoints.
        let (turn, all) = (self.now.turn.saturating_sub(count as u64), self.earlier.len());
        let passed = self.earlier.iter().rev().take_while(|at| at.turn > turn).count() + usize::from(count > 0);
        let wanted = all - passed.min(self.undoable());
        let mut nearest = (0..=wanted).rev().chain(wanted..all);
        let index = nearest.find(|index| self.earlier.get(*index).is_none_or(|at| !at.is_skipped_by_undo));
        if let Some(checkpoint) = self.earlier.drain(index.unwrap_or(all)..).next() {
            self.now = checkpoint.unanswered();
        }
        let turn = self.turn();
        self.named.retain(|at| at.turn < turn);
        self.lasting.awards.retain(|(_, won_at)| won_at.is_none_or(|won_at| won_at <= turn));
        self.restore_brought();
        Ok(())
    }

    /// How many inputs there are to go back through, before one that showed something hidden.
    fn undoable(&self) -> usize {
        let reveals = self.now.state.reveals(&self.game);
        self.earlier.iter().rev().take_while(|at| at.state.reveals(&self.game) == reveals).count()
    }

    pub(crate) fn restart(&mut self) {
        self.setup.prepare_restart();
        let kept = self.kept_values();
        if self.game.has_lasting_state() {
            // A walkthrough's forced picks run on through the later runs that it plays.
            self.setup.draws = self.now.state.dice.still_forced().to_vec();
        }
        self.begin(kept);
    }

    pub(crate) fn set_now(&mut self, mut now: Checkpoint) {
        self.lasting.take_awards(&mut now, &self.game);
        self.now = now;
    }

    /// What to show now.
    pub fn frame(&self) -> Frame<'_> {
        let Checkpoint { state, events, scenery, .. } = &self.now;
        let events = if self.notices.is_empty() {
            Cow::Borrowed(&events[..])
        } else {
            [&self.notices[..], events].concat().into()
        };
        let (part, at) = state.place(&self.game);
        let vars = Vars { variables: &self.game.0.variables, values: &state.vars };
        Frame {
            events,
            prompt: state.prompt(&self.game),
            part,
            at,
            vars,
            music: scenery.music.as_deref(),
            background: scenery.background.as_deref(),
            portrait: scenery.portrait.as_deref(),
            status: self.game.0.status.map(|part| state.status_page(&self.game, part)),
            awards: self.lasting.awards.iter().map(|(award, _)| award).collect(),
            checkpoints: self.named_checkpoints().into_iter().map(|(name, _)| name).collect(),
            error: None,
        }
    }

    /// Changes a variable from outside the game, and works the prompt out again. The next undo takes it back.
    ///
    /// If that leaves a story with only a fallback option, play goes on through it, and the frame gains what that shows.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), SetupError> {
        let mut vars = Presets { values: self.now.state.vars.clone(), is_set: vec![true; self.now.state.vars.len()] };
        vars.set_by_name(&self.game, name, &value.into())?;
        self.now.state.vars = vars.values;
        self.update_now(|state, game, events| state.resume(game, events));
        Ok(())
    }

    /// How many inputs have been given since the start, less those undone.
    pub fn turn(&self) -> u64 {
        self.now.turn
    }

    /// Whether an undo would go anywhere.
    pub fn can_undo(&self) -> bool {
        self.game.about().undo && self.earlier.iter().rev().take(self.undoable()).any(|at| !at.is_skipped_by_undo)
    }

    /// What came before this frame, the oldest first, as far back as undo reaches.
    pub fn scrollback(&self) -> impl DoubleEndedIterator<Item = Passage<'_>> {
        self.earlier.iter().map(|checkpoint| {
            let (question, answer) = checkpoint.question_and_answer(&self.game);
            let kind = checkpoint.state.kind(&self.game);
            Passage {
                turn: checkpoint.turn,
                events: &checkpoint.events,
                question,
                answer,
                kind,
                scenery: &checkpoint.scenery,
            }
        })
    }
}
