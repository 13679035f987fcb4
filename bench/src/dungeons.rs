//! Times a tick as the crowd grows, natively, and then a frame in the browser.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use talefold_engine::{Game, Input, MemoryFiles, Playthrough, Prompt, Setup, Tick};

use crate::{ROUNDS, median, output_of, ratio, verdict};

/// Milliseconds a tick in the original with 10,000 enemies, as stated for a machine of two cores. It is not run here.
const ORIGINAL: f64 = 1_500.0;

/// The original's spiders round an idle hero who cannot die, with ten to each 1200 by 675 pixels.
fn arena(enemies: u32) -> Result<Game> {
    let scale = (f64::from(enemies) / 10.0).sqrt();
    let text = format!(
        r#"hero = {{ hp = 1e12, atk = 10, spd = 0.2, agl = 1000, rad = 20, wpn = "staff" }}
weapons = {{ staff = {{ rng = 100, duration = 0.7 }}, fangs = {{ rng = 10, duration = 0.2 }} }}
enemies.spider = {{ hp = 30, atk = 5, spd = 0.075, agl = 5000, pcp = 200, rad = 50, wpn = "fangs" }}
levels = [{{ size = [{}, {}], enemies = [{{ type = "spider", count = {enemies} }}] }}]"#,
        (1200.0 * scale).round(),
        (675.0 * scale).round()
    );
    Ok(Game::load(&MemoryFiles::from_iter([("arena.toml", text)]), "arena.toml")?)
}

/// Microseconds a tick, over the first ten seconds of several games, one tick an input.
fn tick_cost(game: &Game, games: u32) -> Result<f64> {
    const TICKS: u32 = 1_000;
    let (mut spent, tick) = (0.0, Input::Tick(Tick::of(10.0)));
    for seed in 0..games {
        let mut play = Playthrough::start(game, Setup::seeded(seed.into()))?;
        play.step(&tick)?;
        let started = ProcessTime::now();
        (0..TICKS).try_for_each(|_| play.step(&tick))?;
        spent += started.elapsed().as_secs_f64();
        ensure!(matches!(play.frame().prompt, Prompt::Dungeon(_)), "the fight ended");
    }
    Ok(spent * 1e6 / f64::from(games * TICKS))
}

pub(crate) fn report() -> Result<()> {
    let sizes = [10, 100, 1_000, 10_000];
    let games = sizes.into_iter().map(arena).collect::<Result<Vec<_>>>()?;
    let round = |_| games.iter().zip(sizes).map(|(game, size)| tick_cost(game, 10_000 / size)).collect();
    let rounds = (0..ROUNDS).map(round).collect::<Result<Vec<Vec<_>>>>()?;
    let costs = [0, 1, 2, 3].map(|size| median(&rounds, |round| round[size]));
    println!("\n{:>8}{:>24}   (medians of {ROUNDS})", "enemies", "microseconds a tick");
    sizes.iter().zip(costs).for_each(|(size, cost)| println!("{size:>8}{cost:>24.2}"));
    let growth = costs[3] / costs[2];
    println!(
        "{:<44}{growth:>7.1}x   target at most 13x: {}",
        "a tick, 10,000 enemies against 1,000",
        verdict(growth <= 13.0)
    );
    ratio("10,000, against the original's figure", ORIGINAL * 1000.0 / costs[3], 1000.0);
    let frames = output_of(Command::new("node").arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("dungeon_frames.mjs")))?;
    print!("{}", String::from_utf8_lossy(&frames));
    Ok(())
}
