//! The prompt and the board as one seat may see them. Nothing else about a table reaches a player, but for the log.

use std::collections::BTreeMap;

use talefold_core::Seat;
use talefold_core::table::{self as shown, Offer, Placed, Player, Seen};

use crate::TableState;
use crate::action::Context;
use crate::advice::best_option;
use crate::board::{Board, Card, Pile, player};
use crate::choice::{Choice, Move, Question, first_open};
use crate::design::Role;
use crate::load::Table;
use crate::natives::Modifier;
use crate::query::Query;

struct Viewer<'a> {
    table: &'a Table,
    board: &'a Board,
    seat: Option<u8>,
}

pub(crate) fn view(table: &Table, TableState { board, resume, .. }: &TableState, seat: Seat) -> shown::Table {
    let waiting: Vec<u8> = (0..board.players).filter(|seat| first_open(resume, Some(*seat)).is_some()).collect();
    let seat = match seat {
        Seat::Asked => first_open(resume, None).map(|choice| choice.player),
        Seat::At(seat) => Some(seat),
        Seat::Onlooker => None,
    };
    let viewer = Viewer { table, board, seat };
    let (question, options) = match seat.and_then(|seat| first_open(resume, Some(seat))) {
        Some(choice) => (viewer.question(choice), viewer.options(choice)),
        None => (
            format!("Waiting for {}.", waiting.iter().map(|seat| player(*seat)).collect::<Vec<_>>().join(" and ")),
            Vec::new(),
        ),
    };
    shown::Table::new(seat, question, options, waiting, viewer.board())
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
        board: Viewer { table, board, seat: Some(seat) }.board(),
        bots: (0..board.players).filter(is_bot).collect(),
        advice: choice.map(|choice| best_option(table, board, choice)),
    }
}

impl Viewer<'_> {
    fn name(&self, card: Card) -> Option<&str> {
        self.board.can_see(self.seat, card).then(|| &*self.table.design(self.board, card).face.name)
    }

    fn card(&self, card: Card) -> shown::Card {
        if !self.board.can_see(self.seat, card) {
            return shown::Card::Hidden;
        }
        let (design, pile) = (self.table.design(self.board, card), self.board.card(card).pile);
        let is_fought = design.role == Role::Mastermind || (design.role.is_villain() && Pile::CITY.contains(&pile));
        let attack = || {
            Query::new(self.table, self.board, Context { player: self.board.current, card })
                .number(card, Modifier::AttackBonus)
        };
        let attack = is_fought.then(|| attack().unwrap_or(design.attack));
        shown::Card::Seen(Seen {
            id: card,
            kind: design.face.kind,
            name: design.face.name.clone(),
            template_id: design.id.clone(),
            attack,
        })
    }

    fn board(&self) -> shown::Board {
        let (board, mut templates) = (self.board, BTreeMap::new());
        for design in (0..board.cards.len() as Card)
            .filter(|card| board.can_see(self.seat, *card))
            .map(|card| self.table.design(board, card))
        {
            templates.entry(design.id.clone()).or_insert_with(|| design.face.clone());
        }
        shown::Board {
            turn: board.turn,
            players: (0..board.players).map(|id| Player { id, resources: board.pools[usize::from(id)] }).collect(),
            turn_stack: board.extra_turns.iter().rev().copied().chain([board.current]).collect(),
            twists: board.twists,
            cards: Pile::all(board.players)
                .map(|pile| (pile.wire_name(), board.pile(pile).iter().map(|card| self.card(*card)).collect()))
                .collect(),
            templates,
        }
    }

    fn question(&self, choice: &Choice) -> String {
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

    fn options(&self, choice: &Choice) -> Vec<Offer> {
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
