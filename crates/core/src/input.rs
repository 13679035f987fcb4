//! The only thing that changes a game.

use serde::Serialize;

use crate::json::{Json, object};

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
    /// Goes back this many inputs, or as far as is kept.
    Undo(usize),
    /// Starts the game again.
    Restart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    pub fn name(self) -> &'static str {
        if self == Side::Left { "left" } else { "right" }
    }

    #[doc(hidden)]
    pub fn from_json(json: &Json) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| json == side.name())
    }
}

/// Why an input was not taken. A refused input changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    pub message: String,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Refusal { message: message.into() }
    }
}

const FORMS: &str = r#"Send one of {"choose":0}, {"swipe":"left"}, {"say":"look"}, {"undo":1} or {"restart":true}."#;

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
