//! Lists the targets of the guided search: each check that play has reached, and that has not yet come out some way.

use std::collections::VecDeque;

use talefold_core::flow::{Edge, Op};

use super::bounds::{Bounds, FaultSite};
use super::explorer::Explorer;
use crate::graph::{FlowNode, Graph, Term, edges, terms};
use crate::traversal::Predecessors;

/// How many forks in a row have their checks put together as one target.
const MOST_FORKS_FOLLOWED: usize = 16;

/// What the search has not yet seen, and would see if a target's check held.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    FlowNode(u32),
    Fault(FaultSite),
    Ending,
}

pub(crate) struct Target {
    pub(crate) at: u32,
    /// What must hold there.
    pub(crate) check: Term,
    pub(crate) goal: Goal,
}

impl Goal {
    pub(crate) fn is_reached(self, explorer: &Explorer) -> bool {
        match self {
            Goal::FlowNode(node) => explorer.monitor.is_seen[node as usize],
            Goal::Fault(fault_site) => explorer.faults.contains_key(&fault_site),
            Goal::Ending => explorer.has_ending,
        }
    }

    /// The first thing that a search would observe from this node on.
    fn beyond(mut node: u32, graph: &Graph, bounds: &Bounds) -> Option<Goal> {
        while bounds.is_reached[node as usize] {
            node = match graph.at(node) {
                _ if graph.is_observed(node) => return Some(Goal::FlowNode(node)),
                FlowNode::Set(.., next) | FlowNode::Show(_, next) => *next,
                FlowNode::Fork(_) => way_on(graph, node)?,
                FlowNode::Fault(span) => return Some(Goal::Fault(FaultSite { span: *span, is_dead_end: false })),
                FlowNode::End(_) => return Some(Goal::Ending),
                _ => return None,
            };
        }
        None
    }
}

/// Where a fork leads, if it has only one edge but for those to faults and to the tests of expectations.
fn way_on(graph: &Graph, fork: u32) -> Option<u32> {
    let (first, others) = edges(graph.at(fork)).split_first()?;
    let is_aside = |to: u32| matches!(graph.at(to), FlowNode::Fault(_)) || graph.standing_tests.contains(&to);
    others.iter().all(|edge| is_aside(edge.to)).then_some(first.to)
}

/// Whether the node chooses by checks with no observer being told, as where a storylet is drawn.
fn is_guarded_fork(graph: &Graph, node: u32) -> bool {
    let is_guarded = |edges: &[Edge<u32>]| edges.iter().all(|edge| edge.check != Term::ALWAYS);
    !graph.is_observed(node) && matches!(graph.at(node), FlowNode::Fork(edges) if is_guarded(edges))
}

pub(crate) fn targets(explorer: &Explorer, bounds: &Bounds) -> Vec<Target> {
    let (graph, not) = (explorer.graph, |term: &Term| Term::of(Op::Not, [term.clone()]));
    let (mut found, is_met) =
        (Vec::new(), |node: &u32| explorer.witnesses[*node as usize].is_some() && graph.is_observed(*node));
    for at in (0..graph.nodes.len() as u32).filter(is_met) {
        let mut add = |to: u32, check: &dyn Fn() -> Term| {
            let goal = Goal::beyond(to, graph, bounds).filter(|goal| !goal.is_reached(explorer));
            found.extend(goal.map(|goal| Target { at, check: check(), goal }));
        };
        if let FlowNode::Branch(check, yes, no) = graph.at(at) {
            add(*yes, &|| check.clone());
            add(*no, &|| not(check));
        }
        let mut pending = vec![(at, Vec::new())];
        while let Some((node, on_the_way)) = pending.pop() {
            for edge in edges(graph.at(node)) {
                let checks = || on_the_way.iter().copied().chain([&edge.check]);
                if is_guarded_fork(graph, edge.to) && on_the_way.len() < MOST_FORKS_FOLLOWED {
                    pending.push((edge.to, checks().collect()));
                } else {
                    add(edge.to, &|| Term::of(Op::And, checks().cloned()));
                }
            }
        }
    }
    for &(at, fault_site) in bounds
        .fault_sites
        .iter()
        .filter(|(at, _)| is_met(at) || graph.standing_tests.contains(at))
        .filter(|(_, fault_site)| !Goal::Fault(*fault_site).is_reached(explorer))
    {
        let mut check = fault_site
            .is_dead_end
            .then(|| Term::of(Op::And, graph.options(edges(graph.at(at))).iter().map(|edge| not(&edge.check))));
        for term in terms(graph.at(at), true) {
            term.visit(&mut |inner| match inner {
                Term::Apply(Op::Divide | Op::Remainder, sides, Some(span)) if *span == fault_site.span => {
                    check = Some(not(&sides[1]))
                }
                Term::Apply(Op::Expect | Op::Pick, sides, Some(span)) if *span == fault_site.span => {
                    check = Some(not(&sides[0]))
                }
                Term::Apply(Op::Roll, sides, Some(span)) if *span == fault_site.span => {
                    check = Some(Term::of(Op::Less, [sides[0].clone(), 1.0.into()]));
                }
                _ => {}
            });
        }
        found.extend(check.map(|check| Target { at, check, goal: Goal::Fault(fault_site) }));
    }
    found
}

pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// For each node, the length of the shortest path from it to this one, ignoring checks.
pub(crate) fn distances_to(node: u32, predecessors: &Predecessors, count: usize) -> Vec<u32> {
    let (mut distances, mut pending) = (vec![UNREACHABLE; count], VecDeque::from([node]));
    distances[node as usize] = 0;
    while let Some(near) = pending.pop_front() {
        for further in predecessors.of_vertex(near) {
            if distances[further as usize] == UNREACHABLE {
                distances[further as usize] = distances[near as usize] + 1;
                pending.push_back(further);
            }
        }
    }
    distances
}
