//! Explicit-state search: plays every state of a game breadth first, so that each is reached by a shortest path.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use talefold_engine::tools::State;
use web_time::Instant;

use super::chance_tree::ChanceTree;
use super::explorer::{Explorer, Step};
use super::state_hash::{StateHash, StateHasher};

/// After this many random outcomes of one step, the rest are left out.
const MOST_OUTCOMES: u32 = 1_000_000;
/// Roughly what an expanded state costs in bytes, with room for the hash table to double.
const RECORD_BYTES: usize = 110;
const NO_PARENT: u32 = u32::MAX;

/// What is kept of a state once it has been found.
pub(crate) struct StateRecord {
    parent: u32,
    /// Where its piece of `traces` ends, and its piece of `links`. Each starts where the previous record's ends.
    trace_end: u32,
    links_end: u32,
    pub(crate) node: Option<u32>,
    /// Whether one step leads to an ending or a fault.
    pub(crate) stops: bool,
    /// Whether it may lead to states that it has no links to.
    pub(crate) is_open: bool,
}

pub(crate) struct ExhaustiveSearch<'a> {
    pub(crate) chance_tree: ChanceTree<'a>,
    pub(crate) records: Vec<StateRecord>,
    by_hash: FxHashMap<StateHash, u32>,
    traces: Vec<u32>,
    links: Vec<u32>,
    /// The queue: the states of the last records, which are not yet expanded, each with its size in bytes.
    queue: VecDeque<(State, usize)>,
    queue_bytes: usize,
    most_bytes: usize,
    variants_tried: usize,
    /// Whether anything that can happen has been left out for good; and whether that is for any reason but a sampled
    /// part.
    pub(crate) has_gaps: bool,
    pub(crate) is_cut: bool,
    /// The first prompt at which the search was cut.
    pub(crate) cut_at: Option<u32>,
    pub(crate) is_cut_at_question: bool,
    steps: Vec<Step>,
    next_states: Vec<u32>,
    work: u64,
}

impl<'a> ExhaustiveSearch<'a> {
    pub(crate) fn new(explorer: &Explorer<'a>, hasher: StateHasher<'a>, most_bytes: usize) -> ExhaustiveSearch<'a> {
        let (records, by_hash, traces, links, queue, steps, next_states) = Default::default();
        let (queue_bytes, variants_tried, has_gaps, is_cut, work) = Default::default();
        let chance_tree = ChanceTree::new(explorer.graph, hasher);
        ExhaustiveSearch {
            chance_tree,
            records,
            by_hash,
            traces,
            links,
            queue,
            queue_bytes,
            most_bytes,
            variants_tried,
            has_gaps,
            is_cut,
            cut_at: None,
            is_cut_at_question: false,
            steps,
            next_states,
            work,
        }
    }

    pub(crate) fn is_done(&self, explorer: &Explorer) -> bool {
        self.queue.is_empty() && self.variants_tried == explorer.initial_values.len()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.records.len() * RECORD_BYTES + (self.traces.len() + self.links.len()) * 12 + self.queue_bytes
            > self.most_bytes
    }

    /// Goes on for about so many steps.
    pub(crate) fn advance(&mut self, explorer: &mut Explorer, work: u64, until: Instant) {
        let last = self.work + work;
        while self.work < last && !self.is_done(explorer) && !self.is_full() && Instant::now() < until {
            let variant = self.variants_tried;
            if variant < explorer.initial_values.len() {
                self.variants_tried += 1;
                self.each_outcome(explorer, NO_PARENT, variant, until, |explorer, picker| {
                    explorer.begin(variant, picker)
                });
                self.next_states.clear();
            } else if let Some((state, state_bytes)) = self.queue.pop_front() {
                self.queue_bytes -= state_bytes;
                self.expand(explorer, (self.records.len() - self.queue.len() - 1) as u32, &state, until);
            }
        }
    }

    fn expand(&mut self, explorer: &mut Explorer, id: u32, state: &State, until: Instant) {
        let (mut steps, part) = (std::mem::take(&mut self.steps), &explorer.graph.parts[state.part().index()]);
        if explorer.graph.restart.is_some() && explorer.initial_values.len() > 1 {
            explorer.variant = self.trace_of(id)[0] as usize;
        }
        let mut is_all = explorer.steps(state, &mut steps);
        let asked = state.asked_variable(explorer.game);
        is_all &= asked.is_none_or(|asked| self.chance_tree.hasher.exactly_answered.contains(&asked.0));
        self.is_cut_at_question |= !self.is_cut && !is_all && asked.is_some();
        self.is_cut |= !is_all && !part.is_sampled;
        if part.is_sampled && state.is_playing() {
            let matters = |slot: &u32| self.chance_tree.hasher.slice.is_live(*slot, None);
            is_all = part.plays.is_empty() && !part.outcomes.contains(&None) && !part.written.iter().any(matters);
        }
        let mut stops = (part.is_sampled && state.depth() == 1) || !state.is_playing();
        for (index, step) in steps.iter().enumerate() {
            let (linked, begun) = (self.next_states.len(), matches!(step, Step::Bot { .. }).then(Instant::now));
            if begun.is_some() && explorer.sampler.time_left.is_zero() && self.records.len() > 1 {
                continue;
            }
            let take = |explorer: &mut Explorer, picker: &mut ChanceTree| {
                let mut next = state.clone();
                explorer.take(&mut next, step, picker);
                next
            };
            let (step_stops, is_whole) = self.each_outcome(explorer, id, index, until, take);
            match step {
                Step::Move(taken) if taken.is_last_resort => self.next_states.truncate(linked),
                Step::Restart => {
                    self.next_states.truncate(linked);
                    is_all &= is_whole;
                }
                _ => (stops, is_all) = (stops | step_stops, is_all & is_whole),
            }
            explorer.sampler.time_left =
                explorer.sampler.time_left.saturating_sub(begun.map_or_else(Default::default, |at| at.elapsed()));
        }
        self.next_states.sort_unstable();
        self.next_states.dedup();
        self.links.append(&mut self.next_states);
        let record = &mut self.records[id as usize];
        (record.links_end, record.stops, record.is_open, self.steps) = (self.links.len() as u32, stops, !is_all, steps);
        self.cut_at = self.cut_at.or(record.node.filter(|_| self.is_cut));
        self.has_gaps |= !is_all;
    }

    /// Plays a step with each of its random outcomes. Says whether any outcome stops the game, and whether all were
    /// played.
    fn each_outcome(
        &mut self,
        explorer: &mut Explorer,
        parent: u32,
        index: usize,
        until: Instant,
        play: impl Fn(&mut Explorer, &mut ChanceTree) -> State,
    ) -> (bool, bool) {
        self.chance_tree.reset();
        let (mut stops, mut is_whole) = (false, false);
        for count in 1..=MOST_OUTCOMES {
            let state = play(explorer, &mut self.chance_tree);
            self.work += 1 + explorer.monitor.draws.len() as u64 / 8;
            let found = explorer.goes_on(&state).then(|| self.chance_tree.hasher.hash(explorer.game, &state));
            stops |= !state.is_playing();
            if let Some((_, Some(node))) = found {
                explorer.monitor.see(node);
            }
            explorer.record(&state, !self.is_cut, || [self.trace_of(parent), vec![index as u32]].concat());
            if let Some((hash, node)) = found {
                self.arrive(hash, StateRecord::after(parent, node), index, &explorer.monitor.draws, state);
            }
            if !self.chance_tree.advance() {
                is_whole = !self.chance_tree.is_cut;
                break;
            } else if (count % 64 == 0 || found.is_none()) && (self.is_full() || Instant::now() > until) {
                break;
            }
        }
        (self.has_gaps, self.is_cut) = (self.has_gaps | !is_whole, self.is_cut | !is_whole);
        (stops, is_whole)
    }

    fn arrive(&mut self, hash: StateHash, record: StateRecord, index: usize, draws: &[u32], state: State) {
        let next = self.records.len() as u32;
        let known = *self.by_hash.entry(hash).or_insert(next);
        self.next_states.push(known);
        if known == next {
            self.traces.extend([index as u32].iter().chain(draws));
            self.records.push(StateRecord { trace_end: self.traces.len() as u32, ..record });
            self.queue_bytes += self.chance_tree.hasher.state_bytes;
            self.queue.push_back((state, self.chance_tree.hasher.state_bytes));
        }
    }

    pub(crate) fn trace_of(&self, mut id: u32) -> Vec<u32> {
        let mut trace = Vec::new();
        while id != NO_PARENT {
            let start = id.checked_sub(1).map_or(0, |before| self.records[before as usize].trace_end);
            trace.extend(self.traces[start as usize..self.records[id as usize].trace_end as usize].iter().rev());
            id = self.records[id as usize].parent;
        }
        trace.reverse();
        trace
    }

    /// The states that one step leads to. A state that is still in the queue has none.
    pub(crate) fn successors(&self, id: u32) -> impl Iterator<Item = u32> {
        let start = id.checked_sub(1).map_or(0, |before| self.records[before as usize].links_end);
        self.links.get(start as usize..self.records[id as usize].links_end as usize).unwrap_or_default().iter().copied()
    }
}

impl StateRecord {
    fn after(parent: u32, node: Option<u32>) -> StateRecord {
        StateRecord { parent, trace_end: 0, links_end: 0, node, stops: false, is_open: true }
    }
}
