//! Joins the flow graphs of a game's parts into one graph for the whole game.
//!
//! A slot is anything that holds a value. Slots are numbered: first the game's variables, and then each part's
//! counters.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use talefold_core::explore::StateKey;
use talefold_core::flow::{self, CoverageItem, Edge, FlowGraph, Op, Slot};
use talefold_core::{PartId, Type, Value};
use talefold_engine::Game;
use talefold_engine::tools::InitialValues;
use talefold_engine::tools::prelude::*;

use crate::traversal::mark_reachable;

pub(crate) type Term = flow::Term<u32>;
pub(crate) type FlowNode = flow::FlowNode<u32>;

pub(crate) struct Graph {
    /// No node is a `Play`, and only `finish` is an `End`.
    pub(crate) nodes: Vec<FlowNode>,
    pub(crate) start: u32,
    pub(crate) finish: u32,
    /// The nodes that give variables their first values.
    pub(crate) declarations: Range<u32>,
    pub(crate) parts: Vec<Part>,
    /// In the order of their nodes.
    pub(crate) items: Vec<CoverageItem>,
    /// Pairs of a node and the node that an observer is told of in its place.
    aliases: Vec<(u32, u32)>,
    pub(crate) slots: u32,
    /// Of each variable.
    pub(crate) types: Vec<Type>,
    /// The nodes that test the expectations which hold at every prompt. Play is led to them beside each prompt, and they
    /// lead nowhere.
    pub(crate) standing_tests: Range<u32>,
    /// What [`Graph::add_restarts`] has added: the node that a restart goes to, and the prompt after every ending.
    pub(crate) restart: Option<(u32, u32)>,
    /// Whether a part can play itself. One slot then stands for that counter at several depths, so nothing can be
    /// proved from its value.
    pub(crate) is_recursive: bool,
}

pub(crate) struct Part {
    pub(crate) path: String,
    pub(crate) nodes: Range<u32>,
    /// The end of the nodes that an observer is told of.
    observed_end: u32,
    pub(crate) entry: u32,
    /// The slot of each counter that the part's flow graph uses.
    pub(crate) counters: FxHashMap<u32, u32>,
    pub(crate) is_sampled: bool,
    /// This and the next two are filled in only for a sampled part. An outcome is `None` if it is computed in play.
    pub(crate) outcomes: Vec<Option<Arc<str>>>,
    pub(crate) written: Vec<u32>,
    pub(crate) read: Vec<u32>,
    pub(crate) plays: Vec<PartId>,
    pub(crate) meters: Vec<Arc<str>>,
}

impl Graph {
    pub(crate) fn of(game: &Game, initial: &InitialValues) -> Graph {
        let flow_graphs: Vec<(&str, FlowGraph, bool)> = game.flow_graphs().collect();
        let (slots, all) =
            (game.variables().list.len() as u32, flow_graphs.iter().map(|part| part.1.nodes.len() as u32).sum::<u32>());
        let mut graph = Graph {
            nodes: Vec::with_capacity(all as usize + 64),
            start: 0,
            finish: all,
            declarations: 0..0,
            parts: Vec::new(),
            items: Vec::new(),
            aliases: Vec::new(),
            slots,
            types: initial.values().map(|(value, _)| value.type_of()).collect(),
            standing_tests: 0..0,
            restart: None,
            is_recursive: false,
        };
        let (mut first_values, mut is_given) =
            (Vec::new(), initial.values().map(|(_, is_given)| is_given).collect::<Vec<_>>());
        let mut expectations = Vec::new();
        for (path, mut flow, is_sampled) in flow_graphs {
            let (declared, standing) = (std::mem::take(&mut flow.first_values), std::mem::take(&mut flow.expectations));
            let status = flow.status.take();
            graph.add_part(path, flow, is_sampled);
            let standing = standing.into_iter().map(|(check, span)| flow::Term::at(span, Op::Expect, [check]));
            expectations.push(standing.chain(status).map(|term| graph.term(term)).collect());
            for (variable, value) in
                declared.into_iter().filter(|(variable, _)| !std::mem::replace(&mut is_given[variable.index()], true))
            {
                first_values.push((variable.index() as u32, graph.term(value)));
            }
        }
        graph.add(FlowNode::End(Term::ALWAYS));
        let tests = graph.add_standing_tests(expectations);
        let opened = graph.join_parts(game.variables().find("outcome").map(|variable| variable.index() as u32));
        graph.declarations = graph.nodes.len() as u32..(graph.nodes.len() + first_values.len()) as u32;
        graph.start =
            first_values.into_iter().rfold(opened, |next, (slot, value)| graph.add(FlowNode::Set(slot, value, next)));
        graph.lead_to_tests(tests);
        graph.items.sort_by_key(|item| item.point);
        graph.is_recursive = (0..graph.parts.len()).any(|part| graph.played_by(part)[part]);
        graph
    }

    pub(crate) fn add(&mut self, node: FlowNode) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    fn add_part(
        &mut self,
        path: &str,
        FlowGraph { nodes, observed, entry, coverage_items: items, aliases, meters, .. }: FlowGraph,
        is_sampled: bool,
    ) {
        let first = self.nodes.len() as u32;
        let (counters, outcomes, written, read, plays) = Default::default();
        let (path, observed_end, entry, range) =
            (path.to_owned(), first + observed, first + entry, first..first + nodes.len() as u32);
        self.parts.push(Part {
            path,
            nodes: range,
            observed_end,
            entry,
            counters,
            is_sampled,
            outcomes,
            written,
            read,
            plays,
            meters,
        });
        for node in nodes {
            let node = self.node(node, first, is_sampled);
            let part = self.parts.last_mut().expect("one was just added");
            for term in terms(&node, true).filter(|_| is_sampled) {
                each_read(term, |slot| part.read.extend((!part.read.contains(&slot)).then_some(slot)));
            }
            match &node {
                FlowNode::Play(played, _) if !part.plays.contains(played) => part.plays.push(*played),
                FlowNode::Set(slot, ..) if is_sampled && !part.written.contains(slot) => part.written.push(*slot),
                FlowNode::End(outcome) if is_sampled => {
                    let outcome =
                        if let Term::Constant(Value::Text(text)) = outcome { Some(text.clone()) } else { None };
                    part.outcomes.extend((!part.outcomes.contains(&outcome)).then_some(outcome));
                }
                _ => {}
            }
            self.nodes.push(node);
        }
        let moved = |item: CoverageItem| CoverageItem {
            point: first + item.point,
            within: item.within.map(|node| first + node),
            ..item
        };
        self.items.extend(items.into_iter().map(moved));
        self.aliases.extend(aliases.into_iter().map(|(node, observed)| (first + node, first + observed)));
    }

    fn node(&mut self, node: flow::FlowNode, first: u32, is_sampled: bool) -> FlowNode {
        let mut edges = |edges: Vec<Edge>| {
            let can_be_taken = edges.into_iter().filter(|edge| first > 0 || !edge.is_last_resort);
            let edge = |Edge { check, words, to, is_last_resort }| Edge {
                check: self.term(check),
                words: words.map(|words| self.term(words)),
                to: first + to,
                is_last_resort,
            };
            can_be_taken.map(edge).collect()
        };
        match node {
            flow::FlowNode::Ask(listed, dead_end) => FlowNode::Ask(edges(listed), dead_end),
            // A part that is sampled counts as any of its outcomes, as if the player could choose.
            flow::FlowNode::Fork(listed) if is_sampled => FlowNode::Ask(edges(listed), None),
            flow::FlowNode::Fork(listed) => FlowNode::Fork(edges(listed)),
            flow::FlowNode::Set(slot, value, next) => FlowNode::Set(self.slot(slot), self.term(value), first + next),
            flow::FlowNode::Show(words, next) => FlowNode::Show(self.term(words), first + next),
            flow::FlowNode::Branch(check, yes, no) => FlowNode::Branch(self.term(check), first + yes, first + no),
            flow::FlowNode::Play(part, next) => FlowNode::Play(part, first + next),
            flow::FlowNode::End(outcome) => FlowNode::End(self.term(outcome)),
            flow::FlowNode::Fault(span) => FlowNode::Fault(span),
        }
    }

    fn slot(&mut self, slot: Slot) -> u32 {
        match (slot, self.parts.last_mut()) {
            (Slot::Variable(variable), _) => variable.index() as u32,
            (Slot::Counter(counter), part) => {
                *part.expect("a counter is a part's").counters.entry(counter).or_insert_with(|| {
                    self.slots += 1;
                    self.slots - 1
                })
            }
        }
    }

    fn term(&mut self, term: flow::Term) -> Term {
        match term {
            flow::Term::Constant(value) => Term::Constant(value),
            flow::Term::Read(slot) => Term::Read(self.slot(slot)),
            flow::Term::Apply(op, terms, span) => {
                Term::Apply(op, terms.into_iter().map(|term| self.term(term)).collect(), span)
            }
        }
    }

    /// Links each `Play` to its part's entry, and each `End` to every place that plays that part. Gives the game's
    /// entry.
    fn join_parts(&mut self, outcome: Option<u32>) -> u32 {
        let mut links = Vec::new();
        for index in 0..self.parts.len() {
            let mut counters = Vec::from_iter(self.parts[index].counters.values().copied());
            counters.sort_unstable();
            let entry = self.parts[index].entry;
            let entry = counters.into_iter().fold(entry, |next, slot| self.add(FlowNode::Set(slot, 0.0.into(), next)));
            links.push((entry, self.add(FlowNode::Fork(Vec::new())), Vec::new()));
        }
        links[0].2.push(Edge::to(self.finish));
        for (index, part) in self.parts.iter().enumerate() {
            for node in &mut self.nodes[part.nodes.start as usize..part.nodes.end as usize] {
                *node = match (std::mem::replace(node, FlowNode::Fork(Vec::new())), outcome) {
                    (FlowNode::Play(played, next), _) => {
                        links[played.index()].2.push(Edge::to(next));
                        FlowNode::Fork(vec![Edge::to(links[played.index()].0)])
                    }
                    (FlowNode::End(value), Some(slot)) => FlowNode::Set(slot, value, links[index].1),
                    (FlowNode::End(value), None) => FlowNode::Show(value, links[index].1),
                    (other, _) => other,
                };
            }
        }
        let entry = links[0].0;
        links.into_iter().for_each(|(_, exit, edges)| self.nodes[exit as usize] = FlowNode::Fork(edges));
        entry
    }

    /// Takes each part's expectations and status page. Gives each prompt and ending at which any are tested, with the first node of each
    /// part's tests.
    fn add_standing_tests(&mut self, expectations: Vec<Vec<Term>>) -> BTreeMap<u32, Vec<u32>> {
        let (first, mut tests) = (self.nodes.len() as u32, BTreeMap::<u32, Vec<u32>>::new());
        for (owner, own) in expectations.into_iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            let last = self.add(FlowNode::Fork(Vec::new()));
            let test = own.into_iter().rfold(last, |next, term| self.add(FlowNode::Show(term, next)));
            let is_played = self.played_by(owner);
            for (index, part) in self.parts.iter().enumerate().filter(|(index, _)| *index == owner || is_played[*index])
            {
                let is_tested = |node: &u32| match self.at(*node) {
                    FlowNode::Ask(..) => true,
                    FlowNode::End(_) => index == 0,
                    _ => false,
                };
                part.nodes.clone().filter(is_tested).for_each(|node| tests.entry(node).or_default().push(test));
            }
        }
        self.standing_tests = first..self.nodes.len() as u32;
        tests
    }

    /// Puts a fork before each of these nodes, which leads to it and to its tests.
    fn lead_to_tests(&mut self, tests: BTreeMap<u32, Vec<u32>>) {
        let forks: FxHashMap<u32, u32> = tests.keys().copied().zip(self.nodes.len() as u32..).collect();
        let redirect = |next: &mut u32| *next = forks.get(next).copied().unwrap_or(*next);
        redirect(&mut self.start);
        for node in self.nodes.iter_mut().filter(|_| !forks.is_empty()) {
            match node {
                FlowNode::Set(.., next) | FlowNode::Show(_, next) => redirect(next),
                FlowNode::Branch(_, yes, no) => [yes, no].into_iter().for_each(redirect),
                FlowNode::Ask(edges, _) | FlowNode::Fork(edges) => {
                    edges.iter_mut().for_each(|edge| redirect(&mut edge.to))
                }
                FlowNode::Play(..) | FlowNode::End(_) | FlowNode::Fault(_) => {}
            }
        }
        for (node, tests) in tests {
            self.add(FlowNode::Fork([node].into_iter().chain(tests).map(Edge::to).collect()));
        }
    }

    /// For each part, whether this one plays it, directly or through others.
    fn played_by(&self, part: usize) -> Vec<bool> {
        let played_by = |part: u32| self.parts[part as usize].plays.iter().map(|played| played.0);
        let mut is_played = vec![false; self.parts.len()];
        played_by(part as u32).for_each(|played| is_played[played as usize] = true);
        mark_reachable(is_played, played_by)
    }

    pub(crate) fn at(&self, node: u32) -> &FlowNode {
        &self.nodes[node as usize]
    }

    /// Whether the term gives a list.
    pub(crate) fn is_list(&self, term: &Term) -> bool {
        match term {
            Term::Constant(value) => value.type_of() == Type::List,
            Term::Read(slot) => self.types.get(*slot as usize) == Some(&Type::List),
            Term::Apply(Op::If | Op::Last, terms, _) => terms.last().is_some_and(|last| self.is_list(last)),
            Term::Apply(op, ..) => matches!(op, Op::Union | Op::Without | Op::Unknown(Type::List)),
        }
    }

    pub(crate) fn part_of(&self, node: u32) -> Option<&Part> {
        self.parts.get(self.parts.partition_point(|part| part.nodes.end <= node))
    }

    /// The node at which a part has halted. A sampled part counts as being at its entry.
    pub(crate) fn node_of(&self, part: PartId, state_key: &StateKey) -> Option<u32> {
        let part = &self.parts[part.index()];
        if part.is_sampled { Some(part.entry) } else { state_key.point.map(|node| part.nodes.start + node) }
    }

    /// Fills in the slots of a part's counters. A counter that the state key leaves out stays as it is.
    pub(crate) fn fill_counters(&self, part: PartId, state_key: &StateKey, slots: &mut [Value]) {
        let counters = &self.parts[part.index()].counters;
        state_key.counters.iter().for_each(|(counter, value)| {
            counters.get(counter).into_iter().for_each(|slot| slots[*slot as usize] = value.clone())
        });
    }

    pub(crate) fn is_observed(&self, node: u32) -> bool {
        self.part_of(node).is_some_and(|part| node < part.observed_end)
    }

    pub(crate) fn item_at(&self, node: u32) -> Option<&CoverageItem> {
        self.items.binary_search_by_key(&node, |item| item.point).ok().map(|index| &self.items[index])
    }

    /// The outermost coverage item, such as a section, that a prompt is in.
    pub(crate) fn place_of(&self, node: u32) -> Option<&CoverageItem> {
        let before = &self.items[..self.items.partition_point(|item| item.point <= node)];
        before
            .iter()
            .rfind(|item| item.within.is_none())
            .filter(|_| self.part_of(node).is_some_and(|part| !part.is_sampled))
    }

    /// For each marked node that has an alias, marks the alias too.
    pub(crate) fn mark_aliases(&self, is_marked: &mut [bool]) {
        self.aliases.iter().for_each(|(node, observed)| is_marked[*observed as usize] |= is_marked[*node as usize]);
    }
}

/// The item's name, for people.
pub(crate) fn name_of<'a>(item: &'a CoverageItem, game: &'a Game) -> &'a str {
    item.name.as_deref().unwrap_or_else(|| game.written_at(item.span).2)
}

pub(crate) fn edges(node: &FlowNode) -> &[Edge<u32>] {
    if let FlowNode::Ask(edges, _) | FlowNode::Fork(edges) = node { edges } else { &[] }
}

pub(crate) fn successors(node: &FlowNode) -> impl DoubleEndedIterator<Item = u32> {
    let direct = match *node {
        FlowNode::Set(.., next) | FlowNode::Show(_, next) => [Some(next), None],
        FlowNode::Branch(_, yes, no) => [Some(yes), Some(no)],
        _ => [None; 2],
    };
    direct.into_iter().flatten().chain(edges(node).iter().map(|edge| edge.to))
}

/// The terms that a node evaluates. Without `with_words`, it leaves out those that only change an option's words.
pub(crate) fn terms(node: &FlowNode, with_words: bool) -> impl Iterator<Item = &Term> {
    let direct = if let FlowNode::Set(_, term, _) | FlowNode::Show(term, _) | FlowNode::Branch(term, ..) = node {
        Some(term)
    } else {
        None
    };
    let of_edges =
        edges(node).iter().flat_map(move |edge| [Some(&edge.check), edge.words.as_ref().filter(|_| with_words)]);
    direct.into_iter().chain(of_edges.flatten())
}

pub(crate) fn each_read(term: &Term, mut visit: impl FnMut(u32)) {
    term.visit(&mut |inner| {
        if let Term::Read(slot) = inner {
            visit(*slot);
        }
    });
}

/// Visits each text that is written in the term.
pub(crate) fn each_text<'a>(term: &'a Term, mut visit: impl FnMut(&'a Arc<str>)) {
    term.visit(&mut |inner| {
        if let Term::Constant(value) = inner {
            value.texts().iter().for_each(&mut visit);
        }
    });
}
