//! Brings a database up to this release's schema. A new database goes the same way, from version 0.
//!
//! A change to the schema needs a new file in `schema`, and a sample under tests/saves. Never change a released file.

use rusqlite::{Connection, Result};
use serde_json::{Value as Json, json};

use super::{results, rows};
use crate::step::MOST_STEPS;

pub(super) const VERSION: i32 = 4;

/// The caller holds a transaction, so that a database is migrated whole or not at all.
pub(super) fn migrate(database: &Connection, from: i32) -> Result<()> {
    if from < 1 {
        database.execute_batch(include_str!("schema/1.sql"))?;
    }
    if from < 2 {
        database.execute_batch(include_str!("schema/2.sql"))?;
        recover_results(database)?;
    }
    if from < 3 {
        database.execute_batch(include_str!("schema/3.sql"))?;
    }
    if from < 4 {
        database.execute_batch(include_str!("schema/4.sql"))?;
    }
    database.pragma_update(None, "user_version", VERSION)
}

/// Version 1 kept no results, but it kept the log of every game, which closes with one.
fn recover_results(database: &Connection) -> Result<()> {
    let mut tables = database.prepare("SELECT number FROM tables")?;
    let mut last_steps = database.prepare(&format!(
        "{} SELECT steps.number, steps.lines FROM chain JOIN steps ON steps.number = chain.earlier
         WHERE chain.option IS NULL ORDER BY chain.version",
        rows::CHAIN
    ))?;
    for table in tables.query_map([], |row| row.get(0))? {
        let table: i64 = table?;
        for last in last_steps.query_map((table, MOST_STEPS), |row| row.try_into())? {
            let (step, lines): (i64, String) = last?;
            let lines: Vec<String> = serde_json::from_str(&lines).unwrap_or_default();
            results::add(database, table, step, &ending_in(&lines).unwrap_or_default().to_string())?;
        }
    }
    Ok(())
}

/// Reads the lines with which version 1 closed a log: the reason with the verdict, and then each player's score.
fn ending_in(lines: &[String]) -> Option<Json> {
    let verdicts = [("You have won.", "won"), ("You have lost.", "lost"), ("It is a draw.", "draw")];
    let (at, reason, outcome) = lines.iter().enumerate().rev().find_map(|(at, line)| {
        verdicts.iter().find_map(|(words, outcome)| Some((at, line.strip_suffix(words)?.trim_end(), outcome)))
    })?;
    let score = |(player, line): (u8, &String)| {
        let rest = line.strip_prefix(&format!("Player {player} scores "))?;
        rest.trim_end_matches('.').trim_end_matches(", the most").parse::<i64>().ok()
    };
    let scores: Vec<i64> = (1..=5).zip(&lines[at + 1..]).map_while(score).collect();
    Some(json!({ "outcome": outcome, "reason": reason, "scores": scores }))
}
