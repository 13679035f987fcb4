//! The law of saves for stories whose lists nest and rejoin, with labels, links, questions, varying text, storylets and staging.

pub(crate) mod editing;
pub(crate) mod model;
mod readings;
mod reference;

use editing::{ADDITIONS, ANY, Edit, PROSE};
use model::{BAG, Node, Role, Story, VARIABLES};
use readings::Editions;
use reference::{Asked, Truth};
use serde_json::json;
use talefold_core::{Chance, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Input, Playthrough, Prompt, Setup};

use super::model::{Id, pick};
use super::{TURNS_COMPARED, Tally, is_told};
use crate::support::{count, texts};

fn asked(play: &Playthrough) -> Asked {
    match play.frame().prompt {
        Prompt::Choice { options, locked, .. } => Asked::Options(
            options.into_iter().map(|option| option.text).collect(),
            locked.into_iter().map(|option| option.words.text).collect(),
        ),
        Prompt::Ask(ask) => Asked::Question(ask.question),
        Prompt::Fault { .. } => Asked::DeadEnd,
        other => panic!("{other:?}"),
    }
}

/// Gives the same random answer to both, if there is one.
fn answer(play: &mut Playthrough, truth: &mut Truth, story: &Story, dice: &mut Rng) -> Option<()> {
    let answer = match truth.asked(story) {
        Asked::Options(options, _) => {
            let index = dice.below(options.len() as u32);
            play.step(&Input::Choose(index as usize)).map(|()| index)
        }
        Asked::Question(_) => {
            let number = dice.below(600);
            play.step(&Input::Say(number.to_string())).map(|()| number)
        }
        Asked::DeadEnd => return None,
    };
    truth.answer(story, answer.unwrap());
    Some(())
}

/// `is_sure` says which counts must agree.
fn goes_on_alike(play: &Playthrough, truth: &Truth, story: &Story, is_sure: &dyn Fn(Id) -> bool) -> Result<(), String> {
    let (mut play, mut truth, dice) = (play.clone(), truth.clone(), &mut Rng::seeded(1));
    for turn in 0..TURNS_COMPARED {
        let frame = play.frame();
        let (shown, vars) = (texts(&frame.events), json!(frame.vars));
        let is_alike = asked(&play) == truth.asked(story)
            && VARIABLES.iter().zip(truth.values).all(|(name, value)| vars[name].as_f64() == Some(value.into()))
            && vars[VARIABLES[BAG]] == json!(truth.bag)
            && truth.shown.iter().all(|(counted, line)| shown.contains(&line.as_str()) || !is_sure(*counted));
        if !is_alike {
            return Err(format!("after {turn} more, {} should be {:?} in {truth:?}", json!(frame), truth.asked(story)));
        }
        answer(&mut play, &mut truth, story, dice);
    }
    Ok(())
}

/// The links that are in the frame's text, if the story has them all.
fn links_shown(play: &Playthrough, story: &Story) -> Option<Vec<Id>> {
    let (frame, mut links) = (play.frame(), Vec::new());
    for text in texts(&frame.events).into_iter().filter(|text| text.starts_with("See ")) {
        let is_shown = |own: &&Node| matches!(own.role, Role::Link(_)) && text == format!("See {}.", own.words);
        let alike = Vec::from_iter(story.nodes().into_iter().filter(is_shown).map(|own| own.id));
        alike.first()?;
        links.extend(alike.into_iter().find(|id| !links.contains(id)));
    }
    Some(links)
}

/// How many lists the player's own is inside, with that one.
fn depth(truth: &Truth, story: &Story) -> usize {
    let path = truth.place.and_then(|place| story.path(place)).unwrap_or_default();
    path.iter().filter(|own| own.role == Role::List).count()
}

/// Plays at random, and gives the truth at each turn. Half of the players go on until they are three lists deep.
fn wander(play: &mut Playthrough, story: &Story, dice: &mut Rng) -> Vec<Truth> {
    let (mut truth, turns, goes_deep) = (Truth::start(story), dice.below(25), dice.below(2) == 0);
    let mut history = vec![truth.clone()];
    while history.len() <= turns as usize || (goes_deep && depth(&truth, story) < 3 && history.len() < 50) {
        answer(play, &mut truth, story, dice).expect("a story that has not been edited has no dead end");
        history.push(truth.clone());
    }
    history
}

/// Gives how deep the player was.
fn try_once(edits: &[Edit], seed: u64, tally: &mut Tally) -> usize {
    let dice = &mut Rng::seeded(seed);
    let old = Story::random(dice);
    let old_game = old.game();
    let mut play = Playthrough::start(&old_game, Setup::seeded(1)).unwrap();
    let history = wander(&mut play, &old, dice);
    let truth = &history[history.len() - 1];
    if let Err(why) = goes_on_alike(&play, truth, &old, &|_| true) {
        panic!("the oracle itself is wrong at seed {seed}: {why}\n{}", old.listing());
    }

    let places = history.iter().rev().take(4).flat_map(|at| at.place.iter().chain(&at.returns));
    let near: Vec<Id> = places.flat_map(|id| old.path(*id).unwrap()).map(|own| own.id).collect();
    let made: Vec<Edit> = (0..2 + dice.below(4)).map(|_| *pick(edits, dice)).collect();
    let mut new = old.clone();
    new.repeats_itself = edits != ADDITIONS;
    made.iter().for_each(|edit| new.edit(*edit, &near, dice));
    let (new_game, editions) = (new.game(), Editions { old: &old, new: &new });
    let restored = Playthrough::restore(&new_game, Setup::seeded(1), &play.save()).unwrap();
    let (is_told, warnings) = (is_told(&restored), new_game.losses_since(&old_game));
    let context = || {
        let (turns, place) = ((play.turn(), restored.turn()), (truth.asked(&old), asked(&restored)));
        let warnings = Vec::from_iter(warnings.iter().map(|warning| (warning.location.line, &warning.message)));
        let stories = format!("OLD\n{}NEW\n{}", old.listing(), new.listing());
        format!("{made:?} seed {seed}: told {is_told}, turns {turns:?}, {place:?}, {warnings:?}\n{stories}")
    };

    let mut readings = editions.readings(&history[restored.turn() as usize]);
    // If the new text is shown, then so are its links.
    if let Some(shown) = links_shown(&restored, &new) {
        let others = readings.iter().filter(|own| own.links != shown);
        readings.extend(Vec::from_iter(others.map(|own| Truth { links: shown.clone(), ..own.clone() })));
    }
    readings.iter_mut().for_each(|reading| reading.resume(&new));
    readings.extend((is_told && restored.turn() == 0).then(|| Truth::start(&new)));
    let mut wrong = Vec::new();
    let is_right = readings.iter().any(|reading| {
        goes_on_alike(&restored, reading, &new, &|id| editions.is_sure(id)).map_err(|why| wrong.push(why)).is_ok()
    });
    assert!(is_told || restored.turn() == play.turn(), "moved in silence: {}", context());
    let awards = restored.frame().awards;
    assert!(play.frame().awards.iter().all(|award| awards.contains(award)), "an award was lost: {}", context());
    assert!(is_right, "a third thing: {:?} {}", wrong.first(), context());
    let is_foreseen = warnings.iter().any(|warning| warning.code == "save-moves");
    assert!(is_foreseen || !is_told, "`--since` did not warn: {}", context());
    assert!(edits != PROSE || !is_foreseen, "prose moved a player, or could have: {}", context());
    // A new call or question may be just like the one that the player is in.
    let has_twin = |id: &Id| {
        let (role, section) = (old.find(*id).unwrap().role, new.path(*id).unwrap()[0]);
        role != Role::List && section.all().iter().filter(|own| own.role == role).count() > 1
    };
    let must_stay = edits == ADDITIONS && !truth.place.iter().chain(&truth.returns).any(has_twin);
    assert!(!must_stay || !is_told, "an addition moved a player: {}", context());
    tally.saves += 1;
    tally.told += u32::from(is_told);
    tally.needlessly += u32::from(is_told && editions.stands(truth));
    depth(truth, &old)
}

fn hold_to_the_law(name: &str, edits: &[Edit], saves: u32) -> Tally {
    let mut tally = Tally::default();
    let deep = (0..count(saves)).filter(|seed| try_once(edits, (*seed).into(), &mut tally) >= 3).count();
    let Tally { saves, told, needlessly } = tally;
    println!(
        "nested stories, {name}: {told} of {saves} went back, {needlessly} of them needlessly; {deep} were three deep"
    );
    assert!(deep as u32 > saves / 8, "only {deep} were three lists deep");
    tally
}

#[test]
fn any_edit_keeps_the_law() {
    let Tally { saves, needlessly, .. } = hold_to_the_law("any edits", &ANY, 150);
    // Going back always would keep the law, and be of no use.
    assert!(needlessly < saves / 5);
}

/// An option moved above its folded section's label; a step with a twin moved out of a `once` option, and into one; a
/// call moved while its section is renamed; and two payments that swap places.
#[test]
fn rare_edits_keep_the_law() {
    for seed in [1715, 2552, 2835, 7619, 10307] {
        try_once(&ANY, seed, &mut Tally::default());
    }
}

#[test]
fn prose_moves_nobody() {
    assert_eq!(hold_to_the_law("prose", &PROSE, 75).told, 0);
}

#[test]
fn additions_leave_a_player_where_they_were() {
    let Tally { saves, told, .. } = hold_to_the_law("additions", &ADDITIONS, 75);
    assert!(told < saves / 20);
}
