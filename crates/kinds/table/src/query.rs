//! Runs card code against a board. It can ask anything and change nothing.

use talefold_lisp::{Frozen, Halt, Heap, Host, Machine, Value};
use talefold_messages::message;

use crate::action::{Action, Context};
use crate::action_reader::ActionReader;
use crate::board::Board;
use crate::design::{NO_TEXT, Role};
use crate::natives::{self, Atom, Getter, Modifier, NATIVES, NativeKind};
use crate::no_board::{made_during_play, trace};
use crate::pile::{CardId, CardRef, Dependencies, TWISTS, UNTRACKED};
use crate::table::Table;

/// What one effect may burn: a few milliseconds' work.
pub(crate) const EFFECT_FUEL: i64 = 500_000;
/// A bonus may ask about another card's, which may ask about the first.
const MAX_BONUS_DEPTH: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    table: &'a Table,
    board: &'a Board,
    pub(crate) context: Context,
    /// If given, asking about a card that this seat cannot see stops the code. The bot looks ahead in this way.
    viewer: Option<u8>,
    /// What is left for the evaluations that this one starts.
    pub(crate) fuel: i64,
    depth: u32,
    /// What it has read of the board.
    pub(crate) dependencies: Dependencies,
}

impl<'a> Query<'a> {
    pub(crate) fn new(table: &'a Table, board: &'a Board, context: Context) -> Self {
        Query { table, board, context, viewer: None, fuel: EFFECT_FUEL, depth: 0, dependencies: 0 }
    }

    pub(crate) fn seen_by(self, seat: u8) -> Self {
        Query { viewer: Some(seat), ..self }
    }

    /// Calls a function or runs a board function, and gives the result to `read`.
    pub(crate) fn evaluate<T>(
        &mut self,
        code: &Frozen,
        arguments: impl FnOnce(&mut Heap) -> Vec<Value>,
        read: impl FnOnce(Value, &mut Machine) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (mut machine, given) = (self.table.program.machine(self.fuel), self.fuel);
        let (code, arguments) = (machine.heap.thaw(code), arguments(&mut machine.heap));
        let result = machine.call(code, &arguments, self).and_then(|value| read(value, &mut machine));
        self.fuel -= given - machine.fuel + 50;
        result
    }

    pub(crate) fn action(
        &mut self,
        code: &Frozen,
        arguments: impl FnOnce(&mut Heap) -> Vec<Value>,
    ) -> Result<Action, Halt> {
        let (context, table) = (self.context, self.table);
        self.evaluate(code, arguments, |value, Machine { heap, fuel, .. }| {
            ActionReader { heap, table, context, fuel }.action(value, 0)
        })
    }

    /// The result of a board function that gives a number or a truth.
    pub(crate) fn plain(&mut self, code: Value) -> Result<Value, Halt> {
        self.evaluate(&Frozen::constant(code), |_| Vec::new(), |value, _| Ok(value))
    }

    /// An enemy's attack or points, with its bonuses.
    pub(crate) fn number(&mut self, card: CardId, bonus: Modifier) -> Result<i64, Halt> {
        let design = self.table.design(self.board, card);
        let mut total = match (bonus, design.role) {
            (Modifier::AttackBonus, _) => design.attack,
            (_, Role::Bystander) => 1,
            _ => design.vp,
        };
        for [code, ..] in design.with(bonus) {
            if self.depth >= MAX_BONUS_DEPTH {
                return Err(Halt::fault(
                    message!(table_fault_circular_bonus),
                    message!(table_fault_circular_bonus_hint),
                ));
            }
            let holder = self.board.card(card).pile.owner().filter(|_| bonus == Modifier::VpBonus);
            let context = Context { player: holder.map_or(self.context.player, |(seat, _)| seat), card };
            let mut inner = Query { context, depth: self.depth + 1, ..*self };
            let added = inner.plain(*code);
            self.fuel = inner.fuel;
            self.dependencies |= inner.dependencies | if bonus == Modifier::VpBonus { UNTRACKED } else { 0 };
            total = total.saturating_add(added?.int());
        }
        Ok(if bonus == Modifier::AttackBonus { total.max(0) } else { total })
    }

    fn card(&mut self, value: Value) -> Result<Option<CardId>, Halt> {
        self.dependencies |= if let CardRef::At(..) = Atom::card(value) { UNTRACKED } else { 0 };
        let found = self.board.find(Atom::card(value)).map_err(|seat| Halt::Retry(seat.into()))?;
        found.map(|card| self.look_at(card)).transpose()
    }

    fn look_at(&self, card: CardId) -> Result<CardId, Halt> {
        if self.viewer.is_none_or(|seat| self.board.can_see(Some(seat), card)) { Ok(card) } else { Err(Halt::Declined) }
    }

    fn get(&mut self, getter: Getter, argument: Value, heap: &mut Heap) -> Result<Value, Halt> {
        let (board, seat) = (self.board, Atom::seat(argument));
        let in_pile =
            || board.pile(Atom::pile(argument)).iter().copied().filter(|card| Some(*card) != board.this_turn.guarded);
        self.dependencies |= match getter {
            Getter::CardsAt | Getter::HeroesAt | Getter::VillainsAt => Atom::pile(argument).bit(),
            Getter::TwistsPlayed => TWISTS,
            Getter::Var | Getter::PlayedThisTurn | Getter::Owner => UNTRACKED,
            _ => 0,
        };
        let role = |card: &CardId| self.table.design(board, *card).role;
        Ok(match getter {
            Getter::CurrentPlayer => Atom::of_seat(self.context.player),
            Getter::AllPlayers => Value::List(heap.add((0..board.players).map(Atom::of_seat))),
            Getter::PlayerLeft => Atom::of_seat((seat + board.players - 1) % board.players),
            Getter::PlayerRight => Atom::of_seat((seat + 1) % board.players),
            Getter::CurrentCard => Atom::of_card(self.context.card),
            Getter::Var => {
                let bits = board.vars.get(self.table.shared_vars.find(heap.text(argument))?).copied().flatten();
                Value::Int(f64::from_bits(bits.unwrap_or(0)).floor() as i64)
            }
            Getter::TwistsPlayed => Value::Int(board.twists.into()),
            Getter::PlayedThisTurn => Value::List(heap.add(
                board.this_turn.played.iter().copied().filter(|card| *card != self.context.card).map(Atom::of_card),
            )),
            Getter::CardsAt => Value::List(heap.add(in_pile().map(Atom::of_card))),
            Getter::HeroesAt | Getter::VillainsAt => {
                in_pile().filter(|_| self.viewer.is_some()).try_for_each(|card| self.look_at(card).map(drop))?;
                let is_wanted = |card: &CardId| {
                    if let Getter::HeroesAt = getter { role(card) == Role::Hero } else { role(card).is_villain() }
                };
                Value::List(heap.add(in_pile().filter(is_wanted).map(Atom::of_card)))
            }
            _ => self.card(argument).and_then(|card| self.get_of_card(getter, card))?,
        })
    }

    /// `None` is a dead reference.
    fn get_of_card(&mut self, getter: Getter, card: Option<CardId>) -> Result<Value, Halt> {
        let design = card.map(|card| self.table.design(self.board, card));
        let (texts, is) =
            (design.map(|design| design.texts), |role: Role| design.is_some_and(|design| design.role == role));
        Ok(match getter {
            Getter::Cost => Value::Int(design.map_or(0, |design| design.cost)),
            Getter::Class => texts.map_or(NO_TEXT, |texts| texts.class),
            Getter::Team => texts.map_or(NO_TEXT, |texts| texts.team),
            Getter::Name => texts.map_or(NO_TEXT, |texts| texts.name),
            Getter::Group => texts.filter(|_| !is(Role::Tactic)).map_or(NO_TEXT, |texts| texts.group),
            Getter::Attack => Value::Int(card.map_or(Ok(0), |card| self.number(card, Modifier::AttackBonus))?),
            Getter::Vp => Value::Int(card.map_or(Ok(0), |card| self.number(card, Modifier::VpBonus))?),
            Getter::IsWound => Value::Bool(is(Role::Wound)),
            Getter::IsBystander => Value::Bool(is(Role::Bystander)),
            Getter::IsHero => Value::Bool(is(Role::Hero)),
            Getter::IsVillain => Value::Bool(is(Role::Villain) || is(Role::Henchman)),
            _ => match card.and_then(|card| self.board.card(card).pile.owner()) {
                Some((seat, _)) => Atom::of_seat(seat),
                None => {
                    return Err(Halt::fault(message!(table_fault_no_owner), message!(table_fault_no_owner_hint)));
                }
            },
        })
    }
}

impl Host for Query<'_> {
    fn call(&mut self, native: usize, arguments: &[Value], heap: &mut Heap) -> Result<Value, Halt> {
        match NATIVES[native].2 {
            NativeKind::Getter(getter) => self.get(getter, arguments.first().copied().unwrap_or(Value::Void), heap),
            NativeKind::ActForPlayer(act) => {
                Ok(act.record([Atom::of_seat(self.context.player)].into_iter().chain(arguments.iter().copied()), heap))
            }
            NativeKind::ActInPlay(act) => Ok(act.record([], heap)),
            _ => natives::run_without_board(native, arguments, heap).unwrap_or_else(|| Err(made_during_play(native))),
        }
    }

    fn same(&mut self, left: Value, right: Value) -> Result<bool, Halt> {
        if !Atom::is_card(left) {
            return Ok(left == right);
        }
        Ok(self.card(left)?.zip(self.card(right)?).is_some_and(|(left, right)| left == right))
    }

    fn opaque(&self, value: Value) -> &'static str {
        natives::opaque(value)
    }

    fn trace(&mut self, printed: &str) {
        self.dependencies |= UNTRACKED;
        if self.viewer.is_none() {
            trace(printed);
        }
    }
}
