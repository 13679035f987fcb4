//! Lists a story's labels, each by the shortest name that reaches it from the cursor.

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_compiler::index::{Noun, SymbolId};
use talefold_core::name::key;

use super::Completion;
use crate::Analysis;
use crate::position::Position;

impl Analysis {
    pub(super) fn labels(&self, path: &str, at: Position, are_exact: bool) -> Vec<Completion> {
        let here = self.section_at(path, at).map(|section| key(&self.index.symbols[section].name));
        let sections: FxHashSet<String> = self.named(Noun::Section, path).iter().map(|item| key(&item.label)).collect();
        let (mut labels, mut seen) = (self.named(Noun::Label, path), FxHashSet::default());
        labels.retain(|item| seen.insert((key(&item.label), key(&item.detail))));
        let mut namesakes = FxHashMap::<String, usize>::default();
        labels.iter().for_each(|item| *namesakes.entry(key(&item.label)).or_default() += 1);
        let is_here = |item: &Completion| here == Some(key(&item.detail));
        labels.sort_by_key(|item| !is_here(item));
        let spelt = |item: Completion| {
            let name = key(&item.label);
            let is_clear = is_here(&item) || (namesakes[&name] == 1 && !sections.contains(&name));
            let label = if is_clear && !are_exact { item.label } else { format!("{}.{}", item.detail, item.label) };
            Completion { text: label.clone(), label, detail: format!("label in {}", item.detail), ..item }
        };
        labels.into_iter().map(spelt).collect()
    }

    pub(super) fn section_at(&self, path: &str, at: Position) -> Option<SymbolId> {
        let sources = &self.index.sources;
        let file = sources.find(path)?;
        let offset = at.offset_in(sources.text(file)) as u32;
        let sections = self.index.symbols.iter().enumerate().filter(|(_, symbol)| symbol.noun == Noun::Section);
        let above =
            sections.filter(|(_, symbol)| symbol.defined.is_some_and(|span| span.file == file && span.start <= offset));
        above.max_by_key(|(_, symbol)| symbol.defined).map(|(id, _)| id)
    }
}
