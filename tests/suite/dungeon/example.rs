//! The example's balance, and what it promises its players.

use talefold_core::{Discard, PlayStyle};
use talefold_dungeon::protocol::FightSnapshot;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Prompt};

use super::{Play, assert_nothing_is_stuck};
use crate::laws::assert_laws;
use crate::support::{Folder, count, in_memory, repository};

fn mouser() -> Game {
    Game::load(&in_memory(&repository().join("games/mouser")), "").unwrap()
}

fn share_won(arguments: &str) -> f64 {
    let report = Folder::new().run(&format!("sim mouser --json {arguments}"), "").frames().remove(0);
    assert_eq!((&report["unfinished"], &report["faults"]), (&0.into(), &0.into()), "{report}");
    report["outcomes"]["won"].as_f64().unwrap_or(0.0) / report["runs"].as_f64().unwrap()
}

#[test]
fn the_human_bot_wins_about_nine_in_ten_on_easy_half_on_normal_and_few_on_hard() {
    let runs = count(20).min(500);
    // Two and a half standard errors at the worst, and room for the tuning.
    let slack = 1.25 / f64::from(runs).sqrt() + 0.03;
    for (difficulty, aim) in [("easy", 0.9), ("normal", 0.5), ("hard", 0.15)] {
        let won = share_won(&format!("--runs {runs} --set dungeon_difficulty={difficulty}"));
        assert!((won - aim).abs() <= slack, "{won} on {difficulty}");
    }
    assert!(share_won(&format!("--runs {runs} --bot reckless")) < 0.05);
}

#[test]
fn every_blow_gives_fair_warning_and_the_heros_is_quick() {
    let (game, mut warned) = (mouser(), std::collections::BTreeSet::new());
    for seed in 0..2 {
        let mut play = Play::seeded(&game, seed);
        while let Some(input) = play.0.state().bot_move(&game, PlayStyle::Sensible) {
            play.0.step(&input).unwrap();
            if let Some(moment) = play.0.view::<FightSnapshot>()
                && play.0.turn().is_multiple_of(5)
            {
                assert_nothing_is_stuck(&play.now());
                assert!(
                    moment.figures[0].windup <= 150.0 && moment.figures[1..].iter().all(|enemy| enemy.windup >= 600.0)
                );
                warned.extend(moment.warnings.iter().map(|warning| moment.figures[warning.figure as usize].weapon));
            }
        }
    }
    assert_eq!(warned.len(), 14, "not every enemy's weapon was met");
}

#[test]
fn the_greedy_bot_takes_a_quarter_of_a_second_to_notice_a_blow_and_the_human_one_longer() {
    let text = |duration| {
        format!(
            "hero = {{ hp = 900, atk = 0, spd = 0.2, agl = 400, rad = 10, dash = 90, wpn = 'stick' }}
            weapons = {{ stick = {{ rng = 40 }}, lash = {{ rng = 200, arc = 360, duration = {duration} }} }}
            enemies.post = {{ hp = 9, atk = 1, spd = 0, agl = 1010, pcp = 0, rad = 10, wpn = 'lash' }}
            levels = [{{ enemies = [{{ type = 'post', at = [640, 337.5] }}] }}]"
        )
    };
    let share_taken = |style, duration| {
        let play = Play::of(&text(duration)).0;
        let (game, mut state) = (play.game(), play.state().clone());
        for _ in 0..400 {
            state.answer(game, &state.bot_move(game, style).unwrap(), &mut Discard).unwrap();
        }
        let Prompt::Dungeon(fight) = state.prompt(game) else { panic!() };
        (900.0 - fight.hero.hp) / (fight.time / 1010) as f64
    };
    assert!(share_taken(PlayStyle::Sensible, 0.25) >= 1.0 && share_taken(PlayStyle::Sensible, 0.4) == 0.0);
    let [quick, slow] = [0.3, 0.9].map(|duration| share_taken(PlayStyle::Human, duration));
    assert!(quick > 0.8 && slow > 0.0 && slow < 0.8, "{quick} {slow}");
}

#[test]
fn it_obeys_the_laws() {
    assert_laws(&mouser(), count(1).min(20), 150);
}
