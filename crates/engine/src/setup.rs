//! What a host decides before play starts: the seed, and first values of its own.

use talefold_compiler::{TypeSet, Variable, Variables};
use talefold_core::name::nearest_of;
use talefold_core::{Chance, Rng, Type, Value, VarId, shortened};
use talefold_messages::{Message, message};

use crate::Game;

/// How a playthrough starts, and restarts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) seed: u64,
    varies: bool,
    pub(crate) draws: Vec<u32>,
    values: Vec<(String, Value)>,
}

/// A first value that the game cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum SetupError {
    /// The game has no such variable. `nearest` is one with a name like it.
    #[non_exhaustive]
    UnknownVariable { name: String, nearest: Option<String> },
    /// The variable cannot hold that value. `wanted` and `given` are words for a person.
    #[non_exhaustive]
    WrongType {
        name: String,
        wanted: String,
        given: String,
        #[doc(hidden)]
        types: TypeSet,
    },
}

impl SetupError {
    fn wrong_type(name: &str, types: TypeSet, given: String) -> SetupError {
        SetupError::WrongType { name: name.to_owned(), wanted: types.to_string(), given, types }
    }

    /// What it displays as, with the id and arguments of those words.
    pub fn message(&self) -> Message {
        match self {
            SetupError::UnknownVariable { name, nearest: None } => {
                message!(engine_unknown_variable, name = shortened(name))
            }
            SetupError::UnknownVariable { name, nearest: Some(nearest) } => {
                message!(engine_misspelt_variable, name = shortened(name), nearest = shortened(nearest))
            }
            SetupError::WrongType { name, given, types, .. } => {
                message!(engine_wrong_type, name = shortened(name), wanted = types.id(), given = shortened(given))
            }
        }
    }
}

impl Setup {
    /// Every start and restart draws the same random results.
    pub fn seeded(seed: u64) -> Self {
        Setup { seed, varies: false, draws: Vec::new(), values: Vec::new() }
    }

    /// Starts from `seed`, and draws other random results after each restart, as players expect.
    pub fn varying(seed: u64) -> Self {
        Setup { varies: true, ..Setup::seeded(seed) }
    }

    /// Replaces a variable's first value.
    pub fn set(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values.push((name.to_owned(), value.into()));
        self
    }

    /// Without the values that an edited game can no longer take.
    pub(crate) fn fitted_to(&self, game: &Game) -> Setup {
        let mut fitted = Setup { values: Vec::new(), ..self.clone() };
        for value in &self.values {
            fitted.values.push(value.clone());
            if fitted.presets(game).is_err() {
                fitted.values.pop();
            }
        }
        fitted
    }

    pub(crate) fn prepare_restart(&mut self) {
        if self.varies {
            let mut rng = Rng::seeded(self.seed);
            rng.below(2);
            self.seed = rng.state();
        }
    }

    /// Each variable's value before any part declares it, and whether that value is set, and so overrides a declaration.
    pub(crate) fn presets(&self, game: &Game) -> Result<Presets, SetupError> {
        let mut presets = Presets::of(&game.0.variables, &game.0.first_values);
        for (name, value) in &self.values {
            presets.set_by_name(game, name, value)?;
        }
        Ok(presets)
    }
}

/// Values from outside the game's parts: from its settings, a host, or a save.
#[derive(Clone, Debug)]
pub(crate) struct Presets {
    pub(crate) values: Vec<Value>,
    pub(crate) is_set: Vec<bool>,
}

impl Presets {
    /// `first_values` are those of the game's settings.
    pub(crate) fn of(variables: &Variables, first_values: &[(VarId, Value)]) -> Presets {
        let values = variables.list.iter().map(|variable| variable.blank.clone()).collect();
        let mut presets = Presets { values, is_set: vec![false; variables.list.len()] };
        for (variable, value) in first_values {
            (presets.values[variable.index()], presets.is_set[variable.index()]) = (value.clone(), true);
        }
        presets
    }

    pub(crate) fn set_by_name(&mut self, game: &Game, name: &str, value: &Value) -> Result<(), SetupError> {
        let id = game.variable(name)?;
        self.set(game, id, value).then_some(()).ok_or_else(|| {
            let (name, wanted) = (&game.0.variables.list[id.index()].name, self.values[id.index()].type_of());
            SetupError::wrong_type(name, wanted.into(), value.to_string())
        })
    }

    /// Takes the value if its type fits. Where the game leaves a type open, the first value given settles it.
    pub(crate) fn set(&mut self, game: &Game, id: VarId, value: &Value) -> bool {
        let list = &game.0.variables.list;
        let Variable { types, group, .. } = &list[id.index()];
        let Some(value) = &as_one_of(*types, value) else { return false };
        if matches!(value, Value::Number(number) if !number.is_finite()) || !types.allows(value.type_of()) {
            return false;
        }
        if self.values[id.index()].type_of() != value.type_of() {
            let members = || (0..list.len()).filter(|member| list[*member].group == *group);
            if members().any(|member| self.is_set[member] && member != id.index()) {
                return false;
            }
            members().for_each(|member| self.values[member] = value.type_of().blank());
        }
        (self.values[id.index()], self.is_set[id.index()]) = (value.clone(), true);
        true
    }
}

/// The value, with an array of texts made a list if the variable can be one. `None` for an array that is no list.
fn as_one_of(types: TypeSet, value: &Value) -> Option<Value> {
    match value.type_of() {
        Type::Json | Type::List if types.allows(Type::List) => value.to_list(),
        _ => Some(value.clone()),
    }
}

impl Game {
    fn variable(&self, name: &str) -> Result<VarId, SetupError> {
        let variables = &self.0.variables;
        variables.find(name).ok_or_else(|| {
            let nearest = nearest_of(name, variables.list.iter().map(|variable| variable.name.as_str()));
            SetupError::UnknownVariable { name: name.to_owned(), nearest: nearest.map(String::from) }
        })
    }

    /// Reads what a person typed as a value for this variable, by the type that the game gives it.
    pub fn parse_value(&self, name: &str, typed: &str) -> Result<Value, SetupError> {
        let Variable { name, types, .. } = &self.0.variables.list[self.variable(name)?.index()];
        let word = typed.trim().to_ascii_lowercase();
        let is_only_bool = *types == Type::Bool.into();
        let truth = match word.as_str() {
            "true" | "false" => Some(word == "true"),
            "yes" | "on" | "1" if is_only_bool => Some(true),
            "no" | "off" | "0" if is_only_bool => Some(false),
            _ => None,
        };
        let number = talefold_core::decimal::parse(&word);
        let json = serde_json::from_str(typed).ok().map(|json| Value::from_json(&json));
        // Brackets with quotation marks in them are JSON.
        let items = match typed.trim().strip_prefix('[') {
            Some(rest) => rest.strip_suffix(']').filter(|items| !items.contains('"')),
            None => Some(typed),
        };
        let list = items.map(|items| Value::list(items.split(',').map(str::trim).filter(|item| !item.is_empty())));
        let readings = [truth.map(Value::Bool), number.map(Value::Number), Some(Value::from(typed)), list, json];
        let mut fitting = readings.iter().flatten().filter_map(|value| as_one_of(*types, value));
        let fitting = fitting.find(|value| types.allows(value.type_of()));
        fitting.ok_or_else(|| SetupError::wrong_type(name, *types, typed.to_owned()))
    }
}
