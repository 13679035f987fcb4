//! What is shown of a dungeon: its prompt, and the more that Talefold's own front ends draw.

use std::sync::Arc;

use serde::Serialize;
use talefold_core::{LineMeaning, OwnPrompt, PartInput, Value, quote};
use talefold_messages::MessageRef;
use ts_rs::TS;

use crate::geometry::{Area, Point};
use crate::{Difficulty, Tick};

/// The milliseconds in one step of a fight.
pub const TICK_MS: u32 = 10;

/// A fight, halted between two ticks. Places are in pixels from the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
#[non_exhaustive]
pub struct DungeonPrompt {
    /// From 1.
    pub level: u32,
    /// Milliseconds in this level.
    pub time: u64,
    /// What the run's levels are made from.
    pub seed: u32,
    /// The width and height of the level.
    pub size: Point,
    /// The side of each square of the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tile: Option<u32>,
    /// Rows of `#` for wall and `.` for floor. An open arena has none.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub map: Arc<[String]>,
    pub hero: Fighter,
    /// In the level's order, the dead too.
    pub enemies: Vec<Fighter>,
    pub shots: Vec<Thing>,
    pub pickups: Vec<Thing>,
}

const TICK_FORM: &str = "A fight takes a time and what is held, as in `> 500 ms, move 1 0, attack`. To pass over a dungeon that a story plays, write `>> won`.";

impl OwnPrompt for Box<DungeonPrompt> {
    type Input = Tick;

    fn transcript(&self, place: &str) -> Vec<String> {
        vec![format!("(a fight in {place})")]
    }

    fn read_line<'a>(&self, line: &'a str) -> Option<LineMeaning<PartInput<'a, Tick>>> {
        Some(match Tick::from_line(line) {
            Some(tick) => LineMeaning::Exactly(PartInput::Own(tick)),
            None => {
                LineMeaning::Wrong { message: format!("{} is no move in a fight", quote(line)), hint: TICK_FORM.into() }
            }
        })
    }
}

/// The hero or an enemy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
#[non_exhaustive]
pub struct Fighter {
    /// Which creature it is, by its id in the dungeon's file.
    #[serde(rename = "type")]
    pub id: Arc<str>,
    pub pos: Point,
    /// Never below 0.
    #[serde(serialize_with = "plainly")]
    pub hp: f64,
    /// Its radius.
    #[serde(serialize_with = "plainly")]
    pub rad: f64,
    /// Milliseconds until its blow falls, if it is swinging.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub windup: Option<u32>,
}

// Sound because a game never holds a NaN.
impl Eq for Fighter {}

fn plainly<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Value::Number(*number).serialize(serializer)
}

/// A shot, by its weapon's id, or a pickup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
#[non_exhaustive]
pub struct Thing {
    #[serde(rename = "type")]
    pub id: Arc<str>,
    pub pos: Point,
}

/// How a creature, weapon, pickup or upgrade is drawn.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
pub struct Look {
    pub name: Arc<str>,
    /// The name of a built-in icon, or the path of an SVG to be filled with the colour.
    pub icon: Option<String>,
    pub image: Option<String>,
    pub color: Option<String>,
    /// What stands for it in a map and in the terminal.
    pub letter: Option<char>,
    /// What a pickup or an upgrade does, in words.
    pub effect: String,
    /// Which of Talefold's messages `effect` is, unless that is empty.
    #[serde(rename = "effectRef", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub effect_ref: Option<MessageRef>,
    pub boss: bool,
}

/// How a level's floor and walls are drawn.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
pub struct Tileset {
    pub style: TileStyle,
    /// The paths of the author's own pictures, each of which takes the place of the style's.
    pub floor: Option<String>,
    pub wall: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
#[serde(rename_all = "lowercase")]
pub enum TileStyle {
    #[default]
    Cellar,
    Cave,
    Sand,
    Grass,
    Snow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "dungeon.ts", rename = "RunStage")]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The level is laid out, and no time has passed in it.
    Ready,
    Fighting,
    Cleared,
    Won,
    Lost,
}

/// All of a dungeon that stays the same through a fight. Unlike the prompt, it is there between levels and at the end.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "dungeon.ts")]
#[serde(rename_all = "camelCase")]
pub struct Arena {
    pub stage: Stage,
    pub level: u32,
    pub levels: u32,
    pub name: Arc<str>,
    /// Whether the author gave the level no name, so that `name` only says its number.
    pub is_nameless: bool,
    pub color: Option<String>,
    pub tileset: Tileset,
    pub difficulty: Difficulty,
    pub seed: u32,
    pub size: Point,
    pub tile: f64,
    pub map: Arc<[String]>,
    pub hit_stop: f64,
    /// The hero's is the first. Every other number here and in a [`FightSnapshot`] that names a look is an index into these.
    pub looks: Arc<[Look]>,
    /// The upgrades on offer, in the order of the options, and those that have been taken.
    pub offers: Vec<u32>,
    pub taken: Vec<u32>,
    pub kills: u32,
    /// Milliseconds in the levels that are over.
    pub time: u64,
    /// The hero's health between levels, and its most, if it is carried over.
    pub health: Option<(f64, f64)>,
}

/// All of a fight that moves. Times are in milliseconds.
#[derive(Clone, Debug, Default)]
pub struct FightSnapshot {
    pub time: f64,
    /// The hero is the first.
    pub figures: Vec<Figure>,
    pub warnings: Vec<Warning>,
    pub shots: Vec<Sprite>,
    /// Each with how long ago it was taken, if it was.
    pub pickups: Vec<(Sprite, Option<f64>)>,
    /// The latest wounds, the oldest first: whose look, and how much.
    pub log: Vec<(u32, f64)>,
    /// A bit for each square of the map that the hero has seen, row by row.
    pub seen: Vec<u8>,
    /// From 0, just used, to 1, ready; if the hero has a dash.
    pub dash: Option<f64>,
    /// The figure that the hero has been set on.
    pub target: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub look: u32,
    pub pos: Point,
    /// Where it was a tick ago.
    pub was: Point,
    pub rad: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub sprite: Sprite,
    pub facing: Point,
    /// Below 0 by as much as the last blow was too strong.
    pub hp: f64,
    pub most_hp: f64,
    pub weapon: u32,
    pub style: Style,
    /// From its centre, and in degrees.
    pub reach: f64,
    pub arc: f64,
    pub windup: f64,
    /// How long ago its latest swing began, it was last wounded, and it began to die.
    pub swung: Option<f64>,
    pub wounded: Option<f64>,
    pub dying: Option<f64>,
    pub is_dashing: bool,
}

/// How a weapon does its harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// To one foe, if it is still in reach.
    Strike,
    /// To every foe in an arc.
    Sweep,
    Shoot,
    /// By rushing at the foe.
    Charge,
}

/// Where an enemy's blow is about to fall.
#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub figure: u32,
    pub area: Area,
    /// From 0 to 1.
    pub progress: f64,
}
