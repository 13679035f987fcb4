//! Godot's saves after an edit. The runner must come to the engine's decisions, since `--since` warns by those.

mod forms;
mod harness;
mod staging;

use harness::{Journey, Project, Texts, assert_alike, is_exportable, story, texts};
use serde_json::{Value as Json, json};
use talefold_core::{Chance, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Prompt, Setup};

use crate::check::random_games::Writer;
use crate::edits::edited;
use crate::godot::{DUEL, HOSTED, printed_by, sample, told};
use crate::save_law::editing::{ANY, Editor, PROSE};
use crate::save_law::model::{Kind, Model, pick};
use crate::support::{Folder, count_in_godot, options};

fn json_sample(name: &str) -> Json {
    serde_json::from_str(&sample(name)).unwrap()
}

#[test]
fn the_oracles_random_edits_come_to_what_they_do_in_the_engine() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for seed in 0..count_in_godot(40) {
        let dice = &mut Rng::seeded(seed.into());
        let mut model = Model::random(&[Kind::Story; 2][..1 + seed as usize % 2], dice);
        let mut journey = Journey::start(&mut project, &model.files().into_iter().collect());
        // The second restore is of the earlier turns as the first one carried them over.
        for _ in 0..2 {
            journey.wander(dice.below(20), dice);
            let (mut editor, edits) = (Editor::new(&model), if seed % 5 == 0 { &PROSE[..] } else { &ANY });
            (0..3 + dice.below(20)).for_each(|_| editor.apply(*pick(edits, dice), &[], dice));
            model = editor.model;
            journey.update(&mut project, &model.files().into_iter().collect());
        }
        journey.wander(15, dice);
        journey.compare_variables();
        journeys.push(journey);
    }
    let moved = journeys.iter().filter(|journey| journey.was_moved()).count();
    assert!(moved > journeys.len() / 8 && moved < journeys.len() * 7 / 8, "{moved} were moved");
    assert_alike(project, &journeys);
}

#[test]
fn edits_to_the_lines_of_stories_with_checks_and_counts_come_to_what_they_do_in_the_engine() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for seed in 0..u64::from(count_in_godot(60)) {
        // A game that starts again has new dice, so these have none.
        let text = Writer(Rng::seeded(seed)).story(None).replace("chance(0.5)", "lit").replace("roll(", "abs(");
        let (dice, mut texts) = (&mut Rng::seeded(seed), story(&text));
        let mut journey = Journey::start(&mut project, &texts);
        journey.wander(dice.below(8), dice);
        for _ in 0..60 {
            let next = edited(&texts, &["main.story".into()], dice);
            texts = if is_exportable(&next) { next } else { texts };
        }
        if !journey.has_faulted() {
            journey.update(&mut project, &texts);
            journey.wander(5, dice);
            journeys.extend(journey.is_comparable().then_some(journey));
        }
    }
    assert!(journeys.iter().any(Journey::was_moved));
    assert_alike(project, &journeys);
}

/// Those of `edits.json` that have only stories, each with its files before and after.
fn updates() -> Vec<(Json, [Texts; 2])> {
    let with_files = |case: &Json| {
        let files = ["before", "after"].map(|when| {
            let mut all = texts(&[("talefold.toml", "id = 'case'")]);
            all.extend(serde_json::from_value::<Texts>(case[when].clone()).unwrap());
            all
        });
        let is_story = |path: &String| path.ends_with(".story") || path == "talefold.toml";
        files[0].keys().all(is_story).then(|| (case.clone(), files))
    };
    json_sample("edits.json").as_array().unwrap().iter().filter_map(with_files).collect()
}

#[test]
fn each_real_update_comes_to_what_it_does_in_the_engine() {
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for (case, [before, after]) in updates() {
        let mut journey = Journey::start(&mut project, &before);
        let inputs = case["inputs"].as_array().unwrap().iter();
        inputs.for_each(|input| journey.choose(input["choose"].as_u64().unwrap() as usize));
        journey.update(&mut project, &after);
        assert!(case["stays"] != true || !journey.was_moved());
        for _ in 0..10 {
            let Prompt::Choice { .. } = journey.play.frame().prompt else { break };
            let (offered, mut wanted) = (options(&journey.play), case["then"].as_array().unwrap().iter());
            let Some(index) = wanted.find_map(|words| offered.iter().position(|label| words == label)) else { break };
            journey.choose(index);
        }
        journey.compare_variables();
        journeys.push(journey);
    }
    assert!(journeys.len() > 15);
    assert_alike(project, &journeys);
}

/// A save of version 1 has no record of the story round it, and the edited story could have written the very same save.
const UNSEEN_BY_VERSION_1: [&str; 8] = [
    "a-call-from-a-removed-option-returns-to-no-other",
    "an-added-call-pays-nothing-twice",
    "a-removed-call-skips-no-payment",
    "options-of-the-same-words-are-told-apart",
    "a-payment-moved-after-a-call-is-not-paid-twice",
    "a-payment-moved-before-a-call-is-not-skipped",
    "a-payment-moved-into-the-called-section-is-not-skipped",
    "a-payment-moved-from-a-section-into-its-option-is-not-paid-twice",
];
/// Nor does it name its game, so it is refused if the only section that it names is gone.
const REFUSED_BY_VERSION_1: &str = "a-renamed-section-pays-nothing-twice";

#[test]
fn saves_of_version_1_keep_the_law_through_each_real_update_that_they_can_see() {
    let (mut project, updates) = (Project::new(), updates());
    let samples = sample("godot-edits-version-1.jsonl");
    let plan = |line: &str| {
        let sample: Json = serde_json::from_str(line).unwrap();
        let (case, [_, after]) = updates.iter().find(|(case, _)| case["name"] == sample["case"]).unwrap();
        let (script, wanted) = (project.export(after), case["expect"]["vars"].as_object());
        let run = project.plan(&script, json!([["restore", [sample["save"]]], ["play_on", [case["then"]]]]));
        run["variables"] = wanted.into_iter().flat_map(|all| all.keys().cloned()).collect();
        case
    };
    let cases: Vec<&Json> = samples.lines().map(plan).collect();
    let keeps_the_law = |case: &Json, printed: &[Json]| {
        let name = case["name"].as_str().unwrap();
        // What came before the restore is the opening of a new game.
        let took = printed.iter().position(|line| line[0] == "took").unwrap();
        if name == REFUSED_BY_VERSION_1 {
            return printed[took][1] == false;
        }
        let was_moved = printed.iter().any(|line| line[0] == "moved back");
        let ending = printed[took - 1..].iter().find(|line| line[0] == "ended").map(|line| &line[1]);
        let Json::Object(wanted) = &case["expect"] else { panic!() };
        let shown = json!(printed[took..]).to_string();
        let mut variables = wanted.get("vars").and_then(Json::as_object).into_iter().flatten();
        printed[took][1] == true
            && !(was_moved && (name.contains("typo") || name.contains("prose")))
            && variables.all(|(name, value)| printed.contains(&json!(["variable", name, value.to_string()])))
            && wanted
                .get("prompt")
                .and_then(|prompt| prompt.get("outcome"))
                .is_none_or(|outcome| ending == Some(outcome))
            && !case["never"].as_array().into_iter().flatten().any(|words| shown.contains(words.as_str().unwrap()))
    };
    let played = project.played();
    let wrong = cases.iter().zip(&played).filter(|(case, printed)| !keeps_the_law(case, printed));
    assert_eq!(json!(wrong.map(|(case, _)| &case["name"]).collect::<Vec<_>>()), json!(UNSEEN_BY_VERSION_1));
}

#[test]
fn edits_to_endings_types_and_names_outside_ascii_come_to_what_they_do_in_the_engine() {
    let farm = "~ var gold = 0\n|Café|\n> Work\n  ~ gold += 1 / 3\n  !Café!\n> [once] Попроси 🌧 дождя\n  ~ gold += 5\n  !Café!\n\
                > Rest\n  !Bed!\n<Bed>\nYou sleep until the cock crows.\n!END!\n";
    type Replacements<'a> = &'a [(&'a str, &'a str)];
    let edits: [(&[usize], Replacements); 10] = [
        (&[0, 2], &[("!END!", "!Dream!\n|Dream|\n> Wake\n  !END!")]),
        (&[0, 2], &[("!END!", "~ gold = 9\n~ end \"slept\"")]),
        (&[0, 2], &[("Bed", "Loft")]),
        (&[0, 2], &[("!Bed!", "!END!"), ("<Bed>\nYou sleep until the cock crows.\n!END!", "")]),
        (&[0, 1, 0], &[("Попроси", "Попрси")]),
        (&[0, 1, 0], &[("gold", "злато")]),
        // Only one of the variable's two uses is left to know it by.
        (&[0, 1, 0], &[("Попроси", "Попрси"), ("gold", "злато")]),
        (&[0, 1], &[("|Café|", "|ЁЛКА|\n~ was \"CAFE\u{301}\""), ("!Café!", "!ЁЛКА!"), ("Work", "Toil")]),
        (&[0, 0], &[("= 0", "= \"\""), ("+= 1 / 3", "= \"some\""), ("+= 5", "= \"much\"")]),
        (&[0, 0, 0], &[("> Work", "> [gold < 0.5] Work"), ("[once]", "[false]"), ("> Rest", "> [false] Rest")]),
    ];
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for (choices, changes) in edits {
        let mut journey = Journey::start(&mut project, &story(farm));
        choices.iter().for_each(|index| journey.choose(*index));
        journey.update(
            &mut project,
            &story(&changes.iter().fold(farm.to_owned(), |all, (old, new)| all.replace(old, new))),
        );
        journeys.push(journey);
    }
    assert_eq!(Vec::from_iter(journeys.iter().map(|journey| journey.play.turn())), [2, 2, 2, 1, 3, 3, 0, 2, 0, 1]);
    assert_alike(project, &journeys);
}

#[test]
fn two_hundred_turns_are_kept_and_the_one_before_a_long_part() {
    let main = "|Door|\n> Knock\n  !Door!\n> Enter\n  ~ play maze.story\n  !END!\n";
    let mut before = story(main);
    before
        .insert("maze.story".into(), "|Hedge|\n> Left\n  !Hedge!\n> On\n  !Heart!\n|Heart|\n> Sit\n  !Heart!\n".into());
    let mut heartless = before.clone();
    heartless.insert("maze.story".into(), "|Hedge|\n> Left\n  !Hedge!\n".into());
    let (mut project, mut journeys) = (Project::new(), Vec::new());
    for (sits, turn) in [(199, 3), (200, 1)] {
        let mut journey = Journey::start(&mut project, &before);
        [0, 1, 0, 1].into_iter().chain(vec![0; sits]).for_each(|index| journey.choose(index));
        journey.update(&mut project, &heartless);
        assert_eq!(journey.play.turn(), turn);
        journeys.push(journey);
    }
    assert_alike(project, &journeys);
}

const ROAD: &str =
    "~ var gold = 0\n|Road|\n> Walk\n  ~ gold += 1\n  !Mill!\n|Mill|\nThe wheel turns.\n> Wait\n  !Mill!\n";
const WENT_BACK: &str = "The game has changed since it was saved. You are back at the latest point that still fits it.";

#[test]
fn a_program_that_does_not_hear_of_moves_never_has_one_in_silence() {
    let mut project = Project::new();
    let [old, cut, other] =
        [ROAD, "~ var gold = 0\n|Road|\n> Walk\n  !END!\n", "~ var gold = 0\n|Sea|\n> Row {gold}\n  !END!\n"]
            .map(|text| project.export(&story(text)));
    for (new, hears) in [(&cut, false), (&other, false), (&other, true)] {
        let run = project.plan(&old, json!([["choose", [0]], ["update_to", [new]]]));
        (run["hears_of_moves"], run["set"]) = (json!(hears), json!({"gold": 7}));
    }
    let played = project.played();
    assert_eq!(
        json!(played[0][4..]),
        json!([
            ["text", WENT_BACK, [[WENT_BACK, true, false]], "restore-went-back", {}],
            ["choices", ["Walk"]],
            ["took", true]
        ])
    );
    assert_eq!(json!(played[1][4..]), json!([["took", false]]));
    assert!(played[2][4][1].as_str().unwrap().ends_with("It has started again."));
    assert_eq!(json!(played[2][5..]), json!([["choices", ["Row 7"]], ["took", true]]));
}

#[test]
fn a_save_of_another_game_is_refused() {
    let mut project = Project::new();
    let unnamed = |text: &str| texts(&[("main.story", text)]);
    let namesake = "|Road|\n> Launch the probe\n  !Mill!\n|Mill|\nNeptune fills the window.\n> Orbit\n  !Mill!\n";
    let pairs = [
        (story(ROAD), texts(&[("main.story", ROAD), ("talefold.toml", "id = 'other'")]), false),
        (unnamed(ROAD), unnamed(namesake), false),
        (unnamed(ROAD), unnamed(&ROAD.replace("turns", "creaks")), true),
        (unnamed(ROAD), story(ROAD), true),
    ];
    for (old, new, _) in &pairs {
        let [old, new] = [old, new].map(|texts| project.export(texts));
        project.plan(&old, json!([["choose", [0]], ["update_to", [new]]]));
    }
    for ((.., is_taken), printed) in pairs.iter().zip(project.played()) {
        assert_eq!(printed.last(), Some(&json!(["took", is_taken])));
    }
}

#[test]
fn a_fraction_outlives_json_and_renamed_music_plays_on() {
    let text = "~ var gold = 1 / 3\n<Dawn>\n~ music old.ogg\n!Road!\n|Road|\n> Walk\n  !Road!\n> [gold = 1 / 3] Exact\n  !END!\n";
    let mut project = Project::new();
    let [old, new] = ["old.ogg", "new.ogg"].map(|music| {
        project.export(&texts(&[
            ("main.story", &text.replace("old.ogg", music)),
            (music, "x"),
            ("talefold.toml", "id = 'a'"),
        ]))
    });
    project.plan(&old, json!([["choose", [0]], ["update_to", [new]]]));
    let printed = &project.played()[0];
    assert!(printed[4][1].as_str().unwrap().ends_with("/new.ogg"), "{printed:?}");
    assert_eq!(printed[5], json!(["choices", ["Walk", "Exact"]]));
}

fn hosted(text: &str) -> Texts {
    texts(&[("main.story", text), ("duel.json", DUEL), ("talefold.toml", "id = 'gate'")])
}

#[test]
fn a_save_of_version_2_outlives_an_edit() {
    let (mut project, save) = (Project::new(), json_sample("godot-version-2.json"));
    let mended = HOSTED.replace("Duel", "Duell").replace("Gate", "Door").replace("gold", "coins");
    for text in [mended, HOSTED.replace("~ play duel.json\n", "~ outcome = \"fled\"\n")] {
        let script = project.export(&hosted(&text));
        project.plan(&script, json!([["restore", [save]], ["finish_part", ["lost"]]]))["variables"] = json!(["coins"]);
    }
    let played = project.played();
    assert_eq!(
        json!(played[0][1..]),
        json!([
            ["part", "duel.json"],
            ["took", true],
            ["text", "You lost.", [["You lost.", false, false]]],
            ["choices", ["Bribe", "Wait"]],
            ["took", true],
            ["variable", "coins", "7"],
        ])
    );
    assert_eq!(
        json!(played[1][1..3]),
        json!([["moved back", WENT_BACK, 1, "restore-went-back", {}], ["choices", ["Bribe", "Duel", "Wait"]]])
    );
}

/// The value with each one thing in it replaced, in turn.
fn damaged(value: &Json, junk: &Json) -> Vec<Json> {
    let with = |key: &dyn Fn(&mut Json) -> &mut Json, inner: &Json| -> Vec<Json> {
        let put = |inner: Json| {
            let mut whole = value.clone();
            *key(&mut whole) = inner;
            whole
        };
        damaged(inner, junk).into_iter().map(put).collect()
    };
    let items =
        value.as_array().into_iter().flatten().enumerate().flat_map(|(at, inner)| with(&|all| &mut all[at], inner));
    let fields = value.as_object().into_iter().flatten().flat_map(|(key, inner)| with(&|all| &mut all[key], inner));
    items.chain(fields).chain([junk.clone()]).collect()
}

/// Takes scripts, each with a save of its own.
fn assert_no_damage_is_an_error(mut project: Project, saves: &[(String, Json)]) {
    for (script, save) in saves {
        let saves = [json!(null), json!("x"), json!(-3), json!({"x": []})].map(|junk| damaged(save, &junk));
        let each = |save| [json!(["restore", [save]]), json!(["finish_part", ["won"]]), json!(["print_save", []])];
        project.plan(script, saves.into_iter().flatten().flat_map(each).collect());
    }
    for printed in project.played() {
        assert!([true, false].iter().all(|took| printed.contains(&json!(["took", took]))));
    }
}

#[test]
fn no_damage_to_a_save_is_an_error_in_a_script() {
    let mut project = Project::new();
    let released = texts(&[("gate.story", HOSTED), ("duel.json", DUEL), ("talefold.toml", "start = 'gate.story'")]);
    let saves = [
        (hosted(&HOSTED.replace("Wait", "Linger")), "godot-version-2.json"),
        (hosted(HOSTED), "godot-version-2.json"),
        (released, "godot-version-1.json"),
    ];
    let saves = saves.map(|(texts, save)| (project.export(&texts), json_sample(save)));
    assert_no_damage_is_an_error(project, &saves);
}

#[test]
fn released_json_still_plays_and_its_saves_go_on_in_a_new_export() {
    let (mut project, source) = (Project::new(), texts(&[("sample.story", &sample("sample.story"))]));
    let released = project.export_json(&json_sample("story-as-json-version-1.json"), &source);
    let game = Game::from_text("sample.story", &source["sample.story"]).unwrap();
    let new = project.export_json(&game.portable().unwrap(), &source);
    let mut play = Playthrough::start(&game, Setup::seeded(1)).unwrap();
    [0, 0, 0, 0, 1].into_iter().for_each(|index| play.step(&Input::Choose(index)).unwrap());
    let choose = |index: usize| json!(["choose", [index]]);
    let inputs = json!([
        choose(0),
        choose(0),
        ["update_to", [released]],
        choose(0),
        ["update_to", [new]],
        choose(0),
        ["update_to", [new]],
        choose(1)
    ]);
    project.plan(&released, inputs);
    let mut printed = project.played().remove(0);
    assert!(!printed.iter().any(|line| line[0] == "moved back" || *line == json!(["took", false])));
    printed.pop();
    assert!(printed.ends_with(&told(&play, "")), "{printed:?}");
}

#[test]
fn the_demo_goes_on_from_its_autosave_and_shows_the_notice() {
    let folder = Folder::with("talefold.toml", "id = 'road'");
    let shown_after = |text: &str| {
        folder.write("main.story", text);
        assert_eq!(folder.run("export main.story --to godot -o .", "").status, 0);
        printed_by(&folder, "demo_save_driver.gd").remove(0)
    };
    assert_eq!(shown_after(ROAD), json!(["", "", "Walk"]));
    assert_eq!(shown_after(&ROAD.replace("Wait", "Stay")), json!(["", "The wheel turns.", "Stay"]));
    let cut = ROAD.replace("|Mill|", "<Mill>").replace("> Wait\n  !Mill!", "!END!");
    assert_eq!(shown_after(&cut), json!([WENT_BACK, "", "Walk"]));
}
