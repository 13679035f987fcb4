//! The forms of version 2 of the story format, played in Godot beside the engine.

use std::fs;

use serde_json::{Value as Json, json};
use talefold_core::{Chance, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Setup};
use talefold_messages::Language;

use crate::check::random_games::Writer;
use crate::check::random_nested::NestedStory;
use crate::godot::{Project, STAGING_MEDIA, printed_by, sample, told, with_message};
use crate::support::{Folder, count_in_godot, repository};

fn exported(text: &str) -> Json {
    Game::from_text("a.story", text).unwrap().portable().unwrap()
}

fn assert_play_alike(stories: &[String], seeds: u64) {
    let (mut project, folder) = (Project::new(), Folder::new());
    for story in stories {
        folder.write("a.story", story);
        assert!(project.add(&folder, "a.story", &[], 0..seeds), "{}", folder.run("check a.story", "").err);
    }
    project.assert_plays_alike();
}

#[test]
fn a_story_of_the_first_release_is_written_as_it_was_then_but_for_its_ids() {
    fn drop_ids(json: &mut Json) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(drop_ids),
            Json::Object(fields) => {
                fields.retain(|key, _| key != "id" && key != "saves");
                fields.values_mut().for_each(drop_ids);
            }
            _ => {}
        }
    }
    let mut written = Game::from_text("sample.story", &sample("sample.story")).unwrap().portable().unwrap();
    drop_ids(&mut written);
    assert_eq!(written, serde_json::from_str::<Json>(&sample("story-as-json-version-1.json")).unwrap());
}

#[test]
fn each_form_that_version_1_lacks_raises_the_version() {
    let story = |top: &str, lines: &str| {
        format!(
            "~ var n = 1\n{top}\n|A|\n{lines}\n> Go\n  !END!\n<B>\n~ {}\n!RETURN!",
            if lines.contains("town") { "storylet town \"Walk\"" } else { "n = 2" }
        )
    };
    let lines = [
        "> Wait\nYou wait.",
        "> Wait\n  > More\n    !A!",
        "> [else]\n  !A!",
        "~ if [n]\n  Yes.",
        "~ [n] n = 2",
        "One {+}",
        "One {#one}",
        "> Wait {#wait}\n  !A!",
        "{~then: a|b}",
        "{~cycle: a|b}",
        "{~shuffle: a|b}",
        "{~plural n: a|b}",
        "{> a door !A!}",
        "{@loud}",
        "{caps(\"a\")}",
        "{count(list())}",
        "~ ask n \"How many?\"",
        "> [n else \"No\"] Wait\n  !A!",
        "~ draw town",
        "~ offer town\n> Wait\nOn.",
        "~ pause",
        "~ background off",
        "~ award \"Won\" \"Win\"",
        "~ checkpoint \"One\"",
        "~ reset n",
        "{bar(n, 2)}",
    ];
    let tops = [
        ("~ var bag = list()", ""),
        ("~ define twice(x) = 2 * x", "{twice(roll(6))}"),
        ("~ keep runs = 0", ""),
        ("~ speaker Bo", "Bo: Hello."),
        ("~ status Stats", "> Wait\n  !END!\n<Stats>\nWell.\n|C|"),
    ];
    for (top, lines) in lines.map(|lines| ("", lines)).into_iter().chain(tops) {
        assert_eq!(exported(&story(top, lines))["version"], 2, "{top}{lines}");
    }
    // These leave nothing in the JSON that a runner of version 1 would not know.
    for lines in ["", "> Wait !A!", "~ expect [n]", "> \\*Wait\n  !A!"] {
        let json = exported(&story("", lines));
        assert!(
            json["version"] == 1 && json.get("language").is_none() && !json.to_string().contains("escaped"),
            "{lines}"
        );
    }
}

#[test]
fn a_story_with_every_form_plays_as_in_the_engine() {
    assert_play_alike(&[sample("sample-forms.story")], count_in_godot(30).into());
}

#[test]
fn speakers_moods_bars_and_every_staging_statement_come_out_as_in_the_engine() {
    let story = fs::read(repository().join("tests/godot/staging.story")).unwrap();
    let (mut project, folder) = (Project::new(), Folder::with("a.story", story));
    STAGING_MEDIA.iter().for_each(|path| folder.write(path, "x"));
    assert!(
        project.add(&folder, "a.story", &[], 0..count_in_godot(8).into()),
        "{}",
        folder.run("check a.story", "").err
    );
    let expected = json!(project.expected).to_string();
    assert!(STAGING_MEDIA.iter().all(|path| expected.contains(path)));
    project.assert_plays_alike();
}

#[test]
fn random_nested_stories_play_as_in_the_engine() {
    let story = |seed: u32| NestedStory::write(&mut Writer(Rng::seeded(seed.into())), None).text();
    assert_play_alike(&Vec::from_iter((0..count_in_godot(30)).map(story)), 2);
}

#[test]
fn the_first_json_of_version_2_still_plays() {
    let (mut project, folder) = (Project::new(), Folder::with("a.story", sample("sample-forms.story")));
    assert!(project.add(&folder, "a.story", &[], 0..4));
    let script =
        "extends \"res://addons/talefold/runner.gd\"\n\nconst STORY = {STORY}\n\nfunc _init():\n\tuse(STORY, \"\")\n";
    let frozen: Json = serde_json::from_str(&sample("story-as-json-version-2.json")).unwrap();
    project.folder.write("story_0.gd", script.replace("{STORY}", &frozen.to_string()));
    project.assert_plays_alike();
}

/// Random lines of the marks that join, tag and vary text, with speakers and a typed name among them.
fn marks(dice: &mut Rng) -> String {
    let pieces = "a;b ; ;*;**;,;.;(;);“;”;{name};*{name}*;{caps(name)};{false: x};{@t};{@u {name} };{> go !A!};{> *{name}* !B!};\
                  {> {\"\"} !A!};{~then: |x|*y*};{~cycle: , |{~shuffle: p|q|}};{~shuffle: r|{@v}|{> s !A!}|t};\
                  {~plural turns: #|{false: #}};{chance(0.5): {@w 1}|z};{bar(turns, 4)}";
    let pieces: Vec<&str> = pieces.split(';').collect();
    let mut one_of = |all: &[&str]| all[dice.below(all.len() as u32) as usize].to_owned();
    let mut line = |_| {
        let start = one_of(&["{false: x}", "{false: x}", "{+}", "{+} ", "{turns % 2: {+} }", "\\*", "{@first}"]);
        let speaker = one_of(&["", "", "", "Bo: ", "{name}: "]);
        let middle = [(); 4].map(|()| one_of(&pieces));
        let length: usize = one_of(&["0", "1", "2", "4", "4"]).parse().unwrap();
        let end = one_of(&["", "", "", "{+}", " {+}", "{turns % 3: {+}}"]);
        let statement = one_of(&["", "", "", "", "", "", "", "", "~ music off\n", "~ pause\n"]);
        format!("{speaker}{start}{}{end}\n{statement}", middle[..length].concat())
    };
    let [first, second] = [(); 2].map(|()| (0..12).map(&mut line).collect::<String>());
    format!(
        "~ speaker Bo\n~ speaker {{name}}\n~ var name = \"\"\n~ var turns = 0\n<B>\n{first}~ ask name \"{{name}}*?*\"\n!A!\n\
         |A|\n~ turns += 1\n{second}> *On* {{name}} {{@to {{turns}}}} !A!\n> [turns % 2 else \"{{name}}\"] {{name}} !B!\n"
    )
}

#[test]
fn random_lines_of_glue_tags_links_and_typed_stars_come_out_as_in_the_engine() {
    let dice = &mut Rng::seeded(1);
    assert_play_alike(&Vec::from_iter((0..count_in_godot(10)).map(|_| marks(dice))), 2);
}

#[test]
fn faults_name_the_file_and_line_that_the_engine_does() {
    let (mut project, folder) = (Project::new(), Folder::new());
    folder.write("more.story", "~ define share(n) = 6 / n\n\n<Rain>\n~ storylet sky [1 / gold]\n!RETURN!\n");
    let faulty = [
        "{share(gold)}",
        "~ draw sky",
        "{pick(bag)}",
        "~ bag += word; word += \"x\"\n!A!",
        "> [gold else \"Shut\"] In\n> [else and gold]",
        "~ ask word \"{1 / gold}\"",
        "{roll(gold + 0.5)}",
        "~ gold = gold * gold + 2\n!A!",
        "~ call A",
        "[not gold] !RETURN!",
        // It has fewer characters than a text may have bytes.
        "~ word += word + \"語\"\n[visits(\"A\") < 16] !A!",
        "~ word += word + \"x\"\n[visits(\"A\") < 16] !A!\n{caps(list(word, word + \"y\"))}",
        &format!("!{0}!\n|{0}|\n> [gold] In", "Long name ".repeat(9).trim_end()),
    ];
    for lines in faulty {
        let top = "~ var gold = 0\n~ var word = \"\"\n~ var bag = list()\n~ include more.story\n";
        let header = if lines.starts_with('>') { "|A|" } else { "<A>" };
        folder.write("a.story", format!("{top}{header}\n{lines}\n!END!\n"));
        assert!(project.add(&folder, "a.story", &[], 0..1), "{lines}");
    }
    assert!(
        project.expected.len() == faulty.len() && project.expected.iter().all(|(_, lines)| lines[0][0] == "faulted")
    );
    project.assert_plays_alike();
}

#[test]
fn a_loop_is_stopped_however_costly_its_steps_and_though_it_plays_a_part() {
    let loops = [
        "{word}\n!Loop!",
        "~ word = caps(word)\n!Loop!",
        "~ play inner.story\n!Loop!",
        &format!("{}> [else] !Loop!", "> [word = \"\"] Wait !Loop!\n".repeat(500)),
    ];
    let (mut project, folder) = (Project::new(), Folder::with("inner.story", "<Inner>\n!END!\n"));
    for lines in loops {
        let start = "~ var word = \"\"\n<A>\n~ word += word + \"x\"\n[visits(\"A\") < 16] !A!\n!Loop!";
        let header = if lines.starts_with('>') { "|Loop|" } else { "<Loop>" };
        folder.write("a.story", format!("{start}\n{header}\n{lines}\n"));
        let [script, _] = project.export(&folder, "a.story").expect(lines);
        project
            .runs
            .push(json!({"script": script, "seed": 1, "set": {}, "inputs": [], "variables": [], "restores": false}));
    }
    let stopped_by = Vec::from_iter(project.played().iter().map(|printed| printed.last().unwrap()[4].clone()));
    assert_eq!(stopped_by, ["story-endless"; 4]);
}

#[test]
fn plurals_lists_and_capitals_follow_the_games_language() {
    let wholes = (0..125).chain([200, 211, 1000, 1001, 1011, 21_000, 40_000, 100_000, 1_000_000, 3_000_000, 1_000_001]);
    let others =
        "-1 -2 0.1 0.5 0.01 0.101 0.11 0.0001 1.1 1.5 1.21 2.1 2.2 2.11 2.12 2.111 11.4 21.1 5.1001 1.00001 1000000.5";
    let numbers =
        Vec::from_iter(wholes.map(|number: u32| number.to_string()).chain(others.split(' ').map(String::from)));
    let words = [
        "a",
        "iglesia",
        "Hilo",
        "hielo",
        "hi",
        "חבל",
        "élan",
        "ß",
        "ışık",
        "¿qué?",
        "«ёж»",
        "άλφα",
        "2b",
        "🌧 ñ",
        "ș",
        "ანა",
        "…",
    ];
    let lists =
        (0..words.len()).flat_map(|last| [1, 2, 3, 5].map(|length| &words[(last + 1).saturating_sub(length)..=last]));
    let lists: String = lists.map(|items| format!("{{caps(list(\"{}\"))}}\n", items.join("\", \""))).collect();
    let (mut project, folder) = (Project::new(), Folder::new());
    for tag in
        "en en-US fr es pt ru pl cs ar he lv lt cy kw br is da sl hr mk fil si ja zh tr hi ml th ro ga".split(' ')
    {
        let parts = Language::of(tag).plural_categories().join("|");
        let plurals: String = numbers.iter().map(|number| format!("{{~plural {number}: # {parts}}}\n")).collect();
        folder.write("game/talefold.toml", format!("language = \"{tag}\""));
        folder.write("game/main.story", format!("<A>\n{plurals}{lists}!END!\n"));
        assert!(project.add(&folder, "game", &[], 0..1), "{tag}");
    }
    project.assert_plays_alike();
}

#[test]
fn answers_are_read_as_in_the_engine() {
    let text = "~ var word = \"Sam\"\n~ var n = 7\n<A>\n~ ask word \"Name?\"\n[{word}] {has(list(\"don't go\", \"café\", \"a  b\", \"a b\"), word)}\n~ ask n \"Number?\"\n{n} {n * 1000000}\n!A!\n";
    let long = ["x".repeat(200), "x".repeat(201), "🌧".repeat(200), format!("{}y", " ".repeat(500)), "1".repeat(30)];
    let typed = "| |\u{3000}a\tb\u{7}\u{200B}|\u{202E}c\u{FDD0}\u{FDD1}|\u{FEFF}d\u{2028}e\u{AD}|[b]*f*[/b]|{n}|12|+3|-0|−4.5|.5|5.|.|-|1.2.3|1,5|1e3|\
                 1 2|0.1|2.00005|007|１２．５|٣٫٥|۴|४|৫|๖|999999999999999|1000000000000000|-99999999999.5|0.000000000000000000001|inf|--1|\
                 don’t  go|cafe\u{301}|a  b|a   b|won’t";
    let (mut project, folder) = (Project::new(), Folder::with("a.story", text));
    let ([script, _], game) = (project.export(&folder, "a.story").unwrap(), Game::from_text("a.story", text).unwrap());
    for typed in typed.split('|').chain(long.iter().map(String::as_str)) {
        let mut play = Playthrough::start(&game, Setup::seeded(1)).unwrap();
        let mut lines = told(&play, "");
        let inputs = [typed, "", typed, typed];
        for typed in inputs {
            match play.step(&Input::Say(typed.into())) {
                Ok(()) => lines.extend(told(&play, "").into_iter().chain([json!(["took", true])])),
                Err(refusal) => lines.extend([
                    with_message(json!(["refused", refusal.to_string()]), &json!(refusal)),
                    json!(["took", false]),
                ]),
            }
        }
        let inputs = inputs.map(|typed| json!(["answer", [typed]]));
        project
            .runs
            .push(json!({"script": script, "seed": 1, "set": {}, "inputs": inputs, "variables": [], "restores": true}));
        project.expected.push((typed.to_owned(), lines));
    }
    project.assert_plays_alike();
}

#[test]
fn a_host_sets_a_list_and_cannot_undo_where_the_game_forbids_it() {
    let text = "~ var bag = list()\n|A|\n> [not has(bag, \"key\")] Search {bag} !A!\n> [else]\n  Open.\n  !END!\n";
    let (mut project, folder) = (Project::new(), Folder::with("game/main.story", text));
    folder.write("game/talefold.toml", "undo = false");
    let [script, _] = project.export(&folder, "game").unwrap();
    let inputs = json!([
        ["set_variable", ["bag", ["a", "a"]]],
        ["set_variable", ["bag", [1]]],
        ["answer", ["key"]],
        ["choose", [0]],
        ["undo", []],
        ["set_variable", ["bag", ["key"]]],
    ]);
    project.runs.push(json!({"script": script, "seed": 1, "set": {"bag": ["x", "y"]}, "inputs": inputs, "variables": ["bag"], "restores": true}));
    assert_eq!(
        json!(project.played()[0]),
        json!([
            ["choices", ["Search x and y"]],
            ["took", false],
            ["took", false],
            ["took", false],
            ["choices", ["Search x and y"]],
            ["took", true],
            ["took", false],
            ["text", "Open.", [["Open.", false, false]]],
            ["ended", "A"],
            ["took", true],
            ["variable", "bag", "key"],
        ])
    );
}

#[test]
fn the_demo_has_a_text_box_locked_options_links_tags_and_undo() {
    let text = "~ var name = \"Sam\"\n~ var age = 9\n|Gate|\n~ ask name \"Name?\"\nHello.\n~ ask age \"Age?\"\n\
                {name} sees {> a door !Hall!}. {@mood calm}\n> [age > 17 else \"Too young\"] Drink !END!\n> Leave !END!\n<Hall>\nInside.\n!END!\n";
    let folder = Folder::with("a.story", text);
    assert_eq!(folder.run("export a.story --to godot -o .", "").status, 0);
    let seen_after = |actions: Json| {
        folder.write("plan.gd", format!("const ACTIONS = {actions}\n"));
        printed_by(&folder, "demo_forms_driver.gd")
    };
    let seen =
        seen_after(json!([["type", "[b]*Al*"], ["type", "ten"], ["press", 0], ["type", "10"], ["click", 0], ["undo"]]));
    let refused = json!([
        "Hello.\n\nAge?",
        "That is not a number. Use digits, such as 12 or 2.5.",
        "box: ten (9)",
        "button: Answer",
        "button: Undo"
    ]);
    let at_gate = json!([
        "[b]*Al* sees a door.",
        "link: a door",
        "button: a door",
        "locked: Drink\nToo young",
        "button: Leave",
        "button: Undo"
    ]);
    let mut with_tag = at_gate.clone();
    with_tag.as_array_mut().unwrap().insert(1, json!("@mood calm"));
    assert_eq!(
        json!(seen),
        json!([
            ["Name?", "box:  (Sam)", "button: Answer"],
            ["Hello.\n\nAge?", "box:  (9)", "button: Answer", "button: Undo"],
            refused,
            refused,
            with_tag,
            ["Inside.\n\nThe End: Hall", "button: Play again", "button: Undo"],
            at_gate,
        ])
    );
    // It goes on from its autosave, and can still undo.
    assert_eq!(seen_after(json!([["undo"]])), [at_gate, seen[1].clone()]);
}
