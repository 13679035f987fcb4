//! A rename, a move or a new file leaves the game as it was, and is undone as a whole.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Setup};

use super::Studio;
use crate::support::{Folder, choose, entries_of, files_under, in_memory, zip_of};

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg'/>";
const DECK: &str = r#"{"cards": [{"id": "a", "text": "One", "next": {"do": "end 'on'"}}]}"#;
const WORLD: &str = "Name: cave\nStart: hall\nName: hall\nDescription: A hall.\n[go] -> [gpit]\n```\nName: pit\nDescription: A pit.\n[up] -> [ghall]\n```\n";
const CARDS: &str = "(hero-set \"Folk\" \"Us\")\n(make-hero \"Lamp\" \"Wits\" 3 14 \"\" (add-attack 2))\n";

/// The game's folder is `game`.
struct Fixture {
    folder: Folder,
    studio: Studio,
}

impl Fixture {
    fn on(named: &str, files: &[(&str, &str)]) -> Fixture {
        let folder = Folder::new();
        files.iter().for_each(|(path, text)| folder.write(&format!("game/{path}"), text));
        Fixture { studio: Studio::of(&folder, &format!("game/{named}")), folder }
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.folder.read(&format!("game/{path}"))).unwrap()
    }

    fn files(&self) -> BTreeMap<String, String> {
        files_under(&self.folder.path("game")).into_iter().map(|path| (path.clone(), self.text(&path))).collect()
    }

    fn game(&self) -> Game {
        Game::load(&in_memory(&self.folder.path("game")), "").unwrap()
    }

    /// Does it, and makes sure that undoing it restores every byte, and that it can be done again. A refusal changes nothing.
    fn run(&self, task: Json) -> Result<Json, String> {
        let before = self.files();
        let done = self.studio.ask(task).inspect_err(|_| assert_eq!(self.files(), before))?;
        assert!(!done["notes"].to_string().contains("For saves"), "{done}");
        let (after, undone) = (self.files(), self.studio.ask(json!({ "undo": { "id": done["id"] } })).unwrap());
        assert_eq!(self.files(), before);
        let again = self.studio.ask(json!({ "undo": { "id": undone["id"] } }));
        assert_eq!(self.files(), after);
        again
    }

    fn moved(&self, from: &str, to: &str) -> Result<Json, String> {
        self.run(json!({ "move": { "from": from, "to": to } }))
    }

    fn added(&self, path: &str, text: &str) -> Result<Json, String> {
        self.run(json!({ "add": { "path": path, "text": text } }))
    }

    /// Renames the first `old` in the file.
    fn renamed(&self, path: &str, old: &str, name: &str) -> Result<Json, String> {
        let text = self.text(path);
        let before = &text[..text.find(old).unwrap()];
        let at =
            json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len() });
        self.run(json!({ "rename": { "cursor": { "path": path, "at": at }, "name": name, "keepsSaves": true } }))
    }
}

#[test]
fn saves_follow_a_variable_a_deck_and_an_adventure_through_renames() {
    let story = "~ var gold = 1\n~ var fame = 1\n|A|\n> Cave\n  ~ gold = 7\n  ~ play cave_world.txt\n  !END!\n> Road\n  ~ play road.json\n  !END!\n";
    let fixture = Fixture::on("", &[("main.story", story), ("cave_world.txt", WORLD), ("road.json", DECK)]);
    let [mut cave, mut road] = [(); 2].map(|()| Playthrough::start(&fixture.game(), Setup::seeded(1)).unwrap());
    choose(&mut cave, "Cave");
    cave.step(&Input::from_json(r#"{"say":"go"}"#).unwrap()).unwrap();
    choose(&mut road, "Road");
    fixture.renamed("main.story", "gold", "coins").unwrap();
    fixture.renamed("main.story", "coins", "purse").unwrap();
    fixture.renamed("cave_world.txt", "pit]", "well").unwrap();
    fixture.moved("cave_world.txt", "under/grotto").unwrap();
    fixture.moved("road.json", "lane.json").unwrap();
    let was = "[was]\npurse = [\"gold\", \"coins\"]\nwell = \"pit\"\n\"under/grotto_world.txt\" = \"cave_world.txt\"\n\"lane.json\" = \"road.json\"\n";
    assert_eq!(fixture.text("talefold.toml"), was);
    let [cave, road] =
        [cave, road].map(|old| Playthrough::restore(&fixture.game(), Setup::seeded(1), &old.save()).unwrap());
    assert_eq!((cave.frame().at, cave.frame().vars.get("purse"), cave.turn()), ("well", Some(&7.0.into()), 2));
    assert_eq!((road.frame().at, road.turn()), ("start", 1));

    assert!(fixture.renamed("main.story", "fame", "gold").unwrap_err().contains("older saves keep `purse`"));
}

#[test]
fn an_undo_also_reaches_what_has_been_written_since() {
    let (main, two) = ("~ include two.story\n~ var gold = 1\n<A>\n!B!\n", "<B>\n{gold}\n!END!\n");
    let fixture = Fixture::on("", &[("main.story", main), ("two.story", two), ("talefold.toml", "# Mine\nid = 'x'\n")]);
    let done = fixture.renamed("main.story", "gold", "coins").unwrap();
    fixture.folder.write("game/two.story", "<B>\n{coins}, yes, {coins}\n!END!\n");
    fixture.studio.ask(json!({ "undo": { "id": done["id"] } })).unwrap();
    let wanted = [main, "<B>\n{gold}, yes, {gold}\n!END!\n", "# Mine\nid = 'x'\n"];
    assert_eq!(["main.story", "two.story", "talefold.toml"].map(|path| fixture.text(path)), wanted);
}

#[test]
fn a_moved_file_keeps_the_start_and_its_own_paths() {
    let main = "~ include two.story\n<A>\n~ image art/map.svg\n~ image later.png\n~ play road.json\n!B!\n";
    let deck = r#"{"cards": [{"text": "<img src=\"art/map.svg\">", "image": "art/map.svg"}]}"#;
    let fixture = Fixture::on(
        "",
        &[
            ("main.story", main),
            ("two.story", "<B>\n!END!\n"),
            ("draft.story", "<C>\n~ image art/map.svg\n!END!\n"),
            ("road.json", deck),
            ("main.css", "p { background: url(art/map.svg#top) }"),
            ("art/map.svg", SVG),
        ],
    );
    fixture.moved("main.story", "one/main.story").unwrap();
    let moved = "~ include ../two.story\n<A>\n~ image ../art/map.svg\n~ image ../later.png\n~ play ../road.json\n!B!\n";
    assert_eq!(fixture.text("one/main.story"), moved);
    assert_eq!(fixture.text("one/main.css"), "p { background: url(\"../art/map.svg#top\") }");
    assert!(fixture.text("talefold.toml").starts_with("start = \"one/main.story\"\n"));

    fixture.moved("art/map.svg", "Old map").unwrap();
    assert_eq!(
        fixture.text("road.json"),
        r#"{"cards": [{"text": "<img src=\"Old%20map.svg\">", "image": "Old map.svg"}]}"#
    );
    assert_eq!(fixture.text("draft.story"), "<C>\n~ image Old map.svg\n!END!\n");
    assert!(fixture.text("one/main.css").contains("../Old%20map.svg#top") && !fixture.folder.path("game/art").exists());
    assert!(fixture.moved("Old map.svg", "map.png").unwrap_err().contains("what sort of file"));

    fixture.moved("one/main.css", "look").unwrap();
    assert_eq!(fixture.game().about().style.as_deref(), Some("look.css"));
}

#[test]
fn capitals_can_be_changed_and_a_name_may_have_a_dot() {
    let fixture = Fixture::on("", &[("main.story", "~ include two.story\n<A>\n!b!\n"), ("two.story", "<b>\n!END!\n")]);
    fixture.moved("two.story", "Two.story").unwrap();
    fixture.renamed("Two.story", "b", "B").unwrap();
    assert_eq!(Vec::from_iter(fixture.files().into_keys()), ["Two.story", "main.story"]);
    assert_eq!(fixture.text("main.story"), "~ include Two.story\n<A>\n!B!\n");
    fixture.moved("Two.story", "chapter 1.5").unwrap();
    fixture.renamed("chapter 1.5.story", "B", "chapter 1.5").unwrap();
    assert_eq!(fixture.text("main.story"), "~ include chapter 1.5.story\n<A>\n!chapter 1.5!\n");
    assert!(fixture.moved("chapter 1.5.story", "MAIN").unwrap_err().contains("capitals do not make names differ"));
    for name in ["../out", ".hidden", "con", "what?"] {
        assert!(fixture.moved("main.story", name).unwrap_err().contains("cannot be the name"), "{name}");
    }
}

#[test]
fn a_lone_story_keeps_its_title_and_its_styles() {
    for named in ["", "ferry.story"] {
        let fixture = Fixture::on(named, &[("ferry.story", "<A>\n!END!\n"), ("ferry.css", "p {}")]);
        fixture.moved("ferry.story", "boat.story").unwrap();
        let about = fixture.game().about().clone();
        assert_eq!((&*about.title, about.style.as_deref()), ("Ferry", Some("boat.css")));
        assert_eq!(fixture.studio.ask(json!({ "diagnostics": {} })).unwrap()["title"], "Ferry");
        assert_eq!(
            fixture.studio.ask(json!({ "edition": {} })).unwrap()["game"]["entry"],
            named.replace("ferry", "boat")
        );
    }
}

#[test]
fn a_part_that_is_open_by_itself_stays_in_the_game_round_it() {
    let fixture = Fixture::on("road.json", &[("main.story", "<A>\n~ play road.json\n!END!\n"), ("road.json", DECK)]);
    fixture.moved("road.json", "lane").unwrap();
    assert_eq!(fixture.text("main.story"), "<A>\n~ play lane.json\n!END!\n");
    assert_eq!(fixture.text("talefold.toml"), "[was]\n\"lane.json\" = \"road.json\"\n");
}

#[test]
fn a_rename_in_a_draft_leaves_the_folders_own_game_alone() {
    let (story, settings) = ("~ var fame = 1\n<A>\n{gold} {fame}\n!END!\n", "[vars]\ngold = 1\n[was]\nfame = 'luck'\n");
    let fixture =
        Fixture::on("draft.story", &[("main.story", story), ("draft.story", story), ("talefold.toml", settings)]);
    assert!(fixture.renamed("draft.story", "gold", "coins").unwrap_err().contains("line 3 of `main.story`"));
    fixture.renamed("draft.story", "fame", "glory").unwrap();
    assert_eq!(fixture.text("talefold.toml"), format!("{settings}glory = \"fame\"\n"));
}

#[test]
fn the_settings_keep_their_comments_their_spaces_and_a_sections_old_names() {
    let settings = "id = 'Qui\u{A0}?'\n[was]\n# In May\ngold = 'money' # Too dull\nHall = 'Lobby' # Too new\n";
    let fixture =
        Fixture::on("", &[("main.story", "~ var gold = 1\n<Hall>\n{gold}\n!END!\n"), ("talefold.toml", settings)]);
    fixture.renamed("main.story", "gold", "coins").unwrap();
    fixture.renamed("main.story", "Hall", "Foyer").unwrap();
    let was = "# In May\ncoins = [\"money\", \"gold\"] # Too dull\nFoyer = \"Lobby\" # Too new\n";
    assert_eq!(fixture.text("talefold.toml"), format!("id = 'Qui\u{A0}?'\n[was]\n{was}"));
}

#[test]
fn a_new_file_never_takes_over() {
    let fixture = Fixture::on("", &[("cards.lisp", CARDS)]);
    fixture.added("notes.story", "<A>\n!END!\n").unwrap();
    assert_eq!(fixture.text("talefold.toml"), "start = \".\"\n");
    fixture.added("more.lisp", "(hero-set \"More\" \"Them\")\n").unwrap();
    assert_eq!(fixture.text("more.lisp"), "; (hero-set \"More\" \"Them\")\n");
    assert_eq!(fixture.studio.ask(json!({ "edition": {} })).unwrap()["game"]["start"]["part"], "");
    assert_eq!(Vec::from_iter(fixture.game().kinds().map(|kind| kind.name)), ["table"]);

    let fixture = Fixture::on("", &[("ferry.story", "<A>\n~ play road\n!END!\n"), ("road/hill.json", DECK)]);
    fixture.added("main.story", "<B>\n!END!\n").unwrap();
    fixture.added("road/main.story", "<B>\n!END!\n").unwrap();
    assert_eq!(fixture.text("talefold.toml"), "start = \"ferry.story\"\n");
    assert_eq!(fixture.text("ferry.story"), "<A>\n~ play road/hill.json\n!END!\n");
}

#[test]
fn a_folder_that_is_played_is_followed() {
    let story = "<A>\n~ play cave\n~ play war\n~ play duel\n!END!\n";
    let fixture = Fixture::on(
        "",
        &[
            ("main.story", story),
            ("cave/cave_world.txt", WORLD),
            ("cave/pit.svg", SVG),
            ("war/cards.lisp", CARDS),
            ("duel/a.lisp", CARDS),
            ("duel/b.lisp", "(def spare 1)"),
        ],
    );
    assert!(fixture.moved("cave/pit.svg", "cave/hole").unwrap_err().contains("rename the scene"));
    fixture.renamed("cave/cave_world.txt", "pit]", "hole").unwrap();
    fixture.moved("cave/cave_world.txt", "deep/cave").unwrap();
    fixture.moved("war/cards.lisp", "battle").unwrap();
    assert_eq!(fixture.text("main.story"), "<A>\n~ play deep/cave_world.txt\n~ play battle.lisp\n~ play duel\n!END!\n");
    assert_eq!(Vec::from_iter(fixture.game().media()), ["deep/hole.svg"]);
    assert!(
        fixture.moved("duel/b.lisp", "b").unwrap_err().contains("`duel/b.lisp` would no longer be part of the game")
    );
}

#[test]
fn a_style_rule_follows_its_place() {
    let css = "/* [data-at=Pit] */ .story[data-at='Pit'] p, :not([data-at=hall]), [data-at^=Ce] {}";
    let story = "<hall>\n~ play cave_world.txt\n!Pit!\n<Pit>\n!END!\n";
    let fixture = Fixture::on("", &[("main.story", story), ("cave_world.txt", WORLD), ("main.css", css)]);
    assert!(fixture.renamed("main.story", "Pit", "Cellar").unwrap_err().contains("line 1 of `main.css`"));
    fixture.renamed("main.story", "Pit", "Vault").unwrap();
    fixture.renamed("main.story", "hall", "Porch").unwrap();
    let both = ":not(:is([data-at=hall], [data-at=\"Porch\"]))";
    assert_eq!(fixture.text("main.css"), css.replace("'Pit'", "\"Vault\"").replace(":not([data-at=hall])", both));
}

#[test]
fn mistakes_in_the_settings_never_leave_half_a_move() {
    let files = [("main.story", "~ include two.story\n<A>\n!B!\n"), ("two.story", "<B>\n!END!\n")];
    let fixture = Fixture::on("", &files);
    fixture.folder.write("game/talefold.toml", "title = Ferry\n");
    assert!(fixture.moved("two.story", "three").unwrap_err().starts_with("Mend line 1 of `talefold.toml`"));
    fixture.folder.write("game/talefold.toml", "undo = 'no'\n");
    fixture.moved("two.story", "three").unwrap();
    assert!(fixture.text("main.story").starts_with("~ include three.story\n"));
}

#[test]
fn a_meter_and_an_enemy_keep_their_icons() {
    for (written, wanted) in [
        (r#"[{"name": "flame", "max": 9}]"#, r#"[{"name": "oil", "icon": "flame", "max": 9}]"#),
        (r#"["flame"]"#, r#"[{"name": "oil", "icon": "flame"}]"#),
        (r#"{"flame": {"max": 9}}"#, r#"{"oil": {"icon": "flame", "max": 9}}"#),
    ] {
        let deck = |meters| format!(r#"{{"meters": {meters}, "cards": ["One"]}}"#);
        let fixture = Fixture::on("", &[("main.json", &deck(written))]);
        fixture.renamed("main.json", "flame", "oil").unwrap();
        assert_eq!(fixture.text("main.json"), deck(wanted));
    }

    let settings = "[meters.luck]\nmax = 9\n";
    let fixture = Fixture::on("", &[("main.csv", "text\nOne\n"), ("talefold.toml", settings), ("img/luck.svg", SVG)]);
    fixture.moved("img/luck.svg", "clover").unwrap();
    assert_eq!(fixture.text("talefold.toml"), "[meters.luck]\nicon = \"clover.svg\"\nmax = 9\n");

    let stats = "hp = 9\natk = 2\nspd = 0.1\nagl = 900\nrad = 15\nwpn = 'claw'\n";
    let dungeon = format!(
        "[hero]\n{stats}[weapons]\nclaw = {{ rng = 45, duration = 0.2, arc = 120 }}\n[enemies.wolf] # Grey\n{stats}pcp = 300\n[[levels]]\nenemies = [{{ type = 'wolf', count = 3 }}]\n"
    );
    let fixture = Fixture::on("", &[("main.dungeon.toml", &dungeon)]);
    let before = fixture.game();
    fixture.renamed("main.dungeon.toml", "wolf", "howler").unwrap();
    fixture.renamed("main.dungeon.toml", "howler", "growler").unwrap();
    assert_eq!(fixture.game().losses_since(&before), []);
    assert_eq!(
        fixture.text("main.dungeon.toml"),
        dungeon.replace("wolf", "growler").replace("Grey", "Grey\nicon = \"wolf-head\"")
    );

    let fixture =
        Fixture::on("", &[("main.dungeon.toml", &dungeon.replace("wolf", "GreyWolf")), ("talefold.toml", "id = 'x'")]);
    let before = fixture.game();
    fixture.renamed("main.dungeon.toml", "GreyWolf", "Howler").unwrap();
    assert_eq!(fixture.game().losses_since(&before), []);
}

#[test]
fn a_name_that_also_finds_a_file_is_renamed_where_it_is_defined() {
    for (written, wanted) in [
        (r#"[{"name": "oil"}]"#, r#"[{"name": "fuel", "icon": "img/oil.svg"}]"#),
        (r#"["oil"]"#, r#"[{"name": "fuel", "icon": "img/oil.svg"}]"#),
        (r#"{"oil": {}}"#, r#"{"fuel": {"icon": "img/oil.svg"}}"#),
    ] {
        let deck = |meters| format!(r#"{{"meters": {meters}, "cards": ["One"]}}"#);
        let fixture = Fixture::on("", &[("main.json", &deck(written)), ("img/oil.svg", SVG)]);
        fixture.renamed("main.json", "oil", "fuel").unwrap();
        assert_eq!(fixture.text("main.json"), deck(wanted));
    }

    let settings = "[meters.oil]\nmax = 9\n";
    let fixture = Fixture::on("", &[("main.csv", "text\nOne\n"), ("talefold.toml", settings), ("img/oil.svg", SVG)]);
    fixture.renamed("talefold.toml", "oil", "fuel").unwrap();
    assert!(fixture.text("talefold.toml").starts_with("[meters.fuel]\nicon = \"img/oil.svg\"\n"));

    // A meter with a `level` is no variable.
    let deck = r#"{"meters": [{"name": "oil", "level": "0.5"}], "cards": ["One"]}"#;
    let fixture = Fixture::on("", &[("main.json", deck), ("img/oil.svg", SVG)]);
    assert_eq!(fixture.renamed("main.json", "oil", "fuel").unwrap_err(), "There is no name here to change.");
}

#[test]
fn a_file_is_moved_inside_a_zip() {
    let folder =
        Folder::with("a.zip", zip_of(&[("main.story", "~ include b.story\n<A>\n!B!\n"), ("b.story", "<B>\n!END!\n")]));
    let moved = |zip, from: &str| Studio::of(&folder, zip).ask(json!({ "move": { "from": from, "to": "in/c" } }));
    moved("a.zip", "b.story").unwrap();
    let entries = entries_of(folder.read("a.zip"));
    assert_eq!(Vec::from_iter(entries.keys()), ["in/c.story", "main.story"]);
    assert!(entries["main.story"].starts_with(b"~ include in/c.story\n"));

    folder.write("cave.zip", zip_of(&[("cave/cave_world.txt", WORLD)]));
    assert!(moved("cave.zip", "cave_world.txt").unwrap_err().contains("rename the zip itself"));
}

#[test]
fn a_file_that_cannot_be_written_leaves_all_as_it_was() {
    let fixture = Fixture::on("", &[("main.story", "~ include a.story\n<A>\n!B!\n"), ("a.story", "<B>\n!END!\n")]);
    let main = fixture.folder.path("game/main.story");
    let mut permissions = main.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(main, permissions).unwrap();
    assert!(fixture.moved("a.story", "b").unwrap_err().ends_with("it is read-only. Nothing was changed."));
}

#[test]
fn the_game_is_mended_after_a_rename_from_outside() {
    for named in ["", "main.story"] {
        let fixture =
            Fixture::on(named, &[("main.story", "~ include a.story\n<A>\n!B!\n"), ("a.story", "<B>\n!END!\n")]);
        fixture.studio.ask(json!({ "scan": {} })).unwrap();
        std::fs::rename(fixture.folder.path("game/a.story"), fixture.folder.path("game/b.story")).unwrap();
        assert_eq!(fixture.studio.ask(json!({ "scan": {} })).unwrap()["moves"], json!({ "a.story": "b.story" }));
        fixture.run(json!({ "followMoves": { "from": ["a.story"] } })).unwrap();
        assert_eq!(fixture.text("main.story"), "~ include b.story\n<A>\n!B!\n");
    }
}

#[test]
fn a_portraits_moods_go_with_it_and_every_path_of_staging_is_followed() {
    let story = "~ speaker Mira \"mira.svg\"\n~ speaker Kid \"mira-young.svg\"\n<A>\n~ background mira-house.svg; sound door.wav\n\
        Mira: {@mood sad} Oh.\nMira: {@mood undrawn} See map.svg\nKid: Hi.\n~ play road.json\n!END!\n";
    let deck = r#"{"cards": [{"text": "{@mood cross} No.", "speaker": "Tom"}, {"text": "{@mood undrawn} So.", "portrait": "mira.svg", "next": {"do": "sound door.wav; end"}}]}"#;
    let texts =
        [("main.story", story), ("road.json", deck), ("talefold.toml", "id = 'a'\n[speakers]\nTom = \"tom.svg\"\n")];
    let moods =
        ["mira-sad.svg", "mira-sketch.svg", "mira-young-glad.svg", "tom-cross.svg", "bo-undrawn.svg", "al-sad.svg"];
    let named = ["mira.svg", "mira-young.svg", "mira-house.svg", "tom.svg", "door.wav"];
    let media = Vec::from_iter(moods.into_iter().chain(named).map(|path| (path, SVG)));
    let fixture = Fixture::on("", &[&texts[..], &media].concat());
    for (from, to, why) in [
        ("mira-sad.svg", "mira-glum.svg", "Rename `mira.svg`, and its moods go with it"),
        ("tom-cross.svg", "art/tom-cross.svg", "the portrait of `Tom` for the mood `cross`"),
        ("mira.svg", "al.svg", "The mood `mira-sad.svg` must go with `mira.svg`"),
        ("mira.svg", "bo.svg", "`Mira` would have another portrait for the mood `undrawn`"),
    ] {
        let refusal = fixture.moved(from, to).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
    assert!(fixture.renamed("talefold.toml", "Tom", "Tim").unwrap_err().contains("a deck's cards have it too"));

    fixture.moved("mira.svg", "art/nora.svg").unwrap();
    fixture.moved("tom.svg", "art/tom.svg").unwrap();
    let moved = ["nora-sad.svg", "nora-sketch.svg", "nora.svg", "tom-cross.svg", "tom.svg"];
    assert_eq!(files_under(&fixture.folder.path("game/art")), moved);
    fixture.moved("door.wav", "knock").unwrap();
    fixture.moved("mira-house.svg", "house").unwrap();
    fixture.moved("main.story", "one/main.story").unwrap();
    fixture.moved("road.json", "one/road.json").unwrap();
    let paths = [
        ("mira.svg", "../art/nora.svg"),
        ("mira-young", "../mira-young"),
        ("mira-house", "../house"),
        ("door", "../knock"),
    ];
    for (path, text) in [("one/main.story", story), ("one/road.json", deck)] {
        assert_eq!(fixture.text(path), paths.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)));
    }
    assert!(fixture.text("talefold.toml").contains("Tom = \"art/tom.svg\""));
}

#[test]
fn saves_keep_their_kept_variables_and_awards_through_renames() {
    let story = "~ keep runs = 0\n~ speaker Mira\n~ status Stats\n|A|\n> Go\n~ runs += 1; award \"First\" \"Go\"\nMira: Well?\n> Stop !END!\n<Stats>\n{runs}\n";
    let fixture = Fixture::on("", &[("main.story", story), ("main.css", "[data-speaker=Mira], [data-at=Mira] {}")]);
    let mut old = Playthrough::start(&fixture.game(), Setup::seeded(1)).unwrap();
    choose(&mut old, "Go");
    for (old, new) in [("runs", "lives"), ("First", "Start"), ("Mira", "Nora"), ("Stats", "Things")] {
        fixture.renamed("main.story", old, new).unwrap();
    }
    assert_eq!(fixture.text("main.css"), "[data-speaker=\"Nora\"], [data-at=Mira] {}");
    let mut play = Playthrough::restore(&fixture.game(), Setup::seeded(1), &old.save()).unwrap();
    assert_eq!(play.turn(), 1);
    play.step(&Input::Restart).unwrap();
    let frame = serde_json::to_value(play.frame()).unwrap();
    assert_eq!((&frame["status"][0]["text"], &frame["awards"][0]["name"]), (&json!("1"), &json!("Start")));
}
