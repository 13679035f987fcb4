//! An adventure's prompt and input, and what front ends draw round it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_core::{LineMeaning, OwnPrompt, PartInput};
use ts_rs::TS;

pub use crate::command::Command;
pub use crate::file::{RuleText, SceneText};

/// An adventure is waiting for a typed line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
#[non_exhaustive]
pub struct Line {
    /// The old text, when it is being edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub prefill: Option<String>,
    /// What the line will be taken as, if it answers a question and is no move in the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub asking: Option<Asking>,
}

impl OwnPrompt for Line {
    type Input = Command;

    fn read_line<'a>(&self, line: &'a str) -> Option<LineMeaning<PartInput<'a, Command>>> {
        Some(LineMeaning::Exactly(PartInput::Say(line.into())))
    }
}

/// What an adventure wants typed while it is being edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Asking {
    /// The pattern that a rule answers to.
    Pattern,
    /// Something for a rule to do.
    Action,
    /// A scene's description.
    Description,
    /// The number of an item in a list.
    Number,
    /// A new order for a list's items.
    Order,
    /// An adventure's name.
    Name,
    /// The path of a picture, a tune or a zip.
    File,
    /// A name, or a few words with commas between, for the world file.
    Words,
}

/// What Talefold's own front ends draw round an adventure's transcript.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
#[serde(rename_all = "camelCase")]
pub struct SceneView {
    /// The adventure's name, which its zip goes by.
    pub adventure: String,
    pub picture: Option<String>,
    pub music: Option<Arc<str>>,
    pub score: f64,
    pub can_edit: bool,
    /// Whether the player has quit, and can be let back in.
    pub has_quit: bool,
    /// Only an adventure with a world has them.
    pub buttons: Option<Buttons>,
}

/// What a player can do with a tap.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct Buttons {
    /// And then the commands that need no thing.
    pub exits: Vec<Button>,
    /// Each of these two examines a thing.
    pub here: Vec<Button>,
    pub carried: Vec<Button>,
    /// The label of the thing that was last named.
    pub focus: Option<String>,
    /// What can be done with that; or the answers to the question that the player has been asked.
    pub actions: Vec<Button>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct Button {
    pub label: String,
    /// To be sent as if it had been typed.
    pub line: String,
}

/// What a front end's buttons and dropped files can ask of an adventure.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct Capabilities {
    pub commands: Vec<Command>,
    pub imports: Vec<Import>,
}

/// A command that brings in a file, and the endings of the files that it takes.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct Import {
    pub command: Command,
    pub endings: Vec<&'static str>,
}

/// The scene that the player is in, as it is written, for a front end to edit in place.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct SceneDraft {
    pub scene: SceneText,
    /// The name of every scene.
    pub scenes: Vec<String>,
    /// What has been typed in this scene and still has no answer.
    pub unanswered: Vec<String>,
    pub world: WorldDraft,
}

/// The world file as it is written, or as it would be if it were empty.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
#[serde(rename_all = "camelCase")]
pub struct WorldDraft {
    pub things: Vec<ThingDraft>,
    /// This scene's: the names of each, and where it leads.
    pub exits: Vec<[String; 2]>,
    pub everywhere: Vec<RuleText>,
    pub same: Vec<String>,
    /// The name and the words of every standard answer.
    pub answers: Vec<[String; 2]>,
    pub has_buttons: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
#[serde(rename_all = "camelCase")]
pub struct ThingDraft {
    pub name: String,
    /// One for each [`WorldField`] from `description` to `verbs`.
    pub fields: Vec<String>,
    pub rules: Vec<RuleText>,
    pub is_in_sight: bool,
}

/// Gives one line of the world file a new value. An empty value removes the line.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct WorldChange {
    pub field: WorldField,
    /// Of the thing, the exit or the answer; or the old list of words. It is empty for a new thing or list.
    pub name: String,
    pub value: String,
}

/// Its names are part of the save format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export_to = "adventure.ts")]
#[serde(rename_all = "lowercase")]
pub enum WorldField {
    /// A thing's name.
    Thing,
    Description,
    Also,
    Place,
    Is,
    Key,
    Verbs,
    Exit,
    Same,
    Answer,
    Buttons,
}

/// What a front end's editor does to the scene that the player is in. Rules are counted from 0.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export_to = "adventure.ts")]
#[serde(rename_all = "lowercase")]
pub enum SceneChange {
    Description(String),
    /// The rule goes last, unless another would then answer first.
    Add(RuleText),
    /// Replaces the rule at `index`. With no `rule`, removes it.
    Rule {
        index: usize,
        rule: Option<RuleText>,
    },
    Move {
        from: usize,
        to: usize,
    },
    /// Changes the rules of the thing of this name instead, or with no name the rules for everywhere.
    Of(String, Box<SceneChange>),
    World(WorldChange),
}
