//! A client's WebSocket. The client first sends its token. After that it sends choices, and is sent each change to the
//! table.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Path, State};
use axum::response::Response;
use futures_util::SinkExt;
use talefold_messages::message;
use tokio::time::{Instant, interval_at, sleep, timeout};

use crate::app_state::{App, AppState, RoomHandle};
use crate::error::{ApiError, ErrorCode};
use crate::frame::FrameWriter;
use crate::json::to_json_text;
use crate::middleware::{CLIENT_TIMEOUT, Client, LARGEST_BODY, parse};
use crate::protocol::{Handshake, ServerMessage};
use crate::room::{Room, RoomState};
use crate::secret::{self, TokenHash};

/// How often the server pings. A client that misses two pings in a row is dropped.
const HEARTBEAT: Duration = Duration::from_secs(20);

/// There may be many spectators, so changes that come close together are sent to them as one.
const SPECTATORS_DELAY: Duration = Duration::from_millis(40);
const PAUSE_WHEN_TOO_FAST: Duration = Duration::from_millis(250);

pub(crate) async fn upgrade(
    State(app): App,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, ApiError> {
    let upgrade = upgrade.map_err(|_| ErrorCode::BadRequest.because(message!(hosting_not_a_websocket)))?;
    let limited = upgrade.read_buffer_size(512).max_message_size(LARGEST_BODY).max_frame_size(LARGEST_BODY);
    Ok(limited.on_upgrade(move |socket| app.tasks.clone().track_future(run_socket(app, id, client, socket))))
}

async fn run_socket(app: Arc<AppState>, id: String, client: Client, mut socket: WebSocket) {
    let last_error = match authenticate(&app, &id, &mut socket).await {
        Ok((room, token)) => relay(&app, &room, token, &client, &mut socket).await,
        Err(error) => Some(error),
    };
    if let Some(error) = last_error {
        let code = if matches!(error.code, ErrorCode::Stopping | ErrorCode::Unavailable) {
            close_code::AGAIN
        } else {
            close_code::POLICY
        };
        socket.feed(Message::text(to_json_text(&ServerMessage::Refused(error)))).await.ok();
        socket.send(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await.ok();
    }
}

fn too_large() -> ApiError {
    ErrorCode::TooLarge.because(message!(hosting_bad_message, most = LARGEST_BODY))
}

async fn authenticate(
    app: &Arc<AppState>,
    id: &str,
    socket: &mut WebSocket,
) -> Result<(RoomHandle, Option<TokenHash>), ApiError> {
    let first = app.stopping.run_until_cancelled(timeout(CLIENT_TIMEOUT, socket.recv())).await;
    let Handshake { token } = match first.ok_or_else(ApiError::stopping)? {
        Ok(Some(Ok(Message::Text(text)))) => parse(text.as_bytes())?,
        Ok(Some(Err(_))) => return Err(too_large()),
        _ => return Err(ErrorCode::TooSlow.because(message!(hosting_no_handshake))),
    };
    Ok((app.room_by_link(id).await?, token.as_deref().map(secret::hash)))
}

/// Shows a seat as connected until this is dropped.
struct Presence<'a>(&'a Room, u8);

impl<'a> Presence<'a> {
    fn at(room: &'a Room, seat: u8) -> Presence<'a> {
        room.state.send_modify(|current| current.seats[usize::from(seat)].connections += 1);
        Presence(room, seat)
    }
}

impl Drop for Presence<'_> {
    fn drop(&mut self) {
        self.0.state.send_modify(|current| current.seats[usize::from(self.1)].connections -= 1);
    }
}

/// Runs until the client has gone, or gives the error to close the socket with.
async fn relay(
    app: &AppState,
    room: &Room,
    token: Option<TokenHash>,
    client: &Client,
    socket: &mut WebSocket,
) -> Option<ApiError> {
    let seat_in = |current: &RoomState| token.map(|token| current.seat_of(&token)).transpose();
    let seat = seat_in(&room.state.borrow());
    let Ok(seat) = seat else { return seat.err() };
    let _presence = seat.map(|seat| Presence::at(room, seat));
    let (mut changes, mut frame_writer) = (room.state.subscribe(), FrameWriter::new(seat, 0));
    let (mut heartbeat, mut missed) = (interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), 0);
    let (mut is_behind, mut reply) = (true, None::<ServerMessage<'static>>);
    loop {
        let (frame, is_closed) = {
            let current = changes.borrow_and_update();
            // The host may have replaced the token.
            if let Err(error) = seat_in(&current) {
                return Some(error);
            }
            ((is_behind || current.has_changed()).then(|| frame_writer.frame(room, &current)), current.is_closed)
        };
        // The frame goes first, so that a client which is told that its choice is done has seen what it did.
        for message in frame.into_iter().chain(reply.take().map(|reply| to_json_text(&reply))) {
            socket.feed(Message::text(message)).await.ok()?;
        }
        if is_closed {
            return Some(ApiError::stopping());
        }
        socket.flush().await.ok()?;
        is_behind = false;
        tokio::select! {
            _ = changes.changed() => {
                is_behind = true;
                if seat.is_none() {
                    sleep(SPECTATORS_DELAY).await;
                }
            }
            _ = heartbeat.tick() => {
                (missed, reply) = (missed + 1, Some(ServerMessage::Alive));
                (missed <= 2).then_some(())?;
                socket.feed(Message::Ping(Default::default())).await.ok()?;
            }
            message = socket.recv() => {
                let (message, allowed) = (message?, app.rate_limits.charge(client.address, 1));
                if allowed.is_err() {
                    sleep(PAUSE_WHEN_TOO_FAST).await;
                }
                let seat = seat_in(&room.state.borrow());
                (missed, reply) = (0, match message {
                    Ok(Message::Text(text)) => Some(match allowed.and(seat) {
                        Ok(seat) => handle_choice(app, room, seat, client, &text)
                            .await
                            .map_or_else(ServerMessage::Refused, |version| ServerMessage::Done { version }),
                        Err(error) => ServerMessage::Refused(error),
                    }),
                    Ok(Message::Binary(_)) | Err(_) => return Some(too_large()),
                    Ok(_) => None,
                });
            }
        }
    }
}

async fn handle_choice(
    app: &AppState,
    room: &Room,
    seat: Option<u8>,
    client: &Client,
    text: &str,
) -> Result<u64, ApiError> {
    let seat = seat.ok_or_else(|| ErrorCode::NoToken.because(message!(hosting_spectator)))?;
    app.submit(room, seat, client.address, parse(text.as_bytes())?).await
}
