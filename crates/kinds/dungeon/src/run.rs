//! A run through the levels: what the hero carries from one to the next, the choices between them, and the hooks.

use std::hash::{Hash, Hasher};

use talefold_core::decimal::as_shown;
use talefold_core::{Chance, Event, Fault, Stop, Turn, Value};
use talefold_lang::{Env, NoCounters, StatementList};
use talefold_messages::message;

use crate::Tick;
use crate::fight::{Body, Fight, FightResult, HERO, HeroStats, Loot, TickContext};
use crate::geometry::Point;
use crate::layout::{Layout, LayoutError};
use crate::program::{Dungeon, LONGEST, Level, Stat};
use crate::progress::{Hook, Run};
use crate::protocol::Style;

/// Short enough to tell a friend.
const SEEDS: u32 = 999_999;
const OFFERS: usize = 3;
/// Layouts tried before falling back on the one that is known to work.
const LAYOUT_TRIES: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct DungeonState {
    pub(crate) run: Run,
    pub(crate) phase: Phase,
}

// Sound because a game never holds a NaN.
impl Eq for DungeonState {}

impl Hash for DungeonState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.run.seed, self.run.level, &self.run.upgrades, self.run.ticks).hash(hasher);
        self.fight().map(|fight| (fight.now, &fight.rng, (fight.bodies[HERO].pos.0 + 0.0).to_bits())).hash(hasher);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
    /// The level is yet to be laid out.
    Entering,
    Fighting(Box<Fight>),
    /// The level's hook is running.
    Leaving,
    /// Among these upgrades. With none, there is only the way on.
    Choosing(Vec<u32>),
    Won,
    Lost,
}

impl DungeonState {
    pub(crate) fn fight(&self) -> Option<&Fight> {
        if let Phase::Fighting(fight) = &self.phase { Some(fight) } else { None }
    }
}

fn show(turn: &mut Turn, event: impl FnOnce() -> Event) {
    if turn.sink.is_watched() {
        turn.sink.emit(event());
    }
}

impl Dungeon {
    pub(crate) fn level(&self, run: &Run) -> &Level {
        &self.levels[run.level as usize]
    }

    pub(crate) fn start_on(&self, level: u32, turn: &mut Turn) -> (DungeonState, Stop) {
        let seed = match turn.vars[self.seed.index()] {
            Value::Number(seed) if seed != 0.0 => seed.abs() as u32,
            _ => turn.chance.below(SEEDS) + 1,
        };
        let mut state = DungeonState { run: Run { seed, level, ..Run::default() }, phase: Phase::Entering };
        let stop = self.run_on(&mut state, turn).unwrap_or_else(Stop::Fault);
        (state, stop)
    }

    pub(crate) fn hero_stats(&self, run: &Run) -> HeroStats {
        let hero = &self.creatures[HERO];
        let weapon_stats = run.weapon.map_or(hero.weapon_stats[0], |weapon| self.weapons[weapon as usize].weapon_stats);
        let mut hero_stats =
            HeroStats { stats: hero.stats, weapon_stats, leech: 0.0, enemies: self.scalings[run.difficulty as usize] };
        run.computed_stats.iter().for_each(|(stat, value)| *hero_stats.stats.of(*stat) = *value);
        hero_stats.stats.atk += run.atk;
        for upgrade in run.upgrades.iter().map(|upgrade| &self.upgrades[*upgrade as usize]) {
            let mut changes = upgrade.stats;
            for stat in Stat::OF_HERO {
                let (value, least) = (hero_stats.stats.of(stat), if stat.may_be_zero() { 0.0 } else { 1.0 });
                *value = (*value + *changes.of(stat)).clamp(value.min(least), stat.most());
            }
            let weapon_stats = &mut hero_stats.weapon_stats;
            weapon_stats.rng = (weapon_stats.rng + upgrade.rng).clamp(0.0, LONGEST);
            weapon_stats.knockback = (weapon_stats.knockback + upgrade.knockback).clamp(0.0, LONGEST);
            if weapon_stats.style() != Style::Charge {
                weapon_stats.arc = (weapon_stats.arc + upgrade.arc).clamp(0.0, 360.0);
            }
            hero_stats.leech += upgrade.leech;
        }
        hero_stats
    }

    /// Works out the hero's expressions. In a fight, its health and its size stay as they were.
    fn compute_stats(&self, run: &mut Run, is_fighting: bool, turn: &mut Turn) -> Result<(), Fault> {
        let is_fixed = |stat: Stat| is_fighting && matches!(stat, Stat::Hp | Stat::Rad);
        run.computed_stats.retain(|(stat, _)| is_fixed(*stat));
        for &(stat, formula, span) in self.formulas.iter().filter(|(stat, ..)| !is_fixed(*stat)) {
            let value = self.code.number(formula, &mut Env::of(turn, &NoCounters))?;
            if !stat.allows(as_shown(value)) {
                let message = message!(dungeon_bad_stat, stat = stat.key(), value = as_shown(value));
                return Err(Fault::new(span, message, message!(dungeon_bad_stat_hint)));
            }
            run.computed_stats.push((stat, value.clamp(0.0, stat.most())));
        }
        Ok(())
    }

    /// The fight at its start, from the first of the seeds that lays out.
    pub(crate) fn new_fight(&self, run: &mut Run, seeds: impl Iterator<Item = u32>) -> Result<Box<Fight>, LayoutError> {
        let (level, stats) = (self.level(run), self.hero_stats(run).stats);
        let mut attempt = |seed| {
            run.layout_seed = seed;
            self.lay_out(level, stats.rad, seed)
        };
        let found = seeds.map(&mut attempt).find(Result::is_ok);
        let Layout { site, bodies, pickups } = found.unwrap_or_else(|| attempt(level.fallback_seed))?;
        let health = level.roster().map(|kind| self.creatures[kind as usize].stats.hp);
        let health = [run.hp.map_or(stats.hp, |left| left.min(stats.hp))].into_iter().chain(health);
        let body = |(pos, hp)| Body { pos, was: pos, goal: pos, facing: Point(-1.0, 0.0), hp, ..Body::default() };
        let mut fight = Fight::new(self, run, site.terrain, bodies.into_iter().zip(health).map(body).collect(), 0);
        fight.loot.extend(pickups.into_iter().map(|(kind, pos)| Loot { kind, pos, was: pos, taken: None }));
        Ok(Box::new(fight))
    }

    fn enter(&self, run: &mut Run, turn: &mut Turn) -> Result<Phase, Fault> {
        turn.visit(run.level, None);
        run.difficulty = self.difficulty_in(turn.vars)?;
        self.compute_stats(run, false, turn)?;
        let (level, mut rng) = (self.level(run), run.rng(0));
        let fight = self.new_fight(run, (0..LAYOUT_TRIES).map(|_| rng.below(u32::MAX)));
        let fight = fight.map_err(|error| error.fault)?;
        // Laying out is work too, or a story could loop through dungeons for hours.
        turn.fuel -= (fight.bodies.len() + fight.seen.len()) as i64;
        level.music.iter().for_each(|src| show(turn, || Event::music(Some(src.clone()))));
        level.text.iter().for_each(|text| show(turn, || Event::text(text.clone(), false)));
        Ok(Phase::Fighting(fight))
    }

    fn leave(&self, run: &Run, turn: &mut Turn) -> Phase {
        if run.level as usize + 1 == self.levels.len() {
            self.ending.iter().for_each(|text| show(turn, || Event::text(text.clone(), false)));
            return Phase::Won;
        }
        show(turn, || Event::notice(message!(dungeon_cleared_notice)));
        let is_left = |upgrade: &u32| {
            run.upgrades.iter().filter(|taken| *taken == upgrade).count()
                < self.upgrades[*upgrade as usize].limit as usize
        };
        let (mut offers, mut rng) = ((0..self.upgrades.len() as u32).filter(is_left).collect::<Vec<_>>(), run.rng(1));
        while offers.len() > OFFERS {
            offers.remove(rng.below(offers.len() as u32) as usize);
        }
        Phase::Choosing(offers)
    }

    /// Takes an option between levels.
    pub(crate) fn take_upgrade(&self, DungeonState { run, phase }: &mut DungeonState, option: usize) {
        if let Phase::Choosing(offers) = std::mem::replace(phase, Phase::Entering)
            && let Some(&taken) = offers.get(option)
        {
            let upgrade = &self.upgrades[taken as usize];
            run.upgrades.push(taken);
            run.weapon = upgrade.weapon.or(run.weapon);
            run.hp = run.hp.map(|left| left + upgrade.stats.hp.max(0.0) + upgrade.heal);
        }
        run.level += 1;
    }

    pub(crate) fn statements(&self, run: &Run, hook: Hook) -> &StatementList {
        match hook {
            Hook::Kill(creature) => &self.creatures[creature as usize].on_kill,
            Hook::Pickup(pickup) => &self.pickups[pickup as usize].on_pickup,
            Hook::Clear => &self.level(run).on_clear,
        }
    }

    /// Runs the hooks that are waiting, and says if one stops the dungeon.
    fn run_hooks(
        &self,
        DungeonState { run, phase }: &mut DungeonState,
        turn: &mut Turn,
    ) -> Result<Option<Stop>, Fault> {
        if run.hooks.is_empty() {
            return Ok(None);
        }
        while let Some(&(hook, done)) = run.hooks.first() {
            let (statements, place) = (self.statements(run, hook), &self.level(run).name);
            if done as usize >= statements.len() {
                run.hooks.remove(0);
                continue;
            }
            match self.code.run_next(statements, &mut run.hooks[0].1, place, turn)? {
                Some(Stop::End(outcome)) => {
                    run.hooks.clear();
                    *phase = if &*outcome == "lost" { Phase::Lost } else { Phase::Won };
                    return Ok(Some(Stop::End(outcome)));
                }
                Some(stop) => return Ok(Some(stop)),
                None => {}
            }
        }
        if let Phase::Fighting(fight) = phase {
            self.compute_stats(run, true, turn)?;
            fight.hero = self.hero_stats(run);
        }
        Ok(None)
    }

    /// Runs on until an input is needed.
    pub(crate) fn run_on(&self, state: &mut DungeonState, turn: &mut Turn) -> Result<Stop, Fault> {
        loop {
            if let Some(stop) = self.run_hooks(state, turn)? {
                return Ok(stop);
            }
            state.phase = match state.phase {
                Phase::Entering => self.enter(&mut state.run, turn)?,
                Phase::Leaving => self.leave(&state.run, turn),
                Phase::Fighting(_) | Phase::Choosing(_) => return Ok(Stop::Halt),
                Phase::Won => return Ok(Stop::End("won".into())),
                Phase::Lost => return Ok(Stop::End("lost".into())),
            };
        }
    }

    pub(crate) fn pass_time(&self, state: &mut DungeonState, input: &Tick, turn: &mut Turn) -> Result<Stop, Fault> {
        if let (Some(difficulty), Phase::Fighting(fight)) = (input.difficulty, &mut state.phase) {
            turn.vars[self.difficulty.0.index()] = difficulty.name().into();
            state.run.difficulty = difficulty;
            fight.hero = self.hero_stats(&state.run);
        }
        let due = if let Phase::Fighting(fight) = &mut state.phase { fight.receive(self, input) } else { 0 };
        for _ in 0..due {
            let DungeonState { run, phase: Phase::Fighting(fight) } = state else { break };
            if let Some(result) = fight.tick(&mut TickContext { dungeon: self, run }, input) {
                run.ticks += u64::from(fight.now);
                // A tie is a win, and the hero must be able to go on from it.
                let left = fight.bodies[HERO].hp;
                run.hp = self.carry_hp.then_some(if left > 0.0 { left } else { 1.0 });
                state.phase = match result {
                    FightResult::Cleared => {
                        run.hooks.push((Hook::Clear, 0));
                        Phase::Leaving
                    }
                    FightResult::Fallen => Phase::Lost,
                };
            }
            if let Some(stop) = self.run_hooks(state, turn)? {
                return Ok(stop);
            }
        }
        self.run_on(state, turn)
    }
}
