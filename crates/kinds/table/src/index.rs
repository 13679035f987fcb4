//! Adds a table and its cards to the index that editors use.

use talefold_compiler::Snippet;
use talefold_compiler::index::{Index, Noun, SymbolId};
use talefold_core::media::words_of;
use talefold_lisp::visit_calls;

const MAKERS: [(&str, &str); 7] = [
    ("hero-set", "hero set"),
    ("make-hero", "hero"),
    ("villain-group", "villain group"),
    ("make-villain", "villain"),
    ("make-henchmen", "henchmen"),
    ("make-mastermind", "mastermind"),
    ("make-scheme", "scheme"),
];

/// There is at least one file.
pub(crate) fn add_to_index(path: &str, files: &[Snippet], index: &mut Index) -> SymbolId {
    let name = if path.is_empty() { "The table".to_owned() } else { words_of(path) };
    let table = index.named(Noun::Table, &name);
    (index.symbols[table].defined, index.symbols[table].is_ending) = (Some(files[0].before(0).span()), true);
    index.start("table", Some(table));
    for file in files {
        visit_calls(*file, |head, title| {
            if let Some(((_, sort), (title, span))) = MAKERS.iter().find(|(maker, _)| *maker == head).zip(title) {
                let card = index.defined_at(Noun::Card, title, span);
                index.symbols[card].detail = (*sort).to_owned();
            }
        });
    }
    table
}
