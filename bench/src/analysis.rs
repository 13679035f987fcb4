//! Times `check` and `sim` through the real command.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::Value as Json;

use crate::{ROUNDS, median, megabytes_of, ratio, story_of};

struct Run {
    report: Json,
    seconds: f64,
    /// The peak, as last seen.
    megabytes: f64,
}

fn run(name: &str, game: &Path, flags: &str) -> Result<Run> {
    let talefold = std::env::var_os("TALEFOLD").context("TALEFOLD must name the command")?;
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/report.json");
    let (started, mut megabytes, mut command) = (Instant::now(), 0.0, Command::new(talefold));
    command.arg(name).arg(game).arg("--json").args(flags.split_whitespace());
    let mut child = command.stdout(std::fs::File::create(&output)?).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        megabytes = megabytes_of(child.id(), "VmHWM").unwrap_or(megabytes);
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(Run {
        seconds: started.elapsed().as_secs_f64(),
        megabytes,
        report: serde_json::from_slice(&std::fs::read(output)?)?,
    })
}

pub(crate) fn report() -> Result<()> {
    for sections in [10_000, 100_000] {
        let Run { report, seconds, megabytes } = run("check", &story_of(sections)?.join("story.story"), "")?;
        let found = report["diagnostics"].as_array().context("no diagnostics")?;
        let (unreachable, note) = (
            found.iter().filter(|own| own["code"] == "unreachable").count(),
            found.iter().find(|own| own["code"] == "not-seen"),
        );
        println!(
            "check, {sections} sections: {seconds:.1} s, {megabytes:.0} MB, {unreachable} unreachable, {}",
            report["search"]
        );
        note.iter().for_each(|note| println!("  {}", note["message"]));
    }
    let story = story_of(10_000)?.join("story.story");
    for (game, flags) in [
        (&*story, "--runs 100000"),
        (Path::new("last-ferry"), "--runs 50000"),
        (Path::new("tallow-hill"), "--runs 1500 --bot greedy"),
    ] {
        let on = |threads: u32| run("sim", game, &format!("{flags} --threads {threads}")).map(|ran| ran.seconds);
        let rounds = (0..ROUNDS).map(|_| Ok(on(1)? / on(2)?)).collect::<Result<Vec<f64>>>()?;
        ratio(
            &format!("sim of {}, 2 threads against 1", game.file_name().unwrap_or_default().display()),
            median(&rounds, |own| *own),
            1.8,
        );
    }
    for runs in [20_000, 1_000_000] {
        println!(
            "sim of last-ferry, {runs} runs: {:.1} MB",
            run("sim", Path::new("last-ferry"), &format!("--runs {runs}"))?.megabytes
        );
    }
    for (game, bot, runs) in [
        ("tallow-hill", "random", 2000),
        ("tallow-hill", "greedy", 2000),
        ("tallow-hill", "search", 300),
        ("mouser", "human --set dungeon_difficulty=easy", 300),
        ("mouser", "human", 300),
        ("mouser", "human --set dungeon_difficulty=hard", 300),
        ("mouser", "greedy", 300),
        ("mouser", "reckless", 300),
    ] {
        let Run { report, seconds, .. } = run("sim", Path::new(game), &format!("--bot {bot} --runs {runs}"))?;
        let won = report["endings"].as_array().into_iter().flatten().find(|own| own["outcome"] == "won");
        println!("{game}, {bot}, {runs} runs in {seconds:.1} s: {}", won.map_or("never won".into(), Json::to_string));
    }
    Ok(())
}
