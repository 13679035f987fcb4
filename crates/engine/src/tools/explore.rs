//! What bots and searches need of a game: bare states, played with chance of their own.

use easy_ext::ext;
use talefold_core::explore::{self, Explore, StateKey};
use talefold_core::flow::FlowGraph;
use talefold_core::json::Json;
use talefold_core::{Chance, HostReply, PartId, PlayStyle, Refusal, Sink, Turn, Value, VarId};
use talefold_messages::message;

use crate::kinds::{Part, PartState};
use crate::save::{SavedEdition, StateReader, VERSION};
use crate::setup::Presets;
use crate::state::{self, State, Status};
use crate::{Game, Input, Playthrough, Setup, SetupError};

pub type Move = explore::Move<Input>;

/// The values that a game starts from, worked out once for many runs.
pub struct InitialValues(Presets);

impl InitialValues {
    pub fn of(game: &Game, values: &[(String, Value)]) -> Result<InitialValues, SetupError> {
        let setup = values.iter().fold(Setup::seeded(0), |setup, (name, value)| setup.set(name, value.clone()));
        setup.presets(game).map(InitialValues)
    }

    /// Each variable's value before any part declares it, and whether that value is set, and so overrides a declaration.
    pub fn values(&self) -> impl Iterator<Item = (&Value, bool)> {
        self.0.values.iter().zip(self.0.is_set.iter().copied())
    }

    /// Those of the game after a restart from this state.
    pub fn after(&self, game: &Game, state: &State) -> InitialValues {
        let mut presets = self.0.clone();
        game.0.variables.kept().for_each(|variable| _ = presets.set(game, variable, &state.vars[variable.index()]));
        InitialValues(presets)
    }

    /// Runs to the first prompt.
    pub fn begin(&self, game: &Game, chance: &mut dyn Chance, sink: &mut dyn Sink) -> State {
        let mut begun = State { vars: self.0.values.clone(), ..State::blank() };
        begun.status = state::declare(game, &self.0, &mut Turn::new(&mut begun.vars, chance, sink));
        if begun.status == Status::Playing {
            let turn = &mut Turn::new(&mut begun.vars, chance, sink);
            let stop = state::start(game, PartId(0), &mut begun.stack, turn);
            begun.status = state::run_until_halt(game, stop, &mut begun.stack, turn);
        }
        begun
    }
}

#[ext(GameAnalysis)]
pub impl Game {
    /// Each part's path and flow graph, and whether it is sampled.
    fn flow_graphs(&self) -> impl Iterator<Item = (&str, FlowGraph, bool)> {
        self.0
            .parts
            .iter()
            .map(|(path, part)| with_part!(part, part, _wrap => (path.as_str(), part.flow_graph(), part.is_sampled())))
    }

    /// Whether it has kept variables or awards, so that what comes after a restart depends on what came before.
    fn remembers_earlier_runs(&self) -> bool {
        self.has_lasting_state()
    }

    /// For each part, whether a bot that picks at random would get nowhere in it.
    fn parts_needing_own_bot(&self) -> impl Iterator<Item = bool> {
        self.0.parts.iter().map(|(_, part)| with_part!(part, part, _wrap => part.needs_own_bot()))
    }
}

impl State {
    /// Runs to the first prompt, as a playthrough with this set-up does.
    pub fn start(game: &Game, setup: &Setup, sink: &mut dyn Sink) -> Result<State, SetupError> {
        let mut state = State::origin(game, setup, &setup.presets(game)?);
        state.resume(game, sink);
        Ok(state)
    }

    /// Reads what [`State::to_json`] wrote for the same game, in a kind that is saved alike in every version.
    pub fn from_json(game: &Game, saved: &Json) -> Option<State> {
        let origin = Playthrough::before_start(game, Setup::seeded(0)).ok()?.origin;
        let mut reader = StateReader::new(game, SavedEdition::Same(VERSION), &origin, &Json::Null).ok()?;
        Some(reader.read(saved).ok()??.state)
    }

    /// As [`State::answer`], with this chance in place of its own. Any request to the host fails.
    #[inline]
    pub fn answer_by(
        &mut self,
        game: &Game,
        input: &Input,
        chance: &mut dyn Chance,
        sink: &mut dyn Sink,
    ) -> Result<(), Refusal> {
        let turn = &mut Turn::new(&mut self.vars, chance, sink);
        self.status = state::answer(game, &self.status, &mut self.stack, input, turn)?;
        while let Some((part, part_state)) =
            self.stack.last_mut().filter(|(part, part_state)| game.part(*part).request(part_state).is_some())
        {
            let stop = game.part(*part).reply(part_state, HostReply::Failed(message!(engine_no_files)), turn);
            self.status = state::run_until_halt(game, stop, &mut self.stack, turn);
        }
        Ok(())
    }

    /// As it is in a save.
    pub fn to_json(&self, game: &Game) -> Json {
        crate::save::save_state(self, game, &mut Vec::new())
    }

    pub fn vars(&self) -> &[Value] {
        &self.vars
    }

    #[inline]
    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    pub fn outcome(&self) -> Option<&str> {
        if let Status::Ended(outcome) = &self.status { Some(outcome) } else { None }
    }

    /// The part that play is in.
    #[inline]
    pub fn part(&self) -> PartId {
        self.stack.last().map_or(PartId(0), |(part, _)| *part)
    }

    /// How many parts are being played.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// Writes the key of the part at this depth, from 0, and says which part it is.
    pub fn state_key(&self, game: &Game, depth: usize, state_key: &mut StateKey) -> PartId {
        let (part, state) = &self.stack[depth];
        state_key.clear();
        with_state!(game.part(*part), part, state => part.state_key(state, &self.vars, state_key));
        *part
    }

    /// Replaces `moves`, as in [`Explore::moves`]. To give up the whole game is no move.
    #[inline]
    pub fn moves(&self, game: &Game, moves: &mut Vec<Move>) -> bool {
        moves.clear();
        let is_all = self.running(game).is_none_or(|(part, state)| {
            with_state!(part, part, state => {
                part.moves(state, &self.vars, |found| moves.push(found.map(Input::from_part)))
            })
        });
        moves.pop_if(|last| last.is_last_resort && self.stack.len() == 1);
        is_all
    }

    /// The variable that the player is asked to type a value for, if that is the prompt.
    pub fn asked_variable(&self, game: &Game) -> Option<VarId> {
        self.running(game).and_then(|(part, state)| with_state!(part, part, state => part.asked_variable(state)))
    }

    pub fn bot_move(&self, game: &Game, style: PlayStyle) -> Option<Input> {
        self.running(game).and_then(
            |(part, state)| with_state!(part, part, state => part.bot_move(state, style).map(Input::from_part)),
        )
    }

    #[inline]
    pub fn needs_own_bot(&self, game: &Game) -> bool {
        self.stack.last().is_some_and(|(part, _)| with_part!(game.part(*part), part, _wrap => part.needs_own_bot()))
    }

    #[inline]
    pub fn sample(&self, game: &Game, chance: &mut dyn Chance) -> Option<Input> {
        self.running(game).and_then(
            |(part, state)| with_state!(part, part, state => part.sample(state, chance).map(Input::from_part)),
        )
    }

    /// Of the part at this depth, from 0, if it is still there.
    pub fn heuristic(&self, game: &Game, depth: usize) -> Option<f64> {
        self.stack
            .get(depth)
            .map(|(part, state)| with_state!(game.part(*part), part, state => part.heuristic(state, &self.vars)))
    }

    pub fn is_quiescent(&self, game: &Game) -> bool {
        self.running(game).is_none_or(|(part, state)| with_state!(part, part, state => part.is_quiescent(state)))
    }

    pub fn determinize(&mut self, game: &Game, chance: &mut dyn Chance) {
        self.stack
            .iter_mut()
            .for_each(|(part, state)| with_state!(game.part(*part), part, state => part.determinize(state, chance)));
    }

    /// How many of its effects the part has abandoned.
    pub fn faults_survived(&self, game: &Game) -> u32 {
        self.stack
            .last()
            .map_or(0, |(part, state)| with_state!(game.part(*part), part, state => part.faults_survived(state)))
    }

    /// Replaces `levels` with those of the part's meters.
    pub fn meter_levels(&self, game: &Game, part: PartId, levels: &mut Vec<f64>) {
        levels.clear();
        with_part!(game.part(part), part, _wrap => part.meter_levels(&self.vars, levels));
    }
}
