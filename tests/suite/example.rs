//! The example games.

use std::collections::BTreeMap;

use talefold_core::{Chance, Rng};
use talefold_deck::protocol::DealOdds;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Prompt, Setup, Side, Swipe};

use crate::laws::assert_laws;
use crate::support::{Folder, count, in_memory, played, repository};

fn night_post() -> Game {
    Game::load(&in_memory(&repository().join("games/night-post")), "").unwrap()
}

#[test]
fn they_are_built_in_and_have_no_mistakes() {
    let later = ["low-water", "days-of-grace", "spare-hour"];
    for name in ["night-post", "last-ferry", "night-bloom", "tallow-hill", "mouser"].into_iter().chain(later) {
        let outcome = Folder::new().run(&format!("check {name} --strict --seconds 0"), "");
        assert_eq!((outcome.status, outcome.out.as_str()), (0, "No mistakes found.\n"));
    }
}

#[test]
fn a_search_finds_nothing_in_them_or_the_templates_and_their_walkthroughs_pass() {
    for folder in ["games", "templates"].into_iter().flat_map(|all| std::fs::read_dir(repository().join(all)).unwrap())
    {
        let folder = folder.unwrap().path();
        // A step of Days of Grace is slow, since there are hundreds of ways to deal its storylets.
        let steps = if folder.ends_with("days-of-grace") { 2_000 } else { 40_000 };
        let verdict = crate::check::within(count(steps).into(), 1 << 28, &Game::load(&in_memory(&folder), "").unwrap());
        let found = verdict.findings.iter().map(|found| &found.diagnostic).filter(|found| found.code != "not-seen");
        assert_eq!(found.map(ToString::to_string).collect::<String>(), "", "{folder:?}");
        let tested = Folder::new().run(&format!("test {folder:?}"), "");
        assert_eq!(tested.status, 0, "{}{}", tested.out, tested.err);
    }
}

#[test]
fn they_obey_the_laws() {
    assert!(assert_laws(&last_ferry(), count(4), 60).len() >= 2);
    assert!(assert_laws(&night_post(), count(8), 40).len() >= 2);
}

#[test]
fn each_of_the_storys_five_endings_can_be_reached() {
    let to_the_hut = [
        "“Any message",
        "Take the oil",
        "Follow the railway",
        "Sit down and hear",
        "Go round by",
        "Pour her",
        "Let her open",
    ];
    let on_foot = ["Shoulder the bag", "Look back", "Tell him about"];
    let with_sledge = ["Ask for the loan", "Shoulder the bag", "Look back", "Splint the leg"];
    let endings: [(&str, &[&str], &[&str]); 5] = [
        (
            "Return of Post",
            &with_sledge,
            &["Rub his hands", "Tie him on", "Take the Spout", "Keep walking", "“The round doesn’t"],
        ),
        ("Twelve Men and a Dog", &on_foot, &["Light the lamp under", "Go down alone", "Take the Stair"]),
        ("Lost in the Post", &on_foot, &["Light the lamp under", "Button the letter", "Take the Stair"]),
        ("Poste Restante", &on_foot, &["Light the lamp under", "Get him on your back", "Leave the bag"]),
        (
            "A Clean Sheet",
            &on_foot,
            &["Rub his hands", "Go down alone", "Take the Spout", "Go in and thaw", "Hand over the letter"],
        ),
    ];
    let game = night_post();
    for (outcome, middle, end) in endings {
        assert_eq!(
            played(&game, &[&to_the_hut[..], middle, end].concat()).frame().prompt,
            crate::support::end(outcome)
        );
    }
}

fn last_ferry() -> Game {
    Game::load(&in_memory(&repository().join("games/last-ferry")), "").unwrap()
}

/// How often each outcome comes, when `pick` is given each card and its id.
fn outcomes(runs: u64, mut pick: impl FnMut(&Swipe, &str) -> Side) -> BTreeMap<String, u32> {
    let (game, mut outcomes) = (last_ferry(), BTreeMap::new());
    for seed in 0..runs {
        let mut play = Playthrough::start(&game, Setup::seeded(seed)).unwrap();
        while let Prompt::Swipe(card) = play.frame().prompt {
            let id = play.view::<DealOdds>().unwrap_or_default().0.into_iter().find(|odds| odds.dealt).unwrap().card;
            play.step(&Input::Swipe(pick(&card, &id))).unwrap();
        }
        let Prompt::End { outcome, .. } = play.frame().prompt else { panic!("{:?}", play.frame()) };
        *outcomes.entry(outcome).or_default() += 1;
    }
    outcomes
}

const WON: &str = "Licensed for Another Year";

#[test]
fn careless_play_of_the_deck_meets_each_meters_two_endings_and_never_runs_dry() {
    let mut dice = Rng::seeded(1);
    let outcomes = outcomes(200, |_, _| Side::BOTH[dice.below(2) as usize]);
    let bounds = [
        "Downhill All the Way",
        "Widely Distributed",
        "Put Ashore",
        "One Happy Family",
        "Going, Going",
        "A Going Concern",
        "Struck Off",
        "Promoted to a Desk",
    ];
    assert!(bounds.iter().all(|ending| outcomes.contains_key(*ending)), "{outcomes:?}");
    assert!(!outcomes.contains_key("done") && outcomes.get(WON).is_none_or(|wins| *wins < 6), "{outcomes:?}");
}

#[test]
fn careful_play_of_the_deck_wins_most_voyages_but_not_all() {
    let strain = |card: &Swipe, side: Side| -> f64 {
        let sign = |name: &str| {
            card.side(side).meters.iter().find(|(own, _)| **own == *name).map_or(0.0, |(_, sign)| f64::from(*sign))
        };
        card.meters.iter().map(|meter| meter.level - 0.5 + 0.1 * sign(&meter.name)).map(|off| off * off).sum()
    };
    let outcomes = outcomes(60, |card, id| match id {
        "tow" | "chart" | "aunt-maud" | "aunt-jane" | "objection" => Side::Left,
        "offer" | "bargain" | "nest" | "buy-back" | "unmasked" | "last-chance" | "aunt-hester" => Side::Right,
        _ if strain(card, Side::Right) < strain(card, Side::Left) => Side::Right,
        _ => Side::Left,
    });
    assert!((40..=56).contains(&outcomes[WON]), "{outcomes:?}");
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let folder = Folder::new();
    let help = folder.run("--help", "").out;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"serve"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = folder.run(&format!("{command} --help"), "").out;
        assert!(
            help.split("Example").nth(1).is_some_and(|rest| rest.contains(&format!("talefold {command}"))),
            "{help}"
        );
    }
}
