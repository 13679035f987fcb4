//! Searches every way to play a game, for dead ends, faults, traps and content that is never shown.
//!
//! Three methods work together:
//!
//! - Abstract interpretation (`bounds`) reads the game's flow graph, and proves what cannot happen.
//! - Explicit-state search (`exhaustive_search`) plays every state. It takes two states as one if `state_hash` cannot
//!   tell them apart.
//! - Search-based testing (`guided_search`) plays towards whatever is still in doubt.
//!
//! The check is complete when the exhaustive search has run out of states, or when all that the bounds allow has been
//! found. Each fault and trap that is reported comes with a walkthrough that reaches it.

mod abstract_state;
mod abstract_texts;
mod abstract_value;
mod attempt;
mod bounds;
mod branch_distance;
mod chance_tree;
mod exhaustive_search;
mod explorer;
mod guided_search;
mod linear;
mod merge;
mod monitor;
mod report;
mod restarts;
mod sampler;
mod saturation;
mod search;
mod slice;
mod starts;
mod state_hash;
mod targets;
mod traps;
mod weights;

use abstract_state::Evaluator;
use abstract_texts::TextBits;
use bounds::AbstractInterpreter;
use exhaustive_search::ExhaustiveSearch;
use explorer::Explorer;
pub use merge::merge_findings;
pub use report::{CheckReport, Finding, Sampled};
use sampler::Sampler;
pub use search::Limit;
use search::Search;
use starts::Starts;
use state_hash::StateHasher;
use talefold_core::Value;
use talefold_engine::{Game, SetupError};
use traps::Traps;
use web_time::{Duration, Instant};

use crate::answers::Answers;
use crate::graph::Graph;

pub struct Check {
    pub time: Duration,
    /// Roughly the most steps to take. Unlike the time, this stops it at the same place on every machine.
    pub steps: u64,
    /// Roughly the most bytes of states to keep.
    pub memory: usize,
    /// Values that replace variables' first values.
    pub values: Vec<(String, Value)>,
    /// Variables that start at each of several values in turn. No list is empty.
    pub varied: Vec<(String, Vec<Value>)>,
}

impl Check {
    pub const MEMORY: usize = 500_000_000;

    /// A check that starts from the game's own first values.
    pub fn within(time: Duration) -> Check {
        Check { time, steps: u64::MAX, memory: Check::MEMORY, values: Vec::new(), varied: Vec::new() }
    }

    pub fn run(&self, game: &Game) -> Result<CheckReport, SetupError> {
        let (begun, starts) = (Instant::now(), Starts::of(game, &self.values, &self.varied)?);
        let deadline = |share: f64| begun + self.time.mul_f64(share);
        let mut graph = Graph::of(game, &starts.initial_values[0]);
        graph.add_restarts(game, &starts.initial_values);
        let texts = TextBits::of(&graph, starts.first_values());
        let mut interpreter = AbstractInterpreter::of(&graph, texts.clone());
        let mut bound =
            |is_loose, until| interpreter.bounds(&starts.abstract_values(&graph, &interpreter, is_loose), until);
        let (bounds, loose) =
            (bound(false, deadline(0.25)), (!starts.unvaried.is_empty()).then(|| bound(true, deadline(0.4))));
        let widest = loose.as_ref().unwrap_or(&bounds);
        weights::drop_settled_weights(&mut graph, &mut Evaluator::new(texts.clone()), &widest.overall);
        let mut interpreter = AbstractInterpreter::of(&graph, texts);
        let taint = starts.taint(&graph, &interpreter, &bounds, widest);
        let answers = Answers::of(&graph, &mut |term| interpreter.evaluator.few_numbers(term, &bounds.overall));
        let sampler = Sampler::within(self.time.mul_f64(0.4));
        let explorer = Explorer::new(game, &graph, &answers, &starts.initial_values, sampler);
        let exhaustive =
            ExhaustiveSearch::new(&explorer, StateHasher::of(&graph, &mut interpreter, &bounds, &[]), self.memory);
        let traps = Traps::except_at(taint.is_before.clone());
        let mut search = Search {
            explorer,
            interpreter,
            bounds,
            exhaustive,
            traps,
            is_exhausted: false,
            is_coverage_settled: false,
            states: 0,
        };
        let limit = search.run(self.steps, self.memory, deadline(0.85));
        search.find_traps(deadline(0.95).min(Instant::now() + self.time.mul_f64(0.1)));
        Ok(search.into_report(limit, &starts, loose.as_ref(), &taint))
    }
}
