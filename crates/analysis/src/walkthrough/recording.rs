//! Writes a walkthrough down while it is played.

use std::fmt;

use talefold_engine::{Input, Playthrough, Refusal, Tick, Value};

use super::Walkthrough;
use super::action::{on_one_line, written, written_tick};
use super::script::{FORMAT, VERSION};
use super::transcript::shown;

/// Ticks are joined only so far, since a large level limits how long one may be.
const LONGEST_TICK_MS: f64 = 2_000.0;

pub struct Recording {
    heading: Vec<String>,
    /// The first has no input.
    steps: Vec<Step>,
}

struct Step {
    /// The playthrough's turn after it.
    turn: u64,
    input: String,
    tick: Option<Tick>,
    shown: Vec<String>,
}

/// An input that is about to be given.
pub struct Pending(String);

impl Recording {
    /// `entry` is the game's file if it is one bare part, and otherwise empty. Of `start`, the inputs are not read.
    pub fn begin(play: &Playthrough, entry: &str, start: &Walkthrough) -> Recording {
        let mut heading = vec![format!("{FORMAT} {VERSION}")];
        heading.extend((!entry.is_empty()).then(|| format!("game: {entry}")));
        heading.push(format!("seed: {}", start.seed));
        heading.extend(start.set.iter().map(|(name, value)| match value {
            Value::Text(text) => format!("set: {name} = {}", on_one_line(text)),
            _ => format!("set: {name} = {}", value.to_json()),
        }));
        let draws: Vec<String> = start.draws.iter().map(u32::to_string).collect();
        heading.extend((!draws.is_empty()).then(|| format!("draws: {}", draws.join(","))));
        Recording {
            heading,
            steps: vec![Step { turn: play.turn(), input: String::new(), tick: None, shown: shown(play) }],
        }
    }

    pub fn step(&mut self, play: &mut Playthrough, input: &Input) -> Result<(), Refusal> {
        let pending = Recording::before(play, input);
        play.step(input).map(|()| self.after(pending, play, input))
    }

    pub fn before(play: &Playthrough, input: &Input) -> Pending {
        Pending(written(input, play))
    }

    /// What is undone is forgotten, so that a walkthrough goes straight to where play has got to.
    pub fn after(&mut self, Pending(line): Pending, play: &Playthrough, input: &Input) {
        if let Input::Undo(_) | Input::Restart = input {
            return self.steps.truncate(self.steps.partition_point(|step| step.turn <= play.turn()).max(1));
        }
        let tick = if let Input::Tick(tick) = input { Some(*tick) } else { None };
        let mut step = Step { turn: play.turn(), input: line, tick, shown: shown(play) };
        let earlier = self.steps.last().filter(|last| last.shown.is_empty()).and_then(|last| last.tick);
        if let Some(both) = earlier.zip(tick).and_then(|(earlier, later)| joined(earlier, later)) {
            self.steps.pop();
            (step.input, step.tick) = (written_tick(&both), Some(both));
        }
        self.steps.push(step);
    }

    /// The lines of its inputs.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps[1..].iter().map(|step| step.input.as_str())
    }
}

fn joined(earlier: Tick, later: Tick) -> Option<Tick> {
    let mut both = earlier;
    // The engine counts time in millionths of a millisecond.
    both.ms = ((earlier.ms * 1e6).round() + (later.ms * 1e6).round()) / 1e6;
    let held = |tick: &Tick| (tick.walk, tick.attack, tick.aim, tick.dash);
    (later.click.is_none() && held(&earlier) == held(&later) && both.ms <= LONGEST_TICK_MS).then_some(both)
}

pub(super) fn write_step(out: &mut dyn fmt::Write, input: &str, shown: &[String]) -> fmt::Result {
    if !input.is_empty() {
        writeln!(out, "{input}")?;
    }
    shown.iter().try_for_each(|line| writeln!(out, "    {line}"))
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n", self.heading.join("\n"))?;
        self.steps.iter().try_for_each(|step| write_step(out, &step.input, &step.shown))
    }
}
