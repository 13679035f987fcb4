//! The greedy bot: it takes the option whose immediate result has the highest heuristic value.
//!
//! A turn's moves are ranked by fixed priorities. For any other question, the bot works out the action that each answer
//! would lead to, and adds up a value for each step of it. A choice inside that action counts as its best option, by a
//! depth-limited search. The bot runs card code with only what its own seat can see, so an answer that depends on a
//! hidden card has the value 0.

use crate::action::{Action, Context, OnPick, PendingChoice, Question, TurnMove};
use crate::board::Board;
use crate::design::{Design, Role};
use crate::natives::{Atom, Modifier};
use crate::pile::{CardId, CardRef, Pile, PlayerPile};
use crate::query::Query;
use crate::table::Table;

/// How many choices inside one another it looks through, and how many candidates of each inner one.
const LOOKAHEAD: u32 = 2;
const INNER_CANDIDATES: usize = 12;
/// Values are in tenths of a point of attack.
const POINT: i64 = 10;
const WOUND: i64 = 25;

struct Bot<'a> {
    table: &'a Table,
    board: &'a Board,
    seat: u8,
}

pub(crate) fn best_option(table: &Table, board: &Board, choice: &PendingChoice) -> usize {
    let option_values = Bot { table, board, seat: choice.player }.option_values(choice, 0);
    (0..option_values.len()).rev().max_by_key(|index| option_values[*index]).unwrap_or(0)
}

/// "Play all" follows the bot's advice for as long as that is to play a card.
pub(crate) fn play_all_option(choice: &PendingChoice, advice: usize) -> Option<usize> {
    matches!(&choice.question, Question::Turn(moves) if matches!(moves.get(advice), Some(TurnMove::Play(_))))
        .then_some(advice)
}

/// Keeps a huge number on a card from outweighing all else.
fn bounded(count: i64) -> i64 {
    count.clamp(-20, 20)
}

impl Bot<'_> {
    fn seen(&self, card: CardId) -> Option<&Design> {
        self.board.can_see(Some(self.seat), card).then(|| self.table.design(self.board, card))
    }

    fn option_values(&self, choice: &PendingChoice, depth: u32) -> Vec<i64> {
        match &choice.question {
            Question::Turn(moves) => moves.iter().map(|chosen| self.move_value(*chosen, moves)).collect(),
            Question::Part(..) => vec![0],
            Question::YesNo(yes, no) => vec![self.value(yes, depth), self.value(no, depth)],
            Question::Options(options) => options.iter().map(|(_, action)| self.value(action, depth)).collect(),
            Question::Card { named, candidates, on_pick, pass } => {
                let unreached =
                    named.iter().take(INNER_CANDIDATES).filter_map(|card| self.board.find(*card).ok().flatten());
                let picks = candidates.iter().map(|(card, _)| *card).chain(unreached).map(|card| {
                    let context = choice.context.unwrap_or(Context { player: self.seat, card });
                    let outcome = match on_pick {
                        OnPick::Code(code) => Query::new(self.table, self.board, context)
                            .seen_by(self.seat)
                            .action(code, |_| vec![Atom::of_card(card)])
                            .ok(),
                        _ => on_pick.rule_action(card),
                    };
                    outcome.map_or(0, |action| self.value(&action, depth))
                });
                picks.chain(pass.iter().map(|pass| self.value(pass, depth))).collect()
            }
        }
    }

    /// Plays every card, then fights, then recruits.
    fn move_value(&self, chosen: TurnMove, moves: &[TurnMove]) -> i64 {
        let cost = |card: CardId| self.seen(card).map_or(0, |design| bounded(design.cost));
        match chosen {
            TurnMove::Play(card)
                if self.board.this_turn.declined.contains(&card) || self.board.this_turn.played.len() > 100 =>
            {
                -1
            }
            // Cards with effects go first, while there are plain ones in hand to pay with. The most costly of them go
            // last, when the most has been played for them to build on.
            TurnMove::Play(card) => {
                let has_effect =
                    |design: &Design| design.first(Modifier::Play).or(design.first(Modifier::Guard)).is_some();
                let is_starter = self.seen(card).is_some_and(|design| design.cost == 0 && !has_effect(design));
                2000 - if is_starter {
                    100
                } else {
                    cost(card) + 30 * i64::from(self.seen(card).is_some_and(has_effect))
                }
            }
            TurnMove::Fight(card, attack) => {
                match Pile::CITY.iter().position(|space| *space == self.board.card(card).pile) {
                    Some(space) => {
                        500 + bounded(attack) * 3
                            + 4 * space as i64
                            + 6 * self.board.pile(Pile::CITY[space]).len().min(10) as i64
                    }
                    None => 900,
                }
            }
            TurnMove::Recruit(card) if cost(card) == 0 => -1,
            TurnMove::Recruit(card) => {
                100 + POINT * cost(card) - i64::from(self.board.card(card).pile == Pile::OFFICERS)
            }
            TurnMove::Heal => {
                let hand = self.board.pile(Pile::of(self.seat, PlayerPile::Hand)).iter();
                let wounds = hand
                    .filter(|card| self.seen(**card).is_some_and(|design| design.role == Role::Wound))
                    .count() as i64;
                let can_fight = moves.iter().any(|other| matches!(other, TurnMove::Fight(..)));
                if can_fight { 1 } else { 105 + WOUND * bounded(wounds) }
            }
            TurnMove::End => 0,
        }
    }

    /// The value of having the card in a deck.
    fn deck_value(&self, card: CardId) -> i64 {
        match self.seen(card) {
            Some(design) if design.role == Role::Wound => -WOUND,
            Some(design) if design.role == Role::Hero && design.cost == 0 => -12,
            Some(design) if design.role == Role::Hero => 6 * bounded(design.cost),
            _ => 0,
        }
    }

    /// The value of having the card in hand.
    fn hand_value(&self, card: CardId) -> i64 {
        self.seen(card)
            .map_or(POINT, |design| if design.role == Role::Hero { POINT + 4 * bounded(design.cost) } else { 0 })
    }

    fn value(&self, action: &Action, depth: u32) -> i64 {
        let about =
            |card: &CardRef, value: &dyn Fn(CardId) -> i64| self.board.find(*card).ok().flatten().map_or(0, value);
        let pile_of = |card: CardId| self.board.card(card).pile.owner().map(|(_, kind)| kind);
        let leaving = |card: CardId| if pile_of(card) == Some(PlayerPile::Hand) { -self.hand_value(card) } else { 0 };
        match action {
            Action::Sequence(all) => all.iter().map(|each| self.value(each, depth)).sum(),
            Action::Concurrently(branches) => branches.iter().flatten().map(|each| self.value(each, depth)).sum(),
            Action::Choice(choice) if depth < LOOKAHEAD => {
                self.option_values(choice, depth + 1).into_iter().max().unwrap_or(0)
            }
            Action::AtEndStep(action) => self.value(action, depth),
            Action::Pool { attack, recruit, .. } => (POINT + 1) * bounded(*attack) + (POINT - 1) * bounded(*recruit),
            Action::Draw { count, .. } => 16 * bounded(*count).max(0),
            Action::Rescue { count, .. } => POINT * bounded(*count).max(0),
            Action::Capture { count, .. } => -5 * bounded(*count).max(0),
            Action::Wound { count, .. } => -WOUND * bounded(*count).max(0),
            Action::TakeWound { .. } => -WOUND,
            Action::AddTurn(_) => 8 * POINT,
            Action::PlayVillainCard => -3 * POINT,
            Action::EvilWins(_) => -1000 * POINT,
            Action::PlayHero(card) => POINT + self.hand_value(*card),
            Action::Ko(card) => about(card, &|card| match pile_of(card) {
                Some(PlayerPile::Victory) => -POINT,
                Some(_) => leaving(card) / 2 - self.deck_value(card),
                None => -self.deck_value(card) / 6,
            }),
            Action::Discard(card) => about(card, &|card| {
                let sets_off = self.seen(card).is_some_and(|design| design.first(Modifier::Discarded).is_some());
                let is_thinning = pile_of(card) == Some(PlayerPile::Deck);
                leaving(card) + 2 * POINT * i64::from(sets_off)
                    - if is_thinning { self.deck_value(card) / 3 } else { 0 }
            }),
            Action::Gain { card, .. } => about(card, &|card| self.deck_value(card)),
            Action::Defeat { card, .. } => {
                about(card, &|card| POINT * self.seen(card).map_or(3, |design| bounded(design.attack)))
            }
            Action::Move { card, to, on_top } => about(card, &|card| {
                let (was_owned, to_kind) = (pile_of(card).is_some(), to.owner().map(|(_, kind)| kind));
                let changes_hands = (i64::from(to_kind.is_some()) - i64::from(was_owned)) * self.deck_value(card);
                changes_hands
                    + leaving(card)
                    + match to_kind {
                        Some(PlayerPile::Hand) => self.hand_value(card),
                        Some(PlayerPile::Deck) if *on_top => self.deck_value(card) / 3,
                        Some(PlayerPile::Victory) => POINT,
                        _ => 0,
                    }
            }),
            Action::Choice(_)
            | Action::Effect(..)
            | Action::Show(..)
            | Action::Shuffle(_)
            | Action::SetVar(..)
            | Action::Rule(_) => 0,
        }
    }
}
