//! Saves a run by the ids of its pieces.
//!
//! A fight is saved whole but for its walls, which are made again from their seed. It outlives changes to stats and
//! looks. If an edit changes the level's shape, its place is gone, and the engine goes back to the level's start.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use talefold_compiler::identity::RestoreFailure::{self, Damaged, PlaceIsGone};
use talefold_compiler::identity::{Class, PLAY, RestoreContext, SaveContext};
use talefold_core::Rng;
use talefold_core::json::{Json, hex, to_json};

use crate::Difficulty;
use crate::fight::{Body, Controls, Fight, Loot, Order, Shot};
use crate::geometry::Point;
use crate::identity::{ENEMY, LEVEL, PICKUP, UPGRADE, WEAPON};
use crate::program::{Dungeon, FASTEST, LONGEST, STRONGEST, TICK};
use crate::progress::{Hook, Run};
use crate::run::{DungeonState, Phase};

#[derive(Serialize, Deserialize)]
struct SavedRun<'a> {
    seed: u32,
    level: &'a str,
    /// Only version 1 has this: how many earlier levels have the same name.
    #[serde(skip_serializing)]
    namesakes: Option<usize>,
    #[serde(with = "hex")]
    shape: u64,
    #[serde(rename = "plan")]
    layout_seed: u32,
    stats: BTreeMap<&'a str, f64>,
    upgrades: Vec<&'a str>,
    atk: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    weapon: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hp: Option<f64>,
    #[serde(default, skip_serializing_if = "Difficulty::is_normal")]
    difficulty: Difficulty,
    kills: u32,
    ticks: u64,
    hooks: Vec<SavedHook<'a>>,
    phase: SavedPhase,
    /// Each of these two is there in the phase of its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    fighting: Option<SavedFight>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choosing: Option<Vec<&'a str>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedPhase {
    Entering,
    /// A fight that has had no input, and so can be laid out again.
    Ready,
    Fighting,
    Leaving,
    Choosing,
    Won,
    Lost,
}

/// It has one of `kill`, `pickup` and `clear`, with the id of what the hook belongs to.
#[derive(Default, Serialize, Deserialize)]
struct SavedHook<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    kill: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pickup: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clear: Option<&'a str>,
    /// The `play` that it waits at.
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<&'a str>,
    /// How many of its statements have run.
    done: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedFight {
    now: u32,
    carried: u32,
    #[serde(with = "hex")]
    rng: u64,
    bodies: Vec<Body>,
    #[serde(rename = "will")]
    controls: Controls,
    shots: Vec<Shot>,
    loot: Vec<(String, Loot)>,
    log: Vec<(u32, f64)>,
    seen: String,
}

pub(crate) fn save(dungeon: &Dungeon, DungeonState { run, phase }: &DungeonState, pieces: &mut SaveContext) -> Json {
    let (level, level_id) = (dungeon.level(run), pieces.id(LEVEL, run.level.into()));
    let upgrades = |all: &[u32]| all.iter().map(|upgrade| &*dungeon.upgrades[*upgrade as usize].id).collect();
    let hook = |&(hook, done): &(Hook, u32)| {
        let last = done.checked_sub(1).map(|last| pieces.id(PLAY, hook.first_statement(run.level) + u64::from(last)));
        // One that has faulted has stopped at no `play`, and will not go on.
        let saved = SavedHook { play: last.filter(|id| !id.is_empty()), done, ..SavedHook::default() };
        match hook {
            Hook::Kill(creature) => SavedHook { kill: Some(&dungeon.creatures[creature as usize].id), ..saved },
            Hook::Pickup(pickup) => SavedHook { pickup: Some(&dungeon.pickups[pickup as usize].id), ..saved },
            Hook::Clear => SavedHook { clear: Some(level_id), ..saved },
        }
    };
    let (phase, fighting, choosing) = match phase {
        Phase::Entering => (SavedPhase::Entering, None, None),
        Phase::Fighting(fight) if !fight.has_begun => (SavedPhase::Ready, None, None),
        Phase::Fighting(fight) => (SavedPhase::Fighting, Some(save_fight(dungeon, fight)), None),
        Phase::Leaving => (SavedPhase::Leaving, None, None),
        Phase::Choosing(offers) => (SavedPhase::Choosing, None, Some(upgrades(offers))),
        Phase::Won => (SavedPhase::Won, None, None),
        Phase::Lost => (SavedPhase::Lost, None, None),
    };
    to_json(SavedRun {
        seed: run.seed,
        level: level_id,
        namesakes: None,
        shape: level.shape,
        layout_seed: run.layout_seed,
        stats: run.computed_stats.iter().map(|(stat, value)| (stat.key(), *value)).collect(),
        upgrades: upgrades(&run.upgrades),
        atk: run.atk,
        weapon: run.weapon.map(|weapon| &*dungeon.weapons[weapon as usize].id),
        hp: run.hp,
        difficulty: run.difficulty,
        kills: run.kills,
        ticks: run.ticks,
        hooks: run.hooks.iter().map(hook).collect(),
        phase,
        fighting,
        choosing,
    })
}

fn save_fight(dungeon: &Dungeon, fight: &Fight) -> SavedFight {
    SavedFight {
        now: fight.now,
        carried: fight.carried,
        rng: fight.rng.state(),
        bodies: fight.bodies.clone(),
        controls: fight.controls,
        shots: fight.shots.clone(),
        loot: fight.loot.iter().map(|loot| (dungeon.pickups[loot.kind as usize].id.to_string(), *loot)).collect(),
        log: fight.log.clone(),
        seen: fight.seen.iter().map(|byte| format!("{byte:02x}")).collect(),
    }
}

fn held(class: Class, id: &str, pieces: &mut RestoreContext) -> Option<u32> {
    pieces.held(class, id).map(|index| index as u32)
}

/// Leaves out any that an edit has removed.
fn upgrades(ids: &[&str], pieces: &mut RestoreContext) -> Vec<u32> {
    ids.iter().filter_map(|id| held(UPGRADE, id, pieces)).collect()
}

/// Version 1 has a level's name, and how many earlier levels have the same. One that has only been renamed is known by
/// its shape, and so is one with no name.
fn level_in_version_1(dungeon: &Dungeon, saved: &SavedRun, pieces: &RestoreContext) -> Option<u64> {
    let (name, namesakes, shape) = (saved.level, saved.namesakes?, saved.shape);
    let levels = || (0..).zip(&dungeon.levels);
    let named = levels().filter(|(_, level)| *level.name == *name).nth(namesakes);
    let by_shape = || levels().find(|(_, level)| level.shape == shape).map(|(index, _)| index);
    match named {
        Some((index, level)) if level.shape != shape && level.is_nameless => by_shape().or(Some(index)),
        _ => named.map(|(index, _)| index).or_else(|| pieces.find(LEVEL, name)).or_else(by_shape),
    }
}

/// `None` if it had not begun, and what it belonged to is gone.
fn restore_hook(
    saved: &SavedHook,
    level: u32,
    pieces: &mut RestoreContext,
) -> Result<Option<(Hook, u32)>, RestoreFailure> {
    let done = saved.done;
    let hook = match (saved.kill, saved.pickup) {
        (Some(enemy), _) => held(ENEMY, enemy, pieces).map(Hook::Kill),
        (_, Some(pickup)) => held(PICKUP, pickup, pieces).map(Hook::Pickup),
        _ => Some(Hook::Clear),
    };
    if done == 0 {
        return Ok(hook.zip(Some(0)));
    }
    let hook = hook.ok_or(PlaceIsGone)?;
    let Some(play) = saved.play else {
        if pieces.version == 1 {
            pieces.assume(&[&to_json(saved).to_string()]);
        }
        return Ok(Some((hook, done)));
    };
    let position = pieces.place(PLAY, play)?.checked_sub(hook.first_statement(level));
    Ok(Some((hook, position.and_then(|at| u32::try_from(at + 1).ok()).ok_or(PlaceIsGone)?)))
}

pub(crate) fn restore(
    dungeon: &Dungeon,
    saved: &Json,
    pieces: &mut RestoreContext,
) -> Result<DungeonState, RestoreFailure> {
    let saved = SavedRun::deserialize(saved).or(Err(Damaged))?;
    let level = match saved.phase {
        _ if pieces.version == 1 => level_in_version_1(dungeon, &saved, pieces).ok_or(PlaceIsGone)?,
        SavedPhase::Won | SavedPhase::Lost => pieces.find(LEVEL, saved.level).ok_or(PlaceIsGone)?,
        _ => pieces.place(LEVEL, saved.level)?,
    } as u32;
    let mut run = restore_run(dungeon, &saved, level, pieces).ok_or(Damaged)?;
    for hook in &saved.hooks {
        run.hooks.extend(restore_hook(hook, level, pieces)?);
    }
    let is_last = level as usize + 1 == dungeon.levels.len();
    // A stat that has become an expression is worked out on entering.
    let has_all_stats = run.computed_stats.len() == dungeon.formulas.len();
    let phase = match saved.phase {
        SavedPhase::Entering => Phase::Entering,
        SavedPhase::Ready if !has_all_stats => Phase::Entering,
        SavedPhase::Ready => {
            let layout_seed = run.layout_seed;
            dungeon.new_fight(&mut run, [layout_seed].into_iter()).map_or(Phase::Entering, Phase::Fighting)
        }
        SavedPhase::Fighting if !has_all_stats || !dungeon.level(&run).has_shape(saved.shape) => {
            return Err(PlaceIsGone);
        }
        SavedPhase::Fighting => {
            // After an edit, a body may no longer fit where it stood.
            let failure = if pieces.is_edited { PlaceIsGone } else { Damaged };
            Phase::Fighting(restore_fight(dungeon, &run, saved.fighting.ok_or(Damaged)?, pieces).ok_or(failure)?)
        }
        SavedPhase::Leaving => Phase::Leaving,
        SavedPhase::Choosing if is_last => Phase::Leaving,
        SavedPhase::Choosing => Phase::Choosing(upgrades(&saved.choosing.ok_or(Damaged)?, pieces)),
        SavedPhase::Won => Phase::Won,
        SavedPhase::Lost => Phase::Lost,
    };
    Ok(DungeonState { run, phase })
}

/// `None` if it has a number that play could not have come to.
fn restore_run(dungeon: &Dungeon, saved: &SavedRun, level: u32, pieces: &mut RestoreContext) -> Option<Run> {
    let is_amount = |amount: f64| (0.0..=STRONGEST * 1e4).contains(&amount);
    let computed_stats =
        Vec::from_iter(dungeon.formulas.iter().filter_map(|(stat, ..)| Some((*stat, *saved.stats.get(stat.key())?))));
    let is_sound = computed_stats.iter().all(|(stat, value)| stat.allows(*value))
        && is_amount(saved.atk)
        && saved.hp.is_none_or(is_amount)
        && saved.ticks < 1 << 50;
    is_sound.then(|| Run {
        seed: saved.seed,
        level,
        layout_seed: saved.layout_seed,
        computed_stats,
        upgrades: upgrades(&saved.upgrades, pieces),
        atk: saved.atk,
        weapon: saved.weapon.and_then(|id| held(WEAPON, id, pieces)),
        hp: saved.hp.filter(|_| dungeon.carry_hp),
        difficulty: saved.difficulty,
        kills: saved.kills,
        ticks: saved.ticks,
        hooks: Vec::new(),
    })
}

fn restore_fight(dungeon: &Dungeon, run: &Run, saved: SavedFight, pieces: &mut RestoreContext) -> Option<Box<Fight>> {
    let level = dungeon.level(run);
    if saved.bodies.len() != level.roster().count() + 1 || !is_sound(&saved) {
        return None;
    }
    let site = dungeon.site(level, dungeon.hero_stats(run).stats.rad, &mut Rng::seeded(run.layout_seed.into())).ok()?;
    let mut fight = Box::new(Fight::new(dungeon, run, site.terrain, saved.bodies, saved.now));
    let seen = (0..fight.seen.len()).map(|byte| u8::from_str_radix(saved.seen.get(2 * byte..2 * byte + 2)?, 16).ok());
    let loot =
        saved.loot.into_iter().filter_map(|(id, loot)| held(PICKUP, &id, pieces).map(|kind| Loot { kind, ..loot }));
    (fight.seen, fight.loot) = (seen.collect::<Option<_>>()?, loot.collect());
    (fight.carried, fight.has_begun) = (saved.carried, true);
    fight.rng = Rng::from_state(saved.rng);
    (fight.controls, fight.shots, fight.log) = (saved.controls, saved.shots, saved.log);
    fight.bodies.iter().all(|body| fight.terrain.fits(body.pos, body.rad)).then_some(fight)
}

/// Whether every index names a body, and every number is one that play could have come to.
fn is_sound(SavedFight { bodies, controls, shots, loot, log, carried, .. }: &SavedFight) -> bool {
    let is_body = |who: u32| (who as usize) < bodies.len();
    let are_near = |points: &[Point]| points.iter().all(|point| point.is_within(1e3 * LONGEST, Point::ZERO));
    let is_unit = |way: Point| (way.length() - 1.0).abs() < 1e-6;
    let is_sound_body = |body: &Body| {
        are_near(&[body.was, body.goal, body.step, body.shove.map_or(Point::ZERO, |shove| shove.way)])
            && body.turned_back.is_none_or(|(pos, heading)| are_near(&[pos, heading]))
            && is_unit(body.facing)
            && (body.dying.is_none() || !body.is_alive())
            && body.swing.and_then(|swing| swing.target).is_none_or(is_body)
    };
    let is_sound_shot = |shot: &Shot| {
        is_body(shot.by) && is_unit(shot.aim) && are_near(&[shot.pos]) && (0.0..=FASTEST * TICK).contains(&shot.pace)
    };
    let is_sound_order = match controls.order {
        Order::Stand => true,
        Order::Walk { to, heading } => are_near(&[to]) && is_unit(heading),
        Order::Fight(foe) => is_body(foe),
    };
    is_sound_order
        && f64::from(*carried) < TICK * 1e6
        && controls.aim.is_none_or(|aim| aim.length().is_finite())
        && bodies.iter().all(is_sound_body)
        && shots.iter().all(is_sound_shot)
        && loot.iter().all(|(_, loot)| are_near(&[loot.pos]))
        && log.iter().all(|(who, _)| is_body(*who))
}
