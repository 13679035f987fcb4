//! Where every card lies, and who can see it.
//!
//! Every board that a player is shown is made from a layout, which runs no card code.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::action::Context;
use crate::board::Board;
use crate::natives::Modifier;
use crate::pile::{CardId, Pile, viewer_bit};
use crate::protocol::{self, Face, Player, Progress, Seen};
use crate::query::Query;
use crate::table::Table;

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Seat(u8),
    Onlooker,
    /// All the players at once, who share a screen.
    Everyone,
}

/// A card's id and its design, or `None` for one that is out of sight.
type VisibleCard = Option<(CardId, u16)>;

#[derive(Clone, Copy, Debug)]
struct LaidCard {
    id: CardId,
    design: u16,
    /// The [`viewer_bit`] of everyone who can see it.
    viewers: u8,
}

/// The cards are in one flat list, since a server goes through it for each client at each change.
#[derive(Debug)]
pub(crate) struct Layout {
    cards: Vec<LaidCard>,
    /// Where each pile starts, and where the last ends.
    offsets: Vec<u16>,
    /// What it would cost to fight each enemy that can be fought.
    attacks: Vec<(CardId, i64)>,
    pub(crate) players: Vec<Player>,
    turn_stack: Vec<u8>,
    turn: u32,
    twists: u32,
    tactics_left: usize,
    progress: Vec<Progress>,
    has_healed: bool,
}

/// What one client has been shown so far.
#[derive(Debug)]
pub struct SentBoard {
    viewer: Viewer,
    cards: Vec<VisibleCard>,
    offsets: Vec<u16>,
    attacks: Vec<(CardId, i64)>,
    designs: Vec<bool>,
}

/// A board, with only what is new of its piles and designs.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "table.ts", rename = "BoardChanges")]
#[serde(rename_all = "camelCase")]
pub struct Changes<'a> {
    turn: u32,
    players: &'a [Player],
    turn_stack: &'a [u8],
    twists: u32,
    tactics_left: usize,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[ts(as = "Option<Vec<Progress>>", optional)]
    progress: &'a [Progress],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    has_healed: bool,
    splices: Vec<Splice>,
    templates: BTreeMap<&'a str, &'a Face>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "table.ts")]
struct Splice {
    pile: &'static str,
    at: usize,
    remove: usize,
    insert: Vec<protocol::Card>,
}

fn pile_slice<'a, T>(all: &'a [T], offsets: &[u16], pile: Pile) -> &'a [T] {
    &all[offsets[usize::from(pile.0)].into()..offsets[usize::from(pile.0) + 1].into()]
}

/// One whose code faults is left out, since looking at a board changes nothing.
fn progress(table: &Table, board: &Board) -> Vec<Progress> {
    let Some(card) = board.scheme else { return Vec::new() };
    let number = |code| Query::new(table, board, Context { player: board.current, card }).plain(code).ok();
    let counted = table.design(board, card).with(Modifier::Progress).filter_map(|&[label, count, limit]| {
        let label = table.program.heap().text(label).clone();
        Some(Progress { label, count: number(count)?.int(), limit: number(limit)?.int() })
    });
    counted.collect()
}

impl Layout {
    pub(crate) fn of(table: &Table, board: &Board) -> Layout {
        let (mut cards, mut offsets) =
            (Vec::with_capacity(board.cards.len()), Vec::with_capacity(board.piles.len() + 1));
        for pile in Pile::all(board.players) {
            offsets.push(cards.len() as u16);
            cards.extend(board.pile(pile).iter().map(|id| {
                let viewers = board.card(*id).visibility.viewers(pile);
                LaidCard { id: *id, design: board.card(*id).design, viewers }
            }));
        }
        offsets.push(cards.len() as u16);
        let in_city = Pile::CITY.into_iter().flat_map(|street| board.pile(street)).copied();
        let enemies = in_city.filter(|card| table.design(board, *card).role.is_villain()).chain(board.mastermind);
        let attack = |card: CardId| {
            let mut query = Query::new(table, board, Context { player: board.current, card });
            (card, query.number(card, Modifier::AttackBonus).unwrap_or(table.design(board, card).attack))
        };
        let tactics_left =
            pile_slice(&cards, &offsets, Pile::MASTERMIND).iter().filter(|card| card.viewers == 0).count();
        Layout {
            cards,
            offsets,
            tactics_left,
            progress: progress(table, board),
            has_healed: board.this_turn.has_healed,
            attacks: enemies.map(attack).collect(),
            players: (0..board.players).map(|id| Player { id, resources: board.pools[usize::from(id)] }).collect(),
            turn_stack: board.extra_turns.iter().rev().copied().chain([board.current]).collect(),
            turn: board.turn,
            twists: board.twists,
        }
    }

    pub(crate) fn has_design(&self, design: usize) -> bool {
        self.cards.iter().any(|card| usize::from(card.design) == design)
    }

    fn piles(&self) -> impl Iterator<Item = Pile> {
        Pile::all(self.players.len() as u8)
    }

    fn visible_cards(&self, viewer: Viewer) -> Vec<VisibleCard> {
        let wanted = match viewer {
            Viewer::Seat(seat) => viewer_bit(Some(seat)),
            Viewer::Onlooker => viewer_bit(None),
            Viewer::Everyone => u8::MAX,
        };
        self.cards.iter().map(|card| (card.viewers & wanted != 0).then_some((card.id, card.design))).collect()
    }

    pub(crate) fn card(&self, table: &Table, visible: VisibleCard) -> protocol::Card {
        let Some((id, design)) = visible else { return protocol::Card::Hidden };
        let design = &table.designs[usize::from(design)];
        let attack = self.attacks.iter().find(|(enemy, _)| *enemy == id).map(|(_, attack)| *attack);
        let (kind, name, template_id) = (design.face.kind, design.face.name.clone(), design.id.clone());
        protocol::Card::Seen(Seen { id, kind, name, template_id, attack })
    }

    pub(crate) fn board(&self, table: &Table, viewer: Viewer) -> (protocol::Board, SentBoard) {
        let (cards, mut designs) = (self.visible_cards(viewer), vec![false; table.designs.len()]);
        cards.iter().flatten().for_each(|(_, design)| designs[usize::from(*design)] = true);
        let in_sight = table.designs.iter().zip(&designs).filter(|(_, is_seen)| **is_seen);
        let cards_in =
            |pile| pile_slice(&cards, &self.offsets, pile).iter().map(|card| self.card(table, *card)).collect();
        let board = protocol::Board {
            turn: self.turn,
            players: self.players.clone(),
            turn_stack: self.turn_stack.clone(),
            twists: self.twists,
            tactics_left: self.tactics_left,
            progress: self.progress.clone(),
            has_healed: self.has_healed,
            cards: self.piles().map(|pile| (pile.wire_name(), cards_in(pile))).collect(),
            templates: in_sight.map(|(design, _)| (Arc::clone(&design.id), design.face.clone())).collect(),
        };
        (board, SentBoard { viewer, cards, offsets: self.offsets.clone(), attacks: self.attacks.clone(), designs })
    }

    /// It compares only what is in sight, so hidden cards that have changed places make no change.
    pub(crate) fn changes<'a>(&'a self, table: &'a Table, sent: &mut SentBoard) -> Changes<'a> {
        let (cards, mut splices, mut templates) = (self.visible_cards(sent.viewer), Vec::new(), BTreeMap::new());
        let priced = |attacks: &[(CardId, i64)], card: CardId| attacks.iter().find(|price| price.0 == card).copied();
        let has_new_prices = self.attacks != sent.attacks;
        let is_same = |(old, new): &(&VisibleCard, &VisibleCard)| {
            let is_repriced = |(card, _)| priced(&self.attacks, card) != priced(&sent.attacks, card);
            old == new && !(has_new_prices && new.is_some_and(is_repriced))
        };
        for pile in self.piles() {
            let (old, new) = (pile_slice(&sent.cards, &sent.offsets, pile), pile_slice(&cards, &self.offsets, pile));
            let at = old.iter().zip(new).take_while(is_same).count();
            let kept = old[at..].iter().rev().zip(new[at..].iter().rev()).take_while(is_same).count();
            let (remove, arrivals) = (old.len() - at - kept, &new[at..new.len() - kept]);
            for design in arrivals.iter().flatten().map(|(_, design)| usize::from(*design)) {
                if !std::mem::replace(&mut sent.designs[design], true) {
                    templates.insert(&*table.designs[design].id, &*table.designs[design].face);
                }
            }
            if remove + arrivals.len() > 0 {
                let insert = arrivals.iter().map(|card| self.card(table, *card)).collect();
                splices.push(Splice { pile: pile.wire_name(), at, remove, insert });
            }
        }
        sent.cards = cards;
        sent.offsets.clone_from(&self.offsets);
        sent.attacks.clone_from(&self.attacks);
        let Layout { turn, players, turn_stack, twists, .. } = self;
        Changes {
            turn: *turn,
            players,
            turn_stack,
            twists: *twists,
            tactics_left: self.tactics_left,
            progress: &self.progress,
            has_healed: self.has_healed,
            splices,
            templates,
        }
    }
}
