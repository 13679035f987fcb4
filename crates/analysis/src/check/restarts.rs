//! Adds later runs to the flow graph of a game that keeps variables through a restart.

use talefold_core::flow::{Edge, Op};
use talefold_engine::Game;
use talefold_engine::tools::InitialValues;
use talefold_engine::tools::prelude::*;

use crate::graph::{FlowNode, Graph, Term};

impl Graph {
    /// Leads from every prompt and ending to the start. To restart is a last resort, and so no way out of a trap.
    pub(crate) fn add_restarts(&mut self, game: &Game, initial_values: &[InitialValues]) {
        let variables = &game.variables().list;
        if game.variables().kept().next().is_none() {
            return;
        }
        let is_reset = |slot: u32| variables.get(slot as usize).is_some_and(|variable| !variable.is_kept);
        let (mut declared, mut next) = (Vec::new(), self.start);
        while let Some(FlowNode::Set(slot, value, after)) = self.declarations.contains(&next).then(|| self.at(next)) {
            declared.extend(is_reset(*slot).then(|| (*slot, value.clone())));
            next = *after;
        }
        let mut is_set = vec![false; self.slots as usize];
        for node in &self.nodes {
            if let FlowNode::Set(slot, ..) = node {
                is_set[*slot as usize] = true;
            }
        }
        let mut values: Vec<_> = initial_values.iter().map(InitialValues::values).collect();
        let mut given = Vec::new();
        for slot in 0..variables.len() as u32 {
            let each: Vec<_> = values.iter_mut().filter_map(Iterator::next).map(|(value, _)| value).collect();
            let value = match each.iter().all(|value| *value == each[0]) {
                true => Term::Constant(each[0].clone()),
                false => Term::of(Op::Unknown(each[0].type_of()), []),
            };
            given.extend((is_reset(slot) && is_set[slot as usize]).then_some((slot, value)));
        }
        let sets = given.into_iter().chain(declared);
        let restart = sets.rfold(next, |next, (slot, value)| self.add(FlowNode::Set(slot, value, next)));
        let (finish, ending) = (self.finish, self.nodes.len() as u32);
        for node in &mut self.nodes {
            if let FlowNode::Fork(edges) = node {
                edges.iter_mut().filter(|edge| edge.to == finish).for_each(|edge| edge.to = ending);
            }
        }
        self.add(FlowNode::Ask(vec![Edge::to(finish)], None));
        for node in &mut self.nodes {
            if let FlowNode::Ask(edges, _) = node {
                edges.push(Edge { is_last_resort: true, ..Edge::to(restart) });
            }
        }
        self.restart = Some((restart, ending));
    }

    /// The edges of a prompt that are its own options.
    pub(crate) fn options<'a>(&self, edges: &'a [Edge<u32>]) -> &'a [Edge<u32>] {
        &edges[..edges.len() - usize::from(self.restart.is_some())]
    }
}
