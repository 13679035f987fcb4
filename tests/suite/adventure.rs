//! Patterns, saves and random damage in adventures, through the engine.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use talefold_adventure::protocol::{Capabilities, SceneDraft};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Command, Event, Game, Input, MemoryFiles, Playthrough, Setup};

use crate::laws::assert_laws;
use crate::properties::{config, mangled};
use crate::support::{count, in_memory, repository, story_file, texts};

fn load(text: &str) -> Option<Game> {
    Game::load(&MemoryFiles::from_iter([("a_world.txt", text)]), "a_world.txt").ok()
}

fn said(game: &Game, lines: &[&str]) -> Playthrough {
    let mut play = Playthrough::start(game, Setup::seeded(1)).unwrap();
    lines.iter().for_each(|line| play.step(&Input::Say((*line).into())).unwrap());
    play
}

fn answer(game: &Game, line: &str) -> Option<String> {
    texts(&said(game, &[line]).frame().events).first().map(|text| (*text).to_owned())
}

fn with_pattern(pattern: &str) -> Game {
    load(&story_file(&format!("[{pattern}] -> [pYes]\n"))).unwrap()
}

#[test]
fn patterns_match_as_in_java_against_the_line_in_capitals() {
    let table: &[(&str, &[&str], &[&str])] = &[
        ("bun", &["bun-tin", "A BUN, please", "❤️bun"], &["bunch", "bun_tin", "bun\u{301}"]),
        ("rye  loaf", &["rye  loaf", "rye loaf"], &["ryeloaf"]),
        ("(take|get).*key", &["get the brass key"], &["key"]),
        ("^(n|north)$", &["north", "north "], &["go north"]),
        ("app.*", &["apples"], &["pineapple"]),
        (r"why\?", &["why?not"], &["why?"]),
        ("-1", &["0-1"], &["-1"]),
        ("🌊", &[], &["🌊", "a 🌊 b"]),
        (".*", &["a", "¿я?"], &["", "?!", "❤️"]),
        ("x?", &["any word"], &["..."]),
        ("[a-f&&[^c]]+", &["BAD"], &["cab"]),
        ("[]x-]+y", &["x]-y"], &["zy"]),
        ("a[+--]b", &["a,b"], &["a.b"]),
        ("(?<!not )friend", &["a friend"], &["not friend"]),
        ("(?<=a{1,2} )b", &["aa b"], &["c b"]),
        ("(?>a+)a|b++b", &[], &["aaa", "bbb"]),
        (r"\Qa.b\E+", &["a.bb"], &["axb"]),
        (r"(\w+) \2", &["very very"], &["very good"]),
        (r"(a)\1|b", &["b"], &["aa"]),
        (r"(?<Twice>\p{L})\k<Twice>", &["éÉ"], &["ab"]),
        (r"\d+", &["dial 451", "٤٥"], &["dial"]),
        (r"a\hb\tc\<d", &["a\u{A0}b\tc<d"], &["a0b\tc<d"]),
        (r"\x41\u0042\0103|\x61\x61", &["abc"], &["aa"]),
        (r"(?i)\x61", &["a"], &["b"]),
        ("(?x) a b # note", &["ab"], &["a b"]),
        (r"\p{Alpha}\p{Punct}\P{IsGreek}", &["é$b"], &["é$β"]),
        ("stra(ß|x)e", &["STRASSE"], &["strase"]),
        (
            "one two three four five six seven eight nine",
            &["so one two three four five six seven eight nine"],
            &["nine"],
        ),
    ];
    for (pattern, matched, unmatched) in table {
        let game = with_pattern(pattern);
        assert_eq!(game.diagnostics(), [], "{pattern}");
        matched.iter().for_each(|line| assert!(answer(&game, line).is_some(), "{pattern} should match {line}"));
        unmatched.iter().for_each(|line| assert!(answer(&game, line).is_none(), "{pattern} should not match {line}"));
    }
}

#[test]
fn what_java_refuses_is_warned_of() {
    let deep = "(".repeat(100_000);
    for pattern in [
        "a)(b",
        "(a",
        "[a",
        "*a",
        "a**",
        "a{",
        "a{2,1}",
        "[z-a]",
        "a\\",
        r"\y",
        "(?#a)",
        r"\p{Nope}",
        "(a{999}){999}",
        &deep,
    ] {
        assert_eq!(
            with_pattern(pattern).diagnostics().first().map(|found| found.code),
            Some("invalid-pattern"),
            "{pattern:.20}"
        );
    }
}

#[test]
fn a_pattern_that_backtracks_for_ever_counts_as_not_matching() {
    let endless: String = (0..300).map(|number| format!("[(a|aa)+(?=a)\\2b{number}] -> [pNever]\n")).collect();
    let game = load(&story_file(&format!("{endless}[end] -> [pPlain]\n"))).unwrap();
    assert_eq!(answer(&game, &format!("{} end", "a".repeat(80))).as_deref(), Some("Plain"));
}

const SAVED: &str = "Name: a
Start: hall
Name: hall
Description: A hall.
[teach] -> [~ lit = true`+2`x`pLearnt, with {score}.`gyard]
```
Name: yard
Description: A yard.
```
";

#[test]
fn an_adventure_save_of_each_format_version_still_plays() {
    ["adventure-version-1.json", "adventure-version-2.json"].into_iter().for_each(assert_sample_plays);
}

/// Each was made with the lines `sing`, `teach`, `hum` and a blank one.
fn assert_sample_plays(sample: &str) {
    let save = fs::read_to_string(repository().join("tests/saves").join(sample)).unwrap();
    let mut play = Playthrough::restore(&load(SAVED).unwrap(), Setup::seeded(1), &save).unwrap();
    ["pHm.", ""].iter().for_each(|line| play.step(&Input::Say((*line).into())).unwrap());
    assert_eq!(texts(&play.frame().events), ["A hall.", "Learnt, with 2.", "A yard."]);
    assert!(play.edits().eq([("a_world.txt", &*SAVED.replace("gyard]\n", "gyard]\n[hum] -> [pHm.]\n"))]));
    play.step(&Input::Say(":restart".into())).unwrap();
    assert_eq!(
        (play.frame().vars.get("lit"), &play.view::<SceneDraft>().unwrap().unanswered[0]),
        (Some(&false.into()), &"sing".into())
    );
}

#[test]
fn a_save_outlives_edits_made_elsewhere() {
    let resumed = |lines: &[&str], from: &str, to: &str| {
        let save = said(&load(SAVED).unwrap(), lines).save();
        Playthrough::restore(&load(&SAVED.replace(from, to)).unwrap(), Setup::seeded(1), &save).unwrap()
    };
    let rules_after_answering = |mut play: Playthrough| {
        play.step(&Input::Say("1".into())).unwrap();
        (play.view::<SceneDraft>().unwrap().scene.rules.len(), play.view::<SceneDraft>().unwrap().unanswered)
    };
    assert_eq!(texts(&resumed(&["teach", ":cancel"], "A yard.", "A court.").frame().events)[1], "A court.");
    assert_eq!(resumed(&["teach", ":cancel"], "yard", "court").frame().at, "hall");
    assert_eq!(rules_after_answering(resumed(&[":remove"], "A hall.", "A lobby.")), (0, Vec::new()));
    assert_eq!(rules_after_answering(resumed(&[":remove"], "[teach]", "[first] -> [s]\n[teach]")), (2, Vec::new()));
    let answered_since = resumed(&["sing"], "[teach]", "[sing] -> [+1]\n[teach]");
    assert!(matches!(&answered_since.frame().events[..], [Event::Notice { text, .. }] if text.contains(":extend")));
}

#[test]
fn music_stops_with_its_scene_and_a_statement_stands_in_for_it() {
    let story = story_file("[out] -> [gHall]\n[hum] -> [~ music hum.ogg]\n")
        + "Name: Hall\nDescription: Another.\n[in] -> [ghall]\n```\n";
    let files =
        MemoryFiles::from_iter([("a_world.txt", &*story), ("hall.WAV", "x"), ("hum.ogg", "x"), ("Hall.png", "x")]);
    let game = Game::load(&files, "").unwrap();
    let playing = |lines: &[&str]| said(&game, lines).frame().music.map(String::from);
    let tunes = [playing(&[]), playing(&["out"]), playing(&["hum"]), playing(&["hum", "out", "in"])];
    assert_eq!(tunes.each_ref().map(Option::as_deref), [Some("hall.WAV"), None, Some("hum.ogg"), Some("hall.WAV")]);
    assert!(
        matches!(&said(&game, &["out"]).frame().events[..], [Event::Image { src, .. }, Event::Text { .. }] if src == "Hall.png")
    );
}

#[test]
fn the_example_can_be_won_with_every_point_or_sold_for_fewer() {
    let game = Game::load(&in_memory(&repository().join("games/night-bloom")), "").unwrap();
    let walkthrough = fs::read_to_string(repository().join("tests/files/night-bloom-walkthrough.txt")).unwrap();
    let won: Vec<&str> = walkthrough.lines().collect();
    let sold = [&won[..won.len() - 1], &["cut flower"; 2]].concat();
    for (lines, outcome, score) in [(won, "The glasshouse is saved", 100.0), (sold, "Five hundred guineas", 90.0)] {
        let play = said(&game, &lines);
        assert_eq!(
            (play.frame().prompt, play.frame().vars.get("score")),
            (crate::support::end(outcome), Some(&score.into()))
        );
    }
    assert_laws(&game, count(1), 12);
}

#[test]
fn it_obeys_the_laws_while_it_is_edited_at_random() {
    assert_laws(&load(SAVED).unwrap(), count(6), 80);
    let world = "Exits: hall\nnorth: yard\nThing: box\nPlace: hall\nIs: container, locked\nKey: key\nThing: key\nPlace: player\n\
                 Thing: door key\nPlace: box\n[?carrying(\"key\")`take] -> [+1`continue]\n";
    let files = MemoryFiles::from_iter([("a_world.txt", SAVED), ("a.world", world)]);
    assert_laws(&Game::load(&files, "").unwrap(), count(3).min(100), 60);
}

const MARKS: &[&str] = &[
    "\n", " ", "`", "```\n", "[", "]", "->", "] -> [", "(", ")", "?", "~", "{", "}", "|", "\\", "*", "+", "-", "^",
    "&&", ":", "2", "é", "ß", "\u{2028}", "Name: ", "\\Q", "\\p", "\\x", "\\u", "\\k<", "(?", "(?<", "x", "g", "score",
];
const PLAIN: &[&str] = &["a", "b", "ab", "é", "ß", "_", "1", " ", " ", "-", "'", "❤️"];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_mangled_file_is_refused_or_plays_and_is_written_back_whole(edits in vec((any::<Index>(), 0..3usize, select(MARKS)), 1..5)) {
        if let Some(game) = load(&mangled(SAVED, &edits)) {
            assert_laws(&game, 1, 4);
            let play = said(&game, &[":description", "New."]);
            prop_assert_eq!(play.edits().count(), 1);
            prop_assert_eq!(&play.view::<SceneDraft>().unwrap().scene.rules, &said(&game, &[]).view::<SceneDraft>().unwrap().scene.rules);
        }
    }

    #[test]
    fn a_pattern_that_is_taken_when_typed_is_valid_in_the_file(marks in vec(select(MARKS), 1..6)) {
        let play = said(&load(SAVED).unwrap(), &[":extend", &format!("a{}", marks.concat()), "", "s", "", "a2 é"]);
        prop_assert_eq!((play.edits().count(), play.game().diagnostics()), (1, &[][..]));
    }

    #[test]
    fn plain_words_match_just_as_the_regex_engine_would(patterns in vec(vec(select(PLAIN), 1..4), 1..5), line in vec(select(PLAIN), 0..8)) {
        let scene = |wrap: fn(String) -> String| {
            let rules = patterns.iter().enumerate().map(|(index, marks)| format!("[{}] -> [p{index}]\n", wrap(marks.concat())));
            load(&story_file(&rules.collect::<String>())).unwrap()
        };
        prop_assert_eq!(answer(&scene(|plain| plain), &line.concat()), answer(&scene(|plain| format!("(?:{plain})")), &line.concat()));
    }
}

#[test]
fn a_command_input_plays_and_is_saved_as_its_typed_line() {
    let game = with_pattern("bell");
    for command in said(&game, &[]).view::<Capabilities>().unwrap().commands {
        let line = format!(":{}", serde_json::to_value(command).unwrap().as_str().unwrap());
        let input = Input::from_json(&format!(r#"{{"command":"{}"}}"#, &line[1..])).unwrap();
        assert_eq!((&input, input.to_line()), (&Input::Command(command), Some(line.clone())));
        let mut play = said(&game, &["bell"]);
        play.step(&input).unwrap();
        assert_eq!(play.save(), said(&game, &["bell", &line]).save(), "{line}");
    }
    let refusal = Input::from_json(r#"{"command":":look"}"#).unwrap_err();
    assert_eq!(refusal.message_ref.id(), Some("adventure-unknown-command"));
}

#[test]
fn a_command_input_is_never_taken_as_the_answer_to_a_question() {
    let game = with_pattern("bell");
    let mut play = said(&game, &[":description"]);
    let before = play.save();
    let refusal = play.step(&Input::Command(Command::Look)).unwrap_err();
    assert_eq!((refusal.message_ref.id(), play.save()), (Some("adventure-question-stands"), before));
    play.step(&Input::Command(Command::Cancel)).unwrap();
    assert_eq!(play.save(), said(&game, &[":description", ":cancel"]).save());
}

#[test]
fn the_engine_says_which_inputs_restart() {
    let game = with_pattern("restart");
    let restarts = |before: &[&str], line: &str| said(&game, before).restarts(&Input::Say(line.into()));
    assert!(restarts(&[], ":restart") && restarts(&[], ":please RESTART it"));
    assert!(!restarts(&[], "restart") && !restarts(&[], " :restart") && !restarts(&[], ":help restart"));
    assert!(!restarts(&[":description"], ":restart"));
    let play = said(&game, &[]);
    assert!(play.restarts(&Input::Restart) && play.restarts(&Input::Command(Command::Restart)));
    assert!(!play.restarts(&Input::Command(Command::Look)));
}

#[test]
fn a_question_is_saved_under_the_names_that_released_saves_have() {
    let game = with_pattern("bell");
    let question = |save: String| {
        serde_json::from_str::<serde_json::Value>(&save).unwrap()["now"]["state"]["parts"][0]["state"]["dialogue"]
            .take()
    };
    for (command, name) in [(":remove", "removal"), (":edit", "rule"), (":reorder", "ruleOrder")] {
        assert_eq!(question(said(&game, &[command]).save())["picking"]["picking"], name);
    }
    let stale = Playthrough::restore(&with_pattern("gong"), Setup::seeded(1), &said(&game, &[":edit"]).save());
    assert_eq!(question(stale.unwrap().save()), "lapsed");
    let mut play = said(&game, &[]);
    play.begin(&Input::Command(Command::ChangeStory)).unwrap();
    assert_eq!(question(play.save())["listing"]["purpose"], "change");
    play.reply(talefold_core::HostReply::Names(vec!["a".into()]));
    assert_eq!(question(play.save())["story"]["names"][0], "a");
}
