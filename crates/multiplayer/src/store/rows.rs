//! The queries for games, tables, seats and steps.

use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use talefold_core::Value;

use crate::hosted_game::GameFiles;
use crate::room::Seat;
use crate::step::{MOST_STEPS, Step};

const DAY: u64 = 24 * 60 * 60;
/// When the server is full, a table may be deleted once it has been unused for this many seconds.
const KEPT_WHEN_OVER: u64 = DAY;
const KEPT_UNFINISHED: u64 = 30 * DAY;

/// The steps of table `?1`, the latest first, and at most `?2` of them.
pub(super) const CHAIN: &str = "WITH RECURSIVE chain AS (
    SELECT steps.* FROM latest JOIN steps ON number = step WHERE at_table = ?1
    UNION ALL SELECT steps.* FROM chain JOIN steps ON steps.number = chain.earlier LIMIT ?2)";

/// A table's complete state at one version.
pub(crate) struct Snapshot {
    pub(crate) version: u64,
    pub(crate) is_over: bool,
    pub(crate) is_slow: bool,
    pub(crate) state: String,
}

pub(crate) struct Table {
    pub(crate) id: String,
    pub(crate) game: String,
    pub(crate) set_up: Vec<(String, Value)>,
    pub(crate) pace: Duration,
    pub(crate) seats: Vec<Seat>,
    pub(crate) snapshot: Snapshot,
    /// The oldest first.
    pub(crate) steps: Vec<Step>,
    pub(crate) past_games: u32,
}

pub(crate) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

pub(super) fn parsed<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    let text: Option<String> = row.get(column)?;
    serde_json::from_str(text.as_deref().unwrap_or("null"))
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}

/// Keeps this version of the game, and forgets those that no table uses.
pub(crate) fn save_game(database: &Connection, game: &GameFiles) -> Result<()> {
    let hash = game.hash();
    database.execute("DELETE FROM games WHERE hash != ? AND hash NOT IN (SELECT game FROM tables)", [&hash])?;
    if database.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", (&hash, &game.entry, &game.folder_name))? > 0 {
        for (path, content) in &game.contents {
            database.execute("INSERT INTO files VALUES (?, ?, ?)", (&hash, path, &content[..]))?;
        }
    }
    Ok(())
}

pub(crate) fn game(database: &Connection, hash: &str) -> Result<GameFiles> {
    let (entry, folder_name) =
        database.query_row("SELECT entry, folder_name FROM games WHERE hash = ?", [hash], |row| row.try_into())?;
    let mut files = database.prepare("SELECT path, content FROM files WHERE game = ?")?;
    let contents = files.query_map([hash], |row| Ok((row.get(0)?, row.get::<_, Vec<u8>>(1)?.into())))?;
    Ok(GameFiles { entry, folder_name, contents: contents.collect::<Result<_>>()? })
}

/// Deletes the oldest unused tables if the server is full. Says whether one more table then fits.
pub(crate) fn evict_if_full(database: &Connection, most: u32, is_in_use: impl Fn(&str) -> bool) -> Result<bool> {
    let count: u32 = database.prepare_cached("SELECT count(*) FROM tables")?.query_row([], |row| row.get(0))?;
    let Some(excess) = count.checked_sub(most).map(|over| over as usize + 1) else { return Ok(true) };
    let mut unused =
        database.prepare("SELECT id FROM tables WHERE touched < ? - iif(is_over, ?, ?) ORDER BY touched")?;
    let unused = unused.query_map((now(), KEPT_WHEN_OVER, KEPT_UNFINISHED), |row| row.get::<_, String>(0))?;
    let evicted: Vec<String> = unused.flatten().filter(|id| !is_in_use(id)).take(excess).collect();
    if evicted.len() == excess {
        evicted.iter().try_for_each(|id| remove_table(database, id))?;
    }
    Ok(evicted.len() == excess)
}

pub(crate) fn remove_table(database: &Connection, id: &str) -> Result<()> {
    let number = database.query_row("SELECT number FROM tables WHERE id = ?", [id], |row| row.get(0));
    let Some::<i64>(number) = number.optional()? else { return Ok(()) };
    let steps = format!("{CHAIN} DELETE FROM steps WHERE number IN (SELECT number FROM chain)");
    database.execute(&steps, (number, MOST_STEPS))?;
    database.execute("DELETE FROM tables WHERE number = ?", [number]).map(drop)
}

pub(crate) fn add_table(database: &Connection, table: &Table) -> Result<()> {
    let Table { id, game, snapshot: Snapshot { version, is_over, is_slow, state }, .. } = table;
    let set_up = Json::from_iter(table.set_up.iter().map(|(name, value)| vec![name.as_str().into(), value.to_json()]));
    let row =
        params![id, game, set_up.to_string(), table.pace.as_millis() as u32, now(), is_over, is_slow, version, state];
    let number = database.prepare_cached("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.insert(row)?;
    let mut add_seat = database.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, 0, ?)")?;
    for (place, seat) in (0u8..).zip(&table.seats) {
        add_seat.execute((number, place, seat.token, &seat.name, seat.bot, seat.is_host))?;
    }
    database.prepare_cached("INSERT INTO latest VALUES (?, NULL)")?.execute([number])?;
    table.steps.iter().try_for_each(|step| add_step(database, number, step))
}

pub(crate) fn add_step(database: &Connection, table: i64, step: &Step) -> Result<()> {
    let Step { version, seat, seen, option, asked_anew, time, lines, messages, ledger } = step;
    let ledger = ledger.as_ref().map(crate::json::to_json_text);
    let mut add = database.prepare_cached(
        "INSERT INTO steps VALUES (NULL, (SELECT step FROM latest WHERE at_table = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let messages = messages.as_ref().map(|messages| messages.get());
    let step = add.insert((table, version, seat, seen, option, asked_anew, time, lines.get(), ledger, messages))?;
    database.prepare_cached("UPDATE latest SET step = ? WHERE at_table = ?")?.execute((step, table)).map(drop)
}

pub(crate) fn save_snapshot(database: &Connection, table: i64, snapshot: &Snapshot) -> Result<()> {
    let mut keep = database.prepare_cached(
        "UPDATE tables SET touched = ?, is_over = ?, is_slow = ?, version = ?, state = ? WHERE number = ?",
    )?;
    keep.execute((now(), snapshot.is_over, snapshot.is_slow, snapshot.version, &snapshot.state, table)).map(drop)
}

pub(crate) fn save_seat(database: &Connection, table: i64, place: u8, seat: &Seat) -> Result<()> {
    let mut keep = database.prepare_cached(
        "UPDATE seats SET name = ?, is_bot = ?, wants_rematch = ?, token_hash = ? WHERE at_table = ? AND seat = ?",
    )?;
    keep.execute((&seat.name, seat.bot, seat.wants_rematch, seat.token, table, place)).map(drop)
}

/// A stored table with its row's id, and its last `steps` steps.
pub(crate) fn table(database: &Connection, id: &str, steps: usize) -> Result<Option<(i64, Table)>> {
    let mut find = database.prepare_cached(
        "SELECT number, game, set_up, pace, is_over, is_slow, version, state FROM tables WHERE id = ?",
    )?;
    let found = find.query_row([id], |row| {
        let (number, set_up) = (row.get(0)?, parsed::<Vec<(String, Json)>>(row, 2)?);
        let table = Table {
            id: id.to_owned(),
            game: row.get(1)?,
            set_up: set_up.into_iter().map(|(name, value)| (name, Value::from_json(&value))).collect(),
            pace: Duration::from_millis(row.get(3)?),
            seats: seats(database, number)?,
            snapshot: Snapshot { is_over: row.get(4)?, is_slow: row.get(5)?, version: row.get(6)?, state: row.get(7)? },
            steps: last_steps(database, number, steps)?,
            past_games: count_past_games(database, number)?,
        };
        Ok((number, table))
    });
    found.optional()
}

/// The ids of the tables that have steps newer than their snapshots.
pub(crate) fn tables_behind(database: &Connection) -> Result<Vec<String>> {
    let behind = "SELECT id FROM tables JOIN latest ON at_table = tables.number JOIN steps ON steps.number = step
                  WHERE steps.version > tables.version";
    database.prepare(behind)?.query_map([], |row| row.get(0))?.collect()
}

pub(super) fn count_past_games(database: &Connection, table: i64) -> Result<u32> {
    let mut last = database.prepare_cached("SELECT coalesce(max(game), 0) FROM results WHERE at_table = ?")?;
    last.query_row([table], |row| row.get(0))
}

fn seats(database: &Connection, table: i64) -> Result<Vec<Seat>> {
    let mut find = database.prepare_cached(
        "SELECT token_hash, name, is_bot, wants_rematch, is_host FROM seats WHERE at_table = ? ORDER BY seat",
    )?;
    let seat = |row: &Row| {
        let (token, name, bot, wants_rematch, is_host) = row.try_into()?;
        Ok(Seat { name, bot, wants_rematch, is_host, ..Seat::new(token) })
    };
    find.query_map([table], seat)?.collect()
}

fn last_steps(database: &Connection, table: i64, most: usize) -> Result<Vec<Step>> {
    let columns = "version, seat, seen, option, asked_anew, time, lines, messages, ledger";
    let mut find = database.prepare_cached(&format!("{CHAIN} SELECT {columns} FROM chain ORDER BY version"))?;
    let step = |row: &Row| {
        let (version, seat, seen, option, asked_anew, time) = row.try_into()?;
        Ok(Step {
            version,
            seat,
            seen,
            option,
            asked_anew,
            time,
            lines: parsed(row, 6)?,
            messages: parsed(row, 7)?,
            ledger: parsed(row, 8)?,
        })
    };
    find.query_map((table, most), step)?.collect()
}
