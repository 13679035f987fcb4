//! Lets a card `play` another part of the game, and goes on when that has ended.
//!
//! A `play` halts as a question that is put to [`PART_SEAT`], and the part's end answers it. So a saved turn is played
//! again past it as past any other answer.

use std::sync::Arc;

use talefold_compiler::index::{Destination, LinkKind, SymbolId};
use talefold_compiler::{Loader, Outcomes, Problem, Snippet, TextSource, TypeSet};
use talefold_core::{Chance, PartId, Sink, Span, Value, VarId, quote};
use talefold_lisp::{Element, Halt, elements};
use talefold_messages::message;

use crate::action::{Question, first_open_choice};
use crate::board::NumberBits;
use crate::design::NO_TEXT;
use crate::interpreter::Interpreter;
use crate::state::TableState;
use crate::table::Table;

/// No player has this seat. Its number is part of the save format.
pub(crate) const PART_SEAT: u8 = u8::MAX;

#[derive(Debug, Default)]
pub(crate) struct Parts {
    /// Each with its path as it is written, and where.
    named: Vec<(String, PartId, Span)>,
    outcome: Option<VarId>,
}

/// How a part ended, and what it left in the variables that cards know.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PartResult {
    pub(crate) outcome: Arc<str>,
    pub(crate) vars: Vec<NumberBits>,
}

impl Parts {
    pub(crate) fn of(files: &[Snippet], table: Option<SymbolId>, loader: &mut Loader) -> Parts {
        let (mut parts, files) = (Parts::default(), files.iter().filter(|file| file.text.contains("play")));
        let code: Vec<_> = files.flat_map(|file| elements(*file)).collect();
        let is_authors_own = |pair: &[(Element, Span)]| {
            matches!(pair, [(Element::Symbol("def" | "defn"), _), (Element::Symbol("play"), _)])
        };
        if code.windows(2).any(is_authors_own) {
            return parts;
        }
        for call in code.windows(3) {
            let [(Element::Open('(', 3), _), (Element::Symbol("play"), _), (Element::Text(path), span)] = call else {
                continue;
            };
            parts.outcome = Some(declare_outcome(*span, loader));
            let found = loader.require("part", path, *span);
            let Some(found) = loader.accept(found) else { continue };
            let part = loader.request_part(found, Some(*span));
            loader.with_index(|index| {
                table.into_iter().for_each(|table| index.link(table, Destination::Part(part), LinkKind::Returns, ""));
            });
            parts.named.push((path.clone(), part, *span));
        }
        parts
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = PartId> {
        self.named.iter().map(|(_, part, _)| *part)
    }

    pub(crate) fn find(&self, path: &str) -> Result<usize, Halt> {
        self.named.iter().position(|(written, ..)| written == path).ok_or_else(|| {
            let fault = message!(table_fault_unwritten_part, name = quote(path));
            Halt::fault(fault, message!(table_fault_unwritten_part_hint))
        })
    }

    /// The part that a card is waiting to play.
    #[inline]
    pub(crate) fn due(&self, state: &TableState) -> Option<(PartId, Span)> {
        self.outcome?;
        let Question::Part(index, _) = first_open_choice(&state.pending, Some(PART_SEAT))?.question else {
            return None;
        };
        self.named.get(index).map(|(_, part, span)| (*part, *span))
    }
}

fn declare_outcome(span: Span, loader: &mut Loader) -> VarId {
    let outcome = loader.variables.declare(Outcomes::VARIABLE, span);
    loader.variables.text_flow.add(outcome, [TextSource::Computed]);
    if loader.variables.narrow(outcome, TypeSet::TEXT, span).is_err() {
        let problem = Problem::error("type", span, "`play` sets `outcome` to text, but it is used as another type");
        loader.report(problem.hint("Give your own variable another name."));
    }
    outcome
}

impl Table {
    /// Whether any card plays another part.
    pub fn plays_parts(&self) -> bool {
        !self.parts.named.is_empty()
    }

    /// What the part that has just ended has left in the game's variables.
    pub(crate) fn part_result(&self, state: &TableState, vars: &[Value]) -> PartResult {
        let outcome = self.parts.outcome.map(|outcome| vars[outcome.index()].to_string()).unwrap_or_default();
        let mut copies = vec![None; state.board.vars.len()];
        self.shared_vars.copy(vars, &mut copies);
        PartResult { outcome: outcome.into(), vars: copies }
    }

    /// The card language makes no text in play, so an outcome that no card names is given as the empty one.
    pub(crate) fn outcome_as_text(&self, outcome: &str) -> talefold_lisp::Value {
        let found = self.program.texts().iter().position(|text| **text == *outcome);
        found.map_or(NO_TEXT, |index| talefold_lisp::Value::Text(index as u32))
    }
}

impl Interpreter<'_> {
    /// Says whether a card was waiting for it.
    pub(crate) fn finish_part(
        table: &Table,
        state: &mut TableState,
        result: PartResult,
        chance: &mut dyn Chance,
        sink: &mut dyn Sink,
    ) -> bool {
        state.board.vars.clone_from(&result.vars);
        if table.parts.due(state).is_none() {
            return false;
        }
        state.part_results.push(result);
        Interpreter::answer(table, state, Some(PART_SEAT), 0, chance, sink).is_ok()
    }
}
