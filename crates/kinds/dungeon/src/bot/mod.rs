//! Bots that play a dungeon by the same inputs as a player.
//!
//! The sensible one tries each way that it could go against the blows that it has noticed, and takes the least painful
//! that keeps its target in reach. The human one does the same with a person's `Skill`. The reckless one clicks the
//! nearest enemy ten times a second.

mod danger;
mod skill;

use danger::{Danger, Path};
use skill::{Skill, luck};
use talefold_core::{Chance, PartInput, PlayStyle};

use crate::Tick;
use crate::fight::{DASH_TICKS, Fight, HERO, Order};
use crate::geometry::Point;
use crate::program::{Dungeon, TICK, Upgrade};
use crate::run::{DungeonState, Phase};

const CLICK_MS: f64 = 100.0;
/// How long it keeps to a decision with no enemy near.
const CALM_MS: f64 = 250.0;

pub(crate) fn choose_move(
    dungeon: &Dungeon,
    state: &DungeonState,
    style: PlayStyle,
) -> Option<PartInput<'static, Tick>> {
    Some(match &state.phase {
        Phase::Fighting(fight) if style == PlayStyle::Reckless => {
            PartInput::Own(clicking(target(fight).map(|foe| fight.bodies[foe].pos), CLICK_MS))
        }
        Phase::Fighting(fight) => {
            let skill = if style == PlayStyle::Human { &Skill::HUMAN } else { &Skill::EXPERT };
            PartInput::Own(fight_well(dungeon, fight, skill, state.run.layout_seed))
        }
        Phase::Choosing(offers) => {
            let worth = |option: &usize| worth(dungeon, state, &dungeon.upgrades[offers[*option] as usize]);
            PartInput::Choose((0..offers.len()).max_by(|one, other| worth(one).total_cmp(&worth(other))).unwrap_or(0))
        }
        _ => return None,
    })
}

/// A tick of pressing things at random.
pub(crate) fn random_tick(fight: &Fight, chance: &mut dyn Chance) -> Tick {
    let mut tick = Tick::of((1 + chance.below(600)).into());
    let mut anywhere = || {
        Point(
            chance.below(fight.terrain.size.0 as u32 + 1).into(),
            chance.below(fight.terrain.size.1 as u32 + 1).into(),
        )
    };
    let (place, other) = (anywhere(), anywhere());
    match chance.below(4) {
        0 => tick.click = Some(place),
        1 => tick.click = Some(fight.bodies[chance.below(fight.bodies.len() as u32) as usize].pos),
        2 => tick.walk = place - other,
        _ => {}
    }
    (tick.attack, tick.dash) = (chance.below(2) == 0, chance.below(4) == 0);
    tick
}

/// Roughly, the share by which an upgrade makes the hero stronger.
fn worth(dungeon: &Dungeon, state: &DungeonState, upgrade: &Upgrade) -> f64 {
    let hero_stats = dungeon.hero_stats(&state.run);
    let (stats, change) = (hero_stats.stats, upgrade.stats);
    let healed = upgrade.heal.min(state.run.hp.map_or(0.0, |left| stats.hp - left));
    change.atk / stats.atk.max(1.0) - change.agl / stats.agl
        + (change.hp + healed / 2.0 + upgrade.leech * 10.0) / stats.hp
        + (change.spd / stats.spd.max(0.01) + upgrade.rng / hero_stats.weapon_stats.rng.max(1.0)) / 2.0
        + (upgrade.arc + upgrade.knockback + change.dash) / 500.0
}

fn clicking(click: Option<Point>, ms: f64) -> Tick {
    let mut tick = Tick::of(ms);
    tick.click = click;
    tick
}

/// From edge to edge.
fn gap(fight: &Fight, from: Point, foe: usize) -> f64 {
    from.distance(fight.bodies[foe].pos) - fight.bodies[foe].rad - fight.bodies[HERO].rad
}

/// The nearest enemy in sight. With none in sight it keeps to the one that it set out for, or it could dither for ever.
fn target(fight: &Fight) -> Option<usize> {
    let hero = fight.bodies[HERO].pos;
    let rank = |foe: &usize| {
        let is_seen = fight.terrain.sees(hero, fight.bodies[*foe].pos) && gap(fight, hero, *foe) < 600.0;
        (
            !is_seen,
            !is_seen && fight.controls.order != Order::Fight(*foe as u32),
            gap(fight, hero, *foe).max(0.0).to_bits(),
        )
    };
    (1..fight.bodies.len()).filter(|foe| fight.bodies[*foe].is_alive()).min_by_key(rank)
}

/// The nearest pickup that is worth a walk.
fn nearest_pickup(dungeon: &Dungeon, fight: &Fight) -> Option<Point> {
    let hero = &fight.bodies[HERO];
    let wanted = fight.loot.iter().filter(|loot| {
        let pickup = &dungeon.pickups[loot.kind as usize];
        loot.taken.is_none() && (!pickup.only_heals() || fight.hero.stats.hp - hero.hp >= pickup.heal / 2.0)
    });
    let is_sought =
        |pos: Point| matches!(fight.controls.order, Order::Walk { to, .. } if to.is_within(hero.rad * 2.0, pos));
    wanted.map(|loot| loot.pos).min_by_key(|pos| (!is_sought(*pos), pos.distance(hero.pos).to_bits()))
}

/// Two minutes into a level, it charges for three seconds in each thirty. Else shooters could hold it at a door for
/// ever.
fn is_impatient(fight: &Fight) -> bool {
    let seconds = (f64::from(fight.now) * TICK / 1000.0) as u32;
    seconds >= 120 && seconds % 30 < 3
}

fn fight_well(dungeon: &Dungeon, fight: &Fight, skill: &Skill, seed: u32) -> Tick {
    let [walk_luck, aim_luck, dash_luck] = luck(seed, fight.now, HERO);
    let (hero, hero_stats) = (&fight.bodies[HERO], &fight.hero);
    let dangers = if is_impatient(fight) { Vec::new() } else { Danger::noticed(dungeon, fight, skill, seed) };
    let foe = target(fight);
    let distance = foe.map_or(f64::INFINITY, |foe| gap(fight, hero.pos, foe));
    let is_seen = foe.is_some_and(|foe| fight.terrain.sees(hero.pos, fight.bodies[foe].pos));
    let is_close = is_seen && distance < hero_stats.weapon_stats.rng + 60.0;
    let is_open = foe.is_some_and(|foe| fight.terrain.is_clear(hero.pos, fight.bodies[foe].pos, hero.rad));
    if dangers.is_empty() && !(is_close && is_open) {
        let pickup = nearest_pickup(dungeon, fight).filter(|_| !is_seen || distance > 250.0);
        let ms = if is_seen && distance < 400.0 { skill.wary_ms } else { CALM_MS };
        return clicking(pickup.or(foe.map(|foe| fight.bodies[foe].pos)), ms);
    }
    let near: Vec<usize> = (1..fight.bodies.len())
        .filter(|other| fight.bodies[*other].is_alive() && gap(fight, hero.pos, *other) < 150.0)
        .collect();
    let ms = if dangers.is_empty() { skill.wary_ms } else { skill.alarmed_ms };
    let cost = |path: &Path| {
        let pos = path.at(ms.max(path.safe_until));
        // While it cools down it hangs back, at the edge of its reach.
        let is_ready = f64::from(hero.ready.saturating_sub(fight.now)) * TICK <= 1.5 * ms;
        let wanted = hero_stats.weapon_stats.rng * if is_ready { 0.6 } else { 0.95 };
        let straying = foe.map_or(0.0, |foe| (gap(fight, pos, foe) - wanted).abs());
        let crowding: f64 = near
            .iter()
            .map(|other| (hero_stats.weapon_stats.rng.min(50.0) * 0.6 - gap(fight, pos, *other)).max(0.0))
            .sum();
        let harm: f64 = dangers
            .iter()
            .filter_map(|danger| Some(danger.harm * (2.0 - danger.strikes(path)? / 1000.0).max(1.0)))
            .sum();
        harm / hero_stats.stats.hp * 1e4 + straying + crowding * 1.5
    };
    let best = |paths: &mut dyn Iterator<Item = Path>| {
        paths.map(|path| (cost(&path), path)).min_by(|one, other| one.0.total_cmp(&other.0))
    };
    let ways = || (0..skill.ways).map(|way| Point(1.0, 0.0).turned(f64::from(way) * 360.0 / f64::from(skill.ways)));
    let lengths: &[f64] = if dangers.is_empty() { &[skill.wary_ms] } else { &[skill.wary_ms, 250.0, 600.0] };
    let walks = ways().flat_map(|way| Path::walks(fight, way, lengths));
    let (walk_cost, mut path) =
        best(&mut [Path::standing(fight)].into_iter().chain(walks)).unwrap_or((0.0, Path::standing(fight)));
    let mut tick = Tick::of(ms);
    let dash_ms = f64::from(DASH_TICKS) * TICK;
    let is_dash_in_mind = fight.can_dash() && dash_luck < skill.dashes;
    if is_dash_in_mind && dangers.iter().any(|danger| danger.strikes(&path).is_some_and(|time| time < dash_ms)) {
        let dash = best(&mut ways().map(|way| Path::dash(fight, way, dash_ms))).filter(|(cost, _)| *cost < walk_cost);
        (tick.dash, path) = (dash.is_some(), dash.map_or(path, |(_, dash)| dash));
    }
    let off = |way: Point, most: f64, luck: f64| (most > 0.0).then(|| way.turned(most * (2.0 * luck - 1.0)));
    tick.walk = off(path.way, skill.walk_error, walk_luck).unwrap_or(path.way);
    tick.aim = foe.filter(|foe| fight.reaches(HERO, hero_stats.weapon_stats.rng, *foe)).map(|foe| {
        let at = fight.bodies[foe].pos;
        off(at - hero.pos, skill.aim_error, aim_luck).map_or(at, |way| hero.pos + way)
    });
    tick.attack = tick.aim.is_some();
    // Standing still would leave an old click's order in force.
    if path.way == Point::ZERO && fight.controls.order != Order::Stand {
        tick.walk = hero.facing * 0.01;
    }
    tick
}
