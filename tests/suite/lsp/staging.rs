//! Speakers, moods, sounds, awards, kept variables and the status page: completed, explained, followed and renamed.

use serde_json::{Value as Json, json};

use super::editor::{Editor, applied};

const STORY: &str = r#"~ var hero = "Ana"
~ keep runs = 0
~ speaker Mira "art/mira.png"
~ speaker {hero}
~ status Stats
<Cafe>
~ background art/cafe.png; sound door.wav
~ checkpoint "Chapter 2"
Mira: {@mood sad} Again?
{hero}: Yes.
Tom: Tea.
Note: this is prose.
~ award "Regular" "Come back"
~ award "regular"; runs += 1
~ reset hero, runs
// Here
!END!
<Stats>
Visits: {bar(runs, 10)} {seen}
"#;
const SETTINGS: &str = "[keep]\nseen = false\n[speakers]\nTom = \"art/tom.png\"\n";

fn editor() -> Editor {
    let media =
        ["art/mira.png", "art/mira-sad.png", "art/Mira-very-glad.svg", "art/tom.png", "art/cafe.png", "door.wav"];
    let texts = [("main.story", STORY), ("talefold.toml", SETTINGS)];
    Editor::with(&[&media.map(|path| (path, "x"))[..], &texts].concat())
}

/// The story, with the cursor where `marked` has it.
fn at(marked: &str) -> String {
    let plain = marked.replace('‸', "");
    assert!(STORY.contains(&plain), "{plain}");
    STORY.replacen(&plain, marked, 1)
}

fn in_section(line: &str) -> String {
    STORY.replace("// Here", line)
}

fn in_preamble(line: &str) -> String {
    STORY.replace("~ status Stats", line)
}

#[test]
fn a_story_is_offered_what_can_go_there() {
    let mut editor = editor();
    editor.open("main.story", STORY);
    assert_eq!(editor.diagnostics("main.story"), Vec::<Json>::new());
    let pictures = ["art/Mira-very-glad.svg", "art/cafe.png", "art/mira-sad.png", "art/mira.png", "art/tom.png"];
    for (text, wanted) in [
        (in_section("~ sound ‸"), &["door.wav"][..]),
        (in_section("~ background ‸"), &[&pictures[..], &["off"]].concat()),
        (in_section("‸"), &["Mira", "{hero}", "Tom"]),
        (in_section("mi‸"), &["Mira"]),
        (in_section("Mira ‸"), &[]),
        (in_section("Mira: {@mood ‸}"), &["sad", "very-glad"]),
        (in_section("Tom: {@mood ‸}"), &[]),
        (in_section("Mira: {@m‸}"), &["mood"]),
        (in_section("~ award \"Reg‸\""), &["Regular"]),
        (in_section("~ award \"Regular\" \"‸\""), &[]),
        (in_section("~ checkpoint \"‸"), &["Chapter 2"]),
        (in_section("~ pause ‸"), &[]),
        (in_preamble("~ status ‸"), &["Stats"]),
        (in_preamble("~ speaker Bo \"‸\""), &pictures),
        (in_preamble("~ keep ‸"), &[]),
        (in_preamble("M‸"), &[]),
    ] {
        assert_eq!(editor.offers("main.story", &text), wanted, "{text}");
    }
    for (typed, label, whole) in [
        ("M‸", "Mira", "Mira: "),
        ("T‸im: Hello.", "Tom", "Tom: Hello."),
        ("~ award ‸", "Regular", "~ award \"Regular\""),
        ("~ reset hero, ru‸", "runs", "~ reset hero, runs"),
        ("~ sound level = ru‸", "runs", "~ sound level = runs"),
        ("~ pa‸", "pause", "~ pause"),
    ] {
        assert_eq!(editor.accept("main.story", &in_section(typed), label), in_section(whole));
    }
    let mut words = |name: &str, text: &str| {
        let offered = editor.offers(name, text);
        let new = ["keep", "speaker", "status", "image", "sound", "pause", "reset"].into_iter();
        Vec::from_iter(new.filter(|word| offered.iter().any(|label| label == word)))
    };
    assert_eq!(words("main.story", &in_preamble("~ ‸")), ["keep", "speaker", "status"]);
    assert_eq!(words("main.story", &in_section("~ ‸")), ["image", "sound", "pause", "reset"]);
    assert_eq!(words("main.story", &format!("{STORY}~ ‸")), ["image"]);
    assert_eq!(words("deck.json", r#"{"cards": [{"left": {"do": "‸"}}]}"#), ["image", "sound", "reset"]);
}

#[test]
fn settings_and_cards_are_offered_their_keys_and_values() {
    let mut editor = editor();
    editor.open("main.story", &in_section("~ two words = 1; play deck.json"));
    editor.open("talefold.toml", SETTINGS);
    for (typed, label, whole) in [
        ("layout = ‸", "novel", "layout = \"novel\""),
        ("theme = \"go‸\"", "gothic", "theme = \"gothic\""),
        ("[sp‸", "speakers", "[speakers"),
        ("[keep]\ntw‸", "two words", "[keep]\n\"two words\" = "),
        ("[speakers]\nM‸", "Mira", "[speakers]\nMira = "),
        ("[speakers]\nMusic = \"‸\"", "art/tom.png", "[speakers]\nMusic = \"art/tom.png\""),
        ("[credits]\nW‸", "Writing", "[credits]\nWriting = "),
    ] {
        assert_eq!(editor.accept("talefold.toml", typed, label), whole);
    }
    // The engine's own lists are in its warnings.
    for key in ["layout", "theme"] {
        let offered = editor.offers("talefold.toml", &format!("{key} = \"‸\""));
        let folder = crate::support::Folder::with("main.story", "<A>\n!END!\n");
        folder.write("talefold.toml", format!("{key} = \"?\""));
        let game = talefold_engine::Game::load(&crate::support::in_memory(&folder.path("")), "").unwrap();
        assert!(game.diagnostics()[0].message.ends_with(&format!("one of: {}", offered.join(", "))), "{offered:?}");
    }

    editor.open("talefold.toml", SETTINGS);
    let deck = |card: &str| {
        format!(r#"{{"cards": [{{"text": "A", "speaker": "Bo", "portrait": "art/mira.png"}}, {{{card}}}]}}"#)
    };
    editor.open("deck.json", &deck(r#""text": "B""#));
    editor.shown();
    for (typed, label, whole) in [
        (r#""po‸""#, "portrait", r#""portrait""#),
        (r#""speaker": "‸""#, "Tom", r#""speaker": "Tom""#),
        (r#""speaker": ‸"#, "Bo", r#""speaker": "Bo""#),
        (r#""portrait": "‸""#, "art/tom.png", r#""portrait": "art/tom.png""#),
        (r#""text": "{@mood s‸}""#, "sad", r#""text": "{@mood sad}""#),
        (r#""left": {"do": "award ‸"}"#, "Regular", r#""left": {"do": "award \"Regular\""}"#),
        (r#""left": {"do": "award 'R‸'"}"#, "Regular", r#""left": {"do": "award 'Regular'"}"#),
    ] {
        assert_eq!(editor.accept("deck.json", &deck(typed), label), deck(whole));
    }
}

#[test]
fn staging_is_explained_and_followed() {
    let mut editor = editor();
    for (marked, wanted) in [
        ("M‸ira: ", &["says 1 line", "`art/mira.png`", "`sad`, `very-glad`"][..]),
        ("@mood s‸ad", &["art/mira-sad.png"]),
        ("@mo‸od", &["another portrait"]),
        ("\"reg‸ular\"", &["given in 2 places", "Come back"]),
        ("\"Chap‸ter", &["This checkpoint"]),
        ("; so‸und", &["sound door.wav"]),
        ("~ ke‸ep", &["outlives a restart"]),
    ] {
        let hover = editor.hover("main.story", &at(marked));
        assert!(wanted.iter().all(|words| hover.contains(words)), "{marked}: {hover}");
    }
    for line in ["~ so‸und(2)", "Wait; pa‸use."] {
        assert_eq!(editor.hover("main.story", &in_section(line)), "", "{line}");
    }
    for (marked, file, line) in [
        ("M‸ira: ", "main.story", 2),
        ("{he‸ro}: ", "main.story", 0),
        ("T‸om: ", "talefold.toml", 3),
        ("@mood s‸ad", "art/mira-sad.png", 0),
        ("\"reg‸ular\"", "main.story", 12),
        ("status St‸ats", "main.story", 17),
    ] {
        let found = editor.ask("definition", "main.story", &at(marked), json!({}));
        assert_eq!(
            (&found["uri"], &found["range"]["start"]["line"]),
            (&json!(editor.uri(file)), &json!(line)),
            "{marked}"
        );
    }
    let outline = editor.ask("documentSymbol", "main.story", STORY, json!({}));
    let names = Vec::from_iter(outline.as_array().unwrap().iter().map(|symbol| &symbol["name"]));
    assert_eq!(names, ["hero", "runs", "Mira", "Cafe", "Stats"]);
    let fixes = editor.ask("codeAction", "main.story", &in_section("Miira‸: Hello."), json!({}));
    let edits = &fixes[0]["edit"]["changes"][editor.uri("main.story")];
    assert_eq!(applied(&in_section("Miira: Hello."), edits), in_section("Mira: Hello."));
}

#[test]
fn a_rename_reaches_every_new_form_or_is_refused() {
    let mut editor = editor();
    let mut renamed = |marked: &str, new: &str| editor.rename("main.story", &at(marked), new);
    let story = |changes: Result<Vec<(String, String)>, String>| changes.unwrap().remove(0).1;
    assert_eq!(story(renamed("var he‸ro", "me")), STORY.replace("hero", "me"));
    assert_eq!(story(renamed("bar(ru‸ns", "lives")), STORY.replace("runs", "lives"));
    assert_eq!(story(renamed("status St‸ats", "Your things")), STORY.replace("Stats", "Your things"));
    assert_eq!(story(renamed("M‸ira: ", "Nora")), STORY.replace("Mira", "Nora"));
    for (marked, old, new, key) in
        [("{se‸en}", "seen", "was here", "\"was here\""), ("T‸om: ", "Tom", "Old Tom", "\"Old Tom\"")]
    {
        let changes = renamed(marked, new).unwrap();
        assert_eq!(changes[0].1, STORY.replace(old, new));
        assert!(changes[1].1.starts_with(&SETTINGS.replace(old, key)), "{changes:?}");
    }
    let changes = renamed("\"reg‸ular\"", "Local").unwrap();
    assert_eq!(changes[0].1, STORY.replace("Regular", "Local").replace("regular", "Local"));
    assert!(changes[1].1.ends_with("[was]\nLocal = \"Regular\"\n"), "{changes:?}");
    for (marked, new, why) in [
        ("M‸ira: ", "Note", "who says a line"),
        ("M‸ira: ", "Tom", "another speaker's"),
        ("M‸ira: ", "{someone}", "who says a line"),
        ("status St‸ats", "Stats ~", "will not do"),
        ("\"Chap‸ter", "Two", "saves hold it"),
    ] {
        let refusal = renamed(marked, new).unwrap_err();
        assert!(refusal.contains(why), "{new}: {refusal}");
    }
}

#[test]
fn an_editor_that_renames_a_portrait_is_told_to_rename_its_moods() {
    let mut editor = editor();
    editor.move_file("art/mira.png", "art/nora.png");
    assert_eq!(editor.saved("main.story"), STORY.replace("mira.png", "nora.png"));
    assert_eq!([editor.saved("art/nora-sad.png"), editor.saved("art/nora-very-glad.svg")], ["x"; 2]);
}
