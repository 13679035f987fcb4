//! Editing a scene or the world in place: checks the change that a front end's form asks for, and makes the new text.

use serde::Deserialize;
use talefold_core::HostRequest;
use talefold_core::json::Json;
use talefold_messages::{Message, message};

use crate::file::{RuleText, SceneText};
use crate::item::{RuleList, check_description, checked};
use crate::program::{Adventure, RuleSet};
use crate::protocol::SceneChange;
use crate::state::AdventureState;
use crate::world::parser::Reading;
use crate::world::rules::Understood;

impl Adventure {
    /// What was typed in this scene and still has no answer. A rule with checks may not be one, so it does not count.
    pub(crate) fn unanswered<'a>(&self, state: &'a AdventureState) -> Vec<&'a str> {
        let (scene, parser) = (&self.scenes[state.scene as usize], self.view(state).map(|view| self.parser(view)));
        let lines = state.unanswered.iter().filter(|entry| entry.scene == state.scene).map(|entry| entry.line.as_str());
        let is_answered = |line: &str| match parser.map(|parser| parser.understand(line)) {
            Some(Understood { reading: Reading::Unclear(_), rules, .. }) => {
                rules.into_iter().any(|rule| self.rule(rule).checks.is_empty())
            }
            Some(_) => true,
            None => scene.unconditional_rule_for(line).is_some(),
        };
        lines.filter(|line| !is_answered(line)).collect()
    }

    /// The rules that an edit is about. See [`AdventureState::subject`].
    pub(crate) fn edited_set(&self, scene: u32, subject: Option<&str>) -> Result<&RuleSet, Message> {
        Ok(self.rule_set(subject.map_or(Ok(scene), |subject| self.subject_set(subject))?))
    }

    /// The request that gives them this new text.
    pub(crate) fn rewrite_set(&self, subject: Option<&str>, text: &SceneText, is_trial: bool) -> HostRequest {
        let Some(subject) = subject else { return self.rewrite(text, is_trial) };
        let mut editor = self.editor(self.start);
        editor.replace_rules(subject, &text.rules);
        editor.request(is_trial)
    }
}

pub(crate) fn revise(adventure: &Adventure, state: &AdventureState, change: &Json) -> Result<HostRequest, Message> {
    if !adventure.can_edit {
        return Err(message!(adventure_closed_to_editing));
    }
    if state.dialogue.is_some() {
        return Err(message!(adventure_question_stands));
    }
    let unreadable = |error: serde_json::Error| message!(adventure_unreadable_change, error = error.to_string());
    let (subject, change) = match SceneChange::deserialize(change).map_err(unreadable)? {
        SceneChange::World(change) => {
            let mut editor = adventure.editor(state.scene);
            return editor.apply(&change).map(|()| editor.request(false));
        }
        SceneChange::Of(subject, change) => (Some(subject), *change),
        change => (None, change),
    };
    let edited = adventure.edited_set(state.scene, subject.as_deref())?;
    let (mut scene, count) = (edited.text.clone(), edited.rules.len());
    match change {
        SceneChange::Description(description) if subject.is_none() => {
            check_description(&description)?;
            scene.description = description;
        }
        SceneChange::Add(rule) => {
            let rule = checked_rule(&rule, None)?;
            let shadowing = edited.shadowing_rule(&rule.patterns);
            scene.rules.insert(shadowing.map_or(count, |(index, _)| index), rule);
        }
        SceneChange::Rule { index, rule } if index < count => {
            let rule = rule.map(|rule| checked_rule(&rule, scene.rules.get(index))).transpose()?;
            drop(scene.rules.splice(index..=index, rule));
        }
        SceneChange::Move { from, to } if from.max(to) < count => {
            let rule = scene.rules.remove(from);
            scene.rules.insert(to, rule);
        }
        _ => return Err(message!(adventure_rule_is_gone)),
    }
    Ok(adventure.rewrite_set(subject.as_deref(), &scene, false))
}

/// An item that the rule had already is let through, even if it could not be typed.
fn checked_rule(rule: &RuleText, old: Option<&RuleText>) -> Result<RuleText, Message> {
    let mut valid = RuleText::default();
    for list in [RuleList::Patterns, RuleList::Actions] {
        let check = |item: &String| match old.is_some_and(|old| old.list(list).contains(item)) {
            true => Ok(item.clone()),
            false => checked(list, item.trim()),
        };
        let items =
            rule.list(list).iter().filter(|item| !item.trim().is_empty()).map(check).collect::<Result<_, _>>()?;
        valid.change(list, |kept| *kept = items);
    }
    Ok(valid)
}
