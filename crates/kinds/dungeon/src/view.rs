//! What is shown of a run.

use talefold_core::{Choice, PartPrompt};
use talefold_messages::{Message, message};

use crate::fight::{DASH_COOLS, Fight, Order, SHOT_RAD, Shot};
use crate::geometry::Point;
use crate::layout::PICKUP_RAD;
use crate::program::{Dungeon, TICK, Weapon};
use crate::protocol::{
    Arena, DungeonPrompt, FightSnapshot, Fighter, Figure, Look, Sprite, Stage, TICK_MS, Thing, Warning,
};
use crate::run::{DungeonState, Phase};

pub(crate) fn prompt(dungeon: &Dungeon, state: &DungeonState) -> PartPrompt<Box<DungeonPrompt>> {
    let Some(fight) = state.fight() else {
        let mut options: Vec<Choice> =
            offers(dungeon, state).iter().map(|look| option(&dungeon.looks[*look as usize])).collect();
        options.extend(options.is_empty().then(|| message!(dungeon_option_next_level).into()));
        return PartPrompt::Choice(options, Vec::new());
    };
    let mut fighters = fight.bodies.iter().enumerate().map(|(who, body)| {
        let mut fighter = Fighter::default();
        (fighter.id, fighter.pos) = (dungeon.creatures[body.kind as usize].id.clone(), body.pos);
        (fighter.hp, fighter.rad) = (body.hp.max(0.0), body.rad);
        fighter.windup = body.winding_up().map(|swing| fight.ticks_to_blow(dungeon, who, swing.began) * TICK_MS);
        fighter
    });
    let thing = |id: &std::sync::Arc<str>, pos| {
        let mut thing = Thing::default();
        (thing.id, thing.pos) = (id.clone(), pos);
        thing
    };
    let mut shown = Box::<DungeonPrompt>::default();
    (shown.level, shown.seed) = (state.run.level + 1, state.run.seed);
    shown.time = u64::from(fight.now) * u64::from(TICK_MS);
    (shown.size, shown.map) = (fight.terrain.size, fight.terrain.rows.clone());
    shown.tile = fight.terrain.tiles.as_ref().map(|tiles| tiles.side as u32);
    (shown.hero, shown.enemies) = (fighters.next().unwrap_or_default(), fighters.collect());
    shown.shots = fight.shots.iter().map(|shot| thing(&weapon_of(dungeon, fight, shot).id, shot.pos)).collect();
    let lying = fight.loot.iter().filter(|loot| loot.taken.is_none());
    shown.pickups = lying.map(|loot| thing(&dungeon.pickups[loot.kind as usize].id, loot.pos)).collect();
    PartPrompt::Own(shown)
}

/// The option that takes an upgrade.
fn option(Look { name, effect, effect_ref, .. }: &Look) -> Choice {
    let Some(message_ref) = effect_ref.clone() else { return Choice::new(name.to_string(), false) };
    message!(dungeon_option_upgrade, name, effect = Message { text: effect.clone(), message_ref }).into()
}

fn weapon_of<'a>(dungeon: &'a Dungeon, fight: &Fight, shot: &Shot) -> &'a Weapon {
    &dungeon.weapons[fight.weapon_stats_in(dungeon, shot.by as usize, shot.slot).weapon as usize]
}

fn looks_of(dungeon: &Dungeon, upgrades: &[u32]) -> Vec<u32> {
    upgrades.iter().map(|upgrade| dungeon.upgrades[*upgrade as usize].look).collect()
}

fn offers(dungeon: &Dungeon, state: &DungeonState) -> Vec<u32> {
    if let Phase::Choosing(offers) = &state.phase { looks_of(dungeon, offers) } else { Vec::new() }
}

pub(crate) fn arena(dungeon: &Dungeon, state: &DungeonState) -> Arena {
    let (run, level, terrain) = (&state.run, dungeon.level(&state.run), state.fight().map(|fight| &fight.terrain));
    Arena {
        stage: match &state.phase {
            Phase::Fighting(fight) if fight.has_begun => Stage::Fighting,
            Phase::Entering | Phase::Fighting(_) => Stage::Ready,
            Phase::Leaving | Phase::Choosing(_) => Stage::Cleared,
            Phase::Won => Stage::Won,
            Phase::Lost => Stage::Lost,
        },
        level: run.level + 1,
        levels: dungeon.levels.len() as u32,
        name: match level.is_nameless {
            true => message!(dungeon_nameless_level, level = run.level + 1).text.into(),
            false => level.name.clone(),
        },
        is_nameless: level.is_nameless,
        color: level.color.clone(),
        tileset: level.tileset.clone(),
        difficulty: run.difficulty,
        seed: run.seed,
        size: terrain.map_or(Point::ZERO, |terrain| terrain.size),
        tile: terrain.and_then(|terrain| terrain.tiles.as_ref()).map_or(0.0, |tiles| tiles.side),
        map: terrain.map(|terrain| terrain.rows.clone()).unwrap_or_default(),
        hit_stop: dungeon.hit_stop,
        looks: dungeon.looks.clone(),
        offers: offers(dungeon, state),
        taken: looks_of(dungeon, &run.upgrades),
        kills: run.kills,
        time: run.ticks * u64::from(TICK_MS),
        health: run.hp.map(|left| (left, dungeon.hero_stats(run).stats.hp)),
    }
}

/// Overwrites `snapshot` with the fight as it stands.
pub(crate) fn fill_snapshot(dungeon: &Dungeon, fight: &Fight, snapshot: &mut FightSnapshot) {
    let age = |then: u32| f64::from(fight.now.saturating_sub(then)) * TICK;
    let FightSnapshot { time, figures, warnings, shots, pickups, log, seen, dash, target } = snapshot;
    *time = age(0);
    figures.clear();
    warnings.clear();
    for (who, body) in fight.bodies.iter().enumerate() {
        let weapon_stats = fight.weapon_stats(dungeon, who);
        let windup = f64::from(weapon_stats.windup.max(1)) * TICK;
        figures.push(Figure {
            sprite: Sprite { look: body.kind, pos: body.pos, was: body.was, rad: body.rad },
            facing: body.facing,
            hp: body.hp,
            most_hp: fight.stats(dungeon, who).hp,
            weapon: dungeon.weapons[weapon_stats.weapon as usize].look,
            style: weapon_stats.style(),
            reach: body.rad + weapon_stats.rng,
            arc: weapon_stats.arc,
            windup,
            swung: body.swing.map(|swing| age(swing.began)),
            wounded: body.wounded.map(age),
            dying: body.dying.map(age),
            is_dashing: body.is_dashing(),
        });
        if let Some(swing) = body.winding_up().filter(|_| who > 0) {
            let progress = (age(swing.began) / windup).min(1.0);
            warnings.extend(fight.areas(dungeon, who).map(|area| Warning { figure: who as u32, area, progress }));
        }
    }
    shots.clear();
    shots.extend(fight.shots.iter().map(|shot| Sprite {
        look: weapon_of(dungeon, fight, shot).look,
        pos: shot.pos,
        was: shot.was,
        rad: SHOT_RAD,
    }));
    pickups.clear();
    pickups.extend(fight.loot.iter().map(|loot| {
        let look = dungeon.pickups[loot.kind as usize].look;
        (Sprite { look, pos: loot.pos, was: loot.was, rad: PICKUP_RAD }, loot.taken.map(age))
    }));
    log.clear();
    log.extend(fight.log.iter().map(|(who, damage)| (fight.bodies[*who as usize].kind, *damage)));
    seen.clone_from(&fight.seen);
    let cooling = f64::from(fight.controls.dash_ready.saturating_sub(fight.now)) / f64::from(DASH_COOLS);
    *dash = (fight.hero.stats.dash > 0.0).then_some((1.0 - cooling).max(0.0));
    *target = if let Order::Fight(foe) = fight.controls.order { Some(foe) } else { None };
}
