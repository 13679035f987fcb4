//! What must hold of every game at a table, tried by random play; and the laws by which actions combine.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value as Json, json};
use talefold_core::{Chance, PlayStyle, Rng, Seat};
use talefold_engine::tools::State;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, MemoryFiles, Playthrough, Prompt, Setup};
use talefold_table::protocol::{BoardView, Card, CardType, TablePrompt};

use crate::laws::assert_laws;
use crate::support::{Folder, count, in_memory, repository};

fn example() -> Game {
    Game::load(&in_memory(&repository().join("games/tallow-hill")), "").unwrap()
}

fn cards(code: &str) -> Game {
    Game::load(&MemoryFiles::from_iter([("cards.lisp", code)]), "").unwrap()
}

fn seated(game: &Game, seed: u64, players: u64) -> Playthrough {
    Playthrough::start(game, Setup::seeded(seed).set("table_players", players as f64)).unwrap()
}

fn view(state: &State, game: &Game, seat: Seat) -> Option<TablePrompt> {
    if let Prompt::Table(table) = state.prompt_for(game, seat) { Some(*table) } else { None }
}

#[test]
fn the_example_obeys_the_laws() {
    assert_laws(&example(), count(1).min(20), 40);
}

#[test]
fn random_games_end_with_every_card_kept_no_fault_and_no_hidden_card_shown() {
    let (game, games) = (example(), if count(1) > 1 { 10_000 } else { 15 });
    // Each game builds a thousand views or so, which would keep one core busy for minutes.
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for first in 0..threads as u64 {
            let game = &game;
            scope.spawn(move || (first..games).step_by(threads).for_each(|seed| play_at_random(game, seed)));
        }
    });
}

fn play_at_random(game: &Game, seed: u64) {
    let (play, mut dice) = (seated(game, seed, seed % 5 + 1), Rng::seeded(!seed));
    let mut state = play.state().clone();
    let (mut events, mut revealed, mut steps) = (play.frame().events.to_vec(), BTreeSet::new(), 0);
    let dealt: usize = view(&state, game, Seat::Onlooker).unwrap().board.cards.values().map(Vec::len).sum();
    while let Some(public) = view(&state, game, Seat::Onlooker) {
        events.iter().for_each(|event| read_the_log(&json!(event), &mut revealed));
        assert_eq!(public.board.cards.values().map(Vec::len).sum::<usize>(), dealt, "game {seed}");
        for seat in (0..public.board.players.len() as u8).map(Seat::At).chain([Seat::Onlooker]) {
            assert_keeps_secrets(&view(&state, game, seat).unwrap(), &revealed);
        }
        // Pure chance recruits too little to meet the dear cards, so most games lean on the bot.
        let seat = public.waiting[dice.below(public.waiting.len() as u32) as usize];
        let index = dice.below(view(&state, game, Seat::At(seat)).unwrap().options.len() as u32) as usize;
        let advised =
            state.bot_move(game, PlayStyle::Sensible).filter(|_| u64::from(dice.below(10)) < seed % 3 * 9 / 2);
        events.clear();
        state.answer(game, &advised.unwrap_or(Input::ChooseFor { seat, index }), &mut events).unwrap();
        steps += 1;
        assert!(steps < 5_000, "game {seed} does not end");
    }
    assert!(matches!(state.prompt(game), Prompt::End { .. }), "game {seed}");
    assert_eq!(state.faults_survived(game), 0, "game {seed}");
}

/// Keeps the names that have been shown to all this turn. Only those may be named going from one hidden pile to another.
fn read_the_log(line: &Json, revealed: &mut BTreeSet<String>) {
    let is_hidden = |pile: &Json| {
        matches!(pile["args"]["pile"].as_str().unwrap(), "playerdeck" | "hand" | "hero-deck" | "villain-deck")
    };
    let (args, name) = (&line["args"], line["args"]["card"].as_str().map(String::from));
    match line["id"].as_str().expect("every line has an id") {
        "table-log-turn" => revealed.clear(),
        "table-log-revealed" => revealed.extend(name),
        "table-log-moved" | "table-log-moved-to-top" | "table-log-moved-to-bottom" => {
            match ["from", "to", "pile"].iter().filter_map(|key| args.get(key)).all(is_hidden) {
                true => assert!(name.is_none_or(|name| revealed.contains(&name)), "{line}"),
                false => revealed.extend(name),
            }
        }
        _ => {}
    }
}

#[test]
fn the_log_names_no_hidden_card_in_its_words_or_its_arguments() {
    let game = cards(
        r#"(hero-set "S" "") (make-hero "Buy" "" 9 30 "" id)
           (make-hero "Cycle" "" 0 0 "" (. (as-starter 12) (add-play-effect
             @(move (card-location (location "HeroDeck") 0) (location "HeroDeck")))))"#,
    );
    let mut play = seated(&game, 1, 2);
    play.step(&Input::Choose(0)).unwrap();
    let log = json!(play.frame().events);
    assert_eq!(log[0]["args"], json!({ "player": 1, "card": "Cycle" }));
    assert_eq!(log[1]["text"], "A card goes to the bottom of the hero deck.");
    assert_eq!(log[1]["args"]["card"]["id"], "table-hidden-card-first");
    assert!(!log.to_string().contains("Buy"), "{log}");
}

#[test]
fn a_front_end_moves_for_bots_and_plays_all_only_while_there_is_a_card_to_play() {
    let game = cards(r#"(hero-set "S" "") (make-hero "Buy" "" 9 30 "" id) (make-scheme "Calm" 0 "" id)"#);
    let mut play = Playthrough::start(&game, Setup::seeded(1).set("table_bots", "2")).unwrap();
    let board_view = |play: &Playthrough| play.view::<BoardView>().unwrap();
    assert_eq!(board_view(&play).automatic(false), None);
    while let Some(option) = board_view(&play).automatic(true) {
        play.step(&Input::Choose(option)).unwrap();
    }
    let BoardView { board, is_bot_asked, .. } = board_view(&play);
    assert_eq!((board.cards["player-0-played"].len(), board.turn, board.tactics_left, is_bot_asked), (6, 1, 4, false));
    play.step(&Input::Choose(play.frame().prompt.offers().len() - 1)).unwrap();
    assert!(board_view(&play).is_bot_asked && board_view(&play).automatic(false).is_some());
}

fn assert_keeps_secrets(TablePrompt { seat, options, board, .. }: &TablePrompt, revealed: &BTreeSet<String>) {
    let (mut ids, mut designs) = (BTreeSet::new(), BTreeSet::new());
    for (name, pile) in &board.cards {
        let is_own = seat.is_some_and(|seat| name.starts_with(&format!("player-{seat}")));
        let is_private = name.ends_with("hand") || name.ends_with("working");
        for card in pile {
            let Card::Seen(seen) = card else { continue };
            let is_tactic = seen.kind == CardType::Tactic && *name == "mastermind";
            // A card may show its owner the top of their own deck.
            let is_secret = is_tactic || name.ends_with("-deck") || (!is_own && (is_private || name.ends_with("deck")));
            assert!(!is_secret || revealed.contains(&*seen.name), "{seat:?} sees {} in {name}", seen.name);
            assert!(ids.insert(seen.id), "a card is in two places");
            designs.insert(&seen.template_id);
        }
    }
    assert!(board.templates.keys().eq(designs), "only the designs in sight are sent");
    for (option, placed) in options.iter().filter_map(|option| Some((option, option.card.as_ref()?))) {
        assert_eq!(placed.card, board.cards[&placed.location][placed.index]);
        assert_eq!(placed.card == Card::Hidden, json!(option)["args"]["card"]["id"] == "table-face-down-card");
    }
}

fn action() -> impl Strategy<Value = String> {
    let plain = prop::sample::select(vec![
        "noop",
        "(attack 2)",
        "(attack -1)",
        "(draw 1)",
        "(player-gain-wound (player-left current-player) 1)",
        "(discard (card-location (player-location current-player \"Hand\") 0))",
        "(shuffle (location \"HQ\"))",
        "(at-end-step (draw 1))",
        "play-villain-card",
        "(choose-card \"Which?\" (cards-at (location \"HQ\")) gain (recruit 1))",
        "(concurrently (map player-must-discard all-players))",
    ]);
    plain.prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        let joins =
            prop::sample::select(vec![("combine ", ""), ("choose-yesno \"Well?\" ", ""), ("concurrently [", "]")]);
        (joins, inner.clone(), inner).prop_map(|((open, close), one, other)| format!("({open}{one} {other}{close})"))
    })
}

/// Every frame of a few random turns, in a game whose only starter does this.
fn frames_with(action: &str) -> Vec<String> {
    let game = cards(&format!(
        r#"(hero-set "S" "") (make-hero "Do" "" 0 0 "" (. (as-starter 12) (add-play-effect @{action})))
           (make-hero "Buy" "" 0 30 "" id)"#
    ));
    let (mut play, mut dice) = (seated(&game, 1, 2), Rng::seeded(2));
    let next = || {
        let options = Some(play.frame().prompt.offers().len()).filter(|count| *count > 0)?;
        play.step(&Input::Choose(dice.below(options as u32) as usize / 2)).unwrap();
        Some(serde_json::to_string(&play.frame()).unwrap())
    };
    std::iter::from_fn(next).take(16).collect()
}

#[test]
fn actions_combine_as_a_monoid() {
    let config = ProptestConfig { cases: count(12), failure_persistence: None, ..ProptestConfig::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let laws = |(a, b, c): (String, String, String)| {
        let alone = frames_with(&a);
        prop_assert_eq!(&frames_with(&format!("(combine noop {a})")), &alone);
        prop_assert_eq!(&frames_with(&format!("(combine {a} noop)")), &alone);
        let left = frames_with(&format!("(combine (combine {a} {b}) {c})"));
        prop_assert_eq!(frames_with(&format!("(combine {a} (combine {b} {c}))")), left);
        Ok(())
    };
    runner.run(&(action(), action(), action()), laws).unwrap();
    assert_ne!(frames_with("(combine (attack -1) (attack 2))"), frames_with("(combine (attack 2) (attack -1))"));
}

const ASKING: &str = r#"(hero-set "S" "")
(make-hero "Ask" "" 0 0 "" (. (as-starter 12) (add-play-effect
  @(let [gift 3] (choose-card "Which?" (cards-at (location "HQ")) (fn [card] (combine (gain card) (attack gift))) noop)))))
(make-hero "Buy" "" 9 30 "" id)"#;

#[test]
fn a_game_saved_in_the_middle_of_a_cards_choice_resumes() {
    let folder = Folder::with("cards/cards.lisp", ASKING);
    let run = |input| folder.run("play cards --json --seed 1 --save game.json", input).frames();
    let asked = run("{\"choose\":0}\n").remove(1);
    assert_eq!(asked["prompt"]["question"], "Player 1, for Ask: Which?");
    let later = run("{\"choose\":0}\n");
    assert_eq!(later[0], asked);
    assert_eq!(later[1]["prompt"]["board"]["players"][0]["resources"]["attack"], 3);
}

#[test]
fn a_save_of_each_version_opens_at_its_choice_or_after_an_edit_at_the_turns_start() {
    // The first sample does not say what its turn had come to, so after an edit that is not certain.
    assert_sample_opens("table-version-1.json", "Player 2's turn");
    assert_sample_opens("table-version-2.json", "Player 2, for Ask: Which?");
}

fn assert_sample_opens(sample: &str, after_edit: &str) {
    let save = fs::read_to_string(repository().join("tests/saves").join(sample)).unwrap();
    let question = |code: &str| {
        let play = Playthrough::restore(&cards(code), Setup::seeded(9), &save).unwrap();
        view(play.state(), play.game(), Seat::Asked).map(|table| (table.board.turn, table.question)).unwrap()
    };
    assert_eq!(question(ASKING), (2, "Player 2, for Ask: Which?".into()));
    assert_eq!(question(&ASKING.replace("gift 3", "gift 4")), (2, after_edit.into()));
}

#[test]
fn cards_that_set_each_other_off_for_ever_are_stopped_and_play_goes_on() {
    let game = cards(
        r#"(hero-set "S" "") (make-hero "Buy" "" 9 30 "" id)
           (make-hero "Loop" "" 0 0 "" (. (as-starter 12) (add-discarded-effect @discard) (add-play-effect @(discard current-card))))"#,
    );
    let mut play = seated(&game, 1, 1);
    play.step(&Input::Choose(0)).unwrap();
    assert_eq!(play.state().faults_survived(&game), 1);
    assert_eq!(view(play.state(), &game, Seat::Asked).unwrap().question, "Player 1's turn");
}

#[test]
fn the_bot_guesses_the_same_whatever_lies_face_down() {
    let game = cards(
        r#"(hero-set "S" "") (make-hero "Odd" "" 7 20 "" id) (make-hero "Even" "" 8 20 "" id)
           (make-hero "Guess" "" 0 0 "" (. (as-starter 12) (add-play-effect
             @(let [top (card-location (location "HeroDeck") 0)]
                (choose-card "Is it odd?" [current-card] (fn [_] (attack (if (is-odd (card-cost top)) 9 0))) (attack 1))))))"#,
    );
    let (mut guesses, mut prizes) = (BTreeSet::new(), BTreeSet::new());
    for mut play in (0..12).map(|seed| seated(&game, seed, 1)) {
        while !view(play.state(), &game, Seat::Asked).unwrap().question.contains("odd") {
            play.step(&Input::Choose(0)).unwrap();
        }
        guesses.insert(format!("{:?}", play.state().bot_move(&game, PlayStyle::Sensible)));
        play.step(&Input::Choose(0)).unwrap();
        prizes.insert(play.view::<BoardView>().unwrap().board.players[0].resources.attack);
    }
    assert_eq!((guesses.len(), prizes.len()), (1, 2));
}

#[test]
fn the_cards_are_found_through_the_environment() {
    let folder = Folder::with("mine/cards.lisp", ASKING);
    for variable in ["CARDS_LANG", "CARDS_DIR"] {
        let output = folder.command("play --json").env(variable, "mine").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("Play Ask"));
    }
}

#[test]
fn a_save_with_nobody_at_the_table_is_damaged() {
    let game = example();
    let save = seated(&game, 1, 2).save().replace(r#""players":2"#, r#""players":0"#);
    assert!(Playthrough::restore(&game, Setup::seeded(1), &save).unwrap_err().to_string().contains("damaged"));
}
