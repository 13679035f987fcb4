//! A table in memory, as its clients see it. All of it has been written to disk, except who is connected.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use talefold_messages::message;
use talefold_table::TableSnapshot;
use tokio::sync::{mpsc, oneshot, watch};
use ts_rs::TS;

use crate::error::{ApiError, ErrorCode};
use crate::hosted_game::HostedGame;
use crate::secret::{self, TokenHash};
use crate::step::Step;
use crate::whole_number::WholeNumber;

pub(crate) const LONGEST_NAME: usize = 24;
const LONGEST_POLL: Duration = Duration::from_secs(30);

pub(crate) struct Room {
    pub(crate) id: String,
    pub(crate) hosted_game: Arc<HostedGame>,
    pub(crate) state: watch::Sender<RoomState>,
    pub(crate) inbox: mpsc::Sender<(Command, ReplySender)>,
}

/// All of a room that changes.
pub(crate) struct RoomState {
    pub(crate) version: u64,
    pub(crate) table_view: TableSnapshot,
    pub(crate) seats: Vec<Seat>,
    /// The latest steps, oldest first.
    pub(crate) steps: VecDeque<Step>,
    /// How many games were played here before this one.
    pub(crate) past_games: u32,
    /// The seat that can take back its last move.
    pub(crate) can_undo: Option<u8>,
    /// Whether the server is stopping.
    pub(crate) is_closed: bool,
}

#[derive(Clone, Serialize, TS)]
#[ts(export_to = "lobby.ts", rename = "RoomSeat")]
pub(crate) struct Seat {
    pub(crate) name: Option<String>,
    pub(crate) bot: bool,
    #[serde(rename = "host", skip_serializing_if = "std::ops::Not::not")]
    #[ts(rename = "host", as = "Option<bool>", optional)]
    pub(crate) is_host: bool,
    #[serde(skip)]
    pub(crate) token: TokenHash,
    /// Whether it has agreed to play again, since the game ended.
    #[serde(skip)]
    pub(crate) wants_rematch: bool,
    /// How many WebSockets hold it. A client is told only whether any does.
    #[serde(rename = "here", serialize_with = "is_any")]
    #[ts(rename = "here", type = "boolean")]
    pub(crate) connections: u32,
}

fn is_any<S: serde::Serializer>(count: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(*count > 0)
}

/// What a client sends to move.
#[derive(Deserialize, TS)]
#[ts(export_to = "lobby.ts", rename = "SeatChoice", optional_fields)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Choice {
    #[ts(as = "u64")]
    version: WholeNumber,
    #[ts(as = "Option<u64>", optional)]
    choose: Option<WholeNumber>,
    restart: Option<bool>,
    undo: Option<bool>,
}

/// A client's change to a seat. A field that it leaves out stays as it is.
#[derive(Clone, Default, Deserialize, TS)]
#[ts(export_to = "lobby.ts", optional_fields)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct SeatChange {
    pub(crate) name: Option<String>,
    pub(crate) bot: Option<bool>,
}

/// What a room's actor can be asked to do. `seen` is the version that the client had.
pub(crate) enum Command {
    Choose {
        seat: u8,
        seen: u64,
        option: usize,
    },
    /// Agrees to play again, or takes that back.
    Rematch {
        seat: u8,
        seen: u64,
        is_wanted: bool,
    },
    /// Takes the option that `find_option` gives when the actor comes to this command. The open table's choices name no
    /// version, so they cannot be looked up sooner.
    ChooseWith {
        seat: u8,
        find_option: FindOption,
    },
    Undo {
        seat: u8,
        seen: u64,
    },
    /// `by` is the seat that asks: the same one, or the host's.
    Change {
        seat: u8,
        by: u8,
        change: SeatChange,
    },
    ReplaceToken {
        seat: u8,
        token: TokenHash,
    },
}

pub(crate) type FindOption = Box<dyn FnOnce(&Room) -> Result<usize, ApiError> + Send + Sync>;

/// Receives the table's version after a command.
pub(crate) type ReplySender = oneshot::Sender<Result<u64, ApiError>>;

impl Seat {
    pub(crate) fn new(token: TokenHash) -> Seat {
        Seat { name: None, bot: false, is_host: false, token, wants_rematch: false, connections: 0 }
    }

    pub(crate) fn changed(self, SeatChange { name, bot }: SeatChange) -> Result<Seat, ApiError> {
        let name = name.map(|name| name.trim().to_owned()).or(self.name).filter(|name| !name.is_empty());
        let is_forbidden = |character: char| {
            character.is_control()
                || matches!(character, '\u{2028}' | '\u{2029}')
                || talefold_core::name::is_bidi_control(character)
        };
        if name.as_ref().is_some_and(|name| name.chars().count() > LONGEST_NAME || name.contains(is_forbidden)) {
            return Err(ErrorCode::BadRequest.because(message!(hosting_bad_name, most = LONGEST_NAME)));
        }
        Ok(Seat { name, bot: bot.unwrap_or(self.bot), ..self })
    }
}

/// Whether somebody wants to play again, and so does every seat that a person holds.
pub(crate) fn is_rematch_agreed(seats: &[Seat]) -> bool {
    seats.iter().any(|seat| seat.wants_rematch) && seats.iter().all(|seat| seat.wants_rematch || seat.bot)
}

impl Choice {
    pub(crate) fn into_command(self, seat: u8) -> Result<Command, ApiError> {
        let WholeNumber(seen) = self.version;
        match (self.choose.map(|option| usize::try_from(option.0).unwrap_or(usize::MAX)), self.restart, self.undo) {
            (Some(option), None | Some(false), None) => Ok(Command::Choose { seat, seen, option }),
            (None, None, Some(true)) => Ok(Command::Undo { seat, seen }),
            (None, Some(is_wanted), None) => Ok(Command::Rematch { seat, seen, is_wanted }),
            _ => Err(ErrorCode::BadRequest.because(message!(hosting_bad_choice))),
        }
    }
}

impl RoomState {
    pub(crate) fn seat_of(&self, token: &TokenHash) -> Result<u8, ApiError> {
        let found = (0..).zip(&self.seats).find_map(|(place, seat)| (seat.token == *token).then_some(place));
        found.ok_or_else(|| ErrorCode::Forbidden.because(message!(hosting_wrong_token)))
    }
}

impl Room {
    pub(crate) fn seat_of(&self, token: &str) -> Result<u8, ApiError> {
        self.state.borrow().seat_of(&secret::hash(token))
    }

    /// Gives the table's version after the command, once that is on disk. The command runs even if the caller goes
    /// away.
    pub(crate) async fn send(&self, command: Command) -> Result<u64, ApiError> {
        let (reply, result) = oneshot::channel();
        self.inbox.send((command, reply)).await.map_err(|_| ApiError::stopping())?;
        result.await.map_err(|_| ApiError::stopping())?
    }

    /// Long polling: waits for a version above this one, for at most `LONGEST_POLL`.
    pub(crate) async fn wait_past(&self, version: u64) {
        let mut changes = self.state.subscribe();
        tokio::time::timeout(LONGEST_POLL, changes.wait_for(|current| current.version > version || current.is_closed))
            .await
            .ok();
    }
}
