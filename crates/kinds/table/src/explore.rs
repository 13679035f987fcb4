//! A table for bots and searches. Its flow graph may set any shared variable or play any of its parts at any
//! time, and then reach any outcome.
//!
//! The graph's first nodes stand for the designs. A hero's node is visited when a player gains that hero, and any other
//! design's when it is dealt into the game.

use talefold_core::explore::{Explore, Move, StateKey};
use talefold_core::flow::{CoverageItem, Edge, FlowGraph, FlowNode, Metric, Op, Slot, Term};
use talefold_core::{Chance, InputOf, PartInput, PlayStyle, Type, Value};

use crate::action::{Question, TurnMove, first_open_choice};
use crate::board::Board;
use crate::bot::best_option;
use crate::design::{Design, Role};
use crate::heuristic::heuristic;
use crate::natives::Modifier;
use crate::pile::{CardId, Pile, PlayerPile, shuffle};
use crate::protocol::Outcome;
use crate::table::Table;

impl Explore for Table {
    fn flow_graph(&self) -> FlowGraph {
        let mut flow = FlowGraph::with_observed(self.designs.len());
        let playing = flow.add(FlowNode::Fork(Vec::new()));
        let endings = Outcome::ALL.map(|outcome| FlowNode::End(Term::Constant(outcome.name().into())));
        let any_number = || Term::of(Op::Unknown(Type::Number), self.shared_vars.all().map(Term::from));
        let sets =
            self.shared_vars.written().map(|variable| FlowNode::Set(Slot::Variable(variable), any_number(), playing));
        let parts = self.parts.all().map(|part| FlowNode::Play(part, playing));
        let ways = endings.into_iter().chain(sets).chain(parts).map(|point| Edge::to(flow.add(point))).collect();
        flow.put(playing, FlowNode::Fork(ways));
        // The deal can fault only by what it is set up with.
        let set_up = Term::at(self.span, Op::Unknown(Type::Bool), self.settings.read_by_deal().map(Term::from));
        flow.entry = flow.add(FlowNode::Show(set_up, playing));
        flow.coverage_items.extend((0..).zip(&self.designs).filter_map(|(index, design)| {
            let mark = CoverageItem::new(index, design.noun()?, Some(design.face.name.clone()), self.span);
            Some(CoverageItem { metric: Metric::WinRate, ..mark })
        }));
        flow.first_values.push((self.settings.players, 2.0.into()));
        flow
    }

    fn is_sampled(&self) -> bool {
        true
    }

    fn state_key(&self, _: &Self::State, _: &[Value], _: &mut StateKey) {}

    #[inline]
    fn moves(&self, state: &Self::State, _: &[Value], add: impl FnMut(Move<InputOf<'static, Self>>)) -> bool {
        let Some(choice) = first_open_choice(&state.pending, None) else { return true };
        let played = |index: usize| match &choice.question {
            Question::Turn(moves) => {
                if let TurnMove::Play(card) = moves[index] {
                    Some(state.board.card(card).design.into())
                } else {
                    None
                }
            }
            _ => None,
        };
        (0..choice.option_count()).map(|index| Move::new(PartInput::Choose(index), played(index))).for_each(add);
        true
    }

    fn bot_move(&self, state: &Self::State, _: PlayStyle) -> Option<InputOf<'static, Self>> {
        first_open_choice(&state.pending, None).map(|choice| PartInput::Choose(best_option(self, &state.board, choice)))
    }

    fn heuristic(&self, state: &Self::State, _: &[Value]) -> f64 {
        heuristic(self, &state.board)
    }

    /// At the start of a turn.
    fn is_quiescent(&self, state: &Self::State) -> bool {
        let this_turn = &state.board.this_turn;
        let is_asked_to_move =
            first_open_choice(&state.pending, None).is_some_and(|choice| matches!(choice.question, Question::Turn(_)));
        is_asked_to_move && this_turn.played.is_empty() && !this_turn.has_spent && !this_turn.has_healed
    }

    fn faults_survived(&self, state: &Self::State) -> u32 {
        state.board.faults
    }

    fn determinize(&self, state: &mut Self::State, chance: &mut dyn Chance) {
        let (seat, board) = (first_open_choice(&state.pending, None).map(|choice| choice.player), &mut state.board);
        board.changed.0 = u64::MAX;
        // Everyone knows which cards are each player's, but not which of them are in the hand.
        let private = (0..board.players).map(|seat| {
            [PlayerPile::Deck, PlayerPile::Hand, PlayerPile::Working].map(|kind| Pile::of(seat, kind)).to_vec()
        });
        let shared = [Pile::HERO_DECK, Pile::VILLAIN_DECK, Pile::MASTERMIND].map(|pile| vec![pile]);
        for piles in private.chain(shared) {
            let cards = piles.iter().flat_map(|pile| board.pile(*pile)).copied();
            let unseen: Vec<CardId> = cards.filter(|card| !board.can_see(seat, *card)).collect();
            let mut designs: Vec<u16> = unseen.iter().map(|card| board.card(*card).design).collect();
            designs.sort_unstable();
            shuffle(&mut designs, |count| chance.below(count));
            unseen.into_iter().zip(designs).for_each(|(card, design)| board.cards[usize::from(card)].design = design);
        }
    }
}

impl Design {
    /// `None` for a card that is in every game alike.
    fn noun(&self) -> Option<&'static str> {
        match self.role {
            _ if self.is_stand_in || self.copies == 0 && self.role != Role::Scheme => None,
            Role::Hero if self.first(Modifier::Starter).is_none() => Some("hero"),
            Role::Villain => Some("villain"),
            Role::Henchman => Some("henchman"),
            Role::Mastermind => Some("mastermind"),
            Role::Scheme => Some("scheme"),
            _ => None,
        }
    }
}

impl Table {
    /// The nodes of the designs that a board has been dealt, apart from its heroes.
    pub(crate) fn nodes_dealt(&self, board: &Board) -> impl Iterator<Item = u32> {
        let designs = board.cards.iter().map(|card| card.design);
        designs.filter(|design| self.designs[usize::from(*design)].role != Role::Hero).map(u32::from)
    }
}
