//! What decks register with the engine.

use talefold_compiler::Loader;
use talefold_compiler::form::Form;
use talefold_compiler::plugin::{FileType, KindInfo, PageNeeds, Plugin, Running, Syntax, Template, View, WasmBuild};
use talefold_core::{Span, Value, VarId};
use ts_rs::TypeVisitor;

use crate::forms::{DECK, SETTINGS};
use crate::protocol::{Dashboard, DealOdds};
use crate::read::Origin;
use crate::{Deck, compile, odds, read};

impl Plugin for Deck {
    const INFO: &KindInfo = &KindInfo {
        name: "deck",
        file_types: &[
            FileType::new(".json", Syntax::Json).ranked(12, 25).with_schema(&DECK),
            FileType::new(".jsonc", Syntax::Json).with_schema(&DECK),
            FileType::new(".csv", Syntax::Sheet).ranked(13, 26),
            FileType::new(".tsv", Syntax::Sheet).ranked(14, 27),
            // A workbook comes last, since it is often only the author's plans.
            FileType::new(".xlsx", Syntax::Workbook).ranked(16, 30),
            FileType::new(".ods", Syntax::Workbook).ranked(17, 30),
        ],
        recognises: |path, _| Deck::INFO.file_type(path).is_some(),
        claims: None,
        finds_functions: None,
        example_input: r#"{"swipe":"left"}"#,
        template: Template { summary: "Cards to swipe left or right", first_file: "main.json", tip: "" },
        new_file: include_str!("new_file.txt"),
        page: PageNeeds { build: WasmBuild::Deck, ..PageNeeds::USUAL },
    };
    const SETTINGS: Option<&Form> = Some(&SETTINGS);

    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
        let origin = if Deck::INFO.file_type(path)?.syntax == Syntax::Json { Origin::Json } else { Origin::Sheet };
        let root = read::read(path, named_at, origin, loader)?;
        loader.with_index(|index| index.note_escapes(root.as_fields().unwrap_or_default()));
        let deck = compile::compile(&root, origin, loader)?;
        loader.with_index(|index| deck.add_to(index, Span { end: root.span.start, ..root.span }));
        Some(deck)
    }

    fn link_resets(&mut self, first_values: &[Value], meters: &[VarId]) {
        let own = Vec::from_iter(self.ranges().map(|range| range.variable));
        self.code.link_resets(first_values, if own.is_empty() { meters } else { &own });
    }

    fn visit_view_types(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Dashboard>();
        visitor.visit::<DealOdds>();
    }

    fn view_json(running: Running<Deck>, name: &str) -> Option<String> {
        match name {
            "dashboard" => Dashboard::json(running),
            "odds" => DealOdds::json(running),
            _ => None,
        }
    }
}

impl View for Dashboard {
    type Kind = Deck;

    fn of(Running { part, vars, .. }: Running<Deck>) -> Option<Self> {
        Some(part.meters_and_status(vars))
    }
}

impl View for DealOdds {
    type Kind = Deck;

    fn of(Running { part, state, vars, sources, .. }: Running<Deck>) -> Option<Self> {
        Some(DealOdds(odds::explain(part, state, vars, sources)))
    }
}
