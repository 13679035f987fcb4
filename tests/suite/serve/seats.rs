//! Who may see what, and do what.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use talefold_core::{Chance, Rng, Seat};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Prompt, Setup};

use super::{ASKS_EVERYONE, Server, Socket, eventually};
use crate::support::{Folder, in_memory, repository};

const SEED: u64 = 8_675_309_123;
const KEYS: [&str; 16] = [
    "advice",
    "board",
    "canUndo",
    "ending",
    "log",
    "options",
    "pastGames",
    "playAll",
    "question",
    "questionMessage",
    "rematch",
    "seat",
    "seats",
    "type",
    "version",
    "waiting",
];

/// A client that puts its frames together, and checks each for what it should not hold.
struct Follower {
    socket: Socket,
    seat: Seat,
    table: Json,
    designs_seen: BTreeSet<String>,
}

impl Follower {
    fn catch_up(&mut self, version: u64) {
        while self.table["version"] != version {
            let mut frame = self.socket.next();
            if frame["type"] == "done" {
                continue;
            }
            assert_eq!(frame.as_object().unwrap().keys().collect::<Vec<_>>(), KEYS);
            assert!(!frame.to_string().contains(&SEED.to_string()));
            if let Some(Json::Array(splices)) = frame["board"].as_object_mut().unwrap().remove("splices") {
                frame["board"]["cards"] = self.table["board"]["cards"].take();
                for splice in splices {
                    let [at, remove] = ["at", "remove"].map(|key| splice[key].as_u64().unwrap() as usize);
                    let pile = frame["board"]["cards"][splice["pile"].as_str().unwrap()].as_array_mut().unwrap();
                    let inserted = splice["insert"].as_array().unwrap();
                    // A splice that changed nothing in sight would tell of a change out of it.
                    assert_ne!(&pile.splice(at..at + remove, inserted.clone()).collect::<Vec<_>>(), inserted);
                }
            }
            let cards = frame["board"]["cards"].as_object().unwrap().values().flat_map(|pile| pile.as_array().unwrap());
            let designs: BTreeSet<_> = cards.filter_map(|card| card["templateId"].as_str().map(String::from)).collect();
            let sent = frame["board"]["templates"].as_object().unwrap().keys();
            assert!(sent.eq(designs.difference(&self.designs_seen)));
            self.designs_seen.extend(designs);
            self.table = frame;
        }
    }
}

/// The engine's own views are tested for secrets in `table.rs`.
#[test]
fn through_a_whole_game_each_socket_is_sent_just_what_the_engine_shows_its_seat() {
    let (folder, game) = (Folder::new(), Game::load(&in_memory(&repository().join("games/tallow-hill")), "").unwrap());
    let server = Server::start(&folder, &format!("--seed {SEED}"));
    let (table, mut dice) = (server.table_for(3), Rng::seeded(1));
    let mut mirror = Playthrough::start(&game, Setup::seeded(SEED).set("table_players", 3.0)).unwrap();
    let mut followers = [Seat::At(0), Seat::At(1), Seat::At(2), Seat::Onlooker].map(|seat| {
        let greeting =
            if let Seat::At(seat) = seat { json!({ "token": table.tokens[usize::from(seat)] }) } else { json!({}) };
        Follower { socket: server.socket(&table, greeting), seat, table: Json::Null, designs_seen: BTreeSet::new() }
    });
    loop {
        let version = mirror.turn() + 1;
        followers.iter_mut().for_each(|follower| follower.catch_up(version));
        let Prompt::Table(asked) = mirror.frame().prompt else { break };
        for Follower { seat, table, .. } in &followers {
            let expected = json!(mirror.state().prompt_for(&game, *seat));
            for path in ["/board/cards", "/board/players", "/board/turnStack", "/options", "/waiting", "/seat"] {
                assert_eq!(table.pointer(path), expected.pointer(path), "{path} at version {version}");
            }
        }
        let seat = asked.waiting[dice.below(asked.waiting.len() as u32) as usize];
        let follower = &mut followers[usize::from(seat)];
        let random = dice.below(follower.table["options"].as_array().unwrap().len() as u32) as usize;
        let index = if dice.below(8) == 0 { random } else { follower.table["advice"].as_u64().unwrap() as usize };
        follower.socket.send(json!({ "version": version, "choose": index }));
        mirror.step(&Input::ChooseFor { seat, index }).unwrap();
    }
    let ending = &followers[3].table["ending"];
    assert_eq!(ending["outcome"], json!(mirror.frame().prompt)["outcome"]);
    assert_eq!(ending["scores"].as_array().unwrap().len(), 3);
    assert_eq!(followers[3].table["board"]["cards"]["player-0-hand"][0], json!({ "visible": "Hidden" }));
    assert_eq!(server.look(&table, Some(1))["board"]["cards"], followers[1].table["board"]["cards"]);
}

#[test]
fn no_token_and_no_other_seats_token_moves_anything() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--seed 1");
    let (table, other) = (server.table_for(2), server.table_for(2));
    let (before, first) = (server.look(&table, Some(0)), json!({ "version": 1, "choose": 0 }));
    let (choices, seat) =
        (format!("POST /api/tables/{}/choices", table.id), format!("PATCH /api/tables/{}/seats/0", table.id));
    for (line, body) in [(&choices, &first), (&seat, &json!({ "bot": true }))] {
        server.send("", line, body.clone()).assert_refused(401, "no-token", "Bearer");
        server.send(&other.tokens[0], line, body.clone()).assert_refused(403, "forbidden", "holds no seat");
    }
    server.send(&table.tokens[1], &seat, json!({ "bot": true })).assert_refused(403, "forbidden", "holds seat 1");
    server.choose(&table, 1, first.clone()).assert_refused(409, "not-on-offer", "not being asked");
    server.choose(&table, 1, json!({ "version": 1, "choose": 0, "seat": 0 })).assert_refused(
        400,
        "bad-request",
        "`seat`",
    );
    server.choose(&table, 0, json!({ "version": 1, "choose": 99 })).assert_refused(409, "not-on-offer", "0 to");
    server.choose(&table, 0, json!({ "version": 2, "choose": 0 })).assert_refused(409, "stale", "is at 1");
    server.choose(&table, 0, json!({ "version": 1, "restart": true })).assert_refused(409, "not-on-offer", "not over");
    server.send("wrong", &format!("GET /api/tables/{}", table.id), Json::Null).assert_refused(403, "forbidden", "");
    for (greeting, code) in [(json!({}), "no-token"), (json!({ "token": table.tokens[1] }), "not-on-offer")] {
        let mut socket = server.socket(&table, greeting);
        socket.send(first.clone());
        assert_eq!(socket.reply()["code"], code);
    }
    assert_eq!(server.socket(&table, json!({ "token": other.tokens[0] })).next()["code"], "forbidden");
    eventually(|| server.look(&table, Some(0)) == before);
}

#[test]
fn a_retried_choice_is_applied_once_and_one_seats_answer_does_not_spoil_anothers() {
    let folder = Folder::with("cards/cards.lisp", ASKS_EVERYONE);
    let mut server = Server::start(&folder, "");
    let table = server.table_for(3);
    let choose =
        |seat, version: u64, index: usize| server.choose(&table, seat, json!({ "version": version, "choose": index }));
    assert_eq!(
        [choose(0, 1, 0).expect(200), choose(0, 1, 0).expect(200)],
        [json!({ "version": 2 }), json!({ "version": 2 })]
    );
    choose(0, 1, 1).assert_refused(409, "stale", "is at 2");
    assert_eq!(server.look(&table, None)["waiting"], json!([0, 1, 2]));
    for (seat, version) in [(2, 3), (0, 4), (2, 3), (1, 5), (0, 4), (1, 5)] {
        drop(server);
        server = Server::start(&folder, "");
        assert_eq!(server.choose(&table, seat, json!({ "version": 2, "choose": 0 })).expect(200)["version"], version);
    }
    assert_eq!(server.look(&table, None)["board"]["cards"]["wound"].as_array().unwrap().len(), 27);
}

#[test]
fn bots_fill_seats_and_the_same_links_serve_for_the_next_game() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let set_up = json!({ "seats": [{ "name": " Ada " }, { "bot": true }], "mastermind": "old snuffer", "pace": 0 });
    let table = server.make(set_up);
    let own_seat = format!("PATCH /api/tables/{}/seats/0", table.id);
    assert_eq!(server.look(&table, None)["seats"][0], json!({ "name": "Ada", "bot": false, "here": false }));
    server.send(&table.tokens[0], &own_seat, json!({ "bot": true })).expect(200);
    eventually(|| !server.look(&table, None)["ending"].is_null());
    server.send(&table.tokens[0], &own_seat, json!({ "bot": false })).expect(200);
    let last = server.look(&table, None)["version"].as_u64().unwrap();
    server.choose(&table, 0, json!({ "version": last, "choose": 0 })).assert_refused(409, "not-on-offer", "is over");
    for seat in [0, 1] {
        assert_eq!(
            server.choose(&table, seat, json!({ "version": last, "restart": true })).expect(200)["version"],
            last + 1
        );
    }
    let next = server.look(&table, Some(0));
    assert_eq!((&next["ending"], &next["seats"][0]["name"]), (&Json::Null, &json!("Ada")));
    assert_eq!((&next["log"][0]["deal"], &next["log"][0]["version"]), (&json!(true), &json!(last + 1)));
    assert_eq!(next["board"]["cards"]["mastermind"][0]["name"], "Old Snuffer");
}

#[test]
fn a_poll_waits_for_the_next_version_and_gives_the_log_since() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--seed 1");
    let table = server.table_for(2);
    let (api, path) = (server.api.clone(), format!("/api/tables/{}?after=1", table.id));
    let polling = std::thread::spawn(move || api.get(&path).expect(200));
    assert!(server.follow_advice(&table));
    let news = polling.join().unwrap();
    assert_eq!((&news["version"], news["log"].as_array().unwrap().len()), (&json!(2), 1));
}

#[test]
fn a_set_up_that_cannot_be_dealt_is_refused_with_the_reason() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    for (set_up, words) in [
        (json!({ "seats": [] }), "1 to 5 players, not 0"),
        (json!({ "seats": [{}], "mastermind": "Old Snufer" }), "did you mean `Old Snuffer`?"),
        (json!({ "seats": ["Al"] }), "at `seats[0]`: invalid type: string \"Al\", expected an object"),
        (json!({ "seats": [{}], "pace": -1 }), "`-1`, expected a whole number from 0 up"),
        (json!({ "seats": [{}], "seed": 1 }), "unknown field `seed`"),
        (json!({ "seats": [{ "name": "a\nb" }] }), "one line"),
        (json!({ "seats": [{ "name": "a".repeat(25) }] }), "at most 24"),
        (json!({ "seats": [{}], "pace": 10_001 }), "at most 10000"),
    ] {
        server.send("", "POST /api/tables", set_up).assert_refused(400, "bad-request", words);
    }
    let form = server.attempt("POST /api/tables", &[("content-type", "text/plain")], r#"{"seats":[{}]}"#);
    form.unwrap().assert_refused(415, "not-json", "Content-Type");
    server.get("/api/tables/0123456789abcdef0123").assert_refused(404, "not-found", "no such table");
    server.get("/api/tables").assert_refused(405, "wrong-method", "");
    server.get("/games/1").assert_refused(404, "not-found", "no such route");
}

#[test]
fn only_a_table_game_that_can_be_dealt_is_served() {
    let folder = Folder::with("broken/cards.lisp", "(make-hero");
    for (arguments, status, words) in [
        ("night-post", 2, "starts in its story"),
        ("broken", 1, "cards.lisp:1"),
        ("--set table_scheme=Nothing", 2, "no scheme for this many players called `Nothing`"),
        ("--open-table --host 0.0.0.0", 2, "only for this computer"),
        ("--host example:80", 2, "with no port"),
    ] {
        folder.run(&format!("serve --port 0 {arguments}"), "").assert_fails(status, &[words]);
    }
    assert!(!folder.path("home").exists());
}
