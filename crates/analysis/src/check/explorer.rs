//! Plays steps for the searches, and keeps what they find.
//!
//! A path through the game is kept as a trace, which is a list of numbers. The first says which initial values it
//! starts from. Then comes the index of each step, followed by the random picks that the step made.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use talefold_core::{Discard, Fault, PartId, Rng, Span};
use talefold_engine::tools::{InitialValues, Move, State};
use talefold_engine::{Game, Input};

use super::bounds::FaultSite;
use super::monitor::{Draw, Monitor, MonitoredChance, Picker};
use super::sampler::Sampler;
use crate::answers::Answers;
use crate::bots::{Bot, Player};
use crate::graph::{FlowNode, Graph};

/// The seed of every walkthrough. Its forced picks decide all that matters, and the seed decides only words.
pub(crate) const SEED: u64 = 1;
/// A loop that never ends may draw millions of times, and any results will do for it.
const DRAWS_KEPT_AT_FAULT: usize = 10_000;

pub(crate) type Trace = Rc<[u32]>;

#[derive(Clone)]
pub(crate) enum Step {
    Move(Move),
    /// A move that skips a part, and whether a bot has been seen to end it so.
    Skip(Input, bool),
    /// Only in a game that has kept variables. It is the last of a state's steps.
    Restart,
    /// A bot plays this many inputs, with a random generator of its own.
    Bot {
        bot: Bot,
        seed: u64,
        inputs: u32,
    },
}

/// A fault, and a trace that reaches it.
pub(crate) struct FaultWitness {
    pub(crate) fault: Fault,
    pub(crate) is_survived: bool,
    pub(crate) trace: Trace,
    pub(crate) is_shortest: bool,
}

pub(crate) struct Explorer<'a> {
    pub(crate) game: &'a Game,
    pub(crate) graph: &'a Graph,
    answers: &'a Answers,
    pub(crate) initial_values: &'a [InitialValues],
    pub(crate) monitor: Monitor<'a>,
    pub(crate) sampler: Sampler,
    pub(crate) faults: BTreeMap<FaultSite, FaultWitness>,
    /// For each node that decides or sets something, a trace whose last step visits it.
    pub(crate) witnesses: Vec<Option<Trace>>,
    /// Each trace whose last step was the first to visit some node, in the order that they were found.
    pub(crate) discoveries: Vec<Trace>,
    pub(crate) has_ending: bool,
    /// Which initial values the state that is being played began from. Only a restart reads it.
    pub(crate) variant: usize,
    moves: Vec<Move>,
}

/// The result of playing a trace.
pub(crate) struct Replayed {
    pub(crate) state: State,
    pub(crate) variant: usize,
    pub(crate) inputs: Vec<Input>,
    pub(crate) draws: Vec<u32>,
    /// The part and the expression that made each pick.
    pub(crate) sites: FxHashSet<(PartId, Option<Span>)>,
    /// Each step, with the part that it was taken in.
    pub(crate) steps: Vec<(PartId, Step)>,
}

/// Takes its random picks from a trace.
struct TracePicker<'a> {
    trace: std::slice::Iter<'a, u32>,
    /// The generator for when the trace runs out, and how many picks it has made.
    rng: Rng,
    extra_picks: usize,
    sites: FxHashSet<(PartId, Option<Span>)>,
}

impl Picker for TracePicker<'_> {
    fn pick(&mut self, draw: Draw, site: Option<Span>, part: PartId) -> u32 {
        self.sites.insert((part, site));
        match self.trace.next() {
            Some(&pick) if draw.allows(pick) => pick,
            Some(_) => draw.by(&mut Rng::seeded(0)),
            None => {
                self.extra_picks += 1;
                draw.by(&mut self.rng)
            }
        }
    }
}

impl<'a> Explorer<'a> {
    pub(crate) fn new(
        game: &'a Game,
        graph: &'a Graph,
        answers: &'a Answers,
        initial_values: &'a [InitialValues],
        sampler: Sampler,
    ) -> Explorer<'a> {
        let (monitor, witnesses) = (Monitor::of(graph), vec![None; graph.nodes.len()]);
        Explorer {
            game,
            graph,
            answers,
            initial_values,
            monitor,
            sampler,
            faults: BTreeMap::new(),
            witnesses,
            discoveries: Vec::new(),
            has_ending: false,
            variant: 0,
            moves: Vec::new(),
        }
    }

    pub(crate) fn begin(&mut self, variant: usize, picker: &mut dyn Picker) -> State {
        self.monitor.reset();
        self.variant = variant;
        self.initial_values[variant].begin(self.game, &mut MonitoredChance(&mut self.monitor, picker), &mut Discard)
    }

    /// Whether there are steps to take from this state.
    pub(crate) fn goes_on(&self, state: &State) -> bool {
        state.is_playing() || (self.graph.restart.is_some() && state.outcome().is_some())
    }

    /// Fills `steps` with those that can be taken here, and says whether they cover all that a player could do. In a
    /// sampled part they never do. At a question they do only if the state hash says that it is exactly answered.
    pub(crate) fn steps(&mut self, state: &State, steps: &mut Vec<Step>) -> bool {
        steps.clear();
        if self.graph.parts[state.part().index()].is_sampled && state.is_playing() {
            steps.extend_from_slice(self.sampler.steps(self.game, self.graph, &mut self.monitor, state));
            return false;
        }
        let is_all = self.answers.moves(self.game, state, &mut self.moves);
        steps.extend(self.moves.drain(..).map(Step::Move).chain(self.graph.restart.map(|_| Step::Restart)));
        is_all
    }

    pub(crate) fn take(&mut self, state: &mut State, step: &Step, picker: &mut dyn Picker) {
        self.take_with(state, step, picker, |_| {});
        if let Step::Bot { .. } = step {
            self.monitor.draws.clear();
        }
    }

    fn take_with(&mut self, state: &mut State, step: &Step, picker: &mut dyn Picker, mut record: impl FnMut(&Input)) {
        self.monitor.reset();
        match *step {
            Step::Move(Move { ref input, .. }) | Step::Skip(ref input, _) => {
                record(input);
                state.answer_by(self.game, input, &mut MonitoredChance(&mut self.monitor, picker), &mut Discard).ok();
            }
            Step::Restart => {
                record(&Input::Restart);
                let initial_values = self.initial_values[self.variant].after(self.game, state);
                *state = initial_values.begin(self.game, &mut MonitoredChance(&mut self.monitor, picker), &mut Discard);
            }
            Step::Bot { bot, seed, inputs } => {
                let mut bot_run = BotRun::new(bot, seed);
                (0..inputs)
                    .map_while(|_| bot_run.play(self.game, state, &mut self.monitor))
                    .for_each(|input| record(&input));
            }
        }
    }

    /// Keeps what the last step found. `before` gives the trace up to that step's random picks.
    pub(crate) fn record(&mut self, state: &State, is_shortest: bool, before: impl Fn() -> Vec<u32>) {
        self.has_ending |= state.outcome().is_some();
        if self.monitor.newly_seen.is_empty() && self.monitor.faults.is_empty() {
            return;
        }
        let (draws, mut made, is_first) =
            (&self.monitor.draws, None, !self.monitor.newly_seen.is_empty() && self.goes_on(state));
        let is_endless = draws.len() > 10 * DRAWS_KEPT_AT_FAULT && !state.is_playing() && state.outcome().is_none();
        let draws = if is_endless { &draws[..DRAWS_KEPT_AT_FAULT] } else { draws };
        let mut trace = || Trace::clone(made.get_or_insert_with(|| [&before(), draws].concat().into()));
        for node in self
            .monitor
            .newly_seen
            .drain(..)
            .filter(|node| !matches!(self.graph.at(*node), FlowNode::Show(crate::graph::Term::Constant(_), _)))
        {
            self.witnesses[node as usize] = Some(trace());
        }
        self.discoveries.extend(is_first.then(&mut trace));
        for (fault, is_survived) in self.monitor.faults.drain(..) {
            let fault_site = FaultSite { span: fault.span, is_dead_end: fault.is_dead_end() };
            if self.faults.get(&fault_site).is_none_or(|known| is_shortest && !known.is_shortest) {
                self.faults.insert(fault_site, FaultWitness { fault, is_survived, trace: trace(), is_shortest });
            }
        }
    }

    /// Any trace can be played: a number that is out of range is replaced by one in range.
    pub(crate) fn replay(&mut self, trace: &[u32]) -> Replayed {
        let mut picker =
            TracePicker { trace: trace.iter(), rng: Rng::seeded(SEED), extra_picks: 0, sites: FxHashSet::default() };
        let variant = picker.trace.next().map_or(0, |index| *index as usize % self.initial_values.len());
        let (state, mut offered) = (self.begin(variant, &mut picker), Vec::new());
        let mut played = Replayed {
            state,
            variant,
            inputs: Vec::new(),
            draws: self.monitor.draws.clone(),
            steps: Vec::new(),
            sites: FxHashSet::default(),
        };
        while let Some(&index) = picker.trace.next().filter(|_| self.goes_on(&played.state)) {
            self.steps(&played.state, &mut offered);
            let Some(step) = offered.get(index as usize % offered.len().max(1)) else { break };
            played.steps.push((played.state.part(), step.clone()));
            self.take_with(&mut played.state, step, &mut picker, |input| played.inputs.push(input.clone()));
            played.draws.extend(&self.monitor.draws);
        }
        // The same seed gives the rest again.
        played.draws.truncate(played.draws.len() - picker.extra_picks);
        Replayed { sites: picker.sites, ..played }
    }
}

/// A bot that plays with a random generator of its own, so that its whole run can be repeated from a seed.
pub(crate) struct BotRun {
    player: Player<'static>,
    rng: Rng,
}

impl BotRun {
    pub(crate) fn new(bot: Bot, seed: u64) -> BotRun {
        BotRun { player: Player::new(bot, !seed, None), rng: Rng::seeded(seed) }
    }

    /// Gives one input, and returns it.
    pub(crate) fn play(&mut self, game: &Game, state: &mut State, monitor: &mut Monitor) -> Option<Input> {
        let input = self.player.pick(game, state)?;
        state.answer_by(game, &input, &mut MonitoredChance(monitor, &mut self.rng), &mut Discard).ok().map(|()| input)
    }
}
