//! The HTTP API, which `openapi.json` describes.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Extension, Router};
use serde::Deserialize;
use serde_json::json;
use talefold_core::Value;
use talefold_messages::{Message, message};
use talefold_table::PLAYERS;

use crate::app_state::{App, AppState, DEFAULT_PACE, NewTable};
use crate::error::{ApiError, ErrorCode};
use crate::frame::FrameWriter;
use crate::json::{json_response, to_json_text};
use crate::middleware::{Client, JsonBody};
use crate::protocol::{NewTableReply, NewTableRequest, NewToken, PastGameList};
use crate::rate_limit::{COST_OF_A_DEAL, COST_OF_PAST_GAMES};
use crate::room::{Choice, Command, Room, Seat, SeatChange};
use crate::store::results;
use crate::{secret, socket};

const SLOWEST_PACE: u64 = 10_000;

pub(crate) fn routes() -> Router<Arc<AppState>> {
    Router::new()
        .route("/health", get(health))
        .route("/api/openapi.json", get(async || json_response(include_str!("openapi.json"))))
        .route("/api/game", get(async |State(app): App| json_response(app.current.info.clone())))
        .route("/api/tables", post(create_table))
        .route("/api/tables/{id}", get(get_table))
        .route("/api/tables/{id}/choices", post(choose))
        .route("/api/tables/{id}/results", get(past_games))
        .route("/api/tables/{id}/results/{game}", get(past_game))
        .route("/api/tables/{id}/seats/{seat}", patch(change_seat))
        .route("/api/tables/{id}/seats/{seat}/token", post(replace_token))
        .route("/api/tables/{id}/socket", get(socket::upgrade))
}

async fn health(State(app): App) -> Result<Response, ApiError> {
    if app.store.is_failing() {
        return Err(ErrorCode::Unavailable.because(message!(hosting_last_write_failed)));
    }
    let connections = app.settings.most_connections as usize - app.connection_permits.available_permits();
    let health = json!({ "status": "ok", "tablesInMemory": app.tables_in_memory(), "connections": connections });
    Ok(json_response(health.to_string()))
}

async fn create_table(
    State(app): App,
    Extension(client): Extension<Client>,
    JsonBody(request): JsonBody<NewTableRequest>,
) -> Result<Response, ApiError> {
    let NewTableRequest { seats, host, mastermind, scheme, heroes, villains, henchmen, pace } = request;
    if !(1..=5).contains(&seats.len()) {
        return Err(ErrorCode::BadRequest.because(message!(hosting_seat_count, count = seats.len())));
    }
    let pace =
        Some(pace.map_or(DEFAULT_PACE, |pace| pace.0)).filter(|pace| *pace <= SLOWEST_PACE).map(Duration::from_millis);
    let pace =
        pace.ok_or_else(|| ErrorCode::BadRequest.because(message!(hosting_pace_too_slow, most = SLOWEST_PACE)))?;
    let (id, tokens) = (secret::table_id()?, seats.iter().map(|_| secret::token()).collect::<Result<Vec<_>, _>>()?);
    let seats = tokens.iter().zip(seats).map(|(token, seat)| Seat::new(secret::hash(token)).changed(seat));
    let mut seats = seats.collect::<Result<Vec<_>, _>>()?;
    if let Some(host) = host {
        let no_seat = ErrorCode::BadRequest.because(message!(hosting_no_such_seat, last = seats.len() - 1));
        usize::try_from(host.0).ok().and_then(|host| seats.get_mut(host)).ok_or(no_seat)?.is_host = true;
    }
    app.rate_limits.charge(client.address, COST_OF_A_DEAL)?;

    let [heroes, villains, henchmen] = [heroes, villains, henchmen].map(|names| names.map(|names| names.join(",")));
    let named = [
        ("mastermind", mastermind),
        ("scheme", scheme),
        ("heroes", heroes),
        ("villains", villains),
        ("henchmen", henchmen),
    ];
    let mut set_up = app.settings.values.clone();
    set_up.extend(named.into_iter().filter_map(|(name, text)| Some((format!("table_{name}"), Value::from(&*text?)))));
    set_up.push((PLAYERS.to_owned(), Value::Number(seats.len() as f64)));

    app.create_table(NewTable { id: id.clone(), set_up, pace, seats }).await?;
    let location = [(header::LOCATION, format!("/api/tables/{id}"))];
    Ok((StatusCode::CREATED, location, json_response(to_json_text(&NewTableReply { id, tokens }))).into_response())
}

fn token_in(headers: &HeaderMap) -> Result<Option<&str>, ApiError> {
    let Some(given) = headers.get(header::AUTHORIZATION) else { return Ok(None) };
    match given.to_str().ok().and_then(|given| given.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(no_token()),
    }
}

fn required_seat(room: &Room, headers: &HeaderMap) -> Result<u8, ApiError> {
    room.seat_of(token_in(headers)?.ok_or_else(no_token)?)
}

fn no_token() -> ApiError {
    ErrorCode::NoToken.because(message!(hosting_no_token))
}

#[derive(Deserialize)]
struct TableQuery {
    #[serde(default)]
    after: u64,
}

async fn get_table(
    State(app): App,
    Path(id): Path<String>,
    query: Result<Query<TableQuery>, QueryRejection>,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    let after = query.map_err(|_| ErrorCode::BadRequest.because(message!(hosting_bad_after)))?.after;
    let room = app.room_by_link(&id).await?;
    let token = token_in(&headers)?.map(secret::hash);
    token.map(|token| room.state.borrow().seat_of(&token)).transpose()?;
    room.wait_past(after).await;
    // The host may have replaced the token meanwhile.
    let current = room.state.borrow();
    let seat = token.map(|token| current.seat_of(&token)).transpose()?;
    Ok(json_response(FrameWriter::new(seat, after).frame(&room, &current)))
}

async fn past_games(
    State(app): App,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
) -> Result<Response, ApiError> {
    app.rate_limits.charge(client.address, COST_OF_PAST_GAMES)?;
    app.room_by_link(&id).await?;
    let results = app.store.read(move |database| results::list(database, &id)).await?;
    Ok(json_response(to_json_text(&PastGameList { results })))
}

async fn past_game(
    State(app): App,
    Path((id, game)): Path<(String, String)>,
    Extension(client): Extension<Client>,
) -> Result<Response, ApiError> {
    app.rate_limits.charge(client.address, COST_OF_PAST_GAMES)?;
    let count = app.room_by_link(&id).await?.state.borrow().past_games;
    let unknown = || ErrorCode::NotFound.because(message!(hosting_no_past_game, count));
    let game = game.parse().map_err(|_| unknown())?;
    let found = app.store.read(move |database| results::with_log(database, &id, game)).await?;
    Ok(json_response(to_json_text(&found.ok_or_else(unknown)?)))
}

fn done(version: u64) -> Response {
    json_response(json!({ "version": version }).to_string())
}

async fn choose(
    State(app): App,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    JsonBody(choice): JsonBody<Choice>,
) -> Result<Response, ApiError> {
    let room = app.room_by_link(&id).await?;
    app.submit(&room, required_seat(&room, &headers)?, client.address, choice).await.map(done)
}

async fn change_seat(
    State(app): App,
    Path((id, seat_in_path)): Path<(String, String)>,
    headers: HeaderMap,
    JsonBody(change): JsonBody<SeatChange>,
) -> Result<Response, ApiError> {
    let room = app.room_by_link(&id).await?;
    let by = required_seat(&room, &headers)?;
    let seat = match seat_in_path == by.to_string() {
        true => by,
        false => seat_for_host(&room, by, &seat_in_path, message!(hosting_other_seat, seat = by))?,
    };
    room.send(Command::Change { seat, by, change }).await.map(done)
}

/// Gives a seat a new token. Whoever has the old one loses the seat.
async fn replace_token(
    State(app): App,
    Path((id, seat_in_path)): Path<(String, String)>,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    let room = app.room_by_link(&id).await?;
    let by = required_seat(&room, &headers)?;
    let (seat, token) = (seat_for_host(&room, by, &seat_in_path, message!(hosting_not_the_host))?, secret::token()?);
    room.send(Command::ReplaceToken { seat, token: secret::hash(&token) }).await?;
    Ok(json_response(to_json_text(&NewToken { token })))
}

/// The seat that a path names, if `by` is the host's.
fn seat_for_host(room: &Room, by: u8, seat_in_path: &str, refusal: Message) -> Result<u8, ApiError> {
    let seats = &room.state.borrow().seats;
    if !seats[usize::from(by)].is_host {
        return Err(ErrorCode::Forbidden.because(refusal));
    }
    let seat = seat_in_path.parse().ok().filter(|seat| usize::from(*seat) < seats.len());
    seat.ok_or_else(|| ErrorCode::NotFound.because(message!(hosting_no_such_seat, last = seats.len() - 1)))
}
