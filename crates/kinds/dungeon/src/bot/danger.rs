//! What a player could see coming, and whether a way of moving would meet it. Times are milliseconds from now.

use super::skill::{Skill, luck};
use crate::fight::{Cause, Fight, HERO, SHOT_RAD};
use crate::geometry::{Area, Point, Spread};
use crate::program::{Dungeon, TICK};
use crate::protocol::Style;

/// How far ahead it thinks, and how much room it leaves.
const HORIZON: f64 = 1200.0;
const MARGIN: f64 = 3.0;

/// The hero going straight, as far as it means to or can.
#[derive(Clone, Copy)]
pub(super) struct Path {
    from: Point,
    rad: f64,
    pub(super) way: Point,
    speed: f64,
    length: f64,
    /// Nothing can hurt it until then.
    pub(super) safe_until: f64,
}

impl Path {
    pub(super) fn standing(fight: &Fight) -> Path {
        let hero = &fight.bodies[HERO];
        Path { from: hero.pos, rad: hero.rad, way: Point::ZERO, speed: 0.0, length: 0.0, safe_until: 0.0 }
    }

    fn going(fight: &Fight, way: Point, speed: f64, ms: f64) -> Path {
        const STRIDES: u32 = 12;
        let from = fight.bodies[HERO].pos;
        let lengths = (1..=STRIDES).map(|stride| speed * ms * f64::from(stride) / f64::from(STRIDES));
        let length = lengths.take_while(|length| fight.is_free(HERO, from + way * *length)).last().unwrap_or(0.0);
        Path { way, speed, length, ..Path::standing(fight) }
    }

    /// One for each of the times, which go up.
    pub(super) fn walks(fight: &Fight, way: Point, times: &[f64]) -> impl Iterator<Item = Path> {
        let longest = Path::going(fight, way, fight.hero.stats.spd, times.last().copied().unwrap_or(0.0));
        times.iter().map(move |ms| Path { length: longest.length.min(longest.speed * ms), ..longest })
    }

    pub(super) fn dash(fight: &Fight, way: Point, ms: f64) -> Path {
        Path { safe_until: ms, ..Path::going(fight, way, fight.hero.stats.dash / ms, ms) }
    }

    pub(super) fn at(&self, time: f64) -> Point {
        self.from + self.way * (self.speed * time).min(self.length)
    }
}

/// A blow that falls on all of its area at once, or with a speed runs along it.
pub(super) struct Danger {
    by: usize,
    area: Area,
    time: f64,
    speed: Option<f64>,
    pub(super) harm: f64,
}

impl Danger {
    pub(super) fn noticed(dungeon: &Dungeon, fight: &Fight, skill: &Skill, seed: u32) -> Vec<Danger> {
        let is_noticed = |who: usize, began: u32| {
            let ([delay, attention], (least, most)) = (luck(seed, began, who), skill.reaction);
            let passed = f64::from(fight.now.saturating_sub(began)) * TICK;
            attention >= skill.overlooks && passed >= least + delay * (most - least)
        };
        let mut dangers = Vec::new();
        for (who, body) in fight.bodies.iter().enumerate().skip(1) {
            let Some(swing) = body.swing.filter(|swing| is_noticed(who, swing.began)) else { continue };
            let (weapon_stats, stats) = (fight.weapon_stats(dungeon, who), fight.stats(dungeon, who));
            let speed = Some(weapon_stats.shot.max(weapon_stats.charge)).filter(|speed| *speed > 0.0);
            if !swing.is_over {
                let time = f64::from(fight.ticks_to_blow(dungeon, who, swing.began)) * TICK;
                // A blow that is not aimed comes after the hero.
                let pursuit = if weapon_stats.style() == Style::Strike { stats.spd * time } else { 0.0 };
                let areas = fight.areas(dungeon, who).map(|area| Area { length: area.length + pursuit, ..area });
                dangers.extend(areas.map(|area| Danger { by: who, area, time, speed, harm: stats.atk }));
            } else if let Some(shove) = body.shove.filter(|shove| shove.cause == Cause::Charge) {
                let length = shove.way.length() * (1.0 - f64::from(shove.done) / f64::from(shove.ticks.max(1)));
                let area =
                    Area { from: body.pos, aim: body.facing, length: length.max(0.0), spread: Spread::Lane(body.rad) };
                dangers.push(Danger { by: who, area, time: 0.0, speed, harm: stats.atk });
            }
        }
        dangers.extend(fight.shots.iter().filter(|shot| shot.by > 0 && is_noticed(shot.by as usize, shot.began)).map(
            |shot| Danger {
                by: shot.by as usize,
                area: Area {
                    from: shot.pos,
                    aim: shot.aim,
                    length: shot.left.max(0.0),
                    spread: Spread::Lane(SHOT_RAD),
                },
                time: 0.0,
                speed: Some(shot.pace / TICK),
                harm: fight.stats(dungeon, shot.by as usize).atk,
            },
        ));
        let hero = &fight.bodies[HERO];
        dangers.retain(|danger| danger.area.touches(hero.pos, hero.rad + 100.0));
        if dangers.len() > skill.attention {
            let standing = Path::standing(fight);
            dangers.sort_by_key(|danger| danger.strikes(&standing).map_or(u32::MAX, |time| time as u32));
            let mut watched = Vec::new();
            dangers.retain(|danger| {
                watched.extend((watched.len() < skill.attention && !watched.contains(&danger.by)).then_some(danger.by));
                watched.contains(&danger.by)
            });
        }
        dangers
    }

    /// When it would hit a hero on this path, if it would.
    pub(super) fn strikes(&self, path: &Path) -> Option<f64> {
        let (Some(speed), Spread::Lane(rad)) = (self.speed, self.area.spread) else {
            // The enemy acts before the hero in a tick.
            let is_hit = self.time > path.safe_until && self.area.touches(path.at(self.time - TICK), path.rad + MARGIN);
            return is_hit.then_some(self.time);
        };
        let (first, last) = (self.time.max(path.safe_until), (self.time + self.area.length / speed).min(HORIZON));
        let stops = if path.speed > 0.0 { path.length / path.speed } else { 0.0 };
        // While the hero moves, and after it stops, the two close at a steady rate: so each has one nearest moment.
        let stretches = [(first, last.min(stops), path.way * path.speed), (first.max(stops), last, Point::ZERO)];
        stretches.into_iter().filter(|(start, end, _)| start <= end).find_map(|(start, end, velocity)| {
            let apart = self.area.from + self.area.aim * (speed * (start - self.time)) - path.at(start);
            let closing = self.area.aim * speed - velocity;
            let nearest = (-apart.dot(closing) / closing.dot(closing).max(1e-9)).clamp(0.0, end - start);
            let reach = rad + path.rad + MARGIN;
            let touches = (start + nearest - reach / closing.length().max(1e-9)).max(start);
            (apart + closing * nearest).is_within(reach, Point::ZERO).then_some(touches)
        })
    }
}
