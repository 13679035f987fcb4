//! The only thing that changes a game.

use serde::Serialize;

use crate::Value;
use crate::geometry::Point;
use crate::json::{Json, object, optional};

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// Takes an option, counted from 0 among those on offer.
    Choose(usize),
    /// The same, at a table where several seats are asked at once. Seats are counted from 0.
    ChooseFor { seat: u8, index: usize },
    /// Throws a card to one side.
    Swipe(Side),
    /// Types a line.
    Say(String),
    /// Lets time pass in a dungeon.
    Tick(Tick),
    /// Ends a table or a dungeon that another part has played, without playing it out. This is for walkthroughs.
    #[doc(hidden)]
    Skip(Box<Skip>),
    /// Goes back this many inputs, or as far as is kept. In a fight it goes back to the start of the level.
    Undo(usize),
    /// Starts the game again.
    Restart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skip {
    pub outcome: String,
    /// The variables that playing it would have changed.
    pub set: Vec<(String, Value)>,
}

impl Skip {
    fn from_json(outcome: &Json, set: &Json) -> Option<Skip> {
        let set = optional(set, Json::as_object)?.into_iter().flatten();
        let set = set.map(|(name, value)| (name.clone(), Value::from_json(value))).collect();
        Some(Skip { outcome: outcome.as_str()?.to_owned(), set })
    }
}

/// The way that a card is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// `left` or `right`, as in the play protocol.
    pub fn name(self) -> &'static str {
        if self == Side::Left { "left" } else { "right" }
    }

    #[doc(hidden)]
    pub fn from_json(json: &Json) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| json == side.name())
    }
}

/// A stretch of time in a dungeon, and what the player does in it. Start from [`Tick::of`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// What falls short of a 10 ms step is carried over.
    pub ms: f64,
    /// Acted on once, first.
    pub click: Option<Point>,
    /// The way to walk, at full speed if its length is 1 or more. This and the rest are held throughout.
    pub walk: Point,
    /// Whether to attack.
    pub attack: bool,
    /// The place to attack toward, if not the nearest enemy ahead.
    pub aim: Option<Point>,
    /// Whether to dash, if the hero can.
    pub dash: bool,
}

// Sound because one with a NaN in it is refused.
impl Eq for Tick {}

impl Tick {
    /// So many milliseconds of doing nothing.
    pub fn of(ms: f64) -> Tick {
        Tick { ms, ..Tick::default() }
    }

    fn from_json(json: &Json) -> Result<Tick, Refusal> {
        let wrong = |key: &str, wanted: &str| Refusal::new(format!("A tick's {} takes {wanted}.", crate::quote(key)));
        let untimed = || Refusal::new(r#"A tick needs its milliseconds, as in {"tick":{"ms":500}}."#);
        let mut tick = Tick::of(json["ms"].as_f64().ok_or_else(untimed)?);
        for (key, value) in json.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            let pair = value.as_array().and_then(|pair| match &pair[..] {
                [x, y] => Some(Point(x.as_f64()?, y.as_f64()?)),
                _ => None,
            });
            let point = || pair.ok_or_else(|| wrong(key, "two numbers, as in [1,0]"));
            let truth = || value.as_bool().ok_or_else(|| wrong(key, "true or false"));
            match key.as_str() {
                "ms" => {}
                "click" => tick.click = Some(point()?),
                "move" => tick.walk = point()?,
                "attack" => tick.attack = truth()?,
                "aim" => tick.aim = Some(point()?),
                "dash" => tick.dash = truth()?,
                _ => {
                    let keys = "`ms`, `click`, `move`, `attack`, `aim` and `dash`";
                    return Err(Refusal::new(format!("A tick has no {}. It takes {keys}.", crate::quote(key))));
                }
            }
        }
        Ok(tick)
    }

    fn to_json(self) -> Json {
        let pair = |point: Option<Point>| point.map(|Point(x, y)| Json::Array(vec![x.into(), y.into()])).into();
        object([
            ("ms", Value::Number(self.ms).to_json()),
            ("click", pair(self.click)),
            ("move", pair(Some(self.walk).filter(|walk| *walk != Point::ZERO))),
            ("attack", self.attack.then_some(true).into()),
            ("aim", pair(self.aim)),
            ("dash", self.dash.then_some(true).into()),
        ])
    }
}

/// Why an input was not taken. A refused input changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// Whole sentences, for the player.
    pub message: String,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Refusal { message: message.into() }
    }
}

const FORMS: &str = r#"Send one of {"choose":0}, {"swipe":"left"}, {"say":"look"}, {"tick":{"ms":500}}, {"undo":1} or {"restart":true}."#;

impl Input {
    /// Reads an input of the play protocol, such as `{"choose":0}`.
    pub fn from_json(line: &str) -> Result<Input, Refusal> {
        let json =
            serde_json::from_str(line).map_err(|error| Refusal::new(format!("That is not JSON: {error}. {FORMS}")))?;
        Input::from_value(&json)
    }

    #[doc(hidden)]
    pub fn from_value(json: &Json) -> Result<Input, Refusal> {
        let mut inputs = json.as_object().into_iter().flatten().filter_map(|(key, value)| match key.as_str() {
            "choose" if json["seat"].is_null() => Some(count(key, value).map(Input::Choose)),
            "choose" => Some(count("seat", &json["seat"]).and_then(|seat| {
                Ok(Input::ChooseFor { seat: seat.try_into().unwrap_or(u8::MAX), index: count(key, value)? })
            })),
            "swipe" => Some(
                Side::from_json(value)
                    .map(Input::Swipe)
                    .ok_or_else(|| Refusal::new(r#"`swipe` takes "left" or "right"."#)),
            ),
            "say" => Some(
                value.as_str().map(|line| Input::Say(line.to_owned())).ok_or_else(|| Refusal::new("`say` takes text.")),
            ),
            "tick" => Some(Tick::from_json(value).map(Input::Tick)),
            "skip" => Some(
                Skip::from_json(value, &json["set"])
                    .map(|skip| Input::Skip(skip.into()))
                    .ok_or_else(|| Refusal::new(r#"`skip` takes an outcome, as in {"skip":"won","set":{"gold":3}}."#)),
            ),
            "undo" => Some(count(key, value).map(Input::Undo)),
            "restart" if value == true => Some(Ok(Input::Restart)),
            _ => None,
        });
        match (inputs.next(), inputs.next()) {
            (Some(input), None) => input,
            (Some(_), Some(_)) => Err(Refusal::new("That is two inputs. Send one on each line.")),
            (None, _) => Err(Refusal::new(format!("That is not an input that this game takes. {FORMS}"))),
        }
    }

    #[doc(hidden)]
    pub fn to_value(&self) -> Json {
        match self {
            Input::Choose(index) => object([("choose", (*index).into())]),
            Input::ChooseFor { seat, index } => object([("choose", (*index).into()), ("seat", (*seat).into())]),
            Input::Swipe(side) => object([("swipe", side.name().into())]),
            Input::Say(line) => object([("say", line.as_str().into())]),
            Input::Tick(tick) => object([("tick", tick.to_json())]),
            Input::Skip(skip) => {
                let set = skip.set.iter().map(|(name, value)| (name.clone(), value.to_json())).collect();
                object([
                    ("skip", skip.outcome.as_str().into()),
                    ("set", (!skip.set.is_empty()).then_some(Json::Object(set)).into()),
                ])
            }
            Input::Undo(count) => object([("undo", (*count).into())]),
            Input::Restart => object([("restart", true.into())]),
        }
    }
}

fn count(key: &str, value: &Json) -> Result<usize, Refusal> {
    let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    // Through u32, so that a huge number means the same in a browser.
    whole
        .map(|number| number as u32 as usize)
        .ok_or_else(|| Refusal::new(format!("`{key}` takes a whole number, from 0.")))
}
