//! The functions that expressions can call.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use talefold_core::decimal::as_shown;
use talefold_core::{Chance, Type, Value, Weighted};

use crate::list::ListOp;

/// A function of numbers. `if` and `visits` are not among them, as they do not simply take their arguments' values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BuiltIn {
    Min,
    Max,
    Abs,
    Round,
    Floor,
    Clamp,
    Roll,
    Chance,
}

impl BuiltIn {
    pub(crate) fn name(self) -> &'static str {
        let is_it =
            |signature: &&Signature| matches!(signature.meaning, Meaning::Numeric(function, _) if function == self);
        SIGNATURES.iter().find(is_it).map_or("", |signature| signature.name)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Numeric(BuiltIn, Type),
    If,
    Visits,
    List(ListOp),
    Caps,
    Bar,
}

pub(crate) struct Signature {
    pub(crate) name: &'static str,
    pub(crate) meaning: Meaning,
    pub(crate) arguments: RangeInclusive<usize>,
    pub(crate) example: &'static str,
    /// Whether a function of the game's own may have this name, and is then the one that is called.
    pub(crate) gives_way: bool,
}

const fn signature(
    name: &'static str,
    meaning: Meaning,
    arguments: RangeInclusive<usize>,
    example: &'static str,
) -> Signature {
    Signature {
        name,
        meaning,
        arguments,
        example,
        gives_way: matches!(meaning, Meaning::List(_) | Meaning::Caps | Meaning::Bar),
    }
}

pub(crate) const SIGNATURES: &[Signature] = &[
    signature("min", Meaning::Numeric(BuiltIn::Min, Type::Number), 2..=usize::MAX, "min(gold, 10)"),
    signature("max", Meaning::Numeric(BuiltIn::Max, Type::Number), 2..=usize::MAX, "max(gold, 0)"),
    signature("abs", Meaning::Numeric(BuiltIn::Abs, Type::Number), 1..=1, "abs(mood)"),
    signature("round", Meaning::Numeric(BuiltIn::Round, Type::Number), 1..=1, "round(gold / 3)"),
    signature("floor", Meaning::Numeric(BuiltIn::Floor, Type::Number), 1..=1, "floor(gold / 3)"),
    signature("clamp", Meaning::Numeric(BuiltIn::Clamp, Type::Number), 3..=3, "clamp(health, 0, 10)"),
    signature("roll", Meaning::Numeric(BuiltIn::Roll, Type::Number), 1..=1, "roll(6)"),
    signature("chance", Meaning::Numeric(BuiltIn::Chance, Type::Bool), 1..=1, "chance(0.25)"),
    signature("if", Meaning::If, 3..=3, "if(lit, \"day\", \"night\")"),
    signature("visits", Meaning::Visits, 1..=1, "visits(\"Cellar\")"),
    signature("list", Meaning::List(ListOp::Union), 0..=usize::MAX, "list(\"rope\", \"lamp\")"),
    signature("has", Meaning::List(ListOp::Has), 2..=2, "has(bag, \"key\")"),
    signature("count", Meaning::List(ListOp::Count), 1..=1, "count(bag)"),
    signature("pick", Meaning::List(ListOp::Pick), 1..=1, "pick(bag)"),
    signature("caps", Meaning::Caps, 1..=1, "caps(name)"),
    signature("bar", Meaning::Bar, 2..=2, "bar(health, 10)"),
];

pub(crate) fn signature_of(name: &str) -> Option<&'static Signature> {
    SIGNATURES.iter().find(|signature| signature.name.eq_ignore_ascii_case(name))
}

impl BuiltIn {
    /// Takes in the argument at `position`, from 1, given the result so far.
    pub(crate) fn fold(self, so_far: f64, position: usize, argument: f64) -> f64 {
        match (self, position) {
            (BuiltIn::Max, _) | (BuiltIn::Clamp, 1) => so_far.max(argument),
            _ => so_far.min(argument),
        }
    }

    /// The result, from the folded arguments; `None` for a die that cannot be rolled.
    pub(crate) fn finish(self, number: f64, chance: &mut dyn Chance) -> Option<Value> {
        Some(match self {
            BuiltIn::Min | BuiltIn::Max | BuiltIn::Clamp => number.into(),
            BuiltIn::Abs => number.abs().into(),
            BuiltIn::Round => as_shown(number).round().into(),
            BuiltIn::Floor => as_shown(number).floor().into(),
            BuiltIn::Roll if !(1.0..=f64::from(u32::MAX)).contains(&as_shown(number)) => return None,
            BuiltIn::Roll => f64::from(chance.below(as_shown(number) as u32) + 1).into(),
            BuiltIn::Chance => {
                let likelihood = number.clamp(0.0, 1.0);
                (chance.weighted(&Weighted([1.0 - likelihood, likelihood])) == 1).into()
            }
        })
    }
}
