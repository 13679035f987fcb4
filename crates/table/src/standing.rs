//! A table at one prompt, ready to be shown to any number of clients without running card code again.

use std::sync::Arc;

use talefold_core::table::{self as shown, Ending, Offer};

use crate::TableState;
use crate::advice::best_option;
use crate::board::Board;
use crate::choice::{Choice, Question, all_open};
use crate::load::Table;
use crate::view::{Attacks, Eyes, Known, Viewer, attacks};

#[derive(Debug)]
pub struct Standing {
    board: Board,
    attacks: Attacks,
    /// Every open choice. An answer goes to the first of its seat's.
    pub asks: Vec<Ask>,
    pub ending: Option<Arc<Ending>>,
}

/// A question, in words that only its seat may see.
#[derive(Debug, PartialEq, Eq)]
pub struct Ask {
    pub seat: u8,
    /// `turn`, `card`, `yesno` or `option`.
    pub kind: &'static str,
    /// As the card or the rules word it.
    pub prompt: Option<Arc<str>>,
    /// The same, with who is asked and by what.
    pub question: String,
    pub options: Vec<Offer>,
    /// The option that the greedy bot would take.
    pub advice: usize,
}

impl Standing {
    pub fn of(table: &Table, TableState { board, resume, ending, .. }: &TableState) -> Standing {
        let attacks = attacks(table, board);
        let ask = |choice: &Choice| {
            let viewer = Viewer { table, board, attacks: &attacks, eyes: Eyes::Seat(choice.player) };
            Ask {
                seat: choice.player,
                kind: match choice.question {
                    Question::Turn(_) => "turn",
                    Question::Card { .. } => "card",
                    Question::YesNo(..) => "yesno",
                    Question::Options(_) => "option",
                },
                prompt: choice.prompt.clone(),
                question: viewer.question(choice),
                options: viewer.options(choice),
                advice: best_option(table, board, choice),
            }
        };
        let asks = all_open(resume).into_iter().filter(|_| ending.is_none()).map(ask).collect();
        Standing { board: board.clone(), attacks, asks, ending: ending.clone() }
    }

    pub fn ask(&self, seat: u8) -> Option<&Ask> {
        self.asks.iter().find(|ask| ask.seat == seat)
    }

    pub fn players(&self) -> u8 {
        self.board.players
    }

    /// The board as these eyes may see it, less what is `known`, which is brought up to date.
    pub fn board(&self, table: &Table, eyes: Eyes, known: &mut Known) -> shown::Board {
        Viewer { table, board: &self.board, attacks: &self.attacks, eyes }.board(known)
    }

    /// Every card that the author wrote, and the stand-ins that were dealt, as legendary-bench describes them.
    pub fn templates(&self, table: &Table) -> serde_json::Map<String, serde_json::Value> {
        let is_dealt = |index: usize| self.board.cards.iter().any(|card| usize::from(card.design) == index);
        let designs = table.designs.iter().enumerate().filter(|(index, own)| !own.is_stand_in || is_dealt(*index));
        designs.filter_map(|(_, own)| Some((own.id.to_string(), own.template(&table.program.heap())?))).collect()
    }
}
