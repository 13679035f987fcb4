//! All that play changes at a table.

use std::sync::Arc;

use talefold_core::Stop;
use talefold_lisp::Value;

use crate::action::{Action, Context};
use crate::board::Board;
use crate::cache::Cache;
use crate::ending::GameEnd;
use crate::parts::PartResult;
use crate::pile::Dependencies;
use crate::table::Table;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TableState {
    pub(crate) board: Board,
    /// The actions that are still to be applied, with the next one last.
    pub(crate) pending: Vec<Action>,
    /// Pending actions hold closures, which cannot be saved by name. So a save holds the board at the turn's start, and
    /// the answers and random picks since then.
    pub(crate) turn_start: Arc<Board>,
    pub(crate) answers: Vec<(u8, u32)>,
    pub(crate) picks: Vec<u32>,
    /// Of the parts that cards have played since then.
    pub(crate) part_results: Vec<PartResult>,
    /// Whether it has left for another part, which has yet to end.
    pub(crate) is_playing_part: bool,
    pub(crate) ending: Option<Arc<GameEnd>>,
    pub(crate) memo: Cache<Vec<MemoEntry>>,
}

impl TableState {
    #[inline]
    pub(crate) fn stop(&mut self, table: &Table) -> Stop {
        if let Some(outcome) = self.board.outcome {
            return Stop::End(outcome.name().into());
        }
        let part = table.parts.due(self);
        self.is_playing_part = part.is_some();
        part.map_or(Stop::Halt, |(part, span)| Stop::Play(part, span))
    }
}

/// What a piece of card code gave, kept until something that it read has changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoEntry {
    pub(crate) context: Context,
    pub(crate) code: Value,
    pub(crate) value: Value,
    pub(crate) dependencies: Dependencies,
    /// It is charged again at each use, so that memoising changes nothing in play.
    pub(crate) fuel: i64,
}
