//! An adventure's scenes and the ways between them, for editors.

use talefold_compiler::index::{Destination, Index, LinkKind, Noun, SymbolId};

use crate::file::RuleText;
use crate::item::is_check;
use crate::program::{Adventure, Effect, Rule};
use crate::world::Place;

fn counted(rules: &[Rule]) -> String {
    format!("{} rule{}", rules.len(), if rules.len() == 1 { "" } else { "s" })
}

impl Adventure {
    pub(crate) fn add_to(&self, index: &mut Index) {
        let scenes =
            Vec::from_iter(self.scenes.iter().map(|scene| index.define(Noun::Scene, &scene.place, scene.span)));
        for (set, (scene, from)) in (0..).zip(self.scenes.iter().zip(&scenes)) {
            index.symbols[*from].detail = counted(&scene.rules);
            self.link_set(set, *from, index);
        }
        let start = scenes[self.start as usize];
        index.start("adventure", Some(start));
        let Some(world) = &self.world else { return };
        let exits = self.rule_set(self.exits_set());
        for (own, from) in world.exits.iter().zip(&scenes) {
            for exit in own {
                self.link_rule(&exits.rules[exit.rule as usize], &exits.text.rules[exit.rule as usize], *from, index);
            }
        }
        // A map has to draw a rule somewhere: where its thing starts, or else in the first scene.
        self.link_set(self.everywhere_set(), start, index);
        for (at, thing) in (0..).zip(&world.things) {
            let symbol = index.named(Noun::Thing, &thing.name);
            index.symbols[symbol].detail = counted(&self.rule_set(self.thing_set(at)).rules);
            let scene = if let Place::Scene(scene) = world.start[at as usize].place { Some(scene) } else { None };
            let from = scene.or(thing.scenes.first().copied()).map_or(start, |scene| scenes[scene as usize]);
            self.link_set(self.thing_set(at), from, index);
        }
    }

    fn link_set(&self, set: u32, from: SymbolId, index: &mut Index) {
        let own = self.rule_set(set);
        own.rules.iter().zip(&own.text.rules).for_each(|(rule, text)| self.link_rule(rule, text, from, index));
    }

    fn link_rule(&self, rule: &Rule, text: &RuleText, from: SymbolId, index: &mut Index) {
        let words = text.patterns.iter().find(|pattern| !is_check(pattern)).map_or("", String::as_str);
        for step in self.steps_of(rule) {
            match &step.effect {
                Effect::Go(_) => {
                    let to = Destination::Place(index.named(Noun::Scene, &self.action_text(step)[1..]));
                    index.link(from, to, LinkKind::checked_if(!rule.checks.is_empty()), words);
                }
                Effect::Statement(statement) => statement.link(from, words, index),
                Effect::Quit => index.symbols[from].is_ending = true,
                _ => {}
            }
        }
    }
}
