//! Monte Carlo simulation: plays a game many times with bots, and reports how it tends to go.
//!
//! Each run depends only on the seed and its own number, and only whole numbers are counted. So the report is the same
//! on any number of threads, and any run can be played again.

mod page;
mod report;
mod tally;
mod visits;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use report::{
    Card, Content, Coverage, Ending, FaultCount, Length, Level, MeterChart, ParameterSweep, Report, Row, Share, Summary,
};
use talefold_core::{Rng, Sink, fingerprint};
use talefold_engine::tools::prelude::*;
use talefold_engine::tools::{InitialValues, State};
use talefold_engine::{Event, Game, Input, Prompt, SetupError, Value};
use tally::{RunObserver, Tally};
pub use visits::VisitCounts;

use crate::Walkthrough;
use crate::answers::Answers;
use crate::bots::{Bot, Player};
use crate::graph::Graph;
use crate::varied::combinations;

/// JavaScript holds whole numbers exactly up to this.
const SEEDS: u64 = 1 << 53;

pub struct Sim {
    /// How many runs to make for each varied value.
    pub runs: u64,
    pub seed: u64,
    pub threads: usize,
    pub bot: Bot,
    /// The ending that bots play for, if not `won`.
    pub aim: Option<Arc<str>>,
    pub max_steps: u64,
    /// Whether to build all text and options as real play does.
    pub with_text: bool,
    /// Values that replace variables' first values.
    pub values: Vec<(String, Value)>,
    /// A variable that starts at each of one or more values in turn, with the same luck each time.
    pub varied: Option<(String, Vec<Value>)>,
}

/// Counts the characters that are shown, if text is being built.
struct TextCounter {
    is_watched: bool,
    characters: u64,
}

impl Sink for TextCounter {
    fn is_watched(&self) -> bool {
        self.is_watched
    }

    fn emit(&mut self, event: Event) {
        if let (true, Event::Text { text, .. } | Event::Notice { text, .. }) = (self.is_watched, event) {
            self.characters += text.chars().count() as u64;
        }
    }
}

impl Sim {
    /// A simulation on every core, from the game's own first values.
    pub fn new(runs: u64, bot: Bot) -> Sim {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (aim, values, varied) = Default::default();
        Sim { runs, seed: 1, threads, bot, aim, max_steps: 10_000, with_text: false, values, varied }
    }

    /// Who plays, to follow "played by".
    pub fn players(&self, game: &Game) -> String {
        let who = match self.bot {
            Bot::Usual if game.parts_needing_own_bot().all(|needs| needs) => "the human bot",
            Bot::Usual if game.parts_needing_own_bot().any(|needs| needs) => {
                &format!("the random bot, and the human one in {}", kinds_needing_own_bot(game))
            }
            Bot::Usual | Bot::Random => "the random bot",
            Bot::Greedy => "the greedy bot",
            Bot::Human => "the human bot",
            Bot::Search => "the search bot",
            Bot::Reckless => "the reckless bot",
        };
        format!("{who}, from seed {}", self.seed)
    }

    pub fn total_runs(&self) -> u64 {
        self.runs.saturating_mul(self.varied.as_ref().map_or(1, |(_, values)| values.len() as u64))
    }

    /// `progress` is told each time that so many more runs are done, and says whether to go on.
    pub fn run(&self, game: &Game, progress: &(dyn Fn(u64) -> bool + Sync)) -> Result<Report, SetupError> {
        let initial_values =
            self.sets().iter().map(|set| InitialValues::of(game, set)).collect::<Result<Vec<_>, _>>()?;
        let (graph, total, next) = (Graph::of(game, &initial_values[0]), self.total_runs(), AtomicU64::new(0));
        let answers = Answers::for_bots(&graph);
        let work = || {
            let mut observer = RunObserver::new(game, &graph, initial_values.len());
            // Short runs are handed out many at a time, so that threads seldom meet.
            let mut batch = 1;
            loop {
                let (first, steps) = (next.fetch_add(batch, Ordering::Relaxed), observer.tally.steps());
                let runs = first.min(total)..first.saturating_add(batch).min(total);
                if runs.is_empty() {
                    return observer.tally;
                }
                runs.clone().for_each(|run| self.play(game, &answers, &initial_values, run, &mut observer, |_, _| {}));
                if !progress(runs.end - runs.start) {
                    return observer.tally;
                }
                batch = if observer.tally.steps() - steps + batch < 2_000 && self.bot != Bot::Search {
                    batch * 2
                } else {
                    batch
                };
            }
        };
        let tally = std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..self.threads.min(total as usize)).filter_map(spawn).collect();
            let finished = |helper: std::thread::ScopedJoinHandle<Tally>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            let first_tally = work();
            helpers.into_iter().map(finished).fold(first_tally, Tally::joined)
        });
        Ok(Report::of(game, &graph, &tally, self.varied.as_ref(), self.with_text))
    }

    /// Runs are numbered from 1.
    pub fn replay(&self, game: &Game, number: u64) -> Result<Walkthrough, SetupError> {
        let (sets, run, mut inputs) = (self.sets(), number - 1, Vec::new());
        let initial_values = sets.iter().map(|set| InitialValues::of(game, set)).collect::<Result<Vec<_>, _>>()?;
        let graph = Graph::of(game, &initial_values[0]);
        let answers = Answers::for_bots(&graph);
        self.play(game, &answers, &initial_values, run, &mut RunObserver::new(game, &graph, sets.len()), |_, input| {
            inputs.extend(input.cloned())
        });
        Ok(Walkthrough {
            seed: self.seed_of(run, "game"),
            set: sets[self.variant_and_index(run).0].clone(),
            draws: Vec::new(),
            inputs,
        })
    }

    fn sets(&self) -> Vec<Vec<(String, Value)>> {
        combinations(&self.values, self.varied.as_slice())
    }

    /// Which of the varied values a run has, and which run it is among those that do.
    fn variant_and_index(&self, run: u64) -> (usize, u64) {
        if self.varied.is_some() { ((run / self.runs) as usize, run % self.runs) } else { (0, run) }
    }

    fn seed_of(&self, run: u64, purpose: &str) -> u64 {
        fingerprint([&self.seed.to_le_bytes(), &self.variant_and_index(run).1.to_le_bytes(), purpose.as_bytes()])
            % SEEDS
    }

    /// `on_state` is told of each state, and of the input that led to it.
    #[inline]
    fn play(
        &self,
        game: &Game,
        answers: &Answers,
        initial_values: &[InitialValues],
        run: u64,
        observer: &mut RunObserver,
        mut on_state: impl FnMut(&State, Option<&Input>),
    ) {
        let (variant, mut text_counter, mut steps) =
            (self.variant_and_index(run).0, TextCounter { is_watched: self.with_text, characters: 0 }, 0);
        let mut player = Player::new(self.bot, self.seed_of(run, "bot"), self.aim.clone()).answering(answers);
        observer.begin(run + 1, Rng::seeded(self.seed_of(run, "game")));
        let mut state = initial_values[variant].begin(game, observer, &mut text_counter);
        on_state(&state, None);
        loop {
            observer.read_meters(&state);
            if !state.is_playing() || steps == self.max_steps {
                break;
            }
            let options = self.with_text.then(|| count_prompt(&state.prompt(game), &mut text_counter)).flatten();
            let Some(input) =
                options.and_then(|options| player.pick_by_count(options)).or_else(|| player.pick(game, &state))
            else {
                break;
            };
            if state.answer_by(game, &input, observer, &mut text_counter).is_err() {
                break;
            }
            on_state(&state, Some(&input));
            steps += 1;
        }
        observer.finish(variant, &state, steps, text_counter.characters);
    }
}

/// Their names in the plural, for a sentence.
fn kinds_needing_own_bot(game: &Game) -> String {
    let needing = game.kinds().zip(game.parts_needing_own_bot()).filter(|(_, needs)| *needs);
    let names = BTreeSet::from_iter(needing.map(|(kind, _)| format!("{}s", kind.name)));
    Vec::from_iter(names).join(" and ")
}

/// Counts the characters of a prompt. Gives how many options it has, if it is a plain choice.
#[inline]
fn count_prompt(prompt: &Prompt, TextCounter { characters, .. }: &mut TextCounter) -> Option<usize> {
    let length = |text: &str| text.chars().count() as u64;
    if let Prompt::Choice { options, .. } = prompt {
        *characters += options.iter().map(|option| length(&option.text)).sum::<u64>();
        return Some(options.len());
    }
    *characters += prompt.offers().iter().map(|(_, words)| length(&words.text)).sum::<u64>();
    *characters += prompt.text_length() as u64;
    None
}
