//! A dungeon's input, and how the play protocol and walkthroughs write it.

use talefold_core::json::{Json, object};
use talefold_core::{OwnInput, Refusal, Value, shortened};
use talefold_messages::message;
use ts_rs::TS;

use crate::Difficulty;
use crate::geometry::Point;

pub(crate) const EXAMPLE_TICK: &str = r#"{"tick":{"ms":500}}"#;
/// A walkthrough merges ticks only so far, since a large level limits how long one may be.
const LONGEST_TICK_MS: f64 = 2_000.0;

/// A stretch of time in a dungeon, and what the player does in it. Start from [`Tick::of`].
#[derive(Clone, Copy, Debug, Default, PartialEq, TS)]
#[ts(export_to = "dungeon.ts", optional_fields)]
#[non_exhaustive]
pub struct Tick {
    /// What falls short of a 10 ms step is carried over.
    pub ms: f64,
    /// Acted on once, first.
    pub click: Option<Point>,
    /// The way to walk, at full speed if its length is 1 or more. This and the rest are held throughout.
    #[ts(as = "Option<_>", rename = "move")]
    pub walk: Point,
    /// Whether to attack.
    #[ts(as = "Option<_>")]
    pub attack: bool,
    /// The place to attack toward, if not the nearest enemy ahead.
    pub aim: Option<Point>,
    /// Whether to dash, if the hero can.
    #[ts(as = "Option<_>")]
    pub dash: bool,
    /// Changes to this, from now on.
    pub difficulty: Option<Difficulty>,
}

// Sound because one with a NaN in it is refused.
impl Eq for Tick {}

impl Tick {
    /// So many milliseconds of doing nothing.
    pub fn of(ms: f64) -> Tick {
        Tick { ms, ..Tick::default() }
    }

    /// Reads what [`OwnInput::to_line`] writes.
    pub(crate) fn from_line(written: &str) -> Option<Tick> {
        let (mut tick, written) = (Tick::of(f64::NAN), written.to_lowercase());
        for piece in written.split(',') {
            let point = |x: &str, y: &str| Some(Point(x.parse().ok()?, y.parse().ok()?));
            match piece.split_whitespace().collect::<Vec<_>>()[..] {
                [ms, "ms"] => tick.ms = ms.parse().ok()?,
                ["click", x, y] => tick.click = Some(point(x, y)?),
                ["move", x, y] => tick.walk = point(x, y)?,
                ["aim", x, y] => tick.aim = Some(point(x, y)?),
                ["attack"] => tick.attack = true,
                ["dash"] => tick.dash = true,
                [name] => tick.difficulty = Some(Difficulty::named(name)?),
                _ => return None,
            }
        }
        tick.ms.is_finite().then_some(tick)
    }
}

impl OwnInput for Tick {
    const KEY: &'static str = "tick";
    const IS_REMEMBERED: bool = false;

    fn from_json(json: &Json) -> Result<Tick, Refusal> {
        let untimed = || Refusal::new(message!(dungeon_tick_no_time, example = EXAMPLE_TICK));
        let mut tick = Tick::of(json["ms"].as_f64().ok_or_else(untimed)?);
        for (key, value) in json.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            let pair = value.as_array().and_then(|pair| match &pair[..] {
                [x, y] => Some(Point(x.as_f64()?, y.as_f64()?)),
                _ => None,
            });
            let point = || pair.ok_or_else(|| Refusal::new(message!(dungeon_tick_takes_a_pair, key = shortened(key))));
            let truth = || {
                value.as_bool().ok_or_else(|| Refusal::new(message!(dungeon_tick_takes_a_truth, key = shortened(key))))
            };
            match key.as_str() {
                "ms" => {}
                "click" => tick.click = Some(point()?),
                "move" => tick.walk = point()?,
                "attack" => tick.attack = truth()?,
                "aim" => tick.aim = Some(point()?),
                "dash" => tick.dash = truth()?,
                "difficulty" => {
                    let unknown = || Refusal::new(message!(dungeon_tick_takes_a_difficulty));
                    tick.difficulty = Some(value.as_str().and_then(Difficulty::named).ok_or_else(unknown)?);
                }
                _ => return Err(Refusal::new(message!(dungeon_tick_unknown_key, key = shortened(key)))),
            }
        }
        Ok(tick)
    }

    fn to_json(&self) -> Json {
        let pair = |point: Option<Point>| point.map(|Point(x, y)| Json::Array(vec![x.into(), y.into()])).into();
        object([
            ("ms", Value::Number(self.ms).to_json()),
            ("click", pair(self.click)),
            ("move", pair(Some(self.walk).filter(|walk| *walk != Point::ZERO))),
            ("attack", self.attack.then_some(true).into()),
            ("aim", pair(self.aim)),
            ("dash", self.dash.then_some(true).into()),
            ("difficulty", self.difficulty.map(Difficulty::name).into()),
        ])
    }

    fn to_line(&self) -> Option<String> {
        let place =
            |name: &str, point: Option<Point>| point.map(|Point(x, y)| format!("{name} {} {}", exactly(x), exactly(y)));
        let held = |name: &str, is_held: bool| is_held.then(|| name.to_owned());
        let walk = place("move", Some(self.walk).filter(|walk| *walk != Point::ZERO));
        let difficulty = self.difficulty.map(|difficulty| difficulty.name().to_owned());
        let pieces = [Some(format!("{} ms", self.ms)), place("click", self.click), walk, place("aim", self.aim)];
        let pieces = pieces.into_iter().chain([held("attack", self.attack), held("dash", self.dash), difficulty]);
        Some(pieces.flatten().collect::<Vec<_>>().join(", "))
    }

    fn merged(&self, later: &Tick) -> Option<Tick> {
        let mut both = *self;
        // The engine counts time in millionths of a millisecond.
        both.ms = ((self.ms * 1e6).round() + (later.ms * 1e6).round()) / 1e6;
        let held = |tick: &Tick| (tick.walk, tick.attack, tick.aim, tick.dash);
        let adds_nothing = later.click.is_none() && later.difficulty.is_none();
        (adds_nothing && held(self) == held(later) && both.ms <= LONGEST_TICK_MS).then_some(both)
    }
}

fn exactly(number: f64) -> String {
    if number != 0.0 && number.abs() < 1e-6 { format!("{number:e}") } else { number.to_string() }
}
