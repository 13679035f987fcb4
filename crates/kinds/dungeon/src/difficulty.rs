//! The three difficulties, and the variable that says which is being played.

use serde::{Deserialize, Serialize};
use talefold_core::{Fault, Value, quote};
use talefold_messages::message;
use ts_rs::TS;

use crate::program::Dungeon;

pub(crate) const VARIABLE: &str = "dungeon_difficulty";

/// How hard a dungeon is. Its file has the numbers for `Normal`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export_to = "dungeon.ts")]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// What a difficulty multiplies each enemy's damage and wind-up by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaling {
    pub(crate) damage: f64,
    pub(crate) warning: f64,
}

impl Difficulty {
    pub(crate) const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    pub(crate) fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Difficulty> {
        Difficulty::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Unless the file says otherwise.
    pub(crate) fn usual_scaling(self) -> Scaling {
        let (damage, warning) = [(0.75, 1.15), (1.0, 1.0), (1.2, 0.95)][self as usize];
        Scaling { damage, warning }
    }

    pub(crate) fn is_normal(&self) -> bool {
        *self == Difficulty::Normal
    }
}

impl Dungeon {
    pub(crate) fn difficulty_in(&self, vars: &[Value]) -> Result<Difficulty, Fault> {
        let (variable, span) = self.difficulty;
        match &vars[variable.index()] {
            Value::Text(name) if !name.is_empty() => Difficulty::named(name).ok_or_else(|| {
                let message = message!(dungeon_bad_difficulty, name = quote(name));
                Fault::new(span, message, message!(dungeon_bad_difficulty_hint))
            }),
            _ => Ok(Difficulty::Normal),
        }
    }
}
