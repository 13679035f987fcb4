//! `talefold check`: against brute force on small games, and on games far too large for that.

mod brute_force;
mod later_runs;
pub(crate) mod random_games;
pub(crate) mod random_nested;
mod scale;

use std::time::Duration;

use talefold_analysis::check::{Check, CheckReport, Finding};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Playthrough, Prompt};

/// The time is so long that no test rests on the clock.
pub(crate) fn within(steps: u64, memory: usize, game: &Game) -> CheckReport {
    Check { time: Duration::from_secs(600), steps, memory, values: Vec::new(), varied: Vec::new() }.run(game).unwrap()
}

/// Plays a finding's walkthrough, and sees that one for a fault ends at that fault.
fn replayed(game: &Game, found: &Finding) -> Playthrough {
    let walkthrough = found.walkthrough.as_ref().unwrap();
    let mut play = Playthrough::start(game, walkthrough.setup()).unwrap();
    let mut broken = play.expectations_broken_at_start();
    for input in &walkthrough.inputs {
        broken = play.expectations_broken_by(input);
        play.step(input).unwrap();
    }
    if found.diagnostic.code == "expectation" {
        assert!(broken.iter().any(|fault| game.written_at(fault.span).1 == found.diagnostic.location.line));
        return play;
    }
    match play.frame().prompt {
        Prompt::Fault { line, message, .. } => {
            assert_eq!(line, found.diagnostic.location.line);
            assert!(found.diagnostic.message.contains(&message));
        }
        prompt => assert_eq!(found.diagnostic.code, "trap", "it ends at {prompt:?}"),
    }
    play
}
