//! The studio's server, asked as its page asks it. The page itself is tested in `web/tests/studio.test.js`.

mod history;
mod in_memory;
mod renaming;

use std::io::{BufRead, BufReader};
use std::process::Child;

use serde_json::{Value as Json, json};
use talefold_engine::{Game, Input, Playthrough, Setup};

use crate::support::{Folder, entries_of, files_under, in_memory, zip_of};

const STORY: &str = "<A>\nCafé.\n!END!\n";

struct Studio {
    process: Child,
    address: String,
    token: String,
    agent: ureq::Agent,
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Studio {
    fn of(folder: &Folder, game: &str) -> Studio {
        let mut process = folder.command(&format!("edit {game} --no-open --port 0")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split(' ').next_back().unwrap().trim().trim_end_matches('/').to_owned();
        let agent: ureq::Agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let page = agent.get(&address).call().unwrap().into_body().read_to_string().unwrap();
        let token = page.split("\"token\":\"").nth(1).unwrap()[..32].to_owned();
        Studio { process, address, token, agent }
    }

    fn send(&self, headers: &[(&str, &str)], task: &Json) -> (u16, Vec<u8>) {
        let request = self.agent.post(format!("{}/studio", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = request.send(json!({ "task": task }).to_string()).unwrap();
        (response.status().as_u16(), response.into_body().read_to_vec().unwrap())
    }

    fn bytes(&self, task: &Json) -> Result<Vec<u8>, String> {
        match self.send(&[("origin", &self.address), ("talefold-token", &self.token)], task) {
            (200, body) => Ok(body),
            (_, body) => Err(String::from_utf8(body).unwrap()),
        }
    }

    fn ask(&self, task: Json) -> Result<Json, String> {
        self.bytes(&task).map(|body| serde_json::from_slice(&body).unwrap())
    }

    fn save(&self, path: &str, base: Option<&str>, text: &str) -> Result<Json, String> {
        self.ask(json!({ "save": { "path": path, "base": base, "text": text } }))
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let folder = Folder::with("main.story", STORY);
    let studio = Studio::of(&folder, ".");
    let (task, address, token) =
        (json!({ "save": { "path": "main.story", "base": STORY, "text": "" } }), &*studio.address, &*studio.token);
    let renamed = address.replace("127.0.0.1", "example.test");
    for headers in [
        vec![("origin", address)],
        vec![("talefold-token", token)],
        vec![("origin", address), ("talefold-token", "0")],
        vec![("origin", "http://example.test"), ("talefold-token", token)],
        vec![("origin", &renamed), ("host", &renamed["http://".len()..]), ("talefold-token", token)],
    ] {
        assert_eq!(studio.send(&headers, &task).0, 403, "{headers:?}");
    }
    assert_eq!(folder.read("main.story"), STORY.as_bytes());
}

#[test]
fn it_keeps_to_the_games_own_text() {
    let folder = Folder::with("game/main.story", STORY);
    for name in ["secret.story", "game/.git/config.toml", "game/run.sh", "game/diary.txt"] {
        folder.write(name, "private");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("secret.story"), folder.path("game/link.story")).unwrap();
    let (before, outside) = (files_under(&folder.path("")), folder.path("secret.story").display().to_string());
    let whole = ["../secret.story", &outside, ".git/config.toml", "run.sh", "link.story", "a/../../secret.story"];
    for (game, paths) in [("game", &whole[..]), ("game/main.story", &["diary.txt"])] {
        let studio = Studio::of(&folder, game);
        for path in paths.iter().filter(|path| cfg!(unix) || **path != "link.story") {
            studio.ask(json!({ "read": { "path": path } })).unwrap_err();
            studio.save(path, Some("private"), "x").unwrap_err();
            studio.ask(json!({ "delete": { "path": path } })).unwrap_err();
            studio.ask(json!({ "move": { "from": path, "to": "mine.story" } })).unwrap_err();
            let hover = studio.ask(json!({ "complete": { "path": path, "at": { "line": 0, "character": 0 } } }));
            assert_eq!(hover, Ok(Json::Null));
        }
        studio.save("new.sh", None, "x").unwrap_err();
        studio.save("MAIN.story", None, "x").ok().into_iter().for_each(|reply| assert_eq!(reply["changed"], STORY));
    }
    let mut after = files_under(&folder.path(""));
    after.retain(|path| !path.starts_with("home/"));
    assert_eq!(after, before);
    assert_eq!(folder.read("secret.story"), b"private");
}

#[test]
fn a_save_made_to_older_text_is_told_the_newer() {
    let folder = Folder::with("main.story", STORY);
    let studio = Studio::of(&folder, ".");
    folder.write("main.story", "theirs");
    assert_eq!(studio.save("main.story", Some(STORY), "mine"), Ok(json!({ "changed": "theirs" })));
    assert_eq!(studio.save("main.story", None, "mine"), Ok(json!({ "changed": "theirs" })));
    assert_eq!(folder.read("main.story"), b"theirs");
    assert_eq!(studio.save("main.story", Some("theirs"), "both"), Ok(Json::Null));
    assert_eq!(folder.read("main.story"), b"both");
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let (folder, edited) = (Folder::with("main.story", STORY), "<A>\nCafé 😀.\n!END!\n");
    let studio = Studio::of(&folder, ".");
    for saved_as in forms {
        folder.write("main.story", saved_as(STORY));
        assert_eq!(studio.ask(json!({ "read": { "path": "main.story" } })), Ok(STORY.into()));
        assert_eq!(studio.save("main.story", Some(STORY), edited), Ok(Json::Null));
        assert_eq!(folder.read("main.story"), saved_as(edited));
    }
}

#[test]
fn a_zip_is_edited_in_place_and_an_example_in_a_copy() {
    let folder = Folder::with("game.zip", zip_of(&[("main.story", STORY), ("notes.bin", "kept")]));
    assert_eq!(Studio::of(&folder, "game.zip").save("main.story", Some(STORY), "<B>\n!END!\n"), Ok(Json::Null));
    let entries = entries_of(folder.read("game.zip"));
    let content = |name: &str| entries.iter().find(|(path, _)| path.ends_with(name)).unwrap().1.clone();
    assert_eq!((content("main.story"), content("notes.bin")), (b"<B>\n!END!\n".to_vec(), b"kept".to_vec()));

    assert_eq!(Studio::of(&folder, "night-post").save("new.story", None, STORY), Ok(Json::Null));
    assert!(folder.path("night-post/talefold.toml").is_file() && folder.path("night-post/new.story").is_file());
    folder.run("edit night-pots --no-open", "").assert_fails(2, &["Did you mean `night-post`?"]);
}

#[test]
fn play_begins_at_any_place_of_any_kind_and_comes_back_to_the_story() {
    let folder = Folder::new();
    folder.run("new game --kind mixed", "");
    let (studio, game) = (Studio::of(&folder, "game"), Game::load(&in_memory(&folder.path("game")), "").unwrap());
    let from = |part: &Json, name: &Json| {
        let save = studio.ask(json!({ "play": { "start": { "at": [part, name], "set": [["gold", "7"]] } } })).unwrap();
        Playthrough::restore(&game, Setup::seeded(1), save.as_str().unwrap()).unwrap()
    };
    let structure = studio.ask(json!({ "structure": { "path": "" } })).unwrap();
    let places = structure["storyMap"]["places"].as_array().unwrap();
    assert_eq!(places.len(), 12);
    for place in places.iter().filter(|place| place["kind"] != "story") {
        let play = from(&place["part"], &place["name"]);
        assert!(place["isLinked"] == true && (place["kind"] == "table" || play.frame().at == place["name"]), "{place}");
        assert_eq!(play.frame().vars.get("gold"), Some(&7.0.into()));
    }
    let mut play = from(&"road.json".into(), &"hill".into());
    play.step(&Input::from_json(r#"{"swipe":"right"}"#).unwrap()).unwrap();
    assert_eq!(play.frame().text().next(), Some("You arrive in style, smelling of turnips."));

    let traffic = studio.ask(json!({ "traffic": {} })).unwrap();
    let visits =
        |key: &str| traffic["visits"].as_array().unwrap().iter().find(|visit| visit[0] == key).unwrap()[1].clone();
    assert_eq!(
        [visits("main.story\nhome"), visits("road.json\nbridge")],
        [traffic["runs"].clone(), traffic["runs"].clone()]
    );
}

#[test]
fn play_that_begins_in_a_storylet_comes_back_to_where_its_pool_is_first_used() {
    let story = "|Street|\n~ offer town\n> Wait\nEvening.\n~ draw town\n> Sleep !END!\n\
        <Baker>\n~ storylet town \"Buy bread\" [once]\nBread.\nCrumbs. {#crumbs}\n!RETURN!\n";
    let folder = Folder::with("main.story", story);
    let (studio, game) = (Studio::of(&folder, "."), Game::load(&in_memory(&folder.path("")), "").unwrap());
    for (place, wanted) in
        [("Baker", &["Bread.", "Crumbs.", "Evening."][..]), ("Baker.crumbs", &["Crumbs.", "Evening."])]
    {
        let save = studio.ask(json!({ "play": { "start": { "at": ["main.story", place], "set": [] } } })).unwrap();
        let play = Playthrough::restore(&game, Setup::seeded(1), save.as_str().unwrap()).unwrap();
        assert_eq!(Vec::from_iter(play.frame().text()), wanted);
    }
}

#[test]
fn play_that_begins_in_a_called_section_comes_back_to_its_first_caller() {
    let story = "<Road>\n~ call Toll\nRoad.\n~ call Toll\n~ call Signs.south\nSouthward.\n~ call Echo\nEchoed.\n!END!\n\
        <Toll>\n~ call Signs.north\nToll.\n!Gate!\n\
        <Gate>\nGate.\n!RETURN!\n\
        <Signs>\nNorth. {#north}\n~ if [true]\n  !RETURN!\nSouth. {#south}\n!RETURN!\n\
        <Echo>\n~ [false] call Echo\nEcho.\n!RETURN!\n";
    let folder = Folder::with("main.story", story);
    let (studio, game) = (Studio::of(&folder, "."), Game::load(&in_memory(&folder.path("")), "").unwrap());
    let after_toll = "Road. North. Toll. Gate. South. Southward. Echo. Echoed.";
    for (place, wanted) in [
        ("Toll", format!("North. Toll. Gate. {after_toll}")),
        ("Gate", format!("Gate. {after_toll}")),
        ("Signs.north", format!("North. Toll. Gate. {after_toll}")),
        ("Signs.south", "South. Southward. Echo. Echoed.".into()),
        ("Echo", "Echo. Echoed.".into()),
    ] {
        let save = studio.ask(json!({ "play": { "start": { "at": ["main.story", place], "set": [] } } })).unwrap();
        let play = Playthrough::restore(&game, Setup::seeded(1), save.as_str().unwrap()).unwrap();
        assert_eq!(Vec::from_iter(play.frame().text()).join(" "), wanted, "from {place}");
    }
}

#[test]
fn the_status_page_is_on_the_map_and_a_route_through_a_restart_is_replayed() {
    let story = "~ keep runs = 0\n~ speaker Mira \"mira.svg\"\n~ status Stats\n|A|\n~ checkpoint \"Start\"\nMira: {@mood sad} Well?\n\
        > [runs = 0] Go\n  ~ runs = 1\n  !END!\n> [runs = 1] Again !Pit!\n|Pit|\n> [runs = 2] Out !END!\n<Stats>\n{runs}\n!END!\n";
    let folder = Folder::with("main.story", story);
    ["mira.svg", "mira-sad.svg", "other.svg"].iter().for_each(|path| folder.write(path, "<svg/>"));
    let (studio, game) = (Studio::of(&folder, "main.story"), Game::load(&in_memory(&folder.path("")), "").unwrap());
    assert_eq!(studio.ask(json!({ "diagnostics": {} })).unwrap()["used"][0]["speakers"], json!(["Mira"]));
    let listed = studio.ask(json!({ "scan": {} })).unwrap().to_string();
    assert!(listed.contains("mira-sad.svg") && !listed.contains("other.svg"), "{listed}");

    let page = &studio.ask(json!({ "structure": { "path": "" } })).unwrap()["storyMap"]["places"][2];
    assert_eq!(["isStatus", "isLinked", "isEnding"].map(|key| &page[key]), [true, true, false], "{page}");
    assert!(!studio.ask(json!({ "traffic": {} })).unwrap().to_string().contains("stats"));

    let replayed = |walkthrough: &Json| {
        let save = studio.ask(json!({ "play": { "replay": walkthrough } })).unwrap();
        Playthrough::restore(&game, Setup::seeded(1), save.as_str().unwrap()).unwrap()
    };
    let report = studio.ask(json!({ "check": { "seconds": 2 } })).unwrap();
    let mut routes = report["problems"].as_array().unwrap().iter().map(|problem| &problem["route"]);
    let route = routes.find(|route| route.is_object()).unwrap();
    assert_eq!(route["last"], json!(["> Go", ">! restart", "> Again"]));
    assert_eq!(replayed(&route["walkthrough"]).frame().at, "Pit");
    let mut walkthrough = route["walkthrough"].clone();
    walkthrough["inputs"].as_array_mut().unwrap().push(json!({ "checkpoint": "Start" }));
    assert_eq!(replayed(&walkthrough).frame().at, "A");
}

#[test]
fn an_export_is_what_the_command_makes_and_is_refused_with_errors() {
    let folder = Folder::with("main.story", STORY);
    let studio = Studio::of(&folder, "main.story");
    for format in ["html", "zip", "json"] {
        assert_eq!(folder.run(&format!("export main.story -o out/game.{format}"), "").status, 0);
        assert_eq!(
            studio.bytes(&json!({ "export": { "format": format } })),
            Ok(folder.read(&format!("out/game.{format}")))
        );
    }
    assert!(
        entries_of(studio.bytes(&json!({ "export": { "format": "godot" } })).unwrap()).contains_key("project.godot")
    );
    folder.write("main.story", "<A>\n!B!\n");
    assert!(studio.bytes(&json!({ "export": { "format": "html" } })).unwrap_err().contains("line 2 of `main.story`"));
}
