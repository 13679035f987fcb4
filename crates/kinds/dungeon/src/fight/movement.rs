//! Moves a body. Every move is tested, and a long one is made in strides, so nothing passes through anything.

use super::Fight;
use super::body::{Cause, HERO, Shove};
use crate::geometry::Point;
use crate::program::Dungeon;

/// Half the thinnest wall.
const SHORTEST_STRIDE: f64 = 4.0;
const MOST_STRIDES: u32 = 50_000;
const DETOUR_TICKS: u32 = 20;
/// The cosine of 25 degrees. A goal that has moved further round than that is worth another try.
const SAME_HEADING: f64 = 0.9;

/// What a body does when its way is blocked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnBlocked {
    Stop,
    /// Tries each side.
    Sidestep,
    Slide,
    /// Slides, and if that gets it nowhere goes sideways for a while, so that a crowd spreads out.
    Jostle,
}

impl Fight {
    #[inline]
    fn blocker(&self, who: usize, pos: Point) -> Option<usize> {
        self.spatial_grid.overlapping(pos, self.bodies[who].rad, |other| other != who)
    }

    #[inline]
    pub(crate) fn is_free(&self, who: usize, pos: Point) -> bool {
        self.terrain.fits(pos, self.bodies[who].rad) && self.blocker(who, pos).is_none()
    }

    /// Gives the place that it could not get into, if it was stopped.
    #[inline]
    pub(super) fn travel(&mut self, who: usize, way: Point, on_blocked: OnBlocked) -> Option<Point> {
        let longest = self.bodies[who].rad.max(SHORTEST_STRIDE);
        if way.is_within(longest, Point::ZERO) {
            return self.stride(who, way, on_blocked);
        }
        let strides = (way.length() / longest).ceil();
        (0..(strides as u32).min(MOST_STRIDES)).find_map(|_| self.stride(who, way * (1.0 / strides), on_blocked))
    }

    #[inline]
    fn stride(&mut self, who: usize, way: Point, on_blocked: OnBlocked) -> Option<Point> {
        let from = self.bodies[who].pos;
        let straight = |way: Point| Some(from + way).filter(|pos| self.is_free(who, *pos));
        let to = match on_blocked {
            OnBlocked::Stop => straight(way),
            OnBlocked::Sidestep => straight(way).or_else(|| self.sidestepped(who, way)),
            OnBlocked::Slide => self.slid(who, way),
            OnBlocked::Jostle => self.jostled(who, way),
        };
        let Some(to) = to else { return Some(from + way) };
        (self.bodies[who].pos, self.bodies[who].step) = (to, to - from);
        self.spatial_grid.shift(who, to);
        None
    }

    /// Whether a body that is making for `way` may take this step. An enemy that others block turns back on its last
    /// step only once, until it has gained some ground or its goal has moved. So it stands, where it would vibrate.
    fn may_step(&mut self, who: usize, way: Point, step: Point) -> bool {
        let body = &self.bodies[who];
        if who == HERO || step.dot(body.step) >= 0.0 || self.blocker(who, body.pos + way).is_none() {
            return true;
        }
        let heading = way.unit().unwrap_or(body.facing);
        let is_still_stuck = |(pos, before): (Point, Point)| {
            (body.pos - pos).dot(before) < body.rad && heading.dot(before) > SAME_HEADING
        };
        let may_turn = !body.turned_back.is_some_and(is_still_stuck);
        if may_turn {
            self.bodies[who].turned_back = Some((body.pos, heading));
        }
        may_turn
    }

    /// It keeps to the side that it has taken, for as long as that is free.
    fn sidestepped(&mut self, who: usize, way: Point) -> Option<Point> {
        let (from, side) = (self.bodies[who].pos, way.sideways());
        let side = if side.dot(self.bodies[who].step) < -0.5 * side.dot(side) { side * -1.0 } else { side };
        let step = [side, side * -1.0].into_iter().find(|step| self.is_free(who, from + *step))?;
        self.may_step(who, way, step).then_some(from + step)
    }

    /// Where a body comes to if it is pushed back out of whatever it would go into.
    fn slid(&self, who: usize, way: Point) -> Option<Point> {
        let (from, rad) = (self.bodies[who].pos, self.bodies[who].rad);
        let mut to = from + way;
        for _ in 0..3 {
            to = self.terrain.pushed_out(to, rad);
            let Some(other) = self.blocker(who, to).map(|other| &self.bodies[other]) else {
                return Some(to).filter(|to| to.is_within(way.length() * 1.01, from) && self.terrain.fits(*to, rad));
            };
            to = other.pos + (to - other.pos).unit()? * (rad + other.rad + 1e-7);
        }
        None
    }

    fn jostled(&mut self, who: usize, way: Point) -> Option<Point> {
        let from = self.bodies[who].pos;
        let gains =
            |fight: &Fight, way: Point| fight.slid(who, way).filter(|to| (*to - from).dot(way) > 0.15 * way.dot(way));
        if self.now >= self.bodies[who].detour {
            if let Some(to) = gains(self, way).filter(|to| self.may_step(who, way, *to - from)) {
                return Some(to);
            }
            self.bodies[who].detour = self.now.saturating_add(DETOUR_TICKS);
        }
        let aside = gains(self, way.sideways() * if self.bodies[who].turns_left { 1.0 } else { -1.0 });
        let aside = aside.filter(|to| self.may_step(who, way, *to - from));
        let body = &mut self.bodies[who];
        if aside.is_none() {
            (body.turns_left, body.detour) = (!body.turns_left, 0);
        }
        aside
    }

    /// Takes a tick's walk toward a point, without passing it.
    #[inline]
    pub(super) fn walk_toward(&mut self, who: usize, goal: Point, pace: f64, on_blocked: OnBlocked) {
        let body = &mut self.bodies[who];
        let offset = goal - body.pos;
        let Some(heading) = offset.unit().filter(|_| pace > 0.0) else { return };
        if body.winding_up().is_none() {
            body.facing = heading;
        }
        self.travel(who, if offset.is_within(pace, Point::ZERO) { offset } else { heading * pace }, on_blocked);
    }

    /// Says whether the body was being shoved, and so cannot walk.
    #[inline]
    pub(super) fn be_shoved(&mut self, dungeon: &Dungeon, who: usize) -> bool {
        let Some(shove @ Shove { cause, way, ticks, done }) = self.bodies[who].shove else { return false };
        self.bodies[who].shove =
            Some(Shove { done: done.saturating_add(1), ..shove }).filter(|shove| shove.done < ticks);
        let (all, left) = (f64::from(ticks.max(1)), f64::from(ticks.saturating_sub(done).max(1)));
        match cause {
            // The odd numbers, from the largest down, add up to a square: so it eases to a halt at just its distance.
            Cause::Knockback => _ = self.travel(who, way * ((2.0 * left - 1.0) / (all * all)), OnBlocked::Slide),
            Cause::Dash => _ = self.travel(who, way * (1.0 / all), OnBlocked::Slide),
            Cause::Charge => {
                if let Some(met) = self.travel(who, way * (1.0 / all), OnBlocked::Stop) {
                    self.bodies[who].shove = None;
                    if let Some(foe) = self.foe_at(who, met, self.bodies[who].rad) {
                        self.wound(dungeon, who, self.bodies[who].slot, foe, way);
                    }
                }
            }
        }
        true
    }
}
