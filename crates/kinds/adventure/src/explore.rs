//! An adventure for bots and searches, who play it as it is written and never edit it.
//!
//! The first nodes of its flow graph are its steps, then for each scene its description and its prompt, and then its things.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use talefold_core::explore::{Explore, Move, StateKey};
use talefold_core::flow::{CoverageItem, Edge, FlowGraph, FlowNode, Op, Slot, Term};
use talefold_core::{InputOf, PartInput, ReplayChance, Turn, Type, Value};
use talefold_lang::{Env, Statement};

use crate::command::Command;
use crate::dialogue::Dialogue;
use crate::item::is_check;
use crate::program::{Adventure, Effect, Rule};
use crate::state::AdventureState;
use crate::world::Place;
use crate::world::flow::maybe;

/// The score at which an adventure looks three quarters good.
const FAIR_SCORE: f64 = 20.0;

impl Explore for Adventure {
    fn flow_graph(&self) -> FlowGraph {
        let things = self.world.as_ref().map_or(0, |world| world.things.len());
        let mut flow = FlowGraph::with_observed(self.thing_point(things as u32) as usize);
        let quit = flow.add(FlowNode::End(Term::Constant("quit".into())));
        let shared = self.world.as_ref().map(|world| (world, self.add_world_nodes(world, &mut flow)));
        for (index, scene) in (0..).zip(&self.scenes) {
            let mut edges = vec![Edge { is_last_resort: true, ..Edge::when(maybe(), quit) }];
            let shown = self.description_point(index);
            flow.coverage_items
                .push(CoverageItem::new(shown, "scene", Some(scene.place.clone()), scene.span).on_the_map());
            edges.extend(self.add_rule_set_nodes(index, shown + 1, Some(shown), &mut flow));
            if let Some((world, shared)) = shared {
                edges.extend(self.add_world_edges(world, index, shared, &mut flow));
            }
            flow.put(shown + 1, FlowNode::Ask(edges, None));
        }
        let opening = self.add_arrival_node(self.start, self.description_point(self.start) + 1, &mut flow);
        flow.entry = (0..).zip(&self.assigned_variables).fold(opening, |next, (counter, (_, variable))| {
            flow.add(FlowNode::Set(Slot::Counter(counter), (*variable).into(), next))
        });
        flow
    }

    fn state_key(&self, state: &AdventureState, _: &[Value], state_key: &mut StateKey) {
        let StateKey { point, extra, counters } = state_key;
        let is_at_prompt = state.dialogue.is_none() && state.pending.is_empty();
        *point = is_at_prompt.then(|| self.description_point(state.scene) + 1);
        let dialogue = state
            .dialogue
            .as_deref()
            .map_or(0, |dialogue| 1 + u32::from(matches!(dialogue, Dialogue::NewScene { .. })));
        extra.extend([state.scene, dialogue].iter().chain(&state.pending));
        if let Some(view) = self.view(state) {
            // "It", "again" and "back" are left out, since a search never says them.
            let (now, hasher) = (view.state, FxBuildHasher);
            let moved = (0..).zip(now.things.iter().zip(&*view.world.start)).filter(|(_, (now, start))| now != start);
            extra.extend(moved.flat_map(|(thing, (now, _))| [thing, now.place.number(), now.lock as u32]));
            let under_way =
                (now.question.is_some() || !now.queue.is_empty()).then(|| hasher.hash_one((&now.question, &now.queue)));
            extra.extend(under_way.into_iter().flat_map(|hash| [u32::MAX, hash as u32, (hash >> 32) as u32]));
        }
        counters.extend((0..).zip(&*state.first_values).filter_map(|(counter, first)| Some((counter, first.clone()?))));
        state.variations.add_to_key(&self.code, state_key);
    }

    fn moves(&self, state: &AdventureState, vars: &[Value], mut add: impl FnMut(Move<InputOf<'static, Self>>)) -> bool {
        let say = |line: &str, toward| Move::new(PartInput::Say(line.to_owned().into()), toward);
        if let Some(dialogue) = &state.dialogue {
            add(say(&Command::Cancel.line(), None));
            // A player may write the missing scene, and go on from there.
            return !matches!(**dialogue, Dialogue::NewScene { .. });
        }
        let (scene, mut is_complete) = (&self.scenes[state.scene as usize], true);
        if let Some(view) = self.view(state) {
            is_complete = self.world_moves(view, &|rule| self.holds(self.rule(rule), state, vars), &mut |attempt| {
                add(Move { is_unlikely: attempt.is_unlikely, ..say(&attempt.line, attempt.toward) });
            });
        } else {
            let rules = scene.rules.iter().zip(scene.triggers());
            for (rule, triggers) in rules.filter(|(rule, _)| self.holds(rule, state, vars) != Some(false)) {
                let each = triggers.lines.iter().enumerate();
                each.map(|(index, line)| Move { is_unlikely: index > 0, ..say(line, Some(rule.steps.start)) })
                    .for_each(&mut add);
                is_complete &= triggers.is_complete;
            }
        }
        add(Move { is_last_resort: true, ..say(&Command::Quit.line(), None) });
        is_complete
    }

    fn heuristic(&self, _: &AdventureState, vars: &[Value]) -> f64 {
        let score = self.score_in(vars);
        0.5 + 0.5 * score / (score.abs() + FAIR_SCORE)
    }
}

impl Adventure {
    /// The scene's prompt is the next.
    pub(crate) fn description_point(&self, scene: u32) -> u32 {
        self.steps.len() as u32 + 2 * scene
    }

    /// `None` if its checks fault or draw on chance.
    fn holds(&self, rule: &Rule, state: &AdventureState, vars: &[Value]) -> Option<bool> {
        let mut chance = ReplayChance::new(&[], None);
        let (mut fuel, known) = (Turn::FUEL, self.known(state));
        let env = &mut Env::new(vars, &mut chance, &known, &mut fuel);
        let first_to_fail =
            rule.checks.iter().map(|check| self.code.holds(*check, env)).find(|holds| !matches!(holds, Ok(true)));
        first_to_fail.unwrap_or(Ok(true)).ok().filter(|_| chance.picks.is_empty())
    }

    /// Adds a node that shows the scene on the way to `next`.
    pub(crate) fn add_arrival_node(&self, scene: u32, next: u32, flow: &mut FlowGraph) -> u32 {
        let description = &self.scenes[scene as usize].description;
        let next = self.code.add_advance_to_flow(description, next, flow);
        flow.aliases.push((flow.nodes.len() as u32, self.description_point(scene)));
        flow.add(FlowNode::Show(self.code.text_term(description), next))
    }

    /// Gives the edges to its rules. They lead on to `after`, and are pieces of the coverage item at `within`.
    pub(crate) fn add_rule_set_nodes(
        &self,
        set: u32,
        after: u32,
        within: Option<u32>,
        flow: &mut FlowGraph,
    ) -> Vec<Edge> {
        let (own, scene, mut edges) = (self.rule_set(set), self.scenes.get(set as usize), Vec::new());
        // In a world, which rule takes a line depends on what is in sight.
        let triggers = scene.filter(|_| self.world.is_none()).map(|scene| scene.triggers());
        for (at, (rule, text)) in own.rules.iter().zip(&own.text.rules).enumerate() {
            let Some(name) = text.patterns.iter().find(|pattern| !is_check(pattern)).filter(|_| !rule.steps.is_empty())
            else {
                continue;
            };
            self.add_rule_nodes(scene.map(|_| set), after, rule, flow);
            let item = CoverageItem::new(rule.steps.start, "rule", Some(name.as_str().into()), rule.span);
            flow.coverage_items.push(CoverageItem { within, ..item }.with_unreachable_hint(
                "Either its checks never hold here, or an earlier rule takes every line that it matches.",
            ));
            let (triggers, checks) =
                (triggers.map(|all| &all[at]), rule.checks.iter().map(|check| self.code.term(*check)));
            let check = Term::of(Op::And, checks.chain(triggers.is_none_or(|own| !own.is_unshadowed).then(maybe)));
            let can_match = triggers.is_none_or(|own| !own.is_complete || !own.lines.is_empty());
            edges.extend(can_match.then(|| Edge::when(check, rule.steps.start)));
        }
        edges
    }

    /// `scene` is where the player is, if that is known. The rule leads on to `after`, unless it goes to a scene.
    pub(crate) fn add_rule_nodes(&self, mut scene: Option<u32>, after: u32, rule: &Rule, flow: &mut FlowGraph) {
        let score = Slot::Variable(self.score);
        for at in rule.steps.clone() {
            let (step, from) = (&self.steps[at as usize], scene);
            scene = match step.effect {
                Effect::Go(Some(to)) => Some(to),
                Effect::Restart => Some(self.start),
                _ => scene,
            };
            let prompt = scene.map_or(after, |scene| self.description_point(scene) + 1);
            let point_of = |step: u32| if step < rule.steps.end { step } else { prompt };
            let next = point_of(at + 1);
            let place = &self.scenes[from.unwrap_or(self.start) as usize].place;
            let point = match &step.effect {
                Effect::Quit | Effect::Statement(Statement::End(None)) if from.is_none() => {
                    FlowNode::End(Term::of(Op::Unknown(Type::Text), []))
                }
                Effect::Print(text) => {
                    FlowNode::Show(self.code.text_term(text), self.code.add_advance_to_flow(text, next, flow))
                }
                Effect::Go(Some(to)) => FlowNode::Show(Term::ALWAYS, self.add_arrival_node(*to, next, flow)),
                Effect::Go(None) if self.can_edit => FlowNode::Fork(vec![Edge::to(prompt), Edge::to(next)]),
                Effect::Go(None) => FlowNode::Fault(step.span),
                Effect::Statement(statement) => self.code.flow_node(statement, place, next, flow),
                Effect::Score(points) => {
                    let sum = Term::of(Op::Add, [Term::Read(score), f64::from(*points).into()]);
                    FlowNode::Set(score, sum.clamped(i32::MIN.into(), i32::MAX.into()), next)
                }
                Effect::Restart => {
                    let opening = self.add_arrival_node(self.start, next, flow);
                    let opening = self.code.add_restart_to_flow(opening, flow);
                    let unscored = flow.add(FlowNode::Set(score, 0.0.into(), opening));
                    FlowNode::Show(
                        Term::ALWAYS,
                        (0..).zip(&self.assigned_variables).fold(unscored, |next, (counter, (_, variable))| {
                            flow.add(FlowNode::Set(Slot::Variable(*variable), Term::Read(Slot::Counter(counter)), next))
                        }),
                    )
                }
                Effect::Quit => FlowNode::End(Term::Constant(Value::Text(place.clone()))),
                Effect::ShowScore | Effect::Extend | Effect::View | Effect::Continue => {
                    FlowNode::Show(Term::ALWAYS, next)
                }
                Effect::Move(_, Place::Thing(_)) | Effect::Do => {
                    FlowNode::Branch(maybe(), flow.add(FlowNode::Fault(step.span)), next)
                }
                Effect::Move(..) | Effect::Bring(_) | Effect::SetLock(..) => FlowNode::Show(Term::ALWAYS, next),
            };
            let point = match step.check {
                Some((check, end)) => FlowNode::Branch(self.code.term(check), flow.add(point), point_of(end)),
                None => point,
            };
            flow.put(at, point);
        }
    }
}
