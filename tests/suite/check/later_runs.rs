//! Holds `check` to brute force on random stories whose kept variables carry over from one run to the next.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use talefold_core::{Chance, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Prompt, Setup};

use super::{replayed, within};
use crate::support::{count, story};

const SECTIONS: u32 = 5;

fn random_story(dice: &mut Rng) -> String {
    let variable = |dice: &mut Rng| ["deaths", "finds", "gold"][dice.below(3) as usize];
    let mut text = "~ keep deaths = 0\n~ keep finds = 0\n~ var gold = deaths % 2\n~ var key = 1\n".to_owned();
    for section in 0..SECTIONS {
        text += &format!("|S{section}|\n");
        for option in 0..1 + dice.below(3) {
            let test = format!("[{} {} {}] ", variable(dice), ["=", "<", ">"][dice.below(3) as usize], dice.below(3));
            text += &format!("> {}Go {option}\n", if dice.below(3) > 0 && section + option > 0 { &test } else { "" });
            let changed = variable(dice);
            text += &match dice.below(6) {
                0..3 => format!("  ~ {changed} = min({changed} + key, 3)\n"),
                3 => "  ~ key = 1 - key\n".to_owned(),
                4 => "  ~ reset key, finds\n".to_owned(),
                _ => String::new(),
            };
            text +=
                &if dice.below(4) == 0 { "  !END!\n".to_owned() } else { format!("  !S{}!\n", dice.below(SECTIONS)) };
        }
    }
    text
}

/// The fewest inputs to each dead end, by its line; and the sections that are ever entered.
fn brute_force(game: &Game) -> (BTreeMap<u32, usize>, BTreeSet<String>) {
    let (mut dead_ends, mut entered, mut seen) = (BTreeMap::new(), BTreeSet::new(), HashSet::new());
    let mut queue = VecDeque::from([(Playthrough::start(game, Setup::seeded(1)).unwrap(), 0)]);
    while let Some((play, inputs)) = queue.pop_front() {
        let frame = play.frame();
        entered.insert(frame.at.to_owned());
        if let Prompt::Fault { line, .. } = frame.prompt {
            dead_ends.entry(line).or_insert(inputs);
        } else if seen.insert((frame.at.to_owned(), play.state().is_playing(), play.state().vars().to_vec())) {
            for input in frame.prompt.offers().into_iter().map(|(input, _)| input).chain([Input::Restart]) {
                let mut next = play.clone();
                next.step(&input).unwrap();
                queue.push_back((next, inputs + 1));
            }
        }
    }
    (dead_ends, entered)
}

#[test]
fn the_search_agrees_with_brute_force_over_restarts() {
    let mut needed_a_restart = 0;
    for seed in 0..count(120) {
        let text = random_story(&mut Rng::seeded(seed.into()));
        let game = story(&text);
        let (report, (dead_ends, entered)) = (within(u64::MAX, usize::MAX, &game), brute_force(&game));
        assert!(report.complete, "{text}");
        let with_code = |code: &'static str| report.findings.iter().filter(move |found| found.diagnostic.code == code);
        let found = with_code("dead-end").map(|found| {
            replayed(&game, found);
            let inputs = &found.walkthrough.as_ref().unwrap().inputs;
            needed_a_restart += u32::from(inputs.contains(&Input::Restart));
            (found.diagnostic.location.line, inputs.len())
        });
        assert_eq!(BTreeMap::from_iter(found), dead_ends, "{text}");
        for name in (0..SECTIONS).map(|section| format!("S{section}")) {
            let is_reported =
                with_code("unreachable").any(|found| found.diagnostic.message.contains(&format!("section `{name}`")));
            assert_eq!(is_reported, !entered.contains(&name), "{name} in {text}");
        }
    }
    assert!(needed_a_restart > 5, "only {needed_a_restart} dead ends were in a later run");
}
