//! What must hold of any game of any kind, tried by random play. It knows only prompts, inputs and saves.

use std::collections::BTreeSet;

use talefold_core::{Chance, Rng};
use talefold_engine::{Game, Input, Playthrough, Prompt, Setup, Side};

/// Plays `runs` games of up to `steps` inputs each, checking every law at every prompt. Returns the outcomes reached.
pub(crate) fn assert_laws(game: &Game, runs: u32, steps: usize) -> BTreeSet<String> {
    let mut outcomes = BTreeSet::new();
    for seed in 0..u64::from(runs) {
        let (setup, mut dice) = (Setup::seeded(seed), Rng::seeded(!seed));
        let mut play = Playthrough::start(game, setup.clone()).unwrap();
        let (mut passed, mut inputs) = (vec![play.clone()], Vec::new());
        for _ in 0..steps {
            offered_inputs_are_accepted(&play);
            refused_inputs_change_nothing(&play);
            let mut restored = a_save_is_the_same_game(game, &setup, &play);
            if game.about().undo {
                undo_is_exact(&play, &passed, &mut dice);
                undo_is_exact(&restored, &passed, &mut dice);
            }
            let offers = play.frame().prompt.offers();
            if offers.is_empty() {
                break;
            }
            let (input, _) = &offers[dice.below(offers.len() as u32) as usize];
            play.step(input).unwrap();
            restored.step(input).unwrap();
            assert_same(&restored, &play, "a restored game must go on as the original does");
            passed.push(play.clone());
            inputs.push(input.clone());
        }
        if let Prompt::End { outcome } = play.frame().prompt {
            outcomes.insert(outcome);
        }
        the_same_inputs_give_the_same_frames(play, &inputs, &passed);
    }
    outcomes
}

#[track_caller]
fn assert_same(one: &Playthrough, other: &Playthrough, law: &str) {
    assert_eq!(one.frame(), other.frame(), "{law}");
    assert_eq!(one.state(), other.state(), "{law}");
}

fn offered_inputs_are_accepted(play: &Playthrough) {
    let prompt = play.frame().prompt;
    let has_stopped = matches!(prompt, Prompt::End { .. } | Prompt::Fault { .. });
    assert_eq!(prompt.offers().is_empty(), has_stopped, "a game must offer something until it stops");
    for (input, _) in prompt.offers() {
        assert_eq!(play.clone().step(&input), Ok(()), "{input:?} was on offer");
    }
}

fn refused_inputs_change_nothing(play: &Playthrough) {
    let offers: Vec<Input> = play.frame().prompt.offers().into_iter().map(|(input, _)| input).collect();
    let others = [Input::Choose(0), Input::Choose(offers.len()), Input::Choose(usize::MAX), Input::Swipe(Side::Left)];
    for input in others.into_iter().filter(|input| !offers.contains(input)) {
        let mut tried = play.clone();
        assert!(tried.step(&input).is_err(), "{input:?} was not on offer");
        assert_same(&tried, play, "a refused input must change nothing");
        assert_eq!(tried.save(), play.save(), "a refused input must leave no trace in a save");
    }
}

fn a_save_is_the_same_game(game: &Game, setup: &Setup, play: &Playthrough) -> Playthrough {
    let save = play.save();
    let restored = Playthrough::restore(game, setup.clone(), &save).unwrap();
    assert_same(&restored, play, "save then restore must be the same game");
    assert!(restored.scrollback().eq(play.scrollback()), "a save must keep the scrollback");
    assert_eq!(restored.save(), save, "a restored game must save as it was saved");
    restored
}

fn undo_is_exact(play: &Playthrough, passed: &[Playthrough], dice: &mut Rng) {
    let back = dice.below(passed.len().min(200) as u32) as usize;
    let (mut undone, then) = (play.clone(), &passed[passed.len() - 1 - back]);
    undone.step(&Input::Undo(back)).unwrap();
    assert_same(&undone, then, "undo must be exact");
}

fn the_same_inputs_give_the_same_frames(mut play: Playthrough, inputs: &[Input], passed: &[Playthrough]) {
    for (input, then) in [&Input::Restart].into_iter().chain(inputs).zip(passed) {
        play.step(input).unwrap();
        assert_same(&play, then, "the same seed and inputs must give the same frames");
    }
}
