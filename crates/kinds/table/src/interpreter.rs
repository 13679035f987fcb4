//! Applies actions from a stack until one halts for a choice, and takes the answers to choices.
//!
//! What is left on the stack is the continuation. It stays in the state until the next input.

use std::sync::Arc;

use talefold_core::{Chance, Event, Fault, Refusal, Sink, Span, Turn, quote};
use talefold_lisp::{CodeFault, Frozen, Halt, Value};
use talefold_messages::{Arg, Message, message};

use crate::action::{Action, Context, MAX_NESTING, OnPick, PendingChoice, Question, Rule, first_open_choice};
use crate::board::Board;
use crate::natives::Atom;
use crate::pile::{CardId, Visibility, player_number};
use crate::protocol::LedgerEntry;
use crate::query::{EFFECT_FUEL, Query};
use crate::state::TableState;
use crate::suggestion::has_suggestion;
use crate::table::Table;

/// What an action costs, so that cards which set each other off for ever are soon stopped.
const ACTION_COST: i64 = 200;

/// Runs a table from one input to the next prompt.
pub(crate) struct Interpreter<'a> {
    pub(crate) table: &'a Table,
    /// Its pending actions are taken out while they are being applied.
    pub(crate) state: &'a mut TableState,
    pub(crate) chance: &'a mut dyn Chance,
    sink: &'a mut dyn Sink,
    /// The seat and the option, until a choice takes them.
    answer: Option<(u8, usize)>,
    pub(crate) fuel: i64,
    is_out_of_fuel: bool,
    keeps_ledger: bool,
    /// Counts what has been applied, to tell when nothing more can be.
    applied: u64,
}

impl<'a> Interpreter<'a> {
    fn run(
        table: &'a Table,
        state: &'a mut TableState,
        answer: Option<(u8, usize)>,
        chance: &'a mut dyn Chance,
        sink: &'a mut dyn Sink,
    ) {
        let (mut pending, keeps_ledger) = (std::mem::take(&mut state.pending), ledger_of(sink).is_some());
        let mut this = Interpreter {
            table,
            state,
            chance,
            sink,
            answer,
            fuel: Turn::FUEL,
            is_out_of_fuel: false,
            keeps_ledger,
            applied: 0,
        };
        this.apply_all(&mut pending, 0);
        this.state.pending = pending;
    }

    /// Plays from a board that has just been dealt, or that is between turns, to the first prompt.
    pub(crate) fn from_turn_start(
        table: &Table,
        board: Board,
        chance: &mut dyn Chance,
        sink: &mut dyn Sink,
    ) -> TableState {
        let first = if board.is_prepared { Rule::StartTurn } else { Rule::Prepare };
        let mut state = TableState {
            turn_start: Arc::new(board.clone()),
            board,
            pending: vec![Action::Rule(first)],
            ..TableState::default()
        };
        Interpreter::run(table, &mut state, None, chance, sink);
        state
    }

    /// With no seat, the answer is for the first that is asked.
    #[inline]
    pub(crate) fn answer(
        table: &Table,
        state: &mut TableState,
        seat: Option<u8>,
        index: usize,
        chance: &mut dyn Chance,
        sink: &mut dyn Sink,
    ) -> Result<(), Refusal> {
        let choice =
            first_open_choice(&state.pending, seat).ok_or_else(|| Refusal::new(message!(table_seat_not_asked)))?;
        if index >= choice.option_count() {
            return Err(Refusal::new(message!(table_no_such_option, index, last = choice.option_count() - 1)));
        }
        let seat = choice.player;
        state.answers.push((seat, index as u32));
        Interpreter::run(table, state, Some((seat, index)), chance, sink);
        Ok(())
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.state.board
    }

    #[inline]
    pub(crate) fn board_mut(&mut self) -> &mut Board {
        &mut self.state.board
    }

    /// Adds a line to the log, which every seat reads.
    #[inline]
    pub(crate) fn log(&mut self, line: impl FnOnce(&Self) -> Message) {
        if self.sink.is_watched() {
            let line = line(self);
            self.sink.emit(Event::notice(self.table.terms.reword(line)));
        }
    }

    /// Adds to the ledger, if the host keeps one.
    #[inline]
    pub(crate) fn add_to_ledger(&mut self, entry: impl FnOnce(&Self) -> LedgerEntry) {
        if self.keeps_ledger {
            let entry = entry(self);
            if let Some(ledger) = ledger_of(self.sink) {
                ledger.push(entry);
            }
        }
    }

    /// The card's name, if everyone can see the card.
    pub(crate) fn public_name(&self, card: CardId) -> Option<&'a Arc<str>> {
        (self.board().card(card).visibility == Visibility::All)
            .then(|| &self.table.design(self.board(), card).face.name)
    }

    /// What the log may call a card.
    pub(crate) fn name(&self, card: CardId) -> Arg {
        self.public_name(card).map_or_else(|| message!(table_hidden_card).into(), Arg::from)
    }

    /// Leaves in `todo` what is still to be applied after a choice.
    fn apply_all(&mut self, todo: &mut Vec<Action>, depth: usize) {
        while let Some(action) = todo.pop() {
            if self.board().outcome.is_some() {
                return todo.clear();
            }
            let halted = match action {
                Action::Choice(choice) => self.ask(choice, todo).map(Action::Choice),
                Action::Concurrently(branches) => self.apply_concurrently(branches, depth).map(Action::Concurrently),
                other => {
                    (self.fuel, self.applied) = (self.fuel - ACTION_COST, self.applied + 1);
                    self.apply(other, todo);
                    None
                }
            };
            if let Some(pending) = halted {
                return todo.push(pending);
            }
        }
    }

    /// Gives the branches that have halted, if any have.
    fn apply_concurrently(&mut self, mut branches: Vec<Vec<Action>>, depth: usize) -> Option<Vec<Vec<Action>>> {
        if depth > MAX_NESTING {
            self.run_out_of_fuel();
            return None;
        }
        // What one branch does may take away the last candidate of another, which then goes on too.
        loop {
            let before = self.applied;
            branches.iter_mut().for_each(|branch| self.apply_all(branch, depth + 1));
            branches.retain(|branch| !branch.is_empty() && self.board().outcome.is_none());
            if branches.is_empty() || self.applied == before {
                return (!branches.is_empty()).then_some(branches);
            }
        }
    }

    /// Gives the choice back if it must wait.
    fn ask(&mut self, mut choice: Box<PendingChoice>, todo: &mut Vec<Action>) -> Option<Box<PendingChoice>> {
        if let Question::Card { named, candidates, .. } = &mut choice.question {
            for card in std::mem::take(named) {
                let found = self.find(card).filter(|found| candidates.iter().all(|(listed, _)| listed != found));
                candidates.extend(found.map(|card| (card, self.board().card(card).pile)));
            }
            candidates.retain(|(card, pile)| self.board().card(*card).pile == *pile);
        }
        let is_empty = matches!(&choice.question, Question::Card { candidates, .. } if candidates.is_empty())
            || choice.option_count() == 0;
        let index = match self.answer {
            _ if is_empty => 0,
            Some((seat, index)) if seat == choice.player => {
                self.answer = None;
                index
            }
            _ => return Some(choice),
        };
        self.applied += 1;
        let PendingChoice { player: seat, context, question, .. } = *choice;
        let outcome = match question {
            Question::Turn(moves) => {
                self.make_move(moves[index], todo);
                None
            }
            Question::Part(_, then) => {
                let outcome = self.state.part_results.last().map_or("", |result| &result.outcome);
                let outcome = self.table.outcome_as_text(outcome);
                context.and_then(|context| self.evaluate(context, |query| query.action(&then, |_| vec![outcome])))
            }
            Question::YesNo(yes, no) => Some(if index == 0 { yes } else { no }),
            Question::Options(options) => options.into_iter().nth(index).map(|(_, action)| action),
            Question::Card { candidates, on_pick, pass, .. } => match candidates.get(index) {
                Some((card, _)) => {
                    self.action_on_pick(&on_pick, *card, context.unwrap_or(Context { player: seat, card: *card }))
                }
                None => pass,
            },
        };
        todo.extend(outcome);
        None
    }

    fn action_on_pick(&mut self, on_pick: &OnPick, card: CardId, context: Context) -> Option<Action> {
        match on_pick {
            OnPick::Code(code) => self.evaluate(context, |query| query.action(code, |_| vec![Atom::of_card(card)])),
            _ => on_pick.rule_action(card),
        }
    }

    /// Runs card code. A fault is logged, and gives nothing.
    pub(crate) fn evaluate<T>(&mut self, context: Context, run: impl Fn(&mut Query) -> Result<T, Halt>) -> Option<T> {
        if self.fuel <= 0 {
            self.run_out_of_fuel();
            return None;
        }
        self.evaluate_for_rules(context, run)
    }

    /// As `evaluate`, for a number or a condition that the rules need even when effects have used up the fuel.
    pub(crate) fn evaluate_for_rules<T>(
        &mut self,
        context: Context,
        run: impl Fn(&mut Query) -> Result<T, Halt>,
    ) -> Option<T> {
        // Each retry leaves one more discard pile empty.
        loop {
            let mut query = Query::new(self.table, &self.state.board, context);
            let result = run(&mut query);
            self.fuel -= EFFECT_FUEL - query.fuel;
            match result {
                Ok(value) => return Some(value),
                Err(Halt::Retry(seat)) => self.reshuffle(seat as u8),
                Err(Halt::Declined) => return None,
                Err(Halt::Fault(fault)) => {
                    self.abandon_effect(context.card, *fault);
                    return None;
                }
            }
        }
    }

    #[cold]
    fn abandon_effect(&mut self, card: CardId, CodeFault { message: fault, hint, at }: CodeFault) {
        let name = &self.table.design(self.board(), card).face.name;
        self.record_fault(at, || (message!(table_fault_abandoned, card = quote(name), fault = fault.clone()), hint));
        self.log(|this| {
            let (sources, is_question) = (&this.table.sources, has_suggestion(&fault));
            // The fault's place would tell which card a hidden one is.
            match (at.filter(|_| this.board().can_see(None, card)), this.name(card)) {
                (Some(at), card) => {
                    let (file, line) = (sources.path(at.file), sources.line(at));
                    message!(table_log_abandoned_at, card, file, line, fault, is_question)
                }
                (None, card) => message!(table_log_abandoned, card, fault, is_question),
            }
        });
    }

    /// Counts a fault that play goes on after. `describe` gives its message and its hint.
    fn record_fault(&mut self, at: Option<Span>, describe: impl FnOnce() -> (Message, Message)) {
        self.board_mut().faults = self.board().faults.saturating_add(1);
        if let Some(observer) = self.chance.observer() {
            let (message, hint) = describe();
            observer.fault(&Fault::new(at.unwrap_or(self.table.span), message, hint), true);
        }
    }

    fn run_out_of_fuel(&mut self) {
        if !std::mem::replace(&mut self.is_out_of_fuel, true) {
            self.record_fault(None, || (message!(table_fault_endless), message!(table_fault_endless_hint)));
            self.log(|this| message!(table_log_endless, player = player_number(this.board().current)));
        }
    }

    pub(crate) fn effect(&mut self, code: Value, argument: Option<Value>, context: Context) -> Option<Action> {
        self.evaluate(context, |query| query.action(&Frozen::constant(code), |_| argument.into_iter().collect()))
    }
}

/// Where the host wants every change to the board listed, if it does.
fn ledger_of(sink: &mut dyn Sink) -> Option<&mut Vec<LedgerEntry>> {
    sink.details()?.downcast_mut()
}
