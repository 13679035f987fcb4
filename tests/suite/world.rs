//! An adventure's world: the example's answers, its old saves, and where the world file goes.

use std::fs;

use serde_json::Value as Json;
use talefold_adventure::protocol::SceneView;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Game, Input, MemoryFiles, Playthrough, Prompt, Setup};

use crate::support::{Folder, end, entries_of, in_memory, repository, saying, shown, texts, zip_of};

const STORY: &str = "Name: a\nStart: Hall\nName: Hall\nDescription: A hall.\n```\n";

fn example() -> Game {
    Game::load(&in_memory(&repository().join("games/night-bloom")), "").unwrap()
}

fn with_world(world: &str) -> Game {
    Game::load(&MemoryFiles::from_iter([("a_world.txt", STORY), ("a.world", world)]), "").unwrap()
}

fn say(play: &mut Playthrough, line: &str) -> String {
    play.step(&Input::Say(line.into())).unwrap();
    texts(&play.frame().events).join(" ")
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

/// The file says how its commands were written and labelled.
#[test]
fn nine_in_ten_commands_that_a_player_might_try_get_a_fitting_answer() {
    let (game, listed) = (example(), read("tests/files/night-bloom-commands.txt"));
    let start = || Playthrough::start(&game, Setup::seeded(1)).unwrap();
    let (mut play, mut scene, mut fits) = (start(), String::new(), Vec::new());
    for line in listed.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (mark, rest) = line.split_at(1);
        if mark == "@" {
            play = start();
            rest.split('|').filter(|step| !step.is_empty()).for_each(|step| _ = say(&mut play, step));
            scene = play.frame().at.to_owned();
            continue;
        }
        let (command, labelled) = rest.trim().split_once(" => ").unwrap();
        let answer = say(&mut play, command);
        assert!(answer.starts_with(labelled), "in {scene}, `{command}` now gets “{answer}”: label it again");
        fits.push(mark == "+");
        if play.frame().at != scene || !matches!(play.frame().prompt, Prompt::Line(_)) {
            play.step(&Input::Undo(1)).unwrap();
        }
    }
    for list in [&fits[..200], &fits[200..]] {
        assert!(list.iter().filter(|fits| **fits).count() * 10 >= list.len() * 9);
    }
}

/// Each save is from the edition that kept what the player carried in variables, with the commands that then win.
#[test]
fn a_save_from_before_the_example_had_things_can_still_be_won_with_every_point() {
    let game = example();
    for line in read("tests/saves/night-bloom-before-its-world.jsonl").lines() {
        let sample: Json = serde_json::from_str(line).unwrap();
        let mut play = Playthrough::restore(&game, Setup::seeded(1), &sample["save"].to_string()).unwrap();
        assert_eq!(play.frame().at, sample["at"]);
        sample["rest"].as_array().unwrap().iter().for_each(|line| _ = say(&mut play, line.as_str().unwrap()));
        let frame = play.frame();
        assert_eq!((&frame.prompt, frame.vars.get("score")), (&end("The glasshouse is saved"), Some(&100.0.into())));
    }
}

#[test]
fn a_save_keeps_what_was_moved_and_takes_the_rest_from_the_edited_world() {
    let world = "Thing: box\nPlace: Hall\nIs: container, closed\nThing: coin\nPlace: box\nDescription: Worn thin.\n\
                 Thing: pen\nPlace: Hall\nThing: hat\nPlace: Hall\n";
    let mut play = Playthrough::start(&with_world(world), Setup::seeded(1)).unwrap();
    say(&mut play, "open box. take coin and hat. put hat in box");
    let sample = read("tests/saves/world-version-2.json");
    for save in [play.save(), sample] {
        let restored = |world: &str| Playthrough::restore(&with_world(world), Setup::seeded(1), &save).unwrap();
        let mut renamed = restored(&format!("Thing: cup\nPlace: player\n{}", world.replace("coin", "penny")));
        assert_eq!(say(&mut renamed, "i"), "You are carrying a cup and a penny.");
        let mut moved = restored(&world.replace("pen\nPlace: Hall", "pen\nPlace: box"));
        assert!(say(&mut moved, "look in box").ends_with("In the box you can see a pen and a hat."));
        let mut without_box = restored("Thing: coin\nPlace: Hall\nThing: hat\nPlace: Hall\n");
        assert!(without_box.frame().events.iter().any(|event| matches!(event, Event::Notice { .. })));
        assert_eq!(say(&mut without_box, "take hat"), "You take the hat.");
    }
}

#[test]
fn buttons_name_what_is_in_sight_and_nothing_that_is_hidden() {
    let world = "Thing: box\nPlace: Hall\nIs: container, closed\nThing: coin\nPlace: box\nThing: dust\nPlace: Hall\nIs: minor\n";
    let mut play = Playthrough::start(&with_world(world), Setup::seeded(1)).unwrap();
    let here = |play: &Playthrough| {
        let buttons = play.view::<SceneView>().unwrap().buttons;
        buttons.map(|buttons| Vec::from_iter(buttons.here.into_iter().map(|button| button.label)).join(" "))
    };
    assert_eq!(here(&play).as_deref(), Some("Box"));
    say(&mut play, "open box");
    assert_eq!(here(&play).as_deref(), Some("Box Coin"));
    assert_eq!(
        here(&Playthrough::start(&with_world(&format!("Buttons: off\n{world}")), Setup::seeded(1)).unwrap()),
        None
    );
}

#[test]
fn a_world_goes_into_the_zip_beside_an_unchanged_story_file_and_outlives_a_rename() {
    let folder = Folder::with("a.zip", zip_of(&[("a/a_world.txt", STORY)]));
    folder.run("play a.zip --json", saying(":thing|lamp|Dented.||Hall|")).frames();
    let entries = entries_of(folder.read("a.zip"));
    assert_eq!(entries["a/a_world.txt"], STORY.as_bytes());
    assert!(String::from_utf8_lossy(&entries["a/a.world"]).contains("Thing: lamp"));
    fs::rename(folder.path("a.zip"), folder.path("b.zip")).unwrap();
    folder.run("play b.zip --json", saying(":same|take, nab")).frames();
    let frames = folder.run("play b.zip --json", saying("nab lamp")).frames();
    assert_eq!(shown(&frames[1], "text", "text"), "You take the lamp.");
}

#[test]
fn an_export_leaves_out_the_notes_of_a_world() {
    let folder = Folder::with("a_world.txt", STORY);
    folder.write("a.world", "# The butler did it.\nThing: candlestick\nPlace: Hall\n");
    assert_eq!(folder.run("export a_world.txt --to html -o a.html", "").status, 0);
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    assert!(page.contains("candlestick") && !page.contains("butler"));
}
