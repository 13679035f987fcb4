//! The words of each question, and the prompt that goes with it.

use talefold_core::media::Medium;
use talefold_messages::{Arg, Message, message};

use super::{Dialogue, Selection};
use crate::file::{RuleText, SceneText};
use crate::item::RuleList;
use crate::program::Adventure;
use crate::protocol::{Asking, Line};
use crate::state::AdventureState;

/// A line for each item, which starts with its number.
fn numbered(items: impl Iterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter((1..).zip(items).map(|(number, item)| format!("{number}. {}", item.as_ref()))).join("\n")
}

fn summary(RuleText { patterns, actions }: &RuleText) -> String {
    let [patterns, actions] = [patterns, actions].map(|list| match list.is_empty() {
        true => message!(adventure_no_items).text,
        false => list.iter().map(|item| format!("`{item}`")).collect::<Vec<_>>().join(" "),
    });
    format!("{patterns} → {actions}")
}

pub(crate) fn listed_rules(scene: &SceneText) -> Arg {
    match scene.rules.is_empty() {
        true => message!(adventure_no_rules).into(),
        false => numbered(scene.rules.iter().map(summary)).into(),
    }
}

fn listed_items(items: &[String]) -> String {
    numbered(items.iter().map(|item| format!("`{item}`")))
}

/// The word that a message selects by.
pub(crate) fn medium_key(medium: Medium) -> &'static str {
    if medium == Medium::Picture { "picture" } else { "music" }
}

impl RuleList {
    fn asking(self) -> Asking {
        if self == RuleList::Patterns { Asking::Pattern } else { Asking::Action }
    }
}

impl Dialogue {
    /// `scene` has the rules that it is about.
    pub(crate) fn question(&self, scene: &SceneText, adventure: &Adventure, state: &AdventureState) -> Message {
        match self {
            Dialogue::World { field, name } => adventure.world_question(state, *field, name.as_deref()),
            Dialogue::Deletion => message!(world_ask_thing_to_delete),
            Dialogue::Extend { list: RuleList::Patterns, .. } => message!(adventure_ask_patterns),
            Dialogue::Extend { list: RuleList::Actions, .. } => message!(adventure_ask_actions),
            Dialogue::Additions { list: RuleList::Patterns, .. } => message!(adventure_ask_more_patterns),
            Dialogue::Additions { list: RuleList::Actions, .. } => message!(adventure_ask_more_actions),
            Dialogue::Description => message!(adventure_ask_description),
            Dialogue::NewScene { name } => message!(adventure_ask_new_scene, name),
            Dialogue::Selection { selection, .. } => selection.question(scene),
            Dialogue::MediaFile { medium } => message!(adventure_ask_media, medium = medium_key(*medium)),
            Dialogue::Stale => message!(adventure_question_is_stale),
            Dialogue::Listing { .. } => message!(adventure_waiting_for_list),
            Dialogue::NewName { offered, .. } => message!(adventure_ask_name, offered),
            Dialogue::ChooseAdventure { names } => message!(adventure_ask_adventure, names = numbered(names.iter())),
            Dialogue::ZipFile { .. } => message!(adventure_ask_zip),
            Dialogue::ZipName { offered, .. } => message!(adventure_ask_zip_name, offered),
        }
    }

    pub(crate) fn prompt(&self, adventure: &Adventure, state: &AdventureState) -> Line {
        let (mut line, scene) = (Line::default(), &adventure.dialogue_set(state).text);
        line.asking = Some(match self {
            Dialogue::World { field, name } => return adventure.world_prompt(state, *field, name.as_deref()),
            Dialogue::Deletion => Asking::Words,
            Dialogue::Extend { list, .. } | Dialogue::Additions { list, .. } => list.asking(),
            Dialogue::Description => {
                line.prefill = Some(scene.description.clone());
                Asking::Description
            }
            Dialogue::NewScene { .. } => Asking::Description,
            Dialogue::Selection { selection: Selection::Replacement { rule, list, item }, .. } => {
                line.prefill = Some(scene.rules[*rule].list(*list)[*item].clone());
                list.asking()
            }
            Dialogue::Selection { selection: Selection::RuleOrder | Selection::ActionOrder { .. }, .. } => {
                Asking::Order
            }
            Dialogue::Selection { .. } | Dialogue::Stale | Dialogue::ChooseAdventure { .. } => Asking::Number,
            Dialogue::MediaFile { .. } | Dialogue::ZipFile { .. } => Asking::File,
            Dialogue::Listing { .. } | Dialogue::NewName { .. } | Dialogue::ZipName { .. } => Asking::Name,
        });
        line
    }
}

impl Selection {
    fn question(self, scene: &SceneText) -> Message {
        match self {
            Selection::RuleToRemove => message!(adventure_ask_rule_to_remove, rules = listed_rules(scene)),
            Selection::RuleToEdit => message!(adventure_ask_rule_to_edit, rules = listed_rules(scene)),
            Selection::RuleOrder if scene.rules.is_empty() => message!(adventure_ask_order_of_no_rules),
            Selection::RuleOrder => message!(adventure_ask_order, items = listed_rules(scene)),
            Selection::Part { .. } => message!(adventure_ask_part_of_rule),
            Selection::Item { rule, list: RuleList::Patterns } => {
                message!(adventure_ask_pattern_to_edit, items = listed_items(&scene.rules[rule].patterns))
            }
            Selection::Item { rule, list: RuleList::Actions } => {
                message!(adventure_ask_action_to_edit, items = listed_items(&scene.rules[rule].actions))
            }
            Selection::Replacement { list: RuleList::Patterns, .. } => message!(adventure_ask_new_pattern),
            Selection::Replacement { list: RuleList::Actions, .. } => message!(adventure_ask_new_action),
            Selection::ActionOrder { rule } => match &scene.rules[rule].actions[..] {
                [] => message!(adventure_ask_order_of_no_actions),
                actions => message!(adventure_ask_order, items = listed_items(actions)),
            },
        }
    }
}
