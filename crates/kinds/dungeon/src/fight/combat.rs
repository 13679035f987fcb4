//! Swings, blows, shots and wounds: the same for the hero and its enemies.

use super::body::{Cause, HERO, Shot, Shove, Swing};
use super::{Fight, LOG_LINES};
use crate::geometry::{Area, Point, Spread};
use crate::program::{Dungeon, TICK, WeaponStats, ticks};
use crate::protocol::Style;

pub(crate) const SHOT_RAD: f64 = 6.0;
const MOST_SHOTS: usize = 5_000;
const KNOCKBACK_TICKS: u32 = 12;

impl Fight {
    /// Whether a weapon of this range, from edge to edge, could hit from one body to the other.
    #[inline]
    pub(crate) fn reaches(&self, who: usize, range: f64, foe: usize) -> bool {
        let (body, foe) = (&self.bodies[who], &self.bodies[foe]);
        body.pos.is_within(body.rad + range + foe.rad, foe.pos)
            && foe.is_alive()
            && self.terrain.sees(body.pos, foe.pos)
    }

    #[inline]
    pub(crate) fn can_swing(&self, who: usize) -> bool {
        self.now >= self.bodies[who].ready && self.bodies[who].winding_up().is_none()
    }

    pub(super) fn start_swing(&mut self, dungeon: &Dungeon, who: usize, toward: Point, target: Option<usize>) {
        let (stats, body) = (*self.stats(dungeon, who), &mut self.bodies[who]);
        let rage = dungeon.creatures[body.kind as usize].rage.filter(|_| body.hp < stats.hp / 2.0);
        body.ready = self.now.saturating_add(ticks(rage.unwrap_or(stats.agl)));
        body.facing = (toward - body.pos).unit().unwrap_or(body.facing);
        body.swing = Some(Swing { began: self.now, target: target.map(|foe| foe as u32), is_over: false });
    }

    pub(crate) fn ticks_to_blow(&self, dungeon: &Dungeon, who: usize, began: u32) -> u32 {
        self.weapon_stats(dungeon, who).windup.saturating_sub(self.now.saturating_sub(began)).max(1)
    }

    /// The floor that a body's swing covers: one area, or one for each shot.
    pub(crate) fn areas(&self, dungeon: &Dungeon, who: usize) -> impl Iterator<Item = Area> {
        let (weapon_stats, body) = (self.weapon_stats(dungeon, who), &self.bodies[who]);
        let volley = if weapon_stats.style() == Style::Shoot { weapon_stats.volley } else { 1 };
        WeaponStats { volley, ..weapon_stats }.fan(body.facing).map(move |aim| {
            let ahead = |from, rad| Area {
                from,
                aim,
                length: self.terrain.ray(from, aim, weapon_stats.rng),
                spread: Spread::Lane(rad),
            };
            let fan = |degrees| Area {
                from: body.pos,
                aim,
                length: body.rad + weapon_stats.rng,
                spread: Spread::Fan(degrees),
            };
            match weapon_stats.style() {
                Style::Strike => fan(360.0),
                Style::Sweep => fan(weapon_stats.arc),
                Style::Shoot => ahead(body.pos + aim * (body.rad * 0.999), SHOT_RAD),
                Style::Charge => ahead(body.pos, body.rad),
            }
        })
    }

    pub(super) fn land_blow(&mut self, dungeon: &Dungeon, who: usize, swing: Swing) {
        self.bodies[who].swing = Some(Swing { is_over: true, ..swing });
        let (weapon_stats, pos, slot) = (self.weapon_stats(dungeon, who), self.bodies[who].pos, self.bodies[who].slot);
        let Some(area) = self.areas(dungeon, who).next() else { return };
        let foes = match weapon_stats.style() {
            Style::Strike => swing.target.map_or(0..0, |foe| foe as usize..foe as usize + 1),
            Style::Sweep if who == HERO => 1..self.bodies.len(),
            Style::Sweep => 0..1,
            Style::Shoot => {
                let (mut shots, by, pace) = (std::mem::take(&mut self.shots), who as u32, weapon_stats.shot * TICK);
                let shot = |Area { from: pos, aim, length: left, .. }| Shot {
                    by,
                    slot,
                    began: swing.began,
                    pos,
                    was: pos,
                    aim,
                    pace,
                    left,
                };
                // The hero's always fly, so that a sky full of the enemy's cannot disarm it.
                let room = (MOST_SHOTS + if who == HERO { MOST_SHOTS } else { 0 }).saturating_sub(shots.len());
                shots.extend(self.areas(dungeon, who).take(room).map(shot));
                self.shots = shots;
                return;
            }
            Style::Charge => {
                let ticks = ticks(area.length / weapon_stats.charge).max(1);
                self.bodies[who].shove =
                    Some(Shove { cause: Cause::Charge, way: area.aim * area.length, ticks, done: 0 });
                return;
            }
        };
        for foe in foes {
            if self.reaches(who, weapon_stats.rng, foe) && area.touches(self.bodies[foe].pos, self.bodies[foe].rad) {
                self.wound(dungeon, who, slot, foe, self.bodies[foe].pos - pos);
            }
        }
    }

    /// A living foe of `who` that a circle overlaps.
    pub(super) fn foe_at(&self, who: usize, pos: Point, rad: f64) -> Option<usize> {
        let hero = &self.bodies[HERO];
        match who {
            HERO => self.spatial_grid.overlapping(pos, rad, |other| other != HERO && self.bodies[other].is_alive()),
            _ => (hero.is_alive() && hero.pos.is_within(hero.rad + rad, pos)).then_some(HERO),
        }
    }

    /// `way` is the direction of the knockback.
    pub(super) fn wound(&mut self, dungeon: &Dungeon, by: usize, slot: u32, foe: usize, way: Point) {
        let (damage, knockback) = (self.damage(dungeon, by), self.weapon_stats_in(dungeon, by, slot).knockback);
        let body = &mut self.bodies[foe];
        if body.is_dashing() {
            return;
        }
        body.hp -= damage;
        body.wounded = Some(self.now);
        if let Some(way) = way.unit().filter(|_| knockback > 0.0) {
            let way = way * (knockback / dungeon.creatures[body.kind as usize].weight);
            body.shove = Some(Shove { cause: Cause::Knockback, way, ticks: KNOCKBACK_TICKS, done: 0 });
        }
        self.alert(foe);
        if self.log.len() >= LOG_LINES {
            self.log.remove(0);
        }
        self.log.push((foe as u32, damage));
    }

    pub(super) fn fly_shots(&mut self, dungeon: &Dungeon) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.was = shot.pos;
            let way = shot.pace.min(shot.left);
            let strides = (way / SHOT_RAD).ceil();
            for stride in 1..=strides as u32 {
                shot.pos = shot.was + shot.aim * (way * f64::from(stride) / strides);
                let foe = self.foe_at(shot.by as usize, shot.pos, SHOT_RAD);
                if let Some(foe) = foe.filter(|foe| !self.bodies[*foe].is_dashing()) {
                    self.wound(dungeon, shot.by as usize, shot.slot, foe, shot.aim);
                    return false;
                }
            }
            shot.left -= way;
            shot.left > 0.0
        });
        self.shots = shots;
    }
}
