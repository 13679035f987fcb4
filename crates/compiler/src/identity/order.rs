//! Tells whether a player in a tree of nested steps and lists would meet a step twice after an edit, or never.
//!
//! Seen from the player's place, each step of the same outermost piece is behind, ahead, or under an option that they did
//! not take. The player can stay unless some step has crossed from behind to ahead, or the other way.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::matching::MatchResult;
use super::{
    BLOCK, Class, EFFECT, JUMP, LABELLED, LookupKey, Matching, ORDERED, Piece, Pieces, REMEMBERED, STARTS_LIST, mix,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Behind,
    Ahead,
    Aside,
}

/// An outermost piece and all that is in it, seen from one place.
struct View {
    outermost: u32,
    sides: Vec<Side>,
}

impl View {
    /// `None` for a piece that is in another outermost one.
    fn side(&self, at: u32) -> Option<Side> {
        self.sides.get(at.checked_sub(self.outermost)? as usize).copied()
    }

    /// Whether any jump in it goes back to a caller.
    fn returns(&self, pieces: &Pieces) -> bool {
        let all = &pieces.all[self.outermost as usize..][..self.sides.len()];
        all.iter().any(|piece| piece.class == JUMP.name && piece.excerpt == "return")
    }

    /// The steps that do something, each with its side.
    fn steps<'a>(&'a self, pieces: &'a Pieces) -> impl Iterator<Item = (u32, &'a Piece, Side)> {
        let all = (self.outermost..).zip(&self.sides).map(|(at, side)| (at, pieces.at(at), *side));
        all.filter(|(_, piece, _)| piece.has(ORDERED | EFFECT) && piece.class != JUMP.name)
    }
}

impl Pieces {
    /// The place is a step; or an option, for its list; or an outermost piece, for its end.
    fn view_from(&self, place: u32) -> View {
        let outermost = self.self_and_ancestors(place).last().unwrap_or(place);
        let side = |at: u32| if at < place || place == outermost { Side::Behind } else { Side::Ahead };
        let mut sides: Vec<Side> = (outermost..self.at(outermost).end).map(side).collect();
        let mut set =
            |at: u32, side| sides[(at - outermost) as usize..(self.at(at).end - outermost) as usize].fill(side);
        let is_option = |at: &u32| *at != outermost && !self.at(*at).has(ORDERED) && !self.at(*at).has(BLOCK);
        for option in self.self_and_ancestors(place).filter(is_option) {
            let others = self.list_of(option).into_iter().filter(|other| *other != option);
            others.for_each(|other| set(other, if option == place { Side::Ahead } else { Side::Aside }));
        }
        if self.at(place).has(ORDERED) {
            set(place, Side::Aside);
        }
        View { outermost, sides }
    }

    /// The options of the list that has this one.
    fn list_of(&self, option: u32) -> Vec<u32> {
        let mut list = Vec::new();
        for at in self.children(self.at(option).parent).filter(|at| self.at(*at).class == self.at(option).class) {
            match self.at(at).has(STARTS_LIST) {
                true if at > option => break,
                true => list.clear(),
                false => {}
            }
            list.push(at);
        }
        list
    }
}

impl Matching {
    /// Whether a player who waited at the old piece of this id can wait at the new piece. Each is a step; or an option,
    /// which stands for its list; or an outermost piece, which stands for its end.
    pub fn keeps_its_turn(&self, (class, id): (Class, &str), (new_class, index): (Class, u64)) -> bool {
        let Some(was) = self.old.find(class.name, LookupKey::Id(id)) else { return true };
        let Some(now) = self.new.find(new_class.name, LookupKey::Index(index)) else { return false };
        let mut outer = self.old.self_and_ancestors(was).skip(usize::from(self.old.at(was).parent.is_some()));
        if outer.any(|at| self.matches[at as usize].is_out_of_order) {
            return false;
        }
        let (old, new) = (self.old.view_from(was), self.new.view_from(now));
        let home = self.matches[old.outermost as usize].result.place().or_else(|| self.stand_in(old.outermost));
        let has_left = home.and_then(|home| new.side(home)).is_none();
        // In a place that is called, the player needs a call to return to; and in any other, they must not leave one open.
        if has_left && old.returns(&self.old) != new.returns(&self.new) {
            return false;
        }

        // Steps that do the same cannot always be paired, so those are counted: how many fewer are behind, and ahead.
        let mut fewer = FxHashMap::<u32, [i64; 3]>::default();
        // A rename changes a step's logic, so a logic that only one edition has is counted by its shape too.
        let mut renamed = FxHashMap::<u32, [i64; 3]>::default();
        let mut editions = FxHashMap::<u32, [i64; 3]>::default();
        for (edition, (view, pieces)) in [(&old, &self.old), (&new, &self.new)].into_iter().enumerate() {
            view.steps(pieces).for_each(|(_, step, _)| editions.entry(step.logic).or_default()[edition] = 1);
        }
        let mut count = |step: &Piece, side: usize, change: i64| {
            fewer.entry(step.logic).or_default()[side] += change;
            if editions[&step.logic][..2] != [1, 1] {
                renamed.entry(step.shape).or_default()[side] += change;
            }
        };
        // Those among them that a `once` option may have taken along, by the option and what they do.
        let mut carried = FxHashMap::<u32, [i64; 3]>::default();
        let key = |option: u32, step: &Piece| mix(option.into(), step.logic.into()) as u32;
        let mut is_paired = vec![false; new.sides.len()];
        for (at, step, side) in old.steps(&self.old) {
            let found = self.matches[at as usize].result.place();
            let mut outer =
                self.old.self_and_ancestors(at).filter_map(|option| self.once_option(option, side, was, now));
            let option = outer.find(|inside| found.is_none_or(|found| inside.contains(&found)));
            match (found.map(|now| (now, new.side(now))), option) {
                (_, Some(inside)) if new.side(inside.start).is_none() => {}
                (Some((_, Some(Side::Ahead))), None) if side == Side::Behind => return false,
                (Some((_, Some(Side::Behind))), None) if side == Side::Ahead => return false,
                (Some((now, Some(_))), _) if self.new.at(now).logic == step.logic => {
                    is_paired[(now - new.outermost) as usize] = true
                }
                (Some((_, None)), _) if has_left && side == Side::Ahead => return false,
                (Some((_, None)), _) => {}
                // A step that seems to have been changed may instead have swapped places with another.
                (_, option) => {
                    count(step, side as usize, 1);
                    if let Some(inside) = option {
                        carried.entry(key(inside.start, step)).or_default()[side as usize] += 1;
                    }
                }
            }
        }
        for (at, step, side) in new.steps(&self.new).filter(|(at, ..)| !is_paired[(at - new.outermost) as usize]) {
            // A step that was taken along counts on its old side.
            let old_side = self.new.self_and_ancestors(at).find_map(|option| {
                let counts = carried.get_mut(&key(option, step))?;
                counts.iter().position(|count| *count > 0).inspect(|side| counts[*side] -= 1)
            });
            count(step, old_side.unwrap_or(side as usize), -1);
        }
        let has_crossed = fewer.values().chain(renamed.values()).any(|[behind, ahead, _]| behind * ahead < 0);
        let is_left_behind = has_left && fewer.values().any(|[_, ahead, _]| *ahead > 0);
        !(has_crossed || is_left_behind)
    }

    /// If the old piece is a `once` option that may take its steps across the player, all that is in it now. From behind
    /// it may, since it cannot run twice; from ahead, only if the author has labelled it. `was` and `now` are the places.
    fn once_option(&self, at: u32, side: Side, was: u32, now: u32) -> Option<Range<u32>> {
        let MatchResult::Same(partner) = self.matches[at as usize].result else { return None };
        let (old, new) = (self.old.at(at), self.new.at(partner));
        let is_once = old.parent.is_some() && old.has(REMEMBERED) && new.has(REMEMBERED);
        let holds_player = (at..old.end).contains(&was) || (partner..new.end).contains(&now);
        (is_once && !holds_player && (side == Side::Behind || old.has(LABELLED))).then_some(partner..new.end)
    }
}
