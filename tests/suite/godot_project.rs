//! What an export does to a Godot project, and what Godot then makes of its media and its demo.

use std::fs;

use serde_json::{Value as Json, json};

use crate::godot::{godot, printed_by};
use crate::support::{Folder, Outcome, entries_of, files_under, repository};

const FERRY: &str =
    "|Jetty|\nThe ferryman holds out his hand, and the fog comes down.\n~ image art.png\n> Pay him\n  !END!\n";
const DRAGON: &str = "|Jetty|\nSmoke curls from the cave above the village.\n~ image art.png\n> Climb up\n  !END!\n";

fn sample(path: &str) -> Vec<u8> {
    fs::read(repository().join("tests").join(path)).unwrap()
}

fn text(folder: &Folder, path: &str) -> String {
    String::from_utf8(folder.read(path)).unwrap()
}

/// A picture that is told from others by what follows its end.
fn picture(mark: &str) -> Vec<u8> {
    [sample("godot/media/plain.png"), mark.into()].concat()
}

fn write_game(folder: &Folder, place: &str, story: &str) {
    folder.write(&format!("{place}/ferry.story"), story);
    folder.write(&format!("{place}/art.png"), picture(story));
}

/// Gives the name that it was given.
fn export(folder: &Folder, place: &str) -> String {
    let Outcome { out, err, .. } = folder.run(&format!("export {place}/ferry.story --to godot -o game"), "");
    out.rsplit_once("_demo.tscn").expect(&err).0.rsplit_once('`').unwrap().1.to_owned()
}

fn assert_holds(folder: &Folder, name: &str, story: &str) {
    assert!(text(folder, &format!("game/talefold/{name}.gd")).contains(story.lines().nth(1).unwrap()), "{name}");
    assert_eq!(folder.read(&format!("game/talefold/{name}/art.png")), picture(story), "{name}");
}

#[test]
fn the_plugins_command_exports_the_game_that_uses_the_changed_file() {
    let folder = Folder::with("saga/Main.story", "<A>\n~ play cave/main.story\n!END!");
    folder.write("saga/cave/main.story", "<Cave>\nBats.\n!END!");
    folder.write("saga/aside.story", "<Aside>\nRats.\n!END!");
    folder.write("ferry.story", "~ include bank.story\n<A>\n!Bank!");
    folder.write("bank.story", "<Bank>\nReeds.\n!END!");
    let export = |file: &str| folder.run(&format!("export {file} --whole-game --to godot -o game"), "");
    for (file, game, words) in [
        ("saga/cave/main.story", "saga", "Bats."),
        ("saga/aside.story", "aside", "Rats."),
        ("bank.story", "ferry", "Reeds."),
    ] {
        let Outcome { out, err, .. } = export(file);
        assert!(out.contains(&format!("`{game}_demo.tscn`")), "{file}: {out}{err}");
        assert!(text(&folder, &format!("game/talefold/{game}.gd")).contains(words));
    }
    folder.write("bank.story", "<Shore>\n!END!");
    export("bank.story").assert_fails(1, &["no section called `Bank`"]);
}

/// Has Godot import everything and "export selected scenes", with only the demo selected.
fn pack(project: &Folder, file: &str) {
    let preset = "[preset.0]\nname=\"p\"\nplatform=\"Linux/X11\"\nrunnable=true\nexport_filter=\"scenes\"\n\
                  export_files=[\"res://talefold/a_demo.tscn\"]\ninclude_filter=\"\"\nexclude_filter=\"\"\npatch_list=[]\n\
                  [preset.0.options]\ntexture_format/s3tc=true\n";
    project.write("export_presets.cfg", preset);
    let [_, complaints] = godot(project, &["--export-pack", "p", &project.path(file).to_string_lossy()]);
    assert!(project.path(file).is_file(), "{complaints}");
}

#[test]
fn selected_scenes_ship_the_runner_and_the_media_and_no_comment() {
    let story = "// The butler did it.\n|A|\n~ image art/plain.png\n~ music 24-bit.wav\nЁж\n> On\n  ~ image later.png\n  !END!\n";
    let folder = Folder::with("a.story", story);
    folder.write("art/plain.png", picture(""));
    folder.write("later.png", picture(""));
    folder.write("24-bit.wav", sample("godot/media/24-bit.wav"));
    assert_eq!(folder.run("export a.story --to godot -o .", "").err, "");
    assert!(text(&folder, "project.godot").starts_with("config_version=4\n"));
    assert!(text(&folder, "addons/talefold/fonts/LICENSE.txt").contains("SIL OPEN FONT LICENSE"));
    let written = files_under(&folder.path("talefold"));
    assert!(
        written
            .iter()
            .all(|path| !String::from_utf8_lossy(&folder.read(&format!("talefold/{path}"))).contains("butler"))
    );

    pack(&folder, "game.zip");
    let shipped = Folder::new();
    let entries = entries_of(folder.read("game.zip"));
    assert!(entries.contains_key("talefold/a/later.png.import") && !entries.contains_key("later.png.import"));
    entries.into_iter().for_each(|(path, content)| shipped.write(&path, content));
    // The second time, the picture and the music come from the autosave.
    for _ in 0..2 {
        assert_eq!(printed_by(&shipped, "look_driver.gd")[..2], [json!(""), json!([1, 1])]);
    }
}

#[test]
fn the_demo_stages_a_scene_from_what_is_shipped() {
    let story = "~ speaker Mira \"mira.png\"\n~ status Stats\n~ var oil = 1\n|A|\n~ checkpoint \"Dawn\"\nQuiet.\n> Knock\n  \
                 ~ background cafe.gif\n  ~ music bell.oga\n  ~ sound bell.oga\n  Mira: Who? {@mood sad}\n  ~ pause 30\n  Mira: Oh.\n  \
                 ~ pause\n  ~ award \"In\" \"Get in.\"\n  !END!\n<Stats>\n~ image mira.png\n{bar(oil, 2)}Oil\n";
    let (game, folder) = (Folder::with("a.story", story), Folder::new());
    let files = [
        ("mira.png", "plain.png"),
        ("mira-sad.gif", "still.gif"),
        ("cafe.gif", "still.gif"),
        ("bell.oga", "vorbis.oga"),
    ];
    files.iter().for_each(|(name, own)| game.write(name, sample(&format!("godot/media/{own}"))));
    assert_eq!(game.run(&format!("export a.story --to godot -o '{}'", folder.path("").display()), "").err, "");
    pack(&folder, "game.zip");
    let shipped = Folder::new();
    entries_of(folder.read("game.zip")).into_iter().for_each(|(path, content)| shipped.write(&path, content));
    let seen_after = |presses: Json| {
        shipped.write("plan.gd", format!("const PRESSES = {presses}\n"));
        printed_by(&shipped, "demo_staging_driver.gd")
    };
    // Godot 4 imports no music as a loop.
    let music = if godot(&folder, &["--version"])[0].starts_with('3') { "(loop)" } else { "(once)" };
    let second = format!("Mira: Who? / Mira: Oh. <Continue> <Stats> cafe.gif.png mira.png {music} (once)");
    let ending = "Mira: Who? / Mira: Oh. / You have won an award: In. Get in. / The End: A <Play again> <Stats>";
    assert_eq!(
        seen_after(json!(["Knock", "", "", "Continue"])),
        [
            "Quiet. <Knock> <Stats>".into(),
            format!("Mira: Who? <Continue> <Stats> cafe.gif.png mira-sad.gif.png {music} (once)"),
            second.clone(),
            second,
            format!("{ending} cafe.gif.png mira.png {music} (once)"),
        ]
    );
    // It goes on from its autosave, with no sound.
    let menu = "Oil / You have won an award: In. Get in. <Continue> <[Checkpoint: Dawn]>";
    assert_eq!(
        seen_after(json!(["Stats", "[Checkpoint: Dawn]"])),
        [
            format!("{ending} cafe.gif.png mira.png {music}"),
            format!("{menu} cafe.gif.png {music}"),
            "Quiet. <Knock> <Stats>".into(),
        ]
    );
}

#[test]
fn each_picture_and_tune_loads_in_godot_or_is_warned_of() {
    let (folder, mut story) = (Folder::new(), "<A>\n".to_owned());
    let samples = files_under(&repository().join("tests/godot/media"));
    for name in &samples {
        folder.write(name, sample(&format!("godot/media/{name}")));
        let is_sound = [".wav", ".ogg", ".oga"].iter().any(|ending| name.ends_with(ending));
        story += &format!("~ {} {name}\n", if is_sound { "music" } else { "image" });
    }
    folder.write("a.story", story + "!END!");
    let (project, to) = (Folder::new(), "export a.story --to godot -o");
    let warnings = folder.run(&format!("{to} '{}'", project.path("").display()), "").err;
    let warned: Vec<_> = samples.iter().filter(|name| warnings.contains(&format!("`{name}`"))).collect();
    assert_eq!(warned, ["moving.webp", "opus.ogg", "sign.svg", "skeleton.ogg", "surround.wav", "ulaw.wav"]);

    pack(&project, "game.zip");
    let mut loaded = printed_by(&project, "media_driver.gd");
    // Godot 4 can play it.
    loaded.retain(|line| !line.as_str().unwrap().starts_with("skeleton"));
    assert_eq!(
        loaded,
        [
            "16-bit.bmp.png: 8x8 red",
            "24-bit.wav: 50 ms",
            "cmyk.jpg: 8x8 red",
            "jpeg.png.jpg: 8x8 red",
            "moving.webp.png: 8x8 red",
            "opus.ogg: nothing",
            "piped.wav: 50 ms",
            "plain.png: 8x8 red",
            "rgb.jpg: 8x8 red",
            "rle.bmp.png: 8x8 red",
            "sampled-411.jpg: 32x32 red",
            "sign.svg: 8x8 blank",
            "still.gif.png: 8x8 red",
            "style.svg: 8x8 red",
            "surround.wav: nothing",
            "turned.jpg: 4x8 red",
            "ulaw.wav: nothing",
            "use.svg: 8x8 red",
            "vorbis.oga.ogg: 50 ms",
        ]
    );
    let notice = &printed_by(&project, "look_driver.gd")[0];
    assert!(notice.as_str().unwrap().contains("cannot load res://talefold/a/opus.ogg"), "{notice}");
}

#[test]
fn media_that_is_cut_short_or_nested_without_end_is_only_warned_of() {
    let (folder, mut story) = (Folder::new(), "<A>\n~ image deep.svg\n".to_owned());
    folder.write("deep.svg", format!("<svg><use/>{}{}</svg>", "<g>".repeat(100_000), "</g>".repeat(100_000)));
    for name in ["24-bit.wav", "vorbis.oga", "cmyk.jpg", "rle.bmp", "moving.webp", "still.gif", "use.svg"] {
        for length in [0, 13, 21, 45] {
            folder.write(&format!("{length}-{name}"), &sample(&format!("godot/media/{name}"))[..length]);
            let is_sound = name.ends_with(".wav") || name.ends_with(".oga");
            story += &format!("~ {} {length}-{name}\n", if is_sound { "music" } else { "image" });
        }
    }
    folder.write("a.story", story + "!END!");
    let outcome = folder.run("export a.story --to godot", "");
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    for name in ["deep.svg", "45-24-bit.wav", "45-vorbis.oga", "0-cmyk.jpg", "45-use.svg"] {
        assert!(outcome.err.contains(&format!("`{name}`")), "{name}: {}", outcome.err);
    }
}

#[test]
fn the_demo_has_the_letters_of_europe_and_keeps_long_and_many_options_on_the_screen() {
    let long =
        "Ask him, at *great* length, what the fare was last winter and whether it is likely to rise again. ".repeat(2);
    let options = format!("> Pay\n  !END!\n> {long}\n  !END!\n") + &"> Wait\n  !END!\n".repeat(20);
    let folder = Folder::with("a.story", format!("|A|\n“Ёж” — Łódź, Ωμέγα, Việt… e\u{301}\n{options}"));
    folder.run("export a.story --to godot -o .", "");
    let seen = printed_by(&folder, "look_driver.gd");
    let [area, short, long] = [2, 3, 4].map(|at| serde_json::from_value::<[u32; 3]>(seen[at].clone()).unwrap());
    assert_eq!(seen[0], "");
    assert!(area[0] <= 360 && area[1] <= 640 && long[0] <= 360 && long[2] > 3 * short[2], "{seen:?}");

    folder.write("a.story", "|A|\n灯\n> On\n  !END!");
    fs::remove_dir_all(folder.path(".home")).unwrap();
    folder.run("export a.story --to godot -o .", "");
    let is_godot_3 = godot(&folder, &["--version"])[0].starts_with('3');
    let seen = printed_by(&folder, "look_driver.gd");
    assert_eq!(seen[0].as_str().unwrap().contains("Some letters are left out"), is_godot_3, "{seen:?}");
    assert!(seen[2][1].as_u64() <= Some(640), "the notice has pushed the options off the screen: {seen:?}");
}

#[test]
#[ignore = "needs GODOT to name a Godot 4"]
fn godot_4s_converter_leaves_the_words_of_a_new_project_alone() {
    let folder = Folder::with("a.story", "<A>\nLight the lamp.\n!END!");
    folder.run("export a.story --to godot -o .", "");
    assert!(godot(&folder, &["--convert-3to4"])[1].contains("already converted"));
    assert!(text(&folder, "talefold/a.gd").contains("Light the lamp."));
}

#[test]
fn two_games_of_one_title_keep_their_own_names_through_rewrites_and_moves() {
    let (folder, twin) = (Folder::new(), FERRY.replace("Pay him", "Pay her"));
    for (place, story, name) in [("one", FERRY, "ferry"), ("two", DRAGON, "ferry_2"), ("three", &twin, "ferry_3")] {
        write_game(&folder, place, story);
        assert_eq!(export(&folder, place), name);
    }
    let rewritten = FERRY.replace("The ferryman holds out his hand, and the fog comes down", "Nobody is here");
    write_game(&folder, "one", &rewritten);
    let edited = DRAGON.replace("village", "town");
    fs::remove_dir_all(folder.path("two")).unwrap();
    write_game(&folder, "moved", &edited);
    assert_eq!(["moved", "one", "three"].map(|place| export(&folder, place)), ["ferry_2", "ferry", "ferry_3"]);
    for (name, story) in [("ferry", &rewritten), ("ferry_2", &edited), ("ferry_3", &twin)] {
        assert_holds(&folder, name, story);
    }
}

#[test]
fn an_id_decides_which_game_an_export_is() {
    let folder = Folder::new();
    for (place, story, id, name) in
        [("one", FERRY, "a", "ferry"), ("one", FERRY, "b", "ferry_2"), ("two", DRAGON, "a", "ferry")]
    {
        write_game(&folder, place, story);
        folder.write(
            &format!("{place}/talefold.toml"),
            format!("id = \"{id}\"\ntitle = \"Ferry\"\nstart = \"ferry.story\""),
        );
        assert_eq!(export(&folder, place), name);
    }
}

#[test]
fn a_released_export_is_updated_by_its_own_game_only() {
    let folder = Folder::new();
    let released = String::from_utf8(sample("saves/godot-script-released.gd")).unwrap();
    folder.write("game/talefold/ferry.gd", released.replace('\n', "\r\n"));
    folder.write("game/talefold/ferry/art.png", picture(FERRY));
    let edited = FERRY.replace("fog", "rain");
    write_game(&folder, "other", DRAGON);
    write_game(&folder, "own", &edited);
    assert_eq!(["other", "own"].map(|place| export(&folder, place)), ["ferry_2", "ferry"]);
    assert_holds(&folder, "ferry", &edited);
}

#[test]
fn a_record_of_version_1_is_understood() {
    let folder = Folder::new();
    folder.write("game/talefold/ferry.gd", sample("saves/godot-script-released.gd"));
    folder.write("game/talefold/ferry/art.png", picture(FERRY));
    folder.write("game/talefold/ferry.files/export.record", sample("saves/godot-record-version-1.json"));
    write_game(&folder, "one", DRAGON);
    assert_eq!(export(&folder, "one"), "ferry");
    assert_holds(&folder, "ferry", DRAGON);
    assert_eq!(
        serde_json::from_slice::<Json>(&folder.read("game/talefold/ferry.files/export.record")).unwrap()["version"],
        1
    );
}

#[test]
fn only_media_that_an_export_wrote_is_replaced_or_deleted() {
    let (folder, copy) = (Folder::new(), "game/talefold/ferry/art.png");
    let refused =
        || folder.run("export one/ferry.story --to godot -o game", "").assert_fails(2, &["art.png", "Nothing"]);
    write_game(&folder, "one", FERRY);
    folder.write(copy, "the author's");
    refused();
    assert_eq!(files_under(&folder.path("game")).len(), 1);
    fs::remove_file(folder.path(copy)).unwrap();
    export(&folder, "one");

    folder.write(copy, "touched up");
    export(&folder, "one");
    write_game(&folder, "one", DRAGON);
    refused();
    folder.write("one/ferry.story", "<A>\n!END!");
    export(&folder, "one");
    assert_eq!(text(&folder, copy), "touched up");

    fs::remove_file(folder.path(copy)).unwrap();
    write_game(&folder, "one", FERRY);
    export(&folder, "one");
    folder.write("one/ferry.story", "<A>\n!END!");
    export(&folder, "one");
    assert!(!folder.path(copy).exists());
}

#[test]
fn a_game_that_is_kept_where_its_media_is_copied_to_loses_no_picture() {
    let (folder, place) = (Folder::new(), "game/talefold/ferry");
    write_game(&folder, place, FERRY);
    export(&folder, place);
    folder.write("game/talefold/ferry/ferry.story", "<A>\n!END!");
    assert_eq!(export(&folder, place), "ferry");
    assert_eq!(folder.read("game/talefold/ferry/art.png"), picture(FERRY));
}
