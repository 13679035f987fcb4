//! Plays a game many times over with bots, and counts how it ends.
//!
//! Each run depends only on the seed and its own number, so the report is the same on any number of threads.
//!
//! This crate is internal to Talefold and may change in any release.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use talefold_core::{Chance, Discard, Manner, Rng, Sink, fingerprint};
use talefold_engine::{Event, Game, Input, Playthrough, Prompt, Setup, SetupError, State, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bot {
    /// Random, but greedy in a dungeon.
    Usual,
    Random,
    /// These two play at random in a kind that has no advice to give.
    Greedy,
    Reckless,
}

pub struct Sim {
    pub runs: u64,
    pub seed: u64,
    /// 0 for one on each core.
    pub threads: usize,
    pub bot: Bot,
    pub max_steps: u64,
    /// Whether to build all text and options as real play does.
    pub with_text: bool,
    /// Replace variables' first values.
    pub values: Vec<(String, Value)>,
}

#[derive(Default, Serialize)]
pub struct Report {
    pub runs: u64,
    /// Inputs, in all runs together.
    pub steps: u64,
    pub outcomes: BTreeMap<String, u64>,
    pub unfinished: u64,
    pub faults: u64,
    pub effect_faults: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_chars: Option<u64>,
    /// How many runs were lost, or else left unfinished, in each level of a dungeon.
    #[serde(skip)]
    pub losses: BTreeMap<(bool, String), u64>,
    /// The earliest run that met a fault, and what that was.
    #[serde(skip)]
    pub first_fault: Option<(u64, String)>,
    /// The earliest run in which an effect was abandoned, and what the log said of that.
    #[serde(skip)]
    pub first_effect_fault: Option<(u64, String)>,
}

impl Report {
    fn joined(mut self, other: Report) -> Report {
        other.outcomes.into_iter().for_each(|(outcome, count)| *self.outcomes.entry(outcome).or_default() += count);
        other.losses.into_iter().for_each(|(level, count)| *self.losses.entry(level).or_default() += count);
        Report {
            losses: self.losses,
            runs: self.runs + other.runs,
            steps: self.steps + other.steps,
            outcomes: self.outcomes,
            unfinished: self.unfinished + other.unfinished,
            faults: self.faults + other.faults,
            effect_faults: self.effect_faults + other.effect_faults,
            text_chars: self.text_chars.into_iter().chain(other.text_chars).reduce(|one, other| one + other),
            first_fault: self.first_fault.into_iter().chain(other.first_fault).min(),
            first_effect_fault: self.first_effect_fault.into_iter().chain(other.first_effect_fault).min(),
        }
    }
}

/// Counts the characters of what is shown.
#[derive(Default)]
struct Reading {
    characters: u64,
    /// The first line of the log that tells of a fault.
    fault: String,
}

impl Sink for Reading {
    fn is_watched(&self) -> bool {
        true
    }

    fn emit(&mut self, event: Event) {
        if let Event::Text { text, .. } | Event::Notice { text } = event {
            self.characters += text.chars().count() as u64;
            if self.fault.is_empty() && text.contains(" abandoned") {
                self.fault = text;
            }
        }
    }
}

impl Sim {
    pub fn run(&self, game: &Game) -> Result<Report, SetupError> {
        let all = || {
            (0..self.runs)
                .into_par_iter()
                .map(|run| self.play(game, run))
                .try_reduce(Report::default, |one, other| Ok(one.joined(other)))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let mut report = pool.map_or_else(|_| all(), |pool| pool.install(all))?;
        if let Some((run, _)) = report.first_effect_fault {
            // It is played again, for its log.
            let with_log = Sim { with_text: true, values: self.values.clone(), ..*self };
            report.first_effect_fault = with_log.play(game, run)?.first_effect_fault;
        }
        Ok(report)
    }

    fn play(&self, game: &Game, run: u64) -> Result<Report, SetupError> {
        let seed_of = |purpose: &str| fingerprint([&self.seed.to_le_bytes(), &run.to_le_bytes(), purpose.as_bytes()]);
        let setup = self
            .values
            .iter()
            .fold(Setup::seeded(seed_of("game")), |setup, (name, value)| setup.set(name, value.clone()));
        let (play, mut dice) = (Playthrough::start(game, setup)?, Rng::seeded(seed_of("bot")));
        let (mut state, mut reading, mut steps) = (play.state().clone(), Reading::default(), 0);
        play.frame().events.iter().filter(|_| self.with_text).for_each(|event| reading.emit(event.clone()));
        while let Some(input) =
            (steps < self.max_steps).then(|| self.pick(game, &state, &mut dice, &mut reading)).flatten()
        {
            let sink: &mut dyn Sink = if self.with_text { &mut reading } else { &mut Discard };
            if state.answer(game, &input, sink).is_err() {
                break;
            }
            steps += 1;
        }
        let (effect_faults, text_chars) =
            (state.faults_survived(game).into(), self.with_text.then_some(reading.characters));
        let first_effect_fault = (effect_faults > 0).then_some((run, reading.fault));
        let report = Report { runs: 1, steps, effect_faults, text_chars, first_effect_fault, ..Report::default() };
        let level = |is_lost| {
            state.is_real_time(game).then(|| ((is_lost, state.place(game).1.to_owned()), 1)).into_iter().collect()
        };
        Ok(match state.prompt(game) {
            Prompt::End { outcome } if outcome == "lost" => {
                Report { outcomes: [(outcome, 1)].into(), losses: level(true), ..report }
            }
            Prompt::End { outcome } => Report { outcomes: [(outcome, 1)].into(), ..report },
            Prompt::Fault { message, file, line, .. } => {
                Report { faults: 1, first_fault: Some((run, format!("{file}:{line}: {message}"))), ..report }
            }
            _ => Report { unfinished: 1, losses: level(false), ..report },
        })
    }

    fn pick(&self, game: &Game, state: &State, dice: &mut Rng, reading: &mut Reading) -> Option<Input> {
        let manner = match self.bot {
            Bot::Usual => state.is_real_time(game).then_some(Manner::Sensible),
            Bot::Random => None,
            Bot::Greedy => Some(Manner::Sensible),
            Bot::Reckless => Some(Manner::Reckless),
        };
        let mut offers = if self.with_text { state.prompt(game).offers() } else { Vec::new() };
        reading.characters += offers.iter().map(|(_, words)| words.text.chars().count() as u64).sum::<u64>();
        manner.and_then(|manner| state.advice(game, manner)).or_else(|| state.sample(game, dice)).or_else(|| {
            let count = state.option_count(game).filter(|_| !self.with_text);
            if count.is_none() && !self.with_text {
                offers = state.prompt(game).offers();
            }
            let index = dice.below(Some(count.unwrap_or(offers.len())).filter(|count| *count > 0)? as u32) as usize;
            Some(if count.is_some() { Input::Choose(index) } else { offers.swap_remove(index).0 })
        })
    }
}
