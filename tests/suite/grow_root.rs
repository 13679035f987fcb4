//! `talefold grow`, and the folder that it shares with Grow.

use serde_json::Value as Json;

use crate::support::{Folder, entries_of, files_under, saying, shown, story_file, zip_of};

const GROW: &str = "grow --json --grow-root root";

fn text(folder: &Folder, path: &str) -> String {
    String::from_utf8(folder.read(path)).unwrap()
}

fn place(frame: &Json) -> (&str, i64) {
    (frame["at"].as_str().unwrap(), frame["vars"]["score"].as_i64().unwrap())
}

fn two_scenes() -> Vec<u8> {
    zip_of(&[(
        "a/a_world.txt",
        &(story_file("[out] -> [+2`~ lit = true`gyard]\n") + "Name: yard\nDescription: A yard.\n```\n"),
    )])
}

#[test]
fn an_adventure_is_made_from_nothing_and_is_all_there_next_time() {
    let folder = Folder::new();
    folder.run(GROW, saying("../up|first|:extend|in||-3`|-3|gcellar||in|Damp.|:quit")).frames();
    let made = [
        "adventures/first.zip",
        "program_data/current_adventure.txt",
        "state/.first_save.json",
        "state/first_state.txt",
    ];
    assert_eq!(files_under(&folder.path("root")), made);
    assert_eq!(text(&folder, "root/state/first_state.txt"), "Current: cellar\nScore: -3\n");
    assert_eq!(text(&folder, "root/program_data/current_adventure.txt"), "first\n");
    let frames = folder.run(GROW, saying(":restart|in|:extend|unfinished")).frames();
    assert_eq!((place(&frames[0]), shown(&frames[0], "text", "text")), (("cellar", -3), "Damp.".into()));
    assert_eq!(place(&frames[2]), ("cellar", -3));
    assert_eq!(folder.run(GROW, "").frames()[0]["prompt"], serde_json::json!({ "type": "line" }));
}

#[test]
fn grows_state_file_says_where_to_resume_and_our_save_adds_the_variables() {
    let folder = Folder::with("root/adventures/a.zip", two_scenes());
    folder.write("root/program_data/current_adventure.txt", "a\r\n");
    folder.write("root/state/stray.txt", "mine");
    folder.run(GROW, saying("out")).frames();
    assert_eq!(folder.run(GROW, "").frames()[0]["vars"]["lit"], true);
    for (state, expected) in [
        ("Current: yard\r\nScore: -7\r\n", ("yard", -7)),
        ("Current: yard\n", ("hall", 0)),
        ("Current: yard\nScore: lots\n", ("hall", 0)),
        ("Current: moon\nScore: 5\n", ("hall", 0)),
    ] {
        folder.write("root/state/a_state.txt", state);
        assert_eq!(place(&folder.run(GROW, "").frames()[0]), expected, "{state}");
    }
    folder.write("root/state/.a_save.json", "damaged");
    folder.run(GROW, "").frames();
    assert_eq!(
        (text(&folder, "root/state/.a.2_save.json"), text(&folder, "root/state/stray.txt")),
        ("damaged".into(), "mine".into())
    );
}

#[test]
fn adventures_are_imported_under_a_free_name_and_each_keeps_its_place() {
    let folder = Folder::with("a.zip", two_scenes());
    folder.write("bad.zip", zip_of(&[("bad/bad_world.txt", &story_file("[a] -> [Oops]\n"))]));
    let import = ":import adventure|a.zip";
    let lines = format!(
        ":cancel|{import}|out|{import}||{import}|A_V2|Zed|:import adventure|bad.zip|:cancel|:new|a|:cancel|:change story|9|1"
    );
    let frames = folder.run(GROW, saying(&lines)).frames();
    let notices: String = frames.iter().map(|frame| shown(frame, "notice", "text") + "\n").collect();
    for words in
        ["blank for “a_v2”", "blank for “a_v3”", "bad_world.txt:5: `Oops`", "1. a\n2. a_v2\n3. Zed\n", "from 1 to 3"]
    {
        assert!(notices.contains(words), "no {words:?} in {notices}");
    }
    assert_eq!(notices.matches("of that name already. Try again").count(), 2);
    assert_eq!((place(&frames[7]), place(frames.last().unwrap())), (("hall", 0), ("yard", 2)));
    assert_eq!(files_under(&folder.path("root/adventures")), ["Zed.zip", "a.zip", "a_v2.zip"]);
    assert!(
        entries_of(folder.read("root/adventures/Zed.zip"))["Zed/Zed_world.txt"]
            .starts_with(b"Name: Zed\nStart: hall\n")
    );
    assert_eq!(folder.read("a.zip"), two_scenes());
}

#[test]
fn an_adventure_that_cannot_be_resumed_is_explained_and_a_name_is_asked_for() {
    let folder = Folder::with("root/adventures/a.zip", "cut");
    folder.write("root/program_data/current_adventure.txt", "a\n");
    let outcome = folder.run(GROW, saying(""));
    assert!(outcome.err.contains("a.zip") && outcome.frames()[0]["prompt"]["asking"] == "name", "{}", outcome.err);
    let made = files_under(&folder.path("root/adventures"));
    assert!(made[1].starts_with("story_") && made[1].len() == "story_123456.zip".len(), "{made:?}");
}

#[test]
#[cfg(unix)]
fn the_root_can_be_remembered_and_forgotten() {
    let folder = Folder::new();
    for (arguments, input) in [
        ("--set-root mine", ""),
        ("-t --grow-root other", "one\n"),
        ("-t", "two\n"),
        ("--reset-root", ""),
        ("-t", "three\n"),
    ] {
        assert_eq!(folder.run(&format!("grow {arguments}"), input).status, 0);
    }
    let mut zips = files_under(&folder.path(""));
    zips.retain(|path| path.ends_with(".zip"));
    assert_eq!(zips, ["home/grow/adventures/three.zip", "mine/adventures/two.zip", "other/adventures/one.zip"]);
    for arguments in
        ["--set-root a -t", "--reset-root --grow-root a", "--nonsense", "-t --grow-root mine/adventures/two.zip"]
    {
        assert_eq!(folder.run(&format!("grow {arguments}"), "").status, 2, "{arguments}");
    }
}
