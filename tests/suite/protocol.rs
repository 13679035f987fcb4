//! What the cases cannot show of `play --json`: timing, raw bytes and long games.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::laws::assert_laws;
use crate::support::{Folder, story};

const COUNTER: &str = "|Count|\nYou roll {roll(1000000)}.\n> More\n~ n += 1\n!Count!\n";

#[test]
fn each_frame_is_saved_and_flushed_before_the_next_input_is_read() {
    let folder = Folder::with("a.story", COUNTER);
    let mut child = folder.command("play a.story --json --save s.json").spawn().unwrap();
    let (mut input, mut frames) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    assert!(frames.next().unwrap().unwrap().contains(r#""n":0"#));
    writeln!(input, r#"{{"choose":0}}"#).unwrap();
    let seen = frames.next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.run("play a.story --json --save s.json", "").out.trim_end(), seen);
}

#[test]
fn every_line_gets_one_frame_whatever_is_in_it() {
    let lines: [&[u8]; 6] =
        [b"\xEF\xBB\xBF{\"choose\":0}\r\n", b"\n", b"\xFF\xFE\0\n", &[b'['; 3 << 20], b"\n", b"{\"choose\":0}"];
    let frames = Folder::with("a.story", COUNTER).run("play a.story --json", lines.concat()).frames();
    let seen: Vec<_> =
        frames.iter().map(|frame| (frame["vars"]["n"].as_u64().unwrap(), frame.get("error").is_some())).collect();
    assert_eq!(seen, [(0, false), (1, false), (1, true), (1, true), (1, true), (2, false)]);
}

#[test]
fn undo_reaches_back_two_hundred_inputs_even_from_a_save() {
    let folder = Folder::with("a.story", COUNTER);
    let frames = folder.run("play a.story --json --save s.json", "{\"choose\":0}\n".repeat(230)).frames();
    let undone = folder.run("play a.story --json --save s.json", "{\"undo\":1000}\n{\"choose\":0}\n").frames();
    assert_eq!(undone[1]["vars"], json!({ "n": 30 }));
    assert_eq!(undone[1..], frames[30..32]);
}

#[test]
fn the_laws_hold_past_the_oldest_input_kept() {
    assert_laws(&story(COUNTER), 1, 205);
}

#[test]
fn a_restart_rolls_afresh_unless_there_is_a_seed() {
    let folder = Folder::with("a.story", "<A>\n{roll(4000000000)} {roll(4000000000)}\n!END!\n");
    let seeded = folder.run("play a.story --json --seed 5", "{\"restart\":true}\n").frames();
    let unseeded = folder.run("play a.story --json", "{\"restart\":true}\n").frames();
    assert_eq!(seeded[0], seeded[1]);
    assert_ne!(unseeded[0], unseeded[1]);
}

#[test]
fn an_endless_loop_of_text_gives_a_short_frame() {
    let frames = Folder::with("a.story", "<A>\nAgain.\n!A!\n").run("play a.story --json", "").frames();
    assert_eq!((&frames[0]["prompt"]["type"], frames[0]["events"].as_array().unwrap().len()), (&json!("fault"), 100));
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    let folder = Folder::with("a.story", COUNTER);
    let mut child = folder.command("play a.story --json").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"{\"choose\":0}\n").ok();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
