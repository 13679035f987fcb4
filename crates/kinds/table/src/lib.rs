//! The table: a co-operative deck-builder for one to five players, whose cards are written in the card language.
//!
//! The engine knows no card. `load` runs a folder of card code to get each card's `design`, and `deal` lays cards out
//! on a `board`. The board changes only by an `action`. The `interpreter` applies actions until one asks a player to
//! choose, and keeps the rest pending. `rules` has the actions that make up a turn, and `query` answers what card code
//! asks. `layout` and `view` show each seat only what it may see.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod action;
mod action_reader;
mod art;
mod board;
mod bot;
mod cache;
mod card_files;
mod card_groups;
mod deal;
mod design;
mod effects;
mod ending;
mod evaluator;
mod explore;
mod functions;
mod heuristic;
mod identity;
mod index;
mod interpreter;
mod layout;
mod legendary_bench;
mod lints;
mod load;
mod losses;
mod memo;
mod move_cards;
mod natives;
mod no_board;
mod parts;
mod pile;
mod plugin;
pub mod protocol;
mod query;
mod rules;
mod save;
mod settings;
mod snapshot;
mod state;
mod suggestion;
mod table;
mod terms;
mod variables;
mod view;

use std::sync::Arc;

pub use evaluator::Evaluator;
pub use layout::{Changes, SentBoard, Viewer};
pub use pile::is_pile_name;
pub use settings::PLAYERS;
pub use snapshot::{OpenQuestion, TableSnapshot};
pub use state::TableState;
pub use table::Table;
use talefold_compiler::Problem;
use talefold_compiler::identity::{Comparison, PieceBuilder, RestoreContext, RestoreFailure, SaveContext};
use talefold_compiler::plugin::{Save, SaveEvidence};
use talefold_core::json::Json;
use talefold_core::{Fault, InputOf, Kind, NoOwn, PartInput, PartPrompt, Place, Refusal, Seat, Stop, Turn, Value};
use talefold_messages::message;

use crate::interpreter::Interpreter;
use crate::protocol::TablePrompt;

impl Kind for Table {
    type State = Box<TableState>;
    type Input = NoOwn;
    type Prompt = Box<TablePrompt>;

    fn declare(&self, given: &mut [bool], turn: &mut Turn) -> Result<(), Fault> {
        let players = self.settings.players.index();
        if !std::mem::replace(&mut given[players], true) {
            turn.vars[players] = Value::Number(2.0);
        }
        Ok(())
    }

    fn start(&self, turn: &mut Turn) -> (Self::State, Stop) {
        match deal::deal(self, turn) {
            Ok(mut board) => {
                self.shared_vars.copy_to_board(turn.vars, &mut board);
                self.nodes_dealt(&board).for_each(|point| turn.visit(point, None));
                let before = board.vars.clone();
                let mut state = Interpreter::from_turn_start(self, board, turn.chance, turn.sink);
                self.shared_vars.write_back(&before, &state.board, turn.vars);
                let stop = state.stop(self);
                (Box::new(state), stop)
            }
            Err(fault) => (Box::default(), Stop::Fault(fault)),
        }
    }

    #[inline]
    fn answer(&self, state: &mut Self::State, input: InputOf<Self>, turn: &mut Turn) -> Result<Stop, Refusal> {
        let (seat, index) = match input {
            PartInput::Choose(index) => (None, index),
            PartInput::ChooseFor { seat, index } => (Some(seat), index),
            _ => return Err(Refusal::new(message!(table_not_a_choice))),
        };
        let before = state.board.vars.clone();
        Interpreter::answer(self, state, seat, index, turn.chance, turn.sink)?;
        self.shared_vars.write_back(&before, &state.board, turn.vars);
        Ok(state.stop(self))
    }

    fn resume(&self, state: &mut Self::State, turn: &mut Turn) -> Stop {
        if state.board.players == 0 {
            return Stop::Fault(Fault::new(
                self.span,
                message!(table_fault_never_dealt),
                message!(table_fault_never_dealt_hint),
            ));
        }
        // An edit may have given the cards another variable.
        if state.board.vars.contains(&None) {
            self.shared_vars.copy_to_board(turn.vars, &mut state.board);
            self.shared_vars.copy_to_board(turn.vars, Arc::make_mut(&mut state.turn_start));
        }
        if std::mem::take(&mut state.is_playing_part) {
            let result = self.part_result(state, turn.vars);
            let before = result.vars.clone();
            Interpreter::finish_part(self, state, result, turn.chance, turn.sink);
            self.shared_vars.write_back(&before, &state.board, turn.vars);
        }
        state.stop(self)
    }

    fn prompt(&self, state: &Self::State, seat: Seat, _: &[Value]) -> PartPrompt<Self::Prompt> {
        PartPrompt::Own(Box::new(view::prompt(self, state, seat)))
    }

    fn reveals(&self, state: &Self::State) -> u32 {
        if state.board.players > 1 { state.board.reveals } else { 0 }
    }

    fn place(&self, state: &Self::State) -> Place<'_> {
        let scheme = state.board.scheme.map(|card| &*self.design(&state.board, card).face.name);
        Place { file: self.span.file, name: scheme.unwrap_or_default() }
    }
}

impl Save for Table {
    const EVIDENCE: SaveEvidence = SaveEvidence { names_all_content: true, ..SaveEvidence::NONE };

    fn describe(&self, pieces: &mut PieceBuilder) {
        self.describe_cards(pieces);
    }

    fn save(&self, state: &Self::State, _: &mut SaveContext) -> Json {
        save::save(self, state)
    }

    fn restore(&self, saved: &Json, pieces: &mut RestoreContext) -> Result<Self::State, RestoreFailure> {
        save::restore(self, saved, pieces).map(Box::new)
    }

    fn losses_since(&self, old: &Self, comparison: &Comparison) -> Vec<Problem> {
        losses::losses(self, old, comparison)
    }
}
