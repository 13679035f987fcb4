//! Calls the engine: deals a table, or plays one choice.

use serde_json::value::{RawValue, to_raw_value};
use talefold_core::{Event, Sink, Value};
use talefold_engine::tools::State;
use talefold_engine::{Game, Input, Prompt, Setup};
use talefold_messages::{MaybeMessageRef, message};
use talefold_table::TableSnapshot;
use talefold_table::protocol::LedgerEntry;

use crate::error::{ApiError, ErrorCode};
use crate::ledger::nested;

/// Cards that trigger each other can write thousands of lines. Only the first and the last are kept.
const MOST_LINES: usize = 100;

/// The result of a deal or a choice.
pub(crate) struct StepResult {
    pub(crate) state: State,
    pub(crate) table_view: TableSnapshot,
    /// A JSON list of the log's new lines.
    pub(crate) lines: Box<RawValue>,
    /// A JSON list of the id and arguments of each of those lines.
    pub(crate) messages: Option<Box<RawValue>>,
    /// The ledger's new entries. Only the open table keeps a ledger.
    pub(crate) ledger: Option<Vec<serde_json::Value>>,
}

/// Collects what the engine reports during one step.
struct StepSink {
    lines: Vec<(String, MaybeMessageRef)>,
    ledger: Option<Vec<LedgerEntry>>,
}

impl Sink for StepSink {
    fn is_watched(&self) -> bool {
        true
    }

    fn emit(&mut self, event: Event) {
        if let Event::Notice { text, message_ref, .. } = event {
            self.lines.push((text, message_ref));
        }
    }

    fn details(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self.ledger.as_mut()?)
    }
}

impl StepSink {
    fn new(keeps_ledger: bool) -> StepSink {
        StepSink { lines: Vec::new(), ledger: keeps_ledger.then(Vec::new) }
    }

    fn finish(mut self, game: &Game, state: State) -> Result<StepResult, ApiError> {
        let table_view = state.view::<talefold_table::TableSnapshot>(game).ok_or_else(|| {
            let Prompt::Fault { message, .. } = state.prompt(game) else { return ApiError::no_table() };
            cannot_deal(message)
        })?;
        if self.lines.len() > MOST_LINES {
            self.lines
                .splice(MOST_LINES / 2..self.lines.len() - MOST_LINES / 2, [("…".to_owned(), MaybeMessageRef(None))]);
        }
        let (lines, messages): (Vec<_>, Vec<_>) = self.lines.into_iter().unzip();
        let [lines, messages] =
            [to_raw_value(&lines), to_raw_value(&messages)].map(|json| json.expect("they are plain data"));
        Ok(StepResult { state, table_view, lines, messages: Some(messages), ledger: self.ledger.map(nested) })
    }
}

fn cannot_deal(reason: String) -> ApiError {
    ErrorCode::BadRequest.because(message!(hosting_cannot_deal, reason))
}

pub(crate) fn setup(seed: u64, values: &[(String, Value)]) -> Setup {
    values.iter().fold(Setup::seeded(seed), |setup, (name, value)| setup.set(name, value.clone()))
}

pub(crate) fn deal(game: &Game, setup: &Setup, keeps_ledger: bool) -> Result<StepResult, ApiError> {
    let mut sink = StepSink::new(keeps_ledger);
    let state = State::start(game, setup, &mut sink).map_err(|error| cannot_deal(error.to_string()))?;
    sink.finish(game, state)
}

pub(crate) fn choose(
    game: &Game,
    mut state: State,
    seat: u8,
    index: usize,
    keeps_ledger: bool,
) -> Result<StepResult, ApiError> {
    let mut sink = StepSink::new(keeps_ledger);
    state.answer(game, &Input::ChooseFor { seat, index }, &mut sink)?;
    sink.finish(game, state)
}

/// `earlier` is the state from before the seat's move.
pub(crate) fn take_back(game: &Game, earlier: State, seat: u8) -> Result<StepResult, ApiError> {
    let mut sink = StepSink::new(false);
    sink.emit(Event::notice(message!(table_log_takes_back, player = seat + 1)));
    sink.finish(game, earlier)
}
