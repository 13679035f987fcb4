//! What lasts through undo, restarts, loads and updates: scenery, awards, kept variables and named checkpoints.

use serde_json::{Value as Json, json};
use talefold_analysis::walkthrough::{Recording, Script, Walkthrough};
use talefold_core::Rng;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Functions, Game, Input, MemoryFiles, Playthrough, Setup, Value};

use crate::laws::{assert_laws, assert_laws_from};
use crate::properties::assert_playable;
use crate::support::{Folder, choose, options, played, repository, texts};

const MEDIA: [&str; 7] =
    ["mira.png", "mira-sad.png", "mira-sketch.png", "cafe.png", "street.png", "door.wav", "rain.mp3"];

fn sample(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/saves").join(name)).unwrap()
}

fn with_settings(text: &str, settings: &str) -> Game {
    let files = [("a.story", text), ("talefold.toml", &format!("id = 'tale'\nstart = 'a.story'\n{settings}"))];
    Game::load(&MemoryFiles::from_iter(files.into_iter().chain(MEDIA.map(|name| (name, "x")))), "").unwrap()
}

fn cafe() -> Game {
    with_settings(&sample("staged.story"), "")
}

fn edited(changes: &[(&str, &str)], settings: &str) -> Game {
    let text = changes.iter().fold(sample("staged.story"), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    with_settings(&text, settings)
}

fn restored(game: &Game, save: &str) -> Playthrough {
    Playthrough::restore(game, Setup::seeded(1), save).unwrap()
}

/// As a host loads a save over the game in play.
fn loaded_over(play: &Playthrough, save: &str) -> Playthrough {
    let mut loaded = restored(play.game(), save);
    loaded.inherit(&play.save());
    loaded
}

fn awards(play: &Playthrough) -> Vec<&str> {
    play.frame().awards.into_iter().map(|award| award.name.as_str()).collect()
}

fn var(play: &Playthrough, name: &str) -> Json {
    play.frame().vars.get(name).unwrap().to_json()
}

fn scenery(play: &Playthrough) -> [Option<&str>; 3] {
    let frame = play.frame();
    [frame.background, frame.portrait, frame.music]
}

fn announces_an_award(play: &Playthrough) -> bool {
    play.frame().events.iter().any(|event| matches!(event, Event::Award(_)))
}

#[test]
fn the_laws_hold() {
    assert_eq!(Vec::from_iter(assert_laws(&cafe(), 12, 40)), ["Street"]);
    // In a later run, and in a loaded game that has been given what another won.
    let mut later = loaded_over(&played(&cafe(), &["Go out", "North"]), &played(&cafe(), &["Go out", "South"]).save());
    later.step(&Input::Restart).unwrap();
    for (seed, start) in (0..12).zip([later, sample_play()].iter().cycle()) {
        assert_laws_from(start, &Setup::seeded(1), &mut Rng::seeded(seed), 20);
    }
}

#[test]
fn the_scenery_is_that_of_the_moment_after_undo_and_after_a_restore() {
    let mut play = played(&cafe(), &["Wait", "Go out"]);
    let inside = [Some("cafe.png"), Some("mira-sad.png"), Some("rain.mp3")];
    assert_eq!(scenery(&play), [Some("street.png"), None, None]);
    play = restored(play.game(), &play.save());
    assert_eq!(scenery(&play), [Some("street.png"), None, None]);
    play.step(&Input::Undo(1)).unwrap();
    assert_eq!(scenery(&play), inside);
    assert_eq!(scenery(&restored(play.game(), &play.save_without_history())), inside);
}

#[test]
fn an_update_brings_the_scenery_up_to_date() {
    let play = restored(
        &edited(&[("~ background cafe.png", "~ background street.png")], ""),
        &played(&cafe(), &["Wait"]).save(),
    );
    assert_eq!((play.turn(), play.frame().background), (1, Some("street.png")));
}

#[test]
fn only_the_moods_that_are_named_are_shipped() {
    assert!(cafe().media().any(|path| path == "mira-sad.png") && cafe().media().all(|path| path != "mira-sketch.png"));
    assert!(
        edited(&[("{@mood sad}", "{@mood {if(gold > 1, 'sad', 'glad')}}")], "")
            .media()
            .any(|path| path == "mira-sketch.png")
    );
}

#[test]
fn an_award_is_announced_once_and_only_undo_takes_it_back() {
    let mut play = played(&cafe(), &["Pay"]);
    assert!(announces_an_award(&play));
    choose(&mut play, "Pay");
    assert!(!announces_an_award(&play));
    play.step(&Input::Undo(1)).unwrap();
    assert_eq!(awards(&play), ["Generous"]);
    play.step(&Input::Undo(1)).unwrap();
    assert!(awards(&play).is_empty());
    choose(&mut play, "Pay");
    assert!(announces_an_award(&play));
    play.step(&Input::Restart).unwrap();
    choose(&mut play, "Pay");
    play.step(&Input::Undo(1)).unwrap();
    assert_eq!(awards(&play), ["Generous"]);
}

#[test]
fn two_routes_count_though_the_second_is_played_from_an_older_save() {
    let mut play = played(&cafe(), &["Go out"]);
    let fork = play.save();
    choose(&mut play, "North");
    play = loaded_over(&play, &fork);
    assert_eq!((awards(&play), var(&play, "ends")), (vec!["Cold"], json!(["north"])));
    play.step(&Input::Undo(1)).unwrap();
    play = restored(play.game(), &play.save());
    assert_eq!((awards(&play), var(&play, "ends")), (vec!["Cold"], json!(["north"])), "undo must not take them");
    ["Go out", "South"].into_iter().for_each(|words| choose(&mut play, words));
    play.step(&Input::Restart).unwrap();
    assert!(options(&play).contains(&"Ask her name".to_owned()));
}

#[test]
fn a_save_from_another_device_adds_to_what_this_one_has() {
    let (mut here, there) = (played(&cafe(), &["Pay", "Go out", "North"]), played(&cafe(), &["Go out", "South"]));
    here.step(&Input::Restart).unwrap();
    let play = loaded_over(&here, &there.save());
    assert_eq!(awards(&play), ["Generous", "Cold"]);
    assert_eq!(
        (var(&play, "ends"), var(&play, "runs"), var(&play, "gold")),
        (json!(["south", "north"]), json!(1), json!(3))
    );
    let mut new = played(&cafe(), &[]);
    new.inherit("not a save");
    assert_eq!(new.save(), played(&cafe(), &[]).save());
}

#[test]
fn a_kept_value_that_would_strand_a_loaded_game_waits_for_the_restart() {
    let game = with_settings(
        "~ keep seen = false\n|A|\n> [not seen] In !B!\n> [seen] Again !END!\n|B|\n> [not seen] On\n  ~ seen = true\n  !END!\n",
        "",
    );
    let mut play = loaded_over(&played(&game, &["In", "On"]), &played(&game, &["In"]).save());
    assert_eq!(options(&play), ["On"]);
    play = restored(&game, &play.save());
    play.step(&Input::Restart).unwrap();
    assert_eq!(options(&play), ["Again"]);
}

#[test]
fn kept_values_and_awards_outlive_an_update_that_starts_the_game_again() {
    let mut play = played(&cafe(), &["Go out", "North"]);
    play.step(&Input::Restart).unwrap();
    choose(&mut play, "Wait");
    let rewritten = "~ keep finished = list()\n|Elsewhere|\n> Look\n  ~ award 'Frozen' 'Go far north'\n  !END!\n";
    let new = with_settings(rewritten, "[was]\nfinished = 'ends'\nFrozen = 'Cold'");
    let play = Playthrough::carry_over(&new, Setup::seeded(1), &play.save()).unwrap();
    assert_eq!((play.turn(), awards(&play), var(&play, "finished")), (0, vec!["Frozen"], json!(["north"])));
    assert_eq!(play.frame().awards[0].description, "Go far north");
}

#[test]
fn an_award_outlives_its_removal_and_an_update_that_sends_the_player_back() {
    let play = played(&cafe(), &["Pay", "Go out", "North"]);
    let cut = [
        ("~ award \"Generous\" \"Pay for two\"", "~ sound door.wav"),
        ("!Street!", "!END!"),
        ("|Street|", "|Lane|"),
        ("North", "Up"),
        ("South", "Down"),
        ("Wet.", "Dry at last."),
    ];
    let mut play = restored(&edited(&cut, ""), &play.save());
    play.step(&Input::Undo(usize::from(play.turn() > 1))).unwrap();
    assert!(awards(&play).contains(&"Generous"));
}

#[test]
fn a_checkpoint_can_be_gone_back_to_however_long_ago_and_with_no_undo() {
    let game = edited(&[], "undo = false");
    let mut play = played(&game, &["Pay"]);
    (0..450).for_each(|_| choose(&mut play, "Wait"));
    ["Go out", "North"].into_iter().for_each(|words| choose(&mut play, words));
    let updated = edited(&[("> Wait\n", "> Sing\n  ~ gold += 9\n> Wait\n")], "undo = false");
    for mut play in [
        restored(&game, &play.save()),
        restored(&game, &play.save_without_history()),
        restored(&updated, &play.save()),
        play,
    ] {
        assert_eq!(play.frame().checkpoints, ["Morning", "Outside"]);
        assert!(play.step(&Input::Undo(1)).is_err() && play.step(&Input::Checkpoint("Evening".into())).is_err());
        play.step(&Input::Checkpoint("morning".into())).unwrap();
        assert_eq!((play.turn(), var(&play, "gold"), var(&play, "runs")), (0, json!(3), json!(1)));
        assert_eq!((play.frame().checkpoints, awards(&play)), (vec!["Morning"], vec!["Generous", "Cold"]));
        assert_eq!(play.frame().background, Some("cafe.png"));
    }
}

const CHAPTERS: &str = "~ keep n = 0\n|A|\n~ checkpoint 'One'\n> Win\n  ~ n += 1\n  !B!\n> Wait !B!\n\
                        |B|\n> On !C!\n|C|\n~ checkpoint 'Two'\n> More !B!\n> Stop !END!";

#[test]
fn a_kept_value_outlives_a_checkpoint_in_the_opening_and_then_a_load() {
    let game = with_settings(CHAPTERS, "");
    let (older, mut play) = (played(&game, &["Wait"]), played(&game, &["Win"]));
    play.step(&Input::Checkpoint("One".into())).unwrap();
    assert_eq!(var(&loaded_over(&play, &older.save()), "n"), 1);
    assert_eq!(var(&loaded_over(&older, &play.save()), "n"), 1);
}

#[test]
fn no_undo_after_a_checkpoint_takes_back_a_loaded_value() {
    let game = with_settings(CHAPTERS, "");
    let mut play = loaded_over(&played(&game, &["Win"]), &played(&game, &["Wait"]).save());
    for input in [Input::Choose(0), Input::Choose(0), Input::Checkpoint("Two".into()), Input::Undo(2)] {
        play.step(&input).unwrap();
    }
    assert_eq!((play.turn(), var(&play, "n")), (0, 1.into()));
}

#[test]
fn the_status_page_changes_nothing_and_shows_in_another_kind() {
    let story = "~ var gold = 3\n~ status Stats\n<A>\n~ play d.json\n!END!\n<Stats>\n{~cycle: One|Two} {gold}, {roll(1000)}, {visits('A')}.\n";
    let files = [
        ("main.story", story),
        ("d.json", r#"{"cards": [{"html": "{roll(1000)}", "next": {"reward": {"gold": 1}}}]}"#),
    ];
    let game = Game::load(&MemoryFiles::from_iter(files), "").unwrap();
    let mut play = played(&game, &[]);
    play.step(&Input::Swipe(talefold_engine::Side::Left)).unwrap();
    let (before, page) = (play.save(), play.frame().status.unwrap());
    assert!(texts(&page)[0].starts_with("One 4, ") && texts(&page)[0].ends_with(", 1."), "{page:?}");
    assert_eq!((play.frame().status.unwrap(), play.save()), (page, before));
}

#[test]
fn a_host_can_still_lend_functions_with_the_new_words_for_names() {
    let story = "~ Sound and Fury ~\n~ Status report ~\n<A>\n~ sound('x'); award(1); sound level = 2; keep calm = 3\n{bar(sound level, keep calm)}\n!END!";
    let lent = Functions::new()
        .lend("sound", |_: String| true)
        .lend("award", |_: f64| true)
        .lend("bar", |one: f64, other: f64| one * other);
    let game = Game::load_with(&MemoryFiles::from_iter([("main.story", story)]), "", &lent).unwrap();
    assert_eq!(texts(&played(&game, &[]).frame().events), ["6"]);
}

#[test]
fn a_recording_keeps_the_runs_that_the_game_remembers() {
    let mut play = played(&cafe(), &[]);
    let start = Walkthrough { seed: 1, ..Walkthrough::default() };
    let mut recording = Recording::begin(&play, "", &start);
    let [pay, out, north, undo] = [Input::Choose(0), Input::Choose(2), Input::Choose(0), Input::Undo(1)];
    let back = Input::Checkpoint("Outside".into());
    for input in [&pay, &undo, &out, &north, &back, &undo, &Input::Restart, &pay, &undo] {
        recording.step(&mut play, input).unwrap();
    }
    assert_eq!(
        Vec::from_iter(recording.inputs()),
        ["> Go out", "> North", ">! checkpoint Outside", ">! undo 1", ">! restart"]
    );
    let text = recording.to_string();
    let replay = Script::read(&text).unwrap().replay(play.game()).unwrap();
    assert!(replay.differences.is_empty() && replay.error.is_none());
    assert_eq!(replay.play.frame(), play.frame());
}

fn sample_play() -> Playthrough {
    let mut play = played(&cafe(), &["Pay"]);
    (0..201).for_each(|_| choose(&mut play, "Wait"));
    loaded_over(&played(&cafe(), &["Go out", "North"]), &play.save_without_history())
}

#[test]
fn the_first_save_with_staging_still_loads_and_no_damage_to_it_panics() {
    let save = sample("staged-version-2.json");
    let mut play = Playthrough::carry_over(&cafe(), Setup::seeded(1), &save).unwrap();
    assert_eq!(play.frame(), sample_play().frame());
    play.step(&Input::Checkpoint("Morning".into())).unwrap();
    assert_eq!(play.frame().vars.get("ends"), Some(&Value::list(["north"])));
    let whole: Json = serde_json::from_str(&save).unwrap();
    let places = [
        "/awards",
        "/awards/0",
        "/awards/0/name",
        "/awards/0/turn",
        "/brought",
        "/brought/turn",
        "/brought/vars",
        "/brought/vars/ends",
        "/checkpoints",
        "/checkpoints/0",
        "/checkpoints/0/turn",
        "/checkpoints/0/state",
        "/checkpoints/0/events",
        "/now/background",
    ];
    for (place, junk) in places
        .iter()
        .flat_map(|place| [json!(null), json!(1e18), json!("x"), json!([7]), json!({})].map(|junk| (place, junk)))
    {
        let mut damaged = whole.clone();
        *damaged.pointer_mut(place).unwrap() = junk;
        played(&cafe(), &["Wait"]).inherit(&damaged.to_string());
        if let Ok(mut play) = Playthrough::restore(&cafe(), Setup::seeded(1), &damaged.to_string()) {
            assert_playable(play.clone());
            play.step(&Input::Checkpoint("Morning".into())).ok();
            assert_playable(play);
        }
    }
}

#[test]
fn the_terminal_saves_under_a_name_and_loads_without_losing_an_award() {
    let folder = Folder::with("main.story", sample("staged.story"));
    MEDIA.iter().for_each(|name| folder.write(name, "x"));
    folder.run("play . -t --save s.json", "go out\n:save At the fork!\nnorth\n");
    let out = folder.run("play . -t --save s.json", ":load\n:load at the fork\n:awards\n:last\n").out;
    assert!(out.contains("at-the-fork (just now): Wet.") && out.contains("Awards won: 1 of 2."), "{out}");
    assert!(!out.contains("[Sound") && !out.contains("You have won"), "nothing is announced again: {out}");
    assert!(out.trim_end().ends_with("The End: Street"), "{out}");
}
