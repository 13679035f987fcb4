//! Loads `talefold serve` and a boardgame.io server with the same number of live tables, from the same client.

mod ours;
mod theirs;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::Value as Json;
use talefold_core::{Chance, Rng};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::{median, megabytes_of, ratio, verdict};

const TABLES: usize = 1_000;
const ROUNDS: usize = 3;
const PHASE: Duration = Duration::from_secs(6);
/// Between one table's choices, at about the pace of people.
const HUMAN_PACE: Duration = Duration::from_secs(2);

/// Two seats, each with a WebSocket.
trait Table {
    /// Makes a random choice for whoever is asked, and waits until both seats have seen it.
    async fn step(&mut self, dice: &mut Rng) -> Result<()>;
}

struct Server {
    child: Child,
    address: String,
    agent: ureq::Agent,
}

impl Server {
    fn start(command: &mut Command) -> Result<Server> {
        let mut child =
            command.current_dir(env!("CARGO_MANIFEST_DIR")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut lines = BufReader::new(child.stdout.as_mut().context("no output")?).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.split_once("http://")?.1.trim_end_matches('/').to_owned()));
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        Ok(Server { address: address.context("the server did not start")?, child, agent })
    }

    fn post(&self, path: &str, body: Json) -> Result<Json> {
        let request = self.agent.post(format!("http://{}{path}", self.address)).content_type("application/json");
        Ok(serde_json::from_str(&request.send(body.to_string())?.body_mut().read_to_string()?)?)
    }

    async fn connect(&self, path: &str) -> Result<Socket> {
        let stream = TcpStream::connect(&self.address).await?;
        stream.set_nodelay(true)?;
        let (address, small) =
            (format!("ws://{}{path}", self.address), WebSocketConfig::default().read_buffer_size(4096));
        Ok(Socket(tokio_tungstenite::client_async_with_config(address, stream, Some(small)).await?.0))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    async fn send(&mut self, text: String) -> Result<()> {
        Ok(self.0.send(Message::text(text)).await?)
    }

    async fn next(&mut self) -> Result<Utf8Bytes> {
        loop {
            match tokio::time::timeout(Duration::from_secs(30), self.0.next())
                .await?
                .context("the server hung up")??
            {
                Message::Text(text) => return Ok(text),
                Message::Close(why) => bail!("the server closed the socket: {why:?}"),
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Phase {
    choices_a_second: f64,
    median_ms: f64,
    p99_ms: f64,
}

/// With no `pace`, each table makes its next choice as soon as it has seen the last.
async fn load(tables: &mut [impl Table], pace: Option<Duration>) -> Result<Phase> {
    let started = Instant::now();
    let play = async |(seed, table): (u64, &mut _)| {
        let (mut dice, mut waits) = (Rng::seeded(seed), Vec::new());
        let mut due = started + pace.unwrap_or_default() * dice.below(1000) / 1000;
        while due.max(Instant::now()) < started + PHASE {
            if let Some(pace) = pace {
                tokio::time::sleep_until(due.into()).await;
                due += pace;
            }
            let sent = Instant::now();
            Table::step(table, &mut dice).await?;
            waits.push(sent.elapsed().as_secs_f64() * 1000.0);
        }
        anyhow::Ok(waits)
    };
    let mut waits = try_join_all((0..).zip(tables).map(play)).await?.concat();
    waits.sort_by(f64::total_cmp);
    let (count, seconds) = (waits.len(), started.elapsed().as_secs_f64());
    Ok(Phase { choices_a_second: count as f64 / seconds, median_ms: waits[count / 2], p99_ms: waits[count * 99 / 100] })
}

/// At full tilt, at a human pace, and the peak of memory.
async fn measure(server: &Server, tables: &mut [impl Table]) -> Result<([Phase; 2], f64)> {
    // Once to warm up, which matters most to JavaScript.
    load(tables, None).await?;
    let phases = [load(tables, None).await?, load(tables, Some(HUMAN_PACE)).await?];
    Ok((phases, megabytes_of(server.child.id(), "VmHWM").unwrap_or(f64::NAN)))
}

async fn round(folder: &Path) -> Result<([([Phase; 2], f64); 2], Phase)> {
    let (server, mut tables) = ours::start(folder).await?;
    let own = measure(&server, &mut tables).await?;
    let _nuisances = ours::make_a_nuisance(&server).await?;
    let beset = load(&mut tables, Some(HUMAN_PACE)).await?;
    drop((server, tables));
    let (server, mut tables) = theirs::start().await?;
    Ok(([own, measure(&server, &mut tables).await?], beset))
}

pub(crate) fn report() -> Result<()> {
    rlimit::increase_nofile_limit(8 * TABLES as u64)?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/serving");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let rounds = (0..ROUNDS).map(|_| runtime.block_on(round(&folder))).collect::<Result<Vec<_>>>()?;
    println!(
        "\n{TABLES} tables of 2 seats{:>32}{:>12}{:>12}   (medians of {ROUNDS})",
        "choices a second", "median ms", "p99 ms"
    );
    let line = |name: &str, phase: &dyn Fn(usize) -> Phase| {
        let all: Vec<Phase> = (0..ROUNDS).map(phase).collect();
        let (rate, middle) = (median(&all, |own| own.choices_a_second), median(&all, |own| own.median_ms));
        println!("{name:<42}{rate:>12.0}{middle:>12.1}{:>12.1}", median(&all, |own| own.p99_ms));
        rate
    };
    let [ours, theirs] = [(0, "talefold"), (1, "boardgame.io")].map(|(side, name)| {
        line(&format!("{name}, a human pace"), &|round| rounds[round].0[side].0[1]);
        line(&format!("{name}, full tilt"), &|round| rounds[round].0[side].0[0])
    });
    line("talefold, a human pace, with nuisances", &|round| rounds[round].1);
    let [own_memory, their_memory] = [0, 1].map(|side| median(&rounds, |round| round.0[side].1));
    println!(
        "Peak memory: {own_memory:.0} MB, and boardgame.io {their_memory:.0}; target under 300: {}",
        verdict(own_memory < 300.0)
    );
    ratio("choices a second, against boardgame.io", ours / theirs, 10.0);
    Ok(())
}
