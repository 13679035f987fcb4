//! An adventure for bots and searches, who play it as it is written and never edit it.
//!
//! The first nodes of its flow graph are its steps, and then for each scene its description and its prompt.

use talefold_core::explore::{Explore, Move, StateKey};
use talefold_core::flow::{CoverageItem, Edge, FlowGraph, FlowNode, Op, Slot, Term};
use talefold_core::{InputOf, PartInput, ReplayChance, Turn, Type, Value};
use talefold_lang::{Env, NoCounters};

use crate::command::Command;
use crate::dialogue::Dialogue;
use crate::item::is_check;
use crate::program::{Adventure, Effect, Rule};
use crate::state::AdventureState;

/// The score at which an adventure looks three quarters good.
const FAIR_SCORE: f64 = 20.0;

impl Explore for Adventure {
    fn flow_graph(&self) -> FlowGraph {
        let mut flow = FlowGraph::with_observed(self.steps.len() + 2 * self.scenes.len());
        let quit = flow.add(FlowNode::End(Term::Constant("quit".into())));
        let maybe = || Term::of(Op::Unknown(Type::Bool), []);
        for (index, scene) in (0..).zip(&self.scenes) {
            let mut edges = vec![Edge { is_last_resort: true, ..Edge::when(maybe(), quit) }];
            let shown = self.description_point(index);
            flow.coverage_items
                .push(CoverageItem::new(shown, "scene", Some(scene.place.clone()), scene.span).on_the_map());
            for ((rule, triggers), text) in scene.rules.iter().zip(scene.triggers()).zip(&scene.text.rules) {
                let Some(name) =
                    text.patterns.iter().find(|pattern| !is_check(pattern)).filter(|_| !rule.steps.is_empty())
                else {
                    continue;
                };
                self.add_rule_nodes(index, rule, &mut flow);
                let item = CoverageItem::new(rule.steps.start, "rule", Some(name.as_str().into()), rule.span);
                flow.coverage_items.push(CoverageItem { within: Some(shown), ..item }.with_unreachable_hint(
                    "Either its checks never hold here, or an earlier rule takes every line that it matches.",
                ));
                let checks = rule.checks.iter().map(|check| self.code.term(*check));
                let check = Term::of(Op::And, checks.chain((!triggers.is_unshadowed).then(maybe)));
                edges.extend(
                    (!triggers.is_complete || !triggers.lines.is_empty()).then(|| Edge::when(check, rule.steps.start)),
                );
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
        for (rule, triggers) in scene.rules.iter().zip(scene.triggers()).filter(|(rule, _)| self.may_hold(rule, vars)) {
            let each = triggers.lines.iter().enumerate();
            each.map(|(index, line)| Move { is_unlikely: index > 0, ..say(line, Some(rule.steps.start)) })
                .for_each(&mut add);
            is_complete &= triggers.is_complete;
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

    /// False only if its checks fail without faulting or drawing on chance.
    fn may_hold(&self, rule: &Rule, vars: &[Value]) -> bool {
        let mut chance = ReplayChance::new(&[], None);
        let mut fuel = Turn::FUEL;
        let env = &mut Env::new(vars, &mut chance, &NoCounters, &mut fuel);
        let first_to_fail =
            rule.checks.iter().map(|check| self.code.holds(*check, env)).find(|holds| !matches!(holds, Ok(true)));
        !matches!(first_to_fail, Some(Ok(false))) || !chance.picks.is_empty()
    }

    /// Adds a node that shows the scene on the way to `next`.
    fn add_arrival_node(&self, scene: u32, next: u32, flow: &mut FlowGraph) -> u32 {
        let description = &self.scenes[scene as usize].description;
        let next = self.code.add_advance_to_flow(description, next, flow);
        flow.aliases.push((flow.nodes.len() as u32, self.description_point(scene)));
        flow.add(FlowNode::Show(self.code.text_term(description), next))
    }

    fn add_rule_nodes(&self, mut scene: u32, rule: &Rule, flow: &mut FlowGraph) {
        let score = Slot::Variable(self.score);
        for at in rule.steps.clone() {
            let (step, from) = (&self.steps[at as usize], scene);
            scene = match step.effect {
                Effect::Go(Some(to)) => to,
                Effect::Restart => self.start,
                _ => scene,
            };
            let prompt = self.description_point(scene) + 1;
            let point_of = |step: u32| if step < rule.steps.end { step } else { prompt };
            let next = point_of(at + 1);
            let place = &self.scenes[from as usize].place;
            let point = match &step.effect {
                Effect::Print(text) => {
                    FlowNode::Show(self.code.text_term(text), self.code.add_advance_to_flow(text, next, flow))
                }
                Effect::Go(Some(_)) => FlowNode::Show(Term::ALWAYS, self.add_arrival_node(scene, next, flow)),
                Effect::Go(None) if self.can_edit => FlowNode::Fork(vec![Edge::to(prompt), Edge::to(next)]),
                Effect::Go(None) => FlowNode::Fault(step.span),
                Effect::Statement(statement) => self.code.flow_node(statement, place, next, flow),
                Effect::Score(points) => {
                    let sum = Term::of(Op::Add, [Term::Read(score), f64::from(*points).into()]);
                    FlowNode::Set(score, sum.clamped(i32::MIN.into(), i32::MAX.into()), next)
                }
                Effect::Restart => {
                    let opening = self.add_arrival_node(scene, next, flow);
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
                Effect::ShowScore | Effect::Extend | Effect::View => FlowNode::Show(Term::ALWAYS, next),
            };
            let point = match step.check {
                Some((check, end)) => FlowNode::Branch(self.code.term(check), flow.add(point), point_of(end)),
                None => point,
            };
            flow.put(at, point);
        }
    }
}
