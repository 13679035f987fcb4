//! A client of boardgame.io's server, which speaks Socket.IO.

use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};
use talefold_core::{Chance, Rng};

use super::{Server, Socket, TABLES, Table};

#[derive(Default, Deserialize)]
struct State {
    #[serde(rename = "G")]
    game: Game,
    ctx: Turn,
    #[serde(rename = "_stateID")]
    id: u64,
}

#[derive(Default, Deserialize)]
struct Game {
    players: Vec<Player>,
    hq: Vec<Hero>,
    recruit: u32,
    attack: u32,
}

#[derive(Deserialize)]
struct Player {
    hand: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Hero {
    cost: u32,
}

#[derive(Default, Deserialize)]
struct Turn {
    #[serde(rename = "playOrderPos")]
    seat: usize,
}

#[derive(Deserialize)]
struct Synced {
    state: State,
}

struct Seat {
    socket: Socket,
    credentials: Json,
    state: State,
}

pub(super) struct Match {
    id: String,
    seats: Vec<Seat>,
}

impl Seat {
    /// The list that comes with the next event of this name.
    async fn event(&mut self, name: &str) -> Result<String> {
        loop {
            let text = self.socket.next().await?;
            match text.strip_prefix("42/deck,") {
                Some(event) if event.get(2..).is_some_and(|rest| rest.starts_with(name)) => return Ok(event.to_owned()),
                _ if text == "2" => self.socket.send("3".into()).await?,
                _ => {}
            }
        }
    }
}

impl Table for Match {
    async fn step(&mut self, dice: &mut Rng) -> Result<()> {
        let number = self.seats[0].state.ctx.seat;
        let Seat { socket, credentials, state: State { game, id, .. } } = &mut self.seats[number];
        let plays = (0..game.players[number].hand.len()).map(|index| ("play", index));
        let buys = (0..game.hq.len()).filter(|index| game.hq[*index].cost <= game.recruit).map(|index| ("buy", index));
        let legal: Vec<_> =
            plays.chain(buys).chain((game.attack >= 8).then_some(("fight", 0))).chain([("end", 0)]).collect();
        let ((name, index), seat) = (legal[dice.below(legal.len() as u32) as usize], number.to_string());
        let action = json!({ "type": "MAKE_MOVE", "payload": { "type": name, "args": [index], "playerID": seat, "credentials": credentials } });
        socket.send(format!("42/deck,{}", json!(["update", action, id, self.id, seat]))).await?;
        for seat in &mut self.seats {
            (_, _, seat.state, _) =
                serde_json::from_str::<(IgnoredAny, IgnoredAny, _, IgnoredAny)>(&seat.event("update").await?)?;
        }
        Ok(())
    }
}

pub(super) async fn start() -> Result<(Server, Vec<Match>)> {
    let server = Server::start(Command::new("node").arg("boardgame_server.cjs").env("NODE_ENV", "production"))?;
    let mut matches = Vec::new();
    for _ in 0..TABLES {
        let made = server.post("/games/deck/create", json!({ "numPlayers": 2 }))?;
        let mut own = Match { id: made["matchID"].as_str().context("no match")?.to_owned(), seats: Vec::new() };
        for number in ["0", "1"] {
            let mut joined = server
                .post(&format!("/games/deck/{}/join", own.id), json!({ "playerID": number, "playerName": "A" }))?;
            let socket = server.connect("/socket.io/?EIO=4&transport=websocket").await?;
            let mut seat = Seat { socket, credentials: joined["playerCredentials"].take(), state: State::default() };
            seat.socket.next().await?;
            seat.socket.send("40/deck,".into()).await?;
            seat.socket.next().await?;
            seat.socket.send(format!("42/deck,{}", json!(["sync", own.id, number, seat.credentials, 2]))).await?;
            seat.state = serde_json::from_str::<(IgnoredAny, IgnoredAny, Synced)>(&seat.event("sync").await?)?.2.state;
            own.seats.push(seat);
        }
        matches.push(own);
    }
    Ok((server, matches))
}
