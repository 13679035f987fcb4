//! What a world adds to an adventure's flow graph.
//!
//! The graph does not know where the things are. So any rule of any thing that could ever be in sight may be set off in any
//! scene, and afterwards the player may be in any scene that can be reached.

use talefold_core::Type;
use talefold_core::flow::{CoverageItem, Edge, FlowGraph, FlowNode, Op, Term};

use super::{Place, World};
use crate::program::{Adventure, Effect};

pub(crate) fn maybe() -> Term {
    Term::of(Op::Unknown(Type::Bool), [])
}

impl Adventure {
    /// Passed when a command names the thing.
    pub(crate) fn thing_point(&self, thing: u32) -> u32 {
        self.description_point(self.scenes.len() as u32) + thing
    }

    /// Adds the rules for everywhere and the things, and gives the point that leads to them all.
    pub(crate) fn add_world_nodes(&self, world: &World, flow: &mut FlowGraph) -> u32 {
        let is_met = self.sets_met(world);
        let scenes = (0..self.everywhere_set()).filter(|scene| is_met[*scene as usize]);
        let anywhere =
            flow.add(FlowNode::Fork(scenes.map(|scene| Edge::to(self.description_point(scene) + 1)).collect()));
        let mut edges = vec![Edge::to(anywhere)];
        edges.extend(self.add_rule_set_nodes(self.everywhere_set(), anywhere, None, flow));
        for (at, thing) in (0..).zip(&world.things) {
            let (set, point) = (self.thing_set(at), self.thing_point(at));
            let (own, name) = (self.rule_set(set), Some(thing.name.as_str().into()));
            let next = self.code.add_advance_to_flow(&own.description, anywhere, flow);
            flow.put(point, FlowNode::Show(self.code.text_term(&own.description), next));
            flow.coverage_items.push(CoverageItem::new(point, "thing", name, own.span).with_unreachable_hint(
                "Give it a place that the player can get to, or a rule that moves it there, or a way to open what it is in.",
            ));
            let rules = self.add_rule_set_nodes(set, anywhere, Some(point), flow);
            edges.extend(rules.into_iter().chain([Edge::when(maybe(), point)]).filter(|_| is_met[set as usize]));
        }
        flow.add(FlowNode::Fork(edges))
    }

    /// The ways on from a scene's prompt, beside its own rules.
    pub(crate) fn add_world_edges(&self, world: &World, scene: u32, shared: u32, flow: &mut FlowGraph) -> Vec<Edge> {
        let prompt = self.description_point(scene) + 1;
        let mut points = vec![shared, self.add_arrival_node(scene, prompt, flow)];
        for exit in &world.exits[scene as usize] {
            let rule = self.rule((self.exits_set(), exit.rule));
            self.add_rule_nodes(Some(scene), prompt, rule, flow);
            points.push(rule.steps.start);
        }
        points.into_iter().map(|point| Edge::when(maybe(), point)).collect()
    }

    /// For each rule set, whether the player may come to its scene or see its thing, if every check could hold.
    fn sets_met(&self, world: &World) -> Vec<bool> {
        let (everywhere, count) = (self.everywhere_set(), self.scenes.len() + self.shared.len());
        let mut leads_to = vec![Vec::new(); count];
        for (at, (thing, start)) in (0..).zip(world.things.iter().zip(&*world.start)) {
            let from = match start.place {
                Place::Nowhere => &[][..],
                Place::Player | Place::Everywhere => &[everywhere],
                Place::Several => &thing.scenes,
                Place::Scene(scene) => &[scene],
                Place::Thing(holder) => &[self.thing_set(holder)],
            };
            from.iter().for_each(|from| leads_to[*from as usize].push(self.thing_set(at)));
        }
        for (exits, onward) in world.exits.iter().zip(&mut leads_to) {
            onward.extend(exits.iter().filter_map(|exit| exit.to));
        }
        for step in &self.steps {
            leads_to[step.origin.set as usize].extend(match step.effect {
                Effect::Go(scene) => scene,
                Effect::Move(_, Place::Nowhere) => None,
                Effect::Move(thing, _) | Effect::Bring(thing) => Some(self.thing_set(thing)),
                _ => None,
            });
        }
        let (mut is_met, mut waiting) = (vec![false; count], vec![self.start, everywhere]);
        while let Some(set) = waiting.pop() {
            if !std::mem::replace(&mut is_met[set as usize], true) {
                waiting.append(&mut leads_to[set as usize]);
            }
        }
        is_met
    }
}
