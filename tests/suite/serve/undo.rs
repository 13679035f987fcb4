//! Taking back a move at a hosted table.

use serde_json::json;

use super::{ASKS_EVERYONE, Api, Reply, Server, Table};
use crate::support::Folder;

const PLAIN: &str = r#"(hero-set "Set" "") (make-hero "Hire" "" 1 30 "" id)
(make-hero "Coin" "" 0 0 "" (. (as-starter 12) (add-recruit 1)))
(make-scheme "Calm" 0 "" (set-count "strikes" (fn [n] 0)))"#;

impl Api {
    fn undo(&self, table: &Table, seat: usize) -> Reply {
        self.choose(table, seat, json!({ "version": self.look(table, None)["version"], "undo": true }))
    }

    fn choose_kind(&self, table: &Table, seat: usize, kind: &str) {
        let seen = self.look(table, Some(seat));
        let index = seen["options"].as_array().unwrap().iter().position(|option| option["kind"] == kind);
        self.choose(table, seat, json!({ "version": seen["version"], "choose": index.unwrap() })).expect(200);
    }
}

#[test]
fn moves_that_showed_nothing_are_taken_back_once_each_and_stay_so_after_a_crash() {
    let folder = Folder::with("cards.lisp", PLAIN);
    let server = Server::start(&folder, ". --db tables.db");
    let table = server.table_for(2);
    server.undo(&table, 0).assert_refused(409, "not-on-offer", "no move to take back");
    let boards = [(); 3].map(|()| {
        server.choose_kind(&table, 0, "play");
        server.look(&table, Some(0))["board"].take()
    });
    assert_eq!([0, 1].map(|seat| server.look(&table, Some(seat))["canUndo"].take()), [true, false]);
    server.undo(&table, 1).assert_refused(409, "not-on-offer", "no move to take back");
    for _retry in 0..2 {
        assert_eq!(server.choose(&table, 0, json!({ "version": 4, "undo": true })).expect(200)["version"], 5);
    }
    assert_eq!(server.look(&table, Some(0))["board"], boards[1]);
    server.undo(&table, 0).expect(200);
    server.choose_kind(&table, 0, "play");
    drop(server);
    let server = Server::start(&folder, ". --db tables.db");
    let after = server.look(&table, Some(0));
    assert_eq!((&after["board"], &after["log"][4]["lines"][0]), (&boards[1], &json!("Player 1 takes back a move.")));
}

#[test]
fn a_move_stands_once_it_has_shown_a_card_even_to_a_player_alone() {
    let folder = Folder::with("cards.lisp", PLAIN);
    let server = Server::start(&folder, ".");
    for (players, kind) in [(1, "recruit"), (2, "recruit"), (2, "end")] {
        let table = server.table_for(players);
        server.choose_kind(&table, 0, "play");
        server.choose_kind(&table, 0, kind);
        server.undo(&table, 0).assert_refused(409, "not-on-offer", "hidden card");
    }
}

#[test]
fn a_move_stands_once_someone_else_has_moved() {
    let folder = Folder::with("cards.lisp", ASKS_EVERYONE);
    let server = Server::start(&folder, ".");
    let table = server.table_for(2);
    server.choose_kind(&table, 0, "play");
    server.choose_kind(&table, 1, "yes");
    server.undo(&table, 0).assert_refused(409, "not-on-offer", "someone else has moved");
    server.undo(&table, 1).expect(200);
    assert_eq!(server.look(&table, None)["waiting"], json!([0, 1]));
    server.undo(&table, 1).assert_refused(409, "not-on-offer", "no move to take back");
}
