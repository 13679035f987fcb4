//! The answers that change a scene's description, or the rules of a scene, of a thing or for everywhere.

use std::sync::Arc;

use talefold_core::HostRequest;
use talefold_messages::{Message, message};

use super::answers::listed_index;
use super::{AnswerResult, Runner};
use crate::dialogue::{Dialogue, Selection};
use crate::file::{RuleText, SceneText};
use crate::item::{RuleList, check_description, checked, is_code};
use crate::program::RuleSet;
use crate::state::Redisplay;

impl<'a> Runner<'a, '_> {
    /// The rules that the dialogue is about.
    pub(super) fn edited(&self) -> &'a RuleSet {
        self.adventure.dialogue_set(self.state)
    }

    fn rewritten(&self, text: &SceneText, is_trial: bool) -> HostRequest {
        self.adventure.rewrite_set(self.state.subject.as_deref(), text, is_trial)
    }

    /// A copy of the scene, with a change made to it.
    fn changed(&self, change: impl FnOnce(&mut SceneText)) -> SceneText {
        let mut scene = self.edited().text.clone();
        change(&mut scene);
        scene
    }

    /// Makes the edit that ends the dialogue.
    fn finish(&mut self, scene: &SceneText, notice: Message, redisplay: Option<Redisplay>) {
        (self.state.dialogue, self.state.redisplay) = (None, redisplay);
        self.notice(notice);
        self.send(self.rewritten(scene, false));
    }

    /// Has the game compiled with this rule in it, so that a mistake in a check or statement is refused as it is typed.
    fn compile_trial(&mut self, rule: RuleText) {
        self.send(self.rewritten(&self.changed(|scene| scene.rules.push(rule)), true));
    }

    pub(super) fn create_scene(&mut self, name: &str, description: &str) -> AnswerResult {
        check_description(description)?;
        let scene = SceneText { name: name.to_owned(), description: description.to_owned(), rules: Vec::new() };
        self.finish(&scene, message!(adventure_scene_made), None);
        Ok(())
    }

    pub(super) fn replace_description(&mut self, description: &str) -> AnswerResult {
        check_description(description)?;
        let scene = self.changed(|scene| scene.description = description.to_owned());
        self.finish(&scene, message!(adventure_description_changed), Some(Redisplay::Description));
        Ok(())
    }

    pub(super) fn extend(&mut self, rule: &RuleText, list: RuleList, answer: &str) -> AnswerResult {
        let mut rule = rule.clone();
        match (answer, list) {
            ("", RuleList::Patterns) => self.ask(Dialogue::Extend { rule, list: RuleList::Actions }),
            ("", RuleList::Actions) => {
                let notice = match self.edited().shadowing_rule(&rule.patterns) {
                    _ if rule.patterns.is_empty() || rule.actions.is_empty() => {
                        message!(adventure_rule_added_incomplete)
                    }
                    Some((earlier, words)) => {
                        message!(adventure_rule_added_shadowed, number = earlier + 1, words)
                    }
                    None => message!(adventure_rule_added),
                };
                self.finish(&self.changed(|scene| scene.rules.push(rule)), notice, Some(Redisplay::Description));
            }
            _ => {
                let item = checked(list, answer)?;
                rule.change(list, |items| items.push(item));
                if is_code(list, answer) {
                    self.compile_trial(rule.clone());
                }
                self.state.dialogue = Some(Arc::new(Dialogue::Extend { rule, list }));
            }
        }
        Ok(())
    }

    pub(super) fn add_items(&mut self, rule: usize, list: RuleList, added: &[String], answer: &str) -> AnswerResult {
        if answer.is_empty() {
            let scene = self.changed(|scene| scene.rules[rule].change(list, |items| items.extend_from_slice(added)));
            self.finish(&scene, message!(adventure_rule_changed), None);
            return Ok(());
        }
        let added = [added, &[checked(list, answer)?]].concat();
        if is_code(list, answer) {
            let mut trial = RuleText::default();
            trial.change(list, |items| items.clone_from(&added));
            self.compile_trial(trial);
        }
        let listed = self.edited().text.fingerprint();
        self.state.dialogue = Some(Arc::new(Dialogue::Additions { listed, rule, list, added }));
        Ok(())
    }

    pub(super) fn select(&mut self, selection: Selection, answer: &str) -> AnswerResult {
        let current = &self.edited().text;
        match selection {
            Selection::RuleToRemove => {
                let rule = listed_index(answer, current.rules.len())?;
                let scene = self.changed(|scene| drop(scene.rules.remove(rule)));
                self.finish(&scene, message!(adventure_rule_removed), Some(Redisplay::Description));
            }
            Selection::RuleOrder => {
                let rules = reordered(&current.rules, answer)?;
                self.finish(
                    &self.changed(|scene| scene.rules = rules),
                    message!(adventure_rules_reordered),
                    Some(Redisplay::Description),
                );
            }
            Selection::ActionOrder { rule } => {
                let actions = reordered(&current.rules[rule].actions, answer)?;
                self.finish(
                    &self.changed(|scene| scene.rules[rule].actions = actions),
                    message!(adventure_actions_reordered),
                    None,
                );
            }
            Selection::RuleToEdit => self.ask(Dialogue::selection(
                current,
                Selection::Part { rule: listed_index(answer, current.rules.len())? },
            )),
            Selection::Part { rule } => match [RuleList::Patterns, RuleList::Actions].get(listed_index(answer, 3)?) {
                Some(list) => self.ask(next_item(current, rule, *list)),
                None => self.ask(Dialogue::selection(current, Selection::ActionOrder { rule })),
            },
            Selection::Item { rule, list } if answer.is_empty() => self.ask(additions(current, rule, list)),
            Selection::Item { rule, list } => {
                let item = listed_index(answer, current.rules[rule].list(list).len())?;
                self.ask(Dialogue::selection(current, Selection::Replacement { rule, list, item }));
            }
            Selection::Replacement { rule, list, item } => {
                let replacement = (!answer.is_empty()).then(|| checked(list, answer)).transpose()?;
                let replace = |items: &mut Vec<String>| drop(items.splice(item..=item, replacement));
                let scene = self.changed(|scene| scene.rules[rule].change(list, replace));
                self.ask_about(&scene, next_item(&scene, rule, list));
                self.send(self.rewritten(&scene, false));
            }
        }
        Ok(())
    }
}

fn additions(scene: &SceneText, rule: usize, list: RuleList) -> Dialogue {
    Dialogue::Additions { listed: scene.fingerprint(), rule, list, added: Vec::new() }
}

fn next_item(scene: &SceneText, rule: usize, list: RuleList) -> Dialogue {
    match scene.rules[rule].list(list).is_empty() {
        true => additions(scene, rule, list),
        false => Dialogue::selection(scene, Selection::Item { rule, list }),
    }
}

/// `order` names the old places, from 1, in their new sequence.
fn reordered<T: Clone>(items: &[T], order: &str) -> Result<Vec<T>, Message> {
    let mut left: Vec<Option<&T>> = items.iter().map(Some).collect();
    let taken: Option<Vec<T>> =
        order.split_whitespace().map(|word| left[listed_index(word, items.len()).ok()?].take().cloned()).collect();
    taken
        .filter(|taken| taken.len() == items.len())
        .ok_or_else(|| message!(adventure_not_an_order, count = items.len()))
}
