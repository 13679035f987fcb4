//! The game's own loop: the turn, the villain deck, and how it all ends.

use std::sync::Arc;

use talefold_lisp::{Frozen, Heap, Value};
use talefold_messages::message;

use crate::action::{Action, Context, OnPick, PendingChoice, Question, Rule, TurnMove};
use crate::board::ThisTurn;
use crate::design::Role;
use crate::ending::{EndReason, GameEnd};
use crate::interpreter::Interpreter;
use crate::natives::{ActionTag, Modifier};
use crate::pile::{CardId, CardRef, HAND_SIZE, Pile, PlayerPile, TWISTS, player_number};
use crate::protocol::{LedgerEntry, Outcome};

const HQ_SPACES: i64 = 5;
/// The most that a hero may cost, for an escape to KO it.
const MAX_CHEAP_COST: i64 = 6;

fn pick_card(seat: u8, cards: impl Iterator<Item = CardId>, on_pick: OnPick) -> Action {
    let question =
        Question::Card { named: cards.map(CardRef::Id).collect(), candidates: Vec::new(), on_pick, pass: None };
    Action::Choice(Box::new(PendingChoice { player: seat, prompt: None, context: None, question }))
}

impl Interpreter<'_> {
    fn context_for(&self, card: CardId) -> Context {
        Context { player: self.board().current, card }
    }

    pub(crate) fn apply_rule(&mut self, rule: Rule, todo: &mut Vec<Action>) {
        let board = self.board();
        match rule {
            Rule::Prepare => self.prepare(todo),
            Rule::StartTurn => self.start_turn(todo),
            Rule::AskForMove => {
                let (seat, moves) = (board.current, self.legal_moves());
                todo.push(Action::Choice(Box::new(PendingChoice {
                    player: seat,
                    prompt: None,
                    context: None,
                    question: Question::Turn(moves),
                })));
            }
            Rule::EndGuard(card) => {
                let this_turn = &mut self.board_mut().this_turn;
                if this_turn.guarded.take().is_some() && !this_turn.declined.contains(&card) {
                    this_turn.declined.push(card);
                }
            }
            Rule::RunEndStep => {
                let queued = std::mem::take(&mut self.board_mut().this_turn.end_step);
                todo.extend(
                    (!queued.is_empty())
                        .then_some(Action::Rule(Rule::RunEndStep))
                        .into_iter()
                        .chain(queued.into_iter().rev()),
                );
            }
            Rule::PassTurn => self.pass_turn(todo),
            Rule::TestScheme => self.test_scheme(),
            Rule::KoCheapHero => {
                let is_cheap = |card: &CardId| {
                    self.role(*card) == Role::Hero && self.table.design(board, *card).cost <= MAX_CHEAP_COST
                };
                todo.push(pick_card(board.current, board.pile(Pile::HQ).iter().copied().filter(is_cheap), OnPick::Ko));
            }
            Rule::EveryoneDiscards => {
                let hand = |seat| board.pile(Pile::of(seat, PlayerPile::Hand)).iter().copied();
                let discards = (0..board.players).map(|seat| vec![pick_card(seat, hand(seat), OnPick::Discard)]);
                todo.push(Action::Concurrently(discards.collect()));
            }
            Rule::DeclareWin => self.end(EndReason::NoTactics),
        }
    }

    fn prepare(&mut self, todo: &mut Vec<Action>) {
        self.add_to_ledger(|_| LedgerEntry::Heading { tag: "Prepare game".into() });
        let own_decks = (0..self.board().players).map(|seat| Pile::of(seat, PlayerPile::Deck));
        for dealt in [Pile::VILLAIN_DECK, Pile::HERO_DECK].into_iter().chain(own_decks) {
            self.add_to_ledger(|_| LedgerEntry::Shuffle { target: dealt.wire_name() });
        }
        self.put_some(Pile::HERO_DECK, HQ_SPACES, Pile::HQ, false);
        (0..self.board().players).for_each(|seat| _ = self.draw(seat, HAND_SIZE));
        self.board_mut().is_prepared = true;
        todo.push(Action::Rule(Rule::StartTurn));
        if let Some((scheme, mastermind)) = self.board().scheme.zip(self.board().mastermind) {
            self.log(|this| {
                message!(table_log_opening, mastermind = this.name(mastermind), scheme = this.name(scheme))
            });
            self.queue_effects(scheme, Modifier::Setup, None, self.context_for(scheme), todo);
        }
    }

    fn start_turn(&mut self, todo: &mut Vec<Action>) {
        let state = &mut *self.state;
        // A scheme's setup may have left something for the first turn, which a save of the turn's start cannot hold.
        if state.board.this_turn == ThisTurn::default() {
            state.turn_start = Arc::new(state.board.clone());
            state.answers.clear();
            state.picks.clear();
            state.part_results.clear();
        }
        state.board.turn = state.board.turn.saturating_add(1);
        self.log(|this| {
            message!(table_log_turn, turn = this.board().turn, player = player_number(this.board().current))
        });
        self.add_to_ledger(|this| LedgerEntry::Heading { tag: format!("Player {} turn start", this.board().current) });
        todo.extend([Action::Rule(Rule::AskForMove), Action::PlayVillainCard]);
    }

    /// The first villain in a space of the city.
    pub(crate) fn villain_at(&self, space: Pile) -> Option<CardId> {
        self.board().pile(space).iter().copied().find(|card| self.role(*card).is_villain())
    }

    fn legal_moves(&mut self) -> Vec<TurnMove> {
        let seat = self.board().current;
        (0..self.board().players)
            .for_each(|seat| self.put_all(Pile::of(seat, PlayerPile::Working), Pile::of(seat, PlayerPile::Deck)));
        let (board, mut moves) = (self.board(), Vec::with_capacity(16));
        let (hand, pool) = (board.pile(Pile::of(seat, PlayerPile::Hand)), board.pools[usize::from(seat)]);
        moves.extend(hand.iter().copied().filter(|card| self.role(*card) == Role::Hero).map(TurnMove::Play));
        let can_heal = !board.this_turn.has_spent && hand.iter().any(|card| self.role(*card) == Role::Wound);
        if !board.this_turn.has_healed {
            let for_sale = board.pile(Pile::HQ).iter().chain(board.pile(Pile::OFFICERS).first()).copied();
            moves.extend(
                for_sale
                    .filter(|card| self.role(*card) == Role::Hero && self.table.design(board, *card).cost <= pool.money)
                    .map(TurnMove::Recruit),
            );
            let has_tactics = board.pile(Pile::MASTERMIND).iter().any(|card| self.role(*card) == Role::Tactic);
            let mastermind = board.mastermind.filter(|card| has_tactics && board.card(*card).pile == Pile::MASTERMIND);
            for enemy in Pile::CITY.map(|space| self.villain_at(space)).into_iter().flatten().chain(mastermind) {
                moves.extend(self.cost_to_fight(enemy, pool.attack).map(|attack| TurnMove::Fight(enemy, attack)));
            }
        }
        moves.extend(can_heal.then_some(TurnMove::Heal).into_iter().chain([TurnMove::End]));
        moves
    }

    /// The enemy's attack, if the pool can pay that and its conditions hold. Code that faults does not stand in the
    /// way.
    fn cost_to_fight(&mut self, enemy: CardId, pool: i64) -> Option<i64> {
        let (design, context) = (self.table.design(self.board(), enemy), self.context_for(enemy));
        let with_bonus = design
            .first(Modifier::AttackBonus)
            .and_then(|code| {
                self.evaluate_memoised(context, code, |query| {
                    query.number(enemy, Modifier::AttackBonus).map(Value::Int)
                })
            })
            .map(Value::int);
        let attack = Some(with_bonus.unwrap_or(design.attack.max(0))).filter(|attack| *attack <= pool)?;
        design
            .with(Modifier::Condition)
            .all(|[_, code, _]| {
                self.evaluate_memoised(context, *code, |query| query.plain(*code)).is_none_or(Value::holds)
            })
            .then_some(attack)
    }

    /// Starts the ledger's group for a move. A card is named only once it is played, since its guard may keep it
    /// secret.
    fn heading(&self, chosen: TurnMove) -> LedgerEntry {
        let name = |card| self.public_name(card).map_or("a card", |name| name);
        let does = match chosen {
            TurnMove::Play(_) => "starts to play a card".into(),
            TurnMove::Recruit(card) => format!("recruits {}", name(card)),
            TurnMove::Fight(card, _) if self.role(card) == Role::Mastermind => "attacks Mastermind".into(),
            TurnMove::Fight(card, _) => format!("attacks {}", name(card)),
            TurnMove::Heal => "heals".into(),
            TurnMove::End => "turn end".into(),
        };
        LedgerEntry::Heading { tag: format!("Player {} {does}", self.board().current) }
    }

    pub(crate) fn make_move(&mut self, chosen: TurnMove, todo: &mut Vec<Action>) {
        let seat = self.board().current;
        if !matches!(chosen, TurnMove::Play(_)) {
            self.add_to_ledger(|this| this.heading(chosen));
        }
        todo.extend([
            Action::Rule(if chosen == TurnMove::End { Rule::PassTurn } else { Rule::AskForMove }),
            Action::Rule(Rule::TestScheme),
        ]);
        self.board_mut().this_turn.has_spent |= matches!(chosen, TurnMove::Recruit(_) | TurnMove::Fight(..));
        match chosen {
            TurnMove::Play(card) => match self.table.design(self.board(), card).first(Modifier::Guard) {
                None => todo.push(Action::PlayHero(card)),
                Some(guard) => {
                    self.add_to_ledger(|this| this.heading(chosen));
                    self.board_mut().this_turn.guarded = Some(card);
                    let play = |heap: &mut Heap| vec![ActionTag::PlayHero.record([Value::Int(card.into())], heap)];
                    todo.push(Action::Rule(Rule::EndGuard(card)));
                    todo.extend(
                        self.evaluate(self.context_for(card), |query| query.action(&Frozen::constant(guard), play)),
                    );
                }
            },
            TurnMove::Recruit(card) => {
                self.change_pools(seat, 0, -self.table.design(self.board(), card).cost);
                self.gain(seat, card);
                self.log(|this| message!(table_log_recruits, player = player_number(seat), card = this.name(card)));
            }
            TurnMove::Fight(enemy, attack) => {
                self.change_pools(seat, -attack, 0);
                self.defeat(seat, enemy, todo);
            }
            TurnMove::Heal => {
                let mut wounds = self.board().pile(Pile::of(seat, PlayerPile::Hand)).to_vec();
                wounds.retain(|card| self.role(*card) == Role::Wound);
                wounds.iter().for_each(|wound| self.put(*wound, Pile::KO, true));
                self.board_mut().this_turn.has_healed = true;
                self.log(|_| message!(table_log_heals, player = player_number(seat), count = wounds.len()));
            }
            TurnMove::End => {
                [PlayerPile::Hand, PlayerPile::Played]
                    .into_iter()
                    .for_each(|kind| self.put_all(Pile::of(seat, kind), Pile::of(seat, PlayerPile::Discard)));
                self.change_pools(seat, i64::MIN, i64::MIN);
                self.draw(seat, HAND_SIZE);
                todo.push(Action::Rule(Rule::RunEndStep));
            }
        }
    }

    fn pass_turn(&mut self, todo: &mut Vec<Action>) {
        if let Some(empty) = [Pile::HERO_DECK, Pile::VILLAIN_DECK].into_iter().find(|deck| self.top(*deck).is_none()) {
            return self.end(EndReason::NoCardsIn(empty));
        }
        Pile::all(self.board().players).for_each(|pile| self.end_reveals(pile, 0));
        let board = self.board_mut();
        board.this_turn = ThisTurn::default();
        if board.extra_turns.is_empty() {
            board.last_regular = (board.last_regular + 1) % board.players;
            board.current = board.last_regular;
        } else {
            board.current = board.extra_turns.remove(0);
        }
        todo.push(Action::Rule(Rule::StartTurn));
    }

    pub(crate) fn play_villain_card(&mut self, todo: &mut Vec<Action>) {
        let Some(card) = self.top(Pile::VILLAIN_DECK) else { return };
        let (scheme, mastermind) = (self.board().scheme.unwrap_or(card), self.board().mastermind.unwrap_or(card));
        todo.push(Action::Rule(Rule::TestScheme));
        match self.role(card) {
            Role::Villain | Role::Henchman => self.enter_city(card, todo),
            Role::Twist => {
                self.put(card, Pile::KO, true);
                self.board_mut().twists = self.board().twists.saturating_add(1);
                self.board_mut().changed.0 |= TWISTS;
                self.log(|this| message!(table_log_twist, twist = this.board().twists, scheme = this.name(scheme)));
                todo.extend((self.board().players == 1).then_some(Action::Rule(Rule::KoCheapHero)));
                self.queue_effects(
                    scheme,
                    Modifier::Twist,
                    Some(Value::Int(self.board().twists.into())),
                    self.context_for(card),
                    todo,
                );
            }
            Role::Strike => {
                self.put(card, Pile::KO, true);
                self.log(|this| message!(table_log_strikes, mastermind = this.name(mastermind)));
                self.queue_effects(mastermind, Modifier::Strike, None, self.context_for(mastermind), todo);
            }
            // A bystander, or anything else that a card has put there.
            _ => {
                let captor = Pile::CITY.into_iter().find_map(|space| Some((self.villain_at(space)?, space)));
                let (captor, pile) = captor.unwrap_or((mastermind, Pile::MASTERMIND));
                self.put(card, pile, false);
                self.log(|this| message!(table_log_captured, card = this.name(card), enemy = this.name(captor)));
            }
        }
    }

    fn enter_city(&mut self, villain: CardId, todo: &mut Vec<Action>) {
        let first_empty = Pile::CITY.iter().position(|space| self.villain_at(*space).is_none());
        let (last, exit) = (Pile::CITY.len() - 1, Pile::CITY[Pile::CITY.len() - 1]);
        let escapee = self.villain_at(exit).filter(|_| first_empty.is_none());
        let carried = self.board().pile(exit).iter().filter(|card| self.role(**card) == Role::Bystander).count();
        if escapee.is_some() {
            self.put_all(exit, Pile::ESCAPED);
        }
        (0..first_empty.unwrap_or(last)).rev().for_each(|space| self.put_all(Pile::CITY[space], Pile::CITY[space + 1]));
        self.put(villain, Pile::CITY[0], true);
        self.log(|this| message!(table_log_enters, enemy = this.name(villain)));
        self.queue_effects(villain, Modifier::Ambush, None, self.context_for(villain), todo);
        let Some(escapee) = escapee else { return };
        self.log(|this| message!(table_log_escapes, enemy = this.name(escapee), bystanders = carried));
        todo.push(Action::Rule(Rule::TestScheme));
        self.queue_effects(escapee, Modifier::Escape, None, self.context_for(escapee), todo);
        todo.extend(
            (carried > 0)
                .then_some(Action::Rule(Rule::EveryoneDiscards))
                .into_iter()
                .chain([Action::Rule(Rule::KoCheapHero)]),
        );
    }

    fn test_scheme(&mut self) {
        let Some(scheme) = self.board().scheme else { return };
        let (table, context) = (self.table, self.context_for(scheme));
        let mut conditions = table.design(self.board(), scheme).with(Modifier::EvilWins);
        if let Some([why, ..]) = conditions.find(|[_, code, _]| {
            self.evaluate_memoised(context, *code, |query| query.plain(*code)).is_some_and(Value::holds)
        }) {
            self.end(EndReason::Scheme(table.program.heap().text(*why).clone()));
        }
    }

    pub(crate) fn end(&mut self, reason: EndReason) {
        let outcome = reason.outcome();
        if self.board().is_won && outcome != Outcome::Won {
            return;
        }
        let scores: Vec<i64> = (0..self.board().players).map(|seat| self.score(seat, outcome)).collect();
        self.board_mut().outcome = Some(outcome);
        self.log(|_| reason.log_line());
        let best = scores.iter().max().filter(|_| outcome != Outcome::Lost && scores.len() > 1);
        for (seat, score) in (0..).zip(&scores) {
            self.log(|_| {
                message!(table_log_score, player = player_number(seat), score = *score, is_best = Some(score) == best)
            });
        }
        self.state.ending = Some(Arc::new(GameEnd { reason, scores }));
    }

    fn score(&mut self, seat: u8, outcome: Outcome) -> i64 {
        let points = self.board().pile(Pile::of(seat, PlayerPile::Victory)).to_vec().into_iter().map(|card| {
            let printed = self.table.design(self.board(), card).vp;
            self.evaluate_for_rules(Context { player: seat, card }, |query| query.number(card, Modifier::VpBonus))
                .unwrap_or(printed)
        });
        let (points, board) = (points.fold(0, i64::saturating_add), self.board());
        let penalty = |card: &CardId| {
            4 * i64::from(self.role(*card) == Role::Bystander) + i64::from(self.role(*card).is_villain())
        };
        let solo_penalty = board.pile(Pile::ESCAPED).iter().map(penalty).sum::<i64>() + 3 * i64::from(board.twists);
        points.saturating_sub(if board.players == 1 && outcome == Outcome::Won { solo_penalty } else { 0 })
    }
}
