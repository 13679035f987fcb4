//! The names that a game has defined, apart from where.

use talefold_compiler::Speaker;
use talefold_compiler::index::{Index, Noun, Role};

pub(crate) struct KnownNames {
    pub(super) names: Vec<KnownName>,
    /// Each with the path of its part.
    pub(crate) speakers: Vec<(String, Speaker)>,
}

pub(super) struct KnownName {
    pub(super) noun: Noun,
    pub(super) name: String,
    pub(super) detail: String,
    /// The path of its part.
    pub(super) part: String,
}

impl KnownNames {
    /// Leaves out locals, and any name that is only used once: that is the one being typed.
    pub(crate) fn of(index: &Index) -> KnownNames {
        let mut weights = vec![0; index.symbols.len()];
        index
            .mentions
            .iter()
            .for_each(|mention| weights[mention.symbol] += if mention.role == Role::Uses { 1 } else { 2 });
        let known = index.symbols.iter().zip(weights).filter(|(symbol, weight)| {
            symbol.scope.is_none() && (*weight > 1 || symbol.defined.is_some() || symbol.noun == Noun::BuiltIn)
        });
        let words = known.map(|(symbol, _)| KnownName {
            noun: symbol.noun,
            name: symbol.name.clone(),
            detail: symbol.detail.clone(),
            part: index.parts.get(symbol.part.index()).map(|part| part.path.clone()).unwrap_or_default(),
        });
        let speakers =
            index.parts.iter().flat_map(|part| part.speakers.iter().map(|own| (part.path.clone(), own.clone())));
        KnownNames { names: words.collect(), speakers: speakers.collect() }
    }
}
