//! legendary-bench's routes, for its own front end. They need no token and show every hand, so they serve one game
//! only.

mod board;
mod choice;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use choice::BenchChoice;
use serde::Deserialize;
use talefold_messages::message;
use talefold_table::Viewer;

use crate::app_state::{App, AppState, DEFAULT_PACE, NewTable, RoomHandle};
use crate::error::{ApiError, ErrorCode};
use crate::json::{json_response, to_json_text};
use crate::room::{Command, Seat};
use crate::settings::{OpenTable, StartError};
use crate::step::OPEN_TABLE_ID;
use crate::{middleware, secret};

pub(crate) fn routes() -> Router<Arc<AppState>> {
    Router::new()
        .route("/games/{id}", get(poll).options(preflight))
        .route("/games/{id}/cards", get(cards).options(preflight))
        .route("/games/{id}/players/{seat}/choose", post(choose).options(preflight))
}

/// Deals game 1 or resumes it, if the settings ask for an open table. Gives its version if it was resumed.
pub(crate) async fn prepare(app: &Arc<AppState>) -> Result<Option<u64>, StartError> {
    let Some(wanted) = app.settings.open_table else { return Ok(None) };
    let failed = |error: ApiError| StartError::Game(error.message);
    if wanted == OpenTable::Resumed {
        match app.room(OPEN_TABLE_ID).await {
            Ok(room) => return Ok(Some(room.state.borrow().version)),
            Err(error) if error.code == ErrorCode::NotFound => {}
            Err(error) => return Err(failed(error)),
        }
    }
    let set_up = app.settings.values.clone();
    let seat = |_| Ok(Seat::new(secret::hash(&secret::token()?)));
    let seats = (0..app.default_players).map(seat).collect::<Result<_, _>>().map_err(failed)?;
    app.create_table(NewTable { id: OPEN_TABLE_ID.into(), set_up, pace: Duration::from_millis(DEFAULT_PACE), seats })
        .await
        .map_err(failed)?;
    Ok(None)
}

async fn preflight() -> impl IntoResponse {
    [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST"),
        (
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            "authorization, content-type, Accept, Accept-Language, Content-Language",
        ),
    ]
}

async fn open_room(app: &Arc<AppState>, id: &str) -> Result<RoomHandle, ApiError> {
    if id == OPEN_TABLE_ID {
        app.room(OPEN_TABLE_ID).await
    } else {
        Err(ErrorCode::NotFound.because(message!(hosting_only_game_one)))
    }
}

fn valid_seat(room: &RoomHandle, seat: Option<u8>) -> Result<u8, ApiError> {
    let unknown =
        || ErrorCode::NotFound.because(message!(hosting_no_such_seat, last = room.state.borrow().seats.len() - 1));
    seat.filter(|seat| usize::from(*seat) < room.state.borrow().seats.len()).ok_or_else(unknown)
}

#[derive(Deserialize)]
struct PollQuery {
    #[serde(default)]
    version: i64,
    player: Option<i64>,
}

async fn poll(
    State(app): App,
    Path(id): Path<String>,
    query: Result<Query<PollQuery>, QueryRejection>,
) -> Result<Response, ApiError> {
    let room = open_room(&app, &id).await?;
    let query = query.map_err(|_| ErrorCode::BadRequest.because(message!(hosting_bad_poll)))?;
    let seat = query.player.map(|seat| valid_seat(&room, seat.try_into().ok())).transpose()?;
    room.wait_past(query.version.try_into().unwrap_or(0)).await;
    let current = room.state.borrow();
    let last_choice = SystemTime::UNIX_EPOCH + Duration::from_secs(current.steps.back().map_or(0, |step| step.time));
    let body = board::board_json(&room, &current, seat.map_or(Viewer::Everyone, Viewer::Seat));
    Ok(([(header::LAST_MODIFIED, httpdate::fmt_http_date(last_choice))], json_response(body)).into_response())
}

async fn cards(State(app): App, Path(id): Path<String>) -> Result<Response, ApiError> {
    let room = open_room(&app, &id).await?;
    Ok(json_response(to_json_text(&room.state.borrow().table_view.templates(room.hosted_game.table()))))
}

async fn choose(State(app): App, Path((id, seat)): Path<(String, String)>, body: Body) -> Result<Response, ApiError> {
    let (body, room) = (middleware::read(body).await?, open_room(&app, &id).await?);
    let seat = valid_seat(&room, seat.parse().ok())?;
    let choice = BenchChoice::read(&body)?;
    room.send(Command::ChooseWith { seat, find_option: Box::new(move |room| choice.option(room, seat)) }).await?;
    Ok(json_response("[]"))
}
