//! The whole of a game's state at one prompt, and the one way that it changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_compiler::Outcomes;
use talefold_core::explore::Explore;
use talefold_core::{
    Discard, Event, Fault, HostReply, HostRequest, Join, PartId, Refusal, Rng, Seat, SeededChance, Sink, Stop, Turn,
    Value, shortened,
};
use talefold_messages::{MaybeMessageRef, MessageRef, message};

use crate::input::Skip;
use crate::kinds::{Part, PartState};
use crate::setup::Presets;
use crate::{Game, Input, Prompt, Setup};

pub(crate) const DEEPEST_PLAY: usize = 100;

/// Plain data, which means something only beside the [`Game`] that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) vars: Vec<Value>,
    pub(crate) dice: SeededChance,
    /// Empty before the game begins.
    pub(crate) stack: Stack,
    pub(crate) status: Status,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Status {
    Playing,
    Ended(Arc<str>),
    Faulted(Arc<FaultReport>),
}

/// Its fields' names are part of the save format.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FaultReport {
    pub(crate) message: String,
    pub(crate) hint: String,
    pub(crate) file: String,
    pub(crate) line: u32,
    #[serde(flatten)]
    pub(crate) message_ref: MaybeMessageRef,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint_ref: Option<Box<MessageRef>>,
}

/// The parts being played. Each but the last is waiting for the next to end.
pub(crate) type Stack = Vec<(PartId, PartState)>;

impl Status {
    fn faulted(game: &Game, fault: &Fault, turn: &mut Turn) -> Status {
        turn.observe(|observer, _| observer.fault(fault, false));
        let (file, line) = (game.0.sources.path(fault.span.file).to_owned(), game.0.sources.line(fault.span));
        let (message, message_ref) = fault.message.clone().into_parts();
        let (hint, MaybeMessageRef(hint_ref)) = fault.hint.clone().into_parts();
        Status::Faulted(Arc::new(FaultReport { message, hint, file, line, message_ref, hint_ref }))
    }
}

impl State {
    /// The state with every variable at its first value, and no part begun.
    pub(crate) fn origin(game: &Game, setup: &Setup, presets: &Presets) -> State {
        let (mut vars, mut dice) = (presets.values.clone(), SeededChance::new(Rng::seeded(setup.seed), &setup.draws));
        let status = declare(game, presets, &mut Turn::new(&mut vars, &mut dice, &mut Discard));
        State { vars, dice, stack: Vec::new(), status }
    }

    pub(crate) fn blank() -> State {
        State {
            vars: Vec::new(),
            dice: SeededChance::new(Rng::from_state(0), &[]),
            stack: Vec::new(),
            status: Status::Playing,
        }
    }

    /// Runs on with no input: from the origin to the first prompt, or from a restored state to its own.
    pub(crate) fn resume(&mut self, game: &Game, sink: &mut dyn Sink) {
        let mut turn = Turn::new(&mut self.vars, &mut self.dice, sink);
        self.status = resume(game, &self.status, &mut self.stack, &mut turn);
    }

    /// Answers the prompt and runs to the next.
    #[inline]
    pub fn answer(&mut self, game: &Game, input: &Input, sink: &mut dyn Sink) -> Result<(), Refusal> {
        let mut turn = Turn::new(&mut self.vars, &mut self.dice, sink);
        self.status = answer(game, &self.status, &mut self.stack, input, &mut turn)?;
        Ok(())
    }

    /// Runs from the origin to the first prompt at a named place, and says whether there is one.
    pub(crate) fn start_at(&mut self, game: &Game, place: &str, sink: &mut dyn Sink) -> bool {
        let mut turn = Turn::new(&mut self.vars, &mut self.dice, sink);
        let Some((state, stop)) = game.part(PartId(0)).start_at(place, &mut turn) else { return false };
        self.stack.push((PartId(0), state));
        self.status = run_until_halt(game, stop, &mut self.stack, &mut turn);
        true
    }

    pub(crate) fn reopen(&mut self, game: &Game, sink: &mut dyn Sink) {
        let mut turn = Turn::new(&mut self.vars, &mut self.dice, sink);
        if self.stack.last_mut().is_some_and(|(part, state)| game.part(*part).reopen(state, &mut turn)) {
            self.status = Status::Playing;
        }
    }

    #[inline]
    pub(crate) fn host_request(&self, game: &Game) -> Option<&HostRequest> {
        self.stack.last().and_then(|(part, state)| game.part(*part).request(state))
    }

    pub(crate) fn reply(&mut self, game: &Game, reply: HostReply, sink: &mut dyn Sink) {
        let Some((part, state)) = self.stack.last_mut() else { return };
        let mut turn = Turn::new(&mut self.vars, &mut self.dice, sink);
        let stop = game.part(*part).reply(state, reply, &mut turn);
        self.status = run_until_halt(game, stop, &mut self.stack, &mut turn);
    }

    #[inline]
    pub fn prompt(&self, game: &Game) -> Prompt {
        self.prompt_for(game, Seat::Asked)
    }

    pub(crate) fn is_asking(&self, game: &Game) -> bool {
        self.running(game).is_some_and(|(part, state)| part.is_asking(state))
    }

    /// The running part, unless the game has stopped.
    #[inline]
    pub(crate) fn running<'a>(&'a self, game: &'a Game) -> Option<(&'a Part, &'a PartState)> {
        self.stack.last().filter(|_| self.status == Status::Playing).map(|(part, state)| (game.part(*part), state))
    }

    /// The kind of the part that play is in.
    pub fn kind(&self, game: &Game) -> &'static str {
        game.part(self.stack.last().map_or(PartId(0), |(part, _)| *part)).kind()
    }

    #[inline]
    pub(crate) fn is_checkpoint(&self, game: &Game) -> bool {
        self.running(game).is_none_or(|(part, state)| part.is_checkpoint(state))
    }

    /// Whether each part continues in `later`. See [`Save::continues`](talefold_compiler::plugin::Save::continues).
    pub(crate) fn leads_to(&self, later: &State, game: &Game, past_ending: bool) -> bool {
        let mut parts = self.stack.iter().zip(&later.stack);
        parts.all(|((part, was), (other, now))| part == other && game.part(*part).continues(was, now, past_ending))
    }

    pub(crate) fn reveals(&self, game: &Game) -> u32 {
        self.stack.last().map_or(0, |(part, state)| game.part(*part).reveals(state))
    }

    #[inline]
    pub fn prompt_for(&self, game: &Game, seat: Seat) -> Prompt {
        match (&self.status, self.stack.last()) {
            (Status::Playing, Some((part, state))) => game.part(*part).prompt(state, seat, &self.vars),
            (Status::Playing, None) => Prompt::Choice { options: Vec::new(), locked: Vec::new() },
            (Status::Ended(outcome), _) => Prompt::End { outcome: outcome.to_string() },
            (Status::Faulted(fault), _) => {
                let FaultReport { message, hint, file, line, message_ref, hint_ref } = FaultReport::clone(fault);
                Prompt::Fault { message, hint, file, line, message_ref, hint_ref }
            }
        }
    }

    /// `part` is the one that has the page. A fault there is only shown, since looking at it changes nothing.
    pub(crate) fn status_page(&self, game: &Game, part: PartId) -> Vec<Event> {
        let (mut vars, mut dice, mut events) = (self.vars.clone(), self.dice.clone(), Vec::new());
        let state = self.stack.iter().find(|(running, _)| *running == part).map(|(_, state)| state);
        if let Err(fault) = game.part(part).show_status(state, &mut Turn::new(&mut vars, &mut dice, &mut events)) {
            let (file, line) = (game.0.sources.path(fault.span.file), game.0.sources.line(fault.span));
            events.push(Event::notice(message!(engine_status_fault, reason = fault.message.clone(), file, line)));
        }
        events
    }

    /// The file, and the place in it, where play has stopped.
    pub fn place<'a>(&self, game: &'a Game) -> (&'a str, &'a str) {
        let Some((part, state)) = self.stack.last() else { return (&game.0.parts[0].0, "") };
        let place = game.part(*part).place(state);
        (game.0.sources.path(place.file), place.name)
    }
}

pub(crate) fn declare(game: &Game, presets: &Presets, turn: &mut Turn) -> Status {
    let mut is_set = presets.is_set.clone();
    let declared = game.0.parts.iter().try_for_each(|(_, part)| part.declare(&mut is_set, turn));
    declared.map_or_else(|fault| Status::faulted(game, &fault, turn), |()| Status::Playing)
}

pub(crate) fn resume(game: &Game, status: &Status, stack: &mut Stack, turn: &mut Turn) -> Status {
    let stop = match stack.last_mut() {
        _ if *status != Status::Playing => return status.clone(),
        Some((part, state)) => game.part(*part).resume(state, turn),
        None => start(game, PartId(0), stack, turn),
    };
    run_until_halt(game, stop, stack, turn)
}

#[inline]
pub(crate) fn answer(
    game: &Game,
    status: &Status,
    stack: &mut Stack,
    input: &Input,
    turn: &mut Turn,
) -> Result<Status, Refusal> {
    let is_played = stack.len() > 1;
    let (Status::Playing, Some((id, state))) = (status, stack.last_mut()) else {
        return Err(Refusal::new(message!(engine_stopped, undo = r#"{"undo":1}"#, restart = r#"{"restart":true}"#)));
    };
    turn.observe(|observer, _| observer.enter(*id));
    let stop = match (input, game.part(*id)) {
        (Input::Skip(skipped), part) if is_played && with_part!(part, part, _wrap => part.is_sampled()) => {
            skip(game, skipped, turn.vars)?
        }
        (Input::Skip(_), _) => {
            return Err(Refusal::new(message!(engine_cannot_skip)));
        }
        (_, part) => part.answer(state, input, turn)?,
    };
    Ok(run_until_halt(game, stop, stack, turn))
}

#[cold]
fn skip(game: &Game, Skip { outcome, set }: &Skip, vars: &mut [Value]) -> Result<Stop, Refusal> {
    let mut presets = Presets { values: vars.to_vec(), is_set: vec![true; vars.len()] };
    for (name, value) in set {
        presets
            .set_by_name(game, name, value)
            .map_err(|error| Refusal::new(message!(engine_cannot_set, reason = error.message())))?;
    }
    vars.swap_with_slice(&mut presets.values);
    Ok(Stop::End(outcome.as_str().into()))
}

pub(crate) fn start(game: &Game, part: PartId, stack: &mut Stack, turn: &mut Turn) -> Stop {
    turn.observe(|observer, _| observer.enter(part));
    let (state, stop) = game.part(part).start(turn);
    stack.push((part, state));
    stop
}

#[cold]
fn emit_join(game: &Game, from: PartId, to: PartId, outcome: Option<&str>, turn: &mut Turn) {
    turn.fuel -= 4 * Turn::EVENT_COST;
    if turn.sink.is_watched() {
        let mut join = Box::<Join>::default();
        (join.part, join.outcome) = (game.0.parts[to.index()].0.clone(), outcome.map(String::from));
        (join.kind, join.from) = (game.part(to).kind().into(), game.part(from).kind().into());
        turn.sink.emit(Event::Part(join));
    }
}

/// Moves between parts until one halts or the game is over.
#[inline]
pub(crate) fn run_until_halt(game: &Game, stop: Stop, stack: &mut Stack, turn: &mut Turn) -> Status {
    let status = move_between_parts(game, stop, stack, turn);
    if turn.is_observed && !matches!(status, Status::Faulted(_)) {
        for (part, state) in stack.iter() {
            with_state!(game.part(*part), part, state => part.check_expectations(state, turn));
        }
    }
    status
}

#[inline]
fn move_between_parts(game: &Game, mut stop: Stop, stack: &mut Stack, turn: &mut Turn) -> Status {
    loop {
        stop = match (stop, stack.as_mut_slice()) {
            (Stop::Halt, _) => return Status::Playing,
            (Stop::Fault(fault), _) => return Status::faulted(game, &fault, turn),
            (Stop::Play(part, span), running) if running.len() >= DEEPEST_PLAY => {
                let part = shortened(&game.0.parts[part.index()].0);
                let message = message!(engine_too_deep, part, depth = DEEPEST_PLAY);
                Stop::Fault(Fault::new(span, message, message!(engine_too_deep_hint)))
            }
            (Stop::Play(part, _), running) => {
                running.last().inspect(|(from, _)| emit_join(game, *from, part, None, turn));
                start(game, part, stack, turn)
            }
            (Stop::End(outcome), [.., (part, waiting), (ended, _)]) => {
                turn.observe(|observer, vars| observer.end(&outcome, vars));
                turn.observe(|observer, _| observer.enter(*part));
                emit_join(game, *ended, *part, Some(&outcome), turn);
                if let Some(variable) = game.0.variables.find(Outcomes::VARIABLE) {
                    turn.vars[variable.index()] = Value::Text(outcome);
                }
                let stop = game.part(*part).resume(waiting, turn);
                stack.pop();
                stop
            }
            (Stop::End(outcome), _) => {
                turn.observe(|observer, vars| observer.end(&outcome, vars));
                return Status::Ended(outcome);
            }
        };
    }
}
