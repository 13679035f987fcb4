//! Compiles and plays two generated stories in Talefold, bladeink and inkjs, and prints how they compare. Then times decks,
//! adventures, tables, dungeons, `check`, `sim`, `serve`, the player, the studio and the limits.
//!
//! Each measurement is a process of its own, and the engines take turns, so that a busy moment falls on all alike.

mod adventures;
mod analysis;
mod decks;
mod dungeons;
mod nested_story;
mod serving;
mod stories;
mod tables;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

const USAGE: &str = "usage: cargo xtask bench [stories | nested | saves | decks | adventures | tables | dungeons | analysis | serving | player | studio | limits | SECTIONS]";
const PARTS: [&str; 12] = [
    "stories",
    "nested",
    "saves",
    "decks",
    "adventures",
    "tables",
    "dungeons",
    "analysis",
    "serving",
    "player",
    "studio",
    "limits",
];
const ROUNDS: usize = 5;
/// Playthroughs that every engine makes, to show that all build the same text.
const COMMON_RUNS: u32 = 300;

/// What one process reports. Times are seconds of CPU.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Measurement {
    compile_s: f64,
    /// The process's peak resident memory by the end of compiling, where the system tells it.
    compile_mb: Option<f64>,
    choices: u64,
    play_s: f64,
    text_chars: u64,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => PARTS.into_iter().try_for_each(apart),
        ["player"] => player(),
        ["studio"] => studio(),
        ["limits"] => limits(),
        ["serving"] => serving::report(),
        ["analysis"] => analysis::report(),
        ["dungeons"] => dungeons::report(),
        ["tables"] => tables::report(),
        ["adventures"] => adventures::report(),
        ["stories"] => compare(&story_of(10_000)?, "10000 sections"),
        ["nested"] => nested(),
        ["saves"] => saves(),
        ["decks"] => decks::report(),
        [sections] => compare(&story_of(sections.parse().context(USAGE)?)?, &format!("{sections} sections")),
        [engine, folder, runs] => {
            println!("{}", serde_json::to_string(&stories::measure(engine, Path::new(folder), runs.parse()?)?)?);
            Ok(())
        }
        _ => bail!(USAGE),
    }
}

/// In a process of its own, so that memory which an earlier part freed does not hide what this one takes.
fn apart(part: &str) -> Result<()> {
    ensure!(Command::new(std::env::current_exe()?).arg(part).status()?.success(), "the {part} part failed");
    Ok(())
}

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("{command:?} cannot be run"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

fn measure(engine: &str, folder: &Path, runs: u32) -> Result<Measurement> {
    let mut command = Command::new(if engine == "inkjs" { "node".into() } else { std::env::current_exe()? });
    match engine {
        "inkjs" => command.arg("inkjs_peer.mjs").arg(folder.join("story.ink")),
        _ => command.arg(engine).arg(folder),
    };
    Ok(serde_json::from_slice(&output_of(command.arg(runs.to_string()).current_dir(env!("CARGO_MANIFEST_DIR")))?)?)
}

fn median<T>(rounds: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    let mut figures: Vec<f64> = rounds.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn story_of(sections: u32) -> Result<PathBuf> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = here.join("target/story");
    output_of(Command::new("python3").arg(here.join("make_story.py")).arg(sections.to_string()).arg(&folder))?;
    Ok(folder)
}

fn player() -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let printed = output_of(Command::new("node").arg(here.join("player.mjs")).arg(here.join("target/player")))?;
    print!("\nThe player. The aims are a flat cost, and a first line in 2 s.\n{}", String::from_utf8_lossy(&printed));
    Ok(())
}

fn studio() -> Result<()> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("studio_keys.mjs");
    let printed = output_of(Command::new("node").arg(script).arg(story_of(1_000)?))?;
    print!("\nThe studio, on 1,000 sections. The aim is under 50 ms a key.\n{}", String::from_utf8_lossy(&printed));
    Ok(())
}

fn limits() -> Result<()> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("limits.py");
    ensure!(Command::new("python3").arg(script).status()?.success(), "limits.py failed");
    Ok(())
}

fn saves() -> Result<()> {
    let ([bare, whole, peer], [early, late]) = stories::saving(&story_of(10_000)?)?;
    println!("\nSave and restore, microseconds: {bare:.1}; {whole:.1} with undo and scrollback; bladeink {peer:.1}");
    ratio("save and restore, against bladeink", peer / bare, 1.0);
    println!("A save is {early} bytes after 1,000 inputs, and {late} after 100,000.");
    decks::report_edited_saves()
}

fn nested() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/nested");
    nested_story::write(1_000, &folder)?;
    compare(&folder, "\n1000 sections in the nested style")
}

fn compare(folder: &Path, title: &str) -> Result<()> {
    // Each plays for about a second.
    let engines = [("talefold", 50_000), ("talefold-with-undo", 30_000), ("bladeink", 2_000), ("inkjs", COMMON_RUNS)];
    let common = engines
        .iter()
        .map(|(engine, _)| Ok(measure(engine, folder, COMMON_RUNS)?.text_chars))
        .collect::<Result<Vec<_>>>()?;
    ensure!(common.iter().all(|count| *count == common[0]), "the engines built different text: {common:?} characters");
    println!("{title}. Over {COMMON_RUNS} playthroughs each engine built the same {} characters.", common[0]);

    let mut rounds = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        for ((engine, runs), own) in engines.iter().zip(&mut rounds) {
            own.push(measure(engine, folder, *runs)?);
        }
    }
    let compile = rounds.each_ref().map(|own| median(own, |round| round.compile_s * 1000.0));
    let memory = rounds.each_ref().map(|own| median(own, |round| round.compile_mb.unwrap_or(f64::NAN)));
    let speed = rounds.each_ref().map(|own| median(own, |round| round.choices as f64 / round.play_s));
    println!("\n{:<20}{:>12}{:>12}{:>18}   (medians of {ROUNDS})", "", "compile ms", "peak MB", "choices a second");
    for (index, (engine, _)) in engines.iter().enumerate() {
        let memory = if memory[index].is_nan() { "-".into() } else { format!("{:.1}", memory[index]) };
        println!("{engine:<20}{:>12.1}{memory:>12}{:>18.0}", compile[index], speed[index]);
    }
    println!();
    ratio("compile, against bladeink-compiler", compile[2] / compile[0], 8.0);
    println!("{:<44}{:>7.1}    target under 40: {}", "memory to compile, MB", memory[0], verdict(memory[0] < 40.0));
    ratio("play, against bladeink", speed[0] / speed[2], 20.0);
    ratio("play, against inkjs", speed[0] / speed[3], 200.0);
    println!(
        "With undo kept, which the peers lack: {:.1}x bladeink, {:.1}x inkjs",
        speed[1] / speed[2],
        speed[1] / speed[3]
    );
    Ok(())
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn ratio(what: &str, times: f64, target: f64) {
    println!("{what:<44}{times:>7.1}x   target {target}x: {}", verdict(times >= target));
}

/// A figure of this process's memory, such as `VmHWM`, where the system tells it.
fn megabytes(figure: &str) -> Option<f64> {
    megabytes_of(std::process::id(), figure)
}

fn megabytes_of(process: u32, figure: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(figure))?;
    Some(line.trim_matches(|mark: char| !mark.is_ascii_digit()).parse::<f64>().ok()? * 1024.0 / 1e6)
}
