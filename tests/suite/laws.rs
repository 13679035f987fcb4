//! What must hold of any game of any kind, tried by random play. It knows only prompts, inputs and saves.

use std::collections::BTreeSet;

use talefold_adventure::protocol::{SceneDraft, SceneView};
use talefold_core::{Chance, PlayStyle, Rng};
use talefold_dungeon::protocol::{Arena, Stage};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Game, Input, Playthrough, Prompt, Setup, Side, Tick, Value};
use talefold_table::protocol::BoardView;

/// Less than a tick, so that time is left over.
const WAIT_MS: f64 = 7.5;

/// Plays `runs` games of up to `steps` inputs each, checking every law at every prompt. Returns the outcomes reached.
pub(crate) fn assert_laws(game: &Game, runs: u32, steps: usize) -> BTreeSet<String> {
    let mut outcomes = BTreeSet::new();
    for seed in 0..u64::from(runs) {
        let (setup, mut dice) = (Setup::seeded(seed), Rng::seeded(!seed));
        let start = Playthrough::start(game, setup.clone()).unwrap();
        let Walk { passed, inputs, is_edited } = assert_laws_from(&start, &setup, &mut dice, steps);
        let last = passed[passed.len() - 1].clone();
        if let Prompt::End { outcome, .. } = last.frame().prompt {
            outcomes.insert(outcome);
        }
        a_restart_keeps_only_what_is_kept(&start, &last);
        let restarts_alike = !is_edited && !game.remembers_earlier_runs();
        the_same_inputs_give_the_same_frames(if restarts_alike { last } else { start }, &inputs, &passed);
    }
    outcomes
}

pub(crate) struct Walk {
    /// The first is where it began.
    passed: Vec<Playthrough>,
    inputs: Vec<Input>,
    is_edited: bool,
}

/// Plays on at random from a checkpoint.
pub(crate) fn assert_laws_from(start: &Playthrough, setup: &Setup, dice: &mut Rng, steps: usize) -> Walk {
    let (mut play, mut passed, mut inputs) = (start.clone(), vec![start.clone()], Vec::new());
    // Undo keeps an edit, and so is exact only as far back as the last.
    let mut since_edit = 0;
    for _ in 0..steps {
        offered_inputs_are_accepted(&play);
        refused_inputs_change_nothing(&play);
        links_and_locks_fit_the_options(&play);
        let mut restored = a_save_is_the_same_game(setup, &play);
        if play.game().about().undo {
            undo_is_exact(&play, &passed[since_edit..], dice);
            undo_is_exact(&restored, &passed[since_edit..], dice);
        }
        a_checkpoint_is_where_it_was(&restored, &passed[since_edit..], dice);
        let offers = candidates(&play);
        if offers.is_empty() {
            break;
        }
        let (input, before) = (&offers[dice.below(offers.len() as u32) as usize], play.game().clone());
        play.step(input).unwrap();
        if !std::ptr::eq(before.about(), play.game().about()) {
            since_edit = passed.len();
        }
        restored.step(input).unwrap();
        assert_same(&restored, &play, "a restored game must go on as the original does");
        passed.push(play.clone());
        inputs.push(input.clone());
    }
    Walk { passed, inputs, is_edited: since_edit > 0 }
}

/// The inputs on offer. Any line or tick is, so these are some that are likely to do something.
pub(crate) fn candidates(play: &Playthrough) -> Vec<Input> {
    const COMMANDS: &str = ":extend|:edit|:remove|:reorder|:description|:restart|:unanswered|:import image|:new|xyzzy|";
    const FOR_A_WORLD: &str =
        ":thing|:delete|:exits|:same|:reword|:buttons|:extend everywhere|take all|drop it|again|go back";
    const ANSWERS: &str = "||||1|1|2|3|2 1|knock|pHi {score}.|gnew|+1|x|?lit|~ lit = true|~ lit = 2|(|:cancel";
    let (prompt, game, state) = (play.frame().prompt, play.game(), play.state());
    if let Prompt::Dungeon(fight) = &prompt {
        let prey = fight.enemies.iter().find(|enemy| enemy.hp > 0.0).map(|enemy| enemy.pos);
        let mut charge = Tick::of(1500.0);
        charge.click = prey;
        let others = [state.bot_move(game, PlayStyle::Sensible), state.sample(game, &mut Rng::seeded(play.turn()))];
        return others.into_iter().flatten().chain([Tick::of(WAIT_MS), charge].map(Input::Tick)).collect();
    }
    let Prompt::Line(line) = &prompt else { return answers_to(&prompt) };
    let draft = play.view::<SceneDraft>().unwrap();
    let patterns = draft.scene.rules.iter().flat_map(|rule| &rule.patterns);
    let words = patterns
        .filter_map(|pattern| pattern.split(|mark: char| !mark.is_alphanumeric()).find(|word| !word.is_empty()));
    let buttons = play.view::<SceneView>().and_then(|view| view.buttons);
    let buttons = buttons.iter().flat_map(|all| [&all.exits, &all.here, &all.carried, &all.actions]).flatten();
    let tapped = Vec::from_iter(buttons.map(|button| &*button.line));
    let for_a_world = FOR_A_WORLD.split('|').take(if tapped.is_empty() { 0 } else { usize::MAX });
    let lines: Vec<&str> = if line.asking.is_some() {
        ANSWERS.split('|').collect()
    } else {
        COMMANDS.split('|').chain(words.take(20)).chain(for_a_world).chain(tapped).collect()
    };
    lines.into_iter().map(|line| Input::Say(line.into())).collect()
}

/// What a prompt offers; or for a question, some answers that it must take.
pub(crate) fn answers_to(prompt: &Prompt) -> Vec<Input> {
    let Prompt::Ask(ask) = prompt else { return prompt.offers().into_iter().map(|(input, _)| input).collect() };
    let numbers = ["", " 7 ", "-0.5", "１２"].map(String::from);
    let texts = ["ab".into(), "**{n}** <b>!S1!\u{FDD1}\n".into(), "é".repeat(ask.longest)];
    numbers.into_iter().chain(texts.into_iter().filter(|_| !ask.numeric)).map(Input::Say).collect()
}

#[track_caller]
fn assert_same(one: &Playthrough, other: &Playthrough, law: &str) {
    assert_eq!(one.frame(), other.frame(), "{law}");
    assert_eq!(one.state(), other.state(), "{law}");
}

fn offered_inputs_are_accepted(play: &Playthrough) {
    let prompt = play.frame().prompt;
    let has_stopped = matches!(prompt, Prompt::End { .. } | Prompt::Fault { .. });
    assert_eq!(candidates(play).is_empty(), has_stopped, "a game must offer something until it stops");
    for input in candidates(play) {
        assert_eq!(play.clone().step(&input), Ok(()), "{input:?} was on offer");
    }
}

fn refused_inputs_change_nothing(play: &Playthrough) {
    let (offers, say) = (candidates(play), Input::Say(String::new()));
    let others =
        [Input::Choose(0), Input::Choose(offers.len()), Input::Choose(usize::MAX), Input::Swipe(Side::Left), say];
    let wrong_answers = match play.frame().prompt {
        Prompt::Ask(ask) if ask.numeric => vec!["seven".into(), "1,5".into(), "9".repeat(20)],
        Prompt::Ask(ask) => vec!["é".repeat(ask.longest + 1)],
        _ => Vec::new(),
    };
    let others =
        others.into_iter().chain([Input::Tick(Tick::of(WAIT_MS))]).chain(wrong_answers.into_iter().map(Input::Say));
    for input in others.filter(|input| !offers.contains(input)) {
        let mut tried = play.clone();
        assert!(tried.step(&input).is_err(), "{input:?} was not on offer");
        assert_same(&tried, play, "a refused input must change nothing");
        assert_eq!(tried.save(), play.save(), "a refused input must leave no trace in a save");
    }
}

fn links_and_locks_fit_the_options(play: &Playthrough) {
    let frame = play.frame();
    let Prompt::Choice { options, locked, .. } = &frame.prompt else { return };
    let markups = frame
        .events
        .iter()
        .filter_map(|event| if let Event::Text { markup, .. } = event { Some(markup) } else { None });
    let linked: BTreeSet<usize> = markups.flat_map(|markup| &markup.links).map(|link| link.option as usize).collect();
    let mut inline = options.iter().enumerate().filter(|(_, option)| option.inline);
    assert!(inline.all(|(index, _)| linked.contains(&index)), "an inline option must have its link in the frame");
    assert!(
        locked.iter().all(|locked| locked.before <= options.len()),
        "a locked option must have a place in the list"
    );
}

fn a_save_is_the_same_game(setup: &Setup, play: &Playthrough) -> Playthrough {
    let save = play.save();
    let restored = Playthrough::restore(play.game(), setup.clone(), &save).unwrap();
    assert_same(&restored, play, "save then restore must be the same game");
    assert!(restored.scrollback().eq(play.scrollback()), "a save must keep the scrollback");
    assert_eq!(restored.save(), save, "a restored game must save as it was saved");
    restored
}

fn undo_is_exact(play: &Playthrough, passed: &[Playthrough], dice: &mut Rng) {
    let back = dice.below(passed.len().min(200) as u32) as usize;
    let (mut undone, then) = (play.clone(), &passed[passed.len() - 1 - back]);
    undone.step(&Input::Undo(back)).unwrap();
    // In a dungeon, undo goes to the start of a level: from a fight its own, and otherwise the latest before `then`.
    let is_mid_fight = |play: &Playthrough| play.view::<Arena>().is_some_and(|arena| arena.stage == Stage::Fighting);
    if is_mid_fight(play) || is_mid_fight(then) {
        let upto = if is_mid_fight(play) && back > 0 { passed.len() - 1 } else { passed.len() - back };
        let checkpoint = passed[..upto].iter().rfind(|earlier| back == 0 || !is_mid_fight(earlier));
        return assert_same(&undone, checkpoint.unwrap(), "undo must go to the start of the level");
    }
    // Where several sit at a table, undo stops at the last card that was revealed.
    let is_shared = |play: &Playthrough| play.view::<BoardView>().is_some_and(|top| top.board.players.len() > 1);
    if passed.iter().any(is_shared) && undone.turn() > then.turn() {
        assert!(!undone.can_undo(), "undo must go as far as it can");
        return assert_same(
            &undone,
            &passed[passed.len() - 1 - (play.turn() - undone.turn()) as usize],
            "undo must be exact",
        );
    }
    assert_same(&undone, then, "undo must be exact");
}

/// It draws on the dice only in a game that has checkpoints.
fn a_checkpoint_is_where_it_was(play: &Playthrough, passed: &[Playthrough], dice: &mut Rng) {
    let frame = play.frame();
    if frame.checkpoints.is_empty() {
        return;
    }
    let name = frame.checkpoints[dice.below(frame.checkpoints.len() as u32) as usize];
    let mut back = play.clone();
    back.step(&Input::Checkpoint(name.into())).unwrap();
    assert_eq!(back.frame().awards, frame.awards, "a checkpoint must take no award away");
    let has_event = |then: &&Playthrough| {
        let is_it = |event: &Event| matches!(event, Event::Checkpoint { name: own, .. } if own == name);
        then.state().is_playing() && then.frame().events.iter().any(is_it)
    };
    let Some(then) = passed.iter().rfind(has_event) else { return };
    assert_eq!(back.turn(), then.turn());
    if kept_values(then) == kept_values(play) {
        assert_eq!(back.state(), then.state(), "a checkpoint must be exact");
        assert_eq!((back.frame().background, back.frame().music), (then.frame().background, then.frame().music));
    }
}

fn kept_values(play: &Playthrough) -> Vec<&Value> {
    play.game().variables().kept().map(|variable| &play.state().vars()[variable.index()]).collect()
}

/// A new game that is given the last one's save must be the same as that one restarted.
fn a_restart_keeps_only_what_is_kept(start: &Playthrough, last: &Playthrough) {
    if !std::ptr::eq(start.game().about(), last.game().about()) || !last.game().remembers_earlier_runs() {
        return;
    }
    let (mut restarted, mut heir) = (last.clone(), start.clone());
    restarted.step(&Input::Restart).unwrap();
    assert!(restarted.frame().awards.starts_with(&last.frame().awards), "a restart must take no award away");
    heir.inherit(&last.save());
    if last.turn() > 0 {
        assert_eq!(heir.state(), restarted.state(), "kept values must come with a save");
    }
    assert!(
        last.frame().awards.iter().all(|award| heir.frame().awards.contains(award)),
        "awards must come with a save"
    );
}

fn the_same_inputs_give_the_same_frames(mut play: Playthrough, inputs: &[Input], passed: &[Playthrough]) {
    let first = if play.game().remembers_earlier_runs() { Input::Undo(0) } else { Input::Restart };
    for (input, then) in [&first].into_iter().chain(inputs).zip(passed) {
        play.step(input).unwrap();
        assert_same(&play, then, "the same seed and inputs must give the same frames");
    }
}
