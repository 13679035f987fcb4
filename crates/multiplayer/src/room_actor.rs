//! The actor that owns a room: the one task that changes it. It runs commands one at a time, moves the bots, and stops
//! when nobody has used the room for a while.

use std::sync::Arc;
use std::time::Duration;

use talefold_core::{Discard, Value};
use talefold_engine::tools::State;
use talefold_engine::{Game, Input};
use talefold_messages::message;
use talefold_table::TableSnapshot;
use talefold_table::protocol::OfferKind;
use tokio::sync::{OnceCell, mpsc, watch};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::cpu_budget::{CpuBudget, ThrottleQueue};
use crate::deal::{self, StepResult};
use crate::error::{ApiError, ErrorCode};
use crate::hosted_game::HostedGame;
use crate::json::to_json_text;
use crate::room::{Command, ReplySender, Room, RoomState, Seat, is_rematch_agreed};
use crate::secret;
use crate::step::{EVERY_SEAT, MOST_STEPS, OPEN_TABLE_ID, Step, TAKE_BACK, steps_in_memory};
use crate::store::rows::{self, Snapshot};
use crate::store::{Store, results};

/// A snapshot of the state is written this often, and when the table leaves memory. In between, each choice is one
/// short row, which is played again on loading.
const STEPS_BETWEEN_SNAPSHOTS: u64 = 64;
/// How many moves in a row can be taken back.
const MOST_UNDOS: usize = 20;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

/// Holds a room once it has loaded. The actor keeps one reference, and stops only when that is the last.
pub(crate) type RoomCell = Arc<OnceCell<Arc<Room>>>;

/// What an actor needs of the server.
pub(crate) struct ActorContext {
    pub(crate) store: Arc<Store>,
    pub(crate) throttle_queue: ThrottleQueue,
    pub(crate) stopping: CancellationToken,
    pub(crate) tasks: TaskTracker,
    /// How long a room that nobody uses stays in memory.
    pub(crate) idle: Duration,
    /// The seed of every deal, if the settings fix it.
    pub(crate) seed: Option<u64>,
}

pub(crate) struct RoomActor {
    context: ActorContext,
    room: Arc<Room>,
    /// The table's row in the database.
    row_id: i64,
    set_up: Vec<(String, Value)>,
    pace: Duration,
    /// A step takes the state, and puts it back only once the step is on disk. If the step fails, the state is rebuilt
    /// from the snapshot.
    state: Option<State>,
    snapshot: Arc<Snapshot>,
    version: u64,
    /// The state before each move that can be taken back, the latest last.
    undo_stack: Vec<State>,
    cpu_budget: CpuBudget,
}

pub(crate) fn snapshot(game: &Game, state: &State, version: u64, is_slow: bool) -> Snapshot {
    Snapshot { version, is_slow, is_over: !state.is_playing(), state: state.to_json(game).to_string() }
}

/// The steps since the snapshot: each one's seat, and its option unless it is a deal.
fn choices_after<'a>(snapshot: &Snapshot, steps: impl IntoIterator<Item = &'a Step>) -> Vec<(u8, Option<usize>)> {
    steps.into_iter().filter(|step| step.version > snapshot.version).map(|step| (step.seat, step.option)).collect()
}

fn damaged() -> ApiError {
    ErrorCode::Broken.because(message!(hosting_damaged_table))
}

fn restore(game: &Game, snapshot: &Snapshot, choices: &[(u8, Option<usize>)]) -> Option<State> {
    let mut state = State::from_json(game, &serde_json::from_str(&snapshot.state).ok()?)?;
    for (seat, option) in choices {
        state.answer(game, &Input::ChooseFor { seat: *seat, index: (*option)? }, &mut Discard).ok()?;
    }
    Some(state)
}

impl RoomActor {
    /// Brings a stored table into memory, where it stays for as long as anyone else holds its `cell`.
    pub(crate) async fn start(
        context: ActorContext,
        cell: RoomCell,
        hosted_game: Arc<HostedGame>,
        (row_id, table): (i64, rows::Table),
    ) -> Result<Arc<Room>, ApiError> {
        let (game, mut cpu_budget) =
            (hosted_game.game.clone(), CpuBudget::new(&context.throttle_queue, table.snapshot.is_slow));
        let restored = cpu_budget.spend(move || {
            let state = restore(&game, &table.snapshot, &choices_after(&table.snapshot, &table.steps));
            let table_view = state.as_ref().and_then(|state| state.view::<TableSnapshot>(&game));
            let table_view = table_view.filter(|table_view| usize::from(table_view.players()) == table.seats.len());
            Ok((state, table_view.ok_or_else(damaged)?, table))
        });
        let (state, table_view, table) = restored.await?;
        let rows::Table { id, set_up, pace, seats, snapshot, steps, past_games, .. } = table;
        let (version, steps) = (steps.last().ok_or_else(damaged)?.version, steps.into());
        let current = RoomState { version, table_view, seats, steps, past_games, can_undo: None, is_closed: false };
        let (inbox, commands) = mpsc::channel(8);
        let room = Arc::new(Room { id, hosted_game, state: watch::Sender::new(current), inbox });
        let (snapshot, tasks) = (Arc::new(snapshot), context.tasks.clone());
        let actor = RoomActor {
            context,
            room: room.clone(),
            row_id,
            set_up,
            pace,
            state,
            snapshot,
            version,
            undo_stack: Vec::new(),
            cpu_budget,
        };
        tasks.spawn(actor.run(cell, commands));
        Ok(room)
    }

    async fn run(mut self, mut cell: RoomCell, mut commands: mpsc::Receiver<(Command, ReplySender)>) {
        let mut stopping = std::pin::pin!(self.context.stopping.clone().cancelled_owned());
        let (mut last_step, mut last_command) = (Instant::now(), Instant::now());
        let mut timer = std::pin::pin!(sleep_until(last_step));
        loop {
            let (version, idle_at) = (self.version, last_command + self.context.idle);
            let bot = self
                .next_bot_move()
                .map(|(command, wait)| (command, last_step + wait))
                .filter(|(_, due)| *due < idle_at);
            timer.as_mut().reset(bot.as_ref().map_or(idle_at, |(_, due)| *due));
            tokio::select! {
                biased;
                () = &mut stopping => break,
                Some((command, reply)) = commands.recv() => {
                    reply.send(self.handle(command).await).ok();
                    last_command = Instant::now();
                }
                () = &mut timer => match bot {
                    Some((command, _)) => {
                        if self.handle(command).await.is_err() {
                            last_step = Instant::now() + PAUSE_AFTER_FAILURE;
                        }
                    }
                    None => {
                        self.write_snapshot().await;
                        let Err(in_use) = Arc::try_unwrap(cell) else { return };
                        (cell, last_command) = (in_use, Instant::now());
                    }
                },
            }
            if self.version != version {
                last_step = Instant::now();
            }
        }
        drop(commands);
        self.room.state.send_modify(|current| current.is_closed = true);
        self.write_snapshot().await;
    }

    /// The next move that a bot is to make, and how long after the last step.
    fn next_bot_move(&self) -> Option<(Command, Duration)> {
        let current = self.room.state.borrow();
        if self.version >= MOST_STEPS {
            return None;
        }
        // The last seat that had not agreed to play again has been given to a bot.
        if is_rematch_agreed(&current.seats) {
            let (seat, _) = (0..).zip(&current.seats).find(|(_, seat)| seat.wants_rematch)?;
            return Some((Command::Rematch { seat, seen: self.version, is_wanted: true }, Duration::ZERO));
        }
        let question =
            current.table_view.questions.iter().find(|question| current.seats[usize::from(question.seat)].bot)?;
        let wait = if question.options[question.advice].is(OfferKind::Play) { self.pace * 2 / 5 } else { self.pace };
        Some((Command::Choose { seat: question.seat, seen: self.version, option: question.advice }, wait))
    }

    async fn handle(&mut self, command: Command) -> Result<u64, ApiError> {
        match command {
            Command::Choose { seat, seen, option } => {
                let earlier = self.room.state.borrow().earlier_answer(seat, seen, Some(option))?;
                if let Some(version) = earlier { Ok(version) } else { self.step(seat, seen, Some(option)).await }
            }
            Command::Rematch { seat, seen, is_wanted } => self.rematch(seat, seen, is_wanted).await,
            Command::ChooseWith { seat, find_option } => {
                let option = find_option(&self.room)?;
                self.step(seat, self.version, Some(option)).await
            }
            Command::Undo { seat, seen } => {
                let earlier = self.room.state.borrow().earlier_undo(seat, seen)?;
                if let Some(version) = earlier { Ok(version) } else { self.step(seat, seen, Some(TAKE_BACK)).await }
            }
            Command::Change { seat, by, change } => {
                let old = self.seat(seat);
                if by != seat && change.bot == Some(true) && !old.bot && old.connections > 0 {
                    return Err(ErrorCode::Forbidden.because(message!(hosting_player_is_here)));
                }
                self.save_seat(seat, old.changed(change)?).await
            }
            Command::ReplaceToken { seat, token } => self.save_seat(seat, Seat { token, ..self.seat(seat) }).await,
        }
    }

    fn seat(&self, place: u8) -> Seat {
        self.room.state.borrow().seats[usize::from(place)].clone()
    }

    /// Notes whether a seat wants to play again, and deals if it was the last to agree.
    async fn rematch(&mut self, place: u8, seen: u64, is_wanted: bool) -> Result<u64, ApiError> {
        let earlier = self.room.state.borrow().earlier_answer(place, seen, None)?;
        match earlier {
            Some(version) if is_wanted => return Ok(version),
            Some(_) => return Err(ErrorCode::Stale.because(message!(hosting_already_dealt))),
            None => self.check_step_limit()?,
        }
        let mut seats = self.room.state.borrow().seats.clone();
        seats[usize::from(place)].wants_rematch = is_wanted;
        if is_rematch_agreed(&seats) {
            self.step(place, seen, None).await
        } else {
            self.save_seat(place, seats.swap_remove(usize::from(place))).await
        }
    }

    fn check_step_limit(&self) -> Result<(), ApiError> {
        let full = || ErrorCode::NotOnOffer.because(message!(hosting_too_many_choices, most = MOST_STEPS));
        (self.version < MOST_STEPS).then_some(()).ok_or_else(full)
    }

    async fn take_state(&mut self) -> Result<State, ApiError> {
        if let Some(state) = self.state.take() {
            return Ok(state);
        }
        let choices = choices_after(&self.snapshot, &self.room.state.borrow().steps);
        let (game, snapshot) = (self.room.hosted_game.game.clone(), self.snapshot.clone());
        self.cpu_budget.spend(move || restore(&game, &snapshot, &choices).ok_or_else(damaged)).await
    }

    /// Plays a step, writes it to disk, and only then lets anyone see it.
    async fn step(&mut self, seat: u8, seen: u64, option: Option<usize>) -> Result<u64, ApiError> {
        self.check_step_limit()?;
        let (version, row_id) = (self.version + 1, self.row_id);
        let (game, keeps_ledger) = (self.room.hosted_game.game.clone(), self.room.id == OPEN_TABLE_ID);
        let restored = self.undo_stack.last().filter(|_| option == Some(TAKE_BACK)).cloned();
        let is_undo = restored.is_some();
        let is_due = option.is_none() || is_undo || version - self.snapshot.version >= STEPS_BETWEEN_SNAPSHOTS;
        let (before, is_slow) = (self.take_state().await?, self.cpu_budget.has_been_slow);
        let is_by_person = !keeps_ledger && !self.room.state.borrow().seats[usize::from(seat)].bot;
        let kept = (is_by_person && option.is_some() && !is_undo).then(|| before.clone());
        let new_deal = if option.is_none() {
            Some(deal::setup(secret::seed_or_random(self.context.seed)?, &self.set_up))
        } else {
            None
        };
        let played = self.cpu_budget.spend(move || {
            let played = match (new_deal, restored) {
                (Some(setup), _) => deal::deal(&game, &setup, keeps_ledger)?,
                (_, Some(restored)) => deal::take_back(&game, restored, seat)?,
                _ => deal::choose(&game, before, seat, option.unwrap_or_default(), keeps_ledger)?,
            };
            Ok((is_due.then(|| Arc::new(snapshot(&game, &played.state, version, is_slow))), played))
        });
        let (snapshot, StepResult { state, table_view, lines, messages, ledger }) = played.await?;
        let asked_anew = option.map_or(EVERY_SEAT, |_| self.room.state.borrow().asked_anew(seat, &table_view));
        let step = Step { version, seat, seen, option, asked_anew, time: rows::now(), lines, messages, ledger };
        let replaced = option.is_none().then(|| to_json_text(&self.room.state.borrow().table_view.ending.as_ref()));
        let step = self.context.store.write(move |database| {
            replaced.iter().try_for_each(|ending| results::close_game(database, row_id, ending))?;
            rows::add_step(database, row_id, &step)?;
            snapshot.iter().try_for_each(|snapshot| rows::save_snapshot(database, row_id, snapshot))?;
            Ok((step, snapshot))
        });
        let (step, snapshot) = step.await?;
        (self.state, self.version) = (Some(state), version);
        if let Some(snapshot) = snapshot {
            self.snapshot = snapshot;
        }
        if is_undo {
            self.undo_stack.pop();
        } else {
            self.remember(seat, kept, &table_view);
        }
        self.room.state.send_modify(|current| {
            current.can_undo = (!self.undo_stack.is_empty()).then_some(seat);
            if current.steps.len() >= steps_in_memory(&self.room.id) {
                current.steps.pop_front();
            }
            (current.version, current.table_view) = (version, table_view);
            current.steps.push_back(step);
            if option.is_none() {
                current.past_games += 1;
                current.seats.iter_mut().for_each(|seat| seat.wants_rematch = false);
            }
        });
        Ok(version)
    }

    /// Keeps the state from before a person's move, unless that showed a hidden card or ended the game. Only the seat
    /// that moved last can take anything back.
    fn remember(&mut self, seat: u8, before: Option<State>, after: &TableSnapshot) {
        let current = self.room.state.borrow();
        let before = before.filter(|_| after.reveals == current.table_view.reveals && after.ending.is_none());
        if before.is_none() || current.can_undo != Some(seat) {
            self.undo_stack.clear();
        } else if self.undo_stack.len() == MOST_UNDOS {
            self.undo_stack.remove(0);
        }
        self.undo_stack.extend(before);
    }

    async fn save_seat(&mut self, place: u8, seat: Seat) -> Result<u64, ApiError> {
        let row_id = self.row_id;
        let seat =
            self.context.store.write(move |database| rows::save_seat(database, row_id, place, &seat).map(|()| seat));
        let seat = seat.await?;
        self.room.state.send_modify(|current| {
            let old = &mut current.seats[usize::from(place)];
            *old = Seat { connections: old.connections, ..seat };
        });
        Ok(self.version)
    }

    /// Writes a snapshot if there have been steps since the last. A snapshot names its cards, so a later release can
    /// read it even if the old choices would now play differently.
    async fn write_snapshot(&mut self) {
        if self.snapshot.version == self.version {
            return;
        }
        let Ok(state) = self.take_state().await else { return };
        let (row_id, latest) =
            (self.row_id, snapshot(&self.room.hosted_game.game, &state, self.version, self.cpu_budget.has_been_slow));
        self.state = Some(state);
        let written =
            self.context.store.write(move |database| rows::save_snapshot(database, row_id, &latest).map(|()| latest));
        if let Ok(written) = written.await {
            self.snapshot = Arc::new(written);
        }
    }
}
