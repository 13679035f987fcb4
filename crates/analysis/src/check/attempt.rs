//! One attempt of the guided search: plays a trace, carries on past its end, and scores how near that came to a target.

use talefold_core::explore::{StateKey, StateKeyWriter};
use talefold_core::{Chance, PartId, Rng, Span, Value};
use talefold_engine::tools::State;

use super::branch_distance::BranchDistance;
use super::explorer::{Explorer, Step};
use super::monitor::{Draw, Picker};
use super::targets::{Target, UNREACHABLE};
use crate::bots::{Bot, Player};
use crate::graph::Graph;

/// How seldom a restart is among the steps that a walk picks from, while there are others.
const RESTARTS_ONE_IN: u32 = 32;

/// Two special numbers in a trace. `LAST` takes the last step or random result that there is, and `AFRESH` picks anew.
pub(crate) const LAST: u32 = u32::MAX;
pub(crate) const AFRESH: u32 = u32::MAX - 1;

/// The distance to the target's node and the branch distance of its check, in either order. Lower is better.
pub(crate) type Score = (f64, f64);
pub(crate) const WORST_SCORE: Score = (f64::INFINITY, f64::INFINITY);

pub(crate) struct Aim<'a> {
    pub(crate) target: &'a Target,
    pub(crate) branch_distance: &'a BranchDistance<'a>,
    /// The distance from each node to the target's node. If there are none, only a visit to that node is scored.
    pub(crate) distances: Option<&'a [u32]>,
    /// Whether making the check hold counts for more than getting near its node.
    pub(crate) is_check_first: bool,
}

pub(crate) struct Attempt<'a> {
    graph: &'a Graph,
    aim: Option<&'a Aim<'a>>,
    plan: std::slice::Iter<'a, u32>,
    rng: &'a mut Rng,
    /// Whether to play greedily in a part that has meters, and so survive longer than by chance.
    pub(crate) is_careful: bool,
    pub(crate) score: Score,
    /// The trace that was really played, and its length at the end of the step with the best score.
    pub(crate) trace: Vec<u32>,
    pub(crate) best_length: usize,
    pub(crate) work: u64,
    is_at_best: bool,
    state_key: StateKey,
    slots: Vec<Value>,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(graph: &'a Graph, plan: &'a [u32], aim: Option<&'a Aim<'a>>, rng: &'a mut Rng) -> Attempt<'a> {
        let (trace, best_length, work, is_at_best, state_key, slots) = Default::default();
        Attempt {
            graph,
            aim,
            plan: plan.iter(),
            rng,
            is_careful: false,
            score: WORST_SCORE,
            trace,
            best_length,
            work,
            is_at_best,
            state_key,
            slots,
        }
    }

    /// Plays the plan, and then up to `more` steps.
    pub(crate) fn play(mut self, explorer: &mut Explorer, mut more: u32) -> Attempt<'a> {
        let count = explorer.initial_values.len();
        let variant = self.planned(count).unwrap_or_else(|| self.rng.below(count as u32) as usize);
        self.trace.push(variant as u32);
        let (mut state, mut steps) = (explorer.begin(variant, &mut self), Vec::new());
        loop {
            let mut node = None;
            if state.is_playing() {
                let part = state.state_key(explorer.game, state.depth() - 1, &mut self.state_key);
                node = self
                    .graph
                    .node_of(part, &self.state_key)
                    .inspect(|node| self.score_visit(part, *node, state.vars()));
                node.into_iter().for_each(|node| explorer.monitor.see(node));
            }
            explorer.record(&state, false, || self.trace.clone());
            self.trace.extend(&explorer.monitor.draws);
            self.work += 1 + explorer.monitor.draws.len() as u64 / 8;
            if std::mem::take(&mut self.is_at_best) {
                self.best_length = self.trace.len();
            }
            let is_cut_off = node.is_some_and(|node| self.distance(node) == Some(UNREACHABLE));
            let is_reached = self.aim.is_some_and(|aim| aim.target.goal.is_reached(explorer));
            if !explorer.goes_on(&state) || is_cut_off || is_reached || (self.plan.len() == 0 && more == 0) {
                return self;
            }
            more -= u32::from(self.plan.len() == 0);
            explorer.steps(&state, &mut steps);
            // A bot's whole game takes too long to play again and again.
            steps.retain(|step| !matches!(step, Step::Bot { .. }));
            let Some(index) = self.choose(&steps, &state, explorer) else { return self };
            self.trace.push(index as u32);
            explorer.take(&mut state, &steps[index], &mut self);
        }
    }

    fn planned(&mut self, count: usize) -> Option<usize> {
        self.plan
            .next()
            .filter(|pick| **pick != AFRESH)
            .map(|pick| if *pick == LAST { count - 1 } else { *pick as usize % count })
    }

    fn distance(&self, node: u32) -> Option<u32> {
        self.aim?.distances.map(|distances| distances[node as usize])
    }

    /// Prefers a step that leads somewhere new, then the planned step, and then a random step that leans towards the
    /// target.
    fn choose(&mut self, steps: &[Step], state: &State, explorer: &Explorer) -> Option<usize> {
        let (part, first) =
            (&self.graph.parts[state.part().index()], self.graph.parts[state.part().index()].nodes.start);
        if self.is_careful
            && state.is_playing()
            && self.plan.len() == 0
            && !part.meters.is_empty()
            && self.rng.below(4) > 0
        {
            let input = Player::new(Bot::Greedy, self.rng.below(u32::MAX).into(), None).pick(explorer.game, state)?;
            return steps.iter().position(|step| matches!(step, Step::Move(offered) if offered.input == input));
        }
        let toward = |index: usize| {
            if let Step::Move(offered) = &steps[index] { offered.toward.map(|node| first + node) } else { None }
        };
        let (planned, offset) =
            (self.planned(Some(steps.len()).filter(|count| *count > 0)?), self.rng.below(steps.len() as u32) as usize);
        let is_direct = self.rng.below(2) == 0;
        // A walk that restarted as often as it did anything else would get nowhere.
        let passes_restart = matches!(steps, [_, .., Step::Restart]) && self.rng.below(RESTARTS_ONE_IN) > 0;
        let is_new = |index: &usize| toward(*index).is_some_and(|node| !explorer.monitor.is_seen[node as usize]);
        let distance = |index: &usize| toward(*index).and_then(|node| self.distance(node)).unwrap_or(0);
        let count = steps.len() - usize::from(passes_restart);
        let in_turn = || (0..count).map(|index| (index + offset) % count);
        let new = in_turn().find(is_new).filter(|_| planned.is_none() || self.aim.is_some());
        let nearest = || {
            in_turn()
                .min_by_key(|index| if is_direct { distance(index) } else { u32::from(distance(index) == UNREACHABLE) })
        };
        new.or(planned.filter(|index| distance(index) != UNREACHABLE)).or_else(nearest)
    }

    /// Scores a visit to a node. `self.state_key` must be this part's, or empty.
    fn score_visit(&mut self, part: PartId, node: u32, vars: &[Value]) {
        let Some(aim) = self.aim else { return };
        let Some(distance) =
            self.distance(node).or((node == aim.target.at).then_some(0)).filter(|distance| *distance != UNREACHABLE)
        else {
            return;
        };
        let slots = if self.graph.slots as usize > vars.len() {
            self.slots.splice(.., vars.iter().cloned());
            self.slots.resize(self.graph.slots as usize, Value::Number(0.0));
            self.graph.fill_counters(part, &self.state_key, &mut self.slots);
            &self.slots
        } else {
            vars
        };
        let gap = aim.branch_distance.to_holding(&aim.target.check, slots);
        let score = if aim.is_check_first { (gap, distance.into()) } else { (distance.into(), gap) };
        if score < self.score {
            (self.score, self.is_at_best) = (score, true);
        }
    }
}

impl Picker for Attempt<'_> {
    /// Once the plan has run out, rare results are picked more often than they would be in play.
    fn pick(&mut self, draw: Draw, _: Option<Span>, _: PartId) -> u32 {
        match (self.plan.next().copied(), draw, self.rng.below(8)) {
            (Some(pick), ..) if draw.allows(pick) => pick,
            (Some(LAST), Draw::Below(count), _) | (_, Draw::Below(count), 0) => count - 1,
            (_, Draw::Below(_), 1) => 0,
            (_, Draw::Weighted(distribution), 0..2) => {
                let possible_picks = distribution.possible_picks();
                possible_picks[self.rng.below(possible_picks.len() as u32) as usize]
            }
            _ => draw.by(self.rng),
        }
    }

    fn visit(&mut self, part: PartId, node: u32, vars: &[Value], write_key: Option<StateKeyWriter>) {
        if self.aim.is_some_and(|aim| aim.target.at == node) {
            self.state_key.clear();
            write_key.into_iter().for_each(|write_key| write_key(&mut self.state_key));
            self.score_visit(part, node, vars);
        }
    }
}
