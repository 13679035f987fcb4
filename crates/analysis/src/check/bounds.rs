//! Abstract interpretation over intervals: finds, without playing, which nodes might be reached and where play might
//! fault.
//!
//! A worklist carries an abstract state through the flow graph until it reaches a fixpoint. At the head of a loop, an
//! interval that keeps growing is widened with thresholds: its end jumps to the next number that the slot is compared
//! with, and at last to a huge number. So the analysis always ends. Whatever it rules out is proved impossible, but
//! whatever it allows may be impossible too.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_core::flow::{Edge, Op};
use talefold_core::{Span, Type, Value};
use web_time::Instant;

use super::abstract_state::{AbstractState, Evaluator};
use super::abstract_texts::TextBits;
use super::abstract_value::{AbstractValue, Interval};
use crate::graph::{FlowNode, Graph, Term, each_read, successors, terms};
use crate::traversal::{Postorder, Predecessors};

/// The limit on nodes times slots. In a larger game, every slot is taken to hold any value.
const MOST_CELLS: usize = 150_000_000;
/// How many times an interval may grow at a loop's head before it is widened, and before it is widened only to `HUGE`.
const GROWTHS_BEFORE_WIDENING: u8 = 3;
const GROWTHS_WITH_THRESHOLDS: u8 = 12;
const HUGE: [f64; 8] = [1e20, 1e40, 1e60, 1e100, 1e150, 1e200, 1e300, f64::MAX];

/// Somewhere that play may fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FaultSite {
    pub(crate) span: Span,
    pub(crate) is_dead_end: bool,
}

pub(crate) struct Bounds {
    pub(crate) is_reached: Vec<bool>,
    /// Each site with its node, sorted by node.
    pub(crate) fault_sites: Vec<(u32, FaultSite)>,
    /// Whether play might loop for ever without a prompt.
    pub(crate) may_loop_forever: bool,
    /// For each node, whether it is proved that the player can get from there to an ending or a fault.
    pub(crate) can_stop: Vec<bool>,
    /// Every value that each slot may hold, once the variables have their first values.
    pub(crate) overall: AbstractState,
}

pub(crate) struct AbstractInterpreter<'a> {
    graph: &'a Graph,
    pub(crate) order: Postorder,
    /// Each node's position in that order.
    ranks: Vec<u32>,
    pub(crate) predecessors: Predecessors,
    /// The widening thresholds of each slot, sorted: the constants in the terms that read it or set it.
    thresholds: Vec<Vec<f64>>,
    pub(crate) evaluator: Evaluator,
}

/// The abstract state at each node that may be reached, and where play may fault.
#[derive(Default)]
struct Fixpoint {
    states: Vec<Option<AbstractState>>,
    fault_sites: FxHashSet<(u32, FaultSite)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Full,
    /// Only finds which nodes may be reached. The abstract state is not updated, since it already allows any value.
    ReachabilityOnly,
    /// Stops at the first ending or fault site, and takes no edge that is a last resort.
    UntilFirstStop,
}

impl<'a> AbstractInterpreter<'a> {
    pub(crate) fn of(graph: &'a Graph, texts: TextBits) -> AbstractInterpreter<'a> {
        let (count, next_nodes) = (graph.nodes.len(), |node| successors(graph.at(node)));
        let (order, mut ranks) = (Postorder::of(count, [graph.start], next_nodes), vec![0; count]);
        (0..).zip(&order.vertices).for_each(|(rank, node)| ranks[*node as usize] = rank);
        let (predecessors, evaluator) = (Predecessors::of(count, next_nodes), Evaluator::new(texts));
        AbstractInterpreter { graph, order, ranks, predecessors, thresholds: thresholds(graph), evaluator }
    }

    /// `first` has the values that each variable may start with.
    pub(crate) fn bounds(&mut self, first: &[AbstractValue], until: Instant) -> Bounds {
        let (graph, counters) = (self.graph, self.graph.slots as usize - first.len());
        let mut overall = AbstractState::of(&[first, &vec![AbstractValue::truth(false, true); counters]].concat());
        let fixpoint = self
            .can_track_values()
            .then(|| self.fixpoint(graph.start, overall.clone(), Mode::Full, Some(until)))
            .flatten();
        let Fixpoint { states, fault_sites } = fixpoint.unwrap_or_else(|| {
            let types = graph.types.iter().copied().chain(std::iter::repeat_n(Type::Number, counters));
            overall = AbstractState::of(&types.map(AbstractValue::any).collect::<Vec<_>>());
            self.fixpoint(graph.start, overall.clone(), Mode::ReachabilityOnly, None).unwrap_or_default()
        });
        let is_in_play = |(node, _): &(u32, _)| !graph.declarations.contains(node);
        let mut in_play = (0..).zip(&states).filter(is_in_play).filter_map(|(_, state)| state.as_ref());
        if let Some(first) = in_play.next().filter(|first| !first.is_blank()) {
            overall = first.clone();
            in_play.for_each(|state| _ = overall.join(state, |_, _, both| both));
        }
        let mut is_reached: Vec<bool> = states.iter().map(Option::is_some).collect();
        let (may_loop_forever, can_stop) = (self.may_loop_forever(&states), self.find_stoppable(&states));
        graph.mark_aliases(&mut is_reached);
        let mut fault_sites = Vec::from_iter(fault_sites);
        fault_sites.sort_unstable();
        Bounds { is_reached, fault_sites, may_loop_forever, can_stop, overall }
    }

    fn can_track_values(&self) -> bool {
        !self.graph.is_recursive && self.graph.nodes.len() * self.graph.slots as usize <= MOST_CELLS
    }

    /// The nodes that play can reach from this node and these values, if it is proved that none of them ends or faults.
    pub(crate) fn trap_region(&mut self, node: u32, slots: &[Value], until: Instant) -> Option<Vec<u32>> {
        let state = AbstractState::of(&slots.iter().map(|value| self.evaluator.exactly(value)).collect::<Vec<_>>());
        let Fixpoint { states, .. } =
            self.can_track_values().then(|| self.fixpoint(node, state, Mode::UntilFirstStop, Some(until)))??;
        (!self.may_loop_forever(&states))
            .then(|| (0..states.len() as u32).filter(|node| states[*node as usize].is_some()).collect())
    }

    fn fixpoint(&mut self, start: u32, first: AbstractState, mode: Mode, until: Option<Instant>) -> Option<Fixpoint> {
        let mut fixpoint = Fixpoint { states: vec![None; self.graph.nodes.len()], ..Fixpoint::default() };
        let (mut is_queued, mut growths) = (vec![false; fixpoint.states.len()], FxHashMap::<(u32, u32), u8>::default());
        let blank = AbstractState::of(&[]);
        fixpoint.states[start as usize] = Some(first.clone());
        let (mut queue, mut next_nodes) = (BinaryHeap::from([(0, start)]), Vec::new());
        for round in 1u32.. {
            let Some((_, node)) = queue.pop() else { break };
            is_queued[node as usize] = false;
            let state =
                fixpoint.states[node as usize].as_ref().filter(|_| mode != Mode::ReachabilityOnly).unwrap_or(&first);
            let dead_end =
                self.transfer(node, state, mode, &mut next_nodes).map(|span| FaultSite { span, is_dead_end: true });
            let fault_sites =
                self.evaluator.fault_sites.drain(..).map(|span| FaultSite { span, is_dead_end: false }).chain(dead_end);
            fixpoint.fault_sites.extend(fault_sites.map(|fault_site| (node, fault_site)));
            let is_out =
                mode == Mode::UntilFirstStop && (node == self.graph.finish || !fixpoint.fault_sites.is_empty());
            if is_out || (round % 256 == 0 && until.is_some_and(|until| Instant::now() > until)) {
                return None;
            }
            for (next, arriving) in next_nodes.drain(..) {
                let grown = |slot: u32, was, is| match self.order.is_loop_head[next as usize] {
                    true => {
                        widened(was, is, growths.entry((next, slot)).or_default(), self.thresholds.get(slot as usize))
                    }
                    false => is,
                };
                let has_grown = match &mut fixpoint.states[next as usize] {
                    Some(state) => state.join(&arriving, grown),
                    unknown => {
                        unknown.replace(if mode == Mode::ReachabilityOnly { blank.clone() } else { arriving }).is_none()
                    }
                };
                if has_grown && !std::mem::replace(&mut is_queued[next as usize], true) {
                    queue.push((self.ranks[next as usize], next));
                }
            }
        }
        if mode == Mode::ReachabilityOnly {
            fixpoint.states[start as usize] = Some(blank);
        }
        Some(fixpoint)
    }

    /// The transfer function: adds each successor of the node, with the abstract state there. If the node may be a dead
    /// end, gives its span.
    fn transfer(
        &mut self,
        node: u32,
        state: &AbstractState,
        mode: Mode,
        next_nodes: &mut Vec<(u32, AbstractState)>,
    ) -> Option<Span> {
        let (node, evaluator) = (self.graph.at(node), &mut self.evaluator);
        match node {
            FlowNode::Set(slot, term, next) => {
                next_nodes.extend(
                    evaluator.new_value(*slot, term, state).map(|value| (*next, state.clone().with(*slot, value))),
                );
            }
            // A broken expectation does not stop play.
            FlowNode::Show(Term::Apply(Op::Expect, ..), next) if mode == Mode::UntilFirstStop => {
                next_nodes.push((*next, state.clone()));
            }
            FlowNode::Show(term, next) => {
                next_nodes.extend(evaluator.value(term, state).map(|_| (*next, state.clone())))
            }
            FlowNode::Branch(term, yes, no) => {
                next_nodes.extend(
                    [*yes, *no]
                        .into_iter()
                        .zip(evaluator.split(term, state))
                        .filter_map(|(to, when)| Some((to, when?))),
                );
            }
            FlowNode::Ask(edges, _) | FlowNode::Fork(edges) => {
                for edge in edges.iter().filter(|edge| !edge.is_last_resort || mode != Mode::UntilFirstStop) {
                    let [Some(when), _] = evaluator.split(&edge.check, state) else { continue };
                    edge.words.as_ref().map(|words| evaluator.value(words, &when));
                    next_nodes.push((edge.to, when));
                }
            }
            FlowNode::Fault(span) => evaluator.fault_sites.push(*span),
            FlowNode::Play(..) | FlowNode::End(_) => {}
        }
        let FlowNode::Ask(edges, Some(span)) = node else { return None };
        self.may_all_fail(self.graph.options(edges).iter(), state).then_some(*span)
    }

    fn may_all_fail<'w>(&mut self, edges: impl Iterator<Item = &'w Edge<u32>> + Clone, state: &AbstractState) -> bool {
        if edges.clone().any(|edge| edge.check == Term::ALWAYS) {
            return false;
        }
        // Two passes, since a later check may narrow the state in a way that decides an earlier one.
        let mut twice = edges.clone().chain(edges);
        twice.try_fold(state.clone(), |state, edge| self.evaluator.split(&edge.check, &state)[1].take()).is_some()
    }

    fn may_loop_forever(&self, states: &[Option<AbstractState>]) -> bool {
        let is_passed =
            |node: &u32| states[*node as usize].is_some() && !matches!(self.graph.at(*node), FlowNode::Ask(..));
        let next_nodes = |node| successors(self.graph.at(node)).filter(is_passed);
        Postorder::of(states.len(), (0..states.len() as u32).filter(is_passed), next_nodes).is_loop_head.contains(&true)
    }

    /// Computes `can_stop`, working back from the endings and faults. At a prompt, one edge that is sure to be on offer
    /// is enough. Where the game decides, every edge must lead to a stop.
    fn find_stoppable(&mut self, states: &[Option<AbstractState>]) -> Vec<bool> {
        let (graph, is_reached) = (self.graph, |node: &u32| states[*node as usize].is_some());
        let mut unproved_successors: Vec<usize> =
            graph.nodes.iter().map(|node| successors(node).filter(is_reached).count()).collect();
        let is_stop = |node: usize| unproved_successors[node] == 0 && !matches!(graph.nodes[node], FlowNode::Ask(..));
        let mut is_proved: Vec<bool> = (0..states.len()).map(|node| states[node].is_some() && is_stop(node)).collect();
        let mut pending: Vec<u32> = (0..states.len() as u32).filter(|node| is_proved[*node as usize]).collect();
        while let Some(proved) = pending.pop() {
            for node in self.predecessors.of_vertex(proved).collect::<Vec<_>>() {
                let Some(state) = states[node as usize].as_ref().filter(|_| !is_proved[node as usize]) else {
                    continue;
                };
                unproved_successors[node as usize] -= 1;
                is_proved[node as usize] = match graph.at(node) {
                    FlowNode::Ask(edges, _) => {
                        let mut out = edges.iter().filter(|edge| is_proved[edge.to as usize] && !edge.is_last_resort);
                        if state.is_blank() {
                            out.any(|edge| edge.check == Term::ALWAYS)
                        } else {
                            !self.may_all_fail(out, state)
                        }
                    }
                    _ => unproved_successors[node as usize] == 0,
                };
                pending.extend(is_proved[node as usize].then_some(node));
            }
        }
        self.evaluator.fault_sites.clear();
        is_proved
    }
}

fn thresholds(graph: &Graph) -> Vec<Vec<f64>> {
    const MOST_IN_A_TERM: usize = 8;
    let mut thresholds = vec![vec![0.0]; graph.slots as usize];
    for node in &graph.nodes {
        for term in terms(node, false) {
            let (mut numbers, mut slots) =
                (Vec::new(), Vec::from_iter(if let FlowNode::Set(slot, ..) = node { Some(*slot) } else { None }));
            term.visit(&mut |inner| {
                numbers.extend(if let Term::Constant(Value::Number(number)) = inner { Some(*number) } else { None })
            });
            each_read(term, |slot| slots.push(slot));
            slots.into_iter().for_each(|slot| thresholds[slot as usize].extend(numbers.iter().take(MOST_IN_A_TERM)));
        }
    }
    for numbers in &mut thresholds {
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
    }
    thresholds
}

fn widened(was: AbstractValue, is: AbstractValue, growths: &mut u8, thresholds: Option<&Vec<f64>>) -> AbstractValue {
    *growths = growths.saturating_add(1);
    let (was, is) = match (was, is) {
        _ if *growths < GROWTHS_BEFORE_WIDENING => return is,
        (AbstractValue::Interval(was), AbstractValue::Interval(is)) => (was, is),
        (AbstractValue::Texts(was), AbstractValue::Texts(is)) => return AbstractValue::Texts(is.widened_from(was)),
        (AbstractValue::Lists(was), AbstractValue::Lists(is)) => return AbstractValue::Lists(is.widened_from(was)),
        _ => return is,
    };
    let near = thresholds.filter(|_| *growths <= GROWTHS_WITH_THRESHOLDS).into_iter().flatten().copied();
    let stops = || near.clone().chain(HUGE).chain(HUGE.map(|huge| -huge));
    let most =
        if is.most > was.most { stops().filter(|stop| *stop >= is.most).fold(f64::MAX, f64::min) } else { is.most };
    let least =
        if is.least < was.least { stops().filter(|stop| *stop <= is.least).fold(f64::MIN, f64::max) } else { is.least };
    AbstractValue::Interval(Interval { least, most, ..is })
}
