//! Inputs as the play protocol writes them, and as each kind is given them.

use talefold_core::json::{Json, map, object, optional};
use talefold_core::{OwnInput, PartInput, Refusal, Value};
use talefold_messages::message;

use crate::kinds::{Input, KINDS, OWN_INPUTS};
use crate::registry::Variant;

/// How a part is to end without being played.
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

/// Reads one kind's own input.
pub(crate) struct InputReader {
    key: &'static str,
    read: fn(&Json) -> Result<Input, Refusal>,
}

impl InputReader {
    #[allow(dead_code, reason = "a build may have no kind with an input of its own")]
    pub(crate) const fn of<Own: OwnInput + Variant<Input>>() -> InputReader {
        InputReader { key: Own::KEY, read: |json| Own::from_json(json).map(Own::wrap) }
    }
}

/// An example of each input that there is.
fn forms() -> Vec<&'static str> {
    let mut forms = Vec::new();
    for form in KINDS.iter().map(|kind| kind.example_input).chain([r#"{"undo":1}"#, r#"{"restart":true}"#]) {
        forms.extend((!forms.contains(&form)).then_some(form));
    }
    forms
}

impl Input {
    /// Reads an input of the play protocol, such as `{"choose":0}`.
    pub fn from_json(line: &str) -> Result<Input, Refusal> {
        let json = serde_json::from_str(line)
            .map_err(|error| Refusal::new(message!(input_not_json, error = error.to_string(), forms = forms())))?;
        read(&json)
    }

    #[inline]
    pub(crate) fn for_part<Own: Variant<Input> + Clone>(&self) -> PartInput<'_, Own> {
        match *self {
            Input::Choose(index) => PartInput::Choose(index),
            Input::ChooseFor { seat, index } => PartInput::ChooseFor { seat, index },
            Input::Say(ref line) => PartInput::Say(line.into()),
            _ => Own::within(self).cloned().map_or(PartInput::Foreign, PartInput::Own),
        }
    }

    #[inline]
    pub(crate) fn from_part<Own: Variant<Input>>(input: PartInput<Own>) -> Input {
        match input {
            PartInput::Choose(index) => Input::Choose(index),
            PartInput::ChooseFor { seat, index } => Input::ChooseFor { seat, index },
            PartInput::Say(line) => Input::Say(line.into_owned()),
            PartInput::Own(input) => input.wrap(),
            PartInput::Foreign => unreachable!("a kind offers only inputs that it takes"),
        }
    }

    /// What the scrollback and saves keep of it.
    #[inline]
    pub(crate) fn remembered(&self) -> Option<Input> {
        #[allow(dead_code, reason = "a build may have no kind with an input of its own")]
        fn remembered<Own: OwnInput>(input: &Own, wrapped: &Input) -> Option<Input> {
            Own::IS_REMEMBERED.then(|| input.as_typed().map_or_else(|| wrapped.clone(), Input::Say))
        }
        with_own_input!(self, input => remembered(input, self), Some(self.clone()))
    }
}

pub(crate) fn read(json: &Json) -> Result<Input, Refusal> {
    let mut inputs = json.as_object().into_iter().flatten().filter_map(|(key, value)| match key.as_str() {
        "choose" if json["seat"].is_null() => Some(count(key, value).map(Input::Choose)),
        "choose" => Some(count("seat", &json["seat"]).and_then(|seat| {
            Ok(Input::ChooseFor { seat: seat.try_into().unwrap_or(u8::MAX), index: count(key, value)? })
        })),
        "say" => Some(
            value
                .as_str()
                .map(|line| Input::Say(line.to_owned()))
                .ok_or_else(|| Refusal::new(message!(input_say_takes))),
        ),
        "skip" => {
            Some(Skip::from_json(value, &json["set"]).map(|skip| Input::Skip(skip.into())).ok_or_else(|| {
                Refusal::new(message!(input_skip_takes, example = r#"{"skip":"won","set":{"gold":3}}"#))
            }))
        }
        "checkpoint" => Some(
            value
                .as_str()
                .map(|name| Input::Checkpoint(name.to_owned()))
                .ok_or_else(|| Refusal::new(message!(input_checkpoint_takes))),
        ),
        "undo" => Some(count(key, value).map(Input::Undo)),
        "restart" if value == true => Some(Ok(Input::Restart)),
        _ => OWN_INPUTS.iter().find(|reader| reader.key == key).map(|reader| (reader.read)(value)),
    });
    match (inputs.next(), inputs.next()) {
        (Some(input), None) => input,
        (Some(_), Some(_)) => Err(Refusal::new(message!(input_two))),
        (None, _) => Err(Refusal::new(message!(input_unknown, forms = forms()))),
    }
}

pub(crate) fn write(input: &Input) -> Json {
    #[allow(dead_code, reason = "a build may have no kind with an input of its own")]
    fn write_own<Own: OwnInput>(input: &Own) -> Json {
        object([(Own::KEY, input.to_json())])
    }
    match input {
        Input::Choose(index) => object([("choose", (*index).into())]),
        Input::ChooseFor { seat, index } => object([("choose", (*index).into()), ("seat", (*seat).into())]),
        Input::Say(line) => object([("say", line.as_str().into())]),
        Input::Skip(skip) => {
            let set = map(skip.set.iter().map(|(name, value)| (name.as_str(), value.to_json())));
            object([("skip", skip.outcome.as_str().into()), ("set", (!skip.set.is_empty()).then_some(set).into())])
        }
        Input::Checkpoint(name) => object([("checkpoint", name.as_str().into())]),
        Input::Undo(count) => object([("undo", (*count).into())]),
        _ => with_own_input!(input, input => write_own(input), object([("restart", true.into())])),
    }
}

fn count(key: &str, value: &Json) -> Result<usize, Refusal> {
    let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    // Through u32, so that a huge number means the same in a browser.
    whole.map(|number| number as u32 as usize).ok_or_else(|| Refusal::new(message!(input_count_takes, key)))
}
