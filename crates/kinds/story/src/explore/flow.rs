//! Draws a story as a flow graph. Its steps are the first nodes.

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_core::flow::{Edge, FlowGraph, FlowNode, Op, Slot, Term};
use talefold_core::{Span, Value};
use talefold_lang::{once_counter, visits_counter};

use super::calls::Calls;
use super::links::LinksAtLists;
use crate::program::{Step, Story, Target};

pub(super) fn flow_graph(story: &Story) -> FlowGraph {
    let (links, flow) = (story.links_at_lists(), FlowGraph::with_observed(story.steps.len()));
    let (entries, returns) = Default::default();
    let (counted, calls) = (story.code.places_counted().collect(), Calls::of(story, &links));
    let mut builder = FlowBuilder { story, flow, counted, entries, returns, calls, links };
    let entry = builder.enter(0, 0);
    for section in 0..story.sections.len() as u32 {
        for at in story.steps_of(section) {
            let node = builder.node(section, at);
            builder.flow.put(at, node);
        }
    }
    let first_values =
        story.first_values.iter().map(|(variable, value)| (*variable, story.code.term(*value))).collect();
    let expectations = story.expectations.iter().map(|own| (story.code.term(own.check), own.span)).collect();
    let may_fault = story.status.as_ref().filter(|status| status.may_fault);
    let status = may_fault.map(|status| story.status_term(story.steps_of(status.section)));
    FlowGraph { entry, first_values, expectations, status, coverage_items: story.coverage_items(), ..builder.flow }
}

pub(super) struct FlowBuilder<'a> {
    pub(super) story: &'a Story,
    pub(super) flow: FlowGraph,
    /// The places whose visits some check reads.
    counted: FxHashSet<u32>,
    /// The point that counts a visit to a section and goes on from a step.
    entries: FxHashMap<u32, u32>,
    /// The point that leads on from each of these calls, or from every call.
    returns: FxHashMap<Option<Vec<u32>>, u32>,
    calls: Calls,
    pub(super) links: LinksAtLists,
}

fn one_more_visit(place: u32, next: u32) -> FlowNode {
    let counter = Slot::Counter(visits_counter(place));
    FlowNode::Set(counter, Term::of(Op::Add, [Term::Read(counter), 1.0.into()]), next)
}

impl FlowBuilder<'_> {
    fn node(&mut self, section: u32, at: u32) -> FlowNode {
        let story = self.story;
        let Story { code, steps, sections, .. } = story;
        match &steps[at as usize] {
            Step::Text(line) => {
                let mut next = code.add_advance_to_flow(line, at + 1, &mut self.flow);
                if let Some(Step::Links(_)) = steps.get(at as usize + 1) {
                    // It notes which links it has shown, which is not in the flow graph.
                    let shown = code.link_terms(line).into_iter().map(|(_, check)| Edge::when(check, next));
                    next = self.flow.add(FlowNode::Fork([Edge::to(next)].into_iter().chain(shown).collect()));
                }
                FlowNode::Show(code.text_term(line), next)
            }
            Step::Run(statement) => code.flow_node(statement, &sections[section as usize].name, at + 1, &mut self.flow),
            Step::JumpIf(check, target) => {
                FlowNode::Branch(code.term(*check), self.target(target, section, at), at + 1)
            }
            Step::Call(target, _) => {
                let called = Edge::to(self.target(target, section, at));
                // It notes where to come back to, which is not in the flow graph.
                FlowNode::Fork([called].into_iter().chain(self.too_deep(at).map(Edge::to)).collect())
            }
            Step::Jump(target) => FlowNode::Show(Term::ALWAYS, self.target(target, section, at)),
            Step::Offer { .. } => self.list(section, at),
            Step::Branch { check: Some(check), end, .. } => FlowNode::Branch(code.term(*check), at + 1, *end),
            Step::Label(label) if self.counted.contains(&story.place_of_label(*label)) => {
                one_more_visit(story.place_of_label(*label), at + 1)
            }
            Step::Branch { check: None, .. } | Step::Label(_) => FlowNode::Show(Term::ALWAYS, at + 1),
            Step::Goto(next) => FlowNode::Show(Term::ALWAYS, *next),
            Step::Links(_) => FlowNode::Show(Term::ALWAYS, story.after(at)),
            Step::Draw(pool, _) => self.draw(*pool, at),
            Step::Ask(question) => {
                let answer = Term::of(Op::Answer, [question.variable.into()]);
                let set = self.flow.add(FlowNode::Set(Slot::Variable(question.variable), answer, at + 1));
                let to = code.add_advance_to_flow(&question.words, set, &mut self.flow);
                FlowNode::Ask(vec![Edge { words: Some(code.text_term(&question.words)), ..Edge::to(to) }], None)
            }
            Step::Expect(expectation) => {
                FlowNode::Show(Term::at(expectation.span, Op::Expect, [code.term(expectation.check)]), at + 1)
            }
        }
    }

    /// The fault of a call that may be one too many.
    pub(super) fn too_deep(&mut self, at: u32) -> Option<u32> {
        let span = self.story.call_sites[self.story.call_site_at(at) as usize].span;
        self.calls.too_deep.contains(&at).then(|| self.flow.add(FlowNode::Fault(span)))
    }

    /// The point that counts a visit to a section, if that matters, and goes on from one of its steps.
    pub(super) fn enter(&mut self, section: u32, step: u32) -> u32 {
        match self.counted.contains(&section) {
            true => *self.entries.entry(step).or_insert_with(|| self.flow.add(one_more_visit(section, step))),
            false => step,
        }
    }

    /// The point that uses up an option's `once`, if it has one, and goes on.
    pub(super) fn use_up(&mut self, option: u32, next: u32) -> u32 {
        match self.story.options[option as usize].is_once {
            true => self.flow.add(FlowNode::Set(Slot::Counter(once_counter(option)), 1.0.into(), next)),
            false => next,
        }
    }

    fn target(&mut self, target: &Target, section: u32, at: u32) -> u32 {
        let node = match target {
            Target::Section(section, step) => return self.enter(*section, *step),
            Target::Label(label) => {
                let (home, place) =
                    (self.story.names.labels.all[*label as usize].section, self.story.label_places[*label as usize]);
                let next = if home == section { place.step } else { self.enter(home, place.step) };
                return place.option.map_or(next, |option| self.use_up(option, next));
            }
            Target::Return(span) => return self.return_from(at, **span),
            Target::End => {
                FlowNode::End(Term::Constant(Value::Text(self.story.sections[section as usize].name.clone())))
            }
            Target::Missing(missing) => FlowNode::Fault(missing.0),
        };
        self.flow.add(node)
    }

    /// The flow graph does not know which call is being returned from, so it leads on from each that it may be.
    fn return_from(&mut self, at: u32, span: Span) -> u32 {
        let calls = self.calls.returns.as_mut().map(|returns| returns.remove(&at).unwrap_or_default());
        // Returns that are alike share a point, so that a check which only chooses between them decides nothing.
        let back = *self.returns.entry(calls).or_insert_with_key(|calls| {
            let calls = calls.clone().unwrap_or_else(|| self.story.calls().collect());
            self.flow.add(FlowNode::Fork(calls.into_iter().map(|call| Edge::to(call + 1)).collect()))
        });
        if !self.calls.outside.contains(&at) {
            return back;
        }
        let fault = self.flow.add(FlowNode::Fault(span));
        self.flow.add(FlowNode::Fork(vec![Edge::to(back), Edge::to(fault)]))
    }
}
