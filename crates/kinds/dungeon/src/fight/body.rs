//! The things in a fight. Times are ticks since the level began, so a timer is a deadline and costs nothing to run.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;

pub(crate) const HERO: usize = 0;

/// The hero or an enemy. These fields' names are part of the save format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    #[serde(skip)]
    pub(crate) kind: u32,
    #[serde(skip)]
    pub(crate) rad: f64,
    pub(crate) pos: Point,
    /// Where it was a tick ago.
    pub(crate) was: Point,
    pub(crate) facing: Point,
    pub(crate) goal: Point,
    pub(crate) hp: f64,
    /// When it can next swing.
    pub(crate) ready: u32,
    /// Until when it keeps its goal, hunts the hero unseen, and goes sideways round something.
    pub(crate) wander: u32,
    pub(crate) memory: u32,
    pub(crate) detour: u32,
    pub(crate) turns_left: bool,
    /// An enemy's latest step, and where it last had to turn back on one, with the way that it was making for.
    #[serde(default)]
    pub(crate) step: Point,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) turned_back: Option<(Point, Point)>,
    /// Which of its weapons it used last.
    pub(crate) slot: u32,
    pub(crate) swing: Option<Swing>,
    pub(crate) shove: Option<Shove>,
    pub(crate) wounded: Option<u32>,
    pub(crate) dying: Option<u32>,
}

impl Body {
    pub(crate) fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    /// The swing whose blow has yet to fall.
    pub(crate) fn winding_up(&self) -> Option<Swing> {
        self.swing.filter(|swing| !swing.is_over)
    }

    pub(crate) fn is_dashing(&self) -> bool {
        self.shove.is_some_and(|shove| shove.cause == Cause::Dash)
    }
}

/// A body's latest swing. It faces the way of it until the blow falls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swing {
    pub(crate) began: u32,
    /// A swing at the air has none.
    pub(crate) target: Option<u32>,
    pub(crate) is_over: bool,
}

/// Movement that takes the place of walking for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shove {
    pub(crate) cause: Cause,
    /// All the way that it goes.
    pub(crate) way: Point,
    pub(crate) ticks: u32,
    pub(crate) done: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cause {
    Knockback,
    Dash,
    Charge,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shot {
    /// The body that fired it, and with which of its weapons.
    pub(crate) by: u32,
    pub(crate) slot: u32,
    /// When its wind-up began.
    pub(crate) began: u32,
    pub(crate) pos: Point,
    pub(crate) was: Point,
    pub(crate) aim: Point,
    /// Pixels a tick, and pixels still to go.
    pub(crate) pace: f64,
    pub(crate) left: f64,
}

/// A pickup on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Loot {
    #[serde(skip)]
    pub(crate) kind: u32,
    pub(crate) pos: Point,
    pub(crate) was: Point,
    pub(crate) taken: Option<u32>,
}

/// What the last click told the hero to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    #[default]
    Stand,
    /// In an open arena the heading is fixed at the click.
    Walk {
        to: Point,
        heading: Point,
    },
    Fight(u32),
}

/// The hero's orders and buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Controls {
    pub(crate) order: Order,
    /// Until when a press still counts.
    pub(crate) attack: u32,
    pub(crate) dash: u32,
    /// Where the attack was aimed.
    pub(crate) aim: Option<Point>,
    pub(crate) dash_ready: u32,
}
