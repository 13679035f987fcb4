//! What Talefold's own front ends ask of a playthrough.

use easy_ext::ext;
use talefold_compiler::plugin::{Plugin, Running, View};
use talefold_core::{Discard, Event, Kind, PartId, Turn, Value};

use crate::checkpoint::Checkpoint;
use crate::kinds::{Part, PartState};
use crate::state::{self, Stack, State, Status};
use crate::{Game, Input, Message, Playthrough, RestoreError, Scenery, Setup, SetupError};

const MOST_LOOKED_AHEAD: usize = 12;

#[ext(PlayTools)]
pub impl Playthrough {
    /// `None` unless play is in a part of the view's kind.
    fn view<V: View>(&self) -> Option<V> {
        self.now.state.view(&self.game)
    }

    /// See [`Plugin::view_json`].
    fn view_json(&self, name: &str) -> Option<String> {
        let (game, whole) = (&self.game, &self.now.state);
        let (part, state) = whole.stack.last()?;
        with_state!(game.part(*part), part, state => Plugin::view_json(running(part, state, whole, game), name))
    }

    /// See [`Plugin::view_numbers`].
    fn view_numbers(&self) -> Vec<f64> {
        let (game, whole) = (&self.game, &self.now.state);
        let Some((part, state)) = whole.stack.last() else { return Vec::new() };
        with_state!(game.part(*part), part, state => Plugin::view_numbers(running(part, state, whole, game)))
    }

    /// Whether play is between two checkpoints with no events to show, as it is in the middle of a fight.
    fn is_mid_action(&self) -> bool {
        self.now.events.is_empty() && !self.now.state.is_checkpoint(&self.game)
    }

    /// Whether this input would start the game again or go back to a named checkpoint, even if the engine takes it as one more turn.
    fn restarts(&self, input: &Input) -> bool {
        matches!(input, Input::Restart | Input::Checkpoint(_))
            || self.now.state.running(&self.game).is_some_and(|(part, state)| part.restarts(state, input))
    }

    /// The events that each answer on offer would lead to, so that a page can fetch their media early.
    fn events_ahead(&self) -> Vec<Vec<Event>> {
        let ahead = |(input, _): &(Input, _)| self.now.next(&self.game, input).ok().map(|next| next.events);
        // A host's function may do more than give a value.
        let offers =
            if self.game.0.functions.0.is_empty() { self.now.state.prompt(&self.game).offers() } else { Vec::new() };
        offers.iter().take(MOST_LOOKED_AHEAD).filter_map(ahead).collect()
    }

    fn state(&self) -> &State {
        &self.now.state
    }

    /// Restarts with other first values, given as a person would type them.
    fn restart_with(&mut self, values: &[(String, String)]) -> Result<(), SetupError> {
        let mut setup = self.setup.clone();
        for (name, typed) in values {
            setup = setup.set(name, self.game.parse_value(name, typed)?);
        }
        (self.presets, self.setup) = (setup.presets(&self.game)?, setup);
        self.restart();
        self.notices.clear();
        Ok(())
    }

    /// Begins again at a place in the part with this path, or at that part's start if it has no such place.
    ///
    /// It counts as turn 1, so that a restore does not take it for the game's opening.
    fn start_in(&mut self, path: &str, place: &str) -> bool {
        let game = &self.game;
        let Some(id) =
            game.0.parts.iter().position(|(part_path, _)| part_path == path).map(|index| PartId(index as u32))
        else {
            return false;
        };
        let (mut state, mut events) = (self.origin.clone(), Vec::new());
        if state.status == Status::Playing {
            state.stack = callers(game, id, &mut Turn::new(&mut state.vars.clone(), &mut state.dice, &mut Discard));
            let turn = &mut Turn::new(&mut state.vars, &mut state.dice, &mut events);
            let (part_state, stop) = game.part(id).start_at(place, turn).unwrap_or_else(|| game.part(id).start(turn));
            state.stack.push((id, part_state));
            state.status = state::run_until_halt(game, stop, &mut state.stack, turn);
        }
        (self.earlier, self.named) = Default::default();
        self.set_now(Checkpoint::new(game, 1, state, events, Scenery::default()));
        true
    }

    /// Begins again at a place in the first part, with one variable set. Nothing changes if there is no such place.
    fn start_at(&mut self, place: &str, (name, value): (&str, f64)) {
        let (mut state, mut events) = (self.origin.clone(), Vec::new());
        if let Some(Value::Number(number)) =
            self.game.0.variables.find(name).map(|variable| &mut state.vars[variable.index()])
        {
            *number = value;
        }
        if state.start_at(&self.game, place, &mut events) {
            (self.earlier, self.named) = Default::default();
            self.set_now(Checkpoint::new(&self.game, 0, state, events, Scenery::default()));
        }
    }

    /// Adds the host's own words to the frame, until the next input.
    fn notify(&mut self, message: Message) {
        self.notices.push(Event::notice(message));
    }

    /// As [`Playthrough::restore`], for a host that knows the save to be this game's, however much has been rewritten.
    fn carry_over(game: &Game, setup: Setup, save: &str) -> Result<Playthrough, RestoreError> {
        Playthrough::read(game, setup, save, true)
    }
}

impl State {
    pub fn view<V: View>(&self, game: &Game) -> Option<V> {
        let (part, state) = self.stack.last()?;
        V::of(running(game.part(*part).downcast()?, state.as_any().downcast_ref()?, self, game))
    }
}

fn running<'a, K: Kind>(part: &'a K, state: &'a K::State, whole: &'a State, game: &'a Game) -> Running<'a, K> {
    let (is_playing, has_faulted) = (whole.status == Status::Playing, matches!(whole.status, Status::Faulted(_)));
    Running { part, state, vars: &whole.vars, sources: &game.0.sources, is_playing, has_faulted }
}

/// The parts that wait for this one to end. If no story plays it, that is the game's opening.
fn callers(game: &Game, part: PartId, turn: &mut Turn) -> Stack {
    let waiting = (0..part.0).map(PartId).find_map(|caller| Some((caller, game.part(caller).waiting_for(part)?)));
    match waiting {
        Some((caller, state)) => callers(game, caller, turn).into_iter().chain([(caller, state)]).collect(),
        None if part == PartId(0) => Stack::new(),
        None => vec![(PartId(0), game.part(PartId(0)).start(turn).0)],
    }
}
