//! A dungeon for bots and searches. Its chart has any hook run at any time, and then any outcome.
//!
//! The first points are its levels, and then its upgrades.

use talefold_core::chart::{Chart, Interest, Mark, Op, Point, Term, Way};
use talefold_core::explore::{Explore, Move, Sketch};
use talefold_core::{Chance, Input, Manner, Value};

use crate::bot;
use crate::program::Dungeon;
use crate::run::{DungeonState, Phase};

impl Explore for Dungeon {
    fn chart(&self) -> Chart {
        let mut chart = Chart::telling(self.levels.len() + self.upgrades.len());
        let playing = chart.add(Point::Fork(Vec::new()));
        chart.entry = self.formulas.iter().fold(playing, |next, (stat, formula, span)| {
            let (value, above) = (self.code.term(*formula), if stat.may_be_zero() { Op::AtMost } else { Op::Less });
            let bounds =
                [Term::of(above, [0.0.into(), value.clone()]), Term::of(Op::AtMost, [value, stat.most().into()])];
            let fault = chart.add(Point::Fault(*span));
            chart.add(Point::Branch(Term::of(Op::And, bounds), next, fault))
        });
        let mut ways: Vec<Way> =
            ["won", "lost"].map(|outcome| Way::to(chart.add(Point::End(Term::Constant(outcome.into()))))).into();
        let anywhere =
            || self.creatures.iter().map(|own| &own.on_kill).chain(self.pickups.iter().map(|own| &own.on_pickup));
        for (index, level) in (0..).zip(&self.levels) {
            for hook in anywhere().chain([&level.on_clear]).filter(|hook| !hook.is_empty()) {
                ways.push(Way::to(self.code.chart_all(hook, &level.name, chart.entry, &mut chart)));
            }
            let mark = Mark::new(index, "level", Some(level.name.clone()), level.span);
            chart.marks.push(Mark { interest: Interest::Deaths, ..mark });
        }
        chart.put(playing, Point::Fork(ways));
        chart.marks.extend((0..).zip(&self.upgrades).filter_map(|(index, upgrade)| {
            Some(Mark::new(self.upgrade_point(index), "upgrade", Some(upgrade.id.clone()), upgrade.span?))
        }));
        chart
    }

    fn is_sampled(&self) -> bool {
        true
    }

    fn sketch(&self, _: &DungeonState, _: &[Value], _: &mut Sketch) {}

    fn moves(&self, state: &DungeonState, _: &[Value], moves: &mut Vec<Move>) -> bool {
        let Phase::Choosing(offers) = &state.phase else { return false };
        moves.extend((0..offers.len().max(1)).map(|index| Move::new(Input::Choose(index), None)));
        true
    }

    fn advice(&self, state: &DungeonState, manner: Manner) -> Option<Input> {
        bot::advice(self, state, manner)
    }

    fn needs_advice(&self) -> bool {
        true
    }

    fn sample(&self, state: &DungeonState, chance: &mut dyn Chance) -> Option<Input> {
        state.fight().map(|fight| Input::Tick(bot::flail(fight, chance)))
    }
}

impl Dungeon {
    pub(crate) fn upgrade_point(&self, upgrade: u32) -> u32 {
        self.levels.len() as u32 + upgrade
    }
}
