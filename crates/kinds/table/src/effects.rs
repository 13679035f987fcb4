//! What each of the actions that cards can ask for does.

use talefold_lisp::{Frozen, Heap, Value};
use talefold_messages::{Arg, Message, message};

use crate::action::{Action, Context, Rule};
use crate::action_reader::ActionReader;
use crate::design::Role;
use crate::ending::EndReason;
use crate::interpreter::Interpreter;
use crate::natives::{ActionTag, Atom, Modifier};
use crate::pile::{CardId, Pile, PlayerPile, Visibility, player_number};
use crate::protocol::LedgerEntry;

impl Interpreter<'_> {
    /// Applies an action that cannot halt. What it leads to goes on `todo`, the next last.
    pub(crate) fn apply(&mut self, action: Action, todo: &mut Vec<Action>) {
        match action {
            Action::Choice(_) | Action::Concurrently(_) => todo.push(action),
            Action::Sequence(all) => todo.extend(all.iter().rev().cloned()),
            Action::Effect(code, argument, context) => todo.extend(self.effect(code, argument, context)),
            Action::Rule(rule) => self.apply_rule(rule, todo),
            Action::Pool { player, attack, recruit } => self.add_to_pools(player, attack, recruit),
            Action::Draw { player: seat, count } => {
                let drawn = self.draw(seat, count);
                self.log_count(drawn, |_| message!(table_log_draws, player = player_number(seat), count = drawn));
            }
            Action::Rescue { player: seat, count } => {
                let rescued = self.put_some(Pile::BYSTANDERS, count, Pile::of(seat, PlayerPile::Victory), true);
                self.log_count(rescued, |_| message!(table_log_rescues, player = player_number(seat), count = rescued));
            }
            Action::Wound { player, to, count } => self.wound(player, to, count, todo),
            Action::TakeWound { player: seat, to } => {
                let taken = self.put_some(Pile::WOUNDS, 1, to, true);
                self.log_count(taken, |_| message!(table_log_wounded, player = player_number(seat)));
            }
            Action::AtEndStep(action) => self.board_mut().this_turn.end_step.push(Action::clone(&action)),
            Action::AddTurn(seat) => {
                self.board_mut().extra_turns.push(seat);
                self.log(|_| message!(table_log_extra_turn, player = player_number(seat)));
            }
            Action::Shuffle(pile) => {
                // The mastermind and the scheme stay on top of theirs.
                self.shuffle(
                    pile,
                    usize::from(matches!(pile, Pile::MASTERMIND | Pile::SCHEME)).min(self.board().pile(pile).len()),
                );
                if pile == Pile::MASTERMIND {
                    let (fixed, captives): (Vec<CardId>, Vec<CardId>) = (self.board().pile(pile).iter())
                        .partition(|card| matches!(self.role(**card), Role::Mastermind | Role::Tactic));
                    *self.board_mut().pile_mut(pile) = [fixed, captives].concat();
                }
                self.log(|_| message!(table_log_shuffled, pile = pile.in_words()));
            }
            Action::EvilWins(why) => self.end(EndReason::Scheme(why)),
            Action::SetVar(place, number) => self.board_mut().vars[place] = Some((number as f64).to_bits()),
            Action::PlayVillainCard => self.play_villain_card(todo),
            Action::PlayHero(card) => self.play_hero(card, todo),
            Action::Show(card, _)
            | Action::Move { card, .. }
            | Action::Ko(card)
            | Action::Discard(card)
            | Action::Gain { card, .. }
            | Action::Defeat { card, .. }
            | Action::Capture { by: card, .. } => {
                if let Some(card) = self.find(card) {
                    self.apply_to(card, &action, todo);
                }
            }
        }
    }

    fn log_count(&mut self, count: usize, line: impl FnOnce(&Self) -> Message) {
        if count > 0 {
            self.log(line);
        }
    }

    fn apply_to(&mut self, card: CardId, action: &Action, todo: &mut Vec<Action>) {
        let from = self.board().card(card).pile;
        match *action {
            Action::Show(_, visibility) => {
                self.board_mut().show(card, visibility);
                if visibility == Visibility::All {
                    self.log(|this| message!(table_log_revealed, card = this.name(card), pile = from.in_words()));
                }
            }
            Action::Move { to, on_top, .. } => {
                let was_seen = self.board().can_see(None, card);
                self.put(card, to, on_top);
                self.log(|this| {
                    let is_known = was_seen || this.board().can_see(None, card);
                    let card: Arg = match is_known {
                        true => (&this.table.design(this.board(), card).face.name).into(),
                        false => message!(table_hidden_card_first).into(),
                    };
                    match (to == from, on_top) {
                        (true, true) => message!(table_log_moved_to_top, card, pile = to.in_words()),
                        (true, false) => message!(table_log_moved_to_bottom, card, pile = to.in_words()),
                        (false, _) => message!(table_log_moved, card, from = from.in_words(), to = to.in_words()),
                    }
                });
            }
            Action::Ko(_) => {
                self.put(card, Pile::KO, true);
                self.log(|this| message!(table_log_ko, card = this.name(card), pile = from.in_words()));
            }
            Action::Discard(_) => {
                let Some((seat, _)) = from.owner() else { return };
                self.put(card, Pile::of(seat, PlayerPile::Discard), true);
                self.log(|this| message!(table_log_discards, player = player_number(seat), card = this.name(card)));
                let effect = self.table.design(self.board(), card).first(Modifier::Discarded);
                todo.extend(
                    effect.map(|code| Action::Effect(code, Some(Atom::of_card(card)), Context { player: seat, card })),
                );
            }
            Action::Gain { player: seat, .. } => {
                self.gain(seat, card);
                self.log(|this| message!(table_log_gains, player = player_number(seat), card = this.name(card)));
            }
            Action::Defeat { player, .. } => self.defeat(player, card, todo),
            Action::Capture { count, .. } if from == Pile::MASTERMIND || Pile::CITY.contains(&from) => {
                let taken = self.put_some(Pile::BYSTANDERS, count, from, false);
                self.log_count(taken, |this| message!(table_log_captures, enemy = this.name(card), count = taken));
            }
            _ => {}
        }
    }

    fn add_to_pools(&mut self, seat: u8, attack: i64, recruit: i64) {
        self.change_pools(seat, attack, recruit);
        for (amount, pool) in [(attack, "attack"), (recruit, "recruit")].into_iter().filter(|(amount, _)| *amount != 0)
        {
            self.log(|_| match amount > 0 {
                true => message!(table_log_gains_points, player = player_number(seat), amount, pool),
                false => message!(table_log_loses_points, player = player_number(seat), amount, pool),
            });
        }
    }

    /// One wound at a time. Each of the victim's heroes, in hand and then played, may wrap the gaining of it.
    fn wound(&mut self, seat: u8, to: Pile, count: i64, todo: &mut Vec<Action>) {
        let count = count.min(self.board().pile(Pile::WOUNDS).len() as i64);
        if count < 1 {
            return;
        }
        todo.push(Action::Wound { player: seat, to, count: count - 1 });
        let heroes =
            [PlayerPile::Hand, PlayerPile::Played].into_iter().flat_map(|kind| self.board().pile(Pile::of(seat, kind)));
        let effects: Vec<(CardId, Value)> = heroes
            .filter_map(|card| Some((*card, self.table.design(self.board(), *card).first(Modifier::Wounded)?)))
            .collect();
        let (mut action, mut so_far) = (Action::TakeWound { player: seat, to }, None::<Frozen>);
        for (card, code) in effects {
            let (context, table) = (Context { player: seat, card }, self.table);
            let wrapped = self.evaluate(context, |query| {
                let arguments = |heap: &mut Heap| {
                    let inner = so_far.as_ref().map(|inner| heap.thaw(inner));
                    vec![
                        inner.unwrap_or_else(|| {
                            ActionTag::TakeWound.record([Atom::of_seat(seat), Atom::of_pile(to)], heap)
                        }),
                        Atom::of_card(card),
                    ]
                };
                query.evaluate(&Frozen::constant(code), arguments, |value, machine| {
                    // So that its choices keep their own `current-card` inside the next hero's action.
                    let value = ActionTag::OnBehalf.record([value, Value::Int(card.into())], &mut machine.heap);
                    Ok((
                        ActionReader { heap: &machine.heap, table, context, fuel: &mut machine.fuel }
                            .action(value, 0)?,
                        machine.heap.freeze(value),
                    ))
                })
            });
            if let Some((outer, value)) = wrapped {
                (action, so_far) = (outer, Some(value));
            }
        }
        todo.push(action);
    }

    /// Only if it is still in the hand, since its guard may have done anything.
    fn play_hero(&mut self, card: CardId, todo: &mut Vec<Action>) {
        let seat = self.board().current;
        if self.board().card(card).pile != Pile::of(seat, PlayerPile::Hand) {
            return;
        }
        let name = &self.table.design(self.board(), card).face.name;
        self.add_to_ledger(|_| LedgerEntry::Heading { tag: format!("Player {seat} plays {name}") });
        self.put(card, Pile::of(seat, PlayerPile::Played), true);
        let this_turn = &mut self.board_mut().this_turn;
        this_turn.played.push(card);
        this_turn.guarded = None;
        self.log(|this| message!(table_log_plays, player = player_number(seat), card = this.name(card)));
        let effects = self.table.design(self.board(), card).modifiers.iter().rev();
        todo.extend(effects.filter_map(|(modifier, [first, ..])| match modifier {
            Modifier::Attack | Modifier::AttackPlus => {
                Some(Action::Pool { player: seat, attack: first.int(), recruit: 0 })
            }
            Modifier::Recruit | Modifier::RecruitPlus => {
                Some(Action::Pool { player: seat, attack: 0, recruit: first.int() })
            }
            Modifier::Play => Some(Action::Effect(*first, None, Context { player: seat, card })),
            _ => None,
        }));
    }

    /// Puts the effects of one kind that `source` has on `todo`, to run in the order written.
    pub(crate) fn queue_effects(
        &self,
        source: CardId,
        kind: Modifier,
        argument: Option<Value>,
        context: Context,
        todo: &mut Vec<Action>,
    ) {
        todo.extend(
            self.table
                .design(self.board(), source)
                .with(kind)
                .rev()
                .map(|[_, code, _]| Action::Effect(*code, argument, context)),
        );
    }

    /// On the mastermind, takes one tactic.
    pub(crate) fn defeat(&mut self, seat: u8, enemy: CardId, todo: &mut Vec<Action>) {
        let (from, victory) = (self.board().card(enemy).pile, Pile::of(seat, PlayerPile::Victory));
        let tactic = |this: &Self| {
            this.board().pile(Pile::MASTERMIND).iter().copied().find(|card| this.role(*card) == Role::Tactic)
        };
        let beaten = match self.role(enemy) {
            Role::Mastermind | Role::Tactic if from == Pile::MASTERMIND => tactic(self),
            role => role.is_villain().then_some(enemy),
        };
        let Some(beaten) = beaten else { return };
        let is_captive = |card: &CardId| {
            !matches!(self.role(*card), Role::Mastermind | Role::Tactic | Role::Villain | Role::Henchman)
        };
        let holds_captives =
            Pile::CITY.contains(&from) || (from == Pile::MASTERMIND && self.role(beaten) == Role::Tactic);
        let captives: Vec<CardId> =
            self.board().pile(from).iter().copied().filter(|card| holds_captives && is_captive(card)).collect();
        captives.iter().chain([&beaten]).for_each(|card| self.put(*card, victory, true));
        self.log(|this| {
            message!(
                table_log_defeats,
                player = player_number(seat),
                enemy = this.name(beaten),
                captives = captives.len()
            )
        });
        if self.role(beaten) == Role::Tactic && tactic(self).is_none() {
            self.board_mut().is_won = true;
            todo.push(Action::Rule(Rule::DeclareWin));
        }
        self.queue_effects(beaten, Modifier::Fight, None, Context { player: seat, card: beaten }, todo);
    }
}
