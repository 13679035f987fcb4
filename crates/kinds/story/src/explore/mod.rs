//! A story for bots and searches.

mod calls;
mod choices;
mod coverage;
mod flow;
mod links;

use talefold_core::explore::{Explore, Move, StateKey};
use talefold_core::flow::FlowGraph;
use talefold_core::{InputOf, PartInput, Turn, Value, VarId};
use talefold_lang::{Rendered, once_counter, visits_counter};

use crate::program::Story;
use crate::state::{StoryState, Waiting};

impl Explore for Story {
    fn flow_graph(&self) -> FlowGraph {
        flow::flow_graph(self)
    }

    fn state_key(&self, state: &StoryState, vars: &[Value], state_key: &mut StateKey) {
        self.write_key(state, state_key);
        match &state.waiting {
            Waiting::Choice { step, picks, .. } if !picks.is_empty() => {
                state_key.point = Some(*step);
                // Many lists of picks give the same options, as when storylets are drawn in another order.
                self.each_on_offer(state, vars, |shown| {
                    let variations = shown.words.as_deref().map_or(&[][..], Rendered::variations);
                    state_key
                        .extra
                        .extend([shown.option, shown.entry, variations.len() as u32].iter().chain(variations));
                });
            }
            Waiting::Choice { step, picks, .. } | Waiting::Answer { step, picks } => {
                state_key.point = Some(*step);
                state_key.extra.extend(picks);
            }
            Waiting::Part(call_site) => state_key.point = Some(self.call_sites[*call_site as usize].step),
            Waiting::Nothing => {}
        }
    }

    #[inline]
    fn moves(&self, state: &StoryState, vars: &[Value], mut add: impl FnMut(Move<InputOf<'static, Self>>)) -> bool {
        if let Waiting::Answer { .. } = state.waiting {
            // Which other answers are worth giving depends on every part of the game.
            add(Move::new(PartInput::Say("".into()), None));
            return false;
        }
        let mut count = 0;
        self.each_on_offer(state, vars, |shown| {
            add(Move::new(PartInput::Choose(count), Some(self.options[shown.option as usize].first_step)));
            count += 1;
        });
        true
    }

    fn asked_variable(&self, state: &StoryState) -> Option<VarId> {
        if let Waiting::Answer { step, .. } = state.waiting { Some(self.question(step).variable) } else { None }
    }

    fn check_expectations(&self, state: &StoryState, turn: &mut Turn) {
        self.expectations.iter().for_each(|expectation| self.expect(expectation, &state.counts, turn));
        self.check_status(state, turn);
    }
}

impl Story {
    /// All of a state but the step that it is at.
    pub(crate) fn write_key(&self, state: &StoryState, state_key: &mut StateKey) {
        for list in [&state.returns, &state.links] {
            state_key.extra.push(list.len() as u32);
            state_key.extra.extend(list);
        }
        let visits = state.counts.visits.iter().map(|(place, count)| (visits_counter(*place), f64::from(*count)));
        let taken = state.counts.taken.iter().map(|option| (once_counter(*option), 1.0));
        state_key.counters.extend(visits.chain(taken).map(|(counter, count)| (counter, count.into())));
        state.counts.variations.add_to_key(&self.code, state_key);
    }
}
