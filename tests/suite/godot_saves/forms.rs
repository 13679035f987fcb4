//! Saves among nested lists, labels, links, questions, varying text and storylets.

use std::fs;

use serde_json::json;
use talefold_core::{Chance, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Input, Playthrough, Setup};

use super::harness::{Journey, Project, Texts, assert_alike, is_exportable, load, story};
use super::{assert_no_damage_is_an_error, json_sample};
use crate::check::random_games::Writer;
use crate::check::random_nested::NestedStory;
use crate::edits::edited;
use crate::godot::{call_for, random_answer, sample, told};
use crate::save_law::model::pick;
use crate::save_law::nested::editing::{ANY, PROSE};
use crate::save_law::nested::model::Story;
use crate::saves_nested::steps_with_twins_that_cross;
use crate::support::{count_in_godot, files_under, options, repository};

#[test]
fn random_edits_to_the_lines_of_stories_with_every_form_come_to_what_they_do_in_the_engine() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for seed in 0..u64::from(count_in_godot(50)) {
        let random = || NestedStory::write(&mut Writer(Rng::seeded(seed)), None).text();
        let text = if seed % 2 == 0 { sample("sample-forms.story") } else { random() };
        let (dice, mut texts) = (&mut Rng::seeded(seed), story(&text));
        let mut journey = Journey::start(&mut project, &texts);
        for _ in 0..2 {
            journey.wander(dice.below(14), dice);
            for _ in 0..dice.below(25) {
                let next = edited(&texts, &["main.story".into()], dice);
                texts = if is_exportable(&next) { next } else { texts };
            }
            if !journey.has_faulted() {
                journey.update(&mut project, &texts);
            }
        }
        journey.wander(8, dice);
        journeys.extend(journey.is_comparable().then_some(journey));
    }
    assert_some_moved(&journeys);
    assert_alike(project, &journeys);
}

#[test]
fn the_oracles_random_edits_to_nested_stories_come_to_what_they_do_in_the_engine() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for seed in 0..count_in_godot(40) {
        let dice = &mut Rng::seeded(seed.into());
        let mut model = Story::random(dice);
        let mut journey = Journey::start(&mut project, &model.files().into_iter().collect());
        for _ in 0..2 {
            journey.wander(dice.below(25), dice);
            let edits = if seed % 5 == 0 { &PROSE[..] } else { &ANY };
            (0..3 + dice.below(20)).for_each(|_| model.edit(*pick(edits, dice), &[], dice));
            if !journey.has_faulted() {
                journey.update(&mut project, &model.files().into_iter().collect());
            }
        }
        journey.wander(15, dice);
        journeys.extend(journey.is_comparable().then_some(journey));
    }
    assert_some_moved(&journeys);
    assert_alike(project, &journeys);
}

fn assert_some_moved(journeys: &[Journey]) {
    let moved = journeys.iter().filter(|journey| journey.was_moved()).count();
    assert!(moved > 0 && moved < journeys.len(), "{moved} of {} were moved", journeys.len());
}

const HUT: &str = "~ var gold = 0\n|Hut|\nRain. See {> the yard !Yard!}.\n> Wait {~cycle: here|on|more} !Hut!\n> Talk {#talk}\n  ~ gold += 1\n  \
                   > Ask\n    ~ ask gold \"How much?\"\n    > [once] Insist\n      ~ gold += 10\n    > Relent\n  > Nod\n\
                   > [visits(\"talk\")] Leave !Yard!\nTea.\n!Hut!\n|Yard|\nMud.\n> [once] Dig {visits(\"Yard\")}\n  ~ gold += 100\n  !Yard!\n> In !Hut!\n";
const YARD: &str = "!Hut!\n|Yard|\nMud.";

#[test]
fn a_player_is_found_again_in_a_nested_list_at_a_question_and_in_a_folded_section() {
    type Case<'a> = (&'a [&'a str], &'a [(&'a str, &'a str)], u64);
    let deep = &["Wait here", "Talk", "Ask", "5"][..];
    let cases: [Case; 11] = [
        (deep, &[("Rain.", "> First\n> Second\nRain."), ("Relent", "Give in")], 4),
        (deep, &[("Talk {#talk}", "Say something {#Talk}"), ("here|on", "here|again")], 4),
        (deep, &[("    > Relent\n", "    Well?\n    > Relent\n")], 3),
        (deep, &[("  ~ gold += 1\n", ""), ("  > Nod\n", "  > Nod\n  ~ gold += 1\n")], 1),
        (deep, &[("    > Relent\n", ""), ("  > Nod\n", "  > Nod\n  > Relent\n")], 4),
        (&deep[..3], &[("How much?", "Your price?"), ("gold", "coins")], 3),
        (&deep[..3], &[("    ~ ask gold \"How much?\"\n", "")], 2),
        (&["Wait here", "Wait on"], &[("See {> the yard !Yard!}.", "See {> a bed !Hut!} and {> the yard !Yard!}.")], 2),
        (&["the yard", "Dig 1"], &[(YARD, "!Hut!\nMud. {#Yard}")], 2),
        (&["Talk", "Nod"], &[(" {#talk}", ""), (YARD, &format!("!Hut!\n<talk>\n{YARD}"))], 2),
        (&["the yard"], &[("> [once] Dig", "> [false] Dig"), ("> In", "> [false] In !Hut!\n> [else]")], 1),
    ];
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for (inputs, changes, turn) in cases {
        let mut journey = Journey::start(&mut project, &story(HUT));
        for words in inputs {
            match words.parse::<u32>() {
                Ok(_) => journey.give(&Input::Say((*words).into())),
                Err(_) => journey.choose(options(&journey.play).iter().position(|label| label == words).unwrap()),
            }
        }
        let text = changes.iter().fold(HUT.to_owned(), |all, (old, new)| all.replace(old, new));
        journey.update(&mut project, &story(&text));
        assert_eq!(journey.play.turn(), turn, "{changes:?}");
        journey.wander(12, &mut Rng::seeded(1));
        journey.compare_variables();
        journeys.push(journey);
    }
    assert_alike(project, &journeys);
}

#[test]
fn a_step_that_has_a_twin_sends_a_player_back_when_it_crosses_them() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for (before, after) in steps_with_twins_that_cross() {
        let mut journey = Journey::start(&mut project, &story(&before));
        journey.choose(0);
        journey.update(&mut project, &story(&after));
        assert!(journey.was_moved(), "{after}");
        journeys.push(journey);
    }
    assert_alike(project, &journeys);
}

#[test]
fn old_saves_go_on_in_a_section_that_has_been_folded_into_another() {
    let flat = "~ var gold = 0\n|Hut|\n> Out\n  !Yard!\n|Yard|\n> [once] Dig\n  ~ gold += 1\n  !Yard!\n> In {visits(\"Yard\")}\n  !Hut!\n";
    let folded =
        "~ var gold = 0\n|Hut|\n> Out\n{#Yard}\n> [once] Dig\n  ~ gold += 1\n  !Yard!\n> In {visits(\"Yard\")} !Hut!\n";
    let mut project = Project::new();
    let mut without_ids = load(&story(flat)).unwrap().portable().unwrap();
    without_ids.as_object_mut().unwrap().remove("saves");
    let new = project.export(&story(folded));
    // The first writes a save of version 1.
    for old in [project.export_json(&without_ids, &story(flat)), project.export(&story(flat))] {
        project.plan(&old, json!([["choose", [0]], ["choose", [0]], ["update_to", [new]]]));
    }
    for printed in project.played() {
        assert_eq!(json!(printed[5..]), json!([["choices", ["In 2"]], ["took", true]]));
    }
}

#[test]
fn saves_from_the_released_example_keep_their_place_in_it_as_it_is_now() {
    let (now, released) =
        (repository().join("games/night-post"), repository().join("tests/saves/released/games/night-post"));
    let [old, new]: [Texts; 2] = [&released, &now].map(|stories| {
        let read = |path: String| match path.rsplit('.').next() {
            Some("story") => (path.clone(), fs::read_to_string(stories.join(path)).unwrap()),
            Some("toml") => (path.clone(), fs::read_to_string(now.join(path)).unwrap()),
            _ => (path, "x".into()),
        };
        files_under(&now).into_iter().map(read).collect()
    });
    let (mut project, game) = (Project::new(), load(&old).unwrap());
    let mut without_ids = game.portable().unwrap();
    without_ids.as_object_mut().unwrap().remove("saves");
    let (first, latest, mut prompts) = (project.export_json(&without_ids, &old), project.export(&new), Vec::new());
    for seed in 0..count_in_godot(40) {
        let (mut play, dice) = (Playthrough::start(&game, Setup::seeded(1)).unwrap(), &mut Rng::seeded(seed.into()));
        let mut inputs = Vec::new();
        for _ in 0..seed % 20 {
            let Some(input) = random_answer(&play, dice) else { break };
            play.step(&input).unwrap();
            inputs.push(call_for(&input));
        }
        inputs.push(json!(["update_to", [latest]]));
        project.plan(&first, inputs.into());
        prompts.push((play.frame().at.to_owned(), told(&play, "").pop().unwrap()));
    }
    for ((at, prompt), printed) in prompts.into_iter().zip(project.played()) {
        assert!(!printed.iter().any(|line| line[0] == "moved back"), "a player at {at} was moved");
        assert_eq!(printed[printed.len() - 2..], [prompt, json!(["took", true])], "at {at}");
    }
}

#[test]
fn the_first_save_of_every_form_still_loads_and_no_damage_to_it_is_an_error_in_a_script() {
    let (mut project, save) = (Project::new(), json_sample("godot-version-2-forms.json"));
    let text = sample("sample-forms.story");
    let [same, edited] = [text.clone(), text.replace("Pay her", "Pay up")].map(|text| project.export(&story(&text)));
    for script in [&same, &edited] {
        project.plan(script, json!([["restore", [save]], ["print_turn", []]]))["variables"] = json!(["name"]);
    }
    for printed in project.played() {
        assert_eq!(json!(printed[2..]), json!([["took", true], ["turn", 4], ["variable", "name", "*Ana*"]]));
    }
    let mut project = Project::new();
    let script = project.export(&story(&text));
    let mut latest = save.clone();
    // The rest is as in any save.
    (latest["earlier"], latest["pieces"], latest["variables"]) = (json!([]), json!({}), json!([]));
    latest["game"]["edition"] = load(&story(&text)).unwrap().portable().unwrap()["saves"]["edition"].take();
    assert_no_damage_is_an_error(project, &[(script, latest)]);
}
