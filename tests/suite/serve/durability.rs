//! What outlasts the server.

use std::fs;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value as Json, json};
use talefold_core::{Chance, Rng, Seat};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Prompt, Setup};

use super::{ASKS_EVERYONE, Api, Server, Table, eventually};
use crate::support::{Folder, count, files_under, in_memory, repository};

/// Plays at random, beside a playthrough of its own, and sends each request until it is answered. Any choice that was lost
/// or applied twice would part the two.
fn play_on(game: &Game, table: &Table, server: &Mutex<Api>, choices: &AtomicU64, is_over: &AtomicBool, seed: u64) {
    let send = |seat: u8, line: &str, body: Json| loop {
        let api = server.lock().unwrap().clone();
        match api.attempt_as(&table.tokens[usize::from(seat)], line, &body) {
            Ok(reply) => break reply.expect(200),
            Err(_) => std::thread::sleep(Duration::from_millis(5)),
        }
    };
    let (mut mirror, mut dice) = (Playthrough::start(game, Setup::seeded(1)).unwrap(), Rng::seeded(seed));
    for version in 1.. {
        let (is_last, prompt) = (is_over.load(Ordering::Relaxed), mirror.frame().prompt);
        if is_last || dice.below(4) == 0 {
            let seen = send(0, &format!("GET /api/tables/{}", table.id), Json::Null);
            assert_eq!(seen["version"], version);
            if let Prompt::Table(prompt) = mirror.state().prompt_for(game, Seat::At(0)) {
                assert_eq!(seen["board"], json!(prompt.board), "version {version}");
            }
        }
        let (seat, input, mut choice) = match prompt {
            _ if is_last => return,
            Prompt::Table(asked) => {
                let index = dice.below(asked.options.len() as u32) as usize;
                (asked.seat.unwrap(), Input::Choose(index), json!({ "choose": index }))
            }
            _ => (0, Input::Restart, json!({ "restart": true })),
        };
        choice["version"] = version.into();
        let line = format!("POST /api/tables/{}/choices", table.id);
        if choice["restart"] == true {
            assert_eq!(send(1, &line, choice.clone())["version"], version);
        }
        assert_eq!(send(seat, &line, choice)["version"], version + 1);
        mirror.step(&input).unwrap();
        choices.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn killed_at_random_under_load_it_loses_no_choice_and_every_table_goes_on() {
    let (folder, game) = (Folder::new(), Game::load(&in_memory(&repository().join("games/tallow-hill")), "").unwrap());
    let start = || Server::start(&folder, "--seed 1 --db tables.db");
    let (mut server, mut dice, kills) = (start(), Rng::seeded(7), count(1).max(6));
    let tables: Vec<Table> = (0..if kills > 6 { 32 } else { 6 }).map(|_| server.table_for(2)).collect();
    let (api, choices, is_over) = (Mutex::new(server.api.clone()), AtomicU64::new(0), AtomicBool::new(false));
    let _last = std::thread::scope(|scope| {
        let shared = (&game, &api, &choices, &is_over);
        let play = |(seed, table)| scope.spawn(move || play_on(shared.0, table, shared.1, shared.2, shared.3, seed));
        let players: Vec<_> = (0..).zip(&tables).map(play).collect();
        for _ in 0..kills {
            let enough = choices.load(Ordering::Relaxed) + u64::from(dice.below(40 * tables.len() as u32));
            while choices.load(Ordering::Relaxed) < enough && !players.iter().any(|player| player.is_finished()) {
                std::thread::sleep(Duration::from_micros(dice.below(3000).into()));
            }
            drop(server);
            server = start();
            *api.lock().unwrap() = server.api.clone();
        }
        is_over.store(true, Ordering::Relaxed);
        server
    });
    println!("{kills} kills, {} choices", choices.into_inner());
}

#[test]
fn a_table_keeps_the_cards_that_it_began_with() {
    let folder = Folder::with("cards/cards.lisp", format!("{ASKS_EVERYONE}(set-art \"Hire\" \"hire.svg\")"));
    folder.write("cards/hire.svg", "<svg>old</svg>");
    let old = Server::start(&folder, "").table_for(2);
    folder.write("cards/cards.lisp", ASKS_EVERYONE.replace("Toast", "Sing"));
    fs::remove_file(folder.path("cards/hire.svg")).unwrap();
    let server = Server::start(&folder, "");
    let first_option = |table: &Table| server.look(table, Some(0))["options"][0]["text"].clone();
    assert_eq!([first_option(&old), first_option(&server.table_for(2))], ["Play Toast", "Play Sing"]);
    let page = server.get(&format!("/t/{}", old.id)).text;
    let picture = page.split('"').find(|piece| piece.starts_with("/media/")).unwrap();
    assert_eq!(server.get(picture).text, "<svg>old</svg>");
    assert_eq!(server.get(&picture.replace("hire.svg", "cards.lisp")).status, 404);
    assert!(server.banner.contains("talefold/tables/cards-"), "{}", server.banner);
}

#[test]
fn a_table_that_nobody_is_at_leaves_memory_and_comes_back_as_it_was() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--idle 1");
    let (left, watched) = (server.table_for(2), server.table_for(2));
    let bots = server.make(json!({ "seats": [{ "bot": true }] }));
    server.look(&bots, None);
    let mut spectator = server.socket(&watched, json!({}));
    spectator.next();
    assert!((0..9).all(|_| server.follow_advice(&left)));
    let mut before = server.look(&left, Some(1));
    // The moves that could be taken back are kept only in memory.
    before["canUndo"] = false.into();
    eventually(|| server.health("tablesInMemory") == 1);
    assert_eq!(server.look(&left, Some(1)), before);
    assert!(server.follow_advice(&watched));
    assert_eq!(spectator.next()["version"], 2);
    drop(spectator);
    eventually(|| server.health("tablesInMemory") == 0);
    assert!(server.look(&bots, None)["ending"].is_null());
}

#[cfg(unix)]
#[test]
fn it_stops_cleanly_and_leaves_no_token_in_the_log_or_the_database() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--db kept/tables.db");
    let table = server.table_for(2);
    assert!(server.follow_advice(&table));
    let token = &table.tokens[0];
    for pasted in [format!("/t/{}%23{token}", table.id), format!("/?token={token}"), format!("/{token}")] {
        server.get(&pasted);
    }
    let mut socket = server.socket(&table, json!({ "token": token }));
    socket.next();
    let log = server.stop();
    assert_eq!(socket.reply()["code"], "stopping");
    assert!(log.contains(&format!("127.0.0.1 POST /api/tables/{}.../choices 200 ", &table.id[..6])), "{log}");
    assert!(!log.contains(&table.id), "{log}");
    assert_eq!(files_under(&folder.path("kept")), ["tables.db", "tables.db-lock"]);
    let stored = String::from_utf8_lossy(&folder.read("kept/tables.db")).into_owned();
    assert!(stored.contains(&table.id));
    assert!(table.tokens.iter().all(|token| !log.contains(&token[..12]) && !stored.contains(&token[..12])), "{log}");
    assert_eq!(Server::start(&folder, "--db kept/tables.db").look(&table, None)["version"], 2);
}

#[test]
fn a_file_that_is_not_its_own_to_use_is_left_alone() {
    let folder = Folder::with("notes.txt", "Buy more tallow. ".repeat(99));
    let (_running, database) =
        (Server::start(&folder, "--db busy.db"), |name| rusqlite::Connection::open(folder.path(name)).unwrap());
    database("other.db").execute_batch("CREATE TABLE recipes (name)").unwrap();
    database("newer.db").execute_batch("PRAGMA application_id = 1415670885; PRAGMA user_version = 999").unwrap();
    for (name, words) in [
        ("notes.txt", "not a database of Talefold's"),
        ("other.db", "not a database of Talefold's"),
        ("newer.db", "newer version of Talefold"),
        ("busy.db", "another `talefold serve`"),
    ] {
        let before = folder.read(name);
        folder.run(&format!("serve --port 0 --db {name}"), "").assert_fails(2, &[name, words]);
        assert_eq!(folder.read(name), before);
    }
}

#[test]
fn a_choice_that_cannot_be_written_is_refused_and_a_damaged_table_harms_no_other() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--seed 1 --db tables.db");
    let (table, damaged) = (server.table_for(2), server.table_for(2));
    let database = rusqlite::Connection::open(folder.path("tables.db")).unwrap();
    database.execute("UPDATE tables SET state = '{}' WHERE id = ?", [&damaged.id]).unwrap();
    server.get(&format!("/api/tables/{}", damaged.id)).assert_refused(500, "broken", "damaged");

    database.execute_batch("CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT raise(FAIL, 'full'); END").unwrap();
    let (before, first) = (server.look(&table, Some(0)), json!({ "version": 1, "choose": 0 }));
    server.choose(&table, 0, first.clone()).assert_refused(503, "unavailable", "nothing was done");
    assert_eq!((server.look(&table, Some(0)), server.get("/health").status), (before, 503));
    database.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(server.choose(&table, 0, first).expect(200)["version"], 2);
    assert_eq!(server.get("/health").status, 200);
}

/// It was left by a server that was killed, so some of its choices are newer than its states.
#[test]
fn a_database_of_version_1_opens_whole() {
    let samples = repository().join("tests/saves");
    let folder = Folder::with("tables.db", fs::read(samples.join("tables-version-1.db")).unwrap());
    let sample: Json = serde_json::from_slice(&fs::read(samples.join("tables-version-1.json")).unwrap()).unwrap();
    let server = Server::start(&folder, "--db tables.db --open-table");
    let table = Table {
        id: sample["id"].as_str().unwrap().into(),
        tokens: serde_json::from_value(sample["tokens"].clone()).unwrap(),
    };
    let seen = server.look(&table, Some(0));
    for (path, value) in sample["seen"].as_object().unwrap() {
        assert_eq!(seen.pointer(path), Some(value), "{path}");
    }
    assert_eq!((&seen["rematch"], &seen["pastGames"]), (&json!([]), &json!(0)));
    assert!(server.follow_advice(&table));
    assert_eq!(server.get("/games/1").expect(200)["board"]["version"], sample["openVersion"]);
}
