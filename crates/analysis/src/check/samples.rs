//! Has bots play a table or a dungeon, to learn what it can do to the rest of the game.
//!
//! The search then skips the part, in each way that a bot ended it, and with each outcome that none reached.

use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_bots::Bot;
use talefold_core::{Input, PartId, Skip, Span, Value};
use talefold_engine::{Game, State};

use super::explorer::{Step, Stint};
use super::watch::Watch;
use crate::graph::Graph;

const BOTS: [Bot; 4] = [Bot::Greedy, Bot::Random, Bot::Greedy, Bot::Reckless];
/// The first time that a part is met, and each later time that it starts from other values.
const FIRST_RUNS: u64 = 120;
const LATER_RUNS: u64 = 8;
/// No further run is begun after so many inputs.
const INPUTS_FOR_ALL: u32 = 30_000;
const INPUTS_FOR_ONE: u32 = 10_000;

pub(crate) struct Samples {
    /// By the part, whether another has played it, and the values of the variables that it can set.
    known: FxHashMap<(PartId, bool, Vec<Value>), Vec<Step>>,
    /// How many runs bots have made in each part.
    pub(crate) runs: FxHashMap<PartId, u64>,
    faults: FxHashSet<Span>,
    pub(crate) time_left: Duration,
}

impl Samples {
    pub(crate) fn within(time_left: Duration) -> Samples {
        Samples { known: FxHashMap::default(), runs: FxHashMap::default(), faults: FxHashSet::default(), time_left }
    }

    pub(crate) fn steps(&mut self, game: &Game, graph: &Graph, watch: &mut Watch, state: &State) -> &[Step] {
        let written = &graph.parts[state.part().index()].written;
        let key = (
            state.part(),
            state.depth() > 1,
            written.iter().map(|slot| state.vars()[*slot as usize].clone()).collect(),
        );
        if !self.known.contains_key(&key) {
            let steps = self.sample(game, graph, watch, state);
            self.known.insert(key.clone(), steps);
        }
        &self.known[&key]
    }

    fn sample(&mut self, game: &Game, graph: &Graph, watch: &mut Watch, start: &State) -> Vec<Step> {
        let (id, part, begun) = (start.part(), &graph.parts[start.part().index()], Instant::now());
        // Other parts, and other ways into this one, need time too.
        let (until, earlier) = (begun + self.time_left / 2, *self.runs.entry(id).or_default());
        let (mut steps, mut skips, mut spent) = (Vec::new(), Vec::<Skip>::new(), 0);
        for seed in (earlier..earlier + if earlier == 0 { FIRST_RUNS } else { LATER_RUNS })
            .take_while(|_| Instant::now() < until)
        {
            let bot = BOTS[seed as usize % BOTS.len()];
            let (mut state, mut stint, mut inputs) = (start.clone(), Stint::new(bot, seed), 0);
            while inputs < INPUTS_FOR_ONE && Instant::now() < until {
                watch.reset();
                let Some(_) = stint.play(game, &mut state, watch) else { break };
                inputs += 1;
                let has_left = state.part() != id || watch.ended.is_some();
                let is_news =
                    watch.faults.iter().fold(false, |is_news, (fault, _)| self.faults.insert(fault.span) || is_news);
                let goes_deeper =
                    watch.ended.is_none() && has_left && !steps.iter().any(|step| matches!(step, Step::Bot { .. }));
                steps.extend((is_news || goes_deeper).then_some(Step::Bot { bot, seed, inputs }));
                if watch.ended.as_ref().is_some_and(|(own, ..)| *own == id) {
                    break;
                }
            }
            (spent, *self.runs.entry(id).or_default()) = (spent + inputs, seed + 1);
            if let Some((_, outcome, values)) = watch.ended.take().filter(|(own, ..)| *own == id && inputs > 0) {
                let changed =
                    part.written.iter().map(|slot| *slot as usize).filter(|slot| values[*slot] != start.vars()[*slot]);
                let set =
                    changed.map(|slot| (game.variables().list[slot].name.clone(), values[slot].clone())).collect();
                let skip = Skip { outcome, set };
                skips.extend((!skips.contains(&skip)).then_some(skip));
            }
            if spent > INPUTS_FOR_ALL {
                break;
            }
        }
        self.time_left = self.time_left.saturating_sub(begun.elapsed());
        let unreached =
            part.outcomes.iter().flatten().filter(|outcome| skips.iter().all(|skip| skip.outcome != ***outcome));
        let assumed = unreached.map(|outcome| (Skip { outcome: outcome.to_string(), set: Vec::new() }, false));
        let all = skips.iter().cloned().map(|skip| (skip, true)).chain(assumed).filter(|_| start.depth() > 1);
        all.map(|(skip, is_seen)| Step::Skip(Input::Skip(skip.into()), is_seen)).chain(steps).collect()
    }
}
