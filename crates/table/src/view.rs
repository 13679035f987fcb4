//! The prompt and the board as one seat may see them. Nothing else about a table reaches a player, but for the log.

use std::collections::BTreeMap;

use talefold_core::Seat;
use talefold_core::table::{self as shown, Offer, Placed, Player, Seen};

use crate::TableState;
use crate::action::Context;
use crate::advice::best_option;
use crate::board::{Board, Card, Pile, player};
use crate::choice::{Choice, Move, Question, first_open};
use crate::load::Table;
use crate::natives::Modifier;
use crate::query::Query;

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eyes {
    Seat(u8),
    Onlooker,
    /// All the players at once, who share a screen.
    Everyone,
}

/// What one client has been shown so far, so that it need be sent only the changes.
#[derive(Debug, Default)]
pub struct Known {
    /// The id and the design of each card in sight.
    piles: Vec<Vec<Option<(Card, u16)>>>,
    attacks: Attacks,
    designs: Vec<bool>,
}

/// What it would cost to fight each enemy that can be fought.
pub(crate) type Attacks = Vec<(Card, i64)>;

/// It runs no card code.
pub(crate) struct Viewer<'a> {
    pub(crate) table: &'a Table,
    pub(crate) board: &'a Board,
    pub(crate) attacks: &'a Attacks,
    pub(crate) eyes: Eyes,
}

pub(crate) fn attacks(table: &Table, board: &Board) -> Attacks {
    let in_city = Pile::CITY.into_iter().flat_map(|street| board.pile(street)).copied();
    let villains = in_city.filter(|card| table.design(board, *card).role.is_villain());
    let attack = |card: Card| {
        let bonus =
            Query::new(table, board, Context { player: board.current, card }).number(card, Modifier::AttackBonus);
        (card, bonus.unwrap_or(table.design(board, card).attack))
    };
    villains.chain(board.mastermind).map(attack).collect()
}

pub(crate) fn view(table: &Table, TableState { board, resume, .. }: &TableState, seat: Seat) -> shown::Table {
    let waiting: Vec<u8> = (0..board.players).filter(|seat| first_open(resume, Some(*seat)).is_some()).collect();
    let seat = match seat {
        Seat::Asked => first_open(resume, None).map(|choice| choice.player),
        Seat::At(seat) => Some(seat),
        Seat::Onlooker => None,
    };
    let viewer =
        Viewer { table, board, attacks: &attacks(table, board), eyes: seat.map_or(Eyes::Onlooker, Eyes::Seat) };
    let (question, options) = match seat.and_then(|seat| first_open(resume, Some(seat))) {
        Some(choice) => (viewer.question(choice), viewer.options(choice)),
        None => (
            format!("Waiting for {}.", waiting.iter().map(|seat| player(*seat)).collect::<Vec<_>>().join(" and ")),
            Vec::new(),
        ),
    };
    shown::Table::new(seat, question, options, waiting, viewer.board(&mut Known::default()))
}

/// `bots` lists players by their numbers, with anything between them.
pub(crate) fn tabletop(table: &Table, TableState { board, resume, .. }: &TableState, bots: &str) -> shown::Tabletop {
    let is_bot = |seat: &u8| bots.contains(char::from(b'1' + seat));
    let choice = first_open(resume, None).filter(|_| board.outcome.is_none());
    let asked = choice.map_or(board.current, |choice| choice.player);
    let latest_first = (0..board.players).map(|back| (asked + board.players - back) % board.players);
    let seat = latest_first.into_iter().find(|seat| !is_bot(seat)).unwrap_or(asked);
    shown::Tabletop {
        seat,
        board: Viewer { table, board, attacks: &attacks(table, board), eyes: Eyes::Seat(seat) }
            .board(&mut Known::default()),
        bots: (0..board.players).filter(is_bot).collect(),
        advice: choice.map(|choice| best_option(table, board, choice)),
    }
}

impl Viewer<'_> {
    fn can_see(&self, card: Card) -> bool {
        let seat = match self.eyes {
            Eyes::Seat(seat) => Some(seat),
            Eyes::Onlooker => None,
            Eyes::Everyone => self.board.card(card).pile.owner().map(|(owner, _)| owner),
        };
        self.board.can_see(seat, card)
    }

    fn name(&self, card: Card) -> Option<&str> {
        self.can_see(card).then(|| &*self.table.design(self.board, card).face.name)
    }

    fn card(&self, card: Card) -> shown::Card {
        if !self.can_see(card) {
            return shown::Card::Hidden;
        }
        let design = self.table.design(self.board, card);
        shown::Card::Seen(Seen {
            id: card,
            kind: design.face.kind,
            name: design.face.name.clone(),
            template_id: design.id.clone(),
            attack: self.attacks.iter().find(|(own, _)| *own == card).map(|(_, attack)| *attack),
        })
    }

    /// Leaves out the piles and designs that are `known`. A pile whose hidden cards have changed places has not changed.
    pub(crate) fn board(&self, known: &mut Known) -> shown::Board {
        let (board, mut cards, mut templates) = (self.board, BTreeMap::new(), BTreeMap::new());
        let attacks: Attacks = self.attacks.iter().copied().filter(|(card, _)| self.can_see(*card)).collect();
        let repriced = |pile| attacks.iter().any(|own| board.card(own.0).pile == pile && !known.attacks.contains(own));
        let is_new = known.piles.is_empty();
        known.piles.resize(board.piles.len(), Vec::new());
        known.designs.resize(self.table.designs.len(), false);
        for (pile, was) in Pile::all(board.players).zip(&mut known.piles) {
            let seen =
                board.pile(pile).iter().map(|card| self.can_see(*card).then(|| (*card, board.card(*card).design)));
            if !is_new && was.len() == seen.len() && seen.clone().eq(was.iter().copied()) && !repriced(pile) {
                continue;
            }
            was.clear();
            was.extend(seen);
            cards.insert(pile.wire_name(), board.pile(pile).iter().map(|card| self.card(*card)).collect());
            for index in was.iter().flatten().map(|(_, design)| usize::from(*design)) {
                if !std::mem::replace(&mut known.designs[index], true) {
                    templates.insert(self.table.designs[index].id.clone(), self.table.designs[index].face.clone());
                }
            }
        }
        known.attacks = attacks;
        shown::Board {
            turn: board.turn,
            players: (0..board.players).map(|id| Player { id, resources: board.pools[usize::from(id)] }).collect(),
            turn_stack: board.extra_turns.iter().rev().copied().chain([board.current]).collect(),
            twists: board.twists,
            cards,
            templates,
        }
    }

    pub(crate) fn question(&self, choice: &Choice) -> String {
        if let Question::Turn(_) = choice.question {
            return format!("{}'s turn", player(choice.player));
        }
        let asker = choice.context.and_then(|context| self.name(context.card)).map(|name| format!(", for {name}"));
        format!(
            "{}{}: {}",
            player(choice.player),
            asker.unwrap_or_default(),
            choice.prompt.as_deref().unwrap_or("Choose one.")
        )
    }

    pub(crate) fn options(&self, choice: &Choice) -> Vec<Offer> {
        let plain = |kind, text: &str| Offer { text: text.to_owned(), kind, card: None };
        let about = |kind, card: Card, before: &str, after: String| Offer {
            text: format!("{before}{}{after}", self.name(card).unwrap_or("A face-down card")),
            kind,
            card: Some(Placed {
                location: self.board.card(card).pile.wire_name(),
                index: self.board.index_of(card),
                card: self.card(card),
            }),
        };
        let offer = |chosen: &Move| match *chosen {
            Move::Play(card) => about("play", card, "Play ", String::new()),
            Move::Recruit(card) => {
                about("recruit", card, "Recruit ", format!(" for {}", self.table.design(self.board, card).cost))
            }
            Move::Fight(card, attack) => about("fight", card, "Fight ", format!(" for {attack}")),
            Move::Heal => plain("heal", "Heal"),
            Move::End => plain("end", "End the turn"),
        };
        match &choice.question {
            Question::Turn(moves) => moves.iter().map(offer).collect(),
            Question::Card { candidates, pass, .. } => {
                let cards =
                    candidates.iter().map(|(card, pile)| about("card", *card, "", format!(", in {}", pile.in_words())));
                cards.chain(pass.as_ref().map(|_| plain("pass", "Pass"))).collect()
            }
            Question::YesNo(..) => vec![plain("yes", "Yes"), plain("no", "No")],
            Question::Options(options) => options.iter().map(|(label, _)| plain("option", label)).collect(),
        }
    }
}
