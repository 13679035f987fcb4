//! Makes an action of the value that card code gave.

use talefold_lisp::{Halt, Heap, Value};
use talefold_messages::message;

use crate::action::{Action, Context, MAX_NESTING, OnPick, PendingChoice, Question};
use crate::natives::{ActionTag, Atom};
use crate::parts::PART_SEAT;
use crate::pile::{CardId, Pile, PlayerPile, Visibility};
use crate::table::Table;

pub(crate) struct ActionReader<'a, 'heap> {
    pub(crate) heap: &'a Heap<'heap>,
    pub(crate) table: &'a Table,
    pub(crate) context: Context,
    /// A value can hold itself many times over, and so be far larger as an action.
    pub(crate) fuel: &'a mut i64,
}

impl ActionReader<'_, '_> {
    pub(crate) fn action(&mut self, value: Value, depth: usize) -> Result<Action, Halt> {
        let (mut unread, mut read) = (Vec::new(), Vec::new());
        let mut next = Some(value);
        while let Some(value) = next.take().or_else(|| unread.pop()) {
            *self.fuel -= 20;
            if *self.fuel < 0 || depth > MAX_NESTING {
                return Err(Halt::fault(message!(table_fault_large_action), message!(table_fault_large_action_hint)));
            }
            match (ActionTag::of(value), self.heap.get(value.cells())) {
                (Some(ActionTag::Combine), [first, second]) => {
                    next = Some(*first);
                    unread.push(*second);
                }
                (Some(ActionTag::Noop) | None, _) => {}
                (Some(act), fields) if unread.is_empty() && read.is_empty() => {
                    return self.single(act, fields, depth + 1);
                }
                (Some(act), fields) => read.push(self.single(act, fields, depth + 1)?),
            }
        }
        Ok(Action::all(read))
    }

    /// An action that is for "you" has that player as its first field, as do those that name one.
    fn single(&mut self, act: ActionTag, fields: &[Value], depth: usize) -> Result<Action, Halt> {
        let field = |index: usize| fields.get(index).copied().unwrap_or(Value::Void);
        let (player, count) = (Atom::seat(field(0)), fields.last().map_or(0, |last| last.int()));
        Ok(match act {
            ActionTag::Noop | ActionTag::Combine => Action::none(),
            ActionTag::Concurrently => {
                let each = self.heap.get(field(0).cells()).iter().map(|each| Ok(vec![self.action(*each, depth)?]));
                Action::Concurrently(each.collect::<Result<_, _>>()?)
            }
            ActionTag::Attack => Action::Pool { player, attack: count, recruit: 0 },
            ActionTag::Recruit => Action::Pool { player, attack: 0, recruit: count },
            ActionTag::Draw => Action::Draw { player, count },
            ActionTag::Reveal => Action::Show(Atom::card(field(0)), Visibility::All),
            ActionTag::RevealToOwner => Action::Show(Atom::card(field(0)), Visibility::Owner),
            ActionTag::Hide => Action::Show(Atom::card(field(0)), Visibility::Hidden),
            ActionTag::Move | ActionTag::MoveTop => {
                Action::Move { card: Atom::card(field(0)), to: Atom::pile(field(1)), on_top: act == ActionTag::MoveTop }
            }
            ActionTag::Ko => Action::Ko(Atom::card(field(0))),
            ActionTag::Discard => Action::Discard(Atom::card(field(0))),
            ActionTag::Gain => Action::Gain { player, card: Atom::card(field(1)) },
            ActionTag::Defeat => Action::Defeat { player, card: Atom::card(field(1)) },
            ActionTag::Rescue => Action::Rescue { player, count },
            ActionTag::Capture => Action::Capture { by: Atom::card(field(0)), count },
            ActionTag::Wound => Action::Wound { player, to: Pile::of(player, PlayerPile::Discard), count },
            ActionTag::WoundTo => Action::Wound { player, to: Atom::pile(field(1)), count },
            ActionTag::TakeWound => Action::TakeWound { player, to: Atom::pile(field(1)) },
            ActionTag::AtEndStep => Action::AtEndStep(self.action(field(0), depth)?.into()),
            ActionTag::AddTurn => Action::AddTurn(player),
            ActionTag::Shuffle => Action::Shuffle(Atom::pile(field(0))),
            ActionTag::EvilWins => Action::EvilWins(self.heap.text(field(0)).clone()),
            ActionTag::SetVar => Action::SetVar(self.table.shared_vars.find(self.heap.text(field(0)))?, count),
            ActionTag::PlayVillainCard => Action::PlayVillainCard,
            ActionTag::OnBehalf => {
                let context = Context { card: count as CardId, ..self.context };
                ActionReader { heap: self.heap, table: self.table, context, fuel: self.fuel }.action(field(0), depth)?
            }
            ActionTag::PlayPart => {
                *self.fuel -= self.heap.size() as i64;
                let part = self.table.parts.find(self.heap.text(field(0)))?;
                let (question, context) = (Question::Part(part, self.heap.freeze(field(1))), Some(self.context));
                Action::Choice(Box::new(PendingChoice { player: PART_SEAT, prompt: None, context, question }))
            }
            ActionTag::PlayHero => Action::PlayHero(count as CardId),
            ActionTag::ChooseCard | ActionTag::MustChooseCard | ActionTag::ChooseYesNo | ActionTag::MustChoose => {
                let prompt = (act != ActionTag::MustChoose).then(|| self.heap.text(field(1)).clone());
                let question = self.question(act, &fields[1..], depth)?;
                Action::Choice(Box::new(PendingChoice { player, prompt, context: Some(self.context), question }))
            }
        })
    }

    fn question(&mut self, act: ActionTag, fields: &[Value], depth: usize) -> Result<Question, Halt> {
        let heap = self.heap;
        Ok(match (act, fields) {
            (ActionTag::ChooseYesNo, [_, yes, no]) => {
                Question::YesNo(self.action(*yes, depth)?, self.action(*no, depth)?)
            }
            (ActionTag::ChooseCard | ActionTag::MustChooseCard, [_, cards, on_pick, pass @ ..]) => {
                *self.fuel -= (heap.size() + cards.cells().len()) as i64;
                let (named, on_pick) = (
                    heap.get(cards.cells()).iter().copied().map(Atom::card).collect(),
                    OnPick::Code(heap.freeze(*on_pick)),
                );
                Question::Card {
                    named,
                    candidates: Vec::new(),
                    on_pick,
                    pass: pass.first().map(|pass| self.action(*pass, depth)).transpose()?,
                }
            }
            _ => {
                let pairs = fields.iter().flat_map(|list| heap.get(list.cells())).map(|pair| heap.get(pair.cells()));
                Question::Options(
                    pairs
                        .map(|pair| Ok((heap.text(pair[0]).clone(), self.action(pair[1], depth)?)))
                        .collect::<Result<_, _>>()?,
                )
            }
        })
    }
}
