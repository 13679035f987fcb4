//! Scenery, awards, kept variables, checkpoints and the status page, through every way of leaving a turn.

use std::fs;

use serde_json::{Value as Json, json};
use talefold_core::{Chance, Rng};
use talefold_engine::Input;
use talefold_engine::tools::prelude::*;
use talefold_export::godot::media_in;

use super::assert_no_damage_is_an_error;
use super::harness::{Journey, Project, Texts, assert_alike, load, story};
use crate::edits::edited;
use crate::godot::{STAGING_MEDIA, random_answer};
use crate::save_law::model::pick;
use crate::support::{count_in_godot, options, repository};

fn with_media(text: &str) -> Texts {
    let mut texts = story(text);
    texts.extend(STAGING_MEDIA.map(|path| (path.to_owned(), "x".to_owned())));
    texts
}

fn read(name: &str) -> String {
    fs::read_to_string(repository().join("tests/godot").join(name)).unwrap()
}

fn can_export(texts: &Texts) -> bool {
    let json = load(texts).and_then(|game| game.portable().ok());
    json.is_some_and(|json| media_in(&json).iter().all(|path| texts.contains_key(*path)))
}

/// After an edit, the engine keeps a turn's old events if its new text shows values that the player may never have had. A
/// save in Godot has no text to tell that by.
fn without_values(text: &str) -> String {
    let plain = |line: &str| match line.trim_start() {
        words if words.contains('{') && !words.starts_with(['~', '>']) => line.replace(words, "Mira: Hush.") + "\n",
        _ => format!("{line}\n"),
    };
    text.lines().map(plain).collect()
}

/// Each of `moves` is an option's words, `undo`, `restart`, or `@` and a checkpoint.
fn follow(journey: &mut Journey, moves: &str) {
    for each in moves.split(' ') {
        match each {
            "undo" => journey.give(&Input::Undo(1)),
            "restart" => journey.give(&Input::Restart),
            _ if each.starts_with('@') => journey.give(&Input::Checkpoint(each[1..].into())),
            _ => journey.choose(options(&journey.play).iter().position(|label| label == each).expect(each)),
        }
        journey.compare_staging();
    }
}

fn move_at_random(journey: &mut Journey, dice: &mut Rng) {
    let checkpoints = Vec::from_iter(journey.play.frame().checkpoints.into_iter().map(String::from));
    match dice.below(14) {
        0..=2 if journey.play.can_undo() => journey.give(&Input::Undo(1)),
        3 if !checkpoints.is_empty() => journey.give(&Input::Checkpoint(pick(&checkpoints, dice).clone())),
        4 => journey.give(&Input::Restart),
        5 if !journey.has_faulted() => journey.save_in_slot(),
        6 => journey.load_slot(),
        _ => journey.give(&random_answer(&journey.play, dice).unwrap_or(Input::Restart)),
    }
    journey.compare_staging();
}

#[test]
fn random_play_undo_restarts_checkpoints_loads_and_edits_come_to_what_they_do_in_the_engine() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for seed in 0..count_in_godot(12) {
        let (text, is_edited) = (read("staging.story"), seed % 3 > 0);
        let mut texts = with_media(&if is_edited { without_values(&text) } else { text });
        let dice = &mut Rng::seeded(seed.into());
        let mut journey = Journey::start(&mut project, &texts);
        journey.save_in_slot();
        for _ in 0..2 {
            (0..10 + dice.below(20)).for_each(|_| move_at_random(&mut journey, dice));
            for _ in 0..if is_edited { dice.below(12) } else { 0 } {
                let next = edited(&texts, &["main.story".into()], dice);
                texts = if can_export(&next) { next } else { texts };
            }
            if journey.has_faulted() {
                break;
            }
            journey.update(&mut project, &texts);
            journey.compare_staging();
        }
        (0..10).for_each(|_| move_at_random(&mut journey, dice));
        journeys.extend(journey.is_comparable().then_some(journey));
    }
    assert!(journeys.len() > count_in_godot(12) as usize / 2);
    assert_alike(project, &journeys);
}

const CAVE: &str = "~ keep deaths = 0\n~ var gold = 0\n|Mouth|\n> Enter\n  ~ background cafe.png\n  ~ checkpoint \"Été\"\n  \
                    ~ award \"Ёж\" \"Go in\"\n  !Hall!\n|Hall|\n> [deaths < 2] On\n  !Pit!\n\
                    |Pit|\nIt is dark.\n> Wait\n  ~ gold += 1\n  !Pit!\n> Fall\n  ~ deaths += 1\n  ~ award \"Down\" \"Fall\"\n  !Pit!\n";

#[test]
fn awards_kept_values_and_checkpoints_outlive_edits_as_in_the_engine() {
    let long = format!("Enter On Fall{}", " Wait".repeat(201));
    type Case<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str, &'a str, u64);
    let cases: [Case; 7] = [
        ("Enter On", &[("Ёж", "Yozh"), ("Go in", "Go on in")], "[was]\n\"ЁЖ\" = \"Yozh\"", "undo undo Enter", 2),
        ("Enter On", &[("Été", "Summer"), ("cafe", "cellar"), ("Ёж", "Yozh")], "", "@summer undo", 2),
        (
            "Enter On Fall",
            &[("|Pit|", "<Pit>"), ("> Wait", "!END!\n|Shaft|\n> Dig"), ("> Fall", "> Slip")],
            "",
            "undo",
            1,
        ),
        ("Enter On Fall", &[(CAVE, "~ keep deaths = 0\n|Sky|\n> Soar\n  !Sky!\n")], "", "Soar", 0),
        // The checkpoint has no way on with two deaths, so they wait.
        ("Enter On Fall Fall @Été", &[("dark", "dim")], "", "On undo undo restart", 1),
        (&long, &[("dark", "dim")], "undo = false", "@Été On", 204),
        (&long, &[("|Pit|", "<Pit>"), ("> Wait", "!END!\n|Shaft|\n> Dig"), ("> Fall", "> Slip")], "", "On", 1),
    ];
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for (before, changes, settings, after, turn) in cases {
        let mut journey = Journey::start(&mut project, &with_media(CAVE));
        follow(&mut journey, before);
        let mut texts = with_media(&changes.iter().fold(CAVE.to_owned(), |all, (old, new)| all.replace(old, new)));
        *texts.get_mut("talefold.toml").unwrap() += &format!("\n{settings}");
        journey.update(&mut project, &texts);
        journey.compare_staging();
        assert_eq!(journey.play.turn(), turn, "{changes:?}");
        follow(&mut journey, after);
        journeys.push(journey);
    }
    assert_alike(project, &journeys);
}

#[test]
fn the_status_page_changes_nothing_and_shows_its_own_fault() {
    let main = "~ var n = 2\n|A|\n> Less {roll(100)}\n  ~ n -= 1\n  !A!\n> In\n  ~ play inner.story\n  !A!\n";
    let inner = "~ status Stats\n|B|\n> Look\n  ~ call Stats\n  !B!\n> Out\n  !END!\n\
                 <Stats>\n{roll(100)} {~shuffle: a|b|c} {visits(\"B\")} {+}\n~ image cafe.png\n{6 / n}\n{@last}\n";
    let (mut project, mut texts) = (Project::new(), with_media(main));
    texts.insert("inner.story".into(), inner.into());
    let mut journey = Journey::start(&mut project, &texts);
    for index in [1, 0, 0, 1, 0, 0] {
        journey.choose(index);
        journey.compare_staging();
    }
    assert!(json!(journey.expected).to_string().contains("engine-status-fault"));
    assert_alike(project, &[journey]);
}

/// What each list of inputs prints, as one line, without the opening's signals.
fn signals(text: &str, runs: &[Json]) -> Vec<String> {
    let mut project = Project::new();
    let script = project.export(&with_media(text));
    let edited = project.export(&with_media(&text.replace("  Hm.", "  ~ award \"Late\" \"\"")));
    for inputs in runs {
        let inputs = inputs.to_string().replace("EDITED", &edited);
        project.plan(&script, serde_json::from_str(&inputs).unwrap())["holds_pauses"] = json!(true);
    }
    let brief = |line: &Json| {
        let first = line[1].as_str().map_or(line[1].to_string(), |text| text.rsplit('/').next().unwrap().to_owned());
        format!("{} {first}", line[0].as_str().unwrap()).trim().replace('"', "")
    };
    project.played().iter().map(|printed| Vec::from_iter(printed[1..].iter().map(brief)).join("; ")).collect()
}

#[test]
fn a_pause_holds_the_signals_back_and_a_host_hands_on_a_save() {
    let text = "~ keep n = 0\n|A|\n> Go {n}\n  ~ n += 1\n  Hm.\n  ~ background cafe.png\n  ~ pause\n  \
                ~ background cellar.png\n  ~ award \"Gone\" \"Go\"\n  !A!\n";
    let (go, finish) = (json!(["choose", [0]]), json!(["finish_pause", []]));
    let runs = [
        json!([go, go, ["set_variable", ["n", 7]], finish, finish]),
        json!([go, ["undo", []]]),
        json!([go, ["start", []]]),
        json!([go, ["update_to", ["EDITED"]]]),
        json!([go, ["save_in_slot", []], ["inherit_slot", []], ["inherit", [{}]], ["start", []], go, finish]),
    ];
    let afterwards = [
        "took false; took true; background cellar.png; award Gone; choices [Go 7]; took true; took false",
        "background; choices [Go 0]; took true",
        "award Gone; background; choices [Go 1]; took null",
        "background cellar.png; award Late; choices [Go 1]; took true",
        "took true; took false; choices [Go 1]; took null; text Hm.; background cafe.png; pause 0; took true; \
         background cellar.png; choices [Go 2]; took true",
    ];
    let paused = "text Hm.; background cafe.png; pause 0; took true";
    assert_eq!(signals(text, &runs), afterwards.map(|rest| format!("{paused}; {rest}")));
}

#[test]
fn the_first_save_with_staging_still_loads_and_no_damage_to_it_is_an_error_in_a_script() {
    let (mut project, mut save) = (Project::new(), serde_json::from_str::<Json>(&read("staging-save.json")).unwrap());
    let script = project.export(&with_media(CAVE));
    project.plan(&script, json!([["restore", [save]], ["get_awards", []], ["get_checkpoints", []]]));
    assert_eq!(
        json!(project.played()[0][1..]),
        json!([
            ["background", "res://talefold/story/cafe.png"],
            ["choices", ["Wait", "Fall"]],
            ["took", true],
            ["took", [{"name": "Ёж", "description": "Go in"}, {"name": "Down", "description": "Fall"}]],
            ["took", [{"name": "Été", "turn": 1}]],
        ])
    );
    let mut project = Project::new();
    let script = project.export(&with_media(CAVE));
    // The rest is as in any save.
    (save["pieces"], save["variables"]) = (json!({}), json!([]));
    save["game"]["edition"] = load(&with_media(CAVE)).unwrap().portable().unwrap()["saves"]["edition"].take();
    assert_no_damage_is_an_error(project, &[(script, save)]);
}
