//! One game of several kinds: the joins, shared variables, the showcase and the templates.

use std::sync::{Arc, Mutex};

use talefold_core::{Chance, PlayStyle, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Functions, Game, Input, MemoryFiles, Playthrough, Prompt, Setup, Side, Tick, Value};

use crate::laws::{assert_laws, candidates};
use crate::support::{Folder, choose, count, files_under, in_memory, options, played, repository, texts};

const KINDS: [&str; 5] = ["story", "deck", "adventure", "dungeon", "table"];

/// A part that runs the statements after one input, and gives its path.
fn part(kind: &str, name: &str, statements: &str) -> (String, String) {
    match kind {
        "story" => (format!("{name}.story"), format!("|A|\n> Go\n  ~ {statements}\n  !END!")),
        "deck" => (format!("{name}.json"), format!(r#"{{"cards": [{{"html": "Card", "left": {{"do": "{statements}"}}}}]}}"#)),
        "adventure" => (format!("{name}_world.txt"), format!("Name: {name}\nStart: a\nName: a\nDescription: A.\n[go] -> [~ {statements}]\n```\n")),
        "dungeon" => (
            format!("{name}.toml"),
            format!(
                "hero = {{ hp = 9, atk = 9, spd = 1, agl = 99, rad = 9, wpn = 'a' }}\nweapons.a = {{ rng = 5000 }}
                enemies.a = {{ hp = 1, atk = 0, spd = 0, agl = 99, pcp = 0, rad = 9, wpn = 'a', on_kill = \"{statements}\" }}
                levels = [{{ enemies = ['a'] }}]"
            ),
        ),
        _ => (
            format!("{name}.lisp"),
            r#"(hero-set "Set" "Team") (make-hero "Hero" "Tech" 9 20 "" (add-attack 1))
            (make-hero "Coin" "Tech" 0 0 "" (. (as-starter 12)
              (add-play-effect @(combine (set-var "gold" (+ 1 (var "gold"))) (evil-wins "So.")))))"#
                .to_owned(),
        ),
    }
}

fn act(play: &mut Playthrough) {
    let mut attack = Tick::of(1000.0);
    attack.attack = true;
    let input = match play.frame().prompt {
        Prompt::Swipe(_) => Input::Swipe(Side::Left),
        Prompt::Line(_) => Input::Say("go".into()),
        Prompt::Dungeon(_) => Input::Tick(attack),
        _ => Input::Choose(0),
    };
    play.step(&input).unwrap();
}

#[test]
fn each_kind_plays_each_kind_and_shares_its_variables() {
    // Cards have no `play`.
    for (outer, inner) in KINDS[..4].iter().flat_map(|outer| KINDS.map(|inner| (outer, inner))) {
        let played = part(inner, "inner", "gold += 1; end 'lost'");
        let player = part(outer, "outer", &format!("gold += 10; play {}; gold += 100; end outcome + '!'", played.0));
        let manifest =
            ("talefold.toml".to_owned(), format!("start = '{}'\n[vars]\ngold = 1000\ntable_players = 1", player.0));
        let game = Game::load(&MemoryFiles::from_iter([manifest, player.clone(), played.clone()]), "").unwrap();
        let mut play = Playthrough::start(&game, Setup::seeded(1)).unwrap();
        act(&mut play);
        let joins = |play: &Playthrough| {
            let joins = play.frame().events.into_owned().into_iter().filter_map(|event| match event {
                Event::Part(join) => Some((join.from, join.kind, join.part, join.outcome)),
                _ => None,
            });
            joins.collect::<Vec<_>>()
        };
        assert_eq!(joins(&play), [(outer.to_string(), inner.to_owned(), played.0, None)]);
        let (inside, mut play) = (play.clone(), Playthrough::restore(&game, Setup::seeded(2), &play.save()).unwrap());
        while !matches!(play.frame().prompt, Prompt::End { .. }) && play.turn() < 20 {
            act(&mut play);
        }
        assert_eq!(play.frame().prompt, crate::support::end("lost!"), "{outer} {inner}");
        assert_eq!(play.frame().vars.get("gold"), Some(&Value::Number(1111.0)), "{outer} {inner}");
        assert_eq!(joins(&play), [(inner.to_owned(), outer.to_string(), player.0, Some("lost".into()))]);
        play.step(&Input::Undo(play.turn() as usize - 1)).unwrap();
        assert_eq!(play.frame(), inside.frame(), "{outer} {inner}");
        assert_laws(&game, count(1).min(10), 6);
    }
}

#[test]
fn the_first_part_to_declare_a_variable_gives_its_first_value() {
    let files = [
        (
            "main.story",
            "~ var gold = 3\n~ var table_players = 1\n|A|\n> Go\n  ~ play a.json; play a.lisp\n  !END!".to_owned(),
        ),
        (
            "a.json",
            r#"{"meters": [{"name": "gold", "max": 10}, {"name": "oil", "init": 7, "max": 10}], "cards": ["A"]}"#
                .to_owned(),
        ),
        ("a.lisp", part("table", "a", "").1),
    ];
    let play = played(&Game::load(&MemoryFiles::from_iter(files), "").unwrap(), &[]);
    let values = ["gold", "oil", "table_players"].map(|name| play.frame().vars.get(name).unwrap().to_string());
    assert_eq!(values, ["3", "7", "1"]);
}

#[test]
fn a_host_lends_functions_and_sets_variables() {
    let story = "~ var key = false\n|Gate|\n~ ring(2, 'bells')\n{half(9)} {greet('Ann', key)}\n> [key] Open\n  {sure(false)}\n  !END!\n> Wait\n  !Gate!";
    let rung = Arc::new(Mutex::new(Vec::new()));
    let heard = rung.clone();
    let lent = Functions::new()
        .lend("ring", move |times: i64, what: String| heard.lock().unwrap().push(format!("{times} {what}")))
        .lend("half", |number: f64| number / 2.0)
        .lend("greet", |name: String, is_loud: bool| if is_loud { name.to_uppercase() } else { name })
        .lend("sure", |is_so: bool| is_so.then_some("yes").ok_or("it is not so"));
    let files = MemoryFiles::from_iter([("a.story", story)]);
    let game = Game::load_with(&files, "a.story", &lent).unwrap();
    let mut play = played(&game, &[]);
    assert_eq!((play.frame().text().collect(), options(&play)), (vec!["4.5 Ann"], vec!["Wait".to_owned()]));
    play.set("key", true).unwrap();
    assert!(play.set("key", 3.0).is_err() && play.set("kee", true).is_err());
    let mut play = Playthrough::restore(&game, Setup::seeded(1), &play.save_without_history()).unwrap();
    assert_eq!(*rung.lock().unwrap(), ["2 bells"], "a restore must not play the opening again");
    choose(&mut play, "Open");
    assert!(
        matches!(play.frame().prompt, Prompt::Fault { message, line: 6, .. } if message == "`sure` failed: it is not so")
    );

    let misused = Game::load_with(
        &MemoryFiles::from_iter([("a.story", story.replace("half(9)", "half('9')"))]),
        "a.story",
        &lent,
    );
    assert_eq!(misused.unwrap_err().to_string(), "a.story:4: `'9'` is text, but `half` needs a number");
    assert!(Game::from_text("a.story", story).is_err());
}

pub(crate) fn showcase() -> Game {
    Game::load(&talefold_engine::Folder::open(repository().join("games/low-water")).unwrap(), "").unwrap()
}

/// The bot's answer where there is one, and otherwise any. Adventures get the lines that solve them.
pub(crate) fn sensible(play: &Playthrough, dice: &mut Rng) -> Option<Input> {
    const SOLUTIONS: &str = "push pendulum|up|feed gull|down|open float|unlock gate|take boathook|east|take net|west|use net|use net on pond|open door|chute";
    let offers = match play.frame().prompt {
        Prompt::Line(line) if line.asking.is_none() => {
            SOLUTIONS.split('|').map(|line| Input::Say(line.into())).collect()
        }
        Prompt::Line(_) => vec![Input::Say(":cancel".into())],
        Prompt::Dungeon(_) => Vec::new(),
        _ => candidates(play),
    };
    let advice = play.state().bot_move(play.game(), PlayStyle::Sensible);
    advice.or_else(|| offers.get(dice.below(offers.len().max(1) as u32) as usize).cloned())
}

/// Plays to the end, and gives the outcome and the kinds that it passed through.
fn to_the_end(game: &Game, seed: u64) -> (String, Vec<&'static str>) {
    let (mut play, mut dice, mut kinds) =
        (Playthrough::start(game, Setup::seeded(seed)).unwrap(), Rng::seeded(seed), Vec::new());
    while let Some(input) = sensible(&play, &mut dice).filter(|_| play.turn() < 20_000) {
        kinds.push(play.state().kind(game));
        play.step(&input).unwrap();
        assert!(texts(&play.frame().events).iter().all(|text| !text.contains('{')), "{:?}", play.frame());
    }
    kinds.sort_unstable();
    kinds.dedup();
    let Prompt::End { outcome, .. } = play.frame().prompt else {
        panic!("seed {seed} does not end: {:?}", play.frame())
    };
    (outcome, kinds)
}

#[test]
fn the_showcase_passes_through_all_five_kinds_to_several_endings() {
    let game = showcase();
    let (endings, kinds): (std::collections::BTreeSet<_>, Vec<_>) =
        (0..count(12).min(200)).map(|seed| to_the_end(&game, seed.into())).unzip();
    assert!(endings.len() >= 2 && kinds.iter().all(|kinds| kinds.len() == 5), "{endings:?} {kinds:?}");
}

#[test]
fn the_showcase_obeys_the_laws_in_each_of_its_parts() {
    let game = showcase();
    assert_laws(&game, count(1).min(10), 40);
    let (mut play, mut dice, mut part) = (played(&game, &[]), Rng::seeded(1), String::new());
    while let Some(input) = sensible(&play, &mut dice) {
        play.step(&input).unwrap();
        if std::mem::replace(&mut part, play.frame().part.to_owned()) != part {
            crate::laws::assert_laws_from(&play, &Setup::seeded(1), &mut dice, 8);
        }
    }
}

#[test]
fn each_new_game_has_no_warnings_and_an_ending_and_says_what_to_do_next() {
    for kind in KINDS.into_iter().chain(["mixed"]) {
        let folder = Folder::new();
        let made = folder.run(&format!("new 'deep/my \"first\" game' --kind {kind}"), "");
        assert_eq!(made.status, 0, "{}", made.err);
        let next = made.out.lines().filter_map(|line| line.trim().strip_prefix("talefold "));
        for command in next.filter(|command| !command.starts_with("play") && !command.starts_with("edit")) {
            let done = folder.run(&command.replace("check", "check --strict"), "");
            assert_eq!((done.status, done.err.as_str()), (0, ""), "{command}: {}", done.out);
        }
        assert!(folder.path("my-first-game.html").exists(), "{}", made.out);
        let named = made.out.lines().find_map(|line| line.strip_prefix("2. Or change `")?.split('`').next());
        assert!(folder.path(named.unwrap()).exists(), "{}", made.out);
        let game = Game::load(&in_memory(&folder.path("deep/my \"first\" game")), "").unwrap();
        assert_eq!(game.about().title, "My \"first\" game");
        let (_, passed) = to_the_end(&game, 1);
        assert!(if kind == "mixed" { KINDS[1..].iter().all(|own| passed.contains(own)) } else { passed == [kind] });
        assert_laws(&game, 1, 10);
    }
}

#[test]
fn a_new_game_is_never_put_among_other_files() {
    let folder = Folder::with("taken/notes.txt", "Mine");
    folder.run("new taken", "").assert_fails(2, &["`taken` already has files", "Nothing has been changed"]);
    folder.run("new taken/notes.txt", "").assert_fails(2, &["is a file"]);
    folder.run("new taken/notes.txt/game", "").assert_fails(2, &["cannot be made"]);
    assert_eq!(files_under(&folder.path("")), ["taken/notes.txt"]);
    folder.write("empty/.git/HEAD", "");
    assert_eq!(folder.run("new empty", "").status, 0);
    assert_eq!(
        files_under(&folder.path("empty")),
        [".git/HEAD", "main.story", "talefold.toml", "walkthroughs/first.walkthrough"]
    );
}

#[test]
fn with_no_game_named_the_showcase_plays_and_leads_to_the_examples() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("play --json", "").frames()[0]["vars"].as_object().map(|vars| vars.contains_key("pearls")),
        Some(true)
    );
    assert!(folder.run("play -t", "mouser\n").out.contains("The Flour Store"));
}

/// The library's own copy is run as a test of its documentation.
#[test]
fn the_manuals_rust_examples_are_the_librarys() {
    let read = |path: &str| std::fs::read_to_string(repository().join(path)).unwrap();
    let (manual, library) =
        (read("docs/programmers/rust.md"), read("crates/engine/src/lib.rs").replace("//! ", "").replace("//!", ""));
    let examples = Vec::from_iter(manual.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(!examples.is_empty() && examples.iter().all(|example| library.contains(example)));
}
