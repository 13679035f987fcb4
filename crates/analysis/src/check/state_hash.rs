//! State abstraction: hashes only as much of a state as can change what happens.
//!
//! The hash leaves out slots that are not live (`slice`), and merges the values of slots that saturate (`saturation`).
//! Two states with the same hash go on alike, except perhaps in their words.

use rustc_hash::FxHashSet;
use talefold_core::explore::{StateKey, StateKeyWriter};
use talefold_core::flow::Op;
use talefold_core::{PartId, Span, Value};
use talefold_engine::Game;
use talefold_engine::tools::State;
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

use super::bounds::{AbstractInterpreter, Bounds};
use super::saturation::{Saturation, saturations};
use super::slice::Slice;
use crate::answers::exactly_answered;
use crate::graph::{Graph, Term};

/// It has 128 bits, so that no two states will collide by accident.
pub(crate) type StateHash = [u64; 2];

pub(crate) struct StateHasher<'a> {
    graph: &'a Graph,
    pub(crate) slice: Slice,
    saturations: Vec<Saturation>,
    /// The spans of the random picks that can change what happens.
    draws: FxHashSet<Span>,
    /// Whether the order of some list can change what happens.
    minds_order: bool,
    /// The variables for which the search's answers do all that any answer could.
    pub(crate) exactly_answered: FxHashSet<u32>,
    state_key: StateKey,
    bytes: Vec<u8>,
    /// Roughly how many bytes the state that was last hashed takes up.
    pub(crate) state_bytes: usize,
}

impl<'a> StateHasher<'a> {
    /// `kept` is as in [`Slice::of`].
    pub(crate) fn of(
        graph: &'a Graph,
        interpreter: &mut AbstractInterpreter,
        bounds: &Bounds,
        kept: &[u32],
    ) -> StateHasher<'a> {
        let (slice, mut draws) = (Slice::of(graph, bounds, &interpreter.order, kept), FxHashSet::default());
        let mut minds_order = false;
        for term in (0..graph.nodes.len() as u32).flat_map(|node| slice.deciding_terms(graph, node)) {
            term.visit(&mut |inner| match inner {
                Term::Apply(Op::Roll | Op::Chance | Op::Pick, _, span) => draws.extend(*span),
                Term::Apply(Op::Caps | Op::Unknown(_), terms, _) => {
                    minds_order |= terms.iter().any(|term| graph.is_list(term));
                }
                _ => {}
            });
        }
        let exactly_answered =
            exactly_answered(graph, &|node| slice.deciding_terms(graph, node).collect(), &mut |term| {
                interpreter.evaluator.few_numbers(term, &bounds.overall)
            });
        let saturations = saturations(graph, &slice, &mut interpreter.evaluator, &bounds.overall);
        StateHasher {
            graph,
            slice,
            saturations,
            draws,
            minds_order,
            exactly_answered,
            state_key: StateKey::default(),
            bytes: Vec::new(),
            state_bytes: 0,
        }
    }

    pub(crate) fn draw_matters(&self, site: Span) -> bool {
        self.draws.contains(&site)
    }

    /// The hash of a state that is at a prompt or an ending, and the node that it is at.
    pub(crate) fn hash(&mut self, game: &Game, state: &State) -> (StateHash, Option<u32>) {
        self.bytes.clear();
        self.state_bytes = 400 + size_of_val(state.vars());
        if let Some((_, ending)) = self.graph.restart.filter(|_| !state.is_playing()) {
            self.bytes.push(u8::MAX);
            return (self.finish(state.vars(), Some(ending)), None);
        }
        let mut node = None;
        for depth in (0..state.depth()).rev() {
            let part = state.state_key(game, depth, &mut self.state_key);
            if depth + 1 == state.depth() {
                node = self.graph.node_of(part, &self.state_key);
            }
            self.add_state_key(part, node);
        }
        (self.finish(state.vars(), node), node)
    }

    /// The hash of a state in the middle of a turn. It can be compared only with others that have the same `prefix`.
    pub(crate) fn hash_mid_turn(
        &mut self,
        prefix: &[u32],
        part: PartId,
        node: u32,
        vars: &[Value],
        write_key: StateKeyWriter,
    ) -> StateHash {
        self.bytes.clear();
        self.state_key.clear();
        self.state_key.extra.extend(prefix.iter().chain([&node]));
        write_key(&mut self.state_key);
        self.add_state_key(part, Some(node));
        self.finish(vars, Some(node))
    }

    fn add_state_key(&mut self, part: PartId, node: Option<u32>) {
        let (StateKey { point: halted_at, extra, counters }, graph_part) =
            (&self.state_key, &self.graph.parts[part.index()]);
        self.state_bytes += 250 + 8 * (extra.len() + counters.len()) + if graph_part.is_sampled { 30_000 } else { 0 };
        let head = [part.0, halted_at.unwrap_or(u32::MAX), extra.len() as u32];
        self.bytes.extend(head.iter().chain(extra).flat_map(|number| number.to_le_bytes()));
        for (counter, value) in
            counters.iter().filter(|(_, value)| !graph_part.counters.is_empty() && *value != Value::Number(0.0))
        {
            if let Some(&slot) = graph_part.counters.get(counter).filter(|slot| self.slice.is_live(**slot, node)) {
                self.bytes.extend(slot.to_le_bytes());
                add_value(&mut self.bytes, value, &self.saturations[slot as usize], self.minds_order);
            }
        }
        self.bytes.extend(u32::MAX.to_le_bytes());
    }

    fn finish(&mut self, vars: &[Value], node: Option<u32>) -> StateHash {
        for slot in self.slice.live_at(node).take_while(|slot| (*slot as usize) < vars.len()) {
            add_value(&mut self.bytes, &vars[slot as usize], &self.saturations[slot as usize], self.minds_order);
        }
        let hash: u128 = xxh3_128(&self.bytes);
        [hash as u64, (hash >> 64) as u64]
    }
}

#[inline]
fn add_value(bytes: &mut Vec<u8>, value: &Value, saturation: &Saturation, minds_order: bool) {
    match value {
        Value::Number(number) => {
            let (number, side) = saturation.class_of(*number);
            // Adding zero turns -0 into 0.
            bytes.extend((number + 0.0).to_le_bytes().into_iter().chain([side as u8]));
        }
        Value::Text(text) => bytes.extend(text.as_bytes().iter().chain(&[0xFF])),
        Value::List(texts) => {
            // A sum, since the order of a list most often changes only words.
            let minded = (0..).zip(texts.iter().filter(|text| saturation.minds(text)));
            let hashes = minded.map(|(at, text)| xxh3_128_with_seed(text.as_bytes(), if minds_order { at } else { 0 }));
            let hash = hashes.fold(0, u128::wrapping_add);
            bytes.extend(hash.to_le_bytes());
        }
        other => bytes.push(other.holds().into()),
    }
}
