//! What a dungeon needs of the page. A fight crosses as numbers, not JSON, because it does so at every frame.

use talefold_core::dungeon::{Moment, Sprite};
use talefold_core::geometry::Spread;
use talefold_engine::Input;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::editing::when_full;
use crate::{Play, to_json};

#[wasm_bindgen]
impl Play {
    pub fn arena(&self) -> String {
        when_full(|| to_json(&self.0.arena()))
    }

    /// Takes a tick of the play protocol, and says whether the fight simply goes on.
    pub fn tick(&mut self, input: &str) -> bool {
        cfg!(feature = "full")
            && Input::from_json(input).and_then(|input| self.0.step(&input)).is_ok()
            && self.0.is_fighting_on()
    }

    /// The fight as `web/src/dungeon/moment.ts` reads it. Empty if there is none.
    pub fn moment(&self) -> Vec<f64> {
        let mut moment = Moment::default();
        if cfg!(feature = "full") && self.0.moment(&mut moment) { packed(&moment) } else { Vec::new() }
    }
}

fn packed(Moment { time, figures, warnings, shots, pickups, log, seen, dash, target }: &Moment) -> Vec<f64> {
    let or_none = |number: Option<f64>| number.unwrap_or(-1.0);
    let sprite = |Sprite { look, pos, was, rad }: Sprite| [look.into(), pos.0, pos.1, was.0, was.1, rad];
    let mut numbers = Vec::with_capacity(figures.len() * 20 + seen.len() + 64);
    numbers.extend([*time, or_none(*dash), or_none(target.map(f64::from))]);
    numbers.extend([figures.len(), warnings.len(), shots.len(), pickups.len(), log.len()].map(|count| count as f64));
    for own in figures {
        numbers.extend(sprite(own.sprite));
        numbers.extend([own.facing.0, own.facing.1, own.hp, own.most_hp, own.weapon.into(), (own.style as u8).into()]);
        numbers.extend([own.reach, own.arc, own.windup, or_none(own.swung), or_none(own.wounded), or_none(own.dying)]);
        numbers.push(u8::from(own.is_dashing).into());
    }
    for own in warnings {
        let (area, figure) = (own.area, own.figure.into());
        let (arc, lane) = match area.spread {
            Spread::Fan(degrees) => (degrees, 0.0),
            Spread::Lane(rad) => (0.0, rad),
        };
        numbers.extend([
            figure,
            area.from.0,
            area.from.1,
            area.aim.0,
            area.aim.1,
            area.length,
            arc,
            lane,
            own.progress,
        ]);
    }
    numbers.extend(shots.iter().flat_map(|shot| sprite(*shot)));
    numbers.extend(pickups.iter().flat_map(|(own, taken)| sprite(*own).into_iter().chain([or_none(*taken)])));
    numbers.extend(log.iter().flat_map(|(look, damage)| [f64::from(*look), *damage]));
    numbers.extend(seen.iter().map(|byte| f64::from(*byte)));
    numbers
}
