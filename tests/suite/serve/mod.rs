//! `talefold serve`, through the real command and real sockets.

mod durability;
mod host;
mod limits;
mod open_table;
mod origins;
mod rematch;
mod seats;
mod undo;

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tungstenite::{Message, WebSocket};
use ureq::http::{HeaderMap, Request};

use crate::support::Folder;

const TIMEOUT: Duration = Duration::from_secs(60);

/// Every starter asks all the players at once, and the villain deck holds nothing to get in the way.
const ASKS_EVERYONE: &str = r#"(hero-set "Set" "") (make-hero "Hire" "" 9 30 "" id)
(make-hero "Toast" "" 0 0 "" (. (as-starter 12) (add-play-effect
  @(concurrently (map (fn [p] (player-choose-yesno p "Drink?" (player-gain-wound p 1) noop)) all-players)))))
(make-scheme "Calm" 0 "" (set-count "strikes" (fn [n] 0)))"#;

struct Server {
    child: Child,
    api: Api,
    /// What it printed on starting.
    banner: String,
}

#[derive(Clone)]
struct Api {
    address: String,
    agent: ureq::Agent,
}

struct Reply {
    status: u16,
    headers: HeaderMap,
    text: String,
}

#[derive(Clone)]
struct Table {
    id: String,
    tokens: Vec<String>,
}

impl Server {
    fn start(folder: &Folder, arguments: &str) -> Server {
        let limits = if arguments.contains("--max-rate") { "" } else { "--max-rate 0" };
        let mut child = folder.command(&format!("serve --port 0 {limits} {arguments}")).spawn().unwrap();
        let (mut out, mut banner) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        while !banner.contains("Ctrl-C") {
            if out.read_line(&mut banner).unwrap() == 0 {
                panic!("it did not start: {}", String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr));
            }
        }
        child.stdout = Some(out.into_inner());
        let address = banner.split("http://").nth(1).unwrap().split('/').next().unwrap().to_owned();
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).timeout_global(Some(TIMEOUT));
        Server { child, api: Api { address, agent: agent.build().into() }, banner }
    }

    /// Asks it to stop, and gives its log.
    #[cfg(unix)]
    fn stop(mut self) -> String {
        let pid = self.child.id();
        assert!(
            std::process::Command::new("sh").args(["-c", &format!("kill -TERM {pid}")]).status().unwrap().success()
        );
        let mut log = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(0), "{log}");
        log
    }
}

/// Kills it, with no chance to tidy up.
impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl std::ops::Deref for Server {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Api {
    /// `line` is a method and a path.
    fn attempt(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Result<Reply, ureq::Error> {
        let (method, path) = line.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match body {
            "" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        };
        let (head, mut body) = response?.into_parts();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string()? })
    }

    fn attempt_as(&self, token: &str, line: &str, body: &Json) -> Result<Reply, ureq::Error> {
        let bearer = format!("Bearer {token}");
        let headers = [("content-type", "application/json"), ("authorization", &bearer)];
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.attempt(line, &headers[..if token.is_empty() { 1 } else { 2 }], &body)
    }

    fn send(&self, token: &str, line: &str, body: Json) -> Reply {
        self.attempt_as(token, line, &body).unwrap()
    }

    fn get(&self, path: &str) -> Reply {
        self.attempt(&format!("GET {path}"), &[], "").unwrap()
    }

    fn make(&self, set_up: Json) -> Table {
        let made = self.send("", "POST /api/tables", set_up).expect(201);
        Table {
            id: made["id"].as_str().unwrap().into(),
            tokens: serde_json::from_value(made["tokens"].clone()).unwrap(),
        }
    }

    fn table_for(&self, players: usize) -> Table {
        self.make(json!({ "seats": vec![json!({}); players] }))
    }

    fn look(&self, table: &Table, seat: Option<usize>) -> Json {
        let token = seat.map_or("", |seat| &table.tokens[seat]);
        self.send(token, &format!("GET /api/tables/{}", table.id), Json::Null).expect(200)
    }

    fn choose(&self, table: &Table, seat: usize, choice: Json) -> Reply {
        self.send(&table.tokens[seat], &format!("POST /api/tables/{}/choices", table.id), choice)
    }

    /// Makes the bot's choice for whoever is asked. False if the game is over.
    fn follow_advice(&self, table: &Table) -> bool {
        let Some(seat) = self.look(table, None)["waiting"][0].as_u64().map(|seat| seat as usize) else { return false };
        let seen = self.look(table, Some(seat));
        self.choose(table, seat, json!({ "version": seen["version"], "choose": seen["advice"] })).expect(200);
        true
    }

    fn socket(&self, table: &Table, greeting: Json) -> Socket {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let address = format!("ws://{}/api/tables/{}/socket", self.address, table.id);
        let mut socket = Socket(tungstenite::client(address, stream).unwrap().0);
        socket.send(greeting);
        socket
    }

    fn health(&self, figure: &str) -> u64 {
        self.get("/health").expect(200)[figure].as_u64().unwrap()
    }
}

impl Reply {
    #[track_caller]
    fn expect(&self, status: u16) -> Json {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/json;charset=utf-8");
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, code: &str, words: &str) {
        let refusal = self.expect(status);
        assert_eq!(refusal["code"], code);
        assert!(refusal["id"].is_string(), "{refusal} has no id");
        assert!(refusal["error"].as_str().unwrap().contains(words), "no {words:?} in {refusal}");
    }
}

struct Socket(WebSocket<TcpStream>);

impl Socket {
    fn send(&mut self, message: Json) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn next(&mut self) -> Json {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) if !text.contains(r#""type":"alive""#) => {
                    return serde_json::from_str(&text).unwrap();
                }
                _ => {}
            }
        }
    }

    /// The next message that is not a table.
    fn reply(&mut self) -> Json {
        std::iter::repeat_with(|| self.next()).find(|message| message["board"].is_null()).unwrap()
    }
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let mut tries = 0..TIMEOUT.as_millis() / 20;
    while !holds() {
        assert!(tries.next().is_some(), "it never came about");
        std::thread::sleep(Duration::from_millis(20));
    }
}
