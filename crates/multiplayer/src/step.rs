//! One entry of a table's history, and how many a table keeps.

use serde_json::value::RawValue;

/// The id of the one table that `--open-table` serves.
pub(crate) const OPEN_TABLE_ID: &str = "1";
/// A table takes no more than this, which is some thirty games.
pub(crate) const MOST_STEPS: u64 = 10_000;
pub(crate) const EVERY_SEAT: u8 = u8::MAX;
/// Stands for the option of a step that takes back a move. A snapshot is written with it, so it is never played again.
pub(crate) const TAKE_BACK: usize = u32::MAX as usize;

/// A deal or a choice.
pub(crate) struct Step {
    /// The version of the table after it.
    pub(crate) version: u64,
    pub(crate) seat: u8,
    /// The version that its client had seen.
    pub(crate) seen: u64,
    /// `None` for a deal.
    pub(crate) option: Option<usize>,
    /// A bit for each seat whose question it changed. When several seats are asked at once, one seat's answer leaves
    /// the other seats' questions as they were.
    pub(crate) asked_anew: u8,
    /// Seconds since 1970.
    pub(crate) time: u64,
    pub(crate) lines: Box<RawValue>,
    /// The id and arguments of each line. A step from a database of version 1 or 2 has none.
    pub(crate) messages: Option<Box<RawValue>>,
    pub(crate) ledger: Option<Vec<serde_json::Value>>,
}

/// How many of its latest steps a table keeps in memory. The log shows those, and a retry is looked for among them.
pub(crate) fn steps_in_memory(id: &str) -> usize {
    if id == OPEN_TABLE_ID { MOST_STEPS as usize } else { 400 }
}
