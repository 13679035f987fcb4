//! Times inputs as a scene grows, in the engine and through the command, and how soon and how small the command starts.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use talefold_engine::{Event, Game, Input, MemoryFiles, Playthrough, Setup};

use crate::{ROUNDS, median, megabytes_of, ratio, verdict};

/// Inputs a second by the original Grow with 1,000 rules, as stated for a machine of two cores. It is not run here.
const ORIGINAL: f64 = 790.0;
const INPUTS: u32 = 300_000;

/// One scene, each of whose rules has a word and a phrase, and prints a line.
fn story_file(rules: u32) -> String {
    let rules: String =
        (0..rules).map(|rule| format!("[word{rule}`take thing{rule}] -> [pThis is answer {rule}.]\n")).collect();
    format!("Name: bench\nStart: hall\nName: hall\nDescription: A hall.\n{rules}```\n")
}

/// Lines for rules all through the scene. One in ten matches none.
fn lines(rules: u32) -> impl Iterator<Item = String> {
    (0..INPUTS).map(move |turn| match (turn % 10, turn * 7_919 % rules) {
        (0, rule) => format!("ask about nothing{rule}"),
        (1..5, rule) => format!("look at word{rule}"),
        (_, rule) => format!("please take thing{rule} now"),
    })
}

/// Inputs a second, with undo kept and each frame built.
fn in_engine(rules: u32) -> Result<f64> {
    let game = Game::load(&MemoryFiles::from_iter([("bench_world.txt", story_file(rules))]), "")?;
    let (mut play, mut answered) = (Playthrough::start(&game, Setup::seeded(1))?, 0);
    let (inputs, started) = (lines(rules).map(Input::Say).collect::<Vec<_>>(), ProcessTime::now());
    for input in &inputs {
        play.step(input)?;
        answered += u32::from(matches!(play.frame().events[..], [Event::Text { .. }]));
    }
    ensure!(answered == INPUTS / 10 * 9, "{answered} lines were answered");
    Ok(f64::from(INPUTS) / started.elapsed().as_secs_f64())
}

/// Inputs a second in a world with this many things, five in each scene, whose player handles those in the first.
fn in_a_world(things: u32) -> Result<f64> {
    let scene = |room| format!("Name: room{room}\nDescription: A room.\n```\n");
    let story = format!("Name: bench\nStart: room0\n{}", String::from_iter((0..things / 5).map(scene)));
    let thing = |thing| {
        let (room, rule) = (thing / 5, format!("[rub] -> [pIt is number {thing}.]"));
        format!(
            "Thing: thing{thing}\nAlso: item{thing}\nPlace: room{room}\nIs: container\nDescription: Plain.\n{rule}\n"
        )
    };
    let files = [("bench_world.txt", story), ("bench.world", String::from_iter((0..things).map(thing)))];
    let mut play = Playthrough::start(&Game::load(&MemoryFiles::from_iter(files), "")?, Setup::seeded(1))?;
    let round =
        "take thing0|x it|put item0 in thing1|look|take all|i|rub thing2|drop all|take item0|drop it|tkae thing3|n";
    let inputs = Vec::from_iter(round.split('|').cycle().take(INPUTS as usize / 5).map(|line| Input::Say(line.into())));
    let started = ProcessTime::now();
    for input in &inputs {
        play.step(input)?;
        ensure!(matches!(play.frame().events[..], [Event::Text { .. }, ..]), "{input:?} was not answered");
    }
    Ok(inputs.len() as f64 / started.elapsed().as_secs_f64())
}

/// Milliseconds to the first frame, inputs a second, and peak megabytes, all of the command and by the clock.
fn in_command(zip: &Path, rules: u32) -> Result<[f64; 3]> {
    let script: String = lines(rules).map(|line| format!("{{\"say\":\"{line}\"}}\n")).collect();
    let mut command = Command::new(std::env::var_os("TALEFOLD").context("run this as `cargo xtask bench`")?);
    let started = Instant::now();
    let mut child = command.arg("play").arg(zip).arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let mut frames = BufReader::new(output).lines();
    frames.next().context("no first frame")??;
    let (start, playing) = (started.elapsed(), Instant::now());
    // The pipe is handed back open, so that the command is still there to be measured.
    let writer = std::thread::spawn(move || input.write_all(script.as_bytes()).map(|()| input));
    ensure!(frames.take(INPUTS as usize).count() == INPUTS as usize, "the command stopped early");
    let (speed, peak) = (f64::from(INPUTS) / playing.elapsed().as_secs_f64(), megabytes_of(child.id(), "VmHWM"));
    drop(writer.join());
    child.wait()?;
    Ok([start.as_secs_f64() * 1000.0, speed, peak.unwrap_or(f64::NAN)])
}

fn measure(rules: u32) -> Result<[f64; 4]> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/bench.zip");
    let mut zip = zip::ZipWriter::new(File::create(&path)?);
    zip.start_file("bench/bench_world.txt", zip::write::SimpleFileOptions::default())?;
    zip.write_all(story_file(rules).as_bytes())?;
    zip.finish()?;
    let [start, speed, peak] = in_command(&path, rules)?;
    Ok([in_engine(rules)?, speed, start, peak])
}

pub(crate) fn report() -> Result<()> {
    let sizes = [1_000, 10_000];
    let rounds = (0..ROUNDS).map(|_| sizes.into_iter().map(measure).collect()).collect::<Result<Vec<Vec<_>>>>()?;
    let [small, large] = [0, 1].map(|size| [0, 1, 2, 3].map(|figure| median(&rounds, |round| round[size][figure])));
    println!(
        "\n{:>8}{:>18}{:>18}{:>12}{:>12}   (medians of {ROUNDS})",
        "rules", "inputs a second", "by the command", "start ms", "peak MB"
    );
    for (size, [engine, command, start, peak]) in sizes.iter().zip([small, large]) {
        println!("{size:>8}{engine:>18.0}{command:>18.0}{start:>12.1}{peak:>12.1}");
    }
    let (cost, [engine, command, start, peak]) = (small[0] / large[0], small);
    println!(
        "\n{:<44}{cost:>7.2}x   target at most 3x: {}",
        "cost of an input, 10,000 rules against 1,000",
        verdict(cost <= 3.0)
    );
    ratio("1,000 rules, against the original's figure", engine / ORIGINAL, 500.0);
    ratio("the same, by the command", command / ORIGINAL, 500.0);
    println!("{:<44}{start:>7.1}    target under 20: {}", "start, ms", verdict(start < 20.0));
    println!("{:<44}{peak:>7.1}    target under 15: {}", "memory, MB", verdict(peak < 15.0));
    let rounds = (0..ROUNDS).map(|_| Ok([in_a_world(5)?, in_a_world(500)?])).collect::<Result<Vec<_>>>()?;
    let [few, many] = [0, 1].map(|size| median(&rounds, |round| round[size]));
    println!("\nA world answers {few:.0} inputs a second with 5 things, and {many:.0} with 500.");
    let (name, cost) = ("cost of an input, 500 things against 5", few / many);
    println!("{name:<44}{cost:>7.2}x   target at most 2x: {}", verdict(cost <= 2.0));
    Ok(())
}
