//! What a table's host can do for the other seats.

use std::fs;

use serde_json::{Value as Json, json};

use super::{ASKS_EVERYONE, Api, Reply, Server, Table, eventually};
use crate::support::{Folder, repository};

impl Api {
    fn replace_token(&self, table: &Table, by: usize, seat: usize) -> Reply {
        self.send(&table.tokens[by], &format!("POST /api/tables/{}/seats/{seat}/token", table.id), Json::Null)
    }

    fn give_to_bot(&self, table: &Table, by: usize, seat: usize) -> Reply {
        self.send(&table.tokens[by], &format!("PATCH /api/tables/{}/seats/{seat}", table.id), json!({ "bot": true }))
    }
}

#[test]
fn a_new_link_ends_the_old_one_at_once_and_for_good() {
    let folder = Folder::with("cards.lisp", ASKS_EVERYONE);
    let server = Server::start(&folder, ". --db tables.db");
    let mut table = server.make(json!({ "seats": [{}, {}], "host": 0 }));
    let (old, mut socket) = (table.tokens[1].clone(), server.socket(&table, json!({ "token": table.tokens[1] })));
    assert_eq!(socket.next()["seat"], 1);
    server.replace_token(&table, 1, 0).assert_refused(403, "forbidden", "Only the host");
    server.replace_token(&table, 0, 2).assert_refused(404, "not-found", "0 to 1");
    table.tokens[1] = server.replace_token(&table, 0, 1).expect(200)["token"].as_str().unwrap().into();
    assert_eq!(socket.reply()["code"], "forbidden");
    drop(server);
    let server = Server::start(&folder, ". --db tables.db");
    server.send(&old, &format!("GET /api/tables/{}", table.id), Json::Null).assert_refused(
        403,
        "forbidden",
        "new link",
    );
    assert_eq!(server.look(&table, Some(1))["seat"], 1);
}

#[test]
fn a_table_has_no_host_unless_its_maker_names_one() {
    let server = Server::start(&Folder::new(), "");
    let table = server.table_for(2);
    server.replace_token(&table, 0, 1).assert_refused(403, "forbidden", "Only the host");
    server.give_to_bot(&table, 0, 1).assert_refused(403, "forbidden", "changes no other");
    server.send("", "POST /api/tables", json!({ "seats": [{}], "host": 1 })).assert_refused(
        400,
        "bad-request",
        "0 to 0",
    );
}

#[test]
fn only_a_player_who_is_here_can_give_their_seat_to_a_bot() {
    let folder = Folder::with("cards.lisp", ASKS_EVERYONE);
    let server = Server::start(&folder, ".");
    let table = server.make(json!({ "seats": [{}, {}, {}], "host": 0 }));
    let [mut leaving, mut staying] = [1, 2].map(|seat| server.socket(&table, json!({ "token": table.tokens[seat] })));
    assert_eq!((&leaving.next()["seat"], &staying.next()["seat"]), (&json!(1), &json!(2)));
    server.give_to_bot(&table, 0, 1).assert_refused(403, "forbidden", "player is here");
    server.give_to_bot(&table, 2, 2).expect(200);
    drop(leaving);
    eventually(|| server.look(&table, None)["seats"][1]["here"] == false);
    server.give_to_bot(&table, 0, 1).expect(200);
}

/// Its last step took back a move, and the sample's JSON has the hand after that.
#[test]
fn a_database_of_version_4_keeps_its_host_and_a_move_that_was_taken_back() {
    let read = |ending: &str| fs::read(repository().join(format!("tests/saves/tables-version-4.{ending}"))).unwrap();
    let (folder, sample) =
        (Folder::with("tables.db", read("db")), serde_json::from_slice::<Json>(&read("json")).unwrap());
    let tokens = serde_json::from_value(sample["tokens"].clone()).unwrap();
    let (table, server) =
        (Table { id: sample["id"].as_str().unwrap().into(), tokens }, Server::start(&folder, "--db tables.db"));
    assert_eq!(server.look(&table, Some(0))["board"]["cards"]["player-0-hand"], sample["hand"]);
    server.replace_token(&table, 0, 1).expect(200);
}
