//! What tables register with the engine.

use talefold_compiler::Loader;
use talefold_compiler::form::Form;
use talefold_compiler::plugin::{
    Claim, FileType, KindInfo, PageNeeds, Plugin, Running, StartFolder, Syntax, Template, View,
};
use talefold_core::Span;
use talefold_core::media::has_ending;
use talefold_messages::Terms;
use ts_rs::TypeVisitor;

use crate::functions::find_function;
use crate::protocol::{BoardView, Ending, SetupOptions};
use crate::snapshot::TableSnapshot;
use crate::table::Table;
use crate::{load, terms, view};

impl Plugin for Table {
    const INFO: &KindInfo = &KindInfo {
        name: "table",
        file_types: &[FileType::new(".lisp", Syntax::Lisp)],
        recognises: Table::is_one,
        claims: Some(claims),
        finds_functions: Some(find_function),
        example_input: r#"{"choose":0}"#,
        template: Template { summary: "A deck-building game", first_file: "cards.lisp", tip: "" },
        new_file: include_str!("new_file.txt"),
        page: PageNeeds { uses_bold: true, ..PageNeeds::USUAL },
    };

    const SETTINGS: Option<&'static Form> = Some(&terms::SETTINGS);

    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
        load::load(path, named_at, loader)
    }

    fn visit_view_types(visitor: &mut impl TypeVisitor) {
        visitor.visit::<BoardView>();
        visitor.visit::<SetupOptions>();
        visitor.visit::<Ending>();
    }

    fn view_json(running: Running<Table>, name: &str) -> Option<String> {
        match name {
            "table" => BoardView::json(running),
            "setup" => SetupOptions::json(running),
            _ => None,
        }
    }
}

/// A table is a whole folder, with cards at any depth.
fn claims(folder: &StartFolder, loader: &mut Loader) -> Option<Claim> {
    let rank = match () {
        // A `play` names a story by its file, so one that names a folder means the cards in it.
        _ if !folder.path.is_empty() => 21,
        // Cards are often kept with data beside them, which could be taken for a deck.
        _ if folder.names.iter().any(|name| has_ending(name, "lisp")) => 24,
        _ => 28,
    };
    (rank < folder.rank_to_beat && Table::is_one(folder.path, loader))
        .then(|| Claim { rank, names: vec![String::new()] })
}

impl View for BoardView {
    type Kind = Table;

    fn of(Running { part, state, vars, .. }: Running<Table>) -> Option<Self> {
        (state.board.players > 0).then(|| view::board_view(part, state, &vars[part.settings.bots.index()].to_string()))
    }
}

impl View for SetupOptions {
    type Kind = Table;

    fn of(running: Running<Table>) -> Option<Self> {
        Some(running.part.setup_options())
    }
}

impl View for TableSnapshot {
    type Kind = Table;

    fn of(Running { part, state, has_faulted, .. }: Running<Table>) -> Option<Self> {
        (!has_faulted).then(|| TableSnapshot::new(part, state))
    }
}

impl Table {
    pub fn setup_options(&self) -> SetupOptions {
        SetupOptions { terms: self.terms.clone(), ..self.card_groups.setup_options(&self.designs) }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }
}
