//! The JSON of the HTTP API and the WebSocket, which `openapi.json` describes. The lobby's TypeScript types are
//! generated from these.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use talefold_messages::MessageRef;
use talefold_table::Changes;
use talefold_table::protocol::{Board, Ending, Offer};
use ts_rs::{TS, TypeVisitor};

use crate::error::ApiError;
use crate::hosted_game::LobbyLaunch;
use crate::room::{Choice, Seat, SeatChange};
use crate::whole_number::WholeNumber;

/// Visits each type that the lobby's page is sent or sends, so that TypeScript is generated for it.
pub fn visit_protocol(visitor: &mut impl TypeVisitor) {
    visitor.visit::<LobbyLaunch>();
    visitor.visit::<NewTableRequest>();
    visitor.visit::<NewTableReply>();
    visitor.visit::<NewToken>();
    visitor.visit::<Handshake>();
    visitor.visit::<Choice>();
    visitor.visit::<ServerMessage>();
    visitor.visit::<PastGameList>();
}

#[derive(Deserialize, TS)]
#[ts(export_to = "lobby.ts", optional_fields)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct NewTableRequest {
    pub(crate) seats: Vec<SeatChange>,
    /// The seat whose token looks after the others.
    #[ts(as = "Option<u64>", optional)]
    pub(crate) host: Option<WholeNumber>,
    pub(crate) mastermind: Option<String>,
    pub(crate) scheme: Option<String>,
    pub(crate) heroes: Option<Vec<String>>,
    pub(crate) villains: Option<Vec<String>>,
    pub(crate) henchmen: Option<Vec<String>>,
    /// Milliseconds that a bot waits before a move.
    #[ts(as = "Option<u64>", optional)]
    pub(crate) pace: Option<WholeNumber>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
pub(crate) struct NewTableReply {
    pub(crate) id: String,
    /// By seat.
    pub(crate) tokens: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
pub(crate) struct NewToken {
    pub(crate) token: String,
}

/// A client's first message on a WebSocket. The token goes here and not in the address, which proxies write to their
/// logs.
#[derive(Deserialize, TS)]
#[ts(export_to = "lobby.ts", optional_fields)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct Handshake {
    pub(crate) token: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum ServerMessage<'a> {
    Table(Frame<'a, Board>),
    /// Its log has only the steps that are new.
    Change(Frame<'a, Changes<'a>>),
    Done {
        version: u64,
    },
    Refused(ApiError),
    Alive,
}

/// A room as one client may see it.
#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts", rename = "RoomFrame")]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frame<'a, BoardOrChanges> {
    pub(crate) version: u64,
    /// A spectator has none.
    pub(crate) seat: Option<u8>,
    pub(crate) seats: &'a [Seat],
    /// The seats that are being asked something.
    pub(crate) waiting: Vec<u8>,
    pub(crate) question: Option<&'a str>,
    pub(crate) question_message: Option<&'a MessageRef>,
    pub(crate) options: &'a [Offer],
    /// The option that the greedy bot would take.
    pub(crate) advice: Option<usize>,
    /// The same option, if it plays a card from the hand.
    pub(crate) play_all: Option<usize>,
    /// Whether this seat can take back its last move.
    pub(crate) can_undo: bool,
    pub(crate) ending: Option<&'a Ending>,
    /// The seats that have agreed to play again.
    pub(crate) rematch: Vec<u8>,
    pub(crate) past_games: u32,
    pub(crate) board: BoardOrChanges,
    pub(crate) log: Vec<LogStep<'a>>,
}

/// What one deal or choice added to the log.
#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts", rename = "RoomLogStep")]
pub(crate) struct LogStep<'a> {
    pub(crate) version: u64,
    #[ts(as = "Vec<String>")]
    pub(crate) lines: Cow<'a, RawValue>,
    /// Which message each line is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<Vec<Option<MessageRef>>>", optional)]
    pub(crate) messages: Option<Cow<'a, RawValue>>,
    /// Whether a new game starts here. A past game's log leaves this out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub(crate) deal: bool,
}

#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
pub(crate) struct PastGameList {
    /// The latest first.
    pub(crate) results: Vec<PastGame>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
pub(crate) struct PastGame {
    pub(crate) game: u32,
    /// Seconds since 1970.
    pub(crate) ended: u64,
    #[ts(type = "Array<{ name: string | null, bot: boolean }>")]
    pub(crate) seats: Box<RawValue>,
    #[ts(as = "Option<Ending>")]
    pub(crate) ending: Box<RawValue>,
    /// A list of past games leaves this out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(crate) log: Option<Vec<LogStep<'static>>>,
}
