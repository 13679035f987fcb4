//! One level in play. In each tick the enemies act in order, then the hero, then shots and pickups.
//!
//! An open arena keeps clicky-slashy's ways of moving. With walls, bodies slide, find their way and remember.

mod body;
mod combat;
mod enemy;
mod hero;
mod loot;
mod movement;

use std::sync::Arc;

pub(crate) use body::{Body, Cause, Controls, HERO, Loot, Order, Shot};
pub(crate) use combat::SHOT_RAD;
pub(crate) use hero::{DASH_COOLS, DASH_TICKS};
use talefold_core::{Chance, Refusal, Rng};
use talefold_messages::message;

use crate::Tick;
use crate::difficulty::Scaling;
use crate::geometry::Point;
use crate::program::{Dungeon, Stats, WeaponStats};
use crate::progress::{Hook, Run};
use crate::protocol::TICK_MS;
use crate::space::{FlowField, SpatialGrid, Terrain, Tiles};

const DYING_TICKS: u32 = 200;
const LOG_LINES: usize = 5;
/// How many tiles away the hero sees, for the minimap.
const SIGHT: i32 = 8;
/// One input may take this many ticks, and this many turns of a body.
const MOST_TICKS: usize = 360_000;
const MOST_TURNS: usize = 30_000_000;
const COST_OF_WALLS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fight {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) now: u32,
    /// Milliseconds short of a tick, in millionths.
    pub(crate) carried: u32,
    /// Whether it has had any input.
    pub(crate) has_begun: bool,
    pub(crate) rng: Rng,
    pub(crate) bodies: Vec<Body>,
    pub(crate) controls: Controls,
    pub(crate) shots: Vec<Shot>,
    pub(crate) loot: Vec<Loot>,
    /// Who took how much, the oldest first.
    pub(crate) log: Vec<(u32, f64)>,
    pub(crate) seen: Vec<u8>,
    pub(crate) hero: HeroStats,
    pub(crate) spatial_grid: SpatialGrid,
    /// For each width of enemy, the way to the hero.
    chase_fields: Vec<FlowField>,
    /// The way to wherever the hero is going.
    route: Option<FlowField>,
}

/// The hero with its upgrades and pickups.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HeroStats {
    pub(crate) stats: Stats,
    pub(crate) weapon_stats: WeaponStats,
    pub(crate) leech: f64,
    /// How the difficulty changes the blows that it faces.
    pub(crate) enemies: Scaling,
}

/// What a tick needs from outside the fight.
pub(crate) struct TickContext<'a> {
    pub(crate) dungeon: &'a Dungeon,
    pub(crate) run: &'a mut Run,
}

pub(crate) enum FightResult {
    Cleared,
    Fallen,
}

impl Fight {
    /// `bodies` need only their state: which creature each is comes from the level.
    pub(crate) fn new(dungeon: &Dungeon, run: &Run, terrain: Arc<Terrain>, mut bodies: Vec<Body>, now: u32) -> Fight {
        let hero = dungeon.hero_stats(run);
        bodies[HERO].rad = hero.stats.rad;
        for (body, kind) in bodies[1..].iter_mut().zip(dungeon.level(run).roster()) {
            (body.kind, body.rad) = (kind, dungeon.creatures[kind as usize].stats.rad);
        }
        let mut spatial_grid = SpatialGrid::new(terrain.size, bodies.iter().map(|body| body.rad));
        let (mut chase_fields, solid_for) =
            (Vec::<FlowField>::new(), if dungeon.dying_blocks { DYING_TICKS } else { 0 });
        for (who, body) in bodies.iter().enumerate() {
            if body.dying.is_none_or(|since| now.saturating_sub(since) < solid_for) {
                spatial_grid.add(who, body.pos);
            }
            let is_new = |tiles: &&Tiles| {
                who != HERO && chase_fields.iter().all(|chase_field| chase_field.span != tiles.span_of(body.rad))
            };
            chase_fields.extend(
                terrain.tiles.as_ref().filter(is_new).map(|tiles| FlowField::new(tiles, tiles.span_of(body.rad))),
            );
        }
        let tiles = terrain.tiles.as_ref();
        let mut fight = Fight {
            now,
            carried: 0,
            has_begun: false,
            rng: Rng::seeded(!u64::from(run.layout_seed)),
            bodies,
            controls: Controls::default(),
            shots: Vec::new(),
            loot: Vec::new(),
            log: Vec::with_capacity(LOG_LINES),
            seen: vec![0; tiles.map_or(0, |tiles| tiles.floor.len().div_ceil(8))],
            hero,
            spatial_grid,
            chase_fields,
            route: tiles.map(|tiles| FlowField::new(tiles, tiles.span_of(hero.stats.rad))),
            terrain,
        };
        fight.update_seen();
        fight
    }

    pub(crate) fn check(&self, tick: &Tick) -> Result<(), Refusal> {
        let turns =
            (self.bodies.len() + self.loot.len()) * if self.terrain.tiles.is_some() { COST_OF_WALLS } else { 1 };
        let most = (MOST_TURNS / turns).min(MOST_TICKS) * TICK_MS as usize;
        if !(0.0..=most as f64).contains(&tick.ms) {
            return Err(Refusal::new(message!(dungeon_tick_too_long, most)));
        }
        let points = [tick.click, Some(tick.walk), tick.aim].into_iter().flatten();
        match points.flat_map(|Point(x, y)| [x, y]).all(|number| number.abs() <= 1e100) {
            true => Ok(()),
            false => Err(Refusal::new(message!(dungeon_tick_too_far))),
        }
    }

    /// Acts on the input's click and presses, and says how many ticks are now due.
    pub(crate) fn receive(&mut self, dungeon: &Dungeon, input: &Tick) -> u64 {
        const TICK: u64 = TICK_MS as u64 * 1_000_000;
        self.has_begun = true;
        if let Some(click) = input.click {
            self.click(dungeon, click);
        }
        self.hold(input);
        let due = u64::from(self.carried) + (input.ms * 1e6).round() as u64;
        self.carried = (due % TICK) as u32;
        due / TICK
    }

    pub(crate) fn tick(&mut self, context: &mut TickContext, input: &Tick) -> Option<FightResult> {
        self.hold(input);
        self.now = self.now.saturating_add(1);
        let mut is_cleared = true;
        for who in 1..self.bodies.len() {
            if self.upkeep(context, who) {
                self.act_as_enemy(context.dungeon, who);
            }
            is_cleared &= self.is_dead(who);
        }
        if self.upkeep(context, HERO) {
            self.act_as_hero(context.dungeon, input.walk);
            self.gather_loot(context);
        }
        let (hero, tiles) = (&self.bodies[HERO], self.terrain.tiles.as_ref());
        if tiles.is_some_and(|tiles| tiles.square_at(hero.was) != tiles.square_at(hero.pos)) {
            self.update_seen();
        }
        self.fly_shots(context.dungeon);
        if is_cleared { Some(FightResult::Cleared) } else { self.is_dead(HERO).then_some(FightResult::Fallen) }
    }

    fn is_dead(&self, who: usize) -> bool {
        self.bodies[who].dying.is_some_and(|since| self.now.saturating_sub(since) >= DYING_TICKS)
    }

    /// Lets a body's blow fall, and sees to its death. Says whether it is left alive to act.
    #[inline]
    fn upkeep(&mut self, context: &mut TickContext, who: usize) -> bool {
        let (body, dungeon) = (&mut self.bodies[who], context.dungeon);
        body.was = body.pos;
        if let Some(swing) = body.winding_up()
            && self.now.saturating_sub(swing.began) >= self.weapon_stats(dungeon, who).windup
        {
            self.land_blow(dungeon, who, swing);
        }
        if self.bodies[who].is_alive() {
            return true;
        }
        let since = self.bodies[who].dying.unwrap_or_else(|| self.start_dying(context, who));
        if self.now.saturating_sub(since) == if dungeon.dying_blocks { DYING_TICKS } else { 0 } {
            self.spatial_grid.remove(who);
        }
        self.be_shoved(dungeon, who);
        false
    }

    fn start_dying(&mut self, TickContext { dungeon, run }: &mut TickContext, who: usize) -> u32 {
        let body = &mut self.bodies[who];
        (body.dying, body.swing) = (Some(self.now), None);
        body.shove = body.shove.filter(|shove| shove.cause == Cause::Knockback);
        let (kind, pos) = (body.kind, body.pos);
        if who != HERO {
            let creature = &dungeon.creatures[kind as usize];
            for &(kind, chance) in &creature.drops {
                if self.rng.weighted(&talefold_core::Weighted([chance, 1.0 - chance])) == 0 {
                    self.loot.push(Loot { kind, pos, was: pos, taken: None });
                }
            }
            run.kills = run.kills.saturating_add(1);
            run.hooks.extend((!creature.on_kill.is_empty()).then_some((Hook::Kill(kind), 0)));
            self.heal(self.hero.leech);
        }
        self.now
    }

    fn heal(&mut self, amount: f64) {
        let hero = &mut self.bodies[HERO];
        if hero.is_alive() {
            hero.hp = (hero.hp + amount).min(self.hero.stats.hp).max(hero.hp);
        }
    }

    #[inline]
    pub(crate) fn stats<'a>(&'a self, dungeon: &'a Dungeon, who: usize) -> &'a Stats {
        if who == HERO { &self.hero.stats } else { &dungeon.creatures[self.bodies[who].kind as usize].stats }
    }

    /// The weapon that a body used last.
    pub(crate) fn weapon_stats(&self, dungeon: &Dungeon, who: usize) -> WeaponStats {
        self.weapon_stats_in(dungeon, who, self.bodies[who].slot)
    }

    pub(crate) fn weapon_stats_in(&self, dungeon: &Dungeon, who: usize, slot: u32) -> WeaponStats {
        if who == HERO {
            return self.hero.weapon_stats;
        }
        let all = &dungeon.creatures[self.bodies[who].kind as usize].weapon_stats;
        let written = all[slot as usize % all.len()];
        WeaponStats { windup: (f64::from(written.windup) * self.hero.enemies.warning + 0.5) as u32, ..written }
    }

    /// Of one blow.
    pub(crate) fn damage(&self, dungeon: &Dungeon, who: usize) -> f64 {
        self.stats(dungeon, who).atk * if who == HERO { 1.0 } else { self.hero.enemies.damage }
    }

    /// Marks the floor that is in sight from the hero's tile.
    fn update_seen(&mut self) {
        let Some(tiles) = &self.terrain.tiles else { return };
        let (eye, (column, row)) = (self.bodies[HERO].pos, tiles.square_at(self.bodies[HERO].pos));
        for square in Tiles::between((column - SIGHT, row - SIGHT), (column + SIGHT, row + SIGHT)) {
            let Some(index) = tiles.index(square).filter(|index| tiles.floor[*index]) else { continue };
            let (byte, bit) = (&mut self.seen[index / 8], 1 << (index % 8));
            if *byte & bit == 0 && self.terrain.sees(eye, tiles.centre(square)) {
                *byte |= bit;
            }
        }
    }
}
