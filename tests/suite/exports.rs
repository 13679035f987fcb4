//! An export gives away none of the author's notes, and replaces none of their work.

use serde_json::Value as Json;
use talefold_core::{Chance, Rng};
use talefold_engine::tools::COMPILED_NAME;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Functions, Game, MemoryFiles, Playthrough, Setup};

use crate::mixed::sensible;
use crate::support::{Folder, entries_of, files_under, in_memory, repository, zip_of};

const STORY: &str = "|A|\n> Go\n  !END!\n";

fn page_of(folder: &Folder, game: &str) -> String {
    let outcome = folder.run(&format!("export {game} -o out/page.html"), "");
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    String::from_utf8(folder.read("out/page.html")).unwrap()
}

/// As the page's own engine loads it.
fn game_in(page: &str) -> Game {
    let launch = page.split("id=\"talefold-launch\">").nth(1).unwrap().split("</script>").next().unwrap();
    let bundle = serde_json::from_str::<Json>(launch).unwrap()["game"].take();
    if let Some(compiled) = bundle["texts"][COMPILED_NAME].as_str() {
        return Game::from_compiled(compiled).unwrap();
    }
    let files = ["texts", "media"].into_iter().flat_map(|key| bundle[key].as_object().unwrap());
    let files: MemoryFiles = files.map(|(path, text)| (path.as_str(), text.as_str().unwrap())).collect();
    let (part, is_whole) = (bundle["start"]["part"].as_str().unwrap(), bundle["start"]["isWhole"] == true);
    Game::load_packed(&files, part.to_owned(), is_whole, &Functions::default()).unwrap()
}

fn assert_play_alike(source: &Game, exported: &Game) {
    for seed in 0..3 {
        let [mut one, mut other] =
            [source, exported].map(|game| Playthrough::start(game, Setup::seeded(seed)).unwrap());
        let dice = &mut Rng::seeded(seed);
        while let Some(input) = sensible(&one, dice).filter(|_| one.turn() < 150) {
            one.step(&input).unwrap();
            other.step(&input).unwrap();
            if dice.below(20) == 0 {
                let carried = Playthrough::restore(exported, Setup::seeded(seed), &one.save()).unwrap();
                assert_eq!(carried.turn(), one.turn());
            }
            assert_eq!(serde_json::json!(one.frame()), serde_json::json!(other.frame()));
        }
    }
}

#[test]
fn no_comment_of_any_kind_of_file_is_exported_and_the_game_is_the_same() {
    let (folder, template) = (Folder::new(), repository().join("templates/mixed"));
    for path in files_under(&template) {
        let text = std::fs::read(template.join(&path)).unwrap();
        let comment = match path.rsplit('.').next().unwrap() {
            "story" => "// SPOILER\n  // SPOILER {\n",
            "json" => "// SPOILER \"\n/* SPOILER\nSPOILER */",
            _ if path == "talefold.toml" => "# SPOILER \"\nnote = '''SPOILER'''\n",
            "toml" => "# SPOILER\n",
            "lisp" => "; SPOILER \"\n",
            _ => "",
        };
        folder.write(&format!("game/{path}"), [comment.as_bytes(), &text].concat());
    }
    folder.write("game/main.css", "/*! LICENCE */ a { /* SPOILER */ content: '/* kept */' }");
    let page = page_of(&folder, "game");
    assert!(!page.contains("SPOILER") && page.contains("LICENCE") && page.contains("/* kept */"));
    let source = Game::load(&in_memory(&folder.path("game")), "").unwrap();
    assert_eq!(source.kinds().count(), 5);
    let lines = |game: &Game| Vec::from_iter(game.sources().map(|(_, text)| text.lines().count()));
    assert_eq!(lines(&source), lines(&game_in(&page)));
    assert_play_alike(&source, &game_in(&page));
    folder.run("export game -o game.zip", "");
    assert!(!String::from_utf8_lossy(&entries_of(folder.read("game.zip"))["index.html"]).contains("SPOILER"));
}

#[test]
fn staging_outlasts_the_comments_and_notes_round_it() {
    let story = "SPOILER\n~ speaker Mira \"mira.svg\"\n// SPOILER\n~ keep runs = 0\n~ status Stats\n|A|\n~ award \"A // b\" \"C\"\n\
        Mira: {@mood sad} // So.\nTom: Well?\n> On\n~ play deck.csv\n!END!\n<Stats>\n// SPOILER\n{bar(runs, 2)} {seen}\n";
    let settings = "layout = 'novel' # SPOILER\n[keep]\nseen = 1\n[speakers]\nTom = 'mira.svg' # SPOILER\n[credits]\nArt = ['No. #1']\n";
    let folder = Folder::with("game/main.story", story);
    folder.write("game/talefold.toml", settings);
    folder.write("game/deck.csv", "text,notes,speaker,portrait\n{@mood sad} No.,SPOILER,Bo,mira.svg\n");
    ["game/mira.svg", "game/mira-sad.svg"].iter().for_each(|path| folder.write(path, "<svg/>"));
    let (page, source) = (page_of(&folder, "game"), Game::load(&in_memory(&folder.path("game")), "").unwrap());
    assert!(!page.contains("SPOILER"));
    assert_eq!(source.about(), game_in(&page).about());
    assert_play_alike(&source, &game_in(&page));
}

#[test]
fn a_decks_notes_are_left_out_and_what_only_looks_like_a_comment_stays() {
    let json = r#"{"note": "SPOILER", "cards": [
        {"html": "See http://a.b /* c */", "hint": {"why": ["SPOILER"]}, "left": {"hint": "Go"}}]}"#;
    let sheet = "SPOILER plan;;;\n\n# SPOILER;text;notes;left hint;left oil\nSPOILER;\"A; \"\"flare\"\"\n// falls\";\"SPOILER\nSPOILER\";Go;-0,25\n\
                 ;Fog.;;Row;0,5\n# SPOILER;text;notes;left hint;left oil\n;Rain.;;;\n";
    let cards =
        "(hero-set \"Crew\" \"Town\")\n(make-hero \"A; \\\" ; B\" \"Tech\" 2 9 \"\" (add-attack 1)) ; SPOILER\n";
    for (name, text) in [("a.json", json), ("a.csv", sheet), ("a.lisp", cards)] {
        let folder = Folder::with(name, text);
        let page = page_of(&folder, name);
        assert!(!page.contains("SPOILER"), "{name}");
        assert_play_alike(&Game::from_text(name, text).unwrap(), &game_in(&page));
    }
    for (name, text) in [("a.json", r#"{"cards": ["A<!-- SPOILER -->"]}"#), ("a.csv", "text\nA<!-- SPOILER -->\n")] {
        assert!(!page_of(&Folder::with(name, text), name).contains("SPOILER"), "{name}");
    }
}

#[test]
fn a_page_starts_where_its_folder_does_with_the_same_id() {
    let folder = Folder::with("cave/cave_world.txt", crate::support::story_file("[x] -> [~ play dream.story]\n"));
    folder.write("cave/dream.story", STORY);
    folder.write("cave/talefold.toml", "id = 'cave'");
    for (game, part, id) in
        [("cave", "cave_world.txt", "cave"), ("cave/dream.story", "dream.story", "cave/dream.story")]
    {
        let game = game_in(&page_of(&folder, game));
        assert_eq!((game.first_part(), game.about().id.as_deref()), (part, Some(id)));
    }
}

#[test]
fn only_an_export_that_nobody_has_changed_is_replaced() {
    let folder = Folder::with("a.story", "<A>\n~ image é 1.svg\n!END!\n");
    folder.write("é 1.svg", "<svg/>");
    let page = page_of(&folder, "a.story");
    let unsealed = &page[..page.rfind("<!--").unwrap()];
    let kept: [(&str, Vec<u8>); 6] = [
        ("site.html", "<!doctype html>\n<h1>My games</h1>".into()),
        ("draft.htm", "Chapter one".into()),
        ("changed.html", page.replace("</body>", "<p>By me</p></body>").into()),
        ("site.zip", zip_of(&[("index.html", "<!doctype html><h1>My games</h1>")])),
        ("more.zip", zip_of(&[("index.html", &page), ("readme.txt", "Hello")])),
        ("broken.zip", "half a zip".into()),
    ];
    for (name, content) in kept {
        folder.write(name, &content);
        folder.run(&format!("export a.story -o {name}"), "").assert_fails(2, &[name, "not an earlier export"]);
        folder
            .run(&format!("sim a.story --runs 1 --html {name}"), "")
            .assert_fails(2, &[name, "not an earlier report"]);
        assert_eq!(folder.read(name), content);
    }
    folder.write("released.html", unsealed);
    folder.write("from-git.html", page.replace('\n', "\r\n"));
    for output in ["released.html", "from-git.html", "a.zip", "a.zip", "a.json", "a.json"] {
        assert_eq!(folder.run(&format!("export a.story -o {output}"), "").status, 0, "{output}");
    }
    (0..2).for_each(|_| assert_eq!(folder.run("sim a.story --runs 1 --html report.html", "").status, 0));
}

#[test]
fn export_warns_of_a_fault_and_of_a_zip_that_itch_would_refuse() {
    let outcome = Folder::with("a.story", "<A>\n!B!\n<B>\n!A!\n").run("export a.story", "");
    outcome.assert_fails(0, &["for ever", "a.story:", "a player can get stuck", "Wrote"]);
    assert_eq!(Folder::with("a.story", STORY).run("export a.story --to zip", "").err, "");

    let pictures: String = (0..1000).map(|number| format!("~ image {number}.svg\n")).collect();
    let folder = Folder::with("a.story", format!("<A>\n{pictures}!END!\n"));
    (0..1000).for_each(|number| folder.write(&format!("{number}.svg"), "<svg/>"));
    folder.run("export a.story --to zip", "").assert_fails(0, &["has 1001 files", "itch.io", "Wrote"]);
}

#[test]
fn however_it_was_saved_an_export_leaves_out_the_same_text() {
    let story = "Plot: é é SECRET é\n<A>\nHello.\n!END!\né é SECRET é\n";
    for (name, saved) in crate::files::SAVINGS {
        let folder = Folder::with("a.story", saved(story));
        let page = page_of(&folder, "a.story");
        assert!(page.contains("Hello.") && !page.contains("SECRET"), "{name}");
    }
}
