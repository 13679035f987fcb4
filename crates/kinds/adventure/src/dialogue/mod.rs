//! The questions that a command asks, one line at a time.

mod questions;
mod world;

pub(crate) use questions::{listed_rules, medium_key};
use serde::{Deserialize, Serialize};
use talefold_core::media::Medium;

use crate::file::{RuleText, SceneText};
use crate::item::RuleList;
use crate::program::{Adventure, RuleSet};
use crate::protocol::WorldField;
use crate::state::AdventureState;

/// The question that stands. Its names and shape are part of the save format.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Dialogue {
    /// The rule so far, and which of its lists is being typed.
    Extend {
        rule: RuleText,
        list: RuleList,
    },
    Description,
    NewScene {
        name: String,
    },
    /// `listed` is the fingerprint of the rules whose numbers were shown.
    #[serde(rename = "picking")]
    Selection {
        listed: String,
        #[serde(rename = "picking")]
        selection: Selection,
    },
    /// The items typed so far, to go at the end of a rule's list.
    Additions {
        listed: String,
        rule: usize,
        list: RuleList,
        added: Vec<String>,
    },
    /// With no name, it asks for that. With one, it asks for the field's value.
    World {
        field: WorldField,
        name: Option<String>,
    },
    /// Of a thing.
    Deletion,
    MediaFile {
        medium: Medium,
    },
    /// The rules that a question was about have been changed since. This takes the answer, so that it is not played.
    #[serde(rename = "lapsed")]
    Stale,
    /// The host is being asked for the names of its adventures.
    Listing {
        #[serde(rename = "purpose")]
        action: LibraryAction,
    },
    NewName {
        offered: String,
        names: Vec<String>,
    },
    #[serde(rename = "story")]
    ChooseAdventure {
        names: Vec<String>,
    },
    ZipFile {
        names: Vec<String>,
    },
    ZipName {
        from: String,
        offered: String,
        names: Vec<String>,
    },
}

/// A question about a numbered list of rules, or of the items in one. Rules and items are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Selection {
    #[serde(rename = "removal")]
    RuleToRemove,
    RuleOrder,
    #[serde(rename = "rule")]
    RuleToEdit,
    Part {
        rule: usize,
    },
    Item {
        rule: usize,
        list: RuleList,
    },
    Replacement {
        rule: usize,
        list: RuleList,
        item: usize,
    },
    ActionOrder {
        rule: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum LibraryAction {
    New,
    Change,
    Import,
}

impl Adventure {
    /// The rules that the dialogue is about.
    pub(crate) fn dialogue_set(&self, state: &AdventureState) -> &RuleSet {
        self.edited_set(state.scene, state.subject.as_deref()).unwrap_or(&self.scenes[state.scene as usize])
    }
}

impl Dialogue {
    pub(crate) fn extend() -> Dialogue {
        Dialogue::Extend { rule: RuleText::default(), list: RuleList::Patterns }
    }

    pub(crate) fn selection(scene: &SceneText, selection: Selection) -> Dialogue {
        Dialogue::Selection { listed: scene.fingerprint(), selection }
    }

    /// Whether it can go on in this scene, which may have been edited since it was saved.
    pub(crate) fn fits(&self, scene: &SceneText) -> bool {
        match self {
            Dialogue::Additions { listed, rule, .. } => *listed == scene.fingerprint() && *rule < scene.rules.len(),
            Dialogue::Selection { listed, selection } => {
                let is_there = match *selection {
                    Selection::RuleToRemove | Selection::RuleOrder | Selection::RuleToEdit => true,
                    Selection::Part { rule } | Selection::Item { rule, .. } | Selection::ActionOrder { rule } => {
                        rule < scene.rules.len()
                    }
                    Selection::Replacement { rule, list, item } => {
                        scene.rules.get(rule).is_some_and(|rule| item < rule.list(list).len())
                    }
                };
                is_there && *listed == scene.fingerprint()
            }
            _ => true,
        }
    }
}
