//! What all routes share: the settings, the database, and the rooms that are in memory.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use axum::extract::State;
use talefold_core::Value;
use talefold_messages::message;
use tokio::sync::{OnceCell, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::cpu_budget::{CpuBudget, ThrottleQueue};
use crate::deal::{self, StepResult};
use crate::error::{ApiError, ErrorCode};
use crate::hosted_game::HostedGame;
use crate::logger::Logger;
use crate::rate_limit::{COST_OF_A_DEAL, RateLimits};
use crate::room::{Choice, Command, Room, Seat};
use crate::room_actor::{ActorContext, RoomActor, RoomCell, snapshot};
use crate::secret;
use crate::settings::{Settings, StartError};
use crate::step::{EVERY_SEAT, OPEN_TABLE_ID, Step, steps_in_memory};
use crate::store::{OpenError, Store, rows};

/// Milliseconds that a bot waits before a move, unless the table was made with another pace.
pub(crate) const DEFAULT_PACE: u64 = 800;

pub(crate) type App = State<Arc<AppState>>;

/// Keeps a room in memory until it is dropped.
pub(crate) struct RoomHandle {
    room: Arc<Room>,
    _cell: RoomCell,
}

impl Deref for RoomHandle {
    type Target = Room;

    fn deref(&self) -> &Room {
        &self.room
    }
}

pub(crate) struct AppState {
    pub(crate) settings: Settings,
    /// What new tables are played with.
    pub(crate) current: Arc<HostedGame>,
    /// How many players a table has if only the settings say.
    pub(crate) default_players: u8,
    pub(crate) store: Arc<Store>,
    pub(crate) logger: Logger,
    pub(crate) rate_limits: RateLimits,
    /// A permit for each connection that there is room for.
    pub(crate) connection_permits: Arc<Semaphore>,
    pub(crate) throttle_queue: ThrottleQueue,
    pub(crate) stopping: CancellationToken,
    /// The tasks that shutdown waits for.
    pub(crate) tasks: TaskTracker,
    older_games: tokio::sync::Mutex<HashMap<String, Arc<HostedGame>>>,
    cells: Mutex<HashMap<String, Weak<OnceCell<Arc<Room>>>>>,
}

pub(crate) struct NewTable {
    pub(crate) id: String,
    pub(crate) set_up: Vec<(String, Value)>,
    pub(crate) pace: Duration,
    pub(crate) seats: Vec<Seat>,
}

impl AppState {
    pub(crate) async fn open(settings: Settings) -> Result<Arc<AppState>, StartError> {
        let current = HostedGame::load(&settings.game, &settings.values, &*settings.player)
            .map_err(|message| StartError::Game(message.text))?;
        // A set-up that cannot be dealt is reported now, before any player meets it.
        let trial = deal::deal(&current.game, &deal::setup(0, &settings.values), false)
            .map_err(|error| StartError::Game(error.message))?;
        let (logger, files) = (Logger::start(), settings.game.clone());
        let store = Arc::new(Store::open(&settings.database, logger.clone())?);
        if store.write(move |database| rows::save_game(database, &files)).await.is_err() {
            logger.finish();
            return Err(OpenError::Unusable("it cannot be written".into()).into());
        }
        let (throttle_queue, stopping, tasks, older_games, cells) = Default::default();
        let (rate_limits, connection_permits) =
            (RateLimits::new(settings.most_requests), Semaphore::new(settings.most_connections as usize).into());
        let current = Arc::new(current);
        Ok(Arc::new(AppState {
            settings,
            current,
            default_players: trial.table_view.players(),
            store,
            logger,
            rate_limits,
            connection_permits,
            throttle_queue,
            stopping,
            tasks,
            older_games,
            cells,
        }))
    }

    fn cells(&self) -> MutexGuard<'_, HashMap<String, Weak<OnceCell<Arc<Room>>>>> {
        self.cells.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn tables_in_memory(&self) -> usize {
        self.cells().values().filter(|cell| cell.upgrade().is_some_and(|cell| cell.initialized())).count()
    }

    pub(crate) async fn clean_up_regularly(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_secs(10)).await;
            self.cells().retain(|_, cell| cell.strong_count() > 0);
            self.rate_limits.forget_idle_addresses();
        }
    }

    /// Loads each table that a crash left with steps newer than its snapshot, so that a fresh snapshot is written.
    pub(crate) async fn recover(self: Arc<Self>) {
        for id in self.store.read(rows::tables_behind).await.unwrap_or_default() {
            self.room(&id).await.ok();
        }
    }

    /// Passes a seat's choice to its room, whether it came by HTTP or by WebSocket.
    pub(crate) async fn submit(&self, room: &Room, seat: u8, from: IpAddr, choice: Choice) -> Result<u64, ApiError> {
        let command = choice.into_command(seat)?;
        if matches!(command, Command::Rematch { is_wanted: true, .. }) {
            self.rate_limits.charge(from, COST_OF_A_DEAL)?;
        }
        room.send(command).await
    }

    /// The table that a link names. The open table has no link, since its id could be guessed.
    pub(crate) async fn room_by_link(self: &Arc<Self>, id: &str) -> Result<RoomHandle, ApiError> {
        if id.len() == secret::ID_DIGITS { self.room(id).await } else { Err(ApiError::no_table()) }
    }

    pub(crate) async fn room(self: &Arc<Self>, id: &str) -> Result<RoomHandle, ApiError> {
        let cell = {
            let mut cells = self.cells();
            cells.get(id).and_then(Weak::upgrade).unwrap_or_else(|| {
                let cell = RoomCell::default();
                cells.insert(id.to_owned(), Arc::downgrade(&cell));
                cell
            })
        };
        // Loading has a task of its own, so that it is not cancelled when a client hangs up.
        let (app, shared_cell, owned_id) = (self.clone(), cell.clone(), id.to_owned());
        let loading =
            async move { shared_cell.get_or_try_init(|| app.load(owned_id, shared_cell.clone())).await.cloned() };
        let room = match cell.get() {
            Some(room) => Ok(room.clone()),
            None => tokio::spawn(loading).await.unwrap_or_else(|_| Err(ApiError::stopping())),
        };
        let room = room.inspect_err(|error| {
            if error.code == ErrorCode::Broken {
                self.logger.log(format_args!("error: table {}: {}", secret::without_secrets(id), error.message));
            }
        });
        Ok(RoomHandle { room: room?, _cell: cell })
    }

    async fn load(&self, id: String, cell: RoomCell) -> Result<Arc<Room>, ApiError> {
        let stored = self.store.read(move |database| rows::table(database, &id, steps_in_memory(&id))).await?;
        let stored = stored.ok_or_else(ApiError::no_table)?;
        let context = ActorContext {
            store: self.store.clone(),
            throttle_queue: self.throttle_queue.clone(),
            stopping: self.stopping.clone(),
            tasks: self.tasks.clone(),
            idle: self.settings.idle,
            seed: self.settings.seed,
        };
        RoomActor::start(context, cell, self.hosted_game(&stored.1.game).await?, stored).await
    }

    pub(crate) async fn hosted_game(&self, hash: &str) -> Result<Arc<HostedGame>, ApiError> {
        if hash == self.current.hash {
            return Ok(self.current.clone());
        }
        let mut older_games = self.older_games.lock().await;
        if let Some(loaded) = older_games.get(hash) {
            return Ok(loaded.clone());
        }
        let (owned_hash, player) = (hash.to_owned(), self.settings.player.clone());
        let files = self.store.read(move |database| rows::game(database, &owned_hash)).await?;
        let load = move || HostedGame::load(&files, &[], &*player).map_err(|error| ErrorCode::Broken.because(error));
        let loaded = Arc::new(CpuBudget::new(&self.throttle_queue, false).spend(load).await?);
        older_games.insert(hash.to_owned(), loaded.clone());
        Ok(loaded)
    }

    /// Deals a table and stores it. The open table replaces any earlier one, and does not count towards the limit.
    pub(crate) async fn create_table(
        self: &Arc<Self>,
        NewTable { id, set_up, pace, seats }: NewTable,
    ) -> Result<(), ApiError> {
        let (game, setup, is_open) = (
            self.current.game.clone(),
            deal::setup(secret::seed_or_random(self.settings.seed)?, &set_up),
            id == OPEN_TABLE_ID,
        );
        let dealt =
            move || deal::deal(&game, &setup, is_open).map(|dealt| (snapshot(&game, &dealt.state, 1, false), dealt));
        let (snapshot, StepResult { lines, messages, ledger, .. }) =
            CpuBudget::new(&self.throttle_queue, false).spend(dealt).await?;
        let steps = vec![Step {
            version: 1,
            seat: 0,
            seen: 0,
            option: None,
            asked_anew: EVERY_SEAT,
            time: rows::now(),
            lines,
            messages,
            ledger,
        }];
        let table =
            rows::Table { id, game: self.current.hash.clone(), set_up, pace, seats, snapshot, steps, past_games: 0 };
        let (app, most) = (self.clone(), self.settings.most_tables);
        let is_in_use =
            move |id: &str| id == OPEN_TABLE_ID || app.cells().get(id).is_some_and(|cell| cell.strong_count() > 0);
        let is_stored = self.store.write(move |database| {
            if is_open {
                rows::remove_table(database, &table.id)?;
            } else if !rows::evict_if_full(database, most, is_in_use)? {
                return Ok(false);
            }
            rows::add_table(database, &table).map(|()| true)
        });
        let full = || message!(hosting_too_many_tables, most);
        is_stored.await?.then_some(()).ok_or_else(|| ErrorCode::Full.because(full()))
    }
}
