//! Writes a walkthrough down while it is played.

use std::fmt;

use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Refusal, SetupError, Value};

use super::Walkthrough;
use super::input_line::{on_one_line, write_input};
use super::script::{FORMAT, VERSION};
use super::transcript::transcript_lines;

pub struct Recording {
    text: String,
    /// How many bytes of it are as they were at the last [`Recording::take_changes`].
    unchanged: usize,
    /// The first step has no input.
    steps: Vec<Step>,
}

struct Step {
    /// The playthrough's turn after it.
    turn: u64,
    input: String,
    given: Option<Input>,
    shows_nothing: bool,
    /// Where it starts in the text.
    start: usize,
}

/// An input that is about to be given.
pub struct PendingInput(String);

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
        let mut recording = Recording { text: heading.join("\n") + "\n\n", unchanged: 0, steps: Vec::new() };
        recording.push(play, String::new(), None);
        recording
    }

    fn push(&mut self, play: &Playthrough, input: String, given: Option<Input>) {
        let (shown, start) = (transcript_lines(play), self.text.len());
        write_step(&mut self.text, &input, &shown).ok();
        self.steps.push(Step { turn: play.turn(), input, given, shows_nothing: shown.is_empty(), start });
    }

    fn keep_steps(&mut self, count: usize) {
        self.text.truncate(self.steps.get(count).map_or(self.text.len(), |step| step.start));
        self.steps.truncate(count);
        self.unchanged = self.unchanged.min(self.text.len());
    }

    /// Where the text has changed from since this was last called, and all of it from there.
    pub fn take_changes(&mut self) -> (usize, &str) {
        let from = std::mem::replace(&mut self.unchanged, self.text.len());
        (from, &self.text[from..])
    }

    pub fn step(&mut self, play: &mut Playthrough, input: &Input) -> Result<(), Refusal> {
        let pending = Recording::before(play, input);
        play.step(input).map(|()| self.after(pending, play, input))
    }

    pub fn before(play: &Playthrough, input: &Input) -> PendingInput {
        PendingInput(write_input(input, play))
    }

    /// What is undone is forgotten, so that a walkthrough goes straight to where play has got to. But in a game that
    /// remembers its earlier runs, those stay.
    pub fn after(&mut self, PendingInput(line): PendingInput, play: &Playthrough, input: &Input) {
        let goes_back = |input: &Input| matches!(input, Input::Undo(_) | Input::Restart | Input::Checkpoint(_));
        if goes_back(input) {
            let kept = self.steps.iter().rposition(|step| step.turn <= play.turn()).map_or(1, |last| last + 1);
            let is_plain_undo = matches!(input, Input::Undo(_))
                && !self.steps[kept..].iter().any(|step| step.given.as_ref().is_some_and(goes_back));
            if is_plain_undo || !play.game().remembers_earlier_runs() {
                return self.keep_steps(kept);
            }
        }
        let earlier = self.steps.last().filter(|last| last.shows_nothing).and_then(|last| last.given.as_ref());
        match earlier.and_then(|earlier| earlier.merged(input)) {
            Some(both) => {
                self.keep_steps(self.steps.len() - 1);
                self.push(play, write_input(&both, play), Some(both));
            }
            None => self.push(play, line, Some(input.clone())),
        }
    }

    /// The lines of its inputs.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps[1..].iter().map(|step| step.input.as_str())
    }
}

impl Walkthrough {
    /// Plays the walkthrough until an input is refused, and records it. `entry` is as in [`Recording::begin`].
    pub fn recorded(&self, game: &Game, entry: &str) -> Result<Recording, SetupError> {
        let mut play = Playthrough::start(game, self.setup())?;
        let mut recording = Recording::begin(&play, entry, self);
        self.inputs.iter().try_for_each(|input| recording.step(&mut play, input)).ok();
        Ok(recording)
    }
}

pub(super) fn write_step(out: &mut dyn fmt::Write, input: &str, shown: &[String]) -> fmt::Result {
    if !input.is_empty() {
        writeln!(out, "{input}")?;
    }
    shown.iter().try_for_each(|line| writeln!(out, "    {line}"))
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}
