//! A compiled dungeon. Lengths are in pixels, speeds in pixels a millisecond, and times in milliseconds.

use std::sync::Arc;

use talefold_core::{Span, VarId};
use talefold_lang::{Code, Expr, StatementList};

use crate::difficulty::Scaling;
use crate::geometry::Point;
use crate::protocol::{Look, Style, TICK_MS, Tileset};
use crate::space::Terrain;

pub(crate) const TICK: f64 = TICK_MS as f64;

/// Limits that keep the work of a tick bounded, and every number finite.
pub(crate) const LONGEST: f64 = 200_000.0;
pub(crate) const FASTEST: f64 = 1_000.0;
pub(crate) const SLOWEST_MS: f64 = 1e9;
pub(crate) const STRONGEST: f64 = 1e15;

/// The ticks that it takes for so much time to pass.
pub(crate) fn ticks(ms: f64) -> u32 {
    // 1.1 seconds is a crumb over 1100 ms.
    (ms / TICK - 1e-6).ceil() as u32
}

#[derive(Debug)]
pub struct Dungeon {
    pub(crate) title: Option<String>,
    pub(crate) ending: Option<String>,
    pub(crate) carry_hp: bool,
    pub(crate) hit_stop: f64,
    pub(crate) dying_blocks: bool,
    /// The hero is the first.
    pub(crate) creatures: Vec<Creature>,
    /// The hero's stats that are expressions.
    pub(crate) formulas: Vec<(Stat, Expr, Span)>,
    pub(crate) weapons: Vec<Weapon>,
    pub(crate) pickups: Vec<Pickup>,
    pub(crate) upgrades: Vec<Upgrade>,
    pub(crate) levels: Vec<Level>,
    /// A creature's has the creature's own index.
    pub(crate) looks: Arc<[Look]>,
    pub(crate) code: Code,
    pub(crate) seed: VarId,
    /// The variable, and where to point if it holds no difficulty.
    pub(crate) difficulty: (VarId, Span),
    /// For each of the difficulties.
    pub(crate) scalings: [Scaling; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stat {
    Hp,
    Atk,
    Spd,
    Agl,
    Rad,
    Dash,
    Pcp,
}

impl Stat {
    pub(crate) const OF_HERO: [Stat; 6] = [Stat::Hp, Stat::Atk, Stat::Spd, Stat::Agl, Stat::Rad, Stat::Dash];
    pub(crate) const OF_ENEMY: [Stat; 6] = [Stat::Hp, Stat::Atk, Stat::Spd, Stat::Agl, Stat::Rad, Stat::Pcp];

    pub(crate) fn key(self) -> &'static str {
        ["hp", "atk", "spd", "agl", "rad", "dash", "pcp"][self as usize]
    }

    pub(crate) fn most(self) -> f64 {
        match self {
            Stat::Hp | Stat::Atk | Stat::Pcp => STRONGEST,
            Stat::Spd => FASTEST,
            Stat::Agl => SLOWEST_MS,
            Stat::Rad | Stat::Dash => LONGEST,
        }
    }

    pub(crate) fn may_be_zero(self) -> bool {
        !matches!(self, Stat::Hp | Stat::Agl | Stat::Rad)
    }

    pub(crate) fn allows(self, value: f64) -> bool {
        (0.0..=self.most()).contains(&value) && (value > 0.0 || self.may_be_zero())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stats {
    pub(crate) hp: f64,
    pub(crate) atk: f64,
    pub(crate) spd: f64,
    /// From the start of one swing to the next.
    pub(crate) agl: f64,
    pub(crate) rad: f64,
    pub(crate) dash: f64,
    /// How far it perceives.
    pub(crate) pcp: f64,
}

impl Stats {
    pub(crate) fn of(&mut self, stat: Stat) -> &mut f64 {
        match stat {
            Stat::Hp => &mut self.hp,
            Stat::Atk => &mut self.atk,
            Stat::Spd => &mut self.spd,
            Stat::Agl => &mut self.agl,
            Stat::Rad => &mut self.rad,
            Stat::Dash => &mut self.dash,
            Stat::Pcp => &mut self.pcp,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Creature {
    pub(crate) id: Arc<str>,
    pub(crate) stats: Stats,
    /// Used in turn. There is at least one.
    pub(crate) weapon_stats: Vec<WeaponStats>,
    /// The longest `rng` among them.
    pub(crate) range: f64,
    /// Divides knockback.
    pub(crate) weight: f64,
    /// Its `agl` below half health.
    pub(crate) rage: Option<f64>,
    /// Pickups, with their chances.
    pub(crate) drops: Vec<(u32, f64)>,
    pub(crate) on_kill: StatementList,
}

#[derive(Debug)]
pub(crate) struct Weapon {
    pub(crate) span: Span,
    pub(crate) id: Arc<str>,
    pub(crate) look: u32,
    pub(crate) weapon_stats: WeaponStats,
}

/// A weapon's figures, which upgrades change for the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WeaponStats {
    pub(crate) weapon: u32,
    /// From edge to edge.
    pub(crate) rng: f64,
    /// In ticks.
    pub(crate) windup: u32,
    pub(crate) knockback: f64,
    pub(crate) arc: f64,
    pub(crate) shot: f64,
    pub(crate) volley: u32,
    pub(crate) charge: f64,
}

impl WeaponStats {
    pub(crate) fn style(&self) -> Style {
        match self {
            _ if self.shot > 0.0 => Style::Shoot,
            _ if self.charge > 0.0 => Style::Charge,
            _ if self.arc > 0.0 => Style::Sweep,
            _ => Style::Strike,
        }
    }

    /// The way that each shot of a volley goes.
    pub(crate) fn fan(self, aim: Point) -> impl Iterator<Item = Point> {
        let gap = match f64::from(self.volley) {
            count if self.arc >= 360.0 => 360.0 / count,
            count if self.arc > 0.0 => self.arc / (count - 1.0).max(1.0),
            _ => 15.0,
        };
        // One shot always goes where it is aimed, even if their number is even.
        let middle = if self.arc >= 360.0 { 0.0 } else { f64::from((self.volley - 1) / 2) };
        (0..self.volley).map(move |shot| aim.turned((f64::from(shot) - middle) * gap))
    }
}

#[derive(Debug)]
pub(crate) struct Pickup {
    pub(crate) id: Arc<str>,
    pub(crate) look: u32,
    pub(crate) heal: f64,
    pub(crate) atk: f64,
    pub(crate) weapon: Option<u32>,
    pub(crate) on_pickup: StatementList,
}

impl Pickup {
    pub(crate) fn only_heals(&self) -> bool {
        self.heal > 0.0 && self.atk == 0.0 && self.weapon.is_none() && self.on_pickup.is_empty()
    }
}

/// Each number is added to the hero's own, or to its weapon's.
#[derive(Debug, Default)]
pub(crate) struct Upgrade {
    pub(crate) id: Arc<str>,
    pub(crate) look: u32,
    pub(crate) span: Option<Span>,
    pub(crate) stats: Stats,
    pub(crate) rng: f64,
    pub(crate) arc: f64,
    pub(crate) knockback: f64,
    pub(crate) heal: f64,
    /// Health for each kill.
    pub(crate) leech: f64,
    pub(crate) weapon: Option<u32>,
    /// How many times it can be taken.
    pub(crate) limit: u32,
}

#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) name: Arc<str>,
    pub(crate) is_nameless: bool,
    pub(crate) text: Option<String>,
    pub(crate) music: Option<String>,
    pub(crate) color: Option<String>,
    pub(crate) tileset: Tileset,
    pub(crate) span: Span,
    pub(crate) ground: Ground,
    pub(crate) enemies: Vec<Placement>,
    pub(crate) pickups: Vec<Placement>,
    pub(crate) on_clear: StatementList,
    /// A seed from which it is known to lay out, for when chance's do not.
    pub(crate) fallback_seed: u32,
    /// Differs whenever an edit leaves a fight in it unable to go on.
    pub(crate) shape: u64,
    /// The same with no regard to `[was]`, as a save has it if it was made before that line was written, or by an
    /// earlier release.
    pub(crate) shape_as_named: u64,
}

#[derive(Debug)]
pub(crate) enum Ground {
    /// An open arena or a drawn map, and where the hero starts.
    Fixed(Arc<Terrain>, Point),
    Generated {
        grid: [i32; 2],
        rooms: u32,
        tile: f64,
    },
}

/// An entry of a level's `enemies` or `pickups`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) kind: u32,
    pub(crate) count: u32,
    pub(crate) at: Option<Point>,
    pub(crate) span: Span,
}

impl Level {
    pub(crate) fn has_shape(&self, shape: u64) -> bool {
        shape == self.shape || shape == self.shape_as_named
    }

    /// The creature that each enemy is, in order.
    pub(crate) fn roster(&self) -> impl Iterator<Item = u32> {
        self.enemies.iter().flat_map(|placement| std::iter::repeat_n(placement.kind, placement.count as usize))
    }
}
